//! Weapons. Every shot is hitscan, resolved by the authoritative server with lag compensation.

mod hitscan;
mod lag_compensation;
mod weapon;

pub use hitscan::{hitscan, HitTarget, HitZone, HitscanResult, Hull, RayHit, RayLimits};
pub(super) use lag_compensation::record_positions;
pub use lag_compensation::{LagCompensation, MAX_REWIND_TICKS};
pub use weapon::{Shot, Weapon};

use super::content::Content;
use super::crates;
use super::diver::{enemy_divers, DiverRules, Revealed};
use super::events::Event;
use super::health::Damage;
use super::machines::{AiState, Blackboard, Stimulus};
use super::schools::Scare;
use super::upgrades::Shock;
use super::{ticks, Game};
use crate::engine::ecs::{Handle, OrderedQuery, World};

/// The signal that a diver's step has fired a shot, which is yet to be resolved.
pub(super) struct ShotFired {
    pub shooter: Handle,
    pub shot: Shot,
    /// The fractional tick that the shooter's screen showed, to which targets are rewound.
    pub view_tick: f64,
}

impl Weapon {
    /// The limits of each of the weapon's rays.
    pub fn ray_limits(&self) -> RayLimits {
        RayLimits { range: self.range, pierces: self.pierces, radius: 0.0 }
    }

    /// The damage of one ray to `zone`, after the weapon's armour piercing.
    fn damage_to(&self, zone: HitZone) -> f32 {
        let multiplier = zone.multiplier();
        self.damage * (multiplier + (1.0 - multiplier).max(0.0) * self.breach)
    }
}

/// Scratch lists for resolving one shot. They are empty between shots, and kept so that no shot allocates.
#[derive(Default)]
pub(super) struct ShotScratch {
    candidates: Vec<Handle>,
    hits: Vec<Damage>,
}

/// Resolves each shot of this tick: what it hits, which machines hear it and which fish it scares.
pub(super) fn resolve_shots(game: &mut Game) {
    while let Some(fired) = game.signals.receive::<ShotFired>() {
        let ShotFired { shooter, shot, .. } = fired;
        let Some(rules) = game.diver_stats(shooter) else { continue };
        let (abilities, weapon) = (&rules.abilities, rules.weapon(shot.weapon));
        game.events.push(Event::Fired { shooter: shooter.id(), shot });
        game.changes.hold_tag::<Revealed>(shooter, ticks(abilities.reveal_seconds));
        game.signals.send(Stimulus::sound(shot.origin, weapon.noise));

        let length = game.level.solids.raycast(&shot.aim(), weapon.range).unwrap_or(weapon.range);
        for at in game.cover.first_fish_along(&shot.aim(), length) {
            game.signals.send(Scare { at, radius: weapon.scare, by_diver: false });
            game.signals.send(Shock::stampede(shooter, at, weapon.damage * f32::from(weapon.rays), &rules.perks));
        }

        let hit_something = deal_damage(game, &fired, &rules);
        if let Some(tally) = game.player_state_of(shooter) {
            tally.shots += 1;
            tally.hits += u32::from(hit_something);
        }
    }
}

/// Traces a shot's rays against lag-compensated targets, and sends one [`Damage`] for each body hit. Returns whether
/// any was.
fn deal_damage(game: &mut Game, &ShotFired { shooter, shot, view_tick }: &ShotFired, rules: &DiverRules) -> bool {
    let weapon = rules.weapon(shot.weapon);
    let ShotScratch { mut candidates, mut hits } = std::mem::take(&mut game.volley);
    candidates.extend(shootable_by(game, shooter));
    let ticks_back = LagCompensation::ticks_back(game.tick, view_tick);
    let from_cover = game.cover.is_among_fish(shot.origin);

    for ray in shot.rays(weapon) {
        let targets = candidates
            .iter()
            .filter_map(|&candidate| rewound_target(&game.world, &game.content, candidate, ticks_back));
        for ray_hit in hitscan(&ray, weapon.ray_limits(), &game.level, targets).hits() {
            let Some(&victim) = candidates.iter().find(|candidate| candidate.id() == ray_hit.id) else { continue };
            let ambush =
                from_cover && game.world.get::<Blackboard>(victim).is_some_and(|blackboard| blackboard.is_off_guard());
            let points = weapon.damage_to(ray_hit.zone)
                * (1.0 + rules.perks.cover_damage * f32::from(from_cover))
                * if ambush { rules.abilities.ambush } else { 1.0 };
            match hits.iter_mut().find(|damage| damage.victim == victim) {
                Some(damage) => (damage.points, damage.zone) = (damage.points + points, damage.zone.max(ray_hit.zone)),
                None => hits.push(Damage {
                    victim,
                    attacker: shooter,
                    source: game.combatant(shooter),
                    credited_to: None,
                    weapon: Some(shot.weapon),
                    points,
                    zone: ray_hit.zone,
                    at: ray.at(ray_hit.distance),
                    from: shot.origin,
                    ambush,
                }),
            }
        }
    }
    let hit_something = !hits.is_empty();
    hits.drain(..).for_each(|damage| game.signals.send(damage));
    candidates.clear();
    game.volley = ShotScratch { candidates, hits };
    hit_something
}

/// The entities that a diver's shots can hit, by the same rule as [`is_target`](super::snapshot::Snapshot::is_target).
fn shootable_by(game: &Game, shooter: Handle) -> impl Iterator<Item = Handle> + '_ {
    let others =
        [&game.sets.machines, &game.sets.crates, &game.sets.sharks].into_iter().flat_map(OrderedQuery::members);
    enemy_divers(game, shooter, game.tick).chain(others).copied()
}

/// An entity's hitboxes, placed where lag compensation says that it stood `ticks_back` ticks ago.
pub(super) fn rewound_target<'a>(
    world: &World,
    content: &'a Content,
    handle: Handle,
    ticks_back: f32,
) -> Option<HitTarget<'a>> {
    let hull = content.component_of::<Hull>(world.blueprint(handle)?.id)?;
    let (position, yaw) = world.get::<LagCompensation>(handle)?.rewind(ticks_back);
    let phase = world.get::<AiState>(handle).map_or(0, |ai| ai.phase());
    Some(HitTarget { id: handle.id(), hull, position, yaw, scale: crates::scale_of(world, handle), phase })
}
