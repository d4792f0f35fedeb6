//! Checks each property of a sequence, and changes values until it holds.

mod maze;
mod parents;
mod polygon;
mod reach;
mod table;

use self::maze::Maze;
pub(in crate::description) use self::polygon::MAX_COORDINATE;
use super::machine::Machine;
use crate::description::ir::Breach;
use crate::description::ir::brackets;
use crate::description::ir::expr::Expr;
use crate::description::ir::graph::{self, Edge};
use crate::description::ir::model::{Layout, Node, Sequence};
use crate::description::ir::property::{Property, Spot};

/// A number below the one given, chosen as the case's other values are.
pub(crate) type Chooser<'c> = &'c mut dyn FnMut(usize) -> usize;

impl Machine<'_> {
    /// Where each pass of the sequence that has just ended starts.
    fn starts(&self, sequence: &Sequence) -> Vec<usize> {
        let starts: Vec<_> = self
            .model
            .passes(sequence, &self.tape, self.places[sequence.head])
            .map(|pass| pass.start)
            .collect();
        self.charge(8 * (self.tape.len() - self.places[sequence.head]));
        starts
    }

    /// The edges, and the vertices that a `Reach` is about, all numbered from 0.
    fn journey(
        &self,
        sequence: &Sequence,
        from: &Expr,
        to: Option<&Expr>,
    ) -> Option<(reach::Journey, Vec<Edge>)> {
        let Layout::Edges { vertices, rules } = &sequence.layout else { return None };
        let vertices = u64::try_from(self.value(vertices).ok()?).ok()?;
        let vertex = |label: &Expr| {
            u64::try_from(self.value(label).ok()? - rules.first)
                .ok()
                .filter(|vertex| *vertex < vertices)
        };
        let to = match to {
            Some(to) => Some(vertex(to)?),
            None => None,
        };
        let edges =
            self.starts(sequence).into_iter().map(|at| rules.edge(&self.tape[at..])).collect();
        Some((reach::Journey { rules: *rules, vertices, from: vertex(from)?, to }, edges))
    }

    fn maze<'p>(&self, sequence: &Sequence, walls: &'p [i128]) -> Option<Maze<'p>> {
        let (cells, width) = self.table(sequence);
        (width > 0).then_some(Maze { cells, width, walls })
    }

    /// Where the cells of a matrix or a grid lie, row by row, and how many a row has.
    fn table(&self, sequence: &Sequence) -> (Vec<usize>, usize) {
        let starts = self.starts(sequence);
        let width = starts.first().map_or(0, |&row| self.tape[row] as usize);
        (starts.into_iter().flat_map(|row| row + 1..=row + width).collect(), width)
    }

    fn spot(&self, maze: &Maze, spot: &Spot) -> Option<usize> {
        match spot {
            Spot::Letter(letter) => maze.cells.iter().position(|&at| self.tape[at] == *letter),
            Spot::At(row, column) => {
                let index = |number: &Expr| usize::try_from(self.value(number).ok()? - 1).ok();
                let column = index(column).filter(|column| *column < maze.width)?;
                index(row)?
                    .checked_mul(maze.width)?
                    .checked_add(column)
                    .filter(|cell| *cell < maze.cells.len())
            }
        }
    }

    fn corners(&self, sequence: &Sequence, is_clockwise: bool) -> Vec<polygon::Point> {
        let mut corners: Vec<_> = self
            .starts(sequence)
            .into_iter()
            .map(|at| (self.tape[at], self.tape[at + 1]))
            .collect();
        if is_clockwise {
            corners.reverse();
        }
        corners
    }

    /// The places of a string's brackets, and which each is.
    fn brackets(&self, sequence: &Sequence, pairs: &[i128]) -> (Vec<usize>, Vec<i128>) {
        let rank =
            |at: usize| Some((at, pairs.iter().position(|own| *own == self.tape[at])? as i128));
        self.starts(sequence).into_iter().filter_map(rank).unzip()
    }

    /// How the sequence that has just ended lacks its property, if it does.
    pub fn lack(&self, sequence: &Sequence) -> Option<Breach> {
        let (pass, cause) = match sequence.property.as_ref()? {
            Property::Reach { from, to } => {
                let is_met = self
                    .journey(sequence, from, to.as_ref())
                    .is_some_and(|(journey, edges)| journey.is_possible(&edges));
                (!is_met).then_some((0, "begins a graph with a vertex out of reach, against"))?
            }
            Property::Path { ends, walls } => {
                let is_open = |maze: Maze| {
                    Some(
                        maze.walls_between(
                            &self.tape,
                            self.spot(&maze, &ends[0])?,
                            self.spot(&maze, &ends[1])?,
                        )
                        .is_empty(),
                    )
                };
                (self.maze(sequence, walls).and_then(is_open) != Some(true))
                    .then_some((0, "begins a grid with no such path, against"))?
            }
            Property::Table(table) => {
                let (places, width) = self.table(sequence);
                table.breach(&places.iter().map(|&at| self.tape[at]).collect::<Vec<_>>(), width)?
            }
            Property::Convex { is_clockwise } => (!polygon::is_convex(
                &self.corners(sequence, *is_clockwise),
            ))
            .then_some((0, "begins no strictly convex polygon in this direction, against"))?,
            Property::Parents(root) => (
                root.first_stray(&self.tape[self.places[sequence.head] + 1..])?,
                "does not lead to the one root of a tree, against",
            ),
            Property::Balanced(pairs) => {
                let (places, ranks) = self.brackets(sequence, pairs);
                (
                    places[brackets::first_unmatched(&ranks)?] - self.places[sequence.head] - 1,
                    "has a bracket without a partner, against",
                )
            }
        };
        Some(Breach { pass, cause })
    }

    /// Changes the sequence that has just ended towards its property. `is_fresh` if no draft is
    /// to be kept to.
    pub fn supply(&mut self, sequence: &Sequence, is_fresh: bool, choose: Chooser) -> Option<()> {
        let leaf = match self.model.element(sequence)? {
            Node::Sequence(row) => self.model.leaf(*row)?,
            Node::Field(slot) => *slot,
            _ => return None,
        };
        let range = self.range(leaf).ok()?;
        match sequence.property.as_ref()? {
            Property::Reach { from, to } => {
                let (journey, edges) = self.journey(sequence, from, to.as_ref())?;
                let is_valid = |edges: &Vec<Edge>| {
                    graph::breach(journey.rules, journey.vertices.into(), edges).is_none()
                        && journey.is_possible(edges)
                };
                let edges = (0..reach::WAYS)
                    .filter_map(|way| journey.opened(&edges, way, choose))
                    .find(is_valid)?;
                for (at, (u, v)) in self.starts(sequence).into_iter().zip(edges) {
                    (self.tape[at], self.tape[at + 1]) =
                        (i128::from(u) + journey.rules.first, i128::from(v) + journey.rules.first);
                }
            }
            Property::Path { ends, walls } => {
                let maze = self.maze(sequence, walls)?;
                let is_end = |letter: &i128| {
                    ends.iter().any(|end| matches!(end, Spot::Letter(own) if own == letter))
                };
                let floor = (range.0..=range.1)
                    .find(|letter| !walls.contains(letter) && !is_end(letter))?;
                let offset = choose(maze.cells.len());
                for (index, end) in ends.iter().enumerate() {
                    if let (Spot::Letter(letter), None) = (end, self.spot(&maze, end)) {
                        let other = self.spot(&maze, &ends[1 - index]);
                        let free = (offset..maze.cells.len())
                            .chain(0..offset)
                            .find(|cell| Some(*cell) != other)?;
                        self.tape[maze.cells[free]] = *letter;
                    }
                }
                for at in maze.walls_between(
                    &self.tape,
                    self.spot(&maze, &ends[0])?,
                    self.spot(&maze, &ends[1])?,
                ) {
                    self.tape[at] = floor;
                }
            }
            Property::Table(table) => {
                let (places, width) = self.table(sequence);
                let mut cells: Vec<i128> = places.iter().map(|&at| self.tape[at]).collect();
                table.impose(&mut cells, width, range);
                places.into_iter().zip(cells).for_each(|(at, value)| self.tape[at] = value);
            }
            Property::Convex { is_clockwise } => {
                let mut corners =
                    polygon::convex_like(&self.corners(sequence, *is_clockwise), range, choose)?;
                if *is_clockwise {
                    corners.reverse();
                }
                for (at, corner) in self.starts(sequence).into_iter().zip(corners) {
                    (self.tape[at], self.tape[at + 1]) = corner;
                }
            }
            Property::Parents(root) => {
                root.impose(&mut self.tape[self.places[sequence.head] + 1..], choose)?
            }
            Property::Balanced(pairs) => {
                // A few brackets among many letters would seldom nest.
                let share = if is_fresh { choose(4) } else { 0 };
                for at in self.starts(sequence).into_iter().filter(|_| share > 0) {
                    if choose(4) < share {
                        self.tape[at] = pairs[choose(pairs.len())];
                    }
                }
                let (mut places, mut ranks) = self.brackets(sequence, pairs);
                if places.len() % 2 == 1 {
                    let odd = brackets::first_unmatched(&ranks)?;
                    self.tape[places.remove(odd)] =
                        (range.0..=range.1).find(|letter| !pairs.contains(letter))?;
                    ranks.remove(odd);
                }
                brackets::balance(&mut ranks);
                places
                    .into_iter()
                    .zip(ranks)
                    .for_each(|(at, rank)| self.tape[at] = pairs[rank as usize]);
            }
        }
        Some(())
    }
}
