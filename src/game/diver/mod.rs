//! The diver: commands, the movement and weapon step that the server and prediction share, and the system that runs it.

mod command;
mod enemy_collision;
mod state;
mod step;

pub use command::{Buttons, Command};
pub use enemy_collision::BlockedDirections;
use glam::Vec3;
pub use state::{Ammo, Diver, DiverRules, DiverState, Freeze, MAX_WEAPONS};
pub use step::{step, StepEvents};

use super::body::Body;
use super::machines::Stimulus;
use super::players::{Player, PlayerId};
use super::schools::{Scare, Thrower};
use super::upgrades::{DiverStats, Shock};
use super::weapons::ShotFired;
use super::{Game, TICKS_PER_SECOND};
use crate::engine::ecs::Handle;

/// A command's view tick is clamped to at most this old, or a client could dodge a [`Freeze`] by claiming not to have
/// seen it begin.
const MAX_VIEW_AGE_TICKS: u32 = 2 * TICKS_PER_SECOND;

/// The tag of a body that is visible through any cover.
pub struct Revealed;

/// The other divers who are enemies of `diver` and have no spawn shield at `tick`.
pub(super) fn enemy_divers(game: &Game, diver: Handle, tick: u32) -> impl Iterator<Item = &Handle> + Clone {
    game.sets.divers.members().iter().filter(move |&&other| {
        let is_vulnerable = game.world.copied::<DiverState>(other).is_some_and(|state| !state.is_shielded(tick));
        game.match_state.divers_are_foes() && other != diver && is_vulnerable
    })
}

/// Steps each diver once for each of their commands, and turns the results into signals and thrown lures.
pub(super) fn apply_commands(game: &mut Game, commands: &[(PlayerId, Command)]) {
    let (oldest, newest) = (game.tick.saturating_sub(MAX_VIEW_AGE_TICKS), game.tick - 1);
    for (player, command) in commands {
        let command = command.with_view_tick(command.view_tick().clamp(oldest.into(), newest.into()));
        let Some(&Player { body: Some(diver), state, .. }) = game.players.get(*player) else { continue };
        let Some(command) = &enemy_collision::enforce_collisions(game, diver, command, state.is_bot) else { continue };
        let Some((body, state, rules)) = game.world.query_one::<(&mut Body, &mut DiverState, &mut DiverStats)>(diver)
        else {
            continue;
        };
        let step_events = rules.step(body, state, command, &game.content, &game.level);

        game.players.get_mut(*player).into_iter().for_each(|player| player.state.upgrades = state.upgrades);
        if step_events.boosted {
            game.signals.send(Shock::backwash(diver, body.chest(&rules.frame), &rules.perks));
        }
        if let Some(shot) = step_events.shot {
            game.signals.send(ShotFired { shooter: diver, shot, view_tick: command.view_tick() });
        }
        if let Some(lure) = game.content.blueprints.named(&rules.abilities.lure).filter(|_| step_events.threw_lure) {
            let velocity = (body.aim() + Vec3::Y * 0.15) * rules.abilities.throw_speed + body.velocity * 0.5;
            let hand = body.eye(&rules.frame) - Vec3::Y * 0.4;
            game.changes.spawn(lure, (Body { velocity, ..Body::at(hand, body.yaw) }, Thrower(diver)));
        }
        if rules.is_noisy(body) {
            game.signals.send(Stimulus::sound(body.position, rules.abilities.run_noise));
            game.signals.send(Scare {
                at: body.chest(&rules.frame),
                radius: rules.abilities.run_scare,
                by_diver: true,
            });
        }
    }
}
