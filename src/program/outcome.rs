//! A run as a verdict.

use super::Run;
use crate::engine::compare::Comparison;
use crate::engine::judge::{Failure, Outcome, Pass, Verdict};

impl Run {
    /// Judges the run; with nothing `expected`, for crashes and limits alone.
    pub fn outcome(&self, expected: Option<String>, comparison: Comparison) -> Outcome {
        let wrong = || {
            let difference = comparison.first_difference(expected.as_deref()?, &self.stdout)?;
            Some(self.blame(Verdict::WrongAnswer, difference.message))
        };
        match self.failure().or_else(wrong) {
            Some(failure) => Failure { expected: expected.unwrap_or_default(), ..failure }.into(),
            None => Outcome::Passed(Pass { compared: expected.is_some(), time: Some(self.cpu) }),
        }
    }

    /// A failure that carries this run's output, standard error and hints.
    pub fn blame(&self, verdict: Verdict, message: impl Into<String>) -> Failure {
        Failure {
            actual: self.stdout.clone(),
            stderr: self.stderr.clone(),
            hints: self.hints(),
            was_warm: self.was_warm,
            ..Failure::new(verdict, message)
        }
    }
}
