//! What a run must have done before finding nothing is a pass.

use std::time::Duration;

use super::adequacy::{Circumstances, FEW};
use crate::Error;
use crate::base::text::counted;
use crate::engine::search::schedule::Size;
use crate::findings::Coverage;

/// With no budget from the user, a search may go on this much longer for its duties.
pub(crate) const OVERTIME: Duration = Duration::from_secs(50);
/// However little the reference can answer, fewer answers than this are no test.
const FEWEST: u64 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Duty {
    Limits,
    SanitizedLimits,
    Answers,
}

/// What the searches of a run have shown, beyond their coverage.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    /// There is a sanitized build, and it has yet to meet the limits.
    pub sanitizer_is_due: bool,
    /// More time would bring no more answers.
    pub has_all_answers: bool,
}

impl Duty {
    pub fn in_words(self, coverage: &Coverage) -> String {
        match self {
            Self::Limits => "a run at the stated limits".to_owned(),
            Self::SanitizedLimits => "a sanitized run at the stated limits".to_owned(),
            Self::Answers => {
                format!("answers compared on {FEW} cases (it had {})", coverage.compared)
            }
        }
    }
}

pub(super) fn undone(coverage: &Coverage, run: Circumstances, progress: Progress) -> Vec<Duty> {
    let is_short = coverage.extents.iter().any(|it| it.is_count && it.largest < it.limit / 2);
    let has_limits = run.size != Size::Small && (!run.has_generator || is_short);
    let answers = coverage.compared.max(coverage.tests);
    let duties = [
        (Duty::Limits, has_limits && coverage.at_limits == 0 && !coverage.is_exhaustive),
        (Duty::SanitizedLimits, has_limits && progress.sanitizer_is_due),
        (
            Duty::Answers,
            run.needs_answers()
                && answers < FEW
                && !coverage.is_exhaustive
                && !progress.has_all_answers,
        ),
    ];
    duties.into_iter().filter(|(_, is_undone)| *is_undone).map(|(duty, _)| duty).collect()
}

/// Refuses a run that tested next to nothing, for a cause that more time would not mend.
pub(super) fn refuse_untested(
    coverage: &Coverage,
    cases: u64,
    run: Circumstances,
) -> Result<(), Error> {
    let is_starved = |had: u64, of: u64| had < FEWEST && 2 * had < of && !coverage.is_exhaustive;
    let distinct = coverage.distinct.unwrap_or(cases);
    Err(match (cases, coverage.skipped) {
        (0, 0) => Error::new("the budget allows no case, so nothing was tested"),
        (0, _) => Error::new("every case was skipped, so nothing was tested"),
        _ if run.needs_answers() && coverage.compared == 0 => {
            Error::new("the reference answered none of the cases, so no answer was checked")
        }
        _ if run.needs_answers() && is_starved(coverage.compared.max(coverage.tests), cases) => {
            Error::new(format!(
                "the reference answered only {} of {}, so next to no answer was checked",
                coverage.compared,
                counted(cases, "case")
            ))
            .with_hint("see that it ends on small inputs; `reference-time-limit` gives it longer")
        }
        _ if run.has_generator
            && is_starved(distinct, cases + coverage.repeated)
            && (distinct == 1 || !run.has_budget) =>
        {
            Error::new(format!(
                "the generator made only {}, so next to nothing was tested",
                counted(distinct, "distinct input")
            ))
            .with_hint("seed it from its argument")
        }
        _ => return Ok(()),
    })
}

pub(super) fn refuse_guesses(guessed_bounds: &[&str]) -> Result<(), Error> {
    if guessed_bounds.is_empty() {
        return Ok(());
    }
    Err(Error::new("nothing failed, but within bounds or conditions that were only guessed, so some valid inputs may not have been tested")
        .with_detail(guessed_bounds.join("\n"))
        .with_hint("see that `input` has the statement's own, and delete these entries of `unconfirmed`"))
}

pub(super) fn refuse_undone(undone: &[String], overtime: Duration) -> Result<(), Error> {
    if undone.is_empty() {
        return Ok(());
    }
    let message = format!(
        "nothing failed, but with up to {} s more the run still lacks {}",
        overtime.as_secs(),
        undone.join(", and ")
    );
    Err(Error::new(message)
        .with_hint("--time sets a budget of your own, and takes what fits in it"))
}
