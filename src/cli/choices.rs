//! The words by which flags choose among the engine's settings.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::engine::compare::Layout;
use crate::engine::search::schedule::Size;

pub(super) fn size() -> impl TypedValueParser<Value = Size> {
    one_of(&[
        ("small", Size::Small, "Within about 5 of each minimum size"),
        ("mixed", Size::Mixed, "Smallest first, growing, up to the limits"),
        ("max", Size::Max, "At the limits"),
    ])
}

pub(super) fn layout() -> impl TypedValueParser<Value = Layout> {
    one_of(&[
        ("tokens", Layout::Tokens, "Any space or line break is as good as another"),
        (
            "lines",
            Layout::Lines,
            "Only spaces at the ends of lines and final blank lines are ignored",
        ),
        ("exact", Layout::Exact, "Every space and line break counts"),
    ])
}

/// Each choice is a word, its setting, and its help.
fn one_of<T: Copy + Send + Sync>(
    choices: &'static [(&str, T, &str)],
) -> impl TypedValueParser<Value = T> {
    let words = choices.iter().map(|&(word, _, help)| PossibleValue::new(word).help(help));
    PossibleValuesParser::new(words).map(|given| {
        let choice = choices.iter().find(|(word, ..)| *word == given);
        choice.expect("the parser allows only these words").1
    })
}
