//! Compares two outputs as bytes, token by token.

mod advice;
mod numbers;
#[cfg(test)]
mod tests;
mod view;

use std::fmt;
use std::ops::Range;

pub use self::numbers::Tolerance;
pub use self::view::{Window, windows};
pub use super::judge::Parting;
use super::judge::{Failure, Outcome, Verdict};

/// When two outputs count as equal. The default is the same tokens, however they are spaced.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub layout: Layout,
    /// For tokens that both read as numbers.
    pub tolerance: Option<Tolerance>,
    pub ignore_case: bool,
    /// Only A to Z have a case, as for Kattis's default validator.
    pub has_ascii_case: bool,
}

/// How much the space between tokens matters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// Any space or line break is as good as another
    #[default]
    Tokens,
    /// Only spaces at the ends of lines and final blank lines are ignored
    Lines,
    /// Every space and line break counts
    Exact,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub message: String,
    pub parting: Parting,
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.message)
    }
}

/// A token with the space before it. After the last token comes an empty one.
struct Piece<'a> {
    text: &'a [u8],
    gap: Range<usize>,
    token: Range<usize>,
}

impl<'a> Piece<'a> {
    fn at(text: &'a [u8], start: usize) -> Self {
        let run = |from: usize, of_space| {
            from + text[from..].iter().take_while(|byte| is_space(byte) == of_space).count()
        };
        let middle = run(start, true);
        Self { text, gap: start..middle, token: middle..run(middle, false) }
    }

    fn next(&self) -> Self {
        Self::at(self.text, self.token.end)
    }

    fn gap(&self) -> &'a [u8] {
        &self.text[self.gap.clone()]
    }

    fn token(&self) -> &'a [u8] {
        &self.text[self.token.clone()]
    }

    /// The line breaks before the token, and the space on its own line.
    fn indentation(&self) -> (usize, &'a [u8]) {
        let mut lines = self.gap().rsplit(|&byte| byte == b'\n');
        let own = lines.next().unwrap_or_default();
        (lines.count(), own)
    }
}

impl Comparison {
    /// Says where `actual` first departs from `expected`, if it does.
    pub fn first_difference(
        self,
        expected: impl AsRef<[u8]>,
        actual: impl AsRef<[u8]>,
    ) -> Option<Difference> {
        let (expected, actual) = (expected.as_ref(), actual.as_ref());
        if expected == actual {
            return None;
        }
        let (mut want, mut got) = (Piece::at(expected, 0), Piece::at(actual, 0));
        loop {
            if !self.accepts(want.token(), got.token()) {
                return Some(view::of_tokens(&want, &got));
            }
            let is_end = want.token.is_empty();
            let is_spaced_alike = match self.layout {
                Layout::Tokens => true,
                Layout::Lines => is_end || want.indentation() == got.indentation(),
                Layout::Exact => want.gap() == got.gap(),
            };
            if !is_spaced_alike {
                return Some(view::of_gaps(&want, &got));
            }
            if is_end {
                return None;
            }
            (want, got) = (want.next(), got.next());
        }
    }

    /// The outcome for a function in this process that answered `actual`.
    pub fn outcome(self, expected: String, actual: String) -> Outcome {
        match self.first_difference(&expected, &actual) {
            None => Outcome::AGREED,
            Some(Difference { message, parting }) => Outcome::from(Failure {
                expected,
                actual,
                parting: Some(parting),
                ..Failure::new(Verdict::WrongAnswer, message)
            }),
        }
    }

    fn accepts(self, want: &[u8], got: &[u8]) -> bool {
        if want == got || (self.ignore_case && want.eq_ignore_ascii_case(got)) {
            return true;
        }
        let (Ok(want), Ok(got)) = (str::from_utf8(want), str::from_utf8(got)) else { return false };
        (self.ignore_case && !self.has_ascii_case && want.to_lowercase() == got.to_lowercase())
            || self.tolerance.is_some_and(|tolerance| tolerance.admits(want, got))
    }
}

fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(is_space).filter(|token| !token.is_empty())
}
