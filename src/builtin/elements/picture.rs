//! Draws the grid before and after the first flip whose count is wrong.

use super::input::{ALPHABET, Flip, HOT, Puzzle};
use super::naive::{count, is_harmonious};
use crate::base::picture::{Picture, Tone};
use crate::builtin::grid::Grid;
use crate::builtin::grid::reader::counted;
use crate::builtin::grid::view::{View, name_region};
use crate::engine::judge::{Failure, Verdict};

/// The most rows and columns on show.
const SHOWN: (usize, usize) = (7, 14);

pub(super) fn first_wrong_step(puzzle: &Puzzle, failure: &Failure) -> Picture {
    let step = wrong_step(failure).min(puzzle.flips.len());
    let after = puzzle.grid_after(step);
    let mut picture = Picture::default();
    let Some(flip) = puzzle.flips[..step].last() else {
        let centre = find_square(&after, |row, column| is_harmonious(&after, row, column));
        let view = View::around(&after, centre.unwrap_or((0, 0)), SHOWN);
        view.caption(&after, &mut picture);
        draw("At the start", &after, None, &view, &mut picture);
        return picture;
    };
    let before = puzzle.grid_after(step - 1);
    let changed =
        |row, column| is_harmonious(&before, row, column) != is_harmonious(&after, row, column);
    let centre = find_square(&after, changed).unwrap_or((flip.rows.start, flip.columns.start));
    let view = View::around(&after, centre, SHOWN);
    let quality = if flip.quality == HOT { "temperature" } else { "humidity" };
    let place = name_region(&flip.rows, &flip.columns);
    picture.line(format!("Flip {step} (`{flip}`) inverts {quality} in {place}, in [brackets]."));
    view.caption(&after, &mut picture);
    draw("Before", &before, Some(flip), &view, &mut picture);
    draw("After", &after, Some(flip), &view, &mut picture);
    picture
}

/// How many flips come before the first wrong count. A crash may lose the output that came
/// before it, so there the last flip is the likelier cause.
fn wrong_step(failure: &Failure) -> usize {
    if failure.verdict != Verdict::WrongAnswer {
        return usize::MAX;
    }
    let counts = failure.expected.split_whitespace().zip(failure.actual.split_whitespace());
    counts.take_while(|(expected, actual)| expected == actual).count()
}

fn find_square(grid: &Grid, wanted: impl Fn(usize, usize) -> bool) -> Option<(usize, usize)> {
    (0..grid.rows() - 1).find_map(|row| {
        (0..grid.columns() - 1).find(|&column| wanted(row, column)).map(|column| (row, column))
    })
}

fn draw(when: &str, grid: &Grid, flip: Option<&Flip>, view: &View, picture: &mut Picture) {
    picture.line(match count(grid) as usize {
        0 => format!("{when}: no harmonious square."),
        count => format!("{when}: {}, marked +.", counted(count, "harmonious square")),
    });
    view.ruler(picture);
    for row in view.rows.clone() {
        view.row(row, picture, |column| {
            let flipped =
                flip.is_some_and(|flip| flip.rows.contains(&row) && flip.columns.contains(&column));
            let letter = char::from(ALPHABET[usize::from(grid[row][column])]);
            (letter, if flipped { Tone::Alert } else { Tone::Plain })
        });
        if row + 1 < view.rows.end {
            view.marks(picture, |column| is_harmonious(grid, row, column));
        }
    }
}
