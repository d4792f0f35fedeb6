//! Signals a run, and looks for what it left behind.

use std::process::Child;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process_group};

use super::Desk;

/// As a terminal or a scheduler does. The child must lead its group.
pub fn signal_group(child: &Child, signal: Signal) {
    kill_process_group(Pid::from_child(child), signal).unwrap();
}

#[track_caller]
pub fn eventually(what: &str, mut is_so: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(began.elapsed() < Duration::from_secs(120), "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// The command lines of the processes that work in the desk's folder or below it.
pub fn processes_in(desk: &Desk) -> Vec<String> {
    let folder = desk.path("").canonicalize().unwrap();
    let all = std::fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
    all.filter(|process| process.join("cwd").read_link().is_ok_and(|cwd| cwd.starts_with(&folder)))
        .filter_map(|process| std::fs::read_to_string(process.join("cmdline")).ok())
        .collect()
}

#[track_caller]
pub fn assert_nothing_stays(desk: &Desk) {
    eventually("every process to end", || processes_in(desk).is_empty());
    let left: Vec<_> = desk.path(".tmp").read_dir().unwrap().collect();
    assert!(left.is_empty(), "{left:?}");
}
