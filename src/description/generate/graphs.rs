//! Makes trees and graphs: a backbone, further edges of some kind, and then labels and an order.

use std::collections::HashSet;

use foldhash::fast::RandomState;
use rand::Rng;
use rand::seq::SliceRandom;

use super::Mix;
use super::catalogue::GRAPHS;
use super::graph_shapes::{GraphShape, HEAVY};
use crate::description::ir::distinct::spread;
use crate::description::ir::graph::{Edge, Rules};
use crate::description::ir::model::Slot;

/// Where the edges beyond the backbone go.
#[derive(Clone, Copy)]
enum Extra {
    Anywhere,
    Nearby,
    Clique,
    Bipartite,
    Hub,
    /// Within each half, but not between them.
    Halves,
}

impl Mix {
    /// Exactly `count` edges, which the rules must allow, for the sequence at `head`.
    pub fn edges(
        &mut self,
        (head, ends, weight): (Slot, [Slot; 2], Option<Slot>),
        rules: Rules,
        vertices: u64,
        count: usize,
    ) -> Vec<Edge> {
        if count == 0 {
            return Vec::new();
        }
        if let Some(edges) = self.scripted_edges(rules, vertices, count) {
            return edges;
        }
        let has_pattern = [head, ends[0], ends[1]].into_iter().any(|slot| self.has_pattern(slot));
        let shape = self.fields[head].graph.filter(|&it| it != GraphShape::Any);
        if let Some(shape) =
            shape.or(has_pattern.then_some(GraphShape::RandomTree)).filter(|_| vertices > 3)
        {
            let (edges, weights) = self.exactly_shaped((head, ends), shape, rules, vertices, count);
            weight.into_iter().for_each(|slot| self.fields[slot].planted.clone_from(&weights));
            return edges;
        }
        // Vertices beyond these could only be isolated.
        let used = vertices.min(2 * count as u64 + 2);
        let mut edges = self.backbone(used);
        let kept = match self.below(4) {
            _ if rules.connected || rules.is_forest() => count,
            0 | 1 => 0,
            2 => count,
            _ => self.below(count + 1),
        };
        if kept < edges.len() && self.one_in(2) {
            edges.shuffle(&mut self.rng);
        }
        edges.truncate(kept);
        if rules.is_two_way() && !self.plain {
            self.orient(&mut edges);
        }
        self.add_edges(rules, used, count, None, &mut edges);
        if !self.plain || self.wild {
            self.disguise(rules, (used, vertices), &mut edges);
        }
        edges
    }

    /// A tree in which each vertex has a parent with a lower number, written first.
    fn backbone(&mut self, vertices: u64) -> Vec<Edge> {
        let shape = self.draw(GRAPHS);
        if vertices > 3 {
            self.note(shape.name());
        }
        let edge = |([first, _], child): ([Option<(u64, _)>; 2], u64)| Some((first?.0, child));
        self.links(shape, vertices).zip(1..).filter_map(edge).collect()
    }

    /// Exactly `count` edges from lower vertices to higher, and the weights that they need if any.
    fn exactly_shaped(
        &mut self,
        (head, ends): (Slot, [Slot; 2]),
        shape: GraphShape,
        rules: Rules,
        vertices: u64,
        count: usize,
    ) -> (Vec<Edge>, Vec<i128>) {
        let spans = rules.connected || rules.is_forest();
        let used = vertices
            .min(if spans { count as u64 + 1 } else { count as u64 / 2 + 2 })
            .min(count as u64 + 1);
        let mut spare = if rules.is_forest() { 0 } else { count + 1 - used as usize };
        let mut lines = Vec::with_capacity(count);
        let has_own_extras = ends.into_iter().any(|end| self.has_pattern(end));
        let links: Vec<_> = self.links(shape, used).collect();
        for (child, [first, second]) in (1..).zip(links) {
            let progress = (child as usize - 1, used as usize - 1);
            let parent = self.number_by_pattern(head, (0, i128::from(child) - 1), progress);
            let first = parent.map(|parent| (parent as u64, 0)).or(first);
            let second = second.filter(|_| !has_own_extras && parent.is_none());
            let second = second.filter(|_| spare > 0).inspect(|_| spare -= 1);
            lines.extend(
                first
                    .into_iter()
                    .chain(second)
                    .map(|(other, weight)| ((other.min(child), other.max(child)), weight)),
            );
        }
        if matches!(shape, GraphShape::BackwardPath | GraphShape::BackwardShortcuts) {
            lines.reverse();
        }
        let (mut edges, mut weights): (Vec<Edge>, Vec<i128>) = lines.into_iter().unzip();
        let room = vertices.min(2 * count as u64 + 2);
        if has_own_extras {
            self.add_patterned_edges(ends, rules, room, count, &mut edges);
        }
        self.add_edges(rules, room, count, Some(Extra::Nearby), &mut edges);
        if weights.contains(&0) {
            weights.clear();
        } else {
            weights.resize(count, HEAVY);
        }
        if rules.ordered {
            edges.iter_mut().for_each(|edge| *edge = (edge.0.min(edge.1), edge.0.max(edge.1)));
        }
        (edges, weights)
    }

    /// Adds what the patterns of the two ends give, as far as it makes new edges.
    fn add_patterned_edges(
        &mut self,
        ends: [Slot; 2],
        rules: Rules,
        vertices: u64,
        count: usize,
        edges: &mut Vec<Edge>,
    ) {
        let mut taken: HashSet<Edge, RandomState> = edges.iter().copied().collect();
        let (wanted, range) = (count - edges.len(), (0, i128::from(vertices) - 1));
        for pass in 0..wanted {
            let [u, v] = ends.map(|end| {
                let vertex = self.number_by_pattern(end, range, (pass, wanted));
                self.neighbour = vertex.unwrap_or_else(|| self.between(range));
                self.neighbour as u64
            });
            let edge = if rules.is_two_way() { (u, v) } else { (u.min(v), u.max(v)) };
            if u != v && (!rules.simple || taken.insert(edge)) {
                edges.push(edge);
            }
        }
    }

    /// Turns all the edges round, or some, or none.
    fn orient(&mut self, edges: &mut [Edge]) {
        let turned = self.any(&[0.0, 0.0, 0.5, 0.5, 1.0]);
        for (u, v) in edges {
            if self.rng.random_bool(turned) {
                std::mem::swap(u, v);
            }
        }
    }

    fn add_edges(
        &mut self,
        rules: Rules,
        vertices: u64,
        count: usize,
        extra: Option<Extra>,
        edges: &mut Vec<Edge>,
    ) {
        if edges.len() == count {
            return;
        }
        use Extra::*;
        let drawn = self.any(&[
            Anywhere, Anywhere, Anywhere, Anywhere, Nearby, Nearby, Clique, Bipartite, Hub, Halves,
        ]);
        let extra = extra.unwrap_or(drawn);
        let key = |(u, v): Edge| if rules.is_two_way() { (u, v) } else { (u.min(v), u.max(v)) };
        let pairs = u128::from(vertices) * u128::from(vertices - 1)
            / if rules.is_two_way() { 1 } else { 2 };
        let dense = pairs <= 2 * count as u128;
        self.note(if dense { "dense graph" } else { "sparse graph" });
        // Loops and parallel edges come often in some cases, and not at all in others.
        let oddities = if rules.simple { 0.0 } else { self.any(&[0.0, 0.0, 0.1, 0.3]) };
        let avoids_repeats = rules.simple || (oddities == 0.0 && !dense);
        let mut taken = HashSet::with_hasher(RandomState::default());
        if avoids_repeats {
            taken.reserve(count);
            taken.extend(edges.iter().map(|&edge| key(edge)));
        }
        if rules.simple && dense {
            let all = (0..vertices).flat_map(|u| (0..vertices).map(move |v| (u, v)));
            let mut free: Vec<Edge> = all
                .filter(|&(u, v)| u != v && key((u, v)) == (u, v) && !taken.contains(&(u, v)))
                .collect();
            free.shuffle(&mut self.rng);
            return edges.extend(free.into_iter().take(count - edges.len()));
        }
        let mut misses = 0;
        while edges.len() < count {
            let mut edge =
                self.extra_edge(if misses < 4 { extra } else { Anywhere }, vertices, count);
            let odd = self.rng.random_bool(oddities);
            if odd && !edges.is_empty() && self.one_in(2) {
                edge = self.any(edges);
            } else if odd && rules.allows_loops() {
                edge.1 = edge.0;
            }
            let unwanted_loop = edge.0 == edge.1 && vertices > 1 && !(odd && rules.allows_loops());
            if unwanted_loop || (avoids_repeats && !taken.insert(key(edge))) {
                misses += 1;
                continue;
            }
            if odd {
                self.note("loops or parallel edges");
            }
            edges.push(key(edge));
            misses = 0;
        }
    }

    fn extra_edge(&mut self, extra: Extra, vertices: u64, count: usize) -> Edge {
        let mut below = |limit: u64| self.rng.random_range(0..limit.clamp(1, vertices));
        let (u, half) = (below(vertices), vertices.div_ceil(2));
        let (u, v) = match extra {
            Extra::Anywhere => (u, below(vertices)),
            Extra::Nearby => (u, (u + 1 + below(2 + count as u64 / vertices)) % vertices),
            Extra::Clique => {
                let members = (2 * count as u64).isqrt() + 2;
                (below(members), below(members))
            }
            Extra::Bipartite => (u, (below(half) * 2 + (1 - u % 2)).min(vertices - 1)),
            Extra::Hub => (below(1 + count as u64 / vertices), u),
            Extra::Halves => (u, (u / half * half + below(half)).min(vertices - 1)),
        };
        if self.one_in(2) { (u, v) } else { (v, u) }
    }

    /// Relabels, reorders and turns edges, so that nothing follows from how they were made.
    fn disguise(&mut self, rules: Rules, (used, vertices): (u64, u64), edges: &mut [Edge]) {
        let mut labels: Vec<i128> = (0..used.into()).collect();
        let last = i128::from(vertices - 1);
        if used < vertices && self.one_in(2) {
            labels[1..].fill_with(|| self.between((0, last)));
            labels[used as usize - 1] = last;
            labels.sort_unstable();
            spread(&mut labels, (0, last));
        }
        let labelling = self.below(8);
        match labelling {
            0 | 1 => {}
            2 => labels.reverse(),
            // The first and the last vertex are often the source and the target.
            3 | 4 if used > 2 => labels[1..used as usize - labelling % 2].shuffle(&mut self.rng),
            _ => labels.shuffle(&mut self.rng),
        }
        self.note(if labelling < 2 { "natural labels" } else { "shuffled labels" });
        if !rules.directed {
            self.orient(edges);
        }
        for edge in edges.iter_mut() {
            let (u, v) = (labels[edge.0 as usize] as u64, labels[edge.1 as usize] as u64);
            *edge = if rules.ordered { (u.min(v), u.max(v)) } else { (u, v) };
        }
        match self.below(6) {
            0 | 1 => {}
            2 => edges.reverse(),
            _ => edges.shuffle(&mut self.rng),
        }
    }
}
