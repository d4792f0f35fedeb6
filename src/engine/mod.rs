//! The search and the shrink loop. It knows no problem by name and prints nothing.

pub(crate) mod compare;
pub(crate) mod confirm;
pub(crate) mod coverage;
pub(crate) mod judge;
pub(crate) mod limits;
pub(crate) mod narrow;
pub(crate) mod observer;
pub(crate) mod panics;
pub(crate) mod schedule;
pub(crate) mod search;
pub(crate) mod shrinker;
