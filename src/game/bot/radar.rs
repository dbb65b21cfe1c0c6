//! Reading the fish: what a flash says of a body that the bot cannot see.

use glam::Vec3;

use super::view::BotView;
use crate::game::state::Hole;

/// A bot makes out a flash up to this many metres away, and within the angle of which this is the cosine.
const FLASH_SIGHT: (f32, f32) = (55.0, 0.5);
/// A body that the bot knows of explains a flash within this many metres of it.
const EXPLAINED_DISTANCE: f32 = 4.5;
/// A bot fires into a ball of fish from up to this many metres.
const FLUSHING_RANGE: f32 = 24.0;
/// A bot expects a mover to keep their course for this long.
const LEAD_SECONDS: f32 = 0.5;

#[derive(Default)]
pub struct Radar {
    /// The id of the last hole that the bot has considered. Ids count up.
    newest_hole: u32,
}

impl Radar {
    /// Where an unknown mover is going, if the bot sees one scare fish in this tick.
    pub fn read(&mut self, view: &BotView) -> Option<Vec3> {
        let holes = &view.snapshot.cover.holes;
        let seen = std::mem::replace(&mut self.newest_hole, holes.last()?.id);
        let mut fresh = holes.iter().rev().take_while(|hole| hole.id > seen);
        let hole = fresh.find(|hole| is_unexplained(view, hole) && is_in_view(view, hole))?;
        Some(view.floor_under(hole.centre + hole.velocity * LEAD_SECONDS))
    }
}

/// Where a machine that hides in a ball of fish has just stirred it, if the bot sees that and could hit it.
pub fn stirring_ball(view: &BotView) -> Option<Vec3> {
    let (cover, match_state) = (&view.snapshot.cover, view.snapshot.match_state);
    let is_in_ball =
        |point: Vec3| cover.schools.iter().any(|school| school.ball > 0.8 && school.is_within(-1.0, point));
    let is_telling = |hole: &&Hole| {
        hole.is_wake()
            && hole.age(cover.tick) < Hole::TRAVEL_SECONDS
            && is_in_ball(hole.centre)
            && (EXPLAINED_DISTANCE..FLUSHING_RANGE).contains(&hole.centre.distance(view.eye()))
            && is_in_view(view, hole)
            && view.level.solids.is_clear(view.eye(), hole.centre)
    };
    let mut holes = cover.holes.iter().filter(|_| match_state.mode.wave().is_some());
    holes.rfind(is_telling).map(|hole| hole.centre_at(cover.tick))
}

/// Whether a mover made the hole, as its wake shows, and none that the bot knows of.
fn is_unexplained(view: &BotView, hole: &Hole) -> bool {
    let known = view.mates().chain(view.snapshot.entities.iter().filter(|entity| entity.player.is_none()));
    let mut movers = known.filter(|entity| entity.health > 0.0).map(|entity| entity.position).chain([view.eye()]);
    hole.is_wake() && movers.all(|place| place.distance(hole.centre) > EXPLAINED_DISTANCE)
}

fn is_in_view(view: &BotView, hole: &Hole) -> bool {
    let (towards, distance) = (hole.centre - view.eye()).normalize_and_length();
    let top = hole.centre + Vec3::Y * hole.radius;
    distance < FLASH_SIGHT.0
        && towards.dot(view.own.body.aim()) > FLASH_SIGHT.1
        && view.level.solids.is_clear(view.eye(), top)
}
