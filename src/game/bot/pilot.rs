//! A bot's legs: where to go, and how to get out of the way.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Knowledge;
use crate::engine::geometry::{direction, level};
use crate::engine::nav::{Planner, Route};
use crate::engine::random::Random;
use crate::game::diver::Buttons;
use crate::game::machines::Stance;
use crate::game::pickups::Pickup;
use crate::game::snapshot::Figure;
use crate::game::TICK_SECONDS;

/// It backs away from a foe that is nearer than the first, and closes on one beyond the second. Metres.
const FIGHTING_DISTANCE: (f32, f32) = (9.0, 22.0);
/// Below this share of health or ammunition it goes for more, even in a fight.
const DESPERATE: f32 = 0.35;
/// Below this share it does so when nothing is in sight.
const WANTING: f32 = 0.75;

pub struct Course {
    /// The way to go, as long as the share of full speed.
    pub heading: Vec3,
    pub buttons: Buttons,
}

impl Course {
    /// The stick that gives this course to a diver who faces `yaw`.
    pub fn stick(&self, yaw: f32) -> Vec2 {
        let forward = direction(yaw, 0.0);
        Vec2::new(self.heading.dot(forward.cross(Vec3::Y)), self.heading.dot(forward))
    }
}

#[derive(Default)]
pub struct Pilot {
    planner: Planner,
    route: Route,
    /// Where it roams to when it has nothing better to do.
    errand: Option<Vec3>,
    /// Whether it circles a foe to the left.
    leftward: bool,
    stalled_seconds: f32,
}

impl Pilot {
    pub fn steer(&mut self, knowledge: &Knowledge, foe: Option<&Figure>, random: &mut Random) -> Course {
        let body = knowledge.own.body;
        let supplies = nearest_supplies(knowledge, if foe.is_some() { DESPERATE } else { WANTING });
        let heading = match (supplies, foe) {
            (Some(supplies), _) => {
                self.head_for(knowledge, supplies).unwrap_or(level(supplies - body.position).normalize_or_zero())
            }
            (None, Some(foe)) => self.circle(knowledge, foe, random),
            (None, None) => self.roam(knowledge, random),
        };

        let is_stalled = heading != Vec3::ZERO && level(body.velocity).length() < 0.6;
        self.stalled_seconds = if is_stalled { self.stalled_seconds + TICK_SECONDS } else { 0.0 };
        let is_stuck = self.stalled_seconds > 0.5;
        if is_stuck {
            (self.errand, self.leftward, self.stalled_seconds) = (None, !self.leftward, 0.0);
            self.route.forget();
        }
        // It misses some warnings, as a person does.
        let dodges = foe.is_some_and(|foe| foe.stance == Stance::Locked) && random.chance(0.05);
        Course { heading, buttons: Buttons::JUMP.when(is_stuck) | Buttons::BOOST.when(dodges) }
    }

    /// Strafes round a foe at a fighting distance, and turns back at rocks and now and then for no reason.
    fn circle(&mut self, knowledge: &Knowledge, foe: &Figure, random: &mut Random) -> Vec3 {
        let position = knowledge.own.body.position;
        let (towards, distance) = level(foe.position - position).normalize_and_length();
        let advance = f32::from(distance > FIGHTING_DISTANCE.1) - f32::from(distance < FIGHTING_DISTANCE.0);
        let heading = |leftward: bool| {
            (towards * advance + towards.cross(Vec3::Y) * if leftward { -1.0 } else { 1.0 }).normalize_or_zero()
        };
        let is_open = |leftward: bool| knowledge.level.floor.is_open_at((position + heading(leftward) * 2.0).xz());
        if is_open(!self.leftward) && (!is_open(self.leftward) || random.chance(TICK_SECONDS / 2.5)) {
            self.leftward = !self.leftward;
        }
        heading(self.leftward)
    }

    /// Makes for a scare that it did not cause, since fish are its radar too; failing that, for anywhere.
    fn roam(&mut self, knowledge: &Knowledge, random: &mut Random) -> Vec3 {
        let position = knowledge.own.body.position;
        let errand = *self.errand.get_or_insert_with(|| {
            let scare = knowledge
                .snapshot
                .cover
                .holes
                .iter()
                .rfind(|hole| (8.0..40.0).contains(&hole.centre.distance(position)));
            scare.map_or_else(|| knowledge.level.open_spot_near(position * 0.5, 20.0, random), |hole| hole.centre)
        });
        let heading = self.head_for(knowledge, errand);
        self.errand = heading.map(|_| errand);
        heading.unwrap_or_default()
    }

    /// The direction of the way to `goal`, or `None` at its end.
    fn head_for(&mut self, knowledge: &Knowledge, goal: Vec3) -> Option<Vec3> {
        let (position, floor) = (knowledge.own.body.position.xz(), &knowledge.level.floor);
        if !self.route.leads_to(position, goal.xz()) {
            self.route.plan(&mut self.planner, floor, position, goal.xz());
        }
        let along = (self.route.next_corner(floor, position)? - position).normalize_or_zero();
        Some(Vec3::new(along.x, 0.0, along.y))
    }
}

/// The nearest pickup on the open floor that gives something of which it has less than `threshold`.
fn nearest_supplies(&Knowledge { snapshot, own, content, level }: &Knowledge, threshold: f32) -> Option<Vec3> {
    let rules = &content.diver;
    let reserves = (0..rules.slots())
        .map(|slot| f32::from(own.suit.ammo[usize::from(slot)].reserve) / f32::from(rules.weapon(slot).reserve.max(1)));
    let needs_ammo = reserves.sum::<f32>() / f32::from(rules.slots()) < threshold;
    let needs_health = f32::from(own.health) / rules.health.points < threshold;

    let is_useful = |figure: &&Figure| {
        let pickup = content.blueprints.get(figure.blueprint).and_then(|blueprint| blueprint.get::<Pickup>());
        let place = figure.position.xz();
        pickup.is_some_and(|pickup| (needs_health && pickup.health > 0.0) || (needs_ammo && pickup.ammo > 0.0))
            && level.floor.is_open_at(place)
            && figure.position.y < level.on_floor(place).y + 1.0
    };
    let places = snapshot.figures.iter().filter(is_useful).map(|figure| figure.position);
    places.min_by(|a, b| a.distance(own.body.position).total_cmp(&b.distance(own.body.position)))
}
