//! Which of a description's fixed bounds a set of inputs reaches.

use super::Description;
use super::Document;
use super::ir::model::{Kind, Model, Node, Slot, TOP};
use crate::base::text::excerpt;

/// The least and the greatest value that each field has had.
pub struct Extremes<'a> {
    model: &'a Model,
    seen: Vec<Option<(i128, i128)>>,
}

impl<'a> Extremes<'a> {
    pub fn new(description: &'a Description) -> Self {
        Self { model: &description.model, seen: vec![None; description.model.vars.len()] }
    }

    pub fn add(&mut self, input: &Document) {
        self.model.visit(&self.model.blocks[TOP].nodes, &input.tape, 0, &mut |node, at| {
            if let Node::Field(slot) = node {
                let value = input.tape[at];
                let (least, greatest) = self.seen[*slot].unwrap_or((value, value));
                self.seen[*slot] = Some((least.min(value), greatest.max(value)));
            }
        });
    }

    /// Each fixed bound that no input is at, such as `n = 1 (the least is 3)`.
    pub fn unreached(&self) -> Vec<String> {
        let mut unreached = Vec::new();
        for (slot, var) in self.model.vars.iter().enumerate() {
            let decimals = match var.kind {
                // Which vertex comes first or last is no bound of the problem.
                _ if var.role.is_index() => continue,
                Kind::Integer | Kind::Length => 0,
                Kind::Real { decimals } => decimals,
                _ => continue,
            };
            let spell = |value: i128| match decimals {
                0 => value.to_string(),
                _ => (value as f64 / 10_f64.powi(decimals as i32)).to_string(),
            };
            let name = self.name(slot);
            let Some((least, greatest)) = self.seen[slot] else {
                unreached.push(format!("any {name}"));
                continue;
            };
            let ends = [(&var.low, least, "least"), (&var.high, greatest, "greatest")];
            for (bound, nearest, word) in ends {
                if let Some(bound) = bound.constant().filter(|&bound| bound != nearest) {
                    unreached.push(format!(
                        "{name} = {} (the {word} is {})",
                        spell(bound),
                        spell(nearest)
                    ));
                }
            }
        }
        unreached
    }

    fn name(&self, slot: Slot) -> String {
        let Model { vars, sequences, source, .. } = self.model;
        let var = &vars[slot];
        let name_of = |head: Slot| vars[head].name.as_deref().map(excerpt);
        let measured = sequences.iter().find(|sequence| sequence.free == Some(slot));
        let length = || Some(format!("len({})", name_of(measured?.head)?));
        let holder = (0..sequences.len()).filter(|&id| self.model.leaf(id) == Some(slot));
        let element = || {
            holder
                .filter_map(|id| name_of(sequences[id].head))
                .next()
                .map(|name| format!("{name}[i]"))
        };
        let quoted = || format!("`{}`", excerpt(&source[var.at.start..var.at.end]));
        name_of(slot).or_else(length).or_else(element).unwrap_or_else(quoted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Problem;

    #[test]
    fn the_bounds_that_no_input_is_at_are_named() {
        let description = Description::compile("n: 1..3, k: 0..n\na: array(n, -5..9)").unwrap();
        let mut extremes = Extremes::new(&description);
        for input in ["2 0\n-5 4\n", "3 1\n1 1 1\n"] {
            extremes.add(&description.parse(input).unwrap());
        }
        assert_eq!(
            extremes.unreached(),
            ["n = 1 (the least is 2)", "a[i] = 9 (the greatest is 4)"]
        );
    }
}
