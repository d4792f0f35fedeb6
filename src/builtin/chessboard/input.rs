//! A board, and its text.

use super::Chessboard;
use crate::Error;
use crate::builtin::grid::Grid;
use crate::builtin::grid::reader::Reader;

pub(super) const ALPHABET: [u8; 2] = *b"BW";
pub(super) const BLACK: u8 = 0;
pub(super) const WHITE: u8 = 1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(super) problem: Chessboard,
    pub(super) grid: Grid,
    pub(super) k: usize,
}

impl Board {
    pub(super) fn parse(problem: Chessboard, text: &str) -> Result<Self, Error> {
        let mut reader = Reader::new(text);
        let [rows, columns, k] = Self::read_header(problem, &mut reader)?;
        let grid = reader.grid(rows, columns, ALPHABET)?;
        reader.finish(format_args!("row {rows}, the last"))?;
        Ok(Self { problem, grid, k })
    }

    /// N, M and K.
    pub(super) fn read_header(
        problem: Chessboard,
        reader: &mut Reader,
    ) -> Result<[usize; 3], Error> {
        let rows = reader.number("N", problem.sides())?;
        let columns = reader.number("M", problem.sides())?;
        let k = problem.fixed_k.map_or_else(|| reader.number("K", 1..=rows.min(columns)), Ok)?;
        Ok([rows, columns, k])
    }

    pub(super) fn print(&self) -> String {
        let (rows, columns, k) = self.sizes();
        let mut text = match self.problem.fixed_k {
            Some(_) => format!("{rows} {columns}\n"),
            None => format!("{rows} {columns} {k}\n"),
        };
        self.grid.print(ALPHABET, &mut text);
        text
    }

    /// N, M and K.
    pub(super) fn sizes(&self) -> (usize, usize, usize) {
        (self.grid.rows(), self.grid.columns(), self.k)
    }

    /// The top left square of every window, row by row.
    pub(super) fn windows(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (rows, columns, k) = self.sizes();
        (0..rows - k + 1).flat_map(move |top| (0..columns - k + 1).map(move |left| (top, left)))
    }
}
