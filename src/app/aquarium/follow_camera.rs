//! The camera that goes along with a creature: close beside one animal or fish, or circling a whole school.

use glam::{Vec2, Vec3};

use super::creatures::{Creature, CreatureId};
use super::viewpoint::{keep_in_water, turn_between, Surroundings, Viewpoint};
use crate::engine::geometry::{direction, horizontal, yaw_of, Ray};
use crate::view::draw::easing::ease;
use crate::view::presentation::boom::room;

/// The magnification beside a creature. A longer lens flatters it, and keeps the camera out of its school.
const RIDE_ZOOM: f32 = 1.45;
/// The distance from a fish or an animal: so many metres, and so many of its lengths or radii more.
const FISH_DISTANCE: (f32, f32) = (0.65, 1.6);
const ANIMAL_DISTANCE: (f32, f32) = (2.8, 2.7);
/// The camera turns by itself no faster than this, in radians a second, however its creature wheels.
const MAX_TURN_RATE: f32 = 0.55;
/// How fast it takes up the creature's heading, and how fast its velocity and place, per second.
const TURN_EASING: f32 = 1.4;
const TRACKING: f32 = 3.0;
const MAX_PITCH: f32 = 1.2;
/// It stays where the visitor has swung it for this long.
const HOLD_SECONDS: f32 = 6.0;

/// How a camera that circles sees its creature at first, and how that changes.
#[derive(Clone, Copy)]
pub struct Orbit {
    /// Yaw and pitch, in radians.
    pub look: Vec2,
    /// In metres.
    pub distance: f32,
    /// The change of yaw, in radians a second.
    pub sweep: f32,
    pub zoom: f32,
}

pub struct FollowCamera {
    pub creature: CreatureId,
    /// `None` for a camera that rides.
    orbit: Option<Orbit>,
    look: Vec2,
    /// The point that the camera swings round, and its velocity. They follow the creature without its twitches.
    pivot: Vec3,
    velocity: Vec3,
    /// Where the creature was in the last frame.
    last_centre: Vec3,
    /// How far from the pivot the rock lets the eye be, in metres.
    reach: f32,
    seconds_held: f32,
}

/// What a camera follows in one frame.
struct Subject {
    centre: Vec3,
    /// The look and the distance that show it best.
    look: Vec2,
    distance: f32,
}

impl FollowCamera {
    /// Rides with an animal, or with a fish high on the side of a school that faces `eye`.
    pub fn ride(creature: &Creature, eye: Vec3, sea: &mut Surroundings) -> Self {
        if let CreatureId::School(id) = creature.id {
            let outward = horizontal(eye - creature.core_near(eye)).normalize_or(Vec3::X);
            // A school that travels is a wall from the side, so its fish is one on top, with open water behind it.
            let aside = if creature.speed > 0.0 { 0.3 } else { 1.2 };
            sea.fish.add_companion(id, creature.centre + (outward * aside + Vec3::Y) * creature.radius * 1.5);
        }
        Self::new(creature, None, sea)
    }

    pub fn circle(creature: &Creature, orbit: Orbit, sea: &Surroundings) -> Self {
        Self::new(creature, Some(orbit), sea)
    }

    fn new(creature: &Creature, orbit: Option<Orbit>, sea: &Surroundings) -> Self {
        let Subject { centre, look, distance } = subject(creature, orbit, sea);
        Self {
            creature: creature.id,
            orbit,
            look,
            pivot: centre,
            velocity: creature.heading * creature.speed,
            last_centre: centre,
            reach: room_behind(centre, look, distance, sea),
            seconds_held: 0.0,
        }
    }

    /// Advances by one frame, in which the visitor has `turned`. Returns `None` if the creature has gone.
    pub fn update(&mut self, turned: Vec2, sea: &Surroundings) -> Option<Viewpoint> {
        let (seconds, subject) = (sea.seconds, subject(sea.creature(self.creature)?, self.orbit, sea));
        let moved = subject.centre - std::mem::replace(&mut self.last_centre, subject.centre);
        let follow = ease(0.0, 1.0, TRACKING, seconds);
        self.velocity = self.velocity.lerp(moved / seconds.max(1e-4), follow);
        self.pivot = (self.pivot + self.velocity * seconds).lerp(subject.centre, follow);

        self.seconds_held = if turned == Vec2::ZERO { self.seconds_held - seconds } else { HOLD_SECONDS };
        let rate = match self.orbit {
            _ if sea.reduced_motion || self.seconds_held > 0.0 => Vec2::ZERO,
            Some(orbit) => Vec2::X * orbit.sweep,
            None => (turn_between(self.look, subject.look) * TURN_EASING).clamp_length_max(MAX_TURN_RATE),
        };
        self.look += turned + rate * seconds;
        self.look.y = self.look.y.clamp(-MAX_PITCH, MAX_PITCH);
        self.reach = ease(self.reach, room_behind(self.pivot, self.look, subject.distance, sea), 1.5, seconds);
        Some(self.viewpoint(sea))
    }

    pub fn viewpoint(&self, sea: &Surroundings) -> Viewpoint {
        let eye = keep_in_water(self.pivot - direction(self.look.x, self.look.y) * self.reach, sea.level);
        let zoom = if sea.reduced_motion { 1.0 } else { self.orbit.map_or(RIDE_ZOOM, |orbit| orbit.zoom) };
        Viewpoint::looking_at(eye, self.pivot, zoom)
    }

    /// Whether rock stands between the camera and its creature.
    pub fn is_blocked(&self, sea: &Surroundings) -> bool {
        !sea.level.solids.is_clear(self.viewpoint(sea).eye, self.pivot)
    }
}

fn subject(creature: &Creature, orbit: Option<Orbit>, sea: &Surroundings) -> Subject {
    let companion = if let CreatureId::School(id) = creature.id { sea.fish.companion(id) } else { None };
    match (orbit, companion) {
        (Some(Orbit { look, distance, .. }), _) => Subject { centre: creature.centre, look, distance },
        // From outside the school and a little behind, so that the fish shows its flank and the others swim beyond it.
        (None, Some((fish, length))) => {
            let heading = horizontal(fish.velocity).normalize_or(Vec3::X);
            let right = heading.cross(Vec3::Y);
            let inward = right * right.dot(creature.core_near(fish.position) - fish.position).signum();
            let look = Vec2::new(yaw_of(heading + inward * 1.7), -0.14);
            Subject { centre: fish.position, look, distance: FISH_DISTANCE.0 + FISH_DISTANCE.1 * length }
        }
        // From the outside of the level, so that the level is the background. One that swims overhead is seen against the light.
        (None, None) => {
            let right = creature.heading.cross(Vec3::Y);
            let inward = right * (-horizontal(creature.centre).dot(right) * 0.3).clamp(-1.6, 1.6);
            let pitch = if matches!(creature.id, CreatureId::Visitor(..)) { 0.32 } else { -0.22 };
            let distance = ANIMAL_DISTANCE.0 + ANIMAL_DISTANCE.1 * creature.radius;
            Subject {
                centre: creature.centre,
                look: Vec2::new(yaw_of(creature.heading * 0.6 + inward), pitch),
                distance,
            }
        }
    }
}

/// How far back from `pivot` a camera with this `look` can be, up to `distance`. It never comes all the way in.
fn room_behind(pivot: Vec3, look: Vec2, distance: f32, sea: &Surroundings) -> f32 {
    room(&Ray { origin: pivot, direction: -direction(look.x, look.y) }, distance, sea.level).max(distance * 0.6)
}
