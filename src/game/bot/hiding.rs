//! How a bot hides in a hunt: it travels with a school, slips round a hunter who comes in, and bolts once it is seen.

use glam::Vec3;

use super::perception::BotPerception;
use super::plan::{MoveGoal, Plan};
use super::view::BotView;
use crate::engine::geometry::{direction, horizontal};
use crate::engine::random::Random;
use crate::game::components::{Bait, Buttons, Lure, Pickup};
use crate::game::rules::visibility::is_discernible;
use crate::game::state::SchoolShape;
use crate::game::ticks;

/// A hider keeps the fish between itself and a hunter who is within this many metres.
const WARY_DISTANCE: f32 = 16.0;
/// A hider bolts from a hunter who can see it from within this many metres.
const FLIGHT_DISTANCE: f32 = 14.0;
/// A hider keeps this optical depth of fish between itself and the open water.
const HIDING_DEPTH: f32 = 1.4;
/// How long a hider runs before it looks for a place to hide again.
const FLIGHT_SECONDS: f32 = 1.5;
/// A hider dashes for a pearl within this many metres, if it has known of no hunter for this many seconds.
const PEARL_DASH: (f32, f32) = (11.0, 5.0);
/// A hider throws a lure once its exposure passes this percentage, if its school is still this many metres away.
const LURE_NEED: (u8, f32) = (40, 9.0);
/// A hider has time to cross its school while a hunter is at least this many metres away.
const CROSSING_DISTANCE: f32 = 7.0;

#[derive(Default)]
pub struct Hider {
    /// The id of the school that the bot is in or is going to.
    school: Option<u32>,
    pearl: Option<u32>,
    /// The tick until which the bot is in flight.
    flees_until: u32,
}

impl Hider {
    pub fn plan(&mut self, view: &BotView, perception: &BotPerception, random: &mut Random) -> Plan {
        let (tick, state) = (view.snapshot.tick, &view.own.state);
        let hunter =
            perception.rival_position.or(perception.enemy.filter(|it| it.player.is_some()).map(|it| it.position));
        let is_spotted = is_spotted(view, perception);
        if self.school.is_none() || (is_spotted && tick >= self.flees_until) {
            self.school = choose_school(view, hunter, self.school.filter(|_| is_spotted), random);
            self.pearl = None;
        }
        if is_spotted && tick >= self.flees_until {
            self.flees_until = tick.saturating_add(ticks(FLIGHT_SECONDS));
        }
        let is_fleeing = tick < self.flees_until;
        let around = view.school_near(0.0, view.eye());
        let is_safe =
            |school: &&SchoolShape| !is_fleeing && hunter.is_none_or(|it| school.distance(it) > FLIGHT_DISTANCE);
        self.school = around.filter(is_safe).map(|school| school.id).or(self.school);
        let Some(school) = view.snapshot.cover.schools.iter().find(|school| Some(school.id) == self.school) else {
            return MoveGoal::Roam.into();
        };
        let watch = hunter.map(|place| place + Vec3::Y);
        if let Some(pearl) = self.pearl_to_fetch(view, perception, around.is_some()) {
            return MoveGoal::Sneak(pearl).into();
        }

        let gap = school.distance(view.eye());
        let spot = hiding_spot(view, school, hunter);
        let needs_lure = state.exposure_percent > LURE_NEED.0 && gap > LURE_NEED.1 && !is_fleeing && state.lures > 0;
        if let Some(lure) = nearby_lure(view).filter(|_| gap > LURE_NEED.1 && !is_fleeing) {
            return Plan { watch, ..MoveGoal::StandAt(lure).into() };
        }
        Plan {
            creeps: false,
            goal: if is_fleeing { MoveGoal::Reach(spot) } else { MoveGoal::Sneak(spot) },
            watch,
            action: needs_lure.then(|| (Buttons::LURE, view.own.body.position + horizontal(view.own.body.aim()) * 2.0)),
            boosts: is_fleeing && is_spotted && gap > 4.0,
            lies_in_wait: false,
        }
    }

    fn pearl_to_fetch(&mut self, view: &BotView, perception: &BotPerception, is_among_fish: bool) -> Option<Vec3> {
        let is_calm = perception.seconds_since_rival > PEARL_DASH.1;
        if is_calm && is_among_fish && self.pearl.is_none() && view.own.state.exposure_percent == 0 {
            let mut near = view.snapshot.entities.iter().filter(|it| view.distance(it.position) < PEARL_DASH.0);
            let is_pearl = |blueprint| view.content.component_of::<Pickup>(blueprint).is_some_and(|it| it.points > 0);
            self.pearl = near.find(|it| is_pearl(it.blueprint) && view.can_walk_to(it.position)).map(|it| it.id);
        }
        let pearl = self.pearl.and_then(|id| view.snapshot.entity(id));
        let pearl = pearl.filter(|_| is_calm && view.own.state.exposure_percent < 60);
        self.pearl = pearl.map(|pearl| pearl.id);
        pearl.map(|pearl| pearl.position)
    }
}

/// Whether a hunter whom the bot has had time to notice is near, faces it and can make it out.
fn is_spotted(view: &BotView, perception: &BotPerception) -> bool {
    let Some(hunter) = perception.enemy.filter(|it| it.player.is_some() && perception.seconds_on_enemy > 0.25) else {
        return false;
    };
    let (eye, chest) =
        (hunter.position + Vec3::Y * view.content.diver.frame.eye, view.own.body.chest(&view.content.diver.frame));
    let is_marked = view.snapshot.entity(view.own.id).is_some_and(|own| own.marked);
    let is_facing = direction(hunter.yaw, 0.0).dot(horizontal(chest - eye).normalize_or_zero()) > 0.5;
    view.distance(hunter.position) < FLIGHT_DISTANCE
        && is_facing
        && is_discernible(&view.snapshot.cover, eye, chest, is_marked)
}

/// A school that is near, away from `hunter` and without other hiders in it, and is not `shunned`.
fn choose_school(view: &BotView, hunter: Option<Vec3>, shunned: Option<u32>, random: &mut Random) -> Option<u32> {
    let rated = view.low_schools().map(|school| {
        let gap = school.distance(view.eye());
        let danger = hunter.map_or(0.0, |hunter| (gap + WARY_DISTANCE - school.distance(hunter)).max(0.0) * 2.0);
        let crowd = view.mates().filter(|mate| school.is_within(3.0, mate.position)).count() as f32 * 10.0;
        let shun = if Some(school.id) == shunned { 100.0 } else { 0.0 };
        (gap + danger + crowd + shun + random.unit() * 8.0, school.id)
    });
    rated.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
}

/// A place on one flank of the school, which a hunter who walks through its middle passes by, and from which the bot
/// sees out. It is the flank that the bot is on, unless a hunter is coming from that side and there is time to cross.
fn hiding_spot(view: &BotView, school: &SchoolShape, hunter: Option<Vec3>) -> Vec3 {
    let (middle, flank) = (school.spine[1].midpoint(school.spine[2]), school.flank());
    let own_side = (view.eye() - middle).dot(flank).signum();
    let is_in_the_way = |hunter: Vec3| {
        (hunter - middle).dot(flank) * own_side > school.radius * 0.3
            && (CROSSING_DISTANCE..WARY_DISTANCE).contains(&view.distance(hunter))
    };
    let side = if hunter.is_some_and(is_in_the_way) { -own_side } else { own_side };
    view.floor_under(middle + flank * side * (school.radius - HIDING_DEPTH / school.density.max(0.7)).max(0.0))
}

/// A lure near the bot, to which a school should come.
fn nearby_lure(view: &BotView) -> Option<Vec3> {
    let is_lure = |blueprint| {
        view.content.component_of::<Lure>(blueprint).is_some() || view.content.component_of::<Bait>(blueprint).is_some()
    };
    let lures = view.snapshot.entities.iter().filter(|entity| is_lure(entity.blueprint));
    lures.map(|lure| lure.position).find(|&place| view.distance(place) < LURE_NEED.1)
}
