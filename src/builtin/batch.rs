//! Built-in problems where a solution reads one input and prints one answer.

use std::io::{self, BufRead, Write};

use super::contest::{Contest, Solve};
use super::target::{self, FuzzTarget};
use crate::base::picture::Picture;
use crate::base::text;
use crate::engine::compare::Comparison;
use crate::engine::judge::{BoxedJudge, Failure, Judge, Outcome, Trial};
use crate::engine::limits::Limits;
use crate::engine::panics;
use crate::{Error, Problem};

/// A solver with one realistic bug.
pub struct Mutant<I> {
    pub name: &'static str,
    pub solve: fn(&I) -> String,
}

/// What came of handing an input to the fast solver as a stream.
pub enum Streamed {
    Answered(String),
    /// The input, left to [`Problem::parse`].
    Unread(Vec<u8>),
}

/// Answers are the text that a submission would print.
pub trait Batch: Problem<Input: 'static> {
    fn statement_limits(&self) -> Limits;

    /// The statement, transcribed.
    fn naive(&self, input: &Self::Input) -> String;

    /// Whether the naive solver answers this input in a few milliseconds.
    fn naive_is_quick(&self, input: &Self::Input) -> bool;

    /// The reference for inputs that are too large for the naive solver.
    fn textbook(&self, input: &Self::Input) -> String;

    fn fast(&self, input: &Self::Input) -> String;

    /// The fast solver with a reader of its own, which may leave any input unread.
    fn stream(&self, input: &mut dyn BufRead) -> io::Result<Streamed>;

    /// Further checks of the fast solver, whose answer was `expected`: every vector path, and
    /// metamorphic relations.
    fn cross_check(&self, input: &Self::Input, expected: &str) -> Option<Failure>;

    /// An easy one first.
    fn mutant_solvers(&self) -> &'static [Mutant<Self::Input>];

    fn draw(&self, input: &Self::Input, failure: &Failure) -> Option<Picture>;

    fn submission(&self) -> String;

    fn reference(&self, input: &Self::Input) -> String {
        if self.naive_is_quick(input) { self.naive(input) } else { self.textbook(input) }
    }
}

impl<P: Batch> FuzzTarget for P {
    fn in_process(&self, solver: &target::Solver) -> Result<BoxedJudge<'_, P::Input>, Error> {
        let solver = match solver {
            target::Solver::Fast => Solver::Fast,
            target::Solver::Naive => Solver::Naive,
            target::Solver::Mutant(name) => {
                let mutant = self.mutant_solvers().iter().find(|mutant| mutant.name == name);
                let unknown = || target::unknown_mutant(self.name(), name, &mutant_names(self));
                Solver::Mutant(mutant.ok_or_else(unknown)?.solve)
            }
        };
        Ok(Box::new(InProcess { problem: self, solver }))
    }
}

fn mutant_names(problem: &impl Batch) -> Vec<&'static str> {
    problem.mutant_solvers().iter().map(|mutant| mutant.name).collect()
}

impl<P: Batch> Contest for P {
    fn mutants(&self) -> Vec<&'static str> {
        mutant_names(self)
    }

    fn solve(
        &self,
        how: Solve,
        input: &mut dyn BufRead,
        output: &mut dyn Write,
    ) -> Result<(), Error> {
        how.refuse_bits(self)?;
        let streamed = if how.naive {
            let mut bytes = Vec::new();
            input.read_to_end(&mut bytes).map(|_| Streamed::Unread(bytes))
        } else {
            self.stream(input)
        };
        let unreadable = |cause| Error::new(format!("cannot read the input: {cause}"));
        let answer = match streamed.map_err(unreadable)? {
            Streamed::Answered(answer) => answer,
            Streamed::Unread(bytes) => {
                let input = self.parse(&text::decode(&bytes))?;
                if how.naive { self.naive(&input) } else { self.fast(&input) }
            }
        };
        output
            .write_all(answer.as_bytes())
            .map_err(|cause| Error::new(format!("cannot write the answer: {cause}")))
    }

    fn export(&self) -> String {
        self.submission()
    }
}

enum Solver<I> {
    Fast,
    Naive,
    Mutant(fn(&I) -> String),
}

struct InProcess<'a, P: Batch> {
    problem: &'a P,
    solver: Solver<P::Input>,
}

impl<P: Batch> Judge<P::Input> for InProcess<'_, P> {
    fn judge(&self, input: &P::Input, _: Trial) -> Result<Outcome, Error> {
        let problem = self.problem;
        let expected = match self.solver {
            Solver::Naive if !problem.naive_is_quick(input) => {
                return Ok(Outcome::Skipped("too large for the naive solver".to_owned()));
            }
            // Against itself it could not fail.
            Solver::Naive => problem.textbook(input),
            Solver::Fast | Solver::Mutant(_) => problem.reference(input),
        };
        let judged = panics::catch(|| {
            let actual = match self.solver {
                Solver::Fast => problem.fast(input),
                Solver::Naive => problem.naive(input),
                Solver::Mutant(solve) => solve(input),
            };
            if actual != expected {
                return Comparison::default().outcome(expected.clone(), actual);
            }
            let further =
                matches!(self.solver, Solver::Fast).then(|| problem.cross_check(input, &expected));
            further.flatten().map_or(Outcome::AGREED, Outcome::from)
        });
        Ok(judged.unwrap_or_else(|panic| Failure { expected, ..*panic }.into()))
    }
}
