//! Shoalfire: a first-person shooter on the sea floor.

fn main() -> std::process::ExitCode {
    shoalfire::cli::run()
}
