//! Text that people hand in, however they saved it, and text shown back to them.

mod decode;
mod show;

pub(crate) use decode::{decode, read_file};
pub(crate) use show::{
    abridge, counted, ends, excerpt, grouped, point_at, printable, shell_word, tail,
};

use std::path::Path;

use crate::Error;
use crate::error::Position;

/// A TOML file's text, less what copying from a web page brings along: non-breaking spaces, and
/// a Markdown fence around it all. Lines and columns stay as they were.
pub(crate) fn read_toml(path: &Path) -> Result<String, Error> {
    let source = read_file(path)?.replace('\u{a0}', " ");
    let is_fenced = source.trim_start().starts_with("```");
    let unfenced = |line| if is_fenced && str::starts_with(line, "```") { "\n" } else { line };
    Ok(source.split_inclusive('\n').map(unfenced).collect())
}

/// Reads a TOML text, placing any error in it.
pub(crate) fn parse_toml<T: serde::de::DeserializeOwned>(source: &str) -> Result<T, Error> {
    toml::from_str(source).map_err(|cause| {
        let error = Error::new(cause.message().trim_end());
        match cause.span().filter(|span| source.is_char_boundary(span.start)) {
            Some(span) => point_at(error.at(Position::of(source, span.start)), source),
            None => error,
        }
    })
}

/// The one of `known` that `given` may be a misspelling of.
pub(crate) fn nearest<'a>(given: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = |name| strsim::jaro_winkler(&given.to_lowercase(), name);
    known.filter(|name| likeness(name) > 0.8).max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}
