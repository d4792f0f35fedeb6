//! The checks that need no answer: undefined behaviour, and state left over between tests.

mod leftovers;
mod sanitizer;

use std::sync::Mutex;
use std::time::{Duration, Instant};

pub(super) use self::leftovers::Leftovers;
pub(super) use self::sanitizer::Sanitizer;
use crate::base::threads::locked;

/// The time that they may take beside a reference, for each unit that plain judging takes. A case
/// whose answer was compared has less to gain.
const FOR_UNCOMPARED: f64 = 0.25;
const FOR_COMPARED: f64 = 0.05;
/// About how many plain runs a check costs.
const COST: u32 = 4;

/// Keeps them to their part of the time.
#[derive(Default)]
pub(super) struct Share(Mutex<Account>);

#[derive(Default)]
struct Account {
    plain: Duration,
    spent: Duration,
}

impl Share {
    pub fn earn(&self, plain: Duration) {
        locked(&self.0).plain += plain;
    }

    /// Runs `check` if there is time for it, on a case whose plain run took `cpu`.
    pub fn spend<T>(
        &self,
        is_compared: bool,
        cpu: Duration,
        check: impl FnOnce() -> T,
    ) -> Option<T> {
        let part = if is_compared { FOR_COMPARED } else { FOR_UNCOMPARED };
        let Account { plain, spent } = *locked(&self.0);
        (spent + cpu * COST < plain.mul_f64(part)).then(|| {
            let started = Instant::now();
            let result = check();
            locked(&self.0).spent += started.elapsed();
            result
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_check_waits_until_plain_judging_has_paid_for_it() {
        let (share, second) = (Share::default(), Duration::from_secs(1));
        let runs = |is_compared| share.spend(is_compared, second, || ()).is_some();
        assert_eq!((runs(true), runs(false)), (false, false));
        share.earn(40 * second);
        assert_eq!((runs(true), runs(false)), (false, true));
        share.earn(400 * second);
        assert_eq!((runs(true), runs(false)), (true, true));
    }
}
