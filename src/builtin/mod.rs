//! The built-in problems, their solvers and mutants. It may use `description` and all below.

pub mod batch;
pub mod chessboard;
pub mod contest;
pub mod contested;
pub mod elements;
mod grid;
pub mod readers;
pub mod registry;
pub mod target;
pub mod timeweaver;
