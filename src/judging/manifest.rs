//! Reads `problem.toml`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use toml::Spanned;

use super::setup::Resource;
use super::{
    Amendments, Call, Convention, DescriptionText, Setup, parse_file_name, python_files,
    stored_tests,
};
use crate::Error;
use crate::base::error::Position;
use crate::base::text;
use crate::engine::compare::Layout;
use crate::host::terminal;
use crate::host::toml_file;
use crate::host::units::parse_memory;
use crate::host::units::parse_time;

pub(crate) const MANIFEST: &str = "problem.toml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Manifest {
    #[serde(rename = "title")]
    _title: Option<String>,
    reference: Option<Spanned<String>>,
    answer: Option<Spanned<String>>,
    input: Option<Spanned<String>>,
    time_limit: Option<Spanned<Amount>>,
    memory_limit: Option<Spanned<Amount>>,
    stretch: Option<Vec<Resource>>,
    reference_time_limit: Option<Spanned<Amount>>,
    tolerance: Option<Spanned<f64>>,
    absolute_tolerance: Option<Spanned<f64>>,
    relative_tolerance: Option<Spanned<f64>>,
    ignore_case: Option<bool>,
    compare: Option<LayoutName>,
    input_file: Option<Spanned<String>>,
    output_file: Option<Spanned<String>>,
    checker: Option<Spanned<String>>,
    validator: Option<Spanned<Several>>,
    interactor: Option<Spanned<String>>,
    generator: Option<Spanned<Several>>,
    convention: Option<Convention>,
    #[serde(default)]
    unconfirmed: Vec<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a string or a list of strings")]
enum Several {
    One(String),
    Many(Vec<String>),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number, or a string such as \"2s\" or \"256MB\"")]
enum Amount {
    Number(f64),
    Text(String),
}

/// The manifest's text, for placing errors.
struct Reader<'a> {
    source: &'a str,
    folder: &'a Path,
}

impl Setup {
    /// The problem in `folder`: its stored tests, and what its `problem.toml` says if it has one.
    pub fn load(folder: &Path) -> Result<Self, Error> {
        let real_folder =
            folder.canonicalize().map_err(|cause| Error::io("read", folder, cause))?;
        let bare = Self {
            name: real_folder
                .file_name()
                .map_or("problem".into(), |name| name.to_string_lossy().into_owned()),
            samples: stored_tests::find(folder)?,
            ..Self::default()
        };
        Ok(bare.amended(Amendments::load(folder)?).with_files_of(folder))
    }
}

impl Amendments {
    /// What the `problem.toml` in `folder` says; nothing if there is none.
    pub fn load(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(MANIFEST);
        if path.symlink_metadata().is_err() {
            return Ok(Self::default());
        }
        let source = toml_file::read_toml(&path)?;
        Reader { source: &source, folder }.read().map_err(|error| error.in_file(path.display()))
    }
}

impl Reader<'_> {
    fn read(&self) -> Result<Amendments, Error> {
        let manifest: Manifest = toml_file::parse_toml(self.source).map_err(suggest_key)?;
        let call = |value: &str| Call::parse(value, self.folder);
        if let Some(answer) = manifest.answer.as_ref().filter(|_| manifest.checker.is_some()) {
            return Err(self.error_at(
                answer,
                "an answer file is the checker, so leave one of the two out".to_owned(),
            ));
        }
        let answer =
            self.parsed(manifest.answer, |name| python_files::answer_file(self.folder.join(name)))?;
        Ok(Amendments {
            description: manifest.input.map(|input| self.description(input)),
            generators: self.calls(manifest.generator)?,
            reference: self.program(manifest.reference)?,
            checker: self.parsed(manifest.checker, call)?.or(answer),
            validators: self.calls(manifest.validator)?,
            interactor: self.parsed(manifest.interactor, call)?,
            convention: manifest.convention,
            layout: manifest.compare.map(Layout::from),
            tolerance: self.tolerance(manifest.tolerance)?,
            absolute_tolerance: self.tolerance(manifest.absolute_tolerance)?,
            relative_tolerance: self.tolerance(manifest.relative_tolerance)?,
            ignore_case: manifest.ignore_case,
            input_file: self.parsed(manifest.input_file, parse_file_name)?,
            output_file: self.parsed(manifest.output_file, parse_file_name)?,
            time_limit: self.time(manifest.time_limit)?,
            memory_limit: self.amount(manifest.memory_limit, parse_memory)?,
            stretch: manifest.stretch,
            reference_time_limit: self.time(manifest.reference_time_limit)?,
            unconfirmed: manifest.unconfirmed,
        })
    }

    fn parsed<T>(
        &self,
        value: Option<Spanned<String>>,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Option<T>, Error> {
        value
            .map(|it| parse(it.get_ref()).map_err(|message| self.error_at(&it, message)))
            .transpose()
    }

    fn tolerance(&self, value: Option<Spanned<f64>>) -> Result<Option<f64>, Error> {
        match value {
            Some(value) if !(0.0..f64::INFINITY).contains(value.get_ref()) => Err(self.error_at(
                &value,
                "a tolerance must be a number from 0 up, such as 1e-6".to_owned(),
            )),
            value => Ok(value.map(Spanned::into_inner)),
        }
    }

    fn calls(&self, value: Option<Spanned<Several>>) -> Result<Vec<Call>, Error> {
        let Some(value) = value else { return Ok(Vec::new()) };
        let lines = match value.get_ref() {
            Several::One(line) => std::slice::from_ref(line),
            Several::Many(lines) => lines,
        };
        let calls: Result<_, _> = lines.iter().map(|line| Call::parse(line, self.folder)).collect();
        calls.map_err(|message| self.error_at(&value, message))
    }

    fn error_at<T>(&self, value: &Spanned<T>, message: String) -> Error {
        terminal::point_at(
            Error::new(message).at(Position::of(self.source, value.span().start)),
            self.source,
        )
    }

    fn program(&self, name: Option<Spanned<String>>) -> Result<Option<PathBuf>, Error> {
        let Some(name) = name else { return Ok(None) };
        let path = self.folder.join(name.get_ref());
        if path.exists() {
            Ok(Some(path))
        } else {
            Err(self.error_at(&name, format!("there is no file {}", path.display())))
        }
    }

    fn time(&self, value: Option<Spanned<Amount>>) -> Result<Option<Duration>, Error> {
        self.amount(value, parse_time)
    }

    fn amount<T>(
        &self,
        value: Option<Spanned<Amount>>,
        parse: fn(&str) -> Result<T, String>,
    ) -> Result<Option<T>, Error> {
        let Some(value) = value else { return Ok(None) };
        let parsed = match value.get_ref() {
            Amount::Number(number) => parse(&number.to_string()),
            Amount::Text(text) => parse(text),
        };
        parsed.map(Some).map_err(|message| self.error_at(&value, message))
    }

    fn description(&self, input: Spanned<String>) -> DescriptionText {
        let quoted = &self.source[input.span()];
        // TOML drops a newline that follows the opening quotes.
        let opening = ["'''\n", "\"\"\"\n", "'''", "\"\"\""]
            .into_iter()
            .find(|quotes| quoted.starts_with(quotes))
            .map_or(1, str::len);
        let start = Position::of(self.source, input.span().start + opening);
        let file = self.folder.join(MANIFEST).display().to_string();
        DescriptionText {
            source: input.into_inner(),
            file,
            lines_above: start.line - 1,
            indent: start.column - 1,
        }
    }
}

/// Turns serde's "unknown field `x`, expected one of `a`, `b`" into a suggestion.
fn suggest_key(error: Error) -> Error {
    let mut names = error.message().split('`').skip(1).step_by(2);
    let nearest = names
        .next()
        .filter(|_| error.message().starts_with("unknown"))
        .and_then(|given| text::nearest(given, names));
    match nearest.map(|name| format!("did you mean `{name}`?")) {
        Some(hint) => error.with_hint(hint),
        None => error,
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum LayoutName {
    Tokens,
    Lines,
    Exact,
}

impl From<LayoutName> for Layout {
    fn from(name: LayoutName) -> Self {
        match name {
            LayoutName::Tokens => Self::Tokens,
            LayoutName::Lines => Self::Lines,
            LayoutName::Exact => Self::Exact,
        }
    }
}
