//! Draws sizes and positions, leaning towards those where programs break.

use std::ops::{Range, RangeInclusive};

use arbitrary::Unstructured;

use super::Grid;
use crate::Scale;
use crate::base::draw;

/// A number below `bound`.
#[inline]
pub(crate) fn below(bytes: &mut Unstructured, bound: usize) -> usize {
    // One byte over a range of nearly 256 would make some values twice as likely as others.
    match bound {
        ..=32 => usize::from(bytes.bytes(1).map_or(0, |drawn| drawn[0]) % bound as u8),
        _ => draw::between(bytes, 0, 0xff_ffff) as usize % bound,
    }
}

pub(crate) fn between(bytes: &mut Unstructured, low: usize, high: usize) -> usize {
    low + below(bytes, high - low + 1)
}

/// False when the bytes have run out.
pub(crate) fn one_in(bytes: &mut Unstructured, odds: usize) -> bool {
    below(bytes, odds) == odds - 1
}

/// The largest size in `allowed` that `scale` reaches.
pub(crate) fn ceiling(scale: Scale, allowed: &RangeInclusive<usize>) -> usize {
    let reach = usize::try_from(scale.reach()).unwrap_or(usize::MAX);
    allowed.start().saturating_add(reach).min(*allowed.end())
}

/// A size from `low` to `high`: often `high`, or next to a power of two or a multiple of 64.
pub(crate) fn size(bytes: &mut Unstructured, low: usize, high: usize) -> usize {
    let any = between(bytes, low, high);
    let round = match below(bytes, 8) {
        3 | 4 if high > 16 => 1 << any.ilog2(),
        5 | 6 if high > 64 => any.next_multiple_of(64).min(high / 64 * 64),
        7 => return high,
        _ => return any,
    };
    (round + [0, 1, 2, 1, 2, 3][below(bytes, 6)] - 1).clamp(low, high)
}

/// Rows and columns.
pub(crate) fn shape(
    bytes: &mut Unstructured,
    scale: Scale,
    sides: RangeInclusive<usize>,
) -> (usize, usize) {
    let (low, high) = (*sides.start(), ceiling(scale, &sides));
    let thin = |bytes: &mut Unstructured| (low + below(bytes, 4)).min(high);
    let at_limit = scale.is_limit() || (high == *sides.end() && one_in(bytes, 2));
    let long = if at_limit { high } else { size(bytes, low, high) };
    let other = match (at_limit, below(bytes, 8)) {
        (true, 0..=3) | (false, 5) => long,
        (true, 4) => high - below(bytes, 3).min(high - low),
        (true, 5 | 6) | (false, 6) => thin(bytes),
        (false, 7) if high > 16 => thin(bytes),
        _ => size(bytes, low, high),
    };
    if one_in(bytes, 2) { (long, other) } else { (other, long) }
}

/// An index below `length`: often at or next to an end, or beside a word boundary.
pub(crate) fn position(bytes: &mut Unstructured, length: usize) -> usize {
    let last = length - 1;
    match below(bytes, 12) {
        4 | 5 => 0,
        6 | 7 => last,
        8 => last.min(1),
        9 => last.saturating_sub(1),
        10 | 11 if length >= 32 => {
            let word = if length >= 64 && !one_in(bytes, 4) { 64 } else { 32 };
            (word * between(bytes, 1, length / word) + below(bytes, 4) - 2).min(last)
        }
        _ => below(bytes, length),
    }
}

/// At least one of the indices below `length`.
pub(crate) fn span(bytes: &mut Unstructured, length: usize) -> Range<usize> {
    let (one, other) = (position(bytes, length), position(bytes, length));
    one.min(other)..one.max(other) + 1
}

/// Names what is notable in a grid's size, for the coverage report.
pub(crate) fn name_shape(grid: &Grid, sides: RangeInclusive<usize>, names: &mut Vec<&'static str>) {
    let (short, long) = (grid.short_side(), grid.rows().max(grid.columns()));
    let by_word = |side: usize| side >= 63 && (side + 1) % 64 <= 2;
    names.push(if short == long { "square" } else { "not square" });
    let notable = [
        (long == *sides.start(), "smallest grid"),
        (short == *sides.end(), "largest grid"),
        (short < long && long == *sides.end(), "one side at the limit"),
        (short <= sides.start() + 3 && long >= 4 * short && long > 16, "thin"),
        (by_word(short) || by_word(long), "side near a multiple of 64"),
    ];
    names.extend(notable.into_iter().filter_map(|(holds, name)| holds.then_some(name)));
}
