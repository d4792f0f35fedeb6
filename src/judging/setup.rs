//! Everything that defines a user's problem, from `problem.toml`, flags or a package.

use std::path::PathBuf;
use std::time::Duration;

use super::Call;
use super::stored_tests::StoredTest;
use crate::Error;
use crate::base::error::Position;
use crate::description::Description;
use crate::engine::compare::Comparison;
use crate::engine::limits::Limits;
use crate::host::terminal;
use crate::program::{Declarations, Settings, Stretched};
use crate::statement::doubt::Doubt;

const DEFAULT_LIMITS: Limits = Limits::new(2, 1024);

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Setup {
    pub name: String,
    pub description: Option<DescriptionText>,
    pub reference: Option<PathBuf>,
    /// The reference that the folder has without naming it.
    pub found_reference: Option<PathBuf>,
    pub checker: Option<Call>,
    /// The checker is an answer file, which needs no answer to tell whether an output is valid.
    pub has_answer_file: bool,
    /// It seeks no optimum, so only an output which says that there is no answer needs the reference.
    pub takes_any_valid: bool,
    /// An input is valid if all of them accept it.
    pub validators: Vec<Call>,
    pub interactor: Option<Call>,
    pub convention: Convention,
    pub comparison: Comparison,
    /// An accepted answer is right whatever it scores.
    pub takes_any_credit: bool,
    /// Programs use these files in place of the standard streams.
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub generators: Vec<Call>,
    /// Folders of headers that its own programs need.
    pub include: Vec<PathBuf>,
    /// What a package says of its programs.
    pub declarations: Declarations,
    /// What a package promises its jury, where it says.
    pub jury_time: Option<Duration>,
    pub jury_memory: Option<u64>,
    /// How often the jury may have a solution run on one test, if the package says.
    pub most_passes: Option<usize>,
    pub samples: Vec<StoredTest>,
    /// What seems to be a stored test and is not run, each with the reason.
    pub left_out: Vec<String>,
    /// Conditions of the statement that the description does not state.
    pub unconfirmed: Vec<String>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    /// The limits that its judge stretches for slower languages.
    pub stretch: Vec<Resource>,
    pub reference_time_limit: Option<Duration>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Resource {
    Time,
    Memory,
}

/// How checkers, validators and interactors are called.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Convention {
    #[default]
    Testlib,
    Kattis,
}

/// A description, and where it stands in the file that it came from.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct DescriptionText {
    pub source: String,
    pub file: String,
    pub lines_above: usize,
    /// Characters before it on its first line.
    pub indent: usize,
}

impl DescriptionText {
    pub fn compile(&self) -> Result<Description, Error> {
        Description::compile(&self.source).map_err(|error| self.locate(error))
    }

    /// Restates an error in the description as one in its file.
    pub fn locate(&self, error: Error) -> Error {
        let file = if self.file.is_empty() { "the description" } else { &self.file };
        let error = terminal::point_at(error, &self.source).in_file(file);
        match error.position() {
            Some(Position { line, column }) => {
                let column = column + if line == 1 { self.indent } else { 0 };
                error.at(Position { line: line + self.lines_above, column })
            }
            None => error,
        }
    }
}

impl Setup {
    /// Whether anything can tell a right answer to a new input.
    pub fn checks_answers(&self) -> bool {
        self.reference.is_some() || self.checker.is_some() || self.interactor.is_some()
    }

    /// Whether the reference is an answer file, which may never end even on the least input.
    pub fn enumerates(&self) -> bool {
        self.has_answer_file && self.reference.as_ref() == self.checker.as_ref().map(|it| &it.path)
    }

    /// For settings that do less than they seem to.
    pub fn warnings(&self) -> Vec<String> {
        let has_files = self.input_file.is_some() || self.output_file.is_some();
        let idle_files = (has_files && self.interactor.is_some()).then(|| {
            "an interactor talks on the standard streams, so the named files are not used"
                .to_owned()
        });
        let unset = self.doubts().filter(|(_, doubt)| matches!(doubt, Doubt::Key { .. }));
        let left_out = self.left_out.iter().map(|test| format!("left out {test}"));
        idle_files
            .into_iter()
            .chain(unset.map(|(entry, _)| entry.to_owned()))
            .chain(left_out)
            .collect()
    }

    /// `settings`, with what its own programs need.
    pub fn settings_over(&self, mut settings: Settings) -> Settings {
        let is_new = |folder: &&PathBuf| !settings.include.contains(folder);
        let headers: Vec<_> = self.include.iter().filter(is_new).cloned().collect();
        settings.include.extend(headers);
        settings.languages.declarations = self.declarations.clone();
        settings
    }

    pub fn lax_tolerance(&self) -> Option<Error> {
        let error =
            self.comparison.tolerance.map(|it| it.relative).filter(|&error| error >= 1.0)?;
        let power = error.log10().round().max(1.0);
        let doubt = Error::new(format!("a tolerance of {error:e} lets almost any number pass"));
        Some(doubt.with_hint(format!("is a minus missing, as in 1e-{power}?")))
    }

    /// Why an output that differs from the answer may be right all the same.
    pub fn missing_checker(&self) -> Option<Error> {
        let (entry, _) = self.doubts().find(|(_, doubt)| matches!(doubt, Doubt::Checker(_)))?;
        Some(Error::new(format!("the outputs differ, but both may be right: {entry}")).with_hint(
            "name a checker; or if only one answer is right, delete that entry of `unconfirmed` in problem.toml",
        ))
    }

    /// The bounds and conditions that are not the statement's, so that a clean run proves nothing.
    pub fn guessed_bounds(&self) -> Vec<&str> {
        let guesses = self
            .doubts()
            .filter(|(_, doubt)| matches!(doubt, Doubt::Guess(_) | Doubt::GuessedCondition(_)));
        guesses.map(|(entry, _)| entry).collect()
    }

    /// What an input that the description allows may fail to meet.
    pub fn unconfirmed_of_inputs(&self) -> Vec<&str> {
        self.doubts().filter(|(_, doubt)| doubt.bears_on_inputs()).map(|(entry, _)| entry).collect()
    }

    /// The entries of `unconfirmed` that have not been met since.
    fn doubts(&self) -> impl Iterator<Item = (&str, Doubt)> {
        let is_met = |doubt: &Doubt| match doubt {
            Doubt::Checker(_) => self.checker.is_some() || self.interactor.is_some(),
            Doubt::Interactor => self.interactor.is_some(),
            Doubt::Key { key, .. } => match key.as_str() {
                "input-file" => self.input_file.is_some(),
                "output-file" => self.output_file.is_some(),
                "tolerance" => self.comparison.tolerance.is_some() || self.checker.is_some(),
                "time-limit" => self.time_limit.is_some(),
                "memory-limit" => self.memory_limit.is_some(),
                _ => false,
            },
            _ => self.description.as_ref().is_some_and(|text| doubt.is_overruled_by(&text.source)),
        };
        let all = self.unconfirmed.iter().map(|entry| (entry.as_str(), Doubt::read(entry)));
        all.filter(move |(_, doubt)| !is_met(doubt))
    }

    /// Which limits are stretched for a slower language. One that no judge gave always is.
    pub fn stretched(&self) -> Stretched {
        Stretched {
            time: self.stretch.contains(&Resource::Time) || self.time_limit.is_none(),
            memory: self.stretch.contains(&Resource::Memory) || self.memory_limit.is_none(),
        }
    }

    pub fn limits(&self) -> Limits {
        Limits {
            time: self.time_limit.unwrap_or(DEFAULT_LIMITS.time),
            memory: self.memory_limit.unwrap_or(DEFAULT_LIMITS.memory),
        }
    }
}
