//! What every layer needs: errors, text, draws and deadlines. It uses no other folder.

pub(crate) mod deadline;
pub mod draw;
pub mod error;
pub mod files;
pub mod interrupt;
pub mod picture;
pub mod text;
pub mod threads;
