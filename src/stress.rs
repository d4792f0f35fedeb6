//! The library's entry point: stress one function against another.

use std::fmt::{self, Debug};
use std::sync::Arc;
use std::time::Duration;

use crate::engine::judge::{Failure, Judge, Outcome, Trial, Verdict};
use crate::engine::observer::Unobserved;
use crate::engine::panics;
use crate::engine::schedule::Size;
use crate::engine::search::{Plan, Search, Shard};
use crate::engine::shrinker::{self, ShrinkPlan};
use crate::{Error, Problem};

/// A search for an input on which two functions disagree.
#[must_use]
pub struct Stress<'a, P> {
    problem: &'a P,
    plan: Plan,
}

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

impl<'a, P: Problem> Stress<'a, P> {
    /// A search of 1,000 cases from seed 0, on all cores.
    pub fn new(problem: &'a P) -> Self {
        let plan = Plan {
            seed: 0,
            size: Size::Mixed,
            cases: Some(1000),
            time: None,
            jobs: std::thread::available_parallelism().map_or(1, usize::from),
            shard: Shard::WHOLE,
        };
        Self { problem, plan }
    }

    /// Chooses the cases. One seed always gives the same result.
    pub fn seed(mut self, seed: u64) -> Self {
        self.plan.seed = seed;
        self
    }

    /// Stops the search after this many cases.
    pub fn cases(mut self, cases: u64) -> Self {
        self.plan.cases = Some(cases);
        self
    }

    /// Also stops the search after this long.
    pub fn time(mut self, time: Duration) -> Self {
        self.plan.time = Some(time);
        self
    }

    /// Searches, and shrinks the first disagreement. A panic in `solution` is one.
    ///
    /// # Errors
    ///
    /// If the generator fails, the reference panics, or no case was run.
    pub fn compare<A: PartialEq + Debug>(
        self,
        solution: impl Fn(&P::Input) -> A + Sync,
        reference: impl Fn(&P::Input) -> A + Sync,
    ) -> Result<Option<Counterexample<P::Input>>, Error> {
        let judge = Functions { problem: self.problem, solution, reference };
        self.run(&judge)
    }

    /// [`compare`](Self::compare), for a test.
    ///
    /// # Panics
    ///
    /// With the smallest counterexample if there is one, or with the error.
    #[track_caller]
    pub fn assert_agree<A: PartialEq + Debug>(
        self,
        solution: impl Fn(&P::Input) -> A + Sync,
        reference: impl Fn(&P::Input) -> A + Sync,
    ) {
        let name = self.problem.name();
        match self.compare(solution, reference) {
            Ok(None) => {}
            Ok(Some(counterexample)) => panic!("{name}: {counterexample}"),
            Err(error) => panic!("{name}: {error}"),
        }
    }

    pub(crate) fn run(
        self,
        judge: &dyn Judge<P::Input>,
    ) -> Result<Option<Counterexample<P::Input>>, Error> {
        let mut search = Search::new(self.problem, judge, self.plan, &Unobserved);
        let Some(hit) = search.next_hit(&|_, _| false)? else {
            return match search.cases {
                0 => Err(Error::new("no case was run, so nothing was tested")),
                _ => Ok(None),
            };
        };
        let start = (Arc::new(hit.input), hit.failure);
        let shrunk =
            shrinker::shrink(self.problem, judge, start, ShrinkPlan::default(), &Unobserved);
        Ok(Some(Counterexample {
            text: self.problem.print(&shrunk.input),
            input: Arc::unwrap_or_clone(shrunk.input),
            message: shrunk.failure.message,
            seed: self.plan.seed,
            case: hit.case,
            shrink_runs: shrunk.runs,
        }))
    }
}

impl<I> fmt::Display for Counterexample<I> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { text, message, seed, case, .. } = self;
        write!(out, "{message} (seed {seed}, case {case}) on this input:\n{text}")
    }
}

struct Functions<'a, P, S, R> {
    problem: &'a P,
    solution: S,
    reference: R,
}

impl<P, S, R, A> Judge<P::Input> for Functions<'_, P, S, R>
where
    P: Problem,
    S: Fn(&P::Input) -> A + Sync,
    R: Fn(&P::Input) -> A + Sync,
    A: PartialEq + Debug,
{
    fn judge(&self, input: &P::Input, _: Trial) -> Result<Outcome, Error> {
        let expected = panics::catch(|| (self.reference)(input)).map_err(|panic| {
            Error::new(format!("the reference {}", panic.message))
                .with_detail(self.problem.print(input))
        })?;
        Ok(match panics::catch(|| (self.solution)(input)) {
            Err(panic) => Outcome::Failed(panic),
            Ok(actual) if actual == expected => Outcome::AGREED,
            Ok(actual) => {
                Failure::new(Verdict::WrongAnswer, format!("expected {expected:?}, got {actual:?}"))
                    .into()
            }
        })
    }
}
