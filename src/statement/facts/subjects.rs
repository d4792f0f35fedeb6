//! What a phrase is said of, where it does not name that itself.

use super::names::general;
use super::{BLANK, Findings, Place, Reader};
use crate::statement::math::{Math, Op, PartId};
use crate::statement::phrases::Cue;
use crate::statement::words::{self, LIST_WORDS};
use regex_lite::Captures;

/// The words of a group. Where a pattern has it twice, the second's name ends in 2.
pub(super) fn words_of<'p>(phrase: &Captures<'p>, name: &str) -> Option<&'p str> {
    Some(phrase.name(name).or_else(|| phrase.name(&format!("{name}2")))?.as_str())
}

/// Whether a phrase says that something equals a value, or with `not` that it does not.
pub(super) fn equality(phrase: &Captures) -> Op {
    if words_of(phrase, "not").is_some() { Op::Unequal } else { Op::Equal }
}

impl Reader<'_> {
    pub(super) fn group(&self, phrase: &Captures, name: &str) -> Vec<Math> {
        self.gathered(self.sentence.amounts(words_of(phrase, name).unwrap_or_default()))
    }

    pub(super) fn fields_of(&self, values: &[Math]) -> Vec<PartId> {
        if values.iter().any(|value| self.is_part_of_row(value)) {
            return Vec::new();
        }
        let values: Vec<_> = values.iter().map(general).collect();
        values.iter().flat_map(Math::names).flat_map(|name| self.candidates(name)).collect()
    }

    /// The fields that a phrase is about: those it names, those named right after it, those that
    /// its sentence declares or opens with, and failing all that those last told of.
    pub(super) fn subjects(
        &self,
        phrase: &Captures,
        wanted: Wanted,
        found: &Findings,
    ) -> Vec<PartId> {
        let named = [self.group(phrase, "who"), self.group(phrase, "named")].concat();
        let unnamed = words_of(phrase, "unnamed");
        let adds_more = |words| {
            [Cue::Derived, Cue::Alarm, Cue::Caution].iter().any(|cue| self.phrases.has(*cue, words))
        };
        if unnamed.is_some_and(adds_more) {
            return Vec::new();
        }
        if !named.is_empty() {
            return self.fields_of(&named);
        }
        if let Some(words) = unnamed {
            let opening = self.grammatical_subject(phrase).filter(|ids| !ids.is_empty());
            return opening.unwrap_or_else(|| self.unbounded(words, wanted, found));
        }
        let suits = |id: &PartId| match wanted {
            Wanted::Number => !found.texts.contains(id),
            Wanted::Text => found.texts.contains(id),
            Wanted::Many => {
                self.layout.repeats_around(*id).next().is_some()
                    && (self.is_many(*id) || found.texts.contains(id))
            }
        };
        let listed = |shape: &str, skipped: usize| {
            let is_name = |word: &&str| {
                self.sentence.values(word).any(|value| value.names().next().is_some())
            };
            let words = shape
                .split_whitespace()
                .enumerate()
                .skip_while(|(at, word)| *at < skipped && !is_name(word));
            let list = words
                .map(|(_, word)| word)
                .take_while(|word| is_name(word) || LIST_WORDS.contains(word));
            self.fields_of(
                &list.flat_map(|word| self.sentence.values(word).cloned()).collect::<Vec<_>>(),
            )
        };
        let after = self.rest.split_once(phrase[0].trim()).map_or("", |(_, after)| after);
        let all = || self.layout.fields().map(|(id, _)| id).filter(suits);
        let told = |id: PartId| self.layout.sentence_of(id);
        let latest = match self.place {
            Place::Input(number) => all().filter_map(told).filter(|&told| told <= number).max(),
            _ => None,
        };
        let is_general = phrase.name("everyone").is_some();
        let mut opening =
            self.grammatical_subject(phrase).unwrap_or_else(|| listed(&self.sentence.shape, 4));
        if wanted == Wanted::Text && self.place == Place::Constraints {
            // A string of digits looks like a number until it is said to be text.
            opening.retain(|id| self.seen[*id].decimals == 0);
            if !opening.is_empty() && self.sentence.shape.trim_start().starts_with(words::is_mark) {
                return opening;
            }
        }
        let tiers = [
            all().filter(|_| is_general).collect(),
            listed(after, 1),
            self.declared().collect(),
            opening,
            all()
                .filter(|&id| {
                    latest.is_some()
                        && told(id) == latest
                        && !(wanted == Wanted::Text && self.is_about_all(phrase))
                })
                .collect(),
            all().filter(|_| wanted == Wanted::Text || all().count() == 1).collect::<Vec<_>>(),
        ];
        let suited = tiers.into_iter().map(|ids| ids.into_iter().filter(suits).collect::<Vec<_>>());
        suited.into_iter().find(|ids| !ids.is_empty()).unwrap_or_default()
    }

    /// The last names before the phrase that have a verb of their own.
    pub(super) fn grammatical_subject(&self, phrase: &Captures) -> Option<Vec<PartId>> {
        let shape = &self.sentence.shape;
        // Earlier rules may have blanked some of its words.
        let unread = phrase[0].rsplit(BLANK.trim()).find(|words| !words.trim().is_empty())?;
        let before = &shape[..shape.rfind(unread.trim())?];
        let mut marks = before.char_indices().rev().filter(|(_, mark)| words::is_mark(*mark));
        let (end, _) = marks
            .find(|(at, mark)| self.phrases.has(Cue::Verb, &before[at + mark.len_utf8()..]))?;
        let is_listed = |word: &&str| word.starts_with(words::is_mark) || LIST_WORDS.contains(word);
        let list = before[..end]
            .split_whitespace()
            .rev()
            .take_while(is_listed)
            .chain(before[end..].split(' ').take(1));
        Some(self.fields_of(
            &list.flat_map(|word| self.sentence.values(word).cloned()).collect::<Vec<_>>(),
        ))
    }

    /// An alphabet that is given apart from any one string is that of all.
    pub(super) fn is_about_all(&self, phrase: &Captures) -> bool {
        phrase.name("what").is_some() && phrase.name("range").is_none()
    }

    /// The first field of the only repeat that has several on a line.
    pub(super) fn only_lines(&self) -> Option<PartId> {
        let mut firsts = self.layout.fields().map(|(id, _)| id).filter(|&id| {
            self.is_many(id)
                && self.layout.parent(id) == id.checked_sub(1)
                && self.layout.sole_field(id - 1).is_none()
        });
        firsts.next().filter(|_| firsts.next().is_none())
    }
}

/// What a rule can be said of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Number,
    Text,
    Many,
}
