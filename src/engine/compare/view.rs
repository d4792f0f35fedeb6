//! Shows a difference: in one line, and as the part of each output around it.

use super::{Difference, Parting, Piece, tokens};
use crate::base::text::excerpt;

/// A token up to this long is shown from its start, which `excerpt` keeps whole.
const SHORT_TOKEN: usize = 32;
/// How much of a longer one is shown before the place where it differs.
const TOKEN_LEAD: usize = 12;

pub(super) fn of_tokens(want: &Piece, got: &Piece) -> Difference {
    let alike = common_prefix(want.token(), got.token());
    let hidden =
        if alike < SHORT_TOKEN { 0 } else { character_start(got.token(), alike - TOKEN_LEAD) };
    let show = |piece: &Piece| match piece.token() {
        [] => "the end of the output".to_owned(),
        token if hidden == 0 => excerpt(&spell(token)),
        token => format!("...{}", excerpt(&spell(&token[hidden..]))),
    };
    let given =
        if got.token.is_empty() && got.gap.start == 0 { "no output".into() } else { show(got) };
    let mut place = place(if got.token.is_empty() { want } else { got });
    if hidden > 0 {
        let before = &got.token()[..character_start(got.token(), alike)];
        place += &format!(", character {}", spell(before).chars().count() + 1);
    }
    Difference {
        message: format!("expected {}, got {given} ({place})", show(want)),
        parting: Parting { expected: want.token.start + alike, actual: got.token.start + alike },
    }
}

pub(super) fn of_gaps(want: &Piece, got: &Piece) -> Difference {
    let show = |piece: &Piece| match piece.gap() {
        [] => "no space".to_owned(),
        gap if gap.len() > 1 && gap.iter().all(|&byte| byte == b' ') => {
            format!("{} spaces", gap.len())
        }
        gap => format!("\"{}\"", excerpt(&gap.escape_ascii().to_string())),
    };
    let place = match got.token() {
        [] => "at the end of the output".to_owned(),
        token => format!("before {} ({})", excerpt(&spell(token)), place(got)),
    };
    Difference {
        message: format!("expected {}, got {} {place}", show(want), show(got)),
        parting: Parting { expected: want.token.start, actual: got.token.start },
    }
}

fn place(piece: &Piece) -> String {
    let mut lines = piece.text[..piece.token.start].rsplit(|&byte| byte == b'\n');
    let on_its_line = tokens(lines.next().unwrap_or_default()).count();
    format!("line {}, token {}", lines.count() + 1, on_its_line + 1)
}

fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

/// `offset`, moved back out of the middle of a UTF-8 character.
fn character_start(text: &[u8], offset: usize) -> usize {
    let is_start = |&at: &usize| text.get(at).is_none_or(|byte| byte & 0xc0 != 0x80);
    (offset.saturating_sub(3)..=offset).rfind(is_start).unwrap_or(offset)
}

/// Text, with each byte that is not UTF-8 as `\xNN`, so that no two outputs look alike.
fn spell(bytes: &[u8]) -> String {
    bytes.utf8_chunks().map(|it| format!("{}{}", it.valid(), it.invalid().escape_ascii())).collect()
}

/// An output from a little before the place where it differs.
pub struct Window {
    /// For after the output's name, such as `, from line 7`. Empty if no line is left out.
    pub caption: String,
    pub text: String,
}

/// The expected output's window and the actual one's. Where nobody has said where they part, as
/// with a checker, it is at the first token that differs.
pub fn windows(expected: &[u8], actual: &[u8], parting: Option<Parting>) -> [Window; 2] {
    let by_tokens =
        || Some(super::Comparison::default().first_difference(expected, actual)?.parting);
    let parting = parting.or_else(by_tokens).unwrap_or_default();
    [Window::around(expected, parting.expected), Window::around(actual, parting.actual)]
}

impl Window {
    /// A difference this near the top, or the start of its line, needs nothing left out.
    const NEAR_LINES: usize = 6;
    const NEAR_COLUMNS: usize = 100;
    /// What is kept before one that lies further.
    const LEAD_LINES: usize = 2;
    const LEAD_COLUMNS: usize = 40;

    fn around(text: &[u8], offset: usize) -> Self {
        let offset = offset.min(text.trim_ascii_end().len());
        let mut lines = text[..offset].split_inclusive(|&byte| byte == b'\n');
        let above = text[..offset].iter().filter(|&&byte| byte == b'\n').count();
        let skipped = if above < Self::NEAR_LINES { 0 } else { above - Self::LEAD_LINES };
        let top: usize = lines.by_ref().take(skipped).map(<[u8]>::len).sum();
        let own_line = top + lines.take(above - skipped).map(<[u8]>::len).sum::<usize>();
        let caption =
            if skipped > 0 { format!(", from line {}", skipped + 1) } else { String::new() };
        if offset - own_line < Self::NEAR_COLUMNS {
            return Self { caption, text: spell(&text[top..]) };
        }
        let lead = offset - Self::LEAD_COLUMNS;
        let token_start = text[lead..offset].iter().position(super::is_space);
        let start = token_start.map_or(character_start(text, lead), |space| lead + space);
        Self {
            caption,
            text: format!("{}...{}", spell(&text[top..own_line]), spell(&text[start..])),
        }
    }
}
