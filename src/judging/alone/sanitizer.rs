//! Runs the sanitized twin of a C or C++ solution, which is built in the background.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::Error;
use crate::base::{interrupt, text};
use crate::engine::compare::tokens;
use crate::engine::judge::{Check, Failure, Remarks, Verdict};
use crate::engine::limits::Limits;
use crate::judging::cast::Cast;
use crate::judging::jury::Attempt;
use crate::program::{self, Program};

/// Most wrong solutions fall sooner, and the compiler would only be in their way.
const HEAD_START: Duration = Duration::from_secs(1);
/// How long a finding that looks like undefined behaviour waits for the twin.
const LONGEST_WAIT: Duration = Duration::from_secs(8);
const POLL: Duration = Duration::from_millis(5);
/// What the checks cost in time and in memory. Passing either limit is no finding.
const OVERHEAD: u32 = 4;

pub(crate) struct Sanitizer {
    plain: Arc<Program>,
    created: Instant,
    twin: Arc<Twin>,
    builder: OnceLock<JoinHandle<()>>,
    runs: AtomicU64,
    /// What it met on an input where the plain build passed.
    harmless: OnceLock<String>,
}

#[derive(Default)]
struct Twin {
    /// `None` for a program that has no twin.
    built: OnceLock<Option<Result<Program, Error>>>,
    is_unwanted: AtomicBool,
}

impl Sanitizer {
    pub fn new(plain: &Arc<Program>) -> Self {
        Self {
            plain: Arc::clone(plain),
            created: Instant::now(),
            twin: Arc::default(),
            builder: OnceLock::new(),
            runs: AtomicU64::new(0),
            harmless: OnceLock::new(),
        }
    }

    /// Waits for the twin's build, so that it comes out of no search's time.
    pub fn prepare(&self) {
        self.twin_within(Duration::MAX);
    }

    /// Undefined behaviour on an input that the plain build passed, as a failure.
    pub fn accuse(&self, cast: &Cast, attempt: Attempt) -> Result<Option<Failure>, Error> {
        let Some(twin) = self.twin_within(Duration::MAX) else { return Ok(None) };
        let Some(mut failure) = self.run(twin, cast, attempt)? else { return Ok(None) };
        failure.check = Check::Sanitized;
        failure.hints.push(format!(
            "this is undefined behaviour, met by a sanitized build ({}); the plain build may get away with it, as it did here",
            twin.toolchain().unwrap_or_default()
        ));
        Ok(Some(failure))
    }

    /// The same, for a warning and no more.
    pub fn sample(&self, cast: &Cast, attempt: Attempt) {
        if self.created.elapsed() >= HEAD_START
            && self.harmless.get().is_none()
            && (self.builder.get().is_some() || !program::is_compiling())
            && let Some(twin) = self.twin_within(Duration::ZERO)
            && let Ok(Some(failure)) = self.run(twin, cast, attempt)
        {
            let input = text::excerpt(&attempt.input.trim_end().replace('\n', " / "));
            let _ = self.harmless.set(format!("{}, on \"{input}\"", failure.message));
        }
    }

    /// Adds what the twin has to say of a wrong answer or a crash.
    pub fn explain(&self, cast: &Cast, attempt: Attempt, failure: &mut Failure) {
        let is_suspect = match failure.verdict {
            _ if failure.check != Check::Plain => return,
            Verdict::RuntimeError => {
                failure.site.as_ref().is_some_and(|site| site.starts_with("SIG"))
            }
            Verdict::WrongAnswer | Verdict::ProtocolError => {
                looks_undefined(attempt.input, failure)
            }
            Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => return,
        };
        let twin = if is_suspect { self.twin_within(LONGEST_WAIT) } else { self.ready() };
        if let Some(Ok(Some(found))) = twin.map(|twin| self.run(twin, cast, attempt)) {
            failure
                .hints
                .push(format!("on this input, a sanitized build reports {}", found.message));
        }
    }

    pub fn add_remarks(&self, is_essential: bool, remarks: &mut Remarks) {
        remarks.warnings.extend(self.harmless.get().map(|report| {
            format!("a sanitized build met undefined behaviour that the plain one got away with: {report}; --sanitize makes it a finding")
        }));
        match self.twin.built.get().filter(|_| is_essential) {
            Some(Some(Ok(_))) => remarks.notes.push(format!(
                "A sanitized build looked for undefined behaviour in {}.",
                text::counted(self.runs.load(Relaxed), "run")
            )),
            Some(Some(Err(error))) => remarks.warnings.push(format!(
                "undefined behaviour was not looked for, as there is no sanitized build: {error}"
            )),
            _ => {}
        }
    }

    fn run(&self, twin: &Program, cast: &Cast, attempt: Attempt) -> Result<Option<Failure>, Error> {
        let Limits { time, memory } = attempt.limits;
        let limits = Limits {
            time: time.saturating_mul(OVERHEAD),
            memory: memory.saturating_mul(OVERHEAD.into()),
        };
        self.runs.fetch_add(1, Relaxed);
        let failure = cast.assess(Attempt { program: twin, limits, ..attempt })?.outcome.failure();
        // Its frames are larger, so it may overflow a stack that is ample for the plain build.
        let is_undefined = |failure: &Failure| {
            failure.verdict == Verdict::RuntimeError
                && ["Sanitizer", ": runtime error: "]
                    .iter()
                    .any(|sign| failure.stderr.contains(sign))
                && failure.site.as_deref() != Some("stack-overflow")
        };
        Ok(failure.filter(is_undefined))
    }

    fn ready(&self) -> Option<&Program> {
        self.twin.built.get()?.as_ref()?.as_ref().ok()
    }

    /// Starts the build if need be, and gives it `wait` to end.
    fn twin_within(&self, wait: Duration) -> Option<&Program> {
        let builder = self.builder.get_or_init(|| {
            let (plain, twin) = (Arc::clone(&self.plain), Arc::clone(&self.twin));
            thread::spawn(move || {
                let cancelled = || twin.is_unwanted.load(Relaxed) || interrupt::is_requested();
                twin.built.get_or_init(|| plain.sanitized(&cancelled));
            })
        });
        let started = Instant::now();
        while !builder.is_finished() && started.elapsed() < wait {
            thread::sleep(POLL);
        }
        self.ready()
    }
}

impl Drop for Sanitizer {
    fn drop(&mut self) {
        self.twin.is_unwanted.store(true, Relaxed);
        // The compiler must not outlive the run.
        let _ = self.builder.take().map(JoinHandle::join);
    }
}

/// A shrunk failure that still has long numbers, or many, smells of an overflow or an overrun.
fn looks_undefined(input: &str, failure: &Failure) -> bool {
    const LONG_NUMBER: usize = 5;
    const MANY_BYTES: usize = 200;
    let has_long_number = |text: &str| {
        tokens(text.as_bytes()).any(|token| {
            let digits = token.strip_prefix(b"-").unwrap_or(token);
            digits.len() >= LONG_NUMBER && digits.iter().all(u8::is_ascii_digit)
        })
    };
    input.len() > MANY_BYTES
        || [input, &failure.expected, &failure.actual].into_iter().any(has_long_number)
}
