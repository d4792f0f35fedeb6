//! Counts one 64-bit word of a row at a time, and misses the squares that span two words.

use super::{Puzzle, counting};

pub(super) fn solve(puzzle: &Puzzle) -> String {
    counting(puzzle, |seams, (row, column)| {
        column / 64 == (column + 1) / 64 && seams.is_harmonious((row, column))
    })
}
