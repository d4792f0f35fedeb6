//! The strategies that steer by the answers, against solutions in this process.

use std::fmt::Debug;
use std::time::Duration;

use super::compiled;
use super::pasted::numbers;
use crate::Problem;
use crate::description::Document;
use crate::engine::functions::Functions;
use crate::engine::guide::{Dictionary, Editor};
use crate::engine::judge::ReferenceTimeout;
use crate::engine::monitor::Unmonitored;
use crate::engine::search::source::Planner;
use crate::engine::search::strategies::{DictionaryCases, Guided, Means, Objective, Optimiser};
use crate::engine::search::{Aids, Plan, Search};

enum Strategies {
    /// For so many turns, with these texts in the source.
    Guided(u64, &'static [&'static str]),
    DictionaryCases(u64, &'static [&'static str]),
    /// Until the finding.
    Peak,
}

/// The first input that the two disagree on, and how it was reached.
fn found<A: PartialEq + Debug>(
    input: &str,
    [solution, reference]: [&(dyn Fn(&str) -> A + Sync); 2],
    strategies: Strategies,
) -> Option<(String, String)> {
    let problem = &compiled(input);
    let judge = Functions {
        problem,
        solution: |input: &Document| solution(&problem.print(input)),
        reference: |input: &Document| reference(&problem.print(input)),
    };
    let (turns, texts, time) = match strategies {
        Strategies::Guided(turns, texts) | Strategies::DictionaryCases(turns, texts) => {
            (turns, texts, None)
        }
        Strategies::Peak => (u64::MAX, &[][..], Some(Duration::from_secs(300))),
    };
    let texts = texts.iter().map(|&text| text.to_owned()).collect();
    let guided = Guided::new(problem.source(), None, Dictionary { texts, numbers: Vec::new() }, 1);
    let peak = Objective::large_answer(problem.largest_count());
    let peak = [Optimiser::new(
        peak,
        Means {
            planner: problem,
            tracer: None,
            guided: Some(&guided),
            seed: 1,
            reference_timeout: ReferenceTimeout::Brief,
        },
    )];
    let dictionary_cases = DictionaryCases::new(problem.source(), &guided, 1);
    let alone = Aids { are_alone: true, ..Aids::default() };
    let aids = match strategies {
        Strategies::Guided(..) => Aids { guided: Some(&guided), ..alone },
        Strategies::DictionaryCases(..) => {
            Aids { dictionary_cases: dictionary_cases.as_ref(), ..alone }
        }
        Strategies::Peak => Aids { optimisers: &peak, ..alone },
    };
    let plan = Plan { jobs: 1, time, ..Plan::counted(1, turns) };
    let hit =
        Search::new(problem.source(), &judge, plan, aids, &Unmonitored).next_hit().unwrap()?;
    Some((problem.print(&hit.input), hit.provenance.route.unwrap()))
}

#[test]
fn the_largest_answer_is_climbed_to_and_taken_to_the_limits() {
    // It needs one field at its most, one at its least, and one at a value in between.
    let profit = |text: &str| -> i64 {
        let lines = numbers(text);
        lines[1..].chunks(3).map(|it| (it[0] - it[1]).max(0) * i64::from(it[2] == 0)).sum()
    };
    let capped = |text: &str| profit(text).min(1_998_000_000);
    let input = "n: 1..2000\nrepeat n { 1..10^6, 1..10^6, -999..999 }";
    let (text, route) = found(input, [&capped, &profit], Strategies::Peak).unwrap();
    assert!(text.starts_with("2000\n1000000 1 0\n"));
    assert_eq!(route, "a shape that makes the answer large");
}

#[test]
fn the_exact_point_at_which_the_reply_changes_is_found() {
    let slack = |text: &str| numbers(text).chunks(2).map(|it| 3 * it[0] - 7 * it[1]).sum::<i64>();
    let [strict, lax] = [1, -6].map(|least| move |text: &str| slack(text) >= least + 123_456_789);
    let (_, route) =
        found("matrix(3, 2, 1..10^9)", [&strict, &lax], Strategies::Guided(1500, &[])).unwrap();
    assert!(route.ends_with("made to lie between two replies"), "{route}");
}

#[test]
fn strings_are_made_of_the_letters_that_the_source_names() {
    let is_mixed =
        |text: &str| ["of", "fo", "oo", "ff"].iter().all(|it| text.matches(it).count() > 1);
    let find = |strategies| found("string(1..30, \"a-z\")", [&is_mixed, &|_| false], strategies);
    assert!(find(Strategies::Guided(600, &["Yes", "o", "f"])).is_some());
    assert_eq!(find(Strategies::Guided(600, &["Yes"])), None);
    let (_, route) = find(Strategies::DictionaryCases(100, &["Yes", "o", "f"])).unwrap();
    assert_eq!(route, "strings of the letters that the sources name");
}

#[test]
fn only_a_few_letters_out_of_many_get_a_strategy() {
    let is_singled_out = |input: &str, texts: &[&str]| {
        let texts = texts.iter().map(|&text| text.to_owned()).collect();
        compiled(input).is_singled_out(&Dictionary { texts, numbers: Vec::new() })
    };
    assert!(is_singled_out("string(9, \"a-z\")", &["of"]));
    assert!(!is_singled_out("string(9, \"a-z\")", &["a", "Yes"]));
    assert!(!is_singled_out("string(9, \".#S\")", &[".", "#"]));
    assert!(!is_singled_out("array(9, 1..99)", &["12"]));
}
