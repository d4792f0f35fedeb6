//! When two numbers are close enough.

/// The errors allowed. An answer within either is right.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
    /// Two tokens that are both written as integers get it too, as from Kattis's default validator.
    pub covers_integers: bool,
}

impl Tolerance {
    /// As statements put it: "an absolute or relative error of at most".
    pub fn either(error: f64) -> Self {
        Self { absolute: error, relative: error, covers_integers: false }
    }

    pub(super) fn admits(self, want: &str, got: &str) -> bool {
        let is_integer = |token: &str| {
            token.ends_with(|it: char| it.is_ascii_digit())
                && !token.contains('.')
                && whole(token).is_some()
        };
        if !self.covers_integers && is_integer(want) && is_integer(got) {
            let digits = |token| whole(token).map(|(_, digits)| digits);
            return whole(want) == whole(got) || [want, got].map(digits) == [Some(""); 2];
        }
        let real = |token: &str| token.parse().ok().filter(|value: &f64| value.is_finite());
        let (Some(wanted), Some(given)) = (real(want), real(got)) else { return false };
        let allowed = self.absolute.max(self.relative * wanted.abs());
        // An error of exactly the tolerance must pass, though neither has an exact binary form.
        let rounding = 4.0 * f64::EPSILON * wanted.abs().max(given.abs());
        match (whole(want), whole(got)) {
            // A real number has too few digits to tell these apart.
            (Some(want), Some(got)) if allowed < rounding => {
                let value =
                    |(sign, digits): (i128, &str)| Some(sign * digits.parse::<i128>().ok()?);
                want == got
                    || value(want)
                        .zip(value(got))
                        .is_some_and(|(a, b)| a.abs_diff(b) as f64 <= allowed)
            }
            _ => (wanted - given).abs() <= allowed + rounding.min(allowed),
        }
    }
}

/// The sign and the digits of an integer of any length, such as `+012` or `12.00`.
fn whole(token: &str) -> Option<(i128, &str)> {
    let unsigned = token.trim_start_matches(['+', '-']);
    let (digits, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let is_whole = digits.bytes().all(|byte| byte.is_ascii_digit())
        && fraction.bytes().all(|byte| byte == b'0');
    is_whole.then(|| (if token.starts_with('-') { -1 } else { 1 }, digits.trim_start_matches('0')))
}
