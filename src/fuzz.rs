//! What the cargo-fuzz targets call.
//!
//! A target is a built-in problem, `parse` or `description`. Its bytes are no stable format:
//! `banrye shrink` turns them into text, which is.

use arbitrary::Unstructured;

use crate::engine::judge::Trial;
use crate::problems::registry::{BuiltIn, with_built_in};
use crate::task::{Solution, Task};
use crate::{Error, Problem, Scale, text};

/// The environment variable that puts a mutant in the fast solver's place.
pub(crate) const MUTANT_VARIABLE: &str = "BANRYE_MUTANT";

/// Judges the fast solver, or the mutant named by `BANRYE_MUTANT`, on the input for `bytes`.
///
/// # Panics
///
/// On a divergence, with the input as problem text; and if the target or mutant is unknown.
pub fn check(target: &str, bytes: &[u8]) {
    let solution = selected_mutant().map_or(Solution::Fast, Solution::Mutant);
    if let Err(error) = with_built_in!(named(target), task => judge(task, solution, bytes)) {
        panic!("{error}");
    }
}

/// The input for `bytes`, as problem text.
///
/// # Panics
///
/// If the target is unknown.
#[must_use]
pub fn show(target: &str, bytes: &[u8]) -> String {
    with_built_in!(named(target), task => task.fuzz_input(bytes).map_or_else(|error| error.to_string(), |input| task.print(&input)))
}

/// Whether `bytes` ask for a large input, which a corpus should not keep.
#[must_use]
pub fn is_large(bytes: &[u8]) -> bool {
    large_scale(bytes).is_some()
}

pub(crate) fn selected_mutant() -> Option<String> {
    let name = std::env::var(MUTANT_VARIABLE).ok().filter(|name| !name.is_empty())?;
    Some(name.trim_start_matches("mutant:").to_owned())
}

fn named(target: &str) -> BuiltIn {
    BuiltIn::named(target).unwrap_or_else(|| panic!("there is no fuzz target named `{target}`"))
}

fn judge<T: Task>(task: &T, solution: Solution, bytes: &[u8]) -> Result<(), Error> {
    let input = task.fuzz_input(bytes)?;
    match task.judge(solution)?.judge(&input, Trial::PLAIN)?.failure() {
        None => Ok(()),
        Some(failure) => Err(Error::new(format!(
            "{}: {}: {}, on this input:\n{}",
            task.name(),
            failure.verdict,
            failure.message,
            text::abridge(&task.print(&input), 200, 200),
        ))),
    }
}

/// The input for bytes whose first two choose its scale.
pub(crate) fn scaled_input<P: Problem + ?Sized>(
    problem: &P,
    bytes: &[u8],
) -> Result<P::Input, Error> {
    let (scale, rest) = match *bytes {
        [first, second, ref rest @ ..] => {
            (large_scale(bytes).unwrap_or_else(|| small_scale(first, second)), rest)
        }
        _ => (Scale::within(0), bytes),
    };
    problem.generate(&mut Unstructured::new(rest), scale)
}

/// One large case costs as much as thousands of small ones, so few values lead to one.
fn large_scale(bytes: &[u8]) -> Option<Scale> {
    match bytes {
        [b'L', b'!', ..] => Some(Scale::LIMIT),
        [b'L', b'+', ..] => Some(Scale::within(400)),
        _ => None,
    }
}

fn small_scale(first: u8, second: u8) -> Scale {
    Scale::within(u64::from(second % if first >= 0xe0 { 141 } else { 12 }))
}
