//! Lets a checker go on judging where the reference gives no answer, as long as its rulings do not
//! depend on what the ANSWER file holds.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use super::cast::Cast;
use super::jury::{Answer, Assessment, Attempt};
use crate::Error;
use crate::base::threads::locked;
use crate::engine::judge::{Outcome, Pass};

/// Unlike an empty file, it cannot slip through a loop over the answer's tokens.
pub(super) const DECOY: &[u8] = b"-987654321\n";
/// After this many rulings of one sort and none of the other, the checker is taken to be known.
const CONVINCING: u32 = 4;
const LONGEST_WITNESS: usize = 4096;

#[derive(Default)]
pub(super) struct Blind {
    /// Rulings that held whatever the ANSWER, and those that did not.
    held: AtomicU32,
    swayed: AtomicU32,
    /// The last small input on which the solution was accepted against a real answer.
    witness: Mutex<Option<String>>,
    accepts_witness: OnceLock<bool>,
}

impl Blind {
    pub fn note_accepted(&self, input: &str) {
        if input.len() <= LONGEST_WITNESS {
            *locked(&self.witness) = Some(input.to_owned());
        }
    }

    /// Assesses an attempt that has no answer.
    pub fn assess(&self, cast: &Cast, attempt: Attempt) -> Result<Assessment, Error> {
        if self.held.load(Relaxed) > 0 || self.swayed.load(Relaxed) < CONVINCING {
            if let Some(assessment) = self.try_stand_ins(cast, attempt)? {
                return Ok(assessment);
            }
            self.swayed.fetch_add(1, Relaxed);
        }
        cast.assess(attempt)
    }

    fn try_stand_ins(&self, cast: &Cast, attempt: Attempt) -> Result<Option<Assessment>, Error> {
        let with = |bytes: &[u8]| assess_with(cast, attempt, bytes);
        let is_known = self.held.load(Relaxed) >= CONVINCING && self.swayed.load(Relaxed) == 0;
        let first = match with(b"") {
            Ok(first) => first,
            Err(error) => {
                // It has never needed an answer, so its crash is its own, unless one cures it.
                let output = cast.assess(attempt)?.output;
                return if is_known && with(&output).is_err() { Err(error) } else { Ok(None) };
            }
        };
        let holds = match first.rejection() {
            Some(failure) => {
                let rejects_alike = |bytes: &[u8]| {
                    with(bytes).is_ok_and(|it| {
                        it.rejection().is_some_and(|it| it.message == failure.message)
                    })
                };
                rejects_alike(&first.output)
                    && rejects_alike(DECOY)
                    && self.can_accept(cast, attempt)
            }
            None if is_accepted(&first) => is_known || with(DECOY).is_ok_and(|it| is_accepted(&it)),
            None => return Ok(Some(first)),
        };
        self.held.fetch_add(holds.into(), Relaxed);
        Ok(holds.then_some(first))
    }

    /// A checker that rejects everything when it has no answer has said nothing.
    fn can_accept(&self, cast: &Cast, attempt: Attempt) -> bool {
        if let Some(&accepts) = self.accepts_witness.get() {
            return accepts;
        }
        let Some(input) = locked(&self.witness).clone() else { return true };
        let accepts = assess_with(cast, Attempt { input: &input, ..attempt }, b"")
            .is_ok_and(|it| is_accepted(&it));
        !(attempt.trial.cancelled)() && *self.accepts_witness.get_or_init(|| accepts)
    }
}

pub(super) fn assess_with(
    cast: &Cast,
    attempt: Attempt,
    stand_in: &[u8],
) -> Result<Assessment, Error> {
    cast.assess(Attempt { answer: Some(&Answer::stand_in(stand_in)), ..attempt })
}

pub(super) fn is_accepted(assessment: &Assessment) -> bool {
    matches!(assessment.outcome, Outcome::Passed(Pass { compared: true, .. }))
}
