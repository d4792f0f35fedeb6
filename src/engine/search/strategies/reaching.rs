//! The reaching strategy: it finds the large inputs that are cheap for the reference, and has the
//! answers compared there. How long a reference takes may hang on the form of an input as much as on its
//! size, so each recipe goes up through the sizes on its own, for as long as its times allow.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use rand::Rng;

use super::table::Row;
use super::{Bench, Entry, Naming, Strategy};
use crate::Error;
use crate::base::draw;
use crate::engine::judge::ReferenceTimeout;
use crate::engine::search::cost::{RATIO, Trend, seconds};
use crate::engine::search::recipe::{Recipe, SizeBound};
use crate::engine::search::scheduler::Demand;
use crate::engine::search::source::{CaseSpec, Planner};

/// A recipe is given up if its answer at the next size, or at the last power of two, is foretold to
/// take longer.
const LONGEST_WAIT: Duration = Duration::from_secs(3);
/// The reference gets so many times what is foretold.
const LEEWAY: u32 = 3;
/// Fewer seconds than this are mostly noise.
const NOISE: f64 = 0.005;
/// Where no count is large, a number may be as large a size as this.
const USUAL_LIMIT: u64 = 200_000;
const SALT: u64 = 0x72_6561_6368;

pub struct Reaching<'a, I> {
    planner: &'a dyn Planner<I>,
    seed: u64,
    turns: AtomicU64,
    /// Until an answer at the limits does not come at once, no smaller size is tried first.
    is_quick: AtomicBool,
}

impl<'a, I> Reaching<'a, I> {
    pub fn new(planner: &'a dyn Planner<I>, seed: u64) -> Self {
        Self {
            planner,
            seed: seed ^ SALT,
            turns: AtomicU64::new(0),
            is_quick: AtomicBool::new(true),
        }
    }

    fn recipe(&self, turn: u64) -> Recipe {
        let (catalogue, rng) = (self.planner.catalogue(), &mut draw::stream(self.seed, 2 * turn));
        let extreme = &catalogue.extremes[turn as usize % catalogue.extremes.len()];
        match turn < catalogue.extremes.len() as u64 || rng.random() {
            true => extreme.clone(),
            false => catalogue.mutated(extreme, rng),
        }
    }

    /// What the case took beyond the quickest, if its answer was compared.
    fn compare(
        &self,
        (turn, recipe): (u64, &Recipe),
        bound: SizeBound,
        foretold: Option<Duration>,
        bench: &mut dyn Bench<I>,
    ) -> Result<Option<Duration>, Error> {
        let rng = &mut draw::stream(self.seed, 2 * turn + 1);
        let Some(input) = self.planner.make(CaseSpec::Recipe(recipe, bound), rng) else {
            return Ok(None);
        };
        if bench.is_over() || (foretold.is_none() && bench.fitting_part(&input).is_some()) {
            return Ok(None);
        }
        let route = || "a large input that the reference can answer".to_owned();
        let wait = foretold.map(|time| (time * LEEWAY).min(LONGEST_WAIT));
        let entry = Entry {
            reference_timeout: wait.map_or(ReferenceTimeout::Brief, ReferenceTimeout::Foretold),
            is_at_limits: !matches!(bound, SizeBound::Power(_)),
            ..Entry::new(Naming::Route(&route))
        };
        let (started, pass) = (Instant::now(), bench.judge(&input, entry)?);
        Ok(pass
            .filter(|pass| pass.compared)
            .map(|_| started.elapsed().saturating_sub(bench.quickest())))
    }
}

impl<I: Clone + Send + Sync> Strategy<I> for Reaching<'_, I> {
    fn row(&self) -> Row {
        Row::Reaching
    }

    fn demand(&self) -> Demand {
        Demand { keen_turns: 4, ..Demand::AT_LIMITS }
    }

    fn claim(&self) -> Option<u64> {
        Some(self.turns.fetch_add(1, Relaxed))
    }

    fn play(&self, turn: u64, bench: &mut dyn Bench<I>) -> Result<(), Error> {
        let case = (turn, &self.recipe(turn));
        let largest = Some(self.planner.largest_count())
            .filter(|&it| it > RATIO.pow(3))
            .unwrap_or(USUAL_LIMIT);
        let power = 1 << (largest - 2).ilog2();

        if self.is_quick.load(Relaxed) {
            let cap = if turn % 5 == 4 { power + 1 } else { largest };
            if self.compare(case, SizeBound::scaled(cap, largest), None, bench)?.is_some() {
                return Ok(());
            }
            self.is_quick.store(false, Relaxed);
        }
        let mut trend = Trend::new(NOISE);
        for cap in [power / RATIO / RATIO + 1, power / RATIO + 1, power + 1, largest] {
            let (bound, foretold) = (SizeBound::scaled(cap, largest), seconds(trend.forecast(cap)));
            if seconds(trend.forecast(cap.max(power))) > LONGEST_WAIT {
                break;
            }
            let Some(took) = self.compare(case, bound, Some(foretold), bench)? else { break };
            trend = trend.with(cap, took.as_secs_f64().max(NOISE / 2.0));
        }
        Ok(())
    }
}
