//! A large failing input with a small one inside it shrinks in few runs.

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{compiled, shrunk};
use crate::Problem;
use crate::description::Document;

struct Paste {
    name: &'static str,
    input: &'static str,
    /// A failing input of about so many items.
    text: fn(&mut ChaCha8Rng, usize) -> String,
    fails: fn(&str) -> bool,
    smallest: u64,
}

pub(super) fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().flat_map(str::parse).collect()
}

pub(super) fn line(values: impl IntoIterator<Item = impl ToString>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(" ") + "\n"
}

/// Large values that differ, but for so many copies of one at random places.
fn with_copies(rng: &mut ChaCha8Rng, count: usize, copies: usize) -> Vec<usize> {
    let mut values: Vec<usize> =
        (0..count).map(|at| 1000 * (at + 1) + rng.random_range(0..1000)).collect();
    let twin = values[count / 3];
    values[..copies - 1].fill(twin);
    values.shuffle(rng);
    values
}

fn most_copies(values: &[i64]) -> usize {
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    sorted.chunk_by(i64::eq).map(<[i64]>::len).max().unwrap_or(0)
}

/// A tree, each of whose vertices hangs from one of the `window` before it, in disguise.
pub(super) fn tree(rng: &mut ChaCha8Rng, count: usize, window: usize) -> Vec<[usize; 2]> {
    let mut labels: Vec<usize> = (1..=count).collect();
    labels.shuffle(rng);
    let edge = |child: usize| {
        [labels[rng.random_range(child.saturating_sub(window)..child)], labels[child]]
    };
    let mut edges: Vec<_> = (1..count).map(edge).collect();
    edges.shuffle(rng);
    edges
}

fn largest_degree(ends: &[i64]) -> usize {
    most_copies(ends)
}

const ALL: &[Paste] = &[
    Paste {
        name: "two equal items",
        input: "n: 1..2*10^5\narray(n, 1..10^9)",
        text: |rng, count| line([count]) + &line(with_copies(rng, count, 2)),
        fails: |text| most_copies(&numbers(text)[1..]) >= 2,
        smallest: 3,
    },
    Paste {
        name: "four equal items",
        input: "n: 1..2*10^5\narray(n, 1..10^9)",
        text: |rng, count| line([count]) + &line(with_copies(rng, count, 4)),
        fails: |text| most_copies(&numbers(text)[1..]) >= 4,
        smallest: 5,
    },
    Paste {
        name: "sum overflow",
        input: "n: 1..2*10^5\narray(n, 1..10^9)",
        text: |rng, count| {
            line([count]) + &line((0..count).map(|_| rng.random_range(1..=50_000_000)))
        },
        fails: |text| numbers(text)[1..].iter().sum::<i64>() > i32::MAX.into(),
        smallest: 4,
    },
    Paste {
        name: "one test of many",
        input: "T: 1..10^4\nrepeat T {\nn: 1..2*10^5\narray(n, 1..10^9)\n}\nrequire sum(n) <= 2*10^5",
        text: |rng, count| {
            let (tests, bad) = (count / 100, rng.random_range(0..count / 100));
            let test =
                |at| line([100]) + &line(with_copies(rng, 100, if at == bad { 3 } else { 2 }));
            line([tests]) + &(0..tests).map(test).collect::<String>()
        },
        fails: |text| text.lines().skip(2).step_by(2).any(|row| most_copies(&numbers(row)) >= 3),
        smallest: 5,
    },
    Paste {
        name: "a magic value",
        input: "n: 1..2*10^5, k: 1..10^9\narray(n, 1..10^9)",
        text: |rng, count| {
            let mut values = with_copies(rng, count, 1);
            values[rng.random_range(0..count)] = 987_654_321;
            line([count, 123_456_789]) + &line(values)
        },
        fails: |text| numbers(text)[1] == 123_456_789 && numbers(text).contains(&987_654_321),
        smallest: 3,
    },
    Paste {
        name: "two updates and a query",
        input: "n: 1..2*10^5, q: 1..2*10^5\narray(n, 1..10^9)\nrepeat q { one of {\n1, i: 1..n, x: 1..10^9\n2, l: 1..n, r: l..n\n} }",
        text: |rng, count| {
            let query = |_| {
                let at = rng.random_range(1..=count);
                match rng.random() {
                    true => line([1, at, rng.random_range(1..1_000_000_000)]),
                    false => line([2, at, rng.random_range(at..=count.min(at + 9))]),
                }
            };
            let queries: String = (0..count).map(query).collect();
            line([count, count]) + &line(with_copies(rng, count, 1)) + &queries
        },
        fails: |text| {
            let all = numbers(text);
            let mut updates = vec![0; all[0] as usize + 1];
            all[2 + all[0] as usize..].chunks(3).any(|query| {
                updates[query[1] as usize] += i32::from(query[0] == 1);
                query[0] == 2
                    && updates[query[1] as usize..=query[2] as usize].iter().any(|&times| times > 1)
            })
        },
        smallest: 12,
    },
    Paste {
        name: "pop after equal pushes",
        input: "q: 1..2*10^5\nlet size = 0\nrepeat q { one of {\n{ \"push\", 1..10^9; set size = size + 1 }\n{ \"pop\"; set size = size - 1 } if size > 0\n} }",
        text: |rng, count| {
            let (mut size, bad) = (0, rng.random_range(0..count - 3));
            let command = |at| match size > 0 && rng.random_ratio(2, 5) {
                _ if at == bad => "push 5000\npush 5000\npop\n".to_owned(),
                pops => {
                    size += if pops { -1 } else { 1 };
                    if pops { "pop\n".into() } else { format!("push {}\n", 10_000 + at) }
                }
            };
            line([count]) + &(0..count - 2).map(command).collect::<String>()
        },
        fails: |text| {
            let mut stack = Vec::new();
            text.lines().skip(1).any(|command| match command {
                "pop" => stack.pop() == stack.last().copied(),
                push => {
                    stack.push(push);
                    false
                }
            })
        },
        smallest: 6,
    },
    Paste {
        name: "a vertex of degree four",
        input: "n: 1..2*10^5\ntree(n)",
        text: |rng, count| {
            let mut edges = tree(rng, count - 2, 1);
            let hub = edges[0][0];
            edges.extend([[hub, count - 1], [count, hub]]);
            edges.shuffle(rng);
            line([count]) + &edges.into_iter().map(line).collect::<String>()
        },
        fails: |text| largest_degree(&numbers(text)[1..]) >= 4,
        smallest: 9,
    },
    Paste {
        name: "a deep parent array",
        input: "n: 1..2*10^5\narray(i in 2..n, 1..i-1)",
        text: |rng, count| {
            line([count]) + &line((1..count).map(|before| rng.random_range(1..=before)))
        },
        fails: |text| {
            let mut depths = vec![0, 0];
            numbers(text)[1..].iter().for_each(|&parent| depths.push(depths[parent as usize] + 1));
            depths.contains(&5)
        },
        smallest: 6,
    },
    Paste {
        name: "parallel edges",
        input: "n: 2..2*10^5, m: n-1..4*10^5\ngraph(n, m, 1..10^9, connected)\ns: 1..n, t: 1..n\nrequire s != t",
        text: |rng, count| {
            let mut edges = tree(rng, count / 2, count);
            edges.extend((0..count / 2).map(|_| [(); 2].map(|()| rng.random_range(1..=count / 2))));
            edges.push(edges[0]);
            edges.shuffle(rng);
            let lines: String = edges
                .iter()
                .map(|&[u, v]| line([u, v, rng.random_range(1..1_000_000_000)]))
                .collect();
            line([count / 2, edges.len()]) + &lines + "3 7\n"
        },
        fails: |text| {
            let mut weights = std::collections::HashMap::new();
            let all = numbers(text);
            all[2..].chunks_exact(3).any(|edge| {
                edge[0] != edge[1]
                    && weights.insert(&edge[..2], edge[2]).is_some_and(|old| old != edge[2])
            })
        },
        smallest: 10,
    },
    Paste {
        name: "a triangle",
        input: "n: 1..2*10^5, m: 0..2*10^5\ngraph(n, m, simple)",
        text: |rng, count| {
            let mut edges = tree(rng, count - 3, 3);
            edges.extend([[count, count - 1], [count - 2, count], [count - 1, count - 2]]);
            edges.shuffle(rng);
            line([count, edges.len()]) + &edges.into_iter().map(line).collect::<String>()
        },
        fails: |text| {
            let all = numbers(text);
            let mut next = vec![Vec::new(); all[0] as usize + 1];
            for edge in all[2..].chunks(2) {
                next[edge[0] as usize].push(edge[1]);
                next[edge[1] as usize].push(edge[0]);
            }
            all[2..].chunks(2).any(|edge| {
                next[edge[0] as usize].iter().any(|third| next[edge[1] as usize].contains(third))
            })
        },
        smallest: 8,
    },
    Paste {
        name: "a palindrome of five",
        input: "string(1..2*10^5, \"a-z\")",
        text: |rng, count| {
            let mut text: String = (0..count - 5).map(|_| rng.random_range('a'..='z')).collect();
            text.insert_str(rng.random_range(0..count - 5), "level");
            text
        },
        fails: |text| {
            text.trim()
                .as_bytes()
                .windows(5)
                .any(|five| five[0] == five[4] && five[1] == five[3] && five[0] != five[1])
        },
        smallest: 5,
    },
    Paste {
        name: "a descent of four",
        input: "n: 1..2*10^5\npermutation(n)",
        text: |rng, count| {
            let mut p: Vec<usize> = (1..=count).collect();
            p[rng.random_range(0..count - 4)..][..4].reverse();
            line([count]) + &line(p)
        },
        fails: |text| numbers(text)[1..].windows(4).any(|four| four.is_sorted_by(|a, b| a > b)),
        smallest: 5,
    },
    Paste {
        name: "a block in a maze",
        input: "n: 1..1000, m: 1..1000\ng: grid(n, m, \".#S\")\nrequire count(g, \"S\") == 1",
        text: |rng, count| {
            let side = count.isqrt();
            let row = |at: usize| {
                (0..side)
                    .map(|_| if at.is_multiple_of(2) && rng.random() { '#' } else { '.' })
                    .collect::<Vec<_>>()
            };
            let mut rows: Vec<_> = (0..side).map(row).collect();
            let (top, left) = (rng.random_range(1..side - 2), rng.random_range(0..side - 2));
            rows[top..top + 2].iter_mut().for_each(|row| row[left..left + 2].fill('#'));
            rows[0][side / 2] = 'S';
            line([side, side])
                + &rows.iter().map(|row| line([String::from_iter(row)])).collect::<String>()
        },
        fails: |text| {
            let rows: Vec<&[u8]> = text.lines().skip(1).map(str::as_bytes).collect();
            rows.windows(2).any(|two| {
                two[0].windows(2).zip(two[1].windows(2)).any(|block| block == (b"##", b"##"))
            })
        },
        smallest: 8,
    },
];

fn assert_shrinks(items: usize, seeds: u64) {
    let mut misses = Vec::new();
    for paste in ALL {
        let description = compiled(paste.input);
        for seed in 0..seeds {
            let text = (paste.text)(&mut ChaCha8Rng::seed_from_u64(seed), items);
            assert!((paste.fails)(&text), "{}", paste.name);
            let start = description.parse(&text).unwrap();
            let fails = |input: &Document| (paste.fails)(&description.print(input));
            let shrunk = shrunk(&description, start, 20_000, fails);
            let text = crate::base::text::excerpt(&description.print(&shrunk.input));
            let outcome = format!("{:24} {:4} runs: {text}", paste.name, shrunk.runs);
            println!("{outcome}");
            if shrunk.input.tokens != paste.smallest || shrunk.runs > 600 {
                misses.push(outcome);
            }
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
}

#[test]
fn thousands_of_items_shrink_in_a_few_hundred_runs() {
    assert_shrinks(3000, 1);
}

#[test]
#[ignore = "slow tier"]
fn the_largest_inputs_shrink_in_a_few_hundred_runs() {
    assert_shrinks(200_000, 2);
}
