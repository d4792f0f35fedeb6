//! One case: messages with the lines that they lose, and arbitrary words.

use std::fmt::{self, Write};

use super::channel::Line;
use crate::Error;
use crate::base::error::Position;
use crate::base::text::excerpt;

/// The most that one run sends.
pub(crate) const MAX_MESSAGES: usize = 1000;

/// No L can be larger: there are fewer than 2^100 paintings.
pub const WIDEST: u32 = 100;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Input {
    pub sendings: Vec<Sending>,
    /// Over `0`, `1` and `?`, for the decoders in this process alone.
    pub words: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sending {
    pub message: Message,
    /// `None` for each of the 20 in turn.
    pub line: Option<Line>,
}

impl Sending {
    /// The line that the sending at `index` loses in a run. Both count from 0.
    pub fn line_in(self, run: usize, index: usize) -> Line {
        self.line.unwrap_or(Line::rotated(index + run))
    }
}

impl Input {
    /// How many runs the decoder needs to meet every erasure.
    pub fn runs(&self) -> usize {
        let lines = |sending: &Sending| if sending.line.is_some() { 1 } else { Line::COUNT };
        self.sendings.iter().map(lines).max().unwrap_or(0)
    }
}

/// A message for any L.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Message {
    pub inverted: bool,
    /// Below 2^`WIDEST`.
    pub value: u128,
}

impl Message {
    pub fn plain(value: u128) -> Self {
        Self { inverted: false, value }
    }

    /// The message that is sent when L is `bits`. Bit k of the value flips bit k mod L, so a short
    /// value is itself, a single bit stays one, and so does a difference of one bit.
    pub fn at(self, bits: u32) -> u128 {
        let start = if self.inverted { ones(bits) } else { 0 };
        let pieces = (0..WIDEST).step_by(bits as usize).map(|shift| self.value >> shift);
        pieces.fold(start, |sum, piece| sum ^ piece) & ones(bits)
    }
}

/// The largest value of this many bits.
pub(crate) fn ones(bits: u32) -> u128 {
    (1 << bits) - 1
}

/// A message as the protocol writes it.
pub fn spell(value: u128, bits: u32) -> String {
    format!("{value:0width$b}", width = bits as usize)
}

impl fmt::Display for Input {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for Sending { message, line } in &self.sendings {
            write!(out, "message {}{:b}", if message.inverted { "~" } else { "" }, message.value)?;
            if let Some(line) = line {
                write!(out, " {line}")?;
            }
            out.write_char('\n')?;
        }
        self.words
            .iter()
            .try_for_each(|word| writeln!(out, "{}", format!("word {word}").trim_end()))
    }
}

pub(crate) fn parse(text: &str) -> Result<Input, Error> {
    let mut input = Input::default();
    for line in text.lines() {
        let mut entry = Entry { text, rest: line.split('#').next().unwrap_or(line) };
        match entry.token() {
            "" => continue,
            keyword if keyword.eq_ignore_ascii_case("word") => {
                input.words.push(entry.symbols("01?", "`0`, `1` or `?`")?.to_owned());
            }
            keyword if !keyword.eq_ignore_ascii_case("message") => {
                return Err(entry.expected("`message` or `word`", keyword));
            }
            keyword if input.sendings.len() == MAX_MESSAGES => {
                return Err(entry.error(keyword, format!("more than {MAX_MESSAGES} messages")));
            }
            _ => input.sendings.push(Sending { message: entry.message()?, line: entry.line()? }),
        }
        match entry.token() {
            "" => {}
            extra => return Err(entry.expected("the end of the line", extra)),
        }
    }
    if input == Input::default() {
        let error = Error::new("expected a message or a word, got the end of the input");
        return Err(error.at(Position::of(text, text.len())));
    }
    Ok(input)
}

/// What is left of one line of `text`.
struct Entry<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Entry<'a> {
    /// Empty at the end of the line.
    fn token(&mut self) -> &'a str {
        let rest = &self.rest[self.rest.len() - self.rest.trim_start().len()..];
        let token;
        (token, self.rest) = rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
        token
    }

    fn symbols(&mut self, alphabet: &str, what: &str) -> Result<&'a str, Error> {
        let token = self.token();
        match token.matches(|symbol| !alphabet.contains(symbol)).next() {
            Some(stray) => Err(self.expected(what, stray)),
            None => Ok(token),
        }
    }

    fn message(&mut self) -> Result<Message, Error> {
        let after_tilde = self.rest.trim_start().strip_prefix('~');
        self.rest = after_tilde.unwrap_or(self.rest);
        let digits = self.symbols("01", "`0` or `1`")?;
        match u128::from_str_radix(digits, 2) {
            Ok(value) if value <= ones(WIDEST) => {
                Ok(Message { inverted: after_tilde.is_some(), value })
            }
            _ if digits.is_empty() => Err(self.expected("the message's bits", digits)),
            _ => Err(self.error(digits, format!("a message has at most {WIDEST} bits"))),
        }
    }

    fn line(&mut self) -> Result<Option<Line>, Error> {
        let kind = self.token();
        let line = match kind.to_ascii_lowercase().as_str() {
            "" => return Ok(None),
            "row" => Line::row,
            "column" => Line::column,
            _ => return Err(self.expected("`row`, `column` or the end of the line", kind)),
        };
        let number = self.token();
        let line = number.parse().ok().and_then(line);
        line.map(Some).ok_or_else(|| self.expected("a number from 1 to 10", number))
    }

    fn expected(&self, what: &str, token: &str) -> Error {
        let got = match token {
            "" => "the end of the line".to_owned(),
            _ => format!("`{}`", excerpt(token)),
        };
        self.error(token, format!("expected {what}, got {got}"))
    }

    /// `token` is a slice of the text.
    fn error(&self, token: &str, message: String) -> Error {
        let offset = token.as_ptr().addr() - self.text.as_ptr().addr();
        Error::new(message)
            .at(Position::of(self.text, offset))
            .with_hint("a line is `message 1011`, `message 1011 row 3` or `word 01?10`")
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn spacing_case_comments_and_leading_zeros_do_not_matter() {
        let text =
            "# a case\r\n\r\n  WORD 0?1\r\nMessage\t00101  Row 3 # why\r\nmessage ~ 0\r\nword";
        assert_eq!(
            parse(text).unwrap().to_string(),
            "message 101 row 3\nmessage ~0\nword 0?1\nword\n"
        );
    }

    #[test]
    fn errors_have_a_line_and_a_column() {
        let too_wide = format!("message 1{}", "0".repeat(100));
        let too_many = "message 1\n".repeat(1001);
        for (text, start) in [
            ("\n", "line 2, column 1: expected a message or a word"),
            ("registrar\n", "line 1, column 1: expected `message` or `word`, got `registrar`"),
            ("message 1\nmessage 10é1", "line 2, column 11: expected `0` or `1`, got `é`"),
            ("message ~", "line 1, column 10: expected the message's bits, got the end"),
            ("message 1 rwo 3", "line 1, column 11: expected `row`, `column` or the end"),
            ("message 1 column 11", "line 1, column 18: expected a number from 1 to 10"),
            ("message 1 row 0", "line 1, column 15: expected a number from 1 to 10"),
            ("word 01 1", "line 1, column 9: expected the end of the line, got `1`"),
            (&too_wide, "line 1, column 9: a message has at most 100 bits"),
            (&too_many, "line 1001, column 1: more than 1000 messages"),
        ] {
            let error = parse(text).unwrap_err().to_string();
            assert!(error.starts_with(start), "{error}");
        }
    }

    #[test]
    fn any_text_is_refused_or_round_trips() {
        let pieces = [
            "\nmessage ",
            "\nword ",
            "0",
            "1",
            "10",
            "?",
            "~",
            " row ",
            " column ",
            "#",
            "\r",
            " ",
            "\u{a0}",
            "한",
        ];
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut accepted = 0;
        for _ in 0..20_000 {
            let length = rng.random_range(0..7);
            let text: String = (0..length).map(|_| *pieces.choose(&mut rng).unwrap()).collect();
            match parse(&text) {
                Ok(input) => {
                    assert_eq!(parse(&input.to_string()), Ok(input));
                    accepted += 1;
                }
                Err(error) => assert!(error.position().is_some(), "{text:?}"),
            }
        }
        assert!(accepted > 200);
    }

    #[test]
    fn a_message_keeps_its_character_at_every_length() {
        let base = ones(WIDEST) / 77;
        for bits in 1..=WIDEST {
            assert_eq!(Message::plain(0).at(bits), 0);
            assert_eq!(Message { inverted: true, value: 0 }.at(bits), ones(bits));
            assert_eq!(Message::plain(base & ones(bits)).at(bits), base & ones(bits));
            for bit in 0..WIDEST {
                let difference =
                    Message::plain(base).at(bits) ^ Message::plain(base ^ 1 << bit).at(bits);
                assert_eq!(difference, 1 << (bit % bits));
            }
        }
    }
}
