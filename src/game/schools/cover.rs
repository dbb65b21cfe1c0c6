//! The one rule of cover: sight fades with the distance that it travels through a school.
//!
//! Machines' eyes, bots, the crosshair and the fading of bodies on screen all ask [`Cover::transparency`].

use std::f32::consts::TAU;

use glam::Vec3;

use crate::engine::ecs::BlueprintId;
use crate::engine::geometry::{direction, smoothstep, Capsule, Ray, Span};
use crate::game::TICK_SECONDS;

/// Fish this near the eye dim nothing, so a diver near the edge of a school sees out.
pub const CLEAR_DISTANCE: f32 = 2.0;
/// A body counts as seen, by the crosshair and by bots, from this transparency up.
pub const SEEN: f32 = 0.3;
/// A diver counts as hidden, by the HUD and by the lesson, above this concealment.
pub const HIDDEN: f32 = 1.0 - SEEN;
/// The most holes at once; another takes the place of the oldest.
pub const MAX_HOLES: usize = 24;
/// The points of a school's spine.
pub const SPINE_POINTS: usize = 4;

/// A school as the server owns it. The single fish inside are each device's own affair.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shape {
    /// The entity's id.
    pub id: u32,
    /// What kind of school it is.
    pub blueprint: BlueprintId,
    /// The virtual leader, and then its trail.
    pub spine: [Vec3; SPINE_POINTS],
    /// Of the capsules between those points.
    pub radius: f32,
    /// Each metre of this school leaves e^−density of the light.
    pub density: f32,
    /// From 0 to 1 just after a scare.
    pub alarm: f32,
    /// From 0 when streaming to 1 when balled around a lure.
    pub ball: f32,
}

impl Shape {
    /// The distance from `point` to the school's edge; negative inside.
    pub fn distance(&self, point: Vec3) -> f32 {
        self.capsules().map(|capsule| capsule.distance(point)).fold(f32::MAX, f32::min)
    }

    /// The middle of the school.
    pub fn middle(&self) -> Vec3 {
        self.spine.iter().sum::<Vec3>() / SPINE_POINTS as f32
    }

    fn capsules(&self) -> impl Iterator<Item = Capsule> + '_ {
        self.spine.windows(2).map(|ends| Capsule { from: ends[0], to: ends[1], radius: self.radius })
    }
}

/// A gap that a scare has opened in every school around it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hole {
    /// Counts up through the match.
    pub id: u32,
    /// Where the scare was.
    pub centre: Vec3,
    /// When it is fully open.
    pub radius: f32,
    /// When the scare was.
    pub tick: u32,
}

impl Hole {
    /// How long a hole takes to open and close again.
    pub const SECONDS: f32 = 2.4;

    /// Seconds since the scare, at a tick that may lie between two.
    pub fn age(&self, tick: f64) -> f32 {
        (tick - f64::from(self.tick)) as f32 * TICK_SECONDS
    }

    /// The gap at that tick: it bursts open, and closes slowly.
    pub fn gap(&self, tick: f64) -> Capsule {
        let age = self.age(tick);
        Capsule::sphere(self.centre, self.radius * smoothstep(-0.05, 0.2, age) * smoothstep(Self::SECONDS, 1.0, age))
    }
}

/// Every school and hole at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cover {
    /// The moment.
    pub tick: f64,
    /// In order of id.
    pub schools: Vec<Shape>,
    /// In order of id.
    pub holes: Vec<Hole>,
}

impl Cover {
    /// The share of light from `target` that gets through the fish to `eye`. Rocks are not its concern.
    pub fn transparency(&self, eye: Vec3, target: Vec3) -> f32 {
        let (ray, length) = Ray::between(eye, target);
        let sight = Span { enter: CLEAR_DISTANCE, exit: length };
        let mut depth = 0.0;
        let mut holes = None;
        for school in &self.schools {
            for fish in Spans::<SPINE_POINTS>::crossed(school.capsules(), &ray, sight).iter() {
                let holes = holes.get_or_insert_with(|| Spans::<MAX_HOLES>::crossed(self.gaps(), &ray, sight));
                let open: f32 =
                    holes.iter().map(|hole| (hole.exit.min(fish.exit) - hole.enter.max(fish.enter)).max(0.0)).sum();
                depth += (fish.exit - fish.enter - open) * school.density;
            }
        }
        libm::expf(-depth)
    }

    /// How well a body at `point` is hidden from watchers all around, from 0 to 1.
    pub fn concealment(&self, point: Vec3) -> f32 {
        const WATCHERS: u32 = 8;
        let watcher = |index: u32| point + direction(index as f32 * TAU / WATCHERS as f32, 0.0) * 12.0;
        1.0 - (0..WATCHERS).map(|index| self.transparency(watcher(index), point)).sum::<f32>() / WATCHERS as f32
    }

    /// Whether `point` lies within a school's shape, hole or no hole.
    pub fn is_among_fish(&self, point: Vec3) -> bool {
        self.schools.iter().any(|school| school.distance(point) < 0.0)
    }

    /// For each school that a shot passes through, a point a little way in.
    pub fn first_fish_along<'a>(&'a self, ray: &'a Ray, length: f32) -> impl Iterator<Item = Vec3> + 'a {
        self.schools.iter().filter_map(move |school| {
            let flight = Span { enter: CLEAR_DISTANCE, exit: length };
            let fish = Spans::<SPINE_POINTS>::crossed(school.capsules(), ray, flight).iter().next()?;
            Some(ray.at((fish.enter + school.radius * 0.5).min(fish.exit)))
        })
    }

    fn gaps(&self) -> impl Iterator<Item = Capsule> + '_ {
        self.holes.iter().map(|hole| hole.gap(self.tick))
    }
}

/// Stretches of a ray that do not overlap, nearest first. On the stack, since sight is asked for often.
struct Spans<const MOST: usize> {
    spans: [Span; MOST],
    count: usize,
}

impl<const MOST: usize> Spans<MOST> {
    /// The parts of `within` that lie inside any of `shapes`.
    fn crossed(shapes: impl Iterator<Item = Capsule>, ray: &Ray, within: Span) -> Self {
        let (mut spans, mut found) = ([within; MOST], 0);
        for span in shapes.take(MOST).filter_map(|shape| shape.crossing(ray)) {
            spans[found] = Span { enter: span.enter.max(within.enter), exit: span.exit.min(within.exit) };
            found += usize::from(spans[found].enter < spans[found].exit);
        }
        spans[..found].sort_unstable_by(|a, b| a.enter.total_cmp(&b.enter));

        let mut count = found.min(1);
        for index in 1..found {
            if spans[index].enter <= spans[count - 1].exit {
                spans[count - 1].exit = spans[count - 1].exit.max(spans[index].exit);
            } else {
                spans[count] = spans[index];
                count += 1;
            }
        }
        Self { spans, count }
    }

    fn iter(&self) -> impl Iterator<Item = Span> + '_ {
        self.spans[..self.count].iter().copied()
    }
}
