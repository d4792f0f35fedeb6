//! Problems with several tests, or with commands that change a state.

use std::collections::{BTreeMap, BTreeSet};

use super::Classic;

pub(super) const ALL: &[Classic] = &[
    Classic {
        name: "stale item past the end",
        input: "T: 1..10^4\nrepeat T {\nn: 1..2*10^5\narray(n, 1..10^9)\n}\nrequire sum(n) <= 2*10^5",
        smallest: 6,
        solve: |input, bug| {
            let mut buffer = [0; 200];
            let tests = input.size();
            let runs = |_| {
                let a = input.array();
                buffer[..a.len()].copy_from_slice(&a);
                buffer[a.len()] *= i64::from(bug);
                buffer[..=a.len()].windows(2).filter(|two| two[0] != two[1]).count() as i64
            };
            (0..tests).map(runs).collect()
        },
    },
    Classic {
        name: "edges kept between tests",
        input: "T: 1..1000\nrepeat T {\nn: 2..10^5\ntree(n)\n}\nrequire sum(n) <= 10^5",
        smallest: 7,
        solve: |input, bug| {
            let mut degrees = [0; 200];
            let tests = input.size();
            let leaves = |_| {
                let count = input.size();
                degrees[..count - usize::from(bug)].fill(0);
                for (u, v, _) in input.edges(count - 1, false) {
                    degrees[u] += 1;
                    degrees[v] += 1;
                }
                degrees[..count].iter().filter(|&&degree| degree == 1).count() as i64
            };
            (0..tests).map(leaves).collect()
        },
    },
    Classic {
        name: "erase takes all copies",
        input: "q: 1..2*10^5\nrepeat q { one of {\n\"add\", x: 0..10^9\n\"remove\", x: 0..10^9\n\"size\"\n} }",
        smallest: 8,
        solve: |input, bug| {
            let (mut bag, mut answers) = (BTreeMap::<i64, i64>::new(), Vec::new());
            for _ in 0..input.size() {
                match &input.word()[..] {
                    b"add" => *bag.entry(input.int()).or_default() += 1,
                    b"size" => answers.push(bag.values().sum()),
                    _ => drop(
                        bag.entry(input.int())
                            .and_modify(|left| *left = if bug { 0 } else { 0.max(*left - 1) }),
                    ),
                }
            }
            answers
        },
    },
    Classic {
        name: "assignment after addition",
        input: "n: 1..10^5, q: 1..10^5\narray(n, 1..10^6)\nrepeat q { one of {\n1, l: 1..n, r: l..n, x: 1..10^6\n2, l: 1..n, r: l..n, x: 1..10^6\n3, l: 1..n, r: l..n\n} }",
        smallest: 15,
        solve: |input, bug| {
            // One lazy node over the whole array, which forgets to clear a pending addition.
            let (count, queries) = (input.size(), input.size());
            let (mut a, mut pending, mut answers) = (input.ints(count), 0, Vec::new());
            for _ in 0..queries {
                let (kind, span) = (input.int(), input.size() - 1..input.size());
                let x = if kind == 3 { 0 } else { input.int() };
                let whole = span.len() == count;
                if !whole {
                    a.iter_mut().for_each(|value| *value += pending);
                    pending = 0;
                }
                match kind {
                    1 if whole && count > 1 => pending += x,
                    1 => a[span].iter_mut().for_each(|value| *value += x),
                    2 => {
                        a[span].fill(x);
                        pending *= i64::from(bug);
                    }
                    _ => answers.push(a[span].iter().map(|value| value + pending).sum()),
                }
            }
            answers
        },
    },
    Classic {
        name: "block of sixteen",
        input: "n: 1..10^5, q: 1..10^5\narray(n, 0..10^9)\nrepeat q { one of {\n1, i: 1..n, x: 0..10^9\n2, l: 1..n, r: l..n\n} }",
        smallest: 24,
        solve: |input, bug| {
            // A block's maximum is never lowered.
            let (count, queries) = (input.size(), input.size());
            let (mut a, mut answers) = (input.ints(count), Vec::new());
            let mut highest = a.clone();
            for _ in 0..queries {
                match (input.int(), input.size() - 1, input.int()) {
                    (1, at, x) => (a[at], highest[at]) = (x, highest[at].max(x)),
                    (_, from, to) => {
                        let in_block =
                            |at: usize| at / 16 * 16 >= from && at / 16 * 16 + 16 <= to as usize;
                        let seen = |at| if bug && in_block(at) { highest[at] } else { a[at] };
                        answers.extend((from..to as usize).map(seen).max());
                    }
                }
            }
            answers
        },
    },
    Classic {
        name: "queue from two stacks",
        input: "q: 1..10^5\nlet size = 0\nrepeat q { one of {\n{ \"push\", 1..10^9; set size = size + 1 }\n{ \"pop\"; set size = size - 1 } if size > 0\n} }",
        smallest: 9,
        solve: |input, bug| {
            let (mut back, mut front, mut answers) = (Vec::new(), Vec::new(), Vec::new());
            for _ in 0..input.size() {
                if input.word() == b"push" {
                    back.push(input.int());
                    continue;
                }
                if bug || front.is_empty() {
                    front.extend(back.drain(..).rev());
                }
                answers.extend(front.pop());
            }
            answers
        },
    },
    Classic {
        name: "cache hit keeps its age",
        input: "c: 1..1000, q: 1..10^5\nrepeat q { word(\"get\", \"put\"), key: 1..10^9 }",
        smallest: 12,
        solve: |input, bug| {
            let (capacity, mut keys, mut answers) = (input.size(), Vec::new(), Vec::new());
            for _ in 0..input.size() {
                let (reads, key) = (input.word() == b"get", input.int());
                let known = keys.contains(&key);
                answers.extend(reads.then_some(i64::from(known)));
                if !reads || (known && !bug) {
                    keys.retain(|&other| other != key);
                    keys.insert(0, key);
                    keys.truncate(capacity);
                }
            }
            answers
        },
    },
    Classic {
        name: "insertion into a list",
        input: "q: 1..10^5\nlet size = 0\nrepeat q { one of {\n{ 1, at: 0..size, x: 1..10^9; set size = size + 1 }\n{ 2, at: 1..size; set size = size - 1 }\n3, at: 1..size\n} }",
        smallest: 14,
        solve: |input, bug| {
            // The cached last item is not updated when it is deleted.
            let (mut list, mut last, mut answers) = (Vec::new(), 0, Vec::new());
            for _ in 0..input.size() {
                match (input.int(), input.size()) {
                    (1, at) => {
                        list.insert(at, input.int());
                        last = list[list.len() - 1];
                    }
                    (2, at) => drop(list.remove(at - 1)),
                    (_, at) if bug && at == list.len() && at > 1 => answers.push(last),
                    (_, at) => answers.push(list[at - 1]),
                }
            }
            answers
        },
    },
    Classic {
        name: "sizes joined twice",
        input: "n: 1..10^5, q: 1..10^5\nrepeat q { one of {\n0, u: 0..n-1, v: 0..n-1\n1, u: 0..n-1\n} }\n",
        smallest: 10,
        solve: |input, bug| {
            let (count, queries) = (input.size(), input.size());
            let mut sets: Vec<usize> = (0..count).collect();
            let (mut sizes, mut answers) = (vec![1i64; count], Vec::new());
            for _ in 0..queries {
                if input.int() == 1 {
                    answers.push(sizes[sets[input.size()]]);
                    continue;
                }
                let (u, v) = (input.size(), input.size());
                let (a, b) = (sets[u], sets[v]);
                if a != b || (bug && u != v) {
                    sizes[a] = sizes[a].wrapping_add(sizes[b]);
                    sets.iter_mut().filter(|set| **set == b).for_each(|set| *set = a);
                }
            }
            answers
        },
    },
    Classic {
        name: "names up to a sentinel",
        input: "repeat 1..100 {\nn: 1..1000\nrepeat n { name: string(1..10, \"a-z\"), score: 0..100 }\nrequire distinct(name)\n}\n0",
        smallest: 7,
        solve: |input, bug| {
            let mut winners = Vec::new();
            while let count @ 1.. = input.size() {
                let entries: Vec<_> = (0..count).map(|_| (input.word(), input.int())).collect();
                let key = |(name, score): &&(Vec<u8>, i64)| {
                    (-score, name.len() * usize::from(bug), name.clone())
                };
                winners.extend(
                    entries
                        .iter()
                        .min_by_key(key)
                        .into_iter()
                        .flat_map(|best| best.0.clone())
                        .map(i64::from),
                );
            }
            winners
        },
    },
    Classic {
        name: "sorted times at the limit",
        input: "n: 1..10^5, w: 1..10^9\nlet now = 0\nrepeat n {\nt: now+1..10^9, word(\"in\", \"out\")\nset now = t\n}",
        smallest: 8,
        solve: |input, bug| {
            let (count, width) = (input.size(), input.int());
            let (mut recent, mut answers) = (BTreeSet::new(), Vec::new());
            for _ in 0..count {
                let time = input.int();
                for _ in 0..if bug { 1 } else { recent.len() } {
                    recent
                        .first()
                        .copied()
                        .filter(|first| first + width <= time)
                        .map(|first| recent.remove(&first));
                }
                match &input.word()[..] {
                    b"in" => drop(recent.insert(time)),
                    _ => answers.push(recent.len() as i64),
                }
            }
            answers
        },
    },
    Classic {
        name: "times of day",
        input: "n: 1..100\nrepeat n { pattern(\"(0[1-9]|1[0-2]):[0-5][0-9](AM|PM)\") }",
        smallest: 8,
        solve: |input, bug| {
            let lines = input.size();
            let hour = |_| {
                let time = input.word();
                let hour = i64::from((time[0] - b'0') * 10 + time[1] - b'0');
                if time[5] == b'P' { hour % 12 + 12 } else { hour % if bug { 24 } else { 12 } }
            };
            (0..lines).map(hour).collect()
        },
    },
    Classic {
        name: "subtraction from the right",
        input: "pattern(\"[1-9][0-9]{0,3}([-+*][1-9][0-9]{0,3}){0,20}\")",
        smallest: 5,
        solve: |input, bug| {
            fn value(text: &str, bug: bool) -> i64 {
                match if bug { text.find(['+', '-']) } else { text.rfind(['+', '-']) } {
                    Some(at) if &text[at..=at] == "+" => {
                        value(&text[..at], bug).wrapping_add(value(&text[at + 1..], bug))
                    }
                    Some(at) => value(&text[..at], bug).wrapping_sub(value(&text[at + 1..], bug)),
                    None => text.split('*').flat_map(str::parse).fold(1, i64::wrapping_mul),
                }
            }
            vec![value(&String::from_utf8_lossy(&input.word()), bug)]
        },
    },
    Classic {
        name: "versions as text",
        input: "repeat 2 { pattern(\"(0|[1-9][0-9]{0,2})(\\.(0|[1-9][0-9]{0,2})){1,3}\") }",
        smallest: 7,
        solve: |input, bug| {
            let (a, b) = (input.word(), input.word());
            let parts = |text: &[u8]| -> Vec<_> {
                text.split(|&byte| byte == b'.').map(|part| (part.len(), part.to_vec())).collect()
            };
            vec![if bug { a.cmp(&b) } else { parts(&a).cmp(&parts(&b)) } as i64]
        },
    },
    Classic {
        name: "period that does not divide",
        input: "T: 1..100\nrepeat T { s: string(1..10^5, \"a-z\") }\nrequire sum(len(s)) <= 10^5",
        smallest: 4,
        solve: |input, bug| {
            let tests = input.size();
            let power = |_| {
                let text = input.word();
                let repeats = |period: &usize| text[*period..] == text[..text.len() - period];
                let period =
                    (1..text.len()).filter(repeats).find(|period| bug || text.len() % period == 0);
                period.unwrap_or(text.len()) as i64
            };
            (0..tests).map(power).collect()
        },
    },
    Classic {
        name: "rotation by first letter",
        input: "n: 1..10^5\nstring(n, \"a-z\")\nstring(n, \"a-z\")",
        smallest: 7,
        solve: |input, bug| {
            let (count, a, b) = (input.size(), input.word(), input.word());
            let starts = (0..count).filter(|&at| a[at] == b[0]).take(if bug { 1 } else { count });
            vec![starts.into_iter().any(|at| [&a[at..], &a[..at]].concat() == b).into()]
        },
    },
];
