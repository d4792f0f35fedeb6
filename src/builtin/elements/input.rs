//! A grid with its flips, and their text.

use std::fmt::{self, Write};
use std::ops::{Range, RangeInclusive};

use crate::Error;
use crate::builtin::grid::Grid;
use crate::builtin::grid::reader::Reader;

pub(super) const SIDES: RangeInclusive<usize> = 2..=1000;
pub(super) const FLIPS: RangeInclusive<usize> = 0..=10_000;

/// A cell's two bits, which are also the `t` of the flips that invert them.
pub(super) const HOT: u8 = 1;
pub(super) const WET: u8 = 2;
pub(super) const ALPHABET: [u8; 4] = *b"EFWA";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(super) grid: Grid,
    pub(super) flips: Vec<Flip>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Flip {
    /// [`HOT`] or [`WET`].
    pub quality: u8,
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Flip {
    /// `t r1 c1 r2 c2`.
    pub fn numbers(&self) -> [usize; 5] {
        let Self { quality, rows, columns } = self;
        [usize::from(*quality), rows.start + 1, columns.start + 1, rows.end, columns.end]
    }

    fn read(
        reader: &mut Reader,
        (rows, columns): (usize, usize),
        number: usize,
    ) -> Result<Self, Error> {
        let read = |reader: &mut Reader, name: &str, most| {
            reader.number(format_args!("{name} of flip {number}"), 1..=most)
        };
        let quality = read(reader, "t", 2)? as u8;
        let (top, left) = (read(reader, "r1", rows)?, read(reader, "c1", columns)?);
        let mut read_end = |[first, last]: [&str; 2], start, most| match read(reader, last, most)? {
            end if end >= start => Ok(end),
            end => Err(reader.refuse(format!(
                "{last} of flip {number} is {end}, but must be at least {first}, which is {start}"
            ))),
        };
        let bottom = read_end(["r1", "r2"], top, rows)?;
        let right = read_end(["c1", "c2"], left, columns)?;
        Ok(Self { quality, rows: top - 1..bottom, columns: left - 1..right })
    }
}

impl fmt::Display for Flip {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [t, r1, c1, r2, c2] = self.numbers();
        write!(out, "{t} {r1} {c1} {r2} {c2}")
    }
}

impl Puzzle {
    pub(super) fn parse(text: &str) -> Result<Self, Error> {
        let mut reader = Reader::new(text);
        let header @ [rows, columns, count] = Self::read_header(&mut reader)?;
        let grid = reader.grid(rows, columns, ALPHABET)?;
        let flips = Self::read_flips(&mut reader, header)?;
        match count {
            0 => reader.finish(format_args!("row {rows}, the last (Q is 0)"))?,
            _ => reader.finish(format_args!("flip {count}, the last"))?,
        }
        Ok(Self { grid, flips })
    }

    /// N, M and Q.
    pub(super) fn read_header(reader: &mut Reader) -> Result<[usize; 3], Error> {
        Ok([reader.number("N", SIDES)?, reader.number("M", SIDES)?, reader.number("Q", FLIPS)?])
    }

    pub(super) fn read_flips(
        reader: &mut Reader,
        [rows, columns, count]: [usize; 3],
    ) -> Result<Vec<Flip>, Error> {
        (1..=count).map(|number| Flip::read(reader, (rows, columns), number)).collect()
    }

    pub(super) fn print(&self) -> String {
        let Self { grid, flips } = self;
        let mut text = format!("{} {} {}\n", grid.rows(), grid.columns(), flips.len());
        grid.print(ALPHABET, &mut text);
        for flip in flips {
            let _ = writeln!(text, "{flip}");
        }
        text
    }

    /// The grid after its first `count` flips, in O(NM + Q).
    pub(super) fn grid_after(&self, count: usize) -> Grid {
        let (rows, columns) = (self.grid.rows(), self.grid.columns());
        let mut corners = Grid::new(rows + 1, columns + 1, vec![0; (rows + 1) * (columns + 1)]);
        for flip in &self.flips[..count] {
            for row in [flip.rows.start, flip.rows.end] {
                corners[row][flip.columns.start] ^= flip.quality;
                corners[row][flip.columns.end] ^= flip.quality;
            }
        }
        let mut grid = self.grid.clone();
        let mut by_column = vec![0; columns];
        for row in 0..rows {
            let mut in_row = 0;
            for ((cell, change), corner) in
                grid[row].iter_mut().zip(&mut by_column).zip(&corners[row])
            {
                in_row ^= corner;
                *change ^= in_row;
                *cell ^= *change;
            }
        }
        grid
    }

    /// The same puzzle, with temperature and humidity in each other's place.
    pub(super) fn with_qualities_swapped(&self) -> Self {
        let swap = |bits: u8| (bits & HOT) << 1 | bits >> 1;
        let flips =
            self.flips.iter().map(|flip| Flip { quality: swap(flip.quality), ..flip.clone() });
        Self { grid: self.grid.map(swap), flips: flips.collect() }
    }
}
