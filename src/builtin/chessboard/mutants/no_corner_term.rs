//! Reads a window from the prefix sums without adding back the corner that it took away twice.

use super::{Board, PrefixSums, cheaper, least};

pub(super) fn solve(board: &Board) -> String {
    let (sums, k) = (PrefixSums::new(board), board.k);
    least(board.windows().map(|(top, left)| {
        let (bottom, right) = (top + k, left + k);
        cheaper(
            board,
            sums.before(bottom, right) - sums.before(top, right) - sums.before(bottom, left),
        )
    }))
}
