//! A run as a verdict.

use super::Run;
use crate::engine::compare::{Comparison, Difference};
use crate::engine::judge::{Failure, Outcome, Pass, Verdict};

impl Run {
    /// Judges the run; with nothing `expected`, for crashes and limits alone.
    pub fn outcome(&self, expected: Option<&[u8]>, comparison: Comparison) -> Outcome {
        let wrong = || {
            let Difference { message, parting } =
                comparison.first_difference(expected?, &self.output)?;
            Some(Failure { parting: Some(parting), ..self.blame(Verdict::WrongAnswer, message) })
        };
        let Some(mut failure) = self.failure().or_else(wrong) else {
            return self.passed(expected.is_some());
        };
        failure.set_outputs(expected.unwrap_or_default(), &self.output);
        failure.into()
    }

    pub fn passed(&self, compared: bool) -> Outcome {
        Outcome::Passed(Pass { compared, time: Some(self.cpu), answer: None })
    }

    /// A failure that carries this run's output, standard error and hints.
    pub fn blame(&self, verdict: Verdict, message: impl Into<String>) -> Failure {
        Failure {
            actual: self.text().into_owned(),
            stderr: self.stderr.clone(),
            hints: self.hints(),
            was_warm: self.was_warm,
            ..Failure::new(verdict, message)
        }
    }
}
