//! Answers a case, by a reference that may be too slow to ask.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::{Duration, Instant};

use xxhash_rust::xxh3::xxh3_64;

use super::case::Case;
use super::cast::Cast;
use super::jury::{self, Answer, Assessment, Attempt, Origin};
use super::memory::Memory;
use super::reference_audit::ReferenceAudit;
use crate::Error;
use crate::base::text;
use crate::base::threads::locked;
use crate::engine::judge::{Check, Failure, Outcome, ReferenceTimeout, Trial, Verdict};
use crate::engine::limits::Limits;
use crate::engine::reach::{Extent, FULL_WAIT, LONG_WAIT, Load, Reach};
use crate::engine::search::cost::CostModel;
use crate::program::Program;

/// Crashes by which a brute force runs out of room, or declines an input.
const EXHAUSTION_SIGNS: [&str; 7] = [
    "SIGKILL",
    "STACK_OVERFLOW",
    "Recursion",
    "Overflow",
    "length_error",
    "ssertion",
    "NegativeArraySize",
];
/// Crashes by which it overruns a table or a type, which may have been sized for small inputs.
const OVERRUN_SIGNS: [&str; 10] = [
    "SIGSEGV",
    "ACCESS_VIOLATION",
    "SIGBUS",
    "Index",
    "OutOfBounds",
    "out_of_range",
    "RangeError",
    "NumberFormat",
    "InputMismatch",
    "panic",
];
/// Up to this many items, any other crash is a fault.
const SMALL_ITEMS: u64 = 60;

pub(crate) struct Oracle {
    pub cast: Cast,
    /// Stored answers, by their input as printed.
    known: Mutex<HashMap<String, String>>,
    memory: Memory,
    /// Begun when the reference is first asked, from what earlier runs learnt of its build.
    reach: OnceLock<Mutex<Reach>>,
    excused_crashes: AtomicU64,
    first_excused_crash: OnceLock<String>,
    /// An overrun that the size of its input does not explain.
    small_overrun: OnceLock<Error>,
    /// The time that the reference has had, by the clock.
    waited: Mutex<Duration>,
    pub(super) audit: ReferenceAudit,
    /// The interactor wants in ANSWER what the reference prints when given the input itself.
    interactor_needs_answer: AtomicBool,
}

/// The reference's answer and the CPU time that it took, or how it failed.
type Consultation = Result<(Answer, Duration), Box<Failure>>;

impl Oracle {
    pub fn new(cast: Cast) -> Self {
        Self {
            reach: OnceLock::new(),
            cast,
            known: Mutex::default(),
            memory: Memory::default(),
            excused_crashes: AtomicU64::new(0),
            first_excused_crash: OnceLock::new(),
            small_overrun: OnceLock::new(),
            waited: Mutex::default(),
            audit: ReferenceAudit::default(),
            interactor_needs_answer: AtomicBool::new(false),
        }
    }

    /// Takes a stored answer as right from now on.
    pub fn learn(&self, input: String, answer: String) {
        locked(&self.known).insert(input, answer);
    }

    /// Vets an input and answers it, unless it has just done so.
    pub fn case<'e>(
        &self,
        input: &str,
        extent: impl Into<Extent<'e>>,
        trial: Trial,
    ) -> Result<Arc<Case>, Error> {
        let known = locked(&self.known).get(input).cloned();
        if let Some(case) = self.memory.recall(input, trial).filter(|_| known.is_none()) {
            return Ok(case);
        }
        let is_vetted = !trial.cold && self.memory.is_vetted(input);
        let objection = if is_vetted { None } else { self.cast.objection(input, trial)? };
        let case = Arc::new(match (objection, known) {
            (Some(reason), _) => Case::Refused(reason),
            (None, Some(answer)) => Case::Answered(Answer::stored(answer)),
            (None, None) => self.answer(input, extent, trial)?,
        });
        if !(trial.cancelled)() {
            self.memory.keep(input, trial, &case);
        }
        Ok(case)
    }

    /// What `banrye solve` prints.
    pub fn insist(&self, input: &str) -> Result<Vec<u8>, Error> {
        let reference =
            self.cast.reference()?.ok_or_else(|| Error::new("this problem has no reference"))?;
        let wait = self.cast.setup.reference_time_limit.unwrap_or_default().max(3 * FULL_WAIT);
        self.consult(self.attempt(&reference, input, wait, Trial::COLD))?
            .map(|(answer, _)| answer.bytes)
            .map_err(|failure| reference_fault(&reference, &failure, input))
    }

    /// Refuses a reference that gets a known answer wrong. It may be too slow for the sample.
    pub fn check_reference(&self, input: &str, answer: &str) -> Result<(), Error> {
        let Some(reference) = self.cast.reference()? else { return Ok(()) };
        let usual = if self.cast.setup.enumerates() { LONG_WAIT / 4 } else { 2 * LONG_WAIT };
        let wait = self.cast.setup.reference_time_limit.unwrap_or(usual);
        let answer = Answer::stored(answer.to_owned());
        let attempt =
            Attempt { answer: Some(&answer), ..self.attempt(&reference, input, wait, Trial::COLD) };
        let load = Load::of(input, (input.split_ascii_whitespace().count() as u64).into());
        match self.cast.assess(attempt)?.outcome.failure() {
            Some(failure) if !is_overload(&failure, &load, false) => {
                let differs = failure.verdict == Verdict::WrongAnswer;
                let doubt = self.cast.setup.missing_checker().filter(|_| differs);
                Err(doubt.unwrap_or_else(|| reference_fault(&reference, &failure, input)))
            }
            _ => Ok(()),
        }
    }

    /// A checker or an interactor that, given this answer, also rejects the reference shows the
    /// jury's fault, not the solution's.
    pub fn blame_jury(&self, attempt: Attempt) -> Result<(), Error> {
        let cast = &self.cast;
        let is_ruled = cast.setup.checker.is_some() || self.interactor_needs_answer();
        let is_stored = attempt.answer.is_some_and(|answer| answer.origin == Origin::Stored);
        if !is_ruled || is_stored {
            return Ok(());
        }
        let Some(reference) = cast.reference()? else { return Ok(()) };
        let own = self.attempt(&reference, attempt.input, cast.limits().time, attempt.trial);
        match cast.assess(Attempt { answer: attempt.answer, ..own })?.rejection() {
            Some(failure) => Err(reference_fault(&reference, failure, attempt.input)),
            None => Ok(()),
        }
    }

    pub fn interactor_needs_answer(&self) -> bool {
        self.interactor_needs_answer.load(Relaxed)
    }

    /// Tells of the crashes that were put down to the size of their inputs.
    pub fn note(&self) -> Option<String> {
        let first = self.first_excused_crash.get()?;
        let count = text::counted(self.excused_crashes.load(Relaxed), "input");
        Some(format!(
            "The reference crashed on {count}, which went uncompared; the first was {first}."
        ))
    }

    /// Why a run that found nothing is no pass.
    pub fn doubt(&self) -> Option<Error> {
        self.small_overrun.get().cloned()
    }

    pub fn time_waited(&self) -> Duration {
        *locked(&self.waited)
    }

    /// Excuses a wrong answer if the reference had undefined behaviour in giving the right one.
    pub fn audit_answer(&self, input: &str, failure: &mut Failure, trial: Trial) {
        let is_in_question = failure.verdict == Verdict::WrongAnswer
            && failure.check == Check::Plain
            && failure.excuse.is_none()
            && !failure.expected.is_empty()
            && !locked(&self.known).contains_key(input);
        if is_in_question {
            failure.excuse = self.audit.excuse(&self.cast, input, failure, trial);
        }
    }

    fn reach(&self) -> MutexGuard<'_, Reach> {
        locked(self.reach.get_or_init(|| {
            let recalled = self.reach_file().and_then(|(reference, name)| reference.recall(&name));
            let learnt = recalled.and_then(|bytes| serde_json::from_slice(&bytes).ok());
            let (setup, model) = (&self.cast.setup, learnt.map(CostModel::from_runs));
            let reach =
                Reach::new(setup.reference_time_limit, LONG_WAIT, model.unwrap_or_default());
            Mutex::new(if setup.enumerates() { reach.starting_promptly() } else { reach })
        }))
    }

    /// Where the reach is remembered, unless the user has fixed the wait.
    fn reach_file(&self) -> Option<(Arc<Program>, String)> {
        let setup = &self.cast.setup;
        let reference =
            self.cast.reference().ok()?.filter(|_| setup.reference_time_limit.is_none())?;
        let description = setup.description.as_ref().map_or("", |text| &text.source);
        Some((reference, format!("reach-{:016x}.json", xxh3_64(description.as_bytes()))))
    }

    /// The case for an input that is taken to be valid, and has no stored answer.
    pub fn answer<'e>(
        &self,
        input: &str,
        extent: impl Into<Extent<'e>>,
        trial: Trial,
    ) -> Result<Case, Error> {
        let Some(reference) = self.cast.reference()? else {
            let has_jury = self.cast.setup.checks_answers();
            return Ok(if has_jury {
                Case::Answered(Answer::stand_in(b""))
            } else {
                Case::Unanswered
            });
        };
        let load = Load::of(input, extent.into());
        let Some(wait) = self.reach().wait_for(&load, trial.reference_timeout) else {
            return Ok(Case::Unanswered);
        };
        let started = Instant::now();
        let consultation = self.consult(self.attempt(&reference, input, wait, trial))?;
        *locked(&self.waited) += started.elapsed();
        if (trial.cancelled)() {
            return Ok(Case::Unanswered);
        }
        if let ReferenceTimeout::Matching(cpu) = trial.reference_timeout {
            self.reach().parity.note(cpu, consultation.as_ref().ok().map(|(_, took)| *took));
        }
        let failure = match consultation {
            Ok((answer, took)) => {
                self.reach().note_answer(&load, took);
                return Ok(Case::Answered(answer));
            }
            Err(failure) => failure,
        };
        let mut reach = self.reach();
        if !is_overload(&failure, &load, reach.is_proven(&load)) {
            return Err(reference_fault(&reference, &failure, input));
        }
        reach.note_failure(
            &load,
            started.elapsed(),
            (failure.verdict == Verdict::TimeLimit).then_some(wait),
        );
        // The search goes on, since a table for small values leaves much that can be compared.
        if load.is_small()
            && failure.excuse.is_none()
            && !crashed_by(&failure, &EXHAUSTION_SIGNS)
            && crashed_by(&failure, &OVERRUN_SIGNS)
        {
            self.small_overrun.get_or_init(|| {
                reference_fault(&reference, &failure, input).with_hint(
                    "mend it; or if it is only meant for smaller inputs, have it decline the others by an assertion",
                )
            });
        }
        if failure.verdict == Verdict::RuntimeError {
            self.excused_crashes.fetch_add(1, Relaxed);
            self.first_excused_crash.get_or_init(|| {
                let site = failure.site.as_deref().unwrap_or_default();
                let input = text::excerpt(&input.trim_end().replace('\n', " / "));
                format!("{site}, on {input:?}")
            });
        }
        Ok(Case::Unanswered)
    }

    fn attempt<'a>(
        &self,
        reference: &'a Program,
        input: &'a str,
        wait: Duration,
        trial: Trial<'a>,
    ) -> Attempt<'a> {
        let limits = Limits { time: wait, ..self.cast.limits() };
        Attempt { is_reference: true, ..Attempt::new(reference, limits, input, trial) }
    }

    fn consult(&self, attempt: Attempt) -> Result<Consultation, Error> {
        if self.cast.setup.interactor.is_none() || self.interactor_needs_answer() {
            return self.consult_alone(attempt);
        }
        let mut talked = self.cast.assess(attempt);
        let has_balked = |talked: &Result<Assessment, Error>| {
            talked.as_ref().map_or(true, |talked| talked.rejection().is_some())
        };
        // The interactor may have balked only at the empty ANSWER.
        if has_balked(&talked)
            && let Ok((answer, took)) = self.consult_alone(attempt)?
            && let Ok(Assessment { outcome: Outcome::Passed(_), .. }) =
                self.cast.assess(Attempt { answer: Some(&answer), ..attempt })
            && !jury::is_blank(&answer.bytes)
        {
            // This holds for the rest of the run, so once is not proof: the machine may have stalled.
            talked = self.cast.assess(attempt);
            if has_balked(&talked) {
                self.interactor_needs_answer.store(true, Relaxed);
                return Ok(Ok((answer, took)));
            }
        }
        let Assessment { outcome, output, cpu, .. } = talked?;
        Ok(match outcome {
            Outcome::Failed(failure) => Err(failure),
            _ => Ok((Answer { bytes: output, origin: Origin::Transcript, took: cpu }, cpu)),
        })
    }

    fn consult_alone(&self, attempt: Attempt) -> Result<Consultation, Error> {
        let run = self.cast.run_plainly(attempt, None)?;
        Ok(match run.failure() {
            Some(failure) => Err(Box::new(failure)),
            None => {
                Ok((Answer { bytes: run.output, origin: Origin::Output, took: run.cpu }, run.cpu))
            }
        })
    }
}

impl Drop for Oracle {
    fn drop(&mut self) {
        if let Some((reach, (reference, name))) =
            self.reach.get().and_then(|it| Some((it, self.reach_file()?)))
        {
            // Without it, the next run only has to learn again.
            let _ = serde_json::to_vec(&locked(reach).model.runs())
                .map(|json| reference.remember(&name, &json));
        }
    }
}

fn reference_fault(reference: &Program, failure: &Failure, input: &str) -> Error {
    let message = format!(
        "the reference {} fails with {}: {}",
        reference.name, failure.verdict, failure.message
    );
    let error = jury::fault(message, &failure.stderr, input);
    failure.hints.iter().fold(error, Error::with_hint)
}

fn crashed_by(failure: &Failure, signs: &[&str]) -> bool {
    let site = failure.site.as_ref().filter(|_| failure.verdict == Verdict::RuntimeError);
    site.is_some_and(|site| signs.iter().any(|sign| site.contains(sign)))
}

/// Whether the reference failed only because the input is too much for it.
fn is_overload(failure: &Failure, load: &Load, has_done_as_much: bool) -> bool {
    match failure.verdict {
        _ if failure.excuse.is_some() => !load.is_tiny(),
        Verdict::TimeLimit | Verdict::MemoryLimit => true,
        // Python refuses to convert a long integer.
        Verdict::RuntimeError if failure.stderr.contains("set_int_max_str_digits") => true,
        _ if crashed_by(failure, &EXHAUSTION_SIGNS) || crashed_by(failure, &OVERRUN_SIGNS) => {
            !load.is_tiny()
        }
        Verdict::RuntimeError | Verdict::OutputLimit => {
            load.items > SMALL_ITEMS && !has_done_as_much
        }
        Verdict::WrongAnswer | Verdict::ProtocolError => false,
    }
}
