//! Learns whether the reference is about as quick as the solution, as another accepted one is. If so,
//! a slow run of the solution is worth as long a wait for the right answer.

use std::time::Duration;

/// A reference keeps up if it takes no more than so many times the solution's time.
const EVEN: f64 = 1.6;
/// A short run may be given as long again, up to this.
const SLACK: Duration = Duration::from_millis(300);
/// A wait in vain after a longer run than this costs too much of a search to risk lightly.
const LONG_RUN: Duration = Duration::from_millis(500);
/// So that many quick answers do not pay for many waits in vain.
const MOST_CREDIT: u32 = 6;

#[derive(Default)]
pub struct Parity {
    /// The times that it has kept up.
    credit: u32,
    /// A wait in vain counts twice.
    lags: u32,
}

impl Parity {
    pub fn is_even(&self) -> bool {
        self.credit > self.lags
    }

    /// How long to give the reference on an input that took the solution `cpu`, if at all.
    pub fn wait_for(&self, cpu: Duration) -> Option<Duration> {
        let tolerated = if cpu > LONG_RUN { self.credit / 2 } else { self.credit };
        let wait = cpu.mul_f64(EVEN);
        (self.lags <= tolerated + 1).then(|| wait + wait.min(SLACK))
    }

    /// What came of such a wait: the time of the answer, if there was one.
    pub fn note(&mut self, cpu: Duration, answered_in: Option<Duration>) {
        match answered_in {
            Some(took) if took <= cpu.mul_f64(EVEN) => {
                self.credit = MOST_CREDIT.min(self.credit + 1)
            }
            Some(_) => {}
            None => self.lags += 2,
        }
    }

    /// It had no answer to an input on which the solution was quick.
    pub fn note_lag(&mut self) {
        self.lags = self.lags.saturating_add(1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHORT: Duration = Duration::from_millis(100);
    const LONG: Duration = Duration::from_secs(2);

    fn after(answers: &[Option<Duration>]) -> (bool, [bool; 2]) {
        let mut parity = Parity::default();
        answers.iter().for_each(|&answer| parity.note(SHORT, answer));
        (parity.is_even(), [SHORT, LONG].map(|cpu| parity.wait_for(cpu) > Some(cpu)))
    }

    #[test]
    fn long_waits_end_sooner_than_short_ones() {
        assert_eq!(after(&[]), (false, [true, true]));
        assert_eq!(after(&[Some(SHORT)]), (true, [true, true]));
        assert_eq!(after(&[Some(3 * SHORT)]), (false, [true, true]));
        assert_eq!(after(&[Some(SHORT), None]), (false, [true, false]));
        assert_eq!(after(&[None]), (false, [false, false]));
    }

    #[test]
    fn no_run_of_answers_pays_for_more_than_a_few_waits_in_vain() {
        assert_eq!(after(&[[Some(SHORT); 99].as_slice(), &[None; 4]].concat()).1, [false; 2]);
    }
}
