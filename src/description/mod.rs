//! The description language: one text is the generator, the validator and the shrinker. It may
//! use `engine` and `base`.
//!
//! Each stage uses only those before it: `syntax`, `ir`, `eval`, `compile`, `read`, `generate` (the
//! draws), `build` (a valid tape from draws or a draft), `cases`, `edit`, `explain`, `shrink`.

pub mod bounds;
mod build;
mod cases;
mod compile;
mod document;
mod edit;
mod eval;
mod explain;
pub mod figure;
mod generate;
pub(crate) mod ir;
mod json;
mod print;
mod read;
mod shrink;
pub mod signature;
mod source;
mod split;
mod sweep;
mod syntax;
#[cfg(test)]
mod tests;
pub(crate) mod values;

use std::sync::{Mutex, OnceLock};

use arbitrary::Unstructured;

pub use self::document::Document;
use self::edit::Editor;
use self::generate::Menus;
use self::ir::gauge;
use self::ir::model::{Model, TOP};
use self::sweep::Sweep;
use self::values::Value;
use crate::base::{deadline, draw};
use crate::engine::search::source::Dimension;
use crate::{Complexity, Error, Problem, Scale, Shrinker};

/// The inputs that a description allows.
#[derive(Debug)]
pub struct Description {
    model: Model,
    /// Some valid input, for when a case's own attempts find none.
    witness: OnceLock<Result<Document, Error>>,
    dimensions: Vec<Dimension>,
    sweep: Mutex<Sweep>,
    menus: OnceLock<Menus>,
}

impl Description {
    /// An error's position is relative to `source`.
    pub fn compile(source: &str) -> Result<Self, Error> {
        let model = compile::compile(source).map_err(|mistake| mistake.locate(source))?;
        let dimensions = gauge::dimensions(&model);
        Ok(Self {
            model,
            witness: OnceLock::new(),
            dimensions,
            sweep: Mutex::default(),
            menus: OnceLock::new(),
        })
    }

    /// Refuses a description that allows no input, as far as a search can tell.
    pub fn check_satisfiable(&self) -> Result<(), Error> {
        cases::witness(&self.model).map(drop)
    }

    /// An input by its names.
    pub fn values(&self, input: &Document) -> Value<'_> {
        values::of(&self.model, &input.tape)
    }

    /// The same as JSON.
    pub fn json(&self, input: &Document) -> String {
        json::of(&self.model, &input.tape)
    }

    pub fn signature(&self) -> signature::Signature {
        signature::of(&self.model)
    }

    /// An input as bytes for another process, which are quicker to read than its text.
    pub fn pack(input: &Document) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(size_of_val(&input.tape[..]));
        input.tape.iter().for_each(|value| bytes.extend_from_slice(&value.to_le_bytes()));
        bytes
    }

    /// For bytes that were packed under this very description.
    pub fn unpack(&self, bytes: &[u8]) -> Document {
        let tape = bytes.as_chunks().0.iter().map(|&value| i128::from_le_bytes(value));
        Document::new(&self.model, tape.collect())
    }

    fn menus(&self) -> &Menus {
        self.menus.get_or_init(|| Menus::new(&self.model))
    }

    fn editor(&self) -> Editor<'_> {
        Editor { model: &self.model }
    }

    /// What `make` gives, or else any valid input, or else why there is none.
    fn or_witness(&self, make: impl FnOnce() -> Option<Document>) -> Result<Document, Error> {
        if let Some(Err(hopeless)) = self.witness.get() {
            return Err(hopeless.clone());
        }
        let witness = || deadline::lifted(|| cases::witness(&self.model));
        make().map_or_else(|| self.witness.get_or_init(witness).clone(), Ok)
    }
}

impl Problem for Description {
    type Input = Document;

    fn name(&self) -> &str {
        "description"
    }

    fn generate(&self, bytes: &mut Unstructured, scale: Scale) -> Result<Document, Error> {
        self.or_witness(|| cases::case(&self.model, scale, &mut draw::sub_rng(bytes)))
    }

    fn parse(&self, text: &str) -> Result<Document, Error> {
        read::read(&self.model, text).map(|tape| Document::new(&self.model, tape))
    }

    fn print(&self, input: &Document) -> String {
        print::print(&self.model, TOP, &input.tape, 0)
    }

    fn complexity(&self, input: &Document) -> Complexity {
        input.complexity()
    }

    fn shrink(&self, shrinker: &mut Shrinker<Document>) {
        shrink::shrink(&self.model, self.menus(), shrinker);
    }

    fn look_again(&self, shrinker: &mut Shrinker<Document>) {
        shrink::look_again(&self.model, shrinker);
    }

    fn describe_size(&self, input: &Document) -> String {
        input.describe_size(&self.model)
    }

    fn shapes(&self, input: &Document) -> Vec<&'static str> {
        input.shapes.clone()
    }
}
