//! Swaps N and M in the loops over the windows, and so indexes out of range.

use super::{Board, PrefixSums, answer, cheaper};

pub(super) fn solve(board: &Board) -> String {
    let sums = PrefixSums::new(board);
    let (rows, columns, k) = board.sizes();
    let table: Vec<Vec<_>> = (0..=rows)
        .map(|row| (0..=columns).map(|column| sums.before(row, column)).collect())
        .collect();
    let mut fewest = i32::MAX;
    for top in 0..=columns - k {
        let (above, below) = (&table[top], &table[top + k]);
        for left in 0..=rows - k {
            let differing = below[left + k] - below[left] - above[left + k] + above[left];
            fewest = fewest.min(cheaper(board, differing));
        }
    }
    answer(fewest)
}
