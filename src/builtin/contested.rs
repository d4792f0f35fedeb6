//! The list of built-in problems.

/// The problems that a solution can be put to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contested {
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

/// Evaluates `$body` with `$task` bound to a reference to the problem's own type.
#[doc(hidden)]
#[macro_export]
macro_rules! with_contested {
    ($problem:expr, $task:ident => $body:expr) => {{
        use $crate::builtin::contested::Contested;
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
pub use with_contested;
