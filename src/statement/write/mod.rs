//! A layout and the facts about it, as a description that a person might have written.

mod bounds;
mod derived;
mod graph;
mod item;
mod lines;
mod series;
mod state;

use std::collections::{BTreeSet, HashSet};

use self::bounds::{Bounds, Inequality, inequalities};
use self::graph::{Graph, Root};
use super::doubt::Doubt;
use super::facts::{Fact, Findings, Trait};
use super::layout::{Layout, PartId, Seen, Shape};
use super::math::{Math, Op};

const RESERVED: [&str; 7] = ["and", "or", "not", "if", "in", "let", "set"];

/// What there is to write from.
pub(super) struct Material<'m> {
    pub layout: &'m Layout,
    pub seen: &'m [Seen],
    pub findings: &'m Findings,
    /// The single letters that the statement puts in quotes.
    pub quoted_letters: &'m str,
    /// Whether lines may be taken for a tree or a connected graph, where only their number hints at one.
    pub may_guess_shape: bool,
}

pub(super) struct Written {
    pub source: String,
    /// The claims that it leaves out, in whole or in part.
    pub unstated: BTreeSet<usize>,
    pub guesses: Vec<Doubt>,
}

#[derive(Clone)]
struct Condition {
    math: Math,
    claim: Option<usize>,
}

struct Writer<'w> {
    layout: &'w Layout,
    seen: &'w [Seen],
    findings: &'w Findings,
    quoted_letters: &'w str,
    facts: Vec<&'w Fact>,
    /// Those that are still to be written.
    conditions: Vec<Condition>,
    bounds: Bounds<'w>,
    graphs: Vec<Graph>,
    may_guess_shape: bool,
    /// The row that gives a tree by its parents.
    parents: Option<(PartId, Root)>,
    /// The facts that the lines so far ensure. Any other is reported as left out.
    stated: Vec<Fact>,
    /// Of each field, and of each repeat's counter.
    names: Vec<String>,
    /// The repeats whose counter something has used.
    counted: std::cell::RefCell<HashSet<PartId>>,
    unstated: BTreeSet<usize>,
    guesses: Vec<Doubt>,
}

/// Writes the description that these claims of the findings give.
pub(super) fn write(material: &Material, claims: &[usize]) -> Written {
    let Material { layout, seen, findings, quoted_letters, may_guess_shape } = *material;
    let facts = || {
        claims
            .iter()
            .flat_map(|&claim| findings.claims[claim].facts.iter().map(move |fact| (claim, fact)))
    };
    let (mut conditions, mut known, mut edges) = (Vec::new(), Vec::new(), Vec::new());
    for (id, field) in layout.fields() {
        let length = field.length.as_ref().and_then(|length| layout.tie(length, id));
        known.extend(length.iter().flat_map(|length| {
            inequalities(&Math::Field(id).under(Op::Len).with(Op::Equal, length.clone()))
        }));
    }
    // A comparison of a text itself, as of two strings, is no bound on its length.
    let is_bound = |math: &Math| {
        !math
            .parts()
            .iter()
            .any(|side| matches!(side, Math::Field(id) if findings.texts.contains(id)))
    };
    for (claim, fact) in facts() {
        match fact {
            Fact::Holds(math) if math.of(Op::Equal).is_some_and(|sides| sides[0] == sides[1]) => {}
            Fact::Holds(math) if conditions.iter().all(|own: &Condition| own.math != *math) => {
                conditions.push(Condition { math: math.clone(), claim: Some(claim) });
                known.extend(inequalities(math).into_iter().filter(|_| is_bound(math)));
            }
            Fact::Implied(math) if is_bound(math) => known.extend(inequalities(math)),
            Fact::Among(id, options) if !findings.texts.contains(id) => {
                let numbers = || options.iter().filter_map(|option| option.parse().ok());
                let ends = numbers().min().map(|low| (Math::Integer(low), Math::Field(*id)));
                let ends = ends
                    .into_iter()
                    .chain(numbers().max().map(|high| (Math::Field(*id), Math::Integer(high))));
                known.extend(ends.map(|(small, large)| Inequality { small, large, gap: 0 }));
            }
            Fact::Graph(own) => edges.push((claim, *own)),
            _ => {}
        }
    }
    known.extend(bounds::over_cases(layout, conditions.iter().map(|own| &own.math), &known));
    let is_real = |id: PartId| {
        seen[id].decimals > 0
            || facts().any(|(_, fact)| matches!(fact, Fact::Is(own, Trait::Real(_)) if *own == id))
    };
    let mut writer = Writer {
        layout,
        seen,
        findings,
        quoted_letters,
        facts: facts().map(|(_, fact)| fact).collect(),
        conditions,
        bounds: Bounds::new(layout, known, &is_real),
        graphs: Vec::new(),
        may_guess_shape,
        parents: None,
        stated: Vec::new(),
        names: names(layout),
        counted: Default::default(),
        unstated: BTreeSet::new(),
        guesses: Vec::new(),
    };
    writer.plan_graphs(&edges);
    let lines = writer.block(None);
    let Writer { mut unstated, conditions, guesses, stated, .. } = writer;
    unstated.extend(conditions.iter().filter_map(|own| own.claim));
    // Conditions and edges keep their own account.
    let is_left_out = |fact: &Fact| {
        !matches!(fact, Fact::Holds(_) | Fact::Implied(_) | Fact::Case(..) | Fact::Graph(_))
            && !stated.contains(fact)
    };
    unstated.extend(facts().filter(|(_, fact)| is_left_out(fact)).map(|(claim, _)| claim));
    Written { source: lines.join("\n") + "\n", unstated, guesses }
}

/// The statement's names, numbered where two would clash, and a counter for each repeat and branch.
fn names(layout: &Layout) -> Vec<String> {
    let mut names = vec![String::new(); layout.parts.len()];
    let branch = |id| layout.around(id).find(|&outer| layout.parts[outer].shape == Shape::Branch);
    for (id, field) in layout.fields() {
        let written = field.name.base.clone() + &field.name.indices.concat();
        let mut stem: String =
            written.chars().filter(char::is_ascii_alphanumeric).take(20).collect();
        if RESERVED.contains(&stem.as_str()) || !stem.starts_with(char::is_alphabetic) {
            stem.insert(0, 'x');
        }
        let is_apart =
            |other| branch(id).zip(branch(other)).is_some_and(|(own, other)| own != other);
        let is_free = |name: &String| {
            names.iter().enumerate().all(|(other, taken)| taken != name || is_apart(other))
        };
        let numbered = (2..).map(|number| format!("{stem}{number}"));
        names[id] = std::iter::once(stem.clone()).chain(numbered).find(is_free).unwrap_or(stem);
    }
    let counters: Vec<String> = (["i", "j", "k"]
        .map(str::to_owned)
        .into_iter()
        .chain((1..40).map(|number| format!("i{number}"))))
    .filter(|counter| !names.contains(counter))
    .collect();
    for id in
        (0..layout.parts.len()).filter(|&id| matches!(layout.parts[id].shape, Shape::Repeat { .. }))
    {
        let depth = layout
            .repeats_around(id)
            .filter(|&outer| Some(outer) != layout.tests() || !layout.counts_tests())
            .count();
        names[id] = counters.get(depth).cloned().unwrap_or_default();
    }
    let branches = (0..layout.parts.len()).filter(|&id| layout.parts[id].shape == Shape::Branch);
    for (number, id) in (1..).zip(branches) {
        names[id] = format!("of_kind_{number}");
    }
    names
}

impl Writer<'_> {
    /// What `write` makes of each fact that it can state, with no repeats.
    fn state_each<T: PartialEq>(&mut self, write: impl Fn(&Self, &Fact) -> Option<T>) -> Vec<T> {
        let mut written = Vec::new();
        for fact in self.facts.clone() {
            let Some(own) = write(self, fact) else { continue };
            self.stated.push(fact.clone());
            written.extend(Some(own).filter(|own| !written.contains(own)));
        }
        written
    }

    fn state_trait(&mut self, id: PartId, own: Trait) {
        self.stated.push(Fact::Is(id, own));
    }

    /// A formula as it can be written at the part `at`, if all that it needs is in reach there.
    fn text(&self, math: &Math, at: PartId) -> Option<String> {
        let aggregated: Vec<&Math> = math
            .all()
            .into_iter()
            .filter(|part| matches!(part, Math::Over(..)))
            .flat_map(Math::all)
            .collect();
        let counter = |repeat: PartId| {
            self.counted.borrow_mut().insert(repeat);
            self.names[repeat].clone()
        };
        math.text(&|leaf| match *leaf {
            Math::Taken(branch) => Some(self.names[branch].clone()),
            Math::Size(_) => Some(state::SIZE.to_owned()),
            Math::Stock(_) => Some(state::STOCK.to_owned()),
            Math::Field(id) | Math::Whole(id)
                if aggregated.iter().any(|own| std::ptr::eq(*own, leaf)) =>
            {
                Some(self.names[id].clone())
            }
            Math::Whole(id) => Some(self.names[id].clone()),
            Math::Field(id) if id == at && self.layout.row_of(id).is_some() => {
                Some(self.element_name())
            }
            Math::Field(id)
                if self.layout.is_visible(id, at) && self.layout.row_of(id).is_none() =>
            {
                Some(self.names[id].clone())
            }
            // The same position of an earlier row, as `a_i` is in `a_i ≤ b_i`.
            Math::Field(id) => {
                let (row, own) = (self.layout.row_of(id)?, self.layout.parent(at)?);
                let is_alike = self.layout.parts[row].shape == self.layout.parts[own].shape
                    && self.layout.is_visible(row, at);
                let is_from_one =
                    matches!(self.layout.parts[row].shape, Shape::Repeat { first: 1, .. });
                (is_alike && is_from_one && row != own)
                    .then(|| format!("{}[{}]", self.names[id], counter(own)))
            }
            Math::Counter(repeat) => {
                (repeat..self.layout.end(repeat)).contains(&at).then(|| counter(repeat))
            }
            _ => None,
        })
    }

    /// What the value of a row is called in a condition on it.
    fn element_name(&self) -> String {
        let free = ["x", "v", "e", "item"]
            .into_iter()
            .find(|name| self.names.iter().all(|taken| taken != name));
        free.unwrap_or("element").to_owned()
    }
}
