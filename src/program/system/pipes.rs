//! Pipes that never block banrye, and waiting on several at once.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{BorrowedFd, OwnedFd};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};

/// A pipe from a program: our end, which never blocks, and its end.
pub(in crate::program) fn from_program() -> io::Result<(File, OwnedFd)> {
    let (reader, writer) = io::pipe()?;
    rustix::io::ioctl_fionbio(&reader, true)?;
    Ok((OwnedFd::from(reader).into(), writer.into()))
}

/// A pipe to a program: our end, which never blocks, and its end.
pub(in crate::program) fn to_program() -> io::Result<(File, OwnedFd)> {
    let (reader, writer) = io::pipe()?;
    rustix::io::ioctl_fionbio(&writer, true)?;
    Ok((OwnedFd::from(writer).into(), reader.into()))
}

/// Appends what a pipe holds now, up to a megabyte, and says whether it has ended.
pub(in crate::program) fn read_ready(pipe: &File, into: &mut Vec<u8>) -> bool {
    const MOST: usize = 1 << 20;
    match pipe.take(MOST as u64).read_to_end(into) {
        Ok(count) => count < MOST,
        Err(error) => error.kind() != io::ErrorKind::WouldBlock,
    }
}

#[derive(Clone, Copy)]
pub(in crate::program) enum Interest<'a> {
    Read(BorrowedFd<'a>),
    Write(BorrowedFd<'a>),
}

/// Says which are ready, after waiting up to `timeout` for any.
pub(in crate::program) fn wait(interests: &[Interest], timeout: Duration) -> Vec<bool> {
    let mut polled: Vec<_> = (interests.iter())
        .map(|&interest| match interest {
            Interest::Read(descriptor) => PollFd::from_borrowed_fd(descriptor, PollFlags::IN),
            Interest::Write(descriptor) => PollFd::from_borrowed_fd(descriptor, PollFlags::OUT),
        })
        .collect();
    // A signal cuts the wait short with nothing ready, which every caller allows for.
    let _ = rustix::event::poll(&mut polled, Timespec::try_from(timeout).ok().as_ref());
    polled.iter().map(|descriptor| !descriptor.revents().is_empty()).collect()
}
