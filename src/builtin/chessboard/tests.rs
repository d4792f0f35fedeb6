//! Tests of both chessboard problems.

use super::*;
use crate::builtin::grid::{Grid, testing};
use crate::engine::judge::Verdict;

const BOTH: [&Chessboard; 2] = [&Chessboard::FIXED, &Chessboard::ANY_K];

fn board(problem: Chessboard, text: &str) -> Board {
    problem.parse(&text.replace('/', "\n")).unwrap()
}

#[test]
fn known_boards_have_their_answers() {
    let mostly_black = format!("8 8/WWBBBBBB/WBBBBBBB{}", "/BBBBBBBB".repeat(6));
    for (problem, text, expected) in [
        (Chessboard::FIXED, mostly_black.as_str(), "31\n"),
        (Chessboard::ANY_K, "4 4 4/WBBB/BWBB/BWBW/WBWB", "6\n"),
        (Chessboard::ANY_K, "3 3 3/BBB/BBB/BBB", "4\n"),
        (Chessboard::ANY_K, "2 3 2/WWB/WBW", "0\n"),
    ] {
        let board = board(problem, text);
        for answer in [problem.naive(&board), problem.textbook(&board), problem.fast(&board)] {
            assert_eq!(answer, expected, "{text}");
        }
    }
}

#[test]
fn solvers_agree() {
    BOTH.into_iter().for_each(|problem| testing::assert_solvers_agree(problem, 200));
}

#[test]
#[ignore = "slow tier"]
fn solvers_agree_at_length() {
    BOTH.into_iter().for_each(|problem| testing::assert_solvers_agree(problem, 30_000));
}

#[test]
fn the_cross_check_notices_a_wrong_answer() {
    let board = Board { problem: Chessboard::FIXED, grid: Grid::tiled(50, 50, [[0; 2]; 2]), k: 8 };
    assert!(Chessboard::FIXED.cross_check(&board, "32\n").is_none());
    assert!(Chessboard::FIXED.cross_check(&board, "31\n").is_some());
}

#[test]
fn generated_boards_are_valid() {
    BOTH.into_iter().for_each(testing::assert_generated_inputs_are_valid);
}

#[test]
#[ignore = "slow tier"]
fn shrink_candidates_are_valid() {
    BOTH.into_iter().for_each(testing::assert_candidates_are_valid);
}

#[test]
fn the_first_cases_cover_every_shape() {
    let shapes = [
        "smallest grid",
        "largest grid",
        "one side at the limit",
        "thin",
        "one letter",
        "mostly one letter",
        "perfect pattern",
        "near-perfect pattern",
        "irregular",
    ];
    BOTH.into_iter().for_each(|problem| testing::assert_covers(problem, &shapes));
    let more = ["K = 1", "K = min(N, M)", "side near a multiple of 64"];
    testing::assert_covers(&Chessboard::ANY_K, &more);
}

#[test]
fn untidy_text_reads_alike() {
    BOTH.into_iter().for_each(testing::assert_untidy_text_reads_alike);
}

#[test]
fn damaged_text_is_read_one_way() {
    BOTH.into_iter().for_each(testing::assert_damaged_text_is_read_one_way);
}

#[test]
fn bad_text_is_refused_with_its_place_and_cause() {
    testing::assert_refused(
        &Chessboard::ANY_K,
        &[
            ("", "line 1, column 1: the input ends before N"),
            ("2 2/BW/WB", "line 2, column 1: expected a number for K, found `BW`"),
            ("2 3 3", "line 1, column 5: K must be from 1 to 2, not 3"),
            ("-1 3 3", "line 1, column 1: N must be from 1 to 2000, not -1"),
            (
                "1 99999999999999999999",
                "line 1, column 3: M must be from 1 to 2000, not 99999999999999999999",
            ),
            ("2000 2000 1/", "line 1, column 12: the input ends before row 1 of 2000"),
            ("2 2 1/B/WB", "line 2, column 2: row 1 is too short: 1 letter, but M is 2"),
            ("2 2 1/BW/WBWB", "line 3, column 3: row 2 is too long: 4 letters, but M is 2"),
            ("2 2 1/BW/W\x1b", "line 3, column 2: expected B or W in row 2, found `\\x1b`"),
            ("1 2 1/\u{a0}B\u{412}", "line 2, column 3: expected B or W in row 1, found `\u{412}`"),
            ("1 2 1/BW//WB", "line 4, column 1: extra data after row 1, the last: `WB`"),
        ],
    );
    testing::assert_refused(
        &Chessboard::FIXED,
        &[
            ("7 8", "line 1, column 1: N must be from 8 to 50, not 7"),
            ("8 8 8/", "line 1, column 5: expected B or W in row 1, found `8`"),
        ],
    );
}

#[test]
fn the_submission_reads_any_line_ends() {
    for problem in BOTH {
        testing::assert_submission_reads(problem, |input| {
            submission::answer(input, problem.fixed_k)
        });
    }
}

#[test]
fn the_export_compiles_and_answers() {
    BOTH.into_iter().for_each(testing::assert_export_works);
}

#[test]
fn the_corpus_is_answered() {
    BOTH.into_iter().for_each(testing::assert_corpus_is_answered);
}

fn picture_of(board: &Board) -> String {
    board.problem.draw(board, &Failure::new(Verdict::WrongAnswer, "")).unwrap().plain()
}

#[test]
fn the_picture_shows_the_window_and_its_repaints() {
    let expected = "\
The best window is rows 1-3, columns 2-4, with W top left.
Repaint the 1 square in [brackets]. Lower case lies outside the window.
   1  2  3  4
1  w  W  B  W
2  b  B [B] B
3  w  W  B  W
";
    assert_eq!(picture_of(&board(Chessboard::ANY_K, "3 4 3/WWBW/BBBB/WWBW")), expected);
}

#[test]
fn the_picture_of_a_huge_board_is_a_region_with_a_repaint() {
    let mut grid = Grid::tiled(2000, 2000, generate::PALETTE.perfect);
    grid[1500][1999] ^= 1;
    let picture = picture_of(&Board { problem: Chessboard::ANY_K, grid, k: 2000 });
    assert!(
        picture.contains("Showing rows 1494-1507, columns 1987-2000 of 2000x2000."),
        "{picture}"
    );
    assert!(picture.contains("[B]") && picture.lines().count() < 20);
    assert!(picture.lines().all(|line| line.len() <= 80));
}
