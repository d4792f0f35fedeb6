//! Draws that cannot fail: exhausted bytes give the lowest choice.

use arbitrary::Unstructured;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// A number from `low` to `high`, both included.
pub fn between(bytes: &mut Unstructured, low: u64, high: u64) -> u64 {
    bytes.int_in_range(low..=high).unwrap_or(low)
}

/// One of the many independent streams that a seed has.
pub(crate) fn stream(seed: u64, number: u64) -> ChaCha8Rng {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(number);
    rng
}

/// An endless stream for the bulk of a large input, from eight drawn bytes.
pub fn sub_rng(bytes: &mut Unstructured) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(between(bytes, 0, u64::MAX))
}
