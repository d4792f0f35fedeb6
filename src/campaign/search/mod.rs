//! Drives the search, and keeps the run's record in step with it.

mod instrumented;
mod learnt;
mod slowest;
pub(crate) mod worth;

use std::time::Duration;

use self::instrumented::Instrumented;
use super::Campaign;
use crate::Error;
use crate::base::text;
use crate::engine::guide::{Dictionary, Tracer};
use crate::engine::judge::{Judge, Kind, Leeway, Outcome, Patience, Trial, Verdict};
use crate::engine::search::lanes::{Guided, Peak, Slow, Spelt};
use crate::engine::search::schedule::Size;
use crate::engine::search::{Aids, Hit, Plan, Search};
use crate::findings::Coverage;
use crate::judging::task::Task;

const RECORD_INTERVAL: Duration = Duration::from_secs(2);
/// After a time limit, small cases get this long to show a wrong answer too.
const SECOND_LOOK: Duration = Duration::from_secs(3);

impl<T: Task> Campaign<'_, T> {
    pub fn search(&mut self, plan: Plan) -> Result<(), Error> {
        if plan.size != Size::Mixed && !self.task.source().heeds_scale {
            self.warn(
                "--size has no effect on a generator program, which chooses its own sizes"
                    .to_owned(),
            );
        }
        let is_watched = (plan.cases.is_none() && plan.size != Size::Small) || self.options.slowest;
        let program = self.subject.program.as_deref().filter(|it| it.can_be_traced());
        let Some(program) = program.filter(|_| is_watched && !self.task.is_interactive()) else {
            return self.search_with(plan, None);
        };
        let instrumented = Instrumented::new(self.task, program, self.subject.limits.limits());
        instrumented.built_during(|| self.search_with(plan, Some(&instrumented)))?;
        if plan.size == Size::Mixed && !self.options.slowest {
            instrumented.report(&mut self.record);
        }
        Ok(())
    }

    fn search_with(
        &mut self,
        plan: Plan,
        tracer: Option<&dyn Tracer<T::Input>>,
    ) -> Result<(), Error> {
        let source = self.task.source();
        let is_timed = plan.cases.is_none() && self.judge.is_costly();
        // Each shard learns for itself, and must not come to the same cases.
        let own_seed = plan.seed.wrapping_add(plan.shard.index << 48);
        let is_guided = is_timed && plan.size == Size::Mixed && !self.options.slowest;
        let guided = (is_guided && (source.editor.is_some() || tracer.is_some()))
            .then(|| Guided::new(source, tracer, self.dictionary(), own_seed));
        let patience = if self.options.slowest { Patience::None } else { Patience::Brief };
        let wants_slow = self.options.slowest || (is_timed && plan.size != Size::Small);
        let slow = source
            .planner
            .filter(|_| wants_slow)
            .map(|it| Slow::new(it, tracer, own_seed, patience));
        if let Some(guided) = &guided {
            let stored = std::mem::take(&mut self.passed).into_iter();
            stored.chain(self.recall_learnt()).for_each(|input| guided.adopt(input));
        }
        let peak = source.planner.zip(guided.as_ref()).filter(|_| self.task.checks_answers());
        let peak = peak.and_then(|(planner, guided)| Peak::new(planner, guided, own_seed));
        let spelt = guided.as_ref().and_then(|it| Spelt::new(source, it, own_seed));
        let aids = Aids {
            spelt: spelt.as_ref(),
            guided: guided.as_ref(),
            peak: peak.as_ref(),
            slow: slow.as_ref(),
            are_alone: self.options.slowest && slow.is_some(),
            time_limit: Some(self.subject.limits.limits().time),
        };
        let plan = if self.options.slowest { Plan { size: Size::Max, ..plan } } else { plan };
        let mut search = Search::new(source, self.judge, plan, aids, self.listener);
        self.drive(&mut search, guided.as_ref())?;
        if let Some(reason) = &search.skip_reason {
            let count = text::counted(search.census.skipped, "case");
            self.warn(format!("{count} tested nothing: {reason}"));
        }
        if is_guided && !self.options.keep_going && self.has_only_a_time_limit() {
            self.look_again(plan)?;
        }
        if !self.record.findings.is_empty() || self.listener.interrupted() {
            return Ok(());
        }
        self.refuse_untested(&search, plan)?;
        if let Some(shortfall) =
            source.planner.and_then(|it| it.shortfall()).filter(|_| plan.size != Size::Small)
        {
            self.warn(shortfall);
        }
        if self.options.slowest {
            return self.save_slowest(slow.and_then(|slow| slow.slowest()), plan);
        }
        let circumstances = worth::Circumstances {
            size: plan.size,
            checks_answers: self.task.checks_answers(),
            has_generator: !source.heeds_scale,
        };
        self.record.coverage.thin =
            worth::thinness(&self.record.coverage, self.record.cases, circumstances);
        Ok(())
    }

    fn drive(
        &mut self,
        search: &mut Search<T::Input>,
        guided: Option<&Guided<T::Input>>,
    ) -> Result<(), Error> {
        while self.is_open() {
            let hit = search.round(&|progress, kind| self.distinct.is_familiar(progress, kind));
            let dimensions = self.task.source().gauge.map_or(&[][..], |gauge| gauge.dimensions());
            let time_limit =
                self.subject.program.is_some().then(|| self.subject.limits.limits().time);
            self.record.cases = search.cases;
            self.record.coverage =
                Coverage::new(&search.census, dimensions, search.whole(), time_limit);
            for (kind, count) in std::mem::take(&mut search.repeats) {
                self.distinct.count_repeats(&kind, count, &mut self.record.findings);
            }
            if let Some(hit) = hit? {
                self.follow(hit)?;
            }
            if search.is_over() {
                break;
            }
            if self.recorded.elapsed() >= RECORD_INTERVAL {
                let _ = self.write_record();
            }
        }
        guided.into_iter().for_each(|guided| self.keep_learnt(guided));
        Ok(())
    }

    fn follow(&mut self, Hit { provenance, input, failure }: Hit<T::Input>) -> Result<(), Error> {
        if failure.verdict == Verdict::TimeLimit {
            let size = self.task.describe_size(&input);
            self.listener.suspects(&format!(
                "time-limit on {size}: {}; confirming and shrinking it",
                failure.message
            ));
        }
        self.pursue(input, failure, provenance)
    }

    fn has_only_a_time_limit(&self) -> bool {
        matches!(&self.record.findings[..], [only] if Verdict::from(only.verdict) == Verdict::TimeLimit)
    }

    /// Gives small cases a few more seconds, so that a time limit hides no wrong answer.
    fn look_again(&mut self, plan: Plan) -> Result<(), Error> {
        let time = plan.time.map(|time| time.min(SECOND_LOOK));
        let (plan, judge) = (Plan { size: Size::Small, time, ..plan }, Hurried(self.judge));
        let mut search =
            Search::new(self.task.source(), &judge, plan, Aids::default(), self.listener);
        let is_known =
            |_, kind: &Kind| matches!(kind.verdict, Verdict::TimeLimit | Verdict::OutputLimit);
        while !search.is_over() {
            if let Some(hit) = search.round(&is_known)? {
                return self.follow(hit);
            }
        }
        Ok(())
    }

    fn refuse_untested(&self, search: &Search<T::Input>, plan: Plan) -> Result<(), Error> {
        // At the limits, a run for crashes, time and memory alone is what was asked for.
        let needs_no_answer = plan.size == Size::Max || !self.task.checks_answers();
        Err(Error::new(match (search.cases, search.census.skipped) {
            (1.., _) if search.census.compared > 0 || needs_no_answer => return Ok(()),
            (0, 0) => "the budget allows no case, so nothing was tested",
            (0, _) => "every case was skipped, so nothing was tested",
            _ => "the reference answered none of the cases, so no answer was checked",
        }))
    }

    fn dictionary(&self) -> Dictionary {
        let mut dictionary = Dictionary::default();
        for program in self.subject.program.iter().cloned().chain(self.task.reference_program()) {
            dictionary.numbers.extend(&program.literals().numbers);
            dictionary.texts.extend(program.literals().texts.iter().cloned());
        }
        // What both spell out is no likelier to matter than what only one does.
        dictionary.numbers.sort_unstable();
        dictionary.numbers.dedup();
        dictionary.texts.sort_unstable();
        dictionary.texts.dedup();
        dictionary
    }
}

/// Gives the solution a sliver of its time, as it is known to overrun.
struct Hurried<'a, I>(&'a dyn Judge<I>);

impl<I> Judge<I> for Hurried<'_, I> {
    fn judge(&self, input: &I, trial: Trial) -> Result<Outcome, Error> {
        self.0.judge(input, Trial { leeway: Leeway::Hurried, ..trial })
    }

    fn is_costly(&self) -> bool {
        self.0.is_costly()
    }
}
