//! Counts the codewords that follow any first rows, and so turns ranks and codewords into each
//! other.

use std::collections::HashMap;

use super::rows::{Cells, Pattern, Place, Row, Sums, pattern_of};

/// A condition on a painting, given each row's number and pattern, and its own ten bits of memory.
pub(crate) type Rule = fn(usize, Pattern, Pattern) -> Option<Pattern>;

/// All that matters of the rows so far, but for their sums.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Node(u16);

impl Node {
    /// Follows a row that is not allowed.
    pub const DEAD: Node = Node(0);
    const END: Node = Node(1);
}

/// A number of ways to finish for each value of the sums. Only the root's would overflow.
type Counts = [u64; Sums::COUNT];

/// A node's patterns are counted in groups of this many, so that a search skips most of them.
/// Nodes share most groups too, which makes the table quick to build.
const GROUP: usize = 18;

#[derive(Default)]
struct Edges {
    /// Where each pattern leads.
    next: Vec<Node>,
    /// Indices into `Table::group_counts`.
    groups: Vec<u16>,
}

pub(crate) struct Table {
    rows: [Row; 3],
    pub root: Node,
    edges: Vec<Edges>,
    counts: Vec<Counts>,
    group_counts: Vec<Counts>,
    /// The rank of the first codeword under each pattern of row 1, then the number of codewords.
    starts: Vec<u128>,
}

/// What is built already.
struct Built {
    /// By row, memory, and whether a gap comes before.
    nodes: Vec<[[Option<Node>; 2]; 1024]>,
    groups: HashMap<(usize, usize, Vec<Node>), u16>,
}

impl Table {
    pub fn new(rule: Rule) -> Table {
        let mut end = [0; Sums::COUNT];
        for painted in 0..7 {
            end[usize::from(Sums::new(painted, 0, 0).0)] = 1;
        }
        let mut table = Table {
            rows: [Row::new(Place::First), Row::new(Place::Middle), Row::new(Place::Last)],
            root: Node::DEAD,
            edges: vec![Edges::default(), Edges::default()],
            counts: vec![[0; Sums::COUNT], end],
            group_counts: Vec::new(),
            starts: vec![0],
        };
        let mut built = Built { nodes: vec![[[None; 2]; 1024]; 10], groups: HashMap::new() };
        let next = table.successors(rule, &mut built, 0, 0, false);
        for (index, &node) in next.iter().enumerate() {
            let count = table.count(node, table.row(0).steps(Sums::ZERO)[index]);
            table.starts.push(table.starts[index] + u128::from(count));
        }
        table.root = Node(table.edges.len() as u16);
        table.edges.push(Edges { next, groups: Vec::new() });
        table
    }

    /// The patterns of row `row`, counted from 0.
    pub fn row(&self, row: usize) -> &Row {
        &self.rows[usize::from(row > 0) + usize::from(row == 9)]
    }

    /// Where each pattern of the next row leads.
    pub fn next(&self, node: Node) -> &[Node] {
        &self.edges[usize::from(node.0)].next
    }

    /// The number of ways to finish a codeword from a node below the root.
    pub fn count(&self, node: Node, sums: Sums) -> u64 {
        self.counts[usize::from(node.0)][usize::from(sums.0)]
    }

    pub fn codewords(&self) -> u128 {
        self.starts[self.starts.len() - 1]
    }

    /// The codeword with this rank, which must be below `codewords`.
    pub fn codeword(&self, rank: u128) -> Cells {
        assert!(rank < self.codewords(), "no codeword has this rank");
        let first = self.starts.partition_point(|&start| start <= rank) - 1;
        let mut rest = (rank - self.starts[first]) as u64;
        let mut cells = Cells::from(self.row(0).patterns[first]);
        let mut node = self.next(self.root)[first];
        let mut sums = self.row(0).steps(Sums::ZERO)[first];
        for row in 1..10 {
            let steps = self.row(row).steps(sums);
            let skipped = GROUP * locate(self.counts_by_group(node, sums), &mut rest);
            let index = skipped + locate(self.counts_from(skipped, node, steps), &mut rest);
            cells |= Cells::from(self.row(row).patterns[index]) << (10 * row);
            node = self.next(node)[index];
            sums = steps[index];
        }
        cells
    }

    /// The rank of these cells, if they are a codeword.
    pub fn rank(&self, cells: Cells) -> Option<u128> {
        let first = self.row(0).index_of(pattern_of(cells, 0))?;
        let mut rest = 0;
        let mut node = self.next(self.root)[first];
        let mut sums = self.row(0).steps(Sums::ZERO)[first];
        for row in 1..10 {
            let steps = self.row(row).steps(sums);
            let index = self.row(row).index_of(pattern_of(cells, row))?;
            let next = *self.next(node).get(index)?;
            let (groups, within) = (index / GROUP, index % GROUP);
            rest += self.counts_by_group(node, sums).take(groups).sum::<u64>();
            rest += self.counts_from(index - within, node, steps).take(within).sum::<u64>();
            node = next;
            sums = steps[index];
        }
        if self.count(node, sums) == 1 { Some(self.starts[first] + u128::from(rest)) } else { None }
    }

    fn counts_by_group(&self, node: Node, sums: Sums) -> impl Iterator<Item = u64> + '_ {
        let groups = self.edges[usize::from(node.0)].groups.iter();
        groups.map(move |&group| self.group_counts[usize::from(group)][usize::from(sums.0)])
    }

    fn counts_from<'a>(
        &'a self,
        index: usize,
        node: Node,
        steps: &'a [Sums],
    ) -> impl Iterator<Item = u64> + 'a {
        let targets = self.next(node)[index..].iter().zip(&steps[index..]);
        targets.map(move |(&next, &sums)| self.count(next, sums))
    }

    /// Builds the nodes that each pattern of `row` leads to.
    fn successors(
        &mut self,
        rule: Rule,
        built: &mut Built,
        row: usize,
        memory: Pattern,
        after_gap: bool,
    ) -> Vec<Node> {
        let patterns = self.row(row).patterns.clone();
        let follow = |pattern: Pattern| match rule(row, memory, pattern) {
            Some(_) if after_gap && pattern & 1 == 0 => Node::DEAD,
            Some(_) if row == 9 => Node::END,
            Some(memory) => self.node(rule, built, row + 1, memory, pattern >> 9 == 0),
            None => Node::DEAD,
        };
        patterns.into_iter().map(follow).collect()
    }

    /// Builds the node that stands before `row`.
    fn node(
        &mut self,
        rule: Rule,
        built: &mut Built,
        row: usize,
        memory: Pattern,
        after_gap: bool,
    ) -> Node {
        if let Some(node) = built.nodes[row][usize::from(memory)][usize::from(after_gap)] {
            return node;
        }
        let next = self.successors(rule, built, row, memory, after_gap);
        let mut counts = [0; Sums::COUNT];
        let mut groups = Vec::new();
        for (number, targets) in next.chunks(GROUP).enumerate() {
            let known = built.groups.entry((row, number, targets.to_vec()));
            let group = *known.or_insert_with(|| self.group(row, number * GROUP, targets));
            for (count, part) in counts.iter_mut().zip(&self.group_counts[usize::from(group)]) {
                *count += part;
            }
            groups.push(group);
        }
        let node = Node(self.edges.len() as u16);
        self.edges.push(Edges { next, groups });
        self.counts.push(counts);
        built.nodes[row][usize::from(memory)][usize::from(after_gap)] = Some(node);
        node
    }

    /// Builds the counts of the patterns from `index` on that lead to `targets`.
    fn group(&mut self, row: usize, index: usize, targets: &[Node]) -> u16 {
        let mut counts = [0; Sums::COUNT];
        for (painted, block) in (0..).zip(counts.chunks_exact_mut(56)) {
            let steps = &self.row(row).steps(Sums::new(painted, 0, 0))[index..];
            for (&node, &step) in targets.iter().zip(steps) {
                if node != Node::DEAD && step != Sums::FORBIDDEN {
                    add_shifted(block, &self.counts[usize::from(node.0)], step);
                }
            }
        }
        self.group_counts.push(counts);
        self.group_counts.len() as u16 - 1
    }
}

/// Adds to the count for each v and u in `block` the count that lies `step` further on.
fn add_shifted(block: &mut [u64], next: &Counts, step: Sums) {
    let (painted, v_step, u_step) = step.parts();
    for (v, counts) in (0..).zip(block.chunks_exact_mut(8)) {
        let next = &next[usize::from(Sums::new(painted, v + v_step, 0).0)..][..8];
        for (u, count) in counts.iter_mut().enumerate() {
            *count += next[(u + usize::from(u_step)) % 8];
        }
    }
}

/// Takes whole counts off `rest` while it can, and says how many it took.
fn locate(counts: impl Iterator<Item = u64>, rest: &mut u64) -> usize {
    counts.map_while(|count| rest.checked_sub(count).map(|left| *rest = left)).count()
}
