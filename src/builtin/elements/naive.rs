//! The statement, transcribed: flip every cell, and count every square again.

use super::input::Puzzle;
use crate::builtin::grid::Grid;

pub(super) fn counts(puzzle: &Puzzle) -> Vec<i64> {
    let mut grid = puzzle.grid.clone();
    let mut counts = Vec::with_capacity(puzzle.flips.len() + 1);
    counts.push(count(&grid));
    for flip in &puzzle.flips {
        for row in flip.rows.clone() {
            for column in flip.columns.clone() {
                grid[row][column] ^= flip.quality;
            }
        }
        counts.push(count(&grid));
    }
    counts
}

pub(super) fn count(grid: &Grid) -> i64 {
    let mut count = 0;
    for row in 0..grid.rows() - 1 {
        for column in 0..grid.columns() - 1 {
            count += i64::from(is_harmonious(grid, row, column));
        }
    }
    count
}

/// Whether the square with this top left cell holds all four elements.
pub(super) fn is_harmonious(grid: &Grid, row: usize, column: usize) -> bool {
    let square = [
        grid[row][column],
        grid[row][column + 1],
        grid[row + 1][column],
        grid[row + 1][column + 1],
    ];
    (0..4).all(|element| square.contains(&element))
}
