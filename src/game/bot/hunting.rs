//! How a bot hunts: it follows bubbles and flashes, and otherwise searches the schools in turn, with the pulse and on
//! foot.

use glam::Vec3;

use super::perception::{BotPerception, SIGHT};
use super::plan::{MoveGoal, Plan};
use super::view::BotView;
use crate::engine::random::Random;
use crate::game::components::{Buttons, SPINE_POINTS};
use crate::game::rules::visibility::VISIBLE_TRANSPARENCY;
use crate::game::state::SchoolShape;
use crate::game::{ticks, TICK_SECONDS};

/// A hunter sends its pulse at a school whose edge is within this many metres.
const PULSE_DISTANCE: f32 = 8.0;
/// A hunter keeps this many shells for a hider who shows.
const SHELLS_KEPT: u16 = 2;
/// A school that has just been searched counts as this many metres further away, fading over this many seconds.
const SEARCHED_COST: (f32, f32) = (150.0, 120.0);
/// A hunter gives a school up after this many seconds of going to it and searching it.
const SEARCH_SECONDS: f32 = 25.0;
/// A hunter has searched one end of a school from within this many metres.
const SEARCH_REACH: f32 = 2.5;
/// A hunter boosts after a hider who is further than this many metres.
const CHASE_BOOST_DISTANCE: f32 = 9.0;
/// A hunter walks through a school up to this share of its radius from the spine.
const WIDEST_LANE: f32 = 0.6;

#[derive(Default)]
pub struct Hunter {
    search: Option<Search>,
    /// Each school that the bot has searched, by id, and the tick at which it finished.
    searched: Vec<(u32, u32)>,
}

/// A walk through one school from end to end.
#[derive(Clone, Copy)]
struct Search {
    school: u32,
    /// The index of the point of the spine to walk to.
    point: usize,
    /// How far to the right of the spine to walk, as a share of the radius.
    lane: f32,
    is_inside: bool,
    until: u32,
}

impl Hunter {
    pub fn plan(&mut self, view: &BotView, perception: &BotPerception, random: &mut Random) -> Plan {
        if let Some(hider) = perception.enemy.filter(|enemy| enemy.player.is_some()) {
            self.search = None;
            return Plan {
                boosts: view.distance(hider.position) > CHASE_BOOST_DISTANCE,
                ..MoveGoal::Reach(hider.position).into()
            };
        }
        if let Some(trace) = perception.rival_position {
            // The trail ends in the nearest school, which is the next to search.
            self.search = view.school_near(4.0, trace).map(|school| Search::of(view, school, 0.0));
            let is_covered = view.distance(trace) < PULSE_DISTANCE * 1.5 && self.search.is_some();
            let action = is_covered.then(|| look_into(view, trace + Vec3::Y)).flatten();
            return Plan { action, ..MoveGoal::Reach(trace).into() };
        }
        let search = self.search.or_else(|| {
            self.choose_school(view, random).map(|school| Search::of(view, school, random.signed() * WIDEST_LANE))
        });
        let school = search.and_then(|search| view.snapshot.cover.schools.iter().find(|it| it.id == search.school));
        let Some((mut search, school)) = search.zip(school) else { return MoveGoal::Roam.into() };

        let place = view.floor_under(school.spine[search.point] + school.flank() * school.radius * search.lane);
        let has_arrived = view.distance(place) < SEARCH_REACH;
        let is_done =
            (has_arrived && search.is_inside) || is_seen_through(view, school) || view.snapshot.tick > search.until;
        if has_arrived {
            (search.point, search.is_inside) = (SPINE_POINTS - 1 - search.point, true);
        }
        self.search = Some(search).filter(|_| !is_done);
        if is_done {
            self.searched.retain(|&(id, _)| id != school.id);
            self.searched.push((school.id, view.snapshot.tick));
        }
        let is_ahead =
            school.is_within(PULSE_DISTANCE, view.eye()) && view.level.solids.is_clear(view.eye(), school.centre());
        let action = is_ahead.then(|| look_into(view, school.centre())).flatten();
        Plan {
            action,
            watch: is_ahead.then(|| school.centre()).filter(|_| !search.is_inside),
            ..MoveGoal::Reach(place).into()
        }
    }

    /// A school that is near, has not been searched lately, and has no other hunter at it.
    fn choose_school<'a>(&self, view: &'a BotView, random: &mut Random) -> Option<&'a SchoolShape> {
        let rated = view.low_schools().map(|school| {
            let searched = self.searched.iter().find(|&&(id, _)| id == school.id);
            let age =
                searched.map_or(f32::MAX, |&(_, tick)| view.snapshot.tick.saturating_sub(tick) as f32 * TICK_SECONDS);
            let staleness = SEARCHED_COST.0 * (1.0 - age / SEARCHED_COST.1).max(0.0);
            let crowd = view.mates().filter(|mate| school.is_within(12.0, mate.position)).count() as f32 * 30.0;
            (school.distance(view.eye()) + staleness + crowd + random.unit() * 12.0, school)
        });
        rated.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, school)| school)
    }
}

/// Whether a school is in plain view, and so thin that anybody in it would show.
fn is_seen_through(view: &BotView, school: &SchoolShape) -> bool {
    libm::expf(-school.density * school.radius) > VISIBLE_TRANSPARENCY
        && view.distance(school.centre()) < SIGHT.0 * 0.7
        && view.level.solids.is_clear(view.eye(), school.centre())
}

/// The pulse at `point`, or else a guess with a shell that the bot can spare.
fn look_into(view: &BotView, point: Vec3) -> Option<(Buttons, Vec3)> {
    let state = &view.own.state;
    let can_spare = state.ammo_in_hand().magazine > SHELLS_KEPT;
    (state.lures > 0).then_some(Buttons::LURE).or(can_spare.then_some(Buttons::FIRE)).map(|button| (button, point))
}

impl Search {
    /// A search that begins at the nearer end.
    fn of(view: &BotView, school: &SchoolShape, lane: f32) -> Self {
        let is_tail_nearer = view.distance(school.spine[SPINE_POINTS - 1]) < view.distance(school.spine[0]);
        let until = view.snapshot.tick.saturating_add(ticks(SEARCH_SECONDS));
        Self {
            school: school.id,
            point: usize::from(is_tail_nearer) * (SPINE_POINTS - 1),
            lane,
            is_inside: false,
            until,
        }
    }
}
