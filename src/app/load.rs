//! Getting a match ready, off the frame thread.

use std::sync::Arc;

use super::context::Context;
use super::job::{Job, Reporter};
use crate::engine::content::{Assets, Fault};
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::snapshot::Snapshot;
use crate::game::Game;
use crate::view::art::Art;
use crate::view::fish::Shoal;
use crate::view::seabed::Seabed;

/// Where on the bar the level is baked and the seabed is built, in proportion to the time that they take.
const LEVEL_DONE: f32 = 0.4;
const SEABED_DONE: f32 = 0.9;

/// The rules and the art. They are read before the window opens, and never change.
#[derive(Clone)]
pub struct Library {
    /// The rules.
    pub content: Arc<Content>,
    /// The looks.
    pub art: Arc<Art>,
}

impl Library {
    /// Reads and checks both.
    pub fn read(assets: &Assets) -> Result<Self, Fault> {
        let content = Content::load(assets)?;
        Ok(Self { art: Arc::new(Art::load(assets, &content)?), content: Arc::new(content) })
    }
}

/// What match to play.
#[derive(Clone, Debug)]
pub struct Order {
    /// The name of a file in `modes/`.
    pub mode: String,
    /// The name of a file in `levels/`.
    pub level: String,
    /// How many bots dive too.
    pub bots: usize,
    /// Without one, each match has its own.
    pub seed: Option<u64>,
}

impl Default for Order {
    fn default() -> Self {
        Self { mode: "survival".to_owned(), level: "reef".to_owned(), bots: 0, seed: None }
    }
}

/// A match that nobody has joined yet.
pub struct Loaded {
    /// The match.
    pub game: Game,
    /// What it was seeded with.
    pub seed: u64,
    /// Its fish.
    pub shoal: Shoal,
    /// Its level's look, unless that is on the GPU already.
    pub seabed: Option<Seabed>,
}

/// Starts loading. The level that is on the GPU is not built again.
pub fn start(order: &Order, context: &Context) -> Job<Result<Loaded, Fault>> {
    let (library, order, fish) = (context.library.clone(), order.clone(), context.fish());
    let shown = context.sea.level.clone().filter(|level| level.name == order.level);
    Job::start("stage-level", move |reporter| load(&library, &order, fish, shown, reporter).transpose())
}

fn load(
    library: &Library,
    order: &Order,
    fish: u32,
    shown: Option<Arc<Level>>,
    reporter: &Reporter,
) -> Result<Option<Loaded>, Fault> {
    let Library { content, art } = library;
    let (level, seabed) = match shown {
        Some(level) => (level, None),
        None => {
            let level =
                Level::bake(content, &order.level, &|share| reporter.report("stage-level", share * LEVEL_DONE))?;
            if !reporter.is_wanted() {
                return Ok(None);
            }
            let progress =
                |share: f32| reporter.report("stage-seabed", LEVEL_DONE + share * (SEABED_DONE - LEVEL_DONE));
            let seabed = Seabed::build(&level, art.scenery(&level.name), &progress);
            (Arc::new(level), Some(seabed))
        }
    };
    reporter.report("stage-fish", SEABED_DONE);
    let seed = order.seed.unwrap_or_else(fresh_seed);
    let game = Game::new(content.clone(), level.clone(), content.mode(&order.mode)?, seed);
    let mut snapshot = Snapshot::default();
    game.capture(&mut snapshot);
    let shoal = Shoal::new(fish as usize, &snapshot.cover, content, art, &level);
    Ok(Some(Loaded { game, seed, shoal, seabed }))
}

fn fresh_seed() -> u64 {
    std::time::UNIX_EPOCH.elapsed().map_or(1, |time| time.as_micros() as u64)
}
