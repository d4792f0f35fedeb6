//! From what the user asked for to a judge that is ready to run.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::{ProblemSpec, SolutionSpec, Subject};
use crate::Error;
use crate::base::threads::joined;
use crate::engine::judge::BoxedJudge;
use crate::findings::AppliedLimits;
use crate::judging::task::{Solution, Task};
use crate::program::{Blueprint, Settings};

/// What flags give, or what a finding recalls that they gave.
#[derive(Clone, Copy, Default)]
pub(crate) struct Overrides {
    pub time: Option<Duration>,
    pub memory: Option<u64>,
    pub sanitize: bool,
}

/// What to put to the test.
pub(crate) struct Request {
    pub problem: ProblemSpec,
    pub solution: SolutionSpec,
    pub overrides: Overrides,
    pub settings: Settings,
    /// The flags that name programs to run, which a finding only recalls in words.
    pub replay_arguments: Vec<String>,
}

impl Request {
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
        let solution = match &self.solution {
            SolutionSpec::Program(source) => {
                let blueprint =
                    Blueprint { settings: &self.settings, memory: limits.memory_bytes, sanitize };
                let (program, prepared) = thread::scope(|scope| {
                    let preparing = scope.spawn(|| task.prepare());
                    (blueprint.build(source), joined(preparing))
                });
                Solution::Program(Arc::new(prepared.and(program)?), limits.limits())
            }
            SolutionSpec::BuiltIn(solver) => Solution::BuiltIn(solver.clone()),
        };
        let program = match &solution {
            Solution::Program(program, _) => Some(program),
            Solution::BuiltIn(_) => None,
        };
        let replay_arguments = self.replay_arguments.clone();
        let subject = Subject {
            problem: self.problem.clone(),
            solution: self.solution.clone(),
            hash: program.map(|it| it.hash.clone()),
            toolchain: program.and_then(|it| it.toolchain()).map(str::to_owned),
            warnings: program.map(|it| it.warnings().to_vec()).unwrap_or_default(),
            limits,
            sanitize,
            replay_arguments,
        };
        Ok((task.judge(solution)?, subject))
    }
}
