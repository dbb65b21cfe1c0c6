//! One line of progress on standard error, if that is a terminal.

use std::io::{stderr, IsTerminal, Write};

pub struct ProgressLine {
    /// `None` if standard error is not a terminal.
    label: Option<&'static str>,
    percent: Option<u32>,
}

impl ProgressLine {
    pub fn new(label: &'static str) -> Self {
        Self { label: stderr().is_terminal().then_some(label), percent: None }
    }

    pub fn show(&mut self, fraction: f32) {
        let percent = (fraction * 100.0) as u32;
        if let Some(label) = self.label.filter(|_| self.percent.replace(percent) != Some(percent)) {
            _ = write!(stderr(), "\r{label} {percent:3}%");
        }
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        if let Some(label) = self.label {
            _ = write!(stderr(), "\r{:width$}\r", "", width = label.len() + 5);
        }
    }
}
