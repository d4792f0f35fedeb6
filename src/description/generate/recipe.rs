//! Sets a mix up for the case that a strategy asks for.

use super::Mix;
use super::catalogue::{Lines, Shape};
use super::menus::Menus;
use super::shapes::ValueShape;
use super::sizes::Sizing;
use super::values::Magnitude;
use crate::Scale;
use crate::description::ir::gauge;
use crate::description::ir::model::Model;
use crate::engine::search::recipe::{Recipe, SizeBound};
use crate::engine::search::source::CaseSpec;

impl Mix {
    pub fn specified(model: &Model, menus: &Menus, spec: CaseSpec, seed: u64) -> Self {
        let scale = match spec {
            CaseSpec::Tests(..) => Scale::within(2 + seed % 4),
            CaseSpec::Narrow => {
                Scale::within([2, 3, 4, 5, 6, 7, 7, 10, 14, 20][seed as usize % 10])
            }
            CaseSpec::Recipe(_, SizeBound::Reach(reach)) => Scale::within(reach),
            CaseSpec::Recipe(..) => Scale::LIMIT,
        };
        let mut mix = Self::new(model, scale, seed);
        match spec {
            CaseSpec::Tests(fewest, most) => {
                mix.sizing = Sizing::Tests(fewest, most);
                mix.note("many tests");
            }
            CaseSpec::Narrow => {
                mix.common.magnitude =
                    Some(mix.any(&[Magnitude::Tiny, Magnitude::Tiny, Magnitude::Small]));
                if mix.tests.is_some() {
                    (mix.sizing, mix.scale, mix.common.subject_reach) =
                        (Sizing::Tests(100, 600), Scale::within(2 + seed % 5), None);
                }
            }
            CaseSpec::Recipe(recipe, bound) => mix.follow(model, menus, recipe, bound),
        }
        mix
    }

    pub fn scale(&self) -> Scale {
        self.scale
    }

    /// The scale of a case to make instead, if the one that was asked for cannot be made.
    pub fn fallback(&self) -> Scale {
        match self.sizing {
            Sizing::Capped(cap) => Scale::within(cap),
            Sizing::Scaled(_) => Scale::within(1000),
            Sizing::ByScale | Sizing::Tests(..) => self.scale,
        }
    }

    fn follow(&mut self, model: &Model, menus: &Menus, recipe: &Recipe, bound: SizeBound) {
        let mut count = gauge::largest_count(model);
        match bound {
            SizeBound::Count(cap) if cap < count => {
                (self.sizing, count) = (Sizing::Capped(cap), cap)
            }
            SizeBound::Power(power) => {
                self.sizing = Sizing::Scaled(power);
                count = self.scaled(count.into()) as u64;
            }
            _ => {}
        }
        (self.is_specified, self.largest_count) = (true, count.max(1));
        for (slot, shape) in menus.shapes(recipe) {
            match shape {
                None => self.is_specified = false,
                Some(Shape::Size(stretch, lean)) => {
                    (self.fields[slot].stretch, self.fields[slot].lean) =
                        (Some(stretch), Some(lean))
                }
                Some(Shape::Values(pattern)) => self.fields[slot].values = Some(pattern),
                Some(Shape::Target) => {
                    self.fields[slot].values = Some(ValueShape::Constant((count / 3).into()))
                }
                Some(Shape::Indices(patterns, partner)) => {
                    self.fields[slot].values = Some(patterns[0]);
                    partner
                        .into_iter()
                        .for_each(|slot| self.fields[slot].values = Some(patterns[1]));
                }
                Some(Shape::Graph(shape)) => self.fields[slot].graph = Some(shape),
                Some(Shape::Lines(lines, kinds)) => {
                    let with = |kind, own, others| {
                        (0..kinds).map(|it| if it == kind { own } else { others }).collect()
                    };
                    self.fields[slot].weights = Some(match lines {
                        Lines::All => [0, 0].map(|kind| with(kind, 1, 1)),
                        Lines::Mostly(kind) => [kind, kind].map(|kind| with(kind, 12, 1)),
                        Lines::Then(first, second) => [first, second].map(|kind| with(kind, 1, 0)),
                    });
                }
            }
        }
        for (slot, field) in self.fields.iter_mut().enumerate() {
            let patterns = recipe.patterns.get(&slot).cloned().into_iter();
            field.track.patterns =
                patterns.chain(field.values.and_then(ValueShape::pattern)).collect();
        }
        if !recipe.patterns.is_empty() {
            self.note("patterns");
        } else if self.is_specified {
            self.note("known worst cases");
        }
    }
}
