//! Fills grids with patterns. No one distribution exposes every bug, so they are mixed.

use arbitrary::Unstructured;
use rand::RngCore;

use super::sizes::{below, one_in, position, span};
use super::{Grid, Tile};
use crate::base::draw;

/// Up to this many bytes of noise are drawn one by one, where a fuzzer can steer them.
const STEERED: usize = 256;

/// What a problem's grids are made of.
#[derive(Clone, Copy)]
pub(crate) struct Palette {
    /// A power of two.
    pub symbols: u8,
    /// The pattern that the problem looks for.
    pub perfect: Tile,
}

pub(crate) fn noise(bytes: &mut Unstructured, length: usize) -> Vec<u8> {
    let mut noise = vec![0; length];
    if length <= STEERED {
        // It pads with zeros, and cannot fail.
        let _ = bytes.fill_buffer(&mut noise);
    } else {
        draw::sub_rng(bytes).fill_bytes(&mut noise);
    }
    noise
}

impl Palette {
    pub fn paint(self, bytes: &mut Unstructured, rows: usize, columns: usize) -> Grid {
        let mut grid = self.pattern(bytes, rows, columns);
        if one_in(bytes, 6) {
            for _ in 0..=below(bytes, 3) {
                let (rows, columns) = (span(bytes, rows), span(bytes, columns));
                let patch = self.pattern(bytes, rows.len(), columns.len());
                grid.paste(&patch, rows.start, columns.start);
            }
        }
        grid
    }

    /// The perfect pattern, under any naming of the symbols.
    pub fn perfect(self, bytes: &mut Unstructured, rows: usize, columns: usize) -> Grid {
        let mut names = [0, 1, 2, 3];
        for last in 1..usize::from(self.symbols) {
            names.swap(last, last - below(bytes, last + 1));
        }
        Grid::tiled(rows, columns, self.perfect.map(|row| row.map(|at| names[usize::from(at)])))
    }

    /// Changes a few cells, often on an edge or a word boundary.
    pub fn blemish(self, bytes: &mut Unstructured, grid: &mut Grid) {
        for _ in 0..[1, 1, 2, 3, 5][below(bytes, 5)] {
            let (row, column) = (position(bytes, grid.rows()), position(bytes, grid.columns()));
            grid[row][column] ^= 1 + below(bytes, usize::from(self.symbols) - 1) as u8;
        }
    }

    fn pattern(self, bytes: &mut Unstructured, rows: usize, columns: usize) -> Grid {
        let mask = self.symbols - 1;
        let symbol = |bytes: &mut Unstructured| below(bytes, usize::from(self.symbols)) as u8;
        // With four symbols, chance alone seldom makes the pattern that counts.
        let kind = below(bytes, if self.symbols > 2 { 20 } else { 16 });
        let mut grid = match kind {
            0..=4 => {
                let mut cells = noise(bytes, rows * columns);
                cells.iter_mut().for_each(|cell| *cell &= mask);
                return Grid::new(rows, columns, cells);
            }
            5..=7 => Grid::tiled(rows, columns, [[symbol(bytes); 2]; 2]),
            8 => Grid::tiled(rows, columns, [(); 2].map(|()| [symbol(bytes), symbol(bytes)])),
            9 | 10 | 16 => self.plaid(bytes, rows, columns),
            _ => self.perfect(bytes, rows, columns),
        };
        match below(bytes, 8) {
            0..=3 => {}
            4 | 5 => self.blemish(bytes, &mut grid),
            _ => {
                let rate = [4, 16, 32, 64, 128][below(bytes, 5)];
                let noise = noise(bytes, rows * columns);
                for (cell, noise) in grid.cells_mut().iter_mut().zip(noise) {
                    *cell ^= if !noise < rate { noise & mask } else { 0 };
                }
            }
        }
        grid
    }

    /// A perfect or blank grid with whole rows, whole columns or both recoloured.
    fn plaid(self, bytes: &mut Unstructured, rows: usize, columns: usize) -> Grid {
        let mut grid = match one_in(bytes, 3) {
            true => Grid::tiled(rows, columns, Tile::default()),
            false => self.perfect(bytes, rows, columns),
        };
        let symbols = usize::from(self.symbols);
        let both = 1 + below(bytes, symbols * symbols - 1);
        let (row_mask, column_mask) = ((both / symbols) as u8, (both % symbols) as u8);
        let (by_row, by_column) = (noise(bytes, rows), noise(bytes, columns));
        for (row, by_row) in by_row.into_iter().enumerate() {
            for (cell, by_column) in grid[row].iter_mut().zip(&by_column) {
                *cell ^= (by_row & row_mask) ^ (by_column & column_mask);
            }
        }
        grid
    }
}
