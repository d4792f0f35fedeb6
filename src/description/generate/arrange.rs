//! Fills an array or a string, and gives it an order: sorted, periodic, cut from an earlier one.

use std::cmp::Reverse;

use rand::seq::SliceRandom;

use super::columns::fibonacci_letter;
use super::letters::bracket_pairs;
use super::shapes::Arrangement::{self, *};
use super::{Mix, catalogue};
use crate::description::ir::distinct::{separate, spread};
use crate::description::ir::model::{Kind, Slot, Var};

const REMEMBERED_ROWS: usize = 12;

/// The field that a row consists of.
pub(in crate::description) struct Row<'a> {
    pub slot: Slot,
    pub var: &'a Var,
    pub range: (i128, i128),
    pub distinct: bool,
}

impl Arrangement {
    fn shape(self) -> Option<&'static str> {
        Some(match self {
            AsDrawn => return None,
            Sorted => "sorted",
            Reversed => "reversed",
            Rotated | Peak | Valley | Zigzag => "peaks and zigzags",
            Periodic | Morphic => "periodic",
            Palindrome => "palindrome",
            Runs | Steps | Padded => "runs",
            OneSet => "one item set",
            Parts => return None,
            FewTwins => "distinct but for a pair",
            Tilted => "tied to the index",
            Growing => "doubling",
            Copied => "cut from an earlier item",
            Joined => "joined from earlier items",
        })
    }
}

impl Mix {
    /// Fills `values`, which come right after `earlier` on the tape.
    pub fn fill(&mut self, row: Row, earlier: &[i128], values: &mut [i128]) {
        let Row { slot, var, range, distinct } = row;
        let (count, is_text) = (values.len(), matches!(var.kind, Kind::Letter(_)));
        let is_given =
            self.has_pattern(slot) || self.fields[slot].values.is_some_and(|it| !it.is_style());
        if self.is_scripted() || (is_given && !self.wild) {
            self.fields[slot].planted.clear();
            for (index, value) in values.iter_mut().enumerate() {
                *value = self.value(slot, var, range, (index, count));
            }
            if distinct {
                separate(values, range);
            }
        } else {
            self.fill_in_style(row, earlier, values);
        }
        // The first rows stay, as they are what queries are about.
        if self.recent.rows.len() == REMEMBERED_ROWS {
            self.recent.rows.remove(REMEMBERED_ROWS / 2);
        }
        self.recent.rows.push((slot, is_text, earlier.len()..earlier.len() + count));
    }

    fn fill_in_style(&mut self, row: Row, earlier: &[i128], values: &mut [i128]) {
        let Row { slot, var, range, distinct } = row;
        let (count, is_text) = (values.len(), matches!(var.kind, Kind::Letter(_)));
        let mut style = self.take_style(slot, var);
        if distinct && count as i128 > range.1 - range.0 {
            values.iter_mut().zip(range.0..).for_each(|(value, next)| *value = next);
        } else {
            for (index, value) in values.iter_mut().enumerate() {
                *value = self.styled(&mut style, range, (index, count));
            }
            if distinct {
                values.sort_unstable();
                spread(values, range);
            }
        }
        if !self.plain || self.wild {
            if distinct {
                values.shuffle(&mut self.rng);
            }
            let arrangement =
                *style.arrangement.get_or_insert_with(|| self.arrangement(slot, is_text));
            let copies = arrangement as u8 >= Periodic as u8;
            if !self.wild && count > 1 && !(distinct && copies) {
                self.arrange(arrangement, (var, range), earlier, values);
                self.disturb(arrangement, distinct, range, values);
                if let Kind::Letter(alphabet) = &var.kind
                    && !distinct
                    && !bracket_pairs(alphabet).is_empty()
                    && !self.one_in(3)
                {
                    self.nest(alphabet, values);
                }
            }
        }
        self.fields[slot].style = Some(style);
        values.iter().take(24).for_each(|&value| self.remember(var, value));
    }

    fn arrangement(&mut self, slot: Slot, is_text: bool) -> Arrangement {
        let follows_another =
            self.recent.rows.iter().any(|(other, text, _)| *other != slot && *text == is_text);
        if follows_another && self.one_in(if is_text { 3 } else { 8 }) {
            let joins = is_text && self.recent.rows.len() > 1 && self.one_in(3);
            return if joins { Joined } else { Copied };
        }
        if !is_text && self.repeated_rows.contains(&slot) && self.one_in(5) {
            return OneSet;
        }
        // The columns and diagonals of a grid show more when its rows have no order of their own.
        if is_text && self.repeated_rows.contains(&slot) && self.one_in(3) {
            return AsDrawn;
        }
        self.draw(if is_text {
            catalogue::LETTER_ARRANGEMENTS
        } else {
            catalogue::NUMBER_ARRANGEMENTS
        })
    }

    fn arrange(
        &mut self,
        arrangement: Arrangement,
        (var, range): (&Var, (i128, i128)),
        earlier: &[i128],
        values: &mut [i128],
    ) {
        let (count, is_text) = (values.len(), matches!(var.kind, Kind::Letter(_)));
        if let Some(shape) = arrangement.shape() {
            self.note(shape);
        }
        let cut = self.below(count);
        let short = self.spread_value((1, count as i128 / 2)) as usize;
        match arrangement {
            AsDrawn => {}
            Sorted => values.sort_unstable(),
            Reversed => values.sort_unstable_by_key(|&value| Reverse(value)),
            Rotated => {
                values.sort_unstable();
                values.rotate_left(self.any(&[1, count - 1, cut]));
            }
            Peak | Valley => {
                let (left, right) = values.split_at_mut(self.any(&[cut, count / 2]));
                left.sort_unstable();
                right.sort_unstable();
                if arrangement == Peak { right } else { left }.reverse();
            }
            Zigzag => {
                let mut sorted = values.to_vec();
                sorted.sort_unstable();
                for (index, value) in values.iter_mut().enumerate() {
                    *value = sorted[if index % 2 == 0 { index / 2 } else { count - 1 - index / 2 }];
                }
            }
            Periodic => (short..count).for_each(|index| values[index] = values[index - short]),
            Palindrome => {
                (0..count / 2).for_each(|index| values[count - 1 - index] = values[index])
            }
            Runs => {
                for index in 1..count {
                    if !self.one_in(short as u32 + 1) {
                        values[index] = values[index - 1];
                    }
                }
            }
            Morphic => {
                let pair = [
                    values[0],
                    values.iter().copied().find(|&other| other != values[0]).unwrap_or(values[0]),
                ];
                let fibonacci = self.one_in(2);
                for (index, value) in values.iter_mut().enumerate() {
                    *value = pair[if fibonacci {
                        fibonacci_letter(index)
                    } else {
                        index.count_ones() as usize % 2
                    }];
                }
            }
            Steps => {
                let steps = self.any(&[&[1][..], &[-1], &[2], &[0, 1], &[-1, 1], &[-1, 0, 1]]);
                (1..count).for_each(|index| values[index] = values[index - 1] + self.any(steps));
            }
            Copied => self.copy((is_text, range), earlier, values),
            Joined => self.join(earlier, values),
            OneSet => {
                let simplest = 0.clamp(range.0, range.1);
                let set = self.any(&[simplest + 1, simplest + 1, values[cut]]);
                values.fill(simplest);
                values[cut] = set;
            }
            Padded => {
                let padding = match &var.kind {
                    Kind::Letter(alphabet) => self.padding(alphabet, values[cut]),
                    _ => self.any(&[range.0, 0, values[cut]]),
                };
                values[short..].fill(padding);
                if !self.one_in(3) {
                    values.reverse();
                }
            }
            Parts => values
                .iter_mut()
                .zip(self.parts(range, count))
                .for_each(|(value, part)| *value = part),
            FewTwins => self.few_twins(range, values),
            Tilted => self.tilt(range.0, values),
            Growing => self.grow(range, values),
        }
    }

    fn few_twins(&mut self, (low, high): (i128, i128), values: &mut [i128]) {
        let width = (high - low + 1).min(2 * values.len() as i128);
        let first = values[0].min(high + 1 - width).max(low);
        let mut unused: Vec<i128> = (first..first + width).collect();
        unused.shuffle(&mut self.rng);
        values.iter_mut().zip(unused.into_iter().cycle()).for_each(|(value, new)| *value = new);
        self.twin(values, |_| true);
    }

    /// Gives one or two of the values that `may_change` allows that of another such.
    pub(super) fn twin(&mut self, values: &mut [i128], may_change: impl Fn(&i128) -> bool) {
        let places: Vec<usize> = (0..values.len()).filter(|&at| may_change(&values[at])).collect();
        for _ in 0..self.any(&[1, 1, 2]).min(places.len() / 2) {
            values[self.any(&places)] = values[self.any(&places)];
        }
    }

    fn tilt(&mut self, low: i128, values: &mut [i128]) {
        let (count, first) = (values.len() as i128, self.between((0, 1)));
        if self.one_in(2) {
            values.iter_mut().zip(self.between((0, 1))..).for_each(|(value, next)| *value = next);
            values.shuffle(&mut self.rng);
        }
        let (slope, base) = self.any(&[(-1, 0), (-1, 0), (1, 0), (-1, count)]);
        values.iter_mut().zip(first..).for_each(|(value, index)| *value += base + slope * index);
        let lift = values.iter().map(|value| low - value).fold(0, i128::max);
        values.iter_mut().for_each(|value| *value += lift);
    }

    /// Subset sums just join up on such values, and merges and remainders take the most steps.
    fn grow(&mut self, (low, high): (i128, i128), values: &mut [i128]) {
        let (rule, stray) = (self.below(4), self.any(&[0, 0, 1, 3, 10]));
        let first = (low.max(1) + self.between((0, stray))).min(high);
        let (mut before, mut last, mut total) = (0, first, first);
        values[0] = first;
        for value in &mut values[1..] {
            let aim = match rule {
                0 => 2 * last,
                1 => last + before,
                _ => total + 1,
            };
            *value = (aim + self.between((-stray, stray))).clamp(first, high);
            (before, last, total) = (last, *value, (total + *value).clamp(low, high));
        }
        if self.one_in(3) {
            values.shuffle(&mut self.rng);
        }
    }

    /// Brings values back into their range, and sometimes spoils the order in a place or two.
    fn disturb(
        &mut self,
        arrangement: Arrangement,
        distinct: bool,
        (low, high): (i128, i128),
        values: &mut [i128],
    ) {
        values.iter_mut().for_each(|value| *value = (*value).clamp(low, high));
        for _ in 0..if matches!(arrangement, AsDrawn | OneSet | Parts | Growing) {
            0
        } else {
            self.any(&[0, 0, 0, 1, 1, 2])
        } {
            let (first, second) = (self.below(values.len()), self.below(values.len()));
            let at = self.any(&[first, first, values.len() - 1]);
            match distinct || self.one_in(2) {
                true => values.swap(at, second),
                false => {
                    values[at] = if values[at] < high { values[at] + 1 } else { low.max(high - 1) }
                }
            }
        }
    }
}
