//! An input by the description's names: the numbers, texts, lists and records that the library and the
//! Python module hand to a user's code.

use std::borrow::Cow;

use super::ir::model::{BlockId, Kind, Layout, Model, Node, Role, Sequence, TOP, Var};
use super::ir::property::Property;
use super::print::{field_text, real_text};

/// The name by which a record tells which line of a `one of` it holds.
pub(super) const KIND: &str = "kind";

#[derive(Clone, Debug)]
pub enum Value<'m> {
    Integer(i128),
    /// As it is written.
    Real(String),
    Text(String),
    /// One of a text's.
    Letter(char),
    List(Vec<Value<'m>>),
    Record(Record<'m>),
    /// What a name stands for where another line of a `one of` was chosen.
    Absent,
}

/// One pass of a block.
#[derive(Clone, Debug)]
pub struct Record<'m> {
    model: &'m Model,
    pub(super) block: BlockId,
    pub items: Vec<Item<'m>>,
    pub branch: Option<Branch>,
}

/// Which line of a `one of` a record is, and how many there are.
#[derive(Clone, Copy, Debug)]
pub struct Branch {
    pub number: usize,
    pub count: usize,
}

#[derive(Clone, Debug)]
pub struct Item<'m> {
    node: &'m Node,
    pub(super) name: Option<&'m str>,
    /// Whether it says how long a later item is.
    pub is_count: bool,
    pub value: Value<'m>,
}

pub(super) fn of<'m>(model: &'m Model, tape: &[i128]) -> Value<'m> {
    Value::Record(Walk { model, tape: tape.iter() }.record(TOP, None))
}

/// The names that a record of this block answers to. A `repeat` or a `one of` with no name lends it its own.
pub(super) fn names(model: &Model, block: BlockId) -> Vec<&str> {
    let (mut own, mut lent) = (Vec::new(), Vec::new());
    for (node, name) in shown(model, block) {
        match name {
            Some(name) => own.push(name),
            None => lent.extend(lent_names(model, node)),
        }
    }
    for name in lent {
        if !own.contains(&name) {
            own.push(name);
        }
    }
    own
}

fn lent_names<'m>(model: &'m Model, node: &'m Node) -> Vec<&'m str> {
    match node {
        Node::Sequence(id) if !holds_records(model, &model.sequences[*id]) => Vec::new(),
        _ => (model.children(node).iter().flat_map(|&block| names(model, block)))
            .chain(matches!(node, Node::Choice(_)).then_some(KIND))
            .collect(),
    }
}

fn var_of<'m>(model: &'m Model, node: &Node) -> Option<&'m Var> {
    let slot = match node {
        Node::Field(slot) => *slot,
        Node::Sequence(id) => model.sequences[*id].head,
        Node::Choice(choice) => choice.slot,
        _ => return None,
    };
    Some(&model.vars[slot]).filter(|var| !var.is_hidden && !matches!(var.kind, Kind::Length))
}

/// The nodes of a block that are items of its records, with their names.
pub(super) fn shown(model: &Model, block: BlockId) -> impl Iterator<Item = (&Node, Option<&str>)> {
    let nodes = model.blocks[block].nodes.iter().enumerate();
    nodes.filter_map(move |(at, node)| Some((node, name_of(model, var_of(model, node)?, at))))
}

/// An edge's ends and a corner's coordinates have names without being given any.
fn name_of<'m>(model: &'m Model, var: &'m Var, at: usize) -> Option<&'m str> {
    var.name.as_deref().or_else(|| {
        let sequence = &model.sequences[var.within?];
        let implied = match (&sequence.layout, &sequence.property) {
            (Layout::Edges { .. }, _) => ["u", "v"],
            (_, Some(Property::Convex { .. })) => ["x", "y"],
            _ => return None,
        };
        let is_free = |name: &&str| {
            model.vars[sequence.inner.clone()].iter().all(|it| it.name.as_deref() != Some(name))
        };
        implied.get(at).copied().filter(is_free)
    })
}

/// An array holds its items as they are, and so do lines that are one item with no name.
pub(super) fn holds_records(model: &Model, sequence: &Sequence) -> bool {
    let mut items = shown(model, sequence.body);
    match (&sequence.layout, items.next(), items.next()) {
        (Layout::Lines, Some((Node::Field(_), None)), None) => false,
        (Layout::Lines, Some((Node::Sequence(id), None)), None) => {
            holds_records(model, &model.sequences[*id])
        }
        (Layout::Lines | Layout::Edges { .. }, ..) => true,
        _ => false,
    }
}

struct Walk<'m, 't> {
    model: &'m Model,
    tape: std::slice::Iter<'t, i128>,
}

impl<'m> Walk<'m, '_> {
    fn record(&mut self, block: BlockId, branch: Option<Branch>) -> Record<'m> {
        let (model, mut items) = (self.model, Vec::new());
        for (at, node) in model.blocks[block].nodes.iter().enumerate() {
            if let (Some(value), Some(var)) = (self.value(node), var_of(model, node)) {
                let (name, is_count) = (name_of(model, var, at), var.role == Role::Size);
                items.push(Item { node, name, is_count, value });
            }
        }
        Record { model, block, items, branch }
    }

    fn value(&mut self, node: &'m Node) -> Option<Value<'m>> {
        let model = self.model;
        Some(match node {
            Node::Field(slot) => match (&model.vars[*slot].kind, *self.tape.next()?) {
                (Kind::Real { decimals }, value) => Value::Real(real_text(value, *decimals)),
                (Kind::Word(_) | Kind::Letter(_), rank) => {
                    Value::Text(field_text(&model.vars[*slot], rank))
                }
                (_, value) => Value::Integer(value),
            },
            Node::Choice(choice) => {
                let (number, count) = (*self.tape.next()? as usize, choice.branches.len());
                Value::Record(self.record(choice.branches[number], Some(Branch { number, count })))
            }
            Node::Sequence(id) => {
                let (sequence, passes) = (&model.sequences[*id], *self.tape.next()? as usize);
                let letter = model.leaf(*id).filter(|_| sequence.is_text());
                if let Some(Kind::Letter(alphabet)) = letter.map(|slot| &model.vars[slot].kind) {
                    let ranks = self.tape.by_ref().take(passes);
                    Value::Text(ranks.map(|&rank| alphabet.letters[rank as usize]).collect())
                } else if holds_records(model, sequence) {
                    let pass = |_| Value::Record(self.record(sequence.body, None));
                    Value::List((0..passes).map(pass).collect())
                } else {
                    let pass = |_| Some(self.record(sequence.body, None).items.pop()?.value);
                    Value::List((0..passes).filter_map(pass).collect())
                }
            }
            _ => return None,
        })
    }
}

impl<'m> Record<'m> {
    pub fn names(&self) -> Vec<&'m str> {
        let mut names = names(self.model, self.block);
        names.extend((self.branch.is_some() && !names.contains(&KIND)).then_some(KIND));
        names
    }

    /// The fixed words that its line starts with.
    pub fn words(&self) -> impl Iterator<Item = &'m str> {
        let nodes = self.model.blocks[self.block].nodes.iter();
        let printed = nodes.filter(|node| {
            matches!(node, Node::Literal(_) | Node::EndLine) || var_of(self.model, node).is_some()
        });
        printed.map_while(|node| if let Node::Literal(word) = node { Some(&**word) } else { None })
    }

    /// A name of a `repeat` that has none itself is a list, with a value for each pass.
    pub fn get(&self, name: &str) -> Option<Cow<'_, Value<'m>>> {
        if let Some(item) = self.items.iter().find(|item| item.name == Some(name)) {
            return Some(Cow::Borrowed(&item.value));
        }
        if let Some(branch) = self.branch.filter(|_| name == KIND) {
            return Some(Cow::Owned(self.kind(branch)));
        }
        let mut unnamed = self.items.iter().filter(|item| item.name.is_none());
        let lender = unnamed.find(|item| lent_names(self.model, item.node).contains(&name))?;
        Some(Cow::Owned(lender.value.column(name)))
    }

    /// The number or the words that its line starts with, or else its place from 1.
    pub(super) fn kind(&self, branch: Branch) -> Value<'m> {
        match Vec::from_iter(self.words()).join(" ") {
            words if words.is_empty() => Value::Integer(branch.number as i128 + 1),
            words => words.parse().map_or(Value::Text(words), Value::Integer),
        }
    }

    /// The one item that it stands for, if it has no other but counts.
    pub fn sole(&self) -> Option<&Value<'m>> {
        let mut others = self.items.iter().filter(|item| !item.is_count || self.items.len() == 1);
        others.next().filter(|_| others.next().is_none()).map(|item| &item.value)
    }
}

impl Value<'_> {
    fn column(&self, name: &str) -> Self {
        match self {
            Self::List(passes) => Self::List(passes.iter().map(|pass| pass.column(name)).collect()),
            Self::Record(record) => record.get(name).map_or(Self::Absent, Cow::into_owned),
            _ => Self::Absent,
        }
    }
}
