//! The tree, graph or points that a small input holds.
