//! Draws a part of a grid that fits a terminal, with numbered rows and columns.

use std::ops::Range;

use super::Grid;
use crate::base::picture::{Picture, Tone};

/// The rows and columns on show.
pub(crate) struct View {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    label_width: usize,
    /// At least three characters, for a letter in brackets.
    cell_width: usize,
}

impl View {
    /// At most `rows` by `columns` cells, as nearly centred on `centre` as the grid allows.
    pub fn around(grid: &Grid, centre: (usize, usize), (rows, columns): (usize, usize)) -> Self {
        let range = |centre: usize, length: usize, side: usize| {
            let start = centre.saturating_sub(length / 2).min(side.saturating_sub(length));
            start..side.min(start + length)
        };
        let rows = range(centre.0, rows, grid.rows());
        let columns = range(centre.1, columns, grid.columns());
        let digits = |number: usize| number.ilog10() as usize + 1;
        Self {
            label_width: digits(rows.end),
            cell_width: digits(columns.end).max(2) + 1,
            rows,
            columns,
        }
    }

    /// Says which part is shown, unless all is.
    pub fn caption(&self, grid: &Grid, picture: &mut Picture) {
        if self.rows.len() * self.columns.len() < grid.area() {
            let part = name_region(&self.rows, &self.columns);
            picture.line(format!("Showing {part} of {}x{}.", grid.rows(), grid.columns()));
        }
    }

    pub fn ruler(&self, picture: &mut Picture) {
        picture.line(" ".repeat(self.label_width));
        for column in self.columns.clone() {
            picture.push(Tone::Dim, format!("{:>1$}", column + 1, self.cell_width));
        }
    }

    /// Draws a line below a row, with a `+` to the right of each column that is `marked`.
    pub fn marks(&self, picture: &mut Picture, marked: impl Fn(usize) -> bool) {
        let mut line = " ".repeat(self.label_width + 1);
        for column in self.columns.start..self.columns.end - 1 {
            line += &format!("{:>1$}", if marked(column) { '+' } else { ' ' }, self.cell_width);
        }
        picture.line("").push(Tone::Focus, line.trim_end());
    }

    /// Draws a row. `cell` gives each column's letter and tone; alerts stand in brackets.
    pub fn row(&self, row: usize, picture: &mut Picture, cell: impl Fn(usize) -> (char, Tone)) {
        picture.line("").push(Tone::Dim, format!("{:>1$} ", row + 1, self.label_width));
        for column in self.columns.clone() {
            let (letter, tone) = cell(column);
            let text = match tone {
                Tone::Alert => format!("[{letter}]"),
                _ if column + 1 == self.columns.end => format!(" {letter}"),
                _ => format!(" {letter} "),
            };
            picture.push(tone, " ".repeat(self.cell_width - 3) + &text);
        }
    }
}

/// `rows 1-8, column 3`, counting from 1.
pub(crate) fn name_region(rows: &Range<usize>, columns: &Range<usize>) -> String {
    let name = |noun: &str, lines: &Range<usize>| match lines.len() {
        1 => format!("{noun} {}", lines.end),
        _ => format!("{noun}s {}-{}", lines.start + 1, lines.end),
    };
    format!("{}, {}", name("row", rows), name("column", columns))
}
