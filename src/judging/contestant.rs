//! Assesses one solution against the answers to cases, and keeps what is worth saying of that.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::blind::{self, Blind, is_accepted};
use super::case::Case;
use super::jury::{self, Answer, Assessment, Attempt, Origin, is_blank};
use super::oracle::Oracle;
use crate::Error;
use crate::engine::compare::{Comparison, Layout};
use crate::engine::judge::{Failure, Outcome, Pass, Remarks, Trial, Verdict};
use crate::engine::limits::Limits;
use crate::program::{NamedFiles, Program, System};

const DIALOGUE_TRIES: u32 = 5;

pub(crate) struct Contestant<'a> {
    pub oracle: &'a Oracle,
    pub program: Arc<Program>,
    pub limits: Limits,
    shared_files: NamedFiles,
    blind: Blind,
    has_been_silent: AtomicBool,
    has_spoken: AtomicBool,
    checker_took_junk: AtomicBool,
    checker_can_reject: AtomicBool,
    /// The first difference in spacing that a comparison by tokens let through.
    spacing: OnceLock<String>,
}

impl<'a> Contestant<'a> {
    pub fn new(oracle: &'a Oracle, program: Arc<Program>, limits: Limits) -> Result<Self, Error> {
        Ok(Self {
            shared_files: oracle.cast.shared_files(&program)?,
            oracle,
            program,
            limits,
            blind: Blind::default(),
            has_been_silent: AtomicBool::new(false),
            has_spoken: AtomicBool::new(false),
            checker_took_junk: AtomicBool::new(false),
            checker_can_reject: AtomicBool::new(false),
            spacing: OnceLock::new(),
        })
    }

    pub fn attempt<'t>(&'t self, input: &'t str, trial: Trial<'t>) -> Attempt<'t> {
        Attempt::new(&self.program, trial.leeway.apply(self.limits), input, trial)
    }

    /// The error is the reason why nothing could be tested.
    pub fn assess(
        &self,
        input: &str,
        case: &Case,
        trial: Trial,
    ) -> Result<Result<Assessment, String>, Error> {
        let (cast, attempt) = (&self.oracle.cast, self.attempt(input, trial));
        Ok(Ok(match case {
            Case::Refused(reason) => return Ok(Err(reason.clone())),
            Case::Answered(answer) => self.assess_against(answer, attempt)?,
            Case::Unanswered if self.oracle.interactor_needs_answer() => {
                return Ok(Err(
                    "the interactor needs an answer that the reference cannot give".to_owned()
                ));
            }
            Case::Unanswered if cast.setup.has_answer_file => {
                cast.assess(Attempt { answer: Some(&Answer::stand_in(b"")), ..attempt })?
            }
            Case::Unanswered if cast.setup.checker.is_some() => self.blind.assess(cast, attempt)?,
            Case::Unanswered => cast.assess(attempt)?,
        }))
    }

    /// Holds a run that passed unchecked against an answer that came later. It is run again only
    /// if a plain comparison does not accept it.
    pub fn reassess(
        &self,
        input: &str,
        answer: &Answer,
        earlier: Assessment,
        trial: Trial,
    ) -> Result<Assessment, Error> {
        let setup = &self.oracle.cast.setup;
        let agrees = setup.checker.is_none()
            && setup.interactor.is_none()
            && setup.comparison.first_difference(&answer.bytes, &earlier.output).is_none();
        match earlier.outcome {
            Outcome::Passed(pass) if agrees => {
                self.note_accepted(answer, input, &earlier.output);
                Ok(Assessment {
                    outcome: Outcome::Passed(Pass { compared: true, ..pass }),
                    ..earlier
                })
            }
            _ => self.assess_against(answer, self.attempt(input, trial)),
        }
    }

    fn assess_against(&self, answer: &Answer, attempt: Attempt) -> Result<Assessment, Error> {
        let attempt = Attempt { answer: Some(answer), ..attempt };
        let mut assessment = self.oracle.cast.assess(attempt)?;
        if is_accepted(&assessment) {
            self.note_accepted(answer, attempt.input, &assessment.output);
            self.try_checker(attempt);
        } else if attempt.trial.cold && assessment.rejection().is_some() {
            match answer.origin {
                Origin::StandIn => self.blame_missing_answer(attempt, &assessment.output)?,
                _ => self.oracle.blame_jury(attempt)?,
            }
        }
        if let Outcome::Failed(failure) = &mut assessment.outcome
            && failure.verdict == Verdict::WrongAnswer
        {
            failure.excuse = self.oracle.cast.setup.missing_checker();
            if self.oracle.audit.has_caught_it() {
                self.oracle.audit_answer(attempt.input, failure, attempt.trial);
            }
        }
        Ok(assessment)
    }

    /// A rejection that some ANSWER would cure is no fault of the solution's.
    fn blame_missing_answer(&self, attempt: Attempt, output: &[u8]) -> Result<(), Error> {
        let cast = &self.oracle.cast;
        let accepts =
            |bytes| blind::assess_with(cast, attempt, bytes).is_ok_and(|it| is_accepted(&it));
        // The second run tells the checker's whim from a solution that is right now and then.
        if cast.setup.checker.is_none()
            || is_blank(output)
            || !accepts(output)
            || accepts(b"")
            || !accepts(output)
        {
            return Ok(());
        }
        let message = "the checker reads ANSWER, and there is no reference to write it".to_owned();
        Err(jury::fault(message, "", attempt.input)
            .with_hint("name a brute force, as in: reference = \"brute.py\""))
    }

    fn note_accepted(&self, answer: &Answer, input: &str, output: &[u8]) {
        let setup = &self.oracle.cast.setup;
        let is_silent = setup.interactor.is_none() && is_blank(output);
        (if is_silent { &self.has_been_silent } else { &self.has_spoken }).store(true, Relaxed);
        if setup.checker.is_some() {
            self.blind.note_accepted(input, answer);
        } else if setup.interactor.is_none() && self.spacing.get().is_none() {
            let by_lines = Comparison { layout: Layout::Lines, ..setup.comparison };
            if let Some(difference) = by_lines.first_difference(&answer.bytes, output) {
                let _ = self.spacing.set(difference.message);
            }
        }
    }

    /// A checker that prints its verdict, rather than exit with it, would pass everything.
    fn try_checker(&self, attempt: Attempt) {
        let cast = &self.oracle.cast;
        let is_open = !self.checker_can_reject.load(Relaxed) && cast.setup.interactor.is_none();
        if cast.setup.checker.is_some() && is_open {
            if [b"", blind::DECOY].iter().all(|junk| cast.checker_accepts(attempt, junk)) {
                self.checker_took_junk.store(true, Relaxed);
            } else if !(attempt.trial.cancelled)() {
                self.checker_can_reject.store(true, Relaxed);
            }
        }
    }

    /// Runs a failure of an interactive problem again, to record its dialogue. The interactor may draw
    /// at random, so the failure becomes that of the run which was recorded.
    pub fn add_dialogue(&self, input: &str, case: &Case, failure: &mut Failure) {
        let attempt = Attempt {
            answer: case.answer(),
            records_dialogue: true,
            ..self.attempt(input, Trial::COLD)
        };
        let tries = if failure.verdict == Verdict::TimeLimit { 1 } else { DIALOGUE_TRIES };
        let mut again =
            (0..tries).filter_map(|_| self.oracle.cast.assess(attempt).ok()?.outcome.failure());
        if let Some(again) = again.find(|again| again.kind() == failure.kind()) {
            *failure = again;
        }
    }

    /// Whether an output that was not empty has been accepted.
    pub fn has_spoken(&self) -> bool {
        self.has_spoken.load(Relaxed)
    }

    /// Hints for a wrong answer that may come of how the problem is set up.
    pub fn advise(&self, failure: &mut Failure) {
        if failure.verdict != Verdict::WrongAnswer || failure.parting.is_none() {
            return;
        }
        let [expected, actual] = failure.outputs();
        let advice = if is_blank(expected) {
            Some(
                "the expected answer is empty; if it should not be, the fault is the reference's or the stored answer's",
            )
        } else {
            self.oracle.cast.setup.comparison.advice(expected, actual)
        };
        failure.hints.extend(advice.map(str::to_owned));
    }

    pub fn remarks(&self, found: bool) -> Remarks {
        let mut remarks = Remarks::default();
        let NamedFiles { input, output } = &self.shared_files;
        let shared: Vec<_> = input.iter().chain(output).map(String::as_str).collect();
        if !shared.is_empty() {
            remarks.notes.push(format!(
                "Both programs name {}, so they were judged on files, not the standard streams.",
                shared.join(" and ")
            ));
        }
        if let Some(difference) = self.spacing.get().filter(|_| !found) {
            remarks.notes.push(format!(
                "Some answers agree in their tokens but not in their lines or spaces: {difference}. If the judge minds that, give --compare lines."
            ));
        }
        remarks.warnings.extend(self.oracle.cast.setup.warnings());
        remarks.warnings.extend(System::unmeasured().map(str::to_owned));
        remarks.doubt = self.oracle.doubt().or_else(|| self.oracle.cast.setup.lax_tolerance());
        if self.checker_took_junk.load(Relaxed) && !self.checker_can_reject.load(Relaxed) {
            remarks.doubt = Some(
                Error::new(
                    "the checker accepts even an empty or a junk output, so nothing was tested",
                )
                .with_hint("a checker rejects by its exit code, not by what it prints"),
            );
        }
        if self.has_been_silent.load(Relaxed) && !self.has_spoken() {
            remarks.doubt = Some(Error::new("every answer was empty, so nothing was tested").with_hint(
                "see that the programs call their main function and print; if they write to a file, name it with --output-file",
            ));
        }
        remarks
    }
}
