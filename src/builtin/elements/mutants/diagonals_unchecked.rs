//! Checks that a square's neighbouring cells differ, but not those on its diagonals.

use super::{Puzzle, counting};

pub(super) fn solve(puzzle: &Puzzle) -> String {
    counting(puzzle, |seams, square| {
        let [top, bottom, left] = seams.sides(square);
        ![top, bottom, left, top ^ bottom ^ left].contains(&0)
    })
}
