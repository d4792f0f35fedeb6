//! Updates the minimum after the inner loop, so only each row's last window counts.

use super::{Board, PrefixSums, answer, cheaper};

pub(super) fn solve(board: &Board) -> String {
    let sums = PrefixSums::new(board);
    let (rows, columns, k) = board.sizes();
    let mut fewest = i32::MAX;
    for top in 0..=rows - k {
        let mut repaints = 0;
        for left in 0..=columns - k {
            repaints = cheaper(board, sums.window((top, left), k));
        }
        fewest = fewest.min(repaints);
    }
    answer(fewest)
}
