//! Which of a sentence's comparisons state something of the input, and which only suppose it.

use super::{BLANK, Fact, Findings, Place, Reader};
use crate::statement::math::{Math, Op};
use crate::statement::phrases::Cue;
use crate::statement::words;

impl Reader<'_> {
    pub(super) fn apply_comparisons(&mut self, found: &mut Findings) {
        let shape = self.rest.clone();
        for (at, mark) in shape.char_indices().filter(|(_, mark)| words::is_mark(*mark)) {
            let (before, mark) = (&shape[..at], mark.to_string());
            let chain = self.sentence.formulas_in(&mark).find(|chain| !chain.signs.is_empty());
            let Some(chain) = chain else { continue };
            let is_aside = before.matches('(').count() > before.matches(')').count();
            let clause =
                if is_aside { before.rsplit('(').next().unwrap_or(before) } else { before };
            let is_prose = matches!(self.place, Place::Input(_)) && !is_aside && !self.is_promised;
            let is_supposed = self.phrases.has(Cue::Supposes, clause) && !self.is_quantifier(chain);
            // A rule may have blanked the word that follows it.
            let whole = &self.sentence.shape;
            let is_glossed =
                whole.find(&mark).is_some_and(|at| self.phrases.has(Cue::Means, &whole[at..]));
            let is_a_case = match self.place {
                Place::Input(_) if is_aside => is_glossed && self.declared().next().is_none(),
                _ => is_prose && (is_supposed || is_glossed),
            };
            // Beside a sign that is not understood, it is only a piece of a formula.
            let neighbours =
                [before.split_whitespace().last(), shape[at..].split_whitespace().nth(1)];
            let is_operator =
                |word: &str| word.starts_with(['\\', '⊕', '&', '^', '√', '×', '+', '/']);
            let is_alone = shape.split_whitespace().eq([mark.as_str(), "."]);
            let facts = match chain.signs[..] {
                // "If t = 1, print the sum" tells what to do, not what is given.
                ['='] if is_a_case && chain.lists[1].len() == 1 => Some(self.case(chain)),
                ['='] if is_prose && self.declared().next().is_none() && !is_alone => None,
                ['='] if self.is_on_diagonal(&shape[at..]) => self.diagonal_of(chain),
                _ if is_supposed || neighbours.into_iter().flatten().any(is_operator) => None,
                _ => self.chain(chain, found),
            };
            if let Some(facts) = facts {
                self.claim_limits_apart(facts, found);
                self.is_misread |= self.phrases.has(Cue::ListGoesOn, &shape[at..]);
                self.rest = self.rest.replace(&mark, BLANK.trim());
            }
        }
    }

    /// Each plain limit is worth keeping even if the rest of a chain cannot be.
    fn claim_limits_apart(&self, facts: Vec<Fact>, found: &mut Findings) {
        let is_constant = |side: &Math| side.constant().is_some();
        let (mut lower, mut upper) = (Vec::new(), Vec::new());
        for fact in &facts {
            let (Fact::Holds(own) | Fact::Implied(own)) = fact else { continue };
            match own.parts() {
                _ if own.of(Op::Unequal).is_some() => {}
                [first, ..] if is_constant(first) => lower.push(fact.clone()),
                sides if sides.iter().any(is_constant) => upper.push(fact.clone()),
                _ => {}
            }
        }
        let has_more = lower.len() + upper.len() < facts.len();
        self.claim(lower, found);
        self.claim(upper, found);
        if has_more {
            self.claim(facts, found);
        }
    }
}
