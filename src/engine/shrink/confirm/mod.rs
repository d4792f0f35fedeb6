//! From a failure seen once to one worth showing: confirmed cold, shrunk, and confirmed again.

#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{ShrinkEnd, ShrinkPlan};
use crate::engine::judge::{Failure, Judge, Leeway, Outcome, ReferenceTimeout, Trial, Verdict};
use crate::engine::monitor::Monitor;
use crate::{Error, Problem};

/// A hang on everything is reported within this, its two full runs included.
const HANG_REPORT: Duration = Duration::from_secs(24);
/// Each step of shrinking for a program that is merely slow costs more than its time limit.
const SLOW_SHRINK: Duration = Duration::from_secs(10);

/// After Ctrl-C, a confirming run gets this long; then what was seen is saved as it is.
const GRACE: Duration = Duration::from_secs(1);

/// Warm runs look for a rare failure until any of these is reached.
const WARM_RUNS: u32 = 20_000;
const WARM_FAILURES: u32 = 4;
const WARM_TIME: Duration = Duration::from_secs(8);
/// A failure in more than one of this many warm runs would soon show in cold ones too, if it were
/// the solution's.
const RARITY: u32 = 20;

pub struct Confirmed<I> {
    pub input: Arc<I>,
    pub failure: Failure,
    /// It also passed on an input that it had failed on.
    pub is_flaky: bool,
    pub shrink_runs: u64,
    pub end: ShrinkEnd,
}

pub struct Inquiry<'a, I> {
    pub problem: &'a dyn Problem<Input = I>,
    pub judge: &'a dyn Judge<I>,
    pub monitor: &'a dyn Monitor,
    pub plan: ShrinkPlan,
    /// The solution's.
    pub time_limit: Duration,
}

/// What some cold runs on one input gave.
struct Repeats {
    failure: Option<Failure>,
    has_passed: bool,
    /// Ctrl-C came before any run had ended.
    is_cut: bool,
}

impl<I: Clone + Send + Sync> Inquiry<'_, I> {
    /// `None` if only a warm start showed the failure, and nothing says that it is the solution's.
    pub fn run(&self, input: I, first: Failure) -> Result<Option<Confirmed<I>>, Error> {
        let mut state = Confirmed {
            input: Arc::new(input),
            failure: first,
            is_flaky: false,
            shrink_runs: 0,
            end: ShrinkEnd::FixedPoint,
        };
        let is_confirmed = match state.failure.verdict {
            // A run that lasts until it is stopped is too expensive to repeat before shrinking.
            Verdict::TimeLimit | Verdict::OutputLimit => self.shrink_endless(&mut state)?,
            _ => match self.confirm(&mut state, 20)? {
                true => self.shrink_prompt(&mut state)?,
                false => self.is_random(&mut state)?,
            },
        };
        Ok(is_confirmed.then_some(state))
    }

    /// Looks for the failure in up to `tries` cold runs.
    fn confirm(&self, state: &mut Confirmed<I>, tries: u32) -> Result<bool, Error> {
        let repeats = self
            .repeat(&state.input, tries, Duration::from_secs(3), |seen| seen.failure.is_some())?;
        state.is_flaky |= repeats.has_passed;
        if let Some(failure) = repeats.failure {
            state.failure = failure;
        }
        Ok(!state.failure.was_warm || repeats.is_cut)
    }

    /// Whether a failure that cold runs did not show is the solution's own bad luck: warm runs on the
    /// same input show it again, yet so seldom that the cold ones might well miss it.
    fn is_random(&self, state: &mut Confirmed<I>) -> Result<bool, Error> {
        if state.failure.verdict == Verdict::MemoryLimit {
            return Ok(false);
        }
        let (started, cancelled) = (Instant::now(), || self.monitor.interrupted());
        let trial = Trial {
            reference_timeout: ReferenceTimeout::Long,
            cancelled: &cancelled,
            ..Trial::PLAIN
        };
        let (mut runs, mut failures) = (0, 0);
        while runs < WARM_RUNS && failures < WARM_FAILURES && started.elapsed() < WARM_TIME {
            let outcome = self.judge.judge(&state.input, trial);
            if cancelled() {
                break;
            }
            runs += 1;
            failures +=
                u32::from(outcome?.failure().is_some_and(|it| it.kind() == state.failure.kind()));
        }
        if failures == 0 || failures * RARITY > runs {
            return Ok(false);
        }
        state.is_flaky = true;
        // So rare a failure would not guide a shrink.
        state.end = ShrinkEnd::OutOfRuns;
        state.failure.hints.push(format!(
            "it failed in {failures} of {runs} more runs on this input, so it seems to depend on chance; it is too rare to shrink, and `replay` may miss it"
        ));
        Ok(true)
    }

    fn shrink_prompt(&self, state: &mut Confirmed<I>) -> Result<bool, Error> {
        let leeway = if state.failure.verdict == Verdict::MemoryLimit {
            Leeway::Generous
        } else {
            Leeway::Exact
        };
        let plan = ShrinkPlan { leeway, ..self.plan };
        if !self.shrink(state, plan)? && !plan.cold && self.judge.is_costly() {
            // Warm runs may have led it astray.
            self.shrink(state, ShrinkPlan { cold: true, ..plan })?;
        }
        Ok(true)
    }

    /// Takes it for a hang first, which a sliver of the time limit is enough to show.
    fn shrink_endless(&self, state: &mut Confirmed<I>) -> Result<bool, Error> {
        let original = Arc::clone(&state.input);
        let wall = HANG_REPORT
            .saturating_sub(self.time_limit.saturating_mul(2))
            .clamp(Duration::from_secs(2), Duration::from_secs(5))
            .min(self.plan.wall);
        self.shrink(state, ShrinkPlan { leeway: Leeway::Hurried, wall, ..self.plan })?;
        if !Arc::ptr_eq(&original, &state.input) {
            return Ok(true);
        }
        let is_least = state.end == ShrinkEnd::FixedPoint && state.shrink_runs == 0;
        if !self.confirm(state, 3)? {
            return Ok(false);
        }
        if !is_least && !state.is_flaky && self.time_limit * 2 < SLOW_SHRINK {
            self.shrink(
                state,
                ShrinkPlan {
                    leeway: Leeway::Generous,
                    wall: SLOW_SHRINK.min(self.plan.wall),
                    ..self.plan
                },
            )?;
        }
        Ok(true)
    }

    /// Shrinks, and moves to the smallest result that cold runs bear out. Says whether that is
    /// the very smallest.
    fn shrink(&self, state: &mut Confirmed<I>, plan: ShrinkPlan) -> Result<bool, Error> {
        let plan = ShrinkPlan { runs: plan.runs.saturating_sub(state.shrink_runs), ..plan };
        let start = (Arc::clone(&state.input), state.failure.clone());
        let shrunk = super::shrink(self.problem, self.judge, start, plan, self.monitor);
        state.shrink_runs += shrunk.runs;
        state.end = shrunk.end;
        let verdict = state.failure.verdict;
        let is_hurried = plan.leeway == Leeway::Hurried;
        let fallbacks = shrunk.checkpoints.into_iter().rev().filter(|_| !is_hurried);
        let mut shaky = None;
        for (steps_back, input) in std::iter::once(shrunk.input).chain(fallbacks).enumerate() {
            if is_hurried && Arc::ptr_eq(&input, &state.input) {
                break;
            }
            let repeats = self.repeat(&input, 6, Duration::from_millis(200), |seen| {
                seen.has_passed && seen.failure.is_some()
            })?;
            if repeats.is_cut {
                // Only a hurried failure may not be a real one.
                if !is_hurried && steps_back == 0 {
                    (state.input, state.failure) = (input, shrunk.failure);
                }
                state.end = ShrinkEnd::Interrupted;
                return Ok(true);
            }
            let Some(failure) = repeats.failure.filter(|failure| failure.verdict == verdict) else {
                // It failed a moment ago, under the same conditions.
                state.is_flaky |= plan.cold && plan.leeway == Leeway::Exact;
                continue;
            };
            // A crash may be on the very edge of the stack or the memory, where a larger input
            // is sure to fail. A wrong answer has no such edge.
            if repeats.has_passed && verdict != Verdict::WrongAnswer {
                shaky.get_or_insert((input, failure));
                continue;
            }
            (state.input, state.failure) = (input, failure);
            state.is_flaky |= repeats.has_passed;
            return Ok(steps_back == 0 || shaky.is_some());
        }
        let Some(found) = shaky else { return Ok(false) };
        (state.input, state.failure) = found;
        state.is_flaky = true;
        Ok(true)
    }

    /// Runs cold at least once, then until `is_settled`, or the `tries` or the `time` are up.
    fn repeat(
        &self,
        input: &I,
        tries: u32,
        time: Duration,
        is_settled: fn(&Repeats) -> bool,
    ) -> Result<Repeats, Error> {
        let started = Instant::now();
        let mut seen = Repeats { failure: None, has_passed: false, is_cut: false };
        let cancelled = || self.monitor.interrupted() && started.elapsed() > GRACE;
        for attempt in 0..tries {
            let outcome = self.judge.judge(input, Trial { cancelled: &cancelled, ..Trial::COLD });
            if cancelled() {
                seen.is_cut = attempt == 0;
                break;
            }
            match outcome? {
                Outcome::Failed(failure) => drop(seen.failure.get_or_insert(*failure)),
                Outcome::Passed(_) => seen.has_passed = true,
                Outcome::Skipped(_) => {}
            }
            if is_settled(&seen) || started.elapsed() > time || self.monitor.interrupted() {
                break;
            }
        }
        Ok(seen)
    }
}
