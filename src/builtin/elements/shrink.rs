//! Shrinks puzzles: the grid passes, and those that drop, bake, merge and move flips.

use std::ops::{Range, RangeInclusive};

use arbitrary::Unstructured;

use super::generate;
use super::input::{FLIPS, Flip, HOT, Puzzle, SIDES};
use crate::Shrinker;
use crate::builtin::grid::paint::Palette;
use crate::builtin::grid::passes::{self, OnGrid, cut_down, remove_runs, run_stages, stage};
use crate::builtin::grid::sizes::below;
use crate::builtin::grid::{Axis, Grid, reshape};

/// Passes that take flips one or two at a time stop at this many.
const FEW_FLIPS: usize = 8;

pub(super) fn shrink(shrinker: &mut Shrinker<Puzzle>) {
    run_stages(
        shrinker,
        &[
            stage![drop_last_flips, bake_first_flips, drop_flips, passes::crop],
            stage![passes::drop_lines, passes::refill, bake_one_flip, merge_flips],
            stage![reshape::leap],
            stage![passes::clear_cells, passes::swap_letters, level_flips, lower_flips],
        ],
    );
}

pub(super) fn look_again(shrinker: &mut Shrinker<Puzzle>) {
    run_stages(shrinker, &[stage![reshape::reshape], stage![fewer_cells], stage![fewer_flips]]);
}

fn fewer_cells(shrinker: &mut Shrinker<Puzzle>) {
    reshape::redraw(shrinker, *SIDES.start(), 80);
}

/// Searches at random among puzzles with as many cells and one flip fewer.
fn fewer_flips(shrinker: &mut Shrinker<Puzzle>) {
    let best = shrinker.best();
    let Some(count) = best.flips.len().checked_sub(1) else { return };
    let runs = if count == 0 { 8 } else { 48 };
    reshape::search(shrinker, runs, |bytes| {
        let frame = if below(bytes, 4) == 0 { &best.transposed() } else { &*best };
        let mut puzzle = generate::puzzle(bytes, frame.grid.rows(), frame.grid.columns(), count);
        if below(bytes, 2) == 0 {
            puzzle.flips = frame.flips.clone();
            puzzle.flips.remove(below(bytes, count + 1));
        }
        puzzle
    });
}

fn flip_count(puzzle: &Puzzle) -> usize {
    puzzle.flips.len()
}

fn drop_last_flips(shrinker: &mut Shrinker<Puzzle>) {
    cut_down(shrinker, flip_count, |puzzle, amount| {
        puzzle.with_flips(puzzle.flips[..puzzle.flips.len() - amount].to_vec())
    });
}

/// Starts from the grid that the first flips lead to.
fn bake_first_flips(shrinker: &mut Shrinker<Puzzle>) {
    cut_down(shrinker, flip_count, |puzzle, amount| Puzzle {
        grid: puzzle.grid_after(amount),
        flips: puzzle.flips[amount..].to_vec(),
    });
}

fn drop_flips(shrinker: &mut Shrinker<Puzzle>) {
    remove_runs(shrinker, flip_count, |puzzle, run| {
        Some(puzzle.with_flips([&puzzle.flips[..run.start], &puzzle.flips[run.end..]].concat()))
    });
}

/// Moves flips from anywhere into the grid, so that those after them meet the same cells.
fn bake_one_flip(shrinker: &mut Shrinker<Puzzle>) {
    remove_runs(shrinker, flip_count, |puzzle, run| {
        let mut flips = puzzle.flips.clone();
        let baked = puzzle.with_flips(flips.drain(run).collect());
        Some(Puzzle { grid: baked.grid_after(baked.flips.len()), flips })
    });
}

/// Drops two flips that cancel, or puts the rectangle around two others in their place.
fn merge_flips(shrinker: &mut Shrinker<Puzzle>) {
    let best = shrinker.best();
    let last = best.flips.len().saturating_sub(FEW_FLIPS)..best.flips.len();
    let pairs =
        last.clone().flat_map(|second| (last.start..second).map(move |first| (first, second)));
    shrinker.attempt_first(pairs.map(|(first, second)| {
        let mut flips = best.flips.clone();
        let later = flips.remove(second);
        let around = |a: &Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        if flips[first] == later {
            flips.remove(first);
        } else {
            flips[first].rows = around(&flips[first].rows, later.rows);
            flips[first].columns = around(&flips[first].columns, later.columns);
        }
        best.with_flips(flips)
    }));
}

/// Turns whole runs of flips into the simplest one, for a bug that only counts them.
fn level_flips(shrinker: &mut Shrinker<Puzzle>) {
    const SIMPLEST: Flip = Flip { quality: HOT, rows: 0..1, columns: 0..1 };
    shrinker.attempt(shrinker.best().with_qualities_swapped());
    let others = |puzzle: &Puzzle| puzzle.flips.iter().filter(|&flip| *flip != SIMPLEST).count();
    remove_runs(shrinker, others, |puzzle, run| {
        let mut flips = puzzle.flips.clone();
        let others = flips.iter_mut().filter(|flip| **flip != SIMPLEST);
        others.skip(run.start).take(run.len()).for_each(|flip| *flip = SIMPLEST);
        Some(puzzle.with_flips(flips))
    });
}

/// Lowers each flip's numbers. Equal flips move together, as a bug may need them to stay equal.
fn lower_flips(shrinker: &mut Shrinker<Puzzle>) {
    for index in (0..flip_count(&shrinker.best())).rev().take(FEW_FLIPS) {
        let changed = |puzzle: &Puzzle, change: &dyn Fn(&mut Flip)| {
            let mut flips = puzzle.flips.clone();
            flips.iter_mut().filter(|flip| **flip == puzzle.flips[index]).for_each(change);
            puzzle.with_flips(flips)
        };
        shrinker.attempt(changed(&shrinker.best(), &|flip| flip.quality = HOT));
        for axis in Axis::BOTH {
            // Translate it, then pull in its end, then push out its start.
            for (start, end) in [(1, 1), (0, 1), (1, 0)] {
                let spare = |puzzle: &Puzzle| {
                    let lines = puzzle.flips[index].clone().lines(axis).clone();
                    if start == 1 { lines.start } else { lines.len() - 1 }
                };
                cut_down(shrinker, spare, |puzzle, amount| {
                    changed(puzzle, &|flip| {
                        flip.lines(axis).start -= start * amount;
                        flip.lines(axis).end -= end * amount;
                    })
                });
            }
        }
    }
}

impl Flip {
    fn lines(&mut self, axis: Axis) -> &mut Range<usize> {
        match axis {
            Axis::Rows => &mut self.rows,
            Axis::Columns => &mut self.columns,
        }
    }

    /// Moves both edges. A flip that is left with no line keeps the nearest one.
    fn refit(&mut self, axis: Axis, side: usize, moved: impl Fn(usize) -> usize) {
        let lines = self.lines(axis);
        let start = moved(lines.start).min(side - 1);
        *lines = start..moved(lines.end).clamp(start + 1, side);
    }
}

impl Puzzle {
    fn with_flips(&self, flips: Vec<Flip>) -> Self {
        Self { grid: self.grid.clone(), flips }
    }
}

impl OnGrid for Puzzle {
    const PALETTE: Palette = generate::PALETTE;

    fn grid(&self) -> &Grid {
        &self.grid
    }

    fn sides(&self) -> RangeInclusive<usize> {
        SIDES
    }

    /// Each edge of a flip keeps its distance from the nearer edge of the grid.
    fn with_grid(&self, grid: Grid) -> Self {
        let mut flips = self.flips.clone();
        for axis in Axis::BOTH {
            let (old, new) = (self.grid.side(axis), grid.side(axis));
            let moved =
                |edge: usize| if edge * 2 <= old { edge } else { (edge + new).saturating_sub(old) };
            flips.iter_mut().for_each(|flip| flip.refit(axis, new, moved));
        }
        Self { grid, flips }
    }

    fn without_lines(&self, axis: Axis, lines: Range<usize>) -> Self {
        let (grid, mut flips) = (self.grid.without(axis, lines.clone()), self.flips.clone());
        let moved = |edge: usize| edge - edge.saturating_sub(lines.start).min(lines.len());
        flips.iter_mut().for_each(|flip| flip.refit(axis, grid.side(axis), moved));
        Self { grid, flips }
    }

    fn transposed(&self) -> Self {
        let mut flips = self.flips.clone();
        flips.iter_mut().for_each(|flip| std::mem::swap(&mut flip.rows, &mut flip.columns));
        Self { grid: self.grid.transposed(), flips }
    }

    /// More flips give a bug more chances, and are dropped again afterwards.
    fn redrawn(&self, bytes: &mut Unstructured, rows: usize, columns: usize) -> Self {
        let count = self.flips.len() + [0, 2, 6, 24][below(bytes, 4)];
        generate::puzzle(bytes, rows, columns, count.min(*FLIPS.end()))
    }
}
