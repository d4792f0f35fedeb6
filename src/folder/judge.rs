//! Judges a solution to a user's problem, against a reference that may be too slow to ask.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use super::Folder;
use super::cast::Cast;
use super::jury::{self, Attempt};
use super::reach::{FULL_WAIT, Load, Reach};
use crate::engine::judge::{Failure, Judge, Outcome, Remarks, Trial, Verdict};
use crate::engine::limits::Limits;
use crate::program::{Invocation, Program};
use crate::{Error, Problem, text};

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

pub(super) struct FolderJudge<'a, S> {
    folder: &'a Folder<S>,
    solution: Arc<Program>,
    limits: Limits,
    reach: Mutex<Reach>,
    excused_crashes: AtomicU64,
    first_excused_crash: OnceLock<String>,
}

/// The reference's answer and the CPU time that it took, or how it failed.
type Consultation = Result<(String, Duration), Box<Failure>>;

fn consult(
    cast: &Cast,
    reference: &Program,
    input: &str,
    wait: Duration,
    trial: Trial,
) -> Result<Consultation, Error> {
    let limits = Limits { time: wait, ..cast.limits() };
    if cast.setup.interactor.is_none() {
        let run = reference.run(input.as_bytes(), Invocation::new(limits), trial)?;
        return Ok(run
            .failure()
            .map_or(Ok((run.stdout, run.cpu)), |failure| Err(Box::new(failure))));
    }
    Ok(match cast.assess(Attempt { program: reference, limits, input, answer: None, trial })? {
        (Outcome::Failed(failure), _) => Err(failure),
        (Outcome::Passed(pass), transcript) => Ok((transcript, pass.time.unwrap_or_default())),
        (Outcome::Skipped(_), transcript) => Ok((transcript, Duration::ZERO)),
    })
}

fn reference_fault(reference: &Program, failure: &Failure, input: &str) -> Error {
    let message = format!(
        "the reference {} fails with {}: {}",
        reference.name, failure.verdict, failure.message
    );
    let error = jury::fault(message, &failure.stderr, input);
    failure.hints.iter().fold(error, Error::with_hint)
}

/// What `banrye solve` prints.
pub(super) fn reference_answer(cast: &Cast, input: &str) -> Result<String, Error> {
    let reference = cast.reference()?.ok_or_else(|| Error::new("this problem has no reference"))?;
    let wait = cast.setup.reference_time_limit.unwrap_or_default().max(3 * FULL_WAIT);
    let consultation = consult(cast, reference, input, wait, Trial::COLD)?;
    consultation
        .map(|(answer, _)| answer)
        .map_err(|failure| reference_fault(reference, &failure, input))
}

/// Refuses a reference that gets a known answer wrong. It may be too slow for the sample.
pub(super) fn check_reference(cast: &Cast, input: &str, answer: &str) -> Result<(), Error> {
    let Some(reference) = cast.reference()? else { return Ok(()) };
    let time = cast.setup.reference_time_limit.unwrap_or(Duration::from_secs(2));
    let limits = Limits { time, ..cast.limits() };
    let attempt =
        Attempt { program: reference, limits, input, answer: Some(answer), trial: Trial::COLD };
    let load = Load::of(input, input.split_ascii_whitespace().count() as u64);
    match cast.assess(attempt)?.0.failure() {
        Some(failure) if !is_overload(&failure, load, false) => {
            Err(reference_fault(reference, &failure, input))
        }
        _ => Ok(()),
    }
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

impl<'a, S: Problem> FolderJudge<'a, S> {
    pub fn new(
        folder: &'a Folder<S>,
        solution: Arc<Program>,
        limits: Limits,
    ) -> Result<Self, Error> {
        let setup = folder.setup();
        if setup.reference.is_none() && setup.checker.is_none() && setup.interactor.is_none() {
            return Err(Error::new(format!(
                "{} has no reference, checker or interactor, so no answer could be checked",
                setup.name
            ))
            .with_hint("name a brute force in problem.toml, as in: reference = \"brute.py\""));
        }
        Ok(Self {
            folder,
            solution,
            limits,
            reach: Mutex::new(Reach::new(setup.reference_time_limit)),
            excused_crashes: AtomicU64::new(0),
            first_excused_crash: OnceLock::new(),
        })
    }

    fn reach(&self) -> MutexGuard<'_, Reach> {
        self.reach.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The jury's answer, if it is within reach.
    fn answer(&self, input: &str, items: u64, trial: Trial) -> Result<Option<String>, Error> {
        if let Some(answer) =
            self.folder.sample_answers.get().and_then(|answers| answers.get(input))
        {
            return Ok(Some(answer.clone()));
        }
        let Some(reference) = self.folder.cast.reference()? else { return Ok(Some(String::new())) };
        let load = Load::of(input, items);
        let Some(wait) = self.reach().wait_for(load, trial.patience) else { return Ok(None) };
        let started = std::time::Instant::now();
        let failure = match consult(&self.folder.cast, reference, input, wait, trial)? {
            _ if (trial.cancelled)() => return Ok(None),
            Ok((answer, took)) => {
                self.reach().note_answer(load, took);
                return Ok(Some(answer));
            }
            Err(failure) => failure,
        };
        let mut reach = self.reach();
        if !is_overload(&failure, load, reach.is_proven(load)) {
            return Err(reference_fault(reference, &failure, input));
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

    /// A checker that also rejects the reference shows the jury's fault, not the solution's.
    fn blame_jury(&self, attempt: Attempt) -> Result<(), Error> {
        let cast = &self.folder.cast;
        let Some(reference) = cast.reference()?.filter(|_| cast.setup.checker.is_some()) else {
            return Ok(());
        };
        match cast
            .assess(Attempt { program: reference, limits: cast.limits(), ..attempt })?
            .0
            .failure()
        {
            Some(failure) if failure.verdict == Verdict::WrongAnswer => {
                Err(reference_fault(reference, &failure, attempt.input))
            }
            _ => Ok(()),
        }
    }
}

impl<S: Problem> Judge<S::Input> for FolderJudge<'_, S> {
    fn judge(&self, input: &S::Input, trial: Trial) -> Result<Outcome, Error> {
        let items = self.folder.complexity(input).items();
        let input = self.folder.print(input);
        if let Some(reason) = self.folder.cast.objection(&input, trial)? {
            return Ok(Outcome::Skipped(reason));
        }
        let answer = self.answer(&input, items, trial)?;
        let limits = trial.leeway.apply(self.limits);
        let attempt = Attempt {
            program: &self.solution,
            limits,
            input: &input,
            answer: answer.as_deref(),
            trial,
        };
        let (outcome, _) = self.folder.cast.assess(attempt)?;
        if trial.cold
            && matches!(&outcome, Outcome::Failed(failure) if failure.verdict == Verdict::WrongAnswer)
        {
            self.blame_jury(attempt)?;
        }
        Ok(outcome)
    }

    fn is_costly(&self) -> bool {
        true
    }

    fn remarks(&self, found: bool) -> Remarks {
        let setup = self.folder.setup();
        let mut remarks = Remarks::default();
        for index in self.folder.variety.constant_generators() {
            remarks.warnings.push(format!(
                "the generator {} always prints the same input, so only one case was really tested; it gets a seed as its argument, and should use it",
                setup.generators[index].display()
            ));
        }
        if let Some(first) = self.first_excused_crash.get() {
            let count = text::counted(self.excused_crashes.load(Relaxed), "input");
            remarks.warnings.push(format!("the reference crashed on {count}, taken to be too large for it; the first was {first}"));
        }
        if found && setup.description.is_none() {
            remarks.notes.push("Without a description, an input cannot be edited safely; with one, it would be shrunk fully.".to_owned());
        }
        remarks
    }
}
