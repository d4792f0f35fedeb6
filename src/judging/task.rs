//! A problem that any solution can be put to: its inputs, plus limits and a judge.

use std::sync::Arc;

use crate::base::picture::Picture;
use crate::builtin::target::{FuzzTarget, Solver};
use crate::description::figure::Figure;
use crate::engine::judge::{BoxedJudge, Failure};
use crate::engine::limits::Limits;
use crate::engine::search::source::Source;
use crate::program::Program;
use crate::{Error, Problem};

/// What is being tested.
#[derive(Clone)]
pub(crate) enum Solution {
    BuiltIn(Solver),
    /// Somebody's program, built, and held to these limits as they stand.
    Program(Arc<Program>, Limits),
}

pub(crate) trait Task: Problem {
    /// The statement's limits, before any stretch for a slower language.
    fn limits(&self) -> Limits;

    /// Conditions of the statement that inputs are not held to.
    fn unconfirmed(&self) -> &[String] {
        &[]
    }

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

    /// The same for a file's own bytes, which `parse` would have tidied.
    fn vet_bytes(&self, _bytes: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    /// Whether anything can tell a right answer to a new input. If not, a solution is only held to
    /// stored answers, the limits and the checks that need no answer.
    fn checks_answers(&self) -> bool {
        true
    }

    /// Whether `parse` and `vet` can tell a valid input. If not, only the generator vouches for one,
    /// and it may have changed since an earlier finding.
    fn knows_valid_inputs(&self) -> bool {
        true
    }

    /// Refuses a stored answer that is not the reference's, and else takes it as right.
    fn check_answer(&self, _input: &Self::Input, _answer: &str) -> Result<(), Error> {
        Ok(())
    }

    /// Where a search gets its cases.
    fn source(&self) -> Source<'_, Self::Input>
    where
        Self: Sized,
    {
        Source::plain(self)
    }

    /// Whether a solution talks with the judge, rather than reading the input as it is.
    fn is_interactive(&self) -> bool {
        false
    }

    /// The program whose answers count as right, if it is somebody's.
    fn reference_program(&self) -> Option<Arc<Program>> {
        None
    }

    /// Where a fuzzer's bytes have a meaning of their own.
    fn as_fuzz_target(&self) -> Option<&dyn FuzzTarget<Input = Self::Input>> {
        None
    }

    fn judge(&self, solution: Solution) -> Result<BoxedJudge<'_, Self::Input>, Error>;

    /// The trees, graphs and points that a small input holds.
    fn figures(&self, _input: &Self::Input) -> Vec<Figure> {
        Vec::new()
    }

    /// Draws why the expected answer is right. It must stay small for any input.
    fn explain(&self, _input: &Self::Input, _failure: &Failure) -> Option<Picture> {
        None
    }
}
