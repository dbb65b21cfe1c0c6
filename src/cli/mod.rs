//! The command line.
//!
//! The exit status is 0 for success, 1 for a failure whose cause is one line on standard error, and
//! 2 for wrong usage.

mod logger;

use std::error::Error;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use glam::UVec2;

use crate::app::{self, Launch};
use crate::engine::content::Assets;

const WINDOW_WIDTHS: RangeInclusive<u32> = 320..=8192;
const WINDOW_HEIGHTS: RangeInclusive<u32> = 180..=8192;

#[derive(Parser)]
#[command(version, about)]
struct Arguments {
    /// Where accounts, settings and records live [default: the platform's usual place]
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Files here replace the built-in ones of the same path under assets/
    #[arg(long, global = true, value_name = "DIR")]
    assets: Option<PathBuf>,
    /// The window's size in pixels, such as 1280x720
    #[arg(long, global = true, value_name = "WxH", value_parser = window_size)]
    window: Option<UVec2>,
    /// Say on standard error what the game is doing
    #[arg(long, global = true)]
    verbose: bool,
}

/// Does what the process's arguments ask.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    if arguments.verbose {
        logger::start();
    }
    match execute(arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("shoalfire: {cause}");
            ExitCode::FAILURE
        }
    }
}

fn execute(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    let assets = match &arguments.assets {
        Some(folder) => Assets::with_folder(folder)?,
        None => Assets::built_in(),
    };
    Ok(app::run(Launch { assets, data_dir: arguments.data_dir, window: arguments.window })?)
}

fn window_size(text: &str) -> Result<UVec2, String> {
    let side = |digits: &str, range: RangeInclusive<u32>| digits.parse().ok().filter(|side| range.contains(side));
    let sides = text.split_once(['x', 'X']).and_then(|(w, h)| side(w, WINDOW_WIDTHS).zip(side(h, WINDOW_HEIGHTS)));
    sides.map(UVec2::from).ok_or_else(|| {
        let ((min_w, max_w), (min_h, max_h)) = (WINDOW_WIDTHS.into_inner(), WINDOW_HEIGHTS.into_inner());
        format!("expected a width and height from {min_w}x{min_h} to {max_w}x{max_h}")
    })
}
