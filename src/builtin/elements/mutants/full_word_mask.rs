//! Masks a flip's part of each word with `(1 << length) - 1`, which is 0 for a length of 64.

use super::{Flip, Puzzle, answer, running_counts};

pub(super) fn solve(puzzle: &Puzzle) -> String {
    answer(running_counts(puzzle, |seams, flip| {
        let mut change = 0;
        for word in flip.columns.start / 64..flip.columns.end.div_ceil(64) {
            let start = flip.columns.start.max(word * 64);
            let length = flip.columns.end.min(word * 64 + 64) - start;
            let mask = 1_u64.wrapping_shl(length as u32) - 1;
            if mask != 0 {
                let columns = start..start + mask.count_ones() as usize;
                change += seams.change(&Flip { columns, ..flip.clone() });
            }
        }
        change
    }))
}
