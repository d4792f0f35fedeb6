//! One input of a described problem, and how large it is.

use std::sync::{Arc, OnceLock};

use super::ir::gauge;
use super::ir::model::{BlockId, Kind, Model, Node, Role, TOP};
use crate::Complexity;
use crate::engine::search::recipe::{Recipe, SizeBound};

/// How many values break a tie in the order that they come.
const COMPARED_IN_ORDER: usize = 2048;
const SIZES_SHOWN: usize = 4;
/// With more tokens than this, a regular input is easier to read than one a little simpler.
pub(super) const LONG: u64 = 600;

/// A valid input, as a tape (see `ir::model`).
#[derive(Clone, Debug)]
pub struct Document {
    pub(super) tape: Arc<Vec<i128>>,
    /// Each letter of a string counts as one.
    pub(super) tokens: u64,
    pub(super) shapes: Vec<&'static str>,
    /// How many rounds of shrinking have gone into its values since it last lost a token.
    pub(super) rounds: u32,
    /// In each of the description's dimensions, once asked for.
    pub(super) measures: OnceLock<Vec<u64>>,
    pub(super) origin: Option<Arc<Origin>>,
}

/// What makes an input again, if it is just as a recipe gave it.
#[derive(Clone, Debug)]
pub(super) struct Origin {
    pub recipe: Recipe,
    pub bound: SizeBound,
    pub seed: u64,
}

/// Orders values by simplicity: 0, 1, -1, 2, -2 and so on.
pub(super) fn weight(value: i128) -> u128 {
    2 * value.unsigned_abs() - u128::from(value > 0)
}

impl Document {
    pub(super) fn new(model: &Model, tape: Vec<i128>) -> Self {
        let tokens = count_tokens(model, TOP, &tape, &mut 0);
        Self {
            tape: Arc::new(tape),
            tokens,
            shapes: Vec::new(),
            rounds: 0,
            measures: OnceLock::new(),
            origin: None,
        }
    }

    pub(super) fn complexity(&self) -> Complexity {
        let weights = || self.tape.iter().map(|&value| weight(value));
        let magnitudes = self.tape.iter().map(|value| value.unsigned_abs());
        let total = Complexity::new(self.tokens).then(magnitudes.fold(0, u128::saturating_add));
        weights().take(COMPARED_IN_ORDER).fold(total, Complexity::then)
    }

    /// The named sizes, or failing any the lone numbers, and the number of tokens.
    pub(super) fn describe_size(&self, model: &Model) -> String {
        let mut found = vec![(0usize, i128::MIN); model.vars.len()];
        model.visit(&model.blocks[TOP].nodes, &self.tape, 0, &mut |node, at| {
            if let Node::Field(slot) = node {
                found[*slot] = (found[*slot].0 + 1, self.tape[at].max(found[*slot].1));
            }
        });
        let tests = gauge::tests(model);
        let is_count = |slot: usize| model.vars[slot].role == Role::Size;
        let has_counts =
            (0..found.len()).any(|slot| is_count(slot) && tests.is_none_or(|it| it.count != slot));
        let sizes = model.vars.iter().zip(found).enumerate().filter_map(
            |(slot, (var, (times, largest)))| {
                let is_lone = matches!(var.kind, Kind::Integer) && gauge::is_lone(var, tests);
                let is_shown = times > 0 && (is_count(slot) || (is_lone && !has_counts));
                let name = gauge::name_of(model, slot).filter(|_| is_shown)?;
                Some(format!("{name} {} {largest}", if times == 1 { "=" } else { "<=" }))
            },
        );
        let tokens = format!("{} token{}", self.tokens, if self.tokens == 1 { "" } else { "s" });
        match sizes.take(SIZES_SHOWN).collect::<Vec<_>>().join(", ") {
            sizes if sizes.is_empty() => tokens,
            sizes => format!("{sizes} ({tokens})"),
        }
    }
}

fn count_tokens(model: &Model, block: BlockId, tape: &[i128], at: &mut usize) -> u64 {
    let mut tokens = 0;
    for node in &model.blocks[block].nodes {
        if model.is_hidden(node) {
            *at = model.skip_node(node, tape, *at);
            continue;
        }
        let head = *at;
        *at += usize::from(matches!(node, Node::Field(_) | Node::Sequence(_) | Node::Choice(_)));
        tokens += match node {
            Node::Field(slot) => u64::from(!matches!(model.vars[*slot].kind, Kind::Length)),
            Node::Literal(_) => 1,
            Node::Choice(choice) => {
                count_tokens(model, choice.branches[tape[head] as usize], tape, at)
            }
            Node::Sequence(id) => {
                let (body, passes) = (model.sequences[*id].body, tape[head] as usize);
                match model.blocks[body].flat {
                    Some(flat) => {
                        *at += flat.values * passes;
                        (flat.tokens * passes) as u64
                    }
                    None => (0..passes).map(|_| count_tokens(model, body, tape, at)).sum(),
                }
            }
            _ => 0,
        };
    }
    tokens
}
