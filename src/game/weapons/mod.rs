//! Weapons. Every shot is a raycast that the server makes.

mod history;
mod hull;
mod weapon;

pub(super) use history::record_history;
pub use history::{History, MAX_REWIND_TICKS};
pub use hull::{cast, Flight, Hull, Reach, Strike, Target, Zone};
pub use weapon::{Shot, Weapon};

use super::content::Content;
use super::crates;
use super::diver::{rivals, DiverRules, Revealed};
use super::events::Event;
use super::health::Damage;
use super::machines::{Blackboard, Disturbance, Mind};
use super::schools::Scare;
use super::upgrades::Shock;
use super::{ticks, Game};
use crate::engine::ecs::{Handle, Watch, World};

/// The signal of a diver who has fired.
pub(super) struct Trigger {
    pub shooter: Handle,
    pub shot: Shot,
    /// The moment that the shooter's screen showed.
    pub seen_tick: f64,
}

impl Weapon {
    /// How far each of its rays may go.
    pub fn reach(&self) -> Reach {
        Reach { range: self.range, pierces: self.pierces, girth: 0.0 }
    }

    /// What one of its rays does to a zone.
    fn damage_to(&self, zone: Zone) -> f32 {
        let share = zone.multiplier();
        self.damage * (share + (1.0 - share).max(0.0) * self.breach)
    }
}

/// The lists that one shot needs. They are empty between shots, and kept for their memory.
#[derive(Default)]
pub(super) struct Volley {
    foes: Vec<Handle>,
    blows: Vec<Damage>,
}

/// Finds what each shot hits, whom it alerts and which fish it scares.
pub(super) fn fire(game: &mut Game) {
    while let Some(trigger) = game.signals.receive::<Trigger>() {
        let Trigger { shooter, shot, .. } = trigger;
        let Some(rules) = game.outfit(shooter) else { continue };
        let (abilities, weapon) = (&rules.abilities, rules.weapon(shot.weapon));
        game.events.push(Event::Fired { shooter: shooter.id(), shot });
        game.changes.hold::<Revealed>(shooter, ticks(abilities.reveal_seconds));
        game.signals.send(Disturbance::sound(shot.origin, weapon.noise));

        let length = game.level.solids.raycast(&shot.aim(), weapon.range).unwrap_or(weapon.range);
        for at in game.cover.first_fish_along(&shot.aim(), length) {
            game.signals.send(Scare { at, radius: weapon.scare, by_diver: false });
            game.signals.send(Shock::stampede(shooter, at, weapon.damage * f32::from(weapon.rays), &rules.perks));
        }

        let hit_something = deal_damage(game, &trigger, &rules);
        if let Some(tally) = game.tally_of(shooter) {
            tally.shots += 1;
            tally.hits += u32::from(hit_something);
        }
    }
}

/// Sends one `Damage` to each body that any ray hits, and says whether there was one.
fn deal_damage(game: &mut Game, &Trigger { shooter, shot, seen_tick }: &Trigger, rules: &DiverRules) -> bool {
    let weapon = rules.weapon(shot.weapon);
    let Volley { mut foes, mut blows } = std::mem::take(&mut game.volley);
    foes.extend(foes_of(game, shooter));
    let ticks_back = History::ticks_back(game.tick, seen_tick);
    let from_cover = game.cover.is_among_fish(shot.origin);

    for ray in shot.rays(weapon) {
        let targets = foes.iter().filter_map(|&foe| target(&game.world, &game.content, foe, ticks_back));
        for strike in cast(&ray, weapon.reach(), &game.level, targets).strikes() {
            let Some(&victim) = foes.iter().find(|foe| foe.id() == strike.id) else { continue };
            let ambush = from_cover && game.world.get::<Blackboard>(victim).is_some_and(|board| board.is_off_guard());
            let points = weapon.damage_to(strike.zone)
                * (1.0 + rules.perks.cover_damage * f32::from(from_cover))
                * if ambush { rules.abilities.ambush } else { 1.0 };
            match blows.iter_mut().find(|blow| blow.victim == victim) {
                Some(blow) => (blow.points, blow.zone) = (blow.points + points, blow.zone.max(strike.zone)),
                None => blows.push(Damage {
                    victim,
                    attacker: shooter,
                    party: game.party(shooter),
                    sponsor: None,
                    weapon: Some(shot.weapon),
                    points,
                    zone: strike.zone,
                    at: ray.at(strike.distance),
                    from: shot.origin,
                    ambush,
                }),
            }
        }
    }
    let hit_something = !blows.is_empty();
    blows.drain(..).for_each(|blow| game.signals.send(blow));
    foes.clear();
    game.volley = Volley { foes, blows };
    hit_something
}

/// What a diver's shots can hit, by the same rule as [`is_target`](super::snapshot::Snapshot::is_target).
fn foes_of(game: &Game, shooter: Handle) -> impl Iterator<Item = Handle> + '_ {
    let others = [&game.sets.machines, &game.sets.crates, &game.sets.sharks].into_iter().flat_map(Watch::members);
    rivals(game, shooter, game.tick).chain(others).copied()
}

/// An entity's hull, placed where it stood some ticks ago.
pub(super) fn target<'a>(world: &World, content: &'a Content, handle: Handle, ticks_back: f32) -> Option<Target<'a>> {
    let hull = content.component_of::<Hull>(world.blueprint(handle)?.id)?;
    let (position, yaw) = world.get::<History>(handle)?.rewound(ticks_back);
    let phase = world.get::<Mind>(handle).map_or(0, |mind| mind.phase());
    Some(Target { id: handle.id(), hull, position, yaw, scale: crates::scale_of(world, handle), phase })
}
