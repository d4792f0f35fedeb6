//! The searches of one run, in their order, until its duties are done.

pub(crate) mod adequacy;
mod answer_free;
pub(crate) mod duties;
mod instrumented;
mod jury_fault;
mod learnt;
mod slowest;
mod stage;

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use self::adequacy::{Circumstances, FEW};
use self::answer_free::AnswerFree;
use self::duties::{Duty, Progress};
use self::instrumented::Instrumented;
use self::stage::Stage;
use super::Campaign;
use super::adjusted::Adjusted;
use crate::Error;
use crate::base::text;
use crate::engine::guide::Tracer;
use crate::engine::judge::{Judge, Kind, Verdict};
use crate::engine::search::schedule::Size;
use crate::engine::search::strategies::Optimiser;
use crate::engine::search::{Aids, Plan, Search};
use crate::findings::Coverage;
use crate::judging::task::Task;

/// After a time limit, small cases get this long to show a wrong answer too.
const SECOND_LOOK: Duration = Duration::from_secs(3);
/// A search that lacks answers goes on by this much at a time.
const EXTENSION: Duration = Duration::from_secs(2);
/// How many cases are run at the limits in overtime; the more if a validator refuses the first.
const LIMIT_CASES: [u64; 2] = [2, 64];

impl<T: Task> Campaign<'_, T> {
    pub fn search(&mut self, plan: Plan) -> Result<(), Error> {
        if plan.size != Size::Mixed && !self.task.source().heeds_scale {
            self.warn(
                "--size has no effect on a generator program, which chooses its own sizes"
                    .to_owned(),
            );
        }
        // Only one solution's branches can be watched, and one that is meant to fail is the best.
        let open = self.judge.solutions.iter().filter(|solution| solution.is_open());
        let watched =
            open.min_by_key(|it| (it.subject.program.is_none(), !it.expectation.is_wrong()));
        let Some(watched) = watched.filter(|_| self.is_open()) else { return Ok(()) };
        self.subject = &watched.subject;
        // With no answer to check, the sanitized build is all that there is to wait for.
        let has_sanitizer =
            !self.task.checks_answers() && !self.options.slowest && self.judge.prepare_sanitizer();
        let is_watched = (plan.cases.is_none() && plan.size != Size::Small) || self.options.slowest;
        let program = self.subject.program.as_deref().filter(|it| it.can_be_traced());
        let Some(program) = program.filter(|_| is_watched && !self.task.is_interactive()) else {
            return self.search_with(plan, None, has_sanitizer);
        };
        let instrumented = Instrumented::new(self.task, program, self.subject.limits.limits());
        instrumented.built_during(|| self.search_with(plan, Some(&instrumented), has_sanitizer))?;
        if plan.size == Size::Mixed && !self.options.slowest {
            instrumented.report(&mut self.record);
        }
        Ok(())
    }

    fn search_with(
        &mut self,
        plan: Plan,
        tracer: Option<&dyn Tracer<T::Input>>,
        has_sanitizer: bool,
    ) -> Result<(), Error> {
        let (checks_answers, thorough) =
            (self.task.checks_answers(), Adjusted::thorough(self.judge));
        let is_answer_free = !checks_answers && !self.options.slowest;
        if is_answer_free {
            self.check_further(self.passed.clone().into_iter())?;
        }
        let judge: &dyn Judge<_> = if is_answer_free { &thorough } else { self.judge };
        let seeks_large_answers = checks_answers || has_sanitizer;
        let stage =
            &Stage { judge, plan, tracer, is_answer_free, is_main: true, seeks_large_answers };
        let inputs = [self.passed.clone(), self.recall_learnt()].concat();
        self.with_search(stage, inputs, |campaign, search, aids| {
            if campaign.options.slowest {
                campaign.drive(search, None)?;
                if !campaign.is_clean() {
                    return Ok(());
                }
                let run = Circumstances { size: Size::Max, ..campaign.circumstances(plan) };
                duties::refuse_untested(&campaign.record.coverage, search.cases, run)?;
                return campaign.save_slowest(Optimiser::optimum(aids.optimisers.iter()), plan);
            }
            let searched = campaign.do_duties(stage, search, &aids);
            aids.guided.into_iter().for_each(|guided| campaign.keep_learnt(guided));
            if let Some(reason) = &search.skip_reason {
                let count = text::counted(search.census.skipped, "case");
                campaign.warn(format!("{count} tested nothing: {reason}"));
            }
            let progress = searched?;
            if let Some(solution) = campaign.judge.only_solution()
                && aids.guided.is_some()
                && !campaign.options.keep_going
                && !solution.expectation.is_wrong()
                && campaign.has_only_a_time_limit()
            {
                solution.is_open.store(true, Relaxed);
                campaign.look_again(plan)?;
            }
            if campaign.is_clean() { campaign.weigh(plan, progress) } else { Ok(()) }
        })
    }

    /// The main search, with a pause for the checks that need no answer, and then any overtime.
    fn do_duties(
        &mut self,
        stage: &Stage<T::Input>,
        search: &mut Search<T::Input>,
        aids: &Aids<T::Input>,
    ) -> Result<Progress, Error> {
        let (plan, started) = (stage.plan, Instant::now());
        let mut further = AnswerFree::default();
        if !stage.is_answer_free && self.judge.is_costly() {
            let pause =
                plan.time.and_then(|it| started.checked_add(it.mul_f64(1.0 - answer_free::SHARE)));
            self.drive(search, pause)?;
            if self.is_open() {
                let learnt =
                    aids.guided.iter().flat_map(|it| it.learnt()).map(|it| it.input.clone());
                further =
                    self.search_without_answers(stage, started.elapsed(), learnt.collect())?;
            }
        }
        let searched = self.drive(search, None);
        if let Some(hit) = further.undefined.take().filter(|_| self.record.findings.is_empty()) {
            self.follow_undefined(hit)?;
        }
        searched?;
        let mut progress = Progress {
            sanitizer_is_due: further.has_sanitizer && further.coverage.at_limits == 0,
            has_all_answers: false,
        };
        let end = plan.overtime.map(|overtime| Instant::now() + overtime);
        let time_left = || {
            end.map(|end| end.saturating_duration_since(Instant::now())).filter(|it| !it.is_zero())
        };
        let lacks = |campaign: &Self, progress, duty| {
            let run = campaign.circumstances(plan);
            campaign.is_clean()
                && duties::undone(&campaign.record.coverage, run, progress).contains(&duty)
        };
        self.record.coverage.merge_extremes(&further.coverage);
        for cases in LIMIT_CASES {
            let is_due =
                lacks(self, progress, Duty::Limits) || lacks(self, progress, Duty::SanitizedLimits);
            if let Some(time) = time_left().filter(|_| is_due) {
                let met =
                    self.search_at_limits(Plan { cases: Some(cases), time: Some(time), ..plan })?;
                progress.sanitizer_is_due &= met.at_limits == 0;
                further.coverage.merge_extremes(&met);
                self.record.coverage.merge_extremes(&met);
            }
        }
        while let Some(time) = time_left().filter(|_| lacks(self, progress, Duty::Answers)) {
            let before = (search.census.compared, search.cases + search.census.repeated);
            search.extend(time.min(EXTENSION));
            self.drive(search, None)?;
            let tried = search.cases + search.census.repeated - before.1;
            progress.has_all_answers =
                search.census.compared == before.0 && (tried >= FEW || search.is_exhausted());
        }
        if search.cases > 0 {
            self.record.coverage = self.coverage_of(search);
            self.record.coverage.merge_extremes(&further.coverage);
        }
        self.record.coverage.answer_free = further.coverage.answer_free;
        Ok(progress)
    }

    /// Runs every check on cases at the limits, and says how far those went.
    fn search_at_limits(&mut self, plan: Plan) -> Result<Coverage, Error> {
        let (judge, source) = (Adjusted::thorough(self.judge), self.task.source_at_limits());
        let aids = Aids { time_limit: Some(self.subject.limits.limits().time), ..Aids::default() };
        let mut search =
            Search::new(source, &judge, Plan { size: Size::Max, ..plan }, aids, self.listener);
        while self.is_open() && !search.is_over() {
            if let Some(mut hit) = self.round(&mut search, None)? {
                if !self.task.source().heeds_scale {
                    // `gen` would ask the generator for it.
                    hit.provenance.case = None;
                    hit.provenance.route =
                        Some("a case at the limits of the description".to_owned());
                }
                self.follow(hit)?;
            }
        }
        Ok(self.coverage_of(&search))
    }

    /// Says what a run that found nothing is worth, or refuses it if that is too little.
    fn weigh(&mut self, plan: Plan, progress: Progress) -> Result<(), Error> {
        let planner = self.task.source().planner.filter(|_| plan.size != Size::Small);
        if let Some(shortfall) = planner.and_then(|it| it.shortfall()) {
            self.warn(shortfall);
        }
        let (run, coverage) = (self.circumstances(plan), &mut self.record.coverage);
        coverage.thin = adequacy::thinness(coverage, self.record.cases, run);
        duties::refuse_untested(coverage, self.record.cases, run)?;
        duties::refuse_guesses(&self.task.guessed_bounds())?;
        let undone = duties::undone(coverage, run, progress).into_iter();
        let undone: Vec<_> = undone.map(|duty| duty.in_words(coverage)).collect();
        match plan.overtime {
            Some(overtime) => duties::refuse_undone(&undone, overtime)?,
            None => coverage.left_out = undone,
        }
        Ok(())
    }

    fn circumstances(&self, plan: Plan) -> Circumstances {
        Circumstances {
            size: plan.size,
            checks_answers: self.task.checks_answers(),
            has_budget: plan.overtime.is_none(),
            has_generator: !self.task.source().heeds_scale,
        }
    }

    /// Whether any solution may still end with a pass.
    fn is_clean(&self) -> bool {
        self.judge.solutions.iter().any(|solution| solution.is_clean())
            && !self.listener.interrupted()
    }

    fn has_only_a_time_limit(&self) -> bool {
        matches!(&self.record.findings[..], [only] if Verdict::from(only.verdict) == Verdict::TimeLimit)
    }

    /// Gives small cases a few more seconds, so that a time limit hides no wrong answer.
    fn look_again(&mut self, plan: Plan) -> Result<(), Error> {
        let time = plan.time.map(|time| time.min(SECOND_LOOK));
        let (plan, judge) =
            (Plan { size: Size::Small, time, ..plan }, Adjusted::hurried(self.judge));
        let mut search =
            Search::new(self.task.source(), &judge, plan, Aids::default(), self.listener);
        let is_known =
            |_, kind: &Kind| matches!(kind.verdict, Verdict::TimeLimit | Verdict::OutputLimit);
        while !search.is_over() {
            if let Some(hit) = search.round(&is_known, None)? {
                return self.follow(hit);
            }
        }
        Ok(())
    }
}
