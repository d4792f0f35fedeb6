//! Facts from words: each [`Meaning`] of the phrase tables, applied to what it is said of.

use regex_lite::Captures;

use super::compare::{joined, mixes_passes, with_digit_as_letter};
use super::distinct::{ends, unequal};
use super::letters::{ends_with, spelling};
use super::limits::last_total;
use super::names::general;
use super::subjects::{Wanted, equality, words_of};
use super::{BLANK, Fact, Findings, Place, Reader, Trait, fields, prefer};
use crate::statement::math::PartId;
use crate::statement::math::{Math, Op};
use crate::statement::phrases::{Cue, Edges, Meaning, Measure};
use crate::statement::words::{Chain, split_asides};

impl Reader<'_> {
    pub(super) fn apply_rules(
        &mut self,
        found: &mut Findings,
        is_wanted: impl Fn(Meaning) -> bool,
    ) {
        for (meaning, pattern) in
            self.phrases.rules.iter().filter(|(meaning, _)| is_wanted(*meaning))
        {
            // A remark in brackets may stand in the middle of a phrase.
            if !pattern.is_match(&self.rest) && self.rest.contains('(') {
                let (plain, asides) = split_asides(&self.rest);
                if pattern.is_match(&plain) {
                    self.rest = plain + &asides;
                }
            }
            let shape = self.rest.clone();
            for phrase in pattern.captures_iter(&shape) {
                let Some(facts) = self.facts(*meaning, &phrase, found) else {
                    // These patterns also match words that are about something else.
                    let may_miss = matches!(
                        meaning,
                        Meaning::Letters
                            | Meaning::Permits
                            | Meaning::Among
                            | Meaning::Text
                            | Meaning::AtLeast(..)
                            | Meaning::Implies
                            | Meaning::Numbered
                            | Meaning::Cell
                            | Meaning::Ends
                            | Meaning::NoLeadingZero
                            | Meaning::Rearranges
                            | Meaning::Avoids
                            | Meaning::Exists
                            | Meaning::Vertices
                            | Meaning::Defines
                            | Meaning::DistinctNouns
                            | Meaning::Within(Measure::Value | Measure::Length)
                    );
                    self.is_misread |= !may_miss && self.place != Place::Story;
                    continue;
                };
                let spelt = facts.iter().filter_map(|fact| match fact {
                    Fact::Letters(id, _) if self.place != Place::Story => Some(*id),
                    _ => None,
                });
                let mut texts: Vec<PartId> = spelt.collect();
                if matches!(meaning, Meaning::Text | Meaning::Within(Measure::Length)) {
                    texts.extend(self.subjects(&phrase, Wanted::Text, found));
                }
                found.texts.extend(texts.into_iter().filter(|&id| !self.layout.is_size(id)));
                if *meaning == Meaning::Numbered {
                    found.numbering = self.numbering(&phrase, found);
                }
                self.claim(facts, found);
                // What follows the group `own` is only looked at, and is left for later rules.
                let used = phrase.name("own").map_or(phrase[0].trim(), |own| own.as_str());
                let left = phrase[0].replacen(used, BLANK.trim(), 1);
                self.rest = self.rest.replacen(&phrase[0], &left, 1);
            }
        }
    }

    pub(super) fn facts(
        &self,
        meaning: Meaning,
        phrase: &Captures,
        found: &Findings,
    ) -> Option<Vec<Fact>> {
        let each = |wanted, fact: &dyn Fn(PartId) -> Option<Vec<Fact>>| {
            let facts: Option<Vec<_>> =
                self.subjects(phrase, wanted, found).into_iter().map(fact).collect();
            facts.filter(|facts| !facts.is_empty()).map(|facts| facts.concat())
        };
        let holds = |condition: &dyn Fn(Math) -> Math| {
            let who = self.group(phrase, "who");
            // `a_1` and `a_{i+1}` are not every `a`.
            let is_formula = |value: &Math| match general(value).name() {
                Some(name) => !self.is_every_member(name),
                None => value.of(Op::Tuple).is_none(),
            };
            if phrase.name("total").is_some()
                || ["letter", "gloss"].iter().any(|it| phrase.name(it).is_some())
            {
                let measure = if who.is_empty() { Measure::Count } else { Measure::Total };
                let measured = self.measured(measure, phrase, found)?;
                Some(measured.into_iter().map(condition).map(Fact::Holds).collect())
            } else if phrase.name("length").is_some() {
                each(Wanted::Text, &|id| {
                    Some(vec![Fact::Holds(condition(Math::Field(id).under(Op::Len)))])
                })
            } else if who.iter().any(is_formula) {
                let values: Option<Vec<_>> =
                    who.iter().map(|value| self.resolve(value, found)).collect();
                Some(values?.concat().into_iter().map(condition).map(Fact::Holds).collect())
            } else {
                each(Wanted::Number, &|id| Some(vec![Fact::Holds(condition(Math::Field(id)))]))
            }
        };
        let leaves = |divisor: &Math, remainder| {
            let divisor = self.resolve(divisor, found)?.pop()?;
            holds(&|value| {
                let op = equality(phrase);
                value.with(Op::Remainder, divisor.clone()).with(op, Math::Integer(remainder))
            })
        };
        let order = |sign| match self.subjects(phrase, Wanted::Many, found)[..] {
            [only] => self.order(only, sign),
            ref ids if phrase.name("who").is_some() || self.are_copies(ids) => {
                each(Wanted::Many, &|id| self.order(id, sign))
            }
            _ => None,
        };
        let what = self.group(phrase, "what");
        match meaning {
            Meaning::Nothing => Some(Vec::new()),
            Meaning::Permits => {
                let restricts = self.phrases.has(Cue::Denies, &phrase[0]) || self.is_promised;
                (!restricts).then(Vec::new)
            }
            Meaning::Text => each(Wanted::Text, &|_| Some(Vec::new())),
            Meaning::Within(Measure::Value) | Meaning::AtLeast(Measure::Value, _)
                if self.has(Cue::Hypothesis) && self.declared().next().is_none() =>
            {
                None
            }
            Meaning::Tally => self.tally(phrase, found),
            Meaning::Needs(need) => self.need(need, phrase, found),
            Meaning::Defines => {
                let chain = self.sentence.formulas_in(&phrase[0]).next()?;
                self.definition(chain.lists[0][0].name()?).map(|_| Vec::new())
            }
            Meaning::Power => {
                let (who, base) = match self.sentence.formulas_in(&phrase[0]).next()? {
                    Chain { lists, signs } if *signs == ['='] => {
                        (self.fields_of(&lists[0]), &lists[1][0])
                    }
                    _ => (self.subjects(phrase, Wanted::Number, found), what.first()?),
                };
                let base = base.of(Op::Power).map_or(base, |parts| &parts[0]).constant()?;
                let facts = who.into_iter().map(|id| Fact::Is(id, Trait::Power(base)));
                Some(facts.collect::<Vec<_>>()).filter(|facts| !facts.is_empty())
            }
            Meaning::Repeats => self.repeats(phrase, found),
            Meaning::DistinctBut => self.distinct_but(phrase, found),
            Meaning::NoTwins => self.no_twins(phrase, found),
            Meaning::Varied => match what.first() {
                Some(letter) => {
                    let letter = spelling(letter)?.parse().ok()?;
                    each(Wanted::Text, &|id| Some(vec![Fact::Is(id, Trait::Isolates(letter))]))
                }
                None if words_of(phrase, "letters").is_some() => {
                    each(Wanted::Text, &|id| self.order(id, '≠'))
                }
                None => order('≠'),
            },
            Meaning::Within(measure) => self.within(measure, phrase, &self.limits(phrase), found),
            Meaning::AtLeast(measure, least) => {
                let facts = self.within(measure, phrase, &[('≥', Math::Integer(least))], found)?;
                // In "positive integers n and k (0 ≤ k)" the formula has the last word.
                let is_overruled = |fact: &Fact| {
                    fields(std::slice::from_ref(fact)).any(|id| self.has_least(id, least - 1))
                };
                Some(facts.into_iter().filter(|fact| !is_overruled(fact)).collect())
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
            Meaning::AsLong => {
                let other = self.fields_of(&self.group(phrase, "other"));
                let texts = [other, self.subjects(phrase, Wanted::Text, found)].concat();
                let length = |id: PartId| Math::Field(id).under(Op::Len);
                let equal =
                    |pair: &[PartId]| Fact::Holds(length(pair[1]).with(Op::Equal, length(pair[0])));
                Some(texts.windows(2).map(equal).collect()).filter(|_| texts.len() > 1)
            }
            Meaning::FirstLetters => self.first_letters(phrase, what.first()?, found),
            Meaning::NoLeadingZero => self.without_leading_zeros(phrase, found),
            Meaning::Exists => {
                self.some_value(self.sentence.formulas_in(words_of(phrase, "what")?).next()?, found)
            }
            Meaning::Uneven => each(Wanted::Many, &|id| {
                let [least, most] = [Op::Min, Op::Max].map(|op| Math::Whole(id).under(op));
                self.layout.row_of(id).map(|_| vec![Fact::Holds(least.with(Op::Less, most))])
            }),
            Meaning::WithinOr => {
                let [('≥', low), ('≤', high)] = &self.limits(phrase)[..] else { return None };
                let who = self.group(phrase, "who");
                let range = Chain {
                    lists: vec![vec![low.clone()], who.clone(), vec![high.clone()]],
                    signs: vec!['≤'; 2],
                };
                self.either(&[&range, &Chain { lists: vec![who, what], signs: vec!['='] }], found)
            }
            Meaning::Convex => {
                let mut sentences = self.statement.input.iter().chain(self.statement.constraints);
                let is_clockwise =
                    sentences.any(|own| self.phrases.has(Cue::Clockwise, &own.shape));
                Some(vec![Fact::Polygon { is_clockwise }])
            }
            Meaning::Covers => self.coverage(phrase, what, found),
            Meaning::Rearranges => self.rearrangement(phrase, &what),
            Meaning::Avoids => self.avoided(&what, found),
            Meaning::Coprime => match self.subjects(phrase, Wanted::Number, found)[..] {
                [a, b] => {
                    let divisor = Math::Field(a).with(Op::Gcd, Math::Field(b));
                    Some(vec![Fact::Holds(divisor.with(Op::Equal, Math::Integer(1)))])
                }
                _ => None,
            },
            Meaning::Letters => self.letters(phrase, found),
            Meaning::Among if phrase.name("who").is_none() => {
                let options = [what, self.group(phrase, "also")].concat();
                let options: Vec<String> = options.iter().map(spelling).collect::<Option<_>>()?;
                match self.subjects(phrase, Wanted::Many, found)[..] {
                    [id] => Some(vec![Fact::Among(id, options)]),
                    _ => None,
                }
            }
            Meaning::Among => self
                .among(&self.group(phrase, "who"), &what, found)
                .filter(|_| what.len() > 1)
                .or_else(|| self.letters(phrase, found)),
            Meaning::Real => {
                let decimals =
                    what.first().and_then(Math::constant).and_then(|count| count.try_into().ok());
                let has_decimals = |id: PartId| self.seen[id].decimals > 0;
                let mut ids = self.subjects(phrase, Wanted::Number, found);
                if ids.is_empty() {
                    ids.extend(
                        self.layout.fields().map(|(id, _)| id).filter(|&id| has_decimals(id)),
                    );
                }
                prefer(&mut ids, has_decimals);
                let facts = ids.into_iter().map(|id| Fact::Is(id, Trait::Real(decimals)));
                Some(facts.collect::<Vec<_>>()).filter(|facts| !facts.is_empty())
            }
            Meaning::Distinct => self.all_distinct(phrase, found),
            Meaning::DistinctTuples => self.distinct_lines(phrase, found),
            Meaning::DistinctNouns => self.distinct_nouns(words_of(phrase, "noun")?, found),
            Meaning::Ends if phrase.name("gloss").is_some() => self.glossed_end(phrase, found),
            Meaning::Ends => each(Wanted::Text, &|id| ends_with(id, phrase, &what)),
            Meaning::Cell if phrase.name("gloss").is_some() => self.glossed_cells(phrase, found),
            Meaning::Cell if phrase.name("nth").is_some() => self.nth_letter(phrase, found),
            Meaning::Cell => {
                let sign = if phrase.name("not").is_some() { '≠' } else { '=' };
                let cells = self.group(phrase, "who");
                let facts = cells.iter().map(|cell| self.pair(cell, sign, what.first()?, found));
                Some(facts.collect::<Option<Vec<_>>>()?.concat())
            }
            Meaning::LacksDigit if spelling(what.first()?)? == "0" => {
                each(Wanted::Number, &|id| Some(vec![Fact::Is(id, Trait::NoZeros)]))
            }
            Meaning::LacksDigit => None,
            Meaning::Palindrome => {
                each(Wanted::Text, &|id| Some(vec![Fact::Is(id, Trait::Palindrome)]))
            }
            Meaning::DistinctTests => {
                let tests = self.layout.tests()?;
                let field = |id: PartId| self.layout.field(id).map(|_| Math::Field(id));
                let fields = self
                    .layout
                    .children(Some(tests))
                    .into_iter()
                    .map(field)
                    .collect::<Option<_>>()?;
                Some(vec![Fact::Holds(Math::Over(tests, Op::Distinct, fields))])
            }
            Meaning::Differ => unequal(&self.subjects(phrase, Wanted::Number, found)),
            Meaning::Permutation => self.permutation(phrase, &what, found),
            Meaning::Ascending => order('≤'),
            Meaning::Increasing => order('<'),
            Meaning::Descending => order('≥'),
            Meaning::Decreasing => order('>'),
            Meaning::Remainder(remainder) => leaves(&Math::Integer(2), remainder),
            Meaning::Multiple => leaves(what.first()?, 0),
            Meaning::Prime => holds(&|value| value.under(Op::Prime)),
            Meaning::NotZero
                if self.group(phrase, "zero").iter().any(|it| it.constant() != Some(0)) =>
            {
                None
            }
            Meaning::NotZero => holds(&|value| value.with(Op::Unequal, Math::Integer(0))),
            Meaning::Symmetric => {
                each(Wanted::Many, &|id| Some(vec![Fact::Is(id, Trait::Symmetric)]))
            }
            Meaning::Numbered => self.numbering(phrase, found).map(|_| Vec::new()),
            Meaning::Vertices => {
                let [first, last] = found.numbering.clone()?;
                let ends = self
                    .fields_of(&self.group(phrase, "who"))
                    .into_iter()
                    .filter(|&id| self.is_many(id));
                let bounds = |id| {
                    [
                        first.clone().with(Op::AtMost, Math::Field(id)),
                        Math::Field(id).with(Op::AtMost, last.clone()),
                    ]
                };
                Some(ends.flat_map(bounds).map(Fact::Implied).collect())
            }
            Meaning::Balanced => {
                each(Wanted::Text, &|id| Some(vec![Fact::Is(id, Trait::Balanced)]))
            }
            Meaning::Graph(edges) => {
                let is_either_way = found.is_directed
                    && edges == [Edges::NoRepeats]
                    && self.phrases.has(Cue::EitherWay, &phrase[0]);
                let reverses = is_either_way.then_some(Edges::NoReverses);
                Some(edges.iter().copied().chain(reverses).map(Fact::Graph).collect())
            }
            Meaning::Implies => self.implication(phrase, found),
            Meaning::Reaches => {
                let end = |group| {
                    let word = words_of(phrase, group)?;
                    Some(self.sentence.amounts(word).pop().or_else(|| self.vertex_called(word)))
                };
                let edges = match end("what") {
                    Some(goal) => self
                        .fields_of(&[goal?])
                        .first()
                        .is_some_and(|&id| {
                            id == 0 || self.layout.parts[id - 1].depth < self.layout.parts[id].depth
                        })
                        .then_some(Edges::ReachesLast)?,
                    None => Edges::ReachesAll,
                };
                (end("start")?? == Math::Integer(1)).then(|| vec![Fact::Graph(edges)])
            }
            Meaning::Either
                if self.phrases.has(Cue::Condition, self.rest.split(&phrase[0]).next()?) =>
            {
                None
            }
            Meaning::Either => {
                let (listed, _) = phrase[0].split_once(" or ").unwrap_or_default();
                let all: Vec<_> = self.sentence.formulas_in(&phrase[0]).collect();
                // In "1 ≤ l ≤ n, x = 0 or x = 1" the first is no alternative.
                let last = self.sentence.formulas_in(listed).count().saturating_sub(1);
                let apart =
                    all[..last].iter().take_while(|own| own.lists[0] != all[last].lists[0]).count();
                let apart = if listed.ends_with(',') { 0 } else { apart };
                let plain = all[..apart].iter().map(|chain| self.chain(chain, found));
                Some(
                    plain
                        .chain([self.either(&all[apart..], found)])
                        .collect::<Option<Vec<_>>>()?
                        .concat(),
                )
            }
        }
    }

    /// The first and the last number of a phrase such as "numbered from 1 to n".
    fn numbering(&self, phrase: &Captures, found: &Findings) -> Option<[Math; 2]> {
        let [first, last] = &ends(&self.group(phrase, "what"))[..] else { return None };
        Some([Math::Integer(first.constant()?), self.resolve(last, found)?.pop()?])
    }

    fn implication(&self, phrase: &Captures, found: &Findings) -> Option<Vec<Fact>> {
        let [when, what] =
            ["when", "what"].map(|name| phrase.name(name).map_or("", |it| it.as_str()));
        let chains = |shape| self.sentence.formulas_in(shape);
        let either = phrase.name("or").is_some();
        if chains(when).all(|chain| self.is_quantifier(chain)) {
            return match either {
                true => self.either(&chains(what).collect::<Vec<_>>(), found),
                false => Some(
                    chains(what)
                        .map(|chain| self.chain(chain, found))
                        .collect::<Option<Vec<_>>>()?
                        .concat(),
                ),
            };
        }
        let consequence = match either {
            true => joined(
                Op::Or,
                chains(what)
                    .map(|it| self.conjunction([it].into_iter()))
                    .collect::<Option<Vec<_>>>()?,
            )?,
            false => self.conjunction(chains(what))?,
        };
        if when.contains(" or ") {
            return None;
        }
        let condition = match self.conjunction(chains(when))? {
            Math::Apply(Op::Equal, sides) => Math::Apply(Op::Unequal, sides),
            other => other.under(Op::Not),
        };
        let whole = Some(condition.with(Op::Or, consequence)).filter(|it| !mixes_passes(it))?;
        Some(
            self.resolve(&whole, found)?
                .into_iter()
                .map(|condition| with_digit_as_letter(condition, found))
                .map(Fact::Holds)
                .collect(),
        )
    }
}
