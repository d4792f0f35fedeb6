//! Which values a limit is on, where it does not name them: "all the coordinates", "each word".

use super::names::general;
use super::subjects::Wanted;
use super::{Fact, Findings, Place, Reader, prefer};
use crate::statement::math::{Math, Op, PartId};
use crate::statement::phrases::Cue;
use crate::statement::words::Sentence;

impl Reader<'_> {
    /// Of the values that the `words` could be of, those that still lack a limit.
    pub(super) fn unbounded(&self, words: &str, wanted: Wanted, found: &Findings) -> Vec<PartId> {
        let is_text = wanted == Wanted::Text;
        let told = |id: PartId| self.layout.sentence_of(id);
        let is_suited = |id: &PartId| found.texts.contains(id) == is_text;
        let is_open = |id: PartId| !self.has_limit(id, found);
        let generic = self.phrases.cue(Cue::Generic).captures(words);
        let mut ids: Vec<PartId> = self.declared().filter(is_suited).collect();
        if !ids.is_empty() {
            prefer(&mut ids, is_open);
            // "The points (from 1 to 9) and the round (from 1 to m)"
            let limits = self.phrases.cue(Cue::Limit).find_iter(&self.rest).count();
            if limits > 1 && ids.len() > 1 && !is_text {
                ids.truncate(usize::from(limits == ids.len()));
            }
            return ids;
        }
        ids.extend(self.layout.fields().map(|(id, _)| id).filter(is_suited));
        ids.retain(|&id| is_open(id) && !self.is_told_later(id));
        if generic.as_ref().is_some_and(|words| words.name("coordinates").is_some()) {
            prefer(&mut ids, |id| self.is_coordinate(id));
        }
        let latest = ids.iter().copied().map(told).max().flatten();
        let is_of_any = generic.is_some() || is_text;
        if self.place != Place::Constraints
            && !(is_of_any && self.phrases.has(Cue::Universal, words))
        {
            ids.retain(|&id| told(id) == latest);
        }
        // "The weights" may be only one of several values that have names.
        let is_unnamed = |id: PartId| self.layout.field(id).is_some_and(|own| own.is_unnamed);
        let are_alike = ids.iter().all(|&id| is_unnamed(id) && told(id) == latest);
        if is_of_any || are_alike || ids.len() == 1 { ids } else { Vec::new() }
    }

    /// Whether something else gives the field, or its length, an upper bound.
    fn has_limit(&self, id: PartId, found: &Findings) -> bool {
        let Some(field) = self.layout.field(id) else { return true };
        let is_bounded = |sentence: &Sentence| {
            let is_own = |side: &Math| {
                let side = side.of(Op::Abs).map_or(side, |inner| &inner[0]);
                general(side).name().is_some_and(|name| self.candidates(name).contains(&id))
            };
            sentence.formulas.iter().any(|chain| {
                let lesser = chain.lists.iter().zip(&chain.signs);
                lesser.filter(|(_, sign)| "<≤∈".contains(**sign)).any(|it| it.0.iter().any(is_own))
            })
        };
        let is_limit = |fact: &Fact| match fact {
            Fact::Holds(Math::Apply(Op::Less | Op::AtMost | Op::Equal, sides)) => {
                [Math::Field(id), Math::Field(id).under(Op::Len)].contains(&sides[0])
            }
            Fact::Among(own, _) => *own == id && !found.texts.contains(&id),
            _ => false,
        };
        field.length.is_some()
            || self.statement.input.iter().chain(self.statement.constraints).any(is_bounded)
            || found.facts().any(is_limit)
    }

    /// Whether a formula of this sentence gives the field this lower bound.
    pub(super) fn has_least(&self, id: PartId, least: i128) -> bool {
        self.sentence.formulas.iter().any(|chain| {
            chain.signs.first() == Some(&'≤')
                && chain.lists[0] == [Math::Integer(least)]
                && self.fields_of(&chain.lists[1]).contains(&id)
        })
    }

    pub(super) fn is_coordinate(&self, id: PartId) -> bool {
        let base = self.layout.field(id).map(|field| field.name.base.to_lowercase());
        matches!(base.as_deref(), Some("x" | "y" | "z"))
    }
}
