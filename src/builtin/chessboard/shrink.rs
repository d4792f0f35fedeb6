//! Shrinks boards: the grid passes, and those that move K.

use std::ops::{Range, RangeInclusive};

use arbitrary::Unstructured;

use super::input::{BLACK, Board};
use super::{generate, textbook};
use crate::Shrinker;
use crate::builtin::grid::paint::Palette;
use crate::builtin::grid::passes::{self, OnGrid, cut_down, run_stages, stage};
use crate::builtin::grid::sizes::between;
use crate::builtin::grid::{Axis, Grid, reshape};

pub(super) fn shrink(shrinker: &mut Shrinker<Board>) {
    run_stages(
        shrinker,
        &[
            stage![crop_to_best_window, plant_in_strip, lower_all_sizes, passes::crop, lower_k],
            stage![passes::mark_a_corner, passes::refill, passes::drop_lines],
            stage![reshape::leap],
            stage![passes::clear_cells, passes::swap_letters],
        ],
    );
}

pub(super) fn look_again(shrinker: &mut Shrinker<Board>) {
    run_stages(shrinker, &[stage![reshape::reshape], stage![redraw]]);
}

fn redraw(shrinker: &mut Shrinker<Board>) {
    // A single line holds only windows of one square, whose answer is always 0.
    let best = shrinker.best();
    reshape::redraw(shrinker, best.problem.fixed_k.unwrap_or(best.k.min(2)), 32);
}

/// Keeps the window that decides the answer, alone or with a margin.
fn crop_to_best_window(shrinker: &mut Shrinker<Board>) {
    let best = shrinker.best();
    let (rows, columns, k) = best.sizes();
    let window = textbook::best_window(&best);
    shrinker.attempt_first([0, 1].into_iter().map(|margin| {
        let around =
            |start: usize, side: usize| start.saturating_sub(margin)..side.min(start + k + margin);
        let grid = best.grid.crop(around(window.top, rows), around(window.left, columns));
        Board { grid, ..*best }
    }));
}

/// Keeps one side's length, with the smallest window that can need repaints, planted at its far end.
/// A large K may be there only to reach that far.
fn plant_in_strip(shrinker: &mut Shrinker<Board>) {
    let best = shrinker.best();
    let (rows, columns, _) = best.sizes();
    let k = best.problem.fixed_k.unwrap_or(2);
    let strips = [(k, columns), (rows, k)].into_iter().filter(|_| rows.min(columns) > k);
    let window = Grid::tiled(k, k, generate::PALETTE.perfect);
    shrinker.attempt_first(strips.map(|(rows, columns)| {
        let mut grid = Grid::tiled(rows, columns, [[BLACK; 2]; 2]);
        grid.paste(&window, rows - k, columns - k);
        Board { grid, k, ..*best }
    }));
}

/// Lowers N, M and K in step, which keeps the number of windows.
fn lower_all_sizes(shrinker: &mut Shrinker<Board>) {
    for from_end in [true, false] {
        cut_down(shrinker, Board::spare_k, |board, amount| {
            let (rows, columns, k) = board.sizes();
            let kept = |side: usize| if from_end { 0..side - amount } else { amount..side };
            Board { grid: board.grid.crop(kept(rows), kept(columns)), k: k - amount, ..*board }
        });
    }
}

fn lower_k(shrinker: &mut Shrinker<Board>) {
    cut_down(shrinker, Board::spare_k, |board, amount| Board {
        k: board.k - amount,
        ..board.clone()
    });
}

impl Board {
    fn spare_k(&self) -> usize {
        self.k - self.problem.fixed_k.unwrap_or(1)
    }
}

impl OnGrid for Board {
    const PALETTE: Palette = generate::PALETTE;

    fn grid(&self) -> &Grid {
        &self.grid
    }

    fn sides(&self) -> RangeInclusive<usize> {
        self.problem.sides()
    }

    /// A K that nearly fills the board goes on doing so.
    fn with_grid(&self, grid: Grid) -> Self {
        let (room, slack) = (grid.short_side(), self.grid.short_side() - self.k);
        let k = if slack < self.k - 1 { room.saturating_sub(slack).max(2) } else { self.k };
        Self { k: self.problem.fixed_k.unwrap_or(k.min(room)), grid, ..*self }
    }

    fn without_lines(&self, axis: Axis, lines: Range<usize>) -> Self {
        let grid = self.grid.without(axis, lines);
        Self { k: self.k.min(grid.short_side()), grid, ..*self }
    }

    fn transposed(&self) -> Self {
        Self { grid: self.grid.transposed(), ..*self }
    }

    fn redrawn(&self, bytes: &mut Unstructured, rows: usize, columns: usize) -> Self {
        let k = between(bytes, self.k.min(2), self.k.max(2)).min(rows.min(columns));
        generate::board(self.problem, bytes, [rows, columns, self.problem.fixed_k.unwrap_or(k)])
    }
}
