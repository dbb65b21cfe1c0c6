//! What `--verbose` prints.

use std::io::{self, Write};

use log::{LevelFilter, Log, Metadata, Record};

/// Sends the game's own log lines to standard error from now on.
pub fn start() {
    if log::set_logger(&Stderr).is_ok() {
        log::set_max_level(LevelFilter::Info);
    }
}

struct Stderr;

impl Log for Stderr {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.target().starts_with(env!("CARGO_CRATE_NAME"))
    }

    fn log(&self, record: &Record<'_>) {
        if self.enabled(record.metadata()) {
            // A closed pipe is no reason to stop the game.
            _ = writeln!(io::stderr(), "{}", record.args());
        }
    }

    fn flush(&self) {}
}
