//! What a whole sequence may be asked to be, beyond its layout.

use super::expr::Expr;

#[derive(Debug)]
pub(crate) enum Property {
    /// Of a graph: one vertex, or with none every vertex, can be reached from another.
    Reach { from: Expr, to: Option<Expr> },
    /// Of a grid: steps between neighbours lead from one cell to another past the walls.
    Path { ends: [Spot; 2], walls: Vec<i128> },
    /// Of lines of two coordinates: they are a strictly convex polygon's corners, in order.
    Convex { is_clockwise: bool },
    /// Of a string: these letters, each opening one before its closing one, balance.
    Balanced(Vec<i128>),
    /// Of a matrix or a grid.
    Table(Table),
    /// Of an array: its items are the parents in a rooted tree, whose vertices are numbered from 1.
    Parents(Root),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Root {
    /// It is vertex 1, which has no item.
    First,
    /// Its item is this, which is no vertex.
    Marked(i128),
    /// It is its own parent.
    Itself,
}

#[derive(Debug)]
pub(crate) enum Spot {
    /// The first cell with this letter.
    Letter(i128),
    At(Expr, Expr),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Table {
    pub is_symmetric: bool,
    pub diagonal: Option<i128>,
    /// The range of the other cells, where the field's was widened to let the diagonal in.
    pub off_diagonal: Option<(i128, i128)>,
    pub is_distinct: bool,
}
