//! Has room for 1000x1000 squares, like a solver whose arrays outgrow its stack there.

use super::{Board, PrefixSums, cheaper, least};
use crate::builtin::grid::Grid;

pub(super) fn solve(board: &Board) -> String {
    let (rows, columns, k) = board.sizes();
    let mut room = vec![0; 1000 * 1000];
    room[..rows * columns].copy_from_slice(board.grid.cells());
    room.truncate(rows * columns);
    let sums = PrefixSums::new(&Board { grid: Grid::new(rows, columns, room), ..*board });
    least(board.windows().map(|corner| cheaper(board, sums.window(corner, k))))
}
