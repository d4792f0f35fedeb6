//! A problem of nothing but stored tests, as `banrye test` has it. They are run as they are, whether
//! or not a description or a validator would allow them.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use arbitrary::Unstructured;

use super::Setup;
use super::case::Case;
use super::cast::Cast;
use super::contestant::Contestant;
use super::jury::{Answer, Assessment, Attempt};
use super::observation::Observation;
use super::oracle::Oracle;
use super::stored_tests::StoredTest;
use super::task::{Solution, Task};
use crate::base::text;
use crate::engine::judge::{BoxedJudge, Judge, Outcome, Remarks, Trial};
use crate::engine::limits::Limits;
use crate::program::{Program, Settings, Stretched};
use crate::{Complexity, Error, Problem, Scale, Shrinker};

pub(crate) struct TestsAlone(Oracle);

#[derive(Clone)]
pub(crate) struct Test {
    pub input: String,
    answer: Option<PathBuf>,
    /// Of the solution's run, once it has been judged.
    pub usage: OnceLock<Usage>,
}

#[derive(Clone, Default)]
pub(crate) struct Usage {
    pub cpu: Duration,
    pub memory: u64,
    pub stderr: String,
}

impl Test {
    pub fn read(stored: &StoredTest) -> Result<Self, Error> {
        let input = text::read_file(&stored.input)?;
        Ok(Self { input, answer: stored.answer.clone(), usage: OnceLock::new() })
    }

    fn tokens(&self) -> u64 {
        self.input.split_ascii_whitespace().count() as u64
    }
}

impl TestsAlone {
    pub fn new(setup: Setup, settings: Settings) -> Self {
        Self(Oracle::new(Cast::new(setup, settings)))
    }

    pub fn setup(&self) -> &Setup {
        &self.0.cast.setup
    }
}

impl Problem for TestsAlone {
    type Input = Test;

    fn name(&self) -> &str {
        &self.setup().name
    }

    fn generate(&self, _: &mut Unstructured, _: Scale) -> Result<Test, Error> {
        Err(Error::new("only stored tests are run"))
    }

    fn parse(&self, text: &str) -> Result<Test, Error> {
        Ok(Test { input: text.to_owned(), answer: None, usage: OnceLock::new() })
    }

    fn print(&self, test: &Test) -> String {
        test.input.clone()
    }

    fn complexity(&self, test: &Test) -> Complexity {
        Complexity::new(test.tokens())
    }

    /// No edit is known to keep the input valid.
    fn shrink(&self, _: &mut Shrinker<Test>) {}
}

impl Task for TestsAlone {
    fn limits(&self) -> Limits {
        self.setup().limits()
    }

    fn stretched(&self) -> Stretched {
        self.setup().stretched()
    }

    fn tests_left_out(&self) -> &[String] {
        &self.setup().left_out
    }

    fn judge(&self, solution: Solution) -> Result<BoxedJudge<'_, Test>, Error> {
        let Solution::Program(program, limits) = solution else {
            return Err(Error::new("only a built-in problem has built-in solvers")
                .with_hint("name a source file"));
        };
        Ok(Box::new(TestJudge(Contestant::new(&self.0, program, limits)?)))
    }

    fn observe(
        &self,
        program: &Arc<Program>,
        limits: Limits,
        test: &Test,
        trial: Trial,
    ) -> Result<Observation, Error> {
        self.0.cast.observe(Attempt::new(program, limits, &test.input, trial))
    }
}

struct TestJudge<'a>(Contestant<'a>);

impl Judge<Test> for TestJudge<'_> {
    fn judge(&self, test: &Test, trial: Trial) -> Result<Outcome, Error> {
        let Self(contestant) = self;
        let case = match &test.answer {
            Some(path) => Case::Answered(Answer::stored(text::read_file(path)?)),
            None => contestant.oracle.answer(&test.input, test.tokens(), trial)?,
        };
        let assessed = contestant.assess(&test.input, &case, trial)?;
        if let Ok(run) = &assessed {
            test.usage.get_or_init(|| Usage {
                cpu: run.cpu,
                memory: run.memory,
                stderr: run.stderr.clone(),
            });
        }
        let mut outcome = Assessment::outcome_of(assessed);
        if let Outcome::Failed(failure) = &mut outcome {
            if contestant.oracle.cast.setup.interactor.is_some() {
                contestant.add_dialogue(&test.input, &case, failure);
            }
            contestant.advise(failure);
            if test.answer.is_none() {
                contestant.oracle.audit_answer(&test.input, failure, trial);
            }
        }
        Ok(outcome)
    }

    fn is_costly(&self) -> bool {
        true
    }

    fn remarks(&self, found: bool) -> Remarks {
        self.0.remarks(found)
    }
}
