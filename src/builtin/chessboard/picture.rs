//! Draws the best window and the squares to repaint.

use super::input::{ALPHABET, Board};
use super::textbook::{self, Window};
use crate::base::picture::{Picture, Tone};
use crate::builtin::grid::reader::counted;
use crate::builtin::grid::view::{View, name_region};

/// The most rows and columns on show.
const SHOWN: usize = 14;

pub(super) fn best_window(board: &Board) -> Picture {
    let Window { top, left, first, repaints } = textbook::best_window(board);
    let (rows, columns) = (top..top + board.k, left..left + board.k);
    let letter = |colour: u8| char::from(ALPHABET[usize::from(colour)]);
    let needs_repaint = |&(row, column): &(usize, usize)| {
        board.grid[row][column] != first ^ ((row - top + column - left) % 2) as u8
    };
    let mut squares = rows.clone().flat_map(|row| columns.clone().map(move |column| (row, column)));
    let centre = match board.k {
        ..=SHOWN => (top + board.k / 2, left + board.k / 2),
        _ => squares.find(needs_repaint).unwrap_or((top, left)),
    };
    let view = View::around(&board.grid, centre, (SHOWN, SHOWN));

    let mut picture = Picture::default();
    let place = name_region(&rows, &columns);
    picture.line(format!("The best window is {place}, with {} top left.", letter(first)));
    picture.line(match repaints {
        0 => "It needs no repainting.".to_owned(),
        _ => format!("Repaint the {} in [brackets].", counted(repaints as usize, "square")),
    });
    if board.k * board.k < board.grid.area() {
        picture.push(Tone::Plain, " Lower case lies outside the window.");
    }
    view.caption(&board.grid, &mut picture);
    view.ruler(&mut picture);
    for row in view.rows.clone() {
        view.row(row, &mut picture, |column| {
            let letter = letter(board.grid[row][column]);
            if !(rows.contains(&row) && columns.contains(&column)) {
                (letter.to_ascii_lowercase(), Tone::Dim)
            } else if needs_repaint(&(row, column)) {
                (letter, Tone::Alert)
            } else {
                (letter, Tone::Focus)
            }
        });
    }
    picture
}
