//! Visibility: who sees whom. Light fades exponentially with the distance that a line of sight runs through a school
//! (the Beer–Lambert law), and rock stops it.
//!
//! Machine perception, bots, the crosshair and the fading of bodies on screen all come down to [`through_fish`].

use std::f32::consts::TAU;

use glam::Vec3;

use crate::engine::geometry::{direction, Capsule, Ray, RayInterval};
use crate::game::components::{Body, Frame, Perks, SPINE_POINTS};
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::messages::{EntityState, Snapshot};
use crate::game::state::{Cover, MAX_HOLES};

/// Fish within this many metres of the eye block no light, so a diver near the edge of a school can see out.
pub const CLEAR_DISTANCE: f32 = 2.0;
/// The crosshair and bots count a body as visible at this transparency or more.
pub const VISIBLE_TRANSPARENCY: f32 = 0.3;
/// The HUD and the tutorial count a diver as hidden above this concealment.
pub const HIDDEN_CONCEALMENT: f32 = 1.0 - VISIBLE_TRANSPARENCY;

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
