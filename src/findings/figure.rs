//! An input's tree, graph or points, as a finding keeps them for the HTML report.

use serde::{Deserialize, Serialize};

use crate::description::figure::{Figure, Graph};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(crate) enum StoredFigure {
    Graph {
        vertices: Vec<i64>,
        edges: Vec<(i64, i64, String)>,
        directed: bool,
    },
    Points {
        points: Vec<[f64; 2]>,
    },
    /// A kind that a later release draws.
    #[serde(other)]
    Unknown,
}

impl From<Figure> for StoredFigure {
    fn from(figure: Figure) -> Self {
        match figure {
            Figure::Graph(Graph { vertices, edges, is_directed }) => Self::Graph {
                vertices: vertices.into_iter().collect(),
                edges,
                directed: is_directed,
            },
            Figure::Points(points) => Self::Points { points },
        }
    }
}

impl StoredFigure {
    pub fn restore(&self) -> Option<Figure> {
        match self.clone() {
            Self::Graph { vertices, edges, directed } => {
                let ends = edges.iter().flat_map(|&(from, to, _)| [from, to]);
                let vertices = vertices.into_iter().chain(ends).collect();
                Some(Figure::Graph(Graph { vertices, edges, is_directed: directed }))
            }
            Self::Points { points } => Some(Figure::Points(points)),
            Self::Unknown => None,
        }
    }
}
