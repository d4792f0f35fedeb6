//! Comparisons between the values of one repeated field: order, and distinctness.

use regex_lite::Captures;

use super::compare::overall;
use super::distinct::ends;
use super::letters::spelling;
use super::names::with_running_indices;
use super::subjects::{Wanted, words_of};
use super::{Fact, Findings, Reader, Trait, the_only};
use crate::statement::layout::Shape;
use crate::statement::math::PartId;
use crate::statement::math::{Math, Name, Op};
use crate::statement::words::{self, Chain};

impl Reader<'_> {
    /// `0 < a_1 < ... < a_n` as `0 < a_i`, and that `a` increases.
    pub(super) fn without_dots(
        &self,
        chain: &Chain,
        found: &Findings,
    ) -> Option<(Chain, Vec<Fact>)> {
        let Some(dots) = chain.lists.iter().position(|list| list[..] == [Math::Dots]) else {
            return Some((chain.clone(), Vec::new()));
        };
        if let Some(alternating) = self.alternating(chain, dots) {
            return Some(alternating);
        }
        let member = chain.lists.get(dots.checked_sub(1)?)?.first()?;
        let name = member.name()?;
        let is_member =
            |list: &Vec<Math>| matches!(&list[..], [Math::Name(own)] if own.base == name.base);
        let (first, last) =
            (chain.lists.iter().position(is_member)?, chain.lists.iter().rposition(is_member)?);
        let mut facts =
            self.ordered(name, overall(&chain.signs[first..last]).filter(|_| last > dots)?)?;
        let mut shorter = chain.clone();
        let or_equal = if "<≤".contains(chain.signs[first]) { '≤' } else { '≥' };
        // In `1 = a_1 < ...` the first value is 1, and the others are more.
        if first > 0 && chain.signs[first - 1] == '=' {
            facts.extend(self.pair(
                &chain.lists[first - 1][0],
                '=',
                &chain.lists[first][0],
                found,
            )?);
            shorter.signs[first - 1] = or_equal;
        }
        if chain.signs.get(last) == Some(&'=') {
            facts.extend(self.pair(
                &chain.lists[last][0],
                '=',
                &chain.lists[last + 1][0],
                found,
            )?);
            shorter.signs[last] = or_equal;
        }
        shorter.lists.splice(first..=last, [vec![with_running_indices(member)]]);
        shorter.signs.drain(first..last);
        Some((shorter, facts))
    }

    /// `0 < a_1 < b_1 < a_2 < ... < b_n` as `0 < a_i < b_i`, and `b_i < a_{i+1}`.
    fn alternating(&self, chain: &Chain, dots: usize) -> Option<(Chain, Vec<Fact>)> {
        let name =
            |at: usize| chain.lists.get(at)?.first()?.name().filter(|name| name.indices.len() == 1);
        let first = (0..dots).find(|&at| name(at).is_some())?;
        let last = (dots..chain.lists.len()).rfind(|&at| name(at).is_some())?;
        let (a, b, next) = (name(first)?, name(first + 1)?, name(first + 2)?);
        if a.base == b.base
            || a.indices != b.indices
            || next.base != a.base
            || name(last)?.base != b.base
        {
            return None;
        }
        let at = |name: &Name, index: &str| {
            Math::Name(Name { indices: vec![index.to_owned()], ..name.clone() })
        };
        let facts = self.across_passes(&at(b, "i"), chain.signs[first + 1], &at(a, "i+1"))?;
        let mut shorter = chain.clone();
        shorter.lists.splice(first..=last, [vec![at(a, "i")], vec![at(b, "i")]]);
        shorter.signs.drain(first + 1..last);
        Some((shorter, facts))
    }

    /// Each value of this name compares so to the next.
    pub(super) fn ordered(&self, name: &Name, sign: char) -> Option<Vec<Fact>> {
        let ids = self.candidates(&Name { indices: vec!["i".to_owned()], ..name.clone() });
        let facts = ids.into_iter().map(|id| self.order(id, sign));
        Some(facts.collect::<Option<Vec<_>>>()?.concat()).filter(|facts| !facts.is_empty())
    }

    pub(super) fn order(&self, id: PartId, sign: char) -> Option<Vec<Fact>> {
        let traits: &[Trait] = match sign {
            '<' => &[Trait::Ascending, Trait::Distinct],
            '≤' => &[Trait::Ascending],
            '>' => &[Trait::Descending, Trait::Distinct],
            '≥' => &[Trait::Descending],
            '≠' => &[Trait::Varied],
            _ => return None,
        };
        Some(traits.iter().map(|own| Fact::Is(id, *own)).collect())
    }

    /// A comparison of two values of one repeated field.
    pub(super) fn within_field(
        &self,
        left: &Name,
        sign: char,
        right: &Name,
        found: &Findings,
    ) -> Option<Vec<Fact>> {
        let differences: Vec<_> =
            left.indices.iter().zip(&right.indices).filter(|(a, b)| a != b).collect();
        let &(a, b) = differences.last()?;
        let reversed = |sign| "<≤>≥≠".chars().zip(">≥<≤≠".chars()).find(|pair| pair.0 == sign);
        match differences.len() {
            2 if sign == '=' && left.indices.iter().eq(right.indices.iter().rev()) => Some(
                self.candidates(left)
                    .into_iter()
                    .map(|id| Fact::Is(id, Trait::Symmetric))
                    .collect(),
            ),
            1 if *b == format!("{a}+1") || *a == format!("{b}-1") => self.ordered(left, sign),
            1 if *a == format!("{b}+1") || *b == format!("{a}-1") => {
                self.ordered(left, reversed(sign)?.1)
            }
            _ if sign == '≠' && self.is_running(a) && self.is_running(b) => {
                let is_whole = differences.len() == left.indices.len();
                let ids = self.candidates(left).into_iter();
                let is_last_index = left.indices.last() == Some(a);
                ids.map(|id| self.distinct(id, is_whole, found).filter(|_| is_last_index)).collect()
            }
            _ => None,
        }
    }

    /// `a_{i,i} = 0`.
    pub(super) fn diagonal(&self, cell: &Math, sign: char, value: &Math) -> Option<Vec<Fact>> {
        let name = cell.name().filter(|_| sign == '=')?;
        let ([row, column], [id]) = (&name.indices[..], &self.candidates(name)[..]) else {
            return None;
        };
        let value = spelling(value).filter(|_| value.name().is_none())?;
        (row == column && self.is_running(row)).then(|| vec![Fact::Diagonal(*id, value)])
    }

    /// Whether the comparison that starts here is followed by `(i = j)`.
    pub(super) fn is_on_diagonal(&self, shape: &str) -> bool {
        let mut words = shape.split_whitespace().skip(1);
        let next = words.next().filter(|word| *word == "(").and(words.next());
        let mut chains = self.sentence.formulas_in(next.unwrap_or_default());
        chains.any(|chain| {
            chain.signs == ['=']
                && chain
                    .lists
                    .concat()
                    .iter()
                    .all(|side| side.name().is_some_and(|name| Name::is_running(&name.base)))
        })
    }

    /// `a_{i,j} = 0` as `a_{i,i} = 0`.
    pub(super) fn diagonal_of(&self, chain: &Chain) -> Option<Vec<Fact>> {
        let cell = Name { indices: vec!["i".to_owned(); 2], ..chain.lists[0][0].name()?.clone() };
        self.diagonal(&Math::Name(cell), '=', &chain.lists[1][0])
    }

    /// That some value of a row differs from something, or passes a bound: then its extreme does.
    pub(super) fn some_value(&self, chain: &Chain, found: &Findings) -> Option<Vec<Fact>> {
        let [condition] = &self.resolve(&self.conjunction([chain].into_iter())?, found)?[..] else {
            return None;
        };
        let Math::Apply(op @ (Op::Less | Op::AtMost), sides) = condition else {
            // Equations are counted by another rule.
            let row = self.layout.row_of(super::fields_in(condition).max()?)?;
            return condition
                .of(Op::Unequal)
                .map(|_| vec![Fact::Somewhere(row, condition.clone())]);
        };
        let extreme = |side: &Math, extreme: Op| match *side {
            Math::Field(id) if self.layout.row_of(id).is_some() => {
                Some(Math::Whole(id).under(extreme))
            }
            Math::Field(id) if self.is_many(id) => {
                Some(Math::Over(self.layout.parent(id)?, extreme, vec![side.clone()]))
            }
            _ => None,
        };
        Some(vec![Fact::Holds(match (extreme(&sides[0], Op::Min), extreme(&sides[1], Op::Max)) {
            (Some(least), None) => least.with(*op, sides[1].clone()),
            (None, Some(most)) => sides[0].clone().with(*op, most),
            _ => return None,
        })])
    }

    /// That a grid or a matrix has this value all along a line such as `S_{i,1}`, or nowhere on it.
    pub(super) fn line(&self, cell: &Math, sign: char, value: &Math) -> Option<Vec<Fact>> {
        let name = cell.name().filter(|_| "=≠".contains(sign) && value.names().next().is_none())?;
        let [grid] = self.candidates(name)[..] else { return None };
        let [row, column] = self.positions(name, grid)[..] else { return None };
        let (is_row, fixed) = match (self.is_running(row), self.is_running(column)) {
            (false, true) => (true, row),
            (true, false) => (false, column),
            _ => return None,
        };
        let number = self.layout.tie(&words::formula(fixed)?, grid)?;
        let value = match self.layout.row_of(grid) {
            Some(_) => value.clone(),
            None => Math::Text(spelling(value)?),
        };
        Some(vec![Fact::Line { grid, is_row, number, is_equal: sign == '=', value }])
    }

    /// That each value of a range occurs: the range `what`, or that of the `span` whose variable
    /// the `equation` ties to a field.
    pub(super) fn coverage(
        &self,
        phrase: &Captures,
        what: Vec<Math>,
        found: &Findings,
    ) -> Option<Vec<Fact>> {
        let chain = |group| self.sentence.formulas_in(words_of(phrase, group)?).next();
        let range = match chain("span").map(|span| (&span.lists[..], &span.signs[..])) {
            Some(([low, _, high], ['≤', '≤'])) => [&low[..], high].concat(),
            Some(([_, values], ['=' | '∈'])) => ends(values),
            Some(_) => return None,
            None => ends(&what),
        };
        let is_step = |pair: &[Math]| pair[0].clone().plus(1) == pair[1];
        if range.len() != 2 && !range.windows(2).all(is_step) {
            return None;
        }
        let ids = match chain("equation") {
            Some(equation)
                if equation.signs == ['=']
                    && equation.lists.concat().iter().all(|side| side.name().is_some()) =>
            {
                self.fields_of(&equation.lists.concat())
            }
            Some(_) => return None,
            None => self.subjects(phrase, Wanted::Many, found),
        };
        let [first, last] =
            [range.first()?, range.last()?].map(|end| self.resolve(end, found)?.pop());
        let [id] = ids[..] else { return None };
        Some(vec![Fact::Covers(id, first?, last?)])
    }

    /// `r_i < l_{i+1}` or `x_i + 2 ≤ x_{i+1}`, of the fields of one repeat.
    pub(super) fn across_passes(&self, left: &Math, sign: char, right: &Math) -> Option<Vec<Fact>> {
        let (small, large) = match sign {
            '<' | '≤' => (left, right),
            '>' | '≥' => (right, left),
            _ => return None,
        };
        let [(small, added), (large, taken)] = [small, large].map(|it| it.clone().split_constant());
        let (small, large) = (small.as_ref()?.name()?, large.as_ref()?.name()?);
        let ([a], [b]) = (&small.indices[..], &large.indices[..]) else { return None };
        let ([earlier], [later]) = (&self.candidates(small)[..], &self.candidates(large)[..])
        else {
            return None;
        };
        let is_next = (*b == format!("{a}+1") && self.is_running(a))
            || (*a == format!("{b}-1") && self.is_running(b));
        let gap = added.saturating_sub(taken).saturating_add("<>".contains(sign).into());
        // A row that is known to rise is generated so, and the gap is then seldom missed.
        let rises = self.layout.row_of(*later).filter(|_| gap > 0).and(self.order(*later, '<'));
        let after = Fact::Is(*later, Trait::After { earlier: *earlier, gap });
        (is_next && self.layout.parent(*earlier) == self.layout.parent(*later))
            .then(|| rises.into_iter().flatten().chain([after]).collect())
    }

    /// `(a_i, b_i) ≠ (c_j, d_j)`, or `a_i ≠ c_j`: no value of one repeat is a value of another.
    pub(super) fn disjoint(&self, left: &Math, right: &Math) -> Option<Vec<Fact>> {
        let side = |side: &Math| -> Option<(PartId, String, Vec<PartId>)> {
            let members = side.of(Op::Tuple).unwrap_or(std::slice::from_ref(side));
            let field = |member: &Math| match self.candidates(member.name()?)[..] {
                [id] if self.dimensions(id).len() == 1 => Some(id),
                _ => None,
            };
            let ids: Vec<PartId> = members.iter().map(field).collect::<Option<_>>()?;
            let index =
                members[0].name()?.indices.first().filter(|index| self.is_running(index))?;
            Some((self.dimensions(ids[0])[0], index.clone(), ids))
        };
        let mut sides = [side(left)?, side(right)?];
        sides.sort();
        let [(repeat, index, earlier), (other, other_index, later)] = sides;
        if repeat == other || index == other_index || earlier.len() != later.len() {
            return None;
        }
        let fields = |ids: &[PartId]| ids.iter().copied().map(Math::Field).collect();
        let among = match self.layout.is_row(repeat) {
            true => Math::Whole(earlier[0]),
            false => Math::Over(repeat, Op::Member, fields(&earlier)),
        };
        Some(vec![Fact::Holds(Math::Apply(Op::Member, fields(&later)).with(Op::NotIn, among))])
    }

    /// A comparison of each value of a repeat with one that comes after it, as one of their extreme.
    pub(super) fn with_extreme(&self, condition: Math) -> Vec<Fact> {
        let extreme = |each: &Math, later: &Math, op: Op| {
            let (&Math::Field(id), Some(later)) = (each, super::fields_in(later).max()) else {
                return None;
            };
            let repeat = self
                .layout
                .parent(id)
                .filter(|_| self.is_many(id) && !self.is_many(later) && later > id)?;
            match self.layout.is_row(repeat) {
                _ if self.layout.is_visible(id, later) => None,
                true => Some(Math::Whole(id).under(op)),
                false => Some(Math::Over(repeat, op, vec![each.clone()])),
            }
        };
        let Math::Apply(op @ (Op::Less | Op::AtMost), sides) = &condition else {
            return vec![Fact::Holds(condition)];
        };
        // Where the bound comes first, it is easier to meet for each value than for their extreme.
        let each = |side: &Math, extreme: Op, bound: &Math| match side.of(extreme) {
            Some(&[Math::Whole(id)])
                if super::fields_in(bound).all(|own| own < id && !self.is_many(own)) =>
            {
                Math::Field(id)
            }
            _ => side.clone(),
        };
        let small = &each(&sides[0], Op::Max, &sides[1]);
        let large = &each(&sides[1], Op::Min, &sides[0]);
        let condition = small.clone().with(*op, large.clone());
        let whole = (extreme(small, large, Op::Max).map(|most| most.with(*op, large.clone())))
            .or_else(|| Some(small.clone().with(*op, extreme(large, small, Op::Min)?)));
        match whole {
            Some(whole) => vec![Fact::Holds(whole), Fact::Implied(condition)],
            None => vec![Fact::Holds(condition)],
        }
    }

    /// A condition on `c_1`, where the lines of a repeat hold more than `c`, as one on that pass.
    pub(super) fn on_its_pass(&self, condition: Math) -> Math {
        let cells: Vec<_> =
            condition.all().into_iter().filter(|it| it.of(Op::Index).is_some()).collect();
        let [cell] = cells[..] else { return condition };
        let [Math::Whole(id), place] = cell.parts() else { return condition };
        let Some(repeat) = self.layout.parent(*id) else { return condition };
        let is_grid = self.layout.sole_field(repeat).is_some() && self.seen[*id].is_text;
        let is_test = self.layout.counts_tests() && self.layout.tests() == Some(repeat);
        let Shape::Repeat { first, .. } = self.layout.parts[repeat].shape else { return condition };
        if is_grid || is_test || self.layout.is_row(repeat) {
            return condition;
        }
        let is_other_pass = Math::Counter(repeat).with(Op::Unequal, place.clone().plus(first - 1));
        let is_known_by_then = super::fields_in(&condition).all(|other| other < *id);
        match is_known_by_then {
            true => is_other_pass.with(Op::Or, condition.replace(cell, &Math::Field(*id))),
            false => condition,
        }
    }

    /// That a field's values differ: all of a matrix's if `is_whole`, or else those of each row.
    pub(super) fn distinct(&self, id: PartId, is_whole: bool, found: &Findings) -> Option<Fact> {
        let repeat = self.layout.repeats_around(id).next();
        match self.layout.row_of(id) {
            Some(_) if is_whole && self.dimensions(id).len() > 1 => {
                Some(Fact::Is(id, Trait::DistinctCells))
            }
            Some(_) => Some(Fact::Is(id, Trait::Distinct)),
            None if !self.is_many(id) && !is_whole && found.texts.contains(&id) => {
                Some(Fact::Is(id, Trait::Distinct))
            }
            None => Some(Fact::Holds(Math::Over(repeat?, Op::Distinct, vec![Math::Field(id)]))),
        }
    }

    /// That no two passes agree in all of these.
    pub(super) fn distinct_tuples(&self, members: &[Math], found: &Findings) -> Option<Vec<Fact>> {
        let all = self.resolve(&Math::Apply(Op::Distinct, members.to_vec()), found)?;
        all.iter().map(|tuple| self.distinct_together(tuple.parts().to_vec())).collect()
    }

    /// The same of formulas over the fields of one repeat, or of rows that go side by side.
    pub(super) fn distinct_together(&self, members: Vec<Math>) -> Option<Fact> {
        let mut ids: Vec<PartId> = members.iter().flat_map(super::fields_in).collect();
        ids.sort_unstable();
        ids.dedup();
        match the_only(ids.iter().map(|&id| self.layout.repeats_around(id).next())) {
            Some(repeat) => Some(Fact::Holds(Math::Over(repeat?, Op::Distinct, members))),
            None => {
                let are_beside = ids.iter().all(|&id| self.are_side_by_side(ids[0], id));
                are_beside.then_some(Fact::DistinctPlaces(ids, members))
            }
        }
    }

    /// Whether two fields fill equally long rows of one block.
    pub(super) fn are_side_by_side(&self, a: PartId, b: PartId) -> bool {
        let place = |id| Some((self.layout.row_length(id)?, self.layout.parent(id - 1)));
        place(a).is_some() && place(a) == place(b)
    }

    pub(super) fn is_one_field(&self, left: &Math, right: &Math) -> bool {
        left.name().zip(right.name()).is_some_and(|(left, right)| {
            let is_moving =
                |name: &Name| name.indices.iter().any(|index| index.starts_with(['i', 'j', 'k']));
            left.base == right.base
                && self.candidates(left) == self.candidates(right)
                && is_moving(left)
        })
    }
}
