//! What a built-in from a real contest has beside its judge: mutants, and a submission.

use std::io::{BufRead, Write};

use super::target::FuzzTarget;
use crate::{Error, Problem};

pub trait Contest: FuzzTarget {
    /// The names that `mutant:NAME` takes, an easy one first.
    fn mutants(&self) -> Vec<&'static str>;

    /// Acts as a submission.
    fn solve(
        &self,
        how: Solve,
        input: &mut dyn BufRead,
        output: &mut dyn Write,
    ) -> Result<(), Error>;

    /// The fast solver as one Rust file that needs only std.
    fn export(&self) -> String;
}

/// The options of `banrye solve`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Solve {
    pub naive: bool,
    /// The message length to announce, for a problem that has one.
    pub bits: Option<u32>,
}

impl Solve {
    /// For a problem with no message length.
    pub fn refuse_bits(self, problem: &impl Problem) -> Result<(), Error> {
        self.bits.map_or(Ok(()), |_| {
            Err(Error::new(format!("--bits does not apply to {}", problem.name())))
        })
    }
}
