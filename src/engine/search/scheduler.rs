//! Shares out time among lanes, so that none starves another whatever its cases cost.

use std::time::Duration;

/// A lane of dear cases is not started on the first before the others have had this long.
const FIRST_DEAR_CASE: Duration = Duration::from_millis(60);
/// A case at the limits is guessed to cost so many times the dearest so far.
const DEARER: u32 = 6;
/// Whatever it is guessed to cost, it starts within this part of the search.
const LATEST_START: f64 = 0.2;
/// The part of a search that its opening may have to itself.
const HEAD_START: f64 = 0.15;
/// The part of its share that a lane keeps while its cases test nothing new.
const FRUITLESS_SHARE: f64 = 0.1;

/// What a lane asks for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Share {
    /// In percent, if every kind of lane were there.
    pub percent: u32,
    /// Its cases are large: slow even for a right program, and of use with no answer to compare.
    pub is_dear: bool,
}

/// What a lane has had.
#[derive(Clone, Debug)]
pub(super) struct Account {
    share: Share,
    spent: Duration,
    turns: u64,
    fruitful: u64,
    running: u32,
    pub longest: Duration,
    pub is_closed: bool,
}

pub(super) struct Scheduler {
    pub accounts: Vec<Account>,
    budget: Duration,
}

impl Account {
    pub fn mean(&self) -> Option<Duration> {
        (self.turns > 0).then(|| self.spent.div_f64(self.turns as f64))
    }

    fn weight(&self) -> f64 {
        let fruitful = (self.fruitful + 4) as f64 / (self.turns + 4) as f64;
        let floor = if self.share.is_dear { 0.7 } else { FRUITLESS_SHARE };
        f64::from(self.share.percent) / 100.0 * fruitful.max(floor)
    }
}

impl Scheduler {
    pub fn new(shares: impl IntoIterator<Item = Share>, budget: Duration) -> Self {
        let account = |share| Account {
            share,
            spent: Duration::ZERO,
            turns: 0,
            fruitful: 0,
            running: 0,
            longest: Duration::ZERO,
            is_closed: false,
        };
        Self { accounts: shares.into_iter().map(account).collect(), budget }
    }

    /// Whether a lane that goes first has cases left, and time for them.
    pub fn has_head_start(&self, lane: usize) -> bool {
        let account = &self.accounts[lane];
        !account.is_closed && account.spent <= self.budget.mul_f64(HEAD_START)
    }

    pub fn longest(&self) -> Duration {
        self.accounts.iter().map(|account| account.longest).max().unwrap_or_default()
    }

    /// The lane that would have had the least for its share after one more case. One whose case
    /// would outlast the time `left` comes last.
    pub fn pick(&self, left: Duration) -> Option<usize> {
        let guess = FIRST_DEAR_CASE.max(self.longest() * DEARER);
        let standing = |account: &Account| {
            let expected = account.mean().unwrap_or_else(|| match account.share.is_dear {
                true => guess.min(self.budget.mul_f64(LATEST_START * account.weight())),
                false => Duration::ZERO,
            });
            let due = account.spent + expected * (account.running + 1);
            (expected > left, due.as_secs_f64() / account.weight())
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

    /// Books what came of a start: so many turns, of which so many compared a new input.
    pub fn book(&mut self, lane: usize, took: Duration, turns: u64, fruitful: u64) {
        let account = &mut self.accounts[lane];
        account.running -= 1;
        account.spent += took;
        account.turns += turns;
        account.fruitful += fruitful;
        account.longest = account.longest.max(took.div_f64(turns.max(1) as f64));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The milliseconds that each lane gets of ten seconds, given its case's cost and use.
    fn shared(lanes: &[(u32, u64, bool)]) -> Vec<u128> {
        let budget = Duration::from_secs(10);
        let shares = lanes.iter().map(|&(percent, cost, _)| Share { percent, is_dear: cost > 100 });
        let (mut scheduler, mut left) = (Scheduler::new(shares, budget), budget);
        while !left.is_zero() {
            let lane = scheduler.pick(left).unwrap();
            scheduler.start(lane);
            let took = Duration::from_millis(lanes[lane].1);
            scheduler.book(lane, took, 1, lanes[lane].2.into());
            left = left.saturating_sub(took);
        }
        scheduler.accounts.iter().map(|account| account.spent.as_millis()).collect()
    }

    #[test]
    fn time_follows_the_shares_whatever_a_case_costs() {
        assert_eq!(shared(&[(75, 1, true), (25, 500, true)]), [8000, 2000]);
        assert_eq!(shared(&[(75, 1, true), (25, 4000, true)]), [6000, 4000]);
    }

    #[test]
    fn a_lane_that_compares_nothing_gives_way_but_is_not_starved() {
        let [useful, idle] = shared(&[(50, 1, true), (50, 1, false)])[..] else { unreachable!() };
        assert_eq!((useful / 100, idle / 100), (90, 9));
    }
}
