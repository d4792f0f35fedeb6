//! Tests of the language through its `Problem` interface alone.

mod descriptions;
mod validity;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{Description, Document};
use crate::Scale;
use crate::engine::schedule;

fn compiled(source: &str) -> Description {
    Description::compile(source).unwrap_or_else(|error| panic!("{source}\n{error}"))
}

fn generated(description: &Description, scale: Scale, seed: u64) -> Document {
    schedule::generate(description, scale, &mut ChaCha8Rng::seed_from_u64(seed))
        .unwrap_or_else(|error| panic!("{}\n{error}", description.model.source))
}
