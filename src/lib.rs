//! Finds the smallest valid input on which a solution disagrees with a reference.
//!
//! Describe the inputs with a [`Problem`], then hand [`Stress`] two functions that should agree:
//!
//! ```
//! use banrye::arbitrary::Unstructured;
//! use banrye::{Complexity, Error, Problem, Scale, Shrinker, Stress};
//!
//! struct Number;
//!
//! impl Problem for Number {
//!     type Input = u64;
//!
//!     fn name(&self) -> &str {
//!         "number"
//!     }
//!     fn generate(&self, bytes: &mut Unstructured, scale: Scale) -> Result<u64, Error> {
//!         Ok(scale.pick(bytes, 0..=1_000_000))
//!     }
//!     fn parse(&self, text: &str) -> Result<u64, Error> {
//!         text.trim().parse().map_err(|_| Error::new("expected a number"))
//!     }
//!     fn print(&self, n: &u64) -> String {
//!         format!("{n}\n")
//!     }
//!     fn complexity(&self, n: &u64) -> Complexity {
//!         Complexity::new(*n)
//!     }
//!     fn shrink(&self, shrinker: &mut Shrinker<u64>) {
//!         shrinker.lower(0, *shrinker.best(), Some);
//!     }
//! }
//!
//! let found = Stress::new(&Number).seed(1).compare(|n| u64::from(*n as u8), |n| *n)?;
//! assert_eq!(found.expect("a byte cannot hold every number").input, 256);
//! # Ok::<(), Error>(())
//! ```

// Most of the crate serves the command line, which that feature leaves out.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod campaign;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod disk;
mod draw;
mod engine;
mod error;
mod findings;
mod folder;
mod format;
pub mod fuzz;
mod interrupt;
mod picture;
mod problem;
mod problems;
mod program;
#[cfg(feature = "cli")]
mod report;
mod scale;
mod stress;
mod task;
mod text;
pub mod timeweaver;

pub use arbitrary;
pub use engine::shrinker::Shrinker;
pub use error::Error;
pub use problem::{Complexity, Problem};
pub use scale::Scale;
pub use stress::{Counterexample, Stress};
