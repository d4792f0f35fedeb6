//! What can be fuzzed: inputs from raw bytes, and solvers that are judged in this process.

use crate::engine::fuzz_bytes::scaled_input;
use crate::engine::judge::BoxedJudge;
use crate::{Error, Problem};

/// The environment variable that puts a mutant in the fast solver's place.
const MUTANT_VARIABLE: &str = "BANRYE_MUTANT";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solver {
    Fast,
    Naive,
    Mutant(String),
}

impl Solver {
    /// The one that fuzzers run: the fast one, unless the environment names a mutant.
    #[expect(clippy::disallowed_methods, reason = "a fuzzer takes no flags of ours")]
    pub fn for_fuzzing() -> Self {
        match std::env::var(MUTANT_VARIABLE).ok().filter(|name| !name.is_empty()) {
            Some(name) => Self::Mutant(name.trim_start_matches("mutant:").to_owned()),
            None => Self::Fast,
        }
    }
}

pub trait FuzzTarget: Problem {
    /// The input that a fuzzer's bytes stand for.
    fn fuzz_input(&self, bytes: &[u8]) -> Result<Self::Input, Error> {
        scaled_input(self, bytes)
    }

    fn in_process(&self, solver: &Solver) -> Result<BoxedJudge<'_, Self::Input>, Error>;
}

/// The error for a mutant that is not among the `known` ones of `problem`.
pub(super) fn unknown_mutant(problem: &str, name: &str, known: &[&str]) -> Error {
    Error::new(format!("{problem} has no mutant named `{name}`"))
        .with_hint(format!("its mutants are {}", known.join(", ")))
}
