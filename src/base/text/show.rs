//! Makes other people's text safe and short enough to show.

use std::borrow::Cow;

/// Spells out every character that could steer a terminal or hide in plain sight. Newlines and
/// tabs stay.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_hidden) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::new();
    for character in text.chars() {
        match character {
            '\r' => shown.push_str("\\r"),
            hidden if is_hidden(hidden) && hidden.is_ascii() => {
                shown.push_str(&format!("\\x{:02x}", hidden as u32))
            }
            hidden if is_hidden(hidden) => shown.extend(hidden.escape_unicode()),
            plain => shown.push(plain),
        }
    }
    Cow::Owned(shown)
}

fn is_hidden(character: char) -> bool {
    let invisible = matches!(
        character,
        '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}'
    );
    invisible || (character.is_control() && !matches!(character, '\n' | '\t'))
}

/// A token, fit to stand inside a message.
pub fn excerpt(token: &str) -> String {
    printable(&shorten(token, 40)).replace('\n', "\\n")
}

/// The start of a text, printable, with a line that says what was left out.
pub fn abridge(text: &str, lines: usize, columns: usize) -> String {
    let mut shown = String::new();
    for line in text.lines().take(lines) {
        shown.push_str(&printable(&shorten(line, columns)));
        shown.push('\n');
    }
    shown + &more_lines(text.lines().count().saturating_sub(lines))
}

pub(super) fn more_lines(count: usize) -> String {
    match count {
        0 => String::new(),
        1 => "... 1 more line\n".into(),
        more => format!("... {more} more lines\n"),
    }
}

/// `1 case`, `12,345 cases`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

fn shorten(text: &str, characters: usize) -> Cow<'_, str> {
    match text.char_indices().nth(characters) {
        Some((end, _)) => Cow::Owned(format!("{}...", &text[..end])),
        None => Cow::Borrowed(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_are_spelt_out() {
        assert_eq!(printable("\x1b[2J\u{9b}\u{202e}한\r\n"), "\\x1b[2J\\u{9b}\\u{202e}한\\r\n");
    }

    #[test]
    fn long_text_says_what_was_cut() {
        assert_eq!(abridge("abcdef\nb\nc\nd\n", 2, 3), "abc...\nb\n... 2 more lines\n");
    }
}
