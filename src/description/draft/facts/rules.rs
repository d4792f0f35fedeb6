//! Facts from words: each [`Meaning`] of the phrase tables, applied to what it is said of.

use regex_lite::Captures;

use super::compare::{compared, joined};
use super::limits::last_total;
use super::names::general;
use super::subjects::Wanted;
use super::{BLANK, Fact, Findings, Place, Reader, Trait};
use crate::description::draft::layout::PartId;
use crate::description::draft::math::{Math, Op};
use crate::description::draft::phrases::{Cue, Edges, Meaning, Measure};

impl Reader<'_> {
    pub(super) fn apply_rules(
        &mut self,
        found: &mut Findings,
        is_wanted: impl Fn(Meaning) -> bool,
    ) {
        for (meaning, pattern) in
            self.phrases.rules.iter().filter(|(meaning, _)| is_wanted(*meaning))
        {
            let shape = self.rest.clone();
            for phrase in pattern.captures_iter(&shape) {
                let Some(facts) = self.facts(*meaning, &phrase, found) else {
                    // These patterns also match words that are about something else.
                    let may_miss = matches!(
                        meaning,
                        Meaning::Letters
                            | Meaning::Among
                            | Meaning::Text
                            | Meaning::AtLeast(..)
                            | Meaning::Implies
                            | Meaning::Within(Measure::Value | Measure::Length)
                    );
                    self.is_misread |= !may_miss && self.place != Place::Story;
                    continue;
                };
                let texts = facts.iter().filter_map(|fact| {
                    if let Fact::Letters(id, _) = fact { Some(*id) } else { None }
                });
                found.texts.extend(texts.filter(|_| self.place != Place::Story));
                if matches!(meaning, Meaning::Text | Meaning::Within(Measure::Length)) {
                    found.texts.extend(self.subjects(&phrase, Wanted::Text, found));
                }
                self.claim(facts, found);
                self.rest = self.rest.replacen(phrase[0].trim(), BLANK.trim(), 1);
            }
        }
    }

    fn facts(&self, meaning: Meaning, phrase: &Captures, found: &Findings) -> Option<Vec<Fact>> {
        let each = |wanted, fact: &dyn Fn(PartId) -> Option<Vec<Fact>>| {
            let facts: Option<Vec<_>> =
                self.subjects(phrase, wanted, found).into_iter().map(fact).collect();
            facts.filter(|facts| !facts.is_empty()).map(|facts| facts.concat())
        };
        let holds = |condition: &dyn Fn(Math) -> Math| {
            each(Wanted::Number, &|id| Some(vec![Fact::Holds(condition(Math::Field(id)))]))
        };
        let leaves = |divisor: &Math, remainder| {
            let divisor = self.resolve(divisor, found)?.pop()?;
            holds(&|value| {
                value.with(Op::Remainder, divisor.clone()).with(Op::Equal, Math::Integer(remainder))
            })
        };
        let order = |sign| match self.subjects(phrase, Wanted::Many, found)[..] {
            [only] => self.order(only, sign),
            _ => None,
        };
        let what = self.group(phrase, "what");
        let chains = |name: &str| {
            self.sentence.formulas_in(phrase.name(name).map_or("", |found| found.as_str()))
        };
        match meaning {
            Meaning::Nothing => Some(Vec::new()),
            Meaning::Text => each(Wanted::Text, &|_| Some(Vec::new())),
            Meaning::Within(Measure::Value) | Meaning::AtLeast(Measure::Value, _)
                if self.has(Cue::Hypothesis) && self.declared().next().is_none() =>
            {
                None
            }
            Meaning::Within(measure) => self.within(measure, phrase, &self.limits(phrase), found),
            Meaning::AtLeast(measure, least) => {
                self.within(measure, phrase, &[('≥', Math::Integer(least))], found)
            }
            Meaning::Likewise => {
                self.within(Measure::Total, phrase, &[('≤', last_total(found)?)], found)
            }
            Meaning::NoLonger => {
                let length = |text: &Math| text.clone().under(Op::Abs);
                self.pair(
                    &length(self.group(phrase, "who").first()?),
                    '≤',
                    &length(what.first()?),
                    found,
                )
            }
            Meaning::Letters => self.letters(phrase, found),
            Meaning::Among => self
                .among(&self.group(phrase, "who"), &what, found)
                .filter(|_| what.len() > 1)
                .or_else(|| self.letters(phrase, found)),
            Meaning::Real => {
                let decimals =
                    what.first().and_then(Math::constant).and_then(|count| count.try_into().ok());
                each(Wanted::Number, &|id| Some(vec![Fact::Is(id, Trait::Real(decimals))]))
            }
            Meaning::Distinct => self.all_distinct(phrase, found),
            Meaning::DistinctTuples => {
                let id = *self
                    .subjects(phrase, Wanted::Many, found)
                    .first()
                    .or(self.only_lines().as_ref())?;
                let repeat = self.layout.repeats_around(id).next()?;
                let members: Vec<_> =
                    self.layout.children(Some(repeat)).into_iter().map(Math::Field).collect();
                (2..=3)
                    .contains(&members.len())
                    .then(|| vec![Fact::Holds(Math::Over(repeat, Op::Distinct, members))])
            }
            Meaning::Differ => differing(
                &self
                    .subjects(phrase, Wanted::Number, found)
                    .into_iter()
                    .map(Math::Field)
                    .collect::<Vec<_>>(),
                |a, b| Some(vec![Fact::Holds(compared(a.clone(), '≠', b.clone()))]),
            ),
            Meaning::Permutation => self.permutation(phrase, &what, found),
            Meaning::Ascending => order('≤'),
            Meaning::Increasing => order('<'),
            Meaning::Descending => order('≥'),
            Meaning::Decreasing => order('>'),
            Meaning::Remainder(remainder) => leaves(&Math::Integer(2), remainder),
            Meaning::Multiple => leaves(what.first()?, 0),
            Meaning::Prime => holds(&|value| value.under(Op::Prime)),
            Meaning::Balanced => {
                each(Wanted::Text, &|id| Some(vec![Fact::Is(id, Trait::Balanced)]))
            }
            Meaning::Graph(edges) => Some(edges.iter().copied().map(Fact::Graph).collect()),
            Meaning::Implies
                if chains("when").all(|chain| {
                    self.is_quantifier(chain) || chain.lists[0][0].of(Op::Tuple).is_some()
                }) =>
            {
                Some(
                    chains("what")
                        .map(|chain| self.chain(chain, found))
                        .collect::<Option<Vec<_>>>()?
                        .concat(),
                )
            }
            Meaning::Implies => {
                let condition = self
                    .conjunction(chains("when"))?
                    .under(Op::Not)
                    .with(Op::Or, self.conjunction(chains("what"))?);
                Some(self.resolve(&condition, found)?.into_iter().map(Fact::Holds).collect())
            }
            Meaning::Reaches => {
                let ends =
                    |names: [&str; 2]| names.map(|name| self.group(phrase, name)).concat().pop();
                let edges = match ends(["what", "goal"]) {
                    Some(goal) => self
                        .fields_of(&[goal])
                        .first()
                        .is_some_and(|&id| {
                            id == 0 || self.layout.parts[id - 1].depth < self.layout.parts[id].depth
                        })
                        .then_some(Edges::ReachesLast)?,
                    None => Edges::ReachesAll,
                };
                (ends(["start", "origin"])? == Math::Integer(1)).then(|| vec![Fact::Graph(edges)])
            }
            Meaning::Either if self.rest.split(&phrase[0]).next()?.contains(" if ") => None,
            Meaning::Either => {
                self.either(&self.sentence.formulas_in(&phrase[0]).collect::<Vec<_>>(), found)
            }
        }
    }

    fn letters(&self, phrase: &Captures, found: &Findings) -> Option<Vec<Fact>> {
        let (alphabet, length) =
            self.alphabet(phrase.name("what").or(phrase.name("other"))?.as_str())?;
        let length = length.and_then(|length| self.resolve(&length, found)?.pop());
        let mut facts = Vec::new();
        for id in self.subjects(phrase, Wanted::Text, found) {
            facts
                .extend(Some(Fact::Letters(id, alphabet.clone())).filter(|_| !alphabet.is_empty()));
            facts.extend(
                length.clone().map(|length| {
                    Fact::Holds(Math::Field(id).under(Op::Len).with(Op::Equal, length))
                }),
            );
        }
        (!facts.is_empty()).then_some(facts)
    }

    fn all_distinct(&self, phrase: &Captures, found: &Findings) -> Option<Vec<Fact>> {
        let who = self.group(phrase, "who");
        match &who[..] {
            [_, _, ..] => differing(&who, |a, b| {
                self.pair(a, '≠', b, found).filter(|_| a.of(Op::Run).is_none())
            }),
            [only] if general(only).of(Op::Tuple).is_some() => {
                self.distinct_tuples(general(only).parts(), found)
            }
            _ => {
                let is_of_letters =
                    ["characters", "letters"].iter().any(|noun| phrase[0].contains(noun));
                let is_of_row = who.first().and_then(|run| run.of(Op::Run)).is_some_and(|ends| {
                    let first_index = |end: &Math| {
                        end.name()
                            .filter(|name| name.indices.len() > 1)
                            .map(|name| name.indices[0].clone())
                    };
                    first_index(&ends[0]).is_some()
                        && first_index(&ends[0]) == first_index(&ends[1])
                });
                match self.subjects(
                    phrase,
                    if is_of_letters { Wanted::Text } else { Wanted::Many },
                    found,
                )[..]
                {
                    [id] if is_of_letters => Some(vec![Fact::Is(id, Trait::Distinct)]),
                    [id] => Some(vec![self.distinct(
                        id,
                        !is_of_row && !self.declared().any(|own| own == id),
                        found,
                    )?]),
                    _ => None,
                }
            }
        }
    }

    fn permutation(&self, phrase: &Captures, what: &[Math], found: &Findings) -> Option<Vec<Fact>> {
        if let [Math::Text(letters)] = what {
            let length = Math::Integer(letters.chars().count() as i128);
            let [id] = self.subjects(phrase, Wanted::Text, found)[..] else { return None };
            let has_length = Fact::Holds(Math::Field(id).under(Op::Len).with(Op::Equal, length));
            return Some(vec![
                Fact::Letters(id, letters.clone()),
                has_length,
                Fact::Is(id, Trait::Distinct),
            ]);
        }
        let ends: Vec<&Math> = what
            .iter()
            .flat_map(|value| value.of(Op::Run).map_or(vec![value], |ends| ends.iter().collect()))
            .collect();
        let mut named = self.fields_of(&self.sentence.amounts(&phrase[0]));
        named.retain(|&id| self.is_many(id));
        let subjects = if named.is_empty() || !what.is_empty() {
            self.subjects(phrase, Wanted::Many, found)
        } else {
            named
        };
        let mut facts = Vec::new();
        for id in subjects {
            let mut counts =
                self.dimensions(id).into_iter().map(|repeat| self.layout.count(repeat));
            let (first, last) = match ends[..] {
                [first, last] => {
                    (Math::Integer(first.constant()?), self.resolve(last, found)?.pop()?)
                }
                [] => {
                    let first = i128::from(self.seen[id].range.is_none_or(|(least, _)| least != 0));
                    (Math::Integer(first), counts.next_back()??.plus(first - 1))
                }
                _ => return None,
            };
            let is_whole = joined(
                Op::Multiply,
                self.dimensions(id).into_iter().filter_map(|repeat| self.layout.count(repeat)),
            ) == Some(last.clone());
            facts.extend(
                [first.with(Op::AtMost, Math::Field(id)), Math::Field(id).with(Op::AtMost, last)]
                    .map(Fact::Holds),
            );
            facts.push(self.distinct(id, is_whole, found)?);
        }
        (!facts.is_empty()).then_some(facts)
    }
}

/// That each two of a few values differ.
fn differing(
    values: &[Math],
    differ: impl Fn(&Math, &Math) -> Option<Vec<Fact>>,
) -> Option<Vec<Fact>> {
    let pairs = values
        .iter()
        .enumerate()
        .flat_map(|(index, b)| values[..index].iter().map(move |a| (a, b)));
    let facts: Option<Vec<_>> = pairs.map(|(a, b)| differ(a, b)).collect();
    Some(facts.filter(|_| (2..=8).contains(&values.len()))?.concat())
}
