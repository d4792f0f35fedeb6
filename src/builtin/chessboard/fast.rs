//! The fast solver: slides a row of window sums down the board, a vector at a time.
//!
//! A square *differs* if it is not the colour of the chessboard with `B` at the board's top left.
//! A window with `d` such squares needs `d` or `K * K - d` repaints, so only the least and the
//! greatest `d` matter.

use super::plane::Plane;
use super::simd::Path;

/// The white squares of that chessboard, in even and in odd rows.
const CHESS_ROWS: [u64; 2] = [0xaaaa_aaaa_aaaa_aaaa, 0x5555_5555_5555_5555];

/// How many of a byte's bits are set.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Ones {
    /// Up to and including each place.
    so_far: [i16; 8],
    /// In the whole byte, repeated to fill a vector.
    in_all: [i16; 8],
}

static ONES: [Ones; 256] = {
    let mut table = [Ones { so_far: [0; 8], in_all: [0; 8] }; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (byte, place) = (entry / 8, entry % 8);
        table[byte].so_far[place] = ((byte as u8) << (7 - place)).count_ones() as i16;
        table[byte].in_all[place] = byte.count_ones() as i16;
        entry += 1;
    }
    table
};

/// `white` has a bit set for each white square. K may be up to 32,767.
pub fn fewest_repaints(path: Path, white: &Plane, k: usize) -> i32 {
    path.run(
        #[inline(always)]
        || slide(white, k),
    )
}

#[inline(always)]
fn slide(white: &Plane, k: usize) -> i32 {
    // `windows[c]` counts the differing squares of the last K rows in columns `c..c + K`.
    let mut windows = vec![0_i32; white.columns - k + 1];
    // `gains[c]` is what a step down adds within the first `c` columns. It may wrap, as only
    // differences across K columns are used.
    let mut gains = vec![0_i16; white.columns + 64];
    let (mut least, mut most) = (i32::MAX, 0);
    for row in 0..white.rows {
        sum_gains(white, row, row.checked_sub(k), &mut gains[1..]);
        let (mut row_least, mut row_most) = (least, most);
        for ((window, left), right) in windows.iter_mut().zip(&gains).zip(&gains[k..]) {
            *window += i32::from(right.wrapping_sub(*left));
            row_least = row_least.min(*window);
            row_most = row_most.max(*window);
        }
        if row + 1 >= k {
            least = row_least;
            most = row_most;
        }
    }
    least.min((k * k) as i32 - most)
}

/// Running totals of the differing squares in row `entering`, less those in row `leaving`.
#[inline(always)]
fn sum_gains(white: &Plane, entering: usize, leaving: Option<usize>, gains: &mut [i16]) {
    let differing = |row: usize| white.row(row).iter().map(move |word| word ^ CHESS_ROWS[row % 2]);
    let any_leaving = if leaving.is_some() { u64::MAX } else { 0 };
    let words = differing(entering).zip(differing(leaving.unwrap_or(0)));
    let mut before_word = 0_i16;
    for ((added, removed), gains) in words.zip(gains.chunks_exact_mut(64)) {
        let removed = removed & any_leaving;
        let mut total = [before_word; 8];
        // Not taken from `total`, so that one word need not wait for the last.
        before_word =
            before_word.wrapping_add(added.count_ones() as i16 - removed.count_ones() as i16);
        for (byte, gains) in gains.chunks_exact_mut(8).enumerate() {
            let added = ONES[usize::from(added.to_le_bytes()[byte])];
            let removed = ONES[usize::from(removed.to_le_bytes()[byte])];
            gains.copy_from_slice(&step(total, added.so_far, removed.so_far));
            total = step(total, added.in_all, removed.in_all);
        }
    }
}

#[inline(always)]
fn step(mut total: [i16; 8], added: [i16; 8], removed: [i16; 8]) -> [i16; 8] {
    for place in 0..8 {
        total[place] = total[place].wrapping_add(added[place] - removed[place]);
    }
    total
}
