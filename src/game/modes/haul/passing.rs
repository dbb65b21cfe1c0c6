//! The flight of a strongbox that is passed.

use glam::Vec3;

use crate::engine::geometry::horizontal;
use crate::game::components::{Body, Strongbox};

/// A pass goes to a teammate if the cosine of the angle between them and the aim is above this: 25°.
const AIM_CONE: f32 = 0.9;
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
    let alignment =
        |chest: Vec3| horizontal(chest - hands).normalize_or_zero().dot(horizontal(aim).normalize_or_zero());
    let in_reach =
        mates.filter(|&(chest, _)| chest.distance(hands) < strongbox.pass_range && alignment(chest) > AIM_CONE);
    let Some((chest, velocity)) = in_reach.max_by(|a, b| alignment(a.0).total_cmp(&alignment(b.0))) else {
        return (aim + Vec3::Y * LOB.0).normalize_or_zero() * strongbox.throw_speed * LOB.1;
    };
    let seconds = (chest.distance(hands) / strongbox.throw_speed).max(0.1);
    (chest - hands) / seconds + horizontal(velocity) + Vec3::Y * gravity * seconds / 2.0
}
