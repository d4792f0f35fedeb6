//! The strategies of a search. Each has one idea of which cases are worth running.

mod candidates;
mod dictionary;
mod guided;
mod numbered;
mod objective;
mod optimiser;
mod reaching;
pub mod table;

use std::time::Duration;

pub(crate) use self::dictionary::DictionaryCases;
pub use self::guided::Guided;
pub(super) use self::numbered::Numbered;
pub(crate) use self::objective::Objective;
pub(super) use self::optimiser::AtLimits;
pub use self::optimiser::{Means, Optimiser, Optimum};
pub(crate) use self::reaching::Reaching;
use super::scheduler::{Demand, Outlook};
use crate::Error;
use crate::engine::judge::{Pass, ReferenceTimeout};

/// Turns true when the outcome is no longer wanted.
pub(super) type Cancelled<'a> = &'a (dyn Fn() -> bool + Sync);

pub(super) trait Strategy<I>: Sync {
    fn row(&self) -> table::Row;

    fn demand(&self) -> Demand;

    fn outlook(&self) -> Outlook {
        Outlook::Usual
    }

    /// The next turn's number, if there is a next.
    fn claim(&self) -> Option<u64>;

    /// Takes back a turn that was not seen through, and all claimed after it.
    fn rewind(&self, _turn: u64) {}

    /// Makes the turn's cases, and has each judged.
    fn play(&self, turn: u64, bench: &mut dyn Bench<I>) -> Result<(), Error>;
}

/// Where a strategy's cases are judged and counted.
pub(super) trait Bench<I> {
    /// `None` unless the case was run and passed.
    fn judge(&mut self, input: &I, entry: Entry) -> Result<Option<Pass>, Error>;

    /// Whether the turn should end: a case has failed, or the search is over.
    fn is_over(&self) -> bool;

    /// The part of its size at which a large case would end in time, if it would not whole.
    fn fitting_part(&self, input: &I) -> Option<f64>;

    fn items(&self, input: &I) -> u64;

    /// The least that any case has taken.
    fn quickest(&self) -> Duration;

    /// Counts the turn as one that tested something, though no case was judged.
    fn credit(&mut self);

    fn cancelled(&self) -> Cancelled<'_>;
}

/// What a strategy says of a case.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub naming: Naming<'a>,
    pub reference_timeout: ReferenceTimeout,
    pub is_at_limits: bool,
    pub need: Need,
    /// If it is very slow, it makes way for small cases, since it or its like will come again.
    pub makes_way: bool,
}

/// What becomes of a case that is slow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    /// It is seen through.
    Required,
    /// It is tried, but may be given up.
    Wanted,
    /// Another would do as well, so it may not even be tried.
    Optional,
}

#[derive(Clone, Copy)]
pub(super) enum Naming<'a> {
    Index(u64),
    /// Says how a case with no number was reached.
    Route(&'a dyn Fn() -> String),
}

impl Entry<'_> {
    pub fn new(naming: Naming) -> Entry {
        let (reference_timeout, need) = (ReferenceTimeout::Brief, Need::Required);
        Entry { naming, reference_timeout, is_at_limits: false, need, makes_way: false }
    }
}
