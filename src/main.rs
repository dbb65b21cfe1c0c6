//! Shoalfire: a first-person shooter on the sea floor.

use shoalfire::app::platform;

fn main() -> std::process::ExitCode {
    if platform::IS_PHONE {
        platform::run_without_arguments()
    } else {
        shoalfire::cli::run()
    }
}
