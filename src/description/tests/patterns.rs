//! Patterns: found by counted steps, shrunk as patterns, and said in short.

use std::collections::BTreeSet;
use std::process::Command;
use std::time::Duration;

use super::descriptions::ALL;
use super::pasted::numbers;
use super::{Predicate, compiled, shrunk};
use crate::Problem;
use crate::base::draw;
use crate::description::{Description, Document};
use crate::engine::guide::{Trace, Tracer};
use crate::engine::judge::ReferenceTimeout;
use crate::engine::monitor::Unmonitored;
use crate::engine::search::recipe::{Purpose, SizeBound};
use crate::engine::search::source::{CaseSpec, Gauge, Planner};
use crate::engine::search::strategies::{Means, Objective, Optimiser};
use crate::engine::search::{Aids, Plan, Search};

/// The steps of a list that moves each item that is asked for to its front. It is quick on sorted
/// and on equal values, and those from a wide range are never asked for twice.
fn moves_to_front(values: &[i64]) -> u64 {
    let (mut list, mut steps) = (Vec::new(), 0);
    for value in values {
        if let Some(depth) = list.iter().rev().position(|other| other == value) {
            list.remove(list.len() - 1 - depth);
            steps += depth as u64;
        }
        list.push(*value);
    }
    steps
}

struct Counting<'a>(&'a Description);

impl Counting<'_> {
    fn steps(&self, input: &Document) -> u64 {
        moves_to_front(&numbers(&self.0.print(input))[1..])
    }
}

impl Tracer<Document> for Counting<'_> {
    fn trace(&self, input: &Document, _: &(dyn Fn() -> bool + Sync)) -> Option<Trace> {
        Some(Trace { steps: input.tokens + self.steps(input), ..Trace::default() })
    }
}

#[test]
fn a_slow_pattern_is_found_by_its_steps_and_shrinks_as_one() {
    let description = compiled("n: 1..2000\narray(n, 1..10^4)");
    let counting = Counting(&description);
    // The most is a million, and a random list takes about a tenth of that.
    let is_slow = |input: &Document| counting.steps(input) > 700_000;
    let reference_timeout = ReferenceTimeout::Brief;
    let means = Means {
        planner: &description,
        tracer: Some(&counting),
        guided: None,
        seed: 1,
        reference_timeout,
    };
    let optimisers = &[Optimiser::new(Objective::many_steps(2000), means)];
    let aids = Aids { optimisers, are_alone: true, ..Aids::default() };
    let plan = Plan { jobs: 1, time: Some(Duration::from_secs(300)), ..Plan::counted(1, u64::MAX) };
    let judge = Predicate(is_slow);
    let hit = Search::new(description.source(), &judge, plan, aids, &Unmonitored).next_hit();
    let shrunk = shrunk(&description, hit.unwrap().unwrap().input, 300, is_slow).input;
    let summary = description.summarise(&shrunk).unwrap();
    assert!(shrunk.tokens < 2001 && summary.generator.is_some(), "{}", summary.pattern);
}

#[test]
fn a_long_input_is_said_in_a_line() {
    let said = |source: &str, values: Vec<i64>| {
        let description = compiled(source);
        let text = format!("{}\n{}", values.len(), super::pasted::line(values));
        description.summarise(&description.parse(&text).unwrap()).map(|it| it.pattern)
    };
    let source = "n: 1..2000\na: array(n, 1..10^9)";
    let odd_then_even = (1..=2000).step_by(2).chain((2..=2000).step_by(2)).collect();
    assert_eq!(
        said(source, odd_then_even).unwrap(),
        "n = 2000; a = 1, 3, 5, ..., 1999 then 2, 4, 6, ..., 2000"
    );
    assert_eq!(
        said(source, [vec![7; 900], vec![1]].concat()).unwrap(),
        "n = 901; a = 7 (900 times) then 1"
    );
    assert_eq!(said(source, (1..900i64).map(|it| it.pow(5) % 99_991 + 1).collect()), None);
    assert_eq!(said(source, vec![1; 50]), None);
}

#[test]
fn a_script_prints_just_the_input() {
    let mut scripts = 0;
    for (source, _) in ALL {
        let (description, rng) = (compiled(source), &mut draw::stream(1, 0));
        let catalogue = description.catalogue();
        let patterned = catalogue.mutated(&catalogue.extremes[3], rng);
        for recipe in [&catalogue.extremes[3], &patterned] {
            let bound = SizeBound::scaled(900, description.largest_count());
            let input = description
                .make(CaseSpec::Recipe(recipe, bound), rng)
                .filter(|it| it.tokens < 50_000);
            let summary = input.as_ref().and_then(|input| description.summarise(input));
            let Some((input, script)) = input.zip(summary.and_then(|it| it.generator)) else {
                continue;
            };
            let ran = Command::new("python3").args(["-X", "utf8", "-c", &script]).output().unwrap();
            assert!(ran.stdout == description.print(&input).as_bytes(), "{source}\n{script}");
            scripts += 1;
        }
    }
    assert!(scripts >= 20, "{scripts}");
}

#[test]
fn a_script_prints_a_list_whose_halves_are_opposites() {
    let description = compiled("array(4096, 3..4)");
    let text = super::pasted::line((0..4096_u32).map(|at| 3 + i64::from(at.count_ones() % 2)));
    let input = description.parse(&text).unwrap();
    let script = description.summarise(&input).unwrap().generator.unwrap();
    let ran = Command::new("python3").args(["-c", &script]).output().unwrap();
    assert!(ran.stdout == description.print(&input).as_bytes(), "{script}");
}

#[test]
fn a_recipe_has_the_same_favourite_values_at_every_size() {
    let description = compiled("n: 1..10^5\narray(n, 1..10^9)\narray(n, 1..10^9)");
    let mut constant_lists = 0;
    for turn in 0..60 {
        let recipe = description.catalogue().in_turn(Purpose::LongRun, turn);
        let [small, large] = [50, 90].map(|cap| {
            let spec = CaseSpec::Recipe(&recipe, SizeBound::Count(cap));
            let input = description.make(spec, &mut draw::stream(1, 0)).unwrap();
            let values = numbers(&description.print(&input));
            BTreeSet::from_iter(values[1 + values[0] as usize..].to_vec())
        });
        if small.len() == 1 && large.len() == 1 {
            assert_eq!(small, large, "{recipe:?}");
            constant_lists += 1;
        }
    }
    assert!(constant_lists > 4, "{constant_lists}");
}

#[test]
fn the_parts_of_a_query_repeat_together_even_where_one_must_be_in_a_set() {
    let description = compiled(
        "q: 1..10^5; let bag = set()
        repeat q { one of {
          { 1, x: 0..10^5; require x not in bag; add x to bag }
          { 2, x: 0..10^5; remove x from bag }
        } }",
    );
    let (catalogue, rng) = (description.catalogue(), &mut draw::stream(1, 0));
    // It fills the set, and then takes one old member out and puts it back, over and over.
    let is_wanted = |values: &[i64]| {
        let (first, second) = values[1..].split_at(values.len() / 2);
        let last = &second[second.len().saturating_sub(24)..];
        first.iter().step_by(2).all(|&kind| kind == 1)
            && last.len() == 24
            && last.chunks(2).all(|query| query[1] == last[1])
    };
    let mut recipes = (0..20_000).map(|_| {
        (0..2).fold(catalogue.extremes[3].clone(), |recipe, _| catalogue.mutated(&recipe, rng))
    });
    assert!(recipes.any(|recipe| {
        let spec = CaseSpec::Recipe(&recipe, SizeBound::Count(60));
        let input = description.make(spec, &mut draw::stream(1, 1)).unwrap();
        is_wanted(&numbers(&description.print(&input)))
    }));
}
