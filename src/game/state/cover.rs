//! The shapes of the schools and the holes in them, which are all that the rules know of fish.

use glam::Vec3;

use crate::engine::ecs::BlueprintId;
use crate::engine::geometry::{smoothstep, Capsule};
use crate::game::components::SPINE_POINTS;
use crate::game::TICK_SECONDS;

/// The most holes at once. A new one replaces the oldest.
pub const MAX_HOLES: usize = 24;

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

    /// Whether `point` is inside the school, or less than `margin` metres from its edge.
    #[inline]
    pub fn is_within(&self, margin: f32, point: Vec3) -> bool {
        // The box rules most schools out. It has a little to spare, so that rounding cannot change the answer.
        let reach = margin + 0.01;
        self.may_overlap(point - reach, point + reach) && self.distance(point) < margin
    }

    /// The mean of the spine's points.
    pub fn centre(&self) -> Vec3 {
        self.spine.iter().sum::<Vec3>() / SPINE_POINTS as f32
    }

    /// The level unit vector that points out of the school's right flank.
    pub fn flank(&self) -> Vec3 {
        (self.spine[1] - self.spine[2]).with_y(0.0).normalize_or(Vec3::X).cross(Vec3::Y)
    }

    /// Whether the school's bounding box meets the box between two corners.
    #[inline]
    pub fn may_overlap(&self, low: Vec3, high: Vec3) -> bool {
        let (least, most) =
            self.spine.iter().fold((Vec3::MAX, Vec3::MIN), |(least, most), &point| (least.min(point), most.max(point)));
        (least - self.radius).cmple(high).all() && (most + self.radius).cmpge(low).all()
    }

    pub fn capsules(&self) -> impl Iterator<Item = Capsule> + '_ {
        self.spine.windows(2).map(|ends| Capsule { from: ends[0], to: ends[1], radius: self.radius })
    }
}

/// A sphere that a scare has cleared of fish, in every school that it overlaps.
///
/// A mover's newest hole travels with it, and its older ones stay behind and narrow into a wake.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hole {
    /// A serial number, counting up through the match.
    pub id: u32,
    /// Where the scare was. See [`Self::centre_at`].
    pub centre: Vec3,
    /// The radius when fully open, in metres.
    pub radius: f32,
    /// The tick of the scare.
    pub tick: u32,
    /// The mover's velocity at the scare, in m/s. It is zero for a shot or a blast.
    pub velocity: Vec3,
}

impl Hole {
    /// How long a hole travels at its velocity. A mover that is still among fish then opens the next.
    pub const TRAVEL_SECONDS: f32 = 0.4;

    /// Seconds since the scare. `tick` may be fractional.
    pub fn age(&self, tick: f64) -> f32 {
        (tick - f64::from(self.tick)) as f32 * TICK_SECONDS
    }

    /// Whether a mover opened the hole, and not a shot or a blast.
    pub fn is_wake(&self) -> bool {
        self.velocity != Vec3::ZERO
    }

    /// The ages at which the hole starts to close and has closed, in seconds.
    pub fn closing_seconds(&self) -> (f32, f32) {
        if self.is_wake() {
            (Self::TRAVEL_SECONDS, 1.8)
        } else {
            (1.0, 2.4)
        }
    }

    /// The centre at `tick`. While the hole travels, this is about where its mover is.
    pub fn centre_at(&self, tick: f64) -> Vec3 {
        self.centre + self.velocity * self.age(tick).clamp(0.0, Self::TRAVEL_SECONDS)
    }

    /// The cleared sphere at `tick`. It bursts open, and closes slowly.
    pub fn sphere_at(&self, tick: f64) -> Capsule {
        let (age, (closing, closed)) = (self.age(tick), self.closing_seconds());
        let openness = smoothstep(-0.05, 0.2, age) * smoothstep(closed, closing, age);
        Capsule::sphere(self.centre_at(tick), self.radius * openness)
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
    /// Whether `point` is inside any school's shape, ignoring holes.
    pub fn is_among_fish(&self, point: Vec3) -> bool {
        self.schools.iter().any(|school| school.is_within(0.0, point))
    }
}
