//! Finds the codeword behind a received word.

use super::rows::{Cells, Sums, pattern_of};
use super::table::Table;

const FIRST_COLUMN: Cells = ((1 << 100) - 1) / 0x3ff;

/// The message of at most `bits` bits that gives this word under some erasure.
pub(crate) fn decode(table: &Table, bits: u32, word: &[u8]) -> Option<u128> {
    let message = |cells: Option<Cells>| table.rank(cells?).filter(|rank| rank >> bits == 0);
    if lost_a_row(word) {
        message(restore_row(table, word))
    } else {
        message(restore_column(word, b'0')).or_else(|| message(restore_column(word, b'1')))
    }
}

/// Every row has two painted cells, and no two in a column follow each other.
pub(crate) fn lost_a_row(word: &[u8]) -> bool {
    word.windows(2).any(|pair| pair == b"??")
}

/// The only cells that could be a codeword which gives `word` when it loses a row.
pub(crate) fn restore_row(table: &Table, word: &[u8]) -> Option<Cells> {
    let (prefix, rest) = word.split_at(word.iter().position(|&symbol| symbol == b'?')?);
    let (lost, suffix) = rest.split_at(rest.iter().take_while(|&&symbol| symbol == b'?').count());
    let above = walk(prefix, 0, b'?')?;
    // A shift of 0 to 8 cells takes the prefix to column 9 or 10.
    let (row, shift) = match above.end {
        0 => (0, 0),
        end => (1 + (end - 1) / 10, 8 - (end - 1) % 10 / 2 * 2),
    };
    let known = above.cells << shift | walk(suffix, 10 * row + 10, b'?')?.cells;
    if row > 9 || lost.len() > 10 {
        return None;
    }
    // Let the lost row add only its cells: what the checksums then lack is its v and u.
    let (mut sums, mut before) = (Sums::ZERO, Sums::ZERO);
    for other in 0..10 {
        sums = if other == row {
            before = sums;
            let (painted, v, u) = sums.parts();
            Sums::new(painted + lost.len() as u16, v, u)
        } else {
            let patterns = table.row(other);
            patterns.steps(sums)[patterns.index_of(pattern_of(known, other))?]
        };
    }
    let ((painted, v, u), (_, v_total, u_total)) = (before.parts(), sums.parts());
    let after = Sums::new(painted + lost.len() as u16, v + 7 - v_total, u + 8 - u_total);
    let mut choices = table.row(row).steps(before).iter().zip(&table.row(row).patterns);
    let (_, &pattern) = choices
        .find(|&(&step, pattern)| step == after && pattern.count_ones() as usize == lost.len())?;
    Some(known | Cells::from(pattern) << (10 * row))
}

/// The only cells that could be a codeword which gives `word` when it loses a column of `digit`.
pub(crate) fn restore_column(word: &[u8], digit: u8) -> Option<Cells> {
    let walk = walk(word, 0, digit)?;
    let shift = 2 * ((7 - walk.gap_sum % 7) % 7);
    if walk.end + shift > 100 {
        return None;
    }
    let (cells, hidden) = (walk.cells << shift, walk.hidden << shift);
    let is_lost = |column: u32| cells & (FIRST_COLUMN << column) == hidden;
    if (0..10).any(is_lost) { Some(cells) } else { None }
}

struct Walk {
    cells: Cells,
    /// The cells of the `?`.
    hidden: Cells,
    /// The last cell, counted from 1.
    end: usize,
    /// The sum, over the cells that it steps over, of the digits placed before them.
    gap_sum: usize,
}

/// Puts each digit on the next cell that holds it, reading `?` as `blank`. `None` if it leaves the
/// grid or meets anything but a digit.
fn walk(symbols: &[u8], from: usize, blank: u8) -> Option<Walk> {
    let mut walk = Walk { cells: 0, hidden: 0, end: from, gap_sum: 0 };
    for (placed, &symbol) in symbols.iter().enumerate() {
        let digit = if symbol == b'?' { blank } else { symbol }.wrapping_sub(b'0');
        let gap = (walk.end ^ usize::from(digit)) & 1;
        walk.end += 1 + gap;
        if digit > 1 || walk.end > 100 {
            return None;
        }
        walk.gap_sum += gap * placed;
        walk.cells |= 1 << (walk.end - 1);
        if symbol == b'?' {
            walk.hidden |= 1 << (walk.end - 1);
        }
    }
    Some(walk)
}
