//! Recent inputs for each of a problem's few replies, such as "Yes" and "No". Two programs that
//! decide differently disagree first on the border between such inputs.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use super::Kept;

/// With more than this, the answers are made of the input, and have no borders.
const MOST_REPLIES: usize = 5;
const INPUTS_EACH: usize = 16;

pub(crate) struct Replies<I>(BTreeMap<u64, VecDeque<Arc<Kept<I>>>>);

impl<I> Default for Replies<I> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<I> Replies<I> {
    pub fn note(&mut self, reply: u64, keep: impl FnOnce() -> Arc<Kept<I>>) {
        if self.0.len() <= MOST_REPLIES {
            let inputs = self.0.entry(reply).or_default();
            inputs.truncate(INPUTS_EACH - 1);
            inputs.push_front(keep());
        }
    }

    /// A reply, however rare, and an input that has it. `None` if there is no border to look for.
    pub fn pick(&self, rng: &mut ChaCha8Rng) -> Option<(u64, Arc<Kept<I>>)> {
        let has_borders = (2..=MOST_REPLIES).contains(&self.0.len());
        let (&reply, inputs) = self.0.iter().choose(rng).filter(|_| has_borders)?;
        Some((reply, Arc::clone(inputs.iter().choose(rng)?)))
    }
}
