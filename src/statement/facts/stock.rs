//! What queries need of a collection that earlier ones fill and drain: "A is not empty", "x is in S".

use regex_lite::Captures;

use super::subjects::words_of;
use super::{Fact, Findings, Reader};
use crate::statement::layout::PartId;
use crate::statement::math::{Math, Op};
use crate::statement::phrases::{Cue, Need};
use crate::statement::words::Sentence;

/// What one kind of query does to the collection.
struct Effect {
    branch: PartId,
    is_adding: bool,
    /// The field that says how many members come or go, if it is not one.
    count: Option<PartId>,
}

impl Reader<'_> {
    pub(super) fn need(
        &self,
        need: Need,
        phrase: &Captures,
        found: &Findings,
    ) -> Option<Vec<Fact>> {
        let branch = match self.branches[..] {
            [named] => named,
            _ => self.accounts().find(|(_, own)| own.iter().any(|it| self.is_own(it)))?.0,
        };
        self.statement.story.iter().find(|it| self.phrases.has(Cue::StartsEmpty, &it.shape))?;
        let effects = self.effects()?;
        let who = || {
            let name = self.sentence.values(words_of(phrase, "who")?).next()?;
            let all = self.resolve(name, found)?;
            all.into_iter().find(|it| matches!(it, Math::Field(id) if self.is_in(*id, branch)))
        };
        let size = Math::Size(branch);
        let condition = match need {
            Need::Any => Math::Integer(1).with(Op::AtMost, size),
            Need::AsMany => who()?.with(Op::AtMost, size),
            Need::Present => who()?.with(Op::In, Math::Stock(branch)),
            Need::Absent => who()?.with(Op::NotIn, Math::Stock(branch)),
        };
        let change = |Effect { branch, is_adding, count }: Effect| match need {
            Need::Any | Need::AsMany => {
                let amount = count.map_or(Math::Integer(1), Math::Field);
                Some(Fact::Resizes { branch, is_adding, amount })
            }
            Need::Present | Need::Absent => match self.layout.children(Some(branch))[..] {
                [_, member] if count.is_none() => Some(Fact::Moves { branch, is_adding, member }),
                _ => None,
            },
        };
        effects.into_iter().map(change).chain([Some(Fact::Holds(condition))]).collect()
    }

    fn is_own(&self, sentence: &Sentence) -> bool {
        std::ptr::eq(sentence, self.sentence)
    }

    fn is_in(&self, id: PartId, branch: PartId) -> bool {
        self.layout.parent(id) == Some(branch)
    }

    /// The lines that open with a kind of query, each with that kind.
    fn accounts(&self) -> impl Iterator<Item = (PartId, &[Sentence])> {
        let sections = [self.statement.story, self.statement.input].into_iter();
        let lines = sections.flat_map(|section| section.chunk_by(|_, next| !next.starts_line));
        lines.filter_map(|line| {
            let heads = |cue| self.phrases.cue(cue).captures(&line[0].shape);
            let head = heads(Cue::HeadsKind).or_else(|| heads(Cue::OpensKind))?;
            let word = head.iter().skip(1).flatten().next()?.as_str();
            Some((self.branch_in(&line[0], word)?, line))
        })
    }

    /// `None` unless some kind adds, and none does so only at times.
    fn effects(&self) -> Option<Vec<Effect>> {
        let mut effects: Vec<Effect> = Vec::new();
        for (branch, line) in self.accounts() {
            let deeds = line.iter().filter(|it| !self.phrases.has(Cue::Promises, &it.shape));
            for sentence in deeds {
                let Some(deed) = self.phrases.cue(Cue::Changes).captures(&sentence.shape) else {
                    continue;
                };
                let is_adding = deed.name("adds").is_some();
                let counted = self.phrases.cue(Cue::HowMany).captures(&sentence.shape);
                let count = match counted.and_then(|it| sentence.amounts(&it["count"]).pop()) {
                    None | Some(Math::Integer(1)) => None,
                    Some(count) => {
                        let ids = self.candidates(count.name()?);
                        Some(ids.into_iter().find(|&id| self.is_in(id, branch))?)
                    }
                };
                let earlier = effects.iter().find(|own| own.branch == branch);
                if self.phrases.has(Cue::Condition, &sentence.shape[..deed.get(0)?.start()])
                    || earlier.is_some_and(|own| own.is_adding != is_adding)
                {
                    return None;
                }
                effects.extend(earlier.is_none().then_some(Effect { branch, is_adding, count }));
            }
        }
        effects.iter().any(|own| own.is_adding).then_some(effects)
    }
}
