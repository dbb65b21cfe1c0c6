//! A bot's head: what is most worth doing now.

use glam::{Vec3, Vec3Swizzles};

use super::lookout::Lookout;
use super::Knowledge;
use crate::engine::random::Random;
use crate::game::machines::Stance;
use crate::game::modes::ModeKind;
use crate::game::pickups::Pickup;
use crate::game::schools::{School, Shape};
use crate::game::snapshot::Figure;
use crate::game::TICK_SECONDS;

/// Below this share of health or ammunition it goes for more, even in a fight.
const DESPERATE: f32 = 0.35;
/// Below this share it does so when nothing threatens it.
const WANTING: f32 = 0.75;
/// It leaves a fallen mate to deal with a machine that is nearer than this, in metres.
const PRESSING: f32 = 7.0;
/// It goes this many metres at most to hide in a school.
const COVER_REACH: f32 = 10.0;
/// With nobody to chase, it lies in wait about once in the first of these many seconds, and for the second.
const AMBUSH_SECONDS: (f32, f32) = (6.0, 8.0);
/// It rejoins a person who is further away than this, in metres.
const ESCORT_DISTANCE: f32 = 12.0;

/// What the pilot is to do.
#[derive(Clone, Copy)]
pub enum Goal {
    /// Run to a place.
    Reach(Vec3),
    /// Go to a place and stay there.
    Attend(Vec3),
    /// Keep a foe at a fighting distance, and keep moving.
    Circle(Vec3),
    /// Slip into a school and drift with it.
    Hide(Shape),
    /// Look for something to shoot.
    Roam,
}

#[derive(Default)]
pub struct Tactics {
    /// Seconds left of lying in wait.
    lurking: f32,
}

impl Tactics {
    /// The first of its concerns that applies, most urgent first.
    pub fn choose(&mut self, knowledge: &Knowledge, lookout: &Lookout, random: &mut Random) -> Goal {
        let (position, standing) = (knowledge.own.body.position, knowledge.snapshot.standing);
        let threat = lookout.threat(knowledge).map(|foe| foe.position);
        let is_idle = standing.kind.is_versus() && lookout.lead.is_none();
        if is_idle && self.lurking <= 0.0 && random.chance(TICK_SECONDS / AMBUSH_SECONDS.0) {
            self.lurking = AMBUSH_SECONDS.1;
        }
        self.lurking -= TICK_SECONDS;

        let is_pressed = threat.is_some_and(|foe| foe.distance(position) < PRESSING);
        let is_reloading_under_fire = knowledge.own.suit.reloading > 0.0 && threat.is_some();
        let is_outmatched = threat.is_some() && knowledge.health() < DESPERATE;
        let cover = |is_wanted: bool| {
            (is_wanted && !is_pressed && !standing.exposed).then(|| nearest_cover(knowledge))?.map(Goal::Hide)
        };
        let rescue = fallen_mate(knowledge).filter(|_| !is_pressed).map(Goal::Attend);
        rescue
            .or_else(|| cover(is_outmatched || (standing.kind.is_versus() && is_reloading_under_fire)))
            .or_else(|| {
                nearest_supplies(knowledge, if threat.is_some() { DESPERATE } else { WANTING }).map(Goal::Reach)
            })
            .or_else(|| threat.map(Goal::Circle))
            .or_else(|| lookout.foe.map(|salvage| Goal::Reach(salvage.position)))
            .or_else(|| cover(self.lurking > 0.0))
            .or_else(|| lookout.lead.or_else(|| straying_person(knowledge)).map(Goal::Reach))
            .unwrap_or(Goal::Roam)
    }
}

/// Whether to call a school over as a screen: it is hurt, under fire from afar, and has no fish at hand.
pub fn wants_lure(knowledge: &Knowledge, lookout: &Lookout) -> bool {
    let is_afar = |foe: &Figure| foe.position.distance(knowledge.own.body.position) > PRESSING * 2.0;
    knowledge.health() < DESPERATE
        && lookout.threat(knowledge).is_some_and(is_afar)
        && nearest_cover(knowledge).is_none()
}

/// The nearest fallen mate on the floor to whom no other bot is nearer. It never counts on a person to go.
fn fallen_mate(knowledge: &Knowledge) -> Option<Vec3> {
    let &Knowledge { snapshot, own, level, .. } = knowledge;
    let divers = || snapshot.figures.iter().filter_map(|figure| Some((figure, snapshot.tally(figure.player?))));
    let is_its_task = |place: &Vec3| {
        let mut helpers = divers().filter(|(diver, tally)| tally.is_bot && diver.health > 0.0 && diver.id != own.id);
        place.y < level.on_floor(place.xz()).y + 2.0
            && helpers.all(|(helper, _)| helper.position.distance(*place) >= own.body.position.distance(*place))
    };
    let fallen =
        divers().filter(|(diver, _)| diver.stance == Stance::Dead && snapshot.standing.kind == ModeKind::Survival);
    knowledge.nearest(fallen.map(|(diver, _)| diver.position).filter(is_its_task))
}

/// In survival, the nearest person, if it has lost touch with them.
fn straying_person(knowledge: &Knowledge) -> Option<Vec3> {
    let &Knowledge { snapshot, own, .. } = knowledge;
    let is_person = |figure: &&Figure| figure.player.is_some_and(|player| !snapshot.tally(player).is_bot);
    let people = snapshot.figures.iter().filter(is_person).filter(|figure| figure.id != own.id && figure.health > 0.0);
    let nearest = knowledge.nearest(people.map(|person| person.position))?;
    (snapshot.standing.kind == ModeKind::Survival && nearest.distance(own.body.position) > ESCORT_DISTANCE)
        .then_some(nearest)
}

/// The nearest school that hugs the floor, if it is worth the run.
fn nearest_cover(knowledge: &Knowledge) -> Option<Shape> {
    let hides_a_diver = |shape: &&Shape| {
        let school = knowledge.content.blueprints.get(shape.blueprint).and_then(|blueprint| blueprint.get());
        school.is_some_and(School::hugs_floor)
    };
    let schools = knowledge.snapshot.cover.schools.iter().filter(hides_a_diver);
    let nearest = schools.map(|shape| (shape.distance(knowledge.eye()), shape)).min_by(|a, b| a.0.total_cmp(&b.0));
    nearest.filter(|&(distance, _)| distance < COVER_REACH).map(|(_, &shape)| shape)
}

/// The nearest pickup on the open floor that gives something of which it has less than `threshold`.
fn nearest_supplies(knowledge: &Knowledge, threshold: f32) -> Option<Vec3> {
    let &Knowledge { snapshot, own, content, level } = knowledge;
    let rules = &content.diver;
    let reserves = (0..rules.slots())
        .map(|slot| f32::from(own.suit.ammo[usize::from(slot)].reserve) / f32::from(rules.weapon(slot).reserve.max(1)));
    let needs_ammo = reserves.sum::<f32>() / f32::from(rules.slots()) < threshold;
    let needs_health = knowledge.health() < threshold;

    let is_useful = |figure: &&Figure| {
        let pickup = content.blueprints.get(figure.blueprint).and_then(|blueprint| blueprint.get::<Pickup>());
        let place = figure.position.xz();
        pickup.is_some_and(|pickup| (needs_health && pickup.health > 0.0) || (needs_ammo && pickup.ammo > 0.0))
            && level.floor.is_open_at(place)
            && figure.position.y < level.on_floor(place).y + 1.0
    };
    knowledge.nearest(snapshot.figures.iter().filter(is_useful).map(|figure| figure.position))
}
