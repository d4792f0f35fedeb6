//! Runs a seed's cases on several threads, and stops at the failure with the lowest index.

pub(crate) mod census;
pub(crate) mod schedule;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use self::census::{Census, Landmark};
use self::schedule::Size;
use super::judge::{Failure, Judge, Kind, Outcome, Pass, Trial};
use super::monitor::Monitor;
use crate::base::threads::joined;
use crate::{Error, Problem};

/// Results are held until a round ends, so that those past a failure can be left out.
const ROUND: u64 = 16_384;
/// Between rounds, a long run can put its progress on record.
const LONGEST_ROUND: Duration = Duration::from_secs(15);
/// More than a main thread has, so that a solver which works there works here.
const WORKER_STACK: usize = 16 << 20;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    pub seed: u64,
    pub size: Size,
    /// Counted over all shards.
    pub cases: Option<u64>,
    pub time: Option<Duration>,
    pub jobs: usize,
    pub shard: Shard,
}

impl Plan {
    /// So many cases of every size, on all cores.
    pub fn counted(seed: u64, cases: u64) -> Self {
        let jobs = thread::available_parallelism().map_or(1, usize::from);
        Self { seed, size: Size::Mixed, cases: Some(cases), time: None, jobs, shard: Shard::WHOLE }
    }
}

/// The cases whose index is `index` modulo `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, count: 1 };
}

pub(crate) struct Hit<I> {
    pub case: u64,
    pub input: I,
    pub failure: Failure,
}

/// Says whether a failure at an index is one to count and pass over.
pub(crate) type IsFamiliar<'a> = &'a (dyn Fn(u64, &Kind) -> bool + Sync);

pub(crate) struct Search<'a, P: Problem + ?Sized> {
    problem: &'a P,
    judge: &'a dyn Judge<P::Input>,
    monitor: &'a dyn Monitor,
    plan: Plan,
    deadline: Option<Instant>,
    /// How many of this shard's cases lie behind.
    position: u64,
    pub cases: u64,
    pub census: Census,
    /// Why the first skipped case was skipped.
    pub skip_reason: Option<String>,
    /// Failures passed over as familiar.
    pub repeats: BTreeMap<Kind, u64>,
}

struct Round<'a> {
    next: AtomicU64,
    end: u64,
    deadline: Instant,
    /// The lowest position at which a worker stopped short. Nothing after it counts.
    stop: AtomicU64,
    is_familiar: IsFamiliar<'a>,
}

/// What one worker did in a round.
#[derive(Default)]
struct Log {
    records: Vec<Record>,
    /// In one list, since a list kept for each case slows the allocator.
    shapes: Vec<&'static str>,
}

struct Record {
    position: u64,
    items: u64,
    /// A part of the log's.
    shapes: Range<usize>,
    landmark: Option<Box<Landmark>>,
    result: Tested,
}

enum Tested {
    Passed { compared: bool },
    Failed,
    Repeated(Box<Kind>),
    Skipped(Box<str>),
}

enum Stop<I> {
    Hit(Box<Hit<I>>),
    Fault(Error),
    Interrupted,
}

type Stopped<I> = Option<(u64, Stop<I>)>;

/// The greatest that one worker has met, to spare describing every case.
#[derive(Default)]
struct Highs {
    items: Option<u64>,
    compared_items: Option<u64>,
    time: Option<Duration>,
}

impl Highs {
    fn raise(&mut self, items: u64, pass: Pass) -> bool {
        let before = (self.items, self.compared_items, self.time);
        self.items = self.items.max(Some(items));
        self.compared_items = self.compared_items.max(pass.compared.then_some(items));
        self.time = self.time.max(pass.time);
        before != (self.items, self.compared_items, self.time)
    }
}

impl<'a, P: Problem + ?Sized> Search<'a, P> {
    pub fn new(
        problem: &'a P,
        judge: &'a dyn Judge<P::Input>,
        plan: Plan,
        monitor: &'a dyn Monitor,
    ) -> Self {
        Self {
            problem,
            judge,
            monitor,
            plan,
            deadline: plan.time.and_then(|time| Instant::now().checked_add(time)),
            position: 0,
            cases: 0,
            census: Census::default(),
            skip_reason: None,
            repeats: BTreeMap::new(),
        }
    }

    /// Goes on to the next unfamiliar failure; `None` when the budget ends first.
    pub fn next_hit(&mut self, is_familiar: IsFamiliar) -> Result<Option<Hit<P::Input>>, Error> {
        loop {
            if let Some(result) = self.round(is_familiar)? {
                return Ok(Some(result));
            }
            if self.is_over() {
                return Ok(None);
            }
        }
    }

    pub fn is_over(&self) -> bool {
        self.position >= self.last_position() || self.is_late() || self.monitor.interrupted()
    }

    /// Runs a bounded number of cases, up to an unfamiliar failure.
    pub fn round(&mut self, is_familiar: IsFamiliar) -> Result<Option<Hit<P::Input>>, Error> {
        let pause = Instant::now() + LONGEST_ROUND;
        let round = Round {
            next: AtomicU64::new(self.position),
            end: self.last_position().min(self.position.saturating_add(ROUND)),
            deadline: self.deadline.map_or(pause, |deadline| deadline.min(pause)),
            stop: AtomicU64::new(u64::MAX),
            is_familiar,
        };
        let results = on_threads(self.plan.jobs, || self.work(&round))?;
        let stop = round.stop.into_inner();
        self.position = round.next.into_inner().min(round.end).min(stop.saturating_add(1));
        let mut ending = None;
        for (Log { records, shapes }, stopped) in results {
            for record in records.into_iter().filter(|record| record.position <= stop) {
                self.count(record, &shapes);
            }
            ending = ending.or(stopped.filter(|(position, _)| *position == stop));
        }
        match ending {
            Some((_, Stop::Hit(hit))) => Ok(Some(*hit)),
            Some((_, Stop::Fault(error))) => Err(error),
            Some((_, Stop::Interrupted)) | None => Ok(None),
        }
    }

    fn last_position(&self) -> u64 {
        let Shard { index, count } = self.plan.shard;
        self.plan.cases.unwrap_or(u64::MAX).saturating_sub(index).div_ceil(count)
    }

    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn work(&self, round: &Round) -> (Log, Stopped<P::Input>) {
        let mut log = Log::default();
        let mut highs = Highs::default();
        // Every position that is claimed gets judged, so that none below a failure is left out.
        while round.next.load(Relaxed) == 0 || Instant::now() < round.deadline {
            let position = round.next.fetch_add(1, Relaxed);
            if position >= round.end || position > round.stop.load(Relaxed) {
                break;
            }
            self.monitor.searching(position);
            if let Err(stop) = self.try_case(round, position, &mut highs, &mut log) {
                round.stop.fetch_min(position, Relaxed);
                return (log, Some((position, stop)));
            }
        }
        (log, None)
    }

    fn try_case(
        &self,
        round: &Round,
        position: u64,
        highs: &mut Highs,
        log: &mut Log,
    ) -> Result<(), Stop<P::Input>> {
        let Plan { seed, size, shard, .. } = self.plan;
        let case = shard.index + position * shard.count;
        let cancelled = || round.stop.load(Relaxed) < position || self.monitor.interrupted();
        let trial = Trial { cancelled: &cancelled, ..Trial::PLAIN };
        let judged = schedule::case(self.problem, size, seed, case)
            .and_then(|input| Ok((self.judge.judge(&input, trial)?, input)));
        if self.monitor.interrupted() {
            return Err(Stop::Interrupted);
        }
        let (outcome, input) = judged.map_err(Stop::Fault)?;
        let items = self.problem.complexity(&input).items();
        let mut record = |result, pass: Option<Pass>| {
            let landmark = pass.filter(|&pass| highs.raise(items, pass)).map(|pass| {
                Box::new(Landmark {
                    case,
                    items,
                    size: self.problem.describe_size(&input),
                    seconds: pass.time.map(|time| time.as_secs_f64()),
                })
            });
            let first_shape = log.shapes.len();
            log.shapes.extend(self.problem.shapes(&input));
            let shapes = first_shape..log.shapes.len();
            log.records.push(Record { position, items, shapes, landmark, result });
        };
        let failed = Some(Pass { compared: false, time: None });
        match outcome {
            Outcome::Passed(pass) => record(Tested::Passed { compared: pass.compared }, Some(pass)),
            Outcome::Skipped(reason) => record(Tested::Skipped(reason.into()), None),
            Outcome::Failed(failure) if (round.is_familiar)(case, &failure.kind()) => {
                record(Tested::Repeated(Box::new(failure.kind())), failed);
            }
            Outcome::Failed(failure) => {
                record(Tested::Failed, failed);
                return Err(Stop::Hit(Box::new(Hit { case, input, failure: *failure })));
            }
        }
        Ok(())
    }

    fn count(&mut self, record: Record, shapes: &[&'static str]) {
        let compared = match record.result {
            Tested::Skipped(reason) => {
                self.census.skipped += 1;
                self.skip_reason.get_or_insert(reason.into());
                return;
            }
            Tested::Passed { compared } => compared,
            Tested::Failed => true,
            Tested::Repeated(kind) => {
                *self.repeats.entry(*kind).or_default() += 1;
                true
            }
        };
        self.cases += 1;
        self.census.add(
            record.items,
            compared,
            &shapes[record.shapes],
            record.landmark.map(|boxed| *boxed),
        );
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
