//! Splits a line into words, names, numbers, quoted text and signs.

use std::ops::Range;

use super::style::Style;
use crate::statement::math::{Math, Name};
use crate::statement::pattern::Pattern;

static NUMBER: Pattern = Pattern::new(
    r"^(?:(\d{1,3}(?:(?:,\d{3})+| 000(?: 000)*))(?:[^\d≤<]|$)|(\d+(?:\.\d+)?))(?:e(\d{1,2})\b)?",
);
static QUOTED: Pattern =
    Pattern::new(r#"^(?:["']?`([^`]{1,60})`["']?|"([^"]{1,40})"|'([^' ]{1,12})')"#);
static SPACE_BETWEEN: Pattern = Pattern::new(r"(\w) +([a-zA-Z])");
static LETTER_SPAN: Pattern = Pattern::new(r"^(?:a[-–]z|A[-–]Z)\b");
static INDEX: Pattern =
    Pattern::new(r"^(?:[$ ]*_ ?(?:\{((?:[^{}]|\{[^{}]*\})*)\}|(\d+|\w))|\[([\w+ -]{1,8})\])");

const FIRST_NOT_LATIN: char = '\u{250}';

/// After these words a lone sign stands for itself, as in "consists of + and -".
const BEFORE_LETTERS: [&str; 10] =
    ["of", "and", "or", "is", "either", "character", "characters", "symbol", "symbols", "only"];

#[derive(Clone, Debug, PartialEq)]
pub(in crate::statement) enum Token {
    Word(String),
    /// A number, a name, quoted text or dots.
    Atom(Math),
    Sign(char),
}

#[derive(Clone, Debug)]
pub(in crate::statement) struct Lexeme {
    pub token: Token,
    pub at: Range<usize>,
    /// Whether no space parts it from the one before.
    pub is_glued: bool,
    /// Whether the two stand between the same dollar signs.
    pub shares_formula: bool,
}

pub(in crate::statement) fn lexemes(line: &str, style: &Style) -> Vec<Lexeme> {
    let mut found: Vec<Lexeme> = Vec::new();
    let (mut at, mut in_formula, mut is_glued) = (0, false, false);
    while let Some(first) = line[at..].chars().next() {
        if first == '$' || first == ' ' || (first == '~' && in_formula) {
            in_formula ^= first == '$';
            is_glued &= first == '$';
            at += 1;
            continue;
        }
        let rest = &line[at..];
        // The hyphen of "type-1" and "length-N" is no minus.
        if first == '-'
            && is_glued
            && matches!(found.last(), Some(Lexeme { token: Token::Word(_), .. }))
        {
            at += 1;
            continue;
        }
        let (token, length) = match first {
            '0'..='9' => number(rest),
            'a'..='z' | 'A'..='Z' => letters(line, at, in_formula, style),
            '…' => (Token::Atom(Math::Dots), first.len_utf8()),
            '\\' => word(rest, 1 + run(&rest[1..], |next| next.is_ascii_alphabetic())),
            // Between words and a formula it is a dash.
            '-' if !in_formula
                && rest.strip_prefix("- ").is_some_and(|next| {
                    next.starts_with(|first: char| first == '$' || first.is_alphabetic())
                })
                && matches!(found.last(), Some(Lexeme { token: Token::Word(_), .. })) =>
            {
                (Token::Sign('—'), 1)
            }
            '-' if rest.starts_with("-th") => word(rest, 3),
            _ if first.is_alphabetic() => {
                word(rest, run(rest, |next| next.is_alphabetic() && !next.is_ascii()))
            }
            _ => {
                let follows_word = line[..at].ends_with(|last: char| last.is_ascii_alphanumeric());
                let stands_alone = !is_glued && !in_formula && is_lone_letter(rest, &found);
                match quotation(rest).filter(|_| !follows_word || first == '`') {
                    Some(quoted) => quoted,
                    None if stands_alone => (Token::Atom(Math::Text(first.into())), 1),
                    None => (Token::Sign(if first == '*' { '×' } else { first }), first.len_utf8()),
                }
            }
        };
        in_formula ^= rest[..length].matches('$').count() % 2 == 1;
        let shares_formula =
            in_formula && found.last().is_some_and(|last| !line[last.at.end..at].contains('$'));
        found.push(Lexeme { token, at: at..at + length, is_glued, shares_formula });
        (at, is_glued) = (at + length, true);
    }
    found
}

fn run(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|next| !belongs(next)).unwrap_or(text.len())
}

fn word(rest: &str, length: usize) -> (Token, usize) {
    (Token::Word(rest[..length].to_owned()), length)
}

/// The start of a text, so that an anchored pattern costs little on a long line.
fn head(text: &str) -> &str {
    &text[..text.char_indices().nth(80).map_or(text.len(), |(end, _)| end)]
}

fn number(rest: &str) -> (Token, usize) {
    let Some(found) = NUMBER.captures(head(rest)) else { return word(rest, 1) };
    let Some(digits) = found.get(1).or(found.get(2)) else { return word(rest, 1) };
    let text = digits.as_str().replace([',', ' '], "");
    let value = match text.parse() {
        _ if text.contains('.') => Math::Decimal(text),
        Ok(value) if !text.starts_with('0') || text.len() == 1 => Math::Integer(value),
        _ => Math::Text(text),
    };
    let units = [("만", 10_000), ("억", 100_000_000), ("천", 1000)];
    if let (Some((unit, worth)), Math::Integer(count)) =
        (units.iter().find(|(unit, _)| rest[digits.end()..].starts_with(unit)), &value)
    {
        return (Token::Atom(Math::round(count.saturating_mul(*worth))), digits.end() + unit.len());
    }
    match (found.get(3), value) {
        (Some(power), Math::Integer(factor)) => {
            let unit = 10i128.saturating_pow(power.as_str().parse().unwrap_or(0));
            (Token::Atom(Math::round(factor.saturating_mul(unit))), power.end())
        }
        (_, value) => (Token::Atom(value), digits.end()),
    }
}

fn quotation(rest: &str) -> Option<(Token, usize)> {
    if !rest.starts_with(['`', '"', '\'']) {
        return None;
    }
    let found = QUOTED.captures(head(rest))?;
    let inner = found.iter().skip(1).flatten().next()?.as_str();
    let text = match inner.trim_matches(['"', '\'']) {
        bare if bare.len() > 1 || inner.len() == 3 => bare.replace(['$', '`'], ""),
        _ => inner.to_owned(),
    };
    let text = text.trim().replace('…', "...").replace('⦃', "{").replace('⦄', "}");
    Some((Token::Atom(Math::Text(text)), found[0].len()))
}

/// Whether a sign in copied text, which has lost its quotes, stands for itself.
fn is_lone_letter(rest: &str, before: &[Lexeme]) -> bool {
    let mut after = rest.chars().skip(1);
    let is_alone = match (after.next(), after.next()) {
        (None | Some(' '), _) => true,
        (Some(',' | '.'), next) => matches!(next, None | Some(' ')),
        _ => false,
    };
    let is_expected = match before {
        [.., last] if matches!(&last.token, Token::Word(word) if BEFORE_LETTERS.contains(&word.as_str())) => {
            true
        }
        [.., item, last] => {
            last.token == Token::Sign(',') && item.at.len() <= 3 && !rest.starts_with(['-', '('])
        }
        _ => false,
    };
    is_alone && is_expected && rest.starts_with(|first: char| first.is_ascii_punctuation())
}

fn letters(line: &str, at: usize, in_formula: bool, style: &Style) -> (Token, usize) {
    let rest = &line[at..];
    let length = run(rest, |next| next.is_ascii_alphabetic());
    let with_accents = run(rest, |next| next.is_alphabetic() && next < FIRST_NOT_LATIN);
    if with_accents > length {
        return word(rest, with_accents);
    }
    if let Some(span) = LETTER_SPAN.find(head(rest)).filter(|_| !in_formula) {
        return (Token::Atom(Math::Text(span.as_str().to_owned())), span.len());
    }
    let digits = run(&rest[length..], |next| next.is_ascii_digit());
    let length = length + if rest[length + digits..].starts_with('_') { digits } else { 0 };
    let length = length + usize::from(in_formula && rest[length..].starts_with('\''));
    let (base, after) = rest.split_at(length);
    if matches!(base, "min" | "max" | "gcd") || (base == "th" && line[..at].ends_with('$')) {
        return (Token::Word(if base == "th" { "-th" } else { base }.to_owned()), length);
    }
    let (mut name, mut end) = (Name::plain(base), length);
    while let Some(found) = indexed(&rest[end..]) {
        name.indices.extend(found.0);
        end += found.1;
    }
    if end > length {
        return (Token::Atom(Math::Name(name)), end);
    }
    if base.ends_with('\'') {
        return (Token::Atom(Math::Name(name)), length);
    }
    if let Some((name, length)) = style.flattened_name(&line[..at], rest, in_formula) {
        return (Token::Atom(Math::Name(name)), length);
    }
    // `space-separated` and `doesn't` are one word each.
    let joined = after.strip_prefix(['-', '\'']).filter(|_| length > 1);
    let tail = joined.map_or(0, |tail| run(tail, |next| next.is_ascii_lowercase() || next == '-'));
    word(rest, if tail > 0 { length + 1 + tail } else { length })
}

fn indexed(text: &str) -> Option<(Vec<String>, usize)> {
    if !text.trim_start_matches(['$', ' ']).starts_with(['_', '[']) {
        return None;
    }
    let found = INDEX.captures(head(text))?;
    let written = found.iter().skip(1).flatten().next()?.as_str();
    // In `S_{C_h C_w}` a space parts two indices.
    let written = SPACE_BETWEEN.replace_all(written, "$1,$2").replace([' ', '$'], "");
    let indices = match written.as_str() {
        "ij" | "ji" | "i_j" => {
            written.chars().filter(|own| *own != '_').map(String::from).collect()
        }
        _ if written.starts_with('i') && written.len() == 2 => {
            vec!["i".to_owned(), written[1..].to_owned()]
        }
        _ => split_indices(&written),
    };
    Some((indices, found[0].len()))
}

/// Splits at the commas that are outside braces.
fn split_indices(written: &str) -> Vec<String> {
    let mut depth = 0;
    let is_separator = |character| {
        depth += i32::from(character == '{') - i32::from(character == '}');
        character == ',' && depth == 0
    };
    let indices = written.split(is_separator).filter(|index| !index.is_empty());
    indices.map(str::to_owned).collect()
}
