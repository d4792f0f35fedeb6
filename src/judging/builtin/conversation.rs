//! Reads one run's replies, and says how a bad one breaks the protocol.

use std::time::Duration;

use crate::Error;
use crate::base::picture::Picture;
use crate::base::text::{abridge, excerpt};
use crate::builtin::timeweaver::code::rows::Cells;
use crate::builtin::timeweaver::input::WIDEST;
use crate::builtin::timeweaver::referee::Stop;
use crate::engine::judge::{Failure, Verdict};
use crate::program::{Dialogue, Silence};

const FLUSH_HINT: &str = "end each reply with a newline and flush it before reading again: `endl` or \
    `fflush(stdout)` in C++, `flush=True` in Python, `flush()` in Java and Rust; and read a line at \
    a time, since the next comes only after the reply";

pub(super) type Reply<T> = Result<T, Fault>;

/// Why the judge stopped listening.
pub(super) enum Fault {
    /// What was awaited did not come.
    Silent(Silence, String),
    /// The kind of fault, and its cause.
    Malformed(&'static str, String),
    WrongMessage(String),
    Trouble(Error),
}

pub(super) struct Conversation<'a> {
    dialogue: Dialogue<'a>,
    /// The index of the message in hand, and the line that was sent for it.
    question: Option<(usize, String)>,
    /// What has come of the reply in hand.
    reply: String,
}

impl<'a> Conversation<'a> {
    pub fn new(dialogue: Dialogue<'a>) -> Self {
        Self { dialogue, question: None, reply: String::new() }
    }

    pub fn say(&mut self, line: &str) {
        self.reply.clear();
        self.dialogue.send(&format!("{line}\n"));
    }

    /// Sends the line that stands for the message at `index`.
    pub fn ask(&mut self, index: usize, line: &str) {
        self.question = Some((index, line.to_owned()));
        self.say(line);
    }

    pub fn length(&mut self) -> Reply<u32> {
        let line = self.line(|| "L".to_owned())?;
        line.parse().ok().filter(|bits| (1..=WIDEST).contains(bits)).ok_or_else(|| {
            let cause = format!("expected a number from 1 to {WIDEST}, got `{}`", excerpt(&line));
            Fault::Malformed("bad L", cause)
        })
    }

    /// The cells that hold 1.
    pub fn grid(&mut self) -> Reply<Cells> {
        self.square("grid", "bad grid", ['1', '0'])
    }

    pub fn painting(&mut self) -> Reply<Cells> {
        match self.square("painting", "bad painting", ['X', '.'])? {
            0 => {
                Err(Fault::Malformed("empty painting", "at least one cell must be `X`".to_owned()))
            }
            cells => Ok(cells),
        }
    }

    pub fn message(&mut self, expected: &str) -> Reply<()> {
        let answer = self.line(|| "the message".to_owned())?;
        if answer == expected { Ok(()) } else { Err(Fault::WrongMessage(answer)) }
    }

    /// Reads ten lines of ten marks, and gives the cells that hold the first mark.
    fn square(&mut self, name: &str, kind: &'static str, [set, clear]: [char; 2]) -> Reply<Cells> {
        let mut cells = 0;
        for row in 0..10 {
            let line = self.line(|| match row {
                0 => format!("the {name}"),
                _ => format!("row {} of the {name}", row + 1),
            })?;
            if line.len() != 10 || line.contains(|mark| mark != set && mark != clear) {
                let got = format!("`{}` of length {}", excerpt(&line), line.chars().count());
                let cause =
                    format!("row {} must be ten of `{set}` and `{clear}`, got {got}", row + 1);
                return Err(Fault::Malformed(kind, cause));
            }
            cells |=
                line.match_indices(set).map(|(column, _)| 1 << column).sum::<Cells>() << (10 * row);
        }
        Ok(cells)
    }

    /// The next line, without the spaces around it.
    fn line(&mut self, awaited: impl Fn() -> String) -> Reply<String> {
        let line = self.dialogue.read_line().map_err(Fault::Trouble)?;
        let line = line.map_err(|silence| Fault::Silent(silence, awaited()))?;
        self.reply.extend([&line, "\n"]);
        match line.trim_ascii() {
            "" => {
                let cause = format!("expected {}; the protocol allows no blank lines", awaited());
                Err(Fault::Malformed("blank line", cause))
            }
            line => Ok(line.to_owned()),
        }
    }

    /// Lets the program end after its last reply, and gives its CPU time.
    pub fn finish(self) -> Result<Duration, Stop> {
        let run = self.dialogue.finish()?;
        let failure = match (run.failure(), run.text().trim_ascii()) {
            (None, "") => return Ok(run.cpu),
            (Some(failure), _) => Failure {
                message: format!("after its last reply it {}", failure.message),
                ..failure
            },
            (None, extra) => {
                let cause = format!("`{}` follows the last reply", excerpt(extra));
                protocol_error(run.blame(Verdict::ProtocolError, cause), "extra output")
            }
        };
        Err(Stop::Failed(None, Box::new(failure)))
    }

    /// Ends the run at a fault.
    pub fn break_off(self, fault: Fault) -> Result<Stop, Error> {
        let unfinished = self.dialogue.unfinished_line();
        let run = self.dialogue.abandon()?;
        let blame = |kind, cause| protocol_error(run.blame(Verdict::ProtocolError, cause), kind);
        let (index, question) = self.question.unzip();
        let mut actual = self.reply;
        let failure = match fault {
            Fault::Trouble(error) => return Err(error),
            Fault::WrongMessage(answer) => {
                let failure = Failure { actual: answer, ..run.blame(Verdict::WrongAnswer, "") };
                return Ok(Stop::Misread(index.unwrap_or(0), Box::new(failure)));
            }
            Fault::Malformed(kind, cause) => blame(kind, cause),
            Fault::Silent(Silence::Ended, awaited) => {
                actual += &unfinished;
                let cause = || format!("it ended with exit code 0 before printing {awaited}");
                run.failure().unwrap_or_else(|| blame("early exit", cause()))
            }
            Fault::Silent(Silence::WaitingForInput, awaited) => {
                actual += &unfinished;
                let cause = match unfinished.as_str() {
                    "" => {
                        format!("it waits for input, but {awaited} was not printed or not flushed")
                    }
                    start => {
                        format!("it waits for input, but no newline follows `{}`", excerpt(start))
                    }
                };
                let mut failure = blame("reply never flushed", cause);
                failure.hints.push(FLUSH_HINT.to_owned());
                failure
            }
        };
        let picture = question.map(|question| exchange(&question, &actual));
        Ok(Stop::Failed(index, Box::new(Failure { actual, picture, ..failure })))
    }
}

fn protocol_error(failure: Failure, kind: &str) -> Failure {
    Failure {
        message: format!("{kind}: {}", failure.message),
        site: Some(kind.to_owned()),
        ..failure
    }
}

/// Shows the line that was sent, since an input does not spell a message at its full length.
fn exchange(question: &str, reply: &str) -> Picture {
    let mut picture = Picture::default();
    picture.line(format!("sent    {question}"));
    for (number, line) in abridge(reply, 10, 100).lines().enumerate() {
        picture.line(format!("{:8}{line}", if number == 0 { "reply" } else { "" }));
    }
    picture
}
