//! Shrinks the input on which a reference or a checker broke.

use std::sync::Arc;
use std::time::Duration;

use crate::engine::judge::{Failure, Judge, Outcome, ReferenceTimeout, Trial, Verdict};
use crate::engine::monitor::Monitor;
use crate::engine::shrink::{self, ShrinkPlan};
use crate::{Error, Problem};

/// It only makes an error easier to read.
const LONGEST: Duration = Duration::from_secs(3);

/// Fails an input on which the judge gives an error with this message.
struct Breaking<'a, I>(&'a dyn Judge<I>, &'a str);

impl<I> Judge<I> for Breaking<'_, I> {
    fn judge(&self, input: &I, trial: Trial) -> Result<Outcome, Error> {
        Ok(match self.0.judge(input, trial) {
            Err(error) if error.message() == self.1 => broken().into(),
            _ => Outcome::AGREED,
        })
    }
}

/// This verdict has each step wait for the right answer.
fn broken() -> Failure {
    Failure::new(Verdict::WrongAnswer, "")
}

/// The same error, on as small an input as gives it.
pub(super) fn shrunk<I: Clone + Send + Sync>(
    problem: &dyn Problem<Input = I>,
    (judge, input): (&dyn Judge<I>, I),
    error: Error,
    plan: ShrinkPlan,
    monitor: &dyn Monitor,
) -> Error {
    let (plan, start) = (ShrinkPlan { wall: plan.wall.min(LONGEST), ..plan }, Arc::new(input));
    let breaking = Breaking(judge, error.message());
    let least =
        shrink::shrink(problem, &breaking, (Arc::clone(&start), broken()), plan, monitor).input;
    let trial = Trial { reference_timeout: ReferenceTimeout::Long, ..Trial::PLAIN };
    let again = (!Arc::ptr_eq(&least, &start)).then(|| judge.judge(&least, trial).err()).flatten();
    again.filter(|again| again.message() == error.message()).unwrap_or(error)
}
