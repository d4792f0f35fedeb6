//! The values that one clause of prose lists: "two integers n and m", "a string s of length n".
//!
//! The groups of [`Cue::Item`] are a noun (`one`, `many`, `row`, `text` or `letters`) with its count `n`;
//! a count that comes `after` its noun; a `length`; a `name`, unless it is an `nth`; a `tuple` of names; and the `tail`,
//! where the clause turns to what the values mean.

use regex_lite::Captures;

use super::{Field, Layout, Shape, between};
use crate::statement::math::{Math, Name, Op};
use crate::statement::phrases::{Cue, Phrases};
use crate::statement::words::{LIST_WORDS, Sentence};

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
}

pub(super) struct Clause<'c> {
    pub sentence: &'c Sentence,
    pub number: usize,
    pub shape: &'c str,
    pub phrases: &'c Phrases,
    /// Whether the clause surely lists values, so that they need no names, or new ones.
    pub is_expected: bool,
}

fn name_of(member: &Math) -> Option<&Name> {
    // The run `1, ..., n` is no row of the input.
    member.of(Op::Run).map_or(member, |ends| &ends[0]).names().next()
}

fn is_counter(name: &Name) -> bool {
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
        let is_counted = |group: &Group| group.count.is_some() && group.noun == Noun::Many;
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
            if let Some(tuple) = amount("tuple").filter(|_| !in_tail) {
                let is_new =
                    |member: &&Math| member.name().is_some_and(|name| Self::is_new(name, layout));
                let is_listed = |member: &&Math| group.members.contains(member);
                let members: Vec<Math> = tuple
                    .parts()
                    .iter()
                    .filter(is_new)
                    .filter(|member| !is_listed(member))
                    .cloned()
                    .collect();
                group.members.extend(members);
            } else if let Some(member) = amount("name").filter(|_| found.name("nth").is_none()) {
                let gap = listed_to.map(|end| self.shape[end..whole.start()].split_whitespace());
                let is_listed =
                    gap.is_some_and(|mut gap| gap.all(|word| LIST_WORDS.contains(&word)));
                let Some(name) = name_of(&member) else { continue };
                if member.of(Op::Run).is_some() {
                    // "An array A of N integers A_1, ..., A_N"
                    let whole = Math::Name(Name::plain(&name.base));
                    groups.iter_mut().for_each(|group| group.members.retain(|own| *own != whole));
                }
                // In "integers A_min and A" the second is new.
                let repeats = |earlier: &Math| {
                    name_of(earlier).is_some_and(|own| {
                        let is_other = is_listed
                            && earlier.of(Op::Run).is_none()
                            && name.without_running() != own.without_running();
                        own.base == name.base && !is_other
                    })
                };
                let is_repeated = groups.iter().flat_map(|group| &group.members).any(repeats);
                let is_first = groups.iter().all(|group| group.members.is_empty());
                let last = &groups[groups.len() - 1];
                let is_awaited =
                    last.count.as_ref().and_then(Math::constant) > Some(last.members.len() as i128);
                let is_meant = match in_tail {
                    // "Two integers: i and x"
                    _ if is_awaited
                        && is_counter(name)
                        && (is_listed || self.opens_list(whole.end())) =>
                    {
                        true
                    }
                    false => (is_listed && self.is_expected) || Self::is_new(name, layout),
                    true => {
                        let opens = is_first
                            && (is_listed
                                || !name.indices.is_empty()
                                || groups[0].noun != Noun::None);
                        Self::is_new(name, layout)
                            && (opens
                                || is_awaited
                                || is_listed
                                || self.sentence.compared_names().any(|own| own == name))
                    }
                };
                if let Some(group) = groups.last_mut().filter(|_| is_meant && !is_repeated) {
                    group.members.push(member);
                    listed_to = Some(whole.end());
                }
            } else if found.name("tail").is_some() {
                in_tail |= group.noun != Noun::None || !group.members.is_empty();
            } else if let Some(length) = amount("length") {
                group.length = group
                    .length
                    .take()
                    .or(Some(length).filter(|_| !in_tail || group.noun == Noun::Text));
            } else if let Some(count) = amount("after") {
                group.count = Some(count);
            } else if let Some(noun) = noun(&found).filter(|_| !in_tail) {
                let count = amount("n").filter(|count| *count != Math::Integer(1));
                listed_to = Some(whole.end());
                match (group.noun, noun) {
                    (Noun::Text, Noun::Letters) => group.length = group.length.take().or(count),
                    (Noun::Row, Noun::Many) => group.count = count.or(group.count.take()),
                    _ if !group.members.is_empty() => {
                        groups.push(Group { noun, count, ..Group::default() })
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

    fn add_group(&self, mut group: Group, layout: &mut Layout, depth: usize) {
        let stated = group.count.as_ref().map(Math::constant);
        let is_unnamed = group.members.is_empty();
        if is_unnamed {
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
        if group.noun == Noun::Row {
            group.count =
                group.count.take().or(group.length.take()).or_else(|| latest_size(layout));
        }
        let is_each_named = stated == Some(Some(group.members.len() as i128));
        for member in &group.members {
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
                is_unnamed && self.sentence.compared_names().all(|own| own.base != name.base);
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
