//! Off-mesh links for leaps between areas that no walk joins: finding them, and following one's arc.

use std::collections::BTreeMap;

use glam::{IVec2, Vec3};

use super::surface::{WalkableSurface, WalkerProfile};
use crate::engine::geometry::{horizontal, DistanceField};
use crate::engine::nav::grid_search::cells::{CORNERS, SIDES};

/// Leaps between the same two areas lie at least this many metres apart.
const SPACING: f32 = 9.0;
/// An area of fewer footholds is too small to land on.
const MIN_LANDING_FOOTHOLDS: usize = 4;
/// Within one area, a ledge must be this many metres high to be worth a leap.
const MIN_SHORT_CUT: f32 = 2.0;
/// How far above its higher end a leap may peak, in order of preference.
const PEAK_HEIGHTS: [f32; 2] = [0.6, 1.6];
/// The gap in metres that a body keeps from rock in mid-flight.
const MIN_CLEARANCE: f32 = 0.15;
const ARC_SAMPLES: u32 = 24;

/// A ballistic arc. Its shape does not depend on gravity, and it is as good backwards as forwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LeapArc {
    /// Where the feet leave the ground.
    pub from: Vec3,
    /// Where the feet land.
    pub to: Vec3,
    /// The greatest height that the feet reach.
    pub peak: f32,
}

impl LeapArc {
    /// The upward speed needed to reach the peak from `height`, under `gravity`.
    pub fn launch_speed(&self, height: f32, gravity: f32) -> f32 {
        (2.0 * gravity * (self.peak - height).max(0.0)).sqrt()
    }

    /// The horizontal velocity that lands a body which is at `position` and rises at `climb` m/s, or `None` if it will
    /// not get high enough. Applying it throughout the flight corrects a poor start or a graze.
    pub fn horizontal_velocity(&self, position: Vec3, climb: f32, gravity: f32) -> Option<Vec3> {
        let landing_speed_squared = climb * climb + 2.0 * gravity * (position.y - self.to.y);
        let seconds = (climb + landing_speed_squared.max(0.0).sqrt()) / gravity;
        (landing_speed_squared > 0.0 && seconds > 0.0).then(|| horizontal(self.to - position) / seconds.max(0.1))
    }

    fn is_clear(&self, field: &DistanceField, profile: WalkerProfile) -> bool {
        let (rise, fall) = ((self.peak - self.from.y).sqrt(), (self.peak - self.to.y).sqrt());
        (1..ARC_SAMPLES).map(|sample| sample as f32 / ARC_SAMPLES as f32).all(|share| {
            let from_peak = share * (rise + fall) - rise;
            let feet = self.from.lerp(self.to, share).with_y(self.peak - from_peak * from_peak);
            // At its ends the body touches the ground.
            profile.clearance(field, feet, 0.0) > MIN_CLEARANCE * (share.min(1.0 - share) * 6.0).min(1.0)
        })
    }
}

/// A leap between two footholds.
pub struct LeapLink {
    pub ends: [usize; 2],
    pub peak: f32,
}

/// Looks outward and down from every edge for ground that a clear arc leads to.
pub fn find_leap_links(
    surface: &WalkableSurface,
    field: &DistanceField,
    ceiling: f32,
    profile: WalkerProfile,
) -> Vec<LeapLink> {
    let (mut links, mut taken) = (Vec::new(), BTreeMap::<[usize; 2], Vec<Vec3>>::new());
    let reach = 3.0 + profile.radius + profile.leap * 0.4;
    let is_large_enough =
        |foothold: usize| surface.areas[surface.footholds[foothold].area].len() >= MIN_LANDING_FOOTHOLDS;
    for edge in (0..surface.footholds.len()).filter(|&edge| profile.leap > 0.0 && is_large_enough(edge)) {
        for outward in SIDES.into_iter().chain(CORNERS).filter(|&step| surface.step(edge, step).is_none()) {
            // A step back from the edge, so that a short leap still lands.
            let high = surface.step(edge, -outward).unwrap_or(edge);
            let (top, column) = (surface.point(high), surface.footholds[edge].column);
            let columns = (2..)
                .map(|cells| column + outward * cells)
                .take_while(|&far: &IVec2| (far - column).as_vec2().length() * surface.layout.cell <= reach);
            for low in columns.flat_map(|column| surface.in_column(column)).filter(|&low| is_large_enough(low)) {
                let (foot, [a, b]) = (surface.point(low), [high, low].map(|end| surface.footholds[end].area));
                let least_drop = if a == b { MIN_SHORT_CUT } else { 0.0 };
                if !(least_drop..=profile.leap).contains(&(top.y - foot.y)) {
                    continue;
                }
                let others = taken.entry([a.min(b), a.max(b)]).or_default();
                if others.iter().any(|other| other.distance(top) < SPACING) {
                    continue;
                }
                let is_clear = |&peak: &f32| {
                    peak + profile.height < ceiling && LeapArc { from: foot, to: top, peak }.is_clear(field, profile)
                };
                if let Some(peak) = PEAK_HEIGHTS.into_iter().map(|extra_height| top.y + extra_height).find(is_clear) {
                    others.push(top);
                    links.push(LeapLink { ends: [low, high], peak });
                }
            }
        }
    }
    links
}
