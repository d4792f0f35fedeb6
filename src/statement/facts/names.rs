//! Which fields a sentence's names stand for.

use super::{Findings, Place, Reader, Statement, fields_in, the_only};
use crate::statement::layout::{self, PartId, Shape};
use crate::statement::math::{Math, Name, Op};
use crate::statement::phrases::Cue;
use crate::statement::words;

/// A run `a_1, ..., a_n` as its general member `a_i`; anything else as it is.
pub(super) fn general(math: &Math) -> Math {
    match (math.of(Op::Run), math) {
        (Some([first, last]), _)
            if first.names().next().is_some() && last.names().next().is_some() =>
        {
            with_running_indices(first)
        }
        (_, Math::Apply(op, parts)) => Math::Apply(*op, parts.iter().map(general).collect()),
        _ => math.clone(),
    }
}

pub(super) fn with_running_indices(math: &Math) -> Math {
    match math {
        Math::Name(name) => {
            let indices = ["i", "j", "k"].into_iter().take(name.indices.len());
            Math::Name(Name {
                base: name.base.clone(),
                indices: indices.map(str::to_owned).collect(),
            })
        }
        Math::Apply(op, parts) => {
            Math::Apply(*op, parts.iter().map(with_running_indices).collect())
        }
        _ => math.clone(),
    }
}

impl Reader<'_> {
    /// The fields that this sentence itself tells of.
    pub(super) fn declared(&self) -> impl Iterator<Item = PartId> {
        let own = self
            .layout
            .fields()
            .filter(|(_, field)| field.sentence.map(Place::Input) == Some(self.place));
        own.map(|(id, _)| id)
    }

    /// The repeats around a field within one test case, outermost first.
    pub(super) fn dimensions(&self, id: PartId) -> Vec<PartId> {
        let mut repeats: Vec<_> = self.layout.repeats_around(id).collect();
        let indexed_here = |name: &Name| {
            Some(&name.base) == self.layout.field(id).map(|field| &field.name.base)
                && !name.indices.is_empty()
        };
        let is_indexed = || {
            self.sentence
                .formulas
                .iter()
                .flat_map(|chain| chain.lists.iter().flatten())
                .flat_map(Math::names)
                .any(indexed_here)
        };
        let is_text = self.seen[id].is_text || self.layout.field(id).is_some_and(|it| it.is_text);
        // Lines of plain values may be test cases or items: only their indices tell.
        if repeats.last().copied() == self.layout.tests()
            && self.has_tests()
            && (repeats.len() > 1 || !is_indexed() || is_text)
        {
            repeats.pop();
        }
        repeats.reverse();
        repeats
    }

    fn has_tests(&self) -> bool {
        let is_repeat = |id: &PartId| matches!(self.layout.parts[*id].shape, Shape::Repeat { .. });
        let is_named_t = self
            .layout
            .field(0)
            .is_some_and(|field| field.name.base.to_lowercase().starts_with('t'));
        self.layout.tests().is_some_and(|tests| {
            is_named_t
                || self
                    .statement
                    .input
                    .iter()
                    .any(|sentence| self.phrases.has(Cue::Tests, &sentence.shape))
                || (tests + 1..self.layout.end(tests)).any(|id| is_repeat(&id))
                    && self.layout.children(Some(tests)).len() > 2
        })
    }

    pub(super) fn is_many(&self, id: PartId) -> bool {
        !self.dimensions(id).is_empty()
    }

    pub(super) fn candidates(&self, name: &Name) -> Vec<PartId> {
        let with_base = |matches: &dyn Fn(&str) -> bool| -> Vec<PartId> {
            self.layout
                .fields()
                .filter(|(_, field)| {
                    matches(&field.name.base)
                        && (!field.is_unnamed
                            || field.sentence.map(Place::Input) == Some(self.place))
                })
                .map(|(id, _)| id)
                .collect()
        };
        let mut found = with_base(&|base| base == name.base);
        if found.is_empty() {
            found = with_base(&|base| base.eq_ignore_ascii_case(&name.base));
            // An `N` that the statement introduces is no slip for `n`.
            let mut sentences = self.statement.input.iter().chain(self.statement.story);
            let is_its_own =
                sentences.any(|own| own.values(&own.shape).any(|value| value.name() == Some(name)));
            found.retain(|&id| {
                !name.indices.is_empty() || !is_its_own || self.declared().any(|own| own == id)
            });
        }
        if found.is_empty() && !name.indices.is_empty() {
            // The constraints may name the only values that the prose left unnamed.
            let unnamed = self
                .layout
                .fields()
                .filter(|(id, field)| field.is_unnamed && self.layout.parts[*id].depth > 0);
            // So may the next sentence.
            let is_near = |(_, field): &(PartId, &layout::Field)| match self.place {
                Place::Input(number) => field.sentence.is_some_and(|told| told + 1 == number),
                place => place == Place::Constraints,
            };
            found = unnamed.filter(is_near).map(|(id, _)| id).collect();
            found.truncate(usize::from(found.len() == 1));
        }
        let mut prefer = |wanted: &dyn Fn(PartId) -> bool| {
            if found.iter().any(|&id| wanted(id)) {
                found.retain(|&id| wanted(id));
            }
        };
        let field = |id| self.layout.field(id).cloned().unwrap_or_default();
        // `T` counts the tests, and `T_i` is a value in one.
        if self.place == Place::Constraints {
            let is_count = name.indices.is_empty() && self.sentence.compares(name);
            prefer(&|id| (id == 0 && self.layout.tests() == Some(1)) == is_count);
        }
        prefer(&|id| !name.indices.is_empty() && field(id).name == *name);
        prefer(&|id| field(id).name.indices == name.without_running().indices);
        prefer(&|id| {
            name.indices
                .split_last()
                .is_some_and(|(_, own)| !own.is_empty() && field(id).name.indices == own)
        });
        prefer(&|id| self.layout.around(id).any(|outer| self.branches.contains(&outer)));
        if name.indices.is_empty() {
            prefer(&|id| self.layout.row_of(id).is_none());
        }
        if let Place::Input(number) = self.place {
            let told = |id: PartId| field(id).sentence.filter(|&told| told <= number);
            let latest = with_base(&|base| base == name.base).into_iter().filter_map(told).max();
            prefer(&|id| latest.is_some() && told(id) == latest);
        }
        found
    }

    /// Whether the name stands for a whole field, as `a_i` does and `a_1` may not.
    pub(super) fn is_every_member(&self, name: &Name) -> bool {
        let is_whole = |id| self.positions(name, id).iter().all(|index| self.is_running(index));
        self.candidates(name).into_iter().all(is_whole)
    }

    /// Whether it is a run such as `a_1, ..., a_k`, where `k` has no say in how long the row is.
    pub(super) fn is_part_of_row(&self, math: &Math) -> bool {
        let stops_short = || {
            let last = math.of(Op::Run)?[1].name()?;
            let [id] = self.candidates(last)[..] else { return None };
            let counts: Vec<_> =
                self.layout.repeats_around(id).filter_map(|own| self.layout.count(own)).collect();
            let is_count = |end: &PartId| counts.iter().flat_map(fields_in).any(|own| own == *end);
            let end = words::formula(last.indices.last()?)?;
            let mut ends = end.names().map(|name| self.candidates(name));
            let is_short = ends.any(|ids| !ids.is_empty() && !ids.iter().any(is_count));
            Some(is_short && self.layout.row_of(id).is_some())
        };
        stops_short() == Some(true)
    }

    /// A list with `a_1, a_2, a_3` as one run, if those are all the values of `a`.
    pub(super) fn gathered(&self, mut values: Vec<Math>) -> Vec<Math> {
        let mut at = 0;
        while let Some(first) = values.get(at) {
            let count = first.name().filter(|name| name.indices == ["1"]).and_then(|name| {
                let [id] = self.candidates(name)[..] else { return None };
                let count = self.layout.count(*self.dimensions(id).last()?)?.constant()?;
                let member = |index: i128| {
                    Math::Name(Name { indices: vec![index.to_string()], ..name.clone() })
                };
                let listed = values[at..].iter().take(count.try_into().ok()?).cloned();
                listed.eq((1..=count).map(member)).then_some(count as usize)
            });
            if let Some(count @ 2..) = count {
                let run = values[at].clone().with(Op::Run, values[at + count - 1].clone());
                values.splice(at..at + count, [run]);
            }
            at += 1;
        }
        values
    }

    /// The indices of a name, beyond those that belong to the field's own name.
    pub(super) fn positions<'n>(&self, name: &'n Name, id: PartId) -> Vec<&'n str> {
        let mut rest: Vec<&str> = name.indices.iter().map(String::as_str).collect();
        for own in self.layout.field(id).iter().flat_map(|field| &field.name.indices) {
            if let Some(at) = rest.iter().position(|index| index == own) {
                rest.remove(at);
            }
        }
        rest
    }

    pub(super) fn is_running(&self, index: &str) -> bool {
        let is_free_letter =
            index.len() == 1 && index.chars().all(|letter| letter.is_ascii_lowercase());
        // As in `a_{i_1} ≠ a_{i_2}`.
        let letter = index.trim_end_matches(['_', '{', '}', '1', '2', '\'']);
        let is_known = |id: &PartId| match self.place {
            Place::Input(number) => {
                self.layout.field(*id).is_some_and(|field| field.sentence <= Some(number))
            }
            _ => true,
        };
        let fields: Vec<PartId> =
            self.candidates(&Name::plain(index)).into_iter().filter(is_known).collect();
        // `x_k` is the last of k values.
        let counts_row = |id: &PartId| {
            self.declared().any(|own| {
                self.layout.row_of(own).and_then(|row| self.layout.count(row))
                    == Some(Math::Field(*id))
            })
        };
        (Name::is_running(letter) && !fields.iter().any(counts_row))
            || (is_free_letter && fields.is_empty())
    }

    /// The formula in terms of fields, once for each place where its names come together.
    pub(super) fn resolve(&self, math: &Math, found: &Findings) -> Option<Vec<Math>> {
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
        let is_free = name.indices.is_empty()
            && !Name::is_running(&name.base)
            && self.candidates(name).is_empty();
        the_only(definitions.filter(|_| is_free))?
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
            Math::Apply(op @ (Op::Min | Op::Max | Op::Gcd), parts) if parts.len() == 1 => {
                match inner(&parts[0])? {
                    Math::Field(id) if *op != Op::Gcd => {
                        self.layout.row_of(id).map(|_| Math::Whole(id).under(*op))
                    }
                    _ => None,
                }
            }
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
                    .filter(|_| index.names().all(|own| own.base != name.base))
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
