//! Makes boards: a pattern, a window size, and often a good window planted in it.

use arbitrary::Unstructured;

use super::Chessboard;
use super::input::{BLACK, Board, WHITE};
use crate::Scale;
use crate::builtin::grid::Grid;
use crate::builtin::grid::background::name_pattern;
use crate::builtin::grid::paint::Palette;
use crate::builtin::grid::sizes::{self, below, one_in, position};

pub(super) const PALETTE: Palette =
    Palette { symbols: 2, perfect: [[BLACK, WHITE], [WHITE, BLACK]] };

pub(super) fn any_board(problem: Chessboard, bytes: &mut Unstructured, scale: Scale) -> Board {
    let (rows, columns) = sizes::shape(bytes, scale, problem.sides());
    let k = problem.fixed_k.unwrap_or_else(|| window_size(bytes, rows.min(columns)));
    board(problem, bytes, [rows, columns, k])
}

pub(super) fn board(
    problem: Chessboard,
    bytes: &mut Unstructured,
    [rows, columns, k]: [usize; 3],
) -> Board {
    // Among many windows, chance seldom makes a given one the best.
    let many_windows = (rows - k + 1) * (columns - k + 1) > 64;
    let planted =
        [0, 0, 0, 0, 0, 1, 1, 2, 1, 1, 1, 1][below(bytes, if many_windows { 12 } else { 8 })];
    let mut grid = match planted > 0 && one_in(bytes, 2) {
        true => Grid::tiled(rows, columns, [[below(bytes, 2) as u8; 2]; 2]),
        false => PALETTE.paint(bytes, rows, columns),
    };
    // One planted window decides the answer alone; of two, the better must win.
    for _ in 0..planted {
        let (top, left) = match one_in(bytes, 3) {
            true => (rows - k, columns - k),
            false => (position(bytes, rows - k + 1), position(bytes, columns - k + 1)),
        };
        let mut window = PALETTE.perfect(bytes, k, k);
        if one_in(bytes, 2) {
            PALETTE.blemish(bytes, &mut window);
        }
        grid.paste(&window, top, left);
    }
    Board { problem, grid, k }
}

fn window_size(bytes: &mut Unstructured, largest: usize) -> usize {
    let k = match below(bytes, 16) {
        0 => 1,
        1..=4 => largest,
        5 | 6 => largest - 1,
        7 | 8 => 2 + below(bytes, 2),
        9 => 4 + below(bytes, 14),
        10 | 11 if largest >= 64 => [32, 63, 64, 64, 65][below(bytes, 5)],
        _ => sizes::size(bytes, largest.min(2), largest),
    };
    k.clamp(1, largest)
}

pub(super) fn shapes(board: &Board) -> Vec<&'static str> {
    let mut names = Vec::with_capacity(6);
    names.push(name_pattern(&board.grid, |[[a, b], [c, d]]| a == d && b == c && a != b));
    sizes::name_shape(&board.grid, board.problem.sides(), &mut names);
    if board.problem.fixed_k.is_none() {
        names.extend((board.k == 1).then_some("K = 1"));
        names.extend((board.k == board.grid.short_side()).then_some("K = min(N, M)"));
    }
    names
}
