//! The numbers, characters and strings in a program's source.

use super::tokens::Token::{self, Mark, Name, Number, Text};
use super::tokens::tokens;

const MOST_NUMBERS: usize = 512;
const MOST_TEXTS: usize = 256;
const LONGEST_TEXT: usize = 100;
const DEEPEST: usize = 16;

type Operation = fn(i128, i128) -> Option<i128>;

/// Distinct, and in the order of the source.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Literals {
    /// Each whole number, and the value of each expression of such: `1e9 + 7` gives three.
    pub numbers: Vec<i128>,
    /// A character is a text of length one.
    pub texts: Vec<String>,
}

impl Literals {
    pub(in crate::program) fn of_source(source: &str, comment: &str) -> Self {
        let tokens = tokens(source, comment);
        let mut literals = Self::default();
        let mut evaluated_to = 0;
        for (at, &token) in tokens.iter().enumerate() {
            let previous = at.checked_sub(1).map(|before| tokens[before]);
            match token {
                Number(number) => add(&mut literals.numbers, whole(number), MOST_NUMBERS),
                Text(text) if !matches!(previous, Some(Name("include" | "import"))) => {
                    add(&mut literals.texts, meant_as_data(text), MOST_TEXTS);
                }
                _ => {}
            }
            let mut rest = &tokens[at..];
            // After a value, a minus subtracts.
            let is_operator = token == Mark("-")
                && matches!(previous, Some(Name(_) | Number(_) | Mark(")" | "]")))
                && !matches!(previous, Some(Name("return" | "case" | "else" | "if" | "in")));
            if at >= evaluated_to
                && !is_operator
                && let Some(value) = expression(&mut rest, 0, 0)
            {
                add(&mut literals.numbers, Some(value), MOST_NUMBERS);
                evaluated_to = tokens.len() - rest.len();
            }
        }
        literals
    }
}

fn add<T: PartialEq>(list: &mut Vec<T>, item: Option<T>, most: usize) {
    list.extend(item.filter(|item| list.len() < most && !list.contains(item)));
}

/// The longest constant expression at the start of `rest` whose operators bind at least as tightly
/// as `binding`. It moves `rest` past that.
fn expression(rest: &mut &[Token], binding: u8, depth: usize) -> Option<i128> {
    let (first, after) = rest.split_first().filter(|_| depth < DEEPEST)?;
    *rest = after;
    let mut value = match first {
        Number(number) => whole(number)?,
        Mark("-") => expression(rest, 3, depth + 1)?.checked_neg()?,
        Mark("(") => {
            let inner = expression(rest, 0, depth + 1)?;
            *rest = rest.strip_prefix(&[Mark(")")])?;
            inner
        }
        _ => return None,
    };
    while let [Mark(operator), after @ ..] = *rest {
        let (tightness, apply): (u8, Operation) = match *operator {
            "<<" => (0, |a, b| a.checked_mul(2_i128.checked_pow(b.try_into().ok()?)?)),
            "+" => (1, i128::checked_add),
            "-" => (1, i128::checked_sub),
            "*" => (2, i128::checked_mul),
            "**" => (3, |a, b| a.checked_pow(b.try_into().ok()?)),
            _ => break,
        };
        let mut after = after;
        let other =
            (tightness >= binding).then(|| expression(&mut after, tightness + 1, depth + 1));
        let Some(result) = other.flatten().and_then(|other| apply(value, other)) else { break };
        (value, *rest) = (result, after);
    }
    Some(value)
}

/// The value of a literal in any usual spelling, if that is a whole number.
fn whole(number: &str) -> Option<i128> {
    let number = number.replace(['_', '\''], "").to_ascii_lowercase();
    let (radix, digits) = match number.get(..2) {
        Some("0x") => (16, &number[2..]),
        Some("0o") => (8, &number[2..]),
        Some("0b") => (2, &number[2..]),
        _ => (10, &number[..]),
    };
    let is_part = |letter: char| letter.is_digit(radix) || (radix == 10 && ".e+-".contains(letter));
    let digits = &digits[..digits.find(|letter| !is_part(letter)).unwrap_or(digits.len())];
    if radix != 10 {
        return i128::from_str_radix(digits, radix).ok();
    }
    let (mantissa, exponent) = digits.split_once('e').unwrap_or((digits, "0"));
    let (integer, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let zeros = exponent.parse::<u32>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
    format!("{integer}{fraction}").parse::<i128>().ok()?.checked_mul(10_i128.checked_pow(zeros)?)
}

/// A literal's text, unless it is a format, white space or too long for an input to hold by design.
fn meant_as_data(written: &str) -> Option<String> {
    let text = written.trim_end_matches("\\n").replace("\\\"", "\"").replace("\\'", "'");
    let is_format =
        ["%d", "%l", "%s", "%c", "%.", "{}", "__"].iter().any(|sign| text.contains(sign));
    let is_escaped = text.replace("\\\\", "").contains('\\') || text.contains(char::is_control);
    let is_data =
        !is_format && !is_escaped && !text.trim().is_empty() && text.len() <= LONGEST_TEXT;
    is_data.then(|| text.replace("\\\\", "\\"))
}

#[cfg(test)]
mod tests {
    use super::Literals;

    #[test]
    fn numbers_are_read_in_every_usual_spelling() {
        for (source, expected) in [
            ("const int M = (int)1e9+7;", &[1_000_000_000, 1_000_000_007, 7][..]),
            (
                "998'244'353LL, 1_000u64, 0x3f3F, 0b101, 2.5e3, 1e-9, 0.5",
                &[998_244_353, 1000, 0x3f3f, 5, 2500],
            ),
            ("x == -2*10**9+1", &[-1_999_999_999, 2, 10, 9, 1]),
            ("(1LL << 61) - 1; n - 5; a1 /* 77 */ // 88", &[(1 << 61) - 1, 1, 61, 5]),
            ("1..300; 9**999; 1e99", &[1, 300, 9, 999]),
        ] {
            assert_eq!(Literals::of_source(source, "//").numbers, expected, "{source}");
        }
        assert_eq!(Literals::of_source("7 // 2 # 3", "#").numbers, [7, 2]);
        assert_eq!(Literals::of_source(&"(-".repeat(100_000), "#"), Literals::default());
    }

    #[test]
    fn texts_leave_out_formats_and_headers() {
        let source = r#"#include "debug.h"
            scanf("%d"); c == '\''; c == '#'; s == "a\\b"; puts("Yes\n"); cout << ' ' << '\n' << "Yes";"#;
        assert_eq!(Literals::of_source(source, "//").texts, ["'", "#", "a\\b", "Yes"]);
    }
}
