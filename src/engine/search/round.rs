//! A bounded stretch of a search. Its results are held until it ends, so that those dealt after a
//! failure can be left out, and the number of jobs changes no result.

use std::collections::VecDeque;
use std::sync::atomic::AtomicU64;
use std::thread;
use std::time::{Duration, Instant};

use super::scheduler::Scheduler;
use super::turn::{Pace, Round, Turn};
use super::worker::{Record, Stop, Tested, Worker};
use super::{Hit, IsFamiliar, Search};
use crate::Error;
use crate::base::threads::{joined, locked};

const TURNS: u64 = 16_384;
/// Between rounds, a long run can put its progress on record.
const LONGEST: Duration = Duration::from_secs(15);
/// More than a main thread has, so that a solver which works there works here.
pub const WORKER_STACK: usize = 16 << 20;
/// Past this, a sweep has long ended.
const MOST_SWEPT: u64 = 1 << 17;
/// Quick turns are dealt this long a batch at a time, to spare the lock.
const BATCH: Duration = Duration::from_micros(200);
/// The strategy that runs in order, before any other unless it is slow.
const OPENING_STRATEGY: usize = 0;

/// Who has had which turns.
pub(super) struct Deal {
    pub scheduler: Scheduler,
    /// How many turns have been dealt.
    position: u64,
    most_turns: u64,
    /// How many cases have been run, for showing progress.
    pub cases: u64,
    /// Numbered cases that were too slow to keep the others waiting.
    pub postponed: VecDeque<u64>,
    /// Those of them that are large, and so more likely slow than hanging.
    pub postponed_large: VecDeque<u64>,
}

impl Deal {
    pub fn new(scheduler: Scheduler, most_turns: u64) -> Self {
        let (postponed, postponed_large) = Default::default();
        Self { scheduler, position: 0, most_turns, cases: 0, postponed, postponed_large }
    }

    /// A postponed case whose time has come.
    fn resume(&mut self) -> Option<u64> {
        let is_waiting = !self.postponed.is_empty() || !self.postponed_large.is_empty();
        if !is_waiting || self.scheduler.are_small_cases_due() {
            return None;
        }
        let large =
            || self.scheduler.has_served_limits().then(|| self.postponed_large.pop_front())?;
        self.postponed.pop_front().or_else(large)
    }

    pub fn is_exhausted(&self) -> bool {
        self.position >= self.most_turns || self.scheduler.accounts.iter().all(|it| it.is_closed)
    }
}

impl<I: Clone + Send + Sync> Search<'_, I> {
    /// Runs a bounded number of cases, up to an unfamiliar failure, and starts none after `until`.
    pub fn round(
        &mut self,
        is_familiar: IsFamiliar,
        until: Option<Instant>,
    ) -> Result<Option<Hit<I>>, Error> {
        let pause = Instant::now() + LONGEST;
        let end = {
            let deal = locked(&self.deal);
            deal.most_turns.min(deal.position + TURNS)
        };
        let pause = self.deadline.into_iter().chain(until).fold(pause, Instant::min);
        let round = Round { end, pause, stop: AtomicU64::new(u64::MAX), is_familiar };
        let logs = on_threads(self.plan.jobs, || Worker::new(self, &round).work())?;
        let stop = round.stop.into_inner();
        let mut ending = None;
        for log in logs {
            for turn in log.dealt.into_iter().filter(|turn| turn.position > stop) {
                self.strategy(turn.strategy).rewind(turn.number);
                locked(&self.deal).scheduler.accounts[turn.strategy].is_closed = false;
            }
            for record in log.records.into_iter().filter(|record| record.position <= stop) {
                self.count(record, &log.shapes, &log.measures);
            }
            ending = ending.or(log.stopped.filter(|(position, _)| *position == stop));
        }
        match ending {
            Some((_, Stop::Hit(hit))) => Ok(Some(*hit)),
            Some((_, Stop::Fault(error))) => Err(error),
            Some((_, Stop::Interrupted)) | None => Ok(None),
        }
    }

    /// Adds the next turns, all of one strategy, to `dealt`. Says whether there were any.
    pub(super) fn deal(&self, round: &Round, dealt: &mut Vec<Turn>) -> bool {
        let mut deal = locked(&self.deal);
        let (now, before) = (Instant::now(), dealt.len());
        let left = self.deadline.map_or(Duration::MAX, |end| end.saturating_duration_since(now));
        // The first case runs however short the time.
        while deal.position < round.end && (deal.position == 0 || now < round.pause) {
            let is_opening = deal.scheduler.has_head_start(OPENING_STRATEGY);
            // A postponed case may be one that hangs, so it comes back while there is time for such.
            let has_time = || self.pacing.as_ref().is_some_and(|it| locked(it).has_allowance());
            if !is_opening
                && has_time()
                && let Some(number) = deal.resume()
            {
                let position = deal.position;
                dealt.push(Turn {
                    strategy: OPENING_STRATEGY,
                    number,
                    position,
                    pace: Pace::Postponed,
                });
                deal.position += 1;
                deal.scheduler.start(OPENING_STRATEGY);
                return true;
            }
            let picked = match is_opening {
                true => Some(OPENING_STRATEGY),
                false => {
                    for (strategy, account) in deal.scheduler.accounts.iter_mut().enumerate() {
                        account.outlook = self.strategy(strategy).outlook();
                    }
                    deal.scheduler.pick(left)
                }
            };
            let Some(strategy) = picked else { break };
            // A program's cases go one by one: those that were passed over say nothing of the next.
            let batch = match deal.scheduler.accounts[strategy].mean() {
                Some(mean) if !self.judge.is_costly() => {
                    (BATCH.as_nanos() / mean.as_nanos().max(1)).clamp(1, 64) as u64
                }
                _ => 1,
            };
            let may_wait = self.pacing.is_some() && deal.scheduler.are_small_cases_due();
            let pace = match () {
                _ if is_opening || (may_wait && strategy == OPENING_STRATEGY) => Pace::Yielding,
                _ if may_wait => Pace::YieldingIfSlow,
                _ => Pace::Usual,
            };
            for position in deal.position..round.end.min(deal.position + batch) {
                let Some(number) = self.strategy(strategy).claim() else {
                    deal.scheduler.accounts[strategy].is_closed = true;
                    break;
                };
                dealt.push(Turn { strategy, number, position, pace });
                deal.position += 1;
            }
            if dealt.len() > before {
                deal.scheduler.start(strategy);
                return true;
            }
        }
        false
    }

    fn count(&mut self, record: Record, shapes: &[&'static str], measures: &[u64]) {
        let is_unchecked =
            matches!(record.result, Tested::Passed { compared: false } | Tested::Cut(_));
        if !is_unchecked {
            self.swept.extend(
                record
                    .case
                    .and_then(|case| self.numbering().sweep_ordinal(case))
                    .filter(|&it| it < MOST_SWEPT),
            );
        }
        let compared = match record.result {
            Tested::Skipped(reason) => {
                self.census.skipped += 1;
                self.skip_reason.get_or_insert(reason.into());
                return;
            }
            Tested::Cut(after) => {
                self.census.cut_off = self.census.cut_off.max(Some(after));
                return;
            }
            Tested::Stale => {
                self.census.repeated += 1;
                if !self.is_counted() {
                    return;
                }
                true
            }
            Tested::Passed { compared } => compared,
            Tested::Failed => true,
            Tested::Familiar(kind) => {
                *self.repeats.entry(*kind).or_default() += 1;
                true
            }
        };
        self.cases += 1;
        let census = &mut self.census;
        census.add(record.items, compared, &shapes[record.shapes], record.landmark.map(|it| *it));
        let measures = &measures[record.measures];
        census.add_measures(measures, compared);
        let dimensions = self.source.gauge.map_or(&[][..], |gauge| gauge.dimensions());
        let tests = dimensions.iter().zip(measures).find(|(it, _)| it.counts_tests && compared);
        census.tests += tests.map_or(0, |(_, &count)| count);
        census.at_limits += u64::from(record.is_at_limits);
        if let Some(hash) = record.answer {
            census.add_answer(hash);
        }
        if let (Some(memory), Some(fingerprint)) = (&self.memory, record.fingerprint) {
            census.distinct = Some(memory.count(fingerprint));
        }
    }
}

/// Runs `work` on `jobs` threads at once.
fn on_threads<T: Send>(jobs: usize, work: impl Fn() -> T + Sync) -> Result<Vec<T>, Error> {
    thread::scope(|scope| {
        let workers: Result<Vec<_>, _> = (0..jobs)
            .map(|_| thread::Builder::new().stack_size(WORKER_STACK).spawn_scoped(scope, &work))
            .collect();
        let workers =
            workers.map_err(|cause| Error::new(format!("cannot start {jobs} jobs: {cause}")))?;
        Ok(workers.into_iter().map(joined).collect())
    })
}
