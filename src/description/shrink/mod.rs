//! Shrinks a described input. A pass edits the tape without a care for validity; the builder then
//! repairs the draft, and only what it finds sound is offered.

mod amplify;
mod compensate;
mod delete;
mod escape;
mod lower;
mod reorder;

use super::Document;
use super::edit::Editor;
use super::edit::outline::Outline;
use super::model::Model;
use crate::Shrinker;

/// Each pass says whether it found a simpler input.
type Pass = fn(&mut Session) -> bool;

/// Values that hem one another in can creep down for ever, a little in each round.
const MAX_ROUNDS: u32 = 16;

/// Passes that remove tokens, cheapest first. After one succeeds, the first is next.
const SHORTENING: [Pass; 5] = [
    |session| session.delete_chunks(8),
    |session| session.shrinker.best().tokens > 24 && session.delete_from_extremes(),
    |session| session.delete_chunks(64),
    |session| session.switch_branches(),
    |session| session.delete_slivers(),
];

/// Passes that simplify values. Those that move many at once come first, as values that depend on
/// one another would otherwise creep down in turns.
const SIMPLIFYING: [Pass; 5] = [
    |session| session.clear_columns(),
    |session| session.rank_values(),
    |session| session.lower_columns(),
    |session| session.lower_equal_values(),
    |session| session.lower_each_value(),
];

/// Passes with many candidates, for when the others are stuck.
const POLISHING: [Pass; 3] = [
    |session| session.delete_and_compensate(),
    |session| session.lower_pairs(),
    |session| session.reorder(),
];

/// Ways out of a local minimum.
const ESCAPING: [Pass; 5] = [
    |session| session.delete_from_extremes(),
    |session| session.delete_twice(),
    |session| session.delete_and_mutate(),
    |session| session.regenerate_smaller(),
    |session| session.round <= MAX_ROUNDS && session.redraw_values(),
];

pub(super) fn shrink(model: &Model, shrinker: &mut Shrinker<Document>) {
    let mut session = Session::new(model, shrinker);
    while session.first_of(&SHORTENING) {}
    if session.round > MAX_ROUNDS {
        session.delete_and_compensate();
        return;
    }
    let before = session.shrinker.best();
    let simplified = SIMPLIFYING.iter().fold(false, |any, pass| pass(&mut session) | any);
    if simplified && session.round > 1 {
        session.keep_going(&before);
    }
    if !simplified || session.round > 3 {
        session.first_of(&POLISHING);
    }
}

pub(super) fn look_again(model: &Model, shrinker: &mut Shrinker<Document>) {
    Session::new(model, shrinker).first_of(&ESCAPING);
}

struct Session<'a, 's, 'e> {
    editor: Editor<'a>,
    shrinker: &'s mut Shrinker<'e, Document>,
    /// Which round this is at the best's number of tokens, from 1.
    round: u32,
}

impl<'a, 's, 'e> Session<'a, 's, 'e> {
    fn new(model: &'a Model, shrinker: &'s mut Shrinker<'e, Document>) -> Self {
        Self { editor: Editor { model }, round: shrinker.best().rounds + 1, shrinker }
    }

    fn first_of(&mut self, passes: &[Pass]) -> bool {
        passes.iter().any(|pass| !self.shrinker.is_spent() && pass(self))
    }

    fn outline(&self) -> Outline<'a> {
        self.editor.outline(&self.shrinker.best())
    }

    /// Repairs and offers drafts until one is taken, and gives its index.
    fn offer(&mut self, drafts: impl IntoIterator<Item = Vec<i128>>) -> Option<usize> {
        let editor = self.editor;
        self.offer_within(u64::MAX, drafts.into_iter().map(|draft| editor.repair(draft)))
    }

    /// Offers inputs until one is taken, for at most so many runs.
    fn offer_some(&mut self, runs: u64, inputs: impl Iterator<Item = Option<Document>>) -> bool {
        self.offer_within(runs, inputs).is_some()
    }

    fn offer_within(
        &mut self,
        runs: u64,
        inputs: impl Iterator<Item = Option<Document>>,
    ) -> Option<usize> {
        let (best, round) = (self.shrinker.best(), self.round);
        let inputs = inputs.map(|input| match input {
            Some(input) if input.tokens < best.tokens => input,
            Some(input) => Document { rounds: round, ..input },
            // The best itself stands in for a draft beyond repair: it is turned down without a run.
            None => (*best).clone(),
        });
        let taken = self.shrinker.within(runs, |shrinker| shrinker.attempt_first(inputs));
        if self.shrinker.best().tokens < best.tokens {
            self.round = 1;
        }
        taken
    }
}
