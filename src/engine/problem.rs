//! What the engine needs to know about a problem's inputs.

use arbitrary::Unstructured;

use crate::{Error, Scale, Shrinker};

/// The valid inputs of a problem: how to make, read, write and simplify one.
pub trait Problem: Sync {
    /// One valid input.
    type Input: Clone + Send + Sync;

    /// A short name, for messages.
    fn name(&self) -> &str;

    /// Makes a valid input from any bytes, none included. The result must depend on the
    /// arguments alone. A large input should expand a drawn seed, as the bytes are few.
    fn generate(&self, bytes: &mut Unstructured, scale: Scale) -> Result<Self::Input, Error>;

    /// Reads an input, and refuses an invalid one.
    fn parse(&self, text: &str) -> Result<Self::Input, Error>;

    /// Writes an input so that [`parse`](Self::parse) reads it back. Inputs that print alike are
    /// taken to be the same.
    fn print(&self, input: &Self::Input) -> String;

    /// Where the input stands in the order that shrinking descends.
    fn complexity(&self, input: &Self::Input) -> Complexity;

    /// Offers the shrinker valid inputs that are simpler than its best. It is called again
    /// until none is taken.
    fn shrink(&self, shrinker: &mut Shrinker<Self::Input>);

    /// Called when [`shrink`](Self::shrink) is stuck, for costlier ways out. By default it
    /// generates new inputs that are smaller than the best.
    fn look_again(&self, shrinker: &mut Shrinker<Self::Input>) {
        shrinker.look_below(200);
    }

    /// Makes a valid input that is much like this one, from any bytes. With it, a search also
    /// keeps the inputs whose answer is of a new kind, and tries their neighbours. By default there
    /// is none.
    fn mutate(&self, _input: &Self::Input, _bytes: &mut Unstructured) -> Option<Self::Input> {
        None
    }

    /// The input's size in a few characters, such as `8x9`.
    fn describe_size(&self, input: &Self::Input) -> String {
        format!("size {}", self.complexity(input).items())
    }

    /// The kinds of input that this one belongs to, which a run counts to show what it covered.
    fn shapes(&self, _input: &Self::Input) -> Vec<&'static str> {
        Vec::new()
    }
}

/// How large an input is: its number of items first, then any tie-breakers in turn.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Complexity {
    items: u64,
    tie_breakers: Vec<u128>,
}

impl Complexity {
    /// An input with this many cells, tokens or elements.
    pub fn new(items: u64) -> Self {
        Self { items, tie_breakers: Vec::new() }
    }

    /// Orders inputs that are equal so far, the lower value first.
    #[must_use]
    pub fn then(mut self, value: impl Into<u128>) -> Self {
        self.tie_breakers.push(value.into());
        self
    }

    #[doc(hidden)]
    pub fn items(&self) -> u64 {
        self.items
    }
}
