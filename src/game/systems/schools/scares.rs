//! Scares, and the holes that they open in schools.

use crate::engine::ecs::{Handle, Signals, World};
use crate::game::components::SchoolState;
use crate::game::messages::{Event, Scare, Stimulus};
use crate::game::state::{Cover, Hole, SchoolShape, MAX_HOLES};

/// A hole younger than this many seconds absorbs another scare close by, so no new hole opens.
const FRESH_HOLE_SECONDS: f32 = 0.7;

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
    holes.retain(|hole| hole.age(*now) < Hole::SECONDS);
    while let Some(Scare { at, radius, by_diver }) = signals.receive() {
        let is_reached = |shape: &SchoolShape| shape.is_within(radius * 0.4, at);
        let is_open_already = |hole: &Hole| {
            hole.age(*now) < FRESH_HOLE_SECONDS
                && hole.radius >= radius * 0.9
                && hole.centre.distance(at) < hole.radius * 0.6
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
        holes.push(Hole { id: *holes_opened, centre: at, radius, tick });
        events.push(Event::Scared { at });
        if by_diver {
            signals.send(Stimulus::flash(at));
        }
    }
}
