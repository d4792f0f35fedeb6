//! Compares two outputs token by token.

use super::judge::{Failure, Outcome, Verdict};
use crate::base::error::Position;
use crate::base::text::excerpt;

/// When two tokens count as equal. The default is byte for byte.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Comparison {
    /// Absolute or relative, for tokens that both read as numbers.
    pub tolerance: Option<f64>,
    pub ignore_case: bool,
}

impl Comparison {
    /// Says where `actual` first departs from `expected`, if it does.
    pub fn first_difference(self, expected: &str, actual: &str) -> Option<String> {
        if expected == actual {
            return None;
        }
        let place = |text: &str, token: &str| {
            let before = &text[..token.as_ptr().addr() - text.as_ptr().addr()];
            let on_its_line = tokens(before.rsplit('\n').next().unwrap_or_default()).count();
            format!("line {}, token {}", Position::of(text, before.len()).line, on_its_line + 1)
        };
        let (mut wanted, mut given) = (tokens(expected), tokens(actual));
        loop {
            let (place, want, got) = match (wanted.next(), given.next()) {
                (None, None) => return None,
                (Some(want), Some(got)) if self.accepts(want, got) => continue,
                (Some(want), Some(got)) => (place(actual, got), excerpt(want), excerpt(got)),
                (Some(want), None) => {
                    let is_blank = tokens(actual).next().is_none();
                    let got = if is_blank { "no output" } else { "the end of the output" };
                    (place(expected, want), excerpt(want), got.to_owned())
                }
                (None, Some(got)) => {
                    (place(actual, got), "the end of the output".to_owned(), excerpt(got))
                }
            };
            return Some(format!("expected {want}, got {got} ({place})"));
        }
    }

    /// The outcome for a function in this process that answered `actual`.
    pub fn outcome(self, expected: String, actual: String) -> Outcome {
        match self.first_difference(&expected, &actual) {
            None => Outcome::AGREED,
            Some(message) => Outcome::from(Failure {
                expected,
                actual,
                ..Failure::new(Verdict::WrongAnswer, message)
            }),
        }
    }

    fn accepts(self, want: &str, got: &str) -> bool {
        if want == got || (self.ignore_case && want.to_lowercase() == got.to_lowercase()) {
            return true;
        }
        let (Some(tolerance), Some(want), Some(got)) = (self.tolerance, real(want), real(got))
        else {
            return false;
        };
        // An error of exactly the tolerance must pass, though neither has an exact binary form.
        let rounding = 4.0 * f64::EPSILON * want.abs().max(got.abs());
        (want - got).abs() <= tolerance * want.abs().max(1.0) + rounding
    }
}

/// Both outputs from just above the first line on which they differ, and that line's number.
pub(crate) fn from_first_difference<'a>(
    expected: &'a str,
    actual: &'a str,
) -> (usize, &'a str, &'a str) {
    let alike = expected
        .lines()
        .zip(actual.lines())
        .take_while(|(want, got)| tokens(want).eq(tokens(got)))
        .count();
    let skipped = if alike < 6 { 0 } else { alike - 2 };
    let rest = |text: &'a str| {
        &text[text.split_inclusive('\n').take(skipped).map(str::len).sum::<usize>()..]
    };
    (skipped + 1, rest(expected), rest(actual))
}

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\n', '\r', '\t', '\x0b', '\x0c']).filter(|token| !token.is_empty())
}

fn real(token: &str) -> Option<f64> {
    token.parse().ok().filter(|value: &f64| value.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spacing_is_ignored_and_the_first_difference_is_placed() {
        let exact = Comparison::default();
        assert_eq!(exact.first_difference("1 2\n3\n", " 1\r\n2\t3"), None);
        let difference = |actual| exact.first_difference("1 2\n3\n", actual).unwrap();
        assert_eq!(difference("1 2\n03\n"), "expected 3, got 03 (line 2, token 1)");
        assert_eq!(difference("1 5\n3\n"), "expected 2, got 5 (line 1, token 2)");
        assert_eq!(difference(""), "expected 1, got no output (line 1, token 1)");
        assert_eq!(
            difference("1 2 3\n\n4"),
            "expected the end of the output, got 4 (line 3, token 1)"
        );
    }

    #[test]
    fn tolerance_is_absolute_or_relative_and_never_admits_nan() {
        let loose = Comparison { tolerance: Some(1e-6), ignore_case: true };
        for (want, got, same) in [
            ("0.5", "0.500001", true),
            ("0.5", "0.500002", false),
            ("1000000", "1000000.9", true),
            ("1000000", "1000002", false),
            ("0", "-0.0", true),
            ("1", "nan", false),
            ("1", "inf", false),
            ("YES", "yes", true),
        ] {
            assert_eq!(loose.first_difference(want, got).is_none(), same, "{want} against {got}");
        }
    }
}
