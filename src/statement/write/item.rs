//! One field as an item of the language, with a guess wherever the statement is silent.

use super::Writer;
use super::bounds::{End, latest};
use crate::description::ir::brackets::PAIRS;
use crate::statement::doubt::{Doubt, Guess};
use crate::statement::facts::{Fact, Trait};
use crate::statement::math::PartId;
use crate::statement::math::{Math, Op, quoted};

/// The upper bound of a value that neither the statement nor a sample tells of.
const UNSEEN_BOUND: i128 = 100;
const DEFAULT_DECIMALS: u32 = 6;
const MAX_POWER: i128 = 36;
const FLAGS: [(Trait, &str); 3] = [
    (Trait::Distinct, "distinct"),
    (Trait::Ascending, "sorted"),
    (Trait::Descending, "descending"),
];
const CLASSES: [(char, char); 3] = [('a', 'z'), ('A', 'Z'), ('0', '9')];

/// A field's item, in pieces that a grid or a permutation can use too.
pub(super) enum Item {
    Range(String, String),
    Text { length: String, alphabet: String, flags: String },
    Other(String),
}

impl Item {
    pub fn text(&self) -> String {
        match self {
            Self::Range(low, high) => span(low, high),
            Self::Text { length, alphabet, flags } => {
                format!("string({length}, {alphabet}{flags})")
            }
            Self::Other(text) => text.clone(),
        }
    }
}

fn span(low: &str, high: &str) -> String {
    if low == high { low.to_owned() } else { format!("{low}..{high}") }
}

/// Letters in quotes, with whole runs as ranges and a `-` where it cannot be taken for one.
fn alphabet(letters: &str) -> String {
    let mut rest: Vec<char> = Vec::new();
    for letter in letters.chars() {
        rest.extend(Some(letter).filter(|letter| !rest.contains(letter)));
    }
    let mut text = if rest.contains(&'-') { "-".to_owned() } else { String::new() };
    rest.retain(|letter| *letter != '-');
    while let Some(&first) = rest.first() {
        let run: Vec<char> = (first..='z')
            .take_while(|next| next.is_ascii_alphanumeric() && rest.contains(next))
            .collect();
        let taken = if run.len() > 4 { &run[..] } else { &[first] };
        text.extend(match taken {
            [first, .., last] => vec![*first, '-', *last],
            _ => vec![first],
        });
        rest.retain(|letter| !taken.contains(letter));
    }
    quoted(&text)
}

fn power_of_ten_from(value: i128) -> i128 {
    (1..=MAX_POWER as u32)
        .map(|power| 10i128.pow(power))
        .find(|bound| *bound >= value)
        .unwrap_or(value)
}

impl Writer<'_> {
    pub(super) fn is_text(&self, id: PartId) -> bool {
        self.findings.texts.contains(&id)
    }

    pub(super) fn has(&self, id: PartId, wanted: Trait) -> bool {
        self.facts.contains(&&Fact::Is(id, wanted))
    }

    /// What `pick` takes from the first of a field's traits that suits it.
    pub(super) fn find_trait<T>(&self, id: PartId, pick: impl Fn(Trait) -> Option<T>) -> Option<T> {
        self.facts.iter().find_map(|fact| match **fact {
            Fact::Is(field, own) if field == id => pick(own),
            _ => None,
        })
    }

    pub(super) fn flags(&self, id: PartId) -> String {
        let own = FLAGS.into_iter().filter(|(own, _)| self.has(id, *own));
        own.map(|(_, flag)| format!(", {flag}")).collect()
    }

    pub(super) fn state_flags(&mut self, id: PartId) -> String {
        self.stated.extend(FLAGS.map(|(own, _)| Fact::Is(id, own)));
        self.flags(id)
    }

    fn guess(&mut self, id: PartId, what: &str, guessed: &str) {
        self.guesses.push(Doubt::Guess(Guess {
            what: what.to_owned(),
            name: Some(self.names[id].clone()),
            written: guessed.to_owned(),
            is_from_samples: self.seen[id].times > 0 && !self.findings.from_subtasks.contains(&id),
        }));
    }

    /// The values that are on each list that the statement gives for the field.
    fn options(&mut self, id: PartId) -> Option<Vec<String>> {
        let lists = self.state_each(|_, fact| match fact {
            Fact::Among(own, options) if *own == id => Some(options.clone()),
            _ => None,
        });
        let common = |all: Vec<String>, other: Vec<String>| {
            all.into_iter().filter(|own| other.contains(own)).collect()
        };
        lists.into_iter().reduce(common)
    }

    pub(super) fn item(&mut self, id: PartId) -> Item {
        let digits = self.find_trait(id, |own| match own {
            Trait::Digits { count, has_power, least } => Some((count, has_power, least)),
            _ => None,
        });
        if let Some((digits, has_power, low)) = digits {
            self.state_trait(id, Trait::Digits { count: digits, has_power, least: low });
            self.state_each(|_, fact| {
                matches!(fact, Fact::Letters(own, all) if *own == id && all.len() == 10)
                    .then_some(())
            });
            if !matches!(low, Some(0 | 1)) {
                self.guess(id, "the range", &format!("1 to {digits} digits"));
            }
            let zero = if low == Some(0) { "|0" } else { "" };
            let power = if has_power { format!("|10{{{digits}}}") } else { String::new() };
            return Item::Other(format!(
                "pattern(\"[1-9][0-9]{{0,{}}}{zero}{power}\")",
                digits - 1
            ));
        }
        if let Some(digits) = self.digits_without_zeros(id) {
            self.state_trait(id, Trait::NoZeros);
            return Item::Other(format!("pattern(\"[1-9]{{1,{digits}}}\")"));
        }
        if self.is_text(id) { self.text_item(id) } else { self.number_item(id) }
    }

    /// How many digits a number may have that has no 0, if its range ends where its digits do.
    fn digits_without_zeros(&self, id: PartId) -> Option<u32> {
        let (Some(0 | 1), Some(high)) = self.bounds.hull(id) else { return None };
        let digits = high.saturating_add(1).checked_ilog10()?;
        (self.has(id, Trait::NoZeros) && high <= 10i128.pow(digits)).then_some(digits)
    }

    /// One end of a field's range, from all its bounds.
    fn end(&self, id: PartId, end: End, decimals: u32) -> Option<String> {
        let bounds = self.bounds.of(id, end, &|bound| self.text(bound, id).is_some());
        let shifted = |(bound, gap): (Math, i128)| match (gap, end) {
            (0, _) => bound,
            _ if decimals == 0 => bound.plus(if end == End::Low { gap } else { -gap }),
            _ => {
                let step = Math::Decimal(format!("0.{:0>width$}", 1, width = decimals as usize));
                bound.with(if end == End::Low { Op::Add } else { Op::Subtract }, step)
            }
        };
        let mut bounds: Vec<Math> = bounds.into_iter().map(shifted).collect();
        bounds.dedup();
        let tightest = match bounds.len() {
            0 | 1 => bounds.pop()?,
            _ => Math::Apply(if end == End::Low { Op::Max } else { Op::Min }, bounds),
        };
        self.text(&tightest, id)
    }

    fn number_item(&mut self, id: PartId) -> Item {
        if let Some(options) = self.options(id) {
            let mut numbers: Vec<i128> =
                options.iter().filter_map(|option| option.parse().ok()).collect();
            numbers.sort_unstable();
            return match numbers[..] {
                [low, .., high]
                    if numbers.len() == options.len()
                        && high.abs_diff(low) < numbers.len() as u128 =>
                {
                    Item::Range(low.to_string(), high.to_string())
                }
                _ => words(&options),
            };
        }
        let decimals = self.decimals(id);
        let (low, high) = (self.end(id, End::Low, decimals), self.end(id, End::High, decimals));
        let high = high.or_else(|| self.text(&self.capacity(id)?, id));
        let low = low.or_else(|| {
            (self.layout.tests() == Some(id + 1)
                && id == 0
                && self.layout.parts[id].ends_line
                && self.findings.has_tests)
                .then(|| "1".to_owned())
        });
        let what = match (&low, &high) {
            (None, None) => Some("the range"),
            (None, _) => Some("the lower bound"),
            (_, None) => Some("the upper bound"),
            _ => self.findings.from_subtasks.contains(&id).then_some("the range"),
        };
        let (least, most) = self.guessed_range(id, decimals);
        let (low, high) = (low.unwrap_or(least), high.unwrap_or(most));
        if let Some(what) = what {
            self.guess(id, what, &span(&low, &high));
        }
        match decimals {
            0 => Item::Range(low, high),
            _ => Item::Other(format!("real({low}..{high}, {decimals})")),
        }
    }

    /// How many passes a repeat that this field counts can have, if they are distinct.
    fn capacity(&self, count: PartId) -> Option<Math> {
        let is_counted = |repeat: PartId| self.layout.count(repeat) == Some(Math::Field(count));
        let members = self.facts.iter().find_map(|fact| match fact {
            Fact::Holds(Math::Over(repeat, Op::Distinct, members)) if is_counted(*repeat) => {
                Some(members.clone())
            }
            Fact::Is(id, Trait::Distinct) if self.layout.parent(*id).is_some_and(is_counted) => {
                Some(vec![Math::Field(*id)])
            }
            _ => None,
        })?;
        let choices = |member: &Math| {
            let &Math::Field(id) = member else { return None };
            let is_known = |bound: &Math| latest(self.layout, bound) < Some(count);
            let (high, gap) = self.bounds.of(id, End::High, &is_known).into_iter().next()?;
            Some(high.plus(1 - gap - self.bounds.hull(id).0?)).filter(|_| !self.is_text(id))
        };
        let all: Option<Vec<Math>> = members.iter().map(choices).collect();
        all?.into_iter().reduce(|left, right| left.with(Op::Multiply, right))
    }

    fn decimals(&mut self, id: PartId) -> u32 {
        let said = self.state_each(|_, fact| match fact {
            Fact::Is(own, Trait::Real(decimals)) if *own == id => Some(*decimals),
            _ => None,
        });
        let seen = self.seen[id].decimals;
        match said.into_iter().max() {
            Some(Some(decimals)) => decimals.min(18),
            None if seen == 0 => 0,
            _ => {
                let decimals = if seen == 0 { DEFAULT_DECIMALS } else { seen.min(18) };
                self.guess(id, "the number of decimals", &decimals.to_string());
                decimals
            }
        }
    }

    fn guessed_range(&self, id: PartId, decimals: u32) -> (String, String) {
        let (seen, (hull_low, hull_high)) = (&self.seen[id], self.bounds.hull(id));
        let (least, most) = seen.range.unwrap_or((1, UNSEEN_BOUND));
        let slack = i128::from(decimals > 0);
        let size =
            power_of_ten_from(most.max(-least).max(hull_low.unwrap_or(0)).saturating_add(slack));
        let is_negative = least < 0 || seen.letters.contains(&'-');
        let low =
            if is_negative { -hull_high.unwrap_or(size).max(size) } else { least.min(1 - slack) };
        let is_in_lines = self.layout.parent(id).is_some_and(|repeat| {
            self.layout.sole_field(repeat).is_none()
                || self.layout.field(id).is_some_and(|field| !field.is_unnamed)
        });
        let is_telling = is_in_lines
            && decimals == 0
            && !is_negative
            && seen.times > 1
            && hull_low.is_none_or(|low| low <= 1);
        // Values that never pass a size are more likely indices than not, and a line that always
        // opens with 1 or 2 is more likely of two kinds.
        let is_size = |other: &&PartId| {
            self.layout.tests() != Some(**other + 1)
                && self.layout.parts[**other].depth < self.layout.parts[id].depth
        };
        let opens_line = self.layout.parent(id) == id.checked_sub(1)
            && (self.layout.row_of(id).is_none() || (least == 1 && seen.times > 3));
        let high = match seen.within.iter().find(is_size) {
            _ if is_telling && most == 2 && opens_line => Math::Integer(most),
            _ if (least, most, decimals) == (0, 1, 0) && seen.times > 3 => Math::Integer(most),
            Some(&other) if is_telling => Math::Field(other),
            _ => Math::round(size),
        };
        let cases = self.facts.iter().filter_map(|fact| {
            if let Fact::Case(own, value) = fact {
                Some(*value).filter(|_| *own == id)
            } else {
                None
            }
        });
        let (low, high) = match (cases.clone().min(), cases.max()) {
            (Some(first), Some(last))
                if first < last && first <= least && (most <= last || seen.times == 0) =>
            {
                (first, Math::Integer(last))
            }
            _ => (low, high),
        };
        let text = |bound: &Math| self.text(bound, id).unwrap_or_else(|| size.to_string());
        (text(&Math::round(low)), text(&high))
    }

    fn text_item(&mut self, id: PartId) -> Item {
        let (low, high) = (self.end(id, End::Low, 0), self.end(id, End::High, 0));
        let (seen, options) = (&self.seen[id], self.options(id));
        let (shortest, longest) = seen.lengths.unwrap_or((1, 0));
        let alphabets = self.state_each(|_, fact| match fact {
            Fact::Letters(own, letters) if *own == id => Some(letters.clone()),
            _ => None,
        });
        let narrows = |wide: &str, narrow: &str| narrow.chars().all(|letter| wide.contains(letter));
        let narrower = |first: String, later: String| {
            if narrows(&first, &later) && !narrows(&later, &first) { later } else { first }
        };
        let said = alphabets.into_iter().reduce(narrower);
        if let Some(options) = options.as_ref().filter(|_| said.is_none())
            && (options.iter().any(|option| option.chars().count() > 1)
                || (high.is_none() && longest <= 1))
        {
            return words(options);
        }
        let listed = options.map(|options| options.concat());
        let letters = said.into_iter().chain(listed).reduce(narrower);
        let is_keyword = seen.times > 2 * seen.words.len()
            && seen.words.len() <= 4
            && self.layout.parent(id).is_some();
        if letters.is_none() && high.is_none() && is_keyword {
            let item = words(&seen.words.iter().cloned().collect::<Vec<_>>());
            self.guess(id, "the choices", &item.text());
            return item;
        }
        let counted = seen
            .length_is
            .last()
            .filter(|&&size| {
                self.layout.tests() != Some(size + 1)
                    || self.layout.sole_field(size + 1) == Some(id)
            })
            .and_then(|&size| self.text(&Math::Field(size), id));
        let is_told =
            seen.length_is.last().is_some_and(|size| self.findings.lengths.contains(size));
        let length = match (low, high) {
            // The statement calls a value the length, and the samples show of which string.
            (None, _) | (_, None) if is_told && counted.is_some() => counted.unwrap_or_default(),
            (low, Some(high)) => {
                let length = span(low.as_deref().unwrap_or("1"), &high);
                if self.findings.from_subtasks.contains(&id) {
                    self.guess(id, "the length", &length);
                }
                length
            }
            (_, None) if longest == 1 && letters.is_some() => "1".to_owned(),
            (low, None) => {
                let open = || {
                    format!(
                        "{}..{}",
                        low.as_deref().unwrap_or("1"),
                        power_of_ten_from(if longest == 0 {
                            UNSEEN_BOUND
                        } else {
                            longest as i128
                        })
                    )
                };
                let fixed = (shortest == longest && seen.times > 2).then(|| longest.to_string());
                let length = counted.or(fixed).unwrap_or_else(open);
                self.guess(id, "the length", &length);
                length
            }
        };
        let letters = letters.unwrap_or_else(|| self.guessed_letters(id));
        let is_in_row = self.layout.row_of(id).is_some();
        let flags = match self.has(id, Trait::Balanced) {
            true => {
                self.state_trait(id, Trait::Balanced);
                let is_used =
                    |pair: &[char; 2]| pair.iter().all(|&bracket| letters.contains(bracket));
                let pairs: String = PAIRS.into_iter().filter(is_used).flatten().collect();
                match pairs.is_empty() || pairs.len() == letters.len() {
                    true => ", balanced".to_owned(),
                    false => format!(", balanced(\"{pairs}\")"),
                }
            }
            false
                if is_in_row
                    || self.layout.parent(id) != self.layout.tests()
                        && self.layout.parent(id).is_some()
                        && self.has(id, Trait::Ascending) =>
            {
                String::new()
            }
            false => self.state_flags(id),
        };
        let usable = self.find_trait(id, |own| match own {
            Trait::FirstLetters(count) => Some(count),
            _ => None,
        });
        self.stated.extend(usable.map(|count| Fact::Is(id, Trait::FirstLetters(count))));
        let first =
            usable.map(|count| format!(", first({})", self.names[count])).unwrap_or_default();
        Item::Text { length, alphabet: alphabet(&letters) + &first, flags }
    }

    /// The letters that the statement quotes, if the samples have no others; or else the samples'
    /// own, with each class that they draw on at all widely.
    fn guessed_letters(&mut self, id: PartId) -> String {
        let seen = &self.seen[id].letters;
        if self.quoted_letters.chars().count() > 1
            && !seen.is_empty()
            && seen.iter().all(|letter| self.quoted_letters.contains(*letter))
        {
            let letters = self.quoted_letters.to_owned();
            if letters.chars().count() > seen.len() {
                self.guess(id, "the alphabet", &alphabet(&letters));
            }
            return letters;
        }
        let mut letters = String::new();
        for (first, last) in CLASSES {
            let used = seen.range(first..=last).count();
            if used > 4 || (first == 'a' && (seen.is_empty() || (used == seen.len() && used > 2))) {
                letters.extend(first..=last);
            }
        }
        letters.extend(seen.iter().filter(|letter| !letter.is_control()));
        self.guess(id, "the alphabet", &alphabet(&letters));
        letters
    }
}

fn words(options: &[String]) -> Item {
    Item::Other(format!(
        "word({})",
        options.iter().map(|option| quoted(option)).collect::<Vec<_>>().join(", ")
    ))
}
