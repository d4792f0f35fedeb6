//! The description language: one text is the generator, the validator and the shrinker.
