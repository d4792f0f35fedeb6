//! Lays a figure out as plain shapes, which the page draws as SVG in its own colours.

use std::collections::BTreeMap;

use layout::core::base::Orientation;
use layout::core::format::{ClipHandle, RenderBackend};
use layout::core::geometry::Point;
use layout::core::style::{LineStyleKind, StyleAttr};
use layout::std_shapes::shapes::{Arrow, Element, LineEndKind, ShapeKind};
use layout::topo::layout::VisualGraph;
use serde::Serialize;

use crate::base::text::excerpt;
use crate::description::figure::{Figure, Graph};

const VERTEX: f64 = 34.0;
const DOT: f64 = 4.0;
/// The longer side of a plot of points.
const PLOT: f64 = 320.0;
/// Room around the shapes, for their labels.
const MARGIN: f64 = 30.0;
const LETTER_WIDTH: f64 = 8.0;

#[derive(Default, Serialize)]
pub(super) struct Drawing {
    caption: &'static str,
    /// The left, top, right and bottom of all that is drawn, in whole pixels like the rest.
    bounds: Option<[i64; 4]>,
    /// A centre and a radius each.
    circles: Vec<[i64; 3]>,
    labels: Vec<(i64, i64, String)>,
    /// SVG path data, and whether there is an arrowhead at the start and at the end.
    curves: Vec<(String, bool, bool)>,
}

impl Drawing {
    pub fn of(figure: &Figure) -> Option<Self> {
        let drawing = match figure {
            Figure::Graph(graph) if graph.is_small() && !graph.vertices.is_empty() => {
                Self::of_graph(graph)
            }
            Figure::Graph(_) => return None,
            Figure::Points(points) => Self::of_points(points),
        };
        drawing.bounds.map(|_| drawing)
    }

    fn of_graph(graph: &Graph) -> Self {
        let mut visual = VisualGraph::new(Orientation::TopToBottom);
        let mut placed = BTreeMap::new();
        for (rank, vertex) in graph.breadth_first().into_iter().enumerate() {
            let (shape, size) = (ShapeKind::new_circle(&vertex.to_string()), Point::splat(VERTEX));
            let element =
                Element::create(shape, StyleAttr::simple(), Orientation::TopToBottom, size);
            placed.insert(vertex, (rank, visual.add_node(element)));
        }
        let head = if graph.is_directed { LineEndKind::Arrow } else { LineEndKind::None };
        for (from, to, label) in &graph.edges {
            let mut ends = [placed[from], placed[to]];
            // Edges run downwards, so a tree hangs from its first vertex.
            if !graph.is_directed {
                ends.sort_by_key(|(rank, _)| *rank);
            }
            let (label, look) = (excerpt(label), StyleAttr::simple());
            let arrow = Arrow::new(
                LineEndKind::None,
                head,
                LineStyleKind::Normal,
                &label,
                &look,
                &None,
                &None,
            );
            visual.add_edge(arrow, ends[0].1, ends[1].1);
        }
        let mut drawing = Self { caption: "The input's graph", ..Self::default() };
        visual.do_it(false, false, false, &mut drawing);
        drawing
    }

    /// Both axes have one scale, so that angles are true.
    fn of_points(points: &[[f64; 2]]) -> Self {
        let span = |axis: usize| {
            let values = || points.iter().map(move |point| point[axis]);
            (values().fold(f64::INFINITY, f64::min), values().fold(f64::NEG_INFINITY, f64::max))
        };
        let ((left, right), (bottom, top)) = (span(0), span(1));
        let extent = (right - left).max(top - bottom);
        let scale = if extent > 0.0 { PLOT / extent } else { 0.0 };
        let mut drawing = Self { caption: "The input's points", ..Self::default() };
        for &[x, y] in points {
            let centre = Point::new((x - left) * scale, (top - y) * scale);
            drawing.circle(centre, DOT);
            drawing
                .label(Point::new(centre.x, centre.y - 4.0 * DOT), excerpt(&format!("({x}, {y})")));
        }
        drawing
    }

    /// Makes room for something that reaches `half_width` to either side of `at`.
    fn place(&mut self, at: Point, half_width: f64) -> [i64; 2] {
        let reach = half_width.max(MARGIN);
        let new =
            [at.x - reach, at.y - MARGIN, at.x + reach, at.y + MARGIN].map(|edge| edge as i64);
        let old = self.bounds.unwrap_or(new);
        self.bounds =
            Some([old[0].min(new[0]), old[1].min(new[1]), old[2].max(new[2]), old[3].max(new[3])]);
        [at.x.round() as i64, at.y.round() as i64]
    }

    fn circle(&mut self, centre: Point, radius: f64) {
        let [x, y] = self.place(centre, radius);
        self.circles.push([x, y, radius as i64]);
    }

    fn label(&mut self, centre: Point, text: String) {
        let [x, y] = self.place(centre, LETTER_WIDTH * text.len() as f64 / 2.0);
        self.labels.push((x, y, text));
    }
}

/// A graph of circles has no rectangles, plain lines or clipping.
impl RenderBackend for Drawing {
    fn draw_circle(&mut self, centre: Point, size: Point, _: &StyleAttr, _: Option<String>) {
        self.circle(centre, size.x / 2.0);
    }

    fn draw_text(&mut self, centre: Point, text: &str, _: &StyleAttr) {
        self.label(centre, text.to_owned());
    }

    /// `path` is the start with its control point, then each control point with its end.
    fn draw_arrow(
        &mut self,
        path: &[(Point, Point)],
        _: bool,
        (at_start, at_end): (bool, bool),
        _: &StyleAttr,
        _: Option<String>,
        text: &str,
    ) {
        let mut data = String::new();
        for (index, &(first, second)) in path.iter().enumerate() {
            let ([a, b], [c, d]) = (self.place(first, 0.0), self.place(second, 0.0));
            data += &match index {
                0 => format!("M{a} {b}C{c} {d}"),
                1 => format!(" {a} {b} {c} {d}"),
                _ => format!("S{a} {b} {c} {d}"),
            };
        }
        self.curves.push((data, at_start, at_end));
        if let Some(&(middle, _)) = path.get(path.len() / 2).filter(|_| !text.is_empty()) {
            self.label(middle, text.to_owned());
        }
    }

    fn draw_rect(
        &mut self,
        _: Point,
        _: Point,
        _: &StyleAttr,
        _: Option<String>,
        _: Option<ClipHandle>,
    ) {
    }

    fn draw_line(&mut self, _: Point, _: Point, _: &StyleAttr, _: Option<String>) {}

    fn create_clip(&mut self, _: Point, _: Point, _: usize) -> ClipHandle {
        0
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn any_small_graph_gets_a_circle_for_each_vertex_and_a_curve_for_each_edge() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..150 {
            let count = rng.random_range(1..=9);
            let label = if rng.random() { "7" } else { "" };
            let edges = (0..rng.random_range(0..12)).map(|_| {
                (rng.random_range(1..=count), rng.random_range(1..=count), label.to_owned())
            });
            let edges = edges.collect();
            let graph = Graph { vertices: (1..=count).collect(), edges, is_directed: rng.random() };
            let drawing = Drawing::of(&Figure::Graph(graph.clone())).unwrap();
            let drawn = (drawing.circles.len(), drawing.curves.len());
            assert_eq!(drawn, (graph.vertices.len(), graph.edges.len()), "{graph:?}");
            let heads = drawing.curves.iter().filter(|(_, start, end)| start ^ end).count();
            assert_eq!(heads, if graph.is_directed { graph.edges.len() } else { 0 });
        }
    }

    #[test]
    fn points_keep_their_proportions_with_y_upwards() {
        let drawing = Drawing::of(&Figure::Points(vec![[-1.0, 0.0], [3.0, 2.0]])).unwrap();
        assert_eq!(drawing.circles, [[0, 160, 4], [320, 0, 4]]);
        assert!(Drawing::of(&Figure::Points(Vec::new())).is_none());
    }
}
