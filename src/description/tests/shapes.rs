//! Shapes that a uniform generator all but never makes are met within a few hundred cases.

use std::collections::HashSet;

use super::{compiled, generated};
use crate::{Problem, Scale};

type Shape<T> = (&'static str, fn(&T) -> bool);

fn assert_met<T>(source: &str, read: fn(&str) -> T, shapes: &[Shape<T>]) {
    let description = compiled(source);
    let case = |seed| description.print(&generated(&description, Scale::within(30), seed));
    let cases: Vec<T> = (0..400).map(|seed| read(&case(seed))).collect();
    for (name, is_met) in shapes {
        assert!(cases.iter().any(is_met), "{source}\nnever gave: {name}");
    }
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().map(|token| token.parse().unwrap()).collect()
}

fn kinds(values: &[i64]) -> usize {
    values.iter().collect::<HashSet<_>>().len()
}

#[test]
fn arrays() {
    const MOST: i64 = 1_000_000_000;
    fn spread(values: &[i64]) -> i64 {
        values.iter().max().unwrap() - values.iter().min().unwrap()
    }
    assert_met::<Vec<i64>>(
        "array(12, -10^9..10^9)",
        numbers,
        &[
            ("all equal", |a| kinds(a) == 1),
            ("a narrow range", |a| kinds(a) > 1 && a.iter().all(|value| value.abs() < 5)),
            ("alike when joined", |a| kinds(a) == 2 && a.contains(&1) && a.contains(&11)),
            ("both ends", |a| a.contains(&MOST) && a.contains(&-MOST)),
            ("a cluster", |a| kinds(a) > 2 && spread(a) < 50 && a[0].abs() > MOST / 100),
            ("sorted", |a| kinds(a) > 9 && a.is_sorted()),
            ("distinct but for a pair", |a| kinds(a) == 11 && spread(a) < 24 && !a.is_sorted()),
            ("a permutation less its indices", |a| {
                let sums: Vec<i64> =
                    a.iter().zip(1..).map(|(value, index)| value + index).collect();
                kinds(&sums) == 12 && spread(&sums) == 11 && kinds(a) > 6
            }),
            ("each just above all before it", |a| {
                a[0] > 0
                    && (1..12).all(|at| (1..12).contains(&(a[at] - a[..at].iter().sum::<i64>())))
            }),
            ("reversed", |a| kinds(a) > 9 && a.iter().rev().is_sorted()),
        ],
    );
}

#[test]
fn strings() {
    fn breaks(text: &str, period: usize) -> usize {
        text.bytes().zip(text.bytes().skip(period)).filter(|(a, b)| a != b).count()
    }
    fn letters(text: &str) -> usize {
        text.bytes().collect::<HashSet<_>>().len()
    }
    assert_met::<Vec<String>>(
        "string(30, \"a-z\")\nstring(8, \"a-z\")",
        |text| text.lines().map(str::to_owned).collect::<Vec<String>>(),
        &[
            ("periodic", |s| letters(&s[0]) > 1 && (2..6).any(|p| breaks(&s[0], p) == 0)),
            ("nearly so", |s| letters(&s[0]) > 2 && (2..6).any(|p| breaks(&s[0], p) == 2)),
            ("two letters", |s| letters(&s[0]) == 2 && (1..6).all(|p| breaks(&s[0], p) > 4)),
            ("in cipher", |s| {
                let shifts = |piece: &[u8]| -> Vec<i64> {
                    piece
                        .iter()
                        .zip(s[1].bytes())
                        .map(|(a, b)| i64::from(26 + a - b) % 26)
                        .collect()
                };
                let mut all = s[0].as_bytes().windows(8).map(shifts);
                letters(&s[1]) > 3 && all.any(|it| kinds(&it) == 1 && it[0] != 0)
            }),
            ("cut from another", |s| letters(&s[1]) > 3 && s[0].contains(&s[1])),
        ],
    );
}

#[test]
fn trees() {
    fn degrees(ends: &[i64]) -> Vec<usize> {
        (0..=31).map(|vertex| ends.iter().filter(|&&end| end == vertex).count()).collect()
    }
    fn widest(ends: &[i64]) -> usize {
        degrees(ends).into_iter().max().unwrap()
    }
    fn is_natural(ends: &[i64]) -> bool {
        ends.chunks(2).all(|edge| edge[0].abs_diff(edge[1]) == 1)
    }
    fn is_caterpillar(ends: &[i64]) -> bool {
        let own = degrees(ends);
        let spine = ends.chunks(2).filter(|edge| edge.iter().all(|&end| own[end as usize] > 1));
        let spine = spine.collect::<Vec<_>>().concat();
        (16..40).contains(&spine.len()) && widest(&spine) == 2
    }
    assert_met::<Vec<i64>>(
        "tree(31)",
        numbers,
        &[
            ("a path in order", |ends| is_natural(ends)),
            ("a shuffled path", |ends| widest(ends) == 2 && !is_natural(ends)),
            ("a star", |ends| widest(ends) == 30),
            ("a caterpillar", |ends| is_caterpillar(ends)),
            ("a binary tree", |ends| degrees(ends).iter().filter(|&&own| own == 3).count() == 14),
        ],
    );
}

#[test]
fn graphs_and_queries() {
    assert_met::<Vec<i64>>(
        "n: 1..1000, m: 0..n*(n-1)/2\ngraph(n, m, simple)",
        numbers,
        &[
            ("sparse", |input| input[0] > 12 && input[1] < input[0] / 2),
            ("complete", |input| input[0] > 6 && input[1] == input[0] * (input[0] - 1) / 2),
        ],
    );
    assert_met::<Vec<i64>>(
        "graph(10^6, 5)",
        numbers,
        &[
            ("a loop", |ends| ends.chunks(2).any(|edge| edge[0] == edge[1])),
            ("parallel edges", |ends| ends[0] != ends[1] && ends[..2] == ends[2..4]),
        ],
    );
    assert_met::<Vec<i64>>(
        "repeat 40 { one of { 1; 2; 3 } }",
        numbers,
        &[
            ("one kind", |queries| kinds(queries) == 1),
            ("two kinds", |queries| kinds(queries) == 2),
            ("every kind", |queries| kinds(queries) == 3),
        ],
    );
}

#[test]
fn a_text_is_joined_from_earlier_words() {
    assert_met::<Vec<String>>(
        "repeat 3 { string(4, \"a-z\") }\nstring(12, \"a-z\")",
        |text| text.lines().map(str::to_owned).collect(),
        &[("two words of many letters", |lines| {
            let (words, text) = (&lines[..3], &lines[3]);
            let is_inside = |word: &&String| text.contains(*word);
            let letters: HashSet<char> =
                words.iter().filter(is_inside).flat_map(|word| word.chars()).collect();
            letters.len() > 6
        })],
    );
}

#[test]
fn one_letter_of_a_few_may_be_nearly_all() {
    assert_met::<String>(
        "string(60, \"a-zA-Z?\")",
        str::to_owned,
        &[("marks, and a few of one capital", |text| {
            let others: HashSet<char> = text.trim().chars().filter(|&it| it != '?').collect();
            let marks = text.matches('?').count();
            (50..58).contains(&marks)
                && others.len() == 1
                && others.iter().all(char::is_ascii_uppercase)
        })],
    );
}

#[test]
fn a_long_run_of_a_mark_comes_before_or_after_other_letters() {
    fn is_varied(letters: &str) -> bool {
        letters.chars().collect::<HashSet<_>>().len() > 2
    }
    assert_met::<String>(
        "string(30, \"a-zA-Z?\")",
        |text| text.trim().to_owned(),
        &[
            ("first", |text| text.starts_with(&"?".repeat(15)) && is_varied(&text[15..])),
            ("last", |text| text.ends_with(&"?".repeat(15)) && is_varied(&text[..15])),
        ],
    );
}
