//! The judge of a solution to a user's problem: its answer first, then the checks that need none.

use std::sync::Arc;
use std::time::Instant;

use super::alone::{Leftovers, Sanitizer, Share};
use super::blind::is_accepted;
use super::contestant::Contestant;
use super::jury::Assessment;
use super::oracle::Case;
use super::reach::Extent;
use super::silence::Silence;
use super::{Folder, Structure};
use crate::engine::guide::Gist;
use crate::engine::judge::{Failure, Judge, Outcome, Pass, Patience, Remarks, Trial};
use crate::engine::limits::Limits;
use crate::program::Program;
use crate::{Error, Problem};

pub(super) struct FolderJudge<'a, S> {
    folder: &'a Folder<S>,
    contestant: Contestant<'a>,
    sanitizer: Sanitizer,
    leftovers: Leftovers,
    silence: Silence,
    /// `None` where no answer is known, and the further checks are the whole point.
    share: Option<Share>,
}

impl<'a, S: Structure> FolderJudge<'a, S> {
    pub fn new(
        folder: &'a Folder<S>,
        program: Arc<Program>,
        limits: Limits,
    ) -> Result<Self, Error> {
        let share = folder.oracle.cast.setup.checks_answers().then(Share::default);
        let sanitizer = Sanitizer::new(&program);
        if share.is_none() {
            sanitizer.prepare();
        }
        Ok(Self {
            folder,
            sanitizer,
            leftovers: Leftovers::new(&program),
            silence: Silence::default(),
            contestant: Contestant::new(&folder.oracle, program, limits)?,
            share,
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
        match trial.patience {
            _ if self.folder.oracle.cast.setup.reference.is_none() => return assess(trial),
            Patience::Brief => {
                let first = match assess(trial)? {
                    Ok(first) if is_unchecked(&first) => first,
                    other => return Ok(other),
                };
                let trial = Trial { patience: Patience::Matching(first.cpu), ..trial };
                return match &*answer(trial)? {
                    Case::Answered(answer) => {
                        self.contestant.reassess(text, answer, first, trial).map(Ok)
                    }
                    Case::Refused(_) | Case::Unanswered => Ok(Ok(first)),
                };
            }
            Patience::Full => {}
            _ => return assess(trial),
        }
        // A failure that shows without the answer is not worth the full wait for it.
        match assess(Trial { patience: Patience::Long, ..trial })? {
            Ok(it) if is_accepted(&it) || matches!(it.outcome, Outcome::Failed(_)) => Ok(Ok(it)),
            _ => assess(trial),
        }
    }

    /// Puts a run that passed to the checks that need no answer.
    fn look_further(
        &self,
        (input, text): (&S::Input, &str),
        passed: &Assessment,
        trial: Trial,
    ) -> Result<Option<Failure>, Error> {
        let attempt = self.contestant.attempt(text, trial);
        let cast = &self.folder.oracle.cast;
        let leftover =
            || self.leftovers.check(cast, &self.folder.structure, input, attempt, passed);
        let Some(share) = &self.share else {
            return match self.sanitizer.accuse(cast, attempt)? {
                Some(failure) => Ok(Some(failure)),
                None => leftover(),
            };
        };
        let is_compared = is_accepted(passed);
        if trial.patience == Patience::Brief {
            share.spend(is_compared, passed.cpu, || self.sanitizer.sample(cast, attempt));
        }
        // Only the search can do without a check; a shrink or a replay hangs on it.
        let found = match trial.patience {
            Patience::Brief | Patience::Matching(_) => {
                share.spend(is_compared, passed.cpu, leftover)
            }
            Patience::None => None,
            Patience::Long | Patience::Full => (!is_compared).then(leftover),
        };
        found.unwrap_or(Ok(None))
    }
}

fn is_unchecked(assessment: &Assessment) -> bool {
    matches!(assessment.outcome, Outcome::Passed(Pass { compared: false, .. }))
}

impl<S: Structure> Judge<S::Input> for FolderJudge<'_, S> {
    fn judge(&self, input: &S::Input, trial: Trial) -> Result<Outcome, Error> {
        let (started, text) = (Instant::now(), self.folder.print(input));
        let mut assessed = self.assess(&text, self.folder.extent(input), trial)?;
        if let Some(share) = &self.share {
            share.earn(started.elapsed());
        }
        if let Ok(Assessment { outcome: Outcome::Passed(pass), output, .. }) = &mut assessed {
            let is_answer = self.folder.oracle.cast.setup.interactor.is_none();
            pass.answer = is_answer.then(|| Gist::of(output));
        }
        if let Ok(passed @ Assessment { outcome: Outcome::Passed(_), .. }) = &assessed
            && let Some(failure) = self.look_further((input, &text), passed, trial)?
        {
            return Ok(failure.into());
        }
        let outcome = assessed.into();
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
        let text = self.folder.print(input);
        let attempt = self.contestant.attempt(&text, Trial::COLD);
        self.sanitizer.explain(&self.folder.oracle.cast, attempt, failure);
        self.contestant.advise(failure);
    }

    fn remarks(&self, found: bool) -> Remarks {
        let mut remarks = self.contestant.remarks(found);
        self.folder.add_remarks(found, &mut remarks);
        self.sanitizer.add_remarks(self.share.is_none(), &mut remarks);
        remarks.notes.extend(self.leftovers.note().filter(|_| self.share.is_none() && !found));
        remarks
    }
}
