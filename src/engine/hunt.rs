//! The whole flow for a judge in this process: search, then shrink the first failure.

use std::fmt;
use std::sync::Arc;

use super::judge::Judge;
use super::monitor::Unmonitored;
use super::search::{Plan, Search};
use super::shrink::{self, ShrinkPlan};
use crate::{Error, Problem};

/// The smallest input found on which the solution fails.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Counterexample<I> {
    /// The shrunk input.
    pub input: I,
    /// The input as [`Problem::print`] writes it.
    pub text: String,
    /// What the two functions returned, or the solution's panic.
    pub message: String,
    /// The seed of the search.
    pub seed: u64,
    /// The index of the case that failed first.
    pub case: u64,
    /// How many runs of the solution shrinking took.
    pub shrink_runs: u64,
}

impl<I> fmt::Display for Counterexample<I> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { text, message, seed, case, .. } = self;
        write!(out, "{message} (seed {seed}, case {case}) on this input:\n{text}")
    }
}

pub(crate) fn hunt<P: Problem>(
    problem: &P,
    judge: &dyn Judge<P::Input>,
    plan: Plan,
) -> Result<Option<Counterexample<P::Input>>, Error> {
    let mut search = Search::new(problem, judge, plan, &Unmonitored);
    let Some(hit) = search.next_hit(&|_, _| false)? else {
        return match search.cases {
            0 => Err(Error::new("no case was run, so nothing was tested")),
            _ => Ok(None),
        };
    };
    let start = (Arc::new(hit.input), hit.failure);
    let shrunk = shrink::shrink(problem, judge, start, ShrinkPlan::default(), &Unmonitored);
    Ok(Some(Counterexample {
        text: problem.print(&shrunk.input),
        input: Arc::unwrap_or_clone(shrunk.input),
        message: shrunk.failure.message,
        seed: plan.seed,
        case: hit.case,
        shrink_runs: shrunk.runs,
    }))
}
