//! Shapes that come from an alphabet: a few of its letters, from any part of it, and its brackets.

use super::Mix;
use crate::description::ir::brackets;
use crate::description::ir::brackets::PAIRS;
use crate::description::ir::model::Alphabet;

/// The ranks of each kind of character. Each mark of punctuation is a kind of its own.
pub(super) fn kinds(alphabet: &Alphabet) -> Vec<Vec<i128>> {
    let mut kinds: Vec<(char, Vec<i128>)> = Vec::new();
    for (rank, &letter) in (0..).zip(&alphabet.letters) {
        let kind = match letter {
            _ if letter.is_numeric() => '0',
            _ if letter.is_uppercase() => 'A',
            _ if letter.is_alphabetic() => 'a',
            mark => mark,
        };
        match kinds.iter_mut().find(|(known, _)| *known == kind) {
            Some((_, ranks)) => ranks.push(rank),
            None => kinds.push((kind, vec![rank])),
        }
    }
    kinds.into_iter().map(|(_, ranks)| ranks).collect()
}

/// The ranks of each pair of brackets in an alphabet.
pub(super) fn bracket_pairs(alphabet: &Alphabet) -> Vec<[i128; 2]> {
    let ranks = |[open, close]: [char; 2]| Some([alphabet.rank(open)?, alphabet.rank(close)?]);
    PAIRS.into_iter().filter_map(ranks).collect()
}

impl Mix {
    /// Puts brackets that balance among a string's letters, as chance all but never does.
    pub(super) fn nest(&mut self, alphabet: &Alphabet, values: &mut [i128]) {
        let pairs = bracket_pairs(alphabet);
        let is_bracket = |rank: &i128| pairs.as_flattened().contains(rank);
        let filler = (0..alphabet.letters.len() as i128).find(|rank| !is_bracket(rank));
        let eighths = self.any(&[1, 3, 4, 4, 6, 6]);
        let mut places: Vec<usize> = (0..values.len())
            .filter(|&at| is_bracket(&values[at]) || self.below(8) < eighths)
            .collect();
        if places.len() % 2 == 1 {
            let odd = places.remove(self.below(places.len()));
            values[odd] = filler.unwrap_or(values[odd]);
        }
        let mut ranks: Vec<i128> =
            places.iter().map(|_| self.below(2 * pairs.len()) as i128).collect();
        brackets::balance(&mut ranks);
        for (at, rank) in places.into_iter().zip(ranks) {
            values[at] = pairs.as_flattened()[rank as usize];
        }
        // What two equal letters mean often hangs on the brackets between them.
        if self.one_in(2) {
            self.twin(values, |rank| !is_bracket(rank));
        }
        self.note("balanced brackets");
    }

    /// A letter to fill a long stretch with. A mark, such as a wildcard, is the likeliest.
    pub(super) fn padding(&mut self, alphabet: &Alphabet, drawn: i128) -> i128 {
        let marks = kinds(alphabet).into_iter().filter(|kind| kind.len() == 1).flatten();
        let marks: Vec<i128> = marks.collect();
        if marks.is_empty() || self.one_in(3) { drawn } else { self.any(&marks) }
    }

    /// Some of an alphabet's ranks, one perhaps many times over. Fields with one alphabet
    /// mostly share them, so that their strings can match.
    pub(super) fn subset(&mut self, alphabet: &Alphabet) -> Vec<i128> {
        let shared: Option<Vec<i128>> =
            self.recent.letters.iter().map(|&it| alphabet.rank(it)).collect();
        if let Some(shared) = shared.filter(|ranks| !ranks.is_empty() && !self.one_in(5)) {
            return shared;
        }
        let (kinds, count) = (kinds(alphabet), self.any(&[1, 2, 2, 2, 3, 3, 3, 4, 5]));
        let (first_kind, takes_turns) = (self.below(kinds.len()), self.one_in(2));
        let mut ranks: Vec<i128> = Vec::new();
        for turn in 0..count {
            let kind = if takes_turns { first_kind + turn } else { self.below(kinds.len()) };
            let kind = &kinds[kind % kinds.len()];
            let beside = ranks.last().map(|rank| rank + 1).filter(|rank| kind.contains(rank));
            let anywhere = self.any(kind);
            let ends = [kind[0], kind[kind.len() - 1], kind[kind.len().saturating_sub(2)]];
            ranks.push(self.any(&[
                ends[0],
                ends[1],
                ends[1],
                ends[2],
                beside.unwrap_or(anywhere),
                anywhere,
            ]));
        }
        // On a map, whatever else there is needs open ground to matter.
        if let Some(ground) = alphabet.rank('.').filter(|_| self.one_in(2)) {
            ranks.extend(std::iter::repeat_n(ground, count * self.any(&[1, 2, 3])));
        } else if count > 1 && self.one_in(3) {
            ranks.extend(std::iter::repeat_n(ranks[0], self.any(&[3, 12, 40])));
        }
        self.recent.letters = ranks.iter().map(|&rank| alphabet.letters[rank as usize]).collect();
        self.note("a few letters of the alphabet");
        ranks
    }
}
