//! Languages, limits and warm starts.

mod languages;
mod surroundings;
mod verdicts;
mod warm;
