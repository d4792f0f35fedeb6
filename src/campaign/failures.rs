//! From a failure of any solution to its finding: confirm, shrink, save.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::Campaign;
use super::adjusted::Adjusted;
use super::solution_run::SolutionRun;
use crate::Error;
use crate::engine::judge::{Check, Failure, Judge, Outcome, ReferenceTimeout, Trial, Verdict};
use crate::engine::search::{Hit, Provenance};
use crate::engine::shrink::ShrinkPlan;
use crate::engine::shrink::confirm::{Confirmed, Inquiry};
use crate::findings::{self, Finding, FindingEntry, Shrinking, Stored};
use crate::judging::task::Task;
use crate::package::Grade;

/// A solution that is known to be wrong needs a test, more than the smallest one.
const BRIEF_SHRINK: Duration = Duration::from_secs(3);
pub(super) const STORED: Trial = Trial { reference_timeout: ReferenceTimeout::Long, ..Trial::COLD };

impl<T: Task> Campaign<'_, T> {
    /// Takes up a failure that the campaign's judge gave, and tries its input on the solutions that
    /// the judge did not come to.
    pub(super) fn follow(&mut self, hit: Hit<T::Input>) -> Result<(), Error> {
        let (judge, first) = (self.judge, self.judge.who_failed(&hit.input));
        let (input, provenance) = (hit.input.clone(), hit.provenance.clone());
        // As the judge would have gone on: a stored input is run cold, and waits for its answer.
        let is_thorough = hit.failure.check != Check::Plain;
        let trial = match provenance.progress {
            Some(_) => Trial { is_thorough, cancelled: STORED.cancelled, ..Trial::PLAIN },
            None => Trial { is_thorough, ..STORED },
        };
        self.take_up(first, hit)?;
        for (place, solution) in judge.solutions.iter().enumerate().skip(first + 1) {
            if let Some(failure) =
                judge.judge_one(solution, &input, trial)?.and_then(Outcome::failure)
            {
                self.take_up(
                    place,
                    Hit { provenance: provenance.clone(), input: input.clone(), failure },
                )?;
            }
        }
        Ok(())
    }

    /// Shrinking would come out of the other solutions' time, so a sure failure waits for them.
    fn take_up(&mut self, place: usize, mut hit: Hit<T::Input>) -> Result<(), Error> {
        let solution = &self.judge.solutions[place];
        solution.state().reported.clear();
        if !self.is_another_open(place) {
            return self.make_finding(place, hit);
        }
        let is_meant_to_be_slow =
            hit.failure.verdict == Verdict::TimeLimit && solution.expectation.is_wrong();
        if hit.failure.was_warm && !is_meant_to_be_slow {
            let judge = Adjusted::for_check(&solution.judge, hit.failure.check);
            let again = judge.judge(&hit.input, STORED).ok().and_then(Outcome::failure);
            match again.filter(|it| it.kind() == hit.failure.kind() && !self.listener.interrupted())
            {
                Some(failure) => hit.failure = failure,
                None => return self.make_finding(place, hit),
            }
        }
        self.postpone(place, hit);
        Ok(())
    }

    /// Takes a solution out of the search. Its finding is made at the end.
    pub(super) fn postpone(&mut self, place: usize, hit: Hit<T::Input>) {
        self.close(place);
        self.postponed.push((place, hit));
    }

    /// Makes the findings that have waited, and those of failures that the search did not stop for.
    pub(super) fn make_remaining_findings(&mut self) {
        let (solutions, mut waiting) = (self.judge.solutions, std::mem::take(&mut self.postponed));
        for (place, solution) in solutions.iter().enumerate().filter(|(_, it)| it.is_open()) {
            let mut state = solution.state();
            if let Some((input, failure)) = state.reported.pop().or(state.side_failure.take()) {
                waiting.push((place, Hit { provenance: Provenance::default(), input, failure }));
            }
        }
        waiting.sort_by_key(|(place, _)| *place);
        for (place, hit) in waiting {
            let error = self.make_finding(place, hit).err();
            solutions[place].state().error = error;
        }
    }

    fn is_another_open(&self, place: usize) -> bool {
        self.judge.solutions.iter().enumerate().any(|(at, it)| at != place && it.is_open())
    }

    fn close(&self, place: usize) {
        let solution = &self.judge.solutions[place];
        if solution.is_open.swap(false, Relaxed) && self.is_another_open(place) {
            solution.state().left_at = Some(self.record.clone());
        }
    }

    fn make_finding(&mut self, place: usize, hit: Hit<T::Input>) -> Result<(), Error> {
        let Hit { provenance, input, failure } = hit;
        let solution = &self.judge.solutions[place];
        let (from_size, first_kind) = (self.task.describe_size(&input), failure.kind());
        // A sample is valid, and what it would shrink to may not be. A file that the user hands in is theirs to judge.
        let stays = self.record.seed.is_some() && self.is_sample_amid_guesses(&input);
        let plan = self.shrink_plan(solution, &failure, stays);
        if failure.verdict == Verdict::TimeLimit && plan.runs > 0 {
            self.listener.suspects(&format!(
                "time-limit on {from_size}: {}; confirming and shrinking it",
                failure.message
            ));
        }
        let inquiry = Inquiry {
            problem: self.task,
            judge: &Adjusted::for_check(&solution.judge, failure.check),
            monitor: self.listener,
            plan,
            time_limit: solution.subject.limits.limits().time,
        };
        let Some(mut confirmed) = inquiry.run(input.clone(), failure.clone())? else {
            return self.set_aside(solution, input, &failure);
        };
        solution.judge.explain(&confirmed.input, &mut confirmed.failure);
        if stays {
            confirmed.failure.hints.push(
                "this is a sample, so it is valid; it is not shrunk while problem.toml lists anything as `unconfirmed`, unless you give it to `banrye shrink`".to_owned(),
            );
        }
        if let Some(doubt) = confirmed.failure.as_error(&self.task.print(&confirmed.input)) {
            solution.state().doubt.get_or_insert(doubt);
            return Ok(());
        }
        if self.options.keep_going {
            let items = self.task.complexity(&confirmed.input).items();
            let slot = self.distinct.place(&first_kind, &confirmed, items, provenance.progress);
            if let Some(known) = self.record.findings.get_mut(slot) {
                known.count += 1;
                return Ok(());
            }
        } else {
            self.close(place);
        }
        // Paths are made relative to it; if it cannot be made, saving says why.
        let _ = std::fs::create_dir_all(&self.options.out);
        let stored = self.describe(solution, confirmed, provenance, from_size);
        let saved = findings::save(&stored, &self.options.out);
        if let Ok(path) = &saved {
            solution.state().findings.push(self.record.findings.len());
            self.record.findings.push(FindingEntry::new(&stored.finding, path));
            let _ = self.write_record();
        }
        // That of a wrong solution is no news, unless it could not be saved.
        if !solution.expectation.is_wrong() || saved.is_err() {
            self.listener.found(&stored, saved.as_deref().ok());
        }
        solution.state().first_finding.get_or_insert((stored, input));
        saved.map(drop)
    }

    fn shrink_plan(
        &self,
        solution: &SolutionRun<T::Input>,
        failure: &Failure,
        stays: bool,
    ) -> ShrinkPlan {
        let usual = self.options.shrink;
        let is_brief = solution.expectation.is_wrong() && !self.options.is_shrink_time_given;
        // Each step would wait out the limit.
        let is_too_slow = is_brief && Grade::of(failure) == Grade::TimeLimit;
        ShrinkPlan {
            runs: if stays || is_too_slow { 0 } else { usual.runs },
            wall: if is_brief && self.is_timed { BRIEF_SHRINK } else { usual.wall },
            keep_site: self.options.keep_going,
            cold: usual.cold || solution.judge.is_thrown(),
            ..usual
        }
    }

    fn is_sample_amid_guesses(&self, input: &T::Input) -> bool {
        let is_same = |sample: &T::Input| self.task.print(sample) == self.task.print(input);
        !self.task.unconfirmed().is_empty()
            && self.task.samples().is_ok_and(|samples| samples.iter().any(is_same))
    }

    /// Keeps a failure that only a warm start showed, and trusts warm starts no more. It may come of
    /// undefined behaviour, so its input is checked further.
    fn set_aside(
        &mut self,
        solution: &SolutionRun<T::Input>,
        input: T::Input,
        failure: &Failure,
    ) -> Result<(), Error> {
        solution.judge.throw();
        let folder =
            findings::set_aside(&self.task.print(&input), failure.outputs(), &self.options.out)?;
        self.passed.push(input);
        solution.state().warnings.push(format!(
            "a {} after a warm start did not recur from a cold one, so the rest ran cold; its input and output are in {} ({})",
            failure.verdict,
            folder.display(),
            failure.message
        ));
        Ok(())
    }

    fn describe(
        &self,
        solution: &SolutionRun<T::Input>,
        confirmed: Confirmed<T::Input>,
        Provenance { case, size, route, .. }: Provenance,
        from_size: String,
    ) -> Stored {
        let Confirmed { input, failure, is_flaky, shrink_runs, end } = confirmed;
        let (subject, out) = (&solution.subject, &self.options.out);
        let picture = failure.picture.clone().or_else(|| self.task.explain(&input, &failure));
        let [expected, actual] = failure.outputs().map(<[u8]>::to_vec);
        let summary = self.task.source().gauge.and_then(|gauge| gauge.summarise(&input));
        let (pattern, generator) = summary.map(|it| (it.pattern, it.generator)).unzip();
        let finding = Finding {
            expected: solution.expectation.permits(Grade::of(&failure)),
            format: findings::FORMAT,
            version: self.record.version.clone(),
            problem: self.record.problem.clone(),
            origin: subject.problem.origin(out),
            verdict: failure.verdict.into(),
            message: failure.message,
            site: failure.site,
            flaky: is_flaky,
            seed: self.record.seed,
            case,
            route,
            case_size: case.map(|_| size.into()),
            size: self.task.describe_size(&input),
            items: self.task.complexity(&input).items(),
            shrinking: Shrinking { runs: shrink_runs, end: end.into(), from_size },
            limits: subject.limits.clone(),
            solution: subject.solution_record(out),
            sanitize: subject.sanitize || failure.check == Check::Sanitized,
            replay_arguments: subject.replay_arguments.clone(),
            stderr: failure.stderr,
            hints: failure.hints,
            picture: picture.map(Into::into),
            amended: subject.problem.amendments(self.task.name(), out),
            unconfirmed: match self.is_sample_amid_guesses(&input) {
                true => Vec::new(),
                false => self.task.unconfirmed().into_iter().map(str::to_owned).collect(),
            },
            toolchain: subject.toolchain.clone(),
            check: (failure.check != Check::Plain).then(|| failure.check.into()),
            figures: self.task.figures(&input).into_iter().map(Into::into).collect(),
            pattern,
            difference: failure.parting.map(Into::into),
        };
        Stored {
            finding,
            input: self.task.print(&input),
            expected,
            actual,
            generator: generator.flatten(),
            dialogue: failure.dialogue,
        }
    }
}
