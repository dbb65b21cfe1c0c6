//! Cover from fish: light fades exponentially with the distance that a line of sight runs through a school (the
//! Beer–Lambert law).
//!
//! Machine perception, bots, the crosshair and the fading of bodies on screen all call [`Cover::transparency`].

use std::f32::consts::TAU;

use glam::Vec3;

use crate::engine::ecs::BlueprintId;
use crate::engine::geometry::{direction, smoothstep, Capsule, Ray, RayInterval};
use crate::game::TICK_SECONDS;

/// Fish within this many metres of the eye block no light, so a diver near the edge of a school can see out.
pub const CLEAR_DISTANCE: f32 = 2.0;
/// The crosshair and bots count a body as visible at this transparency or more.
pub const VISIBLE_TRANSPARENCY: f32 = 0.3;
/// The HUD and the tutorial count a diver as hidden above this concealment.
pub const HIDDEN_CONCEALMENT: f32 = 1.0 - VISIBLE_TRANSPARENCY;
/// The most holes at once. A new one replaces the oldest.
pub const MAX_HOLES: usize = 24;
/// The number of points in a school's spine.
pub const SPINE_POINTS: usize = 4;

/// The authoritative shape of a school: a chain of capsules. Each client simulates the individual fish by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SchoolShape {
    pub id: u32,
    pub blueprint: BlueprintId,
    /// The position of the virtual leader, and then the points that trail it.
    pub spine: [Vec3; SPINE_POINTS],
    /// The radius of the capsules between the spine's points, in metres.
    pub radius: f32,
    /// Each metre of this school lets through e^−density of the light.
    pub density: f32,
    /// How frightened the fish are: 1 just after a scare, fading to 0.
    pub alarm: f32,
    /// How far the school has formed a bait ball: 0 when streaming, 1 when balled round a lure.
    pub ball: f32,
}

impl SchoolShape {
    /// The distance from `point` to the school's edge; negative inside.
    pub fn distance(&self, point: Vec3) -> f32 {
        self.capsules().map(|capsule| capsule.distance(point)).fold(f32::MAX, f32::min)
    }

    /// The mean of the spine's points.
    pub fn centre(&self) -> Vec3 {
        self.spine.iter().sum::<Vec3>() / SPINE_POINTS as f32
    }

    fn capsules(&self) -> impl Iterator<Item = Capsule> + '_ {
        self.spine.windows(2).map(|ends| Capsule { from: ends[0], to: ends[1], radius: self.radius })
    }
}

/// A sphere that a scare has cleared of fish, in every school that it overlaps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hole {
    /// A serial number, counting up through the match.
    pub id: u32,
    pub centre: Vec3,
    /// The radius when fully open, in metres.
    pub radius: f32,
    /// The tick of the scare.
    pub tick: u32,
}

impl Hole {
    /// How long a hole takes to open and close again.
    pub const SECONDS: f32 = 2.4;

    /// Seconds since the scare. `tick` may be fractional.
    pub fn age(&self, tick: f64) -> f32 {
        (tick - f64::from(self.tick)) as f32 * TICK_SECONDS
    }

    /// The cleared sphere at `tick`. It bursts open, and closes slowly.
    pub fn sphere_at(&self, tick: f64) -> Capsule {
        let age = self.age(tick);
        Capsule::sphere(self.centre, self.radius * smoothstep(-0.05, 0.2, age) * smoothstep(Self::SECONDS, 1.0, age))
    }
}

/// Every school and hole at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cover {
    /// The moment described, which is fractional on a client that interpolates.
    pub tick: f64,
    /// In order of id.
    pub schools: Vec<SchoolShape>,
    /// In order of id.
    pub holes: Vec<Hole>,
}

impl Cover {
    /// The fraction of light from `target` that gets through the fish to `eye`. Rock is not considered.
    pub fn transparency(&self, eye: Vec3, target: Vec3) -> f32 {
        let (ray, length) = Ray::between(eye, target);
        let sight = RayInterval { enter: CLEAR_DISTANCE, exit: length };
        let mut optical_depth = 0.0;
        let mut holes = None;
        for school in &self.schools {
            for fish in SpanSet::<SPINE_POINTS>::crossed(school.capsules(), &ray, sight).iter() {
                let holes =
                    holes.get_or_insert_with(|| SpanSet::<MAX_HOLES>::crossed(self.hole_spheres(), &ray, sight));
                let open: f32 =
                    holes.iter().map(|hole| (hole.exit.min(fish.exit) - hole.enter.max(fish.enter)).max(0.0)).sum();
                optical_depth += (fish.exit - fish.enter - open) * school.density;
            }
        }
        libm::expf(-optical_depth)
    }

    /// How well fish hide `point`, from 0 to 1, averaged over eight observers in a circle round it.
    pub fn concealment(&self, point: Vec3) -> f32 {
        const WATCHERS: u32 = 8;
        let observer = |index: u32| point + direction(index as f32 * TAU / WATCHERS as f32, 0.0) * 12.0;
        1.0 - (0..WATCHERS).map(|index| self.transparency(observer(index), point)).sum::<f32>() / WATCHERS as f32
    }

    /// Whether `point` is inside any school's shape, ignoring holes.
    pub fn is_among_fish(&self, point: Vec3) -> bool {
        self.schools.iter().any(|school| school.distance(point) < 0.0)
    }

    /// For each school that a shot passes through, a point just inside where it enters.
    pub fn first_fish_along<'a>(&'a self, ray: &'a Ray, length: f32) -> impl Iterator<Item = Vec3> + 'a {
        self.schools.iter().filter_map(move |school| {
            let path = RayInterval { enter: CLEAR_DISTANCE, exit: length };
            let fish = SpanSet::<SPINE_POINTS>::crossed(school.capsules(), ray, path).iter().next()?;
            Some(ray.at((fish.enter + school.radius * 0.5).min(fish.exit)))
        })
    }

    fn hole_spheres(&self) -> impl Iterator<Item = Capsule> + '_ {
        self.holes.iter().map(|hole| hole.sphere_at(self.tick))
    }
}

/// Disjoint spans of a ray, nearest first. Kept on the stack, since sight is tested often.
struct SpanSet<const MOST: usize> {
    spans: [RayInterval; MOST],
    count: usize,
}

impl<const MOST: usize> SpanSet<MOST> {
    /// The parts of `within` that lie inside any of `shapes`.
    fn crossed(shapes: impl Iterator<Item = Capsule>, ray: &Ray, within: RayInterval) -> Self {
        let (mut spans, mut found) = ([within; MOST], 0);
        for span in shapes.take(MOST).filter_map(|shape| shape.intersect(ray)) {
            spans[found] = RayInterval { enter: span.enter.max(within.enter), exit: span.exit.min(within.exit) };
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

    fn iter(&self) -> impl Iterator<Item = RayInterval> + '_ {
        self.spans[..self.count].iter().copied()
    }
}
