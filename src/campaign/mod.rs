//! One run from start to end, over one solution or many: stored inputs, the search, and a saved
//! finding for each failure. It may use `findings` and all below.

mod adjusted;
mod artifacts;
mod audit;
mod cold_switch;
mod contender;
mod distinct;
mod export;
mod failures;
pub(crate) mod given;
pub(crate) mod inputs;
mod joint_judge;
mod margins;
mod narrow;
mod package_cases;
mod package_runner;
mod package_tests;
pub(crate) mod promote;
pub(crate) mod replay;
mod request;
pub(crate) mod resolve;
pub(crate) mod scorecard;
pub(crate) mod scoring;
pub(crate) mod search;
mod solution_run;
pub(crate) mod solve;
mod standings;
mod stored;
pub(crate) mod stress;
mod subject;
pub(crate) mod test;
pub(crate) mod watch;

pub(crate) use distinct::Signature;
pub(crate) use request::{JointRequest, Overrides, Request};
pub(crate) use subject::{ProblemSpec, SolutionSpec, Subject};

use std::path::{Path, PathBuf};
use std::time::Instant;

use self::distinct::Distinct;
use self::joint_judge::JointJudge;
use self::solution_run::SolutionRun;
use crate::Error;
use crate::engine::monitor::Monitor;
use crate::engine::search::{Hit, Plan};
use crate::engine::shrink::ShrinkPlan;
use crate::findings::{RunRecord, RunState, Stored};
use crate::host::disk;
use crate::judging::task::Task;

pub(crate) trait Listener: Monitor {
    /// The problem is open, and the programs are about to be built.
    fn begins(&self, _problem: &str, _solution: &str, _seed: u64) {}

    /// A failure has been seen that will take a while to confirm and shrink.
    fn suspects(&self, _news: &str) {}

    /// A finding is ready, and safe on disk if there is a `path`.
    fn found(&self, _stored: &Stored, _path: Option<&Path>) {}
}

#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub out: PathBuf,
    /// Whether the run goes on record there.
    pub keeps_records: bool,
    pub shrink: ShrinkPlan,
    /// Otherwise a solution that is meant to be wrong gets less than the plan's time.
    pub is_shrink_time_given: bool,
    /// Only for a single solution, as is `slowest`.
    pub keep_going: bool,
    /// Spend the budget on the slowest input, and save it even if it is within the limit.
    pub slowest: bool,
    /// Where the search keeps the inputs that it learnt from, between runs.
    pub learnt: Option<PathBuf>,
}

struct Campaign<'a, T: Task> {
    task: &'a T,
    judge: &'a JointJudge<'a, T>,
    /// The solution whose branches and literals guide the search.
    subject: &'a Subject,
    options: &'a Options,
    listener: &'a dyn Listener,
    /// A search of so many cases must give the same on a slow machine as on a quick one.
    is_timed: bool,
    started: Instant,
    recorded: Instant,
    /// Of all solutions together. Only their shares of it are saved.
    record: RunRecord,
    record_paths: Vec<PathBuf>,
    distinct: Distinct,
    /// Stored inputs that passed, for the search to edit and to check further.
    passed: Vec<T::Input>,
    /// Failures that wait for the end of the search, each with its solution's place.
    postponed: Vec<(usize, Hit<T::Input>)>,
}

/// The records of a campaign, which hold any error.
struct Records {
    whole: RunRecord,
    /// In the order of the solutions.
    each: Vec<RunRecord>,
}

/// Does `work` for `solutions`, of which there is at least one. `plan` is the search's, if there is
/// to be one.
fn conduct<T: Task>(
    task: &T,
    solutions: &[SolutionRun<T::Input>],
    plan: Option<Plan>,
    options: &Options,
    listener: &dyn Listener,
    work: impl FnOnce(&mut Campaign<T>) -> Result<(), Error>,
) -> Records {
    let record = RunRecord::begin(task.name(), String::new(), plan);
    let mut campaign = Campaign {
        task,
        judge: &JointJudge::new(task, solutions),
        subject: &solutions[0].subject,
        options,
        listener,
        is_timed: plan.is_none_or(|plan| plan.time.is_some()),
        started: Instant::now(),
        recorded: Instant::now(),
        record_paths: solutions
            .iter()
            .filter(|_| options.keeps_records)
            .map(|_| record.fresh_path(&options.out))
            .collect(),
        record,
        distinct: Distinct::default(),
        passed: Vec::new(),
        postponed: Vec::new(),
    };
    let _ = campaign.write_record();
    let result = work(&mut campaign);
    campaign.make_remaining_findings();
    campaign.finish(result.err())
}

impl<T: Task> Campaign<'_, T> {
    /// Whether there is reason to go on.
    fn is_open(&self) -> bool {
        !self.listener.interrupted() && self.judge.solutions.iter().any(SolutionRun::is_open)
    }

    fn warn(&mut self, warning: String) {
        if !self.record.warnings.contains(&warning) {
            self.record.warnings.push(warning);
        }
    }

    /// A record that cannot be written is no reason to stop looking, so only the last is checked.
    fn write_record(&mut self) -> Result<(), Error> {
        self.recorded = Instant::now();
        self.record.seconds = self.started.elapsed().as_millis() as f64 / 1000.0;
        self.judge.solutions.iter().zip(&self.record_paths).try_for_each(|(solution, path)| {
            disk::replace(path, solution.record(&self.record).to_json().as_bytes())
        })
    }

    fn finish(mut self, error: Option<Error>) -> Records {
        self.record.seconds = self.started.elapsed().as_millis() as f64 / 1000.0;
        let (was_interrupted, mut each) = (self.listener.interrupted(), Vec::new());
        for (place, solution) in self.judge.solutions.iter().enumerate() {
            let mut record = solution.record(&self.record);
            if !std::ptr::eq(&solution.subject, self.subject) {
                // The search's own notes are about the solution that it watched.
                (record.notes, record.facts) = Default::default();
            }
            let was_there = solution.state().left_at.is_none();
            solution.end(&mut record, error.clone().filter(|_| was_there), was_interrupted);
            if let Some(path) = self.record_paths.get(place)
                && let Err(error) = disk::replace(path, record.to_json().as_bytes())
            {
                let warning = format!("this run is not on record for `banrye report`: {error}");
                record.warnings.push(warning);
            }
            each.push(record);
        }
        let error = self.judge.first_fault.get().or(error.as_ref());
        self.record.state = RunState::ending(was_interrupted, error.is_some());
        self.record.error = error.map(Error::to_string);
        Records { whole: self.record, each }
    }
}
