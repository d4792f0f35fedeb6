//! Judges one program's attempt at one input: by comparing, or by a checker or an interactor, which
//! are called as testlib and Kattis call them.

mod credit;
mod files;
mod interactive;
mod ruling;
mod validate;

use std::collections::BTreeMap;
use std::time::Duration;

pub(crate) use self::credit::Credit;
pub(crate) use self::interactive::DEADLOCK;
use self::ruling::Ruling;
use super::cast::Cast;
use super::observation::Observation;
use super::{Call, Convention};
use crate::Error;
use crate::base::text;
use crate::engine::judge::{Failure, Outcome, Trial, Verdict};
use crate::engine::limits::Limits;
use crate::host::terminal;
use crate::program::{Invocation, Program, Run};

const INPUT: &str = "input.txt";
const OUTPUT: &str = "output.txt";
const ANSWER: &str = "answer.txt";
const FEEDBACK: &str = "feedback/";
const NEXT_PASS: &str = "feedback/nextpass.in";
const MOST_PASSES: usize = 100;

/// What an output is held against.
#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub bytes: Vec<u8>,
    pub origin: Origin,
    /// The CPU time that the reference spent on it, if it is the reference's.
    pub took: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// A file that came with the problem, read as text.
    Stored,
    /// What the reference printed.
    Output,
    /// What the interactor wrote to TOUT when it talked to the reference.
    Transcript,
    /// No real answer: it only fills the ANSWER file.
    StandIn,
    /// No real answer either: the checker gets the output that it is to judge in both files.
    Echo,
}

impl Answer {
    pub fn stored(text: String) -> Self {
        Self { bytes: text.into_bytes(), origin: Origin::Stored, took: Duration::ZERO }
    }

    pub fn stand_in(bytes: &[u8]) -> Self {
        Self { bytes: bytes.to_vec(), origin: Origin::StandIn, took: Duration::ZERO }
    }

    pub fn echo() -> Self {
        Self { origin: Origin::Echo, ..Self::stand_in(b"") }
    }

    fn real(&self) -> Option<&[u8]> {
        (!matches!(self.origin, Origin::StandIn | Origin::Echo)).then_some(&self.bytes)
    }
}

/// One program's attempt at one input.
#[derive(Clone, Copy)]
pub(crate) struct Attempt<'a> {
    pub program: &'a Program,
    pub limits: Limits,
    pub input: &'a str,
    /// With none, no checker is asked and nothing is compared.
    pub answer: Option<&'a Answer>,
    pub trial: Trial<'a>,
    /// The program's own arguments, and files for its working folder.
    pub arguments: &'a [&'a str],
    pub files: &'a [(&'a str, &'a [u8])],
    pub is_reference: bool,
    /// An interaction goes by way of banrye, which is slower, and a failure has its dialogue.
    pub records_dialogue: bool,
}

impl<'a> Attempt<'a> {
    /// With no answer, arguments or files.
    pub fn new(program: &'a Program, limits: Limits, input: &'a str, trial: Trial<'a>) -> Self {
        let (answer, arguments, files) = (None, &[], &[]);
        Self {
            program,
            limits,
            input,
            answer,
            trial,
            arguments,
            files,
            is_reference: false,
            records_dialogue: false,
        }
    }

    fn invocation(&self) -> Invocation<'a> {
        Invocation { arguments: self.arguments, files: self.files, ..Invocation::new(self.limits) }
    }
}

pub(crate) struct Assessment {
    pub outcome: Outcome,
    /// What a checker would be shown: the output, or the interactor's TOUT.
    pub output: Vec<u8>,
    /// The solution's, in its last pass.
    pub stderr: String,
    /// The most that any pass took.
    pub cpu: Duration,
    pub memory: u64,
    /// What the jury awarded, where it gave points in place of a plain yes.
    pub credit: Option<Credit>,
}

impl Assessment {
    fn of(run: Run, outcome: Outcome) -> Self {
        let Run { output, stderr, cpu, memory, .. } = run;
        Self { outcome, output, stderr, cpu, memory, credit: None }
    }

    /// The error is why the case was skipped.
    pub fn outcome_of(assessed: Result<Self, String>) -> Outcome {
        assessed.map_or_else(Outcome::Skipped, |assessment| assessment.outcome)
    }

    /// The jury's objection, as against a crash or a limit that was passed.
    pub fn rejection(&self) -> Option<&Failure> {
        match &self.outcome {
            Outcome::Failed(failure)
                if matches!(failure.verdict, Verdict::WrongAnswer | Verdict::ProtocolError) =>
            {
                Some(failure)
            }
            _ => None,
        }
    }
}

/// What the jury keeps from one pass to the next.
type Feedback = BTreeMap<String, Vec<u8>>;

/// An error of the problem's own programs, with the input that shows it.
pub(super) fn fault(message: String, stderr: &str, input: &str) -> Error {
    with_input(Error::new(message), stderr, input)
}

pub(super) fn with_input(error: Error, stderr: &str, input: &str) -> Error {
    error.with_detail(format!(
        "{}on this input:\n{}",
        last_lines(stderr),
        text::abridge_input(input, 30, 200)
    ))
}

pub(crate) fn last_lines(stderr: &str) -> String {
    terminal::ends(stderr, 12, 200)
}

pub(super) fn is_blank(output: &[u8]) -> bool {
    output.trim_ascii().is_empty()
}

impl Convention {
    fn accepting_exit(self) -> i32 {
        if self == Self::Testlib { 0 } else { 42 }
    }
}

impl Cast {
    /// Judges an attempt through all its passes.
    pub fn assess(&self, attempt: Attempt) -> Result<Assessment, Error> {
        let (mut assessment, passes) = self.run_passes(attempt)?;
        self.weigh_credit(attempt, passes, &mut assessment)?;
        if let Outcome::Failed(failure) = &mut assessment.outcome {
            let expected = attempt.answer.and_then(Answer::real).unwrap_or_default();
            failure.set_outputs(expected, &assessment.output);
            if passes > 1 {
                failure.message = format!("in pass {passes}: {}", failure.message);
            }
        }
        Ok(assessment)
    }

    /// What a program does, with no answer to hold it against. A dialogue leaves no output.
    pub fn observe(&self, attempt: Attempt) -> Result<Observation, Error> {
        let Assessment { outcome, mut output, .. } = self.assess(attempt)?;
        if self.setup.interactor.is_some() {
            output.clear();
        }
        Ok(Observation { outcome, output })
    }

    /// The last pass's assessment, and its number.
    fn run_passes(&self, attempt: Attempt) -> Result<(Assessment, usize), Error> {
        let mut feedback = Feedback::new();
        let mut next_input = None;
        let (mut cpu, mut memory) = (Duration::ZERO, 0);
        let most_passes = self.setup.most_passes.unwrap_or(MOST_PASSES);
        for pass in 1..=most_passes {
            let attempt =
                Attempt { input: next_input.as_deref().unwrap_or(attempt.input), ..attempt };
            let assessment = match &self.setup.interactor {
                Some(interactor) => self.interactive_pass(interactor, attempt, &mut feedback)?,
                None => self.batch_pass(attempt, &mut feedback)?,
            };
            (cpu, memory) = (cpu.max(assessment.cpu), memory.max(assessment.memory));
            let has_passed = matches!(assessment.outcome, Outcome::Passed(_));
            let next = feedback.remove(NEXT_PASS);
            let is_rejected =
                assessment.rejection().is_some_and(|it| !it.message.ends_with(DEADLOCK));
            if next.is_some() && is_rejected && self.setup.most_passes.is_some() {
                let message = "the jury both rejects the output and asks for another pass";
                return Err(fault(message.to_owned(), "", attempt.input));
            }
            match next.filter(|_| has_passed) {
                Some(next) => next_input = Some(String::from_utf8_lossy(&next).into_owned()),
                None => return Ok((Assessment { cpu, memory, ..assessment }, pass)),
            }
        }
        let message =
            format!("the jury asked for pass {}, but the limit is {most_passes}", most_passes + 1);
        Err(fault(message, "", attempt.input))
    }

    fn batch_pass(&self, attempt: Attempt, feedback: &mut Feedback) -> Result<Assessment, Error> {
        let checker = self.setup.checker.as_ref();
        // A checker may accept an answer of any length.
        let expected = attempt.answer.and_then(Answer::real).filter(|_| checker.is_none());
        let mut run = self.run_plainly(attempt, expected.map(<[u8]>::len))?;
        if let Some(checker) =
            checker.filter(|_| attempt.answer.is_some() && run.failure().is_none())
        {
            let ruling = self.check(checker, attempt, &run.output, feedback)?;
            return Ok(ruling.on(run));
        }
        // A stored answer in a legacy encoding was decoded, so its like must be too.
        let is_stored = attempt.answer.is_some_and(|answer| answer.origin == Origin::Stored);
        if is_stored && str::from_utf8(&run.output).is_err() {
            run.output = text::decode(&run.output).into_owned().into_bytes();
        }
        let outcome = run.outcome(expected, self.setup.comparison);
        Ok(Assessment::of(run, outcome))
    }

    /// Whether the checker would pass `output` outright.
    pub fn checker_accepts(&self, attempt: Attempt, output: &[u8]) -> bool {
        let mut feedback = Feedback::new();
        let ruling = self
            .setup
            .checker
            .as_ref()
            .map(|call| self.check(call, attempt, output, &mut feedback));
        matches!(ruling, Some(Ok(Ruling::Accepted(None) | Ruling::Valid)))
            && !feedback.contains_key(NEXT_PASS)
    }

    fn check(
        &self,
        call: &Call,
        attempt: Attempt,
        output: &[u8],
        feedback: &mut Feedback,
    ) -> Result<Ruling, Error> {
        let checker = self.built(&call.path)?;
        let briefing = self.brief(&checker, "checker", attempt.input);
        let mut files = briefing.among(&jury_files(attempt, feedback));
        if attempt.answer.is_some_and(|answer| answer.origin == Origin::Echo) {
            files.push((ANSWER, output));
        }
        let (arguments, stdin) = match self.setup.convention {
            Convention::Testlib => {
                files.push((OUTPUT, output));
                (call.after(&[INPUT, OUTPUT, ANSWER]), &[][..])
            }
            Convention::Kattis => (call.after(&[INPUT, ANSWER, FEEDBACK]), output),
        };
        let run = checker.run(stdin, self.jury_invocation(&arguments, &files), attempt.trial)?;
        let ruling = self.ruling(("checker", &checker), &run, Verdict::WrongAnswer, attempt.input);
        let ruling = ruling.map_err(|fault| {
            fault.with_more_detail(&format!(
                "and this output:\n{}",
                text::abridge(&String::from_utf8_lossy(output), 8, 200)
            ))
        });
        self.keep_feedback(run, feedback);
        ruling
    }

    fn jury_invocation<'a>(
        &self,
        arguments: &'a [&'a str],
        files: &'a [(&'a str, &'a [u8])],
    ) -> Invocation<'a> {
        Invocation { arguments, files, collect: Some(FEEDBACK), ..Invocation::new(self.limits()) }
    }

    fn keep_feedback(&self, run: Run, feedback: &mut Feedback) {
        if self.setup.convention == Convention::Kattis {
            *feedback = run.files;
        }
    }
}

fn jury_files<'a>(attempt: Attempt<'a>, feedback: &'a Feedback) -> Vec<(&'a str, &'a [u8])> {
    let answer = attempt.answer.map_or(&[][..], |answer| &answer.bytes);
    let given = [(INPUT, attempt.input.as_bytes()), (ANSWER, answer), (FEEDBACK, &[])];
    let kept = feedback.iter().map(|(name, content)| (name.as_str(), content.as_slice()));
    given.into_iter().chain(kept).collect()
}
