//! The 65-bit Timeweaver code.
