//! Answers a valid input as it streams in, holding one bit a square.

use std::io::{self, Read};

use super::fast;
use super::plane::Plane;
use super::scanner::Scanner;
use super::simd::Path;

/// K is read from the input unless it is fixed.
pub fn answer(input: impl Read, fixed_k: Option<usize>) -> io::Result<String> {
    let (mut scanner, path) = (Scanner::new(input), Path::fastest());
    let mut white = Plane::new(scanner.number()?, scanner.number()?);
    let k = fixed_k.map_or_else(|| scanner.number(), Ok)?;
    for row in 0..white.rows {
        path.mark(scanner.letters(white.columns)?, *b"WW", white.row_mut(row));
    }
    Ok(fast::fewest_repaints(path, &white, k).to_string() + "\n")
}
