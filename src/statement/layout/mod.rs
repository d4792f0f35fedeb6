//! What an input holds, in order, before anything is known of its bounds.

pub(super) mod block;
mod fit;
mod infer;
mod items;
pub(super) mod kinds;
pub(super) mod naming;
pub(super) mod prose;
mod repair;

use regex_lite::Match;

pub(super) use fit::{Samples, Seen};
pub(super) use infer::infer;
pub(super) use repair::{changed, respelt};

pub(super) use super::math::PartId;
use super::math::{Math, Name, Op};
use super::phrases::{Cue, Phrases};
use super::words::Sentence;

/// A statement that seems to have more parts than this has been misread.
const MAX_PARTS: usize = 120;

/// A tree, written out with each part before those in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Layout {
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Part {
    pub shape: Shape,
    pub depth: usize,
    pub ends_line: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shape {
    Field(Field),
    Literal(String),
    /// With no count it goes on to the end, or to the literals after it.
    Repeat {
        count: Option<Math>,
        first: i128,
    },
    /// One of the branches in it.
    Choice,
    Branch,
}

/// One token of the input.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Field {
    pub name: Name,
    /// Whether its name is made up.
    pub is_unnamed: bool,
    pub is_text: bool,
    pub length: Option<Math>,
    /// The sentence of the input's section that tells of it.
    pub sentence: Option<usize>,
}

impl Shape {
    pub fn named(name: Name) -> Self {
        Self::Field(Field { name, ..Field::default() })
    }

    pub fn times(count: Math) -> Self {
        Self::Repeat { count: Some(count), first: 1 }
    }
}

impl Layout {
    pub fn push(&mut self, depth: usize, shape: Shape) {
        if self.parts.len() < MAX_PARTS {
            let ends_line = !matches!(shape, Shape::Field(_) | Shape::Literal(_));
            self.parts.push(Part { shape, depth, ends_line });
        }
    }

    /// Pushes `count` values that share a line.
    pub fn push_row(&mut self, depth: usize, repeat: Shape, field: Shape) {
        self.push(depth, repeat);
        if let Some(row) = self.parts.last_mut() {
            row.ends_line = false;
        }
        self.push(depth + 1, field);
    }

    /// Pushes a choice among lines.
    pub fn push_choice(&mut self, depth: usize, lines: &[Vec<Shape>]) {
        self.push(depth, Shape::Choice);
        for line in lines {
            self.push(depth + 1, Shape::Branch);
            line.iter().for_each(|shape| self.push(depth + 2, shape.clone()));
            self.end_line(depth + 2);
        }
    }

    /// Ends the line at the last part of this depth.
    pub fn end_line(&mut self, depth: usize) {
        if let Some(last) = self.parts.iter_mut().rfind(|part| part.depth == depth) {
            last.ends_line = true;
        }
    }

    /// The place after a part and all that is in it.
    pub fn end(&self, id: PartId) -> PartId {
        let inner =
            self.parts[id + 1..].iter().take_while(|part| part.depth > self.parts[id].depth);
        id + 1 + inner.count()
    }

    /// The parts directly in a part, or at the top.
    pub fn children(&self, parent: Option<PartId>) -> Vec<PartId> {
        let (range, depth) = match parent {
            Some(id) => (id + 1..self.end(id), self.parts[id].depth + 1),
            None => (0..self.parts.len(), 0),
        };
        range.filter(|&id| self.parts[id].depth == depth).collect()
    }

    pub fn parent(&self, id: PartId) -> Option<PartId> {
        self.parts[..id].iter().rposition(|part| part.depth < self.parts[id].depth)
    }

    /// The parts around a part, innermost first.
    pub fn around(&self, id: PartId) -> impl Iterator<Item = PartId> {
        std::iter::successors(self.parent(id), |&outer| self.parent(outer))
    }

    pub fn repeats_around(&self, id: PartId) -> impl Iterator<Item = PartId> {
        self.around(id).filter(|&outer| matches!(self.parts[outer].shape, Shape::Repeat { .. }))
    }

    /// Whether the block that holds `id` is still open at `from`.
    pub fn is_visible(&self, id: PartId, from: PartId) -> bool {
        self.parent(id).is_none_or(|block| (block..self.end(block)).contains(&from))
    }

    pub fn field(&self, id: PartId) -> Option<&Field> {
        if let Shape::Field(field) = &self.parts[id].shape { Some(field) } else { None }
    }

    /// The sentence of the input's section that tells of this field.
    pub fn sentence_of(&self, field: PartId) -> Option<usize> {
        self.field(field)?.sentence
    }

    pub fn fields(&self) -> impl DoubleEndedIterator<Item = (PartId, &Field)> {
        (0..self.parts.len()).filter_map(|id| Some((id, self.field(id)?)))
    }

    /// The field of a repeat that holds nothing else.
    pub fn sole_field(&self, id: PartId) -> Option<PartId> {
        let is_repeat = matches!(self.parts[id].shape, Shape::Repeat { .. });
        (is_repeat && self.end(id) == id + 2 && self.field(id + 1).is_some()).then_some(id + 1)
    }

    /// Whether it is a repeat of values that share a line.
    pub fn is_row(&self, id: PartId) -> bool {
        self.sole_field(id).is_some_and(|field| !self.parts[field].ends_line)
    }

    /// The row that a field is the element of.
    pub fn row_of(&self, field: PartId) -> Option<PartId> {
        self.parent(field).filter(|&row| self.is_row(row))
    }

    /// The repeat of whole test cases, if all after the first line is one.
    pub fn tests(&self) -> Option<PartId> {
        let top = self.children(None);
        let is_repeat = |id: &&PartId| matches!(self.parts[**id].shape, Shape::Repeat { .. });
        top.iter().take(2).find(is_repeat).copied().filter(|&id| {
            !self.is_row(id)
                && (self.end(id)..self.parts.len()).all(|after| self.field(after).is_none())
        })
    }

    /// Whether it opens with a `t` that counts test cases.
    pub fn counts_tests(&self) -> bool {
        self.tests().is_some()
            && self.field(0).is_some_and(|count| count.name.base.starts_with(['t', 'T']))
    }

    pub fn count(&self, id: PartId) -> Option<Math> {
        let Shape::Repeat { count, .. } = &self.parts[id].shape else { return None };
        self.tie(count.as_ref()?, id)
    }

    /// How many values there are in the row that this field fills.
    pub fn row_length(&self, field: PartId) -> Option<Math> {
        self.count(self.row_of(field)?)
    }

    /// The count of a repeat, or the length of a text.
    fn size(&self, id: PartId) -> Option<Math> {
        self.count(id).or_else(|| self.tie(self.field(id)?.length.as_ref()?, id))
    }

    /// Whether the field's value says how long a repeat or a text is.
    pub fn is_size(&self, id: PartId) -> bool {
        let uses = |size: Math| {
            let length = Math::Field(id).under(Op::Len);
            size.replace(&length, &Math::Dots).all().contains(&&Math::Field(id))
        };
        (id..self.parts.len()).filter_map(|own| self.size(own)).any(uses)
    }

    /// A count or a length at `from`, with each name replaced by what came before under it.
    pub fn tie(&self, math: &Math, from: PartId) -> Option<Math> {
        match math {
            Math::Name(name) => self.tie_name(name, from),
            Math::Apply(Op::Abs, parts) => Some(self.tie(&parts[0], from)?.under(Op::Len)),
            Math::Apply(op, parts) => {
                let parts = parts.iter().map(|part| self.tie(part, from));
                Some(Math::Apply(*op, parts.collect::<Option<_>>()?))
            }
            Math::Integer(_) | Math::Field(_) => Some(math.clone()),
            _ => None,
        }
    }

    fn tie_name(&self, name: &Name, from: PartId) -> Option<Math> {
        let earlier =
            || self.fields().rev().filter(|&(id, _)| id < from && self.is_visible(id, from));
        let named = |name: &Name| earlier().find(|(_, field)| field.name == *name);
        let same = named(name).or_else(|| named(&name.without_running()));
        if let Some((id, _)) =
            same.or_else(|| earlier().find(|(_, field)| field.name.base == name.base))
        {
            return Some(Math::Field(id));
        }
        if let Some((id, _)) =
            earlier().find(|(_, field)| field.length == Some(Math::Name(name.clone())))
        {
            return Some(Math::Field(id).under(Op::Len));
        }
        let in_other_case =
            earlier().find(|(_, field)| field.name.base.eq_ignore_ascii_case(&name.base));
        match (name.base.as_str(), in_other_case) {
            ("i", _) => self.repeats_around(from).next().map(Math::Counter),
            (_, Some((id, field))) if !field.is_text => Some(Math::Field(id)),
            _ => self.tie(&product(name)?, from),
        }
    }

    /// Gives each string the length that a sentence such as `|S| = N` calls it, if the input does not.
    pub fn name_lengths<'s>(&mut self, sentences: &'s [Sentence], phrases: &Phrases) {
        let in_formulas =
            sentences.iter().flat_map(|sentence| &sentence.formulas).filter_map(|chain| {
                let sides = || {
                    chain
                        .lists
                        .iter()
                        .flatten()
                        .filter(|_| chain.signs.iter().all(|sign| *sign == '='))
                };
                sides()
                    .find_map(|side| side.of(Op::Abs)?[0].name())
                    .zip(sides().find_map(Math::name))
            });
        let in_words = sentences.iter().filter_map(|sentence| {
            let found = phrases.cue(Cue::NamesLength).captures(&sentence.shape)?;
            let names = |words: Match<'s>| sentence.values(words.as_str()).filter_map(Math::name);
            let text = names(found.iter().skip(1).flatten().next()?).next()?;
            Some((text, names(found.get(0)?).find(|name| *name != text)?))
        });
        for (text, length) in in_formulas.chain(in_words) {
            if self.fields().any(|(_, field)| field.name.base == length.base) {
                continue;
            }
            for part in &mut self.parts {
                if let Shape::Field(field) = &mut part.shape
                    && field.name == *text
                {
                    field.length.get_or_insert(Math::Name(length.clone()));
                }
            }
        }
    }

    /// Whether the language can state it: each count is known, and only single values repeat
    /// within a line.
    pub fn is_sound(&self) -> bool {
        let is_sound = |id: PartId| match &self.parts[id].shape {
            Shape::Field(_) | Shape::Literal(_) => true,
            Shape::Repeat { count: Some(_), .. } if self.count(id).is_none() => false,
            _ => self.end(id) > id + 1,
        };
        self.fields().next().is_some() && (0..self.parts.len()).all(is_sound)
    }
}

/// `nm` as `n` times `m`.
pub(super) fn product(name: &Name) -> Option<Math> {
    let factors = name.base.chars().map(|letter| Math::Name(Name::plain(&letter.to_string())));
    let is_product = (2..=3).contains(&name.base.len()) && name.indices.is_empty();
    factors.reduce(|left, right| left.with(Op::Multiply, right)).filter(|_| is_product)
}

/// The repeat whose index runs from one of these to the other.
fn between(first: &str, last: &str) -> Option<Shape> {
    let (first, last) = (super::words::formula(first)?.constant()?, super::words::formula(last)?);
    Some(Shape::Repeat { count: Some(last.plus(1i128.checked_sub(first)?)), first })
}
