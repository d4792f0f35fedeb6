//! Takes an input of several tests apart.
