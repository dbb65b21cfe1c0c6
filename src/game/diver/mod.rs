//! The diver: commands in, movement and deeds out.

mod command;
mod contact;
mod step;
mod suit;

pub use command::{Buttons, Command};
pub use contact::Barred;
use glam::Vec3;
pub use step::{step, Deeds};
pub use suit::{Ammo, Diver, DiverRules, Mooring, Suit, MAX_WEAPONS};

use super::body::Body;
use super::machines::Disturbance;
use super::players::{Player, PlayerId};
use super::schools::{Scare, Thrower};
use super::upgrades::{Outfit, Shock};
use super::weapons::Trigger;
use super::{Game, TICKS_PER_SECOND};
use crate::engine::ecs::Handle;

/// No command counts as made at a sight more ticks old than this, or a client could deny that a mooring had begun.
const OLDEST_SIGHT: u32 = 2 * TICKS_PER_SECOND;

/// The tag of a body that shows through any cover.
pub struct Revealed;

/// The other divers who are foes of this one, and have no shield at `tick`.
pub(super) fn rivals(game: &Game, diver: Handle, tick: u32) -> impl Iterator<Item = &Handle> + Clone {
    game.sets.divers.members().iter().filter(move |&&other| {
        let is_open = game.world.copied::<Suit>(other).is_some_and(|suit| !suit.is_shielded(tick));
        game.standing.divers_are_foes() && other != diver && is_open
    })
}

/// Steps each diver once for each of their commands, and passes on what they did.
pub(super) fn obey(game: &mut Game, commands: &[(PlayerId, Command)]) {
    let (oldest, newest) = (game.tick.saturating_sub(OLDEST_SIGHT), game.tick - 1);
    for (player, command) in commands {
        let command = command.seen_at(command.seen_tick().clamp(oldest.into(), newest.into()));
        let Some(&Player { body: Some(diver), tally, .. }) = game.players.get(*player) else { continue };
        let Some(command) = &contact::enforce(game, diver, command, tally.is_bot) else { continue };
        let Some((body, suit, rules)) = game.world.fetch::<(&mut Body, &mut Suit, &mut Outfit)>(diver) else {
            continue;
        };
        let deeds = rules.step(body, suit, command, &game.content, &game.level);

        game.players.get_mut(*player).into_iter().for_each(|player| player.tally.upgrades = suit.upgrades);
        if deeds.boosted {
            game.signals.send(Shock::backwash(diver, body.chest(&rules.frame), &rules.perks));
        }
        if let Some(shot) = deeds.shot {
            game.signals.send(Trigger { shooter: diver, shot, seen_tick: command.seen_tick() });
        }
        if let Some(lure) = game.content.blueprints.named(&rules.abilities.lure).filter(|_| deeds.threw_lure) {
            let velocity = (body.aim() + Vec3::Y * 0.15) * rules.abilities.throw_speed + body.velocity * 0.5;
            let hand = body.eye(&rules.frame) - Vec3::Y * 0.4;
            game.changes.spawn(lure, (Body { velocity, ..Body::at(hand, body.yaw) }, Thrower(diver)));
        }
        if rules.is_noisy(body) {
            game.signals.send(Disturbance::sound(body.position, rules.abilities.run_noise));
            game.signals.send(Scare {
                at: body.chest(&rules.frame),
                radius: rules.abilities.run_scare,
                by_diver: true,
            });
        }
    }
}
