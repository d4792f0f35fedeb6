//! Problems on trees, graphs and grids.

use super::{Classic, Tokens};

type Edges = [(usize, usize, i64)];
const FAR: i64 = i64::MAX / 4;

/// All shortest distances. The loop over the middle vertex is innermost if `misordered`.
fn distances(vertices: usize, edges: &Edges, directed: bool, misordered: bool) -> Vec<Vec<i64>> {
    let mut d = vec![vec![FAR; vertices]; vertices];
    (0..vertices).for_each(|vertex| d[vertex][vertex] = 0);
    for &(u, v, w) in edges {
        d[u][v] = d[u][v].min(w);
        if !directed {
            d[v][u] = d[u][v];
        }
    }
    for step in 0..vertices.pow(3) {
        let (a, b, c) = (step / vertices / vertices, step / vertices % vertices, step % vertices);
        let (via, from, to) = if misordered { (c, a, b) } else { (a, b, c) };
        d[from][to] = d[from][to].min(d[from][via] + d[via][to]);
    }
    d
}

fn graph(input: &mut Tokens, weighted: bool) -> (usize, Vec<(usize, usize, i64)>) {
    let (vertices, count) = (input.size(), input.size());
    (vertices, input.edges(count, weighted))
}

fn tree_distances(input: &mut Tokens, weighted: bool) -> Vec<Vec<i64>> {
    let vertices = input.size();
    distances(vertices, &input.edges(vertices - 1, weighted), false, false)
}

/// The cells that can be reached from `start` by `moves`, with the number of steps to each.
fn flood(
    grid: &[Vec<u8>],
    start: (usize, usize),
    moves: &[(isize, isize)],
) -> Vec<((usize, usize), i64)> {
    let mut reached = vec![(start, 0)];
    let mut next = 0;
    while let Some(&((row, column), steps)) = reached.get(next) {
        for &(down, right) in moves {
            let cell = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
            let open = grid
                .get(cell.0)
                .and_then(|line| line.get(cell.1))
                .is_some_and(|&kind| kind != b'#');
            if open && reached.iter().all(|(known, _)| *known != cell) {
                reached.push((cell, steps + 1));
            }
        }
        next += 1;
    }
    reached
}

const MOVES: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

fn grid(input: &mut Tokens) -> Vec<Vec<u8>> {
    let (rows, _) = (input.size(), input.size());
    (0..rows).map(|_| input.word()).collect()
}

pub(super) const ALL: &[Classic] = &[
    Classic {
        name: "parallel edges",
        input: "n: 2..100, m: 1..10^4\ngraph(n, m, 1..10^9, directed)",
        smallest: 8,
        solve: |input, bug| {
            let (vertices, mut edges) = graph(input, true);
            let all = edges.clone();
            edges.retain(|edge| {
                !bug || all.iter().rfind(|other| (other.0, other.1) == (edge.0, edge.1))
                    == Some(edge)
            });
            distances(vertices, &edges, true, false).swap_remove(0)
        },
    },
    Classic {
        name: "Floyd's loop order",
        input: "n: 1..100, m: 0..n*(n-1)\ngraph(n, m, 1..1000, directed, simple)",
        smallest: 11,
        solve: |input, bug| {
            let (vertices, edges) = graph(input, true);
            distances(vertices, &edges, true, bug).concat()
        },
    },
    Classic {
        name: "breadth-first weights",
        input: "n: 2..10^5, m: n-1..min(2*10^5, n*(n-1)/2)\ngraph(n, m, 1..10^9, simple, connected)\ns: 1..n, t: 1..n\nrequire s != t",
        smallest: 13,
        solve: |input, bug| {
            const HOP: i64 = 1 << 40;
            let (vertices, mut edges) = graph(input, true);
            edges.iter_mut().for_each(|edge| edge.2 += HOP * i64::from(bug));
            vec![
                distances(vertices, &edges, false, false)[input.size() - 1][input.size() - 1] % HOP,
            ]
        },
    },
    Classic {
        name: "union without find",
        input: "n: 1..10^5, m: 0..2*10^5\ngraph(n, m, simple)",
        smallest: 6,
        solve: |input, bug| {
            let (vertices, edges) = graph(input, false);
            let mut parent: Vec<usize> = (0..vertices).collect();
            for (u, v, _) in edges {
                let find = |from| {
                    std::iter::successors(Some(from), |&at| Some(parent[at]).filter(|&up| up != at))
                        .last()
                };
                if let (Some(a), Some(b)) = (find(u), find(v))
                    && a != b
                {
                    parent[if bug { u } else { a }] = b;
                }
            }
            vec![(0..vertices).filter(|&vertex| parent[vertex] == vertex).count() as i64]
        },
    },
    Classic {
        name: "diameter through the root",
        input: "n: 1..10^5\ntree(n)",
        // The path must turn two below the root, and so have three vertices on each side.
        smallest: 17,
        solve: |input, bug| {
            let d = tree_distances(input, false);
            let pairs = (0..d.len()).flat_map(|u| (0..d.len()).map(move |v| (u, v)));
            let seen = |&(u, v): &(usize, usize)| !bug || d[0][u] + d[0][v] <= d[u][v] + 2;
            Vec::from_iter(pairs.filter(seen).map(|(u, v)| d[u][v]).max())
        },
    },
    Classic {
        name: "tree distance overflow",
        input: "n: 1..10^5\ntree(n, 1..10^9)",
        smallest: 10,
        solve: |input, bug| {
            let depths = tree_distances(input, true).swap_remove(0);
            depths
                .into_iter()
                .map(|depth| if bug { (depth as i32).into() } else { depth })
                .collect()
        },
    },
    Classic {
        name: "independent set by levels",
        input: "n: 1..10^5\narray(i in 2..n, 1..i-1)",
        smallest: 6,
        solve: |input, bug| {
            let count = input.size();
            let parents = input.ints(count - 1);
            let (mut odd, mut blocked) = (vec![false; count], vec![false; count]);
            (1..count).for_each(|child| odd[child] = !odd[parents[child - 1] as usize - 1]);
            (1..count)
                .rev()
                .for_each(|child| blocked[parents[child - 1] as usize - 1] |= !blocked[child]);
            let off = |flags: &[bool]| flags.iter().filter(|&&flag| !flag).count() as i64;
            vec![if bug { off(&odd).max(count as i64 - off(&odd)) } else { off(&blocked) }]
        },
    },
    Classic {
        name: "too few ancestor levels",
        input: "n: 1..10^5, q: 1..10^5\narray(i in 2..n, 1..i-1)\nrepeat q { v: 1..n, k: 1..n }",
        smallest: 12,
        solve: |input, bug| {
            let (count, queries) = (input.size(), input.size());
            let parents = [vec![0, 0], input.ints(count - 1)].concat();
            let climb = |(v, k): (i64, i64)| {
                (0..if bug && parents.len() > 9 { k % 8 } else { k })
                    .fold(v, |at, _| parents[at as usize])
            };
            input.pairs(queries).into_iter().map(climb).collect()
        },
    },
    Classic {
        name: "paths in label order",
        input: "n: 2..10^5, m: 1..2*10^5\ngraph(n, m, directed, acyclic)",
        smallest: 6,
        solve: |input, bug| {
            let (vertices, mut edges) = graph(input, false);
            edges.sort_unstable();
            let mut longest = vec![0; vertices.min(1 << 16)];
            for _ in 0..if bug { 1 } else { edges.len() } {
                edges.iter().for_each(|&(u, v, _)| longest[v] = longest[v].max(longest[u] + 1));
            }
            Vec::from_iter(longest.into_iter().max())
        },
    },
    Classic {
        name: "bipartite as no triangle",
        input: "n: 1..100, m: 0..1000\ngraph(n, m, simple)",
        smallest: 12,
        solve: |input, bug| {
            let (vertices, edges) = graph(input, false);
            let d = distances(vertices, &edges, false, false);
            let limit = if bug { 2 } else { FAR };
            vec![
                edges
                    .iter()
                    .any(|&(u, v, _)| d.iter().any(|from| from[u] == from[v] && from[u] < limit))
                    .into(),
            ]
        },
    },
    Classic {
        name: "greedy matching",
        input: "n: 1..6, m: 1..6, k: 0..n*m\nrepeat k { a: 1..n, b: 1..m }\nrequire distinct(a, b)",
        smallest: 9,
        solve: |input, bug| {
            let (_, _, count) = (input.size(), input.size(), input.size());
            let mut matchings = std::collections::BTreeSet::from([0u32]);
            for (a, b) in input.pairs(count) {
                let ends = 1 << a | 256 << b;
                let grown: Vec<u32> = matchings
                    .iter()
                    .filter(|&used| used & ends == 0)
                    .map(|used| used | ends)
                    .collect();
                matchings.retain(|_| !bug || grown.is_empty());
                matchings.extend(grown);
            }
            Vec::from_iter(matchings.iter().map(|used| used.count_ones().into()).max())
        },
    },
    Classic {
        name: "maze without going up",
        input: "n: 1..1000, m: 1..1000\ng: grid(n, m, \".#\")\nrequire g[1][1] == \".\" and g[n][m] == \".\"",
        smallest: 12,
        solve: |input, bug| {
            let grid = grid(input);
            let exit = (grid.len() - 1, grid[0].len() - 1);
            let reached = flood(&grid, (0, 0), &MOVES[..4 - usize::from(bug)]);
            Vec::from_iter(reached.iter().find(|(cell, _)| *cell == exit).map(|(_, steps)| *steps))
        },
    },
    Classic {
        name: "maze as a straight line",
        input: "n: 2..1000, m: 2..1000\ng: grid(n, m, \".#ST\")\nrequire count(g, \"S\") == 1 and count(g, \"T\") == 1",
        smallest: 8,
        solve: |input, bug| {
            let grid = grid(input);
            let at = grid.concat().iter().position(|&kind| kind == b'S').unwrap_or(0);
            let start = (at / grid[0].len(), at % grid[0].len());
            let found = flood(&grid, start, &MOVES)
                .into_iter()
                .find(|((row, column), _)| grid[*row][*column] == b'T');
            let straight = |(row, column): (usize, usize)| {
                (row.abs_diff(start.0) + column.abs_diff(start.1)) as i64
            };
            Vec::from_iter(found.map(|(cell, steps)| if bug { straight(cell) } else { steps }))
        },
    },
    Classic {
        name: "greedy grid path",
        input: "n: 1..500, m: 1..500\nmatrix(n, m, 0..10^9)",
        smallest: 8,
        solve: |input, bug| {
            let (rows, columns) = (input.size(), input.size());
            let cells = input.ints(rows * columns);
            let mut cost = cells.clone();
            for at in (0..cells.len()).rev() {
                let steps =
                    [(at + 1, (at + 1) % columns > 0), (at + columns, at + columns < cells.len())];
                let steps = steps.into_iter().filter(|step| step.1).map(|step| step.0);
                cost[at] += steps
                    .min_by_key(|&to| if bug { cells[to] } else { cost[to] })
                    .map_or(0, |to| cost[to]);
            }
            vec![cost[0]]
        },
    },
];
