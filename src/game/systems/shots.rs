//! Resolves the divers' shots. Every shot is hitscan, judged by the authoritative server with lag compensation.

use super::lag_compensation::RewoundPose;
use crate::engine::ecs::{DeferredChanges, Signals, World};
use crate::game::components::{
    AmbushWindow, Blackboard, Combatant, DiverRules, Exposure, FishContact, Kit, LagCompensation, PlayerId, Revealed,
    Role,
};
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::messages::{Damage, Event, Scare, Shock, ShotFired, Stimulus};
use crate::game::rules::{hitscan, hostility, DiverStats, RayHit};
use crate::game::state::{Cover, EntitySets, MatchPhase, MatchState, Player, Players};
use crate::game::ticks;

/// Scratch lists for resolving one shot. They are empty between shots, and kept so that no shot allocates.
#[derive(Default)]
pub struct ShotScratch {
    targets: Vec<RewoundPose>,
    hits: Vec<Damage>,
}

/// What [`resolve_shots`] reads and writes.
pub struct ShotResolver<'a> {
    pub tick: u32,
    pub content: &'a Content,
    pub level: &'a Level,
    pub match_state: &'a MatchState,
    pub cover: &'a Cover,
    pub sets: &'a EntitySets,
    pub world: &'a World,
    pub players: &'a mut Players,
    pub changes: &'a mut DeferredChanges,
    pub signals: &'a mut Signals,
    pub events: &'a mut Vec<Event>,
    pub shot_scratch: &'a mut ShotScratch,
}

/// Resolves each shot of this tick: what it hits, which machines hear it and which fish it scares.
pub fn resolve_shots(mut resolver: ShotResolver) {
    while let Some(fired) = resolver.signals.receive::<ShotFired>() {
        if let Some(stats) = resolver.world.get::<DiverStats>(fired.shooter) {
            resolver.resolve(&fired, &stats);
        }
    }
}

impl ShotResolver<'_> {
    fn resolve(&mut self, fired: &ShotFired, rules: &DiverRules) {
        let &ShotFired { shooter, shot, .. } = fired;
        let weapon = rules.weapon(shot.weapon);
        self.events.push(Event::Fired { shooter: shooter.id(), shot });
        self.changes.hold_tag::<Revealed>(shooter, ticks(rules.abilities.reveal_seconds));
        self.signals.send(Stimulus::sound(shot.origin, weapon.noise));

        let length = self.level.solids.raycast(&shot.aim(), weapon.range).unwrap_or(weapon.range);
        for at in self.cover.first_fish_along(&shot.aim(), length) {
            self.signals.send(Scare::burst(at, weapon.scare));
            self.signals.send(Shock::stampede(shooter, at, weapon.damage * f32::from(weapon.rays), &rules.perks));
        }

        let hit_something = self.deal_damage(fired, rules);
        let is_counted = self.match_state.phase != MatchPhase::Over;
        if let Some(Player { state, .. }) = self.players.owner_of(self.world, shooter).filter(|_| is_counted) {
            state.shots += 1;
            state.hits += u32::from(hit_something);
        }
    }

    /// Traces a shot's rays against lag-compensated targets, and sends one [`Damage`] for each body hit. Returns whether
    /// any was.
    fn deal_damage(&mut self, &ShotFired { shooter, shot, view_tick }: &ShotFired, rules: &DiverRules) -> bool {
        let (world, weapon) = (self.world, rules.weapon(shot.weapon));
        let ShotScratch { targets, hits } = self.shot_scratch;
        let ticks_back = LagCompensation::ticks_back(self.tick, view_tick);
        let shootable = hostility::shootable_by(world, self.sets, self.match_state, shooter, self.tick);
        targets.extend(shootable.filter_map(|&target| RewoundPose::of(world, target, ticks_back)));
        let from_cover = self.cover.is_among_fish(shot.origin);
        let has_fish_about = world.copied::<FishContact>(shooter).is_some_and(|contact| contact.is_active);
        let kit = world.copied::<Kit>(shooter).unwrap_or_default();
        let is_hidden = || {
            let is_marked = world.copied::<Exposure>(shooter).is_some_and(|exposure| exposure.is_marked);
            self.match_state.properties().is_versus() && !is_marked && self.cover.conceals(shot.origin)
        };
        let ambushes_rivals = kit.role == Role::Armed
            && world.get_mut::<AmbushWindow>(shooter).is_some_and(|mut window| window.fire(self.tick, is_hidden));

        for ray in shot.rays(weapon) {
            let rewound = targets.iter().filter_map(|pose| pose.target(self.content));
            for RayHit { id, zone, distance } in hitscan(&ray, weapon.ray_limits(), self.level, rewound).hits() {
                let Some(victim) = targets.iter().map(|pose| pose.handle).find(|target| target.id() == id) else {
                    continue;
                };
                let (ambush, ambush_factor) = match world.get::<Blackboard>(victim) {
                    Some(known) => (from_cover && known.is_off_guard(), rules.abilities.ambush),
                    None => (ambushes_rivals && world.has::<PlayerId>(victim), rules.abilities.rival_ambush),
                };
                let points = weapon.damage_to(zone)
                    * kit.damage_scale
                    * (1.0 + rules.perks.cover_damage * f32::from(has_fish_about))
                    * if ambush { ambush_factor } else { 1.0 };
                if let Some(damage) = hits.iter_mut().find(|damage| damage.victim == victim) {
                    (damage.points, damage.zone) = (damage.points + points, damage.zone.max(zone));
                } else {
                    let attacker = (shooter, Combatant::of(world, shooter));
                    let hit = Damage::new(attacker, victim, points, shot.origin, ray.at(distance));
                    hits.push(Damage { weapon: Some(shot.weapon), zone, ambush, ..hit });
                }
            }
        }
        let hit_something = !hits.is_empty();
        hits.drain(..).for_each(|damage| self.signals.send(damage));
        targets.clear();
        hit_something
    }
}
