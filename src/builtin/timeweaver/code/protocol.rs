//! Plays either role of the protocol, flushing each reply.

use std::io::{BufRead, Write};

use super::rows::{Cells, GRID_ROW, draw};

/// The least L that scores 100.
pub(crate) const FULL_SCORE_BITS: u32 = 62;

/// Reads the role and plays it. An error says what is wrong, and on which line.
pub(crate) fn serve(
    bits: u32,
    encode: &dyn Fn(u128) -> Cells,
    decode: &dyn Fn(&[u8]) -> Option<u128>,
    input: &mut dyn BufRead,
    output: &mut dyn Write,
) -> Result<(), String> {
    let mut tokens = Tokens { input, line: Vec::new(), taken: 0, line_number: 0 };
    let mut reply = |text: String| {
        let sent = output.write_all(text.as_bytes()).and_then(|()| output.flush());
        sent.map_err(|cause| format!("cannot write the answer: {cause}"))
    };
    let is_registrar = tokens.read("`registrar` or `brue`", |role| match role {
        b"registrar" => Some(true),
        b"brue" => Some(false),
        _ => None,
    })?;
    if is_registrar {
        reply(format!("{bits}\n{}", format!("{GRID_ROW}\n").repeat(10)))?;
    }
    let count: u64 = tokens
        .read("the number of messages", |count| String::from_utf8_lossy(count).parse().ok())?;
    let width = bits as usize;
    let a_message = format!("a message of {bits} digits 0 or 1");
    let a_word = format!("a word that some message of {bits} bits gives");
    for _ in 0..count {
        reply(if is_registrar {
            draw(encode(tokens.read(&a_message, |digits| read_message(digits, width))?))
        } else {
            format!("{:0width$b}\n", tokens.read(&a_word, decode)?)
        })?;
    }
    Ok(())
}

/// The value of exactly `width` binary digits.
pub(crate) fn read_message(digits: &[u8], width: usize) -> Option<u128> {
    if digits.len() != width || digits.iter().any(|digit| !b"01".contains(digit)) {
        return None;
    }
    Some(digits.iter().fold(0, |value, digit| value * 2 + u128::from(digit - b'0')))
}

/// Splits the input at white space, never reading past the line in hand.
struct Tokens<'a> {
    input: &'a mut dyn BufRead,
    line: Vec<u8>,
    taken: usize,
    line_number: u64,
}

impl Tokens<'_> {
    fn read<T>(&mut self, what: &str, parse: impl Fn(&[u8]) -> Option<T>) -> Result<T, String> {
        while self.line.get(self.taken).filter(|byte| !byte.is_ascii_whitespace()).is_none() {
            self.taken += 1;
            if self.taken >= self.line.len() && !self.next_line()? {
                return Err(format!("expected {what}, got the end of the input"));
            }
        }
        let rest = &self.line[self.taken..];
        let token = rest.split(u8::is_ascii_whitespace).next().unwrap_or(rest);
        let column = self.taken + 1;
        self.taken += token.len();
        parse(token).ok_or_else(|| {
            let shown: String = String::from_utf8_lossy(token).chars().take(120).collect();
            format!("line {}, column {column}: expected {what}, got {shown:?}", self.line_number)
        })
    }

    fn next_line(&mut self) -> Result<bool, String> {
        self.line.clear();
        self.taken = 0;
        self.line_number += 1;
        let read = self.input.read_until(b'\n', &mut self.line);
        let length = read.map_err(|cause| format!("cannot read the input: {cause}"))?;
        if self.line_number == 1 && self.line.starts_with("\u{feff}".as_bytes()) {
            self.line.drain(..3);
        }
        Ok(length > 0)
    }
}
