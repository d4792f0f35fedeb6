//! A campaign of a problem's stored tests and nothing else: each is told of, and none is saved.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::resolve::Opened;
use super::solution_run::SolutionRun;
use super::{Campaign, Listener, Options, Request, conduct};
use crate::Error;
use crate::base::{interrupt, text};
use crate::engine::judge::{Judge, Outcome, Pass, Trial, Verdict};
use crate::engine::monitor::Unmonitored;
use crate::engine::shrink::ShrinkPlan;
use crate::findings::{AppliedLimits, RunRecord};
use crate::host::parallel;
use crate::judging::Setup;
use crate::judging::stored_tests::StoredTest;
use crate::judging::task::Task;
use crate::judging::tests_alone::{Test, TestsAlone, Usage};
use crate::program::Program;

/// What came of one test.
pub(crate) struct Tested {
    pub path: PathBuf,
    pub input: String,
    pub outcome: Outcome,
    /// Why a failure counts as unchecked.
    pub excuse: Option<Error>,
    pub usage: Usage,
}

/// What came of all of them.
pub(crate) struct Tally {
    /// While it lives, what speeds up its next build goes on being made.
    pub program: Option<Arc<Program>>,
    pub limits: AppliedLimits,
    pub counts: Counts,
    /// Its error says why a run with no failure is no pass.
    pub record: RunRecord,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Counts {
    pub passed: u64,
    pub failed: u64,
    /// They ran within the limits, but there was no answer to hold the output against.
    pub unchecked: u64,
}

impl Listener for Unmonitored {}

/// The problem of `request`, which must have stored tests.
pub(crate) fn open(request: &Request, name: &Path) -> Result<Setup, Error> {
    match request.problem.open()? {
        Opened::Own(setup) if setup.samples.is_empty() => {
            Err(Error::new(format!("there are no tests in {}", name.display())).with_detail(setup.warnings().join("\n")).with_hint(
                "a test is 1.in with 1.out or 1.ans, or input1.txt with output1.txt, in that folder or in its test/ or samples/",
            ))
        }
        Opened::Own(setup) => Ok(*setup),
        Opened::BuiltIn(_) => Err(Error::new(format!("{} is built in, and has no stored tests", name.display()))
            .with_hint("`banrye stress` makes cases for it")),
    }
}

/// Runs up to `jobs` tests at once, and tells of each in order.
pub(crate) fn run(
    request: &Request,
    setup: Setup,
    jobs: usize,
    tell: &mut dyn FnMut(&Tested),
) -> Result<Tally, Error> {
    let task = TestsAlone::new(setup, request.settings.clone());
    let solutions = [SolutionRun::new(request.engage(&task)?)];
    let options = Options {
        out: PathBuf::new(),
        keeps_records: false,
        shrink: ShrinkPlan::default(),
        is_shrink_time_given: false,
        keep_going: true,
        slowest: false,
        learnt: None,
    };
    let mut counts = Ok(Counts::default());
    let mut records = conduct(&task, &solutions, None, &options, &Unmonitored, |campaign| {
        counts = campaign.try_tests(jobs, tell);
        Ok(())
    });
    let [SolutionRun { subject, .. }] = &solutions;
    let (program, limits) = (subject.program.clone(), subject.limits.clone());
    Ok(Tally { program, limits, counts: counts?, record: records.each.remove(0) })
}

impl Campaign<'_, TestsAlone> {
    fn try_tests(&mut self, jobs: usize, tell: &mut dyn FnMut(&Tested)) -> Result<Counts, Error> {
        let (solution, mut counts, mut excuse) =
            (&self.judge.solutions[0], Counts::default(), None);
        parallel::in_order(
            jobs,
            &self.task.setup().samples,
            |test| try_test(&solution.judge, test).map_err(|it| it.in_file(test.name.display())),
            |tested| {
                *match tested.outcome {
                    Outcome::Failed(_) => &mut counts.failed,
                    _ if tested.outcome.untested().is_some() => &mut counts.unchecked,
                    _ => &mut counts.passed,
                } += 1;
                excuse = excuse
                    .take()
                    .or(tested.excuse.clone().map(|it| it.in_file(tested.path.display())));
                tell(&tested);
            },
        )?;
        let unanswered = (counts.passed == 0).then(|| {
            Error::new("no test has an answer, so no output was checked")
                .with_hint("put each answer beside its input, as 1.out is for 1.in")
        });
        let incomplete = self.task.tests_left_out().first().map(|left_out| {
            let passed = text::counted(counts.passed, "test");
            Error::new(format!("{passed} passed, but not all were run: {left_out}")).with_hint(
                "name a folder or a suite to run its tests; one whose name starts with a dot is passed over",
            )
        });
        let mut state = solution.state();
        state.has_unsaved_failure = counts.failed > 0;
        state.doubt = excuse.or(unanswered).or(incomplete).filter(|_| counts.failed == 0);
        Ok(counts)
    }
}

fn try_test(judge: &dyn Judge<Test>, stored: &StoredTest) -> Result<Tested, Error> {
    let test = Test::read(stored)?;
    let (mut outcome, mut excuse) = (judge.judge(&test, Trial::COLD)?, None);
    if interrupt::is_requested() {
        return Err(Error::new("interrupted"));
    }
    if let Outcome::Failed(failure) = &mut outcome {
        // Only the line of a crash is worth the wait for a second build.
        if failure.verdict == Verdict::RuntimeError {
            judge.explain(&test, failure);
        }
        excuse = failure.as_error(&test.input);
    }
    if excuse.is_some() {
        outcome = Outcome::Passed(Pass::UNCHECKED);
    }
    let usage = test.usage.into_inner().unwrap_or_default();
    Ok(Tested { path: stored.name.clone(), input: test.input, outcome, excuse, usage })
}
