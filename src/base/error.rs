//! The one error type: a cause, where it lies, and what to do about it.

use std::fmt;
use std::path::Path;

/// Why a job could not be done: bad input, a program that does not compile, a faulty reference.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Parts>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Parts {
    message: String,
    file: Option<String>,
    position: Option<Position>,
    detail: Option<String>,
    hint: Option<String>,
}

/// A place in a text. Both count from 1, columns in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    /// The position of a byte offset, which must lie on a character boundary.
    pub fn of(text: &str, offset: usize) -> Self {
        let before = &text[..offset];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Self {
            line: before.bytes().filter(|&byte| byte == b'\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
        }
    }
}

impl Error {
    /// An error with this cause.
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Parts { message: message.into(), ..Parts::default() }))
    }
}

// These are public for the binary alone.
#[doc(hidden)]
impl Error {
    /// An error from the operating system, met while doing `action` to `path`.
    pub fn io(action: &str, path: &Path, cause: impl fmt::Display) -> Self {
        Self::new(format!("cannot {action} {}: {cause}", path.display()))
    }

    pub fn at(mut self, position: Position) -> Self {
        self.0.position = Some(position);
        self
    }

    /// Names the file at fault, unless one is named already.
    pub fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.0.file.get_or_insert_with(|| file.to_string());
        self
    }

    /// Adds lines that show the cause: a compiler's output, an input, an excerpt.
    pub fn with_detail(mut self, detail: impl Into<String>) -> Self {
        self.0.detail = Some(detail.into());
        self
    }

    pub fn with_more_detail(mut self, more: &str) -> Self {
        self.0.detail.get_or_insert_default().push_str(more);
        self
    }

    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub fn position(&self) -> Option<Position> {
        self.0.position
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let parts = &*self.0;
        if let Some(file) = &parts.file {
            write!(out, "{file}: ")?;
        }
        if let Some(Position { line, column }) = parts.position {
            write!(out, "line {line}, column {column}: ")?;
        }
        out.write_str(&parts.message)?;
        for line in parts.detail.iter().flat_map(|detail| detail.lines()) {
            write!(out, "\n  {line}")?;
        }
        match &parts.hint {
            Some(hint) => write!(out, "\nhint: {hint}"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Error {}

impl From<arbitrary::Error> for Error {
    fn from(cause: arbitrary::Error) -> Self {
        Self::new(format!("the generator could not draw a value: {cause}"))
    }
}
