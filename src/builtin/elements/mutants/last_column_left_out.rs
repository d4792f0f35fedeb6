//! Takes `c2` as the first column past a flip.

use super::{Flip, Puzzle, answer, running_counts};

pub(super) fn solve(puzzle: &Puzzle) -> String {
    answer(running_counts(puzzle, |seams, flip| {
        let columns = flip.columns.start..flip.columns.end - 1;
        if columns.is_empty() { 0 } else { seams.change(&Flip { columns, ..flip.clone() }) }
    }))
}
