//! Text that people hand in, however they saved it, and text shown back to them.

mod condense;
mod decode;
mod show;
#[cfg(any(test, feature = "cli"))]
mod terminal;
#[cfg(feature = "cli")]
mod toml_file;

pub(crate) use condense::abridge_input;
pub(crate) use decode::decode;
#[cfg(feature = "cli")]
pub(crate) use decode::read_file;
#[cfg(any(test, feature = "statements"))]
pub(crate) use show::abridge;
pub(crate) use show::{counted, excerpt};
#[cfg(any(test, feature = "cli"))]
pub(crate) use show::{grouped, printable};
#[cfg(any(test, feature = "cli"))]
pub(crate) use terminal::{ends, point_at, shell_word, tail};
#[cfg(feature = "cli")]
pub(crate) use toml_file::{parse_toml, read_toml};

/// The one of `known` that `given` may be a misspelling of.
#[cfg(any(test, feature = "cli"))]
pub(crate) fn nearest<'a>(given: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = |name| strsim::jaro_winkler(&given.to_lowercase(), name);
    known.filter(|name| likeness(name) > 0.8).max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}
