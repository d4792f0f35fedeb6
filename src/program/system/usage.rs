//! What a running process group is using and doing, read from `/proc`.

use std::fs;
use std::ops::RangeInclusive;
use std::time::Duration;

const STATE: usize = 3;
const PARENT: usize = 4;
const GROUP: usize = 5;
/// A process's own times, and those of the children that it has reaped.
const CPU_TIMES: RangeInclusive<usize> = 14..=17;
const RESIDENT_PAGES: usize = 24;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::program) struct Usage {
    pub cpu: Duration,
    /// The largest resident size among the processes, in bytes.
    pub memory: u64,
    /// Some thread is running, or would be if it had a core.
    pub is_busy: bool,
    /// Some thread is blocked reading a pipe.
    pub is_reading: bool,
    /// Some thread waits for events, as a JavaScript runtime does for its input.
    pub is_polling: bool,
}

/// All zeros and false where there is no `/proc`, so that such a program counts as idle and is
/// held to its limit by the clock.
pub(in crate::program) fn of_group(leader: i32) -> Usage {
    let mut usage = Usage::default();
    let mut ticks = 0;
    // Members are younger than their leader, but for the rare run during which pids wrap.
    for (pid, stat) in processes(leader) {
        let number = |field| stat_number(&stat, field);
        if pid != leader && number(GROUP) != leader as u64 {
            continue;
        }
        ticks += CPU_TIMES.map(number).sum::<u64>();
        usage.memory = usage.memory.max(number(RESIDENT_PAGES) * rustix::param::page_size() as u64);
        for thread in fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten() {
            let read = |name| fs::read_to_string(thread.path().join(name)).unwrap_or_default();
            usage.is_busy |= matches!(stat_field(&read("stat"), STATE), Some("R" | "D"));
            if usage.is_busy {
                break;
            }
            let blocked_in = read("wchan");
            usage.is_reading |= blocked_in.contains("pipe_read") || blocked_in == "pipe_wait";
            usage.is_polling |= blocked_in.contains("poll");
        }
    }
    usage.cpu = Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
    usage
}

pub(super) fn children(parent: u32) -> impl Iterator<Item = i32> {
    processes(1)
        .filter(move |(_, stat)| stat_number(stat, PARENT) == u64::from(parent))
        .map(|(pid, _)| pid)
}

/// The pid and status line of every process from `lowest` up. Not every kernel can list a
/// process's children directly.
fn processes(lowest: i32) -> impl Iterator<Item = (i32, String)> {
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(move |entry| {
        let pid = entry.file_name().to_str()?.parse().ok().filter(|&pid| pid >= lowest)?;
        Some((
            pid,
            String::from_utf8_lossy(&fs::read(entry.path().join("stat")).ok()?).into_owned(),
        ))
    })
}

fn stat_number(stat: &str, field: usize) -> u64 {
    stat_field(stat, field).and_then(|text| text.parse().ok()).unwrap_or(0)
}

/// Fields count from 1, as in proc(5). The second is a name in brackets, which may hold anything.
fn stat_field(stat: &str, field: usize) -> Option<&str> {
    stat.rsplit_once(')')?.1.split_whitespace().nth(field - 3)
}
