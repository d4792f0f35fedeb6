//! A statement's formulas in terms of a layout's fields.

use super::names::general;
use super::{Findings, Reader, Statement, fields_in, the_only};
use crate::statement::layout::{self, PartId, Shape};
use crate::statement::math::{Math, Name, Op};
use crate::statement::phrases::Cue;
use crate::statement::words;

impl Reader<'_> {
    /// The formula in terms of fields, once for each place where its names come together.
    pub(super) fn resolve(&self, math: &Math, found: &Findings) -> Option<Vec<Math>> {
        if math.all().into_iter().any(|part| self.is_part_of_row(part)) {
            return None;
        }
        let math = self.expanded(&general(math));
        let options = math.names().map(|name| self.candidates(name));
        let leads = options.max_by_key(|ids| (ids.len(), ids.last().copied())).unwrap_or_default();
        let all: Vec<Math> = match leads[..] {
            [] => self.resolve_near(&math, &math, 0, found).into_iter().collect(),
            _ => leads
                .iter()
                .filter_map(|&lead| self.resolve_near(&math, &math, lead, found))
                .collect(),
        };
        (!all.is_empty()).then_some(all)
    }

    /// Spells out products such as `nm`, and names that stand for a string's length.
    fn expanded(&self, math: &Math) -> Math {
        match math {
            // Copying makes `n2` of `n^2`.
            Math::Name(name) if name.indices == ["2"] && self.is_single_number(name) => {
                Math::Name(Name::plain(&name.base)).with(Op::Power, Math::Integer(2))
            }
            Math::Name(name) if self.candidates(name).is_empty() => {
                let measured =
                    self.layout.fields().find(|(_, field)| field.length.as_ref() == Some(math));
                let length = measured.map(|(id, _)| Math::Field(id).under(Op::Len));
                length
                    .or_else(|| self.definition(name))
                    .or_else(|| layout::product(name))
                    .unwrap_or_else(|| math.clone())
            }
            Math::Apply(op, parts) => {
                Math::Apply(*op, parts.iter().map(|part| self.expanded(part)).collect())
            }
            _ => math.clone(),
        }
    }

    /// What a name that is no field stands for, as in "let L = l_1 + ... + l_n" or "P = 10^9 + 7".
    pub(super) fn definition(&self, name: &Name) -> Option<Math> {
        let Statement { story, input, constraints, .. } = *self.statement;
        if !name.indices.is_empty()
            || Name::is_running(&name.base)
            || !self.candidates(name).is_empty()
        {
            return None;
        }
        let definitions = story.iter().chain(input).chain(constraints).flat_map(|sentence| {
            let is_defining = self.phrases.has(Cue::Lets, &sentence.shape);
            sentence.formulas.iter().filter_map(move |chain| {
                match (&chain.lists[..], &chain.signs[..]) {
                    ([left, right], ['=']) if left[0].name() == Some(name) => Some(
                        (is_defining || right[0].constant().is_some()).then(|| general(&right[0])),
                    ),
                    _ => None,
                }
            })
        });
        the_only(definitions)?
    }

    fn is_single_number(&self, name: &Name) -> bool {
        let is_plain = |id: PartId| {
            self.layout
                .field(id)
                .is_some_and(|field| field.name.indices.is_empty() && !field.is_text)
        };
        matches!(self.candidates(name)[..], [id] if is_plain(id) && self.layout.parent(id).is_none_or(|outer| Some(outer) == self.layout.tests() && self.layout.sole_field(outer).is_none()) && !self.seen[id].is_text)
    }

    fn nearest(&self, name: &Name, lead: PartId) -> Option<PartId> {
        let is_branch = |id: &PartId| self.layout.parts[*id].shape == Shape::Branch;
        let branch = |id| self.layout.around(id).find(is_branch);
        let is_elsewhere =
            |id| branch(id).zip(branch(lead)).is_some_and(|(own, other)| own != other);
        let ids = self.candidates(name).into_iter().filter(|&id| !is_elsewhere(id));
        ids.min_by_key(|&id| (!self.layout.is_visible(id, lead), id.abs_diff(lead)))
    }

    fn resolve_near(
        &self,
        whole: &Math,
        math: &Math,
        lead: PartId,
        found: &Findings,
    ) -> Option<Math> {
        let inner = |part: &Math| self.resolve_near(whole, part, lead, found);
        match math {
            Math::Name(name) => match self.nearest(name, lead) {
                Some(id) => self
                    .element(name, id, found)
                    .or_else(|| self.letter_beside(whole, name, id, found)),
                None => self.counter(whole, name, lead),
            },
            // In `|s_i|` the index counts test cases, not letters.
            Math::Apply(Op::Abs, parts) => Some(
                match inner(&parts[0])
                    .or_else(|| inner(&Math::Name(parts[0].name()?.without_running())))?
                {
                    Math::Field(id) if found.texts.contains(&id) => Math::Field(id).under(Op::Len),
                    value => value.under(Op::Abs),
                },
            ),
            // "The sum of `a_1 + ... + a_n` over all tests"
            Math::Apply(Op::Sum, parts) if parts[0].of(Op::Sum).is_some() => inner(&parts[0]),
            Math::Apply(Op::Sum, parts) => self.total(inner(&parts[0])?),
            // `max(a_1, ..., a_n)`
            Math::Apply(op @ (Op::Min | Op::Max), parts) if parts.len() == 1 => {
                let Math::Field(id) = inner(&parts[0])? else { return None };
                self.layout.row_of(id).map(|_| Math::Whole(id).under(*op))
            }
            Math::Apply(Op::Gcd, parts) if parts.len() == 1 => None,
            Math::Apply(Op::Run | Op::Set | Op::Tuple, _) | Math::Dots => None,
            Math::Apply(op, parts) => {
                Some(Math::Apply(*op, parts.iter().map(inner).collect::<Option<_>>()?))
            }
            _ => Some(math.clone()),
        }
    }

    fn element(&self, name: &Name, id: PartId, found: &Findings) -> Option<Math> {
        let (positions, dimensions) = (self.positions(name, id), self.dimensions(id));
        let is_letter = positions.len() > dimensions.len() && found.texts.contains(&id);
        if positions.iter().all(|index| self.is_running(index)) {
            let is_diagonal = positions.windows(2).any(|pair| pair[0] == pair[1]);
            return (!is_letter && !is_diagonal).then_some(Math::Field(id));
        }
        if positions.len() != dimensions.len() + usize::from(is_letter) {
            return None;
        }
        let mut element = if dimensions.is_empty() { Math::Field(id) } else { Math::Whole(id) };
        for (depth, index) in positions.into_iter().enumerate() {
            let first = match dimensions.get(depth).map(|&repeat| &self.layout.parts[repeat].shape)
            {
                Some(Shape::Repeat { first, .. }) => *first,
                _ => 1,
            };
            let from = dimensions.first().copied().unwrap_or(id);
            let index = words::formula(index)?;
            // A later line may name the place, as a query does.
            let later = || {
                self.resolve(&index, found)?
                    .pop()
                    .filter(|_| is_letter || index.names().all(|own| own.base != name.base))
            };
            let position = self.layout.tie(&index, from).or_else(later)?;
            element = element.with(Op::Index, position.plus(1 - first));
        }
        Some(element)
    }

    /// The letter `s_i`, in a formula that also has the value `a_i` of a later row.
    fn letter_beside(
        &self,
        whole: &Math,
        name: &Name,
        id: PartId,
        found: &Findings,
    ) -> Option<Math> {
        let others =
            whole.names().filter(|other| other.indices == name.indices && other.indices.len() == 1);
        let mut rows = others
            .flat_map(|other| self.candidates(other))
            .filter_map(|other| self.layout.row_of(other));
        let row = rows.find(|&row| {
            row > id && matches!(self.layout.parts[row].shape, Shape::Repeat { first: 1, .. })
        })?;
        let is_letter =
            found.texts.contains(&id) && !self.is_many(id) && self.is_running(&name.indices[0]);
        is_letter.then(|| Math::Field(id).with(Op::Index, Math::Counter(row)))
    }

    /// The `i` of `p_i < i`.
    fn counter(&self, whole: &Math, counter: &Name, lead: PartId) -> Option<Math> {
        whole.names().find_map(|name| {
            let from_end = name.indices.iter().rev().position(|index| *index == counter.base)?;
            let repeat = self.layout.repeats_around(self.nearest(name, lead)?).nth(from_end)?;
            Some(Math::Counter(repeat))
        })
    }

    /// The sum of a term over its repeat, or over all test cases if the sentence says so.
    pub(super) fn total(&self, term: Math) -> Option<Math> {
        if let [Math::Whole(_)] = term.parts() {
            return Some(Math::Over(self.layout.tests()?, Op::Sum, vec![term]));
        }
        let id = fields_in(&term).max()?;
        let tests = self
            .layout
            .tests()
            .filter(|&tests| self.has(Cue::AllTests) || self.is_about_all_of(tests));
        let Some(row) = self.layout.row_of(id) else {
            return Some(Math::Over(
                tests.or(self.layout.repeats_around(id).next())?,
                Op::Sum,
                vec![term],
            ));
        };
        let own = match term {
            Math::Field(_) => Math::Whole(id).under(Op::Sum),
            _ if term == Math::Field(id).under(Op::Len) => Math::Whole(id).under(Op::TotalLen),
            _ => return None,
        };
        Some(match tests.filter(|&tests| tests != row) {
            Some(tests) if own.of(Op::Sum).is_some() => {
                Math::Over(tests, Op::Sum, vec![Math::Whole(id)])
            }
            Some(tests) => Math::Over(tests, Op::Sum, vec![own]),
            None => own,
        })
    }
}
