//! Keeps each row as a 32-bit mask, where a shift by 32 or more wraps round.

use super::{Board, PrefixSums, cheaper, least};
use crate::builtin::grid::Grid;

pub(super) fn solve(board: &Board) -> String {
    let mask = |line: &[u8]| {
        (0..)
            .zip(line)
            .fold(0, |mask, (column, &colour)| mask | u32::from(colour).wrapping_shl(column))
    };
    let masks: Vec<u32> = board.grid.lines().map(mask).collect();
    let (rows, columns, k) = board.sizes();
    let square = |row: usize, column| (masks[row].wrapping_shr(column as u32) & 1) as u8;
    let sums = PrefixSums::new(&Board { grid: Grid::from_fn(rows, columns, square), ..*board });
    least(board.windows().map(|corner| cheaper(board, sums.window(corner, k))))
}
