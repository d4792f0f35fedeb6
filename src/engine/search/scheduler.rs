//! Shares out time among strategies, so that none starves another whatever its cases cost.

use std::time::Duration;

use super::cost::{RATIO, scaled_up};

/// A strategy of expensive cases is not started on the first before the others have had this long.
const FIRST_EXPENSIVE_CASE: Duration = Duration::from_millis(60);
/// The first case at the limits is started with at least so many times its forecast left.
const LEEWAY: f64 = 1.25;
/// Where fewer cases than this fit in the search, broad ones have a larger share, up to so many
/// times their own.
const AMPLE_CASES: f64 = 384.0;
const BROAD_WORTH: f64 = 6.0;
/// The part of a search that its opening may have to itself. Where cases are scarce it has
/// less, after so many turns.
const HEAD_START: f64 = 0.15;
const SHORT_HEAD_START: u64 = 4;
/// An expensive case that would take more than that waits until small ones have had this part, or
/// this long.
const SMALL_FIRST: f64 = 0.35;
const LONGEST_SMALL_FIRST: Duration = Duration::from_secs(4);
/// For each so many small cases that pass, a strategy that follows them has its share once, up to so
/// many times: the more pass, the likelier it is that a fault needs a large input.
const CONVINCING_CASES: f64 = 500.0;
const FOLLOWING_WORTH: f64 = 2.5;
/// The part of its share that a strategy keeps while its cases test nothing new.
const UNREWARDED_SHARE: f64 = 0.05;
/// What an expensive case is worth with no answer to compare.
const UNCOMPARED_WORTH: f64 = 0.7;
/// The part of a search that all expensive cases together should stay within.
const EXPENSIVE_SHARE: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cost {
    Cheap,
    /// Large: slow even for a right program, and of use with no answer to compare.
    Expensive,
    /// Expensive, and at a part of the limits. The first tells what the limits will cost, and whether the
    /// reference is worth waiting for there.
    Scouting,
    AtLimits,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Overdue,
    Usual,
    Last,
}

/// What a strategy knows of its next turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outlook {
    /// It has no case to play now.
    Idle,
    Usual,
    /// It has put off a case that is foretold to take this long.
    Long(Duration),
    /// Its next case is likely to fail.
    Urgent,
}

/// What a strategy's cases are like.
#[derive(Clone, Copy, Debug)]
pub(super) struct Demand {
    pub cost: Cost,
    /// One of its cases tries much of a program, and is unlikely to be slow.
    pub is_broad: bool,
    /// So many of its first cases are the likeliest to fail, and have a larger share.
    pub keen_turns: u64,
    /// Its cases are about what happens on large inputs, so they wait for the small ones.
    pub follows_small: bool,
}

impl Demand {
    pub const CHEAP: Self =
        Self { cost: Cost::Cheap, is_broad: false, keen_turns: 0, follows_small: false };
    pub const EXPENSIVE: Self = Self { cost: Cost::Expensive, ..Self::CHEAP };
    pub const AT_LIMITS: Self = Self { cost: Cost::AtLimits, ..Self::CHEAP };

    pub fn is_expensive(&self) -> bool {
        self.cost != Cost::Cheap
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Share {
    pub prior: u32,
    pub demand: Demand,
}

/// The best that came of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reward {
    Nothing,
    Uncompared,
    Compared,
}

/// Some turns of one strategy.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    turns: u64,
    took: Duration,
    compared_turns: u64,
    compared: Duration,
    uncompared: Duration,
}

impl Tally {
    pub fn add(&mut self, took: Duration, reward: Reward) {
        self.turns += 1;
        self.took += took;
        match reward {
            Reward::Nothing => {}
            Reward::Uncompared => self.uncompared += took,
            Reward::Compared => {
                self.compared_turns += 1;
                self.compared += took;
            }
        }
    }

    fn mean(&self) -> Option<Duration> {
        (self.turns > 0).then(|| self.took.div_f64(self.turns as f64))
    }
}

/// What a strategy has had.
#[derive(Clone, Debug)]
pub(super) struct Account {
    share: Share,
    had: Tally,
    running: u32,
    pub longest: Duration,
    pub is_closed: bool,
    pub outlook: Outlook,
}

pub(super) struct Scheduler {
    pub accounts: Vec<Account>,
    time: Duration,
    /// The time of all jobs together.
    budget: Duration,
    /// The least that any case has taken.
    quickest: Option<Duration>,
}

impl Account {
    pub fn mean(&self) -> Option<Duration> {
        self.had.mean()
    }

    fn foretold(&self) -> Option<Duration> {
        if let Outlook::Long(time) = self.outlook { Some(time) } else { self.mean() }
    }

    /// Whether its large cases take hardly longer than the least, and so try more for the same time.
    fn is_a_bargain(&self, quickest: Duration) -> bool {
        self.share.demand.is_expensive()
            && self.had.compared_turns > 0
            && self.mean() <= Some(2 * quickest)
    }

    fn has_begun(&self) -> bool {
        self.had.turns > 0 || self.running > 0
    }

    /// Neither one slow case in vain nor many quick repeats should cost a strategy its share, so it is
    /// judged by its turns or by its time, whichever is kinder.
    fn weight(&self, scarcity: f64, quickest: Duration, small_passed: u64) -> f64 {
        let Tally { turns, took, compared_turns, compared, uncompared } = self.had;
        let by_turns = (compared_turns + 4) as f64 / (turns + 4) as f64;
        let worth = if self.share.demand.is_expensive() { UNCOMPARED_WORTH } else { 0.0 };
        let by_time = (compared + uncompared.mul_f64(worth)).div_duration_f64(took);
        let keenness = match self.share.demand {
            Demand { is_broad: true, .. } => scarcity,
            Demand { follows_small: true, .. } => {
                (small_passed as f64 / CONVINCING_CASES).clamp(1.0, FOLLOWING_WORTH) / scarcity
            }
            _ if self.is_a_bargain(quickest) => 2.0 * scarcity,
            demand if turns >= demand.keen_turns => 1.0,
            demand if demand.is_expensive() => 2.0,
            _ => (3.0 / scarcity).max(1.0),
        };
        keenness * f64::from(self.share.prior) / 100.0 * by_turns.max(by_time).max(UNREWARDED_SHARE)
    }
}

impl Scheduler {
    pub fn new(shares: impl IntoIterator<Item = Share>, time: Duration, jobs: usize) -> Self {
        let account = |share| Account {
            share,
            had: Tally::default(),
            running: 0,
            longest: Duration::ZERO,
            is_closed: false,
            outlook: Outlook::Usual,
        };
        let accounts = shares.into_iter().map(account).collect();
        Self { accounts, time, budget: time * jobs as u32, quickest: None }
    }

    /// Whether a strategy that goes first has cases left, and time for them.
    pub fn has_head_start(&self, strategy: usize) -> bool {
        let account = &self.accounts[strategy];
        let after_next = account.had.took + self.quickest.unwrap_or_default();
        let cut = if account.had.turns < SHORT_HEAD_START { 1.0 } else { self.scarcity() };
        !account.is_closed && after_next <= self.budget.mul_f64(HEAD_START / cut)
    }

    /// Whether a case that may take the rest of the time should wait.
    pub fn are_small_cases_due(&self) -> bool {
        self.have_small_cases_had_less(SMALL_FIRST)
    }

    fn have_small_cases_had_less(&self, part: f64) -> bool {
        let had: Duration = self.with_cost(Cost::Cheap).map(|it| it.had.took).sum();
        had < self.budget.mul_f64(part).min(LONGEST_SMALL_FIRST)
            && self.with_cost(Cost::Cheap).any(|it| !it.is_closed)
    }

    pub fn longest(&self) -> Duration {
        self.accounts.iter().map(|account| account.longest).max().unwrap_or_default()
    }

    pub fn longest_cheap(&self) -> Duration {
        let cheap = self.accounts.iter().filter(|account| !account.share.demand.is_expensive());
        cheap.map(|account| account.longest).max().unwrap_or_default()
    }

    /// Whether each strategy that has a case at the limits has started on one.
    pub fn has_served_limits(&self) -> bool {
        let is_served =
            |it: &Account| it.has_begun() || it.is_closed || it.outlook == Outlook::Idle;
        self.with_cost(Cost::AtLimits).all(is_served)
    }

    /// From 1 up, as so few cases fit that none should be spent on a trifle. But if broad cases
    /// have all been slow in vain, trifles are what can be tested.
    fn scarcity(&self) -> f64 {
        let broad = || self.with_cost(Cost::Cheap).filter(|it| it.share.demand.is_broad);
        let is_slow = |it: &Account| self.quickest.is_some_and(|quickest| it.longest > quickest);
        if broad().any(is_slow) && broad().all(|it| it.had.compared_turns == 0) {
            return 1.0;
        }
        let fitting = |quickest: Duration| self.budget.div_duration_f64(quickest);
        let shortage = self.quickest.map_or(0.0, |quickest| AMPLE_CASES / fitting(quickest));
        if shortage > 1.0 { shortage.min(BROAD_WORTH) } else { 1.0 }
    }

    fn with_cost(&self, cost: Cost) -> impl Iterator<Item = &Account> {
        self.accounts.iter().filter(move |account| account.share.demand.cost == cost)
    }

    /// What a strategy's next case will take, by its own so far or else by those of others.
    fn expected(&self, account: &Account) -> Duration {
        let longest = |cost| self.with_cost(cost).filter_map(Account::foretold).max();
        let least = self.quickest.unwrap_or_default();
        let grown = |time: Duration| FIRST_EXPENSIVE_CASE.max(scaled_up(time, RATIO));
        // One slow case says little of the next in a strategy of small ones, and has been paid for.
        let own = account.foretold().filter(|_| account.share.demand.is_expensive());
        own.unwrap_or_else(|| match account.share.demand.cost {
            Cost::Cheap => least,
            Cost::Expensive | Cost::Scouting => FIRST_EXPENSIVE_CASE.max(least * 2),
            Cost::AtLimits => longest(Cost::AtLimits).unwrap_or_else(|| {
                let scouted = longest(Cost::Scouting).or(longest(Cost::Expensive)).unwrap_or(least);
                self.longest().max(grown(scouted.saturating_sub(least)) + least)
            }),
        })
    }

    /// The strategy that would have had the least for its share after one more case. One whose case
    /// would outlast the time `left`, or the share of expensive cases, comes last. But once small cases
    /// have had their part, the first at the limits starts while it can still end in time, and by
    /// half-time at the latest.
    pub fn pick(&self, left: Duration) -> Option<usize> {
        let (are_small_due, is_early) =
            (self.are_small_cases_due(), self.have_small_cases_had_less(HEAD_START));
        let expensive =
            || self.accounts.iter().filter(|account| account.share.demand.is_expensive());
        let costliest = expensive().map(|account| account.longest).max().unwrap_or_default();
        let spent = |Tally { took, uncompared, .. }| {
            took + uncompared.mul_f64(1.0 / UNCOMPARED_WORTH - 1.0)
        };
        let promised: Duration = expensive().map(|it| spent(it.had) + costliest * it.running).sum();
        let is_unscouted = self.with_cost(Cost::Scouting).any(|it| it.had.turns == 0);
        let has_met_limits = self.with_cost(Cost::AtLimits).any(Account::has_begun);
        let (scarcity, quickest) = (self.scarcity(), self.quickest.unwrap_or_default());
        let small = self.with_cost(Cost::Cheap).filter(|it| !it.share.demand.follows_small);
        let small_passed = small.map(|it| it.had.compared_turns).sum();
        let standing = |account: &Account| {
            let (expected, is_at_limits) =
                (self.expected(account), account.share.demand.cost == Cost::AtLimits);
            let at_worst =
                if is_at_limits || account.had.turns == 0 { costliest } else { account.longest };
            let is_too_expensive = promised + at_worst > self.budget.mul_f64(EXPENSIVE_SHARE);
            let is_long =
                account.share.demand.is_expensive() && expected > self.budget.mul_f64(HEAD_START);
            let rank = match () {
                _ if account.outlook == Outlook::Urgent && !is_early => Rank::Overdue,
                _ if account.outlook == Outlook::Urgent => Rank::Last,
                _ if is_long && are_small_due => Rank::Last,
                _ if account.share.demand.follows_small && is_early => Rank::Last,
                _ if account.outlook != Outlook::Usual => Rank::Overdue,
                _ if is_at_limits
                    && !has_met_limits
                    && left <= expected.mul_f64(LEEWAY).max(self.time / 2) =>
                {
                    Rank::Overdue
                }
                _ if account.is_a_bargain(quickest) => Rank::Usual,
                _ if expected > left || (is_at_limits && is_unscouted) => Rank::Last,
                _ if account.share.demand.is_expensive() && is_too_expensive => Rank::Last,
                _ => Rank::Usual,
            };
            let due = account.had.took + expected * (account.running + 1);
            (rank, due.as_secs_f64() / account.weight(scarcity, quickest, small_passed))
        };
        let open = self.accounts.iter().enumerate();
        let open =
            open.filter(|(_, account)| !account.is_closed && account.outlook != Outlook::Idle);
        let standings = open.map(|(strategy, account)| (strategy, standing(account)));
        let (strategy, _) =
            standings.min_by(|(_, a), (_, b)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?;
        Some(strategy)
    }

    pub fn start(&mut self, strategy: usize) {
        self.accounts[strategy].running += 1;
    }

    /// Books what came of a start.
    pub fn book(&mut self, strategy: usize, batch: Tally) {
        if batch.compared_turns == batch.turns || !batch.uncompared.is_zero() {
            self.quickest = self.quickest.into_iter().chain(batch.mean()).min();
        }
        let Account { had, running, longest, .. } = &mut self.accounts[strategy];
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
    use super::Reward::*;
    use super::*;

    /// A strategy's share, and the milliseconds and the reward of its turns, which repeat.
    type Habit = (Share, &'static [(u64, Reward)]);

    /// For each strategy, the tenths of a second that it gets of ten seconds.
    fn shared(strategies: &[Habit]) -> Vec<u128> {
        played(strategies).into_iter().map(|(_, had)| had).collect()
    }

    /// The same, each after the tenth at which the strategy first ran.
    fn played(strategies: &[Habit]) -> Vec<(Option<u128>, u128)> {
        let mut starts = vec![None; strategies.len()];
        let budget = Duration::from_secs(10);
        let (mut scheduler, mut left) =
            (Scheduler::new(strategies.iter().map(|it| it.0), budget, 1), budget);
        while !left.is_zero() {
            let strategy = scheduler.pick(left).unwrap();
            scheduler.start(strategy);
            starts[strategy].get_or_insert((budget - left).as_millis() / 100);
            let turn = scheduler.accounts[strategy].had.turns as usize;
            let (millis, reward) = strategies[strategy].1[turn % strategies[strategy].1.len()];
            let mut batch = Tally::default();
            batch.add(Duration::from_millis(millis), reward);
            scheduler.book(strategy, batch);
            left = left.saturating_sub(batch.took);
        }
        let had = scheduler.accounts.iter().map(|account| account.had.took.as_millis() / 100);
        starts.into_iter().zip(had).collect()
    }

    const QUICK: Habit = (Share { prior: 75, demand: Demand::CHEAP }, &[(1, Compared)]);

    #[test]
    fn time_follows_the_shares_whatever_a_case_costs() {
        assert_eq!(
            shared(&[QUICK, (Share { prior: 25, demand: Demand::EXPENSIVE }, &[(500, Compared)])]),
            [75, 25]
        );
        assert_eq!(
            shared(&[QUICK, (Share { prior: 25, demand: Demand::EXPENSIVE }, &[(4000, Compared)])]),
            [60, 40]
        );
    }

    #[test]
    fn expensive_strategies_together_leave_half_the_time() {
        let expensive: Habit =
            (Share { prior: 25, demand: Demand::EXPENSIVE }, &[(3000, Compared)]);
        assert_eq!(shared(&[QUICK, expensive, expensive, expensive]), [70, 30, 0, 0]);
    }

    #[test]
    fn a_strategy_that_tests_nothing_gives_way_but_is_not_starved() {
        for idle in [
            Share { prior: 75, demand: Demand::CHEAP },
            Share { prior: 75, demand: Demand::EXPENSIVE },
        ] {
            assert_eq!(shared(&[QUICK, (idle, &[(1, Nothing)])]), [95, 4]);
        }
    }

    const SCOUT: Share =
        Share { prior: 10, demand: Demand { cost: Cost::Scouting, ..Demand::CHEAP } };

    #[test]
    fn the_limits_wait_for_the_scout_and_are_met_by_half_time() {
        let limits: Habit = (Share { prior: 5, demand: Demand::AT_LIMITS }, &[(3000, Compared)]);
        let [_, (scouted, _), (met, _)] = played(&[QUICK, (SCOUT, &[(500, Compared)]), limits])[..]
        else {
            unreachable!()
        };
        assert_eq!((scouted, met), (Some(4), Some(50)));
    }

    #[test]
    fn a_case_that_may_take_all_the_time_waits_for_the_small_ones() {
        let limits: Habit = (Share { prior: 15, demand: Demand::AT_LIMITS }, &[(20_000, Compared)]);
        assert_eq!(shared(&[QUICK, (SCOUT, &[(2000, Compared)]), limits]), [35, 20, 200]);
    }

    #[test]
    fn when_few_cases_fit_broad_ones_have_most_of_them() {
        let broad = Share { prior: 75, demand: Demand { is_broad: true, ..Demand::CHEAP } };
        assert_eq!(shared(&[QUICK, (broad, QUICK.1)]), [50, 50]);
        assert_eq!(shared(&[(QUICK.0, &[(500, Compared)]), (broad, &[(500, Compared)])]), [15, 85]);
        assert_eq!(shared(&[(QUICK.0, &[(80, Compared)]), (broad, &[(80, Compared)])]), [24, 76]);
    }

    #[test]
    fn broad_cases_that_come_to_nothing_do_not_go_first() {
        let futile: Habit = (
            Share { prior: 25, demand: Demand { is_broad: true, ..Demand::CHEAP } },
            &[(1500, Nothing)],
        );
        let starts = played(&[(QUICK.0, &[(500, Compared)]), futile, futile]);
        assert_eq!(starts.iter().map(|it| it.0).collect::<Vec<_>>(), [Some(0), Some(5), Some(30)]);
    }

    #[test]
    fn the_more_small_cases_pass_the_more_time_goes_to_what_follows_them() {
        let follower = Share { prior: 75, demand: Demand { follows_small: true, ..Demand::CHEAP } };
        assert_eq!(shared(&[(QUICK.0, &[(20, Compared)]), (follower, QUICK.1)]), [50, 50]);
        assert_eq!(shared(&[QUICK, (follower, QUICK.1)]), [28, 71]);
    }

    #[test]
    fn quick_repeats_cost_a_strategy_nothing() {
        let repeating = &[(0, Nothing), (0, Nothing), (0, Nothing), (1, Compared)];
        assert_eq!(
            shared(&[QUICK, (Share { prior: 75, demand: Demand::CHEAP }, repeating)]),
            [50, 50]
        );
    }
}
