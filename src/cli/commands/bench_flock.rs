//! `bench flock`: times the game's SIMD flock step against a scalar one with the same rules.

use std::error::Error;
use std::sync::Arc;

use clap::{value_parser, Args, ValueEnum};
use nanoserde::SerJson;

use crate::app::AssetLibrary;
use crate::cli::output::progress::ProgressLine;
use crate::cli::output::CommandOutput;
use crate::engine::content::{Assets, ContentError};
use crate::engine::flock::{measure, FlockMeasurement, InstructionSet, UniformScene};
use crate::game::level::Level;
use crate::game::messages::Snapshot;
use crate::game::setup::MatchSetup;
use crate::game::state::SchoolShape;
use crate::game::{ticks, Game, TICK_SECONDS};
use crate::view::fish::{FishSimulation, MAX_AQUARIUM_FISH};

/// About this many steps of single fish are timed, in a number of whole steps within the range `STEPS`.
const FISH_STEPS: usize = 2_000_000;
const STEPS: (usize, usize) = (5, 200);
/// The fish settle at 30 steps a second, as on a slow phone.
const TICKS_PER_STEP: u32 = 2;

#[derive(Args)]
pub struct BenchFlock {
    /// How many fish
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(1..=i64::from(MAX_AQUARIUM_FISH)))]
    fish: u32,
    /// How many threads step them; the baseline always has one [default: one for each core]
    #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Where the fish are
    #[arg(long, default_value = "reef")]
    scene: FlockScene,
    /// The vector instructions to step them with, such as avx2; the default is this processor's widest
    #[arg(long, value_name = "SET", default_value = InstructionSet::best().name, value_parser = instruction_set)]
    instructions: InstructionSet,
}

fn instruction_set(text: &str) -> Result<InstructionSet, String> {
    InstructionSet::available().find(|set| set.name == text).ok_or_else(|| {
        format!("this processor has: {}", Vec::from_iter(InstructionSet::available().map(|set| set.name)).join(", "))
    })
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum FlockScene {
    /// One school spread evenly in a cube, with 30 neighbours each and no obstacles
    Uniform,
    /// The real level after a minute
    Reef,
    /// Every school at one lure
    Ball,
}

#[derive(SerJson)]
struct FlockBenchReport {
    fish: u32,
    threads: usize,
    ns_per_fish: f64,
    baseline_ns_per_fish: f64,
    mean_neighbours: f64,
    instructions: String,
}

impl BenchFlock {
    pub fn run(&self, assets: &Assets) -> Result<CommandOutput, Box<dyn Error>> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into()).build()?;
        let FlockMeasurement { ns_per_fish, baseline_ns_per_fish, mean_neighbours } =
            pool.install(|| self.measure(assets))?;
        let (fish, threads, instructions) = (self.fish, pool.current_num_threads(), self.instructions.name);
        let text = format!(
            "{fish} fish with {mean_neighbours:.1} neighbours each\n\
             game:     {ns_per_fish:7.1} ns a fish ({instructions}, threads: {threads})\n\
             baseline: {baseline_ns_per_fish:7.1} ns a fish, {:.1} times as long",
            baseline_ns_per_fish / ns_per_fish
        );
        let timing = FlockBenchReport {
            fish,
            threads,
            ns_per_fish,
            baseline_ns_per_fish,
            mean_neighbours,
            instructions: instructions.to_owned(),
        };
        Ok(CommandOutput { text, json: timing.serialize_json() })
    }

    fn measure(&self, assets: &Assets) -> Result<FlockMeasurement, ContentError> {
        let (fish, mut progress) = (self.fish as usize, ProgressLine::new("flocking"));
        let steps = (FISH_STEPS / fish).clamp(STEPS.0, STEPS.1);
        progress.show(0.0);
        if self.scene == FlockScene::Uniform {
            let scene = UniformScene::new(fish, 1);
            return Ok(measure(&scene.flock, &scene.environment(), steps, self.instructions));
        }

        let (AssetLibrary { content, art, .. }, setup) = (AssetLibrary::load(assets)?, MatchSetup::default());
        let level = Arc::new(Level::bake(&content, &setup.level, &|_| {})?);
        let mut game = setup.create_game(&content, level.clone(), 1)?;
        let mut snapshot = Snapshot::default();
        self.capture(&game, &mut snapshot);
        let mut simulation = FishSimulation::new(fish, &snapshot.cover, &content, &art, &level);
        let settling = ticks(if self.scene == FlockScene::Reef { 60.0 } else { 5.0 });
        while game.ticks() < settling {
            (0..TICKS_PER_STEP).for_each(|_| game.tick(&[]));
            self.capture(&game, &mut snapshot);
            simulation.step(TICK_SECONDS * TICKS_PER_STEP as f32, &snapshot, None);
            progress.show(0.9 * game.ticks() as f32 / settling as f32);
        }
        let (flock, environment) = simulation.flock();
        Ok(measure(flock, &environment, steps, self.instructions))
    }

    /// A real lure draws one school. The ball scene gives every school the shape that it would have there.
    fn capture(&self, game: &Game, snapshot: &mut Snapshot) {
        game.capture(snapshot);
        if self.scene == FlockScene::Ball {
            let floor = game.level().on_floor(game.level().def.diver_spawns[0].at.into());
            for school in &mut snapshot.cover.schools {
                *school = SchoolShape {
                    spine: [floor + glam::Vec3::Y * 2.0; 4],
                    radius: school.radius * 1.3,
                    ball: 1.0,
                    ..*school
                };
            }
        }
    }
}
