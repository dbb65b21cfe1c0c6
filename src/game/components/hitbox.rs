//! Hitboxes: the shapes of a body that shots can hit.

use nanoserde::DeRon;

use crate::engine::content::{FieldLimit, FromRon};

/// The kind of a hitbox, which scales the damage of a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, DeRon)]
pub enum HitZone {
    /// Takes a quarter of the damage.
    Armour,
    /// Takes full damage.
    Body,
    /// A weak point, which takes double damage.
    Weak,
}

impl HitZone {
    /// The damage multiplier for a hit in this zone.
    pub fn multiplier(self) -> f32 {
        match self {
            Self::Armour => 0.25,
            Self::Body => 1.0,
            Self::Weak => 2.0,
        }
    }
}

/// One capsule of a [`Hull`], in metres from the feet of a body that faces −Z.
#[derive(Clone, Debug, DeRon)]
pub struct Hitbox {
    pub zone: HitZone,
    /// One end of the capsule's axis.
    pub from: [f32; 3],
    /// The other end of the axis. Without it, the hitbox is a sphere.
    pub to: Option<[f32; 3]>,
    pub radius: f32,
    /// The one boss phase in which `zone` applies. In the other phases the hitbox is armour.
    pub phase: Option<u8>,
}

/// The `Hull` component: the hitboxes of a body that can be shot.
#[derive(Clone, Debug, DeRon)]
pub struct Hull {
    /// A ray hits whichever hitbox it meets first.
    pub parts: Vec<Hitbox>,
}

impl FromRon for Hull {
    const LIMITS: &'static [FieldLimit] =
        &[("from", -10.0..=10.0), ("to", -10.0..=10.0), ("radius", 0.01..=5.0), ("phase", 0.0..=2.0)];
}
