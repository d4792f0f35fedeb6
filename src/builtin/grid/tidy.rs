//! Streams a tidy input into bit planes, without ever holding its text.
//!
//! Tidy means a first line of numbers and then rows of capitals, one a line. Any other input,
//! valid or not, is put together again for the full parser.

use std::io::{self, BufRead, BufReader, Read};

use super::plane::Plane;
use super::reader::Reader;
use super::simd::Path;
use crate::Error;
use crate::builtin::batch::Streamed;

/// How to read one problem's input.
pub(crate) struct Layout<'a, const SYMBOLS: usize, const PLANES: usize> {
    pub alphabet: [u8; SYMBOLS],
    /// For each bit of a symbol, the letters that have it.
    pub planes: [[u8; 2]; PLANES],
    /// Reads N, M and one more number.
    pub header: &'a dyn Fn(&mut Reader) -> Result<[usize; 3], Error>,
}

impl<const SYMBOLS: usize, const PLANES: usize> Layout<'_, SYMBOLS, PLANES> {
    /// `read_tail` reads what follows the grid, and `solve` runs once all is known to be valid.
    pub fn stream<Tail>(
        &self,
        input: &mut dyn BufRead,
        read_tail: impl FnOnce(&mut Reader, [usize; 3]) -> Result<Tail, Error>,
        solve: impl FnOnce([Plane; PLANES], Tail) -> String,
    ) -> io::Result<Streamed> {
        let mut input = BufReader::with_capacity(1 << 16, input);
        let mut first_line = Vec::new();
        input.read_until(b'\n', &mut first_line)?;
        let Some(header) = read_all(&first_line, self.header) else {
            input.read_to_end(&mut first_line)?;
            return Ok(Streamed::Unread(first_line));
        };
        let [rows, columns, _] = header;
        let mut planes = [(); PLANES].map(|()| Plane::new(rows, columns));
        let (path, mut rest, mut taken) = (Path::fastest(), Vec::new(), 0);
        while taken < rows {
            // The length is known, and searching for the line's end would cost as much as the rest.
            (&mut input).take(columns as u64 + 1).read_to_end(&mut rest)?;
            if rest.ends_with(b"\r") {
                input.read_until(b'\n', &mut rest)?;
            }
            let letters = path.run(
                #[inline(always)]
                || self.letters(&rest, columns),
            );
            let Some(letters) = letters else { break };
            for (plane, wanted) in planes.iter_mut().zip(self.planes) {
                path.mark(letters, wanted, plane.row_mut(taken));
            }
            rest.clear();
            taken += 1;
        }
        input.read_to_end(&mut rest)?;
        if taken == rows
            && let Some(tail) = read_all(&rest, |reader| read_tail(reader, header))
        {
            return Ok(Streamed::Answered(solve(planes, tail)));
        }
        let mut text = first_line;
        (0..taken).for_each(|row| self.spell(&planes, row, &mut text));
        text.extend(rest);
        Ok(Streamed::Unread(text))
    }

    #[inline(always)]
    fn letters<'l>(&self, line: &'l [u8], columns: usize) -> Option<&'l [u8]> {
        let (letters, end) = line.split_at_checked(columns)?;
        // No early exit, so that it runs a vector at a time.
        let is_letter =
            |byte| self.alphabet.iter().fold(false, |is, &letter| is | (letter == byte));
        let all_letters = letters.iter().fold(true, |all, &byte| all & is_letter(byte));
        (all_letters && matches!(end, b"\n" | b"\r\n")).then_some(letters)
    }

    fn spell(&self, planes: &[Plane; PLANES], row: usize, text: &mut Vec<u8>) {
        text.extend((0..planes[0].columns).map(|column| {
            let bit = |plane: &Plane| (plane.row(row)[column / 64] >> (column % 64)) as usize & 1;
            self.alphabet[planes.iter().rev().fold(0, |symbol, plane| symbol * 2 + bit(plane))]
        }));
        text.push(b'\n');
    }
}

/// What `read` makes of `bytes`, if it uses them all.
fn read_all<T>(bytes: &[u8], read: impl FnOnce(&mut Reader) -> Result<T, Error>) -> Option<T> {
    let mut reader = Reader::new(str::from_utf8(bytes).ok()?);
    let value = read(&mut reader).ok()?;
    reader.finish("").ok().map(|()| value)
}
