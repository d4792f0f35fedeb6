//! What every layer needs: errors, text, files, deadlines and Ctrl-C. It uses no other folder.

pub(crate) mod deadline;
#[cfg(feature = "cli")]
pub(crate) mod disk;
pub(crate) mod draw;
pub(crate) mod error;
#[cfg(feature = "cli")]
pub(crate) mod interrupt;
pub(crate) mod picture;
pub(crate) mod text;
pub(crate) mod threads;
