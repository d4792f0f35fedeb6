//! Which repeat lists a graph's edges or a polygon's corners, and how its conditions become `tree`, `graph` or `polygon`.

use super::bounds::{End, inequalities, latest};
use super::lines::all_of;
use super::{Condition, Writer};
use crate::statement::doubt::Doubt;
use crate::statement::facts::Fact;
use crate::statement::math::PartId;
use crate::statement::math::{Math, Op};
use crate::statement::phrases::Edges;

#[derive(Clone)]
pub(super) struct Graph {
    pub repeat: PartId,
    pub vertices: Math,
    pub is_tree: bool,
    pub reaches_last: bool,
    pub flags: Vec<&'static str>,
}

/// How a row of parents shows the root.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Root {
    Unlisted,
    OwnParent,
    Marked(i128),
}

impl Root {
    pub fn flag(self) -> String {
        match self {
            Self::Unlisted => ", parents".to_owned(),
            Self::OwnParent => ", parents(itself)".to_owned(),
            Self::Marked(mark) => format!(", parents({mark})"),
        }
    }
}

impl Writer<'_> {
    /// The repeat as a `tree` or a `graph`, if it is one. Its items are named if a condition needs that.
    pub(super) fn graph_line(&mut self, repeat: PartId) -> Option<String> {
        let graph = self.graphs.iter().find(|graph| graph.repeat == repeat)?.clone();
        let (ends, weights) = ([repeat + 1, repeat + 2], repeat + 3..self.layout.end(repeat));
        let mut arguments = vec![self.text(&graph.vertices, repeat)?];
        arguments.extend((!graph.is_tree).then(|| self.count(repeat)));
        let items: Vec<String> = weights.clone().map(|id| self.bounded_item(id).text()).collect();
        // Ends are drawn as a whole graph, so a condition on them alone would hardly ever be met.
        let is_on_ends = |own: &Condition| self.is_on_ends(repeat, &own.math);
        let (left_out, kept): (Vec<_>, _) = self.conditions.iter().cloned().partition(is_on_ends);
        self.unstated.extend(left_out.iter().filter_map(|own| own.claim));
        self.conditions = kept;
        let is_used = |this: &Self, id: PartId| {
            let names = |item: &String| {
                item.split(|own: char| !own.is_alphanumeric()).any(|word| word == this.names[id])
            };
            items.iter().any(names)
                || this.conditions.iter().any(|own| own.math.all().contains(&&Math::Field(id)))
        };
        if ends.into_iter().any(|id| is_used(self, id)) {
            arguments.push(format!("({}, {})", self.names[ends[0]], self.names[ends[1]]));
        }
        let used: Vec<bool> = weights.clone().map(|id| is_used(self, id)).collect();
        for ((id, item), is_used) in weights.zip(&items).zip(used) {
            arguments.push(match &self.take_conditions(id, Some(repeat))[..] {
                [] if !is_used => item.clone(),
                [] => format!("{}: {item}", self.names[id]),
                conditions => format!("{}: {item} where {}", self.names[id], all_of(conditions)),
            });
        }
        arguments.extend(graph.flags.iter().map(|flag| (*flag).to_owned()));
        arguments.extend(graph.reaches_last.then(|| format!("reachable({})", arguments[0])));
        Some(format!("{}({})", if graph.is_tree { "tree" } else { "graph" }, arguments.join(", ")))
    }

    fn is_on_ends(&self, repeat: PartId, condition: &Math) -> bool {
        latest(self.layout, condition).is_some_and(|id| [repeat + 1, repeat + 2].contains(&id))
            && !matches!(condition.parts(), [Math::Over(..), _] | [_, Math::Over(..)])
    }

    /// The first repeat of two values with one range as a `polygon`, if there is said to be one.
    pub(super) fn polygon_line(&mut self, repeat: PartId) -> Option<String> {
        let is_clockwise = self.facts.iter().find_map(|fact| match fact {
            Fact::Polygon { is_clockwise } => Some(*is_clockwise),
            _ => None,
        })?;
        let [x, y] = self.layout.children(Some(repeat))[..] else { return None };
        let is_plain =
            [x, y].iter().all(|&id| self.layout.field(id).is_some() && !self.is_text(id));
        let (low, high) = self.bounds.hull(x);
        let polygon = Fact::Polygon { is_clockwise };
        if self.stated.contains(&polygon)
            || !is_plain
            || low.and(high).is_none()
            || self.bounds.hull(y) != (low, high)
        {
            return None;
        }
        self.stated.push(polygon);
        let [range, _] = [x, y].map(|id| self.bounded_item(id).text());
        let corners = Math::Over(repeat, Op::Distinct, vec![Math::Field(x), Math::Field(y)]);
        self.conditions.retain(|own| own.math != corners);
        Some(format!(
            "polygon({}, {range}{})",
            self.count(repeat),
            if is_clockwise { ", clockwise" } else { "" }
        ))
    }

    /// The number of vertices and the first of them, if the repeat's lines could be edges.
    fn vertices(&self, repeat: PartId) -> Option<(Math, i128)> {
        let (count, fields) = (self.layout.count(repeat)?, self.layout.children(Some(repeat)));
        let is_value = |id: &PartId| {
            self.layout.field(*id).is_some()
                && (!self.layout.parts[*id].ends_line || fields.last() == Some(id))
        };
        let [u, v, ..] = fields[..] else { return None };
        if !fields.iter().all(is_value) || self.is_text(u) || self.is_text(v) {
            return None;
        }
        let is_outside = |bound: &Math| latest(self.layout, bound).is_some_and(|id| id < repeat);
        let first = self.bounds.hull(u).0;
        match &self
            .bounds
            .of(v, End::High, &is_outside)
            .into_iter()
            .find(|(bound, _)| is_outside(bound))
        {
            Some((last, gap)) => first
                .filter(|first| (0..=1).contains(first))
                .map(|first| (last.clone().plus(1 - first - gap), first)),
            None if self.bounds.hull(v).1.is_some() || !self.may_guess_shape => None,
            None => {
                let least = |id: PartId| self.seen[id].range.map_or(1, |(least, _)| least);
                let is_graph = self.facts.iter().any(|fact| matches!(fact, Fact::Graph(_)));
                // With no bounds given, a tree is known by the number of its lines, and the vertices of
                // a graph are counted just before its edges.
                let vertices = match count {
                    Math::Apply(Op::Subtract, _) => count.plus(1),
                    Math::Field(edges @ 1..)
                        if is_graph && self.seen[v].within.contains(&(edges - 1)) =>
                    {
                        Math::Field(edges - 1)
                    }
                    _ => return None,
                };
                Some((vertices, least(u).min(least(v)).clamp(0, 1)))
            }
        }
    }

    /// The only row that could list each vertex's parent.
    fn parent_row(&self) -> Option<(PartId, Root)> {
        let with_root = |(id, _): (PartId, _)| {
            let count = self.layout.row_length(id)?;
            let highs = self.bounds.of(id, End::High, &|_| true);
            let ends_at = |last: Math| highs == [(last, 0)] && self.flags(id).is_empty();
            match self.bounds.hull(id).0? {
                1 if ends_at(count.clone().plus(1)) => Some((id, Root::Unlisted)),
                1 if ends_at(count.clone()) => Some((id, Root::OwnParent)),
                mark @ -1..=0 if ends_at(count) => Some((id, Root::Marked(mark))),
                _ => None,
            }
        };
        let mut rows: Vec<_> = self.layout.fields().filter_map(with_root).collect();
        // Beside n - 1 parents, a row of n such values is something else.
        if rows.iter().any(|(_, root)| *root == Root::Unlisted) {
            rows.retain(|(_, root)| *root == Root::Unlisted);
        }
        rows.pop().filter(|_| rows.is_empty())
    }

    /// Whether the least number of edges is that of a spanning tree, which hints at one.
    fn can_span(&self, repeat: PartId, vertices: &Math) -> bool {
        let Some(Math::Field(count)) = self.layout.count(repeat) else { return false };
        self.bounds.of(count, End::Low, &|_| true).contains(&(vertices.clone().plus(-1), 0))
    }

    /// Whether something that was said of earlier edges is said again once these lines are told of.
    fn is_promised_again(&self, repeat: PartId, said: &[(usize, Edges)]) -> bool {
        let Some(told) = self.layout.sentence_of(repeat + 1) else {
            return false;
        };
        let numbered = || {
            said.iter()
                .filter_map(|&(claim, edges)| Some((self.findings.claims[claim].number?, edges)))
        };
        let is_earlier = |edges| numbered().any(|(number, own)| own == edges && number < told);
        numbered().any(|(number, edges)| number == told + 1 && is_earlier(edges))
    }

    pub(super) fn plan_graphs(&mut self, said: &[(usize, Edges)]) {
        let mut met: Vec<Edges> = Vec::new();
        let is_directed = self.findings.is_directed;
        let implied = if is_directed { Edges::ReachesAll } else { Edges::Connected };
        let is_said = |wanted| {
            said.iter()
                .any(|(_, own)| *own == wanted || (*own == Edges::Mutual && wanted == implied))
        };
        let candidates: Vec<_> =
            (0..self.layout.parts.len()).filter_map(|id| Some((id, self.vertices(id)?))).collect();
        let seems_connected = !is_directed
            && self.may_guess_shape
            && ![Edges::Connected, Edges::ReachesAll].into_iter().any(is_said)
            && candidates
                .first()
                .is_some_and(|(repeat, (vertices, _))| self.can_span(*repeat, vertices));
        if seems_connected {
            self.guesses.push(Doubt::guess("the shape of the edges", "connected"));
        }
        let says = |wanted| is_said(wanted) || (seems_connected && wanted == Edges::Connected);
        for (index, (repeat, (vertices, first))) in candidates.into_iter().enumerate() {
            let is_tree_sized = self.layout.count(repeat) == Some(vertices.clone().plus(-1));
            let is_said_tree = says(Edges::Tree) || says(Edges::Connected);
            let is_tree = is_tree_sized && (is_said_tree || self.may_guess_shape);
            if index == 0 && is_tree && !is_said_tree {
                self.guesses.push(Doubt::guess("the shape of the edges", "a tree"));
            }
            if index <= usize::from(self.findings.has_two_graphs)
                || self.is_promised_again(repeat, said)
                || (is_tree_sized && says(Edges::Tree))
            {
                met.extend(self.plan_graph(
                    Graph { repeat, vertices, is_tree, reaches_last: false, flags: Vec::new() },
                    first,
                    &says,
                ));
            }
        }
        let has_earlier_parents = self.layout.fields().any(|(id, _)| {
            self.bounds
                .of(id, End::High, &|_| true)
                .iter()
                .any(|(bound, _)| bound.all().iter().any(|part| matches!(part, Math::Counter(_))))
        });
        if !has_earlier_parents && !met.contains(&Edges::Tree) {
            let is_told = self.findings.has_parents && says(Edges::Tree);
            // As n - 1 edges hint at a tree, so do n - 1 values from 1 to n.
            let is_hinted = |root| self.may_guess_shape && root == Root::Unlisted;
            self.parents = self.parent_row().filter(|&(_, root)| is_told || is_hinted(root));
            if let Some((id, _)) = self.parents {
                self.guesses
                    .extend((!is_told).then(|| Doubt::guess("the shape of the row", "a tree")));
                // In a tree no vertex is its own parent.
                let is_implied = |math: &Math| matches!(math.of(Op::Unequal), Some([Math::Field(own), Math::Counter(_)]) if *own == id);
                self.conditions.retain(|own| !is_implied(&own.math));
                met.extend([Edges::Tree, Edges::Connected]);
            }
        }
        let is_met = |edges| met.contains(edges) || (has_earlier_parents && *edges == Edges::Tree);
        self.unstated
            .extend(said.iter().filter(|(_, edges)| !is_met(edges)).map(|(claim, _)| claim));
    }

    /// Returns what the description will then ensure.
    fn plan_graph(
        &mut self,
        mut graph: Graph,
        first: i128,
        says: &dyn Fn(Edges) -> bool,
    ) -> Vec<Edges> {
        let (u, v) = (Math::Field(graph.repeat + 1), Math::Field(graph.repeat + 2));
        let ordered = u.clone().with(Op::Less, v.clone());
        let unequal =
            [u.clone().with(Op::Unequal, v.clone()), v.clone().with(Op::Unequal, u.clone())];
        let distinct = Math::Over(graph.repeat, Op::Distinct, vec![u.clone(), v.clone()]);
        let holds = |wanted: &Math| self.conditions.iter().any(|own| own.math == *wanted);
        let has_direction =
            [Edges::Acyclic, Edges::ReachesLast, Edges::ReachesAll].into_iter().any(says);
        // Edges with no reverses are those of an undirected graph, each written either way.
        let is_directed = self.findings.is_directed && (has_direction || !says(Edges::NoReverses));
        let is_ordered = holds(&ordered);
        let no_loops = says(Edges::NoLoops) || is_ordered || unequal.iter().any(holds);
        let no_repeats =
            says(Edges::NoRepeats) || (holds(&distinct) && (is_ordered || is_directed));

        let is_simple = no_loops && no_repeats;
        let [from, to] =
            [1, 2].map(|end| self.bounds.of(graph.repeat + end, End::High, &|bound| *bound != u));
        let is_bipartite = !is_ordered
            && from != to
            && [from, to]
                .iter()
                .all(|bounds| bounds.iter().any(|(bound, _)| bound.constant().is_none()));
        let is_shaped = [Edges::Connected, Edges::Acyclic, Edges::ReachesLast, Edges::ReachesAll]
            .into_iter()
            .any(says);
        let is_absorbed = |math: &Math| {
            let is_end = |side: &Math| *side == u || *side == v;
            let last = graph.vertices.clone().plus(first - 1);
            let is_in_range = matches!(&inequalities(math)[..], [own]
                if (is_end(&own.large) && own.small.constant().is_some_and(|low| low + own.gap <= first))
                    || (is_end(&own.small) && own.large.clone().plus(-own.gap) == last));
            is_in_range
                || *math == ordered
                || unequal.contains(math)
                || (*math == distinct && (graph.is_tree || no_repeats))
        };
        // Plain lines can be simple too, and they can meet any other condition on their ends.
        let has_more = (self.conditions.iter())
            .any(|own| self.is_on_ends(graph.repeat, &own.math) && !is_absorbed(&own.math));
        if !(graph.is_tree || (is_simple && !is_bipartite && !has_more) || is_shaped) {
            let ends = [Op::Min, Op::Max].map(|op| u.clone().with(op, v.clone())).to_vec();
            let pairs = if is_directed || is_bipartite {
                distinct.clone()
            } else {
                Math::Over(graph.repeat, Op::Distinct, ends)
            };
            let wanted = [
                (says(Edges::NoLoops) && !is_ordered, unequal[0].clone()),
                (says(Edges::NoRepeats) && !holds(&pairs), pairs),
            ];
            let added = wanted.into_iter().filter(|(is_said, _)| *is_said);
            self.conditions.extend(added.map(|(_, math)| Condition { math, claim: None }));
            let met = [Edges::NoLoops, Edges::NoRepeats, Edges::NoReverses].into_iter();
            return met.chain(is_bipartite.then_some(Edges::Bipartite)).collect();
        }
        let is_general = !graph.is_tree;
        let is_acyclic = is_general && says(Edges::Acyclic);
        let flags = [
            // A graph with no parallel edges is drafted without loops too, which is on the safe side.
            ("simple", is_general && no_repeats),
            ("loopless", is_general && no_loops && !no_repeats && !is_ordered && !is_acyclic),
            (
                "connected",
                is_general && (says(Edges::Connected) || (says(Edges::ReachesAll) && !is_directed)),
            ),
            ("directed", is_general && is_directed),
            ("acyclic", is_acyclic),
            ("reachable", is_general && says(Edges::ReachesAll) && is_directed),
            ("ordered", is_ordered),
            ("from 0", first == 0),
        ];
        graph.flags =
            flags.into_iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| flag).collect();
        graph.reaches_last = is_general && says(Edges::ReachesLast);
        if graph.flags.contains(&"simple") && !is_simple && !is_acyclic {
            let words = "the graph is drafted as `simple`, though it may have loops";
            self.guesses.push(Doubt::Condition(words.to_owned()));
        }
        let kept = self.conditions.iter().filter(|own| !is_absorbed(&own.math)).cloned().collect();
        self.conditions = kept;
        let mut met = vec![
            Edges::NoLoops,
            Edges::NoRepeats,
            Edges::Connected,
            Edges::Acyclic,
            Edges::ReachesLast,
            Edges::ReachesAll,
        ];
        met.extend(graph.is_tree.then_some(Edges::Tree));
        met.extend((!self.findings.is_directed).then_some(Edges::Mutual));
        met.extend((!is_directed || is_ordered || is_acyclic).then_some(Edges::NoReverses));
        self.graphs.push(graph);
        met
    }
}
