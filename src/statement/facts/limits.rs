//! Limits in words, such as "at most 100", on a value, a length, a sum or a count.

use super::compare::{compared, joined, with_digits, without_magnitude};
use super::subjects::{Wanted, words_of};
use super::{Fact, Findings, Reader};
use crate::statement::math::PartId;
use crate::statement::math::{Math, Op};
use crate::statement::phrases::Measure;
use regex_lite::Captures;

impl Reader<'_> {
    /// How the subject compares to each value of the phrase's range. A bare value is an equality.
    pub(super) fn limits(&self, phrase: &Captures) -> Vec<(char, Math)> {
        let range = words_of(phrase, "range").unwrap_or_default();
        let mut rest = range.to_owned();
        let mut limits = Vec::new();
        for (pattern, signs) in &self.phrases.limits {
            for found in pattern.find_iter(&rest.clone()) {
                limits.extend(signs.chars().zip(self.sentence.amounts(found.as_str())));
                rest = rest.replacen(found.as_str(), "", 1);
            }
        }
        // "From 1 to 100", less its first word.
        if let (true, [low, high]) = (limits.is_empty(), &self.sentence.amounts(&rest)[..]) {
            return vec![('≥', low.clone()), ('≤', high.clone())];
        }
        let bare = if phrase.name("neither").is_some() { '≤' } else { '=' };
        let sign = limits.last().map_or(bare, |(sign, _)| *sign);
        let implied = [("natural", '≥', 0), ("some", '≥', 1), ("once", '=', 1)].into_iter();
        let implied = implied.filter(|(group, ..)| words_of(phrase, group).is_some());
        limits.extend(implied.map(|(_, sign, value)| (sign, Math::Integer(value))));
        limits.extend(self.group(phrase, "least").into_iter().map(|least| ('≥', least)));
        limits.extend(self.sentence.amounts(&rest).into_iter().map(|value| (sign, value)));
        limits
    }

    /// What a phrase takes this measure of, for each of its subjects.
    pub(super) fn measured(
        &self,
        measure: Measure,
        phrase: &Captures,
        found: &Findings,
    ) -> Option<Vec<Math>> {
        // In "the sum of |s| = n" either side will do.
        let equations = self.sentence.formulas_in(words_of(phrase, "equation").unwrap_or_default());
        let sides = equations.filter(|it| it.signs == ['=']).map(|it| it.lists[0][0].clone());
        let who = [self.group(phrase, "who"), self.group(phrase, "also"), sides.collect()].concat();
        if who.iter().any(|value| value.names().next().is_none()) {
            return None;
        }
        let each = |wanted| self.subjects(phrase, wanted, found).into_iter().map(Math::Field);
        Some(match measure {
            Measure::Value if words_of(phrase, "magnitude").is_some() => {
                each(Wanted::Number).map(|value| value.under(Op::Abs)).collect()
            }
            Measure::Value if who.is_empty() => each(Wanted::Number).collect(),
            Measure::Value => who
                .iter()
                .map(|value| self.resolve(value, found))
                .collect::<Option<Vec<_>>>()?
                .concat(),
            Measure::Length => {
                // Of an array it is the count, but a single token that has a length is text.
                let is_text = |id: &PartId| {
                    found.texts.contains(id)
                        || (!who.is_empty()
                            && self.layout.row_of(*id).is_none()
                            && !self.is_many(*id))
                };
                let texts = each(Wanted::Text)
                    .filter(|text| matches!(text, Math::Field(id) if is_text(id)));
                texts.map(|text| text.under(Op::Len)).collect()
            }
            Measure::Total if phrase.name("noun").is_some() => {
                vec![self.total(Math::Field(self.count_of_noun(&phrase["noun"])?))?]
            }
            Measure::Total if who.is_empty() => {
                each(Wanted::Many).map(|term| self.total(term)).collect::<Option<_>>()?
            }
            Measure::Total => {
                let totals =
                    who.iter().map(|term| self.resolve(&term.clone().under(Op::Sum), found));
                totals.collect::<Option<Vec<_>>>()?.concat()
            }
            Measure::TotalLength => self.total_lengths(phrase, found)?,
            Measure::Count => self.letter_counts(phrase, found)?,
            Measure::Occurrences => vec![self.occurrences(phrase, found)?],
        })
    }

    /// Of each string that a phrase names, or else of all that it speaks of together.
    fn total_lengths(&self, phrase: &Captures, found: &Findings) -> Option<Vec<Math>> {
        let fields = || self.layout.fields().map(|(id, _)| id);
        // Arrays have lengths too.
        if found.texts.is_empty() {
            let counts: Vec<Math> = fields().filter_map(|id| self.layout.row_length(id)).collect();
            let [count] = &counts[..] else { return None };
            return Some(vec![self.total(count.clone())?]);
        }
        let mut named = self.fields_of(&self.sentence.amounts(&phrase[0]));
        named.retain(|id| found.texts.contains(id));
        let texts = match phrase.name("all").filter(|_| self.declared().next().is_none()) {
            _ if !named.is_empty() => named,
            Some(_) => fields().filter(|id| found.texts.contains(id)).collect(),
            None => self.subjects(phrase, Wanted::Text, found),
        };
        let totals = texts.into_iter().filter_map(|id| self.total(Math::Field(id).under(Op::Len)));
        Some(match phrase.name("who") {
            Some(_) => totals.collect(),
            None => Vec::from_iter(joined(Op::Add, totals)),
        })
    }

    pub(super) fn within(
        &self,
        measure: Measure,
        phrase: &Captures,
        limits: &[(char, Math)],
        found: &Findings,
    ) -> Option<Vec<Fact>> {
        let measured = self.measured(measure, phrase, found)?;
        // "n lines of m letters, and a word of length k" gives each its own.
        let has_length = |length: &Math| matches!(length.of(Op::Len), Some([Math::Field(id)]) if self.layout.field(*id).is_some_and(|field| field.length.is_some()));
        if phrase.name("who").is_none()
            && measured.len() > 1
            && measured.iter().all(has_length)
            && limits.iter().all(|(sign, _)| *sign == '=')
        {
            return Some(Vec::new());
        }
        let is_respective = measure == Measure::Total
            && limits.len() > 1
            && limits.len() == measured.len()
            && limits[0].0 == limits[1].0;
        if !is_respective {
            return self.limited(&measured, limits, found);
        }
        let each = measured.chunks(1).zip(limits.chunks(1));
        let facts: Option<Vec<_>> =
            each.map(|(own, limit)| self.limited(own, limit, found)).collect();
        Some(facts?.concat())
    }

    /// That each of the values meets each limit.
    pub(super) fn limited(
        &self,
        measured: &[Math],
        limits: &[(char, Math)],
        found: &Findings,
    ) -> Option<Vec<Fact>> {
        let mut facts = Vec::new();
        for (sign, limit) in limits {
            let limit = self.resolve(limit, found)?.pop()?;
            let own = measured.iter().filter(|value| **value != limit);
            let conditions = own.map(|value| compared(value.clone(), *sign, limit.clone()));
            facts.extend(conditions.flat_map(without_magnitude).map(Fact::Holds));
        }
        (!measured.is_empty()).then(|| with_digits(facts))
    }
}

/// The limit of the latest sum.
pub(super) fn last_total(found: &Findings) -> Option<Math> {
    found.claims.iter().rev().flat_map(|claim| &claim.facts).find_map(|fact| match fact {
        Fact::Holds(Math::Apply(Op::AtMost, sides))
            if matches!(sides[0], Math::Over(_, Op::Sum, _)) =>
        {
            Some(sides[1].clone())
        }
        _ => None,
    })
}
