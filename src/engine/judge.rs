//! Verdicts, and the trait of whatever hands them out.

use std::fmt;
use std::time::Duration;

use super::guide::OutputSignature;
use super::limits::Limits;
use crate::Error;
use crate::base::picture::Picture;

/// Puts one solution to one input at a time, from any thread.
pub trait Judge<I>: Sync {
    /// An `Err` is never the solution's fault: it is the reference's, the checker's or the
    /// machine's.
    fn judge(&self, input: &I, trial: Trial) -> Result<Outcome, Error>;

    /// Whether a run starts a process, and so is worth a thread of its own.
    fn is_costly(&self) -> bool {
        false
    }

    /// Builds what a [thorough](Trial::is_thorough) trial needs, so that it comes out of no search's
    /// time. Says whether there is a sanitized build for such a trial to run.
    fn prepare_sanitizer(&self) -> bool {
        false
    }

    /// Adds what is too expensive for every failure to the one that is about to be shown: hints, or an
    /// excuse.
    fn explain(&self, _input: &I, _failure: &mut Failure) {}

    /// What a run adds to its summary, given whether anything was found.
    fn remarks(&self, _found: bool) -> Remarks {
        Remarks::default()
    }
}

pub type BoxedJudge<'a, I> = Box<dyn Judge<I> + 'a>;

#[derive(Clone, Debug, Default)]
pub struct Remarks {
    /// Sentences for people.
    pub notes: Vec<String>,
    /// Reasons to trust the run less.
    pub warnings: Vec<String>,
    /// Why a search that found nothing is no pass.
    pub doubt: Option<Error>,
    /// Further members of the run's JSON object.
    pub facts: serde_json::Map<String, serde_json::Value>,
}

/// The conditions of one judging. A judge passes it on to every program that it runs.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    /// Start programs afresh, as a real judge would.
    pub cold: bool,
    pub reference_timeout: ReferenceTimeout,
    pub leeway: Leeway,
    /// A run that passes is also put to the checks that need no answer.
    pub is_thorough: bool,
    /// Turns true when the outcome is no longer wanted; any outcome may then be returned.
    pub cancelled: &'a (dyn Fn() -> bool + Sync),
    /// Is asked while waiting for the right answer, and cancels the judging if it turns true.
    pub is_too_late: &'a (dyn Fn() -> bool + Sync),
}

impl Trial<'static> {
    pub const PLAIN: Self = Self {
        cold: false,
        reference_timeout: ReferenceTimeout::Brief,
        leeway: Leeway::Exact,
        is_thorough: false,
        cancelled: &|| false,
        is_too_late: &|| false,
    };

    /// For a single run whose outcome is final.
    pub const COLD: Self = Self {
        cold: true,
        reference_timeout: ReferenceTimeout::Full,
        cancelled: &crate::base::interrupt::is_requested,
        ..Self::PLAIN
    };
}

/// How long the right answer is worth waiting for, where the reference is slow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ReferenceTimeout {
    /// Only the solution's time is of interest.
    None,
    /// Another case would do as well.
    Brief,
    /// The solution has taken this long already, which is wasted if nothing checks it.
    Matching(Duration),
    /// Like inputs foretell that the answer takes no longer than this, whatever others of its size took.
    Foretold(Duration),
    /// A shrink step hangs on it.
    Long,
    /// This very input is the question.
    Full,
}

/// How shrinking bends the solution's limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leeway {
    Exact,
    /// A sliver of the time: enough to tell a hang from an answer on a small input.
    Hurried,
    /// More than the limits, so that what still fails is not on the edge, and replays.
    Generous,
}

impl Leeway {
    pub fn apply(self, limits: Limits) -> Limits {
        match self {
            Self::Exact => limits,
            Self::Hurried => Limits { time: limits.time.min(Duration::from_millis(250)), ..limits },
            Self::Generous => Limits {
                time: limits.time.mul_f64(1.5),
                memory: limits.memory.saturating_add(limits.memory / 16),
            },
        }
    }
}

/// Where two outputs part, as a byte offset in each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Parting {
    pub expected: usize,
    pub actual: usize,
}

pub enum Outcome {
    Passed(Pass),
    Failed(Box<Failure>),
    /// Nothing was tested, for this reason: a validator refused the input, say.
    Skipped(String),
}

#[derive(Clone, Copy, Debug)]
pub struct Pass {
    /// False if the solution ran alone, with nothing to check its answer against.
    pub compared: bool,
    /// The solution's CPU time, if it is a program.
    pub time: Option<Duration>,
    /// For a search that looks at what came back.
    pub answer: Option<OutputSignature>,
}

impl Pass {
    pub const UNCHECKED: Self = Self { compared: false, time: None, answer: None };
}

impl Outcome {
    /// A right answer from a function in this process.
    pub const AGREED: Self = Self::Passed(Pass { compared: true, ..Pass::UNCHECKED });

    /// The error to give if one input was to be judged, and its answer went unchecked.
    pub fn untested(&self) -> Option<Error> {
        let unchecked = "the solution runs within its limits, but no reference could finish, so the answer was not checked";
        match self {
            Self::Skipped(reason) => Some(Error::new(format!("it was not tested: {reason}"))),
            Self::Passed(Pass { compared: false, .. }) => Some(Error::new(unchecked).with_hint(
                "in problem.toml, `reference` names one and `reference-time-limit` gives it longer",
            )),
            Self::Passed(_) | Self::Failed(_) => None,
        }
    }

    pub fn failure(self) -> Option<Failure> {
        match self {
            Self::Failed(failure) => Some(*failure),
            Self::Passed(_) | Self::Skipped(_) => None,
        }
    }
}

impl From<Failure> for Outcome {
    fn from(failure: Failure) -> Self {
        Self::Failed(Box::new(failure))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    ProtocolError,
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::WrongAnswer => "wrong-answer",
            Self::RuntimeError => "runtime-error",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
            Self::ProtocolError => "protocol-error",
        })
    }
}

/// How a solution failed on one input.
#[derive(Clone, Debug)]
pub struct Failure {
    pub verdict: Verdict,
    /// The cause in one line: the first difference, the signal, the limit.
    pub message: String,
    pub expected: String,
    pub actual: String,
    /// Their bytes, where either is not UTF-8.
    pub bytes: Option<Box<[Vec<u8>; 2]>>,
    /// Where the two part, if it was a comparison that failed.
    pub parting: Option<Parting>,
    /// The end of the solution's standard error.
    pub stderr: String,
    /// In an interactive problem, what the two sides said.
    pub dialogue: String,
    /// Where or how it failed, free of anything that varies with the input. It tells failures
    /// with one verdict apart.
    pub site: Option<String>,
    pub hints: Vec<String>,
    /// For a judge that alone knows what to draw.
    pub picture: Option<Picture>,
    /// It was seen after a warm start, so only a cold one can vouch for it.
    pub was_warm: bool,
    pub check: Check,
    /// Why it may be the fault of the jury or the machine. It is then neither a finding nor a pass.
    pub excuse: Option<Error>,
}

/// What showed a failure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Check {
    /// The solution as it is, on the input as it is.
    #[default]
    Plain,
    /// A sanitized build that nobody asked for.
    Sanitized,
    /// Running the input's tests apart, so the expected output is only the solution's own.
    Apart,
}

impl Failure {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self {
            verdict,
            message: message.into(),
            expected: String::new(),
            actual: String::new(),
            bytes: None,
            parting: None,
            stderr: String::new(),
            dialogue: String::new(),
            site: None,
            hints: Vec::new(),
            picture: None,
            was_warm: false,
            check: Check::Plain,
            excuse: None,
        }
    }

    pub fn set_outputs(&mut self, expected: &[u8], actual: &[u8]) {
        let both = [expected, actual];
        [self.expected, self.actual] =
            both.map(|bytes| String::from_utf8_lossy(bytes).into_owned());
        let is_text = both.iter().all(|bytes| str::from_utf8(bytes).is_ok());
        self.bytes = (!is_text).then(|| Box::new(both.map(<[u8]>::to_vec)));
    }

    /// The expected output and the actual one, byte for byte.
    pub fn outputs(&self) -> [&[u8]; 2] {
        match self.bytes.as_deref() {
            Some([expected, actual]) => [expected, actual],
            None => [self.expected.as_bytes(), self.actual.as_bytes()],
        }
    }

    pub fn kind(&self) -> Kind {
        let excuse = self.excuse.as_ref().map(|_| "excused".to_owned());
        Kind { verdict: self.verdict, site: excuse.or_else(|| self.site.clone()) }
    }

    /// The error to give in its place, if it has an excuse.
    pub fn as_error(&self, input: &str) -> Option<Error> {
        let input = crate::base::text::abridge_input(input, 30, 200);
        let detail = format!("{}: {}\non this input:\n{input}", self.verdict, self.message);
        Some(self.excuse.clone()?.with_detail(detail))
    }
}

/// What two failures must share before they can be the same bug.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind {
    pub verdict: Verdict,
    pub site: Option<String>,
}
