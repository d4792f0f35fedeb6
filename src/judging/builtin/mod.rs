//! Puts solutions to the built-in problems, whose references run in this process.

mod conversation;
mod timeweaver;

use std::sync::Arc;

use super::task::{Solution, Task};
use crate::Error;
use crate::base::picture::Picture;
use crate::builtin::batch::Batch;
use crate::builtin::chessboard::Chessboard;
use crate::builtin::elements::Elements;
use crate::builtin::readers::Readers;
use crate::builtin::target::FuzzTarget;
use crate::engine::compare::Comparison;
use crate::engine::judge::{BoxedJudge, Failure, Judge, Outcome, Trial};
use crate::engine::limits::Limits;
use crate::program::{Invocation, Program};

impl Task for Readers {
    fn limits(&self) -> Limits {
        Limits::new(2, 1024)
    }

    fn fuzz_input_of(&self, bytes: &[u8]) -> Result<String, Error> {
        self.fuzz_input(bytes)
    }

    fn judge(&self, solution: Solution) -> Result<BoxedJudge<'_, String>, Error> {
        match solution {
            Solution::BuiltIn(solver) => self.in_process(&solver),
            Solution::Program(..) => Err(self.takes_no_solution()),
        }
    }
}

/// The built-ins whose solutions read one input and print one answer.
trait BatchTask: Batch {}

impl BatchTask for Chessboard {}
impl BatchTask for Elements {}

impl<P: BatchTask> Task for P {
    fn limits(&self) -> Limits {
        self.statement_limits()
    }

    fn fuzz_input_of(&self, bytes: &[u8]) -> Result<P::Input, Error> {
        self.fuzz_input(bytes)
    }

    fn check_answer(&self, input: &P::Input, answer: &str) -> Result<(), Error> {
        match Comparison::default().first_difference(answer, self.reference(input)) {
            Some(difference) => Err(Error::new(format!(
                "the reference disagrees with the stored answer: {difference}"
            ))),
            None => Ok(()),
        }
    }

    fn judge(&self, solution: Solution) -> Result<BoxedJudge<'_, P::Input>, Error> {
        match solution {
            Solution::BuiltIn(solver) => self.in_process(&solver),
            Solution::Program(program, limits) => {
                Ok(Box::new(Outside { problem: self, program, limits }))
            }
        }
    }

    fn explain(&self, input: &P::Input, failure: &Failure) -> Option<Picture> {
        self.draw(input, failure)
    }
}

struct Outside<'a, P> {
    problem: &'a P,
    program: Arc<Program>,
    limits: Limits,
}

impl<P: Batch> Judge<P::Input> for Outside<'_, P> {
    fn judge(&self, input: &P::Input, trial: Trial) -> Result<Outcome, Error> {
        let expected = self.problem.reference(input);
        let invocation = Invocation::answering(trial.leeway.apply(self.limits), Some(&expected));
        let run = self.program.run(self.problem.print(input).as_bytes(), invocation, trial)?;
        Ok(run.outcome(Some(expected.as_bytes()), Comparison::default()))
    }

    fn is_costly(&self) -> bool {
        true
    }
}
