//! Shrink quality: classic problems, each with a realistic bug and its smallest counterexample.

mod arrays;
mod commands;
mod graphs;
mod numbers;
mod structures;
mod texts;

use super::{Modest, compiled};
use crate::description::Document;
use crate::engine::functions::Functions;
use crate::engine::hunt::hunt;
use crate::engine::search::Plan;
use crate::{Counterexample, Problem};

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

/// Nothing, if the search misses the bug.
fn stress(classic: &Classic, seed: u64) -> Option<Counterexample<Document>> {
    let description = compiled(classic.input);
    let reach = BRUTE_FORCE_TOKENS * if classic.input.contains("repeat") { 4 } else { 1 };
    let solve = |input: &Document, buggy| {
        (input.tokens <= reach).then(|| {
            (classic.solve)(&mut Tokens(description.print(input).split_whitespace()), buggy)
        })
    };
    let problem = &Modest(&description);
    let judge = Functions {
        problem,
        solution: |input: &_| solve(input, true),
        reference: |input: &_| solve(input, false),
    };
    let found = hunt(problem, &judge, Plan::counted(seed, 5000))
        .unwrap_or_else(|error| panic!("{}: {error}", classic.name))?;
    super::validity::assert_round_trip(&description, &found.input);
    assert!(
        found.input.tokens >= classic.smallest,
        "{}: {:?} is smaller",
        classic.name,
        found.text
    );
    Some(found)
}

/// Asserts that at least `percent` of the searches end at the smallest size.
fn assert_quality(seeds: u64, percent: u64) {
    let (mut reached, mut searches, mut runs) = (0, 0, 0);
    for classic in all() {
        let found: Vec<_> = (0..seeds).filter_map(|seed| stress(classic, seed)).collect();
        let smallest = found.iter().filter(|found| found.input.tokens == classic.smallest).count();
        let worst = found.iter().max_by_key(|found| found.input.tokens).map(|found| &found.text);
        println!(
            "{:24} found {:2}, smallest {smallest:2}, worst {worst:?}",
            classic.name,
            found.len()
        );
        reached += smallest as u64;
        searches += seeds;
        runs += found.iter().map(|found| found.shrink_runs).sum::<u64>();
    }
    let runs = runs / searches;
    println!("{reached} of {searches} reach the smallest size, in {runs} runs on average");
    assert!(100 * reached >= percent * searches);
    assert!(runs < 700);
}

#[test]
fn bugs_are_found_and_shrunk() {
    assert_quality(2, 90);
}

#[test]
#[ignore = "slow tier"]
fn bugs_are_found_and_shrunk_from_many_seeds() {
    assert_quality(20, 95);
}
