//! Stalking: how a bot fights other divers from the schools. It moves from one to the next, and opens fire unseen.

use glam::Vec3;

use super::perception::BotPerception;
use super::plan::{MoveGoal, Objective, Plan, Priority};
use super::view::BotView;
use crate::engine::random::Random;
use crate::game::components::Buttons;
use crate::game::state::SchoolShape;
use crate::game::{ticks, TICK_SECONDS};

/// A bot leaves a school after this long with nobody to shoot, or once its exposure passes this percentage.
const PATIENCE: (f32, u8) = (18.0, 35);
/// A bot likes to wait this many metres from where it expects a rival.
const AMBUSH_DISTANCE: f32 = 16.0;
/// In a fight, a bot makes for a school that is within this many metres.
const COVER_DASH: f32 = 4.0;
/// A bot fires into a school for this long after a rival has vanished there.
const PROBE_SECONDS: f32 = 1.2;
/// What a metre from the ideal ambush, and a metre from the middle of the level, cost a school, in metres of walking.
const PLACEMENT_WEIGHTS: (f32, f32) = (0.6, 0.4);

#[derive(Default)]
pub struct Stalker {
    /// The id of the school that the bot is in or is going to, and of the one that it has just left.
    school: Option<u32>,
    left: Option<u32>,
    waited_seconds: f32,
    next_choice_tick: u32,
}

impl Stalker {
    /// `None` if the fish are of no use now.
    pub fn objective(&mut self, view: &BotView, perception: &BotPerception, random: &mut Random) -> Option<Objective> {
        if view.snapshot.match_state.mode.reveals_rivals() {
            return None;
        }
        if let Some(objective) = fight_from_cover(view, perception) {
            return Some(objective);
        }
        let is_impatient = self.waited_seconds > PATIENCE.0 || view.own.state.exposure_percent > PATIENCE.1;
        if is_impatient && self.waited_seconds > 0.0 {
            (self.left, self.school, self.waited_seconds) = (self.school, None, 0.0);
        }
        if self.school.is_none() || (self.waited_seconds == 0.0 && view.snapshot.tick >= self.next_choice_tick) {
            self.school = self.choose_school(view, perception.rival_position, random);
            self.next_choice_tick = view.snapshot.tick.saturating_add(ticks(2.0));
        }
        let school = view.snapshot.cover.schools.iter().find(|school| Some(school.id) == self.school)?;
        let is_inside = school.is_within(0.0, view.eye());
        self.waited_seconds += TICK_SECONDS * f32::from(is_inside);
        let watch = perception.rival_position.map(|place| place + Vec3::Y);
        let goal = MoveGoal::Sneak(firing_spot(view, school));
        let plan = Plan { watch, action: probe(view, perception), lies_in_wait: is_inside, ..goal.into() };
        Some(Priority::Routine.of(plan))
    }

    /// A school that is near, and is well placed for a shot at `rival`, or else towards the middle of the level.
    fn choose_school(&self, view: &BotView, rival: Option<Vec3>, random: &mut Random) -> Option<u32> {
        let rated = view.low_schools().filter(|school| Some(school.id) != self.left).map(|school| {
            let centre = school.centre();
            let placement = match rival {
                Some(rival) => (centre.distance(rival) - AMBUSH_DISTANCE).abs() * PLACEMENT_WEIGHTS.0,
                None => centre.length() * PLACEMENT_WEIGHTS.1,
            };
            let novelty = if Some(school.id) == self.school { 0.0 } else { 4.0 + random.unit() * 6.0 };
            (school.distance(view.eye()) + placement + novelty, school.id)
        });
        rated.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
    }
}

/// With a rival in sight and a school at hand, the plan to shoot from inside it.
pub fn fight_from_cover(view: &BotView, perception: &BotPerception) -> Option<Objective> {
    let rival = perception.enemy.filter(|enemy| enemy.player.is_some())?;
    let school = view.school_near(COVER_DASH, view.eye()).filter(|school| !school.is_within(0.0, rival.position))?;
    // Once the shooting has begun, a diver who creeps is an easy target.
    let is_shown = view.snapshot.entity(view.own.id).is_some_and(|own| own.revealed);
    let is_reloading = view.own.state.reload_left > 0.0;
    let is_hidden = school.is_within(0.0, view.eye());
    if (is_shown || !is_hidden) && !is_reloading {
        return None;
    }
    let goal = MoveGoal::Sneak(firing_spot(view, school));
    Some(Priority::Pressing.of(Plan { lies_in_wait: is_hidden && !is_shown, ..goal.into() }))
}

/// A shot into the school in which a rival has just vanished, to hit them or to open a hole.
pub fn probe(view: &BotView, perception: &BotPerception) -> Option<(Buttons, Vec3)> {
    let is_fresh = perception.enemy.is_none() && perception.seconds_since_rival < PROBE_SECONDS;
    let chest = view.content.diver.frame.chest_above(perception.rival_position.filter(|_| is_fresh)?);
    let is_worth_it = view.distance(chest) < 30.0
        && view.school_near(0.0, chest).is_some()
        && view.school_near(0.0, view.eye()).is_none()
        && view.level.solids.is_clear(view.eye(), chest);
    is_worth_it.then_some((Buttons::FIRE, chest))
}

/// The place in a school that hides a diver from every side, and from which they see out to both flanks.
pub fn firing_spot(view: &BotView, school: &SchoolShape) -> Vec3 {
    let on_axis = school.capsules().map(|capsule| capsule.nearest_on_axis(view.eye()));
    let nearest = on_axis.min_by(|a, b| a.distance_squared(view.eye()).total_cmp(&b.distance_squared(view.eye())));
    // Making a little for the leader keeps the bot from falling out of the tail.
    let nearest = nearest.unwrap_or(school.spine[0]);
    view.floor_under(nearest + (school.spine[0] - nearest).clamp_length_max(1.2))
}
