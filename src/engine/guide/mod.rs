//! What the search learns from the runs that it watches, and how it edits inputs to learn more.

pub(crate) mod cmplog;
mod corpus;
pub mod learnt;
pub(crate) mod recheck;
mod replies;
mod signature;
mod trace;

use rand_chacha::ChaCha8Rng;

pub(crate) use self::corpus::{Corpus, Kept, Lineage};
pub(crate) use self::replies::Replies;
pub use self::signature::OutputSignature;
pub use self::trace::{Operands, Site, Trace};

/// Runs an instrumented build of the solution. What it reports only suggests cases.
pub trait Tracer<I>: Sync {
    /// `None` while there is no such build.
    fn trace(&self, input: &I, cancelled: &(dyn Fn() -> bool + Sync)) -> Option<Trace>;

    fn is_ready(&self) -> bool {
        true
    }
}

/// What the programs' sources spell out.
#[derive(Clone, Debug, Default)]
pub struct Dictionary {
    pub numbers: Vec<i128>,
    pub texts: Vec<String>,
}

/// A number or a character of an input, by its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Knob {
    pub at: usize,
    /// For a character, its code.
    pub value: i128,
    /// Knobs of one field have the same.
    pub field: usize,
}

/// Edits inputs. Whatever it gives is valid.
pub trait Editor<I>: Sync {
    /// A change at random, which may take parts of `other` and words of the dictionary.
    fn edit(
        &self,
        input: &I,
        other: &I,
        dictionary: &Dictionary,
        rng: &mut ChaCha8Rng,
    ) -> Option<I>;

    /// Whether the dictionary names a few letters out of many that inputs may hold.
    fn is_singled_out(&self, _dictionary: &Dictionary) -> bool {
        false
    }

    /// The input with its strings made of the dictionary's texts.
    fn respell(&self, _input: &I, _dictionary: &Dictionary, _rng: &mut ChaCha8Rng) -> Option<I> {
        None
    }

    /// An input of the same sizes, with other values.
    fn redraw(&self, _input: &I, _rng: &mut ChaCha8Rng) -> Option<I> {
        None
    }

    /// An input halfway between two; `None` if their sizes differ or they are next to each other.
    fn halve(&self, _one: &I, _other: &I, _rng: &mut ChaCha8Rng) -> Option<I> {
        None
    }

    fn knobs(&self, _input: &I) -> Vec<Knob> {
        Vec::new()
    }

    /// The input with these knobs as near to their new values as they can go.
    fn turn(&self, _input: &I, _knobs: &[Knob], _rng: &mut ChaCha8Rng) -> Option<I> {
        None
    }

    /// The input with `new` in the place of `old`, or anywhere if `old` is not in it.
    fn implant(&self, _input: &I, _old: &str, _new: &str, _rng: &mut ChaCha8Rng) -> Option<I> {
        None
    }
}
