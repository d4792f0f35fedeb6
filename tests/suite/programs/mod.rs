//! Languages, limits and warm starts.

mod languages;
mod verdicts;
mod warm;
