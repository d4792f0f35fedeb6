//! The entries of `unconfirmed`: how each kind is worded, and told from its words again.

use super::pattern::Pattern;

const CHECKER: &str = "it may need a `checker`";
const INTERACTOR: &str = "it is interactive, so it needs an `interactor`";
const LAYOUT: &str = "the layout: ";
pub(super) const FROM_SAMPLES: &str = "guessed from the samples";

static GUESS: Pattern =
    Pattern::new(r"^the [a-z ]*?(?: of (\w+))? \((.*)\): guessed(?: from the samples)?$");
static UNSET_KEY: Pattern = Pattern::new(r": set `([a-z-]+)`$");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt<'e> {
    Checker,
    Interactor,
    /// A key of problem.toml whose value is not known.
    Key(&'e str),
    Layout {
        is_guessed: bool,
    },
    /// A bound, a length or an alphabet that the statement did not give, as the description has it.
    Guess {
        name: Option<&'e str>,
        written: &'e str,
    },
    /// Something that valid inputs may have to meet.
    Condition,
}

impl<'e> Doubt<'e> {
    pub fn of(entry: &'e str) -> Self {
        let group = |found: &regex_lite::Captures<'e>, index| Some(found.get(index)?.as_str());
        if entry.starts_with(CHECKER) {
            Self::Checker
        } else if entry.starts_with(INTERACTOR) {
            Self::Interactor
        } else if let Some(why) = entry.strip_prefix(LAYOUT) {
            Self::Layout { is_guessed: why == FROM_SAMPLES }
        } else if let Some(found) = GUESS.captures(entry) {
            Self::Guess { name: group(&found, 1), written: group(&found, 2).unwrap_or_default() }
        } else {
            UNSET_KEY
                .captures(entry)
                .and_then(|found| group(&found, 1))
                .map_or(Self::Condition, Self::Key)
        }
    }

    /// Whether an input that the description allows may be invalid because of it.
    pub fn bears_on_inputs(self) -> bool {
        matches!(self, Self::Layout { .. } | Self::Guess { .. } | Self::Condition)
    }

    /// Whether it is a guess that the description no longer holds.
    pub fn is_overruled_by(self, description: &str) -> bool {
        let Self::Guess { name: Some(name), written } = self else { return false };
        // Such as "1 to 100 digits", which no description spells so.
        let is_in_words = written.contains(" to ") || written.starts_with("a ");
        let label = format!("{name}:");
        let mut items =
            description.lines().filter_map(|line| Some(&line[word_at(line, &label)?..])).peekable();
        let holds = |item: &str| word_at(item, written).is_some() || item.contains("permutation(");
        !is_in_words && items.peek().is_some() && !items.any(holds)
    }
}

/// Where these characters stand in a line of a description, as no part of something longer.
fn word_at(line: &str, word: &str) -> Option<usize> {
    let is_apart = |next: Option<char>| next.is_none_or(|it| " ,;(){}".contains(it));
    let stands_alone = |at: &usize| {
        is_apart(line[..*at].chars().last()) && is_apart(line[at + word.len()..].chars().next())
    };
    line.match_indices(word).map(|(at, _)| at).find(stands_alone)
}

pub(super) fn of_checker(words: &str) -> String {
    format!("{CHECKER}, since more than one answer seems to be right: {words}")
}

pub(super) fn of_interactor() -> String {
    format!("{INTERACTOR}, and an `input` that describes what the interactor reads")
}

pub(super) fn of_layout(why: &str) -> String {
    format!("{LAYOUT}{why}")
}

pub fn of_key(why: &str, key: &str) -> String {
    format!("{why}: set `{key}`")
}
