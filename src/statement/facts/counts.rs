//! How often something occurs: a letter, a value, a line that meets a condition, a kind of query.

use regex_lite::Captures;

use super::letters::spelling;
use super::subjects::{Wanted, words_of};
use super::{Findings, Reader};
use crate::statement::layout::kinds::kind_literal;
use crate::statement::math::PartId;
use crate::statement::math::{Math, Op};

impl Reader<'_> {
    /// Of each letter in the phrase's `what`.
    pub(super) fn letter_counts(&self, phrase: &Captures, found: &Findings) -> Option<Vec<Math>> {
        if let Some(gloss) = words_of(phrase, "gloss") {
            return self.glossed_count(gloss, found).map(|count| vec![count]);
        }
        let who = self.group(phrase, "who");
        let is_of_each = phrase.name("each").is_some()
            || (phrase.name("among").is_none()
                && who.iter().flat_map(Math::names).any(|name| name.indices.len() == 1));
        let mut what = self.group(phrase, "what");
        // "One `S` and one `G`"
        what.retain(|value| value.constant().is_none());
        let is_field =
            |value: &Math| value.name().is_some_and(|name| !self.candidates(name).is_empty());
        if what.iter().any(is_field) {
            return None;
        }
        let letters: Vec<String> = what.iter().map(spelling).collect::<Option<_>>()?;
        let texts = self.subjects(phrase, Wanted::Text, found);
        let counts = |id| letters.iter().map(move |letter| self.count_of(id, letter, is_of_each));
        texts.into_iter().flat_map(counts).collect()
    }

    /// Of the letter or the value that words such as "black cell" stand for.
    fn glossed_count(&self, gloss: &str, found: &Findings) -> Option<Math> {
        let count = |(id, _): (PartId, _)| {
            let seen = &self.seen[id];
            if found.texts.contains(&id) {
                let letters: Vec<String> = seen.letters.iter().map(char::to_string).collect();
                return self.count_of(id, &self.letter_meant(gloss, &letters)?, false);
            }
            let is_binary = self.layout.row_of(id).is_some() && seen.range == Some((0, 1));
            let value = self
                .letter_meant(gloss, &Vec::from_iter(seen.words.clone()))
                .filter(|_| is_binary)?;
            Some(Math::Whole(id).with(Op::Count, Math::Integer(value.parse().ok()?)))
        };
        let mut counts = self.layout.fields().filter_map(count);
        counts.next().filter(|_| counts.next().is_none())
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
        if has_several_kinds
            || before.split(' ').any(|word| matches!(word, "if" | "when" | "whether"))
        {
            return None;
        }
        if let Some(branch) = self.kind(phrase) {
            return Some(Math::Taken(branch));
        }
        let Some(condition) = self.conjunction(chains()) else { return self.typed_lines(phrase) };
        if let Some([Math::Name(name), value]) = condition.of(Op::Equal)
            && let [id] = self.candidates(name)[..]
            && self.positions(name, id).iter().all(|index| self.is_running(index))
        {
            let is_letter = self.positions(name, id).len() > self.dimensions(id).len();
            if is_letter && found.texts.contains(&id) {
                return self.count_of(id, &spelling(value)?, false);
            }
            if self.layout.row_of(id).is_some() {
                let arguments = vec![Math::Whole(id), Math::Integer(value.constant()?)];
                return Some(Math::Apply(Op::Count, arguments));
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
