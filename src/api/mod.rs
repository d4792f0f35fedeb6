//! What the library exports, beside the engine's `Problem`. It may use `builtin` and all below.

pub mod fuzz;
pub(crate) mod stress;
pub mod timeweaver;
