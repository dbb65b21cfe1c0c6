//! A command's result on standard output.

use std::error::Error;
use std::io::{stdout, ErrorKind, Write};

/// A command's result, as text for people and as JSON for programs.
pub struct CommandOutput {
    pub text: String,
    pub json: String,
}

impl CommandOutput {
    pub fn print(self, as_json: bool) -> Result<(), Box<dyn Error>> {
        match writeln!(stdout(), "{}", if as_json { self.json } else { self.text }) {
            // A reader such as `head` may leave early.
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(format!("cannot write the report: {error}").into())
            }
            _ => Ok(()),
        }
    }
}
