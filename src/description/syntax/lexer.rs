//! Splits a description into tokens.

use super::{Mistake, Span};
use crate::base::text::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Name(&'a str),
    /// `digits / 10^decimals`.
    Number {
        digits: i128,
        decimals: u32,
    },
    /// What stands between the quotes, with its backslashes.
    Text(&'a str),
    Symbol(&'static str),
    LineEnd,
    End,
}

/// Longer symbols come before their prefixes.
const SYMBOLS: [&str; 23] = [
    "..", "<=", ">=", "==", "!=", "<", ">", "=", "+", "-", "*", "/", "%", "^", "(", ")", "[", "]",
    "{", "}", ",", ":", ";",
];
/// What a constraint pasted from a statement may hold.
const TYPESET: [(&str, &str); 7] =
    [("≤", "<="), ("≥", ">="), ("≠", "!="), ("−", "-"), ("×", "*"), ("·", "*"), ("⋅", "*")];
const FOREIGN: [(&str, &str); 8] = [
    ("...", "a range has two dots: `1..10`"),
    ("..=", "`lo..hi` already includes both ends"),
    ("**", "write a power with `^`"),
    ("//", "`/` rounds down, and a comment starts with `#`"),
    ("<<", "write `2^k`"),
    ("&&", "write `and`"),
    ("||", "write `or`"),
    ("~", "write a range as `lo..hi`"),
];
const MAX_DECIMALS: u32 = 30;

pub(super) fn tokens(source: &str) -> Result<Vec<(Token<'_>, Span)>, Mistake> {
    let mut found = Vec::new();
    let (mut start, mut open_brackets) = (0, 0usize);
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        let blank = first.is_whitespace() || matches!(first, '\u{feff}' | '\u{200b}');
        if first == '#' {
            start += rest.find('\n').unwrap_or(rest.len());
        } else if blank && (first != '\n' || open_brackets > 0) {
            start += first.len_utf8();
        } else {
            let (token, length) = token(rest, first, start)?;
            match token {
                Token::Symbol("(" | "[") => open_brackets += 1,
                Token::Symbol(")" | "]") => open_brackets = open_brackets.saturating_sub(1),
                _ => {}
            }
            found.push((token, Span { start, end: start + length }));
            start += length;
        }
    }
    let end = source.trim_end().len();
    found.push((Token::End, Span { start: end, end }));
    Ok(found)
}

fn token(rest: &str, first: char, start: usize) -> Result<(Token<'_>, usize), Mistake> {
    let here = Span { start, end: start };
    if first == '\n' || first == ';' {
        return Ok((Token::LineEnd, 1));
    }
    if first.is_ascii_digit() {
        return number(rest, here);
    }
    if first.is_alphabetic() || first == '_' {
        let length = prefix(rest, |next| next.is_alphanumeric() || next == '_');
        return Ok((Token::Name(&rest[..length]), length));
    }
    if first == '"' || first == '\'' {
        return text(rest, first, here);
    }
    if let Some((written, hint)) = FOREIGN.iter().find(|(written, _)| rest.starts_with(written)) {
        return Err(here.mistake(format!("`{written}` is not part of the language")).hint(*hint));
    }
    let mut symbols = SYMBOLS.into_iter().map(|symbol| (symbol, symbol)).chain(TYPESET);
    if let Some((written, symbol)) = symbols.find(|(written, _)| rest.starts_with(written)) {
        return Ok((Token::Symbol(symbol), written.len()));
    }
    let hint = match first {
        '!' => "write `not`",
        '|' => "a string's length is `len(s)`, and a magnitude `abs(x)`",
        '.' => "a range has two dots, as in `1..10`, and a decimal starts with a digit",
        '“' | '”' | '‘' | '’' => "use straight quotes: \"",
        _ => "text that stands for itself goes in quotes",
    };
    Err(here.mistake(format!("unexpected `{}`", excerpt(&first.to_string()))).hint(hint))
}

fn prefix(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|next| !belongs(next)).unwrap_or(text.len())
}

fn text(rest: &str, quote: char, here: Span) -> Result<(Token<'_>, usize), Mistake> {
    let mut escaped = false;
    for (offset, next) in rest.char_indices().skip(1).take_while(|(_, next)| *next != '\n') {
        if next == quote && !escaped {
            return Ok((Token::Text(&rest[1..offset]), offset + 1));
        }
        escaped = next == '\\' && !escaped;
    }
    Err(here
        .mistake("this quote is never closed")
        .hint("close it on the same line; a backslash inside is written `\\\\`"))
}

fn number(rest: &str, here: Span) -> Result<(Token<'_>, usize), Mistake> {
    let digits_from = |from: usize| match rest.as_bytes().get(from) {
        Some(b'0'..=b'9') => {
            Some(from + prefix(&rest[from..], |next| next.is_ascii_digit() || next == '_'))
        }
        _ => None,
    };
    let after = |end: usize, marks: &[&str]| {
        let mark = marks.iter().find(|mark| rest[end..].starts_with(**mark))?;
        digits_from(end + mark.len())
    };
    let whole_end = digits_from(0).unwrap_or(0);
    let fraction_end = after(whole_end, &["."]).unwrap_or(whole_end);
    let end = after(fraction_end, &["e-", "E-", "e+", "E+", "e", "E"]).unwrap_or(fraction_end);
    if rest[end..].starts_with(char::is_alphabetic) {
        return Err(here
            .mistake("a letter follows this number")
            .hint("write a product with `*`, as in `2*n`"));
    }
    let plain = |part: &str| part.replace(['_', '.'], "");
    let value = || {
        let mut digits: i128 = plain(&rest[..fraction_end]).parse().ok()?;
        let exponent: i32 = match end > fraction_end {
            true => plain(&rest[fraction_end + 1..end]).parse().ok()?,
            false => 0,
        };
        let mut decimals = plain(&rest[whole_end..fraction_end]).len() as i64 - i64::from(exponent);
        if decimals < 0 {
            digits = digits.checked_mul(10i128.checked_pow(u32::try_from(-decimals).ok()?)?)?;
            decimals = 0;
        }
        while decimals > 0 && decimals < 100 && digits % 10 == 0 {
            (digits, decimals) = (digits / 10, decimals - 1);
        }
        let decimals = u32::try_from(decimals).ok().filter(|&count| count <= MAX_DECIMALS)?;
        Some((Token::Number { digits, decimals }, end))
    };
    value().ok_or_else(|| {
        here.mistake("this number has too many digits")
            .hint("describe a longer number as text: `pattern(\"[1-9][0-9]{0,99}\")`")
    })
}
