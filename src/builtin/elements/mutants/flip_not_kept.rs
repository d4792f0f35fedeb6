//! Works out each flip's change on the first grid, as it never stores the flipped cells.

use super::{Puzzle, answer, running_counts};

pub(super) fn solve(puzzle: &Puzzle) -> String {
    answer(running_counts(puzzle, |seams, flip| {
        let change = seams.change(flip);
        seams.apply(flip);
        change
    }))
}
