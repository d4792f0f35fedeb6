//! Sizes its table of rows for the largest N, then counts the rows from 1.

use super::{Board, PrefixSums, cheaper, least};

pub(super) fn solve(board: &Board) -> String {
    let mut table: Vec<&[u8]> = vec![&[]; *board.problem.sides().end()];
    for (row, line) in (1..).zip(board.grid.lines()) {
        table[row] = line;
    }
    let sums = PrefixSums::new(board);
    least(board.windows().map(|corner| cheaper(board, sums.window(corner, board.k))))
}
