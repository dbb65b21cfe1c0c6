//! A bot's tactics: a utility AI that chooses what is most worth doing now.

use glam::Vec3;

use super::perception::BotPerception;
use super::plan::{MoveGoal, Objective, Plan, Priority};
use super::radar::stirring_ball;
use super::skill::SkillParams;
use super::upgrade_use::fighting_distance;
use super::view::BotView;
use crate::engine::ai::ResponseCurve::{self, Linear, Smooth};
use crate::engine::ai::{Consideration, Reasoner, ReasonerState, SelectionRule};
use crate::engine::geometry::{direction, turn_towards, yaw_of};
use crate::game::components::{Buttons, DiverRules, Frame, HitZone, Pickup, Stance};
use crate::game::messages::EntityState;
use crate::game::state::SchoolShape;
use crate::game::tools::Inspection;
use crate::game::TICK_SECONDS;

/// Below this share of health, a bot throws a lure to hide by.
const LOW_HEALTH: f32 = 0.35;
/// A threat nearer than this many metres leaves no time to throw a lure for cover.
const CLOSE_THREAT_DISTANCE: f32 = 14.0;
/// A bot goes at most this many metres to hide in a school.
const COVER_REACH: f32 = 13.0;
/// A bot rejoins a human teammate who is further away than this, in metres.
const ESCORT_DISTANCE: f32 = 12.0;
/// A bot looks for pickups once in this many ticks.
const SUPPLY_TICKS: u32 = 12;
/// In a haul, a bot goes at most this many metres for health, and twice as far for ammunition.
const HURRIED_SUPPLY_REACH: f32 = 12.0;
/// A bot flanks armour at this many metres from it: clear of a slam, and near enough to outrun its turn.
const FLANK_DISTANCE: f32 = 4.5;

/// The actions that the utility AI chooses between.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Tactic {
    /// Do what the mode asks.
    Objective,
    Rescue,
    Hide,
    Heal,
    Rearm,
    Fight,
    BreakCrate,
    Pursue,
    Roam,
}

/// The inputs to the utility AI. A distance is in metres, and infinite if there is nothing to measure to.
#[derive(Clone, Copy, Debug)]
enum TacticInput {
    /// The share of health that is left.
    Health,
    /// The share of reserve ammunition that is left.
    Ammo,
    ThreatDistance,
    CoverDistance,
    HealthDistance,
    AmmoDistance,
    /// This input and those below are 1 if true, and 0 if not.
    Threatened,
    MateIsDown,
    ReloadsBeforeRival,
    SeesCrate,
    HasObjective(Priority),
    HasPursuitTarget,
}

/// One input, and the curve that turns it into a score from 0 to 1.
type Appraisal = (TacticInput, ResponseCurve);

const NO_CLOSE_THREAT: Appraisal = (TacticInput::ThreatDistance, Smooth(4.0, 9.0));
const COVER_IS_NEAR: Appraisal = (TacticInput::CoverDistance, Linear(COVER_REACH, 7.0));
const BADLY_HURT: Appraisal = (TacticInput::Health, Smooth(0.5, 0.2));
const NEEDS_HEALTH: Appraisal = (TacticInput::Health, Linear(0.85, 0.15));
const NEEDS_AMMO: Appraisal = (TacticInput::Ammo, Linear(0.8, 0.05));
/// Supplies across the level are worth half as much as those at hand.
const SUPPLY_DISTANCE_CURVE: ResponseCurve = Linear(160.0, 0.0);

/// The appraisal of an input that is true or false.
const fn when(input: TacticInput) -> Appraisal {
    (input, ResponseCurve::IDENTITY)
}

const fn option(
    action: Tactic,
    weight: f32,
    appraisals: &'static [Appraisal],
) -> Consideration<'static, Tactic, TacticInput> {
    Consideration { action, weight, appraisals }
}

const REASONER: Reasoner<Tactic, TacticInput, 12> = Reasoner {
    considerations: [
        option(Tactic::Objective, 3.0, &[when(TacticInput::HasObjective(Priority::Urgent))]),
        option(Tactic::Rescue, 1.2, &[when(TacticInput::MateIsDown), NO_CLOSE_THREAT]),
        option(Tactic::Hide, 1.0, &[when(TacticInput::Threatened), BADLY_HURT, NO_CLOSE_THREAT, COVER_IS_NEAR]),
        option(Tactic::Hide, 0.9, &[when(TacticInput::ReloadsBeforeRival), NO_CLOSE_THREAT, COVER_IS_NEAR]),
        option(Tactic::Heal, 0.95, &[NEEDS_HEALTH, (TacticInput::HealthDistance, SUPPLY_DISTANCE_CURVE)]),
        option(Tactic::Rearm, 0.95, &[NEEDS_AMMO, (TacticInput::AmmoDistance, SUPPLY_DISTANCE_CURVE)]),
        option(Tactic::Objective, 0.65, &[when(TacticInput::HasObjective(Priority::Pressing))]),
        option(Tactic::Fight, 0.5, &[when(TacticInput::Threatened)]),
        option(Tactic::Objective, 0.24, &[when(TacticInput::HasObjective(Priority::Routine))]),
        option(Tactic::BreakCrate, 0.3, &[when(TacticInput::SeesCrate)]),
        option(Tactic::Pursue, 0.12, &[when(TacticInput::HasPursuitTarget)]),
        option(Tactic::Roam, 0.05, &[]),
    ],
    selection: SelectionRule::Highest,
    hysteresis: 0.2,
    commit_seconds: 0.6,
};

#[derive(Default)]
pub struct Tactics {
    reasoner: ReasonerState<12>,
    /// The nearest reachable pickups of each kind, as of the last search.
    health_pickup: Option<Vec3>,
    ammo_pickup: Option<Vec3>,
    /// The tick of the next search for pickups.
    next_supply_tick: u32,
}

impl Tactics {
    pub fn describe(&self, inspection: &mut Inspection) {
        inspection.add_options(&REASONER, &self.reasoner);
    }

    /// Scores each tactic by utility, and returns the plan of the best.
    pub fn choose(
        &mut self,
        view: &BotView,
        rules: &DiverRules,
        perception: &BotPerception,
        params: &SkillParams,
        objective: Option<Objective>,
    ) -> Plan {
        let (position, match_state) = (view.own.body.position, view.snapshot.match_state);
        // Searching the pickups is the costliest part of a bot's tick, and they seldom change.
        if view.snapshot.tick >= self.next_supply_tick {
            self.next_supply_tick = view.snapshot.tick.saturating_add(SUPPLY_TICKS);
            // A long way round for supplies would hand the strongbox to the other team.
            let reach = if match_state.mode.haul().is_some() { HURRIED_SUPPLY_REACH } else { f32::MAX };
            self.health_pickup = nearest_pickup(view, reach, |pickup| pickup.health > 0.0);
            self.ammo_pickup = nearest_pickup(view, reach * 2.0, |pickup| pickup.ammo > 0.0);
        }
        let threat = perception.threat(view);
        let cover = || nearest_cover(view).filter(|_| params.uses_schools && !match_state.mode.reveals_rivals());
        let straggler = view.snapshot.straggler();
        let pursuit_target = || {
            let machine = straggler.map(|machine| view.floor_under(machine.position));
            machine.or(perception.rival_position).or_else(|| distant_teammate(view))
        };
        let distance = |place: Option<Vec3>| place.map_or(f32::INFINITY, |place| place.distance(position));
        let tactic = REASONER.choose(&mut self.reasoner, TICK_SECONDS, |input| match input {
            TacticInput::Health => view.health_share(),
            TacticInput::Ammo => reserve_share(view, rules),
            TacticInput::ThreatDistance => distance(threat.map(|enemy| enemy.position)),
            TacticInput::CoverDistance => cover().map_or(f32::INFINITY, |school| school.distance(view.eye())),
            TacticInput::HealthDistance => distance(self.health_pickup),
            TacticInput::AmmoDistance => distance(self.ammo_pickup),
            TacticInput::Threatened => threat.is_some().into(),
            TacticInput::MateIsDown => fallen_mate(view).is_some().into(),
            TacticInput::ReloadsBeforeRival => {
                (match_state.properties().is_versus() && view.own.state.reload_left > 0.0 && threat.is_some()).into()
            }
            TacticInput::SeesCrate => (perception.enemy.is_some() && threat.is_none()).into(),
            TacticInput::HasObjective(priority) => objective.is_some_and(|it| it.priority == priority).into(),
            TacticInput::HasPursuitTarget => pursuit_target().is_some().into(),
        });
        if let Some((Tactic::Objective, objective)) = tactic.zip(objective) {
            return objective.plan;
        }
        if let Some(plan) =
            straggler.filter(|_| tactic == Some(Tactic::Pursue)).and_then(|it| shoot_at_marker(view, rules, it))
        {
            return plan;
        }
        let goal = tactic.and_then(|tactic| match tactic {
            Tactic::Rescue => fallen_mate(view).map(MoveGoal::StandAt),
            Tactic::Hide => cover().map(MoveGoal::Hide),
            Tactic::Heal => self.health_pickup.map(MoveGoal::Reach),
            Tactic::Rearm => self.ammo_pickup.map(MoveGoal::Reach),
            Tactic::Fight => threat.map(|enemy| {
                let is_armoured = params.knows_machines && perception.aim_point.is_none();
                is_armoured
                    .then(|| flank_position(view, enemy))
                    .flatten()
                    .map_or(MoveGoal::Circle(enemy.position, fighting_distance(&rules.perks)), MoveGoal::Reach)
            }),
            Tactic::BreakCrate => perception.enemy.map(|target| MoveGoal::Approach(target.position)),
            Tactic::Pursue => pursuit_target().map(MoveGoal::Reach),
            Tactic::Objective | Tactic::Roam => None,
        });
        // A ball of fish with a wake holds a cloaked machine, and a shot flushes it out.
        let flush = params.knows_machines.then(|| stirring_ball(view)).flatten().map(|point| (Buttons::FIRE, point));
        Plan { action: flush, ..goal.unwrap_or(MoveGoal::Roam).into() }
    }
}

/// The plan to circle a marked machine and fire at its marker, if it is near and no rock is in the way. It may be
/// overhead, or behind fish.
fn shoot_at_marker(view: &BotView, rules: &DiverRules, machine: &EntityState) -> Option<Plan> {
    let (chest, distances) = (machine.chest(view.content), fighting_distance(&rules.perks));
    (view.distance(chest) < distances.1 && view.level.solids.is_clear(view.eye(), chest))
        .then(|| Plan { action: Some((Buttons::FIRE, chest)), ..MoveGoal::Circle(machine.position, distances).into() })
}

/// A place a little further round an enemy, on the short way to its weak point.
fn flank_position(view: &BotView, enemy: &EntityState) -> Option<Vec3> {
    let (_, weak) = enemy.target(view.content)?.hitboxes().find(|&(zone, _)| zone == HitZone::Weak)?;
    let radius = view.content.component_of::<Frame>(enemy.blueprint)?.radius;
    let bearing = yaw_of(view.own.body.position - enemy.position);
    let further = turn_towards(bearing, yaw_of(weak.from - enemy.position), 0.7);
    Some(enemy.position + direction(further, 0.0) * (radius + FLANK_DISTANCE))
}

/// Whether the bot should throw a lure for cover: when it is hurt, under fire from afar, and has no school nearby.
pub fn wants_lure(view: &BotView, perception: &BotPerception) -> bool {
    let is_afar = |enemy: &EntityState| enemy.position.distance(view.own.body.position) > CLOSE_THREAT_DISTANCE;
    view.health_share() < LOW_HEALTH && perception.threat(view).is_some_and(is_afar) && nearest_cover(view).is_none()
}

/// The nearest reachable fallen teammate to whom no other bot is nearer. A bot never counts on a person to go.
fn fallen_mate(view: &BotView) -> Option<Vec3> {
    let &BotView { snapshot, own, .. } = view;
    if !snapshot.match_state.properties().is_cooperative() {
        return None;
    }
    let divers = || snapshot.entities.iter().filter_map(|entity| Some((entity, snapshot.player_state(entity.player?))));
    let is_its_task = |place: &Vec3| {
        let mut helpers =
            divers().filter(|(diver, player_state)| player_state.is_bot && diver.health > 0.0 && diver.id != own.id);
        view.can_walk_to(*place)
            && helpers.all(|(helper, _)| helper.position.distance(*place) >= own.body.position.distance(*place))
    };
    let fallen = divers().filter(|(diver, _)| diver.stance == Stance::Dead);
    view.nearest(fallen.map(|(diver, _)| diver.position).filter(is_its_task))
}

/// In a cooperative mode, the position of the nearest human player, if they are beyond `ESCORT_DISTANCE`.
fn distant_teammate(view: &BotView) -> Option<Vec3> {
    let &BotView { snapshot, own, .. } = view;
    let is_person = |entity: &&EntityState| entity.player.is_some_and(|player| !snapshot.player_state(player).is_bot);
    let people = snapshot.entities.iter().filter(is_person).filter(|entity| entity.id != own.id && entity.health > 0.0);
    let nearest = view.nearest(people.map(|person| person.position))?;
    (snapshot.match_state.properties().is_cooperative() && nearest.distance(own.body.position) > ESCORT_DISTANCE)
        .then_some(nearest)
}

/// The nearest school that hugs the floor, if one is within `COVER_REACH`.
fn nearest_cover(view: &BotView) -> Option<SchoolShape> {
    view.school_near(COVER_REACH, view.eye()).copied()
}

/// The share of reserve ammunition that is left, averaged over the bot's weapons.
fn reserve_share(view: &BotView, rules: &DiverRules) -> f32 {
    let ammo = view.own.state.ammo;
    let share = |slot: u8| f32::from(ammo[usize::from(slot)].reserve) / f32::from(rules.weapon(slot).reserve.max(1));
    (0..rules.slots()).map(share).sum::<f32>() / f32::from(rules.slots())
}

/// The nearest reachable pickup within `reach` metres that `is_wanted`.
fn nearest_pickup(view: &BotView, reach: f32, is_wanted: fn(&Pickup) -> bool) -> Option<Vec3> {
    let mut nearest: Option<(f32, Vec3)> = None;
    for entity in &view.snapshot.entities {
        let distance = entity.position.distance(view.own.body.position);
        if distance < nearest.map_or(reach, |(to_beat, _)| to_beat)
            && view.content.component_of(entity.blueprint).is_some_and(is_wanted)
            && (reach == f32::MAX || !view.level.is_raised(entity.position))
            && view.can_walk_to(entity.position)
        {
            nearest = Some((distance, entity.position));
        }
    }
    nearest.map(|(_, place)| place)
}
