//! The fast solver: recounts a flip's border 256 squares at a time, on bit planes.
//!
//! Take a cell as a vector of two bits. For a square, let `across` be the XOR of the two cells in
//! one of its rows, and `down` that of its left column. The square is harmonious when its right
//! column has the same `down`, and `across` and `down` are independent.
//!
//! A flip changes `down` along its top and bottom, which is a run of bits in two rows. It changes
//! `across` down its sides, which is a few bits in a Fenwick tree of rows. A transposed copy
//! counts the sides in the same way.

use std::fmt::Write;
use std::ops::Range;

use super::lanes::{Lanes, WIDTH};
use super::plane::{LANES, Plane};
use super::simd::Path;

/// The count at the start and after each flip. `planes` mark the hot cells and the wet ones, and
/// a flip is `t r1 c1 r2 c2`.
pub fn counts(
    path: Path,
    planes: [Plane; 2],
    flips: impl ExactSizeIterator<Item = [usize; 5]>,
) -> Vec<i64> {
    path.run(
        #[inline(always)]
        move || {
            let (mut by_columns, _) = Seams::new([transposed(&planes[0]), transposed(&planes[1])]);
            let (mut by_rows, mut count) = Seams::new(planes);
            let mut counts = Vec::with_capacity(flips.len() + 1);
            counts.push(count);
            for [t, r1, c1, r2, c2] in flips {
                let (plane, rows, columns) = (t - 1, r1 - 1..r2, c1 - 1..c2);
                count += by_rows.flip(plane, &rows, &columns, true);
                count += by_columns.flip(plane, &columns, &rows, false);
                counts.push(count);
            }
            counts
        },
    )
}

/// One count a line.
pub fn answer(counts: impl IntoIterator<Item = i64>) -> String {
    let mut text = String::with_capacity(32);
    for count in counts {
        let _ = writeln!(text, "{}", count);
    }
    text
}

/// The grid in one orientation, with a plane for each of a cell's bits.
struct Seams {
    /// Row `r` is the XOR of the grid's rows `r` and `r + 1`.
    down: [Plane; 2],
    /// A Fenwick tree from row 1, whose first `r + 1` items XOR to the `across` of row `r`.
    across: [Plane; 2],
}

impl Seams {
    /// Also counts the harmonious squares.
    #[inline(always)]
    fn new(cells: [Plane; 2]) -> (Seams, i64) {
        let (rows, columns, stride) = (cells[0].rows, cells[0].columns, cells[0].stride);
        let tree = || Plane::new(rows + 1, columns);
        let mut seams = Seams { down: cells, across: [tree(), tree()] };
        for (cells, across) in seams.down.iter_mut().zip(&mut seams.across) {
            for row in 0..rows {
                for word in (0..stride).step_by(LANES) {
                    let at = row * stride + word;
                    let here = Lanes::load(&cells.words, at);
                    let squares = Lanes::first(columns - 1 - word * 64);
                    let next = Lanes::load_next(&cells.words, at);
                    ((here ^ next) & squares).store(&mut across.words, at + stride);
                    if row + 1 < rows {
                        (here ^ Lanes::load(&cells.words, at + stride)).store(&mut cells.words, at);
                    }
                }
            }
        }
        let mut count = 0;
        for at in (0..(rows - 1) * stride).step_by(LANES) {
            let across = |plane: usize| Lanes::load(&seams.across[plane].words, at + stride);
            count += harmonious([across(0), across(1)], seams.down_at(0, at), seams.down_at(1, at))
                .count();
        }
        for across in &mut seams.across {
            for node in (1..=rows).rev() {
                for word in (0..stride).step_by(LANES) {
                    let before = Lanes::load(across.row(node & (node - 1)), word);
                    (Lanes::load(across.row(node), word) ^ before)
                        .store(across.row_mut(node), word);
                }
            }
        }
        (seams, count)
    }

    /// The `down` of some squares' left and right columns.
    #[inline(always)]
    fn down_at(&self, plane: usize, at: usize) -> [Lanes; 2] {
        let words = &self.down[plane].words;
        [Lanes::load(words, at), Lanes::load_next(words, at)]
    }

    /// Applies a flip, and gives the change in the count along its top and bottom. Both
    /// orientations meet the squares at its corners, so only one counts them.
    #[inline(always)]
    fn flip(
        &mut self,
        plane: usize,
        rows: &Range<usize>,
        columns: &Range<usize>,
        corners: bool,
    ) -> i64 {
        let mut change = 0;
        // Each border takes `across` from its row outside the flip, which stays as it is.
        if rows.start > 0 {
            change += self.flip_seam(plane, rows.start - 1, rows.start - 1, columns, corners);
        }
        if rows.end < self.down[plane].rows {
            change += self.flip_seam(plane, rows.end - 1, rows.end, columns, corners);
        }
        let tree = &mut self.across[plane];
        let side = |column: usize| match column.checked_sub(1) {
            Some(seam) if column < tree.columns => (seam / 64, 1 << (seam % 64)),
            _ => (0, 0),
        };
        let (left, right) = (side(columns.start), side(columns.end));
        for &row in &[rows.start, rows.end] {
            let mut node = row + 1;
            while node < tree.rows {
                let words = tree.row_mut(node);
                words[left.0] ^= left.1;
                words[right.0] ^= right.1;
                node += node & node.wrapping_neg();
            }
        }
        change
    }

    #[inline(always)]
    fn flip_seam(
        &mut self,
        plane: usize,
        seam: usize,
        outside: usize,
        columns: &Range<usize>,
        corners: bool,
    ) -> i64 {
        let (other, stride) = (1 - plane, self.down[plane].stride);
        let mut change = 0;
        for vector in columns.start.saturating_sub(1) / WIDTH..(columns.end - 1) / WIDTH + 1 {
            let word = vector * LANES;
            let mut across = [Lanes::NONE; 2];
            let mut node = outside + 1;
            while node > 0 {
                let item =
                    |plane: usize| Lanes::load(&self.across[plane].words, node * stride + word);
                across = [across[0] ^ item(plane), across[1] ^ item(other)];
                node &= node - 1;
            }
            let flipped = |offset: usize| {
                let before = |column: usize| Lanes::first(column.saturating_sub(offset));
                before(columns.start) ^ before(columns.end)
            };
            let (left, right) = (flipped(vector * WIDTH), flipped(vector * WIDTH + 1));
            let counted = if corners { left | right } else { left & right };
            let at = seam * stride + word;
            let (before, steady) = (self.down_at(plane, at), self.down_at(other, at));
            let after = [before[0] ^ left, before[1] ^ right];
            change += (harmonious(across, after, steady) & counted).count();
            change -= (harmonious(across, before, steady) & counted).count();
            after[0].store(&mut self.down[plane].words, at);
        }
        change
    }
}

/// `first` and `second` are one bit each of `down`, in the left and the right column.
#[inline(always)]
fn harmonious(across: [Lanes; 2], first: [Lanes; 2], second: [Lanes; 2]) -> Lanes {
    let independent = (across[0] & second[0]) ^ (across[1] & first[0]);
    independent & !((first[0] ^ first[1]) | (second[0] ^ second[1]))
}

#[inline(always)]
fn transposed(plane: &Plane) -> Plane {
    let mut result = Plane::new(plane.columns, plane.rows);
    let size = plane.rows.max(plane.columns).next_power_of_two().min(64);
    for top in (0..plane.rows).step_by(64) {
        for left in (0..plane.columns).step_by(64) {
            let mut block = [0; 64];
            for (word, row) in block.iter_mut().zip(top..plane.rows) {
                *word = plane.row(row)[left / 64];
            }
            transpose_block(&mut block[..size]);
            for (word, column) in block.iter().zip(left..plane.columns) {
                result.row_mut(column)[top / 64] = *word;
            }
        }
    }
    result
}

/// Transposes a square of bits, whose side is a power of two, by swapping ever smaller quarters.
#[inline(always)]
fn transpose_block(block: &mut [u64]) {
    let mut half = block.len() / 2;
    while half > 0 {
        let left_halves = u64::MAX / ((1 << half) + 1);
        for band in block.chunks_exact_mut(2 * half) {
            let (upper, lower) = band.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = ((*upper >> half) ^ *lower) & left_halves;
                *upper ^= swapped << half;
                *lower ^= swapped;
            }
        }
        half /= 2;
    }
}
