//! Limits for the values that only subtasks bound: the widest that any of them has.

use super::{Claim, Fact, Findings, Reader, fields_in};
use crate::statement::math::{Math, Op, PartId};

/// Which side of a comparison a value is on: 0 if it is the smaller.
type Side = usize;

/// The field that is this side of a comparison, by its value or its length.
fn field_on(fact: &Fact, side: Side) -> Option<(PartId, &Math)> {
    let (Fact::Holds(math) | Fact::Implied(math)) = fact else { return None };
    let sides = math.of(Op::Less).or(math.of(Op::AtMost))?;
    let (own, bound) = (&sides[side], &sides[1 - side]);
    match own.of(Op::Len).map_or(own, |inner| &inner[0]) {
        Math::Field(id) => Some((*id, bound)),
        _ => None,
    }
}

fn is_bounded(id: PartId, side: Side, found: &Findings) -> bool {
    let is_own = |math: &Math| {
        math.all().contains(&&Math::Whole(id)) || fields_in(math).any(|own| own == id)
    };
    found.claims.iter().flat_map(|claim| &claim.facts).any(|fact| match fact {
        Fact::Holds(Math::Apply(Op::Less | Op::AtMost, sides)) => is_own(&sides[side]),
        Fact::Holds(Math::Apply(Op::Equal, sides)) => sides.iter().any(is_own),
        Fact::Among(own, _) => *own == id,
        _ => false,
    })
}

pub(super) fn widest(subtasks: &[Reader], found: &mut Findings) {
    let stated = subtasks.iter().flat_map(|reader| {
        let chains = reader.sentence.formulas.iter().filter(|chain| !chain.signs.is_empty());
        chains.filter_map(|chain| reader.chain(chain, found)).flatten()
    });
    let stated: Vec<Fact> = stated.collect();
    let mut kept: Vec<(PartId, &Fact)> = Vec::new();
    for (fact, side) in stated.iter().flat_map(|fact| [(fact, 0), (fact, 1)]) {
        let Some((id, bound)) = field_on(fact, side).filter(|it| !is_bounded(it.0, side, found))
        else {
            continue;
        };
        let is_wider = |(other, wider): (PartId, &Math)| {
            let both = wider.constant().zip(bound.constant());
            other == id && both.is_some_and(|(wider, own)| [wider > own, wider < own][side])
        };
        let has_wider = stated.iter().filter_map(|other| field_on(other, side)).any(is_wider);
        if !has_wider && kept.iter().all(|(_, other)| *other != fact) {
            kept.push((id, fact));
        }
    }
    for (id, fact) in kept {
        found.from_subtasks.insert(id);
        let (facts, sentence) = (vec![fact.clone()], String::new());
        found.claims.push(Claim { facts, sentence, is_tentative: true, number: None });
    }
}
