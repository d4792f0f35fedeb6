//! Text that people hand in, however they saved it, and text shown back to them.

mod decode;
mod show;

pub(crate) use decode::{decode, read_file};
pub(crate) use show::{abridge, excerpt, printable};

use crate::Error;
use crate::error::Position;

/// Reads a TOML text, placing any error in it.
pub(crate) fn parse_toml<T: serde::de::DeserializeOwned>(source: &str) -> Result<T, Error> {
    toml::from_str(source).map_err(|cause| {
        let error = Error::new(cause.message().trim_end());
        match cause.span().filter(|span| source.is_char_boundary(span.start)) {
            Some(span) => error.at(Position::of(source, span.start)),
            None => error,
        }
    })
}
