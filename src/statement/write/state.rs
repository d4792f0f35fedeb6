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
        let mut lines = Vec::new();
        for &branch in branches {
            let own = self.state(branch).into_iter().map(|(start, _)| start);
            lines.extend(own.filter(|start| !lines.contains(start)).collect::<Vec<_>>());
        }
        if lines.iter().any(|line| line.contains(STOCK)) {
            self.guesses.push(Doubt::guess("the queries that add and remove", STOCK));
        }
        lines
    }

    pub(super) fn update_state(&self, branch: PartId) -> Vec<String> {
        self.state(branch).into_iter().map(|(_, update)| update).collect()
    }

    /// For each variable that a branch changes, the line that starts it and the one that changes it.
    fn state(&self, branch: PartId) -> Vec<(String, String)> {
        let counter = |name: &str, change: &str| {
            (format!("let {name} = 0"), format!("set {name} = {name} {change}"))
        };
        let mut state = Vec::new();
        for fact in &self.facts {
            let own = match fact {
                Fact::Holds(math) if math.all().contains(&&Math::Taken(branch)) => {
                    counter(&self.names[branch], "+ 1")
                }
                Fact::Resizes { branch: own, is_adding, amount } if *own == branch => {
                    let amount = self.text(amount, self.layout.end(branch) - 1).unwrap_or_default();
                    counter(SIZE, &format!("{} {amount}", if *is_adding { '+' } else { '-' }))
                }
                Fact::Moves { branch: own, is_adding, member } if *own == branch => {
                    let (verb, way) = if *is_adding { ("add", "to") } else { ("remove", "from") };
                    let update = format!("{verb} {} {way} {STOCK}", self.names[*member]);
                    (format!("let {STOCK} = multiset()"), update)
                }
                _ => continue,
            };
            state.extend(Some(own).filter(|own| !state.contains(own)));
        }
        state
    }
}
