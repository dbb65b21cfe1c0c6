//! What the tests share: content, baked levels, and a match with one diver under the test's control.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3};
use proptest::test_runner::{Config, RngSeed};
use shoalfire::engine::content::Assets;
use shoalfire::engine::geometry::{direction, pitch_of, yaw_of};
use shoalfire::game::body::Body;
use shoalfire::game::content::Content;
use shoalfire::game::diver::{Buttons, Command};
use shoalfire::game::events::Event;
use shoalfire::game::health::Health;
use shoalfire::game::level::Level;
use shoalfire::game::players::PlayerId;
use shoalfire::game::snapshot::{Figure, OwnDiver, Snapshot};
use shoalfire::game::{ticks, Game, TICK_SECONDS};

pub static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| Arc::new(Content::load(&assets()).unwrap()));
pub static REEF: LazyLock<Arc<Level>> = LazyLock::new(|| bake("reef"));
/// Every level that the game comes with.
pub static LEVELS: LazyLock<Vec<Arc<Level>>> = LazyLock::new(|| {
    let shipped = Content::load(&Assets::built_in()).unwrap();
    shipped.level_names().map(|name| if name == "reef" { REEF.clone() } else { bake(name) }).collect()
});
/// See `assets/levels/range.ron` beside this file.
pub static RANGE: LazyLock<Arc<Level>> = LazyLock::new(|| bake("range"));
/// See `assets/levels/lagoon.ron` beside this file.
pub static LAGOON: LazyLock<Arc<Level>> = LazyLock::new(|| bake("lagoon"));
/// See `assets/levels/narrows.ron` beside this file.
pub static NARROWS: LazyLock<Arc<Level>> = LazyLock::new(|| bake("narrows"));
/// See `assets/levels/bay.ron` beside this file.
pub static BAY: LazyLock<Arc<Level>> = LazyLock::new(|| bake("bay"));

/// The game's own files, and those made for these tests.
pub fn assets() -> Assets {
    Assets::with_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/rules/assets")).unwrap()
}

/// Those files, with `from` replaced by `to` in one of them.
pub fn edited(path: &str, from: &str, to: &str) -> Assets {
    let mut assets = assets();
    let text = assets.text(path).unwrap();
    assert!(text.contains(from), "{path} no longer holds `{from}`");
    assets.insert(path, text.replacen(from, to, 1));
    assets
}

/// One of [`LEVELS`].
pub fn built_in(name: &str) -> &'static Arc<Level> {
    LEVELS.iter().find(|level| level.name == name).unwrap()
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

#[track_caller]
pub fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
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

pub struct Scenario {
    pub game: Game,
    pub player: PlayerId,
    /// The match as the last tick left it.
    pub now: Snapshot,
    /// Every event so far.
    pub events: Vec<Event>,
}

impl Scenario {
    /// A diver alone at the level's first spawn point.
    pub fn on(level: &Arc<Level>) -> Self {
        Self::of(game(level, "quiet", 1))
    }

    pub fn of(mut game: Game) -> Self {
        let player = game.join("Tester").unwrap();
        let mut scenario = Self { game, player, now: Snapshot::default(), events: Vec::new() };
        scenario.play(0.1, |_| Command::default());
        scenario
    }

    pub fn tick(&mut self, command: Command) {
        self.game.tick(&[(self.player, command.seen_at(self.now.tick.into()))]);
        self.game.capture(&mut self.now);
        self.events.extend(self.game.events());
    }

    pub fn play(&mut self, seconds: f32, steer: impl FnMut(&Self) -> Command) {
        self.play_until(seconds, steer, |_| false);
    }

    /// Plays until `is_done` and gives the seconds that it took, or `None` if `seconds` ran out first.
    pub fn play_until(
        &mut self,
        seconds: f32,
        mut steer: impl FnMut(&Self) -> Command,
        is_done: impl Fn(&Self) -> bool,
    ) -> Option<f32> {
        let last = (1..=ticks(seconds)).find(|_| {
            self.tick(steer(self));
            is_done(self)
        });
        last.map(|tick| tick as f32 * TICK_SECONDS)
    }

    /// A command to change nothing.
    pub fn idle(&self) -> Command {
        let OwnDiver { body, suit, .. } = self.game.own_diver(self.player).unwrap_or_default();
        Command { weapon: suit.weapon, ..Command::new(Vec2::ZERO, body.yaw, body.pitch) }
    }

    /// A command to stand and look at `point`.
    pub fn aiming_at(&self, point: Vec3) -> Command {
        Command { weapon: self.diver().suit.weapon, ..going(Vec3::ZERO, point - self.eye()) }
    }

    /// Takes up a weapon by name, and waits until it can fire.
    pub fn draw(&mut self, name: &str) {
        let weapon = CONTENT.diver.weapons.iter().position(|weapon| weapon.name == name).unwrap() as u8;
        self.play(1.1, |scenario| Command { weapon, ..scenario.idle() });
    }

    pub fn move_diver(&mut self, feet: Vec3) {
        self.game.place_diver(self.player, Body::at(feet, 0.0)).unwrap();
        self.game.capture(&mut self.now);
    }

    /// Adds a machine on the floor under `place` that faces `facing`, and gives its id. This takes a tick.
    pub fn add(&mut self, blueprint: &str, place: Vec3, facing: Vec3) -> u32 {
        let feet = self.game.level().on_floor(Vec2::new(place.x, place.z));
        self.game.add_machine(blueprint, Body::at(feet, yaw_of(facing - feet))).unwrap();
        self.tick(self.idle());
        self.now.figures.last().unwrap().id
    }

    /// Adds one squad whose members face the diver, and gives their ids. This takes a tick.
    pub fn add_squad<const N: usize>(&mut self, members: [(&str, Vec3); N]) -> [u32; N] {
        let bodies = members.map(|(blueprint, feet)| (blueprint, Body::at(feet, yaw_of(self.feet() - feet))));
        self.game.add_squad(&bodies).unwrap();
        self.tick(self.idle());
        self.now.figures.last_chunk().unwrap().map(|figure: Figure| figure.id)
    }

    pub fn diver(&self) -> OwnDiver {
        self.game.own_diver(self.player).expect("the diver lives")
    }

    pub fn feet(&self) -> Vec3 {
        self.diver().body.position
    }

    pub fn eye(&self) -> Vec3 {
        self.diver().body.eye(&CONTENT.diver.frame)
    }

    pub fn figure(&self, id: u32) -> Figure {
        *self.now.figure(id).expect("the figure is there")
    }

    pub fn figures_of(&self, blueprint: &str) -> impl Iterator<Item = Figure> + '_ {
        let blueprint = CONTENT.blueprints.named(blueprint).unwrap().id;
        self.now.figures.iter().copied().filter(move |figure| figure.blueprint == blueprint)
    }

    /// The points of health that a machine has lost.
    pub fn damage_to(&self, id: u32) -> f32 {
        let Figure { blueprint, health, .. } = self.figure(id);
        CONTENT.blueprints.get(blueprint).unwrap().get::<Health>().unwrap().points * (1.0 - health)
    }

    /// How many blows the diver has taken.
    pub fn wounds(&self) -> usize {
        let diver = self.now.figures.iter().find(|figure| figure.player == Some(self.player)).map(|figure| figure.id);
        self.count(|event| matches!(event, Event::Hit { victim, .. } if Some(*victim) == diver))
    }

    pub fn count(&self, is_wanted: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| is_wanted(event)).count()
    }
}
