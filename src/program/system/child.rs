//! A child of banrye's own, which must neither outlive it nor lose its work.

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command};

use rustix::process::{Pid, Signal};

use super::raw;

/// On Linux it is asked to stop when the thread that spawned it ends, even by SIGKILL.
pub(crate) struct Tethered(Child);

impl Tethered {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        raw::tether(command);
        command.spawn().map(Self)
    }

    /// `None` while it runs. Death by a signal is 128 plus its number, as in a shell.
    pub fn exit_code(&mut self) -> io::Result<Option<i32>> {
        let status = self.0.try_wait()?;
        Ok(status.map(|status| status.code().unwrap_or(128 + status.signal().unwrap_or(0))))
    }

    pub fn ask_to_stop(&mut self) {
        // Once it has been waited for, its number may be another's.
        if matches!(self.0.try_wait(), Ok(None)) {
            let _ = rustix::process::kill_process(Pid::from_child(&self.0), Signal::TERM);
        }
    }

    pub fn kill(&mut self) -> io::Result<()> {
        self.0.kill()
    }
}
