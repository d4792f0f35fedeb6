//! What a description remembers from one query to the next: counts of kinds, and a collection.

use super::Writer;
use crate::statement::doubt::Doubt;
use crate::statement::facts::Fact;
use crate::statement::math::{Math, PartId};

pub(super) const SIZE: &str = "stock_size";
pub(super) const STOCK: &str = "stock";

impl Writer<'_> {
    /// The lines that start what these branches keep up.
    pub(super) fn start_state(&mut self, branches: &[PartId]) -> Vec<String> {
        let start = |this: &Self, fact: &Fact| match *fact {
            Fact::Resizes { branch, .. } if branches.contains(&branch) => {
                this.update(branch, fact).map(|_| format!("let {SIZE} = 0"))
            }
            Fact::Moves { branch, .. } if branches.contains(&branch) => {
                Some(format!("let {STOCK} = multiset()"))
            }
            _ => None,
        };
        let collections = self.state_each(start);
        if !collections.is_empty() {
            self.guesses.push(Doubt::guess("the queries that add and remove", STOCK));
        }
        let is_counted = |branch: &&PartId| self.facts.iter().any(|fact| counts(fact, **branch));
        let counter = |branch: &PartId| format!("let {} = 0", self.names[*branch]);
        branches.iter().filter(is_counted).map(counter).chain(collections).collect()
    }

    pub(super) fn update_state(&mut self, branch: PartId) -> Vec<String> {
        self.state_each(|this, fact| this.update(branch, fact))
    }

    /// The line by which a branch keeps up what this fact needs.
    fn update(&self, branch: PartId, fact: &Fact) -> Option<String> {
        match fact {
            _ if counts(fact, branch) => Some(format!("set {0} = {0} + 1", self.names[branch])),
            Fact::Resizes { branch: own, is_adding, amount } if *own == branch => {
                let amount = self.text(amount, self.layout.end(branch) - 1)?;
                Some(format!("set {SIZE} = {SIZE} {} {amount}", if *is_adding { '+' } else { '-' }))
            }
            Fact::Moves { branch: own, is_adding, member } if *own == branch => {
                let (verb, way) = if *is_adding { ("add", "to") } else { ("remove", "from") };
                Some(format!("{verb} {} {way} {STOCK}", self.names[*member]))
            }
            _ => None,
        }
    }
}

/// Whether it is a condition on how often the branch is taken.
fn counts(fact: &Fact, branch: PartId) -> bool {
    matches!(fact, Fact::Holds(math) if math.all().contains(&&Math::Taken(branch)))
}
