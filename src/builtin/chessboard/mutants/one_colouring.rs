//! Keeps each window's top left square, and never tries the other colouring.

use super::{Board, PrefixSums, against_first_square, least};

pub(super) fn solve(board: &Board) -> String {
    let sums = PrefixSums::new(board);
    least(board.windows().map(|corner| against_first_square(board, &sums, corner)))
}
