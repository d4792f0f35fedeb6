//! Takes `min(min(table))`, which compares the table's rows as lists.

use super::{Board, PrefixSums, cheaper, least};

pub(super) fn solve(board: &Board) -> String {
    let sums = PrefixSums::new(board);
    let (rows, columns, k) = board.sizes();
    let table = (0..=rows - k).map(|top| {
        (0..=columns - k)
            .map(|left| cheaper(board, sums.window((top, left), k)))
            .collect::<Vec<_>>()
    });
    least(table.min().into_iter().flatten())
}
