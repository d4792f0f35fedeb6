//! Text that people hand in, however they saved it, and text shown back to them.

mod decode;
mod show;

pub(crate) use decode::{decode, read_file};
pub(crate) use show::{abridge, excerpt, printable};
