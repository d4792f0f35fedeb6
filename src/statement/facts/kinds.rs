//! Which kind of query a sentence is about.

use regex_lite::Captures;

use super::{BLANK, Reader, the_only};
use crate::statement::layout::kinds::kind_literal;
use crate::statement::layout::{PartId, Shape};
use crate::statement::math::{Math, Op};
use crate::statement::phrases::Cue;
use crate::statement::words::{Chain, Sentence};

impl Reader<'_> {
    /// Each branch of a choice, with the token that opens it.
    fn kinds(&self) -> impl Iterator<Item = (PartId, &str)> {
        self.layout.parts.windows(2).enumerate().filter_map(|(id, parts)| {
            match (&parts[0].shape, &parts[1].shape) {
                (Shape::Branch, Shape::Literal(text)) => Some((id, text.as_str())),
                _ => None,
            }
        })
    }

    /// The branch that a phrase names in its group `kind`, or in one that starts so.
    pub(super) fn kind(&self, phrase: &Captures) -> Option<PartId> {
        let word = ["kind", "kind2", "kind3"].into_iter().find_map(|group| phrase.name(group))?;
        let mut compared =
            self.sentence.formulas_in(word.as_str()).filter(|it| !it.signs.is_empty());
        if compared.any(|chain| !self.is_kind_name(&chain.lists[0][0])) {
            return None;
        }
        self.branch_in(self.sentence, word.as_str())
    }

    pub(super) fn branch_in(&self, sentence: &Sentence, word: &str) -> Option<PartId> {
        let literal = kind_literal(sentence, word)?;
        let by_token = self.kinds().find(|(_, own)| *own == literal);
        // Kinds that open with a sign or a word are numbered as they are listed.
        let by_number = || {
            let mut kinds = self.kinds().filter(|(_, own)| own.parse::<i128>().is_err());
            kinds.nth(literal.parse::<usize>().ok()?.checked_sub(1)?)
        };
        by_token.or_else(by_number).map(|(branch, _)| branch)
    }

    /// Whether it is the name that the statement gives the opening token.
    fn is_kind_name(&self, value: &Math) -> bool {
        let is_outside = |id: PartId| self.layout.tests() == Some(id + 1);
        value.name().is_some_and(|name| self.candidates(name).into_iter().all(is_outside))
    }

    /// The kinds of query that the sentence names, if it names them once, and the rest of it.
    pub(super) fn kinds_named(&self) -> (Vec<PartId>, String) {
        let named = self.phrases.cue(Cue::QueryKind).captures_iter(&self.rest);
        let named: Vec<_> = named.filter_map(|it| Some((self.kind(&it)?, it))).collect();
        let Some(branch) = the_only(named.iter().map(|(branch, _)| *branch)) else {
            return (Vec::new(), self.rest.clone());
        };
        // "Of the first and second types"
        let more = ["more", "more2"].into_iter().filter_map(|group| named[0].1.name(group));
        let more = more.flat_map(|words| words.as_str().split_whitespace());
        let branches = more.filter_map(|word| self.branch_in(self.sentence, word)).chain([branch]);
        let blanked =
            |rest: String, (_, phrase): &(_, Captures)| rest.replacen(&phrase[0], BLANK.trim(), 1);
        (branches.collect(), named.iter().fold(self.rest.clone(), blanked))
    }

    pub(super) fn find_branch(&mut self) {
        let (branches, rest) = self.kinds_named();
        if !branches.is_empty() {
            (self.branches, self.rest) = (branches, rest);
        }
    }

    /// Whether it says no more than which kinds there are, as `1 ≤ t ≤ 3` may.
    pub(super) fn lists_kinds(&self, chain: &Chain) -> bool {
        let constants = |list: &[Math]| list.iter().map(Math::constant).collect::<Option<Vec<_>>>();
        let listed = match (&chain.lists[..], &chain.signs[..]) {
            ([low, name, high], ['≤', '≤']) if name.len() == 1 && self.is_kind_name(&name[0]) => {
                low[0]
                    .constant()
                    .zip(high[0].constant())
                    .map(|(low, high)| (low..=high).take(99).collect())
            }
            ([name, options], ['∈' | '=']) if self.is_kind_name(&name[0]) => {
                constants(options[0].of(Op::Set).unwrap_or(options))
            }
            _ => None,
        };
        let mut own: Vec<i128> = self.kinds().filter_map(|(_, text)| text.parse().ok()).collect();
        own.sort_unstable();
        !own.is_empty() && listed == Some(own)
    }
}
