//! Built-in problems where a solution reads one input and prints one answer.

use std::io::{self, BufRead, Write};
use std::sync::Arc;

use crate::engine::compare::Comparison;
use crate::engine::judge::{Failure, Judge, Outcome, Trial};
use crate::engine::limits::Limits;
use crate::engine::panics;
use crate::picture::Picture;
use crate::program::{Invocation, Program};
use crate::task::{self, BoxedJudge, Solution, Solve, Task};
use crate::{Error, Problem, text};

/// A solver with one realistic bug.
pub(crate) struct Mutant<I> {
    pub name: &'static str,
    pub solve: fn(&I) -> String,
}

/// What came of handing an input to the fast solver as a stream.
pub(crate) enum Streamed {
    Answered(String),
    /// The input, left to [`Problem::parse`].
    Unread(Vec<u8>),
}

/// Answers are the text that a submission would print.
pub(crate) trait Batch: Problem<Input: 'static> {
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

impl<P: Batch> Task for P {
    fn limits(&self) -> Limits {
        self.statement_limits()
    }

    fn mutants(&self) -> Vec<&'static str> {
        self.mutant_solvers().iter().map(|mutant| mutant.name).collect()
    }

    fn check_answer(&self, input: &P::Input, answer: &str) -> Result<(), Error> {
        match Comparison::default().first_difference(answer, &self.reference(input)) {
            Some(difference) => Err(Error::new(format!(
                "the reference disagrees with the stored answer: {difference}"
            ))),
            None => Ok(()),
        }
    }

    fn judge(&self, solution: Solution) -> Result<BoxedJudge<'_, P::Input>, Error> {
        let solver = match solution {
            Solution::Fast => Solver::Fast,
            Solution::Naive => Solver::Naive,
            Solution::Mutant(name) => {
                let mutant = self.mutant_solvers().iter().find(|mutant| mutant.name == name);
                Solver::Mutant(mutant.ok_or_else(|| task::unknown_mutant(self, &name))?.solve)
            }
            Solution::Program(program, limits) => {
                return Ok(Box::new(Outside { problem: self, program, limits }));
            }
        };
        Ok(Box::new(InProcess { problem: self, solver }))
    }

    fn explain(&self, input: &P::Input, failure: &Failure) -> Option<Picture> {
        self.draw(input, failure)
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

    fn export(&self) -> Option<String> {
        Some(self.submission())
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

struct Outside<'a, P> {
    problem: &'a P,
    program: Arc<Program>,
    limits: Limits,
}

impl<P: Batch> Judge<P::Input> for Outside<'_, P> {
    fn judge(&self, input: &P::Input, trial: Trial) -> Result<Outcome, Error> {
        let expected = self.problem.reference(input);
        let invocation = Invocation::answering(trial.leeway.apply(self.limits), Some(&expected));
        let run = self.program.run(self.problem.print(input).as_bytes(), invocation, trial)?;
        Ok(run.outcome(Some(expected), Comparison::default()))
    }

    fn is_costly(&self) -> bool {
        true
    }
}
