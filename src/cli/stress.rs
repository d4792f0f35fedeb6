//! `banrye stress` and `banrye diff`.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use super::arguments::{DiffArguments, Judging, Saving, Searching, StressArguments};
use super::resolve::{self, Request, with_task};
use super::{Status, conclude, console, inputs, progress};
use crate::campaign::{self, Campaign, ProblemSpec, SolutionSpec, Subject};
use crate::engine::search::{Plan, Shard};
use crate::findings::{FINDING_FILE, Stored};
use crate::folder::{DescriptionText, MANIFEST, Setup};
use crate::program::Source;
use crate::task::Task;
use crate::{Error, disk, text};

const DEFAULT_TIME: Duration = Duration::from_secs(10);

struct Job<'a> {
    searching: &'a Searching,
    saving: &'a Saving,
    judging: &'a Judging,
    corpora: Option<&'a Path>,
}

pub(super) fn stress(arguments: &StressArguments) -> Result<Status, Error> {
    let StressArguments { problem, solution, corpora, searching, saving, judging } = arguments;
    let solution = judging.solution(solution.as_deref()).unwrap_or(SolutionSpec::Fast);
    Job { searching, saving, judging, corpora: Some(corpora) }
        .run(&resolve::problem(problem)?, &solution)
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
        .run(&ProblemSpec::Diff(Box::new(setup)), &solution)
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

pub(super) fn random_seed() -> u64 {
    // Short enough to type, and exact in any JSON reader.
    disk::random_number() % 1_000_000_000
}

impl Job<'_> {
    fn run(&self, problem: &ProblemSpec, solution: &SolutionSpec) -> Result<Status, Error> {
        let judging = self.judging;
        let settings = &judging.building.settings(Some(solution))?;
        let request =
            Request { problem, solution, overrides: judging.overrides(), settings, judging };
        with_task!(problem, settings, task => self.search(task, &request))
    }

    fn search<T: Task>(&self, task: &T, request: &Request) -> Result<Status, Error> {
        let Searching { seed, time, cases, size, keep_going, shard } = *self.searching;
        let plan = Plan {
            seed: seed.unwrap_or_else(random_seed),
            size,
            cases,
            time: time.or(cases.is_none().then_some(DEFAULT_TIME)),
            jobs: self.judging.jobs(),
            shard: shard.unwrap_or(Shard::WHOLE),
        };
        console::log(&format!(
            "{}: testing {}, seed {}",
            task.name(),
            request.solution.name(),
            plan.seed
        ));
        let (judge, subject) = request.engage(task)?;
        let options = self.judging.options(self.saving, keep_going);
        let record = progress::during(self.judging.json, |progress| {
            campaign::conduct(
                (task, &*judge, &subject),
                Some(plan),
                &options,
                progress,
                |campaign| {
                    let samples = task.samples()?;
                    // The other shards would only repeat these.
                    if plan.shard.index == 0 {
                        for input in
                            samples.into_iter().chain(self.stored_inputs(task, &subject, campaign)?)
                        {
                            if campaign.is_open() {
                                campaign.try_stored(input)?;
                            }
                        }
                    }
                    campaign.search(plan)
                },
            )
        });
        conclude(&record, self.judging.json)
    }

    /// The corpus for `fast`, and earlier findings for the solution that made them. A mutant gets
    /// neither, as it is there to test the search.
    fn stored_inputs<T: Task>(
        &self,
        task: &T,
        subject: &Subject,
        campaign: &mut Campaign<T>,
    ) -> Result<Vec<T::Input>, Error> {
        let mut stored = Vec::new();
        if matches!(subject.solution, SolutionSpec::Mutant(_)) || !task.knows_valid_inputs() {
            return Ok(stored);
        }
        let entries = |folder: &Path| {
            if folder.is_dir() { disk::visible_entries(folder) } else { Ok(Vec::new()) }
        };
        if let Some(corpora) = self.corpora.filter(|_| subject.solution == SolutionSpec::Fast) {
            for path in entries(&corpora.join(task.name()))?
                .iter()
                .filter(|path| inputs::is_regression_input(path))
            {
                stored.push(inputs::read_with_answer(task, path, false)?);
            }
        }
        let out = &self.saving.out;
        let (solution, origin) = (subject.solution_record(out), subject.problem.origin(out));
        let mut seen = BTreeSet::new();
        for folder in entries(out)?.iter().filter(|folder| folder.join(FINDING_FILE).exists()) {
            match Stored::load(folder) {
                Err(error) => campaign.warn(format!("an earlier finding was passed over: {error}")),
                Ok(Stored { finding, input, .. }) => {
                    let is_ours = finding.problem == task.name()
                        && finding.origin.is_same_as(&origin)
                        && finding.solution.is_same_as(&solution);
                    if is_ours && seen.insert(disk::sha256(input.as_bytes())) {
                        // One that the problem, edited since, no longer allows is no counterexample.
                        stored.extend(inputs::parse(task, &input).ok());
                    }
                }
            }
        }
        Ok(stored)
    }
}
