//! Each mutant's smallest counterexample, and that shrinking reaches it.

use super::{Flip, Puzzle};
use crate::Problem;
use crate::builtin::elements::Elements;
use crate::builtin::grid::Grid;
use crate::builtin::grid::testing::{self, Smallest};

/// The first five are shown by exhaustive search below.
const SMALLEST: &Smallest = &[
    ("diagonals-unchecked", &["2x2, 0 flips"]),
    ("last-column-left-out", &["2x2, 1 flip"]),
    ("corners-twice", &["2x2, 1 flip"]),
    ("flip-not-kept", &["2x2, 2 flips"]),
    ("remembered-change", &["2x2, 3 flips"]),
    // The first square that spans two words is in columns 64 and 65.
    ("lost-carry", &["2x65, 0 flips"]),
    // It needs a flip that is 64 columns wide.
    ("full-word-mask", &["2x64, 1 flip"]),
    // It needs a flip with c2 = 1000.
    ("marks-one-short", &["2x1000, 1 flip"]),
    // It needs (N - 1)(M - 1) >= 256 * 256. NM is that product plus N + M - 1, and N + M is least
    // for a square.
    ("count-in-16-bits", &["257x257, 0 flips"]),
];

/// Every 2x2 puzzle with `count` flips.
fn smallest_puzzles(count: u32) -> impl Iterator<Item = Puzzle> {
    const LINES: [std::ops::Range<usize>; 3] = [0..1, 1..2, 0..2];
    let flip = |code: usize| Flip {
        quality: 1 + (code % 2) as u8,
        rows: LINES[code / 2 % 3].clone(),
        columns: LINES[code / 6 % 3].clone(),
    };
    (0..18_usize.pow(count)).flat_map(move |flips| {
        (0..=u8::MAX).map(move |cells| Puzzle {
            grid: Grid::from_fn(2, 2, |row, column| cells >> (4 * row + 2 * column) & 3),
            flips: (0..count).map(|place| flip(flips / 18_usize.pow(place))).collect(),
        })
    })
}

#[test]
fn the_small_sizes_are_the_least_by_exhaustive_search() {
    for &(mutant, sizes) in &SMALLEST[..5] {
        let least =
            (0..4).find(|&count| testing::fails_on_any(&Elements, mutant, smallest_puzzles(count)));
        let example = smallest_puzzles(least.unwrap()).next().unwrap();
        assert_eq!([Elements.describe_size(&example)], sizes, "{mutant}");
    }
}

#[test]
fn mutants_that_fail_on_small_puzzles_shrink_to_their_smallest_size() {
    testing::assert_every_mutant_is_listed(&Elements, SMALLEST);
    testing::assert_smallest_is_reached(&Elements, &SMALLEST[..4], 1);
}

#[test]
#[ignore = "slow tier"]
fn every_mutant_shrinks_to_its_smallest_size_from_19_seeds_of_20() {
    testing::assert_smallest_is_reached(&Elements, SMALLEST, 20);
}
