//! Finds the smallest valid input on which a solution disagrees with a reference.
//!
//! Describe the inputs, and give [`check`] two functions that should agree. The [`Check`] runs as a test,
//! and [`fuzz_target!`] makes it a cargo-fuzz target.
//!
//! ```
//! fn fast(values: &Vec<i32>) -> i32 {
//!     values.iter().fold(i32::MIN, |most, &value| most.max(value))
//! }
//!
//! banrye::check("largest", "n: 1..100; array(n, -10^9..10^9)")
//!     .agree(fast, |values| *values.iter().max().unwrap())
//!     .run();
//! ```
//!
//! For inputs that no description can state, implement [`Problem`]. Give it to [`check_problem`], or to
//! [`Stress`], which stays in the test's own process:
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

// The feature `cli` adds only the dependencies of the binary.
#![cfg_attr(not(any(test, feature = "cli")), warn(unused_crate_dependencies))]

// The hidden modules are public for the `banrye` binary alone, and change without notice.
mod api;
#[doc(hidden)]
pub mod base;
#[cfg(feature = "built-ins")]
#[doc(hidden)]
pub mod builtin;
#[cfg(not(feature = "built-ins"))]
#[doc(hidden)]
pub mod builtin {
    pub mod timeweaver {
        pub mod channel;
        pub mod code;
    }
}
#[doc(hidden)]
pub mod description;
#[doc(hidden)]
pub mod engine;
#[cfg(feature = "built-ins")]
#[doc(hidden)]
pub mod statement;

pub use api::check::{Check, Inputs, check, check_arbitrary, check_problem};
#[doc(hidden)]
pub use api::check::{comparisons::recent_comparisons, fuzzing::Fuzzer};
#[cfg(feature = "built-ins")]
pub use api::fuzz;
pub use api::stress::Stress;
pub use api::timeweaver;
pub use arbitrary;
pub use base::error::Error;
pub use engine::hunt::Counterexample;
pub use engine::problem::{Complexity, Problem};
pub use engine::scale::Scale;
pub use engine::shrink::Shrinker;
