//! `banrye stress` and `banrye diff`.

use std::path::Path;

use super::arguments::{DiffArguments, Judging, Saving, Searching, StressArguments};
use super::{Status, conclude, progress};
use crate::Error;
use crate::campaign::stress::{self, Budget};
use crate::campaign::{Options, ProblemSpec, SolutionSpec, resolve};
use crate::program::Source;

struct Job<'a> {
    searching: &'a Searching,
    saving: &'a Saving,
    judging: &'a Judging,
    corpora: Option<&'a Path>,
}

pub(super) fn stress(arguments: &StressArguments) -> Result<Status, Error> {
    let StressArguments { problem, solution, corpora, searching, saving, judging, .. } = arguments;
    let flags = arguments.making.amendments(&arguments.checking, arguments.reference.as_deref())?;
    let solution = judging.solution(solution.as_deref()).unwrap_or(SolutionSpec::FAST);
    Job { searching, saving, judging, corpora: Some(corpora) }
        .run(resolve::amended(problem, flags)?, solution)
}

pub(super) fn diff(arguments: &DiffArguments) -> Result<Status, Error> {
    let DiffArguments { searching, saving, judging, .. } = arguments;
    let (solution, reference) = match (judging.solution(None), arguments.programs.as_slice()) {
        (Some(command), [reference]) => (command, reference),
        (None, [solution, reference]) => {
            (SolutionSpec::Program(Source::File(solution.clone())), reference)
        }
        _ => {
            return Err(Error::new(
                "diff takes a solution and a reference, or --cmd and a reference",
            ));
        }
    };
    let mut flags = arguments.making.amendments(&arguments.checking, Some(reference))?;
    flags.convention.get_or_insert_default();
    Job { searching, saving, judging, corpora: None }
        .run(ProblemSpec::Diff(Box::new(flags)), solution)
}

impl Job<'_> {
    fn run(&self, problem: ProblemSpec, solution: SolutionSpec) -> Result<Status, Error> {
        let judging = self.judging;
        let Searching { seed, time, cases, size, keep_going, shard, slowest, ref learnt } =
            *self.searching;
        let job = stress::Job {
            request: &judging.request(problem, solution)?,
            plan: Budget { seed, time, cases, size, shard, jobs: judging.jobs() }.plan(),
            options: &Options {
                slowest,
                learnt: learnt.clone(),
                ..judging.options(self.saving, keep_going)
            },
            corpora: self.corpora,
        };
        conclude(&progress::during(judging.json, |progress| job.run(progress))?, judging.json)
    }
}
