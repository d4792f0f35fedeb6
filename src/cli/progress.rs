//! Shows a run as it goes: one changing line on a terminal, an occasional plain one elsewhere.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::{console, render};
use crate::base::{interrupt, text};
use crate::campaign::Listener;
use crate::engine::monitor::Monitor;
use crate::findings::Stored;

const REDRAW: Duration = Duration::from_millis(100);
/// The wait before a plain line. It doubles each time, so that a night's log stays short.
const FIRST_PLAIN_LINE: Duration = Duration::from_secs(2);
const LONGEST_SILENCE: Duration = Duration::from_secs(600);

pub(super) struct Progress {
    json: bool,
    line: Option<ProgressBar>,
    cases: AtomicU64,
    /// The number of cases at which a shrink began, and its state.
    shrinking: Mutex<Option<(u64, String)>>,
}

/// Shows progress for as long as `work` takes.
pub(super) fn during<T>(json: bool, work: impl FnOnce(&Progress) -> T) -> T {
    // It is hidden where standard error is no terminal.
    let line = Some(ProgressBar::new_spinner()).filter(|line| !line.is_hidden());
    if let (Some(line), Ok(style)) =
        (&line, ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}"))
    {
        line.set_style(style);
    }
    let progress = Progress { json, line, cases: AtomicU64::new(0), shrinking: Mutex::new(None) };
    let (done, is_done) = mpsc::channel::<()>();
    let result = thread::scope(|scope| {
        let (_done, progress) = (done, &progress);
        scope.spawn(move || {
            let (mut last_plain, mut silence) = (Instant::now(), FIRST_PLAIN_LINE);
            while is_done.recv_timeout(REDRAW) == Err(mpsc::RecvTimeoutError::Timeout) {
                if let Some(line) = &progress.line {
                    line.set_message(progress.describe());
                    line.tick();
                } else if last_plain.elapsed() >= silence {
                    console::log(&progress.describe());
                    (last_plain, silence) = (Instant::now(), (silence * 2).min(LONGEST_SILENCE));
                }
            }
        });
        work(progress)
    });
    if let Some(line) = progress.line {
        line.finish_and_clear();
    }
    result
}

impl Progress {
    /// Prints clear of the changing line.
    fn apart(&self, show: impl FnOnce()) {
        match &self.line {
            Some(line) => line.suspend(show),
            None => show(),
        }
    }

    fn shrinking_state(&self) -> MutexGuard<'_, Option<(u64, String)>> {
        self.shrinking.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn describe(&self) -> String {
        let cases = self.cases.load(Relaxed);
        match &*self.shrinking_state() {
            _ if interrupt::is_requested() => {
                "stopping; Ctrl-C again to quit without saving".to_owned()
            }
            Some((since, state)) if *since == cases => state.clone(),
            _ => format!("searching: {}", text::counted(cases, "case")),
        }
    }
}

impl Monitor for Progress {
    fn searching(&self, cases: u64) {
        self.cases.store(cases, Relaxed);
    }

    fn shrinking(&self, runs: u64, best_size: &str) {
        let state = format!(
            "shrinking: {} after {}",
            text::printable(best_size),
            text::counted(runs, "run")
        );
        let cases = self.cases.load(Relaxed);
        let is_first = self.shrinking_state().replace((cases, state.clone())).is_none();
        if is_first && self.line.is_none() {
            console::log(&state);
        }
    }

    fn interrupted(&self) -> bool {
        interrupt::is_requested()
    }
}

impl Listener for Progress {
    fn begins(&self, problem: &str, solution: &str, seed: u64) {
        self.apart(|| console::log(&format!("{problem}: testing {solution}, seed {seed}")));
    }

    fn suspects(&self, news: &str) {
        self.apart(|| console::log(news));
    }

    fn found(&self, stored: &Stored, path: Option<&Path>) {
        self.apart(|| console::tell(self.json, &render::finding(stored, path)));
    }
}
