//! The little that is taken from a statement's story.

use std::collections::HashSet;

use super::{BLANK, Claim, Fact, Findings, Origin, Reader, Trait, fields, fields_in};
use crate::statement::math::PartId;
use crate::statement::math::{Math, Op};
use crate::statement::phrases::{Cue, Edges, Meaning, Measure};

impl Reader<'_> {
    /// The story is read only for what it says in introducing the input, and for bounds that
    /// nothing else gives.
    pub(super) fn read_story(&mut self, found: &mut Findings) {
        let has_many =
            self.layout.fields().any(|(id, _)| self.is_many(id) || found.texts.contains(&id));
        let opening = self.phrases.cue(Cue::Introduces).find(&self.sentence.shape);
        if let Some(opening) = opening.filter(|_| has_many) {
            use Meaning::*;
            // What follows the thing that is given is about the task, or may be.
            let shape = &self.sentence.shape;
            let up_to = |cue| {
                self.phrases
                    .cue(cue)
                    .find_at(shape, opening.end())
                    .map_or(shape.len(), |it| it.start())
            };
            let (task, clause) = (up_to(Cue::Task), up_to(Cue::Clause));
            self.rest = shape[..task.min(clause)].to_owned();
            self.apply_rules(found, |meaning| {
                matches!(
                    meaning,
                    Nothing
                        | Letters
                        | FirstLetters
                        | Distinct
                        | DistinctTuples
                        | Permutation
                        | Balanced
                        | Graph(_)
                        | Convex
                        | Numbered
                        | Within(Measure::Length)
                )
            });
            self.rest += &shape[task.min(clause)..task];
            if self.phrases.has(Cue::Property, &self.rest) && !self.is_told_elsewhere(found) {
                found.unread.push(self.sentence.text.clone());
            }
        }
        if has_many && self.is_plain_assertion() {
            self.read_connectedness(found);
            let is_stated = |fact: &Fact| match fact {
                Fact::Is(_, own) => matches!(own, Trait::Distinct | Trait::DistinctCells),
                Fact::Holds(math) => {
                    math.all().iter().any(|it| matches!(it, Math::Over(_, Op::Distinct, _)))
                }
                Fact::Graph(_)
                | Fact::Apart(_)
                | Fact::DistinctPlaces(..)
                | Fact::Polygon { .. } => true,
                _ => false,
            };
            let all_differ =
                self.phrases.has(Cue::AllDiffer, &self.rest) && !found.facts().any(is_stated);
            if all_differ || self.is_alone_in_asserting() {
                found.unread.push(self.sentence.text.clone());
            }
        }
        if self.restricts_input(found) {
            found.unread.push(self.sentence.text.clone());
        }
        self.read_missing_bounds(found);
    }

    /// Takes a range from the story for a field that nothing else bounds.
    fn read_missing_bounds(&self, found: &mut Findings) {
        let mut ranges =
            self.sentence.formulas.iter().filter(|chain| chain.signs.len() > 1).peekable();
        if ranges.peek().is_none() {
            return;
        }
        // A condition on a remainder bounds nothing.
        let has_remainder =
            |math: &Math| math.all().iter().any(|it| it.of(Op::Remainder).is_some());
        let limits =
            found.claims.iter().flat_map(|claim| &claim.facts).filter_map(|fact| match fact {
                Fact::Holds(math) if !has_remainder(math) => Some(math),
                _ => None,
            });
        let bounded: HashSet<PartId> = limits.flat_map(fields_in).collect();
        for chain in ranges {
            let facts = self.chain(chain, found).unwrap_or_default();
            if fields(&facts).any(|id| !bounded.contains(&id)) {
                self.claim(facts, found);
            }
        }
    }

    /// "One can get from any town to any other", unless the words before it may deny that.
    fn read_connectedness(&mut self, found: &mut Findings) {
        let unblanked = self.rest.clone();
        self.apply_rules(found, |meaning| meaning == Meaning::Nothing);
        let mut said = Findings { is_directed: found.is_directed, ..Findings::default() };
        self.apply_rules(&mut said, |meaning| meaning == Meaning::Graph(&[Edges::Mutual]));
        let before = self.rest.rsplit_once(BLANK).map_or("", |(before, _)| before);
        match !said.claims.is_empty() && self.phrases.has(Cue::Denies, before) {
            true => found.unread.push(self.sentence.text.clone()),
            false => found.claims.append(&mut said.claims),
        }
        self.rest = unblanked;
    }

    /// Whether it asserts something of the things that are given, in words that the input's own sections lack.
    fn is_alone_in_asserting(&self) -> bool {
        let shape = &self.sentence.shape;
        let main = self.phrases.cue(Cue::Clause).split(shape).next().unwrap_or(shape);
        let Some(words) = self.phrases.cue(Cue::Asserts).find(main) else { return false };
        let mut others = self.statement.input.iter().chain(self.statement.constraints);
        let mut restrictions = self.phrases.cue(Cue::Restricts).captures_iter(shape);
        // A list in the story gives the conditions on an answer.
        self.sentence.indent == 0
            && restrictions.all(|own| own.name("who").is_none())
            && ![Cue::Condition, Cue::Follows, Cue::AllDiffer].into_iter().any(|cue| self.has(cue))
            && !others.any(|own| own.shape.contains(words.as_str()))
    }

    /// Whether it says how things are, and not what is wanted or what a word means.
    fn is_plain_assertion(&self) -> bool {
        let [task, defines] = [Cue::Task, Cue::Defines].map(|cue| self.phrases.cue(cue));
        let shape = &self.sentence.shape;
        let mut words = task.captures_iter(shape).chain(defines.captures_iter(shape));
        words.all(|word| word.name("modal").is_some())
    }

    /// Whether what is left of it seems to state a condition on the input's own values, which no
    /// other sentence has. A story may use their names loosely, so it is only listed.
    fn restricts_input(&self, found: &Findings) -> bool {
        let is_ordered_or_distinct = |id: PartId| {
            found.facts().any(|fact| match fact {
                Fact::Is(own, _) => *own == id,
                Fact::Holds(
                    math @ (Math::Over(_, Op::Distinct, _) | Math::Apply(Op::Unequal, _)),
                ) => fields_in(math).any(|own| own == id),
                _ => false,
            })
        };
        let restricts = |phrase: regex_lite::Captures| {
            let counts_letters = !found.texts.is_empty()
                && !self.fields_of(&self.group(&phrase, "count")).is_empty();
            counts_letters
                || !self
                    .fields_of(&self.group(&phrase, "who"))
                    .into_iter()
                    .all(is_ordered_or_distinct)
        };
        !self.has(Cue::Task)
            && !self.has(Cue::Defines)
            && self.phrases.cue(Cue::Restricts).captures_iter(&self.rest).any(restricts)
    }

    /// Whether the property that this sentence names is one that another has settled.
    fn is_told_elsewhere(&self, found: &Findings) -> bool {
        let property = self.phrases.cue(Cue::Property).find(&self.rest);
        let tells =
            |claim: &Claim| property.is_some_and(|word| claim.sentence.contains(word.as_str()));
        let is_distinct = |claim: &Claim| {
            property.is_some_and(|word| word.as_str() == "permutation")
                && claim.facts.iter().any(|fact| matches!(fact, Fact::Is(_, Trait::Distinct)))
        };
        let mut stated = found.claims.iter().filter(|claim| claim.origin == Origin::Stated);
        stated.any(|claim| tells(claim) || is_distinct(claim))
    }
}
