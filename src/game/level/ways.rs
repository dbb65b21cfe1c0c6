//! Where bodies of each size can get to in a level.

use glam::{Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::terrain::CLIFF_WANDER;
use super::{Level, LevelPlan, FIELD_BOTTOM};
use crate::engine::geometry::{level, DistanceField};
use crate::engine::nav::{Chart, Extent, Gait, Water};
use crate::game::body::Frame;
use crate::game::content::Content;
use crate::game::machines::Walker;

/// Each takes time and memory to draw. Walkers of any further size share the most alike.
const MAX_CHARTS: usize = 12;
/// A chart's cells are this share of a body's radius wide.
const CELL_SHARE: f32 = 0.65;
/// In metres. The distance field holds no finer detail than the first.
const CELL_LIMITS: (f32, f32) = (0.5, 0.8);
/// A walker has got to a place when its side is within the first of these many metres, and its feet the second.
const NEAR_ENOUGH: (f32, f32) = (1.0, 2.0);
/// Ground this many metres above the sand is something to fall off.
const RAISED: f32 = 1.0;

/// One chart for the diver, and one for each other size of walker that has anywhere to stand.
pub(super) fn draw_charts(plan: &LevelPlan, solids: &DistanceField, content: &Content) -> Vec<Chart> {
    let walkers = content.blueprints.iter().filter(|blueprint| blueprint.get::<Walker>().is_some());
    let mut gaits = vec![content.diver.frame.gait()];
    for gait in walkers.filter_map(|blueprint| blueprint.get().map(Frame::gait)) {
        if !gaits.contains(&gait) && gaits.len() < MAX_CHARTS {
            gaits.push(gait);
        }
    }
    let cell = |gait: Gait| (gait.radius * CELL_SHARE).clamp(CELL_LIMITS.0, CELL_LIMITS.1);
    gaits.into_par_iter().filter_map(|gait| Chart::new(solids, extent(plan), cell(gait), gait)).collect()
}

fn extent(plan: &LevelPlan) -> Extent {
    Extent { radius: plan.reach + CLIFF_WANDER, bottom: FIELD_BOTTOM, top: plan.surface - 0.5 }
}

impl Level {
    /// Where a body of this size can walk and leap. If it has no chart of its own, it gets the most alike.
    pub fn chart(&self, frame: &Frame) -> &Chart {
        let own = frame.gait();
        let unlikeness = |chart: &&Chart| {
            let Gait { radius, height, slope, leap } = chart.gait();
            (radius - own.radius).abs() * 4.0
                + (height - own.height).abs()
                + (slope - own.slope).abs()
                + (leap - own.leap).abs()
        };
        self.charts.iter().min_by(|a, b| unlikeness(a).total_cmp(&unlikeness(b))).expect("a level has a chart")
    }

    /// Where a body of this size can swim, as a ball about its middle.
    pub fn water(&self, frame: &Frame) -> Water<'_> {
        Water { field: &self.solids, extent: extent(&self.plan), radius: frame.radius.max(frame.height / 2.0) }
    }

    /// Whether a walker of this size can get from one place to the other. It costs no search.
    pub fn can_walk(&self, frame: &Frame, from: Vec3, to: Vec3) -> bool {
        self.walking_distance(frame, from, to).is_some()
    }

    /// About how many metres that walk is, or `None` if there is no way. It costs no search.
    pub fn walking_distance(&self, frame: &Frame, from: Vec3, to: Vec3) -> Option<f32> {
        let chart = self.chart(frame);
        let miss = chart.spot_near(to) - to;
        let is_charted = level(miss).length() < frame.radius + NEAR_ENOUGH.0 && miss.y.abs() < NEAR_ENOUGH.1;
        is_charted.then(|| chart.distance(from, to))?
    }

    /// Whether feet at this place are up on a rock, or above the sand in some other way.
    pub fn is_raised(&self, feet: Vec3) -> bool {
        feet.y > self.on_floor(feet.xz()).y + RAISED
    }
}
