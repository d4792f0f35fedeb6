//! One thread's part in a round: it plays the turns that it is dealt, and logs their cases.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use xxhash_rust::xxh3::xxh3_64;

use super::census::Landmark;
use super::cost::Load;
use super::schedule::{Numbering, Size};
use super::scheduler::{Reward, Tally};
use super::strategies::{Bench, Cancelled, Entry, Naming, Need};
use super::turn::{Pace, Round, Turn};
use super::{Hit, Provenance, Search};
use crate::Error;
use crate::base::deadline;
use crate::base::threads::locked;
use crate::engine::judge::{Kind, Outcome, Pass, Trial};

/// A case that is under way when the time is up may take this much longer.
const GRACE: Duration = Duration::from_millis(300);

/// What one worker did in a round.
pub(super) struct Log<I> {
    pub dealt: Vec<Turn>,
    pub records: Vec<Record>,
    /// These two are in one list each, since a list kept for each case slows the allocator.
    pub shapes: Vec<&'static str>,
    pub measures: Vec<u64>,
    /// The position at which it stopped short, and why.
    pub stopped: Option<(u64, Stop<I>)>,
    highs: Highs,
    /// The turn in hand has tested something that has no record.
    has_credit: bool,
}

pub(super) struct Record {
    pub position: u64,
    pub case: Option<u64>,
    pub items: u64,
    /// Parts of the log's.
    pub shapes: Range<usize>,
    pub measures: Range<usize>,
    pub landmark: Option<Box<Landmark>>,
    pub fingerprint: Option<u64>,
    pub answer: Option<u64>,
    pub is_at_limits: bool,
    pub result: Tested,
}

pub(super) enum Tested {
    Passed {
        compared: bool,
    },
    Failed,
    Familiar(Box<Kind>),
    Skipped(Box<str>),
    /// It had passed before.
    Stale,
    /// The search ended when it had run so long.
    Cut(Duration),
}

impl Tested {
    fn reward(&self, is_answer_free: bool) -> Reward {
        match self {
            Self::Passed { .. } if is_answer_free => Reward::Compared,
            Self::Passed { compared: true } | Self::Failed | Self::Familiar(_) => Reward::Compared,
            Self::Passed { compared: false } => Reward::Uncompared,
            Self::Skipped(_) | Self::Stale | Self::Cut(_) => Reward::Nothing,
        }
    }
}

pub(super) enum Stop<I> {
    Hit(Box<Hit<I>>),
    Fault(Error),
    Interrupted,
}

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

pub(super) struct Worker<'w, 'a, I> {
    search: &'w Search<'a, I>,
    round: &'w Round<'w>,
}

impl<'w, 'a, I: Clone + Send + Sync> Worker<'w, 'a, I> {
    pub fn new(search: &'w Search<'a, I>, round: &'w Round<'w>) -> Self {
        Self { search, round }
    }

    pub fn work(self) -> Log<I> {
        let mut log = Log {
            dealt: Vec::new(),
            records: Vec::new(),
            shapes: Vec::new(),
            measures: Vec::new(),
            stopped: None,
            highs: Highs::default(),
            has_credit: false,
        };
        // Every turn that is dealt gets played, so that none before a failure is left out.
        let mut next = 0;
        while self.round.stop.load(Relaxed) == u64::MAX
            && self.search.deal(self.round, &mut log.dealt)
        {
            let (strategy, batch) = (log.dealt[next].strategy, next..log.dealt.len());
            next = batch.end;
            let (mut started, mut tally, mut cases) = (Instant::now(), Tally::default(), 0);
            for index in batch {
                let before = log.records.len();
                self.play(log.dealt[index], started, &mut log);
                let rewards = log.records[before..]
                    .iter()
                    .map(|record| record.result.reward(self.search.is_answer_free));
                cases += rewards.clone().filter(|&reward| reward > Reward::Nothing).count() as u64;
                let ended = Instant::now();
                let credit = std::mem::take(&mut log.has_credit).then_some(Reward::Compared);
                tally.add(ended - started, rewards.chain(credit).max().unwrap_or(Reward::Nothing));
                started = ended;
            }
            let mut deal = locked(&self.search.deal);
            deal.scheduler.book(strategy, tally);
            deal.cases += cases;
            self.search.monitor.searching(deal.cases);
        }
        log
    }

    fn play(&self, turn: Turn, started: Instant, log: &mut Log<I>) {
        let (search, round) = (self.search, self.round);
        if round.stop.load(Relaxed) < turn.position {
            return;
        }
        let is_cut = AtomicBool::new(false);
        let cancelled = || {
            is_cut.fetch_or(self.must_end(turn, started), Relaxed);
            is_cut.load(Relaxed)
                || round.stop.load(Relaxed) < turn.position
                || search.monitor.interrupted()
        };
        let mut table =
            Table { worker: self, turn, started, cancelled: &cancelled, is_cut: &is_cut, log };
        // The first case is made however long that takes.
        let end = search.deadline.filter(|_| turn.position > 0);
        let played =
            deadline::before(end, || search.strategy(turn.strategy).play(turn.number, &mut table));
        if search.monitor.interrupted() {
            log.stopped = Some((turn.position, Stop::Interrupted));
        } else if let Some(Err(error)) = played {
            log.stopped = Some((turn.position, Stop::Fault(error)));
        }
        if log.stopped.is_some() {
            round.stop.fetch_min(turn.position, Relaxed);
        }
    }

    /// Whether the time is up for a case. It is not for one that has run so much longer than any
    /// like it that it may be about to fail.
    fn must_end(&self, turn: Turn, started: Instant) -> bool {
        let search = self.search;
        if !search.is_past_grace() {
            return false;
        }
        let Some(limit) = search.time_limit else { return search.judge.is_costly() };
        let scheduler = &locked(&search.deal).scheduler;
        let usual = match search.strategy(turn.strategy).demand().is_expensive() {
            true => (limit / 2).max(scheduler.longest().mul_f64(1.5)),
            false => {
                (scheduler.accounts[turn.strategy].longest * 5).max(scheduler.longest_cheap() * 2)
            }
        };
        started.elapsed() < usual
    }
}

impl<I> Search<'_, I> {
    /// Whether a case that was made for the limits is near them, since a recipe may keep a size low.
    /// The first boundary cases keep none low, so they are as near as any input can be.
    fn meets_limits(&self, input: &I, case: Option<u64>) -> bool {
        let Some(gauge) = self.source.gauge.filter(|_| self.source.planner.is_some()) else {
            return true;
        };
        let numbering = Numbering::new(self.source, self.plan.size);
        let measured = gauge.dimensions().iter().zip(gauge.measure(input));
        let counts = measured.filter(|(it, _)| it.is_count && !it.counts_tests);
        case.and_then(|case| numbering.boundary_case(case)).is_some_and(|number| number < 2)
            || counts
                .max_by_key(|&(it, &count)| (it.limit, count))
                .is_none_or(|(it, &count)| count >= it.limit / 2)
    }

    fn is_past_grace(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline + GRACE)
    }
}

/// The bench of one turn.
struct Table<'t, 'w, 'a, I> {
    worker: &'t Worker<'w, 'a, I>,
    turn: Turn,
    started: Instant,
    cancelled: Cancelled<'t>,
    is_cut: &'t AtomicBool,
    log: &'t mut Log<I>,
}

impl<I: Clone + Send + Sync> Bench<I> for Table<'_, '_, '_, I> {
    fn judge(&mut self, input: &I, entry: Entry) -> Result<Option<Pass>, Error> {
        if deadline::is_missed() {
            return Ok(None);
        }
        let search = self.worker.search;
        let remembered = search.memory.as_ref().map(|memory| (memory, self.fingerprint(input)));
        let fingerprint = remembered.map(|(_, fingerprint)| fingerprint);
        let has_more_than =
            |count| search.source.planner.is_some_and(|it| it.swept(count).is_some());
        if remembered.is_some_and(|(memory, it)| memory.is_stale(it, has_more_than)) {
            self.record(input, entry, fingerprint, Tested::Stale, None);
            return Ok(None);
        }
        let Some(outcome) = self.run(input, entry, fingerprint.unwrap_or_default()) else {
            return Ok(None);
        };
        if self.is_cut.load(Relaxed) {
            self.record(input, entry, None, Tested::Cut(self.started.elapsed()), None);
        }
        if self.is_cut.load(Relaxed) || search.monitor.interrupted() {
            return Ok(None);
        }
        let provenance = || {
            let (case, route) = match entry.naming {
                Naming::Index(index) => (Some(index), None),
                Naming::Route(route) => (None, Some(route())),
            };
            Provenance { case, size: search.plan.size, route, progress: Some(self.progress(entry)) }
        };
        let failed = Some(Pass::UNCHECKED);
        match outcome.inspect_err(|_| *locked(&search.faulty_input) = Some(input.clone()))? {
            Outcome::Passed(pass) => {
                // A pass that was cancelled is left out of the round, and will be run again.
                let is_final = (pass.compared || search.is_answer_free)
                    && self.worker.round.stop.load(Relaxed) > self.turn.position;
                if let Some((memory, fingerprint)) = remembered.filter(|_| is_final) {
                    memory.settle(fingerprint);
                }
                self.record(
                    input,
                    entry,
                    fingerprint,
                    Tested::Passed { compared: pass.compared },
                    Some(pass),
                );
                return Ok(Some(pass));
            }
            Outcome::Skipped(reason) => {
                self.record(input, entry, None, Tested::Skipped(reason.into()), None)
            }
            Outcome::Failed(failure)
                if (self.worker.round.is_familiar)(self.progress(entry), &failure.kind()) =>
            {
                self.record(
                    input,
                    entry,
                    fingerprint,
                    Tested::Familiar(Box::new(failure.kind())),
                    failed,
                );
            }
            Outcome::Failed(failure) => {
                let hit = Hit { provenance: provenance(), input: input.clone(), failure: *failure };
                self.log.stopped = Some((self.turn.position, Stop::Hit(Box::new(hit))));
                self.record(input, entry, fingerprint, Tested::Failed, failed);
            }
        }
        Ok(None)
    }

    fn is_over(&self) -> bool {
        let is_late =
            self.worker.search.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        is_late || self.log.stopped.is_some() || (self.cancelled)()
    }

    fn fitting_part(&self, input: &I) -> Option<f64> {
        let search = self.worker.search;
        let left = search.deadline?.saturating_duration_since(Instant::now());
        let pacing = search.pacing.as_ref().filter(|_| search.plan.size == Size::Mixed)?;
        locked(pacing).fitting_part(self.items(input), left + GRACE, search.time_limit?)
    }

    fn items(&self, input: &I) -> u64 {
        self.worker.search.source.problem.complexity(input).items()
    }

    fn quickest(&self) -> Duration {
        self.worker.search.pacing.as_ref().map_or(Duration::ZERO, |it| locked(it).quickest())
    }

    fn credit(&mut self) {
        self.log.has_credit = true;
    }

    fn cancelled(&self) -> Cancelled<'_> {
        self.cancelled
    }
}

impl<I: Clone + Send + Sync> Table<'_, '_, '_, I> {
    /// `None` for a case that is not worth its time, or not yet.
    fn run(&self, input: &I, entry: Entry, fingerprint: u64) -> Option<Result<Outcome, Error>> {
        let (search, Turn { strategy, pace, .. }) = (self.worker.search, self.turn);
        let is_hasty = pace == Pace::Yielding;
        let trial = Trial {
            cancelled: self.cancelled,
            reference_timeout: entry.reference_timeout,
            ..Trial::PLAIN
        };
        let (Some(pacing), Some(gauge)) = (&search.pacing, search.source.gauge) else {
            return Some(search.judge.judge(input, trial));
        };
        let is_small = !search.strategy(strategy).demand().is_expensive();
        let pass_over = |is_postponed: bool| {
            if let (true, Naming::Index(index)) = (is_postponed, entry.naming) {
                let deal = &mut *locked(&search.deal);
                if is_small { &mut deal.postponed } else { &mut deal.postponed_large }
                    .push_back(index);
            }
            None
        };
        let load =
            &Load::new(search.source.problem.complexity(input).items(), gauge.measure(input));
        let luck = fingerprint as f64 / u64::MAX as f64;
        let chance = locked(pacing).chance(strategy, load);
        if (entry.need == Need::Optional || is_hasty) && luck > chance {
            return pass_over(is_hasty);
        }
        let (usual, is_required) =
            (locked(pacing).abandoning_timeout(), entry.need == Need::Required);
        let (timeout, may_wait) = match pace {
            Pace::Yielding => (locked(pacing).yielding_timeout(), true),
            Pace::Postponed => (usual, false),
            Pace::YieldingIfSlow if entry.makes_way && (is_required || usual.is_none()) => {
                (locked(pacing).postponing_timeout(), true)
            }
            _ if is_required => (None, false),
            Pace::YieldingIfSlow | Pace::Usual => (usual, false),
        };
        let timeout = timeout.map(|it| it.saturating_add(locked(pacing).restart()));
        let started = Instant::now();
        let is_given_up = AtomicBool::new(false);
        let cancelled = || {
            is_given_up.fetch_or(timeout.is_some_and(|it| started.elapsed() > it), Relaxed);
            is_given_up.load(Relaxed) || (self.cancelled)()
        };
        let is_too_late = || {
            let is_late = search.is_past_grace() && locked(&search.deal).cases > 0;
            is_given_up.fetch_or(is_late, Relaxed) || is_late
        };
        let trial = Trial { cancelled: &cancelled, is_too_late: &is_too_late, ..trial };
        let outcome = search.judge.judge(input, trial);
        let is_postponed = may_wait && is_given_up.load(Relaxed);
        if is_small && !is_hasty && !is_postponed {
            locked(pacing).charge(started.elapsed());
        }
        let is_uncompared = !search.is_answer_free
            && matches!(outcome, Ok(Outcome::Passed(Pass { compared: false, .. })));
        let was_in_vain = is_small && (is_uncompared || is_given_up.load(Relaxed));
        locked(pacing).note(strategy, load, started.elapsed(), was_in_vain);
        if let Ok(Outcome::Passed(Pass { time: Some(cpu), .. })) = outcome {
            locked(pacing).note_solution(load, cpu);
        }
        locked(pacing).has_stopped = is_given_up.load(Relaxed);
        if is_given_up.into_inner() { pass_over(is_postponed) } else { Some(outcome) }
    }

    fn fingerprint(&self, input: &I) -> u64 {
        let source = self.worker.search.source;
        match source.gauge {
            Some(gauge) => gauge.fingerprint(input),
            None => xxh3_64(source.problem.print(input).as_bytes()),
        }
    }

    /// The index where cases are counted, so that the number of jobs makes no difference.
    fn progress(&self, entry: Entry) -> u64 {
        match entry.naming {
            Naming::Index(index) if self.worker.search.is_counted() => index,
            _ => self.turn.position,
        }
    }

    fn record(
        &mut self,
        input: &I,
        entry: Entry,
        fingerprint: Option<u64>,
        result: Tested,
        pass: Option<Pass>,
    ) {
        let case = if let Naming::Index(index) = entry.naming { Some(index) } else { None };
        let is_at_limits = entry.is_at_limits && self.worker.search.meets_limits(input, case);
        let (source, log) = (self.worker.search.source, &mut *self.log);
        let items = source.problem.complexity(input).items();
        let landmark = pass.filter(|&pass| log.highs.raise(items, pass)).map(|pass| {
            let seconds = pass.time.map(|time| time.as_secs_f64());
            Box::new(Landmark { case, items, size: source.problem.describe_size(input), seconds })
        });
        let (shapes, measures) = (log.shapes.len(), log.measures.len());
        log.shapes.extend(source.problem.shapes(input));
        log.measures.extend(source.gauge.map_or(&[][..], |gauge| gauge.measure(input)));
        log.records.push(Record {
            position: self.turn.position,
            case,
            items,
            shapes: shapes..log.shapes.len(),
            measures: measures..log.measures.len(),
            landmark,
            fingerprint,
            answer: pass.and_then(|pass| pass.answer).map(|signature| signature.hash),
            is_at_limits,
            result,
        });
    }
}
