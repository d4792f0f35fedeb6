//! The shrink loop, driven by scripted passes and a scripted judge.

use std::sync::Mutex;

use arbitrary::Unstructured;

use super::*;
use crate::Error;
use crate::engine::judge::{Outcome, Trial, Verdict};

/// An input is a number, which is also its count of items.
struct Scripted {
    passes: fn(&mut Shrinker<u64>),
    way_out: fn(&mut Shrinker<u64>),
}

impl Problem for Scripted {
    type Input = u64;

    fn name(&self) -> &str {
        "scripted"
    }

    fn generate(&self, _: &mut Unstructured, scale: Scale) -> Result<u64, Error> {
        Ok(scale.reach())
    }

    fn parse(&self, text: &str) -> Result<u64, Error> {
        text.parse().map_err(|_| Error::new("not a number"))
    }

    fn print(&self, input: &u64) -> String {
        input.to_string()
    }

    fn complexity(&self, input: &u64) -> Complexity {
        Complexity::new(*input)
    }

    fn shrink(&self, shrinker: &mut Shrinker<u64>) {
        (self.passes)(shrinker);
    }

    fn look_again(&self, shrinker: &mut Shrinker<u64>) {
        (self.way_out)(shrinker);
    }
}

type Script = fn(u64) -> Result<Outcome, Error>;

/// Also the monitor: the user presses Ctrl-C once `INTERRUPTING` has been judged.
struct Recording {
    script: Script,
    judged: Mutex<Vec<u64>>,
}

const START: u64 = 1000;
const INTERRUPTING: u64 = 666;

impl Judge<u64> for Recording {
    fn judge(&self, input: &u64, _: Trial) -> Result<Outcome, Error> {
        self.judged.lock().unwrap().push(*input);
        (self.script)(*input)
    }

    fn is_costly(&self) -> bool {
        true
    }
}

impl Monitor for Recording {
    fn interrupted(&self) -> bool {
        self.judged.lock().unwrap().contains(&INTERRUPTING)
    }
}

fn failure(verdict: Verdict, site: &str) -> Failure {
    Failure { site: Some(site.into()), ..Failure::new(verdict, "") }
}

fn fails_if(condition: bool) -> Result<Outcome, Error> {
    Ok(if condition { failure(Verdict::RuntimeError, "here").into() } else { Outcome::AGREED })
}

fn plan() -> ShrinkPlan {
    ShrinkPlan { wall: Duration::from_secs(3600), ..ShrinkPlan::default() }
}

/// The result of shrinking `START`, and the inputs that were judged.
fn run_problem(problem: &Scripted, script: Script, plan: ShrinkPlan) -> (Shrunk<u64>, Vec<u64>) {
    let judge = Recording { script, judged: Mutex::default() };
    let start = (Arc::new(START), failure(Verdict::RuntimeError, "here"));
    (shrink(problem, &judge, start, plan, &judge), judge.judged.into_inner().unwrap())
}

fn run(
    passes: fn(&mut Shrinker<u64>),
    script: Script,
    plan: ShrinkPlan,
) -> (Shrunk<u64>, Vec<u64>) {
    run_problem(&Scripted { passes, way_out: |_| {} }, script, plan)
}

fn step_down(shrinker: &mut Shrinker<u64>) {
    shrinker.attempt(shrinker.best().saturating_sub(1));
}

#[test]
fn only_new_and_simpler_candidates_are_run() {
    let passes = |shrinker: &mut Shrinker<u64>| {
        shrinker.attempt_first([2000, START, 5, 5, 70, 60]);
    };
    let (shrunk, judged) = run(passes, |input| fails_if(input == 70), plan());
    assert_eq!(judged, [5, 70, 60]);
    assert_eq!((*shrunk.input, shrunk.runs, shrunk.end), (70, 3, ShrinkEnd::FixedPoint));
}

#[test]
fn only_a_like_failure_is_taken() {
    let passes = |shrinker: &mut Shrinker<u64>| {
        shrinker.attempt_first(1..=5);
    };
    let script = |input| match input {
        1 => Err(Error::new("the reference crashed")),
        2 => Ok(Outcome::Skipped("invalid".into())),
        3 => Ok(failure(Verdict::WrongAnswer, "here").into()),
        4 => Ok(failure(Verdict::RuntimeError, "elsewhere").into()),
        _ => fails_if(true),
    };
    assert_eq!(*run(passes, script, plan()).0.input, 4);
    assert_eq!(*run(passes, script, ShrinkPlan { keep_site: true, ..plan() }).0.input, 5);
}

#[test]
fn it_says_why_it_stopped() {
    let ending = |plan| {
        let (shrunk, _) = run(step_down, |_| fails_if(true), plan);
        (*shrunk.input, shrunk.end)
    };
    assert_eq!(ending(ShrinkPlan { runs: 7, ..plan() }), (993, ShrinkEnd::OutOfRuns));
    assert_eq!(
        ending(ShrinkPlan { wall: Duration::ZERO, ..plan() }),
        (START, ShrinkEnd::OutOfTime)
    );
    // The run that Ctrl-C cut short proves nothing.
    assert_eq!(ending(plan()), (INTERRUPTING + 1, ShrinkEnd::Interrupted));
}

#[test]
fn jobs_change_neither_the_result_nor_the_count() {
    let passes = |shrinker: &mut Shrinker<u64>| {
        let best = *shrinker.best();
        shrinker.attempt_first((best.saturating_sub(30)..best).rev());
    };
    let outcome = |jobs| {
        let script = |input: u64| fails_if(input > 700 && input % 7 < 2);
        let (shrunk, _) = run(passes, script, ShrinkPlan { jobs, ..plan() });
        (*shrunk.input, shrunk.runs)
    };
    assert_eq!([1, 2, 5].map(outcome), [(701, 329); 3]);
}

#[test]
fn bisection_finds_the_edge_in_few_runs() {
    let passes = |shrinker: &mut Shrinker<u64>| {
        shrinker.lower(0, *shrinker.best(), Some);
    };
    let (shrunk, _) = run(passes, |input| fails_if(input >= 123), plan());
    assert_eq!(*shrunk.input, 123);
    assert!(shrunk.runs <= 14, "{}", shrunk.runs);
}

#[test]
fn a_way_out_is_sought_only_when_stuck_and_is_followed_up() {
    let way_out = |shrinker: &mut Shrinker<u64>| {
        shrinker.attempt(11);
    };
    let script = |input| fails_if([999, 11, 10].contains(&input));
    let (_, judged) = run_problem(&Scripted { passes: step_down, way_out }, script, plan());
    assert_eq!(judged, [999, 998, 11, 10, 9]);
}

#[test]
fn runs_are_booked_to_the_named_pass_and_within_its_budget() {
    let passes = |shrinker: &mut Shrinker<u64>| {
        shrinker.begin("hopeless");
        shrinker.within(2, |shrinker| shrinker.attempt_first(0..100));
        shrinker.begin("steady");
        step_down(shrinker);
    };
    let (shrunk, _) = run(passes, |input| fails_if(input >= 998), plan());
    let [hopeless, steady] = ["hopeless", "steady"].map(|pass| shrunk.ledger.tally(pass));
    assert_eq!(hopeless, Tally { runs: 6, successes: 0 });
    assert_eq!(steady, Tally { runs: 3, successes: 2 });
    assert!(steady.price() < Tally::default().price());
    assert!(Tally::default().price() < hopeless.price());
}

#[test]
fn a_detour_counts_only_if_it_ends_lower() {
    let passes = |shrinker: &mut Shrinker<u64>| {
        shrinker.detour([3000, 2000], |shrinker| {
            shrinker.attempt_first([500, 1500]);
        });
    };
    let (back, judged) = run(passes, |input| fails_if([2000, 1500].contains(&input)), plan());
    assert_eq!(judged, [3000, 2000, 500, 1500]);
    assert_eq!((*back.input, back.checkpoints.len()), (START, 0));
    let (lower, _) = run(passes, |input| fails_if([2000, 500].contains(&input)), plan());
    assert_eq!((*lower.input, lower.checkpoints), (500, vec![Arc::new(START)]));
}

#[test]
fn the_last_few_well_spaced_bests_are_kept() {
    let passes = |shrinker: &mut Shrinker<u64>| {
        shrinker.attempt_first([800, 790, 400, 200, 100, 50]);
    };
    let (shrunk, _) = run(passes, |_| fails_if(true), plan());
    assert_eq!(shrunk.checkpoints, [800, 400, 200, 100].map(Arc::new));
}
