//! `banrye stress` and `banrye diff`.

use std::path::Path;

use super::arguments::{DiffArguments, Judging, Saving, Searching, StressArguments};
use super::{Status, conclude, progress};
use crate::Error;
use crate::base::text;
use crate::campaign::stress::{self, Budget};
use crate::campaign::{ProblemSpec, SolutionSpec, resolve};
use crate::judging::{DescriptionText, MANIFEST, Setup};
use crate::program::Source;

struct Job<'a> {
    searching: &'a Searching,
    saving: &'a Saving,
    judging: &'a Judging,
    corpora: Option<&'a Path>,
}

pub(super) fn stress(arguments: &StressArguments) -> Result<Status, Error> {
    let StressArguments { problem, solution, corpora, searching, saving, judging } = arguments;
    let solution = judging.solution(solution.as_deref()).unwrap_or(SolutionSpec::FAST);
    Job { searching, saving, judging, corpora: Some(corpora) }
        .run(resolve::problem(problem)?, solution)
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
    let setup = Setup {
        name: "diff".to_owned(),
        description: description(&arguments.input)?,
        reference: Some(reference.clone()),
        checker: arguments.checker.clone(),
        validator: arguments.validator.clone(),
        interactor: arguments.interactor.clone(),
        convention: arguments.convention,
        tolerance: arguments.tolerance,
        ignore_case: arguments.ignore_case,
        generators: arguments.generator.clone(),
        reference_time_limit: arguments.reference_time_limit,
        ..Setup::default()
    };
    Job { searching, saving, judging, corpora: None }
        .run(ProblemSpec::Diff(Box::new(setup)), solution)
}

/// What `--input` gives: the text itself, or a file with it.
fn description(values: &[String]) -> Result<Option<DescriptionText>, Error> {
    if let [value] = values {
        let path = Path::new(value);
        if path.is_file() && path.ends_with(MANIFEST) {
            return Ok(Setup::load(&Path::new(".").join(path).with_file_name(""))?.description);
        }
        if path.is_file() {
            return Ok(Some(DescriptionText {
                source: text::read_file(path)?,
                file: value.clone(),
                ..Default::default()
            }));
        }
        let has_extension = path
            .extension()
            .is_some_and(|end| end.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic));
        if has_extension && !value.contains([' ', '"', ':', '\n']) && !value.contains("..") {
            return Err(Error::new(format!(
                "--input names the file {value}, which does not exist"
            )));
        }
    }
    let source = text::decode(values.join("\n").as_bytes()).into_owned();
    Ok((!values.is_empty()).then(|| DescriptionText {
        source,
        file: "--input".to_owned(),
        ..Default::default()
    }))
}

impl Job<'_> {
    fn run(&self, problem: ProblemSpec, solution: SolutionSpec) -> Result<Status, Error> {
        let judging = self.judging;
        let Searching { seed, time, cases, size, keep_going, shard } = *self.searching;
        let job = stress::Job {
            request: &judging.request(problem, solution)?,
            plan: Budget { seed, time, cases, size, shard, jobs: judging.jobs() }.plan(),
            options: &judging.options(self.saving, keep_going),
            corpora: self.corpora,
        };
        conclude(&progress::during(judging.json, |progress| job.run(progress))?, judging.json)
    }
}
