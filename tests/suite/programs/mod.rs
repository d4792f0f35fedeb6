//! Languages, limits and warm starts.

mod builds;
mod languages;
mod rows;
mod surroundings;
mod verdicts;
mod warm;
