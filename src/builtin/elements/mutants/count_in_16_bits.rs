//! Holds the count in 16 bits.

use super::{Puzzle, Seams, answer, running_counts};

pub(super) fn solve(puzzle: &Puzzle) -> String {
    answer(running_counts(puzzle, Seams::change).into_iter().map(|count| i64::from(count as u16)))
}
