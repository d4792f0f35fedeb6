//! Which fields a sentence's names stand for.

use super::{Place, Reader, fields_in, prefer, the_only};
use crate::statement::layout::{self, Layout, PartId, Shape};
use crate::statement::math::{Math, Name, Op};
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

/// Whether the layout's outer repeat is of test cases. `is_said` if the input is said to have some.
pub(super) fn repeats_tests(layout: &Layout, is_said: bool) -> bool {
    let is_repeat = |id: PartId| matches!(layout.parts[id].shape, Shape::Repeat { .. });
    let is_whole_input = |tests: PartId| {
        (tests + 1..layout.end(tests)).any(is_repeat) && layout.children(Some(tests)).len() > 2
    };
    layout.counts_tests() || layout.tests().is_some_and(|tests| is_said || is_whole_input(tests))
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

    pub(super) fn is_told_later(&self, id: PartId) -> bool {
        matches!(self.place, Place::Input(number) if self.layout.sentence_of(id) > Some(number))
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
            && self.repeats_tests
            && (repeats.len() > 1 || !is_indexed() || is_text)
        {
            repeats.pop();
        }
        repeats.reverse();
        repeats
    }

    /// Whether they are one field and its copies, as "the next line, in the same format" makes.
    pub(super) fn are_copies(&self, ids: &[PartId]) -> bool {
        ids.len() > 1 && the_only(ids.iter().map(|&id| self.layout.field(id))).is_some()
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
        let field = |id| self.layout.field(id).cloned().unwrap_or_default();
        // `T` counts the tests, and `T_i` is a value in one.
        if self.place == Place::Constraints {
            let is_count = name.indices.is_empty() && self.sentence.compares(name);
            prefer(&mut found, |id| (id == 0 && self.layout.tests() == Some(1)) == is_count);
        }
        prefer(&mut found, |id| !name.indices.is_empty() && field(id).name == *name);
        prefer(&mut found, |id| field(id).name.indices == name.without_running().indices);
        prefer(&mut found, |id| {
            name.indices
                .split_last()
                .is_some_and(|(_, own)| !own.is_empty() && field(id).name.indices == own)
        });
        prefer(&mut found, |id| self.layout.around(id).any(|outer| self.branches.contains(&outer)));
        if name.indices.is_empty() {
            prefer(&mut found, |id| self.layout.row_of(id).is_none());
        }
        if let Place::Input(number) = self.place {
            let told = |id: PartId| field(id).sentence.filter(|&told| told <= number);
            let latest = with_base(&|base| base == name.base).into_iter().filter_map(told).max();
            prefer(&mut found, |id| latest.is_some() && told(id) == latest);
        }
        found
    }

    /// Whether the name stands for a whole field, as `a_i` does and `a_1` may not.
    pub(super) fn is_every_member(&self, name: &Name) -> bool {
        let is_whole = |id| self.positions(name, id).iter().all(|index| self.is_running(index));
        self.candidates(name).into_iter().all(is_whole)
    }

    /// Whether it is a run that starts late, or one such as `a_1, ..., a_k` where `k` has no say in how
    /// long the row is.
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
            let first = words::formula(math.parts()[0].name()?.indices.last()?)?.constant();
            let Shape::Repeat { first: least, .. } =
                self.layout.parts[self.layout.row_of(id)?].shape
            else {
                return None;
            };
            Some(is_short || first.is_none_or(|first| first > least))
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
            self.declared().any(|own| self.layout.row_length(own) == Some(Math::Field(*id)))
        };
        (Name::is_running(letter) && !fields.iter().any(counts_row))
            || (is_free_letter && fields.is_empty())
    }
}
