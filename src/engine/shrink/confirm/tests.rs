//! Confirming, driven by judges that follow a script.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use arbitrary::Unstructured;

use super::{Confirmed, Inquiry, ShrinkEnd, ShrinkPlan};
use crate::engine::judge::{Failure, Judge, Leeway, Outcome, Trial, Verdict};
use crate::engine::monitor::Unmonitored;
use crate::{Complexity, Error, Problem, Scale, Shrinker};

struct Number;

impl Problem for Number {
    type Input = u64;

    fn name(&self) -> &str {
        "number"
    }
    fn generate(&self, bytes: &mut Unstructured, scale: Scale) -> Result<u64, Error> {
        Ok(scale.pick(bytes, 0..=1000))
    }
    fn parse(&self, text: &str) -> Result<u64, Error> {
        text.trim().parse().map_err(|_| Error::new("expected a number"))
    }
    fn print(&self, number: &u64) -> String {
        format!("{number}\n")
    }
    fn complexity(&self, number: &u64) -> Complexity {
        Complexity::new(*number)
    }
    fn shrink(&self, shrinker: &mut Shrinker<u64>) {
        shrinker.lower(0, *shrinker.best(), Some);
    }
}

/// Whether the solution fails, given the input, the trial and the number of the run from 1.
type Script = fn(u64, Trial, u64) -> Result<bool, Error>;

struct Scripted {
    verdict: Verdict,
    script: Script,
    runs: AtomicU64,
}

impl Judge<u64> for Scripted {
    fn judge(&self, &input: &u64, trial: Trial) -> Result<Outcome, Error> {
        let fails = (self.script)(input, trial, self.runs.fetch_add(1, Relaxed) + 1)?;
        let failure = Failure { was_warm: !trial.cold, ..Failure::new(self.verdict, "scripted") };
        Ok(if fails { failure.into() } else { Outcome::AGREED })
    }

    fn is_costly(&self) -> bool {
        true
    }
}

/// Follows up a failure that a warm start showed on 1000.
fn inquire(verdict: Verdict, script: Script) -> Result<Option<Confirmed<u64>>, Error> {
    let inquiry = Inquiry {
        problem: &Number,
        judge: &Scripted { verdict, script, runs: AtomicU64::new(0) },
        monitor: &Unmonitored,
        plan: ShrinkPlan::default(),
        time_limit: Duration::from_secs(1),
    };
    inquiry.run(1000, Failure { was_warm: true, ..Failure::new(verdict, "first") })
}

/// The input that is reported, and whether as flaky.
fn reported(verdict: Verdict, script: Script) -> Option<(u64, bool)> {
    inquire(verdict, script).unwrap().map(|confirmed| (*confirmed.input, confirmed.is_flaky))
}

#[test]
fn a_steady_failure_is_shrunk_and_vouched_for_by_a_cold_run() {
    let confirmed = inquire(Verdict::WrongAnswer, |input, _, _| Ok(input >= 37)).unwrap().unwrap();
    assert_eq!((*confirmed.input, confirmed.end), (37, ShrinkEnd::FixedPoint));
    assert!(!confirmed.is_flaky && !confirmed.failure.was_warm);
}

#[test]
fn a_shrink_that_warm_runs_led_astray_is_done_again_cold() {
    let script: Script = |input, trial, _| Ok(input >= if trial.cold { 37 } else { 5 });
    assert_eq!(reported(Verdict::WrongAnswer, script), Some((37, false)));
}

#[test]
fn what_warm_starts_often_show_and_cold_ones_never_do_is_no_finding() {
    assert_eq!(reported(Verdict::WrongAnswer, |_, trial, _| Ok(!trial.cold)), None);
    assert_eq!(
        reported(Verdict::RuntimeError, |_, trial, run| Ok(!trial.cold && run % 5 == 0)),
        None
    );
    assert_eq!(reported(Verdict::TimeLimit, |_, trial, _| Ok(!trial.cold)), None);
}

#[test]
fn a_failure_that_nothing_shows_again_is_no_finding() {
    assert_eq!(reported(Verdict::WrongAnswer, |_, _, _| Ok(false)), None);
}

#[test]
fn a_failure_too_rare_for_the_cold_runs_is_a_flaky_finding() {
    assert_eq!(reported(Verdict::WrongAnswer, |_, _, run| Ok(run % 500 == 0)), Some((1000, true)));
}

#[test]
fn a_crash_on_the_edge_gives_way_to_one_that_is_sure() {
    let script: Script =
        |input, trial, run| Ok(input > 37 || (input == 37 && (!trial.cold || run % 2 == 0)));
    let (input, is_flaky) = reported(Verdict::RuntimeError, script).unwrap();
    assert!(input > 37 && input < 1000 && !is_flaky, "{input}, flaky: {is_flaky}");
}

#[test]
fn a_slow_program_is_shrunk_to_what_is_well_over_the_limit() {
    let script: Script = |input, trial, _| {
        Ok(input
            >= match trial.leeway {
                Leeway::Hurried => 10,
                Leeway::Exact => 100,
                Leeway::Generous => 150,
            })
    };
    assert_eq!(reported(Verdict::TimeLimit, script), Some((150, false)));
}

#[test]
fn a_fault_of_the_jury_in_a_confirming_run_is_an_error() {
    let error = inquire(Verdict::WrongAnswer, |_, _, _| Err(Error::new("the checker broke")));
    assert_eq!(error.err(), Some(Error::new("the checker broke")));
}
