//! The margins that a package's format wants on both sides of its time limit. Times differ from
//! one machine to the next, so a margin that is missed is a note.

use std::time::Duration;

use super::package_runner::{self, Runner};
use super::scorecard::{Mark, Row};
use crate::base::interrupt;
use crate::host::parallel::each_in_parallel;
use crate::package::{Bench, Grade};

pub(super) fn notes<'a>(
    solutions: impl Iterator<Item = (&'a Row, &'a Runner)>,
    limit: Duration,
    bench: &Bench,
    jobs: usize,
) -> Vec<String> {
    let timing = bench.package.timing;
    let Some(slow_multiplier) = timing.slow_multiplier else { return Vec::new() };
    let limit = limit.as_secs_f64();
    let judged: Vec<_> = solutions.filter(|(row, _)| row.status == Mark::AsExpected).collect();
    let notes = each_in_parallel(jobs, &judged, |(row, runner)| {
        let note = |time: Duration, side: &str, bound: f64, key: &str| {
            format!(
                "{} takes {:.2} s of {limit} s here, but `{key}` wants {side} {bound:.2} s",
                row.solution,
                time.as_secs_f64()
            )
        };
        let (most, least) = (limit / timing.multiplier, limit * slow_multiplier);
        let too_slow = runner.time_needed().filter(|time| time.as_secs_f64() > most);
        let too_quick = (runner.bounds.upper.iter()).find_map(|tests| {
            time_within(Duration::try_from_secs_f64(least).ok()?, runner, tests, bench)
        });
        [
            too_slow.map(|time| note(time, "at most", most, "ac_to_time_limit")),
            too_quick.map(|time| note(time, "at least", least, "time_limit_to_tle")),
        ]
    });
    notes.into_iter().flatten().flatten().collect()
}

/// The time of its slowest test, if it ends them all within a longer `limit`.
fn time_within(
    limit: Duration,
    runner: &Runner,
    tests: &[usize],
    bench: &Bench,
) -> Option<Duration> {
    let mut entrant = runner.entrant()?;
    entrant.limits.time = limit;
    let mut slowest = None;
    for test in runner.unfinished(tests) {
        let graded = package_runner::grade(bench, entrant, &bench.material(test).ok()?).ok()?;
        if interrupt::is_requested()
            || [Grade::TimeLimit, Grade::OutputLimit].contains(&graded.grade())
        {
            return None;
        }
        slowest = slowest.max(Some(graded.cpu));
    }
    slowest
}
