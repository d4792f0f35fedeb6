//! What the search learns from the runs that it watches.

mod trace;

pub(crate) use trace::{Operands, Trace};
