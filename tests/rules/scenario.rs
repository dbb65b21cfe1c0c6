//! Shared test fixtures: content, baked levels, and [`Scenario`], a match with one diver under the test's control.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3};
use proptest::test_runner::{Config, RngSeed};
use shoalfire::engine::content::Assets;
use shoalfire::engine::geometry::{direction, pitch_of, yaw_of};
use shoalfire::game::components::{Body, Buttons, Health, PlayerId};
use shoalfire::game::content::Content;
use shoalfire::game::level::Level;
use shoalfire::game::messages::{Command, EntityState, Event, Feat, OwnDiver, Snapshot};
use shoalfire::game::{ticks, Game, TICK_SECONDS};

use shoalfire::game::built_in::built_in_assets;
use shoalfire::game::content::modes::ModeKind;
use shoalfire::game::setup::MatchSetup;

pub static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| Arc::new(Content::load(&assets()).unwrap()));
pub static REEF: LazyLock<Arc<Level>> = LazyLock::new(|| bake("reef"));
/// Every level that the game comes with.
pub static LEVELS: LazyLock<Vec<Arc<Level>>> = LazyLock::new(|| {
    let shipped = Content::load(&built_in_assets()).unwrap();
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

/// The built-in assets, plus those made for these tests.
pub fn assets() -> Assets {
    built_in_assets().with_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/rules/assets")).unwrap()
}

/// [`assets`], with the first `from` replaced by `to` in the file at `path`.
pub fn edited_assets(path: &str, from: &str, to: &str) -> Assets {
    let mut assets = assets();
    let text = assets.text(path).unwrap();
    assert!(text.contains(from), "{path} no longer holds `{from}`");
    assets.insert(path, text.replacen(from, to, 1));
    assets
}

/// The game's content as it is on the disk now, with some text of some files replaced.
pub fn content_on_disk(edits: &[(&str, &str, &str)]) -> Arc<Content> {
    let mut assets = built_in_assets().with_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("assets")).unwrap();
    for &(path, from, to) in edits {
        let text = assets.text(path).unwrap();
        assert!(text.contains(from), "{path} no longer holds `{from}`");
        assets.insert(path, text.replacen(from, to, 1));
    }
    Arc::new(Content::load(&assets).unwrap())
}

/// One of [`LEVELS`].
pub fn built_in_level(name: &str) -> &'static Arc<Level> {
    LEVELS.iter().find(|level| level.name == name).unwrap()
}

fn bake(name: &str) -> Arc<Level> {
    Arc::new(Level::bake(&CONTENT, name, &|_| ()).unwrap())
}

/// A match with nobody in it.
pub fn new_game(level: &Arc<Level>, mode: &str, seed: u64) -> Game {
    MatchSetup::for_mode(mode).create_game(&CONTENT, level.clone(), seed).unwrap()
}

/// A proptest configuration that runs the same cases every time, and leaves no files behind.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

/// `command`, with exactly `buttons` held.
pub fn holding(buttons: Buttons, command: Command) -> Command {
    Command { buttons, ..command }
}

/// A command to move along `heading`, whose length is the stick's deflection, while looking along `look`.
pub fn going(heading: Vec3, look: Vec3) -> Command {
    let forward = direction(yaw_of(look), 0.0);
    Command::new(Vec2::new(heading.dot(forward.cross(Vec3::Y)), heading.dot(forward)), yaw_of(look), pitch_of(look))
}

pub struct Scenario {
    pub game: Game,
    pub player: PlayerId,
    /// The snapshot after the last tick.
    pub snapshot: Snapshot,
    /// Every event so far.
    pub events: Vec<Event>,
    /// Every feat so far.
    pub feats: Vec<(PlayerId, Feat)>,
}

impl Scenario {
    /// A diver alone at the level's first spawn point.
    pub fn on(level: &Arc<Level>) -> Self {
        Self::new(new_game(level, "quiet", 1))
    }

    pub fn new(mut game: Game) -> Self {
        let player = game.join("Tester").unwrap();
        let mut scenario = Self { game, player, snapshot: Snapshot::default(), events: Vec::new(), feats: Vec::new() };
        scenario.play(0.1, |_| Command::default());
        scenario
    }

    pub fn tick(&mut self, command: Command) {
        self.game.tick(&[(self.player, command.with_view_tick(self.snapshot.tick.into()))]);
        self.game.capture(&mut self.snapshot);
        self.events.extend(self.game.events());
        self.feats.extend(self.game.feats());
    }

    pub fn play(&mut self, seconds: f32, steer: impl FnMut(&Self) -> Command) {
        self.play_until(seconds, steer, |_| false);
    }

    /// Plays until `is_done` and returns the seconds taken, or `None` if `seconds` ran out first.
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

    /// A command that keeps the view and the weapon, and does nothing.
    pub fn idle(&self) -> Command {
        let OwnDiver { body, state, .. } = self.game.own_diver(self.player).unwrap_or_default();
        Command { weapon: state.weapon, ..Command::new(Vec2::ZERO, body.yaw, body.pitch) }
    }

    /// A command to stand and look at `point`.
    pub fn aiming_at(&self, point: Vec3) -> Command {
        Command { weapon: self.diver().state.weapon, ..going(Vec3::ZERO, point - self.eye()) }
    }

    /// Switches to the weapon with this name, and waits until it can fire.
    pub fn equip(&mut self, name: &str) {
        let weapon = CONTENT.diver.weapons.iter().position(|weapon| weapon.name == name).unwrap() as u8;
        self.play(1.1, |scenario| Command { weapon, ..scenario.idle() });
    }

    pub fn move_diver(&mut self, feet: Vec3) {
        self.game.place_diver(self.player, Body::at(feet, 0.0)).unwrap();
        self.game.capture(&mut self.snapshot);
    }

    /// Adds a machine on the floor under `place`, facing the point `facing`, and returns its id. This takes a tick.
    pub fn add_machine(&mut self, blueprint: &str, place: Vec3, facing: Vec3) -> u32 {
        let feet = self.game.level().on_floor(Vec2::new(place.x, place.z));
        self.game.add_machine(blueprint, Body::at(feet, yaw_of(facing - feet))).unwrap();
        self.tick(self.idle());
        self.snapshot.entities.last().unwrap().id
    }

    /// Adds one squad whose members face the diver, and returns their ids. This takes a tick.
    pub fn add_squad<const N: usize>(&mut self, members: [(&str, Vec3); N]) -> [u32; N] {
        let bodies = members.map(|(blueprint, feet)| (blueprint, Body::at(feet, yaw_of(self.feet() - feet))));
        self.game.add_squad(&bodies).unwrap();
        self.tick(self.idle());
        self.snapshot.entities.last_chunk().unwrap().map(|entity: EntityState| entity.id)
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

    pub fn entity(&self, id: u32) -> EntityState {
        *self.snapshot.entity(id).expect("the entity exists")
    }

    pub fn entities_of(&self, blueprint: &str) -> impl Iterator<Item = EntityState> + '_ {
        let blueprint = CONTENT.blueprints.named(blueprint).unwrap().id;
        self.snapshot.entities.iter().copied().filter(move |entity| entity.blueprint == blueprint)
    }

    /// The health points that the machine with this id has lost.
    pub fn damage_to(&self, id: u32) -> f32 {
        let EntityState { blueprint, health, .. } = self.entity(id);
        CONTENT.blueprints.get(blueprint).unwrap().get::<Health>().unwrap().points * (1.0 - health)
    }

    /// How many times the diver has been hit.
    pub fn hits_taken(&self) -> usize {
        let diver =
            self.snapshot.entities.iter().find(|entity| entity.player == Some(self.player)).map(|entity| entity.id);
        self.count_events(|event| matches!(event, Event::Hit { victim, .. } if Some(*victim) == diver))
    }

    pub fn count_events(&self, is_wanted: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| is_wanted(event)).count()
    }
}

/// The name of each mode that the game comes with.
pub fn built_in_modes() -> [&'static str; ModeKind::ALL.len()] {
    ModeKind::ALL.map(|kind| kind.properties().name)
}
