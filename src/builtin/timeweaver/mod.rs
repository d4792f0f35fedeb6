//! Timeweaver: paint a message so that it survives the loss of any row or column.

pub mod channel;
pub mod code;
mod drawing;
mod export;
mod generate;
mod in_process;
pub mod input;
mod mutants;
mod naive;
pub mod referee;
pub mod score;
mod shrink;

#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::io::{BufRead, Write};

use arbitrary::Unstructured;

use self::code::protocol::{self, FULL_SCORE_BITS};
use self::code::{MAX_BITS, TABLE};
use self::in_process::InProcess;
use self::input::{Input, Message};
use self::mutants::MUTANTS;
use super::contest::{Contest, Solve};
use super::target::{self, FuzzTarget, Solver};
use crate::engine::fuzz_bytes;
use crate::engine::judge::{BoxedJudge, Outcome};
use crate::{Complexity, Error, Problem, Scale, Shrinker};

pub struct Timeweaver;

impl Problem for Timeweaver {
    type Input = Input;

    fn name(&self) -> &str {
        "timeweaver"
    }

    fn generate(&self, bytes: &mut Unstructured, scale: Scale) -> Result<Input, Error> {
        Ok(generate::generate(bytes, scale))
    }

    fn parse(&self, text: &str) -> Result<Input, Error> {
        input::parse(text)
    }

    fn print(&self, input: &Input) -> String {
        input.to_string()
    }

    fn complexity(&self, input: &Input) -> Complexity {
        shrink::complexity(input)
    }

    fn shrink(&self, shrinker: &mut Shrinker<Input>) {
        shrink::shrink(shrinker);
    }

    fn look_again(&self, shrinker: &mut Shrinker<Input>) {
        shrink::look_again(shrinker);
    }

    /// Words are named only where they stand alone, since a program never sees them.
    fn describe_size(&self, input: &Input) -> String {
        let (count, noun) = match input.sendings.len() {
            0 => (input.words.len(), "word"),
            count => (count, "message"),
        };
        format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
    }

    fn shapes(&self, input: &Input) -> Vec<&'static str> {
        let messages: Vec<Message> = input.sendings.iter().map(|sending| sending.message).collect();
        let are_neighbours = |pair: &[Message]| {
            pair[0].inverted == pair[1].inverted
                && (pair[0].value ^ pair[1].value).is_power_of_two()
        };
        let shapes = [
            ("all zeros", messages.contains(&Message::plain(0))),
            ("all ones", messages.contains(&Message { inverted: true, value: 0 })),
            ("single bit", messages.iter().any(|one| !one.inverted && one.value.is_power_of_two())),
            ("neighbours", messages.windows(2).any(are_neighbours)),
            ("repeats", messages.iter().collect::<HashSet<_>>().len() < messages.len()),
        ];
        shapes.into_iter().filter_map(|(name, holds)| holds.then_some(name)).collect()
    }
}

impl FuzzTarget for Timeweaver {
    fn fuzz_input(&self, bytes: &[u8]) -> Result<Input, Error> {
        if fuzz_bytes::large_scale(bytes).is_some() {
            return fuzz_bytes::scaled_input(self, bytes);
        }
        Ok(generate::one_decode(&mut Unstructured::new(bytes)))
    }

    fn in_process(&self, solver: &Solver) -> Result<BoxedJudge<'_, Input>, Error> {
        Ok(Box::new(match solver {
            Solver::Fast => InProcess::Fast,
            Solver::Naive => InProcess::Naive,
            Solver::Mutant(name) => {
                let mutant = MUTANTS.into_iter().find(|(known, _)| known == name);
                let known = MUTANTS.map(|(name, _)| name);
                mutant.ok_or_else(|| target::unknown_mutant(self.name(), name, &known))?.1
            }
        }))
    }
}

impl Contest for Timeweaver {
    fn mutants(&self) -> Vec<&'static str> {
        MUTANTS.iter().map(|(name, _)| *name).collect()
    }

    fn solve(
        &self,
        how: Solve,
        input: &mut dyn BufRead,
        output: &mut dyn Write,
    ) -> Result<(), Error> {
        let bits = how.bits.unwrap_or(FULL_SCORE_BITS);
        if !(1..=MAX_BITS).contains(&bits) {
            return Err(Error::new(format!("--bits must be from 1 to {MAX_BITS}, not {bits}")));
        }
        let decode = |word: &[u8]| {
            if how.naive {
                naive::decode(bits, word)
            } else {
                code::decode::decode(&TABLE, bits, word)
            }
        };
        protocol::serve(bits, &|message| TABLE.codeword(message), &decode, input, output)
            .map_err(Error::new)
    }

    fn export(&self) -> String {
        export::submission()
    }
}

/// The outcome for a solution that can be given nothing of the input.
pub fn only_words() -> Outcome {
    Outcome::Skipped("the input has no message, and arbitrary words are not sent".to_owned())
}
