//! How a bot plays to the upgrades that it holds: where it fights from, and what it does besides shooting.

use super::perception::BotPerception;
use super::plan::{MoveGoal, Objective, Plan, Priority};
use super::stalking::firing_spot;
use super::view::BotView;
use crate::game::components::{Ammo, Buttons, DiverRules, Lure, Perks, Phases};
use crate::game::messages::EntityState;
use crate::game::state::MatchPhase;
use crate::game::TICK_SECONDS;

/// A bot backs away from an enemy nearer than the first distance, and closes on one beyond the second. In metres.
const FIGHTING_DISTANCE: (f32, f32) = (9.0, 22.0);
/// The same, for a bot that gains by being close.
const BRAWLING_DISTANCE: (f32, f32) = (4.5, 12.0);
/// A lure that is a weapon is thrown at enemies within this many metres.
const LURE_RANGE: f32 = 16.0;
/// A backwash is worth a boost with a machine this many metres away.
const BACKWASH_RANGE: f32 = 4.5;
/// A bot reloads by boosting once it has this share of a magazine left.
const LOW_MAGAZINE: f32 = 0.15;
/// With an enemy in sight, a bot goes this many metres to fight from a school, and with none this many.
const COVER_REACH: (f32, f32) = (7.0, 30.0);
/// A bot waits in a school for this long with nothing to shoot, and then searches for as long.
const PATIENCE_SECONDS: f32 = 10.0;
/// A bot that can heal among fish goes there below this share of its health.
const MENDING_HEALTH: f32 = 0.85;

/// The least and the greatest distance at which a bot likes to circle an enemy, in metres.
pub fn fighting_distance(perks: &Perks) -> (f32, f32) {
    if perks.leech > 0.0 {
        BRAWLING_DISTANCE
    } else {
        FIGHTING_DISTANCE
    }
}

/// The lure and the boost, where an upgrade has made a weapon or a reload of them.
pub fn buttons(view: &BotView, rules: &DiverRules, perception: &BotPerception) -> Buttons {
    let (state, perks) = (&view.own.state, &rules.perks);
    let Some(enemy) = perception.threat(view) else { return Buttons::NONE };
    let within = |range: f32| view.enemies().filter(move |other| view.distance(other.position) < range).count();
    let is_lure = |entity: &EntityState| view.content.component_of::<Lure>(entity.blueprint).is_some();
    let lures = perks.sting + perks.chum > 0.0
        && view.distance(enemy.position) < LURE_RANGE
        && within(LURE_RANGE) >= 2
        && !view.snapshot.entities.iter().any(is_lure);
    let Ammo { magazine, reserve } = state.ammo_in_hand();
    let is_low = reserve > 0 && f32::from(magazine) <= f32::from(rules.weapon(state.weapon).magazine) * LOW_MAGAZINE;
    let boosts = (perks.boost_reload > 0.0 && is_low) || (perks.backwash > 0.0 && within(BACKWASH_RANGE) > 0);
    // Only a new press counts.
    (Buttons::LURE.when(lures) | Buttons::BOOST.when(boosts)).without(state.held_buttons)
}

/// Keeps a bot among fish while its upgrades make that the best place to fight machines from.
#[derive(Default)]
pub struct CoverFighter {
    seconds_without_enemy: f32,
}

impl CoverFighter {
    pub fn objective(&mut self, view: &BotView, rules: &DiverRules, perception: &BotPerception) -> Option<Objective> {
        let (perks, enemy) = (&rules.perks, perception.threat(view));
        let is_playing = view.snapshot.match_state.phase == MatchPhase::Playing;
        self.seconds_without_enemy =
            if enemy.is_none() && is_playing { self.seconds_without_enemy + TICK_SECONDS } else { 0.0 };
        let is_searching = self.seconds_without_enemy % (2.0 * PATIENCE_SECONDS) > PATIENCE_SECONDS;
        let fights_there = perks.cover_damage + perks.shelter + perks.sense + perks.escort + perks.stampede > 0.0
            || rules.abilities.reveal_seconds == 0.0;
        let heals_there = perks.mending + perks.grooming > 0.0 && is_playing && view.health_share() < MENDING_HEALTH;
        // A boss has to be circled, and so has anything that shows only armour.
        let must_move = enemy.is_some_and(|enemy| {
            perception.aim_point.is_none() || view.content.component_of::<Phases>(enemy.blueprint).is_some()
        });
        if must_move || view.snapshot.straggler().is_some() || !(heals_there || (fights_there && !is_searching)) {
            return None;
        }
        let school = view.school_near(if enemy.is_some() { COVER_REACH.0 } else { COVER_REACH.1 }, view.eye())?;
        if let Some(enemy) = enemy.filter(|_| perks.escort > 0.0 && school.is_within(0.0, view.eye())) {
            // The school comes along.
            let circle = MoveGoal::Circle(enemy.position, fighting_distance(perks));
            return Some(Priority::Pressing.of(Plan { creeps: true, ..circle.into() }));
        }
        let goal = MoveGoal::Sneak(firing_spot(view, school));
        Some(if enemy.is_some() || heals_there { Priority::Pressing } else { Priority::Routine }.of(goal))
    }
}
