//! Shoalfire: a first-person shooter on the sea floor.

use shoalfire::app::{self, platform};

fn main() -> std::process::ExitCode {
    if platform::IS_PHONE {
        app::run_without_arguments()
    } else {
        shoalfire::cli::run()
    }
}
