//! Trees with queries, and sequences of range updates.

use super::{Classic, Tokens};

const TREE_AND_PAIRS: &str = "n: 1..10^5, q: 1..10^5\ntree(n)\nrepeat q { u: 1..n, v: 1..n }";
const TREE_AND_UPDATES: &str = "n: 1..10^5, q: 1..10^5\narray(n, 0..10^6)\ntree(n)\nrepeat q { one of {\n1, v: 1..n, x: 0..10^6\n2, v: 1..n\n} }";
const ADD_AND_ASK: &str = "n: 1..10^5, q: 1..10^5\narray(n, 0..10^6)\nrepeat q { one of {\n1, l: 1..n, r: l..n, x: 1..10^6\n2, l: 1..n, r: l..n\n} }";

/// A tree that hangs from vertex 0.
struct Rooted {
    parents: Vec<usize>,
    /// In the order that a depth-first search enters them.
    order: Vec<usize>,
}

impl Rooted {
    fn read(input: &mut Tokens, count: usize) -> Self {
        let edges = input.edges(count - 1, false);
        let (mut parents, mut order, mut stack) = (vec![0; count], Vec::new(), vec![0]);
        while let Some(at) = stack.pop() {
            order.push(at);
            for (u, v) in edges.iter().rev().flat_map(|&(u, v, _)| [(u, v), (v, u)]) {
                if u == at && v != parents[at] {
                    parents[v] = at;
                    stack.push(v);
                }
            }
        }
        Self { parents, order }
    }

    /// From a vertex up to the root.
    fn chain(&self, from: usize) -> Vec<usize> {
        std::iter::successors(Some(from), |&at| (at != 0).then(|| self.parents[at])).collect()
    }

    fn meeting(&self, u: usize, v: usize) -> usize {
        let above = self.chain(v);
        self.chain(u).into_iter().find(|at| above.contains(at)).unwrap_or(0)
    }

    fn below(&self, top: usize) -> impl Iterator<Item = usize> {
        (0..self.parents.len()).filter(move |&at| self.chain(at).contains(&top))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Slip {
    PushOverwrites,
    PushIgnoresLength,
    UpdateDoesNotPush,
    HalvesTakenAsEqual,
}

/// A lazy segment tree of sums, under additions.
struct Lazy {
    sums: Vec<i64>,
    pending: Vec<i64>,
    slip: Option<Slip>,
}

impl Lazy {
    fn push(&mut self, node: usize, lengths: [usize; 2]) {
        let amount = std::mem::take(&mut self.pending[node]);
        for (child, length) in (2 * node..).zip(lengths).filter(|_| amount != 0) {
            let length = match self.slip {
                Some(Slip::PushIgnoresLength) => 1,
                Some(Slip::HalvesTakenAsEqual) => lengths[1],
                _ => length,
            };
            self.sums[child] += amount * length as i64;
            self.pending[child] *= i64::from(self.slip != Some(Slip::PushOverwrites));
            self.pending[child] += amount;
        }
    }

    /// Adds `x` to the items in `from..to`, and gives their sum.
    fn add(&mut self, node: usize, [low, high]: [usize; 2], [from, to]: [usize; 2], x: i64) -> i64 {
        if to <= low || high <= from {
            return 0;
        }
        if from <= low && high <= to {
            self.pending[node] += x;
            self.sums[node] += x * (high - low) as i64;
            return self.sums[node];
        }
        let middle = (low + high).div_ceil(2);
        if x == 0 || self.slip != Some(Slip::UpdateDoesNotPush) {
            self.push(node, [middle - low, high - middle]);
        }
        let sum = self.add(2 * node, [low, middle], [from, to], x)
            + self.add(2 * node + 1, [middle, high], [from, to], x);
        if x != 0 {
            self.sums[node] = self.sums[2 * node] + self.sums[2 * node + 1];
        }
        sum
    }
}

fn range_sums(input: &mut Tokens, slip: Option<Slip>) -> Vec<i64> {
    let (count, queries) = (input.size(), input.size());
    let mut tree = Lazy { sums: vec![0; 4 * count], pending: vec![0; 4 * count], slip };
    for at in 0..count {
        tree.add(1, [0, count], [at, at + 1], input.int());
    }
    let query = |_| {
        let (adds, span) = (input.int() == 1, [input.size() - 1, input.size()]);
        let sum = tree.add(1, [0, count], span, if adds { input.int() } else { 0 });
        (!adds).then_some(sum)
    };
    (0..queries).filter_map(query).collect()
}

/// Answers each pair of vertices.
fn pairs(input: &mut Tokens, answer: impl Fn(&Rooted, usize, usize) -> usize) -> Vec<i64> {
    let (count, queries) = (input.size(), input.size());
    let tree = Rooted::read(input, count);
    (0..queries).map(|_| answer(&tree, input.size() - 1, input.size() - 1) as i64).collect()
}

/// Sets values, and answers with the sum over the vertices that `summed` gives.
fn vertex_sums(input: &mut Tokens, summed: impl Fn(&Rooted, usize) -> Vec<usize>) -> Vec<i64> {
    let (count, queries) = (input.size(), input.size());
    let (mut values, tree) = (input.ints(count), Rooted::read(input, count));
    let query = |_| match (input.int(), input.size() - 1) {
        (1, at) => {
            values[at] = input.int();
            None
        }
        (_, at) => Some(summed(&tree, at).into_iter().map(|at| values[at]).sum()),
    };
    (0..queries).filter_map(query).collect()
}

pub(super) const ALL: &[Classic] = &[
    Classic {
        name: "push overwrites",
        input: ADD_AND_ASK,
        smallest: 16,
        solve: |input, bug| range_sums(input, bug.then_some(Slip::PushOverwrites)),
    },
    Classic {
        name: "push ignores the length",
        input: ADD_AND_ASK,
        smallest: 12,
        solve: |input, bug| range_sums(input, bug.then_some(Slip::PushIgnoresLength)),
    },
    Classic {
        name: "update does not push",
        input: ADD_AND_ASK,
        smallest: 15,
        solve: |input, bug| range_sums(input, bug.then_some(Slip::UpdateDoesNotPush)),
    },
    Classic {
        name: "halves taken as equal",
        input: ADD_AND_ASK,
        smallest: 12,
        solve: |input, bug| range_sums(input, bug.then_some(Slip::HalvesTakenAsEqual)),
    },
    Classic {
        name: "ancestors by one step",
        input: TREE_AND_PAIRS,
        smallest: 12,
        solve: |input, bug| {
            pairs(input, |tree, u, v| {
                let (a, b) = (tree.chain(u), tree.chain(v));
                let level = a.len().min(b.len());
                let (u, v) = (a[a.len() - level], b[b.len() - level]);
                if bug && u != v { tree.parents[u] } else { tree.meeting(u, v) }
            })
        },
    },
    Classic {
        name: "larger label as deeper",
        input: TREE_AND_PAIRS,
        smallest: 8,
        solve: |input, bug| {
            pairs(input, |tree, mut u, mut v| {
                while bug && u != v {
                    (u, v) = (tree.parents[u.max(v)], u.min(v));
                }
                tree.meeting(u, v)
            })
        },
    },
    Classic {
        name: "lifting in label order",
        input: TREE_AND_PAIRS,
        smallest: 12,
        solve: |input, bug| {
            // A jump of four reads the row of a vertex two up, which may not be filled yet.
            pairs(input, |tree, u, v| {
                let (chain, gap) = (tree.chain(u), tree.chain(v).len());
                let unfilled = chain.len() >= gap + 3 && chain[2] > u;
                tree.meeting(u, v) + usize::from(bug && unfilled && chain.len() > 4)
            })
        },
    },
    Classic {
        name: "subtree as labels in a row",
        input: TREE_AND_UPDATES,
        smallest: 11,
        solve: |input, bug| {
            vertex_sums(input, |tree, top| match tree.below(top).count() {
                size if bug => (top..tree.parents.len()).take(size).collect(),
                _ => tree.below(top).collect(),
            })
        },
    },
    Classic {
        name: "subtree size from children",
        input: TREE_AND_UPDATES,
        smallest: 11,
        solve: |input, bug| {
            vertex_sums(input, |tree, top| {
                let near = |&at: &usize| !bug || at == top || tree.parents[at] == top;
                let size = tree.below(top).filter(near).count();
                tree.order.iter().copied().skip_while(|&at| at != top).take(size).collect()
            })
        },
    },
];
