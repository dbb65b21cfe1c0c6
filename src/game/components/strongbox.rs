//! The strongbox of a haul, and the diving bells to which it is carried.

use glam::Vec3;
use nanoserde::DeRon;

use crate::engine::content::{FieldLimit, FromRon};
use crate::engine::geometry::horizontal;

/// A pass goes to a teammate if the cosine of the angle between them and the aim is above this: 25°.
const AIM_CONE: f32 = 0.9;

/// The `Strongbox` component. The entity exists only while nobody carries the box.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Strongbox {
    /// A diver whose chest or feet come within this many metres takes the box.
    pub reach: f32,
    /// How fast a pass leaves the hands, in m/s.
    pub throw_speed: f32,
    /// A pass finds a teammate up to this many metres away.
    pub pass_range: f32,
}

impl Strongbox {
    /// Which of `mates` a pass from `hands` along `aim` would find: the one nearest to the aim, so that a thumb can pass.
    /// Each comes with the position of their chest.
    pub fn receiver<T>(&self, hands: Vec3, aim: Vec3, mates: impl Iterator<Item = (Vec3, T)>) -> Option<(Vec3, T)> {
        let alignment =
            |chest: Vec3| horizontal(chest - hands).normalize_or_zero().dot(horizontal(aim).normalize_or_zero());
        let in_reach =
            mates.filter(|(chest, _)| chest.distance(hands) < self.pass_range && alignment(*chest) > AIM_CONE);
        in_reach.max_by(|a, b| alignment(a.0).total_cmp(&alignment(b.0)))
    }
}

impl FromRon for Strongbox {
    const LIMITS: &'static [FieldLimit] =
        &[("reach", 0.5..=10.0), ("throw_speed", 1.0..=40.0), ("pass_range", 0.0..=60.0)];
}

/// The `Bell` component: a team's goal.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Bell {
    /// A carrier delivers the box within this many metres of the bell's place on the floor.
    pub radius: f32,
}

impl FromRon for Bell {
    const LIMITS: &'static [FieldLimit] = &[("radius", 1.0..=20.0)];
}

/// How a carrier lets go of the strongbox. It is also the signal that they have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Release {
    Pass,
    Drop,
}
