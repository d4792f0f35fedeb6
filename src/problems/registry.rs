//! The one list of built-in problems and fuzz targets.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BuiltIn {
    Chessboard,
    ChessboardK,
    Elements,
    Timeweaver,
    /// The readers of the problems' inputs, as a fuzz target.
    Parse,
    /// The description language, as a fuzz target.
    Description,
}

impl BuiltIn {
    /// Those that a solution can be put to.
    pub const PROBLEMS: [Self; 4] =
        [Self::Chessboard, Self::ChessboardK, Self::Elements, Self::Timeweaver];

    /// Its name, then its number on the judge.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Chessboard => &["chessboard", "1018"],
            Self::ChessboardK => &["chessboard-k", "25682"],
            Self::Elements => &["elements", "34145"],
            Self::Timeweaver => &["timeweaver"],
            Self::Parse => &["parse"],
            Self::Description => &["description"],
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::PROBLEMS
            .into_iter()
            .chain([Self::Parse, Self::Description])
            .find(|known| known.names().contains(&name))
    }
}

/// Evaluates `$body` with `$task` bound to a reference to the built-in's own type.
macro_rules! with_built_in {
    ($built_in:expr, $task:ident => $body:expr) => {{
        use $crate::problems::registry::BuiltIn;
        use $crate::problems::{
            chessboard::Chessboard, elements::Elements, readers::Readers, timeweaver::Timeweaver,
        };
        match $built_in {
            which @ (BuiltIn::Chessboard | BuiltIn::ChessboardK) => {
                let $task = if which == BuiltIn::Chessboard {
                    &Chessboard::FIXED
                } else {
                    &Chessboard::ANY_K
                };
                $body
            }
            BuiltIn::Elements => {
                let $task = &Elements;
                $body
            }
            BuiltIn::Timeweaver => {
                let $task = &Timeweaver;
                $body
            }
            which @ (BuiltIn::Parse | BuiltIn::Description) => {
                let $task =
                    if which == BuiltIn::Parse { &Readers::Inputs } else { &Readers::Descriptions };
                $body
            }
        }
    }};
}
pub(crate) use with_built_in;
