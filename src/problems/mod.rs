//! The built-in problems.

pub(crate) mod batch;
pub(crate) mod chessboard;
pub(crate) mod elements;
mod grid;
pub(crate) mod readers;
pub(crate) mod registry;
pub(crate) mod timeweaver;
