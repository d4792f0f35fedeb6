//! Facts from comparisons: `1 ≤ l ≤ r ≤ n`, `a_i ≠ a_j`, `x ∈ {0, 1}`.

use super::letters::spelling;
use super::names::general;
use super::ratios::in_integers;
use super::{Fact, Findings, Place, Reader, Trait};
use crate::statement::math::PartId;
use crate::statement::math::{Math, Name, Op};
use crate::statement::phrases::Edges;
use crate::statement::words::Chain;

/// The most comparisons that one chain may stand for.
const MAX_PAIRS: usize = 400;
const HUGE_POWERS: std::ops::RangeInclusive<i128> = 37..=10_000_000;

/// A condition with `<` and `≤` as its only orders.
pub(super) fn compared(left: Math, sign: char, right: Math) -> Math {
    match sign {
        '<' => left.with(Op::Less, right),
        '≤' => left.with(Op::AtMost, right),
        '>' => right.with(Op::Less, left),
        '≥' => right.with(Op::AtMost, left),
        '=' => left.with(Op::Equal, right),
        _ => left.with(Op::Unequal, right),
    }
}

pub(super) fn joined(op: Op, conditions: impl IntoIterator<Item = Math>) -> Option<Math> {
    conditions.into_iter().reduce(|left, right| left.with(op, right))
}

/// What follows from several signs in a row.
pub(super) fn overall(signs: &[char]) -> Option<char> {
    let all_of = |allowed: &str| signs.iter().all(|sign| allowed.contains(*sign));
    match signs {
        [only] => Some(*only),
        _ if all_of("=") => Some('='),
        _ if all_of("<≤=") => Some(if signs.contains(&'<') { '<' } else { '≤' }),
        _ if all_of(">≥=") => Some(if signs.contains(&'>') { '>' } else { '≥' }),
        _ => None,
    }
}

impl Reader<'_> {
    /// Whether it only says which indices a condition ranges over, as `1 ≤ i < j ≤ n` does.
    pub(super) fn is_quantifier(&self, chain: &Chain) -> bool {
        let names = || chain.lists.iter().flatten().flat_map(Math::names);
        let others = || {
            self.sentence
                .formulas
                .iter()
                .flat_map(|chain| chain.lists.iter().flatten())
                .flat_map(Math::names)
        };
        let is_index = |name: &Name| {
            let is_used_as_one =
                name.base != "k" && others().any(|other| other.indices.contains(&name.base));
            Name::is_running(&name.base)
                && (self.candidates(name).is_empty()
                    || (is_used_as_one && self.place == Place::Constraints))
        };
        let is_simple = chain.lists.iter().flatten().flat_map(Math::all).all(|part| {
            part.of(Op::Sum).is_none()
                && part.of(Op::Multiply).is_none_or(|factors| factors[0].constant().is_some())
        });
        let are_indices = |lists: &[Vec<Math>]| {
            let mut names = lists.iter().flatten().flat_map(Math::names).peekable();
            names.peek().is_some() && names.all(is_index)
        };
        let inner = chain.lists.get(1..chain.signs.len()).unwrap_or_default();
        is_simple
            && names().any(is_index)
            && (names().all(|name| name.indices.is_empty())
                || are_indices(inner)
                || are_indices(&chain.lists))
    }

    pub(super) fn chain(&self, chain: &Chain, found: &Findings) -> Option<Vec<Fact>> {
        if self.lists_kinds(chain) {
            return Some(Vec::new());
        }
        if self.is_quantifier(chain) {
            // With nothing beside it to range over, it bounds a value that the layout lacks.
            let is_word = |word: &str| word.starts_with(char::is_alphabetic);
            let is_alone =
                self.sentence.formulas.len() == 1 && !self.sentence.shape.split(' ').any(is_word);
            return (!is_alone).then(Vec::new);
        }
        let lists = chain.lists.iter().map(|list| self.gathered(list.clone())).collect();
        let chain = &Chain { lists, signs: chain.signs.clone() };
        if let ([subject, options], ['=']) = (&chain.lists[..], &chain.signs[..])
            && (options.len() > 1 || options[0].of(Op::Run).is_some())
        {
            return self.among(subject, options, found);
        }
        if let Some(digits) = self.digits(chain, found) {
            return Some(digits);
        }
        // `a = b = 0` says it of each.
        if let ([others @ .., last], ['=', '=', ..]) = (&chain.lists[..], &chain.signs[..])
            && overall(&chain.signs) == Some('=')
            && last[0].names().next().is_none()
        {
            let each = others.iter().flatten().map(|other| self.pair(other, '=', &last[0], found));
            return Some(each.collect::<Option<Vec<_>>>()?.concat());
        }
        // `1 ≤ u ≠ v ≤ n` bounds both.
        if let ([low, u, v, high], &[above, '≠', below]) = (&chain.lists[..], &chain.signs[..]) {
            let bounds = Chain {
                lists: vec![low.clone(), [&u[..], v].concat(), high.clone()],
                signs: vec![above, below],
            };
            return Some(
                [self.chain(&bounds, found)?, self.pair(&u[0], '≠', &v[0], found)?].concat(),
            );
        }
        let (chain, mut facts) = self.without_dots(chain, found)?;
        if chain.lists.iter().map(Vec::len).sum::<usize>().pow(2) > MAX_PAIRS {
            return None;
        }
        let mut implied = Vec::new();
        for (last, rights) in chain.lists.iter().enumerate() {
            for (first, lefts) in chain.lists[..last].iter().enumerate() {
                let Some(sign) = overall(&chain.signs[first..last]) else { continue };
                for (left, right) in
                    lefts.iter().flat_map(|left| rights.iter().map(move |right| (left, right)))
                {
                    match self.pair(left, sign, right, found) {
                        own if first + 1 == last => facts.extend(own?),
                        own => implied.extend(own.into_iter().flatten()),
                    }
                }
            }
        }
        if facts.iter().any(|fact| huge_bound(fact).is_some()) {
            return Some(with_digits(facts));
        }
        // A repeat may have no pass, so what its lines imply of the sizes need not hold.
        let depth = |fact: &Fact| {
            super::fields(std::slice::from_ref(fact)).map(|id| self.layout.parts[id].depth).max()
        };
        let innermost = facts.iter().filter_map(depth).max();
        implied.retain(|fact| depth(fact) == innermost);
        facts.extend(implied.into_iter().map(|fact| match fact {
            Fact::Holds(condition) => Fact::Implied(condition),
            other => other,
        }));
        Some(facts)
    }

    pub(super) fn case(&self, chain: &Chain) -> Vec<Fact> {
        let Some((name, value)) = chain.lists[0][0].name().zip(chain.lists[1][0].constant()) else {
            return Vec::new();
        };
        self.candidates(name).into_iter().map(|id| Fact::Case(id, value)).collect()
    }

    /// `0 ≤ s_i ≤ 1` of a string's letters is its alphabet.
    fn digits(&self, chain: &Chain, found: &Findings) -> Option<Vec<Fact>> {
        let ([low, letters, high], ['≤', '≤']) = (&chain.lists[..], &chain.signs[..]) else {
            return None;
        };
        let (low @ 0..=9, high @ 0..=9) = (low[0].constant()?, high[0].constant()?) else {
            return None;
        };
        let alphabet: String = (low..=high).map(|digit| digit.to_string()).collect();
        let ids: Vec<_> =
            letters.iter().filter_map(Math::name).flat_map(|name| self.candidates(name)).collect();
        let are_texts = !ids.is_empty() && ids.iter().all(|id| found.texts.contains(id));
        are_texts.then(|| ids.into_iter().map(|id| Fact::Letters(id, alphabet.clone())).collect())
    }

    pub(super) fn pair(
        &self,
        left: &Math,
        sign: char,
        right: &Math,
        found: &Findings,
    ) -> Option<Vec<Fact>> {
        if [left, right].into_iter().flat_map(Math::all).any(|part| self.is_part_of_row(part)) {
            return None;
        }
        let (left, right) = (&general(left), &general(right));
        if self.is_one_field(left, right) {
            return self.within_field(left.name()?, sign, right.name()?, found);
        }
        if let Some(facts) = self
            .diagonal(left, sign, right)
            .or_else(|| self.line(left, sign, right))
            .or_else(|| self.across_passes(left, sign, right))
        {
            return Some(facts);
        }
        if let Some(facts) = self.disjoint(left, right).filter(|_| sign == '≠') {
            return Some(facts);
        }
        if let (Some([a, _]), '≠', Some([b, _])) = (left.of(Op::Set), sign, right.of(Op::Set)) {
            return self.is_one_field(a, b).then(|| vec![Fact::Graph(Edges::NoRepeats)]);
        }
        let subject = std::slice::from_ref(left);
        let condition = match (left.of(Op::Tuple), sign, right.of(Op::Tuple)) {
            (Some([a, b]), '≠', Some([other_b, other_a]))
                if self.is_one_field(a, other_a) && self.is_one_field(b, other_b) =>
            {
                let ends = [Op::Min, Op::Max].map(|op| a.clone().with(op, b.clone()));
                return self.distinct_tuples(&ends, found);
            }
            (Some(lefts), '≠', Some(rights)) if self.is_one_field(&lefts[0], &rights[0]) => {
                let is_general = rights
                    .iter()
                    .flat_map(Math::names)
                    .flat_map(|name| &name.indices)
                    .all(|index| self.is_running(index));
                return self.distinct_tuples(lefts, found).filter(|_| is_general);
            }
            (Some(lefts), '≠' | '=', Some(rights)) if lefts.len() == rights.len() => {
                let parts =
                    lefts.iter().zip(rights).map(|(a, b)| compared(a.clone(), sign, b.clone()));
                joined(if sign == '=' { Op::And } else { Op::Or }, parts)?
            }
            (None, '∈', Some([low, high])) => {
                return Some(
                    [self.pair(low, '≤', left, found)?, self.pair(left, '≤', high, found)?]
                        .concat(),
                );
            }
            (_, '∈', _) => return self.among(subject, right.of(Op::Set)?, found),
            _ => in_integers(compared(left.clone(), sign, right.clone()))?,
        };
        if mixes_passes(&condition) {
            return None;
        }
        Some(
            self.resolve(&condition, found)?
                .into_iter()
                .map(|condition| with_digit_as_letter(condition, found))
                .map(|condition| self.on_its_pass(condition))
                .flat_map(without_magnitude)
                .flat_map(|condition| self.with_extreme(condition))
                .collect(),
        )
    }

    pub(super) fn among(
        &self,
        subjects: &[Math],
        options: &[Math],
        found: &Findings,
    ) -> Option<Vec<Fact>> {
        let mut facts = Vec::new();
        for subject in subjects.iter().map(general) {
            if let [run] = options
                && let Some([low, high]) = run.of(Op::Run)
                && low.constant().is_some()
            {
                facts.extend(
                    [self.pair(low, '≤', &subject, found)?, self.pair(&subject, '≤', high, found)?]
                        .concat(),
                );
                continue;
            }
            let name = subject.name()?;
            let options: Vec<String> = options.iter().map(spelling).collect::<Option<_>>()?;
            let ids = self.candidates(name);
            if ids.is_empty() || !self.is_every_member(name) {
                return None;
            }
            facts.extend(ids.into_iter().map(|id| Fact::Among(id, options.clone())));
        }
        Some(facts)
    }

    /// The comparisons as one condition, in the statement's names.
    pub(super) fn conjunction<'c>(&self, chains: impl Iterator<Item = &'c Chain>) -> Option<Math> {
        let mut parts = Vec::new();
        for chain in chains {
            for (lists, &sign) in chain.lists.windows(2).zip(&chain.signs) {
                if sign == '∈' {
                    return None;
                }
                for left in &lists[0] {
                    parts.extend(
                        lists[1].iter().map(|right| compared(left.clone(), sign, right.clone())),
                    );
                }
            }
        }
        let parts: Vec<Math> =
            parts.into_iter().take(MAX_PAIRS).map(in_integers).collect::<Option<_>>()?;
        joined(Op::And, parts).filter(|all| !mixes_passes(all))
    }

    /// One of the comparisons holds.
    pub(super) fn either(&self, chains: &[&Chain], found: &Findings) -> Option<Vec<Fact>> {
        let subject = &chains.first()?.lists[0];
        let is_option = |chain: &Chain| chain.signs == ['='] && chain.lists[0] == *subject;
        let options: Vec<Math> = chains
            .iter()
            .filter(|chain| is_option(chain))
            .flat_map(|chain| chain.lists[1].clone())
            .collect();
        if options.len() >= chains.len() {
            let all = Chain { lists: vec![subject.clone(), options], signs: vec!['='] };
            if let Some(facts) = self.chain(&all, found) {
                return Some(facts);
            }
        }
        let is_apart = |chain: &&Chain| {
            chain.signs == ['≠'] && self.is_one_field(&chain.lists[0][0], &chain.lists[1][0])
        };
        if chains.iter().all(is_apart) {
            let members: Vec<Math> = chains.iter().map(|chain| chain.lists[0][0].clone()).collect();
            return self.distinct_tuples(&members, found);
        }
        let ways: Option<Vec<Math>> =
            chains.iter().map(|chain| self.conjunction([*chain].into_iter())).collect();
        let mut facts: Vec<Fact> =
            self.resolve(&joined(Op::Or, ways?)?, found)?.into_iter().map(Fact::Holds).collect();
        // `1 ≤ p ≤ n or p = -1` lies between -1 and n.
        let (ranges, points): (Vec<&Chain>, Vec<&Chain>) =
            chains.iter().partition(|chain| chain.signs.len() == 2);
        if let ([range], [point]) = (&ranges[..], &points[..])
            && point.signs == ['=']
            && point.lists[0] == range.lists[1]
            && point.lists[1][0].constant()? <= range.lists[0][0].constant()?
        {
            let mut hull = (*range).clone();
            (hull.lists[0], hull.signs[0]) = (point.lists[1].clone(), '≤');
            facts.extend(self.chain(&hull, found)?);
        }
        Some(facts)
    }
}

/// The facts, with the range of a field that goes up to a bound such as `10^100` as its digits.
pub(super) fn with_digits(facts: Vec<Fact>) -> Vec<Fact> {
    let Some((id, count, has_power)) = facts.iter().find_map(huge_bound) else { return facts };
    let least = facts.iter().find_map(|fact| match fact {
        Fact::Holds(Math::Apply(op @ (Op::Less | Op::AtMost), sides))
            if sides[1] == Math::Field(id) =>
        {
            Some(sides[0].constant()? + i128::from(*op == Op::Less))
        }
        _ => None,
    });
    let is_of_others = |fact: &Fact| super::fields(std::slice::from_ref(fact)).all(|own| own != id);
    let mut others = with_digits(facts.into_iter().filter(is_of_others).collect());
    others.push(Fact::Is(id, Trait::Digits { count, has_power, least }));
    others
}

/// The field, the power of ten, and whether the field may reach it.
fn huge_bound(fact: &Fact) -> Option<(PartId, i128, bool)> {
    let Fact::Holds(Math::Apply(op @ (Op::Less | Op::AtMost), sides)) = fact else { return None };
    let ([Math::Field(id), _], [Math::Integer(10), power]) = (&sides[..], sides[1].of(Op::Power)?)
    else {
        return None;
    };
    Some((*id, power.constant().filter(|power| HUGE_POWERS.contains(power))?, *op == Op::AtMost))
}

/// `s_1 = 0` of a string is about the letter `0`.
pub(super) fn with_digit_as_letter(condition: Math, found: &Findings) -> Math {
    match (&condition, condition.parts()) {
        (Math::Apply(op @ (Op::And | Op::Or | Op::Not), _), parts) => Math::Apply(
            *op,
            parts.iter().map(|it| with_digit_as_letter(it.clone(), found)).collect(),
        ),
        (
            Math::Apply(op @ (Op::Equal | Op::Unequal), _),
            [letter, Math::Integer(digit @ 0..=9)],
        ) if letter.of(Op::Index).is_some()
            && super::fields_in(letter).next().is_some_and(|id| found.texts.contains(&id)) =>
        {
            letter.clone().with(*op, Math::Text(digit.to_string()))
        }
        _ => condition,
    }
}

/// Whether it compares values of different passes, as `a_i + a_j` does.
pub(super) fn mixes_passes(condition: &Math) -> bool {
    let firsts = condition.names().filter_map(|name| name.indices.first());
    let mut moving: Vec<_> = firsts.filter(|index| index.starts_with(['i', 'j'])).collect();
    moving.dedup();
    moving.len() > 1
}

/// `|x| ≤ 9` as two bounds.
pub(super) fn without_magnitude(condition: Math) -> Vec<Math> {
    match &condition {
        Math::Apply(op @ (Op::Less | Op::AtMost), sides) => match sides[0].of(Op::Abs) {
            Some([value @ Math::Field(_)]) => {
                let limit = &sides[1];
                vec![
                    limit.clone().under(Op::Negate).with(*op, value.clone()),
                    value.clone().with(*op, limit.clone()),
                ]
            }
            _ if sides[0] == Math::Integer(0)
                && *op == Op::AtMost
                && sides[1].of(Op::Abs).is_some() =>
            {
                Vec::new()
            }
            _ => vec![condition],
        },
        _ => vec![condition],
    }
}
