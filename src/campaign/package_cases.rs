//! Where a package's new cases come from: a description, and its own generators and tests.

use std::path::Path;
use std::sync::Arc;

use super::contender::Contender;
use super::package_runner::{self, Runner};
use super::resolve::with_folder;
use super::scorecard::{Mark, Scorecard};
use super::standings::{Cases, Standings};
use super::stress::Job;
use super::{JointRequest, SolutionSpec, audit, export, package_tests};
use crate::base::{interrupt, text};
use crate::engine::search::Plan;
use crate::judging::{DescriptionText, Setup};
use crate::package::{Bench, Grade, Package, Stock};
use crate::program::Source;
use crate::statement::doubt::Doubt;
use crate::statement::{self, Sample};
use crate::{Error, Problem};

/// A wrong solution that a larger test catches is not worth a finding as well.
const LARGEST_TEST_TO_SHRINK: usize = 16 << 10;
/// The main solution is meant to answer any input, so it is waited for.
const REFERENCE_TIMEOUT: u32 = 3;

pub(super) fn search(
    request: &JointRequest,
    job: Job,
    package: &Package,
    export: Option<&Path>,
) -> Result<Standings, Error> {
    let settings = &request.settings;
    let bench = &Bench::new(package, settings.clone());
    let tried = package_tests::run(request, bench)?;
    let (tests, time_limit) = (tried.valid_inputs(bench), tried.limits.time);
    let (runners, mut standings) =
        (tried.runners, Standings::begin(tried.card, tried.contenders, job));
    for contender in standings.contenders.iter_mut().filter(|it| it.expectation.is_wrong()) {
        let is_brief = contender.row.verdict != Some(Grade::TimeLimit) && !contender.is_standing;
        contender
            .failed_test
            .take_if(|(input, _)| !is_brief || input.len() > LARGEST_TEST_TO_SHRINK);
    }

    let mut setup = Setup { time_limit: Some(time_limit), ..bench.setup().clone() };
    if package.submissions.iter().any(|it| Some(&it.program) == setup.reference.as_ref()) {
        setup.reference_time_limit.get_or_insert(time_limit.saturating_mul(REFERENCE_TIMEOUT));
    }
    let is_vetted = bench.has_discerning_validator(tests.first())?;
    if setup.description.is_none() && setup.generators.is_empty() {
        describe_by_draft(&mut setup, bench, &tests, is_vetted, &mut standings.card);
    }
    audit::add_bounds(&mut standings.card, &setup, &tests)?;
    let stock =
        Stock::new(bench, &setup, settings, if is_vetted { tests.clone() } else { Vec::new() });
    let has_own_cases = setup.description.is_some() || !setup.generators.is_empty();
    let main = standings
        .contenders
        .iter()
        .position(|it| request.solutions.is_empty() && is_reference(it, &setup));
    let obstacle = obstacle(
        &setup,
        main.map(|at| &standings.contenders[at]),
        has_own_cases || !stock.is_empty(),
    );
    let [own_plan, stock_plan] = match obstacle {
        Some(_) => [None, None],
        None => share(job.plan, has_own_cases, !stock.is_empty()),
    };
    standings.card.troubles.extend(obstacle);
    if has_own_cases {
        with_folder!(setup, settings, task => {
            let reference = main.map(|place| (place, task.reference_clock()));
            standings.search(request, job, Cases { task, plan: own_plan, tests: &tests, reference });
        });
    }
    let reference = main.map(|place| (place, stock.reference_clock()));
    standings.search(request, job, Cases { task: &stock, plan: stock_plan, tests: &[], reference });
    standings.close();
    if interrupt::is_requested() {
        return Ok(standings);
    }
    audit::add_slower_inputs(&mut standings, bench, &runners, &job.options.out)?;
    if let Some(folder) = export {
        export_tests(&mut standings, bench, &runners, folder, request.jobs)?;
    }
    Ok(standings)
}

fn is_reference(contender: &Contender, setup: &Setup) -> bool {
    matches!(&contender.solution, SolutionSpec::Program(Source::File(path)) if Some(path) == setup.reference.as_ref())
}

/// Why no new case can be judged, if that is so.
fn obstacle(setup: &Setup, main: Option<&Contender>, has_cases: bool) -> Option<String> {
    if let Some(main) = main.filter(|main| main.row.status != Mark::AsExpected) {
        return Some(format!(
            "no new case was tried, since the main solution {} does not pass the tests; --reference names another",
            main.row.solution
        ));
    }
    if setup.reference.is_none() && setup.interactor.is_none() {
        return Some("no new case was tried, since no accepted solution can answer one; --reference names a program that can".to_owned());
    }
    (!has_cases).then(|| "no new case was tried: there is no description, no generator command, and no validator to vouch for an edited test; describe the input with --input".to_owned())
}

/// Halves the budget where there are two sources.
fn share(plan: Plan, has_first: bool, has_second: bool) -> [Option<Plan>; 2] {
    if !has_first || !has_second || plan.cases == Some(1) {
        return [has_first.then_some(plan), (has_second && !has_first).then_some(plan)];
    }
    let time = plan.time.map(|time| time / 2);
    [plan.cases.map(|cases| cases.div_ceil(2)), plan.cases.map(|cases| cases / 2)]
        .map(|cases| Some(Plan { cases, time, ..plan }))
}

/// A draft may be wrong. It must fit the tests, and with no validator it must leave nothing out.
fn describe_by_draft(
    setup: &mut Setup,
    bench: &Bench,
    tests: &[Arc<str>],
    is_vetted: bool,
    card: &mut Scorecard,
) {
    let package = bench.package;
    let samples = (0..package.tests.len()).filter(|&at| package.tests[at].is_sample);
    let samples: Vec<_> = samples
        .filter_map(|at| bench.input(at).ok())
        .map(|input| Sample { input: input.to_string(), output: None })
        .collect();
    let drafted = package.statements.iter().find_map(|path| {
        let draft = statement::from_statement(&text::read_file(path).ok()?, &samples).ok()?;
        // The package says for itself how answers are checked.
        let is_partial = draft.doubts.iter().any(Doubt::bears_on_inputs);
        // Bounds that are made up would narrow the search, and mislead the audit.
        if draft.doubts.iter().any(|it| matches!(it, Doubt::Guess(_))) {
            return None;
        }
        let text = DescriptionText {
            source: draft.input,
            file: format!("the draft from {}", path.display()),
            ..DescriptionText::default()
        };
        let description = text.compile().ok()?;
        let fits = tests.iter().all(|test| description.parse(test).is_ok());
        (fits && !tests.is_empty() && (is_vetted || !is_partial)).then_some(text)
    });
    card.note(match &drafted {
        Some(text) => format!("inputs are described by {}: {}", text.file, text.source.trim().replace('\n', " / ")),
        None => "no description could be drafted from the statement; one given with --input finds more, and shows which bounds the tests miss".to_owned(),
    });
    setup.description = drafted;
}

fn export_tests(
    standings: &mut Standings,
    bench: &Bench,
    runners: &[Runner],
    folder: &Path,
    jobs: usize,
) -> Result<(), Error> {
    let answered = |input: &Arc<str>, _: Option<&[u8]>| {
        if bench.objection(input, None)?.is_some() {
            return Ok(None);
        }
        let answer = bench.new_material(input.clone(), None)?.answer().to_vec();
        Ok(Some(export::Test { input: input.clone(), answer }))
    };
    let grade = |place: usize, test: &export::Test| {
        let Some(entrant) = runners[place].entrant() else { return Ok(Grade::Accepted) };
        let material = bench.new_material(test.input.clone(), Some(&test.answer))?;
        Ok(package_runner::grade(bench, entrant, &material)?.grade())
    };
    export::run(standings, folder, jobs, &answered, &grade)
}
