//! Ways out when no cut fails: other shapes with fewer cells, and newly drawn contents.

use std::cmp::max_by_key;
use std::ops::RangeInclusive;

use arbitrary::Unstructured;
use rand::RngCore;

use super::background::Background;
use super::passes::OnGrid;
use super::sizes::{below, between, one_in, position};
use super::{Axis, Grid};
use crate::Shrinker;

type Shape = (usize, usize);

/// The shapes of at most `area` cells that cannot gain a line, by rising number of rows. A bug
/// that only needs room shows on one of these if it shows on any shape so small.
fn frontier(sides: RangeInclusive<usize>, area: usize) -> Vec<Shape> {
    let longest = |other: usize| (area / other).min(*sides.end());
    let shapes = sides.clone().take(area).map(|rows| (rows, longest(rows)));
    shapes.filter(|&(rows, columns)| sides.contains(&columns) && longest(columns) == rows).collect()
}

/// Fewer runs for larger inputs, whose runs cost more.
fn affordable(runs: usize, area: usize) -> usize {
    runs.min((8_000_000 / area).max(16))
}

fn reshaped<I: OnGrid>(input: &I, (rows, columns): Shape) -> I {
    input.with_grid(input.grid().resized(rows, columns))
}

/// Trades rows for columns, keeping the pattern.
pub(crate) fn reshape<I: OnGrid>(shrinker: &mut Shrinker<I>) {
    while walk_frontier(shrinker) {
        leap(shrinker);
    }
}

/// Tries the squarest shape, the two thinnest and the fullest, and bisects the first that fails.
pub(crate) fn leap<I: OnGrid>(shrinker: &mut Shrinker<I>) {
    let merits: [fn(&Shape) -> usize; 4] = [
        |&(rows, columns)| rows.min(columns),
        |&(_, columns)| columns,
        |&(rows, _)| rows,
        |&(rows, columns)| rows * columns,
    ];
    let best = shrinker.best();
    let area = best.grid().area() as u64;
    let least = best.sides().start().pow(2) as u64;
    for merit in merits {
        let within = |area: u64| {
            let shape = frontier(best.sides(), area as usize).into_iter().max_by_key(merit)?;
            Some(reshaped(&*best, shape))
        };
        if within(area - 1).is_some_and(|input| shrinker.attempt(input)) {
            shrinker.lower(least, shrinker.best().grid().area() as u64, within);
            return;
        }
    }
}

/// Tries the frontier outwards from the best's own shape.
fn walk_frontier<I: OnGrid>(shrinker: &mut Shrinker<I>) -> bool {
    let best = shrinker.best();
    let grid = best.grid();
    let shapes = frontier(best.sides(), grid.area() - 1);
    let place = shapes.partition_point(|&(rows, _)| rows < grid.rows());
    let mut order: Vec<_> = (0..shapes.len()).collect();
    order.sort_by_key(|index| index.abs_diff(place));
    order.truncate(affordable(64, grid.area()));
    // A grid that was cleared as far as it could be may have too little left for another shape.
    let is_plain = Background::of(grid).odd_cells == 0;
    let perfect = |(rows, columns)| best.with_grid(Grid::tiled(rows, columns, I::PALETTE.perfect));
    let candidates = order.into_iter().flat_map(|at| {
        [reshaped(&*best, shapes[at])].into_iter().chain((!is_plain).then(|| perfect(shapes[at])))
    });
    shrinker.attempt_first(candidates).is_some()
}

/// Searches at random among inputs with fewer cells and no side below `least`, with about
/// `runs_per_shape` runs for each such shape.
pub(crate) fn redraw<I: OnGrid>(shrinker: &mut Shrinker<I>, least: usize, runs_per_shape: usize) {
    let best = shrinker.best();
    let (sides, area) = (least..=*best.sides().end(), best.grid().area() - 1);
    let frontier = frontier(sides.clone(), area);
    let shapes: usize = sides.map(|rows| (area / rows + 1).saturating_sub(least)).sum();
    // A bug that needs many lines hangs on their number, which the other passes have settled.
    let most = if best.spare(Axis::Rows) + best.spare(Axis::Columns) <= 16 { 512 } else { 48 };
    // With many shapes to choose from, the one that fails is often the tightest fit.
    let tries = shapes * runs_per_shape * if shapes < 8 { 1 } else { 2 };
    search(shrinker, tries.min(most), |bytes| {
        // Of two shapes, the squarer has more room for what a bug needs.
        let shapes = [(); 2].map(|()| frontier[below(bytes, frontier.len())]);
        let shape = max_by_key(shapes[0], shapes[1], |&(rows, columns)| rows.min(columns));
        vary(bytes, &*best, least, shape)
    });
}

/// Tries up to `runs` inputs that `make` draws from random bytes.
pub(crate) fn search<I: OnGrid>(
    shrinker: &mut Shrinker<I>,
    runs: usize,
    make: impl Fn(&mut Unstructured) -> I,
) {
    let runs = affordable(runs, shrinker.best().grid().area());
    let mut rng = shrinker.fork_rng();
    let mut noise = [0; 768];
    // Repeats cost no run, so more are drawn than will be tried.
    let candidates = (0..runs * 3).map(|_| {
        rng.fill_bytes(&mut noise);
        make(&mut Unstructured::new(&noise))
    });
    shrinker.within(runs as u64, |shrinker| shrinker.attempt_first(candidates));
}

/// A relative of `best` that has fewer cells, or that fits in `shape`.
fn vary<I: OnGrid>(bytes: &mut Unstructured, best: &I, least: usize, (rows, columns): Shape) -> I {
    let axis = Axis::BOTH[below(bytes, 2)];
    let side = best.grid().side(axis);
    let frame = match below(bytes, 8) {
        0..=2 if side > least => {
            let line = position(bytes, side);
            best.without_lines(axis, line..line + 1)
        }
        3 if side > least + 2 => best.without_lines(axis, least + below(bytes, 3)..side),
        5 => reshaped(&best.transposed(), (rows, columns)),
        4 => reshaped(best, (between(bytes, least, rows), between(bytes, least, columns))),
        _ => reshaped(best, (rows, columns)),
    };
    let (rows, columns) = (frame.grid().rows(), frame.grid().columns());
    if one_in(bytes, 2) {
        return frame.redrawn(bytes, rows, columns);
    }
    let mut grid = frame.grid().clone();
    match one_in(bytes, 3) {
        true => I::PALETTE.blemish(bytes, &mut grid),
        false => grid = I::PALETTE.paint(bytes, rows, columns),
    }
    frame.with_grid(grid)
}
