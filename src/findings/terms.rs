//! The words that records are spelt with. They mirror the engine's, which are free to change.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::picture::{Picture, Span, Tone};
use crate::engine::compare::{Layout, Parting};
use crate::engine::judge::{Check, Verdict};
use crate::engine::search::Shard;
use crate::engine::search::schedule::Size;
use crate::engine::shrink::ShrinkEnd;
use crate::judging::Convention;

/// Declares the stored form of an enum, with a conversion each way.
macro_rules! stored {
    ($stored:ident for $live:ident { $($(#[$attribute:meta])* $variant:ident),+ }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub(crate) enum $stored {
            $($(#[$attribute])* $variant),+
        }

        impl From<$live> for $stored {
            fn from(live: $live) -> Self {
                match live {
                    $($live::$variant => Self::$variant),+
                }
            }
        }

        impl From<$stored> for $live {
            fn from(stored: $stored) -> Self {
                match stored {
                    $($stored::$variant => Self::$variant),+
                }
            }
        }
    };
}

stored!(StoredVerdict for Verdict {
    WrongAnswer, RuntimeError, TimeLimit, MemoryLimit, OutputLimit, ProtocolError
});
stored!(StoredSize for Size { Small, Mixed, Max });
stored!(StoredEnd for ShrinkEnd { FixedPoint, OutOfRuns, OutOfTime, Interrupted });
stored!(StoredConvention for Convention { Testlib, Kattis });
stored!(StoredLayout for Layout { Tokens, Lines, Exact });
stored!(StoredCheck for Check { Sanitized, Apart, #[serde(other)] Plain });
stored!(StoredTone for Tone { Dim, Focus, Alert, #[serde(other)] Plain });

impl fmt::Display for StoredVerdict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        Verdict::from(*self).fmt(out)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct StoredShard {
    pub index: u64,
    pub count: u64,
}

impl StoredShard {
    /// `None` for the whole.
    pub fn of(shard: Shard) -> Option<Self> {
        (shard != Shard::WHOLE).then_some(Self { index: shard.index, count: shard.count })
    }
}

/// Byte offsets in `expected.txt` and `actual.txt`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct StoredParting {
    expected: usize,
    actual: usize,
}

impl From<Parting> for StoredParting {
    fn from(Parting { expected, actual }: Parting) -> Self {
        Self { expected, actual }
    }
}

impl From<StoredParting> for Parting {
    fn from(StoredParting { expected, actual }: StoredParting) -> Self {
        Self { expected, actual }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct StoredPicture(Vec<Vec<StoredSpan>>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct StoredSpan {
    text: String,
    tone: StoredTone,
}

impl StoredPicture {
    pub fn plain(&self) -> String {
        Picture::from(self.clone()).plain()
    }
}

impl From<Picture> for StoredPicture {
    fn from(picture: Picture) -> Self {
        let span = |Span { text, tone }| StoredSpan { text, tone: tone.into() };
        Self(picture.lines.into_iter().map(|line| line.into_iter().map(span).collect()).collect())
    }
}

impl From<StoredPicture> for Picture {
    fn from(StoredPicture(lines): StoredPicture) -> Self {
        let span = |StoredSpan { text, tone }| Span { text, tone: tone.into() };
        Self { lines: lines.into_iter().map(|line| line.into_iter().map(span).collect()).collect() }
    }
}
