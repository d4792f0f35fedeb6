//! The textbook solver: keeps the XOR of neighbouring cells, and recounts a flip's border.

use super::input::{Flip, Puzzle};
use crate::builtin::grid::Grid;

/// A 2x2 square, named by its top left cell.
pub(super) type Square = (usize, usize);

/// A flip changes the XOR of two neighbours only where its border runs between them.
pub(super) struct Seams {
    /// Each cell with the one to its right.
    across: Grid,
    /// Each cell with the one below.
    down: Grid,
}

impl Seams {
    pub fn new(grid: &Grid) -> Self {
        let (rows, columns) = (grid.rows(), grid.columns());
        Self {
            across: Grid::from_fn(rows, columns - 1, |r, c| grid[r][c] ^ grid[r][c + 1]),
            down: Grid::from_fn(rows - 1, columns, |r, c| grid[r][c] ^ grid[r + 1][c]),
        }
    }

    /// The XOR along a square's top, bottom and left.
    #[inline]
    pub fn sides(&self, (row, column): Square) -> [u8; 3] {
        [self.across[row][column], self.across[row + 1][column], self.down[row][column]]
    }

    #[inline]
    pub fn is_harmonious(&self, square: Square) -> bool {
        let [top, bottom, left] = self.sides(square);
        (top == bottom) & (top != 0) & (left != 0) & (left != top)
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let (rows, columns) = (self.down.rows(), self.across.columns());
        (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
    }

    /// The squares that lie partly inside the flip, once each.
    pub fn border(&self, flip: &Flip) -> impl Iterator<Item = Square> + use<> {
        let Flip { rows, columns, .. } = flip.clone();
        let along = columns.start.saturating_sub(1)..columns.end.min(self.across.columns());
        let level = seams_around(rows.start, rows.end, self.down.rows())
            .flat_map(move |row| along.clone().map(move |column| (row, column)));
        let upright = seams_around(columns.start, columns.end, self.across.columns())
            .flat_map(move |column| (rows.start..rows.end - 1).map(move |row| (row, column)));
        level.chain(upright)
    }

    pub fn count(&self, squares: impl Iterator<Item = Square>) -> i64 {
        squares.map(|square| i64::from(self.is_harmonious(square))).sum()
    }

    pub fn apply(&mut self, Flip { quality, rows, columns }: &Flip) {
        for row in seams_around(rows.start, rows.end, self.down.rows()) {
            self.down[row][columns.clone()].iter_mut().for_each(|seam| *seam ^= quality);
        }
        for column in seams_around(columns.start, columns.end, self.across.columns()) {
            rows.clone().for_each(|row| self.across[row][column] ^= quality);
        }
    }

    /// Applies a flip, and gives the change in the number of harmonious squares.
    pub fn change(&mut self, flip: &Flip) -> i64 {
        let before = self.count(self.border(flip));
        self.apply(flip);
        self.count(self.border(flip)) - before
    }
}

/// The seams before line `start` and before line `end`, of those that the grid has.
pub(super) fn seams_around(start: usize, end: usize, seams: usize) -> impl Iterator<Item = usize> {
    [start, end]
        .into_iter()
        .filter_map(|line| line.checked_sub(1))
        .filter(move |&seam| seam < seams)
}

/// The first count, then a running total of what `change` gives for each flip.
pub(super) fn running_counts(
    puzzle: &Puzzle,
    mut change: impl FnMut(&mut Seams, &Flip) -> i64,
) -> Vec<i64> {
    let mut seams = Seams::new(&puzzle.grid);
    let mut counts = vec![seams.count(seams.squares())];
    for flip in &puzzle.flips {
        counts.push(counts[counts.len() - 1] + change(&mut seams, flip));
    }
    counts
}

pub(super) fn counts(puzzle: &Puzzle) -> Vec<i64> {
    running_counts(puzzle, Seams::change)
}
