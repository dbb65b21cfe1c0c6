//! [`Arena`]: a test fixture for a match of several divers, each steered by the test or by a bot.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use shoalfire::engine::content::Assets;
use shoalfire::game::bot::BotRoster;
use shoalfire::game::components::{Body, Buttons, PlayerId};
use shoalfire::game::content::Content;
use shoalfire::game::level::Level;
use shoalfire::game::messages::{Command, Event, Feat, FeatKind, OwnDiver, Snapshot};
use shoalfire::game::state::{MatchPhase, MatchState, PlayerState};
use shoalfire::game::{ticks, Game, TICK_SECONDS};

use crate::scenario::{going, holding, new_game, CONTENT};
use shoalfire::game::setup::MatchSetup;

pub const ANN: PlayerId = PlayerId(0);
pub const BEN: PlayerId = PlayerId(1);
pub const CAT: PlayerId = PlayerId(2);

pub struct Arena {
    pub game: Game,
    pub bots: BotRoster,
    /// The snapshot after the last tick.
    pub snapshot: Snapshot,
    /// Every event so far.
    pub events: Vec<Event>,
    /// Every feat so far.
    pub feats: Vec<(PlayerId, Feat)>,
}

impl Arena {
    /// A match one tick old, with `humans` who do nothing unless told, and then `bots`.
    pub fn new(mut game: Game, humans: usize, bots: usize) -> Self {
        (0..humans).for_each(|index| _ = game.join(&format!("Person {index}")).unwrap());
        let mut roster = BotRoster::new(game.state_hash());
        roster.fill(&mut game, humans + bots);
        let mut arena =
            Self { game, bots: roster, snapshot: Snapshot::default(), events: Vec::new(), feats: Vec::new() };
        arena.tick(&[]);
        arena
    }

    /// A match of human players, just after its countdown.
    pub fn started(level: &Arc<Level>, mode: &str, humans: usize) -> Self {
        Self::new(new_game(level, mode, 1), humans, 0).after_countdown()
    }

    /// Like [`Arena::started`], with other content.
    pub fn started_with(assets: &Assets, level: &Arc<Level>, mode: &str, humans: usize) -> Self {
        let content = Arc::new(Content::load(assets).unwrap());
        Self::new(MatchSetup::for_mode(mode).create_game(&content, level.clone(), 1).unwrap(), humans, 0)
            .after_countdown()
    }

    pub fn after_countdown(mut self) -> Self {
        self.wait_for(MatchPhase::Playing);
        self
    }

    pub fn tick(&mut self, commands: &[(PlayerId, Command)]) {
        let view_tick = f64::from(self.snapshot.tick);
        let mut commands =
            Vec::from_iter(commands.iter().map(|&(id, command)| (id, command.with_view_tick(view_tick))));
        self.bots.think(&self.game, &self.snapshot, &mut commands);
        self.game.tick(&commands);
        self.game.capture(&mut self.snapshot);
        self.events.extend(self.game.events());
        self.feats.extend(self.game.feats());
    }

    pub fn wait(&mut self, seconds: f32) {
        self.wait_until(seconds, |_| false);
    }

    /// Ticks until `is_done` and returns the seconds taken, or `None` if `seconds` ran out first.
    pub fn wait_until(&mut self, seconds: f32, mut is_done: impl FnMut(&Self) -> bool) -> Option<f32> {
        let last = (1..=ticks(seconds)).find(|_| {
            self.tick(&[]);
            is_done(self)
        });
        last.map(|tick| tick as f32 * TICK_SECONDS)
    }

    #[track_caller]
    pub fn wait_for(&mut self, phase: MatchPhase) -> f32 {
        self.wait_until(900.0, |arena| arena.match_state().phase == phase).expect("the phase comes")
    }

    /// Gives one player the same command for a while.
    pub fn hold(&mut self, player: PlayerId, command: Command, seconds: f32) {
        (0..ticks(seconds)).for_each(|_| self.tick(&[(player, command)]));
    }

    /// Stands a diver on the floor at `(x, z)`. This takes a tick.
    pub fn place(&mut self, player: PlayerId, x: f32, z: f32) {
        self.game.place_diver(player, Body::at(self.game.level().on_floor(Vec2::new(x, z)), 0.0)).unwrap();
        self.tick(&[]);
    }

    /// A command to fire the Needler at `point`.
    pub fn firing_at(&self, player: PlayerId, point: Vec3) -> Command {
        holding(Buttons::FIRE, going(Vec3::ZERO, point - self.diver(player).body.eye(&CONTENT.diver.frame)))
    }

    /// Fires one round at `point`, and waits until the next can follow.
    pub fn shoot(&mut self, player: PlayerId, point: Vec3) {
        let command = self.firing_at(player, point);
        self.tick(&[(player, command)]);
        self.hold(player, command.released(), 0.2);
    }

    /// One diver shoots another dead, from 5 m away.
    #[track_caller]
    pub fn kill(&mut self, killer: PlayerId, victim: PlayerId) {
        self.place(killer, 0.0, 5.0);
        self.place(victim, 0.0, 0.0);
        let (command, end) = (self.firing_at(killer, self.chest(victim)), self.snapshot.tick + ticks(10.0));
        while self.is_alive(victim) {
            assert!(self.snapshot.tick < end, "the victim cannot be killed");
            self.tick(&[(killer, command)]);
        }
    }

    pub fn match_state(&self) -> MatchState {
        self.snapshot.match_state
    }

    pub fn player_state(&self, player: PlayerId) -> PlayerState {
        self.snapshot.player_state(player)
    }

    pub fn is_alive(&self, player: PlayerId) -> bool {
        self.game.own_diver(player).is_some()
    }

    #[track_caller]
    pub fn diver(&self, player: PlayerId) -> OwnDiver {
        self.game.own_diver(player).expect("the diver lives")
    }

    pub fn feet(&self, player: PlayerId) -> Vec3 {
        self.snapshot.diver(player).expect("the diver is there").position
    }

    pub fn chest(&self, player: PlayerId) -> Vec3 {
        CONTENT.diver.frame.chest_above(self.feet(player))
    }

    /// Whether `viewer`'s crosshair would treat `other` as an enemy.
    pub fn is_enemy(&self, viewer: PlayerId, other: PlayerId) -> bool {
        self.snapshot.is_enemy(self.snapshot.diver(other).unwrap(), Some(self.diver(viewer).id))
    }

    /// The player of each feat of this kind so far.
    pub fn authors_of(&self, kind: FeatKind) -> Vec<PlayerId> {
        self.feats.iter().filter(|(_, feat)| feat.kind == kind).map(|&(player, _)| player).collect()
    }

    pub fn count_events(&self, is_wanted: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| is_wanted(event)).count()
    }
}
