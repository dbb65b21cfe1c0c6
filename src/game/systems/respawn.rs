//! Spawning players' divers: on joining, after a death, and on returning from an absence.

use glam::Vec3;

use super::damage;
use super::spawn_points::{away_from, beside_teammate, line_up, SpawnRules};
use crate::engine::ecs::{DeferredChanges, World};
use crate::engine::random::Random;
use crate::game::components::{
    is_alive, Allegiance, AmbushWindow, Body, DiverState, Exposure, FishContact, Health, LagCompensation, PlayerId,
    Team, TickRange, MAX_PLAYERS,
};
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::rules::DiverStats;
use crate::game::state::{EntitySets, MatchState, Player, PlayerState, Players, StoredDiver};
use crate::game::ticks;

/// What spawning a diver reads and writes.
pub struct DiverSpawner<'a> {
    pub tick: u32,
    pub content: &'a Content,
    pub level: &'a Level,
    pub match_state: &'a MatchState,
    pub spawn_rules: &'a SpawnRules,
    pub sets: &'a EntitySets,
    pub world: &'a World,
    pub players: &'a mut Players,
    pub random: &'a mut Random,
    pub changes: &'a mut DeferredChanges,
}

/// Stores the divers of players who are away, and gives a body to each player who is due one.
pub fn respawn_divers(mut spawner: DiverSpawner) {
    // Bodies appear only at the end of the tick, so divers who spawn together must be told of one another.
    let mut newcomers = Vec::new();
    for id in (0..MAX_PLAYERS as u8).map(PlayerId) {
        let Some(player) = spawner.players.get_mut(id) else { continue };
        if let Some(diver) = player.body.filter(|_| player.rejoins_fallen) {
            player.rejoins_fallen = false;
            damage::kill(spawner.changes, diver);
        } else if player.is_away() {
            spawner.store_diver(id);
        } else if player.state.respawn_tick.is_some_and(|tick| tick <= spawner.tick) {
            let team = player.state.team;
            let body = spawner.spawn_position(id, team, &newcomers);
            newcomers.push((body.position, team));
            spawner.spawn_fresh_diver(id, body, 1.0);
        } else if let Some(stored) = player.stored_diver {
            spawner.spawn_diver(id, stored);
        }
    }
}

/// Makes a player who has no body appear as a corpse at `body`, for teammates to revive.
pub fn lay_fallen(content: &Content, player: &mut Player, body: Body) {
    let health = Health { lost: content.diver.health.points, ..content.diver.health };
    let state = DiverState { upgrades: player.state.upgrades, ..DiverState::default() };
    player.stored_diver = Some(StoredDiver { body, state, health });
    (player.rejoins_fallen, player.state.respawn_tick) = (true, None);
}

impl DiverSpawner<'_> {
    /// Gives a player a new, shielded diver with a share of full health.
    pub fn spawn_fresh_diver(&mut self, id: PlayerId, body: Body, health_share: f32) {
        let PlayerState { upgrades, team, .. } = self.players.get(id).map(|player| player.state).unwrap_or_default();
        let stats = DiverStats::new(self.content, upgrades);
        let freeze = TickRange { from: 0, until: self.match_state.countdown_end().unwrap_or(0) };
        let shield = ticks(self.spawn_rules.shield_seconds);
        let shielded_until = if shield > 0 { freeze.until.max(self.tick) + shield } else { 0 };
        let state = self.spawn_rules.kit(team).equip(DiverState {
            freeze,
            shielded_until,
            upgrades,
            ..DiverState::new(&stats)
        });
        let health = Health { lost: stats.health.points * (1.0 - health_share), ..stats.health };
        self.spawn_diver(id, StoredDiver { body, state, health });
    }

    /// Takes a player's living diver out of the world. A corpse stays: nothing can happen to it, and snapshots omit it.
    fn store_diver(&mut self, id: PlayerId) -> Option<()> {
        let (world, player) = (self.world, self.players.get_mut(id)?);
        let diver = player.body?;
        let health = world.copied::<Health>(diver).filter(|health| health.remaining() > 0.0)?;
        player.stored_diver = Some(StoredDiver { body: world.copied(diver)?, state: world.copied(diver)?, health });
        player.body = None;
        self.changes.despawn(diver);
        Some(())
    }

    /// Gives a player this diver, in place of any that they had.
    fn spawn_diver(&mut self, id: PlayerId, StoredDiver { body, mut state, health }: StoredDiver) {
        let Some(player) = self.players.get_mut(id) else { return };
        let old = player.body.take();
        // Only a player who has had a body can have commands for it on their way.
        if old.is_some() || player.stored_diver.is_some() {
            state.spawn_tick = self.tick;
        }
        (player.stored_diver, player.state.respawn_tick, player.state.revival_percent) = (None, None, 0);
        if let Some(old) = old {
            self.changes.despawn(old);
        }
        let stats = DiverStats::new(self.content, state.upgrades);
        let exposure = Exposure { level: f32::from(state.exposure_percent) / 100.0, is_marked: false };
        let (blueprint, history) = (self.content.diver_blueprint(), LagCompensation::new(&body));
        let (allegiance, kit) = (Allegiance(player.state.team), self.spawn_rules.kit(player.state.team));
        let (ambush, contact) = (AmbushWindow::default(), FishContact::default());
        let parts = (id, body, history, state, stats, health, exposure, ambush, contact, allegiance, kit);
        self.changes.spawn(blueprint, parts);
    }

    fn spawn_position(&mut self, id: PlayerId, team: Option<Team>, newcomers: &[(Vec3, Option<Team>)]) -> Body {
        let world = self.world;
        let staying = self.players.iter().filter(|player| player.state.respawn_tick.is_none());
        let mut divers = staying.filter_map(|player| {
            let diver = player.body.filter(|&diver| is_alive(world, diver))?;
            Some((world.copied::<Body>(diver)?, player.state.team))
        });
        let Some(distance) = self.spawn_rules.enemy_distance else {
            return beside_teammate(self.level, divers.next().map(|(body, _)| body), id);
        };

        let machines = self.sets.machines.members().iter().filter_map(|&machine| Some((world.copied(machine)?, None)));
        let absent = self.players.iter().filter_map(|player| Some((player.stored_diver?.body, player.state.team)));
        let present = divers.chain(machines).chain(absent).map(|(body, team)| (body.position, team));
        let (mut others, mut mates) = (Vec::new(), Vec::new());
        for (position, their_team) in present.chain(newcomers.iter().copied()) {
            let is_mate = self.spawn_rules.gathers_teams && team.is_some() && their_team == team;
            if is_mate { &mut mates } else { &mut others }.push(position);
        }
        if let Some(team) = team.filter(|_| self.match_state.countdown_end().is_some()) {
            let by_mode = self.spawn_rules.line_ups.map(|(homes, goal)| (homes[team.index()], goal));
            if let Some((home, goal)) = by_mode.or(mates.first().map(|&first| (first, Vec3::ZERO))) {
                return line_up(self.level, home, goal, mates.len());
            }
        }
        away_from(self.level, &self.content.diver.frame, self.random, (&others, &mates), distance)
    }
}

/// Tells each player the handle of their diver, if it has just appeared.
pub fn link_divers_to_players(sets: &EntitySets, world: &World, players: &mut Players) {
    for &diver in sets.divers.entered() {
        if let Some(player) = players.owner_of(world, diver) {
            player.body = Some(diver);
        }
    }
}

/// Holds every diver in place through a countdown. A freeze changes only from this tick on, never in the past.
pub fn freeze_divers(tick: u32, match_state: &MatchState, world: &mut World) {
    let end = match_state.countdown_end().map(|end| if match_state.paused { u32::MAX } else { end });
    for DiverState { freeze, .. } in world.query::<&mut DiverState>() {
        match end {
            Some(until) if freeze.until < tick => *freeze = TickRange { from: tick, until },
            Some(until) => freeze.until = until,
            None => freeze.until = freeze.until.min(tick),
        }
    }
}
