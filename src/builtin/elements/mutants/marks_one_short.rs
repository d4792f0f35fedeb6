//! Marks where a flip ends at `c2 + 1`, in an array whose last index is the largest M.

use super::{Puzzle, answer, running_counts};
use crate::builtin::elements::input::SIDES;

pub(super) fn solve(puzzle: &Puzzle) -> String {
    let mut marks = vec![0; SIDES.end() + 1];
    answer(running_counts(puzzle, |seams, flip| {
        let [_, _, c1, _, c2] = flip.numbers();
        marks[c1] ^= flip.quality;
        marks[c2 + 1] ^= flip.quality;
        seams.change(flip)
    }))
}
