//! Limits for the values that only subtasks bound: the widest that any of them has.

use super::{Claim, Fact, Findings, Origin, Reader, fields_in};
use crate::statement::math::{Math, Op, PartId};
use crate::statement::phrases::Meaning;

/// Which side of a comparison a value is on: 0 if it is the smaller.
type Side = usize;

/// A limit that one subtask has.
struct Limit<'c> {
    /// A field, its length or its sum.
    measure: &'c Math,
    side: Side,
    bound: &'c Math,
    fact: &'c Fact,
    sentence: &'c str,
}

impl<'c> Limit<'c> {
    fn of(fact: &'c Fact, side: Side, sentence: &'c str) -> Option<Self> {
        let (Fact::Holds(math) | Fact::Implied(math)) = fact else { return None };
        let sides = math.of(Op::Less).or(math.of(Op::AtMost))?;
        Some(Self { measure: &sides[side], side, bound: &sides[1 - side], fact, sentence })
    }

    /// The field whose value or length it limits.
    fn field(&self) -> Option<PartId> {
        match self.measure.of(Op::Len).map_or(self.measure, |inner| &inner[0]) {
            Math::Field(id) => Some(*id),
            _ => None,
        }
    }

    fn is_like(&self, other: &Self) -> bool {
        self.measure == other.measure && self.side == other.side
    }

    fn is_wider_than(&self, other: &Self) -> bool {
        let both = self.bound.constant().zip(other.bound.constant());
        self.is_like(other)
            && both.is_some_and(|(own, other)| [own > other, own < other][self.side])
    }
}

fn limits(claims: &[Claim]) -> Vec<Limit<'_>> {
    let facts = claims.iter().flat_map(|claim| claim.facts.iter().map(move |fact| (claim, fact)));
    facts
        .flat_map(|(claim, fact)| [0, 1].map(|side| Limit::of(fact, side, &claim.sentence)))
        .flatten()
        .collect()
}

fn is_bounded(id: PartId, side: Side, found: &Findings) -> bool {
    let is_own = |math: &Math| {
        math.all().contains(&&Math::Whole(id)) || fields_in(math).any(|own| own == id)
    };
    found.facts().any(|fact| match fact {
        Fact::Holds(Math::Apply(Op::Less | Op::AtMost, sides)) => is_own(&sides[side]),
        Fact::Holds(Math::Apply(Op::Equal, sides)) => sides.iter().any(is_own),
        Fact::Among(own, _) => *own == id,
        _ => false,
    })
}

pub(super) fn widest(subtasks: &mut [Reader], found: &mut Findings) {
    let mut partial = Findings { texts: found.texts.clone(), ..Findings::default() };
    for reader in subtasks {
        reader.apply_rules(&mut partial, |meaning| matches!(meaning, Meaning::Within(_)));
        // A table's cell has no sentence around it, so each comparison is taken for a limit.
        for chain in reader.sentence.formulas_in(&reader.rest).filter(|it| !it.signs.is_empty()) {
            reader.claim(reader.chain(chain, &partial).unwrap_or_default(), &mut partial);
        }
    }
    let (stated, overall) = (limits(&partial.claims), limits(&found.claims));
    let mut kept: Vec<&Limit> = Vec::new();
    for limit in &stated {
        let is_wanted = match (limit.field(), limit.measure) {
            (Some(id), _) => !is_bounded(id, limit.side, found),
            (None, Math::Over(_, Op::Sum, _)) => !overall.iter().any(|it| it.is_like(limit)),
            (None, _) => false,
        };
        let has_wider = stated.iter().any(|other| other.is_wider_than(limit));
        if is_wanted && !has_wider && kept.iter().all(|other| other.fact != limit.fact) {
            kept.push(limit);
        }
    }
    for limit in kept {
        match limit.field() {
            Some(id) => {
                found.from_subtasks.insert(id);
                let (facts, sentence) = (vec![limit.fact.clone()], limit.sentence.to_owned());
                found.claims.push(Claim { facts, sentence, origin: Origin::Subtask, number: None });
            }
            // A sum needs no limit, and the last subtask may have none.
            None => found.unread.push(limit.sentence.to_owned()),
        }
    }
}
