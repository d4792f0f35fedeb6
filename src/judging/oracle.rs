//! Answers a case, by a reference that may be too slow to ask.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use super::cast::Cast;
use super::jury::{self, Attempt};
use super::reach::{FULL_WAIT, Load, Reach};
use crate::Error;
use crate::base::text;
use crate::base::threads::locked;
use crate::engine::judge::{Failure, Outcome, Trial, Verdict};
use crate::engine::limits::Limits;
use crate::program::{Invocation, Program};

/// Crashes that a brute force meets simply by being given too much.
const OVERLOAD_SIGNS: [&str; 16] = [
    "SIGSEGV",
    "SIGBUS",
    "SIGKILL",
    "Recursion",
    "StackOverflow",
    "Overflow",
    "Index",
    "OutOfBounds",
    "out_of_range",
    "length_error",
    "ssertion",
    "NegativeArraySize",
    "RangeError",
    "NumberFormat",
    "InputMismatch",
    "panic",
];
/// No brute force is overloaded by an input this small.
const TINY: Load = Load { items: 10, bits: 3 };
/// Up to this many items, any other crash is a fault.
const SMALL_ITEMS: u64 = 60;

pub(super) struct Oracle {
    pub cast: Cast,
    /// Stored answers, by their input as printed.
    known: Mutex<HashMap<String, String>>,
    reach: Mutex<Reach>,
    excused_crashes: AtomicU64,
    first_excused_crash: OnceLock<String>,
}

/// A valid input, ready for any number of solutions.
pub(super) struct Case {
    pub input: String,
    /// Empty if the jury needs none, `None` if it is out of reach.
    pub answer: Option<String>,
}

/// The reference's answer and the CPU time that it took, or how it failed.
type Consultation = Result<(String, Duration), Box<Failure>>;

impl Oracle {
    pub fn new(cast: Cast) -> Self {
        Self {
            reach: Mutex::new(Reach::new(cast.setup.reference_time_limit)),
            cast,
            known: Mutex::default(),
            excused_crashes: AtomicU64::new(0),
            first_excused_crash: OnceLock::new(),
        }
    }

    /// Takes a stored answer as right from now on.
    pub fn learn(&self, input: String, answer: String) {
        locked(&self.known).insert(input, answer);
    }

    /// The case for an input, or why the validator refuses it.
    pub fn case(
        &self,
        input: String,
        items: u64,
        trial: Trial,
    ) -> Result<Result<Case, String>, Error> {
        if let Some(reason) = self.cast.objection(&input, trial)? {
            return Ok(Err(reason));
        }
        Ok(Ok(Case { answer: self.answer(&input, items, trial)?, input }))
    }

    /// What `banrye solve` prints.
    pub fn insist(&self, input: &str) -> Result<String, Error> {
        let reference =
            self.cast.reference()?.ok_or_else(|| Error::new("this problem has no reference"))?;
        let wait = self.cast.setup.reference_time_limit.unwrap_or_default().max(3 * FULL_WAIT);
        self.consult(&reference, input, wait, Trial::COLD)?
            .map(|(answer, _)| answer)
            .map_err(|failure| reference_fault(&reference, &failure, input))
    }

    /// Refuses a reference that gets a known answer wrong. It may be too slow for the sample.
    pub fn check_reference(&self, input: &str, answer: &str) -> Result<(), Error> {
        let cast = &self.cast;
        let Some(reference) = cast.reference()? else { return Ok(()) };
        let time = cast.setup.reference_time_limit.unwrap_or(Duration::from_secs(2));
        let limits = Limits { time, ..cast.limits() };
        let attempt = Attempt {
            program: &reference,
            limits,
            input,
            answer: Some(answer),
            trial: Trial::COLD,
        };
        let load = Load::of(input, input.split_ascii_whitespace().count() as u64);
        match cast.assess(attempt)?.0.failure() {
            Some(failure) if !is_overload(&failure, load, false) => {
                Err(reference_fault(&reference, &failure, input))
            }
            _ => Ok(()),
        }
    }

    /// A checker that also rejects the reference shows the jury's fault, not the solution's.
    pub fn blame_jury(&self, attempt: Attempt) -> Result<(), Error> {
        let cast = &self.cast;
        let Some(reference) = cast.reference()?.filter(|_| cast.setup.checker.is_some()) else {
            return Ok(());
        };
        match cast
            .assess(Attempt { program: &reference, limits: cast.limits(), ..attempt })?
            .0
            .failure()
        {
            Some(failure) if failure.verdict == Verdict::WrongAnswer => {
                Err(reference_fault(&reference, &failure, attempt.input))
            }
            _ => Ok(()),
        }
    }

    /// Tells of the crashes that were put down to the size of their inputs.
    pub fn warning(&self) -> Option<String> {
        let first = self.first_excused_crash.get()?;
        let count = text::counted(self.excused_crashes.load(Relaxed), "input");
        Some(format!(
            "the reference crashed on {count}, taken to be too large for it; the first was {first}"
        ))
    }

    fn reach(&self) -> MutexGuard<'_, Reach> {
        locked(&self.reach)
    }

    fn answer(&self, input: &str, items: u64, trial: Trial) -> Result<Option<String>, Error> {
        if let Some(answer) = locked(&self.known).get(input) {
            return Ok(Some(answer.clone()));
        }
        let Some(reference) = self.cast.reference()? else { return Ok(Some(String::new())) };
        let load = Load::of(input, items);
        let Some(wait) = self.reach().wait_for(load, trial.patience) else { return Ok(None) };
        let started = std::time::Instant::now();
        let failure = match self.consult(&reference, input, wait, trial)? {
            _ if (trial.cancelled)() => return Ok(None),
            Ok((answer, took)) => {
                self.reach().note_answer(load, took);
                return Ok(Some(answer));
            }
            Err(failure) => failure,
        };
        let mut reach = self.reach();
        if !is_overload(&failure, load, reach.is_proven(load)) {
            return Err(reference_fault(&reference, &failure, input));
        }
        reach.note_failure(
            load,
            started.elapsed(),
            (failure.verdict == Verdict::TimeLimit).then_some(wait),
        );
        if failure.verdict == Verdict::RuntimeError {
            self.excused_crashes.fetch_add(1, Relaxed);
            self.first_excused_crash.get_or_init(|| {
                let site = failure.site.as_deref().unwrap_or_default();
                format!(
                    "{site}, on {:?}",
                    text::excerpt(input.trim_end().replace('\n', " / ").as_str())
                )
            });
        }
        Ok(None)
    }

    fn consult(
        &self,
        reference: &Program,
        input: &str,
        wait: Duration,
        trial: Trial,
    ) -> Result<Consultation, Error> {
        let cast = &self.cast;
        let limits = Limits { time: wait, ..cast.limits() };
        if cast.setup.interactor.is_none() {
            let run = reference.run(input.as_bytes(), Invocation::new(limits), trial)?;
            return Ok(run
                .failure()
                .map_or(Ok((run.stdout, run.cpu)), |failure| Err(Box::new(failure))));
        }
        Ok(
            match cast.assess(Attempt { program: reference, limits, input, answer: None, trial })? {
                (Outcome::Failed(failure), _) => Err(failure),
                (Outcome::Passed(pass), transcript) => {
                    Ok((transcript, pass.time.unwrap_or_default()))
                }
                (Outcome::Skipped(_), transcript) => Ok((transcript, Duration::ZERO)),
            },
        )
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

/// Whether the reference failed only because the input is too much for it.
fn is_overload(failure: &Failure, load: Load, has_done_as_much: bool) -> bool {
    let site = failure.site.as_deref().unwrap_or_default();
    match failure.verdict {
        Verdict::TimeLimit | Verdict::MemoryLimit => true,
        Verdict::RuntimeError if OVERLOAD_SIGNS.iter().any(|sign| site.contains(sign)) => {
            load.items > TINY.items || load.bits > TINY.bits
        }
        Verdict::RuntimeError | Verdict::OutputLimit => {
            load.items > SMALL_ITEMS && !has_done_as_much
        }
        Verdict::WrongAnswer | Verdict::ProtocolError => false,
    }
}
