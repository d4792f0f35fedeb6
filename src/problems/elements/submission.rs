//! Answers a valid input as it streams in.

use std::io::{self, Read};

use super::fast::{Tally, push_line};
use super::plane::Plane;
use super::scanner::Scanner;
use super::simd::Path;

pub fn answer(input: impl Read) -> io::Result<String> {
    let (mut scanner, path) = (Scanner::new(input), Path::fastest());
    let (rows, columns, flips) = (scanner.number()?, scanner.number()?, scanner.number()?);
    let (mut hot, mut wet) = (Plane::new(rows, columns), Plane::new(rows, columns));
    for row in 0..rows {
        let letters = scanner.letters(columns)?;
        path.mark(letters, *b"FA", hot.row_mut(row));
        path.mark(letters, *b"WA", wet.row_mut(row));
    }
    let mut tally = Tally::new(path, [hot, wet]);
    let mut text = String::new();
    push_line(&mut text, tally.count);
    for _ in 0..flips {
        let mut flip = [0; 5];
        for number in &mut flip {
            *number = scanner.number()?;
        }
        tally.flip(flip);
        push_line(&mut text, tally.count);
    }
    Ok(text)
}
