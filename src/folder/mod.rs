//! A user's own problem: a description or a generator, a reference, and perhaps a checker.

mod cast;
mod generator;
mod judge;
mod jury;
mod manifest;
mod plain;
mod reach;
mod setup;

pub(crate) use manifest::MANIFEST;
pub(crate) use plain::PlainText;
pub(crate) use setup::{Convention, DescriptionText, Setup};

use std::collections::HashMap;
use std::io::{BufRead, Write};
use std::path::Path;
use std::sync::OnceLock;

use arbitrary::Unstructured;

use self::cast::Cast;
use self::generator::Variety;
use self::judge::FolderJudge;
use crate::engine::judge::{Failure, Trial};
use crate::engine::limits::Limits;
use crate::picture::Picture;
use crate::program::Settings;
use crate::task::{BoxedJudge, Solution, Solve, Task};
use crate::{Complexity, Error, Problem, Scale, Shrinker, disk, text};

/// `S` knows the inputs' structure: a description, or plain text if there is none.
pub(crate) struct Folder<S> {
    structure: S,
    cast: Cast,
    variety: Variety,
    /// By the sample's input, as printed.
    sample_answers: OnceLock<HashMap<String, String>>,
}

impl<S: Problem> Folder<S> {
    /// Builds nothing yet: `gen` and `validate` need few of the programs.
    pub fn new(structure: S, setup: Setup, settings: Settings) -> Self {
        Self {
            structure,
            cast: Cast::new(setup, settings),
            variety: Variety::default(),
            sample_answers: OnceLock::new(),
        }
    }

    fn setup(&self) -> &Setup {
        &self.cast.setup
    }

    /// Reads a sample, and holds the description, the validator and the reference to it.
    fn read_sample(&self, path: &Path) -> Result<(S::Input, Option<String>), Error> {
        let source = text::read_file(path)?;
        let input = self.parse(&source).map_err(|error| {
            text::point_at(error, &source).with_hint(
                "this sample does not fit the description; correct either, or remove the sample",
            )
        })?;
        self.vet(&input)?;
        let answer = disk::answer_beside(path).map(|path| text::read_file(&path)).transpose()?;
        if let Some(answer) = &answer {
            self.check_answer(&input, answer)?;
        }
        Ok((input, answer))
    }
}

impl<S: Problem> Problem for Folder<S> {
    type Input = S::Input;

    fn name(&self) -> &str {
        &self.setup().name
    }

    fn generate(&self, bytes: &mut Unstructured, scale: Scale) -> Result<S::Input, Error> {
        match &self.setup().description {
            Some(description) if self.setup().generators.is_empty() => {
                self.structure.generate(bytes, scale).map_err(|error| description.locate(error))
            }
            _ => generator::generate(self, bytes),
        }
    }

    fn parse(&self, text: &str) -> Result<S::Input, Error> {
        self.structure.parse(text)
    }

    fn print(&self, input: &S::Input) -> String {
        self.structure.print(input)
    }

    fn complexity(&self, input: &S::Input) -> Complexity {
        self.structure.complexity(input)
    }

    fn shrink(&self, shrinker: &mut Shrinker<S::Input>) {
        self.structure.shrink(shrinker);
    }

    fn look_again(&self, shrinker: &mut Shrinker<S::Input>) {
        self.structure.look_again(shrinker);
    }

    fn describe_size(&self, input: &S::Input) -> String {
        self.structure.describe_size(input)
    }

    fn shapes(&self, input: &S::Input) -> Vec<&'static str> {
        self.structure.shapes(input)
    }
}

impl<S: Problem> Task for Folder<S> {
    fn limits(&self) -> Limits {
        self.setup().limits()
    }

    fn mutants(&self) -> Vec<&'static str> {
        Vec::new()
    }

    fn prepare(&self) -> Result<(), Error> {
        self.cast.build_all()
    }

    fn samples(&self) -> Result<Vec<S::Input>, Error> {
        let mut inputs = Vec::new();
        let mut answers = HashMap::new();
        for path in &self.setup().samples {
            let (input, answer) =
                self.read_sample(path).map_err(|error| error.in_file(path.display()))?;
            answers.extend(answer.map(|answer| (self.print(&input), answer)));
            inputs.push(input);
        }
        self.sample_answers.get_or_init(|| answers);
        Ok(inputs)
    }

    fn vet(&self, input: &S::Input) -> Result<(), Error> {
        let objection = self.cast.objection(&self.print(input), Trial::COLD)?;
        objection.map_or(Ok(()), |reason| Err(Error::new(reason)))
    }

    fn knows_valid_inputs(&self) -> bool {
        self.setup().description.is_some() || self.setup().validator.is_some()
    }

    fn check_answer(&self, input: &S::Input, answer: &str) -> Result<(), Error> {
        judge::check_reference(&self.cast, &self.print(input), answer)
    }

    fn judge(&self, solution: Solution) -> Result<BoxedJudge<'_, S::Input>, Error> {
        let Solution::Program(program, limits) = solution else {
            return Err(Error::new(format!(
                "{} is your own problem, so it has no built-in solvers",
                self.name()
            ))
            .with_hint("name the solution to test, such as sol.cpp, or give --cmd"));
        };
        Ok(Box::new(FolderJudge::new(self, program, limits)?))
    }

    fn explain(&self, _: &S::Input, _: &Failure) -> Option<Picture> {
        None
    }

    fn solve(
        &self,
        how: Solve,
        input: &mut dyn BufRead,
        output: &mut dyn Write,
    ) -> Result<(), Error> {
        how.refuse_bits(self)?;
        let mut bytes = Vec::new();
        input
            .read_to_end(&mut bytes)
            .map_err(|cause| Error::new(format!("cannot read the input: {cause}")))?;
        let input = self.parse(&text::decode(&bytes))?;
        self.vet(&input)?;
        let answer = judge::reference_answer(&self.cast, &self.print(&input))?;
        output
            .write_all(answer.as_bytes())
            .map_err(|cause| Error::new(format!("cannot write the answer: {cause}")))
    }

    fn export(&self) -> Option<String> {
        None
    }
}
