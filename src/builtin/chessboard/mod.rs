//! BOJ 1018 and 25682: repaint the fewest squares to make some KxK window a chessboard.

#[clippy::msrv = "1.60"]
mod fast;
mod generate;
mod input;
mod mutants;
mod naive;
mod picture;
mod shrink;
#[cfg(test)]
#[clippy::msrv = "1.60"]
mod submission;
#[cfg(test)]
mod tests;
mod textbook;

use std::io::{self, BufRead};
use std::ops::RangeInclusive;

use arbitrary::Unstructured;

use super::batch::Streamed;
use super::batch::{Batch, Mutant};
use super::grid::export;
use super::grid::passes::OnGrid;
#[cfg(test)]
use super::grid::scanner;
use super::grid::tidy::Layout;
use super::grid::verify::{self, Relation};
use super::grid::{background, plane, simd};
use crate::base::picture::Picture;
use crate::engine::judge::Failure;
use crate::engine::limits::Limits;
use crate::{Complexity, Error, Problem, Scale, Shrinker};
use input::{Board, WHITE};
use simd::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chessboard {
    /// K, unless the input gives it.
    fixed_k: Option<usize>,
}

impl Chessboard {
    pub const FIXED: Self = Self { fixed_k: Some(8) };
    pub const ANY_K: Self = Self { fixed_k: None };

    fn sides(self) -> RangeInclusive<usize> {
        self.fixed_k.map_or(1..=2000, |k| k..=50)
    }
}

impl Problem for Chessboard {
    type Input = Board;

    fn name(&self) -> &str {
        if self.fixed_k.is_some() { "chessboard" } else { "chessboard-k" }
    }

    fn generate(&self, bytes: &mut Unstructured, scale: Scale) -> Result<Board, Error> {
        Ok(generate::any_board(*self, bytes, scale))
    }

    fn parse(&self, text: &str) -> Result<Board, Error> {
        Board::parse(*self, text)
    }

    fn print(&self, board: &Board) -> String {
        board.print()
    }

    fn complexity(&self, board: &Board) -> Complexity {
        background::complexity(&board.grid, board.k)
    }

    fn shrink(&self, shrinker: &mut Shrinker<Board>) {
        shrink::shrink(shrinker);
    }

    fn look_again(&self, shrinker: &mut Shrinker<Board>) {
        shrink::look_again(shrinker);
    }

    fn describe_size(&self, board: &Board) -> String {
        let (rows, columns, k) = board.sizes();
        match self.fixed_k {
            Some(_) => format!("{rows}x{columns}"),
            None => format!("{rows}x{columns}, K = {k}"),
        }
    }

    fn shapes(&self, board: &Board) -> Vec<&'static str> {
        generate::shapes(board)
    }
}

impl Batch for Chessboard {
    fn statement_limits(&self) -> Limits {
        if self.fixed_k.is_some() { Limits::new(2, 128) } else { Limits::new(1, 256) }
    }

    fn naive(&self, board: &Board) -> String {
        answer(naive::fewest_repaints(board))
    }

    fn naive_is_quick(&self, board: &Board) -> bool {
        let (rows, columns, k) = board.sizes();
        (rows - k + 1) * (columns - k + 1) <= 500_000 / (k * k)
    }

    fn textbook(&self, board: &Board) -> String {
        answer(textbook::best_window(board).repaints)
    }

    fn fast(&self, board: &Board) -> String {
        fastest(board)
    }

    fn stream(&self, input: &mut dyn BufRead) -> io::Result<Streamed> {
        let layout = Layout {
            alphabet: input::ALPHABET,
            planes: [*b"WW"],
            header: &|reader| Board::read_header(*self, reader),
        };
        layout.stream(
            input,
            |_, [_, _, k]| Ok(k),
            |[white], k| answer(fast::fewest_repaints(Path::fastest(), &white, k)),
        )
    }

    fn cross_check(&self, board: &Board, expected: &str) -> Option<Failure> {
        verify::cross_check((board, &board.grid, board.k), expected, on_path, &RELATIONS)
    }

    fn mutant_solvers(&self) -> &'static [Mutant<Board>] {
        if self.fixed_k.is_some() { mutants::FOR_FIXED_K } else { mutants::ALL }
    }

    fn draw(&self, board: &Board, _: &Failure) -> Option<Picture> {
        Some(picture::best_window(board))
    }

    fn submission(&self) -> String {
        export::submission(
            if self.fixed_k.is_some() { "BOJ 1018" } else { "BOJ 25682" },
            &format!("submission::answer(input.lock(), {:?})", self.fixed_k),
            &[("submission", include_str!("submission.rs")), ("fast", include_str!("fast.rs"))],
        )
    }
}

fn answer(repaints: impl ToString) -> String {
    repaints.to_string() + "\n"
}

fn on_path(board: &Board, path: Path) -> String {
    answer(fast::fewest_repaints(path, &board.grid.plane(path, [WHITE; 2]), board.k))
}

fn fastest(board: &Board) -> String {
    on_path(board, Path::fastest())
}

const RELATIONS: [Relation<Board>; 3] = [
    Relation { name: "transposed", answer: |board| fastest(&board.transposed()) },
    Relation {
        name: "with the colours swapped",
        answer: |board| fastest(&board.with_grid(board.grid.map(|colour| colour ^ 1))),
    },
    Relation {
        name: "turned half round",
        answer: |board| {
            let mut grid = board.grid.clone();
            grid.cells_mut().reverse();
            fastest(&board.with_grid(grid))
        },
    },
];
