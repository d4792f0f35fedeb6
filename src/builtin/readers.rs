//! Banrye's own parsers as a problem, so that a fuzz artifact of theirs shrinks and replays like
//! any other. The input is any text; the rule is no panic, and what is printed reads back.

use arbitrary::Unstructured;

use super::contested::{Contested, with_contested};
use super::target::{FuzzTarget, Solver};
use crate::base::text;
use crate::description::Description;
use crate::engine::judge::{BoxedJudge, Failure, Judge, Outcome, Trial, Verdict};
use crate::engine::panics;
use crate::engine::search::cases;
use crate::engine::search::schedule::Size;
use crate::{Complexity, Error, Problem, Scale, Shrinker};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readers {
    Inputs,
    Descriptions,
    Statements,
}

impl Problem for Readers {
    type Input = String;

    fn name(&self) -> &str {
        match self {
            Self::Inputs => "parse",
            Self::Descriptions => "description",
            Self::Statements => "statement",
        }
    }

    fn generate(&self, bytes: &mut Unstructured, _: Scale) -> Result<String, Error> {
        Ok(text::decode(bytes.bytes(bytes.len())?).into_owned())
    }

    fn parse(&self, text: &str) -> Result<String, Error> {
        Ok(text.to_owned())
    }

    fn print(&self, text: &String) -> String {
        text.clone()
    }

    fn complexity(&self, text: &String) -> Complexity {
        Complexity::new(text.len() as u64)
    }

    fn shrink(&self, shrinker: &mut Shrinker<String>) {
        let length = shrinker.best().len();
        for width in (0..=length.max(1).ilog2()).rev().map(|power| 1 << power) {
            let mut from = 0;
            loop {
                let characters: Vec<char> = shrinker.best().chars().collect();
                let without = |start: usize| {
                    characters[..start]
                        .iter()
                        .chain(characters.iter().skip(start + width))
                        .collect()
                };
                match shrinker.attempt_first((from..characters.len()).step_by(width).map(without)) {
                    Some(passed_over) => from += passed_over * width,
                    None => break,
                }
            }
        }
    }

    fn look_again(&self, _: &mut Shrinker<String>) {}

    fn describe_size(&self, text: &String) -> String {
        text::counted(text.len() as u64, "byte")
    }
}

impl FuzzTarget for Readers {
    fn fuzz_input(&self, bytes: &[u8]) -> Result<String, Error> {
        self.generate(&mut Unstructured::new(bytes), Scale::within(0))
    }

    fn in_process(&self, solver: &Solver) -> Result<BoxedJudge<'_, String>, Error> {
        match solver {
            Solver::Fast => Ok(Box::new(*self)),
            _ => Err(self.takes_no_solution()),
        }
    }
}

impl Readers {
    pub const ALL: &[Self] = &[Self::Inputs, Self::Descriptions, Self::Statements];

    pub fn takes_no_solution(self) -> Error {
        Error::new(format!("`{}` fuzzes banrye's own parsers, and has no solutions", self.name()))
    }
}

impl Judge<String> for Readers {
    fn judge(&self, text: &String, _: Trial) -> Result<Outcome, Error> {
        let fault = panics::catch(|| {
            match self {
            Self::Inputs => (Contested::ALL.into_iter())
                .find_map(|built_in| with_contested!(built_in, task => round_trip(task, &task.parse(text).ok()?))),
            Self::Descriptions => {
                // What follows a `---` line is an input for the description above it.
                let (source, input) = text.split_once("\n---\n").unwrap_or((text, ""));
                let description = Description::compile(source).ok()?;
                let generated = [0, 4, 52].into_iter().map_while(|case| cases::case(description.source(), Size::Small, 0, case).ok());
                generated.chain(description.parse(input)).find_map(|input| round_trip(&description, &input))
            }
            Self::Statements => false_draft(text),
        }
        });
        Ok(match fault {
            Ok(fault) => fault.map_or(Outcome::AGREED, Outcome::from),
            Err(panic) => Outcome::Failed(panic),
        })
    }
}

/// A draft compiles, and refuses exactly the samples that it says it does.
fn false_draft(statement: &str) -> Option<Failure> {
    let draft = crate::statement::from_statement(statement, &[])
        .ok()
        .filter(|draft| !draft.input.is_empty())?;
    let message = match Description::compile(&draft.input) {
        Ok(description) => {
            let refused = draft
                .samples
                .iter()
                .enumerate()
                .filter(|(_, sample)| description.parse(&sample.input).is_err());
            let is_as_said =
                refused.map(|(index, _)| index).eq(draft.refused.iter().map(|(index, _)| *index));
            (!is_as_said).then(|| "the draft refuses other samples than it says".to_owned())?
        }
        Err(error) => format!("the draft does not compile: {}", error.message()),
    };
    Some(Failure { actual: draft.input, ..Failure::new(Verdict::WrongAnswer, message) })
}

fn round_trip<P: Problem>(problem: &P, input: &P::Input) -> Option<Failure> {
    let printed = problem.print(input);
    let (message, actual) = match problem.parse(&printed).map(|again| problem.print(&again)) {
        Ok(again) if again == printed => return None,
        Ok(again) => ("reads what it printed as another input".to_owned(), again),
        Err(error) => (format!("refuses what it printed: {}", error.message()), String::new()),
    };
    let failure = Failure::new(Verdict::WrongAnswer, format!("{} {message}", problem.name()));
    Some(Failure { expected: printed, actual, ..failure })
}
