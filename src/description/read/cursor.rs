//! Finds tokens and line ends in a user's text, and reads numbers however they are written.

use std::ops::Range;

#[derive(Clone, Copy)]
pub(super) struct Cursor<'t> {
    pub text: &'t str,
    pub at: usize,
    /// Whether lines must end where the description's do.
    pub by_line: bool,
    /// Whether nothing has been taken from the current line.
    line_is_fresh: bool,
}

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}')
}

impl<'t> Cursor<'t> {
    pub fn new(text: &'t str, by_line: bool) -> Self {
        Self { text, at: 0, by_line, line_is_fresh: true }
    }

    /// The first offset from `at` whose character is not one to pass over.
    #[inline]
    fn scan(&self, mut at: usize, passes: impl Fn(char) -> bool) -> usize {
        while let Some(&byte) = self.text.as_bytes().get(at) {
            let letter = match byte {
                0..0x80 => char::from(byte),
                _ => self.text[at..].chars().next().unwrap_or_default(),
            };
            if !passes(letter) {
                break;
            }
            at += letter.len_utf8();
        }
        at
    }

    fn after_spaces(&self) -> usize {
        self.scan(self.at, |letter| letter != '\n' && is_blank(letter))
    }

    /// Where the next token starts, or the line or text ends if there is none to take.
    pub fn next_start(&self) -> usize {
        match self.by_line && !self.line_is_fresh {
            true => self.after_spaces(),
            false => self.scan(self.at, is_blank),
        }
    }

    pub fn token(&mut self) -> Option<Range<usize>> {
        let start = self.next_start();
        let end = self.scan(start, |letter| !is_blank(letter));
        (end > start).then(|| {
            (self.at, self.line_is_fresh) = (end, false);
            start..end
        })
    }

    /// The rest of the line that the next token is on, without the spaces round it.
    pub fn rest_of_line(&mut self) -> Option<Range<usize>> {
        let start = self.token()?.start;
        self.at = self.scan(start, |letter| letter != '\n');
        Some(start..start + self.text[start..self.at].trim_end_matches(is_blank).len())
    }

    /// The rest of this line as it stands, but for the one space that ends the token before.
    pub fn raw_rest_of_line(&mut self) -> Range<usize> {
        let separated = !self.line_is_fresh && self.text[self.at..].starts_with(' ');
        let start = self.at + usize::from(separated);
        (self.at, self.line_is_fresh) = (self.scan(start, |letter| letter != '\n'), false);
        start..self.at
    }

    pub fn is_at_line_end(&self) -> bool {
        matches!(self.text.as_bytes().get(self.after_spaces()), None | Some(b'\n'))
    }

    pub fn is_at_end(&self) -> bool {
        self.scan(self.at, is_blank) == self.text.len()
    }

    /// Passes the end of a line, and says whether the line may end here.
    pub fn end_line(&mut self) -> bool {
        if !self.is_at_line_end() {
            // An empty line may be missing from the text.
            return self.line_is_fresh || !self.by_line;
        }
        (self.at, self.line_is_fresh) = (self.text.len().min(self.after_spaces() + 1), true);
        true
    }
}

#[derive(PartialEq, Eq)]
pub(super) enum BadNumber {
    Malformed,
    TooPrecise,
}

/// A number in units of `10^-decimals`. One too large to hold comes out as the largest there is.
pub(super) fn number(token: &str, decimals: Option<u32>) -> Result<i128, BadNumber> {
    if let (None, Ok(value)) = (decimals, token.parse::<i64>()) {
        return Ok(value.into());
    }
    let (negative, digits) = match token.strip_prefix(['-', '−']) {
        Some(digits) => (true, digits),
        None => (false, token.strip_prefix('+').unwrap_or(token)),
    };
    let (whole, fraction) =
        digits.split_once('.').filter(|_| decimals.is_some()).unwrap_or((digits, ""));
    let all = || whole.bytes().chain(fraction.bytes());
    if all().next().is_none() || !all().all(|byte| byte.is_ascii_digit()) {
        return Err(BadNumber::Malformed);
    }
    let fraction = fraction.trim_end_matches('0');
    let padding = (decimals.unwrap_or(0) as usize)
        .checked_sub(fraction.len())
        .ok_or(BadNumber::TooPrecise)?;
    let magnitude = (whole
        .bytes()
        .chain(fraction.bytes())
        .chain(std::iter::repeat_n(b'0', padding)))
    .fold(0i128, |value, digit| value.saturating_mul(10).saturating_add((digit - b'0').into()));
    Ok(if negative { -magnitude } else { magnitude })
}

/// Whether a token is a literal, or the same integer written another way.
pub(super) fn is_literal(token: &str, literal: &str) -> bool {
    let plain = || literal.parse::<i64>().ok().filter(|value| value.to_string() == literal);
    let unusual =
        token.len() > 1 && (token.starts_with(['+', '0', '−']) || token.starts_with("-0"));
    token == literal
        || (unusual && plain().is_some_and(|value| number(token, None) == Ok(value.into())))
}
