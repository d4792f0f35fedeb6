//! The 65-bit code and its side of the protocol.
//!
//! `export.rs`, beside this folder, joins the modules below into one submission. So they use only std and each other,
//! suit every edition, hold nothing that a submission does not call, and keep their tests apart.

pub(crate) mod decode;
#[cfg(feature = "built-ins")]
pub(crate) mod protocol;
pub mod rows;
pub(crate) mod table;
pub(crate) mod twin;

#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use table::Table;

/// The longest message that the code carries.
pub(crate) const MAX_BITS: u32 = 65;

pub(crate) static TABLE: LazyLock<Table> = LazyLock::new(|| Table::new(twin::rule));
