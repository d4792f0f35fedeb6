//! What the grid problems share.
