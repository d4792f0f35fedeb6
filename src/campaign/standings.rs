//! Puts the solutions that are still undecided to a campaign, and fills in their rows from it.

use std::sync::Arc;

use super::contender::Contender;
use super::scorecard::Scorecard;
use super::solution_run::SolutionRun;
use super::stress::Job;
use super::{JointRequest, Records, conduct};
use crate::engine::judge::BoxedJudge;
use crate::engine::search::{Hit, Plan, Provenance};
use crate::findings::{AppliedLimits, RunRecord, RunState};
use crate::host::parallel::each_in_parallel;
use crate::judging::task::Task;

pub(super) struct Standings {
    pub card: Scorecard,
    pub contenders: Vec<Contender>,
    pub records: Vec<RunRecord>,
}

/// One source of new cases.
pub(super) struct Cases<'a, T: Task> {
    pub task: &'a T,
    /// `None` only makes findings of failed tests.
    pub plan: Option<Plan>,
    /// Valid inputs for the search to edit.
    pub tests: &'a [Arc<str>],
    /// The contender that is the reference, with a judge that only times it.
    pub reference: Option<(usize, BoxedJudge<'a, T::Input>)>,
}

impl Standings {
    pub fn begin(card: Scorecard, contenders: Vec<Contender>, job: Job) -> Self {
        let who = match &contenders[..] {
            [only] => only.row.solution.clone(),
            all => format!("{} solutions", all.len()),
        };
        job.listener.begins(&card.problem, &who, job.plan.seed);
        Self { card: Scorecard { cases: Some(0), ..card }, contenders, records: Vec::new() }
    }

    pub fn search<T: Task>(
        &mut self,
        request: &JointRequest,
        job: Job,
        Cases { task, plan, tests, reference }: Cases<T>,
    ) {
        let is_searched = |it: &Contender| it.is_standing && plan.is_some();
        let main = reference.as_ref().map(|(place, _)| *place);
        let mut entered = self.engage(request, task, |place, it| {
            let fits = it.failed_test.as_ref().is_some_and(|(input, _)| task.parse(input).is_ok());
            Some(place) != main && (is_searched(it) || fits)
        });
        if let Some((place, clock)) = reference.filter(|it| is_searched(&self.contenders[it.0])) {
            let limits = AppliedLimits::new(task.limits(), None, None, None);
            let subject = self.contenders[place].request(request).subject(None, limits);
            entered.insert(0, (place, SolutionRun::new((clock, subject))));
        }
        let (places, solutions): (Vec<_>, Vec<_>) = entered.into_iter().unzip();
        if solutions.is_empty() {
            return;
        }
        let is_any_searched = places.iter().any(|&place| is_searched(&self.contenders[place]));
        let Records { whole, each } =
            conduct(task, &solutions, plan, job.options, job.listener, |campaign| {
                for (at, &place) in places.iter().enumerate() {
                    let contender = &mut self.contenders[place];
                    if let Some((input, failure)) = contender.failed_test.take()
                        && !is_searched(contender)
                    {
                        let (input, provenance) = (task.parse(&input)?, Provenance::default());
                        campaign.postpone(at, Hit { provenance, input, failure });
                    }
                }
                let plan = plan.filter(|_| is_any_searched);
                let result = plan.map_or(Ok(()), |plan| campaign.stress(plan, job.corpora, tests));
                // One that has a finding from another source of cases needs no second of a wrong kind.
                for (&place, solution) in places.iter().zip(&solutions) {
                    let has_finding = self.contenders[place].row.finding.is_some();
                    solution.state().side_failure.take_if(|_| has_finding);
                }
                result
            });
        self.take_search(&whole, !request.is_on_a_package() || request.solutions.len() == 1);
        for ((place, solution), record) in places.into_iter().zip(&solutions).zip(each) {
            let contender = &mut self.contenders[place];
            contender.take_run(task, solution, &record);
            if let Some(error) = record.error.as_ref().filter(|_| record.error != whole.error) {
                self.card.trouble(format!("{}: {error}", contender.row.solution));
            }
            if request.solutions.len() == 1 {
                // Alone, it passes as it would with no table, even where no answer can be checked.
                contender.was_compared |= is_any_searched && record.state == RunState::Finished;
                record.notes.iter().for_each(|note| self.card.note(note.clone()));
            }
            self.records.push(record);
        }
    }

    /// A solution that cannot be built is not judged, and holds up no other.
    pub fn engage<'t, T: Task>(
        &mut self,
        joint: &JointRequest,
        task: &'t T,
        is_wanted: impl Fn(usize, &Contender) -> bool,
    ) -> Vec<(usize, SolutionRun<'t, T::Input>)> {
        let wanted = self.contenders.iter().enumerate().filter(|(at, it)| is_wanted(*at, it));
        let requests: Vec<_> = wanted.map(|(place, it)| (place, it.request(joint))).collect();
        // Built side by side first, so that each is then found in the cache.
        each_in_parallel(joint.jobs, &requests, |(_, request)| request.engage(task).is_ok());
        let mut entered = Vec::new();
        for (place, request) in requests {
            let contender = &mut self.contenders[place];
            match request.engage(task).map(SolutionRun::new) {
                Ok(solution) => {
                    let time = solution.subject.limits.limits().time;
                    contender.row.time_limit_seconds = time.as_secs_f64();
                    entered.push((place, solution.expecting(contender.expectation.clone())));
                }
                Err(error) => contender.give_up(error.to_string()),
            }
        }
        entered
    }

    /// A package's own tests make up for a search that is thin, so that is not always told.
    fn take_search(&mut self, whole: &RunRecord, tells_thinness: bool) {
        self.card.cases = self.card.cases.map(|cases| cases + whole.cases);
        if let Some(thin) = whole.coverage.thin.as_ref().filter(|_| tells_thinness) {
            self.card.note(format!("the search was thin: {}; {}", thin.reason, thin.next));
        }
        for duty in &whole.coverage.left_out {
            self.card.note(format!("left out, for the budget given: {duty}"));
        }
        whole.error.iter().for_each(|error| self.card.trouble(error));
    }

    /// Says what came of those who stood to the end.
    pub fn close(&mut self) {
        self.contenders.iter_mut().for_each(Contender::close);
    }
}
