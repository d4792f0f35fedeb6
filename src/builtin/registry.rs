//! The one list of built-in problems and fuzz targets.

use super::readers::Readers;
use crate::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BuiltIn {
    Contested(Contested),
    /// A fuzz target that is no problem.
    Readers(Readers),
}

/// The problems that a solution can be put to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contested {
    Chessboard,
    ChessboardK,
    Elements,
    Timeweaver,
}

impl Contested {
    pub const ALL: [Self; 4] =
        [Self::Chessboard, Self::ChessboardK, Self::Elements, Self::Timeweaver];

    /// Its name, then its number on the judge.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Chessboard => &["chessboard", "1018"],
            Self::ChessboardK => &["chessboard-k", "25682"],
            Self::Elements => &["elements", "34145"],
            Self::Timeweaver => &["timeweaver"],
        }
    }
}

impl BuiltIn {
    pub fn named(name: &str) -> Option<Self> {
        let problem = Contested::ALL.into_iter().find(|known| known.names().contains(&name));
        let readers = || Readers::ALL.iter().copied().find(|known| known.name() == name);
        problem.map(Self::Contested).or_else(|| readers().map(Self::Readers))
    }
}

/// Evaluates `$body` with `$task` bound to a reference to the problem's own type.
macro_rules! with_contested {
    ($problem:expr, $task:ident => $body:expr) => {{
        use $crate::builtin::registry::Contested;
        use $crate::builtin::{chessboard::Chessboard, elements::Elements, timeweaver::Timeweaver};
        match $problem {
            which @ (Contested::Chessboard | Contested::ChessboardK) => {
                let is_fixed = which == Contested::Chessboard;
                let $task = if is_fixed { &Chessboard::FIXED } else { &Chessboard::ANY_K };
                $body
            }
            Contested::Elements => {
                let $task = &Elements;
                $body
            }
            Contested::Timeweaver => {
                let $task = &Timeweaver;
                $body
            }
        }
    }};
}
pub(crate) use with_contested;

/// The same for any built-in.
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
pub(crate) use with_built_in;
