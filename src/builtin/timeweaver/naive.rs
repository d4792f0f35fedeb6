//! The definition of a codeword, transcribed, and a decoder that tries everything.
//!
//! Cells are numbered from 1 here, as in the definition. From the fast code it takes only the
//! rank of a codeword that it has found.

use std::sync::LazyLock;

use super::channel::{Grid, Line};
use super::code::TABLE;
use super::code::rows::Cells;

/// The message of at most `bits` bits that gives this word, if exactly one does.
pub(crate) fn decode(bits: u32, word: &[u8]) -> Option<u128> {
    let ranks = codewords(word).into_iter().map(|cells| {
        TABLE.rank(cells).expect("the table should rank everything that the definition admits")
    });
    match ranks.filter(|rank| rank >> bits == 0).collect::<Vec<_>>()[..] {
        [message] => Some(message),
        _ => None,
    }
}

/// Every codeword that gives this word under some erasure.
pub(crate) fn codewords(word: &[u8]) -> Vec<Cells> {
    let blanks: Vec<usize> = (0..word.len()).filter(|&index| word[index] == b'?').collect();
    let mut found = Vec::new();
    if blanks.len() > 10 || word.len() > 100 {
        return found;
    }
    let mut digits = word.to_vec();
    for filling in 0..1 << blanks.len() {
        for (bit, &index) in blanks.iter().enumerate() {
            digits[index] = if (filling >> bit) & 1 == 1 { b'1' } else { b'0' };
        }
        for walk in (1..=10).filter_map(|start| place(&digits, start)) {
            let cells = || walk.iter().map(|cell| 1 << (cell - 1)).sum();
            let gives_the_word = Line::all()
                .filter(|line| blanks.iter().all(|&index| line.holds(walk[index] - 1)))
                .any(|line| Grid::STRIPED.read(cells(), line).as_bytes() == word);
            if gives_the_word && is_codeword(&walk) {
                found.push(cells());
            }
        }
    }
    found
}

/// The walk that spells these digits from this cell on, if it fits in the grid.
fn place(digits: &[u8], start: usize) -> Option<Vec<usize>> {
    let holds = |cell: usize, digit: u8| digit == b"10"[cell % 2];
    if !holds(start, *digits.first()?) {
        return None;
    }
    let mut walk = Vec::with_capacity(digits.len());
    let mut cell = start - 1;
    for &digit in digits {
        cell += if holds(cell + 1, digit) { 1 } else { 2 };
        walk.push(cell);
    }
    (cell <= 100).then_some(walk)
}

/// Whether the cells, in ascending order, are a codeword.
pub(crate) fn is_codeword(walk: &[usize]) -> bool {
    let ends_fit = matches!(walk, [_, ..=10, .., 91..=100, ..=100]);
    if !ends_fit || walk.windows(2).any(|step| step[1] - step[0] > 2) {
        return false;
    }
    let gap_sum: usize = (1..walk.len()).filter(|&next| walk[next] - walk[next - 1] == 2).sum();
    if !(gap_sum + (walk[0] - 1) / 2).is_multiple_of(7) {
        return false;
    }
    let painted = |cell: usize| walk.binary_search(&cell).is_ok();
    let indices: Vec<usize> = (1..=10)
        .map(|row| {
            let pattern: String = (1..=10)
                .map(|column| if painted(10 * (row - 1) + column) { 'X' } else { '.' })
                .collect();
            u(row, &pattern, walk.iter().filter(|&&cell| cell <= 10 * (row - 1)).count())
        })
        .collect();
    let is_twinned = |column: usize| {
        let cell = |row: usize| 10 * (row - 1) + column;
        (2..=9).map(cell).all(painted)
            && (2..=8).map(cell).all(|p| painted(p + 1) != painted(p + 9))
    };
    indices.iter().all(|&u| u < 8)
        && indices.iter().sum::<usize>().is_multiple_of(8)
        && ![1, 3, 5, 7, 9].into_iter().any(is_twinned)
}

/// The part of a row's pattern that lies within the walk.
fn inside(row: usize, pattern: &str) -> &str {
    match row {
        1 => pattern.trim_start_matches('.'),
        10 => pattern.trim_end_matches('.'),
        _ => pattern,
    }
}

/// A row's number of cells and its v mod 7.
fn class(row: usize, pattern: &str, before: usize) -> (usize, usize) {
    let mut v = if row == 1 { (10 - inside(row, pattern).len()) / 2 } else { 0 };
    let mut cells = 0;
    for mark in inside(row, pattern).bytes() {
        match mark {
            b'X' => cells += 1,
            _ => v += before + cells,
        }
    }
    (cells, v % 7)
}

fn u(row: usize, pattern: &str, before: usize) -> usize {
    static PATTERNS: LazyLock<Vec<Vec<String>>> =
        LazyLock::new(|| (1..=10).map(patterns).collect());
    let own = class(row, pattern, before);
    let earlier = PATTERNS[row - 1].iter().take_while(|&other| other != pattern);
    earlier.filter(|other| class(row, other, before) == own).count()
}

/// A row's patterns in order.
fn patterns(row: usize) -> Vec<String> {
    (0..1024)
        .map(|number| format!("{number:010b}").replace('0', "X").replace('1', "."))
        .filter(|pattern| pattern.matches('X').count() >= 2 && !inside(row, pattern).contains(".."))
        .collect()
}
