//! Watches a program run: a separate, instrumented build that reports its branches and comparisons.

pub(super) mod assembly;
mod coverage_map;
mod map;

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub(super) use coverage_map::CoverageMap;
pub(super) use map::Map;

use super::{Cancelled, Invocation, Program, Run};
use crate::Error;
use crate::engine::guide::{OutputSignature, Trace};
use crate::engine::judge::Trial;

pub(super) const C_PROBES: &str = include_str!("probes.c");
pub(super) const PYTHON_PROBES: &str = include_str!("banrye_probes.py");
pub(super) const PYTHON_REWRITER: &str = include_str!("rewrite.py");

/// Several times slower than the plain build, and no witness: what it does only suggests.
pub(crate) struct Tracer {
    program: Program,
    map: Map,
    /// By branch, over all runs.
    taken: Vec<AtomicBool>,
}

impl Program {
    pub fn can_be_traced(&self) -> bool {
        self.recipe.original.as_ref().is_some_and(|original| original.can_be_traced())
    }

    /// Builds its instrumented twin, which may take seconds. The error's message is one line.
    pub fn tracer(&self, cancelled: Cancelled) -> Result<Tracer, Error> {
        let original = self.recipe.original.as_ref().filter(|original| original.can_be_traced());
        let built = match original {
            Some(original) => original.traced(cancelled),
            None => Err(Error::new("only C, C++ and Python source can be")),
        };
        let (recipe, map) = built.map_err(|error| {
            let said = error.to_string();
            let is_cause = |line: &&str| {
                ["error", "Error", "undefined"].iter().any(|sign| line.contains(sign))
            };
            let cause = said.lines().find(is_cause).unwrap_or(error.message());
            Error::new(format!("{} cannot be instrumented: {}", self.name, cause.trim()))
        })?;
        let taken = map.branches.iter().map(|_| AtomicBool::new(false)).collect();
        Ok(Tracer { program: self.built_otherwise(recipe), map, taken })
    }
}

impl Tracer {
    /// The trace holds all that happened, even if the run crashed or was stopped.
    pub fn run(
        &self,
        input: &[u8],
        invocation: Invocation,
        trial: Trial,
    ) -> Result<(Run, Trace), Error> {
        let mut run = self.program.run(input, invocation, trial)?;
        let trace = Trace {
            was_stopped: run.breach.is_some(),
            has_crashed: run.breach.is_none() && run.failure().is_some(),
            memory: run.memory,
            answer: OutputSignature::of(&run.output).height,
            ..run.trace.take().unwrap_or_default()
        };
        for &(branch, _) in &trace.branches {
            self.taken[branch as usize].store(true, Relaxed);
        }
        Ok((run, trace))
    }

    /// The lines of the user's own file that no run has reached, in the functions that one has.
    pub fn lines_never_run(&self) -> Vec<RangeInclusive<u32>> {
        self.map.lines_never_run(|branch| self.taken[branch].load(Relaxed))
    }
}
