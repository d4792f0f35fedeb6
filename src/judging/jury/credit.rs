//! Points and partial credit. No jury says what full marks are, so they are what the right answer
//! earns.

use std::fmt;

use super::{Answer, Assessment, Attempt, Feedback, Ruling};
use crate::Error;
use crate::engine::judge::{Failure, Outcome, Verdict};
use crate::judging::cast::Cast;

/// Scores are printed with few digits.
const ROUNDING: f64 = 1e-6;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Credit {
    pub scale: Scale,
    pub value: f64,
    /// The jury's own words.
    pub remark: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    /// testlib's `quitp`.
    Points,
    /// testlib's `_pc`.
    Partial,
    /// Kattis's `score.txt`.
    Score,
    /// Kattis's `score_multiplier.txt`.
    Multiplier,
}

impl Credit {
    fn new(scale: Scale, value: f64) -> Self {
        Self { scale, value, remark: None }
    }

    /// `_pc(n)` exits with n itself, 0 and 3 too, so only its message tells it from a verdict.
    pub(super) fn of_testlib(code: i32, stderr: &str) -> Option<Self> {
        stderr.lines().rev().find_map(|line| {
            if let Some(rest) = line.strip_prefix("partially correct (") {
                return Some(Self::new(Scale::Partial, number(rest.split(')').next()?)?));
            }
            let rest = line.strip_prefix("points ").filter(|_| code == 7)?;
            Some(Self::new(Scale::Points, number(rest.split(' ').next()?)?))
        })
    }

    /// The error is what the jury did wrong.
    pub(super) fn of_kattis(feedback: &Feedback) -> Result<Option<Self>, &'static str> {
        let files = [
            ("feedback/score.txt", Scale::Score),
            ("feedback/score_multiplier.txt", Scale::Multiplier),
        ];
        let written =
            files.into_iter().find_map(|(name, scale)| Some((feedback.get(name)?, scale)));
        let Some((bytes, scale)) = written else { return Ok(None) };
        let value =
            number(&String::from_utf8_lossy(bytes)).ok_or("wrote a score that is no number")?;
        Ok(Some(Self::new(scale, value)))
    }

    /// With nothing to hold it against, the scale must tell.
    fn looks_full(&self) -> bool {
        match self.scale {
            Scale::Points => self.value == 1.0 || self.value == 100.0,
            Scale::Partial => false,
            Scale::Score => true,
            Scale::Multiplier => self.value >= 1.0 - ROUNDING,
        }
    }

    fn matches(&self, full: &Self) -> bool {
        let is_nothing = self.value == 0.0 && self.scale != Scale::Score;
        self.scale == full.scale
            && !is_nothing
            && self.value >= full.value - ROUNDING * full.value.abs()
    }
}

impl fmt::Display for Credit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.scale {
            Scale::Points | Scale::Score => write!(out, "a score of {}", self.value),
            Scale::Partial => write!(out, "partial credit {}", self.value),
            Scale::Multiplier => write!(out, "{} of the full score", self.value),
        }
    }
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|value: &f64| value.is_finite())
}

impl Cast {
    /// Turns a pass into a wrong answer if it earned less than the right answer does.
    pub(super) fn weigh_credit(
        &self,
        attempt: Attempt,
        passes: usize,
        assessment: &mut Assessment,
    ) -> Result<(), Error> {
        let Some(credit) = assessment.credit.as_ref().filter(|_| !self.setup.takes_any_credit)
        else {
            return Ok(());
        };
        let full = if attempt.is_reference {
            Some(credit.clone())
        } else {
            self.full_credit(attempt, passes)?
        };
        if full.as_ref().map_or(credit.looks_full(), |full| credit.matches(full)) {
            return Ok(());
        }
        // What the reference would have earned here, nobody knows.
        let is_out_of_reach =
            self.setup.reference.is_some() && attempt.answer.and_then(Answer::real).is_none();
        if let Outcome::Passed(pass) = &mut assessment.outcome
            && is_out_of_reach
            && credit.value > 0.0
        {
            pass.compared = false;
            return Ok(());
        }
        let mut message = match full.filter(|full| full.value != credit.value) {
            Some(full) => format!("it earns {credit}, where the right answer earns {full}"),
            None => format!("it earns only {credit}"),
        };
        message.extend(credit.remark.iter().map(|remark| format!("; {remark}")));
        let was_warm = !attempt.trial.cold;
        assessment.outcome =
            Failure { was_warm, ..Failure::new(Verdict::WrongAnswer, message) }.into();
        Ok(())
    }

    /// What the answer itself earns, or else the reference, if either earns points.
    fn full_credit(&self, attempt: Attempt, passes: usize) -> Result<Option<Credit>, Error> {
        let Some(answer) = attempt.answer.and_then(Answer::real) else { return Ok(None) };
        // A stored answer need not have the form of an output, so the checker may balk at it.
        if let Some(checker) = &self.setup.checker
            && passes == 1
            && let Ok(Ruling::Accepted(credit)) =
                self.check(checker, attempt, answer, &mut Feedback::new())
        {
            return Ok(credit);
        }
        let Some(reference) = self.reference()? else { return Ok(None) };
        let attempt =
            Attempt { program: &reference, limits: self.limits(), is_reference: true, ..attempt };
        Ok(self.run_passes(attempt)?.0.credit)
    }
}
