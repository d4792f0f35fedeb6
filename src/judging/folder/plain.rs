//! Inputs whose structure is not known.

use std::sync::Arc;

use arbitrary::Unstructured;

use crate::base::text;
use crate::{Complexity, Error, Problem, Scale, Shrinker};

/// How many smaller inputs are run after each improvement.
const FURTHER_RUNS: u64 = 400;

pub(crate) struct PlainText;

impl Problem for PlainText {
    type Input = Arc<str>;

    fn name(&self) -> &str {
        "text"
    }

    fn generate(&self, _: &mut Unstructured, _: Scale) -> Result<Arc<str>, Error> {
        Err(Error::new("there is neither a description nor a generator"))
    }

    fn parse(&self, text: &str) -> Result<Arc<str>, Error> {
        Ok(if text.is_empty() || text.ends_with('\n') {
            text.into()
        } else {
            format!("{text}\n").into()
        })
    }

    fn print(&self, text: &Arc<str>) -> String {
        text.to_string()
    }

    /// A word counts by its letters, so that a shorter string is smaller.
    fn complexity(&self, text: &Arc<str>) -> Complexity {
        let weight = |token: &str| {
            if token.len() <= 24 && token.parse::<f64>().is_ok() { 1 } else { token.len() as u64 }
        };
        Complexity::new(text.split_ascii_whitespace().map(weight).sum()).then(text.len() as u64)
    }

    /// No edit is known to keep the input valid.
    fn shrink(&self, _: &mut Shrinker<Arc<str>>) {}

    fn look_again(&self, shrinker: &mut Shrinker<Arc<str>>) {
        shrinker.look_below(FURTHER_RUNS);
    }

    fn describe_size(&self, text: &Arc<str>) -> String {
        text::counted(text.split_ascii_whitespace().count() as u64, "token")
    }
}
