//! Problems on strings.

use super::Classic;

fn occurrences(text: &[u8], word: &[u8]) -> i64 {
    text.windows(word.len()).filter(|window| *window == word).count() as i64
}

fn is_palindrome(text: &[u8]) -> bool {
    text.iter().eq(text.iter().rev())
}

pub(super) const ALL: &[Classic] = &[
    Classic {
        name: "overlapping matches",
        input: "string(1..10^6, \"a-z\")\nstring(1..10^6, \"a-z\")",
        smallest: 5,
        solve: |input, bug| {
            let (text, word) = (input.word(), input.word());
            let apart =
                String::from_utf8_lossy(&text).matches(&*String::from_utf8_lossy(&word)).count();
            vec![if bug { apart as i64 } else { occurrences(&text, &word) }]
        },
    },
    Classic {
        name: "borders fall back once",
        input: "string(1..10^6, \"a-z\")",
        smallest: 6,
        solve: |input, bug| {
            let text = input.word();
            let mut borders = vec![0];
            for at in 1..text.len() {
                let chain = std::iter::successors(Some(borders[at - 1]), |&k: &usize| {
                    (k > 0).then(|| borders[k - 1])
                });
                let mut chain: Vec<usize> = chain.collect();
                chain.retain(|&k| !bug || k == 0 || k == borders[at - 1]);
                borders.push(chain.into_iter().find(|&k| text[k] == text[at]).map_or(0, |k| k + 1));
            }
            borders.into_iter().map(|border| border as i64).collect()
        },
    },
    Classic {
        name: "palindrome by one deletion",
        input: "n: 1..10^5\nstring(n, \"a-z\")",
        smallest: 6,
        solve: |input, bug| {
            let (_, text) = (input.size(), input.word());
            let last = text.len() - 1;
            let Some(at) = (0..text.len() / 2).find(|&at| text[at] != text[last - at]) else {
                return vec![1];
            };
            let (left, right) = (&text[at + 1..=last - at], &text[at..last - at]);
            let commits = bug && text[at + 1] == text[last - at];
            vec![(is_palindrome(left) || (!commits && is_palindrome(right))).into()]
        },
    },
    Classic {
        name: "largest concatenation",
        input: "n: 1..100\narray(n, pattern(\"[1-9][0-9]{0,8}\"))",
        smallest: 4,
        solve: |input, bug| {
            let mut words: Vec<_> = (0..input.size()).map(|_| input.word()).collect();
            words.sort_by(|a, b| {
                if bug { b.cmp(a) } else { [&b[..], a].concat().cmp(&[&a[..], b].concat()) }
            });
            words.concat().into_iter().map(i64::from).collect()
        },
    },
    Classic {
        name: "brackets by counting",
        input: "T: 1..100\nrepeat T { string(1..100, \"()[]\") }",
        smallest: 5,
        solve: |input, bug| {
            let balanced = |mut text: String| {
                for _ in 0..text.len() {
                    text = text.replace("()", "").replace("[]", "");
                }
                text.is_empty()
            };
            let only = |text: &str, kind: &str| {
                text.chars().filter(|&letter| kind.contains(letter)).collect()
            };
            let tests = input.size();
            let verdict = |_| {
                let text = String::from_utf8_lossy(&input.word()).into_owned();
                i64::from(if bug {
                    balanced(only(&text, "()")) && balanced(only(&text, "[]"))
                } else {
                    balanced(text)
                })
            };
            (0..tests).map(verdict).collect()
        },
    },
    Classic {
        name: "depth of balanced brackets",
        input: "n: 2..10^5\nstring(n, \"()\", balanced)",
        smallest: 11,
        solve: |input, bug| {
            let (_, text) = (input.size(), input.word());
            let depths = text.iter().scan(0, |depth, &bracket| {
                *depth += if bracket == b'(' { 1 } else { -1 };
                Some(*depth)
            });
            let runs = text.split(|&bracket| bracket == b')').map(|run| run.len() as i64);
            let closing = text.split(|&bracket| bracket == b'(').map(|run| run.len() as i64);
            Vec::from_iter(if bug { runs.chain(closing).max() } else { depths.max() })
        },
    },
    Classic {
        name: "greedy common subsequence",
        input: "n: 1..3000\nstring(n, \"a-z\")\nstring(n, \"a-z\")",
        smallest: 7,
        solve: |input, bug| {
            let (count, a, b) = (input.size(), input.word(), input.word());
            let mut best = vec![vec![0; count + 1]; count + 1];
            for (i, j) in (0..count).rev().flat_map(|i| (0..count).rev().map(move |j| (i, j))) {
                let matched = (j..count).find(|&k| b[k] == a[i]).map(|k| 1 + best[i + 1][k + 1]);
                best[i][j] = matched.unwrap_or(0).max(if bug && matched.is_some() {
                    0
                } else {
                    best[i + 1][j]
                });
            }
            vec![best[0][0]]
        },
    },
    Classic {
        name: "prefixes in one direction",
        input: "n: 1..10^4\nrepeat n { s: string(1..10, \"0-9\") }\nrequire distinct(s)",
        smallest: 4,
        solve: |input, bug| {
            let words: Vec<_> = (0..input.size()).map(|_| input.word()).collect();
            let clash = |i: usize, j: usize| {
                words[i].starts_with(&words[j]) || (!bug && words[j].starts_with(&words[i]))
            };
            vec![(0..words.len()).any(|i| (0..i).any(|j| clash(i, j))).into()]
        },
    },
    Classic {
        name: "run lengths of one digit",
        input: "string(1..1000, \"A-Z\")",
        smallest: 10,
        solve: |input, bug| {
            let text = input.word();
            text.chunk_by(u8::eq)
                .map(|run| run.len() as i64 % if bug { 10 } else { 10_000 })
                .collect()
        },
    },
    Classic {
        name: "window start moves back",
        input: "string(1..10^5, \"a-z\")",
        smallest: 4,
        solve: |input, bug| {
            let (text, mut start) = (input.word(), 0);
            let window = |at: usize| {
                let after_twin =
                    text[..at].iter().rposition(|&letter| letter == text[at]).map(|twin| twin + 1);
                start =
                    after_twin.map_or(start, |after| if bug { after } else { after.max(start) });
                (at + 1 - start) as i64
            };
            Vec::from_iter((0..text.len()).map(window).max())
        },
    },
];
