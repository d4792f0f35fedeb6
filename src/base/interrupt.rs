//! Ctrl-C and its kin: the first asks for a tidy stop, the second insists.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

pub(crate) const EXIT_CODE: u8 = 130;

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub(crate) fn is_requested() -> bool {
    REQUESTED.load(Relaxed)
}

/// A scheduler's SIGTERM counts too, so that a job that is cut off saves what it has. SIGHUP is
/// left alone for the sake of `nohup`.
pub(crate) fn listen() -> std::io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};
    use std::time::Duration;

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    std::thread::spawn(move || {
        let mut first = None;
        for _ in signals.forever() {
            REQUESTED.store(true, Relaxed);
            // `timeout` and shells send one signal twice, to the process and to its group.
            if first.get_or_insert_with(std::time::Instant::now).elapsed()
                > Duration::from_millis(500)
            {
                std::process::exit(EXIT_CODE.into());
            }
        }
    });
    Ok(())
}
