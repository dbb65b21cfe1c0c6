//! The error type for content and saves: what is wrong with a file, and where.

use std::fmt;

/// A mistake in a file. It prints as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ContentError {
    /// The file's name, as its author knows it.
    pub file: String,
    /// The line, counted from 1; `None` if the error concerns the whole file.
    pub line: Option<u32>,
    /// What is wrong, as one sentence without a full stop.
    pub cause: String,
}

impl ContentError {
    /// An error about a whole file.
    pub fn in_file(file: &str, cause: impl fmt::Display) -> Self {
        Self { file: file.to_owned(), line: None, cause: cause.to_string() }
    }

    /// An error on one line.
    pub fn at(file: &str, line: u32, cause: impl fmt::Display) -> Self {
        Self { line: Some(line), ..Self::in_file(file, cause) }
    }
}

impl fmt::Display for ContentError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(out, "{}:{line}: {}", self.file, self.cause),
            None => write!(out, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for ContentError {}
