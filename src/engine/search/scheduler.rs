//! Shares out time among lanes, so that none starves another whatever its cases cost.

use std::time::Duration;

/// A lane of dear cases is not started on the first before the others have had this long.
const FIRST_DEAR_CASE: Duration = Duration::from_millis(60);
/// A case at the limits is guessed to cost so many times the dearest so far.
const DEARER: u32 = 6;
/// But never more than this part of the search, or it might not start at all.
const DEAREST_GUESS: f64 = 0.03;
/// The part of a search that its opening may have to itself.
const HEAD_START: f64 = 0.15;
/// The part of its share that a lane keeps while its cases test nothing new.
const FRUITLESS_SHARE: f64 = 0.05;
/// What a dear case is worth with no answer to compare.
const UNCOMPARED_WORTH: f64 = 0.7;
/// The part of a search that all dear cases together should stay within.
const DEAR_SHARE: f64 = 0.5;

/// What a lane asks for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Share {
    /// In percent, if every kind of lane were there.
    pub percent: u32,
    /// Its cases are large: slow even for a right program, and of use with no answer to compare.
    pub is_dear: bool,
    /// So many of its first cases are the likeliest to fail, and have a larger share.
    pub keen_turns: u64,
}

impl Share {
    pub const fn cheap(percent: u32) -> Self {
        Self { percent, is_dear: false, keen_turns: 0 }
    }

    pub const fn dear(percent: u32) -> Self {
        Self { percent, is_dear: true, keen_turns: 0 }
    }
}

/// The best that came of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fruit {
    Nothing,
    Uncompared,
    Compared,
}

/// Some turns of one lane.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    turns: u64,
    took: Duration,
    compared_turns: u64,
    compared: Duration,
    uncompared: Duration,
}

impl Tally {
    pub fn add(&mut self, took: Duration, fruit: Fruit) {
        self.turns += 1;
        self.took += took;
        match fruit {
            Fruit::Nothing => {}
            Fruit::Uncompared => self.uncompared += took,
            Fruit::Compared => {
                self.compared_turns += 1;
                self.compared += took;
            }
        }
    }

    fn mean(&self) -> Option<Duration> {
        (self.turns > 0).then(|| self.took.div_f64(self.turns as f64))
    }
}

/// What a lane has had.
#[derive(Clone, Debug)]
pub(super) struct Account {
    share: Share,
    had: Tally,
    running: u32,
    pub longest: Duration,
    pub is_closed: bool,
}

pub(super) struct Scheduler {
    pub accounts: Vec<Account>,
    /// The time of all jobs together.
    budget: Duration,
}

impl Account {
    pub fn mean(&self) -> Option<Duration> {
        self.had.mean()
    }

    /// Neither one slow case in vain nor many quick repeats should cost a lane its share, so it is
    /// judged by its turns or by its time, whichever is kinder.
    fn weight(&self) -> f64 {
        let Tally { turns, took, compared_turns, compared, uncompared } = self.had;
        let by_turns = (compared_turns + 4) as f64 / (turns + 4) as f64;
        let worth = if self.share.is_dear { UNCOMPARED_WORTH } else { 0.0 };
        let by_time = (compared + uncompared.mul_f64(worth)).div_duration_f64(took);
        let keen = if self.share.is_dear { 2.0 } else { 3.0 };
        let keenness = if turns < self.share.keen_turns { keen } else { 1.0 };
        keenness * f64::from(self.share.percent) / 100.0
            * by_turns.max(by_time).max(FRUITLESS_SHARE)
    }
}

impl Scheduler {
    pub fn new(shares: impl IntoIterator<Item = Share>, budget: Duration) -> Self {
        let account = |share| Account {
            share,
            had: Tally::default(),
            running: 0,
            longest: Duration::ZERO,
            is_closed: false,
        };
        Self { accounts: shares.into_iter().map(account).collect(), budget }
    }

    /// Whether a lane that goes first has cases left, and time for them.
    pub fn has_head_start(&self, lane: usize) -> bool {
        let account = &self.accounts[lane];
        !account.is_closed && account.had.took <= self.budget.mul_f64(HEAD_START)
    }

    pub fn longest(&self) -> Duration {
        self.accounts.iter().map(|account| account.longest).max().unwrap_or_default()
    }

    pub fn longest_cheap(&self) -> Duration {
        let cheap = self.accounts.iter().filter(|account| !account.share.is_dear);
        cheap.map(|account| account.longest).max().unwrap_or_default()
    }

    /// The lane that would have had the least for its share after one more case. One whose case
    /// would outlast the time `left`, or the share of dear cases, comes last.
    pub fn pick(&self, left: Duration) -> Option<usize> {
        let guess =
            FIRST_DEAR_CASE.max(self.longest() * DEARER).min(self.budget.mul_f64(DEAREST_GUESS));
        let fruitful = self.accounts.iter().filter(|account| account.had.compared_turns > 0);
        let least = fruitful.filter_map(Account::mean).min().unwrap_or_default();
        let dear = || self.accounts.iter().filter(|account| account.share.is_dear);
        let dearest = dear().map(|account| account.longest).max().unwrap_or_default();
        let promised: Duration = dear().map(|it| it.had.took + dearest * it.running).sum();
        let is_too_dear = promised + dearest > self.budget.mul_f64(DEAR_SHARE);
        let standing = |account: &Account| {
            let expected =
                account.mean().unwrap_or(if account.share.is_dear { guess } else { least });
            let due = account.had.took + expected * (account.running + 1);
            let is_last = expected > left || (account.share.is_dear && is_too_dear);
            (is_last, due.as_secs_f64() / account.weight())
        };
        let open = self.accounts.iter().enumerate().filter(|(_, account)| !account.is_closed);
        let standings = open.map(|(lane, account)| (lane, standing(account)));
        let (lane, _) =
            standings.min_by(|(_, a), (_, b)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?;
        Some(lane)
    }

    pub fn start(&mut self, lane: usize) {
        self.accounts[lane].running += 1;
    }

    /// Books what came of a start.
    pub fn book(&mut self, lane: usize, batch: Tally) {
        let Account { had, running, longest, .. } = &mut self.accounts[lane];
        *running -= 1;
        *longest = batch.mean().unwrap_or_default().max(*longest);
        had.turns += batch.turns;
        had.took += batch.took;
        had.compared_turns += batch.compared_turns;
        had.compared += batch.compared;
        had.uncompared += batch.uncompared;
    }
}

#[cfg(test)]
mod tests {
    use super::Fruit::*;
    use super::*;

    /// A lane's share, and the milliseconds and the fruit of its turns, which repeat.
    type Habit = (Share, &'static [(u64, Fruit)]);

    /// The tenths of a second that each lane gets of ten seconds.
    fn shared(lanes: &[Habit]) -> Vec<u128> {
        let budget = Duration::from_secs(10);
        let (mut scheduler, mut left) =
            (Scheduler::new(lanes.iter().map(|it| it.0), budget), budget);
        while !left.is_zero() {
            let lane = scheduler.pick(left).unwrap();
            scheduler.start(lane);
            let turn = scheduler.accounts[lane].had.turns as usize;
            let (millis, fruit) = lanes[lane].1[turn % lanes[lane].1.len()];
            let mut batch = Tally::default();
            batch.add(Duration::from_millis(millis), fruit);
            scheduler.book(lane, batch);
            left = left.saturating_sub(batch.took);
        }
        scheduler.accounts.iter().map(|account| account.had.took.as_millis() / 100).collect()
    }

    const QUICK: Habit = (Share::cheap(75), &[(1, Compared)]);

    #[test]
    fn time_follows_the_shares_whatever_a_case_costs() {
        assert_eq!(shared(&[QUICK, (Share::dear(25), &[(500, Compared)])]), [75, 25]);
        assert_eq!(shared(&[QUICK, (Share::dear(25), &[(4000, Compared)])]), [60, 40]);
    }

    #[test]
    fn dear_lanes_together_leave_half_the_time() {
        let dear: Habit = (Share::dear(25), &[(3000, Compared)]);
        assert_eq!(shared(&[QUICK, dear, dear, dear]), [70, 30, 0, 0]);
    }

    #[test]
    fn a_lane_that_tests_nothing_gives_way_but_is_not_starved() {
        for idle in [Share::cheap(75), Share::dear(75)] {
            assert_eq!(shared(&[QUICK, (idle, &[(1, Nothing)])]), [95, 4]);
        }
    }

    #[test]
    fn quick_repeats_cost_a_lane_nothing() {
        let repeating = &[(0, Nothing), (0, Nothing), (0, Nothing), (1, Compared)];
        assert_eq!(shared(&[QUICK, (Share::cheap(75), repeating)]), [50, 50]);
    }
}
