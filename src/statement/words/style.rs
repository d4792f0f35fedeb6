//! Tells names from words where a statement does not mark its formulas, and restores the indices
//! and powers that copying has flattened: `ai` was `a_i`, and `109` was `10^9`.

use std::collections::HashSet;

use crate::statement::math::{Math, Name, Op};
use crate::statement::pattern::Pattern;

static SHORT_WORD: Pattern = Pattern::new(r"[a-zA-Z]+\d*");
static IN_FULL: Pattern = Pattern::new(r"\b[1-9]\d*(?:(?:[, ]000){2,}|0[, ]?000)\b");
static FLAT_NAME: Pattern = Pattern::new(
    r"^(?:([qQ]uery|[cC]ase|test(?:case)?|type|event)(\d|[ijkA-Z])\b|([a-zA-Z])(\w{1,3})\b)",
);
static FLAT_REST: Pattern = Pattern::new(r"^(?:[-+]\d\b)?(?:,(\d|[a-zA-Z]\w?)(?:[-+]\d)?\b)?");
static COMPOUND: Pattern = Pattern::new(r"^-[a-z]{3}");
static ARTICLE: Pattern = Pattern::new(r#"^ +(?:[$"'`\d]|[a-zA-Z]+\b)"#);
static AFTER_NAME: Pattern = Pattern::new(
    r"^ +(?:(?:and|or|is|are|of|to|in|has|over|lines|integers|consist\w*|contains|denot\w+|does|[A-Z]\w?|[b-z])\b)",
);

const COMMON_WORDS: &str = "an as at be by do if in is it no of on or so to up we all and any \
    are but can for has its let may non not odd one out per row sum the two was you";

#[derive(Default)]
pub(in crate::statement) struct Style {
    /// Whether formulas stand between dollar signs.
    is_delimited: bool,
    /// Whether no power is marked as one.
    has_flat_powers: bool,
    /// The largest round number that is written in full, as the page would not write a power.
    largest_in_full: i128,
    has_flat_indices: bool,
    /// Short words that stand next to a sign somewhere, as `nm` or `ai` do.
    operands: HashSet<String>,
    /// The letters that are seen with an index.
    indexed: HashSet<char>,
}

impl Style {
    /// The style of formulas that are known to be well marked.
    pub fn marked() -> Self {
        Self { is_delimited: true, ..Self::default() }
    }

    pub fn of(text: &str, has_flat_powers: bool) -> Self {
        let mut style = Self {
            is_delimited: text.matches('$').count() >= 2,
            has_flat_powers,
            largest_in_full: (IN_FULL.find_iter(text))
                .filter_map(|number| number.as_str().replace([',', ' '], "").parse().ok())
                .max()
                .unwrap_or(0),
            has_flat_indices: !text.contains('_'),
            ..Self::default()
        };
        for found in SHORT_WORD.find_iter(text) {
            let (word, signs) =
                (found.as_str(), ['≤', '<', '≥', '>', '≠', '=', '|', '×', '…', '∈']);
            let before = text[..found.start()].trim_end_matches([' ', ',']);
            let after = text[found.end()..].trim_start_matches([' ', ',']);
            let is_operand = before.ends_with(signs) || after.starts_with(signs);
            let is_common = is_common(word);
            let has_index = word.len() == 2 && word.ends_with(['1', 'i', 'j']);
            if has_index {
                style.indexed.extend(word.chars().next());
            }
            let is_ranged = before.ends_with(['≤', '<']) && after.starts_with(['≤', '<']);
            if (is_operand && !is_common && (word.len() <= 3 || is_ranged)) || has_index {
                style.operands.insert(word.to_owned());
            }
        }
        style
    }

    /// The name that `rest` starts with, if it is one, and its length.
    pub fn flattened_name(
        &self,
        before: &str,
        rest: &str,
        in_formula: bool,
    ) -> Option<(Name, usize)> {
        let word = SHORT_WORD.find(&rest[..rest.find([' ', '$']).unwrap_or(rest.len())])?.as_str();
        let after = &rest[word.len()..];
        if self.has_flat_indices
            && let Some(found) = self.with_flat_index(before, rest, in_formula)
        {
            return Some(found);
        }
        let is_name = match word {
            _ if in_formula => true,
            // "t-shirts"
            _ if self.is_delimited && word.len() == 1 && COMPOUND.is_match(after) => false,
            "a" | "A" | "I" => {
                let next =
                    &after[..after.char_indices().nth(16).map_or(after.len(), |(end, _)| end)];
                !ARTICLE.is_match(next) || (AFTER_NAME.is_match(next) && !self.is_delimited)
            }
            "s" if before.ends_with(['\'', '`'])
                || (before.ends_with('(') && after.starts_with(')')) =>
            {
                false
            }
            _ if word.len() == 1 => {
                !(after.starts_with(".e.") || after.starts_with(".g.") || before.ends_with('.'))
            }
            _ => word.ends_with(|last: char| last.is_ascii_digit()) || self.operands.contains(word),
        };
        is_name.then(|| (Name::plain(word), word.len()))
    }

    fn with_flat_index(&self, before: &str, rest: &str, in_formula: bool) -> Option<(Name, usize)> {
        let start = &rest[..rest.char_indices().nth(16).map_or(rest.len(), |(end, _)| end)];
        let found = FLAT_NAME.captures(start)?;
        let (base, index) =
            (found.get(1).or(found.get(3))?.as_str(), found.get(2).or(found.get(4))?.as_str());
        let word = &found[0];
        let follows_dots = before.trim_end_matches([' ', ',', '$', '<', '≤']).ends_with('…');
        let is_common = is_common(word);
        let is_size = index.len() <= 2 && index.chars().any(|own| !own.is_ascii_lowercase());
        let is_indexed = base.len() > 1
            || index.bytes().all(|own| own.is_ascii_digit())
            || (base.chars().all(|first| self.indexed.contains(&first))
                && (in_formula
                    || follows_dots
                    || self.operands.contains(word)
                    || (is_size && !is_common)));
        if !is_indexed {
            return None;
        }
        let tail = FLAT_REST.captures(&start[word.len()..])?;
        // In `x1,y1` the comma parts two names, and in `a1,2` two indices.
        let second = tail
            .get(1)
            .filter(|second| second.len() == 1 && self.is_index(second.as_str(), follows_dots));
        let end = match (tail.get(1), second) {
            (Some(unrelated), None) => unrelated.start() - 1,
            _ => tail[0].len(),
        };
        let written = format!("{index}{}", &tail[0][..end]);
        let indices = match written.as_bytes() {
            [b'i', _] => written.chars().map(String::from).collect(),
            _ => written.split(',').map(str::to_owned).collect(),
        };
        Some((Name { base: base.to_owned(), indices }, word.len() + end))
    }

    fn is_index(&self, written: &str, follows_dots: bool) -> bool {
        follows_dots || Name::is_running(written) || written.parse::<u8>().is_ok()
    }

    /// What a number that may have lost a superscript stands for, and whether that is in doubt.
    /// `is_factor` if a times sign is before it.
    pub fn flattened_power(&self, value: i128, is_factor: bool) -> Option<(Math, bool)> {
        let (base, power, is_doubtful) = match value {
            _ if !self.has_flat_powers => return None,
            102..=109 => (10, value - 100, value == 102),
            1010..=1018 => (10, value - 1000, false),
            215..=232 | 260..=264 => (2, value - 200, true),
            _ => return None,
        };
        let power = Math::Integer(base).with(Op::Power, Math::Integer(power));
        match power.constant() <= Some(self.largest_in_full) && !is_factor {
            true => Some((Math::Integer(value), true)),
            false => Some((power, is_doubtful)),
        }
    }
}

fn is_common(word: &str) -> bool {
    let is_in_capitals = word.bytes().skip(1).any(|letter| letter.is_ascii_uppercase());
    !is_in_capitals
        && COMMON_WORDS.split_whitespace().any(|common| word.eq_ignore_ascii_case(common))
}
