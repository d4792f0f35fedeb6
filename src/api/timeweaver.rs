//! A code that paints up to 65 bits on a 10x10 grid and survives the loss of any row or column.
//!
//! Every row of the grid is [`GRID_ROW`]. The receiver gets a *word*: the digits of the painted
//! cells in row-major order, with `?` for those in the erased line. It is not told which line
//! that was, or where any digit stood.
//!
//! ```
//! use banrye::timeweaver::{Code, Error, Line};
//!
//! let code = Code::new(62)?;
//! let painting = code.encode(0x2026_1225)?;
//! for line in Line::all() {
//!     assert_eq!(code.decode(&painting.erase(line))?, 0x2026_1225);
//! }
//! assert_eq!(code.decode("01?10"), Err(Error::NoMessage));
//! # Ok::<(), Error>(())
//! ```

use std::fmt;

pub use crate::builtin::timeweaver::channel::Line;
use crate::builtin::timeweaver::channel::{self, Grid};
use crate::builtin::timeweaver::code::{self, TABLE, decode, rows};

/// The longest message that the code carries, in bits.
pub const MAX_BITS: u32 = code::MAX_BITS;

/// The digits in each row of the grid.
pub const GRID_ROW: &str = rows::GRID_ROW;

/// The code for messages of one length. A message has the same painting at every length.
///
/// The first use builds a table of about 15 MB, which all codes share until the process ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code {
    bits: u32,
}

impl Code {
    /// The code for messages of `bits` bits.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] unless `bits` is from 1 to [`MAX_BITS`].
    pub fn new(bits: u32) -> Result<Self, Error> {
        if (1..=MAX_BITS).contains(&bits) { Ok(Self { bits }) } else { Err(Error::Length(bits)) }
    }

    /// The length of a message.
    pub fn bits(self) -> u32 {
        self.bits
    }

    /// Paints a message.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if the message does not fit in [`bits`](Self::bits) bits.
    pub fn encode(self, message: u128) -> Result<Painting, Error> {
        match message >> self.bits {
            0 => Ok(Painting(TABLE.codeword(message))),
            _ => Err(Error::TooLarge),
        }
    }

    /// The one message whose painting gives this word when it loses some line.
    ///
    /// # Errors
    ///
    /// [`Error::Symbol`] if the word holds anything but `0`, `1` and `?`, and
    /// [`Error::NoMessage`] if no message of this length gives it.
    pub fn decode(self, word: &str) -> Result<u128, Error> {
        decode::decode(&TABLE, self.bits, word.as_bytes()).ok_or_else(|| {
            word.chars()
                .find(|&symbol| !"01?".contains(symbol))
                .map_or(Error::NoMessage, Error::Symbol)
        })
    }
}

/// The cells painted for one message. It displays as ten lines of `X` and `.`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Painting(u128);

impl Painting {
    /// Whether each of the 100 cells is painted, in row-major order.
    pub fn cells(self) -> impl Iterator<Item = bool> {
        (0..100).map(move |cell| channel::is_painted(self.0, cell))
    }

    /// The word that is received when this line is erased.
    pub fn erase(self, line: Line) -> String {
        Grid::STRIPED.read(self.0, line)
    }
}

impl fmt::Display for Painting {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(rows::draw(self.0).trim_end())
    }
}

/// Why a length, a message or a word was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// This length is not from 1 to [`MAX_BITS`].
    Length(u32),
    /// The message has more bits than the code carries.
    TooLarge,
    /// The word holds this character, which is not `0`, `1` or `?`.
    Symbol(char),
    /// No message gives the word, whichever line is erased.
    NoMessage,
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Length(bits) => write!(out, "a message has 1 to {MAX_BITS} bits, not {bits}"),
            Self::TooLarge => out.write_str("the message has more bits than the code carries"),
            Self::Symbol(symbol) => write!(out, "a word holds only 0, 1 and ?, not {symbol:?}"),
            Self::NoMessage => out.write_str("no message gives this word"),
        }
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_refusal_has_its_own_error() {
        assert_eq!([0, 66].map(Code::new), [0, 66].map(|bits| Err(Error::Length(bits))));
        let (short, long) = (Code::new(3).unwrap(), Code::new(MAX_BITS).unwrap());
        assert_eq!((short.bits(), short.encode(7)), (3, long.encode(7)));
        assert_eq!(short.encode(8), Err(Error::TooLarge));
        assert_eq!(long.encode(u128::MAX), Err(Error::TooLarge));
        let word = long.encode(8).unwrap().erase(Line::column(10).unwrap());
        assert_eq!((long.decode(&word), short.decode(&word)), (Ok(8), Err(Error::NoMessage)));
        let error = long.decode(&format!("{word}\n")).unwrap_err();
        assert_eq!(error.to_string(), "a word holds only 0, 1 and ?, not '\\n'");
    }

    #[test]
    fn a_painting_displays_its_cells() {
        let painting = Code::new(MAX_BITS).unwrap().encode(1 << 64).unwrap();
        let marks: String =
            painting.cells().map(|painted| if painted { 'X' } else { '.' }).collect();
        let text = painting.to_string();
        assert_eq!(text.split('\n').map(str::len).collect::<Vec<_>>(), [10; 10]);
        assert_eq!(text.replace('\n', ""), marks);
    }
}
