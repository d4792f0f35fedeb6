//! Chessboard solvers with one bug each.

mod count_in_16_bits;
mod half_of_the_board;
mod million_squares;
mod minimum_outside_loop;
mod no_corner_term;
mod one_colouring;
mod row_in_32_bits;
mod rows_as_lists;
mod silent_tie;
mod swapped_sides;
mod table_one_short;
#[cfg(test)]
mod tests;

use super::answer;
use super::input::Board;
use super::textbook::PrefixSums;
use crate::builtin::batch::Mutant;

pub(super) const ALL: &[Mutant<Board>] = &[
    Mutant { name: "one-colouring", solve: one_colouring::solve },
    Mutant { name: "half-of-the-board", solve: half_of_the_board::solve },
    Mutant { name: "rows-as-lists", solve: rows_as_lists::solve },
    Mutant { name: "silent-tie", solve: silent_tie::solve },
    Mutant { name: "minimum-outside-loop", solve: minimum_outside_loop::solve },
    Mutant { name: "swapped-sides", solve: swapped_sides::solve },
    Mutant { name: "no-corner-term", solve: no_corner_term::solve },
    Mutant { name: "row-in-32-bits", solve: row_in_32_bits::solve },
    Mutant { name: "table-one-short", solve: table_one_short::solve },
    Mutant { name: "count-in-16-bits", solve: count_in_16_bits::solve },
    Mutant { name: "million-squares", solve: million_squares::solve },
];

/// The last two are right on every board of 50x50 or less.
pub(super) const FOR_FIXED_K: &[Mutant<Board>] = ALL.split_at(ALL.len() - 2).0;

/// The repaints of a window in which `differing` squares differ from one colouring.
fn cheaper(board: &Board, differing: i32) -> i32 {
    differing.min((board.k * board.k) as i32 - differing)
}

/// How many of a window's squares differ from the colouring that keeps its top left square.
fn against_first_square(board: &Board, sums: &PrefixSums, corner: (usize, usize)) -> i32 {
    let differing = sums.window(corner, board.k);
    if sums.window(corner, 1) == 0 { differing } else { (board.k * board.k) as i32 - differing }
}

/// The answer of a solver that finds these repaints for its windows.
fn least(repaints: impl Iterator<Item = i32>) -> String {
    answer(repaints.fold(i32::MAX, i32::min))
}
