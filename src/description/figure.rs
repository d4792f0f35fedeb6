//! The trees, graphs and points that a small input holds.

use std::collections::BTreeSet;

use super::Description;
use super::Document;
use super::ir::expr::Expr;
use super::ir::model::{Kind, Layout, Model, Node, Sequence, Slot, TOP};
use super::print::field_text;
use crate::base::picture::{Picture, Tone};

/// Past these, a drawing is no clearer than the numbers.
pub(crate) const MOST_VERTICES: usize = 24;
pub(crate) const MOST_EDGES: usize = 40;
const MOST_POINTS: usize = 40;
const MOST_FIGURES: usize = 3;
const MOST_TOKENS: u64 = 2000;

#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    Graph(Graph),
    Points(Vec<[f64; 2]>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    pub vertices: BTreeSet<i64>,
    /// Two ends, and whatever follows them on their line.
    pub edges: Vec<(i64, i64, String)>,
    pub is_directed: bool,
}

impl Description {
    pub fn figures(&self, input: &Document) -> Vec<Figure> {
        if input.tokens > MOST_TOKENS {
            return Vec::new();
        }
        let (model, tape) = (&self.model, &input.tape[..]);
        let mut latest = vec![0; model.vars.len()];
        let mut figures = Vec::new();
        model.visit(&model.blocks[TOP].nodes, tape, 0, &mut |node, at| match node {
            Node::Field(slot) => latest[*slot] = tape[at],
            Node::Sequence(id) if tape[at] > 0 => {
                let sequence = &model.sequences[*id];
                let rows = model.passes(sequence, tape, at).map(|pass| &tape[pass]).collect();
                figures.extend(Table::new(model, sequence, rows).and_then(|it| it.figure(&latest)));
            }
            _ => {}
        });
        figures.truncate(MOST_FIGURES);
        figures
    }
}

/// A sequence whose passes are nothing but fields.
struct Table<'a> {
    model: &'a Model,
    sequence: &'a Sequence,
    columns: Vec<Slot>,
    rows: Vec<&'a [i128]>,
}

impl<'a> Table<'a> {
    fn new(model: &'a Model, sequence: &'a Sequence, rows: Vec<&'a [i128]>) -> Option<Self> {
        let body = &model.blocks[sequence.body];
        let field = |node: &Node| if let Node::Field(slot) = node { Some(*slot) } else { None };
        let columns = body.flat.map(|_| body.nodes.iter().filter_map(field).collect())?;
        Some(Self { model, sequence, columns, rows })
    }

    /// `latest` has each variable's value so far.
    fn figure(&self, latest: &[i128]) -> Option<Figure> {
        let name =
            |slot: Slot| self.model.vars[slot].name.as_deref().unwrap_or_default().to_lowercase();
        let is_parent =
            |slot| matches!(name(slot).trim_end_matches("_i"), "p" | "par" | "parent" | "parents");
        let graph = match (&self.sequence.layout, &self.columns[..]) {
            (Layout::Edges { vertices, rules }, _) => {
                let count = if let Expr::Var(slot) = vertices { latest[*slot] } else { 0 };
                self.graph(rules.first..rules.first + count, rules.directed)?
            }
            (_, &[x, y]) if name(x).starts_with('x') && name(y).starts_with('y') => {
                return self.points();
            }
            (_, &[slot])
                if !self.sequence.distinct
                    && (is_parent(slot) || is_parent(self.sequence.head)) =>
            {
                self.tree_of_parents()?
            }
            _ => return None,
        };
        graph.is_small().then_some(Figure::Graph(graph))
    }

    fn graph(&self, labels: std::ops::Range<i128>, is_directed: bool) -> Option<Graph> {
        let edge = |row: &&[i128]| {
            let rest = self.columns.iter().zip(*row).skip(2);
            let rest: Vec<_> =
                rest.map(|(&slot, &value)| field_text(&self.model.vars[slot], value)).collect();
            Some((row[0].try_into().ok()?, row[1].try_into().ok()?, rest.join(" ")))
        };
        let edges: Vec<_> = self.rows.iter().map(edge).collect::<Option<_>>()?;
        let mut vertices: BTreeSet<_> =
            edges.iter().flat_map(|&(from, to, _)| [from, to]).collect();
        // Among many vertices, only those on an edge are drawn.
        if labels.end - labels.start <= MOST_VERTICES as i128 {
            vertices.extend(labels.map(|label| label as i64));
        }
        Some(Graph { vertices, edges, is_directed })
    }

    /// The parents of the vertices from 2 on, each lower than its child.
    fn tree_of_parents(&self) -> Option<Graph> {
        let edge = |(row, child): (&&[i128], i64)| {
            (1..child.into()).contains(&row[0]).then(|| (row[0] as i64, child, String::new()))
        };
        let edges: Vec<_> = self.rows.iter().zip(2..).map(edge).collect::<Option<_>>()?;
        // Any list of ones would fit, so its bounds must speak of vertices too.
        let is_bounded_by_a_variable = !self.model.vars[self.columns[0]].high.vars().is_empty();
        let vertices = (1..=edges.len() as i64 + 1).collect();
        is_bounded_by_a_variable.then_some(Graph { vertices, edges, is_directed: false })
    }

    fn points(&self) -> Option<Figure> {
        let coordinate = |row: &[i128], axis: usize| match self.model.vars[self.columns[axis]].kind
        {
            Kind::Integer => Some(row[axis] as f64),
            Kind::Real { decimals } => Some(row[axis] as f64 / 10f64.powi(decimals as i32)),
            _ => None,
        };
        let points = self.rows.iter().map(|row| Some([coordinate(row, 0)?, coordinate(row, 1)?]));
        let points: Vec<_> = points.collect::<Option<_>>()?;
        (points.len() <= MOST_POINTS).then_some(Figure::Points(points))
    }
}

impl Graph {
    pub fn is_small(&self) -> bool {
        self.vertices.len() <= MOST_VERTICES && self.edges.len() <= MOST_EDGES
    }

    /// Every vertex once, nearer to the lowest of its component first.
    pub fn breadth_first(&self) -> Vec<i64> {
        let mut order = Vec::new();
        for &root in &self.vertices {
            let mut next = order.len();
            order.extend((!order.contains(&root)).then_some(root));
            while let Some(&vertex) = order.get(next) {
                for (neighbour, _) in self.neighbours(vertex) {
                    order.extend((!order.contains(&neighbour)).then_some(neighbour));
                }
                next += 1;
            }
        }
        order
    }

    /// In order, each with its edge's label, and with directions ignored.
    fn neighbours(&self, vertex: i64) -> BTreeSet<(i64, &str)> {
        let both_ways =
            self.edges.iter().flat_map(|(a, b, label)| [(*a, *b, label), (*b, *a, label)]);
        both_ways
            .filter(|(from, ..)| *from == vertex)
            .map(|(_, to, label)| (to, label.as_str()))
            .collect()
    }

    /// Draws an undirected tree, hung from its lowest vertex.
    fn draw_tree(&self) -> Option<Picture> {
        let root = *self.vertices.first()?;
        let mut picture = Picture::default();
        picture
            .line(format!("the tree, hung from vertex {root}:"))
            .line("")
            .push(Tone::Focus, root.to_string());
        let mut seen = BTreeSet::from([root]);
        self.draw_below(root, "", &mut seen, &mut picture);
        let is_tree = seen == self.vertices && self.edges.len() + 1 == seen.len();
        (is_tree && !self.is_directed).then_some(picture)
    }

    fn draw_below(
        &self,
        vertex: i64,
        indent: &str,
        seen: &mut BTreeSet<i64>,
        picture: &mut Picture,
    ) {
        let children: Vec<_> =
            self.neighbours(vertex).into_iter().filter(|(it, _)| seen.insert(*it)).collect();
        for (index, &(child, label)) in children.iter().enumerate() {
            let (branch, stem) =
                if index + 1 < children.len() { ("|-- ", "|   ") } else { ("`-- ", "    ") };
            picture
                .line("")
                .push(Tone::Dim, format!("{indent}{branch}"))
                .push(Tone::Focus, child.to_string());
            if !label.is_empty() {
                picture.push(Tone::Plain, format!(" (edge: {label})"));
            }
            self.draw_below(child, &format!("{indent}{stem}"), seen, picture);
        }
    }
}

/// The trees among `figures`, drawn in text.
pub fn draw_trees(figures: &[Figure]) -> Option<Picture> {
    let trees = figures.iter().filter_map(|figure| match figure {
        Figure::Graph(graph) => graph.draw_tree(),
        Figure::Points(_) => None,
    });
    let lines: Vec<_> = trees.flat_map(|tree| tree.lines).collect();
    (!lines.is_empty()).then_some(Picture { lines })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Problem;

    fn figures(source: &str, input: &str) -> Vec<Figure> {
        let description = Description::compile(source).unwrap();
        description.figures(&description.parse(input).unwrap())
    }

    #[test]
    fn a_tree_is_drawn_from_its_edges_or_its_parents() {
        let drawn = |source, input| draw_trees(&figures(source, input)).map(|it| it.plain());
        assert_eq!(
            drawn("n: 1..9\ntree(n, 1..9)", "4  3 1 7  1 2 8  4 2 9").unwrap(),
            "the tree, hung from vertex 1:\n1\n|-- 2 (edge: 8)\n|   `-- 4 (edge: 9)\n`-- 3 (edge: 7)\n"
        );
        assert_eq!(
            drawn("n: 1..9\np: array(n - 1, 1..n)", "3  1 2").unwrap(),
            "the tree, hung from vertex 1:\n1\n`-- 2\n    `-- 3\n"
        );
        assert_eq!(drawn("n: 1..9\np: array(n, 1..100)", "2  1 1"), None);
        assert_eq!(drawn("n: 1..9, m: 0..9\ngraph(n, m)", "3 2  1 2  2 1"), None);
    }

    #[test]
    fn a_graph_keeps_its_lone_vertices_and_points_their_decimals() {
        let [Figure::Graph(graph)] =
            &figures("n: 1..9, m: 0..9\ngraph(n, m, directed)", "3 1 3 1")[..]
        else {
            panic!("one graph was expected")
        };
        assert_eq!((graph.breadth_first(), graph.is_directed), (vec![1, 3, 2], true));
        assert_eq!(
            figures("n: 1..9\nrepeat n { x: -9..9, y: real(0..9, 1) }", "2  -1 0.5  3 4"),
            [Figure::Points(vec![[-1.0, 0.5], [3.0, 4.0]])]
        );
        assert_eq!(figures("n: 1..9\nrepeat n { l: 1..9, r: 1..9 }", "1  2 3"), []);
    }
}
