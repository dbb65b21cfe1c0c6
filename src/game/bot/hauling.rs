//! How a bot plays a haul: it fetches the box, carries it from school to school, escorts a carrier, or cuts one off.

use glam::Vec3;
use hecs::Component;

use super::perception::BotPerception;
use super::plan::{MoveGoal, Objective, Plan, Priority, AMBUSH_RANGE};
use super::skill::SkillParams;
use super::stalking::{self, firing_spot};
use super::view::BotView;
use crate::engine::geometry::horizontal;
use crate::game::components::{Bait, Bell, Buttons, Lure, Role, Strongbox, Team};
use crate::game::messages::EntityState;
use crate::game::state::{HaulState, SchoolShape};
use crate::game::{ticks, TICK_SECONDS};

/// A bot within this many metres of a loose box takes it, whoever is shooting.
const GRAB_DISTANCE: f32 = 5.0;
/// A carrier goes this many metres out of its way for a school.
const DETOUR: f32 = 3.0;
/// Within this many metres of its bell, a carrier makes straight for it.
const HOME_STRETCH: f32 = 8.0;
/// A carrier passes below this share of health, to a mate within this many metres.
const PASS: (f32, f32) = (0.45, 12.0);
/// A carrier with no mate within this many metres drops the box to fight a rival who is as near.
const ALONE_DISTANCE: f32 = 18.0;
/// An escort keeps this many metres ahead of the carrier.
const ESCORT_LEAD: f32 = 7.0;
/// A lure for a carrier lands this many metres ahead of them.
const LURE_LEAD: f32 = 5.0;
/// How far a bot throws a lure, in metres.
const LURE_RANGE: f32 = 13.0;
/// How far above its mark a lure is aimed, in metres for each square metre of distance.
const LURE_DROP: f32 = 0.025;
/// The least time between two lures of one bot.
const LURE_SECONDS: f32 = 5.0;

#[derive(Default)]
pub struct Hauler {
    /// Where the bot last knew the box to be. While a rival has it out of sight, this creeps towards their bell.
    box_estimate: Option<Vec3>,
    next_lure_tick: u32,
}

impl Hauler {
    pub fn objective(
        &mut self,
        view: &BotView,
        state: HaulState,
        perception: &BotPerception,
        params: &SkillParams,
    ) -> Option<Objective> {
        let team = view.team()?;
        let (home, away) = (bell(view, team)?, bell(view, team.other())?);
        if view.own.state.role == Role::Carrier {
            return Some(Priority::Urgent.of(self.carry(view, home, perception, params)));
        }
        let carrier = state.carrier.and_then(|player| view.snapshot.diver(player));
        let loose = entities_with::<Strongbox>(view).next();
        let creep = view.content.diver.abilities.creep_speed * TICK_SECONDS;
        let guess =
            self.box_estimate.filter(|_| state.carrier.is_some()).map(|place| place.move_towards(away, creep * 0.85));
        self.box_estimate = carrier.or(loose).map(|entity| entity.position).or(guess);

        let is_at_hand = |loose: &&EntityState| view.distance(loose.position) < GRAB_DISTANCE;
        if let Some(loose) = loose.filter(is_at_hand).filter(|_| perception.enemy.is_none()) {
            return Some(Priority::Urgent.of(MoveGoal::Reach(loose.position)));
        }
        // The box will not wait, so only an ambush that is ready comes before it.
        let is_in_range = perception.enemy.is_some_and(|enemy| view.distance(enemy.position) < AMBUSH_RANGE);
        let ambush = stalking::fight_from_cover(view, perception).filter(|ambush| ambush.plan.lies_in_wait);
        if ambush.is_some() && is_in_range && params.uses_schools {
            return ambush;
        }
        let plan = match (carrier, loose, state.carrier) {
            (Some(mate), ..) if mate.team == Some(team) => self.escort(view, mate, home, params),
            (_, Some(loose), _) if view.can_walk_to(loose.position) => MoveGoal::Reach(loose.position).into(),
            (_, Some(loose), _) => MoveGoal::Reach(view.floor_under(loose.position)).into(),
            (_, _, Some(_)) => self.cut_off(view, away, carrier.is_some(), params),
            // The next box lands between the bells.
            _ => MoveGoal::StandAt(view.floor_under(home.midpoint(away))).into(),
        };
        let watch = plan.watch.or(perception.rival_position.map(|place| place + Vec3::Y));
        let action = plan.action.or(stalking::probe(view, perception).filter(|_| params.uses_schools));
        Some(Priority::Routine.of(Plan { watch, action, ..plan }))
    }

    fn carry(&mut self, view: &BotView, home: Vec3, perception: &BotPerception, params: &SkillParams) -> Plan {
        let (own, mut plan) = (view.own.body.position, Plan::from(MoveGoal::Reach(home)));
        if view.distance(home) < HOME_STRETCH {
            return plan;
        }
        let is_marked = view.snapshot.entity(view.own.id).is_some_and(|own| own.marked);
        if let Some(rival) = perception.enemy.filter(|enemy| enemy.player.is_some() && is_marked) {
            let is_fitter = |mate: &&EntityState| {
                view.distance(mate.position) < PASS.1
                    && mate.health > view.health_share() + 0.2
                    && view.level.solids.is_clear(view.eye(), mate.chest(view.content))
            };
            let receiver = view.mates().find(is_fitter).filter(|_| view.health_share() < PASS.0);
            let is_alone = view.mates().all(|mate| view.distance(mate.position) > ALONE_DISTANCE);
            let must_fight = is_alone && view.distance(rival.position) < ALONE_DISTANCE * 1.5;
            let drop = must_fight.then(|| (Buttons::RELOAD, view.eye() + view.own.body.aim()));
            plan.action = receiver.map(|mate| (Buttons::FIRE, mate.chest(view.content))).or(drop);
        }
        if !params.uses_schools {
            return plan;
        }
        // A school that is not coming along will soon be behind, so the next must be on its way by then.
        let onward = horizontal(home - own).normalize_or_zero();
        if view.school_near(-1.0, view.eye() + onward * 1.5).is_none() {
            plan.action = plan.action.or(self.lure_ahead(view, own, home));
        }
        if view.school_near(0.0, view.eye()).is_some() {
            return plan;
        }
        let detour = |school: &SchoolShape| {
            let spot = firing_spot(view, school);
            (view.distance(spot) + spot.distance(home) - view.distance(home), spot)
        };
        let near = view.low_schools().filter(|school| school.is_within(DETOUR * 2.0, view.eye())).map(detour);
        if let Some((_, spot)) = near.filter(|&(extra, _)| extra < DETOUR).min_by(|a, b| a.0.total_cmp(&b.0)) {
            plan.goal = MoveGoal::Reach(spot);
        }
        plan
    }

    /// A lure on the way from `carrier` to `home`.
    fn lure_ahead(&mut self, view: &BotView, carrier: Vec3, home: Vec3) -> Option<(Buttons, Vec3)> {
        self.lure_to(view, view.floor_under(carrier + horizontal(home - carrier).normalize_or_zero() * LURE_LEAD))
    }

    /// The throw that lands a lure at `spot`, if the bot has one and is in range, and none is there already.
    fn lure_to(&mut self, view: &BotView, spot: Vec3) -> Option<(Buttons, Vec3)> {
        if view.own.state.held_buttons.contains(Buttons::LURE) {
            self.next_lure_tick = view.snapshot.tick.saturating_add(ticks(LURE_SECONDS));
        }
        let mut lures = entities_with::<Lure>(view).chain(entities_with::<Bait>(view));
        let is_needed = lures.all(|lure| lure.position.distance(spot) > LURE_LEAD);
        let can_throw = view.own.state.lures > 0 && view.snapshot.tick >= self.next_lure_tick;
        // A lure sinks as it flies, so a longer throw is aimed higher.
        let distance = view.distance(spot);
        let aim = spot + Vec3::Y * distance * distance * LURE_DROP;
        (is_needed && can_throw && distance < LURE_RANGE).then_some((Buttons::LURE, aim))
    }

    /// Goes with a mate who carries: inside their school if they have one, and otherwise ahead, to lure one.
    fn escort(&mut self, view: &BotView, carrier: &EntityState, home: Vec3, params: &SkillParams) -> Plan {
        let onward = horizontal(home - carrier.position).normalize_or_zero();
        let flank = onward.cross(Vec3::Y) * if view.own.id.is_multiple_of(2) { 1.0 } else { -1.0 };
        let ahead = view.floor_under(carrier.position + onward * ESCORT_LEAD * 0.6 + flank * 4.0);
        if !params.uses_schools {
            return MoveGoal::StandAt(ahead).into();
        }
        match view.school_near(0.0, carrier.chest(view.content)) {
            Some(school) => {
                let goal = MoveGoal::Sneak(view.floor_under(carrier.position + flank * 0.8));
                Plan { lies_in_wait: school.is_within(0.0, view.eye()), ..goal.into() }
            }
            None => Plan { action: self.lure_ahead(view, carrier.position, home), ..MoveGoal::Sneak(ahead).into() },
        }
    }

    /// Makes for a rival carrier, or for where they must be by now, and shoots into the school that is there.
    fn cut_off(&self, view: &BotView, their_bell: Vec3, is_known: bool, params: &SkillParams) -> Plan {
        let estimate = self.box_estimate.unwrap_or(their_bell);
        let lead = (view.distance(estimate) * 0.35).min(12.0);
        let mut plan = Plan::from(MoveGoal::Reach(view.floor_under(estimate.move_towards(their_bell, lead))));
        if let Some(school) = view.school_near(5.0, estimate).filter(|_| params.uses_schools && !is_known) {
            let head = school.spine[0].midpoint(school.spine[1]);
            let has_shot = view.distance(head) < 20.0 && view.level.solids.is_clear(view.eye(), head);
            (plan.watch, plan.action) = (Some(head), has_shot.then_some((Buttons::FIRE, head)));
        }
        plan
    }
}

fn bell(view: &BotView, team: Team) -> Option<Vec3> {
    entities_with::<Bell>(view).find(|bell| bell.team == Some(team)).map(|bell| bell.position)
}

fn entities_with<'a, T: Component>(view: &'a BotView) -> impl Iterator<Item = &'a EntityState> {
    view.snapshot.entities.iter().filter(|entity| view.content.component_of::<T>(entity.blueprint).is_some())
}
