//! `banrye replay`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::arguments::ReplayArguments;
use super::resolve::{self, Overrides, Request, with_task};
use super::{Status, conclude, console, inputs, render};
use crate::campaign::{ProblemSpec, SolutionSpec};
use crate::engine::judge::{Failure, Judge, Outcome, Trial};
use crate::findings::{
    FINDING_FILE, Finding, FindingEntry, RunRecord, RunState, SolutionRecord, Stored, is_finding,
};
use crate::folder::MANIFEST;
use crate::problems::registry::BuiltIn;
use crate::program::Source;
use crate::task::Task;
use crate::{Error, disk, fuzz, interrupt, text};

/// A flaky finding is tried this often, or for this long.
const FLAKY_TRIES: u32 = 50;
const FLAKY_TIME: Duration = Duration::from_secs(5);
/// Links may make a circle of folders.
const DEEPEST_FOLDER: usize = 8;

pub(super) fn run(arguments: &ReplayArguments) -> Result<Status, Error> {
    let started = Instant::now();
    let mut items = Vec::new();
    for path in &arguments.paths {
        let before = items.len();
        gather(path, arguments.reading.artifact, 0, &mut items)?;
        if items.len() == before {
            return Err(Error::new(format!("{} holds nothing to replay", path.display()))
                .with_hint("replay takes findings, *.in files and fuzz artifacts; --artifact takes any file for one"));
        }
    }
    let mut replay = Replay { arguments, record: RunRecord::begin("", String::new(), None) };
    let mut errors = Vec::new();
    for item in items.iter().take_while(|_| !interrupt::is_requested()) {
        errors
            .extend(replay.item(item).err().map(|error| error.in_file(item.display()).to_string()));
    }
    let mut record = replay.record;
    record.seconds = started.elapsed().as_millis() as f64 / 1000.0;
    record.error = (!errors.is_empty()).then(|| errors.join("\n"));
    record.state = RunState::ending(interrupt::is_requested(), record.error.is_some());
    conclude(&record, arguments.judging.json)
}

fn gather(
    path: &Path,
    takes_any_file: bool,
    depth: usize,
    items: &mut Vec<PathBuf>,
) -> Result<(), Error> {
    let is_folder = path.metadata().map_err(|cause| Error::io("read", path, cause))?.is_dir();
    let is_input = || {
        depth == 0
            || takes_any_file
            || inputs::is_regression_input(path)
            || inputs::has_artifact_name(path)
    };
    if depth == 0 && path.ends_with(FINDING_FILE) {
        items.push(Path::new(".").join(path).with_file_name(""));
    } else if is_finding(path) || (!is_folder && is_input()) {
        items.push(path.to_owned());
    } else if is_folder && depth < DEEPEST_FOLDER {
        for entry in disk::visible_entries(path)? {
            gather(&entry, takes_any_file, depth + 1, items)?;
        }
    }
    Ok(())
}

/// The problem that the nearest telling folder above a file names.
fn problem_of(file: &Path) -> Result<ProblemSpec, Error> {
    let whole = std::path::absolute(file).unwrap_or_default();
    let named = whole.ancestors().skip(1).find_map(|folder| {
        if folder.join(MANIFEST).is_file() {
            return Some(ProblemSpec::Folder(disk::relative(folder, Path::new("."))));
        }
        BuiltIn::named(folder.file_name()?.to_str()?).map(ProblemSpec::BuiltIn)
    });
    named.ok_or_else(|| {
        Error::new("its path does not say which problem it is for")
            .with_hint("name the problem with --problem")
    })
}

fn solution_of(finding: &Finding, folder: &Path) -> Result<SolutionSpec, Error> {
    match &finding.solution {
        SolutionRecord::BuiltIn { name } => Some(SolutionSpec::named(Path::new(name)))
            .filter(|solution| !matches!(solution, SolutionSpec::Program(_)))
            .ok_or_else(|| {
                Error::new(format!(
                    "it names `{}` as a built-in solver, and there is none",
                    text::excerpt(name)
                ))
            }),
        SolutionRecord::File { location, .. } => {
            Ok(SolutionSpec::Program(Source::File(location.resolve(folder)?)))
        }
        SolutionRecord::Command { .. } => {
            Err(Error::new("it was found with --cmd, and replay never runs a stored command")
                .with_hint(format!(
                    "if you trust the command, run: {}",
                    finding.replay_command(folder)
                )))
        }
    }
}

struct Replay<'a> {
    arguments: &'a ReplayArguments,
    record: RunRecord,
}

impl Replay<'_> {
    fn item(&mut self, path: &Path) -> Result<(), Error> {
        let ReplayArguments { solution, reading, judging, .. } = self.arguments;
        let stored = path.is_dir().then(|| Stored::load(path)).transpose()?;
        let finding = stored.as_ref().map(|stored| &stored.finding);
        let problem = &match (&reading.named_problem, finding) {
            (Some(name), _) => resolve::problem(name)?,
            (None, Some(finding)) => ProblemSpec::of_finding(finding, path)?,
            (None, None) => problem_of(path)?,
        };
        let is_artifact = reading.artifact || inputs::has_artifact_name(path);
        let solution = &match (judging.solution(solution.as_deref()), finding) {
            (Some(solution), _) => solution,
            (None, Some(finding)) => solution_of(finding, path)?,
            (None, None) => fuzz::selected_mutant()
                .filter(|_| is_artifact)
                .map_or(SolutionSpec::Fast, SolutionSpec::Mutant),
        };
        let mut overrides = judging.overrides();
        if let Some(finding) = finding {
            overrides = Overrides {
                time: overrides.time.or(finding.limits.given_time()),
                memory: overrides.memory.or(finding.limits.given_memory()),
                sanitize: overrides.sanitize || (finding.sanitize && solution.can_be_sanitized()),
            };
        }
        let mut settings = judging.building.settings(Some(solution))?;
        settings.cold = true;
        let request = Request { problem, solution, overrides, settings: &settings, judging };
        with_task!(problem, &settings, task => {
            let input = match &stored {
                Some(stored) => inputs::parse(task, &stored.input).map_err(|error| error.in_file(path.join("input.txt").display()))?,
                None => inputs::read_with_answer(task, path, is_artifact)?,
            };
            self.judge(task, &request, &input, path, finding)
        })
    }

    fn judge<T: Task>(
        &mut self,
        task: &T,
        request: &Request,
        input: &T::Input,
        path: &Path,
        finding: Option<&Finding>,
    ) -> Result<(), Error> {
        let json = self.arguments.judging.json;
        let (judge, subject) = request.engage(task)?;
        let is_flaky = finding.is_some_and(|finding| finding.flaky);
        let failure = try_repeatedly(&*judge, input, if is_flaky { FLAKY_TRIES } else { 1 })?;
        if interrupt::is_requested() {
            return Ok(());
        }
        let record = &mut self.record;
        if record.cases == 0 {
            (record.problem, record.solution) = (task.name().to_owned(), subject.solution.name());
            record.seed = finding.and_then(|finding| finding.seed);
        }
        record.cases += 1;
        record.coverage.compared += 1;
        record.facts.extend(judge.remarks(failure.is_some() || !record.findings.is_empty()).facts);
        let is_edited =
            finding.is_some_and(|finding| finding.solution.sha256() != subject.hash.as_deref());
        let remark =
            if is_edited { " (it is not the very program that was tested then)" } else { "" };
        let heading =
            |result| format!("{}: {} {result}{remark}\n", path.display(), subject.solution.name());
        let Some(mut failure) = failure else {
            console::tell(json, &text::printable(&heading("passes")));
            return Ok(());
        };
        failure.picture = failure.picture.take().or_else(|| task.explain(input, &failure));
        let size = task.describe_size(input);
        console::tell(
            json,
            &(text::printable(&heading("fails")).into_owned()
                + &render::failure(&failure, &task.print(input), &size)),
        );
        record.findings.push(FindingEntry {
            verdict: failure.verdict,
            case: finding.and_then(|finding| finding.case),
            shrink_runs: 0,
            path: path.to_string_lossy().into_owned(),
            size,
            message: failure.message,
            flaky: is_flaky,
            count: 1,
        });
        Ok(())
    }
}

fn try_repeatedly<I>(
    judge: &dyn Judge<I>,
    input: &I,
    tries: u32,
) -> Result<Option<Failure>, Error> {
    let started = Instant::now();
    for _ in (0..tries).take_while(|_| started.elapsed() < FLAKY_TIME) {
        let outcome = judge.judge(input, Trial::COLD)?;
        if let Some(error) = outcome.untested() {
            return Err(error);
        }
        if let Outcome::Failed(failure) = outcome {
            return Ok(Some(*failure));
        }
    }
    Ok(None)
}
