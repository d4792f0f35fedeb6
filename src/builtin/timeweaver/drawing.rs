//! Draws a painting, the line that it lost, and the word that was left.

use super::channel::{Grid, Line, is_painted};
use super::code::rows::Cells;
use crate::base::picture::{Picture, Tone};

/// Adds the painting and, beside it, the digits that reach the decoder.
pub(super) fn draw(picture: &mut Picture, message: &str, grid: Grid, painting: Cells, lost: Line) {
    if !picture.lines.is_empty() {
        picture.line("");
    }
    picture.line(format!("message {message}"));
    picture.line(format!("  {:24}received, {lost} erased", "painted"));
    if !lost.is_row() {
        let indent = 2 * (lost.place() - 10);
        picture.line("").push(Tone::Alert, format!("  {:indent$}{:24}v", "", "v"));
    }
    for row in 0..10 {
        picture.line("");
        for shows_digits in [false, true] {
            picture.push(Tone::Plain, if shows_digits { "   " } else { "" });
            picture.push(Tone::Alert, if lost.place() == row { ">" } else { " " });
            for cell in 10 * row..10 * row + 10 {
                let painted = is_painted(painting, cell);
                let mark = match (painted, shows_digits) {
                    (false, _) => '.',
                    (true, false) => 'X',
                    (true, true) if lost.holds(cell) => '?',
                    (true, true) => grid.digit(cell),
                };
                let tone = if painted { Tone::Focus } else { Tone::Dim };
                picture.push(if lost.holds(cell) { Tone::Alert } else { tone }, format!(" {mark}"));
            }
        }
    }
    picture.line(format!("word    {}", grid.read(painting, lost)));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(line: Option<Line>) -> Vec<String> {
        let mut picture = Picture::default();
        draw(&mut picture, "01", Grid::STRIPED, 0b110 | 0b111 << 10, line.unwrap());
        picture.plain().lines().map(str::to_owned).collect()
    }

    #[test]
    fn the_erased_line_is_marked_without_colour() {
        let column = drawn(Line::column(2));
        let top = [
            "message 01",
            "  painted                 received, column 2 erased",
            "    v                       v",
            "  . X X . . . . . . .     . ? 0 . . . . . . .",
            "  X X X . . . . . . .     0 ? 0 . . . . . . .",
        ];
        assert_eq!(column[..5], top);
        assert_eq!(column[13..], ["word    ?00?0"]);
        assert_eq!(drawn(Line::row(2))[3], "> X X X . . . . . . .   > ? ? ? . . . . . . .");
    }
}
