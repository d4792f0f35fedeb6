//! Makes puzzles: a pattern, and flips that stand alone or touch, nest, repeat and cancel.

use std::ops::Range;

use arbitrary::Unstructured;

use super::input::{FLIPS, Flip, HOT, Puzzle, SIDES, WET};
use crate::Scale;
use crate::builtin::grid::background::name_pattern;
use crate::builtin::grid::paint::{Palette, noise};
use crate::builtin::grid::sizes::{self, below, between, one_in, position, span};

pub(super) const PALETTE: Palette = Palette { symbols: 4, perfect: [[0, HOT], [WET, HOT | WET]] };

/// The bound of the subtask that keeps N, M and Q small.
const SUBTASK_LIMIT: usize = 100;
/// Up to this many flips are drawn one by one, where a fuzzer can steer them.
const STEERED_FLIPS: usize = 16;
const MOST_BYTES_A_FLIP: usize = 28;

/// How a flip's rectangle is chosen.
#[derive(Clone, Copy)]
enum Style {
    Anywhere,
    Uniform,
    OneRow,
    OneColumn,
    OneCell,
    WholeGrid,
    /// Just short of the edges, for the longest border.
    Wide,
    /// After one of the last few flips.
    Related,
}

pub(super) fn any_puzzle(bytes: &mut Unstructured, scale: Scale) -> Puzzle {
    let subtask = scale.reach() > SUBTASK_LIMIT as u64 && !scale.is_limit() && one_in(bytes, 8);
    let (sides, flips) = match subtask {
        true => (*SIDES.start()..=SUBTASK_LIMIT, 0..=SUBTASK_LIMIT),
        false => (SIDES, FLIPS),
    };
    let (rows, columns) = sizes::shape(bytes, scale, sides);
    let most = sizes::ceiling(scale, &flips);
    let count = match below(bytes, 12) {
        0 => 0,
        1 | 2 => most.min(1 + below(bytes, 3)),
        3..=5 => most,
        6..=10 if scale.is_limit() => most,
        _ => sizes::size(bytes, most.min(1), most),
    };
    puzzle(bytes, rows, columns, count)
}

pub(super) fn puzzle(
    bytes: &mut Unstructured,
    rows: usize,
    columns: usize,
    count: usize,
) -> Puzzle {
    let undone = one_in(bytes, 6).then(|| between(bytes, 0, count));
    let flips = match count {
        ..=STEERED_FLIPS => flips(bytes, rows, columns, count),
        _ => flips(
            &mut Unstructured::new(&noise(bytes, count * MOST_BYTES_A_FLIP)),
            rows,
            columns,
            count,
        ),
    };
    let mut puzzle = Puzzle { grid: PALETTE.paint(bytes, rows, columns), flips };
    // Flips wear a pattern down. Made in advance, they build it up instead.
    if let Some(undone) = undone {
        puzzle.grid = puzzle.grid_after(undone);
    }
    puzzle
}

fn flips(bytes: &mut Unstructured, rows: usize, columns: usize, count: usize) -> Vec<Flip> {
    use Style::{Anywhere, OneCell, OneColumn, OneRow, Related, Uniform, WholeGrid, Wide};
    let styles: &[Style] = match below(bytes, 16) {
        0..=2 => &[Anywhere],
        3 | 4 => &[Uniform],
        5 => &[OneRow],
        6 => &[WholeGrid],
        7 => &[Wide],
        8 => &[OneCell, OneColumn, Related],
        9..=11 => &[Related],
        _ => &[
            Anywhere, Uniform, OneRow, OneColumn, OneCell, WholeGrid, Wide, Related, Related,
            Related,
        ],
    };
    let only_quality = one_in(bytes, 6).then(|| quality(bytes));
    let mut flips: Vec<Flip> = Vec::with_capacity(count);
    for _ in 0..count {
        let line = |bytes: &mut Unstructured, side| {
            let line = position(bytes, side);
            line..line + 1
        };
        let (rows, columns) = match styles[below(bytes, styles.len())] {
            Related if !flips.is_empty() => {
                let earlier = &flips[flips.len() - 1 - below(bytes, flips.len().min(3))];
                let kept = below(bytes, 4);
                let mut follow = |lines: &Range<usize>, side, kept| match kept {
                    true => lines.clone(),
                    false => related(bytes, lines, side),
                };
                (
                    follow(&earlier.rows, rows, kept < 2),
                    follow(&earlier.columns, columns, kept.is_multiple_of(2)),
                )
            }
            Anywhere | Related => (span(bytes, rows), span(bytes, columns)),
            Uniform => (uniform(bytes, rows), uniform(bytes, columns)),
            OneRow => (line(bytes, rows), span(bytes, columns)),
            OneColumn => (span(bytes, rows), line(bytes, columns)),
            OneCell => (line(bytes, rows), line(bytes, columns)),
            WholeGrid => (0..rows, 0..columns),
            Wide => (wide(bytes, rows), wide(bytes, columns)),
        };
        flips.push(Flip { quality: only_quality.unwrap_or_else(|| quality(bytes)), rows, columns });
    }
    flips
}

fn quality(bytes: &mut Unstructured) -> u8 {
    [HOT, WET][below(bytes, 2)]
}

fn uniform(bytes: &mut Unstructured, side: usize) -> Range<usize> {
    let (one, other) = (below(bytes, side), below(bytes, side));
    one.min(other)..one.max(other) + 1
}

fn wide(bytes: &mut Unstructured, side: usize) -> Range<usize> {
    let mut margin = || (1 + below(bytes, side / 32 + 1)).min((side - 1) / 2);
    margin()..side - margin()
}

/// Lines that touch `lines`, lie within or around them, or share an end with them.
fn related(bytes: &mut Unstructured, lines: &Range<usize>, side: usize) -> Range<usize> {
    let Range { start, end } = *lines;
    match below(bytes, 6) {
        0 if end < side => end..between(bytes, end + 1, side),
        0 | 1 if start > 0 => below(bytes, start)..start,
        2 => {
            let inner = span(bytes, lines.len());
            start + inner.start..start + inner.end
        }
        3 => start.saturating_sub(1)..side.min(end + 1),
        4 => below(bytes, end)..end,
        _ => start..between(bytes, start + 1, side),
    }
}

pub(super) fn shapes(Puzzle { grid, flips }: &Puzzle) -> Vec<&'static str> {
    let mut names = Vec::with_capacity(10);
    names.push(name_pattern(grid, |[[a, b], [c, d]]| (1 << a | 1 << b | 1 << c | 1 << d) == 15));
    sizes::name_shape(grid, SIDES, &mut names);
    let all = |holds: &dyn Fn(&Flip) -> bool| !flips.is_empty() && flips.iter().all(holds);
    let any_pair = |holds: fn(&Flip, &Flip) -> bool| {
        flips.windows(2).any(|pair| holds(&pair[0], &pair[1]) || holds(&pair[1], &pair[0]))
    };
    let notable = [
        (flips.is_empty(), "Q = 0"),
        (flips.len() == *FLIPS.end(), "Q at the limit"),
        (grid.rows().max(grid.columns()).max(flips.len()) <= SUBTASK_LIMIT, "N, M, Q <= 100"),
        (all(&|flip| flip.rows.len() == 1), "one-row flips only"),
        (all(&|flip| flip.rows.len() * flip.columns.len() == grid.area()), "whole-grid flips only"),
        (any_pair(|a, b| a == b), "flips that cancel"),
        (any_pair(nests), "flips that nest"),
        (any_pair(touches), "flips that touch"),
    ];
    names.extend(notable.into_iter().filter_map(|(holds, name)| holds.then_some(name)));
    names
}

fn nests(outer: &Flip, inner: &Flip) -> bool {
    let holds = |a: &Range<usize>, b: &Range<usize>| a.start <= b.start && b.end <= a.end;
    outer != inner && holds(&outer.rows, &inner.rows) && holds(&outer.columns, &inner.columns)
}

fn touches(a: &Flip, b: &Flip) -> bool {
    let overlap = |a: &Range<usize>, b: &Range<usize>| a.start < b.end && b.start < a.end;
    (a.rows.end == b.rows.start && overlap(&a.columns, &b.columns))
        || (a.columns.end == b.columns.start && overlap(&a.rows, &b.rows))
}
