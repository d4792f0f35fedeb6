//! The names that a program has for a description's items, for a skeleton to start from.

use super::ir::gauge;
use super::ir::model::{BlockId, Layout, Model, Node, TOP};
use super::values::{holds_records, names, shown};

pub struct Signature {
    pub holds_tests: bool,
    /// Of one test, or else of the whole input, in order.
    pub items: Vec<Parameter>,
}

pub struct Parameter {
    /// The description's, or else one that says what it is.
    pub name: String,
    pub is_named: bool,
    /// For a list of records, their names.
    pub fields: Vec<String>,
}

pub(super) fn of(model: &Model) -> Signature {
    let tests = gauge::tests(model).map(|tests| tests.sequence).or(model.tests);
    let block = tests.map_or(TOP, |tests| model.sequences[tests].body);
    let mut items: Vec<Parameter> = Vec::new();
    for (node, name) in shown(model, block) {
        let (usual, body) = usual_name(model, node);
        let is_taken = |name: &String| {
            names(model, block).contains(&&**name) || items.iter().any(|it| it.name == *name)
        };
        let mut unused = (1..)
            .map(|number| if number == 1 { usual.to_owned() } else { format!("{usual}{number}") });
        items.push(Parameter {
            name: name
                .map(str::to_owned)
                .or_else(|| unused.find(|name| !is_taken(name)))
                .unwrap_or_default(),
            is_named: name.is_some(),
            fields: body.iter().flat_map(|&body| names(model, body)).map(str::to_owned).collect(),
        });
    }
    Signature { holds_tests: tests.is_some(), items }
}

/// What to call an item with no name, and the block of its records if it has any.
fn usual_name(model: &Model, node: &Node) -> (&'static str, Option<BlockId>) {
    let Node::Sequence(id) = node else { return ("value", None) };
    let sequence = &model.sequences[*id];
    let has_kinds = shown(model, sequence.body).any(|(node, _)| matches!(node, Node::Choice(_)));
    let name = match sequence.layout {
        Layout::Edges { .. } => "edges",
        Layout::Lines if has_kinds => "operations",
        Layout::Lines => "rows",
        Layout::Row => "values",
        _ => "text",
    };
    (name, holds_records(model, sequence).then_some(sequence.body))
}
