//! Turns warm starts off for the rest of a run, once one has proved unfaithful.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::Error;
use crate::engine::judge::{Judge, Outcome, Remarks, Trial};

pub(super) struct ColdSwitch<'a, I> {
    judge: &'a dyn Judge<I>,
    is_thrown: AtomicBool,
}

impl<'a, I> ColdSwitch<'a, I> {
    pub fn new(judge: &'a dyn Judge<I>) -> Self {
        Self { judge, is_thrown: AtomicBool::new(false) }
    }

    pub fn throw(&self) {
        self.is_thrown.store(true, Relaxed);
    }

    pub fn is_thrown(&self) -> bool {
        self.is_thrown.load(Relaxed)
    }
}

impl<I> Judge<I> for ColdSwitch<'_, I> {
    fn judge(&self, input: &I, trial: Trial) -> Result<Outcome, Error> {
        let trial = Trial { cold: trial.cold || self.is_thrown(), ..trial };
        match self.judge.judge(input, trial) {
            // The fault of a reference or a checker is confirmed cold, like any other.
            Err(_) if !trial.cold && !(trial.cancelled)() => {
                self.judge.judge(input, Trial { cold: true, ..trial })
            }
            judged => judged,
        }
    }

    fn is_costly(&self) -> bool {
        self.judge.is_costly()
    }

    fn remarks(&self, found: bool) -> Remarks {
        self.judge.remarks(found)
    }
}
