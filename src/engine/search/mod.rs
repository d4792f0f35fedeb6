//! Runs cases from several strategies on several threads, and stops at the failure that was dealt first.

pub mod assemble;
pub mod cases;
pub mod census;
mod climb;
pub mod cost;
mod memory;
mod pacing;
pub(crate) mod pattern;
pub(crate) mod recipe;
mod round;
pub mod schedule;
mod scheduler;
pub mod source;
pub mod strategies;
#[cfg(test)]
mod tests;
mod turn;
mod worker;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use self::census::Census;
use self::memory::Memory;
use self::pacing::Pacing;
use self::round::Deal;
pub use self::round::WORKER_STACK;
use self::schedule::{Numbering, OPENING, Size};
use self::scheduler::{Scheduler, Share};
use self::source::Source;
use self::strategies::table::{self, Family, Row};
use self::strategies::{
    AtLimits, DictionaryCases, Guided, Numbered, Optimiser, Reaching, Strategy,
};
use super::judge::{Failure, Judge, Kind};
use super::monitor::Monitor;
use crate::Error;
use crate::base::threads::locked;

/// Shares are worked out of no more than this, so that they cannot overflow.
const LONGEST_BUDGET: Duration = Duration::from_secs(1 << 28);

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub seed: u64,
    pub size: Size,
    /// Counted over all shards.
    pub cases: Option<u64>,
    pub time: Option<Duration>,
    /// How much longer a run may go on to do its duties. A budget that the user gives has none.
    pub overtime: Option<Duration>,
    pub jobs: usize,
    pub shard: Shard,
    /// The strategies that follow the opening.
    pub families: &'static [Family],
}

impl Plan {
    /// So many cases of every size, on all cores.
    pub fn counted(seed: u64, cases: u64) -> Self {
        let jobs = thread::available_parallelism().map_or(1, usize::from);
        let (cases, shard) = (Some(cases), Shard::WHOLE);
        Self {
            seed,
            size: Size::Mixed,
            cases,
            time: None,
            overtime: None,
            jobs,
            shard,
            families: &Family::ALL,
        }
    }
}

/// The cases whose index is `index` modulo `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, count: 1 };
}

/// What a search may use besides numbered cases.
pub struct Aids<'a, I> {
    pub guided: Option<&'a Guided<'a, I>>,
    pub optimisers: &'a [Optimiser<'a, I>],
    pub reaching: Option<&'a Reaching<'a, I>>,
    pub dictionary_cases: Option<&'a DictionaryCases<'a, I>>,
    /// Leaves the numbered cases out.
    pub are_alone: bool,
    /// The solution's, if a case that seems to pass it may outlast the search.
    pub time_limit: Option<Duration>,
    /// No answer is asked for, so a case is worth as much without one.
    pub is_answer_free: bool,
}

impl<I> Default for Aids<'_, I> {
    fn default() -> Self {
        Self {
            guided: None,
            optimisers: &[],
            reaching: None,
            dictionary_cases: None,
            are_alone: false,
            time_limit: None,
            is_answer_free: false,
        }
    }
}

/// Where a failure was met.
#[derive(Clone, Debug, Default)]
pub struct Provenance {
    /// `None` for a stored input, and for a case that has no number.
    pub case: Option<u64>,
    /// The sizes among which the case has its number.
    pub size: Size,
    /// How a case with no number was reached.
    pub route: Option<String>,
    /// How far the search had come; `None` before it.
    pub progress: Option<u64>,
}

pub struct Hit<I> {
    pub provenance: Provenance,
    pub input: I,
    pub failure: Failure,
}

/// Says whether a failure, met so far into the search, is one to count and pass over.
pub(crate) type IsFamiliar<'a> = &'a (dyn Fn(u64, &Kind) -> bool + Sync);

pub struct Search<'a, I> {
    source: Source<'a, I>,
    judge: &'a dyn Judge<I>,
    monitor: &'a dyn Monitor,
    plan: Plan,
    time_limit: Option<Duration>,
    is_answer_free: bool,
    deadline: Option<Instant>,
    numbered: Vec<Numbered<'a, I>>,
    unnumbered: Vec<&'a dyn Strategy<I>>,
    /// The last strategies.
    at_limits: Vec<AtLimits<'a, I>>,
    deal: Mutex<Deal>,
    /// Only where a run costs more than telling inputs apart.
    memory: Option<Memory>,
    /// Only where the clock chooses the cases.
    pacing: Option<Mutex<Pacing>>,
    /// The cases of the sweep that were compared, or turned out invalid.
    swept: BTreeSet<u64>,
    /// The last input that the judge gave an error on.
    faulty_input: Mutex<Option<I>>,
    pub cases: u64,
    pub census: Census,
    /// Why the first skipped case was skipped.
    pub skip_reason: Option<String>,
    /// Failures passed over as familiar.
    pub repeats: BTreeMap<Kind, u64>,
}

impl<'a, I: Clone + Send + Sync> Search<'a, I> {
    /// With a time, the strategies share it. A number of cases alone are run in order, as are those of
    /// a judge in this process.
    pub fn new(
        source: Source<'a, I>,
        judge: &'a dyn Judge<I>,
        plan: Plan,
        aids: Aids<'a, I>,
        monitor: &'a dyn Monitor,
    ) -> Self {
        let strategy = |tier, indices| Numbered::new(source, plan, tier, indices, aids.guided);
        let end = plan.cases.unwrap_or(u64::MAX);
        let opening = match (aids.are_alone, plan.size) {
            (true, _) => 0,
            _ if plan.cases.is_some() && (plan.time.is_none() || !judge.is_costly()) => end,
            (_, Size::Max) => 1,
            _ => OPENING,
        };
        let prior = |row: Row| row.prior(source.planner, plan.size);
        let takes_part = |row: Row| plan.families.contains(&row.family());
        let mut numbered = vec![strategy(None, 0..opening)];
        if !aids.are_alone && opening < end {
            let rows = table::tiers().map(|tier| (tier, Row::Numbered(tier)));
            let tiers = rows.filter(|&(_, row)| takes_part(row) && prior(row) > 0);
            numbered.extend(tiers.map(|(tier, _)| strategy(Some(tier), opening..end)));
        }
        let mut unnumbered: Vec<&dyn Strategy<I>> = Vec::new();
        if aids.are_alone || opening < end {
            unnumbered.extend(aids.guided.map(|strategy| strategy as &dyn Strategy<I>));
            unnumbered.extend(aids.optimisers.iter().map(|strategy| strategy as &dyn Strategy<I>));
            unnumbered.extend(aids.reaching.map(|strategy| strategy as &dyn Strategy<I>));
            unnumbered.extend(aids.dictionary_cases.map(|strategy| strategy as &dyn Strategy<I>));
        }
        unnumbered.retain(|strategy| takes_part(strategy.row()));
        let at_limits = aids.optimisers.iter().map(AtLimits);
        let at_limits: Vec<_> = at_limits.filter(|it| takes_part(it.row())).collect();
        let share = |it: &dyn Strategy<I>| Share { prior: prior(it.row()), demand: it.demand() };
        let shares = (numbered.iter().map(|it| share(it)))
            .chain(unnumbered.iter().map(|&it| share(it)))
            .chain(at_limits.iter().map(|it| share(it)));
        let most_turns = if aids.are_alone { end } else { u64::MAX };
        let time = plan.time.unwrap_or_default().min(LONGEST_BUDGET);
        Self {
            deal: Mutex::new(Deal::new(Scheduler::new(shares, time, plan.jobs), most_turns)),
            deadline: plan.time.and_then(|time| Instant::now().checked_add(time)),
            time_limit: aids.time_limit,
            is_answer_free: aids.is_answer_free,
            memory: judge.is_costly().then(Memory::default),
            pacing: (judge.is_costly() && plan.cases.is_none())
                .then(|| Mutex::new(Pacing::new(time * plan.jobs as u32))),
            source,
            judge,
            monitor,
            plan,
            numbered,
            unnumbered,
            at_limits,
            swept: BTreeSet::new(),
            faulty_input: Mutex::default(),
            cases: 0,
            census: Census::default(),
            skip_reason: None,
            repeats: BTreeMap::new(),
        }
    }

    /// Goes on to the next failure; `None` when the budget ends first.
    pub fn next_hit(&mut self) -> Result<Option<Hit<I>>, Error> {
        loop {
            let hit = self.round(&|_, _| false, None)?;
            if hit.is_some() || self.is_over() {
                return Ok(hit);
            }
        }
    }

    /// The judge, and the input on which it gave the error that a round has ended with.
    pub fn take_fault(&self) -> Option<(&'a dyn Judge<I>, I)> {
        Some((self.judge, locked(&self.faulty_input).take()?))
    }

    /// Lets a search whose time is up go on for `more`.
    pub fn extend(&mut self, more: Duration) {
        self.deadline = Some(Instant::now() + more);
    }

    pub fn is_over(&self) -> bool {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        is_late || self.is_exhausted() || self.monitor.interrupted()
    }

    pub fn is_exhausted(&self) -> bool {
        locked(&self.deal).is_exhausted()
    }

    /// The inputs of which every one has had its answer compared.
    pub fn whole(&self) -> Option<source::Whole> {
        let unbroken = (0..).zip(&self.swept).take_while(|(own, swept)| own == *swept).count();
        let planner = self.source.planner.filter(|_| self.plan.shard == Shard::WHOLE)?;
        planner.whole(unbroken as u64)
    }

    fn strategy(&self, strategy: usize) -> &dyn Strategy<I> {
        let Some(past) = strategy.checked_sub(self.numbered.len()) else {
            return &self.numbered[strategy];
        };
        match past.checked_sub(self.unnumbered.len()) {
            None => self.unnumbered[past],
            Some(past) => &self.at_limits[past],
        }
    }

    fn numbering(&self) -> Numbering {
        Numbering::new(self.source, self.plan.size)
    }

    /// Whether the numbered cases are all that there is, so that each counts, run or not.
    fn is_counted(&self) -> bool {
        self.plan.cases.is_some() && self.unnumbered.is_empty()
    }
}
