//! One line of progress on standard error, if that is a terminal.

use std::io::{stderr, IsTerminal, Write};

pub struct Progress {
    /// None if nobody is watching.
    label: Option<&'static str>,
    percent: Option<u32>,
}

impl Progress {
    pub fn new(label: &'static str) -> Self {
        Self { label: stderr().is_terminal().then_some(label), percent: None }
    }

    pub fn show(&mut self, share: f32) {
        let percent = (share * 100.0) as u32;
        if let Some(label) = self.label.filter(|_| self.percent.replace(percent) != Some(percent)) {
            _ = write!(stderr(), "\r{label} {percent:3}%");
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(label) = self.label {
            _ = write!(stderr(), "\r{:width$}\r", "", width = label.len() + 5);
        }
    }
}
