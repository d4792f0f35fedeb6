//! Everything that depends on the operating system. Linux is what is tested; another Unix lacks
//! `/proc`, and so gets coarser limits and no warm starts.

#[cfg(not(unix))]
compile_error!("banrye needs a Unix; on Windows, use WSL");

pub(super) mod channel;
pub(crate) mod launcher;
pub(super) mod pipes;
mod raw;
pub(super) mod usage;

use std::fs::{DirBuilder, File, Metadata};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;

use rustix::process::{Pid, Signal};

use super::run::Exit;

pub(super) const HAS_WARM_STARTS: bool = cfg!(all(target_os = "linux", target_env = "gnu"));

/// A file with no name. In memory where possible, so that a full disk cannot cut an answer short.
pub(super) fn nameless_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    if let Ok(file) = rustix::fs::memfd_create("banrye", rustix::fs::MemfdFlags::CLOEXEC) {
        return Ok(file.into());
    }
    tempfile::tempfile()
}

pub(super) fn is_executable(file: &Metadata) -> bool {
    file.is_file() && file.permissions().mode() & 0o111 != 0
}

/// Kills a process and the group that it leads.
pub(super) fn kill_group(pid: i32) {
    if let Some(pid) = Pid::from_raw(pid).filter(|pid| !pid.is_init()) {
        // Either fails only if nothing is left to kill.
        let _ = rustix::process::kill_process_group(pid, Signal::KILL);
        let _ = rustix::process::kill_process(pid, Signal::KILL);
    }
}

pub(super) fn exit_of(wait_status: i32) -> Exit {
    let status = ExitStatus::from_raw(wait_status);
    let Some(number) = status.signal() else {
        return Exit::Code(status.code().unwrap_or(-1));
    };
    let (name, meaning) = match number {
        libc::SIGSEGV => ("SIGSEGV", "a bad memory access or a stack overflow"),
        libc::SIGABRT => ("SIGABRT", "aborted"),
        libc::SIGFPE => ("SIGFPE", "an arithmetic fault, such as a division by zero"),
        libc::SIGBUS => ("SIGBUS", "a bad memory access"),
        libc::SIGILL => ("SIGILL", "an illegal instruction, often from a missing return"),
        libc::SIGTRAP => ("SIGTRAP", "a trap"),
        libc::SIGKILL => ("SIGKILL", "killed"),
        libc::SIGTERM => ("SIGTERM", "terminated"),
        libc::SIGINT => ("SIGINT", "interrupted"),
        libc::SIGPIPE => ("SIGPIPE", "a broken pipe"),
        libc::SIGXCPU => ("SIGXCPU", "out of CPU time"),
        libc::SIGXFSZ => ("SIGXFSZ", "a file grew too large"),
        _ => ("a signal", "unusual"),
    };
    Exit::Signal { number, name, meaning }
}

pub(super) fn is_writable(folder: &Path) -> bool {
    rustix::fs::access(folder, rustix::fs::Access::WRITE_OK).is_ok()
}

/// A lasting folder among the temporary files that only this user can write to.
pub(super) fn private_temporary_folder(name: &str) -> io::Result<PathBuf> {
    let user = rustix::process::geteuid().as_raw();
    let folder = std::path::absolute(std::env::temp_dir())?.join(format!("{name}-{user}"));
    DirBuilder::new().recursive(true).mode(0o700).create(&folder)?;
    let found = folder.symlink_metadata()?;
    if found.is_dir() && found.uid() == user {
        Ok(folder)
    } else {
        Err(io::ErrorKind::PermissionDenied.into())
    }
}
