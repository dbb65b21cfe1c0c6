//! Photographs actors with the game's own renderer, into contact sheets. `docs/models.md` has the commands.

mod shoot;
#[allow(dead_code, reason = "the tests and the blind test use the rest")]
#[path = "../../tests/window/stage.rs"]
mod stage;

use std::error::Error;
use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use glam::UVec2;
use shoalfire::app::AssetLibrary;
use shoalfire::game::built_in::built_in_assets;

/// Writes FOLDER/ACTOR.png, with a row for each level and action, and a column for each distance, turn and frame. It
/// needs a display.
#[derive(Parser)]
pub struct Options {
    folder: PathBuf,
    /// Blueprints, or weapons, which are seen in the player's own hands.
    #[arg(required = true)]
    actors: Vec<String>,
    /// A folder of content to use over the built-in files.
    #[arg(long)]
    assets: Option<PathBuf>,
    /// Every level, if none is named.
    #[arg(long, value_delimiter = ',')]
    levels: Vec<String>,
    /// In metres, from the actor's edge.
    #[arg(long, value_delimiter = ',', default_value = "3,10,30")]
    distances: Vec<f32>,
    /// In degrees: 0 faces the camera, and 180 faces away.
    #[arg(long, value_delimiter = ',', default_value = "30", allow_hyphen_values = true)]
    turns: Vec<f32>,
    #[arg(long, value_delimiter = ',', default_value = "stand")]
    actions: Vec<Action>,
    /// More than 1 makes a strip, to judge motion.
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=32))]
    frames: u32,
    /// The seconds between the frames of a strip.
    #[arg(long, default_value_t = 0.1)]
    interval: f32,
    /// A picture's side in pixels.
    #[arg(long, default_value_t = 400, value_parser = clap::value_parser!(u32).range(64..=1024))]
    side: u32,
    /// Has the actor fill each picture. Otherwise it has as many pixels as on a phone, if they fit.
    #[arg(long)]
    fill: bool,
    /// How far behind the actor the rock and coral are, in metres.
    #[arg(long, default_value_t = 9.0)]
    backdrop: f32,
    /// Another seed finds another place on each level.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// A boss's phase.
    #[arg(long, default_value_t = 0)]
    phase: u8,
    /// The fraction of health that is left.
    #[arg(long, default_value_t = 1.0)]
    health: f32,
    /// A diver's team, 0 or 1.
    #[arg(long, value_parser = clap::value_parser!(u8).range(0..=1))]
    team: Option<u8>,
    /// The slot of a diver's weapon.
    #[arg(long, default_value_t = 0)]
    weapon: u8,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Action {
    Stand,
    /// Stands, and has noticed nobody.
    Calm,
    Creep,
    Run,
    Strafe,
    Boost,
    Leap,
    WindUp,
    Attack,
    Suck,
    Hurt,
    Dead,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut options = Options::parse();
    let assets = match &options.assets {
        Some(folder) => built_in_assets().with_folder(folder),
        None => Ok(built_in_assets()),
    };
    let library = assets.and_then(|assets| AssetLibrary::load(&assets)).map_err(|error| error.to_string())?;
    let levels = Vec::from_iter(library.content.level_names().map(str::to_owned));
    if let Some(level) = options.levels.iter().find(|level| !levels.contains(level)) {
        return Err(format!("there is no level called {level}").into());
    }
    if options.levels.is_empty() {
        options.levels = levels;
    }
    let find = |name: &String| shoot::Subject::named(name, &library).ok_or(format!("{name} is no blueprint or weapon"));
    let subjects = options.actors.iter().map(find).collect::<Result<Vec<_>, _>>()?;
    std::fs::create_dir_all(&options.folder)?;
    stage::Stage::open_with(library, UVec2::splat(options.side), move |stage| {
        for (name, sheet) in options.actors.iter().zip(shoot::sheets(stage, &subjects, &options)) {
            sheet.save(options.folder.join(format!("{name}.png"))).expect("the folder can be written");
        }
    });
    Ok(())
}
