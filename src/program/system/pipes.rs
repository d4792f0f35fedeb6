//! Pipes that never block banrye, and waiting on several at once.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::OwnedFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};

use super::System;

#[derive(Clone, Copy)]
pub(in crate::program) enum Interest<'a> {
    Read(&'a File),
    Write(&'a File),
}

impl System {
    /// The reading end, and the writing end.
    pub fn pipe() -> io::Result<(File, File)> {
        let (reader, writer) = io::pipe()?;
        Ok((OwnedFd::from(reader).into(), OwnedFd::from(writer).into()))
    }

    /// Our end, which never blocks, and the program's.
    pub fn pipe_from_program() -> io::Result<(File, File)> {
        let (reader, writer) = Self::pipe()?;
        rustix::io::ioctl_fionbio(&reader, true)?;
        Ok((reader, writer))
    }

    /// Our end, which never blocks, and the program's.
    pub fn pipe_to_program() -> io::Result<(File, File)> {
        let (reader, writer) = Self::pipe()?;
        rustix::io::ioctl_fionbio(&writer, true)?;
        Ok((writer, reader))
    }

    /// Appends what a pipe holds now, up to a megabyte, and says whether it has ended.
    pub fn read_ready(pipe: &File, into: &mut Vec<u8>) -> bool {
        const MOST: usize = 1 << 20;
        match pipe.take(MOST as u64).read_to_end(into) {
            Ok(count) => count < MOST,
            Err(error) => error.kind() != io::ErrorKind::WouldBlock,
        }
    }

    /// Says which are ready, after waiting up to `timeout` for any.
    pub fn wait(interests: &[Interest], timeout: Duration) -> Vec<bool> {
        let mut polled: Vec<_> = (interests.iter())
            .map(|&interest| match interest {
                Interest::Read(pipe) => PollFd::new(pipe, PollFlags::IN),
                Interest::Write(pipe) => PollFd::new(pipe, PollFlags::OUT),
            })
            .collect();
        // A signal cuts the wait short with nothing ready, which every caller allows for.
        let _ = rustix::event::poll(&mut polled, Timespec::try_from(timeout).ok().as_ref());
        polled.iter().map(|pipe| !pipe.revents().is_empty()).collect()
    }
}
