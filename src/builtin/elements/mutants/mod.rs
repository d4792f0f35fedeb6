//! Elements solvers with one bug each.

mod corners_twice;
mod count_in_16_bits;
mod diagonals_unchecked;
mod flip_not_kept;
mod full_word_mask;
mod last_column_left_out;
mod lost_carry;
mod marks_one_short;
mod remembered_change;
#[cfg(test)]
mod tests;

use super::answer;
use super::input::{Flip, Puzzle};
use super::textbook::{Seams, Square, running_counts};
use crate::builtin::batch::Mutant;

pub(super) const ALL: &[Mutant<Puzzle>] = &[
    Mutant { name: "diagonals-unchecked", solve: diagonals_unchecked::solve },
    Mutant { name: "last-column-left-out", solve: last_column_left_out::solve },
    Mutant { name: "corners-twice", solve: corners_twice::solve },
    Mutant { name: "flip-not-kept", solve: flip_not_kept::solve },
    Mutant { name: "remembered-change", solve: remembered_change::solve },
    Mutant { name: "lost-carry", solve: lost_carry::solve },
    Mutant { name: "full-word-mask", solve: full_word_mask::solve },
    Mutant { name: "marks-one-short", solve: marks_one_short::solve },
    Mutant { name: "count-in-16-bits", solve: count_in_16_bits::solve },
];

/// The answer of a solver that counts the squares that pass `test`.
fn counting(puzzle: &Puzzle, test: impl Fn(&Seams, Square) -> bool) -> String {
    let mut seams = Seams::new(&puzzle.grid);
    let mut counts = vec![seams.squares().filter(|&square| test(&seams, square)).count() as i64];
    for flip in &puzzle.flips {
        let on_border =
            |seams: &Seams| seams.border(flip).filter(|&square| test(seams, square)).count() as i64;
        let elsewhere = counts[counts.len() - 1] - on_border(&seams);
        seams.apply(flip);
        counts.push(elsewhere + on_border(&seams));
    }
    answer(counts)
}
