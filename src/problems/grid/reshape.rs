//! Ways out when no cut fails: other shapes with fewer cells, and newly drawn contents.

use std::ops::RangeInclusive;

use arbitrary::Unstructured;
use rand::RngCore;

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
    while leap(shrinker) || walk_frontier(shrinker) {}
}

/// Tries the squarest shape, the two thinnest and the fullest, and bisects the first that fails.
fn leap<I: OnGrid>(shrinker: &mut Shrinker<I>) -> bool {
    let merits: [fn(&Shape) -> usize; 4] = [
        |&(rows, columns)| rows.min(columns),
        |&(_, columns)| columns,
        |&(rows, _)| rows,
        |&(rows, columns)| rows * columns,
    ];
    let best = shrinker.best();
    let area = best.grid().area() as u64;
    let least = best.sides().start().pow(2) as u64;
    merits.into_iter().any(|merit| {
        let within = |area: u64| {
            let shape = frontier(best.sides(), area as usize).into_iter().max_by_key(merit)?;
            Some(reshaped(&*best, shape))
        };
        if !within(area - 1).is_some_and(|input| shrinker.attempt(input)) {
            return false;
        }
        let (mut passing, mut failing) = (least - 1, shrinker.best().grid().area() as u64);
        while failing - passing > 1 {
            // The first probe is next to the best, which is often the least of its kind.
            let near = passing < least;
            let probe = if near { failing - 1 } else { passing.midpoint(failing) };
            match within(probe).is_some_and(|input| shrinker.attempt(input)) {
                true => {
                    (passing, failing) = (passing.max(least), shrinker.best().grid().area() as u64)
                }
                false => passing = probe,
            }
            passing = passing.min(failing - 1);
        }
        true
    })
}

/// Tries the frontier outwards from the best's own shape.
fn walk_frontier<I: OnGrid>(shrinker: &mut Shrinker<I>) -> bool {
    let best = shrinker.best();
    let grid = best.grid();
    let mut shapes = frontier(best.sides(), grid.area() - 1);
    let place = shapes.partition_point(|&(rows, _)| rows < grid.rows());
    let mut order: Vec<_> = (0..shapes.len()).collect();
    order.sort_by_key(|index| index.abs_diff(place));
    shapes = order.into_iter().take(affordable(64, grid.area())).map(|at| shapes[at]).collect();
    let candidates = shapes.into_iter().flat_map(|(rows, columns)| {
        let best = &*best;
        [true, false].into_iter().map(move |own_pattern| match own_pattern {
            true => reshaped(best, (rows, columns)),
            false => best.with_grid(Grid::tiled(rows, columns, I::PALETTE.perfect)),
        })
    });
    shrinker.attempt_first(candidates).is_some()
}

/// Searches at random among inputs of at most `area` cells, with up to `runs_per_shape` runs for
/// each shape that fits.
pub(crate) fn redraw<I: OnGrid>(shrinker: &mut Shrinker<I>, area: usize, runs_per_shape: usize) {
    let best = shrinker.best();
    let frontier = frontier(best.sides(), area);
    let least = *best.sides().start();
    let shapes: usize = best.sides().map(|rows| (area / rows + 1).saturating_sub(least)).sum();
    search(shrinker, (shapes * runs_per_shape).min(400), |bytes| {
        let shape = frontier[below(bytes, frontier.len())];
        vary(bytes, &*best, shape)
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
fn vary<I: OnGrid>(bytes: &mut Unstructured, best: &I, (rows, columns): Shape) -> I {
    let least = *best.sides().start();
    let axis = Axis::BOTH[below(bytes, 2)];
    let frame = match below(bytes, 8) {
        0..=2 if best.spare(axis) > 0 => {
            let line = position(bytes, best.grid().side(axis));
            best.without_lines(axis, line..line + 1)
        }
        3 => reshaped(&best.transposed(), (rows, columns)),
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
