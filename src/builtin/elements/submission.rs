//! Answers a valid input as it streams in.

use std::io::{self, Read};

use super::fast;
use super::plane::Plane;
use super::scanner::Scanner;
use super::simd::Path;

pub fn answer(input: impl Read) -> io::Result<String> {
    let (mut scanner, path) = (Scanner::new(input), Path::fastest());
    let (rows, columns, count) = (scanner.number()?, scanner.number()?, scanner.number()?);
    let (mut hot, mut wet) = (Plane::new(rows, columns), Plane::new(rows, columns));
    for row in 0..rows {
        let letters = scanner.letters(columns)?;
        path.mark(letters, *b"FA", hot.row_mut(row));
        path.mark(letters, *b"WA", wet.row_mut(row));
    }
    let mut flips = vec![[0; 5]; count];
    for number in flips.iter_mut().flatten() {
        *number = scanner.number()?;
    }
    Ok(fast::answer(fast::counts(path, [hot, wet], flips.into_iter())))
}
