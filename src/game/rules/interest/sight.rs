//! A conservative test of sight: whether any part of a thing may show from any eye of a viewpoint.

use glam::Vec3;

use super::viewpoint::{Viewpoint, MAX_EYES};
use crate::engine::geometry::{horizontal, Capsule, DistanceField, Ray};
use crate::game::components::Frame;
use crate::game::state::{Cover, SchoolShape};

/// A body counts as this many metres wider and taller than its collider, for its limbs and its weapon.
const BODY_MARGIN: f32 = 0.15;
/// Fish hide a thing at this optical depth. It lets through 0.18 of the light: a little less than the least that is
/// drawn, since a client has the schools' shapes only as they were quantised.
const VEILING_DEPTH: f32 = 1.715;
/// The shoulders are this share of the way from the chest to the top of the head.
const SHOULDER_SHARE: f32 = 0.4;
/// The knees are this share of the way from the chest to the feet.
const KNEE_SHARE: f32 = 0.6;
/// Five from the likeliest eye, and one from each other eye.
const MAX_LINES: usize = MAX_EYES + 4;
/// Rock that has slipped off a line is sought again from this many metres before where it was.
const SEARCH_BACK: f32 = 2.0;
/// Only this share of a depth in rock is trusted, since noisy solids make the distance field overstate it a little.
const DEPTH_SHARE: f32 = 0.8;
/// How far past a rock's face to look for its thickest part, in metres.
const OCCLUDER_DEPTHS: [f32; 4] = [0.15, 0.4, 1.0, 2.0];

/// The outline of a thing, as distances from its centre in metres.
#[derive(Clone, Copy, Debug)]
pub struct Silhouette {
    centre: Vec3,
    aside: f32,
    above: f32,
    below: f32,
    /// Whether fish hide the thing, as well as rock.
    is_hidden_by_fish: bool,
}

impl Silhouette {
    /// A body whose feet are at `feet`. One that `is_revealed` shows through fish, but not through rock.
    pub fn body(feet: Vec3, frame: &Frame, is_revealed: bool) -> Self {
        let centre = frame.chest_above(feet);
        let (aside, above) = (frame.radius + BODY_MARGIN, feet.y + frame.height + BODY_MARGIN - centre.y);
        Self { centre, aside, above, below: (centre.y - feet.y) * KNEE_SHARE, is_hidden_by_fish: !is_revealed }
    }

    /// A small thing that lies at `place`, or flies through it.
    pub fn item(place: Vec3) -> Self {
        Self { centre: place + Vec3::Y * 0.3, aside: 0.4, above: 0.4, below: 0.0, is_hidden_by_fish: true }
    }

    /// Something that shows among the fish themselves, such as a hole or a blast.
    pub fn disturbance(centre: Vec3, radius: f32) -> Self {
        Self { centre, aside: radius, above: radius, below: 0.0, is_hidden_by_fish: false }
    }

    /// The lines of sight to try, as an eye and a point: the whole outline from the `likeliest` eye, and one point from
    /// each of the `others`.
    ///
    /// Whatever shows round the edge of a rock shows first to the eye that is furthest out on that side, and on the
    /// same side of the outline. So one line from each eye does nearly the work of all of them.
    fn lines<'a>(&'a self, likeliest: Vec3, others: &'a [Vec3]) -> impl Iterator<Item = (Vec3, Vec3)> + 'a {
        let across = horizontal(self.centre - likeliest).normalize_or_zero().cross(Vec3::Y);
        let (top, side) = (Vec3::Y * self.above, across * self.aside);
        let shoulder = Vec3::Y * self.above * SHOULDER_SHARE;
        let outline = [top, Vec3::ZERO, shoulder + side, shoulder - side, Vec3::NEG_Y * self.below];
        let from_others = others.iter().map(move |&eye| {
            let out = (eye - likeliest).dot(across);
            let is_aside = out.abs() > (eye.y - likeliest.y).max(0.0) * 0.5;
            (eye, if is_aside { shoulder + side * out.signum() } else { top })
        });
        let lines = outline.into_iter().map(move |offset| (likeliest, offset)).chain(from_others);
        lines.map(|(eye, offset)| (eye, self.centre + offset))
    }
}

/// An occluder cache: what last hid a thing. The same rock and fish usually hide it in the next test, and that is much
/// cheaper to prove than to find.
#[derive(Clone, Copy, Debug, Default)]
pub struct Occluders {
    /// For each line of sight, the rock that blocked it.
    rock: [RockBall; MAX_LINES],
    /// The index of a school.
    school: Option<usize>,
}

/// A ball that lies inside rock. The default is empty.
#[derive(Clone, Copy, Debug, Default)]
struct RockBall {
    centre: Vec3,
    radius: f32,
}

impl RockBall {
    /// The ball round `centre`, which is empty if that is in the open.
    fn at(solids: &DistanceField, centre: Vec3) -> Self {
        Self { centre, radius: (-solids.distance(centre) * DEPTH_SHARE).max(0.0) }
    }

    /// Traces `line` for rock, from a little before `hint` to its end and then from its start.
    fn find(solids: &DistanceField, line: &Capsule, hint: Option<Vec3>) -> Option<Self> {
        let (ray, length) = Ray::between(line.from, line.to);
        let start = hint.map_or(0.0, |hint| (hint.distance(line.from) - SEARCH_BACK).clamp(0.0, length));
        let beyond = solids.raycast(&Ray { origin: ray.at(start), ..ray }, length - start).map(|hit| start + hit);
        let face = beyond.or_else(|| solids.raycast(&ray, start))?;
        let inside = OCCLUDER_DEPTHS.map(|depth| Self::at(solids, ray.at((face + depth).min(length))));
        inside.into_iter().max_by(|a, b| a.radius.total_cmp(&b.radius))
    }

    fn is_empty(&self) -> bool {
        self.radius <= 0.0
    }

    fn blocks(&self, line: &Capsule) -> bool {
        !self.is_empty() && line.nearest_on_axis(self.centre).distance_squared(self.centre) < self.radius * self.radius
    }
}

/// One viewer's sight of one moment.
pub struct Sight<'a> {
    pub viewpoint: &'a Viewpoint,
    /// In metres.
    pub range: f32,
    pub cover: &'a Cover,
    pub solids: &'a DistanceField,
}

impl Sight<'_> {
    /// Whether the water, the fish and the rock together may leave any of `thing` on the viewer's screen.
    pub fn may_see(&self, thing: &Silhouette, occluders: &mut Occluders) -> bool {
        let Some((&likeliest, others)) = self.viewpoint.eyes().split_first() else { return false };
        if self.viewpoint.eyes().iter().all(|eye| eye.distance_squared(thing.centre) > self.range * self.range) {
            return false;
        }
        let Occluders { rock, school } = occluders;
        let (mut last_rock, mut is_likeliest_veiled) = (RockBall::default(), None);
        // The tests of a line run from the cheapest to the dearest. Reading the distance field is dear, since it is far
        // larger than the processor's cache.
        thing.lines(likeliest, others).zip(rock).any(|((eye, point), ball)| {
            let line = Capsule { from: eye, to: point, radius: 0.0 };
            if ball.blocks(&line) {
                last_rock = *ball;
                return false;
            }
            if last_rock.blocks(&line) {
                return false;
            }
            let mut test_fish = || thing.is_hidden_by_fish && self.is_veiled(eye, thing.centre, school);
            let is_veiled =
                if eye == likeliest { *is_likeliest_veiled.get_or_insert_with(test_fish) } else { test_fish() };
            if is_veiled {
                return false;
            }
            let known = [*ball, last_rock].into_iter().find(|ball| !ball.is_empty());
            let hint = known.map(|ball| line.nearest_on_axis(ball.centre));
            let near_by = hint.map(|hint| RockBall::at(self.solids, hint)).filter(|ball| !ball.is_empty());
            let found = near_by.or_else(|| RockBall::find(self.solids, &line, hint));
            (*ball, last_rock) = (found.unwrap_or_default(), found.unwrap_or_default());
            found.is_none()
        })
    }

    /// Whether fish hide `point` from `eye`. It first tries the `cached` school alone, and updates that.
    fn is_veiled(&self, eye: Vec3, point: Vec3, cached: &mut Option<usize>) -> bool {
        let (ray, length) = Ray::between(eye, point);
        let depth = |school| self.cover.least_optical_depth(school, &ray, length);
        if cached.and_then(|index| self.cover.schools.get(index)).is_some_and(|school| depth(school) > VEILING_DEPTH) {
            return true;
        }
        let is_veiled = self.cover.transparency(eye, point) < libm::expf(-VEILING_DEPTH);
        if is_veiled {
            let is_near = |school: &SchoolShape| school.may_overlap(eye.min(point), eye.max(point));
            let veils = |school| is_near(school) && depth(school) > VEILING_DEPTH;
            *cached = self.cover.schools.iter().position(veils).or(*cached);
        }
        is_veiled
    }
}
