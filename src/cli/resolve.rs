//! From the words of a command line to a problem, a solution and a judge.

use std::path::Path;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::arguments::{Building, Judging, Saving};
use crate::campaign::{Options, ProblemSpec, SolutionSpec, Subject};
use crate::engine::search::joined;
use crate::engine::shrinker::ShrinkPlan;
use crate::findings::AppliedLimits;
use crate::folder::MANIFEST;
use crate::problems::registry::BuiltIn;
use crate::program::{Blueprint, Language, Settings, Source, Tools};
use crate::task::{BoxedJudge, Solution, Task};
use crate::{Error, text};

/// Evaluates `$body` with `$task` bound to a reference to the problem's own type.
macro_rules! with_task {
    ($problem:expr, $settings:expr, $task:ident => $body:expr) => {{
        use $crate::campaign::ProblemSpec;
        use $crate::folder::{Folder, PlainText, Setup};
        let setup = match $problem {
            ProblemSpec::BuiltIn(built_in) => Err(*built_in),
            ProblemSpec::Folder(folder) => Ok(Setup::load(folder)?),
            ProblemSpec::Diff(setup) => Ok(Setup::clone(setup)),
        };
        match setup {
            Err(built_in) => $crate::problems::registry::with_built_in!(built_in, $task => $body),
            Ok(setup) => match setup.description.as_ref().map(|text| text.compile()).transpose()? {
                Some(description) => {
                    let $task = &Folder::new(description, setup, Clone::clone($settings));
                    $body
                }
                None => {
                    let $task = &Folder::new(PlainText, setup, Clone::clone($settings));
                    $body
                }
            },
        }
    }};
}
pub(super) use with_task;

/// A bare name is a built-in's before it is a folder's; `./1018` is the folder.
pub(super) fn problem(name: &Path) -> Result<ProblemSpec, Error> {
    let given = name.to_string_lossy();
    let has_manifest = |folder: &Path| folder.join(MANIFEST).is_file();
    // The two fuzz targets that are no problems give way to a folder of the same name.
    let built_in = BuiltIn::named(&given)
        .filter(|built_in| BuiltIn::PROBLEMS.contains(built_in) || !has_manifest(name));
    if let Some(built_in) = built_in {
        return Ok(ProblemSpec::BuiltIn(built_in));
    }
    let folder = if name.ends_with(MANIFEST) { name.parent().unwrap_or(name) } else { name };
    if has_manifest(folder) {
        return Ok(ProblemSpec::Folder(
            if folder.as_os_str().is_empty() { Path::new(".") } else { folder }.to_owned(),
        ));
    }
    if name.is_dir() {
        return Err(Error::new(format!("{given} has no {MANIFEST}"))
            .with_hint("`banrye new DIR` writes one to start from"));
    }
    let names = BuiltIn::PROBLEMS.map(|built_in| built_in.names()[0]);
    let hint = match text::nearest(&given, names.into_iter()) {
        _ if name.is_file() => {
            "the problem comes first, then the solution; `banrye diff` compares two programs"
                .to_owned()
        }
        Some(nearest) => format!("did you mean {nearest}?"),
        None => format!("the built-ins are {}; `banrye new DIR` starts your own", names.join(", ")),
    };
    Err(Error::new(format!("`{given}` is neither a built-in problem nor a folder")).with_hint(hint))
}

/// What flags give, or what a finding recalls that they gave.
#[derive(Clone, Copy, Default)]
pub(super) struct Overrides {
    pub time: Option<Duration>,
    pub memory: Option<u64>,
    pub sanitize: bool,
}

impl Judging {
    /// The solution that `--cmd` or `named` gives, if either does.
    pub fn solution(&self, named: Option<&Path>) -> Option<SolutionSpec> {
        let command = self.cmd.clone().map(|line| SolutionSpec::Program(Source::Command(line)));
        command.or_else(|| named.map(SolutionSpec::named))
    }

    pub fn jobs(&self) -> usize {
        self.jobs
            .map_or_else(|| thread::available_parallelism().map_or(1, usize::from), usize::from)
    }

    pub fn overrides(&self) -> Overrides {
        Overrides { time: self.time_limit, memory: self.memory_limit, sanitize: self.sanitize }
    }

    pub fn options(&self, saving: &Saving, keep_going: bool) -> Options {
        let usual = ShrinkPlan::default();
        let runs = saving.shrink_runs.unwrap_or(usual.runs);
        let shrink = ShrinkPlan { runs, jobs: self.jobs(), cold: self.building.cold, ..usual };
        Options { out: saving.out.clone(), shrink, keep_going }
    }

    /// The flags that `replay` will not take from a finding, since they name programs to run.
    fn replay_arguments(&self) -> Vec<String> {
        let Building { compiler, interpreter, flags, include, .. } = &self.building;
        let include: Vec<_> =
            include.iter().map(|folder| folder.to_string_lossy().into_owned()).collect();
        [
            ("--cmd", self.cmd.as_slice()),
            ("--compiler", compiler),
            ("--interpreter", interpreter),
            ("--flags", flags),
            ("--include", &include),
        ]
        .into_iter()
        .flat_map(|(flag, values)| {
            values.iter().flat_map(move |value| [flag.to_owned(), value.clone()])
        })
        .collect()
    }
}

impl Building {
    /// `banrye.toml`, overridden by these flags.
    pub fn settings(&self, solution: Option<&SolutionSpec>) -> Result<Settings, Error> {
        type Field = fn(&mut Tools) -> &mut Vec<String>;
        let own_language = solution.and_then(SolutionSpec::language);
        let mut settings = Settings::load()?;
        let fields: [(&str, &[String], Field); 3] = [
            ("--compiler", &self.compiler, |tools| &mut tools.compiler),
            ("--interpreter", &self.interpreter, |tools| &mut tools.interpreter),
            ("--flags", &self.flags, |tools| &mut tools.flags),
        ];
        for (flag, values, field) in fields {
            for value in values {
                let named = value
                    .split_once('=')
                    .and_then(|(name, rest)| Some((name.parse::<Language>().ok()?, rest)));
                let (language, line) = named.or(own_language.map(|language| (language, value.as_str()))).ok_or_else(|| {
                    Error::new(format!("{flag} {value} does not say which language it is for"))
                        .with_hint(format!("start it with c=, cpp=, python=, java=, javascript= or rust=, as in {flag} cpp={value}"))
                })?;
                let words = shlex::split(line)
                    .ok_or_else(|| Error::new(format!("{flag} has a quote that is not closed")))?;
                let target = field(settings.tools.entry(language).or_default());
                if flag != "--flags" {
                    target.clear();
                }
                target.extend(words);
            }
        }
        for folder in &self.include {
            settings.include.push(
                folder
                    .canonicalize()
                    .map_err(|cause| Error::io("find the include folder", folder, cause))?,
            );
        }
        settings.cold = self.cold;
        Ok(settings)
    }
}

/// What to put to the test.
pub(super) struct Request<'a> {
    pub problem: &'a ProblemSpec,
    pub solution: &'a SolutionSpec,
    pub overrides: Overrides,
    pub settings: &'a Settings,
    pub judging: &'a Judging,
}

impl Request<'_> {
    /// Builds the solution and the problem's own programs side by side.
    pub fn engage<'t, T: Task>(
        &self,
        task: &'t T,
    ) -> Result<(BoxedJudge<'t, T::Input>, Subject), Error> {
        let Overrides { time, memory, sanitize } = self.overrides;
        if sanitize && !self.solution.can_be_sanitized() {
            return Err(Error::new("--sanitize needs a solution in a C or C++ source file"));
        }
        let limits = AppliedLimits::new(task.limits(), self.solution.language(), time, memory);
        let (solution, hash) = match self.solution {
            SolutionSpec::Program(source) => {
                let blueprint =
                    Blueprint { settings: self.settings, memory: limits.memory_bytes, sanitize };
                let (program, prepared) = thread::scope(|scope| {
                    let preparing = scope.spawn(|| task.prepare());
                    (blueprint.build(source), joined(preparing))
                });
                let program = prepared.and(program)?;
                let hash = program.hash.clone();
                (Solution::Program(Arc::new(program), limits.limits()), Some(hash))
            }
            SolutionSpec::Fast => (Solution::Fast, None),
            SolutionSpec::Naive => (Solution::Naive, None),
            SolutionSpec::Mutant(name) => (Solution::Mutant(name.clone()), None),
        };
        let replay_arguments = self.judging.replay_arguments();
        let subject = Subject {
            problem: self.problem.clone(),
            solution: self.solution.clone(),
            hash,
            limits,
            sanitize,
            replay_arguments,
        };
        Ok((task.judge(solution)?, subject))
    }
}
