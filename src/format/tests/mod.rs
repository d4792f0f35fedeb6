//! Tests of the language through its `Problem` interface alone.

mod classics;
mod descriptions;
mod pasted;
mod validity;

use arbitrary::Unstructured;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{Description, Document};
use crate::engine::schedule;
use crate::{Complexity, Error, Problem, Scale, Shrinker};

fn compiled(source: &str) -> Description {
    Description::compile(source).unwrap_or_else(|error| panic!("{source}\n{error}"))
}

fn generated(description: &Description, scale: Scale, seed: u64) -> Document {
    schedule::generate(description, scale, &mut ChaCha8Rng::seed_from_u64(seed))
        .unwrap_or_else(|error| panic!("{}\n{error}", description.model.source))
}

/// A description whose cases stay small, to spare making those that nothing would judge.
struct Modest<'a>(&'a Description);

impl Problem for Modest<'_> {
    type Input = Document;

    fn name(&self) -> &str {
        self.0.name()
    }

    fn generate(&self, bytes: &mut Unstructured, scale: Scale) -> Result<Document, Error> {
        self.0.generate(bytes, Scale::within(scale.reach().min(140)))
    }

    fn parse(&self, text: &str) -> Result<Document, Error> {
        self.0.parse(text)
    }

    fn print(&self, input: &Document) -> String {
        self.0.print(input)
    }

    fn complexity(&self, input: &Document) -> Complexity {
        self.0.complexity(input)
    }

    fn shrink(&self, shrinker: &mut Shrinker<Document>) {
        self.0.shrink(shrinker);
    }

    fn look_again(&self, shrinker: &mut Shrinker<Document>) {
        self.0.look_again(shrinker);
    }
}
