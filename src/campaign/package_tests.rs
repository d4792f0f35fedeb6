//! Runs every solution on every test of a package, and validates the tests.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::contender::Contender;
use super::package_runner::{Runner, sum_up};
use super::scorecard::{InvalidTest, Mark, Scorecard};
use super::{JointRequest, Overrides, SolutionSpec, margins};
use crate::Error;
use crate::base::interrupt;
use crate::engine::limits::Limits;
use crate::host::parallel::each_in_parallel;
use crate::package::{Bench, Submission};
use crate::program::{Blueprint, Settings, Source};

/// The limit while the time limit is still to be worked out.
const OPEN_LIMIT: Duration = Duration::from_secs(20);

pub(super) struct Tried {
    pub card: Scorecard,
    pub contenders: Vec<Contender>,
    /// One for each contender.
    pub runners: Vec<Runner>,
    /// The package's, stated or worked out.
    pub limits: Limits,
    valid_tests: Vec<usize>,
}

impl Tried {
    pub fn valid_inputs(&self, bench: &Bench) -> Vec<Arc<str>> {
        self.valid_tests.iter().filter_map(|&test| bench.input(test).ok()).collect()
    }
}

pub(super) fn run(request: &JointRequest, bench: &Bench) -> Result<Tried, Error> {
    let (package, setup) = (bench.package, bench.setup());
    let card = Scorecard {
        problem: setup.name.clone(),
        tests: package.tests.len(),
        notes: package.notes.clone(),
        troubles: package.troubles.clone(),
        ..Scorecard::default()
    };
    let stated = request.overrides.time.or(setup.time_limit);
    let memory = request.overrides.memory.unwrap_or(setup.limits().memory);
    let limits = Limits { time: stated.unwrap_or(OPEN_LIMIT), memory };
    let mut tried = Tried {
        card,
        contenders: Vec::new(),
        runners: Vec::new(),
        limits,
        valid_tests: Vec::new(),
    };
    for contender in Contender::all_named(request) {
        tried.enter(contender, None);
    }
    let is_needed = |it: &&Submission| {
        request.solutions.is_empty() || (stated.is_none() && !it.bounds.lower.is_empty())
    };
    for own in package.submissions.iter().filter(is_needed) {
        let solution = SolutionSpec::Program(Source::File(own.program.clone()));
        tried.enter(
            Contender::new(&own.name, solution, own.expectation.clone(), Overrides::default()),
            Some(own),
        );
    }
    if tried.contenders.is_empty() {
        return Err(Error::new(format!("{} has no solution", setup.name))
            .with_hint("name one after the package"));
    }
    let settings = &request.settings;
    tried.build(request, bench, settings)?;
    tried.validate(request.jobs, bench)?;
    let sets_limit = |runner: &Runner, test| {
        stated.is_none() && runner.bounds.lower.binary_search(&test).is_ok()
    };
    if stated.is_none() {
        tried.run_tests(request.jobs, bench, sets_limit);
        tried.infer_time_limit(bench);
    }
    for (contender, runner) in tried.contenders.iter_mut().zip(&mut tried.runners) {
        runner.limits = limits_of(contender, tried.limits, bench, settings)?;
        contender.overrides.time = Some(runner.limits.time);
        contender.overrides.memory = Some(runner.limits.memory);
        contender.overrides.stack = request.overrides.stack;
    }
    if !request.solutions.is_empty() {
        tried.contenders.truncate(request.solutions.len());
        tried.runners.truncate(request.solutions.len());
    }
    tried.run_tests(request.jobs, bench, |runner, test| !sets_limit(runner, test));
    for (contender, runner) in tried.contenders.iter_mut().zip(&tried.runners) {
        contender.row.time_limit_seconds = runner.limits.time.as_secs_f64();
        if runner.program.is_some() {
            sum_up(contender, runner, bench, &tried.valid_tests, &mut tried.card);
        }
    }
    // The margins are about the package's own limit.
    if request.overrides.time.is_none() {
        let solutions = tried.contenders.iter().map(|it| &it.row).zip(&tried.runners);
        for note in margins::notes(solutions, tried.limits.time, bench, request.jobs) {
            tried.card.note(note);
        }
    }
    Ok(tried)
}

/// Only a solution from outside the package has its limits stretched for its language.
fn limits_of(
    contender: &Contender,
    plain: Limits,
    bench: &Bench,
    settings: &Settings,
) -> Result<Limits, Error> {
    let which = bench.setup().stretched();
    let stretched =
        settings.stretch(contender.source()?, plain, which).filter(|_| !contender.is_own);
    let usual = stretched.map_or(plain, |(limits, _)| limits);
    let Overrides { time, memory, .. } = contender.overrides;
    Ok(Limits { time: time.unwrap_or(usual.time), memory: memory.unwrap_or(usual.memory) })
}

enum Build<'a> {
    Jury(&'a Path),
    Solution(&'a Source, Blueprint<'a>),
}

impl Tried {
    fn enter(&mut self, contender: Contender, own: Option<&Submission>) {
        self.contenders.push(Contender { is_own: own.is_some(), ..contender });
        self.runners.push(Runner::new(own, self.limits, self.card.tests));
    }

    fn build(
        &mut self,
        request: &JointRequest,
        bench: &Bench,
        settings: &Settings,
    ) -> Result<(), Error> {
        let mut builds: Vec<_> = bench.jury().into_iter().map(Build::Jury).collect();
        let jury = builds.len();
        for contender in &self.contenders {
            let source = contender.source()?;
            let memory = limits_of(contender, self.limits, bench, settings)?.memory;
            let sanitize = request.overrides.sanitize && settings.can_sanitize(source);
            builds.push(Build::Solution(
                source,
                Blueprint { settings, memory, stack: request.overrides.stack, sanitize },
            ));
        }
        let mut built = each_in_parallel(request.jobs, &builds, |build| match build {
            Build::Jury(path) => bench.build(path).map(|()| None),
            Build::Solution(source, blueprint) => {
                settings.lacks(source).map_or_else(|| blueprint.build(source), Err).map(Some)
            }
        });
        let solutions = built.split_off(jury);
        built.into_iter().try_for_each(|jury| jury.map(drop))?;
        for ((contender, runner), built) in
            self.contenders.iter_mut().zip(&mut self.runners).zip(solutions)
        {
            match built {
                Ok(program) => runner.program = program,
                Err(error) if !contender.is_own && request.solutions.len() == 1 => {
                    return Err(error);
                }
                Err(error) => {
                    let is_its_own_fault =
                        contender.is_own && settings.lacks(contender.source()?).is_none();
                    contender.row.status =
                        if is_its_own_fault { Mark::Unexpected } else { Mark::NotJudged };
                    contender.row.message = error.to_string();
                    (contender.is_standing, contender.was_let_through) = (false, false);
                }
            }
        }
        Ok(())
    }

    fn validate(&mut self, jobs: usize, bench: &Bench) -> Result<(), Error> {
        let tests = &bench.package.tests;
        let places: Vec<_> = (0..tests.len()).collect();
        let rulings = each_in_parallel(jobs, &places, |&test| {
            let input = bench.input(test)?;
            let hint = if input.contains('\r') { " (its lines end in CRLF)" } else { "" };
            Ok::<_, Error>(bench.objection(&input, Some(test))?.map(|reason| reason + hint))
        });
        if interrupt::is_requested() {
            return Err(Error::new("interrupted"));
        }
        for (place, (test, ruling)) in tests.iter().zip(rulings).enumerate() {
            match ruling {
                Ok(None) => self.valid_tests.push(place),
                Ok(Some(reason)) => {
                    self.card.invalid_tests.push(InvalidTest { test: test.name.clone(), reason })
                }
                Err(error) => self.card.trouble(format!("{}: {error}", test.name)),
            }
        }
        if bench.setup().validators.is_empty() {
            self.card.note("no input was validated, since there is no validator to run".to_owned());
        }
        Ok(())
    }

    /// Test by test, so that two threads seldom wait out the same slow solution.
    fn run_tests(
        &mut self,
        jobs: usize,
        bench: &Bench,
        is_chosen: impl Fn(&Runner, usize) -> bool,
    ) {
        let all: Vec<_> = self.contenders.iter().zip(&self.runners).collect();
        let pairs: Vec<_> = (0..self.card.tests)
            .flat_map(|test| all.iter().map(move |who| (test, who)))
            .filter(|(test, (_, runner))| is_chosen(runner, *test))
            .collect();
        let troubles = each_in_parallel(jobs, &pairs, |&(test, (contender, runner))| {
            let result = runner.take_test(contender, bench, test);
            result.err().map(|error| format!("{}: {error}", bench.package.tests[test].name))
        });
        troubles.into_iter().flatten().for_each(|trouble| self.card.trouble(trouble));
    }

    fn infer_time_limit(&mut self, bench: &Bench) {
        let timing = bench.package.timing;
        let (limit, basis) = match self.runners.iter().filter_map(Runner::time_needed).max() {
            Some(time) => (
                timing.limit_for(time),
                format!(
                    "{} times the slowest solution that must be in time, rounded up",
                    timing.multiplier
                ),
            ),
            None => (
                bench.setup().limits().time,
                "banrye's usual one, as no solution could be timed".to_owned(),
            ),
        };
        self.limits.time = limit;
        self.card.note(format!(
            "the package states no time limit, so it is {}: {basis}",
            humantime::format_duration(limit)
        ));
    }
}
