//! What only a command needs of its machine: files, threads, a terminal, and settings as text.

pub(crate) mod disk;
pub(crate) mod parallel;
pub(crate) mod terminal;
pub(crate) mod toml_file;
pub(crate) mod units;
