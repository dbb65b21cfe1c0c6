//! Machine perception: sight, hearing and squad reports. A machine learns of a diver in only two other ways: by being
//! hit, and from the sonar.

use glam::Vec3;

use super::blackboard::{KnownDiver, SquadBlackboard};
use super::{Blackboard, Mood};
use crate::engine::ai::Senses;
use crate::engine::ecs::{Handle, Tag};
use crate::game::body::{Body, Frame};
use crate::game::diver::Revealed;
use crate::game::level::Level;
use crate::game::players::MAX_PLAYERS;
use crate::game::{Game, TICK_SECONDS};

/// Each machine runs its sight check once in this many ticks, staggered by id to spread the cost.
const SIGHT_PERIOD_TICKS: u32 = 3;
/// Above this awareness, a glimpse of a diver becomes a clue to investigate.
const SUSPICION_THRESHOLD: f32 = 0.35;
/// How far other machines hear the cry of one that has found a diver, in metres.
const ALERT_CRY_RANGE: f32 = 16.0;
/// How far machines hear a lure, in metres.
const LURE_HEARING_RANGE: f32 = 30.0;
/// A machine keeps its target unless another diver is this many times more visible.
const CURRENT_TARGET_BIAS: f32 = 1.5;

/// The signal for a sound or a flash that gives machines a place to search.
#[derive(Clone, Copy, Debug)]
pub struct Stimulus {
    /// The place to search.
    place: Vec3,
    /// A sound's source, and its range in metres. `None` for a flash, which a machine must see.
    sound: Option<(Vec3, f32)>,
}

impl Stimulus {
    pub fn sound(place: Vec3, range: f32) -> Self {
        Self { place, sound: Some((place, range)) }
    }

    /// The cry of a machine at `caller` that a diver is at `place`.
    pub(super) fn cry(caller: Vec3, place: Vec3, range: f32) -> Self {
        Self { place, sound: Some((caller, range)) }
    }

    /// The flash of fish fleeing from a diver.
    pub fn flash(place: Vec3) -> Self {
        Self { place, sound: None }
    }
}

/// Updates every machine's blackboard from what it hears and sees.
pub fn perceive(game: &mut Game) {
    game.world.query::<&mut Blackboard>().for_each(Blackboard::age_one_tick);
    game.squads.boards().for_each(SquadBlackboard::age_one_tick);
    while let Some(stimulus) = game.signals.receive() {
        apply_stimulus(game, stimulus);
    }
    for index in 0..game.sets.machines.members().len() {
        let machine = game.sets.machines.members()[index];
        if (game.tick + machine.id()).is_multiple_of(SIGHT_PERIOD_TICKS) {
            listen_for_lures(game, machine);
            update_sight(game, machine);
        }
    }
}

fn apply_stimulus(game: &mut Game, Stimulus { place, sound }: Stimulus) {
    let ground = ground_under(&game.level, place);
    for (blackboard, body, frame, senses) in game.world.query::<(&mut Blackboard, &Body, &Frame, &Senses)>() {
        let eye = body.eye(frame);
        let noticed = match sound {
            Some((source, range)) => senses.hears(eye, source, range),
            None => {
                senses.visibility(eye, body.aim(), place, || f32::from(game.level.solids.is_clear(eye, place))) > 0.0
            }
        };
        if noticed && blackboard.mood() != Mood::Hunting {
            blackboard.add_clue(ground);
        }
    }
}

fn listen_for_lures(game: &mut Game, machine: Handle) -> Option<()> {
    // Newest first, since that is the lure that a diver wants the machine to turn to.
    let mut lures = game.sets.baits.members().iter().rev().filter_map(|&bait| game.world.copied::<Body>(bait));
    let hears = |lure: &Body| {
        let listener = game.world.copied::<Senses>(machine).zip(game.world.copied::<Body>(machine));
        listener.is_some_and(|(senses, body)| senses.hears(body.position, lure.position, LURE_HEARING_RANGE))
    };
    let lure = lures.find(hears)?;
    game.world.query_one::<&mut Blackboard>(machine)?.lure.learn(lure.position);
    Some(())
}

fn update_sight(game: &mut Game, machine: Handle) -> Option<()> {
    const SECONDS: f32 = SIGHT_PERIOD_TICKS as f32 * TICK_SECONDS;
    let known = game.world.get::<Blackboard>(machine)?.known_diver.recall().map(|known_diver| known_diver.diver);
    let is_gone = |diver: Handle| game.sets.divers.members().binary_search(&diver).is_err();
    let sighting = most_visible_diver(game, machine, known);

    let (blackboard, senses, body) = game.world.query_one::<(&mut Blackboard, &Senses, &Body)>(machine)?;

    if known.is_some_and(is_gone) {
        (blackboard.known_diver, blackboard.awareness) = Default::default();
    }
    blackboard.awareness.observe(senses, sighting.map_or(0.0, |(visibility, _)| visibility), SECONDS);
    blackboard.in_sight = sighting.is_some();
    if let Some((_, known_diver)) = sighting {
        blackboard.known_diver.learn(known_diver);
        if blackboard.awareness.level() > SUSPICION_THRESHOLD {
            blackboard.add_clue(known_diver.ground);
        }
    } else {
        let report = game.squads.board(blackboard.squad)?.report;
        if let Some(reported) = report
            .recall()
            .filter(|reported| !is_gone(reported.diver) && blackboard.known_diver.adopt_if_newer(&report))
        {
            blackboard.awareness.make_certain();
            blackboard.add_clue(reported.ground);
        }
    }

    let target = blackboard.target();
    if let Some(known_diver) = target.filter(|_| blackboard.hunting_seconds == 0.0) {
        game.signals.send(Stimulus::cry(body.position, known_diver.ground, ALERT_CRY_RANGE));
    }
    blackboard.hunting_seconds = if target.is_some() { blackboard.hunting_seconds + SECONDS } else { 0.0 };
    Some(())
}

/// The diver that the machine sees best, and their visibility.
fn most_visible_diver(game: &Game, machine: Handle, known: Option<Handle>) -> Option<(f32, KnownDiver)> {
    let (body, senses) = (game.world.copied::<Body>(machine)?, game.world.copied::<Senses>(machine)?);
    let eye = body.eye(&game.world.copied(machine)?);
    let frame = &game.content.diver.frame;
    let priority =
        |visibility: f32, diver: Handle| visibility * if Some(diver) == known { CURRENT_TARGET_BIAS } else { 1.0 };
    // Line-of-sight tests are costly, so try divers in order of their priority in clear water, which is an upper bound,
    // and stop when none can beat the best.
    let mut candidates = [(0.0, machine); MAX_PLAYERS];
    for (upper_bound, &diver) in candidates.iter_mut().zip(game.sets.divers.members()) {
        let chest = game.world.copied::<Body>(diver)?.chest(frame);
        *upper_bound = (priority(senses.visibility(eye, body.aim(), chest, || 1.0), diver), diver);
    }
    candidates.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
    let (mut best, mut to_beat) = (None, 0.0);
    for (upper_bound, diver) in candidates {
        if upper_bound <= to_beat {
            break;
        }
        let seen = game.world.copied::<Body>(diver)?;
        // A diver who can shoot over a rock can be seen over it.
        let parts = [seen.chest(frame), seen.eye(frame)];
        let Some(part) = parts.into_iter().find(|&part| game.level.solids.is_clear(eye, part)) else { continue };
        let is_revealed = game.world.has::<Tag<Revealed>>(diver);
        let transparency = || if is_revealed { 1.0 } else { game.cover.transparency(eye, part) };
        let visibility = senses.visibility(eye, body.aim(), seen.chest(frame), transparency);
        if priority(visibility, diver) > to_beat {
            (best, to_beat) = (Some((visibility, diver, seen, part)), priority(visibility, diver));
        }
    }
    let (visibility, diver, seen, part) = best?;
    let ground = ground_under(&game.level, seen.chest(frame));
    Some((visibility, KnownDiver { diver, ground, chest: part, velocity: seen.velocity, yaw: seen.yaw }))
}

/// The ground beneath a point, which is where a walker must go to reach it.
pub(super) fn ground_under(level: &Level, point: Vec3) -> Vec3 {
    level.solids.ground_below(point + Vec3::Y * 0.2, level.def.surface).unwrap_or(point)
}
