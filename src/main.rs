//! The `banrye` command.

fn main() {}
