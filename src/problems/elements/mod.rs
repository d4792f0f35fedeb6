//! BOJ 34145: harmonious squares under rectangle flips.
