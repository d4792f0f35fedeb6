//! Looks inside an input that is too large for the reference, for a part of it that fails.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::engine::judge::{Failure, Judge, Outcome, Pass, ReferenceTimeout, Trial, Verdict};
use crate::engine::monitor::Monitor;
use crate::engine::shrink::{self, ShrinkPlan};
use crate::{Error, Problem};

const TIME: Duration = Duration::from_secs(15);
/// Parts that are reached by one descent overlap, so few are worth comparing.
const COMPARISONS_IN_A_DESCENT: u64 = 2;

/// Lets the problem's passes cut the input down as if it failed, taking each cut or not by the
/// toss of a coin, until the reference can answer. Then it starts again, to land elsewhere.
pub(super) fn failing_part<P: Problem>(
    problem: &P,
    judge: &dyn Judge<P::Input>,
    input: P::Input,
    monitor: &dyn Monitor,
) -> Option<(P::Input, Failure)> {
    let (input, started) = (Arc::new(input), Instant::now());
    for seed in 0.. {
        let wall = TIME.checked_sub(started.elapsed()).filter(|_| !monitor.interrupted())?;
        let coin = Mutex::new(ChaCha8Rng::seed_from_u64(seed));
        let descent = Descent {
            judge,
            monitor,
            coin,
            comparisons: AtomicU64::new(0),
            found: Mutex::new(None),
        };
        let start = (Arc::clone(&input), pretence());
        let runs = shrink::shrink(
            problem,
            &descent,
            start,
            ShrinkPlan { wall, ..ShrinkPlan::default() },
            &descent,
        )
        .runs;
        let found = descent.found.into_inner().unwrap_or_else(PoisonError::into_inner);
        if found.is_some() || runs == 0 {
            return found;
        }
    }
    None
}

fn pretence() -> Failure {
    Failure::new(Verdict::WrongAnswer, "")
}

struct Descent<'a, I> {
    judge: &'a dyn Judge<I>,
    monitor: &'a dyn Monitor,
    coin: Mutex<ChaCha8Rng>,
    comparisons: AtomicU64,
    found: Mutex<Option<(I, Failure)>>,
}

impl<I: Clone + Send> Judge<I> for Descent<'_, I> {
    fn judge(&self, input: &I, trial: Trial) -> Result<Outcome, Error> {
        if self.coin.lock().unwrap_or_else(PoisonError::into_inner).random() {
            return Ok(Outcome::AGREED);
        }
        match self
            .judge
            .judge(input, Trial { reference_timeout: ReferenceTimeout::Brief, ..trial })?
        {
            _ if (trial.cancelled)() => {}
            Outcome::Passed(Pass { compared: false, .. }) => return Ok(pretence().into()),
            Outcome::Passed(_) => {
                self.comparisons.fetch_add(1, Relaxed);
            }
            Outcome::Skipped(_) => {}
            Outcome::Failed(failure) => {
                *self.found.lock().unwrap_or_else(PoisonError::into_inner) =
                    Some((input.clone(), *failure));
                self.comparisons.store(COMPARISONS_IN_A_DESCENT, Relaxed);
            }
        }
        Ok(Outcome::AGREED)
    }
}

impl<I: Send> Monitor for Descent<'_, I> {
    fn interrupted(&self) -> bool {
        self.comparisons.load(Relaxed) >= COMPARISONS_IN_A_DESCENT || self.monitor.interrupted()
    }
}
