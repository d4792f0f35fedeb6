//! Everything that defines a user's problem, whether from `problem.toml` or from `diff`'s flags.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::engine::compare::Comparison;
use crate::engine::limits::Limits;
use crate::error::Position;
use crate::format::Description;
use crate::{Error, text};

const DEFAULT_LIMITS: Limits = Limits::new(2, 1024);

/// A finding of `diff` stores one, with `P` as a location, so members are only added.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Setup<P = PathBuf> {
    pub name: String,
    pub description: Option<DescriptionText>,
    pub reference: Option<P>,
    pub checker: Option<P>,
    pub validator: Option<P>,
    pub interactor: Option<P>,
    pub convention: Convention,
    pub tolerance: Option<f64>,
    pub ignore_case: bool,
    /// Replaying an input needs none of the rest; the finding has the solution's limits.
    #[serde(skip)]
    pub generators: Vec<PathBuf>,
    #[serde(skip)]
    pub samples: Vec<PathBuf>,
    #[serde(skip)]
    pub time_limit: Option<Duration>,
    #[serde(skip)]
    pub memory_limit: Option<u64>,
    #[serde(skip)]
    pub reference_time_limit: Option<Duration>,
}

/// How checkers, validators and interactors are called.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Convention {
    #[default]
    Testlib,
    Kattis,
}

/// A description, and where it stands in the file that it came from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct DescriptionText {
    pub source: String,
    #[serde(skip)]
    pub file: String,
    #[serde(skip)]
    pub lines_above: usize,
    /// Characters before it on its first line.
    #[serde(skip)]
    pub indent: usize,
}

impl DescriptionText {
    pub fn compile(&self) -> Result<Description, Error> {
        Description::compile(&self.source).map_err(|error| self.locate(error))
    }

    /// Restates an error in the description as one in its file.
    pub fn locate(&self, error: Error) -> Error {
        let file = if self.file.is_empty() { "the description" } else { &self.file };
        let error = text::point_at(error, &self.source).in_file(file);
        match error.position() {
            Some(Position { line, column }) => {
                let column = column + if line == 1 { self.indent } else { 0 };
                error.at(Position { line: line + self.lines_above, column })
            }
            None => error,
        }
    }
}

impl<P> Setup<P> {
    pub fn limits(&self) -> Limits {
        Limits {
            time: self.time_limit.unwrap_or(DEFAULT_LIMITS.time),
            memory: self.memory_limit.unwrap_or(DEFAULT_LIMITS.memory),
        }
    }

    pub fn comparison(&self) -> Comparison {
        Comparison { tolerance: self.tolerance, ignore_case: self.ignore_case }
    }

    /// The part that a finding stores, with its paths in another form.
    pub fn map_paths<Q, E>(&self, convert: impl Fn(&P) -> Result<Q, E>) -> Result<Setup<Q>, E> {
        let convert = |path: &Option<P>| path.as_ref().map(&convert).transpose();
        Ok(Setup {
            name: self.name.clone(),
            description: self.description.clone(),
            reference: convert(&self.reference)?,
            checker: convert(&self.checker)?,
            validator: convert(&self.validator)?,
            interactor: convert(&self.interactor)?,
            convention: self.convention,
            tolerance: self.tolerance,
            ignore_case: self.ignore_case,
            generators: Vec::new(),
            samples: Vec::new(),
            time_limit: None,
            memory_limit: None,
            reference_time_limit: None,
        })
    }
}
