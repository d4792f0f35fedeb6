//! What the cross-checks of the fast solvers share.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Grid;
use super::simd::Path;
use crate::engine::compare::Comparison;
use crate::engine::judge::Failure;

/// A change to an input after which the fast solver's answer is still known.
pub(crate) struct Relation<I> {
    pub name: &'static str,
    /// Gives the fast solver's answer for the changed input, turned back into one for the original.
    pub answer: fn(&I) -> String,
}

/// Small inputs are so many that one in four is enough for the portable path, and one in sixteen
/// for a relation.
const SMALL_ODDS: [usize; 2] = [4, 16];
const SMALL_AREA: usize = 400;

/// Runs the paths that `fast` did not take, and one relation, chosen by the input's content.
pub(crate) fn cross_check<I>(
    (input, grid, salt): (&I, &Grid, usize),
    expected: &str,
    on_path: fn(&I, Path) -> String,
    relations: &[Relation<I>],
) -> Option<Failure> {
    let [path_odds, odds] = if grid.area() <= SMALL_AREA { SMALL_ODDS } else { [1, 1] };
    let luck = xxh3_64_with_seed(grid.cells(), salt as u64) as usize;
    if Path::fastest() != Path::PORTABLE && luck.is_multiple_of(path_odds) {
        let failure = differs("on the portable path", expected, on_path(input, Path::PORTABLE));
        if failure.is_some() {
            return failure;
        }
    }
    let relation = relations.get(luck / path_odds % (relations.len() * odds))?;
    differs(relation.name, expected, (relation.answer)(input))
}

fn differs(how: &str, expected: &str, actual: String) -> Option<Failure> {
    if actual == expected {
        return None;
    }
    let failure = Comparison::default().outcome(expected.to_owned(), actual).failure()?;
    let message = format!("{how}: {}", failure.message);
    Some(Failure { message, site: Some(how.to_owned()), ..failure })
}
