//! Shrink quality: classic problems, each with a realistic bug and its smallest counterexample.

mod arrays;
mod commands;
mod graphs;
mod numbers;
mod structures;
mod texts;

use super::compiled;
use crate::format::Document;
use crate::{Problem, Stress};

/// Cases with more tokens are not compared, as a brute force would not finish them.
const BRUTE_FORCE_TOKENS: u64 = 150;

struct Classic {
    name: &'static str,
    input: &'static str,
    /// The fewest tokens on which the bug shows.
    smallest: u64,
    /// Solves the problem, with the bug if the flag is set.
    solve: fn(&mut Tokens, bool) -> Vec<i64>,
}

struct Tokens<'a>(std::str::SplitWhitespace<'a>);

impl Tokens<'_> {
    fn word(&mut self) -> Vec<u8> {
        self.0.next().expect("a token").into()
    }

    fn int(&mut self) -> i64 {
        self.0.next().expect("a token").parse().expect("an integer")
    }

    fn real(&mut self) -> f64 {
        self.0.next().expect("a token").parse().expect("a real")
    }

    fn size(&mut self) -> usize {
        self.int() as usize
    }

    fn ints(&mut self, count: usize) -> Vec<i64> {
        (0..count).map(|_| self.int()).collect()
    }

    /// A count, and then that many integers.
    fn array(&mut self) -> Vec<i64> {
        let count = self.size();
        self.ints(count)
    }

    fn pairs(&mut self, count: usize) -> Vec<(i64, i64)> {
        (0..count).map(|_| (self.int(), self.int())).collect()
    }

    /// Edges between vertices numbered from 0, which weigh 1 unless `weighted`.
    fn edges(&mut self, count: usize, weighted: bool) -> Vec<(usize, usize, i64)> {
        (0..count)
            .map(|_| (self.size() - 1, self.size() - 1, if weighted { self.int() } else { 1 }))
            .collect()
    }
}

fn all() -> impl Iterator<Item = &'static Classic> {
    [arrays::ALL, commands::ALL, graphs::ALL, numbers::ALL, structures::ALL, texts::ALL]
        .into_iter()
        .flatten()
}

struct Outcome {
    tokens: u64,
    case: u64,
    runs: u64,
    text: String,
}

fn stress(classic: &Classic, seed: u64) -> Outcome {
    let description = compiled(classic.input);
    let solve = |input: &Document, buggy| {
        let small = input.tokens
            <= BRUTE_FORCE_TOKENS * if classic.input.contains("repeat") { 4 } else { 1 };
        small.then(|| {
            (classic.solve)(&mut Tokens(description.print(input).split_whitespace()), buggy)
        })
    };
    let mut search = Stress::new(&super::Modest(&description))
        .seed(seed)
        .cases(5000)
        .compare(|input| solve(input, true), |input| solve(input, false));
    let found = search
        .as_mut()
        .map(Option::take)
        .unwrap_or_else(|error| panic!("{}: {error}", classic.name));
    let Some(found) = found else {
        return Outcome { tokens: 999, case: 5000, runs: 0, text: "MISSED".into() };
    };
    super::validity::assert_round_trip(&description, &found.input);
    if found.input.tokens < classic.smallest {
        println!("SMALLER {} {} {:?}", classic.name, found.input.tokens, found.text);
    }
    Outcome {
        tokens: found.input.tokens,
        case: found.case,
        runs: found.shrink_runs,
        text: found.text,
    }
}

/// Asserts that at least `percent` of the searches end at the smallest size.
fn assert_quality(seeds: u64, percent: u64) {
    let (mut reached, mut searches, mut runs) = (0, 0, 0);
    for classic in all().filter(|c| {
        std::env::var("ONLY").map_or(true, |only| only.split(',').any(|o| c.name.contains(o)))
    }) {
        let outcomes: Vec<Outcome> = (0..seeds).map(|seed| stress(classic, seed)).collect();
        let smallest =
            outcomes.iter().filter(|outcome| outcome.tokens == classic.smallest).count() as u64;
        let total = |of: fn(&Outcome) -> u64| outcomes.iter().map(of).sum::<u64>();
        let worst = outcomes.iter().max_by_key(|outcome| (outcome.tokens, outcome.text.len()));
        println!(
            "{:24} {smallest:2}/{seeds}  case {:4}  runs {:4}  {:?}",
            classic.name,
            total(|outcome| outcome.case) / seeds,
            total(|outcome| outcome.runs) / seeds,
            worst.map_or("", |outcome| &outcome.text),
        );
        (reached, searches, runs) =
            (reached + smallest, searches + seeds, runs + total(|outcome| outcome.runs));
    }
    println!(
        "{reached} of {searches} reach the smallest size, in {} runs on average",
        runs / searches
    );
    assert!(100 * reached >= percent * searches);
    assert!(runs / searches < 700);
}

#[test]
fn bugs_are_found_and_shrunk() {
    assert_quality(2, 90);
}

#[test]
#[ignore = "slow tier"]
fn bugs_are_found_and_shrunk_from_many_seeds() {
    assert_quality(std::env::var("S").map_or(20, |s| s.parse().unwrap()), 95);
}
