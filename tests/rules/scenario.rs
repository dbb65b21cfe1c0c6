//! What the tests share: content, baked levels, and a match with one diver under the test's control.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3};
use proptest::test_runner::{Config, RngSeed};
use shoalfire::engine::content::Assets;
use shoalfire::engine::geometry::{direction, pitch_of, yaw_of};
use shoalfire::game::content::Content;
use shoalfire::game::diver::{Buttons, Command};
use shoalfire::game::level::Level;
use shoalfire::game::Game;

pub static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| Arc::new(Content::load(&assets()).unwrap()));
pub static REEF: LazyLock<Arc<Level>> = LazyLock::new(|| bake("reef"));
/// See `assets/levels/range.ron` beside this file.
pub static RANGE: LazyLock<Arc<Level>> = LazyLock::new(|| bake("range"));

/// The game's own files, and those made for these tests.
pub fn assets() -> Assets {
    Assets::with_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/rules/assets")).unwrap()
}

fn bake(name: &str) -> Arc<Level> {
    Arc::new(Level::bake(&CONTENT, name, &|_| ()).unwrap())
}

/// A match with nobody in it.
pub fn game(level: &Arc<Level>, mode: &str, seed: u64) -> Game {
    Game::new(CONTENT.clone(), level.clone(), CONTENT.mode(mode).unwrap(), seed)
}

/// The same cases on every run, and no files left behind.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The same command, with `buttons` held.
pub fn holding(buttons: Buttons, command: Command) -> Command {
    Command { buttons, ..command }
}

/// A command to go along `heading`, whose length is the stick's travel, while looking along `look`.
pub fn going(heading: Vec3, look: Vec3) -> Command {
    let forward = direction(yaw_of(look), 0.0);
    Command::new(Vec2::new(heading.dot(forward.cross(Vec3::Y)), heading.dot(forward)), yaw_of(look), pitch_of(look))
}
