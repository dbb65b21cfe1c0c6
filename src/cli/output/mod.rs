//! What commands print: results, progress and the `--verbose` log.

mod command_output;
pub mod logger;
pub mod players;
pub mod progress;
pub mod tally;

pub use command_output::CommandOutput;
