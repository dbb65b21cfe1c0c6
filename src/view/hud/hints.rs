//! The hints for a new player, and the moments at which each is of use.

use glam::Vec3;

use super::input::HudInput;
use super::modes::Hint;
use crate::game::components::{Mood, Role};
use crate::game::state::MatchPhase;

/// A school is pointed out within this many metres.
const NEAR_SCHOOL: f32 = 30.0;
/// A diver is in the open at this many metres from any school.
const OPEN_WATER: f32 = 6.0;
/// A hole within this many metres of a diver may be their own doing.
const OWN_WAKE: f32 = 5.0;

/// One of the lesson's ideas, for a player who has never had the lesson.
#[derive(Clone, Copy)]
pub struct Idea {
    /// The message key, if the idea would help just now.
    pub when_useful: fn(&HudInput) -> Option<&'static str>,
    /// After this many seconds of play with no such moment, the other hint is given as soon as it makes sense.
    pub patience_seconds: f32,
    pub otherwise: Hint,
}

/// Cover, radar and lure.
pub const IDEAS: [Idea; 3] = [
    Idea {
        when_useful: |input| match input.scoreboard.match_state.properties().is_cooperative() {
            true => Some("hint-find-fish"),
            false => (needs_cover(input) && sees_school(input)).then_some("hint-cover"),
        },
        patience_seconds: 12.0,
        otherwise: ("hint-cover", |input| input.local_player.role() != Role::Hider),
    },
    Idea {
        when_useful: |input| sees_flash(input).then_some("hint-radar-now"),
        patience_seconds: 35.0,
        otherwise: ("hint-radar", sees_school),
    },
    Idea {
        when_useful: |input| {
            let is_in_danger = input.aim.nearest.is_some() || input.local_player.health_fraction(input.frame) < 1.0;
            match has_lure(input) {
                true if hunting_machines(input) >= 3 => Some("hint-lure"),
                true if is_in_danger && school_distance(input) > OPEN_WATER => Some("hint-lure-cover"),
                _ => None,
            }
        },
        patience_seconds: 50.0,
        otherwise: ("hint-lure-cover", |input| has_lure(input) && !is_among_fish(input)),
    },
];

/// The hint that the lesson does not cover.
pub const BOOST_HINT: &str = "hint-boost";

/// The lesser hints, which go on for a player's first few matches.
pub const HINTS: [Hint; 6] = [
    ("hint-creep", |input| is_among_fish(input) && input.is_noisy()),
    ("hint-ambush", |input| {
        is_among_fish(input) && !input.is_noisy() && !input.scoreboard.match_state.properties().is_versus()
    }),
    ("hint-rival-ambush", |input| {
        let is_armed = input.local_player.role() == Role::Armed;
        is_among_fish(input) && !input.is_noisy() && is_armed && input.scoreboard.match_state.properties().is_versus()
    }),
    (BOOST_HINT, |input| hunting_machines(input) > 0 && input.local_player.health_fraction(input.frame) < 0.7),
    ("hint-mark", |input| {
        let is_far = input.aim.nearest.is_some_and(|enemy| enemy.range > 15.0);
        is_far && input.frame.snapshot.mates_of(input.local_player.player).next().is_some()
    }),
    ("hint-chat", |input| {
        input
            .chat
            .last()
            .is_some_and(|line| line.age_seconds < 8.0 && line.name != input.player_name(input.local_player.player))
    }),
];

/// A hider has a hint of their own on cover.
fn needs_cover(input: &HudInput) -> bool {
    let is_playing = input.scoreboard.match_state.phase == MatchPhase::Playing;
    is_playing && input.local_player.role() != Role::Hider && !is_among_fish(input)
}

fn has_lure(input: &HudInput) -> bool {
    input.local_player.diver.is_some_and(|diver| diver.state.lures > 0 && diver.state.role != Role::Hunter)
}

fn is_among_fish(input: &HudInput) -> bool {
    input.frame.snapshot.cover.is_among_fish(input.camera.eye)
}

fn school_distance(input: &HudInput) -> f32 {
    input.frame.snapshot.cover.schools.iter().map(|school| school.distance(input.camera.eye)).fold(f32::MAX, f32::min)
}

fn is_in_view(input: &HudInput, point: Vec3) -> bool {
    let is_ahead = input.camera.project(point).is_some_and(|place| place.abs().max_element() < 0.8);
    is_ahead
        && point.distance(input.camera.eye) < NEAR_SCHOOL
        && input.frame.level.solids.is_clear(input.camera.eye, point)
}

fn sees_school(input: &HudInput) -> bool {
    input.frame.snapshot.cover.schools.iter().any(|school| is_in_view(input, school.centre()))
}

/// Whether something else has just run through a school in view.
fn sees_flash(input: &HudInput) -> bool {
    let cover = &input.frame.snapshot.cover;
    let wakes = cover.holes.iter().filter(|hole| hole.is_wake() && hole.age(cover.tick) < 0.5);
    wakes.map(|hole| hole.centre).any(|at| at.distance(input.camera.eye) > OWN_WAKE && is_in_view(input, at))
}

fn hunting_machines(input: &HudInput) -> usize {
    input.frame.snapshot.entities.iter().filter(|entity| entity.health > 0.0 && entity.mood == Mood::Hunting).count()
}
