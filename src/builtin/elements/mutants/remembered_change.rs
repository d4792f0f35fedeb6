//! Assumes that a repeated flip undoes its earlier change, whatever came in between.

use std::collections::HashMap;

use super::{Flip, Puzzle, answer, running_counts};

pub(super) fn solve(puzzle: &Puzzle) -> String {
    let mut changes: HashMap<Flip, i64> = HashMap::new();
    answer(running_counts(puzzle, |seams, flip| {
        if let Some(earlier) = changes.remove(flip) {
            seams.apply(flip);
            return -earlier;
        }
        *changes.entry(flip.clone()).or_insert(seams.change(flip))
    }))
}
