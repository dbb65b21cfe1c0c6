//! Scares, and the holes that they open in schools.

use glam::Vec3;

use super::{Hole, SchoolShape, SchoolState, MAX_HOLES};
use crate::game::events::Event;
use crate::game::machines::Stimulus;
use crate::game::Game;

/// A hole younger than this many seconds absorbs another scare close by, so no new hole opens.
const FRESH_HOLE_SECONDS: f32 = 0.7;

/// The signal for something that frightens the fish within `radius` metres of `at`.
pub struct Scare {
    pub at: Vec3,
    pub radius: f32,
    /// Whether a diver is at the centre, which makes the flash of fleeing fish a clue for machines.
    pub by_diver: bool,
}

/// Opens a hole for each scare that reaches a school, and removes holes that have closed.
pub fn apply_scares(game: &mut Game) {
    let now = game.cover.tick;
    game.cover.holes.retain(|hole| hole.age(now) < Hole::SECONDS);
    while let Some(Scare { at, radius, by_diver }) = game.signals.receive() {
        let is_reached = |shape: &&SchoolShape| shape.distance(at) < radius * 0.4;
        let is_open_already = |hole: &Hole| {
            hole.age(now) < FRESH_HOLE_SECONDS
                && hole.radius >= radius * 0.9
                && hole.centre.distance(at) < hole.radius * 0.6
        };
        if radius <= 0.0
            || !game.cover.schools.iter().any(|shape| is_reached(&shape))
            || game.cover.holes.iter().any(is_open_already)
        {
            continue;
        }
        for (&school, _) in
            game.sets.schools.members().iter().zip(&game.cover.schools).filter(|(_, shape)| is_reached(shape))
        {
            if let Some(state) = game.world.query_one::<&mut SchoolState>(school) {
                state.alarm = 1.0;
            }
        }
        if game.cover.holes.len() == MAX_HOLES {
            game.cover.holes.remove(0);
        }
        game.holes_opened += 1;
        game.cover.holes.push(Hole { id: game.holes_opened, centre: at, radius, tick: game.tick });
        game.events.push(Event::Scared { at });
        if by_diver {
            game.signals.send(Stimulus::flash(at));
        }
    }
}
