//! Other people's programs.

/// A program that is built and ready to run.
pub(crate) struct Program {}
