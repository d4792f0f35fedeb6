//! Shapes that span the lines of a repeat: points in line, and parts of a whole.

use rand::seq::SliceRandom;

use super::Mix;
use crate::description::ir::model::Slot;

/// A number of a line, with its range.
pub(in crate::description) type Column = (Slot, (i128, i128));

impl Mix {
    /// Starts a repeat of `count` lines with these plain numbers, and may plan them together.
    pub fn plant(&mut self, columns: &[Column], count: usize) {
        if self.is_specified
            || self.plain
            || self.is_scripted()
            || count < 2
            || columns.is_empty()
            || !self.one_in(3)
        {
            return;
        }
        let start = self.below(columns.len().saturating_sub(1).max(1));
        let planned = match (&columns[start..], self.below(10)) {
            ([x, y, _, _, ..], 0) => {
                let ends = self.on_a_line([x.1, y.1], 2 * count);
                ends.chunks(2).map(<[_]>::concat).collect()
            }
            ([x, y, ..], 0..=2) => self.on_a_line([x.1, y.1], count),
            ([x, y, ..], 3 | 4) => self.on_a_lattice([x.1, y.1], count),
            ([_, _, ..], 5 | 8 | 9) if self.recent.pool.len() >= 2 => self.tiles(count),
            ([_, y, ..], 6) => self.end_to_end(y.1, count),
            ([(_, range), ..], _) => {
                self.parts(*range, count).into_iter().map(|part| vec![part]).collect()
            }
            ([], _) => return,
        };
        for (index, (slot, _)) in columns[start..].iter().enumerate() {
            self.fields[*slot].planted =
                planned.iter().map_while(|line| line.get(index).copied()).collect();
        }
    }

    /// Forgets what was planned for an earlier run of a repeat.
    pub fn unplant(&mut self, slots: std::ops::Range<Slot>) {
        self.fields[slots].iter_mut().for_each(|field| field.planted.clear());
    }

    /// A step of any magnitude such that so many of them fit in a range, and where they start.
    fn stride(&mut self, (low, high): (i128, i128), steps: i128) -> (i128, i128) {
        let most = (high - low) / steps.max(1);
        let step =
            if self.one_in(2) { self.spread_value((0, most)) } else { self.between((0, most)) }
                .max(most.min(1));
        let (last, anywhere) = (high - step * steps, self.between((low, high - step * steps)));
        (step, self.any(&[low, 0.clamp(low, last), anywhere]))
    }

    fn on_a_line(&mut self, ranges: [(i128, i128); 2], count: usize) -> Vec<Vec<i128>> {
        self.note("points on a line");
        let steps = count as i128 * self.any(&[1, 1, 3]) - 1;
        let mut axes = ranges.map(|range| self.stride(range, steps));
        match self.below(8) {
            flat @ (0 | 1) => axes[flat].0 = 0,
            2..=4 => axes[1] = (-axes[1].0, axes[1].1 + axes[1].0 * steps),
            _ => {}
        }
        let mut places: Vec<i128> = (0..=steps).collect();
        if !self.one_in(3) {
            places.shuffle(&mut self.rng);
        }
        let (outliers, is_near) = (self.any(&[0, 0, 1, 1, count / 4, count / 2]), self.one_in(2));
        let mut points: Vec<Vec<i128>> = (places.iter().take(count))
            .map(|place| axes.iter().map(|(step, start)| start + step * place).collect())
            .collect();
        for _ in 0..outliers {
            let (point, axis) = (self.below(count), self.below(2));
            points[point][axis] = if is_near {
                points[point][axis] + self.any(&[-1, 1])
            } else {
                self.between(ranges[axis])
            };
        }
        points
    }

    fn on_a_lattice(&mut self, ranges: [(i128, i128); 2], count: usize) -> Vec<Vec<i128>> {
        self.note("points on a lattice");
        let side = count.isqrt() as i128 + self.between((0, 2));
        let mut axes = ranges.map(|range| self.stride(range, side));
        if self.one_in(2) {
            let step = axes[0].0.min(axes[1].0);
            (axes[0].0, axes[1].0) = (step, step);
        }
        let mut cells: Vec<i128> = (0..(side + 1) * (side + 1)).collect();
        cells.shuffle(&mut self.rng);
        let point = |cell: i128| {
            vec![
                axes[0].1 + axes[0].0 * (cell / (side + 1)),
                axes[1].1 + axes[1].0 * (cell % (side + 1)),
            ]
        };
        cells.into_iter().take(count).map(point).collect()
    }

    /// Ranges that touch, or nearly.
    fn end_to_end(&mut self, range: (i128, i128), count: usize) -> Vec<Vec<i128>> {
        self.note("ranges end to end");
        let (step, mut at) = self.stride(range, 2 * count as i128);
        let gaps = self.any(&[&[0][..], &[1], &[0, 1], &[-1, 0, 1]]);
        let mut lines = Vec::new();
        for _ in 0..count {
            let end = at + self.between((step.min(1), step));
            lines.push(vec![at, end]);
            at = end + self.any(gaps);
        }
        if self.one_in(2) {
            lines.shuffle(&mut self.rng);
        }
        lines
    }

    /// Pairs whose products add up to that of the last two numbers: a rectangle, cut up.
    fn tiles(&mut self, count: usize) -> Vec<Vec<i128>> {
        let [.., height, width] = self.recent.pool[..] else { return Vec::new() };
        self.note("parts of a whole");
        let mut tiles = vec![vec![height, width]];
        for _ in 0..2 * count {
            let (tile, axis) = (self.below(tiles.len()), self.below(2));
            if tiles.len() < count && tiles[tile][axis] > 1 {
                let mut cut = tiles[tile].clone();
                cut[axis] = self.between((1, tiles[tile][axis] - 1));
                tiles[tile][axis] -= cut[axis];
                tiles.push(cut);
            }
        }
        for _ in 0..self.any(&[0, 1, 1, 2]) {
            let (tile, axis) = (self.below(tiles.len()), self.below(2));
            tiles[tile][axis] += self.any(&[-1, 1]);
        }
        tiles.iter_mut().filter(|_| self.one_in(3)).for_each(|tile| tile.reverse());
        tiles
    }

    /// Values of which all, or some, add up to an earlier number or next to it.
    pub(super) fn parts(&mut self, (low, high): (i128, i128), count: usize) -> Vec<i128> {
        let Some(target) = self.pooled_value().max(self.pooled_value()) else { return Vec::new() };
        self.note("parts of a whole");
        let some = 1 + self.below(count);
        let (members, least) = (self.any(&[count, some]), 0.clamp(low, high));
        let spare = (target + self.any(&[0, 0, 0, -1, 1]))
            .saturating_sub(least.saturating_mul(members as i128))
            .max(0);
        let mut cuts: Vec<i128> =
            (1..members).map(|_| self.between((0, spare))).chain([0, spare]).collect();
        cuts.sort_unstable();
        let mut parts: Vec<i128> = cuts.windows(2).map(|pair| least + pair[1] - pair[0]).collect();
        parts.extend(
            (members..count)
                .map(|_| self.between((least, target.clamp(least, high))))
                .collect::<Vec<_>>(),
        );
        parts.shuffle(&mut self.rng);
        parts
    }
}
