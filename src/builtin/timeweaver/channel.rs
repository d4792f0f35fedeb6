//! The statement's channel, transcribed: erase a line and read off the painted cells.

use std::fmt;

use super::code::rows::Cells;

/// A grid's digits: the cells that hold 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid(pub Cells);

impl Grid {
    /// The code's grid, whose every row is `0101010101`.
    pub const STRIPED: Self = Self(((1 << 100) - 1) / 3 * 2);

    /// The digit of a cell, counted from 0.
    pub fn digit(self, cell: usize) -> char {
        if is_painted(self.0, cell) { '1' } else { '0' }
    }

    /// The received word.
    pub fn read(self, painting: Cells, erased: Line) -> String {
        let mut word = String::with_capacity(100);
        for cell in (0..100).filter(|&cell| is_painted(painting, cell)) {
            word.push(if erased.holds(cell) { '?' } else { self.digit(cell) });
        }
        word
    }
}

/// Cells count from 0.
pub(crate) fn is_painted(cells: Cells, cell: usize) -> bool {
    (cells >> cell) & 1 == 1
}

/// One of the grid's ten rows and ten columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line(usize);

impl Line {
    pub(crate) const COUNT: usize = 20;

    /// The row with this number, if it is from 1 to 10.
    pub fn row(number: usize) -> Option<Self> {
        (1..=10).contains(&number).then(|| Self(number - 1))
    }

    /// The column with this number, if it is from 1 to 10.
    pub fn column(number: usize) -> Option<Self> {
        Self::row(number).map(|row| Self(row.0 + 10))
    }

    /// The rows from the top, then the columns from the left.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    /// The line at this place in `all`, going round and round.
    #[cfg(feature = "built-ins")]
    pub(crate) fn rotated(place: usize) -> Self {
        Self(place % Self::COUNT)
    }

    #[cfg(feature = "built-ins")]
    pub(crate) fn place(self) -> usize {
        self.0
    }

    pub(crate) fn is_row(self) -> bool {
        self.0 < 10
    }

    /// Whether a cell, counted from 0, lies in this line.
    pub(crate) fn holds(self, cell: usize) -> bool {
        cell / 10 == self.0 || cell % 10 + 10 == self.0
    }
}

/// Writes `row 3` or `column 10`.
impl fmt::Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", if self.is_row() { "row" } else { "column" }, self.0 % 10 + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_read_in_row_major_order() {
        let ones = (0..100).filter(|cell| (cell / 10 % 2 == 0) == (cell % 10 < 5));
        let grid = Grid(ones.map(|cell| 1 << cell).sum());
        let diagonal = (0..10).map(|step| 1 << (11 * step)).sum();
        assert_eq!(grid.read(diagonal, Line::row(6).unwrap()), "10101?0101");
        assert_eq!(grid.read(diagonal, Line::column(1).unwrap()), "?010110101");
        assert_eq!(grid.read(3 << 44 | 3 << 54, Line::row(1).unwrap()), "1001");
    }
}
