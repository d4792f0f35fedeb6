//! Splits source into tokens, well enough for any of the usual languages.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Name(&'a str),
    Number(&'a str),
    /// What stands between quotes of any kind, with its escapes as they were written.
    Text(&'a str),
    Mark(&'a str),
}

/// Leaves out comments. `comment` starts one that runs to the line's end; with `//` comes `/*`.
pub(super) fn tokens<'a>(source: &'a str, comment: &str) -> Vec<Token<'a>> {
    let mut tokens = Vec::new();
    let mut rest = source;
    while let Some(first) = rest.chars().next() {
        let through = |skip: usize, end: &str| {
            rest[skip..].find(end).map_or(rest.len(), |at| skip + at + end.len())
        };
        let (length, token) = if !comment.is_empty() && rest.starts_with(comment) {
            (through(comment.len(), "\n"), None)
        } else if comment == "//" && rest.starts_with("/*") {
            (through(2, "*/"), None)
        } else if let Some((length, text)) = quoted(rest) {
            (length, Some(Token::Text(text)))
        } else if first.is_ascii_digit() {
            let length = number_length(rest);
            (length, Some(Token::Number(&rest[..length])))
        } else if is_name_character(first) {
            let length = rest.find(|next| !is_name_character(next)).unwrap_or(rest.len());
            (length, Some(Token::Name(&rest[..length])))
        } else {
            let is_doubled = ["**", "<<"].iter().any(|mark| rest.starts_with(mark));
            let length = if is_doubled { 2 } else { first.len_utf8() };
            (length, (!first.is_whitespace()).then(|| Token::Mark(&rest[..length])))
        };
        tokens.extend(token);
        rest = &rest[length..];
    }
    tokens
}

fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// A literal's whole length, and its inside. A quote that its line does not close opens none.
fn quoted(text: &str) -> Option<(usize, &str)> {
    let quote =
        ["\"\"\"", "'''", "\"", "'", "`"].into_iter().find(|quote| text.starts_with(quote))?;
    let mut characters = text.char_indices().skip(quote.len());
    while let Some((at, character)) = characters.next() {
        if character == '\\' {
            characters.next();
        } else if text[at..].starts_with(quote) {
            return Some((at + quote.len(), &text[quote.len()..at]));
        } else if character == '\n' && matches!(quote, "\"" | "'") {
            break;
        }
    }
    None
}

/// With its separators, fraction, exponent and suffix, but not the `+7` of `1e9+7`.
fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_hexadecimal = matches!(bytes.get(1), Some(b'x' | b'X'));
    let belongs = |at: usize| {
        let before_digit = bytes.get(at + 1).is_some_and(u8::is_ascii_digit);
        match bytes[at] {
            b'\'' => bytes.get(at + 1).is_some_and(u8::is_ascii_hexdigit),
            b'.' => before_digit && bytes[at - 1] != b'.',
            b'+' | b'-' => before_digit && !is_hexadecimal && matches!(bytes[at - 1], b'e' | b'E'),
            byte => byte.is_ascii_alphanumeric() || byte == b'_',
        }
    };
    (1..bytes.len()).find(|&at| !belongs(at)).unwrap_or(bytes.len())
}
