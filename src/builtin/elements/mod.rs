//! BOJ 34145: count the 2x2 squares that hold all four elements, while rectangles are flipped.

#[clippy::msrv = "1.60"]
mod fast;
mod generate;
mod input;
#[clippy::msrv = "1.60"]
mod lanes;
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

use arbitrary::Unstructured;

use super::batch::Streamed;
use super::batch::{Batch, Mutant};
use super::grid::export;
use super::grid::passes::OnGrid;
use super::grid::reader::counted;
#[cfg(test)]
use super::grid::scanner;
use super::grid::tidy::Layout;
use super::grid::verify::{self, Relation};
use super::grid::{background, plane, simd};
use crate::base::picture::Picture;
use crate::engine::judge::Failure;
use crate::engine::limits::Limits;
use crate::{Complexity, Error, Problem, Scale, Shrinker};
use fast::answer;
use input::{Flip, HOT, Puzzle, WET};
use simd::Path;

#[derive(Clone, Copy, Debug)]
pub struct Elements;

impl Problem for Elements {
    type Input = Puzzle;

    fn name(&self) -> &str {
        "elements"
    }

    fn generate(&self, bytes: &mut Unstructured, scale: Scale) -> Result<Puzzle, Error> {
        Ok(generate::any_puzzle(bytes, scale))
    }

    fn parse(&self, text: &str) -> Result<Puzzle, Error> {
        Puzzle::parse(text)
    }

    fn print(&self, puzzle: &Puzzle) -> String {
        puzzle.print()
    }

    fn complexity(&self, puzzle: &Puzzle) -> Complexity {
        let numbers: usize = puzzle.flips.iter().flat_map(|flip| flip.numbers()).sum();
        background::complexity(&puzzle.grid, puzzle.flips.len()).then(numbers as u64)
    }

    fn shrink(&self, shrinker: &mut Shrinker<Puzzle>) {
        shrink::shrink(shrinker);
    }

    fn look_again(&self, shrinker: &mut Shrinker<Puzzle>) {
        shrink::look_again(shrinker);
    }

    fn describe_size(&self, Puzzle { grid, flips }: &Puzzle) -> String {
        format!("{}x{}, {}", grid.rows(), grid.columns(), counted(flips.len(), "flip"))
    }

    fn shapes(&self, puzzle: &Puzzle) -> Vec<&'static str> {
        generate::shapes(puzzle)
    }
}

impl Batch for Elements {
    fn statement_limits(&self) -> Limits {
        Limits::new(2, 1024)
    }

    fn naive(&self, puzzle: &Puzzle) -> String {
        answer(naive::counts(puzzle))
    }

    fn naive_is_quick(&self, puzzle: &Puzzle) -> bool {
        puzzle.grid.area() <= 250_000 / (puzzle.flips.len() + 1)
    }

    fn textbook(&self, puzzle: &Puzzle) -> String {
        answer(textbook::counts(puzzle))
    }

    fn fast(&self, puzzle: &Puzzle) -> String {
        fastest(puzzle)
    }

    fn stream(&self, input: &mut dyn BufRead) -> io::Result<Streamed> {
        let layout = Layout {
            alphabet: input::ALPHABET,
            planes: [*b"FA", *b"WA"],
            header: &Puzzle::read_header,
        };
        layout.stream(input, Puzzle::read_flips, |planes, flips| {
            answer(fast::counts(Path::fastest(), planes, flips.iter().map(Flip::numbers)))
        })
    }

    fn cross_check(&self, puzzle: &Puzzle, expected: &str) -> Option<Failure> {
        verify::cross_check(
            (puzzle, &puzzle.grid, puzzle.flips.len()),
            expected,
            on_path,
            &RELATIONS,
        )
    }

    fn mutant_solvers(&self) -> &'static [Mutant<Puzzle>] {
        mutants::ALL
    }

    fn draw(&self, puzzle: &Puzzle, failure: &Failure) -> Option<Picture> {
        Some(picture::first_wrong_step(puzzle, failure))
    }

    fn submission(&self) -> String {
        export::submission(
            "BOJ 34145",
            "submission::answer(input.lock())",
            &[
                ("submission", include_str!("submission.rs")),
                ("fast", include_str!("fast.rs")),
                ("lanes", include_str!("lanes.rs")),
            ],
        )
    }
}

fn fast_counts(puzzle: &Puzzle, path: Path) -> Vec<i64> {
    let planes = [HOT, WET].map(|quality| puzzle.grid.plane(path, [quality, HOT | WET]));
    fast::counts(path, planes, puzzle.flips.iter().map(Flip::numbers))
}

fn on_path(puzzle: &Puzzle, path: Path) -> String {
    answer(fast_counts(puzzle, path))
}

fn fastest(puzzle: &Puzzle) -> String {
    on_path(puzzle, Path::fastest())
}

const RELATIONS: [Relation<Puzzle>; 4] = [
    Relation { name: "transposed", answer: |puzzle| fastest(&puzzle.transposed()) },
    Relation {
        name: "with temperature and humidity swapped",
        answer: |puzzle| fastest(&puzzle.with_qualities_swapped()),
    },
    Relation {
        name: "run backwards from the last grid",
        answer: |puzzle| {
            let flips = puzzle.flips.iter().rev().cloned().collect();
            let backwards = Puzzle { grid: puzzle.grid_after(puzzle.flips.len()), flips };
            answer(fast_counts(&backwards, Path::fastest()).into_iter().rev())
        },
    },
    Relation {
        name: "with each flip undone and made again",
        answer: |puzzle| {
            let flips = puzzle.flips.iter().flat_map(|flip| [flip; 3]).cloned().collect();
            let thrice = Puzzle { grid: puzzle.grid.clone(), flips };
            answer(fast_counts(&thrice, Path::fastest()).into_iter().step_by(3))
        },
    },
];
