//! The one failing test among thousands is singled out in few runs.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::pasted::line;
use super::{compiled, wrong};
use crate::description::Document;
use crate::engine::compare::Parting;
use crate::engine::judge::{Failure, Judge, Outcome, Trial};
use crate::engine::monitor::Unmonitored;
use crate::engine::shrink::{ShrinkPlan, shrink};
use crate::{Error, Problem};

/// The runs until the one failing test of 10,000 is alone.
fn runs_to_single_out(bad: usize, answers: fn(&[bool], bool) -> String) -> u64 {
    let description = compiled("T: 1..10^4\nrepeat T { n: 1..10; array(n, 1..9) }");
    let test = |at| if at == bad { "2\n9 9\n" } else { "2\n1 2\n" };
    let text = line([10_000]) + &(0..10_000).map(test).collect::<String>();
    let runs = AtomicU64::new(0);
    let judge = Answers(|input: &Document, is_right| {
        let text = description.print(input);
        let tests: Vec<_> = text.lines().skip(2).step_by(2).map(|row| row == "9 9").collect();
        runs.fetch_add(u64::from(is_right && tests.len() > 1), Relaxed);
        answers(&tests, is_right)
    });
    let start = description.parse(&text).unwrap();
    let failure = judge.judge(&start, Trial::PLAIN).unwrap().failure().unwrap();
    let plan = ShrinkPlan { wall: Duration::from_secs(3600), ..ShrinkPlan::default() };
    let shrunk = shrink(&description, &judge, (Arc::new(start), failure), plan, &Unmonitored);
    assert_eq!(description.print(&shrunk.input), "1\n2\n9 9\n");
    runs.into_inner()
}

/// Gives the right answer or the solution's.
struct Answers<F>(F);

impl<F: Fn(&Document, bool) -> String + Sync> Judge<Document> for Answers<F> {
    fn judge(&self, input: &Document, _: Trial) -> Result<Outcome, Error> {
        let (expected, actual) = (self.0(input, true), self.0(input, false));
        let Some(at) = expected.bytes().zip(actual.bytes()).position(|(a, b)| a != b) else {
            return Ok(Outcome::AGREED);
        };
        let parting = Some(Parting { expected: at, actual: at });
        Ok(Failure { expected, actual, parting, ..wrong() }.into())
    }
}

#[test]
fn one_test_in_ten_thousand_is_found_by_halving() {
    for bad in [0, 4321, 7777, 9999] {
        let in_one_line =
            |tests: &[bool], is_right| (is_right || !tests.contains(&true)).to_string();
        let runs = runs_to_single_out(bad, in_one_line);
        assert!(runs <= 30, "{runs} runs for test {bad}");
    }
}

#[test]
fn a_wrong_line_of_the_answer_points_at_its_test() {
    let line_by_line =
        |tests: &[bool], is_right| tests.iter().map(|&bad| line([bad && is_right])).collect();
    // That one run is of the whole input.
    assert_eq!(runs_to_single_out(4321, line_by_line), 1);
}
