//! Each mutant's smallest counterexample, and that shrinking reaches it.

use super::Board;
use crate::Problem;
use crate::builtin::chessboard::Chessboard;
use crate::builtin::contest::Contest;
use crate::builtin::grid::Grid;
use crate::builtin::grid::testing::{self, Smallest};

const FIXED: &Smallest = &[
    ("one-colouring", &["8x8"]),
    // On 8x8, half of the board is half of the window.
    ("half-of-the-board", &["8x9", "9x8"]),
    // A table with one row or one column has its minimum in its first list.
    ("rows-as-lists", &["9x9"]),
    ("silent-tie", &["8x8"]),
    // With M = 8 the inner loop runs once.
    ("minimum-outside-loop", &["8x9"]),
    // The swap changes nothing while N = M.
    ("swapped-sides", &["8x9", "9x8"]),
    // The corner term is 0 for a window on the top or the left edge.
    ("no-corner-term", &["9x9"]),
    // No shift reaches 32 while M <= 32.
    ("row-in-32-bits", &["8x33"]),
    // Only row 50 is out of range.
    ("table-one-short", &["50x8"]),
];

/// The first seven are shown by exhaustive search below.
const ANY_K: &Smallest = &[
    ("one-colouring", &["2x2, K = 2"]),
    ("half-of-the-board", &["2x3, K = 2", "3x2, K = 2"]),
    ("rows-as-lists", &["3x3, K = 2"]),
    ("silent-tie", &["1x2, K = 1", "2x1, K = 1"]),
    ("minimum-outside-loop", &["2x3, K = 2"]),
    ("swapped-sides", &["1x2, K = 1", "2x1, K = 1"]),
    ("no-corner-term", &["2x2, K = 1"]),
    // It needs M > 32, and with one row K is 1 and every answer is 0.
    ("row-in-32-bits", &["2x33, K = 2"]),
    // Only row 2000 is out of range.
    ("table-one-short", &["2000x1, K = 1"]),
    // No count passes 65,535 below K = 256. There, 65,536 becomes 0, which costs 0 as well.
    ("count-in-16-bits", &["257x257, K = 257"]),
    // 1,000,005 is the least product above a million of two sides within the limits.
    ("million-squares", &["815x1227, K = 1", "1227x815, K = 1"]),
];

/// Every board of exactly `area` squares.
fn boards(area: usize) -> impl Iterator<Item = Board> {
    let shapes = (1..=area).filter(move |rows| area.is_multiple_of(*rows));
    let grids = shapes.flat_map(move |rows| {
        let cells = move |bits: u32| (0..area).map(|at| (bits >> at) as u8 & 1).collect();
        (0..1 << area).map(move |bits| Grid::new(rows, area / rows, cells(bits)))
    });
    grids.flat_map(|grid| {
        (1..=grid.short_side()).map(move |k| Board {
            problem: Chessboard::ANY_K,
            grid: grid.clone(),
            k,
        })
    })
}

#[test]
fn the_small_sizes_are_the_least_by_exhaustive_search() {
    let problem = Chessboard::ANY_K;
    for &(mutant, sizes) in &ANY_K[..7] {
        let least = (1..).find(|&area| testing::fails_on_any(&problem, mutant, boards(area)));
        let stated = boards(least.unwrap())
            .filter(|board| sizes.contains(&problem.describe_size(board).as_str()));
        assert!(testing::fails_on_any(&problem, mutant, stated), "{mutant}");
    }
}

#[test]
fn mutants_that_fail_on_small_boards_shrink_to_their_smallest_size() {
    testing::assert_every_mutant_is_listed(&Chessboard::FIXED, FIXED);
    testing::assert_every_mutant_is_listed(&Chessboard::ANY_K, ANY_K);
    testing::assert_smallest_is_reached(&Chessboard::FIXED, FIXED, 3);
    testing::assert_smallest_is_reached(&Chessboard::ANY_K, &ANY_K[..7], 1);
}

#[test]
#[ignore = "slow tier"]
fn every_mutant_shrinks_to_its_smallest_size_from_19_seeds_of_20() {
    testing::assert_smallest_is_reached(&Chessboard::FIXED, FIXED, 20);
    testing::assert_smallest_is_reached(&Chessboard::ANY_K, ANY_K, 20);
}

fn assert_accepted_bug_ends_with_one_odd_square(seeds: u64) {
    for seed in 0..seeds {
        let found = testing::catch(&Chessboard::FIXED, Chessboard::FIXED.mutants()[1], seed);
        assert_eq!((found.input.grid.area(), found.text.matches('W').count()), (72, 1), "{found}");
        assert!(found.shrink_runs <= 100, "{} runs from seed {seed}", found.shrink_runs);
    }
}

#[test]
fn the_accepted_bug_ends_with_one_odd_square_within_100_runs() {
    assert_accepted_bug_ends_with_one_odd_square(100);
}

#[test]
#[ignore = "slow tier"]
fn the_accepted_bug_does_so_from_every_seed() {
    assert_accepted_bug_ends_with_one_odd_square(5000);
}
