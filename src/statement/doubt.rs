//! What a draft is unsure of, and how each doubt stands in problem.toml's `unconfirmed`.

use std::fmt::{self, Display};

use super::pattern::Pattern;

const CHECKER: &str = "it may need a `checker`";
const MANY_ANSWERS: &str = ", since more than one answer seems to be right: ";
const INTERACTOR: &str = "it is interactive, so it needs an `interactor`";
const LAYOUT: &str = "the layout: ";
const GUESSED: &str = "guessed";
const STATED_BY_GUESS: &str = " (stated by a guess)";
const FROM_SAMPLES: &str = "guessed from the samples";

static GUESS: Pattern =
    Pattern::new(r"^(the [a-z ]*?)(?: of (\w+))? \((.*)\): (guessed(?: from the samples)?)$");
static UNSET_KEY: Pattern = Pattern::new(r"^(.*): set `([a-z-]+)`$");

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// With the statement's words that allow more than one answer.
    Checker(String),
    Interactor,
    /// A key of problem.toml whose value is not known.
    Key {
        key: String,
        why: String,
    },
    /// Nothing but the samples shows the layout.
    GuessedLayout,
    /// Why the samples do not bear out the layout as the statement gives it.
    UnsureLayout(String),
    Guess(Guess),
    /// Something that valid inputs may have to meet.
    Condition(String),
    /// The same, where the description has a guess at it, and so may allow too little.
    GuessedCondition(String),
}

/// A bound, a length or an alphabet that the statement did not give.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guess {
    /// Such as "the upper bound".
    pub what: String,
    /// Of the value that it belongs to.
    pub name: Option<String>,
    /// As the description has it.
    pub written: String,
    pub is_from_samples: bool,
}

impl Doubt {
    pub fn key(key: &str, why: &str) -> Self {
        Self::Key { key: key.to_owned(), why: why.to_owned() }
    }

    /// A guess about the input as a whole.
    pub(super) fn guess(what: &str, written: &str) -> Self {
        let (what, written) = (what.to_owned(), written.to_owned());
        Self::Guess(Guess { what, name: None, written, is_from_samples: false })
    }

    /// An entry of a stored problem.toml. One in the user's own words is a condition.
    pub fn read(entry: &str) -> Self {
        if let Some(rest) = entry.strip_prefix(CHECKER) {
            Self::Checker(rest.trim_start_matches(MANY_ANSWERS).to_owned())
        } else if entry.starts_with(INTERACTOR) {
            Self::Interactor
        } else if let Some(why) = entry.strip_prefix(LAYOUT) {
            match why {
                FROM_SAMPLES => Self::GuessedLayout,
                _ => Self::UnsureLayout(why.to_owned()),
            }
        } else if let Some(words) = entry.strip_suffix(STATED_BY_GUESS) {
            Self::GuessedCondition(words.to_owned())
        } else if let Some(found) = GUESS.captures(entry) {
            Self::Guess(Guess {
                what: found[1].to_owned(),
                name: found.get(2).map(|name| name.as_str().to_owned()),
                written: found[3].to_owned(),
                is_from_samples: &found[4] == FROM_SAMPLES,
            })
        } else if let Some(found) = UNSET_KEY.captures(entry) {
            Self::key(&found[2], &found[1])
        } else {
            Self::Condition(entry.to_owned())
        }
    }

    /// Whether an input that the description allows may be invalid because of it.
    pub fn bears_on_inputs(&self) -> bool {
        !matches!(self, Self::Checker(_) | Self::Interactor | Self::Key { .. })
    }

    /// Whether it is a guess that the description no longer holds.
    pub fn is_overruled_by(&self, description: &str) -> bool {
        let Self::Guess(Guess { name: Some(name), written, .. }) = self else { return false };
        // Such as "1 to 100 digits", which no description spells so.
        let is_in_words = written.contains(" to ") || written.starts_with("a ");
        let label = format!("{name}:");
        let mut items =
            description.lines().filter_map(|line| Some(&line[word_at(line, &label)?..])).peekable();
        let holds = |item: &str| word_at(item, written).is_some() || item.contains("permutation(");
        !is_in_words && items.peek().is_some() && !items.any(holds)
    }
}

impl Display for Doubt {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Checker(words) => write!(out, "{CHECKER}{MANY_ANSWERS}{words}"),
            Self::Interactor => {
                write!(out, "{INTERACTOR}, and an `input` that describes what the interactor reads")
            }
            Self::Key { key, why } => write!(out, "{why}: set `{key}`"),
            Self::GuessedLayout => write!(out, "{LAYOUT}{FROM_SAMPLES}"),
            Self::UnsureLayout(why) => write!(out, "{LAYOUT}{why}"),
            Self::Guess(Guess { what, name, written, is_from_samples }) => {
                let owner = name.as_ref().map(|name| format!(" of {name}")).unwrap_or_default();
                let source = if *is_from_samples { FROM_SAMPLES } else { GUESSED };
                write!(out, "{what}{owner} ({written}): {source}")
            }
            Self::Condition(words) => out.write_str(words),
            Self::GuessedCondition(words) => write!(out, "{words}{STATED_BY_GUESS}"),
        }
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
