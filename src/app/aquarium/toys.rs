//! What a visitor can do to the fish: scare them, and throw them a lure.

use glam::Vec3;

use super::viewpoint::Viewpoint;
use crate::app::viewport::LocalMatch;
use crate::engine::geometry::Ray;
use crate::game::components::Body;
use crate::game::Game;
use crate::view::audio::sound_system::SoundSystem;

/// The radius of the hole that a dash or a scare opens in a school, in metres.
pub const SCARE_RADIUS: f32 = 2.6;
/// A scare reaches a school this many metres away.
const SCARE_RANGE: f32 = 45.0;
/// A scare that is aimed at no school goes off this many metres ahead.
const MISS_DISTANCE: f32 = 3.0;

/// Scares the first fish along `ray`.
pub fn scare(ray: &Ray, local_match: &mut LocalMatch, sounds: &mut SoundSystem) {
    let range = local_match.game.level().solids.raycast(ray, SCARE_RANGE).unwrap_or(SCARE_RANGE);
    let capsules = local_match.snapshot().cover.schools.iter().flat_map(|school| school.capsules());
    let entries = capsules.filter_map(|capsule| capsule.intersect(ray)).filter(|span| span.exit > 0.0);
    let nearest = entries.map(|span| span.enter.max(0.0)).filter(|&along| along < range).reduce(f32::min);
    local_match.game.scare_fish(ray.at(nearest.map_or(MISS_DISTANCE, |along| along + 1.0)), SCARE_RADIUS);
    sounds.play("glass_tap");
}

/// Throws a lure from a camera that has this `velocity`.
pub fn throw_lure(view: &Viewpoint, velocity: Vec3, game: &mut Game, sounds: &mut SoundSystem) {
    let velocity = velocity + view.forward() * game.content().diver.abilities.throw_speed;
    game.drop_lure(Body { velocity, ..Body::at(view.eye - Vec3::Y * 0.4, view.look.x) });
    sounds.play("lure_throw");
}
