//! Scares, and the holes that they open in schools.

use crate::engine::ecs::{Handle, Signals, World};
use crate::game::components::SchoolState;
use crate::game::messages::{Event, Scare, Stimulus};
use crate::game::state::{Cover, Hole, SchoolShape, MAX_HOLES};

/// For this many seconds, a hole that stays put absorbs any scare within this fraction of its radius.
const BURST_ABSORBS: (f32, f32) = (0.7, 0.6);
/// The same for a mover's hole. So a mover opens the next when this one stops, or sooner by swerving.
const WAKE_ABSORBS: (f32, f32) = (Hole::TRAVEL_SECONDS, 0.45);
/// In m/s. A boost or a leap is over before its hole stops, and would otherwise throw it far ahead.
const MAX_HOLE_SPEED: f32 = 7.0;

/// Opens a hole for each scare that reaches a school, and removes holes that have closed. `holes_opened` counts the
/// holes of the match, which gives each its id.
pub fn apply_scares(
    tick: u32,
    world: &mut World,
    cover: &mut Cover,
    holes_opened: &mut u32,
    signals: &mut Signals,
    events: &mut Vec<Event>,
) {
    let Cover { tick: now, schools, holes } = cover;
    holes.retain(|hole| hole.age(*now) < hole.closing_seconds().1);
    while let Some(Scare { at, radius, velocity, by_diver }) = signals.receive() {
        let is_reached = |shape: &SchoolShape| shape.is_within(radius * 0.4, at);
        let is_open_already = |hole: &Hole| {
            let (seconds, reach) = if hole.is_wake() { WAKE_ABSORBS } else { BURST_ABSORBS };
            hole.age(*now) < seconds
                && hole.radius >= radius * 0.9
                && hole.centre_at(*now).distance(at) < hole.radius * reach
        };
        if radius <= 0.0 || !schools.iter().any(is_reached) || holes.iter().any(is_open_already) {
            continue;
        }
        for (school, state) in world.query::<(&Handle, &mut SchoolState)>() {
            if schools.iter().any(|shape| shape.id == school.id() && is_reached(shape)) {
                state.alarm = 1.0;
            }
        }
        if holes.len() == MAX_HOLES {
            holes.remove(0);
        }
        *holes_opened += 1;
        holes.push(Hole {
            id: *holes_opened,
            centre: at,
            radius,
            tick,
            velocity: velocity.clamp_length_max(MAX_HOLE_SPEED),
        });
        events.push(Event::Scared { at });
        if by_diver {
            signals.send(Stimulus::flash(at));
        }
    }
}
