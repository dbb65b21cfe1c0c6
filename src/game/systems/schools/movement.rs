//! Moves the schools.

use std::sync::Arc;

use glam::Vec3;

use crate::engine::ecs::{Blueprint, Handle, Signals, World};
use crate::game::components::{Body, School, SchoolState, Suction, Tow};
use crate::game::level::Level;
use crate::game::rules::DiverStats;
use crate::game::state::{Cover, EntitySets, MatchState, SchoolShape};
use crate::game::TICK_SECONDS;

/// How long a school's alarm takes to fade.
const ALARM_SECONDS: f32 = 2.0;
/// How much wider a bait ball is than the streaming school.
const BALL_RADIUS_FACTOR: f32 = 1.3;
/// An escort makes for where its diver will be in this many seconds, so that it does not trail behind them.
const ESCORT_LEAD_SECONDS: f32 = 0.7;
/// The fraction of their speed that floor-level schools keep in the tutorial, so that a player can stop to read.
const TUTORIAL_SPEED_FACTOR: f32 = 0.15;

/// Moves every leader, drags its trail after it, and publishes the shapes as this tick's [`Cover`].
pub fn move_schools(
    tick: u32,
    level: &Level,
    match_state: &MatchState,
    sets: &EntitySets,
    world: &mut World,
    signals: &mut Signals,
    cover: &mut Cover,
) {
    cover.tick = tick.into();
    cover.schools.clear();
    while let Some(suction) = signals.receive::<Suction>() {
        if let Some(state) = school_with_id(world, suction.school) {
            state.suction = Some(suction);
        }
    }
    while let Some(tow) = signals.receive::<Tow>() {
        if let Some(state) = school_with_id(world, tow.school) {
            state.tow = Some(tow);
        }
    }
    let speed_factor = if match_state.mode.tutorial().is_some() { TUTORIAL_SPEED_FACTOR } else { 1.0 };
    let density_factor = match_state.mode.school_density();
    for &handle in sets.schools.members() {
        let bait = world.get::<SchoolState>(handle).and_then(|state| world.copied::<Body>(state.bait?));
        let escorted = escort_target(sets, world, handle);
        let Some((school, state, blueprint)) = world.query_one::<(&School, &mut SchoolState, &Arc<Blueprint>)>(handle)
        else {
            continue;
        };
        let tow = state.tow.take().filter(|tow| tow.is_netted || bait.is_none());
        match (state.suction.take(), tow, bait, state.leash.or(escorted)) {
            (Some(suction), ..) => state.apply_suction(suction),
            (None, Some(tow), ..) => state.follow_tow(tow, school, level),
            (None, None, Some(bait), _) => state.rush_to(bait.position, school, level),
            (None, None, None, Some((feet, max_speed))) => state.escort(feet, max_speed, school, level),
            (None, None, None, None) => state.cruise(school, speed_factor, level),
        }
        state.resize(tow.map_or(1.0, |tow| tow.size));
        state.drag_trail(school);
        state.alarm = (state.alarm - TICK_SECONDS / ALARM_SECONDS).max(0.0);

        let (&mut SchoolState { spine, alarm, ball, .. }, density) = (&mut *state, school.density * density_factor);
        let width = if school.hugs_floor() { match_state.mode.school_width() } else { 1.0 };
        let radius = school.radius * width * state.size_fraction() * (1.0 + (BALL_RADIUS_FACTOR - 1.0) * ball);
        cover.schools.push(SchoolShape {
            id: handle.id(),
            blueprint: blueprint.id,
            spine,
            radius,
            density,
            alarm,
            ball,
        });
    }
}

fn school_with_id(world: &mut World, id: u32) -> Option<&mut SchoolState> {
    world.query::<(&Handle, &mut SchoolState)>().find(|(school, _)| school.id() == id).map(|(_, state)| state)
}

/// Where `school` should go to follow the first diver with the `escort` perk who is near it, and its top speed in m/s, which
/// keeps up with a creep and not with a run. Only the nearest floor-level school follows each diver.
fn escort_target(sets: &EntitySets, world: &World, school: Handle) -> Option<(Vec3, f32)> {
    sets.divers.members().iter().find_map(|&diver| {
        let stats = world.get::<DiverStats>(diver).filter(|stats| stats.perks.escort > 0.0)?;
        let Body { position: feet, velocity, .. } = world.copied(diver)?;
        let gaps = sets.schools.members().iter().filter_map(|&handle| {
            let (kind, state) = (world.get::<School>(handle)?, world.get::<SchoolState>(handle)?);
            let gap = state.distance(feet) - kind.radius;
            (kind.hugs_floor() && kind.speed > 0.0 && gap < stats.perks.escort).then_some((gap, handle))
        });
        let (_, nearest) = gaps.min_by(|a, b| a.0.total_cmp(&b.0))?;
        (nearest == school)
            .then_some((feet + velocity.with_y(0.0) * ESCORT_LEAD_SECONDS, stats.abilities.creep_speed * 1.3))
    })
}
