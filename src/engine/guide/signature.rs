//! An answer in a few numbers: enough to tell a new kind of answer from one more of the same.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use xxhash_rust::xxh3::xxh3_64;

/// The tokens that decide an answer's kind.
const TOKENS: usize = 64;
/// A longer word is made of the input, rather than one of a few replies.
const LONGEST_REPLY: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OutputSignature {
    pub hash: u64,
    pub kind: u64,
    /// How it starts, with all positive numbers as one.
    pub reply: u64,
    /// The first number in it.
    pub number: Option<f64>,
    /// The greatest magnitude of any number in it, or 0.
    pub height: f64,
}

impl OutputSignature {
    pub fn of(answer: &[u8]) -> Self {
        let start = String::from_utf8_lossy(&answer[..answer.len().min(32 * TOKENS)]);
        let tokens = || start.split_ascii_whitespace().take(TOKENS);
        let hash = |token| FixedState::default().hash_one(kind_of(token));
        let mut kinds: Vec<u64> = tokens().map(hash).collect();
        let (first, count) = (kinds.first().copied(), kinds.len().min(3));
        // Past the first token, only replies and signs count, or every long answer would be new.
        let is_reply = |token: &&str| number(token).is_none_or(|it| it <= 0.0);
        kinds = tokens().filter(is_reply).map(hash).collect();
        kinds.sort_unstable();
        kinds.dedup();
        kinds.truncate(3);
        Self {
            hash: xxh3_64(answer.trim_ascii()),
            kind: FixedState::default().hash_one((first, count, kinds)),
            reply: tokens().take(1).find(is_reply).map_or(0, hash),
            number: tokens().find_map(number),
            height: height(answer),
        }
    }
}

/// A long answer is read only at its ends.
fn height(answer: &[u8]) -> f64 {
    let part = answer.len().min(32 * TOKENS);
    let ends = [&answer[..part], &answer[answer.len() - part..]].map(String::from_utf8_lossy);
    let [start, end] = ends.each_ref().map(|text| text.split_ascii_whitespace());
    // A token that is cut may be the decimals of a small number.
    let tokens =
        start.take(TOKENS).chain(end.skip(1).collect::<Vec<_>>().into_iter().rev().take(TOKENS));
    tokens.filter_map(number).map(f64::abs).fold(0.0, f64::max)
}

fn number(token: &str) -> Option<f64> {
    token.parse().ok().filter(|value: &f64| value.is_finite())
}

/// A short word is its own kind, as is a small number. Other numbers go by their magnitude.
fn kind_of(token: &str) -> (&str, i32) {
    match number(token) {
        Some(value) if value.abs() <= 4.0 => ("", value.ceil() as i32),
        Some(value) => (if value < 0.0 { "-" } else { "+" }, value.abs().log2() as i32 / 2),
        None if token.len() <= LONGEST_REPLY => (token, 0),
        None => ("a long word", 0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_height_is_that_of_the_largest_number_near_either_end() {
        let height = |answer: &str| OutputSignature::of(answer.as_bytes()).height;
        assert_eq!([height("YES\n3 -70 5"), height("NO"), height("")], [70.0, 0.0, 0.0]);
        for pad in 0..12 {
            assert_eq!(height(&format!("{}9{}", "0.123456789 ".repeat(999), " ".repeat(pad))), 9.0);
        }
    }

    #[test]
    fn replies_and_magnitudes_are_kinds_and_mere_values_are_not() {
        let kind = |answer: &str| OutputSignature::of(answer.as_bytes()).kind;
        assert_eq!(kind("1200\n"), kind("1300"));
        assert_eq!(kind("YES\n5 9 7"), kind("YES\n81 6 6 6"));
        let kinds = ["YES", "NO", "-1", "0", "1200", "120000", "7 7 -1"].map(kind);
        assert!(kinds.iter().all(|own| kinds.iter().filter(|other| *other == own).count() == 1));
    }
}
