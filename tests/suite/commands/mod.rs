//! The commands, and what they leave on disk.

mod basics;
mod corpora;
mod durability;
mod keep_going;
mod report;
mod stored_tests;
