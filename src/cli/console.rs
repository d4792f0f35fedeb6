//! The two output streams. A reader that has gone, as in `| head`, is no error.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use crate::Error;
use crate::base::text;

pub(super) const BOLD: Style = Style::new().bold();
pub(super) const DIM: Style = Style::new().dimmed();
pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(super) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(super) const CAUTION: Style = AnsiColor::Yellow.on_default().bold();
pub(super) const FOCUS: Style = AnsiColor::Cyan.on_default().bold();

/// Standard output, byte for byte.
pub(super) struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_reader_left(io::stdout().write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_reader_left(io::stdout().flush())
    }
}

fn unless_reader_left(result: io::Result<()>) -> io::Result<()> {
    result.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
}

/// Prints data: an input, a source file, JSON.
pub(super) fn print(data: &str) -> Result<(), Error> {
    let written = Stdout.write_all(data.as_bytes()).and_then(|()| Stdout.flush());
    written.map_err(|cause| Error::new(format!("cannot write to standard output: {cause}")))
}

/// Prints styled text for people: to standard output, unless that is kept for JSON.
pub(super) fn tell(json: bool, styled: &str) {
    // What matters is on disk or in the exit code, so a failed write is let go.
    let _ = if json {
        anstream::stderr().write_all(styled.as_bytes())
    } else {
        anstream::stdout().write_all(styled.as_bytes())
    };
}

pub(super) fn log(message: &str) {
    tell(true, &format!("{}\n", text::printable(message)));
}

pub(super) fn warning(message: &str) {
    tell(true, &format!("{CAUTION}warning:{CAUTION:#} {}\n", text::printable(message)));
}

pub(super) fn error(message: &str) {
    tell(true, &format!("{BAD}error:{BAD:#} {}\n", text::printable(message)));
}
