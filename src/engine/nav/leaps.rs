//! Leaps between areas that no walk joins: where they are, and how to fly one.

use std::collections::BTreeMap;

use glam::{IVec2, Vec3};

use super::cells::{CORNERS, SIDES};
use super::survey::{Gait, Survey};
use crate::engine::geometry::{level, DistanceField};

/// Leaps between the same two areas lie at least this many metres apart.
const SPACING: f32 = 9.0;
/// An area of fewer footholds is too small to land on.
const MIN_LANDING: usize = 4;
/// Within one area, a ledge must be this many metres high to be worth a leap.
const MIN_SHORT_CUT: f32 = 2.0;
/// How far above its higher end a leap may peak, in order of preference.
const CLEARANCES: [f32; 2] = [0.6, 1.6];
/// Metres of room that a body keeps from rock in mid-flight.
const SPARE_ROOM: f32 = 0.15;
const ARC_SAMPLES: u32 = 24;

/// A ballistic arc. Its shape does not depend on gravity, and it is as good backwards as forwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leap {
    /// Where the feet leave the ground.
    pub from: Vec3,
    /// Where they land.
    pub to: Vec3,
    /// The height that they reach between.
    pub peak: f32,
}

impl Leap {
    /// The upward speed to leave with from `height`, under `gravity`.
    pub fn lift(&self, height: f32, gravity: f32) -> f32 {
        (2.0 * gravity * (self.peak - height).max(0.0)).sqrt()
    }

    /// The level velocity that lands a body which is at `position` and rises at `climb` m/s, or `None` if it
    /// will not get high enough. Holding to it in flight makes up for a poor start or a graze.
    pub fn drift(&self, position: Vec3, climb: f32, gravity: f32) -> Option<Vec3> {
        let landing_speed_squared = climb * climb + 2.0 * gravity * (position.y - self.to.y);
        let seconds = (climb + landing_speed_squared.max(0.0).sqrt()) / gravity;
        (landing_speed_squared > 0.0 && seconds > 0.0).then(|| level(self.to - position) / seconds.max(0.1))
    }

    fn is_clear(&self, field: &DistanceField, gait: Gait) -> bool {
        let (rise, fall) = ((self.peak - self.from.y).sqrt(), (self.peak - self.to.y).sqrt());
        (1..ARC_SAMPLES).map(|sample| sample as f32 / ARC_SAMPLES as f32).all(|share| {
            let from_peak = share * (rise + fall) - rise;
            let feet = self.from.lerp(self.to, share).with_y(self.peak - from_peak * from_peak);
            // At its ends the body touches the ground.
            gait.room(field, feet, 0.0) > SPARE_ROOM * (share.min(1.0 - share) * 6.0).min(1.0)
        })
    }
}

/// A leap between two footholds.
pub(super) struct Span {
    pub ends: [usize; 2],
    pub peak: f32,
}

/// Looks outward and down from every edge for ground that a clear arc leads to.
pub(super) fn find_spans(survey: &Survey, field: &DistanceField, ceiling: f32, gait: Gait) -> Vec<Span> {
    let (mut spans, mut taken) = (Vec::new(), BTreeMap::<[usize; 2], Vec<Vec3>>::new());
    let reach = 3.0 + gait.radius + gait.leap * 0.4;
    let is_roomy = |foothold: usize| survey.areas[survey.footholds[foothold].area].len() >= MIN_LANDING;
    for edge in (0..survey.footholds.len()).filter(|&edge| gait.leap > 0.0 && is_roomy(edge)) {
        for outward in SIDES.into_iter().chain(CORNERS).filter(|&step| survey.step(edge, step).is_none()) {
            // A step back from the edge, so that a short leap still lands.
            let high = survey.step(edge, -outward).unwrap_or(edge);
            let (top, column) = (survey.point(high), survey.footholds[edge].column);
            let columns = (2..)
                .map(|cells| column + outward * cells)
                .take_while(|&far: &IVec2| (far - column).as_vec2().length() * survey.layout.cell <= reach);
            for low in columns.flat_map(|column| survey.in_column(column)).filter(|&low| is_roomy(low)) {
                let (foot, [a, b]) = (survey.point(low), [high, low].map(|end| survey.footholds[end].area));
                let least_drop = if a == b { MIN_SHORT_CUT } else { 0.0 };
                if !(least_drop..=gait.leap).contains(&(top.y - foot.y)) {
                    continue;
                }
                let others = taken.entry([a.min(b), a.max(b)]).or_default();
                if others.iter().any(|other| other.distance(top) < SPACING) {
                    continue;
                }
                let is_clear = |&peak: &f32| {
                    peak + gait.height < ceiling && Leap { from: foot, to: top, peak }.is_clear(field, gait)
                };
                if let Some(peak) = CLEARANCES.into_iter().map(|clearance| top.y + clearance).find(is_clear) {
                    others.push(top);
                    spans.push(Span { ends: [low, high], peak });
                }
            }
        }
    }
    spans
}
