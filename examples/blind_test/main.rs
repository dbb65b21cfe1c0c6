//! Makes the frames of a blind test of cover, and scores a judge's answers. `docs/rendering.md` has the commands.

mod scenes;
mod score;
#[path = "../../tests/window/stage.rs"]
mod stage;

use std::path::PathBuf;

use clap::Parser;

#[derive(Parser)]
enum Task {
    /// Draws the frames into FRAMES/hidden and FRAMES/runner, and writes the truth to a file. It needs a display.
    Make { seed: u64, frames: PathBuf, truth: PathBuf },
    /// Scores a file of lines such as `hidden/03.png yes` and `runner/11.png 412 230`, which is a pixel's x and y.
    Score { truth: PathBuf, answers: PathBuf },
}

fn main() {
    match Task::parse() {
        Task::Make { seed, frames, truth } => {
            stage::Stage::open(scenes::SIZE, move |stage| scenes::make(stage, seed, &frames, &truth));
        }
        Task::Score { truth, answers } => score::score(&truth, &answers),
    }
}
