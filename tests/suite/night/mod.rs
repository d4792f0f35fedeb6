//! The nightly job and the fuzzers.

mod fuzzing;
mod nightly;
