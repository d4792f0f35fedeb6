//! Assesses a solution to a user's problem against the answer to a case.

use std::sync::Arc;

use super::Folder;
use super::jury::Attempt;
use super::oracle::{Case, Oracle};
use crate::engine::judge::{Judge, Outcome, Remarks, Trial, Verdict};
use crate::engine::limits::Limits;
use crate::program::Program;
use crate::{Error, Problem};

/// A solution, and the limits that it is held to.
pub(super) struct Contestant {
    pub program: Arc<Program>,
    pub limits: Limits,
}

impl Contestant {
    pub fn assess(&self, oracle: &Oracle, case: &Case, trial: Trial) -> Result<Outcome, Error> {
        let attempt = Attempt {
            program: &self.program,
            limits: trial.leeway.apply(self.limits),
            input: &case.input,
            answer: case.answer.as_deref(),
            trial,
        };
        let (outcome, _) = oracle.cast.assess(attempt)?;
        if trial.cold
            && matches!(&outcome, Outcome::Failed(failure) if failure.verdict == Verdict::WrongAnswer)
        {
            oracle.blame_jury(attempt)?;
        }
        Ok(outcome)
    }
}

pub(super) struct FolderJudge<'a, S> {
    folder: &'a Folder<S>,
    contestant: Contestant,
}

impl<'a, S: Problem> FolderJudge<'a, S> {
    pub fn new(
        folder: &'a Folder<S>,
        program: Arc<Program>,
        limits: Limits,
    ) -> Result<Self, Error> {
        let setup = &folder.oracle.cast.setup;
        if setup.reference.is_none() && setup.checker.is_none() && setup.interactor.is_none() {
            return Err(Error::new(format!(
                "{} has no reference, checker or interactor, so no answer could be checked",
                setup.name
            ))
            .with_hint("name a brute force in problem.toml, as in: reference = \"brute.py\""));
        }
        Ok(Self { folder, contestant: Contestant { program, limits } })
    }
}

impl<S: Problem> Judge<S::Input> for FolderJudge<'_, S> {
    fn judge(&self, input: &S::Input, trial: Trial) -> Result<Outcome, Error> {
        let (folder, oracle) = (self.folder, &self.folder.oracle);
        match oracle.case(folder.print(input), folder.complexity(input).items(), trial)? {
            Ok(case) => self.contestant.assess(oracle, &case, trial),
            Err(refusal) => Ok(Outcome::Skipped(refusal)),
        }
    }

    fn is_costly(&self) -> bool {
        true
    }

    fn remarks(&self, found: bool) -> Remarks {
        self.folder.remarks(found)
    }
}
