//! Every built-in problem and fuzz target, by name.

pub use super::contested::{Contested, with_contested};
use super::readers::Readers;
use crate::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltIn {
    Contested(Contested),
    /// A fuzz target that is no problem.
    Readers(Readers),
}

impl BuiltIn {
    pub fn named(name: &str) -> Option<Self> {
        let problem = Contested::ALL.into_iter().find(|known| known.names().contains(&name));
        let readers = || Readers::ALL.iter().copied().find(|known| known.name() == name);
        problem.map(Self::Contested).or_else(|| readers().map(Self::Readers))
    }
}

/// Evaluates `$body` with `$task` bound to a reference to the built-in's own type.
#[doc(hidden)]
#[macro_export]
macro_rules! with_built_in {
    ($built_in:expr, $task:ident => $body:expr) => {{
        use $crate::builtin::registry::{BuiltIn, with_contested};
        match $built_in {
            BuiltIn::Contested(problem) => with_contested!(problem, $task => $body),
            BuiltIn::Readers(readers) => {
                let $task = &readers;
                $body
            }
        }
    }};
}
pub use with_built_in;
