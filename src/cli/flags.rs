//! What the flags that several commands share stand for.

use std::path::{Path, PathBuf};
use std::thread;

use super::arguments::{Building, Judging, Saving};
use crate::Error;
use crate::campaign::{JointRequest, Options, Overrides, ProblemSpec, Request, SolutionSpec};
use crate::engine::shrink::ShrinkPlan;
use crate::program::{Choice, Settings, Source};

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
        Overrides {
            time: self.time_limit,
            memory: self.memory_limit,
            stack: self.stack_limit,
            sanitize: self.sanitize,
        }
    }

    pub fn options(&self, saving: &Saving, keep_going: bool) -> Options {
        let usual = ShrinkPlan::default();
        let runs = saving.shrink_runs.unwrap_or(usual.runs);
        let wall = saving.shrink_time.unwrap_or(usual.wall);
        let shrink =
            ShrinkPlan { runs, wall, jobs: self.jobs(), cold: self.building.cold, ..usual };
        Options {
            out: saving.out.clone(),
            keeps_records: true,
            shrink,
            is_shrink_time_given: saving.shrink_time.is_some(),
            keep_going,
            slowest: false,
            learnt: None,
        }
    }

    pub fn settings(&self, solution: Option<&SolutionSpec>) -> Result<Settings, Error> {
        Ok(Settings { no_sanitize: self.no_sanitize, ..self.building.settings(solution)? })
    }

    pub fn request(&self, problem: ProblemSpec, solution: SolutionSpec) -> Result<Request, Error> {
        Ok(Request {
            settings: self.settings(Some(&solution))?,
            overrides: self.overrides(),
            replay_arguments: self.replay_arguments(),
            problem: problem.for_solution(&solution),
            solution,
        })
    }

    pub fn joint_request(
        &self,
        problem: ProblemSpec,
        names: &[PathBuf],
    ) -> Result<JointRequest, Error> {
        let named = names.iter().map(|name| SolutionSpec::named(name));
        let solutions: Vec<_> = named.chain(self.solution(None)).collect();
        Ok(JointRequest {
            settings: self.settings(solutions.first())?,
            overrides: self.overrides(),
            replay_arguments: self.replay_arguments(),
            jobs: self.jobs(),
            problem,
            solutions,
        })
    }

    /// The flags that `replay` will not take from a finding, since they name programs to run.
    pub fn replay_arguments(&self) -> Vec<String> {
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
        .chain(self.no_sanitize.then(|| "--no-sanitize".to_owned()))
        .collect()
    }
}

impl Building {
    /// `banrye.toml`, overridden by these flags.
    pub fn settings(&self, solution: Option<&SolutionSpec>) -> Result<Settings, Error> {
        let mut settings = Settings::load()?;
        let choices = [
            (Choice::Compiler, &self.compiler),
            (Choice::Interpreter, &self.interpreter),
            (Choice::Flags, &self.flags),
        ];
        for (choice, values) in choices {
            for value in values {
                settings.choose(choice, value, solution.and_then(SolutionSpec::source))?;
            }
        }
        for folder in &self.include {
            settings.include.push(
                dunce::canonicalize(folder)
                    .map_err(|cause| Error::io("find the include folder", folder, cause))?,
            );
        }
        settings.cold = self.cold;
        Ok(settings)
    }
}
