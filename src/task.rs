//! A problem that any solution can be put to: its inputs, plus limits and a judge.

use std::io::{BufRead, Write};
use std::sync::Arc;

use crate::engine::judge::{Failure, Judge};
use crate::engine::limits::Limits;
use crate::picture::Picture;
use crate::program::Program;
use crate::{Error, Problem};

/// What is being tested.
#[derive(Clone)]
pub(crate) enum Solution {
    Fast,
    Naive,
    Mutant(String),
    /// Somebody's program, built, and held to these limits as they stand.
    Program(Arc<Program>, Limits),
}

pub(crate) type BoxedJudge<'a, I> = Box<dyn Judge<I> + 'a>;

pub(crate) trait Task: Problem {
    /// The statement's limits, before any stretch for a slower language.
    fn limits(&self) -> Limits;

    /// The names that `mutant:NAME` takes, an easy one first.
    fn mutants(&self) -> Vec<&'static str>;

    /// Builds whatever judging needs, while the solution is being built.
    fn prepare(&self) -> Result<(), Error> {
        Ok(())
    }

    /// Inputs that come with the problem, already checked against their answers.
    fn samples(&self) -> Result<Vec<Self::Input>, Error> {
        Ok(Vec::new())
    }

    /// Refuses an input that parses, yet that a validator of the user's finds invalid.
    fn vet(&self, _input: &Self::Input) -> Result<(), Error> {
        Ok(())
    }

    /// Whether `parse` and `vet` can tell a valid input. If not, only the generator vouches for one,
    /// and it may have changed since an earlier finding.
    fn knows_valid_inputs(&self) -> bool {
        true
    }

    /// Refuses a stored answer that is not the reference's.
    fn check_answer(&self, _input: &Self::Input, _answer: &str) -> Result<(), Error> {
        Ok(())
    }

    /// The input that a fuzzer's bytes stand for.
    fn fuzz_input(&self, bytes: &[u8]) -> Result<Self::Input, Error> {
        crate::fuzz::scaled_input(self, bytes)
    }

    fn judge(&self, solution: Solution) -> Result<BoxedJudge<'_, Self::Input>, Error>;

    /// Draws why the expected answer is right. It must stay small for any input.
    fn explain(&self, input: &Self::Input, failure: &Failure) -> Option<Picture>;

    /// Acts as a submission.
    fn solve(
        &self,
        how: Solve,
        input: &mut dyn BufRead,
        output: &mut dyn Write,
    ) -> Result<(), Error>;

    /// The fast solver as one Rust file that needs only std.
    fn export(&self) -> Option<String>;
}

/// The options of `banrye solve`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Solve {
    pub naive: bool,
    /// The message length to announce, for a problem that has one.
    pub bits: Option<u32>,
}

impl Solve {
    /// For a problem with no message length.
    pub fn refuse_bits(self, problem: &impl Problem) -> Result<(), Error> {
        self.bits.map_or(Ok(()), |_| {
            Err(Error::new(format!("--bits does not apply to {}", problem.name())))
        })
    }
}

/// The error for a mutant that `task` does not have.
pub(crate) fn unknown_mutant(task: &impl Task, name: &str) -> Error {
    Error::new(format!("{} has no mutant named `{name}`", task.name()))
        .with_hint(format!("its mutants are {}", task.mutants().join(", ")))
}
