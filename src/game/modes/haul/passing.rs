//! The flight of a strongbox that is passed.

use glam::Vec3;

use crate::engine::geometry::horizontal;
use crate::game::components::{Body, Strongbox};

/// A pass to nobody is thrown this much above the aim, as a slope, at this share of full speed.
const LOB: (f32, f32) = (0.3, 0.7);

/// The velocity of a box that leaves `hands`. It meets the chest of whichever of `mates` is nearest to the thrower's
/// aim, so that a thumb can pass. Each mate is a chest and a velocity.
pub fn pass_velocity(
    (thrower, hands): (&Body, Vec3),
    mates: impl Iterator<Item = (Vec3, Vec3)>,
    strongbox: &Strongbox,
    gravity: f32,
) -> Vec3 {
    let aim = thrower.aim();
    let Some((chest, velocity)) = strongbox.receiver(hands, aim, mates) else {
        return (aim + Vec3::Y * LOB.0).normalize_or_zero() * strongbox.throw_speed * LOB.1;
    };
    let seconds = (chest.distance(hands) / strongbox.throw_speed).max(0.1);
    (chest - hands) / seconds + horizontal(velocity) + Vec3::Y * gravity * seconds / 2.0
}
