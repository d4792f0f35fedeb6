//! Draws single values. A field's style is a window on its range and a distribution within that window.

use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::shapes::{Arrangement, Distribution, ValueShape};
use super::{Mix, catalogue};
use crate::Scale;
use crate::base::draw;
use crate::description::ir::model::{Kind, Role, Slot, Var};

/// How far from the simplest value a field's window reaches. The reference may be linear in a
/// value, and small values collide, so most windows are narrow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Magnitude {
    Tiny,
    Small,
    Medium,
    /// Dense around some value in the middle of the range.
    Band,
    Full,
}

impl Magnitude {
    pub fn pick(rng: &mut ChaCha8Rng, scale: Scale) -> Self {
        let full = if scale.reach() > 140 { 150 } else { 32 };
        let each = [
            (30, Self::Tiny),
            (25, Self::Small),
            (10, Self::Medium),
            (7, Self::Band),
            (full, Self::Full),
        ];
        each.choose_weighted(rng, |choice| choice.0).map_or(Self::Full, |choice| choice.1)
    }
}

impl Distribution {
    pub fn pick(rng: &mut ChaCha8Rng) -> Self {
        catalogue::draw(catalogue::NUMBER_DISTRIBUTIONS, rng)
    }

    fn shape(self) -> Option<&'static str> {
        Some(match self {
            Self::Ends | Self::BothEnds | Self::Top | Self::Bottom => "ends of a range",
            Self::Equal => "all equal",
            Self::Few | Self::Skewed => "few distinct values",
            Self::Cluster => "clustered values",
            Self::Rising | Self::Falling => "monotone column",
            Self::Powers | Self::Round => "powers of two and ten",
            Self::Arithmetic | Self::Squares | Self::Multiples | Self::Smooth => {
                "primes, squares, multiples"
            }
            Self::Related | Self::Near => "related values",
            _ => return None,
        })
    }
}

#[derive(Debug)]
pub(super) struct Style {
    distribution: Distribution,
    /// How far the window reaches from the simplest value.
    radius: i128,
    /// What the window lies around, if not the simplest value.
    centre: Option<i128>,
    /// Values are multiples of this, where the range has any.
    grain: i128,
    /// Whether the window leaves out one sign: 1 for no negatives, -1 for no positives.
    sign: i8,
    /// How far values stray from what their distribution aims at.
    jitter: i128,
    /// The values that the distribution keeps coming back to, and how many it may have.
    palette: Vec<i128>,
    colours: usize,
    /// How this field's rows are arranged.
    pub arrangement: Option<Arrangement>,
}

impl Mix {
    pub(super) fn take_style(&mut self, slot: Slot, var: &Var) -> Style {
        let field = &mut self.fields[slot];
        // A recipe's field keeps its favourite values, however many the fields before it have drawn.
        if self.is_specified && field.style.is_none() {
            self.rng = draw::stream(self.salt, 1 + slot as u64);
        }
        match (field.style.take(), field.values) {
            (Some(style), _) => style,
            (_, Some(ValueShape::Drawn(it))) => self.style(it, Some(Arrangement::AsDrawn)),
            (_, Some(ValueShape::Arranged(it))) => self.style(Distribution::Uniform, Some(it)),
            _ => self.new_style(var),
        }
    }

    /// One whose window is the whole range.
    fn style(&mut self, distribution: Distribution, arrangement: Option<Arrangement>) -> Style {
        Style {
            distribution,
            radius: i128::MAX,
            centre: None,
            grain: 1,
            sign: 0,
            jitter: self.any(&[0, 0, 1, 2, 3, 10]),
            palette: Vec::new(),
            colours: self.any(&[2, 2, 3, 4, 8]),
            arrangement,
        }
    }

    fn new_style(&mut self, var: &Var) -> Style {
        let reach = i128::from(self.scale.reach().min(1 << 20));
        let lone = self.is_lone(var);
        let (mut centre, mut palette) = (None, Vec::new());
        let (distribution, mut radius) = match (&var.kind, var.role) {
            (Kind::Word(_), _) => (self.draw(catalogue::LETTER_DISTRIBUTIONS), i128::MAX),
            (Kind::Letter(alphabet), _) if alphabet.letters.len() > 2 && self.one_in(2) => {
                palette = self.subset(alphabet);
                (Distribution::Subset, i128::MAX)
            }
            (Kind::Letter(_), _) => (
                self.draw(catalogue::LETTER_DISTRIBUTIONS),
                self.any(&[1, 1, 2, 3, i128::MAX, i128::MAX]),
            ),
            (_, Role::Index { .. }) if !self.one_in(5) => {
                (self.draw(catalogue::INDEX_DISTRIBUTIONS), i128::MAX)
            }
            (_, role) => {
                let magnitude = self
                    .common
                    .magnitude
                    .unwrap_or_else(|| Magnitude::pick(&mut self.rng, self.scale));
                let radius = match magnitude {
                    _ if role.is_index() => i128::MAX,
                    // A target or a capacity is often as large as several items together.
                    Magnitude::Tiny if lone => self.between((2, 4 + 3 * reach.min(20))),
                    Magnitude::Tiny => self.between((1, 3 + reach.min(6))),
                    Magnitude::Small => {
                        self.any(&[10, 10, 20, 30, 100])
                            * if lone { self.between((1, 3)) } else { 1 }
                    }
                    Magnitude::Medium => {
                        self.any(&[100, 300, 1000, 3000, 10_000, 100_000, 1_000_000])
                    }
                    Magnitude::Band => {
                        centre = Some(self.centre(var));
                        self.any(&[2, 5, 10 + reach.min(100), 100])
                    }
                    Magnitude::Full => i128::MAX,
                };
                let radius = self.common.radius.filter(|_| !role.is_index()).unwrap_or(radius);
                let distributions = if lone {
                    catalogue::LONE_DISTRIBUTIONS
                } else {
                    catalogue::NUMBER_DISTRIBUTIONS
                };
                (self.common.distribution.unwrap_or_else(|| self.draw(distributions)), radius)
            }
        };
        // A grid needs all its kinds of cell, however few they are.
        if !var.is_number() && var.hull.1 < 5 && !self.one_in(4) {
            radius = i128::MAX;
        }
        let grain = match var.kind {
            Kind::Real { decimals } if radius < i128::MAX || self.one_in(3) => {
                let unit = 10i128.pow(decimals);
                self.any(&[unit, unit, unit / 2, unit / 10, unit / 100, 1]).max(1)
            }
            _ => 1,
        };
        if var.is_number() && var.hull.1 - var.hull.0 > 100 {
            self.note(if radius < i128::MAX { "small values" } else { "full-range values" });
        }
        if let Some(shape) = distribution.shape().filter(|_| !lone) {
            self.note(shape);
        }
        Style {
            radius,
            centre: centre.filter(|_| grain == 1 && self.common.radius.is_none()),
            grain,
            sign: self.any(&[0, 0, 0, 0, 0, 1, 1, -1]),
            palette,
            ..self.style(distribution, None)
        }
    }

    /// The middle of a band, which all fields share if they can.
    fn centre(&mut self, var: &Var) -> i128 {
        let places = [self.spread_value(var.hull), self.between(var.hull), self.power(var.hull)];
        let place = self.any(&places);
        *self.recent.centre.get_or_insert(place)
    }

    pub fn value(
        &mut self,
        slot: Slot,
        var: &Var,
        range: (i128, i128),
        progress: (usize, usize),
    ) -> i128 {
        let given = self.scripted_value(slot, var, range);
        let given = given.or_else(|| self.patterned(slot, var, range, progress));
        given.unwrap_or_else(|| self.in_style(slot, var, range, progress))
    }

    pub(super) fn in_style(
        &mut self,
        slot: Slot,
        var: &Var,
        range: (i128, i128),
        progress: (usize, usize),
    ) -> i128 {
        let mut style = self.take_style(slot, var);
        let value = self.styled(&mut style, range, progress);
        self.fields[slot].style = Some(style);
        value
    }

    pub(super) fn styled(
        &mut self,
        style: &mut Style,
        (low, high): (i128, i128),
        progress: (usize, usize),
    ) -> i128 {
        if self.wild || low == high {
            return self.between((low, high));
        }
        if self.plain {
            return 0.clamp(low, high);
        }
        let (grain, range) = match style.grain {
            1 => (1, (low, high)),
            grain => Some((grain, (-(-low).div_euclid(grain), high.div_euclid(grain))))
                .filter(|(_, (low, high))| low <= high)
                .unwrap_or((1, (low, high))),
        };
        let simplest = style.centre.unwrap_or(0).clamp(range.0, range.1);
        let both_signs = range.0 < 0 && range.1 > 0 && style.centre.is_none();
        let reach = |away: i8| if both_signs && style.sign == away { 0 } else { style.radius };
        let window = (
            range.0.max(simplest.saturating_sub(reach(1))),
            range.1.min(simplest.saturating_add(reach(-1))),
        );
        let value = self.distributed(style.distribution, style, window, progress);
        let fitting = value.filter(|value| (range.0..=range.1).contains(value));
        fitting.unwrap_or_else(|| self.between(window)) * grain
    }

    /// A value that may miss the window, or none, in which case a uniform one is drawn.
    fn distributed(
        &mut self,
        distribution: Distribution,
        style: &mut Style,
        window: (i128, i128),
        progress: (usize, usize),
    ) -> Option<i128> {
        let (low, high) = window;
        let jitter = style.jitter.min((high - low) / 2);
        let along = |passes: usize| {
            ((high - low) as f64 * progress.0 as f64 / passes.max(1) as f64) as i128
        };
        Some(match distribution {
            Distribution::Uniform => return None,
            Distribution::Spread => self.spread_value(window),
            Distribution::Ends => match self.below(9) {
                0 => 0.clamp(low, high) + self.between((-1, 1)),
                1..=4 => low + self.between((0, jitter)),
                _ => high - self.between((0, jitter)),
            },
            Distribution::BothEnds => {
                let inset = self.between((0, (progress.1 as i128).min((high - low) / 100)));
                self.any(&[low + inset, high - inset])
            }
            Distribution::Top => high - self.between((0, jitter)),
            Distribution::Bottom => low + self.between((0, jitter)),
            Distribution::Middle => low + (high - low) / 2,
            Distribution::Equal => self.colour(style, 1, Self::landmark, window),
            Distribution::Few => self.colour(style, style.colours, Self::landmark, window),
            Distribution::Skewed if self.one_in(style.colours as u32 + 1) => return None,
            Distribution::Skewed => self.colour(style, 1, Self::landmark, window),
            Distribution::Cluster => {
                let centre = self.colour(style, 1 + style.colours / 4, Self::landmark, window);
                (centre + self.between((-jitter - 1, jitter + 1))).clamp(low, high)
            }
            Distribution::Rising | Distribution::Falling => {
                let step = if jitter == 0 { 0 } else { (high - low) / progress.1.max(1) as i128 };
                let offset = along(progress.1 - usize::from(jitter == 0)) + self.between((0, step));
                if progress.1 < 2 {
                    return None;
                }
                if distribution == Distribution::Rising { low + offset } else { high - offset }
            }
            Distribution::Powers => self.power(window),
            Distribution::Arithmetic => {
                self.colour(style, 4 * style.colours, Self::arithmetic, window)
            }
            Distribution::Multiples => {
                let factor = self.colour(style, 1, Self::factor, window).abs().max(1);
                let times = (low.div_euclid(factor), high.div_euclid(factor));
                factor * if jitter == 0 { self.spread_value(times) } else { self.between(times) }
            }
            Distribution::Smooth if jitter == 0 => {
                self.all_primes_but_one(style.colours + 1, window)
            }
            Distribution::Smooth => self.smooth(style.colours + 1, window),
            Distribution::Round => self.round(window),
            Distribution::Squares => self.perfect_power(window),
            Distribution::Digits => self.digits(window),
            Distribution::Glued => self.any(&[1, 11, 111, 2, 12, 21, 22, 121][..style.colours]),
            Distribution::Subset => self.any(&style.palette),
            Distribution::Near => {
                self.pooled_value()? + self.between((-2 - style.jitter, 2 + style.jitter))
            }
            Distribution::Related if self.one_in(3) => return None,
            Distribution::Related => self.related(window)?,
            Distribution::Echo => match self.below(8) {
                0 => return None,
                1 | 2 => self.related(window)?,
                _ => self.pooled_value()?,
            },
            Distribution::Blend => match self.below(10) {
                0..=2 => low,
                3 => high,
                4 => self.colour(style, 3, Self::between, window),
                5 => self.spread_value(window),
                _ => return None,
            },
            Distribution::Medley => {
                use Distribution::*;
                let distribution =
                    self.any(&[Uniform, Spread, Spread, Ends, Ends, Powers, Round, Related, Few]);
                return self.distributed(distribution, style, window, progress);
            }
        })
    }

    /// One of the first `colours` values that `invent` has given this style.
    fn colour(
        &mut self,
        style: &mut Style,
        colours: usize,
        invent: fn(&mut Self, (i128, i128)) -> i128,
        window: (i128, i128),
    ) -> i128 {
        let index = self.below(colours);
        if let Some(&known) = style.palette.get(index) {
            return known;
        }
        let invented = invent(self, window);
        style.palette.push(invented);
        invented
    }

    /// A value to build a palette on.
    fn landmark(&mut self, window: (i128, i128)) -> i128 {
        match self.below(8) {
            0 => window.0,
            1 => window.1,
            2 => 0.clamp(window.0, window.1),
            3 if window.1 - window.0 > 100 => self.power(window).clamp(window.0, window.1),
            _ => self.between(window),
        }
    }

    pub(super) fn spread_value(&mut self, (low, high): (i128, i128)) -> i128 {
        let simplest = 0.clamp(low, high);
        let width = (high - simplest).max(simplest - low).max(1);
        let radius = 2i128 << self.between((0, width.ilog2().into()));
        self.between((low.max(simplest - radius), high.min(simplest + radius)))
    }

    pub(super) fn pooled_value(&mut self) -> Option<i128> {
        let index = self.below(self.recent.pool.len().max(1));
        self.recent.pool.get(index).copied()
    }

    fn related(&mut self, (low, high): (i128, i128)) -> Option<i128> {
        let (a, b) = (self.pooled_value()?, self.pooled_value()?);
        let value = match self.below(16) {
            0..=3 => a,
            4..=6 => a + b,
            7 | 8 => a - b,
            9 => -a,
            10 => self.any(&[a * 2, a / 2, a ^ b, a.saturating_mul(b), high + low - a]),
            11 | 12 => {
                let start = self.below(self.recent.pool.len());
                let end = start + 1 + self.below(self.recent.pool.len() - start);
                self.recent.pool[start..end].iter().take(64).sum()
            }
            13 => (0..self.recent.pool.len().min(12))
                .map(|index| self.recent.pool[index] * self.between((0, 1)))
                .sum(),
            _ => return Some(a + self.any(&[-1, 1])),
        };
        Some(value.saturating_add(self.any(&[0, 0, 0, 0, 0, 0, -1, 1])))
    }
}
