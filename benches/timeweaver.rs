//! Speed of the Timeweaver code.

fn main() {}
