//! The search and the shrink loop. It knows no problem by name, prints nothing, and may use `base`.

pub mod compare;
pub(crate) mod functions;
pub(crate) mod fuzz_bytes;
pub mod guide;
pub(crate) mod hunt;
pub mod judge;
pub mod limits;
pub mod monitor;
pub(crate) mod panics;
pub(crate) mod problem;
pub mod reach;
pub(crate) mod scale;
pub mod search;
pub mod shrink;
