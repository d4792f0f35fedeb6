//! Makes other people's text safe and short enough to show.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use crate::Error;
use crate::base::error::Position;

/// Spells out every character that could steer a terminal or hide in plain sight. Newlines and
/// tabs stay.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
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
pub(crate) fn excerpt(token: &str) -> String {
    printable(&shorten(token, 40)).replace('\n', "\\n")
}

/// The start of a text, printable, with a line that says what was left out.
pub(crate) fn abridge(text: &str, lines: usize, columns: usize) -> String {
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

/// The first few lines and the last: some runtimes name a crash at the top, others at the end.
pub(crate) fn ends(text: &str, lines: usize, columns: usize) -> String {
    const HEAD: usize = 5;
    let text = text.trim_matches('\n');
    if text.lines().count() <= lines + 1 {
        return abridge(text, lines + 1, columns);
    }
    let head: Vec<_> = text.lines().take(HEAD).chain(["..."]).collect();
    abridge(&head.join("\n"), HEAD + 1, columns)
        + &abridge(tail(text, lines - HEAD), lines, columns)
}

/// The last `lines` lines.
pub(crate) fn tail(text: &str, lines: usize) -> &str {
    let text = text.trim_end();
    text.rmatch_indices('\n').nth(lines - 1).map_or(text, |(newline, _)| &text[newline + 1..])
}

/// Shows, under an error that has a position in `text`, the line with a caret at the column.
pub(crate) fn point_at(error: Error, text: &str) -> Error {
    const CONTEXT: usize = 50;
    let Some(Position { line, column }) = error.position() else { return error };
    let Some(source) = text.split('\n').nth(line - 1).filter(|source| !source.trim().is_empty())
    else {
        return error;
    };
    let skipped = (column - 1).saturating_sub(CONTEXT);
    let part = |skip, take| {
        printable(&source.chars().skip(skip).take(take).collect::<String>()).replace('\t', " ")
    };
    let before =
        if skipped > 0 { "..." } else { "" }.to_owned() + &part(skipped, column - 1 - skipped);
    let indent = " ".repeat(before.width());
    error.with_detail(format!("{before}{}\n{indent}^", part(column - 1, CONTEXT)))
}

/// Spells `word` so that a shell reads it back unchanged, with no control character in it.
pub(crate) fn shell_word(word: &str) -> String {
    if word.contains(char::is_control) {
        let spell = |byte: u8| match byte {
            b' '..=b'~' if byte != b'\'' && byte != b'\\' => char::from(byte).to_string(),
            _ => format!("\\x{byte:02x}"),
        };
        return format!("$'{}'", word.bytes().map(spell).collect::<String>());
    }
    let is_plain = |character: char| character.is_alphanumeric() || "_-./:=+,@".contains(character);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_owned();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}

/// `1 case`, `12,345 cases`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

pub(crate) fn grouped(number: u64) -> String {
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
    fn a_shell_reads_words_back_unchanged() {
        for word in ["sol.py", "", "my sol.py", "it's $(x) `y` \\ *", "풀이.py", "a\nb\x1b'\\ 한"]
        {
            let script = format!("printf %s {}", shell_word(word));
            assert!(!script.contains(char::is_control));
            let output = std::process::Command::new("bash").args(["-c", &script]).output().unwrap();
            assert_eq!(output.stdout, word.as_bytes());
        }
    }

    #[test]
    fn long_text_says_what_was_cut() {
        assert_eq!(abridge("abcdef\nb\nc\nd\n", 2, 3), "abc...\nb\n... 2 more lines\n");
    }
}
