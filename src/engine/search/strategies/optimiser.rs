//! The one optimiser. It climbs over recipes below the limits, and takes those whose score grows
//! fastest to the limits. Each of the two has a share of its own.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::candidates::{Candidate, Candidates, Counts};
use super::objective::{Objective, Scores};
use super::table::{Family, Row};
use super::{Bench, Entry, Guided, Naming, Need, Strategy};
use crate::Error;
use crate::base::draw;
use crate::base::threads::locked;
use crate::engine::guide::Tracer;
use crate::engine::judge::ReferenceTimeout;
use crate::engine::search::climb::Climb;
use crate::engine::search::cost::{RATIO, Trend, scaled_up, seconds};
use crate::engine::search::recipe::Recipe;
use crate::engine::search::scheduler::{Cost, Demand, Outlook};
use crate::engine::search::source::{CaseSpec, Planner};

/// After a case this slow, a larger one is too expensive for a strategy of small cases.
const SLOW: Duration = Duration::from_millis(60);
/// A case foretold to take longer than this waits for the scheduler's word.
const LONG: Duration = Duration::from_secs(1);
/// An answer that grows with a lower power of the size has levelled off, as a remainder does.
const LEAST_GROWTH: f64 = 0.3;
const SALT: u64 = 0x63_6c69_6d62;

/// What an optimiser works with.
pub struct Means<'a, I> {
    pub planner: &'a dyn Planner<I>,
    pub tracer: Option<&'a dyn Tracer<I>>,
    /// It gets to see the cases.
    pub guided: Option<&'a Guided<'a, I>>,
    pub seed: u64,
    pub reference_timeout: ReferenceTimeout,
}

pub struct Optimiser<'a, I> {
    objective: Objective,
    means: Means<'a, I>,
    turns: AtomicU64,
    state: Mutex<State>,
    candidates: Mutex<Candidates<I>>,
}

/// The strategy of an optimiser's cases at the limits.
pub(in crate::engine::search) struct AtLimits<'a, I>(pub &'a Optimiser<'a, I>);

#[derive(Default)]
struct State {
    started: u64,
    /// The climbs that no job is busy with.
    waiting: Vec<Ascent>,
    /// For a cost, the part of each goal's score that even the least input has.
    floors: Vec<f64>,
    /// What the first case of a climb is foretold to take, while it waits for that.
    foretold: Option<Duration>,
}

/// A climb, and how far up the sizes it has come.
struct Ascent {
    number: u64,
    climb: Climb,
    /// How many climbing caps it has left behind.
    rung: usize,
    /// On this rung, each goal's score when it last rose.
    heights: Vec<f64>,
    /// What the case of its best recipe took.
    took: Duration,
}

/// The input at the limits that passed with the best score.
pub struct Optimum<I> {
    pub input: I,
    /// The power of the size that its score grows with, where that could be measured.
    pub growth: Option<f64>,
}

impl<'a, I: Clone + Send + Sync> Optimiser<'a, I> {
    pub fn new(objective: Objective, means: Means<'a, I>) -> Self {
        let means = Means { seed: means.seed ^ SALT ^ objective.family as u64, ..means };
        let (turns, state) = Default::default();
        Self { objective, means, turns, state, candidates: Mutex::new(Candidates::new()) }
    }

    /// The best of several optimisers of cost. Counted steps are exact where noise hides how time grows.
    pub fn optimum<'o>(all: impl Iterator<Item = &'o Self>) -> Option<Optimum<I>>
    where
        'a: 'o,
        I: 'o,
    {
        let bests = all.filter_map(|own| Some((own, locked(&own.candidates).best.clone()?)));
        let (own, (input, best)) =
            bests.max_by(|(_, a), (_, b)| a.1.promise.total_cmp(&b.1.promise))?;
        let steps = |cap: u64| {
            let trace =
                own.means.tracer?.trace(&own.make(best.climb, &best.recipe, cap)?, &|| false)?;
            (!trace.was_stopped).then(|| trace.steps.max(1) as f64)
        };
        let cap = Some(own.objective.largest / RATIO / RATIO).filter(|&cap| cap >= 16 * RATIO);
        let by_steps =
            cap.and_then(|cap| Some((steps(cap)? / steps(cap / RATIO)?).log(RATIO as f64)));
        Some(Optimum { input, growth: best.growth.into_iter().chain(by_steps).reduce(f64::max) })
    }

    fn is_traced(&self) -> bool {
        self.objective.family == Family::Steps
    }

    /// A climb's inputs share their random draws, so that only their shapes differ.
    fn make(&self, climb: u64, recipe: &Recipe, cap: u64) -> Option<I> {
        let spec = CaseSpec::Recipe(recipe, self.objective.bound(cap));
        self.means.planner.make(spec, &mut draw::stream(self.means.seed, 2 * climb))
    }

    /// `None` unless the input passed with a score.
    fn judge(
        &self,
        climb: u64,
        input: &I,
        cap: u64,
        bench: &mut dyn Bench<I>,
    ) -> Result<Option<Scores>, Error> {
        let objective = &self.objective;
        let route = || objective.route.to_owned();
        let is_timed = objective.family == Family::Slow && cap >= objective.climbing_caps[0];
        let is_large = is_timed || objective.caps().all(|own| cap > own);
        // So short an input is likely to be within the reference's reach.
        let is_short = is_large && objective.checking_caps.len() < 2 && !objective.is_cost();
        let entry = Entry {
            naming: Naming::Route(&route),
            reference_timeout: if is_short {
                ReferenceTimeout::Long
            } else {
                self.means.reference_timeout
            },
            is_at_limits: is_large && cap >= objective.largest,
            need: match climb {
                _ if is_large || objective.is_cost() => Need::Required,
                0 => Need::Wanted,
                _ => Need::Optional,
            },
            makes_way: !is_large,
        };
        let Some(pass) = bench.judge(input, entry)? else { return Ok(None) };
        self.means.guided.inspect(|guided| guided.notice(input, pass, None));
        Ok(objective.of_pass(pass, || bench.items(input)))
    }

    /// A recipe's input below the limits, with its scores above the floors.
    fn score(
        &self,
        (climb, recipe): (u64, &Recipe),
        cap: u64,
        bench: &mut dyn Bench<I>,
    ) -> Result<Option<(I, Scores)>, Error> {
        let Some(input) = self.make(climb, recipe, cap) else { return Ok(None) };
        let scores = match self.means.tracer.filter(|_| self.is_traced()) {
            Some(tracer) => {
                let Some(trace) = tracer.trace(&input, bench.cancelled()) else { return Ok(None) };
                bench.credit();
                if trace.has_crashed {
                    self.judge(climb, &input, cap, bench)?;
                }
                Some(Objective::of_trace(&trace))
            }
            None => self.judge(climb, &input, cap, bench)?,
        };
        let Some(mut scores) = scores else { return Ok(None) };
        let floors = &mut locked(&self.state).floors;
        floors.resize(self.objective.noise.len() * usize::from(self.objective.is_cost()), 0.0);
        for ((_, score), floor) in scores.iter_mut().zip(floors) {
            *floor = if cap == 1 { *score } else { floor.min(*score) };
            *score -= *floor;
        }
        Ok(Some((input, scores)))
    }

    fn next_ascent(&self) -> Ascent {
        let mut state = locked(&self.state);
        state.waiting.sort_by_key(|ascent| std::cmp::Reverse(ascent.number));
        state.waiting.pop().unwrap_or_else(|| {
            let (number, Objective { purpose, patience, .. }) = (state.started, &self.objective);
            state.started += 1;
            let rng = draw::stream(self.means.seed, 2 * number + 1);
            let climb = Climb::new(
                self.means.planner.catalogue(),
                (*purpose, patience * (1 + number.min(15) as u32)),
                number == 0,
                rng,
            );
            Ascent { number, climb, rung: 0, heights: Vec::new(), took: Duration::ZERO }
        })
    }

    /// What both programs will take at the first climbing cap, by two runs far below it. The smaller
    /// also gives the floors.
    fn foretell(&self, bench: &mut dyn Bench<I>) -> Result<Duration, Error> {
        let recipe = self.means.planner.catalogue().in_turn(self.objective.purpose, 0);
        self.score((0, &recipe), 1, bench)?;
        let (started, cap) = (Instant::now(), self.objective.climbing_caps[0] / (2 * RATIO));
        let scored = self.score((0, &recipe), cap, bench)?;
        // One that made way for small cases would have taken longer still.
        let time = scored.map_or(started.elapsed().as_secs_f64(), |(_, scores)| scores[0].1);
        Ok(scaled_up(seconds(time), 4 * RATIO))
    }

    /// Scores the climb's next recipe. Says whether the climb goes on.
    fn step(&self, ascent: &mut Ascent, bench: &mut dyn Bench<I>) -> Result<bool, Error> {
        let (objective, catalogue) = (&self.objective, self.means.planner.catalogue());
        let cap = objective.climbing_caps[ascent.rung];
        let Some(recipe) = ascent.climb.propose(catalogue) else {
            return self.ascend(ascent, bench);
        };
        let started = Instant::now();
        let (scored, took) = (self.score((ascent.number, &recipe), cap, bench)?, started.elapsed());
        let (input, scores) = scored.unzip();
        let scores = scores.unwrap_or_default();
        let rises =
            |goal: usize, new, old: f64| new > old * objective.margin + objective.noise[goal];
        let beats = |number, new, old| match objective.noise.get(number as usize) {
            Some(&noise) if noise > 0.0 => rises(number as usize, new, old),
            _ => new > old,
        };
        if ascent.climb.note(&recipe, &scores, beats) {
            ascent.took = took;
        } else if took > SLOW.max(ascent.took * RATIO as u32) {
            // The field drives the running time, and not the score.
            ascent.climb.pin();
        }
        if ascent.rung == 0 && scores.len() > objective.noise.len() {
            let counts = Counts::new(&scores[objective.noise.len()..], Objective::of_steps(cap));
            locked(&self.candidates).note_counts((ascent.number, &recipe), counts);
        }
        ascent.heights.resize(objective.noise.len(), f64::NEG_INFINITY);
        let goals = scores.iter().zip(&ascent.heights).enumerate();
        let risen = goals.filter(|&(goal, (new, &old))| rises(goal, new.1, old));
        let risen: Vec<(usize, f64)> = risen.map(|(goal, (new, _))| (goal, new.1)).collect();
        let Some(input) = input.filter(|_| !risen.is_empty()) else { return Ok(true) };
        risen.iter().for_each(|&(goal, score)| ascent.heights[goal] = score);
        ascent.climb.renew(catalogue);
        if cap >= objective.largest {
            let met =
                self.candidate((ascent.number, recipe), 0, self.trend(0).with(cap, scores[0].1));
            locked(&self.candidates).note_at_limits(input, met);
        } else if objective.is_cost() {
            // So few such cases fit in a search that it cannot wait for the end of the climb.
            self.nominate(ascent, recipe, &risen, bench)?;
        }
        Ok(true)
    }

    /// Takes a climb that is done at its cap to the next. Says whether there is one.
    fn ascend(&self, ascent: &mut Ascent, bench: &mut dyn Bench<I>) -> Result<bool, Error> {
        let Some(best) = ascent.climb.best().cloned() else { return Ok(false) };
        let Objective { climbing_caps, largest, .. } = &self.objective;
        if ascent.rung + 1 < climbing_caps.len() {
            let [cap, next] = [0, 1].map(|up| climbing_caps[ascent.rung + up] as f64);
            (ascent.rung, ascent.heights) = (ascent.rung + 1, Vec::new());
            ascent.climb.rescore(if self.objective.is_cost() { next / cap } else { 1.0 });
            return Ok(true);
        }
        if !self.objective.is_cost()
            && climbing_caps[ascent.rung] < *largest
            && ascent.heights[0] > 0.0
        {
            self.nominate(ascent, best, &[(0, ascent.heights[0])], bench)?;
        }
        Ok(false)
    }

    /// Sees how a recipe's scores for some goals grow, and puts it up for a run at the limits.
    fn nominate(
        &self,
        ascent: &Ascent,
        recipe: Recipe,
        goals: &[(usize, f64)],
        bench: &mut dyn Bench<I>,
    ) -> Result<(), Error> {
        let (cap, mut took) = (self.objective.climbing_caps[ascent.rung], ascent.took);
        let mut checks = Vec::new();
        for &other in &self.objective.checking_caps {
            let started = Instant::now();
            if bench.is_over() || (other > cap && took > SLOW) {
                break;
            }
            checks.extend(
                self.score((ascent.number, &recipe), other, bench)?.map(|it| (other, it.1)),
            );
            took = started.elapsed();
        }
        let candidate = |&(goal, score): &(usize, f64)| {
            let checked =
                |trend: Trend, (cap, scores): &(u64, Scores)| trend.with(*cap, scores[goal].1);
            let trend = checks.iter().fold(self.trend(goal), checked).with(cap, score);
            self.candidate((ascent.number, recipe.clone()), goal, trend)
        };
        let is_clear = |it: &&(usize, f64)| it.0 == 0 || it.1 > self.objective.noise[it.0];
        let best = goals
            .iter()
            .filter(is_clear)
            .map(candidate)
            .max_by(|a, b| a.promise.total_cmp(&b.promise));
        let grows = |it: &Candidate| {
            self.objective.is_cost() || it.growth.is_none_or(|it| it >= LEAST_GROWTH)
        };
        best.into_iter().filter(grows).for_each(|best| locked(&self.candidates).add(best));
        Ok(())
    }

    fn trend(&self, goal: usize) -> Trend {
        Trend::new(self.objective.noise[goal])
    }

    fn candidate(&self, (climb, recipe): (u64, Recipe), goal: usize, trend: Trend) -> Candidate {
        let (growth, promise) = (trend.power(), trend.forecast(self.objective.largest));
        Candidate { climb, recipe, goal, trend, growth, promise }
    }

    fn meet_limits(&self, candidate: Candidate, bench: &mut dyn Bench<I>) -> Result<(), Error> {
        let (Candidate { climb, recipe, growth, .. }, largest) =
            (candidate.clone(), self.objective.largest);
        let Some(input) = self.make(climb, &recipe, u64::MAX) else { return Ok(()) };
        if let Some(part) = bench.fitting_part(&input) {
            let cap = (largest as f64 * part) as u64;
            let Some(input) = self.make(climb, &recipe, cap) else { return Ok(()) };
            return self.judge(climb, &input, cap, bench).map(drop);
        }
        let Some(scores) = self.judge(climb, &input, u64::MAX, bench)? else { return Ok(()) };
        // Counted steps cannot be set beside a time.
        let (known, floor) = match self.is_traced() {
            true => (self.trend(0), None),
            false => (candidate.trend, locked(&self.state).floors.first().copied()),
        };
        let trend = known.with(largest, scores[0].1 - floor.unwrap_or(0.0));
        let met = self.candidate((climb, recipe), 0, trend);
        let growth = met.growth.or(growth.filter(|_| candidate.goal == 0));
        locked(&self.candidates)
            .note_at_limits(input, Candidate { growth, promise: scores[0].1, ..met });
        Ok(())
    }
}

impl<I: Clone + Send + Sync> Strategy<I> for Optimiser<'_, I> {
    fn row(&self) -> Row {
        Row::Climbing(self.objective.family)
    }

    fn demand(&self) -> Demand {
        match self.objective.family {
            Family::Slow if self.objective.checking_caps.is_empty() => Demand::AT_LIMITS,
            Family::Slow => Demand { cost: Cost::Scouting, keen_turns: 1, ..Demand::CHEAP },
            Family::Steps => Demand { follows_small: true, ..Demand::CHEAP },
            _ => Demand { keen_turns: 120, ..Demand::CHEAP },
        }
    }

    fn outlook(&self) -> Outlook {
        if self.is_traced() && !self.means.tracer.is_some_and(|tracer| tracer.is_ready()) {
            return Outlook::Idle;
        }
        locked(&self.state).foretold.map_or(Outlook::Usual, Outlook::Long)
    }

    fn claim(&self) -> Option<u64> {
        Some(self.turns.fetch_add(1, Relaxed))
    }

    fn play(&self, turn: u64, bench: &mut dyn Bench<I>) -> Result<(), Error> {
        locked(&self.state).foretold = None;
        if turn == 0 && self.objective.is_cost() && !self.objective.checking_caps.is_empty() {
            let foretold = self.foretell(bench)?;
            if foretold >= LONG || bench.is_over() {
                locked(&self.state).foretold = Some(foretold);
                return Ok(());
            }
        }
        let mut ascent = self.next_ascent();
        if self.step(&mut ascent, bench)? {
            locked(&self.state).waiting.push(ascent);
        }
        Ok(())
    }
}

impl<I: Clone + Send + Sync> Strategy<I> for AtLimits<'_, I> {
    fn row(&self) -> Row {
        Row::AtLimits(self.0.objective.family)
    }

    fn demand(&self) -> Demand {
        Demand { keen_turns: 2, follows_small: self.0.is_traced(), ..Demand::AT_LIMITS }
    }

    /// A candidate that stands out does not wait for its share.
    fn outlook(&self) -> Outlook {
        let candidates = locked(&self.0.candidates);
        match candidates.next() {
            None => Outlook::Idle,
            Some(next) if candidates.next_stands_out(self.0.objective.is_cost()) => {
                if next.grows_fast() {
                    Outlook::Urgent
                } else {
                    Outlook::Long(seconds(next.promise))
                }
            }
            Some(_) => Outlook::Usual,
        }
    }

    fn claim(&self) -> Option<u64> {
        Some(0)
    }

    fn play(&self, _: u64, bench: &mut dyn Bench<I>) -> Result<(), Error> {
        let next = locked(&self.0.candidates).take();
        next.map_or(Ok(()), |candidate| self.0.meet_limits(candidate, bench))
    }
}
