//! The judge of a solution to a user's problem: its answer first, then state left over between tests.

use std::sync::Arc;

use super::blind::is_accepted;
use super::case::Case;
use super::contestant::Contestant;
use super::jury::Assessment;
use super::leftovers::Leftovers;
use super::silence::Silence;
use super::{Folder, Structure};
use crate::engine::guide::OutputSignature;
use crate::engine::judge::{Failure, Judge, Outcome, Pass, ReferenceTimeout, Remarks, Trial};
use crate::engine::limits::Limits;
use crate::engine::reach::Extent;
use crate::program::Program;
use crate::{Error, Problem};

pub(super) struct FolderJudge<'a, S> {
    folder: &'a Folder<S>,
    contestant: Contestant<'a>,
    leftovers: Leftovers,
    silence: Silence,
}

impl<'a, S: Structure> FolderJudge<'a, S> {
    pub fn new(
        folder: &'a Folder<S>,
        program: Arc<Program>,
        limits: Limits,
    ) -> Result<Self, Error> {
        Ok(Self {
            folder,
            leftovers: Leftovers::new(&program),
            silence: Silence::default(),
            contestant: Contestant::new(&folder.oracle, program, limits)?,
        })
    }

    /// A reference that nobody named may be the very solution.
    fn self_comparison(&self) -> Option<Error> {
        let cast = &self.folder.oracle.cast;
        let found = cast
            .setup
            .found_reference
            .as_ref()
            .filter(|&it| cast.setup.reference.as_ref() == Some(it))?;
        let is_same = cast.setup.checker.is_none()
            && cast.reference().ok()??.hash == self.contestant.program.hash;
        is_same.then(|| {
            Error::new(format!(
                "{} is the folder's reference, so it was only compared with itself",
                found.display()
            ))
            .with_hint("name another with --reference, or try it on the samples with `banrye test`")
        })
    }

    fn assess(
        &self,
        text: &str,
        extent: Extent,
        trial: Trial,
    ) -> Result<Result<Assessment, String>, Error> {
        let answer = |trial: Trial| {
            let cancelled = || (trial.is_too_late)() || (trial.cancelled)();
            self.folder.oracle.case(text, extent, Trial { cancelled: &cancelled, ..trial })
        };
        let assess = |trial| self.contestant.assess(text, &*answer(trial)?, trial);
        if self.folder.oracle.cast.setup.takes_any_valid && !trial.cold {
            match assess(Trial { reference_timeout: ReferenceTimeout::None, ..trial })? {
                Ok(unproven) if is_unchecked(&unproven) => {}
                settled => return Ok(settled),
            }
        }
        match trial.reference_timeout {
            _ if self.folder.oracle.cast.setup.reference.is_none() => return assess(trial),
            ReferenceTimeout::None if self.folder.oracle.interactor_needs_answer() => {
                return assess(Trial { reference_timeout: ReferenceTimeout::Brief, ..trial });
            }
            ReferenceTimeout::Brief => {
                let first = match assess(trial)? {
                    Ok(first) if is_unchecked(&first) => first,
                    other => return Ok(other),
                };
                let trial =
                    Trial { reference_timeout: ReferenceTimeout::Matching(first.cpu), ..trial };
                return match &*answer(trial)? {
                    Case::Answered(answer) => {
                        self.contestant.reassess(text, answer, first, trial).map(Ok)
                    }
                    Case::Refused(_) | Case::Unanswered => Ok(Ok(first)),
                };
            }
            ReferenceTimeout::Full => {}
            _ => return assess(trial),
        }
        // A failure that shows without the answer is not worth the full wait for it.
        match assess(Trial { reference_timeout: ReferenceTimeout::Long, ..trial })? {
            Ok(it) if is_accepted(&it) || matches!(it.outcome, Outcome::Failed(_)) => Ok(Ok(it)),
            _ => assess(trial),
        }
    }
}

fn is_unchecked(assessment: &Assessment) -> bool {
    matches!(assessment.outcome, Outcome::Passed(Pass { compared: false, .. }))
}

impl<S: Structure> Judge<S::Input> for FolderJudge<'_, S> {
    fn judge(&self, input: &S::Input, trial: Trial) -> Result<Outcome, Error> {
        let (text, oracle) = (self.folder.print(input), &self.folder.oracle);
        oracle.cast.briefer.note(&text, || self.folder.structure.document(input));
        let mut assessed = self.assess(&text, self.folder.extent(input), trial)?;
        if let Ok(Assessment { outcome: Outcome::Passed(pass), output, .. }) = &mut assessed {
            pass.answer =
                oracle.cast.setup.interactor.is_none().then(|| OutputSignature::of(output));
            let (structure, attempt) =
                (&self.folder.structure, self.contestant.attempt(&text, trial));
            if pass.compared {
                self.leftovers.note_accepted(structure, input, output);
                pass.answer.inspect(|&answer| oracle.audit.note_agreement(&text, answer));
            } else if trial.is_thorough
                && let Some(failure) =
                    self.leftovers.check(&oracle.cast, structure, input, attempt, output)?
            {
                return Ok(failure.into());
            }
        }
        let outcome = Assessment::outcome_of(assessed);
        if let Outcome::Failed(failure) = &outcome
            && !self.contestant.has_spoken()
        {
            self.silence.vet(self.folder, failure, trial)?;
        }
        Ok(outcome)
    }

    fn is_costly(&self) -> bool {
        true
    }

    fn explain(&self, input: &S::Input, failure: &mut Failure) {
        let (text, oracle) = (self.folder.print(input), &self.folder.oracle);
        let trial = Trial { reference_timeout: ReferenceTimeout::Long, ..Trial::COLD };
        if oracle.cast.setup.interactor.is_some()
            && let Ok(case) = oracle.case(&text, self.folder.extent(input), trial)
        {
            self.contestant.add_dialogue(&text, &case, failure);
        }
        oracle.audit_answer(&text, failure, Trial::COLD);
        self.contestant.advise(failure);
    }

    fn remarks(&self, found: bool) -> Remarks {
        let mut remarks = self.contestant.remarks(found);
        self.folder.add_remarks(found, &mut remarks);
        let (oracle, solution) = (&self.folder.oracle, &self.contestant.program);
        if !found {
            remarks.notes.extend(self.leftovers.note());
            // A solution in C or C++ has a sanitized build of its own.
            let may_wrap_unseen = solution.is_compiled() && !solution.can_be_sanitized();
            let overflow =
                || may_wrap_unseen.then(|| oracle.audit.shared_overflow(&oracle.cast))?;
            remarks.doubt = remarks.doubt.or_else(overflow).or_else(|| self.self_comparison());
        }
        remarks
    }
}
