//! Tests of the elements problem.

use super::*;
use crate::builtin::grid::{Grid, testing};
use crate::engine::judge::Verdict;

fn puzzle(text: &str) -> Puzzle {
    Elements.parse(&text.replace('/', "\n")).unwrap()
}

#[test]
fn known_puzzles_have_their_answers() {
    for (text, expected) in [
        // Temperature swaps E with F, and humidity swaps E with W.
        ("2 2 2/EW/EA/1 2 1 2 1/2 1 1 1 1", "0\n1\n0\n"),
        ("2 2 1/EF/EA/2 2 1 2 1", "0\n1\n"),
        ("3 3 3/EWE/FAF/EWE/1 1 1 3 3/2 2 1 2 3/1 1 1 1 1", "4\n4\n4\n3\n"),
    ] {
        let puzzle = puzzle(text);
        for answer in [Elements.naive(&puzzle), Elements.textbook(&puzzle), Elements.fast(&puzzle)]
        {
            assert_eq!(answer, expected, "{text}");
        }
    }
}

#[test]
fn solvers_agree() {
    testing::assert_solvers_agree(&Elements, 150);
}

#[test]
#[ignore = "slow tier"]
fn solvers_agree_at_length() {
    testing::assert_solvers_agree(&Elements, 20_000);
}

#[test]
fn the_cross_check_notices_a_wrong_answer() {
    let puzzle = Puzzle { grid: Grid::tiled(31, 31, generate::PALETTE.perfect), flips: Vec::new() };
    assert!(Elements.cross_check(&puzzle, "900\n").is_none());
    assert!(Elements.cross_check(&puzzle, "899\n").is_some());
}

#[test]
fn generated_puzzles_are_valid() {
    testing::assert_generated_inputs_are_valid(&Elements);
}

#[test]
fn shrink_candidates_are_valid() {
    testing::assert_candidates_are_valid(&Elements);
}

#[test]
fn the_first_cases_cover_every_shape_and_subtask() {
    testing::assert_covers(
        &Elements,
        &[
            "smallest grid",
            "largest grid",
            "thin",
            "side near a multiple of 64",
            "one letter",
            "perfect pattern",
            "near-perfect pattern",
            "irregular",
            "Q = 0",
            "Q at the limit",
            "N, M, Q <= 100",
            "one-row flips only",
            "whole-grid flips only",
            "flips that cancel",
            "flips that nest",
            "flips that touch",
        ],
    );
}

#[test]
fn untidy_text_reads_alike() {
    testing::assert_untidy_text_reads_alike(&Elements);
}

#[test]
fn damaged_text_is_read_one_way() {
    testing::assert_damaged_text_is_read_one_way(&Elements);
}

#[test]
fn bad_text_is_refused_with_its_place_and_cause() {
    testing::assert_refused(
        &Elements,
        &[
            ("1 2 0", "line 1, column 1: N must be from 2 to 1000, not 1"),
            ("2 2 10001", "line 1, column 5: Q must be from 0 to 10000, not 10001"),
            ("2 2 0/EW/FB", "line 3, column 2: expected E, F, W or A in row 2, found `B`"),
            ("2 2 1/EW/FA/", "line 3, column 3: the input ends before t of flip 1"),
            ("2 2 1/EW/FA/3 1 1 1 1", "line 4, column 1: t of flip 1 must be from 1 to 2, not 3"),
            (
                "2 2 1/EW/FA/1 2 1 1 1",
                "line 4, column 7: r2 of flip 1 is 1, but must be at least r1, which is 2",
            ),
            ("2 2 1/EW/FA/1 1 1 1 3", "line 4, column 9: c2 of flip 1 must be from 1 to 2, not 3"),
            (
                "2 2 0/EW/FA/1 1 1 1 1",
                "line 4, column 1: extra data after row 2, the last (Q is 0): `1`",
            ),
            (
                "2 2 1/EW/FA/1 1 1 1 1 1",
                "line 4, column 11: extra data after flip 1, the last: `1`",
            ),
        ],
    );
}

#[test]
fn the_submission_reads_any_line_ends() {
    testing::assert_submission_reads(&Elements, |input| submission::answer(input));
}

#[test]
fn the_export_compiles_and_answers() {
    testing::assert_export_works(&Elements);
}

#[test]
fn the_corpus_is_answered() {
    testing::assert_corpus_is_answered(&Elements);
}

fn picture_of(puzzle: &Puzzle, actual: &str) -> String {
    let (expected, actual) = (Elements.fast(puzzle), actual.to_owned());
    let failure = Failure { expected, actual, ..Failure::new(Verdict::WrongAnswer, "") };
    Elements.draw(puzzle, &failure).unwrap().plain()
}

#[test]
fn the_picture_shows_the_first_flip_that_goes_wrong() {
    let expected = "\
Flip 2 (`2 1 3 1 3`) inverts humidity in row 1, column 3, in [brackets].
Before: 2 harmonious squares, marked +.
   1  2  3
1  F  A [F]
    +  +
2  E  W  E
After: 1 harmonious square, marked +.
   1  2  3
1  F  A [A]
    +
2  E  W  E
";
    let puzzle = puzzle("2 3 3/EWE/FAF/1 1 1 2 3/2 1 3 1 3/1 1 1 1 1");
    assert_eq!(picture_of(&puzzle, "2\n2\n2\n0\n"), expected);
    assert!(picture_of(&puzzle, "").starts_with("At the start: 2 harmonious squares"));
}

#[test]
fn the_picture_of_a_huge_grid_is_a_region_where_the_count_changes() {
    let flips = vec![Flip { quality: HOT, rows: 999..1000, columns: 999..1000 }];
    let puzzle = Puzzle { grid: Grid::tiled(1000, 1000, generate::PALETTE.perfect), flips };
    let picture = picture_of(&puzzle, "998001\n998001\n");
    assert!(picture.contains("Showing rows 994-1000, columns 987-1000 of 1000x1000."), "{picture}");
    assert!(picture.lines().count() < 40 && picture.lines().skip(1).all(|line| line.len() <= 80));
}
