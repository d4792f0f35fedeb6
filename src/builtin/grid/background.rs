//! How plain a grid is: the pattern that it mostly follows, and the cells that do not.

use super::{Grid, Tile};
use crate::Complexity;

/// Up to this many cells, a grid is simplest when blank, as the cells that remain then point at
/// the bug. Nobody reads a larger one cell by cell, so any regular pattern will do.
const READABLE: usize = 4096;

pub(crate) struct Background {
    pub tile: Tile,
    /// How many cells differ from the tile.
    pub odd_cells: usize,
    /// Orders grids with as many odd cells: early letters first.
    symbol_sum: usize,
}

/// How often each symbol stands at each place of a tile.
struct Census([[[usize; 4]; 2]; 2]);

impl Census {
    fn of(grid: &Grid) -> Self {
        let mut counts = [[[0; 4]; 2]; 2];
        for (row, line) in grid.lines().enumerate() {
            // Four 16-bit counters to a word, which one addition updates.
            for part in line.chunks(1 << 16) {
                let (pairs, rest) = part.as_chunks::<2>();
                let unit = |symbol: u8| 1_u64 << (16 * (symbol & 3));
                let mut packed = [rest.first().copied().map_or(0, unit), 0];
                for &[even, odd] in pairs {
                    packed = [packed[0] + unit(even), packed[1] + unit(odd)];
                }
                for (counts, packed) in counts[row % 2].iter_mut().zip(packed) {
                    for (symbol, count) in counts.iter_mut().enumerate() {
                        *count += usize::from((packed >> (16 * symbol)) as u16);
                    }
                }
            }
        }
        Self(counts)
    }

    fn totals(&self) -> [usize; 4] {
        [0, 1, 2, 3].map(|symbol| self.0.as_flattened().iter().map(|counts| counts[symbol]).sum())
    }

    fn commonest_tile(&self) -> Tile {
        self.0.map(|row| row.map(commonest))
    }

    fn matching(&self, tile: Tile) -> usize {
        let places = self.0.as_flattened().iter().zip(tile.as_flattened());
        places.map(|(counts, &symbol)| counts[usize::from(symbol)]).sum()
    }
}

fn commonest(counts: [usize; 4]) -> u8 {
    (1..4).fold(0, |best, symbol| if counts[symbol] > counts[best] { symbol } else { best }) as u8
}

impl Background {
    pub fn of(grid: &Grid) -> Self {
        let census = Census::of(grid);
        let totals = census.totals();
        let tile = match grid.area() {
            ..=READABLE => [[commonest(totals); 2]; 2],
            _ => census.commonest_tile(),
        };
        Self {
            tile,
            odd_cells: grid.area() - census.matching(tile),
            symbol_sum: totals.iter().enumerate().map(|(symbol, count)| symbol * count).sum(),
        }
    }
}

/// Orders inputs by cells, then by `second` (a count or a size of the problem's own), then by
/// how plain the grid is.
pub(crate) fn complexity(grid: &Grid, second: usize) -> Complexity {
    let Background { odd_cells, symbol_sum, .. } = Background::of(grid);
    let key = (second as u128) << 96 | (odd_cells as u128) << 48 | symbol_sum as u128;
    Complexity::new(grid.area() as u64).then(key)
}

/// Names a grid's pattern, for the coverage report. `is_perfect` knows the problem's own tiles.
pub(crate) fn name_pattern(grid: &Grid, is_perfect: fn(Tile) -> bool) -> &'static str {
    let census = Census::of(grid);
    let tile = census.commonest_tile();
    let off_tile = grid.area() - census.matching(tile);
    let off_letter = grid.area() - census.totals().into_iter().max().unwrap_or(0);
    match (off_letter, off_tile) {
        (0, _) => "one letter",
        (_, 0) if is_perfect(tile) => "perfect pattern",
        (few, _) if few * 4 <= grid.area() => "mostly one letter",
        (_, few) if few * 8 <= grid.area() && is_perfect(tile) => "near-perfect pattern",
        (_, few) if few * 8 <= grid.area() => "other regular pattern",
        _ => "irregular",
    }
}
