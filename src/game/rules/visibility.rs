//! Visibility: who sees whom. Light fades exponentially with the distance that a line of sight runs through a school
//! (the Beer–Lambert law), and rock stops it.
//!
//! Machine perception, bots, the crosshair and the fading of bodies on screen all come down to [`through_fish`].

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use crate::engine::geometry::{direction, smoothstep, Capsule, Ray, RayInterval};
use crate::game::components::{Body, DiverRules, Frame, Perks, SPINE_POINTS};
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::messages::{EntityState, Snapshot};
use crate::game::state::{Cover, Hole, SchoolShape, MAX_HOLES};

/// Fish within this many metres of the eye block no light, so a diver near the edge of a school can see out.
pub const CLEAR_DISTANCE: f32 = 2.0;
/// The crosshair and bots count a body as visible at this transparency or more.
pub const VISIBLE_TRANSPARENCY: f32 = 0.3;
/// The HUD and the tutorial count a diver as hidden above this concealment.
pub const HIDDEN_CONCEALMENT: f32 = 1.0 - VISIBLE_TRANSPARENCY;
/// Nothing of a rival is drawn at this transparency or less, so the server need not tell of them.
pub const FAINTEST_TRANSPARENCY: f32 = 0.2;
/// The water hides a rival from this many metres, unless a weapon reaches that far.
const LEAST_SIGHT_RANGE: f32 = 90.0;
/// A rival fades into the water over this many metres.
const SIGHT_FADE_DISTANCE: f32 = 10.0;
/// How far behind and above a dead diver the camera ends up, in metres.
const DEATH_CAMERA_OFFSET: Vec2 = Vec2::new(4.2, 2.2);
/// The death camera keeps this distance from solids, in metres.
const CAMERA_CLEARANCE: f32 = 0.4;

/// The distance from which the water hides a rival, in metres.
pub fn sight_range(rules: &DiverRules) -> f32 {
    rules.weapons.iter().map(|weapon| weapon.range + SIGHT_FADE_DISTANCE).fold(LEAST_SIGHT_RANGE, f32::max)
        * rules.sight
}

/// The share of a rival that is left on the screen, which falls to 0 before the server stops telling of them. It is 1
/// for anyone whom the crosshair counts as visible and, by day, a weapon can reach.
pub fn rival_fade(transparency: f32, distance: f32, rules: &DiverRules) -> f32 {
    let range = sight_range(rules);
    smoothstep(FAINTEST_TRANSPARENCY, VISIBLE_TRANSPARENCY, transparency)
        * smoothstep(range, range - SIGHT_FADE_DISTANCE, distance)
}

/// Where the camera of a dead diver who looks along `yaw` ends up: behind and above `head`, as far as solids allow.
pub fn death_camera(level: &Level, head: Vec3, yaw: f32) -> Vec3 {
    let goal = head - direction(yaw, 0.0) * DEATH_CAMERA_OFFSET.x + Vec3::Y * DEATH_CAMERA_OFFSET.y;
    let (ray, range) = Ray::between(head, goal);
    ray.at(level.solids.raycast(&ray, range).map_or(range, |hit| (hit - CAMERA_CLEARANCE).max(0.0)))
}

/// How much of a body at `point` shows through the fish from `eye`, from 0 to 1. Fish do not hide a revealed body.
pub fn through_fish(cover: &Cover, eye: Vec3, point: Vec3, is_revealed: bool) -> f32 {
    if is_revealed {
        1.0
    } else {
        cover.transparency(eye, point)
    }
}

/// Whether enough of a body shows through the fish for a player to make it out.
pub fn is_discernible(cover: &Cover, eye: Vec3, point: Vec3, is_revealed: bool) -> bool {
    through_fish(cover, eye, point, is_revealed) >= VISIBLE_TRANSPARENCY
}

/// The part of a diver that no rock hides from `eye`: the chest, or else the head. Whoever can shoot over a rock can be
/// seen over it.
pub fn exposed_part(level: &Level, eye: Vec3, diver: &Body, frame: &Frame) -> Option<Vec3> {
    [diver.chest(frame), diver.eye(frame)].into_iter().find(|&part| level.solids.is_clear(eye, part))
}

impl Snapshot {
    /// How much of `entity` shows through the fish from `eye`, from 0 to 1.
    pub fn visibility(&self, entity: &EntityState, eye: Vec3, content: &Content) -> f32 {
        through_fish(&self.cover, eye, entity.chest(content), entity.revealed)
    }

    /// Whether fish hide `entity` from `eye`. Rock is not considered.
    pub fn is_hidden_by_fish(&self, entity: &EntityState, eye: Vec3, content: &Content) -> bool {
        !is_discernible(&self.cover, eye, entity.chest(content), entity.revealed)
    }

    /// Whether neither fish nor rock hide `entity` from `eye`.
    pub fn is_seen(&self, entity: &EntityState, eye: Vec3, content: &Content, level: &Level) -> bool {
        !self.is_hidden_by_fish(entity, eye, content) && level.solids.is_clear(eye, entity.chest(content))
    }

    /// Whether the `sense` perk tells a diver at `eye` of `entity`, seen or not.
    pub fn is_sensed(&self, entity: &EntityState, eye: Vec3, perks: &Perks) -> bool {
        entity.position.distance(eye) < perks.sense
            && entity.player.is_none()
            && self.is_enemy(entity, None)
            && self.cover.is_among_fish(eye)
    }
}

impl Cover {
    /// The fraction of light from `target` that gets through the fish to `eye`. Rock is not considered.
    pub fn transparency(&self, eye: Vec3, target: Vec3) -> f32 {
        let (ray, length) = Ray::between(eye, target);
        let sight = RayInterval { enter: CLEAR_DISTANCE, exit: length };
        let mut optical_depth = 0.0;
        let mut holes = None;
        let (low, high) = (eye.min(target), eye.max(target));
        // Most schools and holes are far from the line, and a box or a sphere rules them out.
        for school in self.schools.iter().filter(|school| school.may_overlap(low, high)) {
            for fish in SpanSet::<SPINE_POINTS>::crossed(school.capsules(), &ray, sight).iter() {
                let holes =
                    holes.get_or_insert_with(|| SpanSet::<MAX_HOLES>::crossed(self.holes_near(&ray), &ray, sight));
                let open: f32 =
                    holes.iter().map(|hole| (hole.exit.min(fish.exit) - hole.enter.max(fish.enter)).max(0.0)).sum();
                optical_depth += (fish.exit - fish.enter - open) * school.density;
            }
        }
        libm::expf(-optical_depth)
    }

    /// A quick lower bound of the optical depth of `school` along `length` metres of `ray`: that of its capsule which
    /// is nearest to the ray, less what each hole would clear if it were fully open.
    pub fn least_optical_depth(&self, school: &SchoolShape, ray: &Ray, length: f32) -> f32 {
        let miss = |capsule: &Capsule| ray.distance_squared_to(capsule.from.midpoint(capsule.to));
        let nearest = school.capsules().map(|capsule| (miss(&capsule), capsule)).min_by(|a, b| a.0.total_cmp(&b.0));
        let Some(span) = nearest.and_then(|(_, capsule)| capsule.intersect(ray)) else { return 0.0 };
        let (enter, exit) = (span.enter.max(CLEAR_DISTANCE), span.exit.min(length));
        let open = |hole: &Hole| {
            let offset = hole.centre_at(self.tick) - ray.origin;
            let along = offset.dot(ray.direction);
            let room = hole.radius * hole.radius - (offset.length_squared() - along * along);
            let half = if room > 0.0 { room.sqrt() } else { return 0.0 };
            ((along + half).min(exit) - (along - half).max(enter)).max(0.0)
        };
        (exit - enter - self.holes.iter().map(open).sum::<f32>()) * school.density
    }

    /// How well fish hide `point`, from 0 to 1, averaged over eight observers in a circle round it.
    pub fn concealment(&self, point: Vec3) -> f32 {
        const WATCHERS: u32 = 8;
        let observer = |index: u32| point + direction(index as f32 * TAU / WATCHERS as f32, 0.0) * 12.0;
        1.0 - (0..WATCHERS).map(|index| self.transparency(observer(index), point)).sum::<f32>() / WATCHERS as f32
    }

    /// Whether fish hide `point` well enough from all sides for the HUD and the tutorial to call it hidden.
    pub fn conceals(&self, point: Vec3) -> bool {
        self.concealment(point) > HIDDEN_CONCEALMENT
    }

    /// For each school that a shot passes through, a point just inside where it enters.
    pub fn first_fish_along<'a>(&'a self, ray: &'a Ray, length: f32) -> impl Iterator<Item = Vec3> + 'a {
        self.schools.iter().filter_map(move |school| {
            let path = RayInterval { enter: CLEAR_DISTANCE, exit: length };
            let fish = SpanSet::<SPINE_POINTS>::crossed(school.capsules(), ray, path).iter().next()?;
            Some(ray.at((fish.enter + school.radius * 0.5).min(fish.exit)))
        })
    }

    /// The cleared spheres of the holes that would reach `ray` if they were fully open.
    fn holes_near<'a>(&'a self, ray: &'a Ray) -> impl Iterator<Item = Capsule> + 'a {
        let is_near =
            |hole: &&Hole| ray.distance_squared_to(hole.centre_at(self.tick)) <= 2.0 * hole.radius * hole.radius;
        self.holes.iter().filter(is_near).map(|hole| hole.sphere_at(self.tick))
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
