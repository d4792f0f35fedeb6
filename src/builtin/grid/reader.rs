//! Reads numbers and grids however they are spaced, and says where the text goes wrong.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::Grid;
use crate::Error;
use crate::base::error::Position;
use crate::base::text::excerpt;

const NO_SYMBOL: u8 = u8::MAX;

pub(crate) struct Reader<'a> {
    text: &'a str,
    /// Where the last token started.
    start: usize,
    /// Where it ended.
    offset: usize,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, start: 0, offset: 0 }
    }

    pub fn number(
        &mut self,
        name: impl Display,
        allowed: RangeInclusive<usize>,
    ) -> Result<usize, Error> {
        let token = self.token(&name)?;
        let visible = || token.chars().filter(|&character| !is_zero_width(character));
        let negative = token.starts_with('-') && token.len() > 1;
        let value = visible().skip(usize::from(negative)).try_fold(0_usize, |value, character| {
            Some(value.saturating_mul(10).saturating_add(character.to_digit(10)? as usize))
        });
        let cause = match value {
            Some(value) if !negative && allowed.contains(&value) => return Ok(value),
            Some(_) => {
                let (low, high) = allowed.into_inner();
                format!("{name} must be from {low} to {high}, not {}", excerpt(token))
            }
            None => format!("expected a number for {name}, found `{}`", excerpt(token)),
        };
        Err(self.refuse(cause))
    }

    pub fn grid<const SYMBOLS: usize>(
        &mut self,
        rows: usize,
        columns: usize,
        alphabet: [u8; SYMBOLS],
    ) -> Result<Grid, Error> {
        let mut cells = Vec::with_capacity((rows * columns).min(self.text.len()));
        for row in 1..=rows {
            if !self.plain_row(columns, alphabet, &mut cells) {
                let token = self.token(format_args!("row {row} of {rows}"))?;
                self.any_row(token, (row, columns), alphabet, &mut cells)?;
            }
        }
        Ok(Grid::new(rows, columns, cells))
    }

    /// Refuses anything more. `last` names what should have ended the input.
    pub fn finish(mut self, last: impl Display) -> Result<(), Error> {
        let Ok(token) = self.token("") else { return Ok(()) };
        Err(self.refuse(format!("extra data after {last}: `{}`", excerpt(token))))
    }

    /// An error at the last token.
    pub fn refuse(&self, cause: String) -> Error {
        self.error(self.start, cause)
    }

    /// Takes a row that is nothing but its letters, a vector at a time.
    fn plain_row<const SYMBOLS: usize>(
        &mut self,
        columns: usize,
        alphabet: [u8; SYMBOLS],
        cells: &mut Vec<u8>,
    ) -> bool {
        let (start, held) = (self.next_start(), cells.len());
        let rest = &self.text.as_bytes()[start..];
        if rest.len() < columns || rest.get(columns).is_some_and(|end| !end.is_ascii_whitespace()) {
            return false;
        }
        cells.extend(rest[..columns].iter().map(|&letter| symbol(letter, alphabet)));
        if cells[held..].iter().fold(0, |all, symbol| all | symbol) == NO_SYMBOL {
            cells.truncate(held);
            return false;
        }
        self.offset = start + columns;
        true
    }

    fn any_row<const SYMBOLS: usize>(
        &self,
        token: &str,
        (row, columns): (usize, usize),
        alphabet: [u8; SYMBOLS],
        cells: &mut Vec<u8>,
    ) -> Result<(), Error> {
        let mut letters = token.char_indices().filter(|&(_, letter)| !is_zero_width(letter));
        let wrong_length = |offset: usize, length: usize| {
            let (fault, length) =
                (if length < columns { "short" } else { "long" }, counted(length, "letter"));
            self.error(
                self.start + offset,
                format!("row {row} is too {fault}: {length}, but M is {columns}"),
            )
        };
        for column in 0..columns {
            let (offset, letter) =
                letters.next().ok_or_else(|| wrong_length(token.len(), column))?;
            match u8::try_from(letter).map_or(NO_SYMBOL, |letter| symbol(letter, alphabet)) {
                NO_SYMBOL => {
                    let (wanted, found) = (choices(&alphabet), excerpt(&letter.to_string()));
                    let cause = format!("expected {wanted} in row {row}, found `{found}`");
                    return Err(self.error(self.start + offset, cause));
                }
                symbol => cells.push(symbol),
            }
        }
        match letters.next() {
            Some((offset, _)) => Err(wrong_length(offset, columns + 1 + letters.count())),
            None => Ok(()),
        }
    }

    fn next_start(&self) -> usize {
        let is_blank = |character: char| character.is_whitespace() || is_zero_width(character);
        self.text.len() - self.text[self.offset..].trim_start_matches(is_blank).len()
    }

    fn token(&mut self, wanted: impl Display) -> Result<&'a str, Error> {
        let start = self.next_start();
        let rest = &self.text[start..];
        if rest.is_empty() {
            return Err(self.error(self.offset, format!("the input ends before {wanted}")));
        }
        let token = &rest[..rest.find(char::is_whitespace).unwrap_or(rest.len())];
        (self.start, self.offset) = (start, start + token.len());
        Ok(token)
    }

    fn error(&self, offset: usize, cause: String) -> Error {
        Error::new(cause).at(Position::of(self.text, offset))
    }
}

/// `1 flip`, `2 flips`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[inline(always)]
fn symbol<const SYMBOLS: usize>(letter: u8, alphabet: [u8; SYMBOLS]) -> u8 {
    let upper = letter & !0x20;
    (0..SYMBOLS).fold(NO_SYMBOL, |found, at| if alphabet[at] == upper { at as u8 } else { found })
}

/// These come along when a sample is copied from a web page. They neither show nor separate.
fn is_zero_width(character: char) -> bool {
    matches!(character, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

fn choices(alphabet: &[u8]) -> String {
    let letters: Vec<_> = alphabet.iter().map(|&letter| char::from(letter).to_string()).collect();
    let (last, others) = letters.split_last().expect("an alphabet has letters");
    format!("{} or {last}", others.join(", "))
}
