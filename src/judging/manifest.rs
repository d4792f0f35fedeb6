//! Reads `problem.toml`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use toml::Spanned;

use super::{Convention, DescriptionText, Setup};
use crate::Error;
use crate::base::error::Position;
use crate::base::{disk, text};
use crate::engine::limits::{parse_memory, parse_time};

pub(crate) const MANIFEST: &str = "problem.toml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Manifest {
    #[serde(rename = "title")]
    _title: Option<String>,
    reference: Option<Spanned<String>>,
    input: Option<Spanned<String>>,
    time_limit: Option<Spanned<Amount>>,
    memory_limit: Option<Spanned<Amount>>,
    reference_time_limit: Option<Spanned<Amount>>,
    tolerance: Option<Spanned<f64>>,
    #[serde(default)]
    ignore_case: bool,
    checker: Option<Spanned<String>>,
    validator: Option<Spanned<String>>,
    interactor: Option<Spanned<String>>,
    generator: Option<Spanned<String>>,
    #[serde(default)]
    convention: Convention,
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
    pub fn load(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(MANIFEST);
        let source = text::read_toml(&path)?;
        Reader { source: &source, folder }.read().map_err(|error| error.in_file(path.display()))
    }
}

impl Reader<'_> {
    fn read(&self) -> Result<Setup, Error> {
        let manifest: Manifest = text::parse_toml(self.source).map_err(suggest_key)?;
        if manifest.input.is_none() && manifest.generator.is_none() {
            return Err(Error::new(
                "there is neither an `input` nor a `generator`, so no case can be made",
            )
            .with_hint("describe the input, as in: input = \"N: 1..100\""));
        }
        if let Some(tolerance) = manifest
            .tolerance
            .as_ref()
            .filter(|tolerance| !(0.0..f64::INFINITY).contains(tolerance.get_ref()))
        {
            return Err(self.error_at(
                tolerance,
                "`tolerance` must be a number from 0 up, such as 1e-6".to_owned(),
            ));
        }
        let real_folder = self.folder.canonicalize().unwrap_or_default();
        Ok(Setup {
            name: real_folder
                .file_name()
                .map_or("problem".into(), |name| name.to_string_lossy().into_owned()),
            description: manifest.input.map(|input| self.description(input)),
            reference: self.program(manifest.reference)?,
            checker: self.program(manifest.checker)?,
            validator: self.program(manifest.validator)?,
            interactor: self.program(manifest.interactor)?,
            convention: manifest.convention,
            tolerance: manifest.tolerance.map(Spanned::into_inner),
            ignore_case: manifest.ignore_case,
            generators: self.program(manifest.generator)?.into_iter().collect(),
            samples: self.samples()?,
            time_limit: self.time(manifest.time_limit)?,
            memory_limit: self.amount(manifest.memory_limit, parse_memory)?,
            reference_time_limit: self.time(manifest.reference_time_limit)?,
        })
    }

    fn error_at<T>(&self, value: &Spanned<T>, message: String) -> Error {
        text::point_at(
            Error::new(message).at(Position::of(self.source, value.span().start)),
            self.source,
        )
    }

    fn program(&self, name: Option<Spanned<String>>) -> Result<Option<PathBuf>, Error> {
        let Some(name) = name else { return Ok(None) };
        let path = self.folder.join(name.get_ref());
        if path.is_file() {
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

    fn samples(&self) -> Result<Vec<PathBuf>, Error> {
        let mut samples = Vec::new();
        for folder in
            [self.folder.to_owned(), self.folder.join("samples"), self.folder.join("data/sample")]
        {
            if folder.is_dir() {
                samples.extend(disk::visible_entries(&folder)?);
            }
        }
        samples.retain(|path| {
            path.is_file() && path.extension().is_some_and(|extension| extension == "in")
        });
        Ok(samples)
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
