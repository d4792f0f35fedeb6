//! Values that are said to be distinct, or to be a permutation.

use regex_lite::Captures;

use super::compare::{compared, joined};
use super::letters::{span, spelling};
use super::names::general;
use super::subjects::{Wanted, words_of};
use super::{Fact, Findings, Reader, Trait, prefer};
use crate::statement::math::PartId;
use crate::statement::math::{Math, Name, Op};
use crate::statement::phrases::Cue;
use crate::statement::words::Chain;

impl Reader<'_> {
    pub(super) fn all_distinct(&self, phrase: &Captures, found: &Findings) -> Option<Vec<Fact>> {
        let who = self.group(phrase, "who");
        let who = match &who[..] {
            [only] => only.of(Op::Set).map_or(who.clone(), <[Math]>::to_vec),
            _ => who,
        };
        match &who[..] {
            [_, _, ..] if who.iter().all(|value| self.is_whole_row(value)) => {
                self.apart(&self.fields_of(&who), found)
            }
            [_, _, ..] => differing(&who, |a, b| {
                self.pair(a, '≠', b, found).filter(|_| a.of(Op::Run).is_none())
            }),
            [only] if general(only).of(Op::Tuple).is_some() => {
                self.distinct_tuples(general(only).parts(), found)
            }
            _ => {
                let is_of_letters = phrase.name("letters").is_some();
                let is_of_row = who.first().and_then(|run| run.of(Op::Run)).is_some_and(|ends| {
                    let first_index = |end: &Math| {
                        end.name()
                            .filter(|name| name.indices.len() > 1)
                            .map(|name| name.indices[0].clone())
                    };
                    first_index(&ends[0]).is_some()
                        && first_index(&ends[0]) == first_index(&ends[1])
                });
                let wanted = if is_of_letters { Wanted::Text } else { Wanted::Many };
                let mut ids = self.subjects(phrase, wanted, found);
                // "n distinct integers, and then m more"
                if let [count] = &self.group(phrase, "count")[..] {
                    prefer(&mut ids, |id| {
                        self.layout
                            .row_length(id)
                            .is_some_and(|own| Some(own) == self.layout.tie(count, id))
                    });
                }
                match ids[..] {
                    [id] if is_of_letters => Some(vec![Fact::Is(id, Trait::Distinct)]),
                    [id] => Some(vec![self.distinct(
                        id,
                        !is_of_row && !self.declared().any(|own| own == id),
                        found,
                    )?]),
                    [] if !is_of_letters => unequal(&self.subjects(phrase, Wanted::Number, found)),
                    ref copies if self.are_copies(copies) => {
                        copies.iter().map(|&id| self.distinct(id, false, found)).collect()
                    }
                    ref several if !is_of_letters => self.apart(several, found),
                    _ => None,
                }
            }
        }
    }

    /// Whether it is a run, or the bare name of a row that the sentence calls "all" of.
    fn is_whole_row(&self, value: &Math) -> bool {
        let is_row =
            |name: &Name| self.candidates(name).iter().any(|&id| self.layout.row_of(id).is_some());
        value.of(Op::Run).is_some()
            || (self.sentence.shape.contains(" all ")
                && value.name().is_some_and(|name| name.indices.is_empty() && is_row(name)))
    }

    pub(super) fn distinct_nouns(&self, noun: &str, found: &Findings) -> Option<Vec<Fact>> {
        match self.fields_called(noun)[..] {
            // "All cards are distinct" is of whole lines.
            _ if self.is_counted(noun) => None,
            [] => None,
            [id] => Some(vec![self.distinct(id, true, found)?]),
            ref several => self.apart(several, found),
        }
    }

    /// That no value occurs twice among all those of several rows, or of several fields of a repeat.
    pub(super) fn apart(&self, ids: &[PartId], found: &Findings) -> Option<Vec<Fact>> {
        let is_row =
            |id: &PartId| self.layout.row_of(*id).is_some() && self.dimensions(*id).len() == 1;
        if !ids.iter().any(|&id| self.is_many(id)) {
            return unequal(ids);
        }
        if !ids.iter().all(is_row) {
            let is_beside = |id: &PartId| self.layout.parent(*id) == self.layout.parent(ids[0]);
            return ids.iter().all(is_beside).then(|| vec![Fact::Apart(ids.to_vec())]);
        }
        let mut facts = Vec::new();
        for (at, &id) in ids.iter().enumerate() {
            facts.push(self.distinct(id, false, found)?);
            let avoids = |earlier: &PartId| {
                Fact::Holds(Math::Field(id).with(Op::NotIn, Math::Whole(*earlier)))
            };
            facts.extend(ids[..at].iter().map(avoids));
        }
        Some(facts)
    }

    /// That no value of a row, or letter of a string, occurs more than `what` times.
    pub(super) fn repeats(&self, phrase: &Captures, found: &Findings) -> Option<Vec<Fact>> {
        let most = self.group(phrase, "what").first()?.constant()?;
        let wanted = if phrase.name("letters").is_some() { Wanted::Text } else { Wanted::Many };
        let [id] = self.subjects(phrase, wanted, found)[..] else { return None };
        let mut facts = match most {
            1 => vec![self.distinct(id, false, found)?],
            _ => vec![Fact::Is(id, Trait::Repeats(most))],
        };
        // So many of each leave room for no other length.
        if words_of(phrase, "exactly").is_some() {
            let count = self.layout.row_length(id)?;
            let [times, values] = count.of(Op::Multiply)? else { return None };
            let first = self.seen[id].range?.0;
            let bounds = [
                Math::Integer(first).with(Op::AtMost, Math::Field(id)),
                Math::Field(id).with(Op::AtMost, values.clone().plus(first - 1)),
            ];
            facts.extend(bounds.map(Fact::Holds));
            return (times.constant() == Some(most)).then_some(facts);
        }
        Some(facts)
    }

    /// That the values of a row are distinct, but for the one that marks an empty place.
    pub(super) fn distinct_but(&self, phrase: &Captures, found: &Findings) -> Option<Vec<Fact>> {
        let [id] = self.subjects(phrase, Wanted::Many, found)[..] else { return None };
        let said = self.sentence.values(&phrase[0]).find_map(Math::constant);
        let mark = said.or(self.seen[id].range.map(|(least, _)| least))?;
        (mark <= 0).then(|| vec![Fact::Is(id, Trait::DistinctAboveLeast(mark))])
    }

    /// That no two passes meet equations such as `u_i = u_j` and `v_i = v_j`.
    pub(super) fn no_twins(&self, phrase: &Captures, found: &Findings) -> Option<Vec<Fact>> {
        let member = |chain: &Chain| {
            let (left, right) = (&chain.lists[0][0], &chain.lists[1][0]);
            (chain.signs == ['='] && self.is_one_field(left, right)).then(|| left.clone())
        };
        let members: Option<Vec<Math>> =
            self.sentence.formulas_in(&phrase["what"]).map(member).collect();
        self.distinct_tuples(&members?, found)
    }

    /// That one row holds the values of an earlier one.
    pub(super) fn rearrangement(&self, phrase: &Captures, what: &[Math]) -> Option<Vec<Fact>> {
        let row = |values: &[Math]| match self.fields_of(values)[..] {
            [id] => Some((id, self.layout.row_length(id)?)),
            _ => None,
        };
        let ((later, count), (earlier, same)) = (row(&self.group(phrase, "who"))?, row(what)?);
        (earlier < later && count == same)
            .then(|| vec![Fact::Is(later, Trait::Rearranges(earlier))])
    }

    /// That the cell with which each line begins is none of these.
    pub(super) fn avoided(&self, cells: &[Math], found: &Findings) -> Option<Vec<Fact>> {
        let first = self.only_lines()?;
        let differs = |cell: &Math| {
            let [row, column] = cell.of(Op::Tuple)? else { return None };
            let differs = |(id, value): (PartId, &Math)| {
                let value = self.resolve(value, found)?.pop()?;
                let is_fixed = super::fields_in(&value).all(|own| own < first);
                is_fixed.then(|| Math::Field(id).with(Op::Unequal, value))
            };
            Some(Fact::Holds(differs((first, row))?.with(Op::Or, differs((first + 1, column))?)))
        };
        cells.iter().map(differs).collect()
    }

    /// That no two lines agree in the phrase's tuple, or else in their coordinates or in everything.
    pub(super) fn distinct_lines(&self, phrase: &Captures, found: &Findings) -> Option<Vec<Fact>> {
        if let Some(members) =
            self.sentence.values(&phrase[0]).find_map(|value| value.of(Op::Tuple))
        {
            return self.distinct_tuples(members, found);
        }
        let subjects = self.subjects(phrase, Wanted::Many, found);
        // Points may come as a row of x and a row of y, and the sentence is not only of the last.
        let rows = subjects.last().map_or(Vec::new(), |&last| self.rows_beside(last));
        if rows.len() > 1 {
            let is_point = rows.len() <= 3 && rows.iter().all(|&id| self.is_coordinate(id));
            let members = is_point.then(|| rows.into_iter().map(Math::Field).collect())?;
            return Some(vec![self.distinct_together(members)?]);
        }
        let subjects = if rows.is_empty() { subjects } else { rows };
        if let [id] = subjects[..]
            && self.dimensions(id).len() == 1
            && self.layout.sole_field(id - 1).is_some()
        {
            return Some(vec![self.distinct(id, false, found)?]);
        }
        if let [id] = subjects[..]
            && let [rows, _] = self.dimensions(id)[..]
        {
            return Some(vec![Fact::Holds(Math::Over(rows, Op::Distinct, vec![Math::Field(id)]))]);
        }
        // With two lists of points, it may be said of either or of both together.
        let points = self.told_so_far().filter(|&id| self.is_coordinate(id) && self.is_many(id));
        let mut lists: Vec<_> = points.map(|id| self.layout.parent(id)).collect();
        lists.dedup();
        if lists.len() > 1 && self.declared().next().is_none() {
            return None;
        }
        let repeat =
            self.layout.repeats_around(subjects.first().copied().or(self.only_lines())?).next()?;
        let mut members = self.layout.children(Some(repeat));
        let is_coordinate = |id: &PartId| self.is_coordinate(*id);
        if phrase.name("whole").is_none()
            && (members.len() > 2 || members.iter().any(is_coordinate))
        {
            members.retain(is_coordinate);
        }
        let are_fields = members.iter().all(|&id| self.layout.field(id).is_some());
        let members: Vec<Math> = match members[..] {
            // A pair of two different things is the same pair either way round.
            [a, b] if !found.is_directed && self.are_unequal(a, b) => {
                [Op::Min, Op::Max].map(|op| Math::Field(a).with(op, Math::Field(b))).to_vec()
            }
            _ => members.into_iter().map(Math::Field).collect(),
        };
        (are_fields && (1..=3).contains(&members.len()))
            .then(|| vec![Fact::Holds(Math::Over(repeat, Op::Distinct, members))])
    }

    fn told_so_far(&self) -> impl Iterator<Item = PartId> {
        self.layout.fields().map(|(id, _)| id).filter(|&id| !self.is_told_later(id))
    }

    /// The rows that go side by side with this one. Those of this sentence come first, and then coordinates.
    fn rows_beside(&self, row: PartId) -> Vec<PartId> {
        let mut rows = self.told_so_far().filter(|&id| self.are_side_by_side(row, id)).collect();
        prefer(&mut rows, |id| self.declared().any(|own| own == id));
        prefer(&mut rows, |id| self.is_coordinate(id));
        rows
    }

    /// Whether the statement has `a ≠ b` of these two fields.
    fn are_unequal(&self, a: PartId, b: PartId) -> bool {
        let sentences = self.statement.input.iter().chain(self.statement.constraints);
        let mut chains = sentences.flat_map(|sentence| &sentence.formulas);
        chains.any(|chain| {
            chain.signs == ['≠']
                && chain.lists.iter().map(|side| self.fields_of(side)).eq([[a], [b]])
        })
    }

    pub(super) fn permutation(
        &self,
        phrase: &Captures,
        what: &[Math],
        found: &Findings,
    ) -> Option<Vec<Fact>> {
        let listed: Vec<&Math> = what
            .iter()
            .flat_map(|value| {
                value.of(Op::Tuple).or(value.of(Op::Set)).unwrap_or(std::slice::from_ref(value))
            })
            .collect();
        let is_range =
            phrase.name("to").is_some() || listed.iter().any(|it| it.of(Op::Run).is_some());
        if !listed.is_empty() && !is_range {
            return self.arrangement(phrase, &listed, found);
        }
        let ends = ends(what);
        if let [first, last] = &ends[..]
            && self.subjects(phrase, Wanted::Many, found).iter().any(|id| found.texts.contains(id))
        {
            let letters: Vec<Math> =
                span(first, last)?.into_iter().map(|own| Math::Text(own.into())).collect();
            return self.arrangement(phrase, &Vec::from_iter(&letters), found);
        }
        let mut named = self.fields_of(&self.sentence.amounts(&phrase[0]));
        named.retain(|&id| self.is_many(id));
        let subjects = if named.is_empty() || !what.is_empty() {
            self.subjects(phrase, Wanted::Many, found)
        } else {
            named
        };
        let (mut facts, mut is_shared) = (Vec::new(), subjects.len() > 1);
        for &id in &subjects {
            let mut counts =
                self.dimensions(id).into_iter().map(|repeat| self.layout.count(repeat));
            let (first, last) = match &ends[..] {
                [first, last] => {
                    (Math::Integer(first.constant()?), self.resolve(last, found)?.pop()?)
                }
                [] => {
                    let first = i128::from(self.seen[id].range.is_none_or(|(least, _)| least != 0));
                    let mut words =
                        self.phrases.cue(Cue::WholeTable).captures_iter(&self.sentence.shape);
                    let is_of_all =
                        self.has(Cue::WholeTable) && words.all(|word| word.name("rows").is_none());
                    let count = match is_of_all {
                        true => joined(Op::Multiply, counts.collect::<Option<Vec<_>>>()?)?,
                        false => counts.next_back()??,
                    };
                    (Math::Integer(first), count.plus(first - 1))
                }
                _ => return None,
            };
            let row = self.dimensions(id).last().and_then(|&row| self.layout.count(row));
            let is_whole = row != Some(last.clone().plus(1 - first.constant()?));
            facts.extend(
                [first.with(Op::AtMost, Math::Field(id)), Math::Field(id).with(Op::AtMost, last)]
                    .map(Fact::Holds),
            );
            facts.push(self.distinct(id, is_whole, found)?);
            is_shared &= is_whole && self.dimensions(id).len() == 1;
        }
        // None of them is long enough to hold every number alone.
        if is_shared {
            facts.extend(self.apart(&subjects, found)?);
        }
        (!facts.is_empty()).then_some(facts)
    }

    /// That a string, or a few fields, hold just these letters or values in some order.
    fn arrangement(
        &self,
        phrase: &Captures,
        listed: &[&Math],
        found: &Findings,
    ) -> Option<Vec<Fact>> {
        let mut options: Vec<String> =
            listed.iter().map(|value| spelling(value)).collect::<Option<_>>()?;
        let is_field =
            |value: &&Math| value.name().is_some_and(|name| !self.candidates(name).is_empty());
        if listed.iter().any(is_field) {
            return None;
        }
        if let [word] = &options[..] {
            options = word.chars().map(String::from).collect();
        }
        let subjects = self.grammatical_subject(phrase).filter(|ids| !ids.is_empty());
        let ids = subjects.unwrap_or_else(|| self.subjects(phrase, Wanted::Text, found));
        let times =
            |option: &String| options.iter().filter(|other| *other == option).count() as i128;
        let has_repeats = options.iter().any(|option| times(option) > 1);
        let is_single =
            |id: &PartId| self.seen[*id].lengths.is_some_and(|(_, most)| most < options.len());
        let among = ids.iter().map(|&id| Fact::Among(id, options.clone()));
        match ids[..] {
            [id] if self.layout.row_of(id).is_some() && is_single(&id) && !has_repeats => {
                Some(among.chain([Fact::Is(id, Trait::Distinct)]).collect())
            }
            [_, _, ..]
                if ids.len() == options.len() && ids.iter().all(is_single) && !has_repeats =>
            {
                Some(among.chain(unequal(&ids)?).collect())
            }
            [_, ..] if options.iter().all(|option| option.chars().count() == 1) => {
                let of_string = |id: PartId| {
                    let has = |measure: Math, amount| {
                        Fact::Holds(measure.with(Op::Equal, Math::Integer(amount)))
                    };
                    let count = |letter: &String| {
                        has(
                            Math::Field(id).with(Op::Count, Math::Text(letter.clone())),
                            times(letter),
                        )
                    };
                    let mut facts = vec![
                        Fact::Letters(id, options.concat()),
                        has(Math::Field(id).under(Op::Len), options.len() as i128),
                    ];
                    match has_repeats {
                        true => facts.extend(options.iter().map(count)),
                        false => facts.push(Fact::Is(id, Trait::Distinct)),
                    }
                    facts
                };
                Some(ids.into_iter().flat_map(of_string).collect())
            }
            _ => None,
        }
    }
}

/// The values of a phrase, with a run such as `1, ..., n` as its two ends.
pub(super) fn ends(values: &[Math]) -> Vec<Math> {
    let spread =
        |value: &Math| match value.of(Op::Set).or(value.of(Op::Tuple)).or(value.of(Op::Run)) {
            Some(parts) => ends(parts),
            None => vec![value.clone()],
        };
    values.iter().flat_map(spread).collect()
}

pub(super) fn unequal(ids: &[PartId]) -> Option<Vec<Fact>> {
    let values: Vec<Math> = ids.iter().copied().map(Math::Field).collect();
    differing(&values, |a, b| Some(vec![Fact::Holds(compared(a.clone(), '≠', b.clone()))]))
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
