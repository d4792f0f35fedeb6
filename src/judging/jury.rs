//! Calls validators, checkers and interactors as testlib and Kattis do, and reads their rulings.

use std::collections::BTreeMap;

use super::Convention;
use super::cast::Cast;
use crate::Error;
use crate::base::text;
use crate::engine::judge::{Failure, Outcome, Pass, Trial, Verdict};
use crate::engine::limits::Limits;
use crate::program::{self, Breach, Exit, Interaction, Invocation, Program, Run};

const INPUT: &str = "input.txt";
const OUTPUT: &str = "output.txt";
const ANSWER: &str = "answer.txt";
const FEEDBACK: &str = "feedback/";
/// testlib's TOUT, kept where it is collected.
const TRANSCRIPT: &str = "feedback/tout.txt";
const JUDGE_MESSAGE: &str = "feedback/judgemessage.txt";
const NEXT_PASS: &str = "feedback/nextpass.in";
const MOST_PASSES: usize = 100;

/// One program's attempt at one input.
#[derive(Clone, Copy)]
pub(super) struct Attempt<'a> {
    pub program: &'a Program,
    pub limits: Limits,
    pub input: &'a str,
    /// The jury's answer: empty if it needs none, `None` if it is out of reach.
    pub answer: Option<&'a str>,
    pub trial: Trial<'a>,
}

/// What the jury keeps from one pass to the next.
type Feedback = BTreeMap<String, Vec<u8>>;

/// An error of the problem's own programs, with the input that shows it.
pub(super) fn fault(message: String, stderr: &str, input: &str) -> Error {
    Error::new(message).with_detail(format!(
        "{}on this input:\n{}",
        last_lines(stderr),
        text::abridge(input, 30, 200)
    ))
}

pub(super) fn last_lines(stderr: &str) -> String {
    text::ends(stderr, 12, 200)
}

impl Convention {
    fn accepting_exit(self) -> i32 {
        if self == Self::Testlib { 0 } else { 42 }
    }
}

impl Cast {
    fn checker(&self) -> Result<Option<std::sync::Arc<Program>>, Error> {
        self.setup.checker.as_ref().map(|call| self.built(&call.path)).transpose()
    }

    /// Why the validator refuses `input`, if there is one and it does.
    pub fn objection(&self, input: &str, trial: Trial) -> Result<Option<String>, Error> {
        let Some(call) = self.setup.validators.first() else { return Ok(None) };
        let validator = self.built(&call.path)?;
        let run = validator.run(input.as_bytes(), Invocation::new(self.limits()), trial)?;
        if let Some(failure) = run.failure().filter(|_| run.breach.is_some()) {
            return Err(fault(
                format!("the validator {} {}", validator.name, failure.message),
                &run.stderr,
                input,
            ));
        }
        let valid = Exit::Code(self.setup.convention.accepting_exit());
        let said =
            run.stderr.lines().chain(run.stdout.lines()).rfind(|line| !line.trim().is_empty());
        let reason = said.map_or_else(
            || format!("{}, where {valid} means valid", run.exit),
            |line| text::abridge(line, 1, 200),
        );
        Ok((run.exit != valid)
            .then(|| format!("the validator {} refuses it: {}", validator.name, reason.trim())))
    }

    /// Judges an attempt through all its passes. Also gives what a checker would be shown of it.
    pub fn assess(&self, attempt: Attempt) -> Result<(Outcome, String), Error> {
        let mut feedback = Feedback::new();
        let mut next_input = None;
        for pass in 1..=MOST_PASSES {
            let attempt =
                Attempt { input: next_input.as_deref().unwrap_or(attempt.input), ..attempt };
            let (mut outcome, output) = match &self.setup.interactor {
                Some(call) => {
                    self.interactive_pass(&*self.built(&call.path)?, attempt, &mut feedback)?
                }
                None => self.batch_pass(attempt, &mut feedback)?,
            };
            if let Outcome::Failed(failure) = &mut outcome {
                failure.expected = attempt.answer.unwrap_or_default().to_owned();
                if pass > 1 {
                    failure.message = format!("in pass {pass}: {}", failure.message);
                }
            }
            match feedback.remove(NEXT_PASS).filter(|_| matches!(outcome, Outcome::Passed(_))) {
                Some(next) => next_input = Some(String::from_utf8_lossy(&next).into_owned()),
                None => return Ok((outcome, output)),
            }
        }
        Err(fault(format!("the jury asked for more than {MOST_PASSES} passes"), "", attempt.input))
    }

    fn batch_pass(
        &self,
        attempt: Attempt,
        feedback: &mut Feedback,
    ) -> Result<(Outcome, String), Error> {
        let checker = self.checker()?;
        let checker = checker.as_deref();
        // A checker may accept an answer of any length.
        let invocation =
            Invocation::answering(attempt.limits, attempt.answer.filter(|_| checker.is_none()));
        let run = attempt.program.run(attempt.input.as_bytes(), invocation, attempt.trial)?;
        let outcome = match checker.filter(|_| attempt.answer.is_some() && run.failure().is_none())
        {
            Some(checker) => concluded(&run, self.check(checker, attempt, &run.stdout, feedback)?),
            None => run.outcome(attempt.answer.map(str::to_owned), self.setup.comparison),
        };
        Ok((outcome, run.stdout))
    }

    /// The checker's objection to `output`, if any.
    pub fn check(
        &self,
        checker: &Program,
        attempt: Attempt,
        output: &str,
        feedback: &mut Feedback,
    ) -> Result<Option<(Verdict, String)>, Error> {
        let mut files = jury_files(attempt, feedback);
        let (arguments, stdin) = match self.setup.convention {
            Convention::Testlib => {
                files.push((OUTPUT, output.as_bytes()));
                ([INPUT, OUTPUT, ANSWER], "")
            }
            Convention::Kattis => ([INPUT, ANSWER, FEEDBACK], output),
        };
        let run = checker.run(
            stdin.as_bytes(),
            self.jury_invocation(&arguments, &files),
            attempt.trial,
        )?;
        let ruling = self.ruling(("checker", checker), &run, Verdict::WrongAnswer, attempt.input);
        self.keep_feedback(run, feedback);
        ruling
    }

    fn interactive_pass(
        &self,
        interactor: &Program,
        attempt: Attempt,
        feedback: &mut Feedback,
    ) -> Result<(Outcome, String), Error> {
        let convention = self.setup.convention;
        let arguments = if convention == Convention::Testlib {
            [INPUT, TRANSCRIPT, ANSWER]
        } else {
            [INPUT, ANSWER, FEEDBACK]
        };
        let files = jury_files(attempt, feedback);
        let Interaction { solution, interactor: mut jury, interactor_ended_first, is_deadlock } =
            program::interact(
                (attempt.program, Invocation::new(attempt.limits)),
                (interactor, self.jury_invocation(&arguments, &files)),
                convention.accepting_exit(),
                attempt.trial,
            )?;
        let transcript =
            String::from_utf8_lossy(&jury.files.remove(TRANSCRIPT).unwrap_or_default())
                .into_owned();
        let ruling =
            self.ruling(("interactor", interactor), &jury, Verdict::ProtocolError, attempt.input);
        let has_lost_first = interactor_ended_first && !matches!(ruling, Ok(None));
        let ran_dry = !interactor_ended_first
            && ["EOFError", "NoSuchElementException"].iter().any(|sign| jury.stderr.contains(sign));
        self.keep_feedback(jury, feedback);
        let objection = if is_deadlock {
            let message = "the solution and the interactor each wait for the other: a line is missing, or was never flushed";
            Some((Verdict::ProtocolError, message.to_owned()))
        } else if let Some(failure) = solution.failure().filter(|_| !has_lost_first) {
            return Ok((failure.into(), transcript));
        } else if ruling.is_err() && ran_dry {
            Some((
                Verdict::ProtocolError,
                "the solution ended while the interactor was waiting for more".to_owned(),
            ))
        } else {
            ruling?
        };
        let objection = match self
            .checker()?
            .filter(|_| objection.is_none() && convention == Convention::Testlib)
        {
            Some(_) if attempt.answer.is_none() => {
                return Ok((solution.outcome(None, self.setup.comparison), transcript));
            }
            Some(checker) => self.check(&checker, attempt, &transcript, feedback)?,
            None => objection,
        };
        let outcome = match concluded(&solution, objection) {
            Outcome::Failed(failure) => Failure { actual: transcript.clone(), ..*failure }.into(),
            passed => passed,
        };
        Ok((outcome, transcript))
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

    /// `malformed` is the verdict for output that the jury could not read.
    fn ruling(
        &self,
        (role, program): (&str, &Program),
        run: &Run,
        malformed: Verdict,
        input: &str,
    ) -> Result<Option<(Verdict, String)>, Error> {
        let convention = self.setup.convention;
        let judge_message =
            run.files.get(JUDGE_MESSAGE).map(|bytes| String::from_utf8_lossy(bytes));
        let said = [judge_message.as_deref().unwrap_or_default(), &run.stderr, &run.stdout];
        let said = said.into_iter().find(|said| !said.trim().is_empty()).unwrap_or_default();
        // An uncaught exception exits with 1 too, and must not pass for "wrong answer".
        let code = match run.exit {
            Exit::Code(code) if run.breach.is_none() && !(code == 1 && run.has_crashed()) => {
                Some(code)
            }
            _ => None,
        };
        let verdict = match (convention, code) {
            _ if code == Some(convention.accepting_exit()) => return Ok(None),
            // 7 is partial credit; 4 and 8 are output that goes on too long or ends too soon.
            (Convention::Testlib, Some(1 | 7)) | (Convention::Kattis, Some(43)) => {
                Verdict::WrongAnswer
            }
            (Convention::Testlib, Some(2 | 4 | 8)) => malformed,
            _ => {
                let how = match run.failure() {
                    Some(failure)
                        if run.breach.is_some_and(|breach| breach != Breach::Cancelled) =>
                    {
                        failure.message
                    }
                    _ => format!("ended with {}", run.exit),
                };
                let error = fault(
                    format!("the {role} {} {how}, which is the jury's fault", program.name),
                    said,
                    input,
                );
                return Err(match (convention, code) {
                    (Convention::Testlib, Some(42 | 43)) => error
                        .with_hint("those are Kattis's exit codes: set convention = \"kattis\""),
                    (Convention::Kattis, Some(0)) => {
                        error.with_hint("Kattis's exit codes are 42 for accepted and 43 for wrong")
                    }
                    _ => error,
                });
            }
        };
        let words = text::tail(said, 3).split_whitespace().collect::<Vec<_>>().join(" ");
        Ok(Some((
            verdict,
            match text::abridge(&words, 1, 300).trim() {
                "" => format!("the {role} rejects it"),
                words => format!("the {role} says: {words}"),
            },
        )))
    }
}

fn jury_files<'a>(attempt: Attempt<'a>, feedback: &'a Feedback) -> Vec<(&'a str, &'a [u8])> {
    let given =
        [(INPUT, attempt.input), (ANSWER, attempt.answer.unwrap_or_default()), (FEEDBACK, "")];
    let kept = feedback.iter().map(|(name, content)| (name.as_str(), content.as_slice()));
    given.into_iter().map(|(name, content)| (name, content.as_bytes())).chain(kept).collect()
}

fn concluded(run: &Run, objection: Option<(Verdict, String)>) -> Outcome {
    match objection {
        Some((verdict, message)) => run.blame(verdict, message).into(),
        None => Outcome::Passed(Pass { compared: true, time: Some(run.cpu) }),
    }
}
