//! Reads the samples by a layout: whether it fits, where its lines end, and what each field held.

use std::cell::Cell;
use std::collections::BTreeSet;

use super::{Layout, PartId, Shape};
use crate::statement::math::{Math, Op};

/// How many parts may be read in one search for a layout.
const SEARCH_STEPS: usize = 1_000_000;
/// How many different tokens of a field are remembered.
const MAX_WORDS: usize = 7;

#[derive(Clone, Copy)]
struct Token<'s> {
    text: &'s str,
    ends_line: bool,
}

pub(in crate::statement) struct Samples<'s> {
    all: Vec<Vec<Token<'s>>>,
    steps_left: Cell<usize>,
}

/// What a part was in the samples.
#[derive(Clone, Debug, Default)]
pub(in crate::statement) struct Seen {
    pub times: usize,
    /// Of a real, its whole part.
    pub range: Option<(i128, i128)>,
    pub decimals: u32,
    pub is_text: bool,
    pub lengths: Option<(usize, usize)>,
    pub letters: BTreeSet<char>,
    pub words: BTreeSet<String>,
    /// The earlier fields that its length always equalled.
    pub length_is: Vec<PartId>,
    /// The earlier fields that it never exceeded.
    pub within: Vec<PartId>,
    /// Whether some row had one of its values twice, and how many the longest row had.
    pub has_repeats: bool,
    pub longest_row: usize,
    /// Of each row of integers.
    pub sums: Vec<i128>,
    /// Of each run of a repeat, its passes. Their tokens are sorted, since an edge may be turned round.
    pub passes: Vec<BTreeSet<Vec<String>>>,
    /// How often a line went on after it, and how often one ended.
    breaks: [usize; 2],
}

impl<'s> Samples<'s> {
    pub fn new(inputs: impl IntoIterator<Item = &'s str>) -> Self {
        let tokens = |line: &'s str| {
            let count = line.split_whitespace().count();
            let words = line.split_whitespace().enumerate();
            words.map(move |(index, text)| Token { text, ends_line: index + 1 == count })
        };
        let all = inputs.into_iter().map(|input| input.lines().flat_map(tokens).collect());
        let all: Vec<Vec<Token>> = all.filter(|tokens: &Vec<_>| !tokens.is_empty()).collect();
        Self { all, steps_left: Cell::new(SEARCH_STEPS) }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Allows the next search its own steps.
    pub fn renew(&self) {
        self.steps_left.set(SEARCH_STEPS);
    }

    pub fn is_spent(&self) -> bool {
        self.steps_left.get() == 0
    }

    /// The lines of the sample that shows the most of the layout in little room.
    pub fn model(&self) -> Vec<Vec<&'s str>> {
        let best =
            self.all.iter().max_by_key(|tokens| (tokens.len() <= 400).then_some(tokens.len()));
        let lines =
            best.into_iter().flat_map(|tokens| tokens.split_inclusive(|token| token.ends_line));
        lines.map(|line| line.iter().map(|token| token.text).collect()).collect()
    }

    /// The layout with the samples' line breaks, if it reads each of them to its end.
    pub fn fit(&self, layout: &Layout) -> Option<Layout> {
        let seen = self.read(layout, Purpose::Fitting, &self.steps_left)?;
        let mut lined = layout.clone();
        let counts_row = |id: PartId| {
            id + 1 < layout.parts.len()
                && layout.is_row(id + 1)
                && layout.count(id + 1) == Some(Math::Field(id))
        };
        for (id, (part, seen)) in lined.parts.iter_mut().zip(&seen).enumerate() {
            match seen.breaks {
                // Its line ends with it where the row is empty.
                [went_on, _] if went_on > 0 && counts_row(id) => part.ends_line = false,
                [0, 0] => {}
                [0, _] => part.ends_line = true,
                [_, 0] => part.ends_line = false,
                _ => return None,
            }
        }
        let takes_whole_lines = |id: PartId| {
            let before = lined.children(lined.parent(id)).into_iter().rfind(|&other| other < id);
            let last = lined.children(Some(id)).pop();
            [before, last].into_iter().flatten().all(|part| lined.parts[part].ends_line)
        };
        let mut blocks =
            (0..lined.parts.len()).filter(|&id| lined.end(id) > id + 1 && !lined.is_row(id));
        blocks.all(takes_whole_lines).then_some(lined)
    }

    /// Whether each sample begins as the layout says.
    pub fn begin_with(&self, layout: &Layout) -> bool {
        let is_as_said =
            |(part, seen): (&super::Part, &Seen)| seen.breaks[usize::from(!part.ends_line)] == 0;
        let seen = self.read(layout, Purpose::Beginning, &self.steps_left);
        seen.is_some_and(|seen| layout.parts.iter().zip(&seen).all(is_as_said))
    }

    /// What each part held, in the samples that the layout fits.
    pub fn observe(&self, layout: &Layout) -> Vec<Seen> {
        let steps = || Cell::new(SEARCH_STEPS + 8 * self.all.iter().map(Vec::len).sum::<usize>());
        let alone =
            |tokens: &Vec<Token<'s>>| Self { all: vec![tokens.clone()], steps_left: steps() };
        let fitting = self.all.iter().filter(|tokens| alone(tokens).fit(layout).is_some());
        let fitting = Self { all: fitting.cloned().collect(), steps_left: steps() };
        let seen = fitting.read(layout, Purpose::Observing, &fitting.steps_left);
        seen.unwrap_or_else(|| vec![Seen::default(); layout.parts.len()])
    }

    fn read(
        &self,
        layout: &Layout,
        purpose: Purpose,
        steps_left: &Cell<usize>,
    ) -> Option<Vec<Seen>> {
        let parts = 0..layout.parts.len();
        steps_left.set(steps_left.get().saturating_sub(parts.len().pow(2)));
        if !layout.is_sound() {
            return None;
        }
        let mut reader = Reader {
            layout,
            purpose,
            sizes: parts.clone().map(|id| layout.size(id)).collect(),
            children: parts.clone().map(|id| layout.children(Some(id))).collect(),
            values: vec![(None, 0); parts.len()],
            seen: vec![Seen::default(); parts.len()],
            rest: &[],
            ended_line: true,
            steps_left,
        };
        for tokens in &self.all {
            reader.rest = tokens;
            reader.block(&layout.children(None))?;
            if purpose != Purpose::Beginning && !reader.rest.is_empty() {
                return None;
            }
        }
        Some(reader.seen)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// The samples may go on after the layout.
    Beginning,
    Fitting,
    /// Whole rows and passes are looked at too.
    Observing,
}

struct Reader<'r, 's> {
    layout: &'r Layout,
    purpose: Purpose,
    /// The count of each repeat, and the length of each text.
    sizes: Vec<Option<Math>>,
    children: Vec<Vec<PartId>>,
    /// Each field's last value and length, and each repeat's current index.
    values: Vec<(Option<i128>, usize)>,
    seen: Vec<Seen>,
    rest: &'r [Token<'s>],
    ended_line: bool,
    steps_left: &'r Cell<usize>,
}

impl<'s> Reader<'_, 's> {
    fn block(&mut self, parts: &[PartId]) -> Option<()> {
        for &id in parts {
            let before = self.rest.len();
            self.part(id)?;
            if self.rest.len() < before {
                self.seen[id].breaks[usize::from(self.ended_line)] += 1;
            }
        }
        Some(())
    }

    fn token(&mut self) -> Option<&'s str> {
        let (token, rest) = self.rest.split_first()?;
        (self.rest, self.ended_line) = (rest, token.ends_line);
        Some(token.text)
    }

    fn size(&self, id: PartId) -> Option<i128> {
        let known = |math: &Math| {
            let value = match (math, math.of(Op::Len)) {
                (Math::Field(id) | Math::Counter(id), _) => self.values[*id].0?,
                (_, Some([Math::Field(id)])) => self.values[*id].1 as i128,
                _ => return None,
            };
            Some((value, value))
        };
        self.sizes[id].as_ref()?.range(&known).map(|(size, _)| size)
    }

    /// Whether the next tokens are the literals that these parts begin with.
    fn is_at(&self, parts: impl IntoIterator<Item = PartId>) -> bool {
        let literals = parts.into_iter().map_while(|id| match &self.layout.parts[id].shape {
            Shape::Literal(text) => Some(text),
            _ => None,
        });
        let next = |index: usize| self.rest.get(index).map(|token| token.text);
        literals.enumerate().all(|(index, text)| next(index) == Some(text))
    }

    fn part(&mut self, id: PartId) -> Option<()> {
        self.steps_left.set(self.steps_left.get().checked_sub(1)?);
        match &self.layout.parts[id].shape {
            Shape::Field(_) => self.field(id),
            Shape::Literal(text) => self.token().filter(|token| token == text).map(drop),
            Shape::Repeat { count, first } => self.repeat(id, count.is_some(), *first),
            Shape::Choice => {
                let fits = |branch: &&PartId| self.is_at(self.children[**branch].iter().copied());
                let branch = *self.children[id].iter().find(fits)?;
                self.part(branch)
            }
            Shape::Branch => self.block(&self.children[id].clone()),
        }
    }

    fn repeat(&mut self, id: PartId, is_counted: bool, first: i128) -> Option<()> {
        let (body, after) =
            (self.children[id].clone(), self.layout.end(id)..self.layout.parts.len());
        let count = if is_counted { self.size(id).filter(|&count| count >= 0)? } else { i128::MAX };
        let (sole_field, before) = (self.layout.sole_field(id), self.rest);
        let mut passes = BTreeSet::new();
        for pass in 0..count {
            if !is_counted
                && (self.rest.is_empty() || (!after.is_empty() && self.is_at(after.clone())))
            {
                break;
            }
            self.values[id].0 = Some(first.saturating_add(pass));
            let start = self.rest;
            match sole_field {
                // After the last of a row's values, it is the row that may end the line.
                Some(field) if pass + 1 == count => self.part(field)?,
                _ => self.block(&body)?,
            }
            if self.purpose == Purpose::Observing {
                let mut tokens: Vec<String> = self.read_since(start).map(str::to_owned).collect();
                tokens.sort();
                passes.insert(tokens);
            }
        }
        if self.purpose != Purpose::Observing {
            return Some(());
        }
        if let Some(field) = sole_field {
            let row = self.read_since(before);
            let seen = &mut self.seen[field];
            seen.has_repeats |= passes.len() < row.len();
            seen.longest_row = seen.longest_row.max(row.len());
            let numbers = row.map(|text| text.parse::<i64>().ok().map(i128::from));
            seen.sums.extend(numbers.sum::<Option<i128>>());
        }
        self.seen[id].passes.push(passes);
        Some(())
    }

    /// The tokens that were read since `rest` was `start`.
    fn read_since<'t>(
        &self,
        start: &'t [Token<'t>],
    ) -> impl ExactSizeIterator<Item = &'t str> + use<'t> {
        start[..start.len() - self.rest.len()].iter().map(|token| token.text)
    }

    fn field(&mut self, id: PartId) -> Option<()> {
        let text = self.token()?;
        let length = text.chars().count();
        if self.sizes[id].is_some() && self.size(id)? != length as i128 {
            return None;
        }
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let number = whole.parse::<i128>().ok().filter(|value| {
            let is_plain = value.to_string() == whole || whole == "-0";
            is_plain
                && value.unsigned_abs() < 10u128.pow(30)
                && !text.ends_with('.')
                && fraction.bytes().all(|digit| digit.is_ascii_digit())
        });
        self.values[id] = (number.filter(|_| fraction.is_empty()), length);
        let (seen, values) = (&mut self.seen[id], &self.values);
        if seen.times == 0 {
            let earlier = self.layout.fields().map(|(other, _)| other);
            seen.within =
                earlier.filter(|&other| other < id && self.layout.is_visible(other, id)).collect();
            seen.length_is = seen.within.clone();
        }
        seen.times += 1;
        seen.length_is.retain(|&other| values[other].0 == Some(length as i128));
        seen.within.retain(|&other| number.is_some() && values[other].0 >= number);
        seen.is_text |= number.is_none();
        seen.lengths = Some(widened(seen.lengths, length));
        seen.letters.extend(text.chars());
        if seen.words.len() < MAX_WORDS {
            seen.words.insert(text.to_owned());
        }
        if let Some(number) = number {
            seen.range = Some(widened(seen.range, number));
            seen.decimals = seen.decimals.max(fraction.len() as u32);
        }
        Some(())
    }
}

fn widened<T: Ord + Copy>(range: Option<(T, T)>, value: T) -> (T, T) {
    range.map_or((value, value), |(low, high)| (low.min(value), high.max(value)))
}
