//! A bot's head: what is most worth doing now.

use glam::Vec3;

use super::lookout::Lookout;
use super::skill::Traits;
use super::Knowledge;
use crate::engine::ai::{Choice, Consideration, Curve, Pick, Reasoner};
use crate::engine::geometry::{direction, turn_towards, yaw_of};
use crate::engine::random::Random;
use crate::game::body::Frame;
use crate::game::diver::DiverRules;
use crate::game::inspect::Dossier;
use crate::game::machines::Stance;
use crate::game::modes::{ModeKind, Phase};
use crate::game::pickups::Pickup;
use crate::game::schools::{Lure, School, Shape};
use crate::game::snapshot::Figure;
use crate::game::upgrades::Perks;
use crate::game::weapons::Zone;
use crate::game::TICK_SECONDS;

/// Below this share of health it throws a lure to hide by.
const DESPERATE: f32 = 0.35;
/// A threat that is nearer than this many metres leaves no time for that.
const PRESSING: f32 = 14.0;
/// It goes this many metres at most to hide in a school.
const COVER_REACH: f32 = 13.0;
/// With nobody to chase, it lies in wait about once in the first of these many seconds, and for the second.
const AMBUSH_SECONDS: (f32, f32) = (4.0, 12.0);
/// It rejoins a person who is further away than this, in metres.
const ESCORT_DISTANCE: f32 = 12.0;
/// It looks for supplies once in this many ticks.
const SUPPLY_TICKS: u32 = 12;
/// It goes round armour this many metres out from it: clear of a slam, and near enough to outrun a turn.
const OUTFLANKING_GAP: f32 = 4.5;

/// What the pilot is to do.
#[derive(Clone, Copy)]
pub enum Goal {
    /// Run to a place.
    Reach(Vec3),
    /// Go to a place and stay there.
    Attend(Vec3),
    /// Come near enough to hit something that stands still.
    Approach(Vec3),
    /// Keep a foe at a fighting distance, and keep moving.
    Circle(Vec3),
    /// Slip into a school and drift with it.
    Hide(Shape),
    /// Look for something to shoot.
    Roam,
}

/// What a bot can set out to do.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Plan {
    Rescue,
    Hide,
    Heal,
    Rearm,
    Fight,
    Salvage,
    Pursue,
    Roam,
}

/// What it goes by. A distance is in metres, and infinite if there is no such thing.
#[derive(Clone, Copy, Debug)]
enum Fact {
    /// The share that is left.
    Health,
    /// The share of its reserves that is left.
    Ammo,
    ThreatDistance,
    CoverDistance,
    HealthDistance,
    AmmoDistance,
    /// These are 1 if true, and 0 if not.
    Threatened,
    MateIsDown,
    ReloadsBeforeRival,
    GainsByCover,
    SeesCrate,
    FeelsLikeLurking,
    HasLead,
}

const NOT_PRESSED: (Fact, Curve) = (Fact::ThreatDistance, Curve::Smooth(4.0, 9.0));
const COVER_IS_NEAR: (Fact, Curve) = (Fact::CoverDistance, Curve::Linear(COVER_REACH, 7.0));
/// Supplies across the level are worth half as much as those at hand.
const WORTH_THE_WALK: Curve = Curve::Linear(160.0, 0.0);

const fn option(action: Plan, weight: f32, appraisals: &'static [(Fact, Curve)]) -> Consideration<'static, Plan, Fact> {
    Consideration { action, weight, appraisals }
}

const REASONER: Reasoner<Plan, Fact, 11> = Reasoner {
    considerations: [
        option(Plan::Rescue, 1.2, &[(Fact::MateIsDown, Curve::AS_IS), NOT_PRESSED]),
        option(
            Plan::Hide,
            1.0,
            &[(Fact::Threatened, Curve::AS_IS), (Fact::Health, Curve::Smooth(0.5, 0.2)), NOT_PRESSED, COVER_IS_NEAR],
        ),
        option(Plan::Hide, 0.9, &[(Fact::ReloadsBeforeRival, Curve::AS_IS), NOT_PRESSED, COVER_IS_NEAR]),
        option(Plan::Heal, 0.95, &[(Fact::Health, Curve::Linear(0.85, 0.15)), (Fact::HealthDistance, WORTH_THE_WALK)]),
        option(Plan::Rearm, 0.95, &[(Fact::Ammo, Curve::Linear(0.8, 0.05)), (Fact::AmmoDistance, WORTH_THE_WALK)]),
        option(Plan::Hide, 0.7, &[(Fact::GainsByCover, Curve::AS_IS), NOT_PRESSED, COVER_IS_NEAR]),
        option(Plan::Fight, 0.5, &[(Fact::Threatened, Curve::AS_IS)]),
        option(Plan::Salvage, 0.3, &[(Fact::SeesCrate, Curve::AS_IS)]),
        option(Plan::Hide, 0.16, &[(Fact::FeelsLikeLurking, Curve::AS_IS), COVER_IS_NEAR]),
        option(Plan::Pursue, 0.12, &[(Fact::HasLead, Curve::AS_IS)]),
        option(Plan::Roam, 0.05, &[]),
    ],
    pick: Pick::Highest,
    loyalty: 0.2,
    patience_seconds: 0.6,
};

#[derive(Default)]
pub struct Tactics {
    choice: Choice<11>,
    /// Seconds left of lying in wait.
    lurking: f32,
    /// The nearest pickups of each kind, as it last saw them.
    health: Option<Vec3>,
    ammo: Option<Vec3>,
    /// The tick at which it is to look again.
    next_look: u32,
}

impl Tactics {
    pub fn describe(&self, dossier: &mut Dossier) {
        dossier.add_options(&REASONER, &self.choice);
    }

    /// Weighs its plans by utility, and gives the goal of the best.
    pub fn choose(
        &mut self,
        knowledge: &Knowledge,
        rules: &DiverRules,
        lookout: &Lookout,
        traits: &Traits,
        random: &mut Random,
    ) -> Goal {
        let (position, standing) = (knowledge.own.body.position, knowledge.snapshot.standing);
        let is_idle = standing.kind.is_versus() && lookout.lead.is_none();
        if is_idle && self.lurking <= 0.0 && random.chance(TICK_SECONDS / AMBUSH_SECONDS.0) {
            self.lurking = AMBUSH_SECONDS.1;
        }
        self.lurking -= TICK_SECONDS;

        // Looking over every pickup is its costliest thought, and they seldom change.
        if knowledge.snapshot.tick >= self.next_look {
            self.next_look = knowledge.snapshot.tick.saturating_add(SUPPLY_TICKS);
            self.health = nearest_pickup(knowledge, |pickup| pickup.health > 0.0);
            self.ammo = nearest_pickup(knowledge, |pickup| pickup.ammo > 0.0);
        }
        let threat = lookout.threat(knowledge);
        let cover = || nearest_cover(knowledge).filter(|_| !standing.exposed);
        let lead = || lookout.lead.or_else(|| straying_person(knowledge));
        let distance = |place: Option<Vec3>| place.map_or(f32::INFINITY, |place| place.distance(position));
        let plan = REASONER.choose(&mut self.choice, TICK_SECONDS, |fact| match fact {
            Fact::Health => knowledge.health(),
            Fact::Ammo => reserves(knowledge, rules),
            Fact::ThreatDistance => distance(threat.map(|foe| foe.position)),
            Fact::CoverDistance => cover().map_or(f32::INFINITY, |school| school.distance(knowledge.eye())),
            Fact::HealthDistance => distance(self.health),
            Fact::AmmoDistance => distance(self.ammo),
            Fact::Threatened => threat.is_some().into(),
            Fact::MateIsDown => fallen_mate(knowledge).is_some().into(),
            Fact::ReloadsBeforeRival => {
                (standing.kind.is_versus() && knowledge.own.suit.reloading > 0.0 && threat.is_some()).into()
            }
            Fact::GainsByCover => gains_by_cover(knowledge, &rules.perks, lookout).into(),
            Fact::SeesCrate => (lookout.foe.is_some() && threat.is_none()).into(),
            Fact::FeelsLikeLurking => (self.lurking > 0.0).into(),
            Fact::HasLead => lead().is_some().into(),
        });
        let goal = plan.and_then(|plan| match plan {
            Plan::Rescue => fallen_mate(knowledge).map(Goal::Attend),
            Plan::Hide => cover().map(Goal::Hide),
            Plan::Heal => self.health.map(Goal::Reach),
            Plan::Rearm => self.ammo.map(Goal::Reach),
            Plan::Fight => threat.map(|foe| {
                let is_armoured = traits.knows_machines && lookout.soft_spot.is_none();
                is_armoured.then(|| way_round(knowledge, foe)).flatten().map_or(Goal::Circle(foe.position), Goal::Reach)
            }),
            Plan::Salvage => lookout.foe.map(|salvage| Goal::Approach(salvage.position)),
            Plan::Pursue => lead().map(Goal::Reach),
            Plan::Roam => None,
        });
        goal.unwrap_or(Goal::Roam)
    }
}

/// A place a little further round a foe, on the short way to its weak point.
fn way_round(knowledge: &Knowledge, foe: &Figure) -> Option<Vec3> {
    let (_, weak) = foe.target(knowledge.content)?.parts().find(|&(zone, _)| zone == Zone::Weak)?;
    let radius = knowledge.content.component_of::<Frame>(foe.blueprint)?.radius;
    let bearing = yaw_of(knowledge.own.body.position - foe.position);
    let further = turn_towards(bearing, yaw_of(weak.from - foe.position), 0.7);
    Some(foe.position + direction(further, 0.0) * (radius + OUTFLANKING_GAP))
}

/// Whether its upgrades make a school the place to be: to mend in, or to shoot from at what it can hurt.
fn gains_by_cover(knowledge: &Knowledge, perks: &Perks, lookout: &Lookout) -> bool {
    let mends = perks.mending > 0.0 && knowledge.health() < 0.7 && knowledge.snapshot.standing.phase == Phase::Fighting;
    let is_armed_for_it = perks.cover_damage + perks.shelter + perks.sense + perks.escort > 0.0;
    (mends && lookout.foe.is_none()) || (is_armed_for_it && lookout.soft_spot.is_some())
}

/// Whether to throw a lure: as a weapon, if its upgrades make one of it; or as a screen, when it is hurt, under fire
/// from afar, and has no fish at hand.
pub fn wants_lure(knowledge: &Knowledge, perks: &Perks, lookout: &Lookout) -> bool {
    let is_near = |foe: &&Figure| foe.position.distance(knowledge.own.body.position) < PRESSING;
    let is_lure = |figure: &Figure| knowledge.content.component_of::<Lure>(figure.blueprint).is_some();
    if perks.sting + perks.chum > 0.0 && lookout.foe.is_some() && knowledge.foes().filter(is_near).count() >= 2 {
        return !knowledge.snapshot.figures.iter().any(is_lure);
    }
    let is_afar = |foe: &Figure| foe.position.distance(knowledge.own.body.position) > PRESSING;
    knowledge.health() < DESPERATE
        && lookout.threat(knowledge).is_some_and(is_afar)
        && nearest_cover(knowledge).is_none()
}

/// The nearest fallen mate in its reach to whom no other bot is nearer. It never counts on a person to go.
fn fallen_mate(knowledge: &Knowledge) -> Option<Vec3> {
    let &Knowledge { snapshot, own, .. } = knowledge;
    let divers = || snapshot.figures.iter().filter_map(|figure| Some((figure, snapshot.tally(figure.player?))));
    let is_its_task = |place: &Vec3| {
        let mut helpers = divers().filter(|(diver, tally)| tally.is_bot && diver.health > 0.0 && diver.id != own.id);
        knowledge.can_walk_to(*place)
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
        let school = knowledge.content.component_of(shape.blueprint);
        school.is_some_and(School::hugs_floor)
    };
    let schools = knowledge.snapshot.cover.schools.iter().filter(hides_a_diver);
    let nearest = schools.map(|shape| (shape.distance(knowledge.eye()), shape)).min_by(|a, b| a.0.total_cmp(&b.0));
    nearest.filter(|&(distance, _)| distance < COVER_REACH).map(|(_, &shape)| shape)
}

/// The share of its reserves that is left, over all its weapons.
fn reserves(knowledge: &Knowledge, rules: &DiverRules) -> f32 {
    let ammo = knowledge.own.suit.ammo;
    let share = |slot: u8| f32::from(ammo[usize::from(slot)].reserve) / f32::from(rules.weapon(slot).reserve.max(1));
    (0..rules.slots()).map(share).sum::<f32>() / f32::from(rules.slots())
}

/// The nearest pickup that `is_wanted`, and that it can get to.
fn nearest_pickup(knowledge: &Knowledge, is_wanted: fn(&Pickup) -> bool) -> Option<Vec3> {
    let is_useful = |figure: &&Figure| {
        let pickup = knowledge.content.component_of(figure.blueprint);
        pickup.is_some_and(is_wanted) && knowledge.can_walk_to(figure.position)
    };
    knowledge.nearest(knowledge.snapshot.figures.iter().filter(is_useful).map(|figure| figure.position))
}
