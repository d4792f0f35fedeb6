#![no_main]

banrye_fuzz::target!("statement");
