//! The part of the catalogue that suits each field of a description, and its fixed recipes.

use super::catalogue::{self, AtLeast, Lines, Shape};
use super::graph_shapes::GraphShape;
use super::shapes::ValueShape::{self, *};
use super::shapes::{Arrangement, Distribution, Stretch};
use super::{Lean, letters};
use crate::description::ir::gauge::{self, Tests};
use crate::description::ir::model::{Kind, Layout, Model, Node, Role, Slot, Var};
use crate::engine::search::recipe::{Catalogue, Recipe, Weights};

/// A lone number with a limit up to this is likely to be a size, though it counts nothing.
const LARGEST_LOOP: i128 = 10_000_000;
/// An alphabet of up to so many letters is one of marks, each of which may be the one that counts.
const MOST_MARKS: i128 = 5;

#[derive(Debug)]
pub(in crate::description) struct Menus {
    shapes: Vec<Vec<Shape>>,
    pub catalogue: Catalogue,
}

/// What a field is, as far as its shapes go.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    /// It has nothing to choose.
    Fixed,
    /// Another field has a shape for it, but it may have a pattern of its own.
    Follower,
    TestCount,
    Size {
        is_first: bool,
    },
    Lone,
    Numbers,
    Letters,
    Index {
        partner: Option<Slot>,
        is_first_line: bool,
    },
    Graph,
    Choice {
        kinds: usize,
    },
}

impl Menus {
    pub fn new(model: &Model) -> Self {
        let fields = fields(model);
        let menu = |(slot, &field)| menu(model, slot, field).into_iter().unzip();
        let (shapes, weights) = fields.iter().enumerate().map(menu).unzip();
        let mut menus =
            Self { shapes, catalogue: Catalogue { fields: weights, ..Catalogue::default() } };
        let mut recipe = |shape: &dyn Fn(&Var, Field) -> Option<Shape>| {
            let each = model.vars.iter().zip(&fields).enumerate();
            Recipe::from(
                each.map(|(slot, (var, &field))| Some(menus.place(slot, shape(var, field)?)))
                    .collect::<Vec<_>>(),
            )
        };
        let boundary = (0..catalogue::BOUNDARIES.len())
            .map(|number| recipe(&|var, field| boundary(model, number, var, field)))
            .collect();
        let extremes = (0..catalogue::EXTREMES.len())
            .map(|number| recipe(&|var, field| extreme(number, var, field)))
            .collect();
        let blend = recipe(&|var, field| match field {
            Field::Numbers if can_blend(var) => Some(Shape::Values(Drawn(Distribution::Blend))),
            Field::Numbers | Field::Lone => Some(Shape::Values(Random)),
            Field::Index { partner, .. } => Some(Shape::Indices([Random; 2], partner)),
            _ => None,
        });
        let lopsided = recipe(&|var, field| match field {
            // Case 0 has the least of a number that is the whole input.
            Field::Lone if var.hull.1 <= LARGEST_LOOP && model.vars.len() > 1 => {
                Some(Shape::Values(Bottom))
            }
            Field::Numbers | Field::Lone => Some(Shape::Values(Top)),
            Field::Index { partner, .. } => Some(Shape::Indices([Top; 2], partner)),
            _ => None,
        });
        let worth = |(slot, field): (Slot, &Field)| match field {
            Field::Fixed | Field::TestCount | Field::Size { is_first: true } => None,
            Field::Size { .. } | Field::Lone => Some((slot, 1)),
            _ => Some((slot, 6)),
        };
        let patterned: Vec<_> = fields.iter().enumerate().filter_map(worth).collect();
        let within = |id| {
            let slots = patterned.iter().map(|&(slot, _)| slot);
            Vec::from_iter(slots.filter(|&slot| model.vars[slot].within == Some(id)))
        };
        let lists = (0..model.sequences.len()).map(within).filter(|it| it.len() > 1).collect();
        let shapes = catalogue::NUMBERS.iter().chain(catalogue::LETTERS);
        let starts = shapes.filter_map(|(shape, _)| shape.pattern()).collect();
        menus.catalogue = Catalogue {
            patterned,
            lists,
            starts,
            extremes,
            boundary,
            blend,
            lopsided,
            fields: menus.catalogue.fields,
        };
        menus
    }

    /// The fields that have shapes to choose from, each with the recipe's if it gives one.
    pub(super) fn shapes(&self, recipe: &Recipe) -> impl Iterator<Item = (Slot, Option<Shape>)> {
        let each = self.shapes.iter().zip(&recipe.shapes).enumerate();
        let open = each.filter(|(_, (menu, _))| !menu.is_empty());
        open.map(|(slot, (menu, place))| (slot, place.map(|place| menu[place])))
    }

    /// Where a field's menu has a shape. It is added, with no weight, if need be.
    fn place(&mut self, slot: Slot, shape: Shape) -> usize {
        let menu = &mut self.shapes[slot];
        menu.iter().position(|&known| known == shape).unwrap_or_else(|| {
            menu.push(shape);
            self.catalogue.fields[slot].push(Weights::default());
            menu.len() - 1
        })
    }
}

fn fields(model: &Model) -> Vec<Field> {
    let tests = gauge::tests(model);
    let mut sizes = 0;
    let field = |(slot, var): (Slot, &Var)| match (&var.kind, var.role) {
        _ if tests.is_some_and(|Tests { count, .. }| count == slot) => Field::TestCount,
        (_, Role::Size) => {
            sizes += 1;
            Field::Size { is_first: sizes == 1 }
        }
        (Kind::Letter(_) | Kind::Word(_), _) => Field::Letters,
        _ if !var.is_number() => Field::Fixed,
        _ if gauge::is_lone(var, tests) => Field::Lone,
        (_, Role::Index { .. }) => Field::Fixed,
        _ => Field::Numbers,
    };
    let mut fields: Vec<Field> = model.vars.iter().enumerate().map(field).collect();
    let mut edge_lines = Vec::new();
    for graph in &model.sequences {
        let Layout::Edges { rules, .. } = graph.layout else { continue };
        fields[graph.head] = Field::Graph;
        edge_lines.push(graph.body);
        for node in &model.blocks[graph.body].nodes[..2] {
            if let Node::Field(end) = node {
                fields[*end] = if rules.is_forest() { Field::Fixed } else { Field::Follower };
            }
        }
    }
    let mut is_first_line = true;
    for (id, block) in model.blocks.iter().enumerate() {
        let mut indices = Vec::new();
        for node in &block.nodes[if edge_lines.contains(&id) { 2 } else { 0 }..] {
            match node {
                Node::Field(slot)
                    if fields[*slot] == Field::Fixed && model.vars[*slot].role.is_index() =>
                {
                    indices.push(*slot)
                }
                Node::Choice(choice) => {
                    fields[choice.slot] = Field::Choice { kinds: choice.branches.len() }
                }
                _ => {}
            }
        }
        for pair in indices.chunks(2) {
            fields[pair[0]] = Field::Index { partner: pair.get(1).copied(), is_first_line };
            pair[1..].iter().for_each(|&partner| fields[partner] = Field::Follower);
        }
        is_first_line &= indices.is_empty();
    }
    fields
}

fn menu(model: &Model, slot: Slot, field: Field) -> Vec<(Shape, Weights)> {
    fn each<T: Copy, S>(list: &[(T, Weights)], shape: impl Fn(T) -> S) -> Vec<(S, Weights)> {
        list.iter().map(|&(it, weights)| (shape(it), weights)).collect()
    }
    let var = &model.vars[slot];
    let suitable = |mut shapes: Vec<(ValueShape, Weights)>| {
        shapes.retain(|&(shape, _)| suits(shape, model, slot));
        each(&shapes, Shape::Values)
    };
    match field {
        Field::Fixed | Field::Follower => Vec::new(),
        Field::TestCount => vec![
            (Shape::Size(Stretch::Least, Lean::Even), [1, 0, 0]),
            (Shape::Size(Stretch::Most, Lean::Most), [0, 1, 0]),
        ],
        Field::Size { .. } if var.counts_tests => {
            each(&catalogue::DIVISIONS, |lean| Shape::Size(Stretch::Most, lean))
        }
        Field::Size { is_first } => {
            let is_length = model.sequences.iter().any(|it| it.is_text() && it.lever == Some(slot));
            let stretches = match () {
                _ if is_first => catalogue::FIRST_SIZE,
                _ if is_length => catalogue::LATER_LENGTH,
                _ => catalogue::SIZES,
            };
            each(stretches, |stretch| Shape::Size(stretch, Lean::Even))
        }
        Field::Lone => {
            let drawn = each(catalogue::LONE_DISTRIBUTIONS, |it| Shape::Values(Drawn(it)));
            [catalogue::LONE_NUMBERS, &drawn].concat()
        }
        Field::Numbers => {
            let signed = if var.hull.0 < 0 { catalogue::SIGNED_NUMBERS } else { &[] };
            let drawn = each(catalogue::NUMBER_DISTRIBUTIONS, Drawn);
            let arranged = each(catalogue::NUMBER_ARRANGEMENTS, Arranged);
            suitable([catalogue::NUMBERS, &drawn, &arranged, signed].concat())
        }
        Field::Letters => {
            let drawn = each(catalogue::LETTER_DISTRIBUTIONS, Drawn);
            let arranged = each(catalogue::LETTER_ARRANGEMENTS, Arranged);
            let mut patterns = [catalogue::LETTERS, &drawn, &arranged].concat();
            if let Kind::Letter(alphabet) = &var.kind {
                let kinds = letters::kinds(alphabet);
                let is_mark = |&rank: &i128| var.hull.1 < MOST_MARKS || kinds.contains(&vec![rank]);
                let marks = (1..var.hull.1).filter(is_mark).take(MOST_MARKS as usize);
                patterns.extend(marks.map(|rank| (Constant(rank), [1, 0, 0])));
            }
            suitable(patterns)
        }
        Field::Index { partner, is_first_line } => {
            let asking = if is_first_line { &[] } else { catalogue::ASKING_INDICES };
            let drawn = each(catalogue::INDEX_DISTRIBUTIONS, |it| [Drawn(it); 2]);
            each(&[asking, catalogue::INDICES, &drawn].concat(), |it| Shape::Indices(it, partner))
        }
        Field::Graph => each(catalogue::GRAPHS, Shape::Graph),
        Field::Choice { kinds } => each(&catalogue::lines(kinds), |it| Shape::Lines(it, kinds)),
    }
}

/// Whether a shape gives a list anything that another does not.
fn suits(pattern: ValueShape, model: &Model, slot: Slot) -> bool {
    let (low, high) = model.vars[slot].hull;
    match pattern {
        Constant(value) => low < value && value < high,
        // A longer list would be at the top of its range nearly throughout.
        Doubling => gauge::largest_count(model) <= 2 * u64::from(high.max(1).ilog2()),
        Arranged(Arrangement::OneSet) => gauge::repeated_rows(model).contains(&slot),
        Arranged(_) => model.sequences.iter().any(|it| model.sole_field(it) == Some(slot)),
        _ => true,
    }
}

/// A range that moves from pass to pass has no two ends for a whole list.
fn can_blend(var: &Var) -> bool {
    var.is_number() && var.low.constant().is_some() && var.guides.is_empty()
}

fn boundary(model: &Model, number: usize, var: &Var, field: Field) -> Option<Shape> {
    let (at_least, pattern, graph): (_, _, GraphShape) = catalogue::BOUNDARIES[number];
    let is_on_edge =
        var.within.is_some_and(|id| matches!(model.sequences[id].layout, Layout::Edges { .. }));
    Some(match field {
        Field::Fixed | Field::Follower => return None,
        Field::TestCount => Shape::Size(Stretch::Most, Lean::Most),
        Field::Size { is_first } => {
            let is_least = match at_least {
                AtLeast::None => false,
                AtLeast::Dependent => var.low.constant().is_none(),
                AtLeast::First => is_first,
                AtLeast::Later => !is_first,
            };
            let (division, _) = catalogue::DIVISIONS[number % catalogue::DIVISIONS.len()];
            let lean = if var.counts_tests { division } else { Lean::Even };
            Shape::Size(if is_least { Stretch::Least } else { Stretch::Most }, lean)
        }
        Field::Index { partner, .. } => Shape::Indices([Random; 2], partner),
        Field::Graph => Shape::Graph(graph),
        Field::Choice { kinds } => lines(number, kinds),
        Field::Lone | Field::Numbers | Field::Letters => Shape::Values(match pattern {
            _ if matches!(var.kind, Kind::Word(_)) && var.within.is_some() => Random,
            Bottom => Bottom,
            _ if field == Field::Lone => Top,
            Prime if field == Field::Letters || is_on_edge => Top,
            Drawn(Distribution::Blend) if !can_blend(var) => Random,
            pattern => pattern,
        }),
    })
}

fn extreme(number: usize, var: &Var, field: Field) -> Option<Shape> {
    let (values, graph) = catalogue::EXTREMES[number];
    let is_size = var.hull.0 >= 0 && var.hull.1 <= LARGEST_LOOP;
    Some(match field {
        Field::Fixed | Field::Follower => return None,
        Field::TestCount => Shape::Size(Stretch::Most, Lean::Most),
        Field::Size { .. } => Shape::Size(Stretch::Most, Lean::Even),
        Field::Index { partner, .. } => Shape::Indices([values; 2], partner),
        Field::Graph => Shape::Graph(graph),
        Field::Choice { kinds } => lines(number, kinds),
        Field::Lone if is_size => Shape::Values(Top),
        Field::Lone | Field::Numbers | Field::Letters => Shape::Values(values),
    })
}

/// Every other fixed recipe has mostly one kind of line, so that what it builds grows large.
fn lines(number: usize, kinds: usize) -> Shape {
    Shape::Lines(
        if number % 2 == 1 { Lines::Mostly(number / 4 % kinds) } else { Lines::All },
        kinds,
    )
}
