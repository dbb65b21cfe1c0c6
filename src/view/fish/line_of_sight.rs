//! What lies between the eye and the fish of one school: the rest of the school, its holes, and the flashes in them.

use glam::Vec3;

use super::flash::{panic, Flash};
use super::sight_cone::SightCone;
use crate::engine::flock::{Lanes, Vec3Lanes};
use crate::engine::geometry::Capsule;
use crate::game::components::SPINE_POINTS;
use crate::game::rules::visibility::CLEAR_DISTANCE;
use crate::game::state::{Cover, Hole, SchoolShape};

/// Nothing shows from behind this optical depth, so no fish is drawn there.
pub const OPAQUE_DEPTH: f32 = 2.7;
/// Between these optical depths, a fish sinks from its own colours into the school's.
const SINKING_DEPTHS: (f32, f32) = (0.1, 1.7);
/// An alarmed school dulls by this much, so that a flash stands out from silver fish.
const ALARMED_DULLING: f32 = 0.45;
/// A thinner school hides too few fish of others to be worth testing.
const SCREEN_DENSITY: f32 = 0.5;
/// A hole is left out if it is further than this from a school, in metres.
const HOLE_MARGIN: f32 = 0.5;

/// A hole, as the fish round it see it.
#[derive(Clone, Copy, Debug)]
pub struct Opening {
    /// From the eye.
    pub offset: Vec3,
    pub radius: f32,
    /// 1 at the scare, falling to 0.
    pub panic: f32,
}

/// A school's shape and holes, as offsets from the eye.
#[derive(Default)]
struct Volume {
    /// A chain of spheres that stands for the school's capsules.
    spheres: [Vec3; SPINE_POINTS * 2 - 1],
    radius: f32,
    density: f32,
    openings: Vec<Opening>,
}

impl Volume {
    fn fill(&mut self, eye: Vec3, school: &SchoolShape, cover: &Cover) {
        let spine = school.spine;
        self.spheres = std::array::from_fn(|index| spine[index / 2].midpoint(spine[index.div_ceil(2)]) - eye);
        (self.radius, self.density) = (school.radius, school.density);
        self.openings.clear();
        self.openings.extend(holes_in(school, cover).map(|hole| {
            let Capsule { from: centre, radius, .. } = hole.sphere_at(cover.tick);
            Opening { offset: centre - eye, radius, panic: panic(hole, cover.tick) }
        }));
    }

    #[inline(always)]
    fn optical_depth<L: Lanes>(&self, direction: Vec3Lanes<L>, range: L) -> L {
        if self.density == 0.0 {
            return range.broadcast(0.0);
        }
        let (mut fish, mut open) = (SpanChain::new(range), SpanChain::new(range));
        for &centre in &self.spheres {
            fish.add(direction, centre, self.radius, range.broadcast(CLEAR_DISTANCE), range);
        }
        for hole in &self.openings {
            open.add(direction, hole.offset, hole.radius, fish.first, range);
        }
        (fish.length - open.length).at_least(0.0) * self.density
    }
}

fn holes_in<'a>(school: &'a SchoolShape, cover: &'a Cover) -> impl Iterator<Item = &'a Hole> {
    let opened = cover.holes.iter().filter(|hole| hole.age(cover.tick) >= 0.0);
    opened.filter(|hole| school.is_within(hole.radius + HOLE_MARGIN, hole.centre_at(cover.tick)))
}

/// One school as one frame's eye sees it. It is refilled for each school, so that a frame allocates nothing.
#[derive(Default)]
pub struct LineOfSight {
    own: Volume,
    /// A school round the eye, which hides many fish of the others. Its density is 0 if there is none.
    screen: Volume,
    /// How far even the nearest fish have sunk into the school's colour.
    dulling: f32,
    flashes: Vec<Flash>,
    cones: Vec<SightCone>,
}

impl LineOfSight {
    /// `flash_scale` multiplies the brightness of the flashes.
    pub fn fill(&mut self, eye: Vec3, school: &SchoolShape, cover: &Cover, cones: &[SightCone], flash_scale: f32) {
        self.own.fill(eye, school, cover);
        // Only the first such school screens the others, so that no two leave out each other's fish.
        let screen =
            cover.schools.iter().find(|other| other.density > SCREEN_DENSITY && other.is_within(CLEAR_DISTANCE, eye));
        match screen.filter(|screen| screen.id != school.id && school.density > 0.0) {
            Some(screen) => self.screen.fill(eye, screen, cover),
            None => self.screen.density = 0.0,
        }
        self.dulling = school.alarm * ALARMED_DULLING;
        self.flashes.clear();
        self.flashes.extend(holes_in(school, cover).map(|hole| Flash::new(hole, cover.tick, eye, flash_scale)));
        let [head, .., tail] = school.spine;
        let bounds = Capsule::sphere(school.centre(), head.distance(tail) + school.radius * 2.0);
        self.cones.clear();
        self.cones.extend(cones.iter().filter(|cone| cone.crosses(&bounds)));
    }

    pub fn openings(&self) -> &[Opening] {
        &self.own.openings
    }

    /// A lower bound of the optical depth behind [`Cover::transparency`], for points `range` metres from the eye in a
    /// unit `direction`.
    #[inline(always)]
    pub fn optical_depth<L: Lanes>(&self, direction: Vec3Lanes<L>, range: L) -> L {
        self.own.optical_depth(direction, range) + self.screen.optical_depth(direction, range)
    }

    /// The school's density, in the rule's unit.
    pub fn density(&self) -> f32 {
        self.own.density
    }

    /// How far a fish behind this optical depth has sunk into the school's colour, from 0 to 1.
    #[inline(always)]
    pub fn sinking<L: Lanes>(&self, optical_depth: L) -> L {
        ramp(SINKING_DEPTHS, optical_depth) * (1.0 - self.dulling) + self.dulling
    }

    /// How brightly the fish in a unit `direction` from the eye flash, from 0 to 1.
    #[inline(always)]
    pub fn flash<L: Lanes>(&self, direction: Vec3Lanes<L>) -> L {
        let mut brightest = direction.x.broadcast(0.0);
        for flash in &self.flashes {
            brightest = brightest.lane_max(flash.brightness(direction));
        }
        brightest
    }

    /// The multiplier on the size of fish at `position`, which is 0 inside a sight cone.
    #[inline(always)]
    pub fn cone_scale<L: Lanes>(&self, position: Vec3Lanes<L>) -> L {
        let mut scale = position.x.broadcast(1.0);
        for cone in &self.cones {
            scale = cone.thin(scale, position);
        }
        scale
    }
}

/// Rises in a straight line from 0 at `from` to 1 at `to`, and is level outside them.
#[inline(always)]
pub fn ramp<L: Lanes>((from, to): (f32, f32), value: L) -> L {
    ((value - from) * (1.0 / (to - from))).clamped(0.0, 1.0)
}

/// The length of a ray inside a chain of spheres, in which each overlaps only the one before.
struct SpanChain<L> {
    length: L,
    /// Where the ray first enters a sphere.
    first: L,
    last_span: (L, L),
}

impl<L: Lanes> SpanChain<L> {
    #[inline(always)]
    fn new(range: L) -> Self {
        Self { length: range.broadcast(0.0), first: range, last_span: (range, range) }
    }

    /// Adds the part of a sphere from `near` to `far` metres along the ray.
    #[inline(always)]
    fn add(&mut self, direction: Vec3Lanes<L>, centre: Vec3, radius: f32, near: L, far: L) {
        let along = direction.dot(Vec3Lanes::broadcast(near, centre));
        let half = (along * along + (radius * radius - centre.length_squared())).at_least(0.0).lane_sqrt();
        let (enter, exit) = ((along - half).lane_max(near), (along + half).lane_min(far));
        let shared = exit.lane_min(self.last_span.1) - enter.lane_max(self.last_span.0);
        self.length = self.length + (exit - enter).at_least(0.0) - shared.at_least(0.0);
        self.first = self.first.replaced(enter.less_than_mask(exit), self.first.lane_min(enter));
        self.last_span = (enter, exit);
    }
}
