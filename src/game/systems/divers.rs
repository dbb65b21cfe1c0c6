//! Applies the players' commands to their divers, on the authoritative server.

use glam::Vec3;

use crate::engine::ecs::{DeferredChanges, Handle, Signals, World};
use crate::game::components::{Allegiance, Body, DiverState, Frame, Kit, LagCompensation, PlayerId, Thrower};
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::messages::{Command, Scare, Shock, ShotFired, Stimulus};
use crate::game::rules::{hostility, CollisionTolerance, DiverStats};
use crate::game::state::{EntitySets, MatchState, Players};
use crate::game::TICKS_PER_SECOND;

/// A command's view tick is clamped to at most this old, or a client could dodge a freeze by claiming not to have
/// seen it begin.
const MAX_VIEW_AGE_TICKS: u32 = 2 * TICKS_PER_SECOND;

/// The server checks a command only against enemies within this many metres.
const COLLISION_CHECK_RANGE: f32 = 12.0;

/// What [`apply_commands`] reads and writes.
pub struct DiverControl<'a> {
    pub tick: u32,
    pub content: &'a Content,
    pub level: &'a Level,
    pub match_state: &'a MatchState,
    pub sets: &'a EntitySets,
    pub world: &'a mut World,
    pub players: &'a mut Players,
    pub changes: &'a mut DeferredChanges,
    pub signals: &'a mut Signals,
    /// Scratch space for every machine, which each command would otherwise look up again.
    pub machine_colliders: &'a mut Vec<EnemyCollider>,
}

/// What a check for collisions reads of one enemy.
#[derive(Clone, Copy)]
pub struct EnemyCollider {
    handle: Handle,
    position: Vec3,
    is_grounded: bool,
    /// Where the last tick left the enemy, which is where bots see it.
    last_position: Vec3,
    frame: Frame,
}

impl EnemyCollider {
    fn new(handle: Handle, body: &Body, history: &LagCompensation, &frame: &Frame) -> Self {
        Self {
            handle,
            position: body.position,
            is_grounded: body.grounded,
            last_position: history.rewind(0.0).0,
            frame,
        }
    }
}

/// Steps each diver once for each of their commands, and turns the results into signals and thrown lures.
pub fn apply_commands(mut control: DiverControl, commands: &[(PlayerId, Command)]) {
    let (oldest, newest) = (control.tick.saturating_sub(MAX_VIEW_AGE_TICKS), control.tick - 1);
    let DiverControl { sets, world, machine_colliders, .. } = &mut control;
    machine_colliders.clear();
    machine_colliders.extend(sets.machines.members().iter().filter_map(|&machine| {
        let (body, history, frame) = world.query_one::<(&Body, &LagCompensation, &Frame)>(machine)?;
        Some(EnemyCollider::new(machine, body, history, frame))
    }));
    for &(player, command) in commands {
        control.apply(player, command.with_view_tick(command.view_tick().clamp(oldest.into(), newest.into())));
    }
}

impl DiverControl<'_> {
    fn apply(&mut self, id: PlayerId, command: Command) -> Option<()> {
        let player = self.players.get(id)?;
        let diver = player.body?;
        let command = self.enforce_collisions(diver, command, player.is_bot())?;
        let (body, state, stats, kit, &side) =
            self.world.query_one::<(&mut Body, &mut DiverState, &mut DiverStats, &Kit, &Allegiance)>(diver)?;
        let step = stats.step(body, state, &command, self.content, self.level);

        self.players.get_mut(id)?.state.upgrades = state.upgrades;
        let (abilities, chest) = (&stats.abilities, body.chest(&stats.frame));
        if step.boosted {
            self.signals.send(Shock::backwash(diver, chest, &stats.perks));
        }
        if let Some(shot) = step.shot {
            self.signals.send(ShotFired { shooter: diver, shot, view_tick: command.view_tick() });
        }
        if let Some(release) = step.released_box {
            self.signals.send(release);
        }
        if let Some(gadget) = kit.gadget.filter(|_| step.threw_lure).and_then(|id| self.content.blueprints.get(id)) {
            self.changes.spawn(gadget, (Body { pitch: body.pitch, ..Body::at(chest, body.yaw) },));
        } else if let Some(lure) = self.content.blueprints.named(&abilities.lure).filter(|_| step.threw_lure) {
            let velocity = (body.aim() + Vec3::Y * 0.15) * abilities.throw_speed + body.velocity * 0.5;
            let hand = body.eye(&stats.frame) - Vec3::Y * 0.4;
            self.changes.spawn(lure, (Body { velocity, ..Body::at(hand, body.yaw) }, Thrower(diver), side));
        }
        if stats.is_noisy(body) {
            self.signals.send(Stimulus::sound(body.position, abilities.run_noise));
            let (radius, velocity) = (abilities.run_scare * kit.scare_scale, body.velocity.with_y(0.0));
            self.signals.send(Scare { at: chest, radius, velocity, by_diver: true });
        }
        Some(())
    }

    /// The command as the server applies it, checked with lag compensation against where its sender saw the enemies.
    ///
    /// The server's own bots do not predict, so the server finds their collisions for them.
    fn enforce_collisions(&self, diver: Handle, command: Command, is_bot: bool) -> Option<Command> {
        let world = &*self.world;
        let own = (world.copied::<Body>(diver)?, world.copied::<DiverState>(diver)?);
        let ticks_back = LagCompensation::ticks_back(self.tick, command.view_tick());
        let rivals = hostility::enemy_divers(world, self.sets, self.match_state, diver, command.view_tick() as u32);
        // An airborne body changes course too sharply for a client to have drawn it where it really was.
        let is_checked = |position: Vec3, is_grounded: bool| {
            (is_bot || is_grounded) && position.distance(own.0.position) < COLLISION_CHECK_RANGE
        };
        let rivals = rivals.filter_map(|&rival| {
            let body = world.copied::<Body>(rival).filter(|body| is_checked(body.position, body.grounded))?;
            Some(EnemyCollider::new(rival, &body, &*world.get(rival)?, &*world.get(rival)?))
        });
        let machines =
            self.machine_colliders.iter().filter(|machine| is_checked(machine.position, machine.is_grounded));
        let enemies =
            machines.copied().chain(rivals).filter_map(|EnemyCollider { handle, last_position, frame, .. }| {
                let rewound = || Some(world.get::<LagCompensation>(handle)?.rewind(ticks_back).0);
                Some((if ticks_back == 0.0 { last_position } else { rewound()? }, frame))
            });
        let tolerance = if is_bot { &CollisionTolerance::EXACT } else { &CollisionTolerance::LENIENT };
        Some(command.blocked_by(enemies, tolerance, own, &*world.get::<DiverStats>(diver)?, self.level))
    }
}
