//! A layout from a format block: the names of the input's values, set out as the input has them.

use std::ops::Range;

use super::{Layout, Shape, between};
use crate::statement::math::{Math, Name, Op};
use crate::statement::words::{self, Style, Token};

/// Names that stand for a part whose own format is given later.
const TESTS: [&str; 3] = ["case", "test", "testcase"];
const QUERIES: [&str; 6] = ["query", "event", "operation", "op", "command", "action"];
const MAX_NESTING: usize = 6;
/// More names than this are no format, and matching them up would be slow.
const MAX_CELLS: usize = 300;

#[derive(Clone, Debug)]
struct Cell {
    /// A name, a literal or dots.
    value: Math,
    ends_line: bool,
}

#[derive(Clone, Debug)]
pub(in crate::statement) struct Block(Vec<Cell>);

/// The format blocks of the input's section, and its other lines.
pub(in crate::statement) fn split(text: &str, style: &Style) -> (Vec<Block>, String) {
    let (mut blocks, mut prose) = (Vec::<Block>::new(), String::new());
    let mut goes_on = false;
    for line in text.lines().filter(|line| !words::unmarked(line).is_empty()) {
        let Some(cells) = cells(words::unmarked(line), style) else {
            prose.extend([line, "\n"]);
            goes_on = false;
            continue;
        };
        match blocks.last_mut() {
            // Each kind of query begins with a literal, and its block may have run into the last.
            Some(block) if goes_on && !(is_literal(&cells[0]) && is_literal(&block.0[0])) => {
                block.0.extend(cells)
            }
            _ => blocks.push(Block(cells)),
        }
        goes_on = true;
    }
    (blocks, prose)
}

fn is_literal(cell: &Cell) -> bool {
    matches!(cell.value, Math::Text(_))
}

fn cells(line: &str, style: &Style) -> Option<Vec<Cell>> {
    let mut values: Vec<Math> = Vec::new();
    let lexemes = words::lexemes(line, style);
    for lexeme in &lexemes {
        let is_placeholder = |name: &Name| {
            name.indices.is_empty() && stands_for(name, &TESTS) | stands_for(name, &QUERIES)
        };
        let value = match &lexeme.token {
            Token::Atom(Math::Integer(value)) => Math::Text(value.to_string()),
            Token::Atom(value) => value.clone(),
            Token::Sign(':' | '.')
                if !values.is_empty()
                    || lexemes.iter().all(|other| other.token == lexeme.token) =>
            {
                Math::Dots
            }
            Token::Sign('{' | '}' | ',') => continue,
            Token::Sign(sign @ ('+' | '-' | '?' | '!')) if values.is_empty() => {
                Math::Text(sign.to_string())
            }
            Token::Word(word)
                if word.len() <= 2
                    && word.is_ascii()
                    && lexemes.len() <= 6
                    && word.starts_with(char::is_uppercase) =>
            {
                Math::Name(Name::plain(word))
            }
            Token::Word(word) if is_placeholder(&Name::plain(word)) && lexemes.len() <= 2 => {
                Math::Name(Name::plain(word))
            }
            _ => return None,
        };
        match (values.last_mut(), value) {
            (Some(Math::Name(name)), Math::Text(index) | Math::Name(Name { base: index, .. }))
                if is_placeholder(name) =>
            {
                name.indices.push(index);
            }
            (_, value) => values.push(value),
        }
    }
    let count = values.len();
    let cells = values
        .into_iter()
        .enumerate()
        .map(|(index, value)| Cell { value, ends_line: index + 1 == count });
    (count > 0).then(|| cells.collect())
}

fn stands_for(name: &Name, parts: &[&str]) -> bool {
    parts.iter().any(|part| name.base.eq_ignore_ascii_case(part))
}

/// `kinds` are the formats of queries that the statement lists elsewhere.
pub(in crate::statement) fn layout(blocks: &[Block], kinds: &[Vec<Shape>]) -> Option<Layout> {
    let is_modest = blocks.iter().map(|block| block.0.len()).sum::<usize>() <= MAX_CELLS;
    let (first, later) = blocks.split_first().filter(|_| is_modest)?;
    let mut builder = Builder { layout: Layout::default(), later, kinds };
    builder.cells(&split_pairs(&first.0), 0)?;
    if let ([Cell { value: count @ Math::Name(_), .. }], [_, ..]) = (&first.0[..], builder.later) {
        builder.layout.push(0, Shape::times(count.clone()));
        builder.placeholder(true, 1)?;
    }
    Some(builder.layout)
}

/// `c_{11}` has two indices, if no `c` of the block has one alone.
fn split_pairs(cells: &[Cell]) -> Vec<Cell> {
    let names = || cells.iter().filter_map(|cell| cell.value.name());
    let split = |cell: &Cell| {
        let mut cell = cell.clone();
        if let Math::Name(name) = &mut cell.value
            && names()
                .find(|first| first.base == name.base)
                .is_some_and(|first| first.indices == ["11"] || first.indices == ["00"])
            && let [both] = &name.indices[..]
            && let Some((row, column)) = both.split_at_checked(1)
        {
            name.indices = vec![row.to_owned(), column.to_owned()];
        }
        cell
    };
    cells.iter().map(split).collect()
}

struct Builder<'b> {
    layout: Layout,
    later: &'b [Block],
    kinds: &'b [Vec<Shape>],
}

fn first_index(cell: &Cell) -> Option<&str> {
    cell.value.name()?.indices.first().map(String::as_str)
}

/// The cells from `start` that are passes of one repeat, if the name there begins one.
fn passes(cells: &[Cell], start: usize) -> Option<Range<usize>> {
    let base = |at: usize| {
        cells[at].value.name().filter(|name| !name.indices.is_empty()).map(|name| &name.base)
    };
    let last_like =
        |at: usize| (at..cells.len()).rfind(|&other| base(at).is_some() && base(other) == base(at));
    // `H_1 ... H_2`, with dots only in what lies between, are two values.
    let own = cells.iter().filter(|cell| cell.value.name().map(|name| &name.base) == base(start));
    if own
        .map(|cell| cell.value.name().map(|name| name.indices.concat()))
        .eq(["1", "2"].map(|index| Some(index.to_owned())))
    {
        return None;
    }
    let (mut end, mut at) = (last_like(start)? + 1, start);
    while at < end {
        end = end.max(last_like(at).map_or(0, |last| last + 1));
        at += 1;
    }
    let mut indices: Vec<_> = cells[start..end].iter().filter_map(first_index).collect();
    indices.dedup();
    let has_dots = cells[start..end].iter().any(|cell| cell.value == Math::Dots);
    let is_numbered = indices.iter().zip(1..).all(|(index, number)| index.parse() == Ok(number));
    let is_nested = cells[start].value.name()?.indices.len() > 1;
    let is_plain_list =
        is_numbered && (indices.len() > 3 || is_nested || (indices.len() == 3 && end - start == 3));
    (indices.len() > 1 && (has_dots || is_plain_list)).then_some(start..end)
}

/// The pass with this index, less the index.
fn pass(cells: &[Cell], index: &str) -> Vec<Cell> {
    let is_own = |cell: &Cell| first_index(cell) == Some(index);
    let start = cells.iter().position(is_own).unwrap_or(0);
    let end = cells.iter().rposition(is_own).map_or(0, |last| last + 1);
    let mut own = cells[start..end].to_vec();
    for cell in own.iter_mut().filter(|cell| is_own(cell)) {
        if let Math::Name(name) = &mut cell.value {
            name.indices.remove(0);
        }
    }
    own
}

impl Builder<'_> {
    fn cells(&mut self, cells: &[Cell], depth: usize) -> Option<()> {
        if depth > MAX_NESTING {
            return None;
        }
        let mut at = 0;
        while let Some(cell) = cells.get(at) {
            let run = passes(cells, at);
            match (&cell.value, &run) {
                (_, Some(run)) => self.repeat(&cells[run.clone()], depth)?,
                (Math::Name(name), _) if stands_for(name, &TESTS) => {
                    self.placeholder(true, depth)?
                }
                (Math::Name(name), _) if self.is_query(name, depth) => {
                    self.placeholder(false, depth)?
                }
                (Math::Name(name), _) => self.layout.push(
                    depth,
                    Shape::named(if depth == 0 { name.clone() } else { name.without_running() }),
                ),
                (Math::Text(text), _) => self.layout.push(depth, Shape::Literal(text.clone())),
                _ => {}
            }
            at = run.map_or(at + 1, |run| run.end);
            if cells[at - 1].ends_line {
                self.layout.end_line(depth);
            }
        }
        Some(())
    }

    fn is_query(&self, name: &Name, depth: usize) -> bool {
        let is_described = !self.later.is_empty() || !self.kinds.is_empty();
        let is_word = name.base.len() > 3 || name.base == "Q";
        depth > 0
            && is_described
            && (stands_for(name, &QUERIES)
                || (is_word
                    && !self.later.is_empty()
                    && self.layout.parts.last().is_some_and(|last| last.depth < depth)))
    }

    fn repeat(&mut self, cells: &[Cell], depth: usize) -> Option<()> {
        let (first, last) = (first_index(&cells[0])?, first_index(cells.last()?)?);
        let (repeat, body) = (between(first, last)?, pass(cells, first));
        if let [Cell { value: Math::Name(name), ends_line: false }] = &body[..]
            && !stands_for(name, &TESTS)
            && !stands_for(name, &QUERIES)
        {
            self.layout.push_row(depth, repeat, Shape::named(name.clone()));
            return Some(());
        }
        self.layout.push(depth, repeat);
        let inner = self.layout.parts.len();
        self.cells(&body, depth + 1)?;
        self.layout.end_line(depth + 1);
        // The rows of a triangle grow or shrink with their number.
        let last_row = pass(cells, last);
        let ends = |row: &[Cell]| {
            Some([first_index(row.first()?)?, first_index(row.last()?)?].map(str::to_owned))
        };
        if let (Some([start, end]), Some([last_start, last_end])) = (ends(&body), ends(&last_row))
            && let Some(Shape::Repeat { count: Some(count), .. }) =
                self.layout.parts.get_mut(inner).map(|part| &mut part.shape)
            && start != last_start
            && end == last_end
        {
            *count = count
                .clone()
                .plus(first.parse().ok()?)
                .with(Op::Subtract, Math::Name(Name::plain("i")));
        } else if let (Some([_, end]), Some([_, last_end])) = (ends(&body), ends(&last_row))
            && (end == first && last_end == last)
            && let Some(part) = self
                .layout
                .parts
                .get(inner)
                .filter(|_| self.layout.parts.len() == inner + 1)
                .cloned()
            && let Shape::Field(field) = part.shape
        {
            self.layout.parts.truncate(inner);
            self.layout.push_row(
                depth + 1,
                Shape::times(Math::Name(Name::plain("i"))),
                Shape::named(Name::plain(&field.name.base)),
            );
            self.layout.end_line(depth + 1);
        }
        Some(())
    }

    fn placeholder(&mut self, is_test: bool, depth: usize) -> Option<()> {
        let (own, later) =
            self.later.split_at(if is_test { self.later.len().min(1) } else { self.later.len() });
        self.later = later;
        match own {
            [] => self.layout.push_choice(depth, self.kinds),
            [only] => self.cells(&split_pairs(&only.0), depth)?,
            _ => {
                self.layout.push(depth, Shape::Choice);
                for block in own {
                    self.layout.push(depth + 1, Shape::Branch);
                    self.cells(&block.0, depth + 2)?;
                }
            }
        }
        Some(())
    }
}
