//! Searches one source of cases for all who still stand, and makes a finding of each fall.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::panel::{Fate, Panel, Seat};
use super::{Contender, Hunt, Mark, Order, Scorecard, each_in_parallel, export};
use crate::Error;
use crate::base::threads::locked;
use crate::campaign::{Campaign, Listener, Options, Request, Subject, conduct};
use crate::engine::judge::{BoxedJudge, Failure, Judge, Trial};
use crate::engine::monitor::Monitor;
use crate::engine::search::{Plan, Provenance};
use crate::engine::shrink::ShrinkPlan;
use crate::findings::{AppliedLimits, RunRecord, RunState, Stored};
use crate::judging::package::Grade;
use crate::judging::task::Task;
use crate::program::Settings;

/// A solution that is known to be wrong needs a test, more than the smallest one.
const BRIEF_SHRINK: Duration = Duration::from_secs(3);

pub(super) struct Gauntlet {
    pub card: Scorecard,
    pub contenders: Vec<Contender>,
    pub records: Vec<RunRecord>,
    /// Whether any answer to a new case has been checked.
    pub has_compared: bool,
}

/// One source of cases, and what the search of it has in common with the others.
pub(super) struct Stage<'a, T: Task> {
    pub order: &'a Order,
    pub hunt: &'a Hunt<'a>,
    pub settings: &'a Settings,
    pub task: &'a T,
    /// `None` only makes findings of failed tests.
    pub plan: Option<Plan>,
    /// The contender that is the reference, with a judge that only times it.
    pub reference: Option<(usize, &'a dyn Judge<T::Input>)>,
}

struct Member<'a, I> {
    place: usize,
    judge: BoxedJudge<'a, I>,
    subject: Subject,
}

/// Passes on what a run tells, but for the findings that are expected.
struct Relay<'a> {
    listener: &'a dyn Listener,
    shows_findings: bool,
    is_done: &'a (dyn Fn() -> bool + Sync),
}

impl Monitor for Relay<'_> {
    fn searching(&self, cases: u64) {
        self.listener.searching(cases);
    }

    fn shrinking(&self, runs: u64, best_size: &str) {
        self.listener.shrinking(runs, best_size);
    }

    fn interrupted(&self) -> bool {
        self.listener.interrupted() || (self.is_done)()
    }
}

impl Listener for Relay<'_> {
    fn begins(&self, _: &str, _: &str, _: u64) {}

    fn found(&self, stored: &Stored, path: Option<&Path>) {
        if self.shows_findings || path.is_none() {
            self.listener.found(stored, path);
        }
    }
}

impl Gauntlet {
    /// For a problem that is no package, and so has one source of cases.
    pub fn run_alone<T: Task>(order: &Order, hunt: &Hunt, task: &T) -> Result<Self, Error> {
        let card = Scorecard { problem: task.name().to_owned(), ..Scorecard::default() };
        let mut gauntlet = Self::new(card, order.named_contenders());
        gauntlet.announce(hunt);
        let stage = Stage {
            order,
            hunt,
            settings: &order.settings,
            task,
            plan: Some(hunt.plan),
            reference: None,
        };
        task.prepare()?;
        gauntlet.search(&stage)?;
        gauntlet.close();
        if let Some(folder) = hunt.export {
            let members =
                gauntlet.engage(&stage, |contender| !contender.counterexamples.is_empty());
            let grade = |place: usize, test: &export::Test| {
                let Some(member) = members.iter().find(|member| member.place == place) else {
                    return Ok(Grade::Accepted);
                };
                let failure = member.judge.judge(&task.parse(&test.input)?, Trial::COLD)?.failure();
                Ok(failure.as_ref().map_or(Grade::Accepted, Grade::of))
            };
            let answered = |input: &Arc<str>, answer: Option<&[u8]>| {
                Ok(answer.map(|it| export::Test { input: input.clone(), answer: it.into() }))
            };
            export::run(&mut gauntlet, folder, order.jobs, &answered, &grade)?;
        }
        Ok(gauntlet)
    }

    pub fn new(card: Scorecard, contenders: Vec<Contender>) -> Self {
        Self {
            card: Scorecard { cases: Some(0), ..card },
            contenders,
            records: Vec::new(),
            has_compared: false,
        }
    }

    pub fn announce(&self, hunt: &Hunt) {
        let who = match &self.contenders[..] {
            [only] => only.row.solution.clone(),
            all => format!("{} solutions", all.len()),
        };
        hunt.listener.begins(&self.card.problem, &who, hunt.plan.seed);
    }

    pub fn search<T: Task>(&mut self, stage: &Stage<T>) -> Result<(), Error> {
        let fits = |(input, _): &(Arc<str>, Failure)| stage.task.parse(input).is_ok();
        let is_wanted = |it: &Contender| {
            (it.is_standing && stage.plan.is_some()) || it.failed_test.as_ref().is_some_and(fits)
        };
        let members = self.engage(stage, is_wanted);
        if let ([member], [contender]) = (&members[..], &self.contenders[..])
            && contender.is_standing
            && !stage.order.solutions.is_empty()
        {
            // With no other to share its cases, it gets the search that `stress` always gives.
            let record = stage.conduct(member, stage.hunt.options, true, |campaign| {
                stage.plan.map_or(Ok(()), |plan| campaign.search(plan))
            });
            self.card.cases = self.card.cases.map(|cases| cases + record.cases);
            self.has_compared |= record.state == RunState::Finished;
            self.take_record(member.place, record);
            return Ok(());
        }
        let (whole, mut fates) = self.run_panel(stage, &members)?;
        for member in &members {
            let fate = fates
                .iter()
                .position(|(place, _)| *place == member.place)
                .map(|at| fates.remove(at).1);
            self.settle(stage, member, fate, whole.as_ref());
        }
        for (place, fate) in fates {
            self.contenders[place].note_slowest(stage.task, &fate);
        }
        Ok(())
    }

    /// A solution that cannot be built is not judged, and holds up no other.
    fn engage<'t, T: Task>(
        &mut self,
        stage: &Stage<'t, T>,
        is_wanted: impl Fn(&Contender) -> bool,
    ) -> Vec<Member<'t, T::Input>> {
        let is_reference = |place| stage.reference.is_some_and(|(own, _)| own == place);
        let places: Vec<_> = (0..self.contenders.len())
            .filter(|&at| is_wanted(&self.contenders[at]) && !is_reference(at))
            .collect();
        let (order, settings, task) = (stage.order, stage.settings, stage.task);
        let mut members = Vec::new();
        let requests: Vec<_> = places
            .iter()
            .map(|&place| Request {
                problem: order.problem.clone(),
                solution: self.contenders[place].solution.clone(),
                overrides: self.contenders[place].overrides,
                settings: settings.clone(),
                replay_arguments: order.replay_arguments.clone(),
            })
            .collect();
        // Built side by side first, so that each is then found in the cache.
        each_in_parallel(order.jobs, &requests, |request| request.engage(task).is_ok());
        for (place, request) in places.into_iter().zip(requests) {
            let contender = &mut self.contenders[place];
            match request.engage(task) {
                Ok((judge, subject)) => {
                    contender.row.time_limit_seconds = subject.limits.limits().time.as_secs_f64();
                    members.push(Member { place, judge, subject });
                }
                Err(error) => contender.give_up(error.to_string()),
            }
        }
        members
    }

    /// The record of the whole search, and what befell each who took part, by their places.
    #[expect(clippy::type_complexity)]
    fn run_panel<T: Task>(
        &mut self,
        stage: &Stage<T>,
        members: &[Member<T::Input>],
    ) -> Result<(Option<RunRecord>, Vec<(usize, Fate<T::Input>)>), Error> {
        let judges = members.iter().map(|member| (member.place, &*member.judge));
        let judges: Vec<_> = stage
            .reference
            .into_iter()
            .chain(judges)
            .filter(|(place, _)| self.contenders[*place].is_standing)
            .collect();
        let Some(plan) = stage.plan.filter(|_| !judges.is_empty()) else {
            return Ok((None, Vec::new()));
        };
        let seats = judges
            .iter()
            .map(|&(place, judge)| Seat::new(judge, &self.contenders[place].expectation));
        let panel = Panel::new(stage.task, seats.collect());
        // Each solution gets a record of its own, so this one is thrown away.
        let scratch = tempfile::tempdir()
            .map_err(|cause| Error::new(format!("cannot make a temporary folder: {cause}")))?;
        let options = Options {
            out: scratch.path().to_owned(),
            keep_going: false,
            slowest: false,
            ..stage.hunt.options.clone()
        };
        let relay = Relay {
            listener: stage.hunt.listener,
            shows_findings: false,
            is_done: &|| panel.is_empty(),
        };
        let subject = Subject {
            problem: stage.order.problem.clone(),
            solution: self.contenders[judges[0].0].solution.clone(),
            limits: AppliedLimits::new(stage.task.limits(), None, None, None),
            program: None,
            hash: None,
            toolchain: None,
            warnings: Vec::new(),
            sanitize: false,
            replay_arguments: Vec::new(),
        };
        let whole =
            conduct((stage.task, &panel, &subject), Some(plan), &options, &relay, |campaign| {
                let stored = stage.task.samples()?.into_iter().filter(|_| plan.shard.index == 0);
                stored.into_iter().try_for_each(|input| campaign.try_stored(input))?;
                campaign.search(plan)
            });
        let fault = locked(&panel.first_fault).take().map(|fault| fault.to_string());
        let fates = judges
            .iter()
            .zip(panel.seats)
            .map(|((place, _), seat)| (*place, seat.into_fate()))
            .collect::<Vec<_>>();
        self.card.cases = self.card.cases.map(|cases| cases + whole.cases);
        self.has_compared |= fates.iter().any(|(_, fate)| fate.compared > 0);
        if let Some(trouble) = fault.or(whole.error.clone()) {
            self.card.trouble(trouble);
        }
        Ok((Some(whole), fates))
    }

    fn settle<T: Task>(
        &mut self,
        stage: &Stage<T>,
        member: &Member<T::Input>,
        mut fate: Option<Fate<T::Input>>,
        whole: Option<&RunRecord>,
    ) {
        let contender = &mut self.contenders[member.place];
        let is_expected = contender.expectation.is_wrong();
        let mut failure = contender
            .failed_test
            .take()
            .and_then(|(input, failure)| Some((stage.task.parse(&input).ok()?, failure)));
        if let Some(fate) = &mut fate {
            contender.note_slowest(stage.task, fate);
            let is_news = |(_, it): &(_, Failure)| {
                contender.row.finding.is_none() && !contender.expectation.permits(Grade::of(it))
            };
            failure = fate.fall.take().or(fate.stumble.take().filter(is_news));
            if let Some((input, _)) = &failure {
                contender.counterexamples.push((stage.task.print(input).into(), None));
            }
        }
        let mut options = Options { keep_going: false, ..stage.hunt.options.clone() };
        if is_expected && options.shrink.wall == ShrinkPlan::default().wall {
            options.shrink.wall = BRIEF_SHRINK;
            // Each step would wait out the limit.
            if failure.as_ref().is_some_and(|(_, it)| Grade::of(it) == Grade::TimeLimit) {
                options.shrink.runs = 0;
            }
        }
        let record = stage.conduct(member, &options, !is_expected, |campaign| {
            if let Some((fate, whole)) = fate.as_ref().zip(whole) {
                campaign.record.cases = fate.cases;
                campaign.record.stored = whole.stored;
                campaign.record.coverage.clone_from(&whole.coverage);
            }
            failure.map_or(Ok(()), |(input, failure)| {
                campaign.pursue(input, failure, Provenance::default())
            })
        });
        self.take_record(member.place, record);
    }

    fn take_record(&mut self, place: usize, record: RunRecord) {
        let contender = &mut self.contenders[place];
        if let Some(error) = &record.error {
            self.card.trouble(format!("{}: {error}", contender.row.solution));
        }
        if let Some(entry) = record.findings.first() {
            contender.row.finding = Some(entry.path.clone());
            if contender.is_standing {
                match Stored::load(Path::new(&entry.path)) {
                    Ok(stored) => contender.fall(stored),
                    Err(error) => contender.give_up(error.to_string()),
                }
            }
        }
        self.records.push(record);
    }

    /// Says what came of those who stood to the end.
    pub fn close(&mut self) {
        for Contender { row, expectation, .. } in
            self.contenders.iter_mut().filter(|it| it.is_standing && it.row.finding.is_none())
        {
            if expectation.is_wrong() {
                row.message = format!("it survives: {}, nor does any new case", row.message);
            } else if self.has_compared {
                (row.status, row.verdict) =
                    (Mark::AsExpected, row.verdict.or(Some(Grade::Accepted)));
            } else {
                (row.status, row.message) =
                    (Mark::NotJudged, "no answer to a new case was checked".to_owned());
            }
        }
    }
}

impl<T: Task> Stage<'_, T> {
    fn conduct(
        &self,
        member: &Member<T::Input>,
        options: &Options,
        shows_findings: bool,
        work: impl FnOnce(&mut Campaign<T>) -> Result<(), Error>,
    ) -> RunRecord {
        let relay = Relay { listener: self.hunt.listener, shows_findings, is_done: &|| false };
        conduct((self.task, &*member.judge, &member.subject), self.plan, options, &relay, work)
    }
}

impl Contender {
    fn give_up(&mut self, reason: String) {
        (self.row.status, self.row.message, self.is_standing) = (Mark::NotJudged, reason, false);
    }

    fn note_slowest<T: Task>(&mut self, task: &T, fate: &Fate<T::Input>) {
        let Some((time, input)) = &fate.slowest else { return };
        self.row.slowest_seconds =
            Some(time.as_secs_f64().max(self.row.slowest_seconds.unwrap_or(0.0)));
        if self.slowest.as_ref().is_none_or(|(known, _)| known < time) {
            self.slowest = Some((*time, task.print(input).into()));
        }
    }

    /// Takes in a finding on a new case.
    fn fall(&mut self, Stored { finding, input, expected, .. }: Stored) {
        let failure = Failure::new(finding.verdict.into(), finding.message);
        let grade = Grade::of(&failure);
        self.is_standing = !self.expectation.is_decided_by(grade);
        let row = &mut self.row;
        row.status =
            if self.expectation.wants(grade) { Mark::AsExpected } else { Mark::Unexpected };
        (row.verdict, row.test, row.message, row.hints) =
            (Some(grade), None, failure.message, finding.hints);
        // Past the reference's reach, a crash is found with no answer.
        let answer =
            Some(expected).filter(|answer| !answer.is_empty() || grade == Grade::WrongAnswer);
        self.counterexamples.insert(0, (input.into(), answer));
    }
}
