//! Recounts all four sides of a flip in full, and so its corner squares twice.

use super::{Flip, Puzzle, Seams, answer, running_counts};
use crate::builtin::elements::textbook::seams_around;

pub(super) fn solve(puzzle: &Puzzle) -> String {
    let (height, width) = (puzzle.grid.rows() - 1, puzzle.grid.columns() - 1);
    let on_sides = |seams: &Seams, Flip { rows, columns, .. }: &Flip| {
        let mut count = 0;
        for row in seams_around(rows.start, rows.end, height) {
            let along = columns.start.saturating_sub(1)..columns.end.min(width);
            count += seams.count(along.map(|column| (row, column)));
        }
        for column in seams_around(columns.start, columns.end, width) {
            let along = rows.start.saturating_sub(1)..rows.end.min(height);
            count += seams.count(along.map(|row| (row, column)));
        }
        count
    };
    answer(running_counts(puzzle, |seams, flip| {
        let before = on_sides(seams, flip);
        seams.apply(flip);
        on_sides(seams, flip) - before
    }))
}
