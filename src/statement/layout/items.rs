//! The values that one clause of prose lists: "two integers n and m", "a string s of length n".
//!
//! The groups of [`Cue::Item`] are a noun (`one`, `many`, `row`, `text` or `letters`) with its count `n`;
//! a count that comes `after` its noun; the `pairs` or `triples` that the count is of; a `length`; a `name`, unless it is
//! an `nth`; a `tuple` of names; a `chain` that bounds some; and the `tail`, where the clause turns to what the values mean,
//! as it does at an `aside` once they are counted or named.

use std::ops::Range;

use regex_lite::Captures;

use super::{Field, Layout, Shape, between};
use crate::statement::math::{Math, Name, Op};
use crate::statement::phrases::{Cue, Phrases};
use crate::statement::words::{Chain, LIST_WORDS, Sentence};

/// More values than this with no names are a row.
const MAX_UNNAMED: i128 = 6;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Noun {
    #[default]
    None,
    One,
    Many,
    Row,
    Text,
    Letters,
}

#[derive(Default)]
struct Group {
    noun: Noun,
    count: Option<Math>,
    length: Option<Math>,
    /// Names and runs.
    members: Vec<Math>,
    /// Whether it is joined to another by words such as "followed by", and so needs no name.
    is_joined: bool,
}

impl Group {
    /// How many more names its count calls for, if that is a constant.
    fn awaited(&self) -> Option<i128> {
        Some(self.count.as_ref()?.constant()? - self.members.len() as i128)
    }

    /// Whether `a_i` stands for values that it has already, such as `a_1` and `a_2`.
    fn has_row_of(&self, value: &Math) -> bool {
        let running = value.name().filter(|name| name.without_running() != **name);
        running.is_some_and(|it| {
            self.members.iter().filter_map(name_of).any(|own| own.base == it.base)
        })
    }
}

pub(super) struct Clause<'c> {
    pub sentence: &'c Sentence,
    pub number: usize,
    pub shape: &'c str,
    pub phrases: &'c Phrases,
    /// The names that the statement gives a range.
    pub bounded: &'c [Name],
    /// Whether the clause surely lists values, so that they need no names, or new ones.
    pub is_expected: bool,
}

/// A name in a clause.
struct Mention<'m> {
    name: &'m Name,
    at: Range<usize>,
    /// Whether only a comma or an "and" parts it from a noun or from the last value.
    is_listed: bool,
    in_tail: bool,
}

fn name_of(member: &Math) -> Option<&Name> {
    // The run `1, ..., n` is no row of the input.
    member.of(Op::Run).map_or(member, |ends| &ends[0]).names().next()
}

pub(super) fn is_counter(name: &Name) -> bool {
    name.indices.is_empty() && matches!(name.base.as_str(), "i" | "j")
}

impl Clause<'_> {
    /// Whether a list goes on from this place with a name that has no index.
    fn opens_list(&self, at: usize) -> bool {
        let mut words = self.shape[at..].split_whitespace();
        let next = words.next().filter(|word| LIST_WORDS.contains(word)).and(words.next());
        let mut names = self.sentence.values(next.unwrap_or_default()).filter_map(Math::name);
        names.any(|name| name.indices.is_empty())
    }

    pub fn first_count(&self) -> Option<Math> {
        self.phrases.cue(Cue::Item).captures_iter(self.shape).find_map(|item| self.count(&item))
    }

    pub fn has_noun(&self) -> bool {
        let mut items = self.phrases.cue(Cue::Item).captures_iter(self.shape);
        items.any(|found| noun(&found).is_some() || found.name("after").is_some())
    }

    /// Whether it lists values by name, whatever the unnamed ones before were taken to be called.
    pub fn has_names(&self, layout: &Layout) -> bool {
        let mut earlier = layout.clone();
        earlier
            .parts
            .retain(|part| !matches!(&part.shape, Shape::Field(field) if field.is_unnamed));
        self.groups(&earlier).iter().any(|group| !group.members.is_empty())
    }

    /// Adds the clause's values to the layout, and returns whether it names them.
    pub fn add_to(&self, layout: &mut Layout, depth: usize) -> bool {
        let mut groups = self.groups(layout);
        let is_named = groups.iter().any(|group| !group.members.is_empty());
        let is_counted =
            |group: &Group| group.is_joined || (group.count.is_some() && group.noun == Noun::Many);
        groups.retain(|group| {
            !group.members.is_empty() || if is_named { is_counted(group) } else { self.is_expected }
        });
        for group in groups {
            self.add_group(group, layout, depth);
        }
        is_named
    }

    fn is_new(name: &Name, layout: &Layout) -> bool {
        let is_taken = |field: &Field| {
            field.length == Some(Math::Name(name.clone()))
                || (field.name.base == name.base
                    && (field.name == name.without_running()
                        || (field.name.indices.len() + 1 == name.indices.len()
                            && name.indices.len() > 1
                            && name.indices.starts_with(&field.name.indices))
                        || field.name.indices.is_empty()
                            && name.indices.iter().all(|index| Name::is_running(index))))
        };
        !is_counter(name) && !layout.fields().any(|(_, field)| is_taken(field))
    }

    fn groups(&self, layout: &Layout) -> Vec<Group> {
        let mut groups = vec![Group::default()];
        // Where the last noun or name ended, and whether the clause has turned to meanings.
        let (mut listed_to, mut in_tail) = (None, false);
        for found in self.phrases.cue(Cue::Item).captures_iter(self.shape) {
            let Some((whole, group)) = found.get(0).zip(groups.last_mut()) else { break };
            let amount = |name: &str| self.sentence.amounts(found.name(name)?.as_str()).pop();
            let gap = listed_to.map(|end| self.shape[end..whole.start()].split_whitespace());
            let is_listed = gap.is_some_and(|mut gap| gap.all(|word| LIST_WORDS.contains(&word)));
            let add_new = |group: &mut Group, members: Vec<Math>| {
                for member in members {
                    let is_new = name_of(&member).is_some_and(|name| Self::is_new(name, layout));
                    let is_plain = member.name().is_some() || member.of(Op::Run).is_some();
                    if is_new && is_plain && !group.members.contains(&member) {
                        group.members.push(member);
                    }
                }
            };
            if let Some(tuple) = amount("tuple") {
                if !in_tail || group.members.is_empty() {
                    add_new(group, tuple.parts().to_vec());
                }
            } else if let Some(chain) = found.name("chain") {
                // "An integer 1 ≤ n ≤ 9"
                let is_open = group.members.is_empty()
                    || group.awaited() > Some(0)
                    || (group.noun == Noun::Many && group.count.is_none());
                if is_listed && !in_tail && is_open {
                    let chains = self.sentence.formulas_in(chain.as_str());
                    let is_series = |chain: &&Chain| chain.lists.contains(&vec![Math::Dots]);
                    let sides = chains.filter(|it| !is_series(it)).flat_map(|it| it.lists.concat());
                    let sides = sides.filter(|side| !group.has_row_of(side)).collect();
                    add_new(group, sides);
                    listed_to = Some(whole.end());
                }
            } else if let Some(member) = amount("name").filter(|_| found.name("nth").is_none()) {
                let Some(name) = name_of(&member) else { continue };
                if member.of(Op::Run).is_some() && !name.indices.is_empty() {
                    // "An array A of N integers A_1, ..., A_N"
                    let whole = Math::Name(Name::plain(&name.base));
                    groups.iter_mut().for_each(|group| group.members.retain(|own| *own != whole));
                }
                let mention = Mention { name, at: whole.range(), is_listed, in_tail };
                if self.is_meant(&mention, &groups, layout)
                    && let Some(group) = groups.last_mut()
                {
                    group.members.push(member);
                    listed_to = Some(whole.end());
                }
            } else if found.name("tail").is_some() {
                in_tail |= group.noun != Noun::None || !group.members.is_empty();
            } else if found.name("aside").is_some() {
                in_tail |= group.count.is_some() || !group.members.is_empty();
            } else if let Some(length) = amount("length") {
                group.length = group
                    .length
                    .take()
                    .or(Some(length).filter(|_| !in_tail || group.noun == Noun::Text));
            } else if let Some(count) = amount("after") {
                group.count = Some(count);
            } else if let Some(noun) = noun(&found) {
                let count = self.count(&found);
                let joint = self.phrases.cue(Cue::Joins).captures(&self.shape[..whole.start()]);
                let is_joined = (group.noun != Noun::None || !group.members.is_empty())
                    && joint.is_some_and(|joint| {
                        joint.name("one").or(found.name("n")).is_some()
                            && !(in_tail && joint.name("bare").is_some())
                    });
                if in_tail && !is_joined {
                    continue;
                }
                (listed_to, in_tail) = (Some(whole.end()), false);
                match (group.noun, noun) {
                    (Noun::Text, Noun::Letters) => group.length = group.length.take().or(count),
                    (Noun::Row, Noun::Many) => group.count = count.or(group.count.take()),
                    _ if is_joined || !group.members.is_empty() => {
                        group.is_joined |= is_joined;
                        groups.push(Group { noun, count, is_joined, ..Group::default() })
                    }
                    _ if group.count.is_none() || count.is_some() => {
                        (group.noun, group.count) = (noun, count)
                    }
                    _ => {}
                }
            }
        }
        groups
    }

    /// How many values a noun stands for, unless that is one or is not said.
    fn count(&self, item: &Captures) -> Option<Math> {
        let count = item.name("n").and_then(|words| self.sentence.amounts(words.as_str()).pop());
        let count = count.filter(|count| *count != Math::Integer(1));
        let width = [("pairs", 2), ("triples", 3)].into_iter().find(|it| item.name(it.0).is_some());
        let Some((_, width)) = width else { return count };
        Some(match count {
            Some(Math::Integer(count)) => Math::Integer(count.saturating_mul(width)),
            Some(count) => Math::Integer(width).with(Op::Multiply, count),
            None => Math::Integer(width),
        })
    }

    /// Whether a name is that of a value of the last group, and not one that is only spoken of.
    fn is_meant(&self, mention: &Mention, groups: &[Group], layout: &Layout) -> bool {
        let &Mention { name, ref at, is_listed, in_tail } = mention;
        let Some(group) = groups.last() else { return false };
        // In "integers A_min and A" the second is new.
        let repeats = |earlier: &Math| {
            name_of(earlier).is_some_and(|own| {
                let is_other = is_listed
                    && earlier.of(Op::Run).is_none()
                    && name.without_running() != own.without_running();
                own.base == name.base && !is_other
            })
        };
        if groups.iter().flat_map(|group| &group.members).any(repeats) {
            return false;
        }
        let is_awaited = group.awaited() > Some(0);
        // "Two integers: i and x"
        if is_awaited && is_counter(name) && (is_listed || self.opens_list(at.end)) {
            return true;
        }
        if !in_tail {
            return (is_listed && self.is_expected) || Self::is_new(name, layout);
        }
        let opens = group.members.is_empty()
            && (is_listed || !name.indices.is_empty() || group.noun != Noun::None);
        let before = self.shape[..at.start].split_whitespace().next_back().unwrap_or_default();
        let is_next = LIST_WORDS.contains(&before) && self.bounded.contains(name);
        let is_compared = self.sentence.compared_names().any(|own| own == name);
        Self::is_new(name, layout)
            && group.awaited() != Some(0)
            && (opens || is_awaited || is_listed || is_next || is_compared)
    }

    fn add_group(&self, mut group: Group, layout: &mut Layout, depth: usize) {
        let stated = group.count.as_ref().map(Math::constant);
        let named = group.members.len();
        // "Three integers: x, y and the tax"
        if let (2.., Some(more @ 1..=MAX_UNNAMED)) = (named, group.awaited())
            && group.members.iter().all(|member| member.name().is_some())
        {
            let names = self.invented_names(&group, layout, more as usize);
            group.members.extend(names);
        }
        if named == 0 {
            let unnamed = match stated {
                Some(Some(count @ 2..=MAX_UNNAMED)) if group.noun != Noun::Letters => {
                    count as usize
                }
                _ => 1,
            };
            group.members = self.invented_names(&group, layout, unnamed);
            let is_several = matches!(group.noun, Noun::Many | Noun::Row)
                || (depth == usize::from(layout.tests().is_some())
                    && self.phrases.has(Cue::Several, self.shape));
            if is_several && group.count.is_none() && group.length.is_none() {
                group.count = latest_size(layout);
            }
        }
        // A run such as `p_2, ..., p_n` gives its own count.
        let is_run = |member: &Math| member.of(Op::Run).and_then(run_of).is_some();
        if group.noun == Noun::Row && !group.members.iter().any(is_run) {
            group.count =
                group.count.take().or(group.length.take()).or_else(|| latest_size(layout));
        }
        let is_each_named = stated == Some(Some(group.members.len() as i128));
        for (index, member) in group.members.iter().enumerate() {
            let Some(name) = name_of(member) else { continue };
            let run = member.of(Op::Run).and_then(run_of);
            let is_only = group.members.len() == 1 && !is_each_named;
            let repeat = match (group.count.clone().filter(|_| is_only), run) {
                (Some(count), Some(Shape::Repeat { first, .. })) => {
                    Some(Shape::Repeat { count: Some(count), first })
                }
                (count, run) => run.or(count.map(Shape::times)),
            };
            // "Two digits u and v" may be numbers, and the samples will tell.
            let is_text =
                group.noun == Noun::Text || (group.noun == Noun::Letters && !is_each_named);
            let name =
                if repeat.is_some() { row_name(name, member) } else { name.without_running() };
            let length = group.length.clone().filter(|_| is_text);
            let is_unnamed =
                index >= named && self.sentence.compared_names().all(|own| own.base != name.base);
            let mut field =
                Field { name, is_unnamed, is_text, length, sentence: Some(self.number) };
            match repeat {
                Some(Shape::Repeat { count, .. })
                    if group.noun == Noun::Letters
                        || (is_text && member.of(Op::Run).is_some() && stated.is_none()) =>
                {
                    field.length = count;
                    layout.push(depth, Shape::Field(field));
                }
                Some(repeat) => layout.push_row(depth, repeat, Shape::Field(field)),
                None => layout.push(depth, Shape::Field(field)),
            }
        }
    }

    /// Values that the clause does not name may be named in its bounds.
    fn invented_names(&self, group: &Group, layout: &Layout, count: usize) -> Vec<Math> {
        let stock = match group.noun {
            Noun::Text | Noun::Letters => "swcg",
            _ if count == 1 => "abcdxyz",
            _ => "xyzuvwabcd",
        };
        let stock: Vec<_> = stock.chars().map(|letter| Name::plain(&letter.to_string())).collect();
        let mut names: Vec<Name> = Vec::new();
        for name in self.sentence.compared_names().chain(&stock).map(Name::without_running) {
            if Self::is_new(&name, layout)
                && !names.contains(&name)
                && group.members.iter().filter_map(name_of).all(|own| own.base != name.base)
                && group.length != Some(Math::Name(name.clone()))
            {
                names.push(name);
            }
        }
        names.resize(count, Name::plain("value"));
        names.into_iter().map(Math::Name).collect()
    }
}

fn noun(found: &Captures) -> Option<Noun> {
    let nouns = [
        ("one", Noun::One),
        ("many", Noun::Many),
        ("row", Noun::Row),
        ("text", Noun::Text),
        ("letters", Noun::Letters),
    ];
    nouns.into_iter().find(|(group, _)| found.name(group).is_some()).map(|(_, noun)| noun)
}

/// `a_1` for the row `a_{1,1}, ..., a_{1,n}`, and `a` for any other of that base.
fn row_name(first: &Name, member: &Math) -> Name {
    let last = member.names().last().unwrap_or(first);
    match (&first.indices[..], &last.indices[..]) {
        ([row, _], [same, _]) if row == same && row.parse::<u8>().is_ok() => {
            Name { base: first.base.clone(), indices: vec![row.clone()] }
        }
        _ => Name::plain(&first.base),
    }
}

fn run_of(ends: &[Math]) -> Option<Shape> {
    let index = |end: &Math| end.name()?.indices.last().cloned();
    between(&index(&ends[0])?, &index(&ends[1])?)
}

/// The first value of the latest line that holds only single values.
fn latest_size(layout: &Layout) -> Option<Math> {
    let starts_line = |id: usize| {
        id == 0
            || layout.parts[id - 1].ends_line
            || layout.parts[id - 1].depth != layout.parts[id].depth
    };
    let is_outer = |id| layout.parent(id).is_none() || layout.parent(id) == layout.tests();
    let (_, field) =
        layout.fields().rfind(|&(id, field)| !field.is_text && starts_line(id) && is_outer(id))?;
    Some(Math::Name(field.name.clone()))
}
