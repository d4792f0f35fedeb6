//! Holds a window's count in 16 bits.

use super::{Board, PrefixSums, cheaper, least};

pub(super) fn solve(board: &Board) -> String {
    let sums = PrefixSums::new(board);
    let counts = board.windows().map(|corner| sums.window(corner, board.k) as u16);
    least(counts.map(|count| cheaper(board, i32::from(count))))
}
