//! Drives the search, and keeps the run's record in step with it.

use std::time::Duration;

use super::Campaign;
use crate::Error;
use crate::base::text;
use crate::engine::search::schedule::Size;
use crate::engine::search::{Plan, Search};
use crate::judging::task::Task;

const RECORD_INTERVAL: Duration = Duration::from_secs(2);

impl<T: Task> Campaign<'_, T> {
    pub fn search(&mut self, plan: Plan) -> Result<(), Error> {
        let mut search = Search::new(self.task, self.judge, plan, self.listener);
        while self.is_open() {
            let hit = search.round(&|case, kind| self.distinct.is_familiar(case, kind));
            self.record.cases = search.cases;
            self.record.coverage = (&search.census).into();
            for (kind, count) in std::mem::take(&mut search.repeats) {
                self.distinct.count_repeats(&kind, count, &mut self.record.findings);
            }
            if let Some(hit) = hit? {
                self.pursue(hit.input, hit.failure, Some(hit.case))?;
            }
            if search.is_over() {
                break;
            }
            if self.recorded.elapsed() >= RECORD_INTERVAL {
                let _ = self.write_record();
            }
        }
        let coverage = &search.census;
        if let Some(reason) = &search.skip_reason {
            self.warn(format!(
                "{} tested nothing: {reason}",
                text::counted(coverage.skipped, "case")
            ));
        }
        // At the limits, a run for crashes, time and memory alone is what was asked for.
        let has_tested = coverage.compared > 0
            || (search.cases > 0 && (plan.size == Size::Max || !self.task.checks_answers()));
        if has_tested || !self.record.findings.is_empty() || self.listener.interrupted() {
            return Ok(());
        }
        Err(Error::new(match (search.cases, coverage.skipped) {
            (0, 0) => "the budget allows no case, so nothing was tested",
            (0, _) => "every case was skipped, so nothing was tested",
            _ => "the reference answered none of the cases, so no answer was checked",
        }))
    }
}
