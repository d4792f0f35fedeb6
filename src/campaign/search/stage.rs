//! One search of a run: its strategies, and the loop that follows up what it meets.

use std::time::{Duration, Instant};

use crate::Error;
use crate::campaign::Campaign;
use crate::engine::guide::{Dictionary, Tracer};
use crate::engine::judge::Judge;
use crate::engine::search::assemble::{self, Goal, Target};
use crate::engine::search::{Aids, Hit, Plan, Search};
use crate::findings::Coverage;
use crate::judging::task::Task;

const RECORD_INTERVAL: Duration = Duration::from_secs(2);

pub(super) struct Stage<'a, I> {
    pub judge: &'a dyn Judge<I>,
    pub plan: Plan,
    pub tracer: Option<&'a dyn Tracer<I>>,
    pub is_answer_free: bool,
    pub is_main: bool,
    /// Whether a large answer may show anything: it is compared, or a sanitizer sees it overflow.
    pub seeks_large_answers: bool,
}

impl<T: Task> Campaign<'_, T> {
    /// Lends `work` the stage's search, whose guided strategy starts from `inputs`.
    pub(super) fn with_search<R>(
        &mut self,
        &Stage { judge, plan, tracer, is_answer_free, is_main, seeks_large_answers }: &Stage<
            T::Input,
        >,
        inputs: Vec<T::Input>,
        work: impl FnOnce(&mut Self, &mut Search<T::Input>, Aids<T::Input>) -> R,
    ) -> R {
        let target = Target {
            judge,
            goal: if self.options.slowest { Goal::Slowest } else { Goal::Failure },
            tracer,
            dictionary: self.dictionary(),
            corpus: inputs,
            seeks_large_answers,
            is_answer_free,
            counts_steps: is_main,
            time_limit: Some(self.subject.limits.limits().time),
        };
        assemble::with_search(self.task.source(), target, plan, self.listener, |search, aids| {
            work(self, search, aids)
        })
    }

    /// Searches until the time `until`, or else to the end, and keeps the record in step.
    pub(super) fn drive(
        &mut self,
        search: &mut Search<T::Input>,
        until: Option<Instant>,
    ) -> Result<(), Error> {
        while self.is_open() {
            let hit = self.round(search, until);
            (self.record.cases, self.record.coverage) = (search.cases, self.coverage_of(search));
            if let Some(hit) = hit? {
                self.follow(hit)?;
            }
            if search.is_over() || until.is_some_and(|until| Instant::now() >= until) {
                break;
            }
            if self.recorded.elapsed() >= RECORD_INTERVAL {
                let _ = self.write_record();
            }
        }
        Ok(())
    }

    pub(super) fn round(
        &mut self,
        search: &mut Search<T::Input>,
        until: Option<Instant>,
    ) -> Result<Option<Hit<T::Input>>, Error> {
        let hit = search.round(&|progress, kind| self.distinct.is_familiar(progress, kind), until);
        self.count_repeats(search);
        hit.map_err(|error| match search.take_fault() {
            Some(fault) => super::jury_fault::shrunk(
                self.task,
                fault,
                error,
                self.options.shrink,
                self.listener,
            ),
            None => error,
        })
    }

    pub(super) fn count_repeats(&mut self, search: &mut Search<T::Input>) {
        for (kind, count) in std::mem::take(&mut search.repeats) {
            self.distinct.count_repeats(&kind, count, &mut self.record.findings);
        }
    }

    pub(super) fn coverage_of(&self, search: &Search<T::Input>) -> Coverage {
        let dimensions = self.task.source().gauge.map_or(&[][..], |gauge| gauge.dimensions());
        let time_limit = self.subject.program.is_some().then(|| self.subject.limits.limits().time);
        let coverage = Coverage::new(&search.census, dimensions, search.whole(), time_limit);
        Coverage { are_all_valid: self.task.checks_validity(), ..coverage }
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
