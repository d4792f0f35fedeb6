//! The inputs that are worth editing: each showed something that none before it had.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rand::Rng;
use rand_chacha::ChaCha8Rng;

use super::{Operands, OutputSignature, Site, Trace};

/// Bounds on what is remembered, so that memory stays flat over a long run.
const MOST_ANSWER_KINDS: usize = 400;
const MOST_STORED: usize = 300;
const MOST_BRANCHES: usize = 4000;
const MOST_SITES: usize = 2000;
const MOST_CMPLOG_RUNS: u32 = 1 << 20;
/// Inputs of this many items and more count as being of one size.
const LARGEST_SIZE_CLASS: u64 = 32;
/// Sideways moves do not grow an input past this.
const MOST_LEVEL_ITEMS: u64 = 200;

/// Where a kept input comes from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lineage {
    /// The numbered case that it started as, if it did.
    pub case: Option<u64>,
    pub is_stored: bool,
    pub edits: u32,
}

pub struct Kept<I> {
    pub input: I,
    pub items: u64,
    pub lineage: Lineage,
}

/// Why an input is kept. Each reason holds one input, so a better one takes its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    Stored(usize),
    /// A kind of answer, to inputs of about one size. Edits of the smallest alone would be trifles.
    Answer(u64, u32),
    LargestAnswer,
    LeastAnswer,
    /// With the length in bits of how often it was taken.
    Branch(Site, u32),
    Closest(Site),
}

struct Slot<I> {
    kept: Arc<Kept<I>>,
    picks: u32,
    /// How many inputs have had this reason.
    meetings: u32,
}

/// What has been seen at one comparison.
struct Contest {
    /// The least distance between its sides.
    distance: u128,
    /// Whether the first side has been less, equal and greater.
    outcomes: [bool; 3],
    /// Each side's value, while it has never had another.
    steady: [Option<i128>; 2],
    cmplog_runs: u32,
}

pub(crate) struct Corpus<I> {
    slots: BTreeMap<Reason, Slot<I>>,
    contests: BTreeMap<Site, Contest>,
    stored: usize,
    answer_kinds: usize,
    branches: usize,
    answer_range: Option<(f64, f64)>,
}

impl<I> Default for Corpus<I> {
    fn default() -> Self {
        Self {
            slots: BTreeMap::new(),
            contests: BTreeMap::new(),
            stored: 0,
            answer_kinds: 0,
            branches: 0,
            answer_range: None,
        }
    }
}

impl<I> Corpus<I> {
    pub fn add_stored(&mut self, kept: Arc<Kept<I>>) {
        self.stored += 1;
        self.hold(Reason::Stored(self.stored % MOST_STORED), kept);
    }

    /// Keeps the input that `keep` gives if its answer is news, and says whether it is.
    pub fn add_answer(
        &mut self,
        signature: OutputSignature,
        items: u64,
        keep: impl Fn() -> Arc<Kept<I>>,
    ) -> bool {
        let mut reasons = Vec::new();
        let answer = Reason::Answer(signature.kind, items.clamp(1, LARGEST_SIZE_CLASS).ilog2());
        match self.slots.get_mut(&answer) {
            Some(slot) => {
                slot.meetings += 1;
                // A rare answer's neighbours are explored by moving among its inputs.
                let moves = slot.meetings.is_power_of_two() || slot.picks > slot.meetings;
                if 2 * items <= slot.kept.items || (moves && items <= 2 * slot.kept.items) {
                    slot.kept = keep();
                }
            }
            None if self.answer_kinds < MOST_ANSWER_KINDS => {
                self.answer_kinds += 1;
                reasons.push(answer);
            }
            None => {}
        }
        if let Some(number) = signature.number {
            let (least, largest) = self.answer_range.get_or_insert((number, number));
            reasons.extend((number < *least).then_some(Reason::LeastAnswer));
            reasons.extend((number > *largest).then_some(Reason::LargestAnswer));
            // Moving sideways gets a climb off a plateau.
            let is_level = number == *largest && items <= MOST_LEVEL_ITEMS;
            if let Some(slot) = self.slots.get_mut(&Reason::LargestAnswer).filter(|_| is_level) {
                slot.kept = keep();
            }
            (*least, *largest) = (least.min(number), largest.max(number));
        }
        reasons.iter().for_each(|&reason| self.hold(reason, keep()));
        !reasons.is_empty()
    }

    /// Keeps an input for each new branch and closer comparison, and says whether it had any.
    pub fn add_trace(&mut self, trace: &Trace, kept: &Arc<Kept<I>>) -> bool {
        let mut is_news = false;
        for &(site, count) in &trace.branches {
            let reason = Reason::Branch(site, (count.max(1).ilog2()).min(7));
            match self.slots.get_mut(&reason) {
                Some(slot) => {
                    slot.meetings = slot.meetings.saturating_add(1);
                    if kept.items < slot.kept.items {
                        slot.kept = Arc::clone(kept);
                    }
                }
                None if self.branches < MOST_BRANCHES => {
                    (self.branches, is_news) = (self.branches + 1, true);
                    self.hold(reason, Arc::clone(kept));
                }
                None => {}
            }
        }
        for (site, operands) in &trace.comparisons {
            is_news |= self.add_comparison(*site, operands, kept);
        }
        is_news
    }

    fn add_comparison(&mut self, site: Site, operands: &Operands, kept: &Arc<Kept<I>>) -> bool {
        if self.contests.len() >= MOST_SITES && !self.contests.contains_key(&site) {
            return false;
        }
        let (gap, is_text) = (operands.gap(), matches!(operands, Operands::Texts(..)));
        let sides = match *operands {
            Operands::Numbers(left, right) => [Some(left), Some(right)],
            Operands::Texts(..) => [None; 2],
        };
        let outcomes = [is_text, false, is_text];
        let fresh = Contest { distance: u128::MAX, outcomes, steady: sides, cmplog_runs: 0 };
        let contest = self.contests.entry(site).or_insert(fresh);
        contest.steady =
            [0, 1].map(|side| contest.steady[side].filter(|&it| Some(it) == sides[side]));
        let distance = gap.unsigned_abs();
        let is_new_outcome =
            !std::mem::replace(&mut contest.outcomes[(gap.signum() + 1) as usize], true);
        let is_closer = distance < contest.distance;
        // Moving sideways gets a climb off a plateau.
        let is_level = distance == contest.distance && distance > 0;
        if is_closer {
            contest.cmplog_runs /= 2;
            contest.distance = distance;
            self.hold(Reason::Closest(site), Arc::clone(kept));
        } else if let Some(slot) = self.slots.get_mut(&Reason::Closest(site)).filter(|_| is_level) {
            slot.meetings = slot.meetings.saturating_add(1);
            if kept.items <= slot.kept.items + 4 {
                slot.kept = Arc::clone(kept);
            }
        }
        is_closer || is_new_outcome
    }

    fn hold(&mut self, reason: Reason, kept: Arc<Kept<I>>) {
        self.slots.insert(reason, Slot { kept, picks: 0, meetings: 1 });
    }

    /// An input to edit. Those whose reason is rare, or new, come more often.
    pub fn pick(&mut self, rng: &mut ChaCha8Rng) -> Option<Arc<Kept<I>>> {
        let contests = &self.contests;
        let weight = |reason: &Reason, slot: &Slot<I>| {
            let worth = match reason {
                Reason::Closest(site) if contests[site].distance == 0 => 0.3,
                Reason::Closest(_) | Reason::Stored(_) => 2.0,
                Reason::Branch(_, 1..) => 0.3,
                Reason::Branch(..) | Reason::Answer(..) => 1.0,
                Reason::LargestAnswer | Reason::LeastAnswer => 4.0,
            };
            worth / (f64::from(slot.meetings).sqrt() * f64::from(slot.picks + 8))
        };
        let total: f64 = self.slots.iter().map(|(reason, slot)| weight(reason, slot)).sum();
        let mut ticket = rng.random::<f64>() * total;
        let (_, slot) = self.slots.iter_mut().find(|(reason, slot)| {
            ticket -= weight(reason, slot);
            ticket <= 0.0
        })?;
        slot.picks = slot.picks.saturating_add(1).min(u32::MAX - 8);
        Some(Arc::clone(&slot.kept))
    }

    /// A comparison that has never come out some way, and the input that came closest to it.
    pub fn quarry(&mut self, rng: &mut ChaCha8Rng) -> Option<(Site, Arc<Kept<I>>)> {
        let open = self.contests.iter_mut().filter(|(_, it)| it.outcomes.contains(&false));
        // Most that only ever touch are the bounds of loops, which cannot be passed.
        let effort = |it: &Contest| match it.distance {
            0 => 12 * (it.cmplog_runs + 1),
            1 | 2 => 2 * (it.cmplog_runs + 1),
            _ => it.cmplog_runs + 1,
        };
        let (&site, contest) = open.min_by_key(|(_, it)| (effort(it), rng.random::<u32>()))?;
        contest.cmplog_runs = (contest.cmplog_runs + 1).min(MOST_CMPLOG_RUNS);
        Some((site, Arc::clone(&self.slots.get(&Reason::Closest(site))?.kept)))
    }

    /// The numbers that the program always compares with. It may have worked them out, so that its
    /// source does not hold them.
    pub fn constants(&self) -> BTreeSet<i128> {
        self.contests.values().flat_map(|contest| contest.steady).flatten().collect()
    }

    /// Puts off a comparison whose cmplog run has led to a slow input, as a loop's bound does.
    pub fn shun(&mut self, site: Site) {
        self.contests
            .entry(site)
            .and_modify(|it| it.cmplog_runs = (4 * it.cmplog_runs + 16).min(MOST_CMPLOG_RUNS));
    }

    /// Every input that is kept, once each.
    pub fn inputs(&self) -> Vec<Arc<Kept<I>>> {
        let mut all: Vec<_> = self.slots.values().map(|slot| Arc::clone(&slot.kept)).collect();
        all.sort_by_key(|kept| (kept.items, Arc::as_ptr(kept)));
        all.dedup_by(|a, b| Arc::ptr_eq(a, b));
        all
    }
}
