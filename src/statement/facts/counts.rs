//! How often something occurs: a letter, a value, a line that meets a condition, a kind of query.

use regex_lite::Captures;

use super::compare::joined;
use super::letters::spelling;
use super::subjects::{Wanted, words_of};
use super::{Fact, Findings, Reader};
use crate::statement::layout::kinds::kind_literal;
use crate::statement::math::PartId;
use crate::statement::math::{Math, Op};
use crate::statement::phrases::Cue;

impl Reader<'_> {
    /// Of each letter in the phrase's `what`.
    pub(super) fn letter_counts(&self, phrase: &Captures, found: &Findings) -> Option<Vec<Math>> {
        if let Some(gloss) = words_of(phrase, "gloss") {
            let is_denied = words_of(phrase, "not").is_some();
            return self.glossed_count(gloss, is_denied, found).map(|count| vec![count]);
        }
        let who = self.group(phrase, "who");
        let is_of_each = phrase.name("each").is_some()
            || (phrase.name("among").is_none()
                && who.iter().flat_map(Math::names).any(|name| name.indices.len() == 1));
        let letters =
            self.letters_named(words_of(phrase, "what").or(words_of(phrase, "letter"))?)?;
        let mut counted = self.subjects(phrase, Wanted::Text, found);
        if counted.is_empty() {
            counted = self.subjects(phrase, Wanted::Many, found);
        }
        let count = |id: PartId, letter: &String| match found.texts.contains(&id) {
            true => self.count_of(id, letter, is_of_each),
            false => self.count_in_row(id, letter.parse().ok()?),
        };
        if phrase.name("together").is_some() {
            let counts = counted.iter().map(|&id| count(id, letters.first()?));
            return Some(vec![joined(Op::Add, counts.collect::<Option<Vec<_>>>()?)?]);
        }
        let pairs = counted.iter().flat_map(|&id| letters.iter().map(move |letter| (id, letter)));
        pairs.map(|(id, letter)| count(id, letter)).collect()
    }

    /// That a string has so many of each letter of a list, as in "n zeros and m ones", and no other.
    pub(super) fn tally(&self, phrase: &Captures, found: &Findings) -> Option<Vec<Fact>> {
        let entries = phrase["what"].split(" and ").flat_map(|words| words.split(" , "));
        let entry = |words: &str| {
            let (amount, rest) = words.trim_start_matches("exactly ").split_once(' ')?;
            let amount = self.resolve(self.sentence.amounts(amount).first()?, found)?.pop()?;
            Some((self.letters_named(rest)?.pop()?, amount))
        };
        let entries: Vec<(String, Math)> = entries.map(entry).collect::<Option<_>>()?;
        let alphabet: String = entries.iter().map(|(letter, _)| letter.as_str()).collect();
        let mut facts = Vec::new();
        for id in self.subjects(phrase, Wanted::Text, found) {
            facts.push(Fact::Letters(id, alphabet.clone()));
            for (letter, amount) in &entries {
                let count = self.count_of(id, letter, true)?;
                facts.push(Fact::Holds(count.with(Op::Equal, amount.clone())));
            }
        }
        (!facts.is_empty()).then_some(facts)
    }

    /// The letters that these words quote, or have a name for.
    pub(super) fn letters_named(&self, words: &str) -> Option<Vec<String>> {
        let is_field =
            |value: &Math| value.name().is_some_and(|name| !self.candidates(name).is_empty());
        let is_letter =
            |value: &&Math| value.constant().is_some() || !matches!(value, Math::Apply(..));
        let quoted: Vec<&Math> = self.sentence.values(words).filter(is_letter).collect();
        let named = self.phrases.letters.iter().filter(|(name, _)| name.is_match(words));
        let named: Vec<String> = named.map(|(_, letter)| (*letter).to_owned()).collect();
        match named.is_empty() {
            true if quoted.iter().any(|value| is_field(value)) => None,
            true => quoted.into_iter().map(spelling).collect(),
            false => Some(named),
        }
    }

    /// Of the letter or the value that words such as "black cell" stand for, or of all the others. Strings
    /// that have the same letters are the rows of one board.
    fn glossed_count(&self, gloss: &str, is_denied: bool, found: &Findings) -> Option<Math> {
        let count = |(id, _): (PartId, _)| {
            let (seen, is_text) = (&self.seen[id], found.texts.contains(&id));
            let letters: Vec<String> = match is_text {
                true => self.alphabet_of(id, found),
                false if seen.range == Some((0, 1)) => Vec::from_iter(seen.words.clone()),
                false => return None,
            };
            let meant = self.letter_meant(gloss, &letters)?;
            let counts = letters.iter().filter(|own| (**own == meant) != is_denied).map(|own| {
                if is_text {
                    self.count_of(id, own, false)
                } else {
                    self.count_in_row(id, own.parse().ok()?)
                }
            });
            Some((is_text, joined(Op::Add, counts.collect::<Option<Vec<_>>>()?)?))
        };
        let (are_texts, counts): (Vec<bool>, Vec<Math>) =
            self.layout.fields().filter_map(count).unzip();
        let is_one_board = counts.len() == 1 || !are_texts.contains(&false);
        joined(Op::Add, counts).filter(|_| is_one_board)
    }

    fn count_in_row(&self, id: PartId, value: i128) -> Option<Math> {
        self.layout.row_of(id)?;
        Some(Math::Whole(id).with(Op::Count, Math::Integer(value)))
    }

    fn count_of(&self, id: PartId, letter: &str, is_of_each: bool) -> Option<Math> {
        let letter = Math::Text(letter.parse::<char>().ok()?.into());
        let arguments = vec![Math::Field(id), letter];
        Some(match self.dimensions(id).first() {
            Some(&repeat) if !is_of_each => Math::Over(repeat, Op::Count, arguments),
            _ => Math::Apply(Op::Count, arguments),
        })
    }

    /// Of the queries of the phrase's `kind`, or of the positions at which its `kind3` holds.
    pub(super) fn occurrences(&self, phrase: &Captures, found: &Findings) -> Option<Math> {
        let chains =
            || self.sentence.formulas_in(phrase.name("kind3").map_or("", |it| it.as_str()));
        let before = self.rest.split(&phrase[0]).next()?;
        let has_several_kinds = phrase.name("more").or(phrase.name("more2")).is_some();
        if has_several_kinds || self.phrases.has(Cue::Condition, before) {
            return None;
        }
        if let Some(branch) = self.kind(phrase) {
            return Some(Math::Taken(branch));
        }
        let Some(condition) = self.conjunction(chains()) else { return self.typed_lines(phrase) };
        // In `a + b = c_i` the field that is counted comes last.
        let sides = condition.of(Op::Equal).map(|sides| match sides[0].name() {
            Some(name) if !name.indices.is_empty() => (&sides[0], &sides[1]),
            _ => (&sides[1], &sides[0]),
        });
        if let Some((Math::Name(name), value)) = sides
            && let [id] = self.candidates(name)[..]
            && self.is_every_member(name)
        {
            let is_letter = self.positions(name, id).len() > self.dimensions(id).len();
            if is_letter && found.texts.contains(&id) {
                return self.count_of(id, &spelling(value)?, false);
            }
            if self.layout.row_of(id).is_some() {
                return self.count_in_row(id, value.constant()?);
            }
        }
        let [condition] = &self.resolve(&condition, found)?[..] else { return None };
        let id =
            super::fields_in(condition).max().filter(|&id| self.layout.row_of(id).is_none())?;
        Some(Math::Over(*self.dimensions(id).last()?, Op::Sum, vec![condition.clone()]))
    }

    /// Of the lines whose first value is the phrase's `kind`, where all kinds have one format.
    fn typed_lines(&self, phrase: &Captures) -> Option<Math> {
        let literal = kind_literal(self.sentence, words_of(phrase, "kind")?)?;
        let is_opening = |&(id, _): &(PartId, _)| {
            self.layout.parent(id) == id.checked_sub(1)
                && self.is_many(id)
                && self.seen[id].words.contains(&literal)
                && self.layout.sole_field(id - 1).is_none()
        };
        let (id, _) = self.layout.fields().rfind(is_opening)?;
        let value = literal.parse().map_or(Math::Text(literal), Math::Integer);
        Some(Math::Over(id - 1, Op::Sum, vec![Math::Field(id).with(Op::Equal, value)]))
    }
}
