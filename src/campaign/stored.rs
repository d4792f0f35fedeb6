//! The inputs that a campaign does not generate: samples, corpora, earlier findings and given files.

use std::collections::BTreeSet;
use std::path::Path;

use super::failures::STORED;
use super::narrow;
use super::subject::{SolutionSpec, Subject};
use super::{Campaign, inputs};
use crate::Error;
use crate::builtin::target::Solver;
use crate::engine::judge::{Judge, Outcome, Pass, Trial};
use crate::engine::search::{Hit, Provenance};
use crate::findings::{FINDING_FILE, Finding, Stored};
use crate::host::disk;
use crate::judging::task::Task;

impl<T: Task> Campaign<'_, T> {
    /// The corpus for `fast`, and the earlier findings of each solution. A mutant brings neither, as
    /// it is there to test the search.
    pub(super) fn earlier_inputs(
        &mut self,
        corpora: Option<&Path>,
    ) -> Result<Vec<T::Input>, Error> {
        let (task, out, mut stored) = (self.task, &self.options.out, Vec::new());
        let subjects: Vec<&Subject> = (self.judge.solutions.iter())
            .filter_map(|solution| solution.is_open().then_some(&solution.subject))
            .filter(|it| !matches!(it.solution, SolutionSpec::BuiltIn(Solver::Mutant(_))))
            .collect();
        if subjects.is_empty() || !task.knows_valid_inputs() {
            return Ok(stored);
        }
        let entries = |folder: &Path| {
            if folder.is_dir() { disk::visible_entries(folder) } else { Ok(Vec::new()) }
        };
        let has_fast = subjects.iter().any(|it| it.solution == SolutionSpec::FAST);
        if let Some(corpora) = corpora.filter(|_| has_fast) {
            for path in entries(&corpora.join(task.name()))?
                .iter()
                .filter(|path| inputs::is_regression_input(path))
            {
                stored.push(inputs::read_with_answer(task, path, false)?);
            }
        }
        let origin = self.subject.problem.origin(out);
        let solutions: Vec<_> = subjects.iter().map(|it| it.solution_record(out)).collect();
        let is_ours = |finding: &Finding| {
            finding.problem == task.name()
                && finding.origin.is_same_as(&origin)
                && solutions.iter().any(|it| finding.solution.is_same_as(it))
        };
        let mut seen = BTreeSet::new();
        for folder in entries(out)?.iter().filter(|folder| folder.join(FINDING_FILE).exists()) {
            match Stored::load(folder) {
                Err(error) => self.warn(format!("an earlier finding was passed over: {error}")),
                Ok(Stored { finding, input, .. }) => {
                    if is_ours(&finding) && seen.insert(disk::sha256(input.as_bytes())) {
                        // One that the problem, edited since, no longer allows is no counterexample.
                        stored.extend(inputs::parse(task, &input).ok());
                    }
                }
            }
        }
        Ok(stored)
    }

    /// Judges a sample, a regression input or an earlier finding.
    pub(super) fn try_stored(&mut self, input: T::Input) -> Result<(), Error> {
        let outcome = self.judge.judge(&input, STORED)?;
        self.settle(input, outcome)
    }

    /// Judges the one input that the user asks about, which must not go unchecked.
    pub(super) fn try_given(&mut self, input: T::Input) -> Result<(), Error> {
        let mut outcome = self.judge.judge(&input, Trial { is_thorough: true, ..STORED })?;
        if outcome.untested().is_some() && !self.task.checks_answers() {
            return Err(Error::new("the solution runs within its limits, and there is no reference to check its answer")
                .with_hint("name a brute force with --reference, or in problem.toml"));
        }
        if matches!(outcome, Outcome::Passed(Pass { compared: false, .. }))
            && let Some((part, failure)) =
                narrow::failing_part(self.task, self.judge, input.clone(), self.listener)
        {
            self.warn("the reference cannot finish the whole input, so the finding comes from a part of it".to_owned());
            return self.settle(part, failure.into());
        }
        if outcome.untested().is_some() {
            outcome = self.judge.judge(&input, Trial { is_thorough: true, ..Trial::COLD })?;
        }
        outcome.untested().map_or_else(|| self.settle(input, outcome), Err)
    }

    fn settle(&mut self, input: T::Input, outcome: Outcome) -> Result<(), Error> {
        if self.listener.interrupted() {
            return Ok(());
        }
        if let Some(error) = outcome.untested().filter(|_| self.task.checks_answers()) {
            let size = self.task.describe_size(&input);
            self.warn(format!("of a stored input ({size}): {}", error.message()));
        }
        if matches!(outcome, Outcome::Skipped(_)) {
            return Ok(());
        }
        self.record.stored += 1;
        let Some(failure) = outcome.failure() else {
            self.passed.push(input);
            return Ok(());
        };
        self.follow(Hit { provenance: Provenance::default(), input, failure })
    }
}
