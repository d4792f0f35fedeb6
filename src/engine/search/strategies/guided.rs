//! The guided strategy: edits of inputs that gave a new kind of answer, took a new branch, or nearly
//! met a comparison.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rand::Rng;
use rand_chacha::ChaCha8Rng;

use super::table::Row;
use super::{Bench, Entry, Naming, Need, Strategy};
use crate::base::draw;
use crate::base::text::counted;
use crate::base::threads::locked;
use crate::engine::guide::cmplog::Cmplog;
use crate::engine::guide::recheck::RecheckQueue;
use crate::engine::guide::{Corpus, Dictionary, Kept, Lineage, Replies, Trace, Tracer};
use crate::engine::judge::{Pass, ReferenceTimeout};
use crate::engine::search::recipe::SizeBound;
use crate::engine::search::schedule;
use crate::engine::search::scheduler::Demand;
use crate::engine::search::source::Source;
use crate::{Error, Scale};

/// A larger input is slow to edit and to trace, and seldom has a reachable answer.
const MOST_EDITED_ITEMS: u64 = 3000;
/// In a larger numbered case, an edit would seldom hit what made its answer.
const MOST_NOTICED: u64 = 300;
/// Enough to halve a 64-bit range.
const MOST_HALVINGS: usize = 70;
/// When so many in a row land on one side, the other is a lone input and no region.
const MOST_ON_ONE_SIDE: i32 = 7;
const SLOW_MICROS: u64 = 20_000;
/// Sets this strategy's draws apart from those of the numbered cases.
const SALT: u64 = 0x6775_6964_6564;

/// The least time of any run, in microseconds. The edits of an input that is much slower would be
/// so too, and leave no time for the others'.
struct Pace(AtomicU64);

impl Pace {
    fn new() -> Self {
        Self(AtomicU64::new(u64::MAX))
    }

    fn is_quick(&self, took: Duration) -> bool {
        let micros = took.as_micros() as u64;
        micros <= 4 * self.0.fetch_min(micros, Relaxed).min(micros) + SLOW_MICROS
    }
}

struct Watched {
    trace: Trace,
    is_news: bool,
    is_quick: bool,
}

/// How an input was made from the one before.
#[derive(Clone, Copy)]
enum Step {
    Random,
    Aimed,
    Doubted,
    Bordering,
}

pub struct Guided<'a, I> {
    source: Source<'a, I>,
    tracer: Option<&'a dyn Tracer<I>>,
    pub(super) dictionary: Dictionary,
    seed: u64,
    turns: AtomicU64,
    plain_pace: Pace,
    traced_pace: Pace,
    corpus: Mutex<Corpus<I>>,
    rechecks: Mutex<RecheckQueue<I>>,
    replies: Mutex<Replies<I>>,
    /// Kept inputs that the instrumented build has yet to see.
    untraced: Mutex<Vec<Arc<Kept<I>>>>,
}

impl<'a, I: Clone + Send + Sync> Guided<'a, I> {
    pub fn new(
        source: Source<'a, I>,
        tracer: Option<&'a dyn Tracer<I>>,
        dictionary: Dictionary,
        seed: u64,
    ) -> Self {
        let (corpus, replies, untraced) = Default::default();
        Self {
            source,
            tracer,
            dictionary,
            seed,
            turns: AtomicU64::new(0),
            plain_pace: Pace::new(),
            traced_pace: Pace::new(),
            corpus,
            rechecks: Mutex::new(RecheckQueue::new()),
            replies,
            untraced,
        }
    }

    /// Keeps a sample, a stored test, or an input that an earlier run learnt from.
    pub fn adopt(&self, input: I) {
        let kept = self.keep(input, Lineage { is_stored: true, ..Lineage::default() });
        if kept.items <= MOST_EDITED_ITEMS {
            locked(&self.corpus).add_stored(Arc::clone(&kept));
            locked(&self.untraced).push(kept);
        }
    }

    /// What a later run could start from, the smallest first.
    pub fn learnt(&self) -> Vec<Arc<Kept<I>>> {
        locked(&self.corpus).inputs()
    }

    /// Looks at another strategy's case that has passed.
    pub(super) fn notice(&self, input: &I, pass: Pass, case: Option<u64>) {
        let lineage = Lineage { case, ..Lineage::default() };
        self.doubt(input, pass, lineage);
        if pass.answer.is_some() && self.items(input) <= MOST_NOTICED {
            self.note_answer(input, pass, lineage);
            self.note_reply(input, pass, lineage);
        }
    }

    fn doubt(&self, input: &I, pass: Pass, lineage: Lineage) {
        let Some(number) = pass.answer.and_then(|signature| signature.number) else { return };
        if self.items(input) <= MOST_EDITED_ITEMS {
            locked(&self.rechecks)
                .note(number, pass.compared, || self.keep(input.clone(), lineage));
        }
    }

    fn note_reply(&self, input: &I, pass: Pass, lineage: Lineage) {
        if let Some(signature) = pass.answer.filter(|_| pass.compared && self.is_quick(pass)) {
            locked(&self.replies).note(signature.reply, || self.keep(input.clone(), lineage));
        }
    }

    fn note_answer(&self, input: &I, pass: Pass, lineage: Lineage) {
        let Some(signature) = pass.answer.filter(|_| self.items(input) <= MOST_EDITED_ITEMS) else {
            return;
        };
        if !self.is_quick(pass) {
            return;
        }
        let keep = || self.keep(input.clone(), lineage);
        if locked(&self.corpus).add_answer(signature, self.items(input), keep)
            && self.tracer.is_some()
            && lineage.edits == 0
        {
            let mut untraced = locked(&self.untraced);
            if untraced.len() < MOST_EDITED_ITEMS as usize {
                untraced.push(keep());
            }
        }
    }

    fn is_quick(&self, pass: Pass) -> bool {
        self.plain_pace.is_quick(pass.time.unwrap_or_default())
    }

    fn items(&self, input: &I) -> u64 {
        self.source.problem.complexity(input).items()
    }

    fn keep(&self, input: I, lineage: Lineage) -> Arc<Kept<I>> {
        Arc::new(Kept { items: self.items(&input), input, lineage })
    }

    /// Has the instrumented build run an input, if there is one yet.
    fn watch(&self, kept: &Arc<Kept<I>>, bench: &dyn Bench<I>) -> Option<Watched> {
        let started = Instant::now();
        let trace = self.tracer?.trace(&kept.input, bench.cancelled())?;
        let is_quick = self.traced_pace.is_quick(started.elapsed()) && !trace.was_stopped;
        let is_news = is_quick && locked(&self.corpus).add_trace(&trace, kept);
        Some(Watched { trace, is_news, is_quick })
    }

    fn judge(
        &self,
        kept: &Kept<I>,
        step: Step,
        bench: &mut dyn Bench<I>,
    ) -> Result<Option<Pass>, Error> {
        let (last_step, need) = match step {
            Step::Random => ("made at random", Need::Optional),
            Step::Doubted => ("making the answer negative", Need::Required),
            Step::Bordering => ("made to lie between two replies", Need::Optional),
            Step::Aimed => ("made to meet a comparison in the solution", Need::Required),
        };
        let Lineage { case, is_stored, edits } = kept.lineage;
        let route = || {
            let start = match case {
                Some(case) => format!("case {case}"),
                None if is_stored => "a stored input".to_owned(),
                None => "a generated input".to_owned(),
            };
            match edits {
                0 => format!("{start} of the guided search"),
                _ => {
                    format!("{} from {start}, the last {last_step}", counted(edits.into(), "edit"))
                }
            }
        };
        let reference_timeout =
            if let Step::Doubted = step { ReferenceTimeout::Long } else { ReferenceTimeout::Brief };
        let naming = case.filter(|_| edits == 0).map_or(Naming::Route(&route), Naming::Index);
        // A short input that is slow may be the one value that hangs, and may not come again.
        let makes_way = need == Need::Optional && kept.items > MOST_NOTICED;
        let entry = Entry { need, reference_timeout, makes_way, ..Entry::new(naming) };
        let pass = bench.judge(&kept.input, entry)?;
        if let Some(pass) =
            pass.filter(|pass| pass.compared || reference_timeout == ReferenceTimeout::Brief)
        {
            self.doubt(&kept.input, pass, kept.lineage);
            self.note_answer(&kept.input, pass, kept.lineage);
        }
        Ok(pass)
    }

    /// Goes after one comparison. Says whether there was one to go after.
    fn cmplog(&self, rng: &mut ChaCha8Rng, bench: &mut dyn Bench<I>) -> Result<bool, Error> {
        let quarry = locked(&self.corpus).quarry(rng);
        let (Some(editor), Some((site, start))) = (self.source.editor, quarry) else {
            return Ok(false);
        };
        // A small change first frees values that the closest input so far has pinned.
        let shaken = rng
            .random_ratio(1, 3)
            .then(|| editor.edit(&start.input, &start.input, &self.dictionary, rng));
        let mut lineage = start.lineage;
        let mut result = Ok(());
        let mut probe = |input: &I| {
            lineage.edits = lineage.edits.saturating_add(1);
            let kept = self.keep(input.clone(), lineage);
            if bench.is_over() || result.is_err() || kept.items > MOST_EDITED_ITEMS {
                return None;
            }
            let Watched { trace, is_news, is_quick } = self.watch(&kept, bench)?;
            let closest = trace.closest(site).cloned();
            if is_news || closest.as_ref().is_some_and(|operands| operands.gap() == 0) {
                result = self.judge(&kept, Step::Aimed, bench).map(drop);
            }
            if !is_quick {
                locked(&self.corpus).shun(site);
            }
            closest.filter(|_| is_quick)
        };
        let input = shaken.flatten().unwrap_or_else(|| start.input.clone());
        if let Some(operands) = probe(&input) {
            Cmplog { editor, probe: &mut probe, rng }.run(&input, &operands);
        }
        result.map(|()| true)
    }

    /// Closes in on where the reply changes. Says whether there was a way to try.
    fn seek_border(&self, rng: &mut ChaCha8Rng, bench: &mut dyn Bench<I>) -> Result<bool, Error> {
        let holds_tests = self.source.planner.is_some_and(|it| it.holds_tests());
        let start = locked(&self.replies).pick(rng).filter(|_| !holds_tests);
        let (Some(editor), Some((reply, start))) = (self.source.editor, start) else {
            return Ok(false);
        };
        let (mut near, mut far, mut lineage) = (start.input.clone(), None, start.lineage);
        let mut streak = 0i32;
        for _ in 0..MOST_HALVINGS {
            let next = match &far {
                None => editor.redraw(&near, rng),
                Some(far) => editor.halve(&near, far, rng),
            };
            let is_done = streak.abs() >= MOST_ON_ONE_SIDE || bench.is_over();
            let Some(next) = next.filter(|_| !is_done) else { break };
            lineage.edits = lineage.edits.saturating_add(1);
            let pass = self.judge(&self.keep(next.clone(), lineage), Step::Bordering, bench)?;
            match pass.filter(|&pass| self.is_quick(pass)).and_then(|pass| pass.answer) {
                Some(signature) if signature.reply != reply => {
                    (far, streak) = (Some(next), streak.max(0) + 1)
                }
                Some(_) if far.is_some() => (near, streak) = (next, streak.min(0) - 1),
                _ => break,
            }
        }
        Ok(true)
    }

    /// Waits longer for the right answer to a doubtful input. Says whether there was one.
    fn recheck(&self, bench: &mut dyn Bench<I>) -> Result<bool, Error> {
        let Some(kept) = locked(&self.rechecks).next() else { return Ok(false) };
        let started = Instant::now();
        self.judge(&kept, Step::Doubted, bench)?;
        locked(&self.rechecks).charge(started.elapsed());
        Ok(true)
    }

    /// An edit of a kept input, or now and then a new one.
    fn candidate(&self, rng: &mut ChaCha8Rng) -> Result<Option<Arc<Kept<I>>>, Error> {
        let parents = {
            let mut corpus = locked(&self.corpus);
            corpus.pick(rng).zip(corpus.pick(rng)).filter(|_| !rng.random_ratio(1, 8))
        };
        let (Some(editor), Some((parent, other))) = (self.source.editor, parents) else {
            let scale = Scale::within(1 << rng.random_range(1..=5));
            let planner = self.source.planner.filter(|_| rng.random_ratio(1, 3));
            let extreme = planner
                .and_then(|it| schedule::shaped(it, SizeBound::Count(4 * scale.reach()), rng));
            let input =
                extreme.map_or_else(|| schedule::generate(self.source.problem, scale, rng), Ok)?;
            return Ok(Some(self.keep(input, Lineage::default())));
        };
        let lineage = Lineage { edits: parent.lineage.edits.saturating_add(1), ..parent.lineage };
        let mut dictionary = self.dictionary.clone();
        dictionary.numbers.extend(locked(&self.corpus).constants());
        let edited = editor.edit(&parent.input, &other.input, &dictionary, rng);
        Ok(edited.map(|input| self.keep(input, lineage)))
    }
}

impl<I: Clone + Send + Sync> Strategy<I> for Guided<'_, I> {
    fn row(&self) -> Row {
        if self.source.editor.is_some() { Row::Guided } else { Row::Tracing }
    }

    fn demand(&self) -> Demand {
        Demand::CHEAP
    }

    fn claim(&self) -> Option<u64> {
        Some(self.turns.fetch_add(1, Relaxed))
    }

    fn play(&self, turn: u64, bench: &mut dyn Bench<I>) -> Result<(), Error> {
        let mut rng = draw::stream(self.seed ^ SALT, turn);
        let waiting = locked(&self.untraced).pop();
        if let Some(kept) = waiting.filter(|kept| self.watch(kept, bench).is_none()) {
            locked(&self.untraced).push(kept);
        }
        if self.recheck(bench)? {
            return Ok(());
        }
        if rng.random_ratio(1, 5) && self.seek_border(&mut rng, bench)? {
            return Ok(());
        }
        if rng.random_ratio(1, 4) && self.cmplog(&mut rng, bench)? {
            return Ok(());
        }
        let Some(kept) = self.candidate(&mut rng)? else { return Ok(()) };
        let pass = self.judge(&kept, Step::Random, bench)?;
        if let Some(pass) = pass.filter(|_| kept.items <= MOST_NOTICED) {
            self.note_reply(&kept.input, pass, kept.lineage);
        }
        if pass.is_some_and(|pass| self.is_quick(pass))
            && kept.items <= MOST_EDITED_ITEMS
            && !bench.is_over()
        {
            self.watch(&kept, bench);
        }
        Ok(())
    }
}
