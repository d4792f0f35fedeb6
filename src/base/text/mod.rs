//! Text that people hand in, however they saved it, and text shown back to them.

mod condense;
#[cfg(feature = "built-ins")]
mod decode;
mod show;

pub use condense::abridge_input;
#[cfg(feature = "built-ins")]
pub use decode::{decode, read_file};
pub use show::abridge;
pub use show::{counted, excerpt};
pub use show::{grouped, printable};

/// The one of `known` that `given` may be a misspelling of.
pub fn nearest<'a>(given: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = |name| strsim::jaro_winkler(&given.to_lowercase(), name);
    known.filter(|name| likeness(name) > 0.8).max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}
