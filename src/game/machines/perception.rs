//! How machines come to know things: they see, hear or are told. The only other ways are a blow and the sonar.

use glam::Vec3;

use super::blackboard::{Contact, SquadBoard};
use super::{Blackboard, Mood};
use crate::engine::ai::Senses;
use crate::engine::ecs::{Handle, Tag};
use crate::game::body::{Body, Frame};
use crate::game::diver::Revealed;
use crate::game::level::Level;
use crate::game::players::MAX_PLAYERS;
use crate::game::{Game, TICK_SECONDS};

/// Each machine looks on one tick in this many, and they take turns.
const LOOK_PERIOD: u32 = 3;
/// From this much awareness up, a glimpse is worth walking over to.
const GLIMPSE: f32 = 0.35;
/// How far the cry of a machine that has found a diver carries, in metres.
const CRY_REACH: f32 = 16.0;
/// How far the ping of a lure carries, in metres.
const LURE_REACH: f32 = 30.0;
/// A machine stays on the diver that it hunts unless another is this many times plainer.
const LOYALTY: f32 = 1.5;

/// The signal of something that gives a place away.
#[derive(Clone, Copy, Debug)]
pub struct Disturbance {
    /// The place that is given away.
    place: Vec3,
    /// Where a sound comes from and how many metres it carries. A flash has none, and must be seen.
    sound: Option<(Vec3, f32)>,
}

impl Disturbance {
    pub fn sound(place: Vec3, reach: f32) -> Self {
        Self { place, sound: Some((place, reach)) }
    }

    /// A machine at `caller` cries out that a diver is at `place`.
    pub(super) fn cry(caller: Vec3, place: Vec3, reach: f32) -> Self {
        Self { place, sound: Some((caller, reach)) }
    }

    /// Fish bolting from a diver.
    pub fn flash(place: Vec3) -> Self {
        Self { place, sound: None }
    }
}

/// Updates every machine's blackboard from what it hears and sees.
pub fn perceive(game: &mut Game) {
    game.world.each::<&mut Blackboard>().for_each(Blackboard::age_one_tick);
    game.squads.boards().for_each(SquadBoard::age_one_tick);
    while let Some(disturbance) = game.signals.receive() {
        notice(game, disturbance);
    }
    for index in 0..game.sets.machines.members().len() {
        let machine = game.sets.machines.members()[index];
        if (game.tick + machine.id()).is_multiple_of(LOOK_PERIOD) {
            listen_for_lures(game, machine);
            look(game, machine);
        }
    }
}

fn notice(game: &mut Game, Disturbance { place, sound }: Disturbance) {
    let footing = footing(&game.level, place);
    for (board, body, frame, senses) in game.world.each::<(&mut Blackboard, &Body, &Frame, &Senses)>() {
        let eye = body.eye(frame);
        let noticed = match sound {
            Some((source, reach)) => senses.hears(eye, source, reach),
            None => senses.sight(eye, body.aim(), place, || f32::from(game.level.solids.is_clear(eye, place))) > 0.0,
        };
        if noticed && board.mood() != Mood::Hunting {
            board.tip_off(footing);
        }
    }
}

fn listen_for_lures(game: &mut Game, machine: Handle) -> Option<()> {
    // The newest, since that is the one that a diver means it to turn to.
    let mut lures = game.sets.baits.members().iter().rev().filter_map(|&bait| game.world.copied::<Body>(bait));
    let hears = |lure: &Body| {
        let listener = game.world.copied::<Senses>(machine).zip(game.world.copied::<Body>(machine));
        listener.is_some_and(|(senses, body)| senses.hears(body.position, lure.position, LURE_REACH))
    };
    let lure = lures.find(hears)?;
    game.world.fetch::<&mut Blackboard>(machine)?.lure.learn(lure.position);
    Some(())
}

fn look(game: &mut Game, machine: Handle) -> Option<()> {
    const SECONDS: f32 = LOOK_PERIOD as f32 * TICK_SECONDS;
    let known = game.world.get::<Blackboard>(machine)?.contact.recall().map(|contact| contact.diver);
    let is_gone = |diver: Handle| game.sets.divers.members().binary_search(&diver).is_err();
    let sighting = plainest_diver(game, machine, known);

    let (board, senses, body) = game.world.fetch::<(&mut Blackboard, &Senses, &Body)>(machine)?;

    if known.is_some_and(is_gone) {
        (board.contact, board.awareness) = Default::default();
    }
    board.awareness.observe(senses, sighting.map_or(0.0, |(plainness, _)| plainness), SECONDS);
    board.in_sight = sighting.is_some();
    if let Some((_, contact)) = sighting {
        board.contact.learn(contact);
        if board.awareness.level() > GLIMPSE {
            board.tip_off(contact.footing);
        }
    } else {
        let report = game.squads.board(board.squad)?.report;
        if let Some(told) = report.recall().filter(|told| !is_gone(told.diver) && board.contact.hear(&report)) {
            board.awareness.startle();
            board.tip_off(told.footing);
        }
    }

    let quarry = board.quarry();
    if let Some(contact) = quarry.filter(|_| board.hunting_seconds == 0.0) {
        game.signals.send(Disturbance::cry(body.position, contact.footing, CRY_REACH));
    }
    board.hunting_seconds = if quarry.is_some() { board.hunting_seconds + SECONDS } else { 0.0 };
    Some(())
}

/// The diver that the machine sees best, and how plainly.
fn plainest_diver(game: &Game, machine: Handle, known: Option<Handle>) -> Option<(f32, Contact)> {
    let (body, senses) = (game.world.copied::<Body>(machine)?, game.world.copied::<Senses>(machine)?);
    let eye = body.eye(&game.world.copied(machine)?);
    let frame = &game.content.diver.frame;
    let appeal = |plainness: f32, diver: Handle| plainness * if Some(diver) == known { LOYALTY } else { 1.0 };
    // Lines of sight are costly, so divers are tried by their appeal in clear water, until none could beat the best.
    let mut hopes = [(0.0, machine); MAX_PLAYERS];
    for (hope, &diver) in hopes.iter_mut().zip(game.sets.divers.members()) {
        let chest = game.world.copied::<Body>(diver)?.chest(frame);
        *hope = (appeal(senses.sight(eye, body.aim(), chest, || 1.0), diver), diver);
    }
    hopes.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
    let (mut best, mut to_beat) = (None, 0.0);
    for (hope, diver) in hopes {
        if hope <= to_beat {
            break;
        }
        let seen = game.world.copied::<Body>(diver)?;
        // A diver who can shoot over a rock can be seen over it.
        let parts = [seen.chest(frame), seen.eye(frame)];
        let Some(part) = parts.into_iter().find(|&part| game.level.solids.is_clear(eye, part)) else { continue };
        let is_revealed = game.world.has::<Tag<Revealed>>(diver);
        let transparency = || if is_revealed { 1.0 } else { game.cover.transparency(eye, part) };
        let plainness = senses.sight(eye, body.aim(), seen.chest(frame), transparency);
        if appeal(plainness, diver) > to_beat {
            (best, to_beat) = (Some((plainness, diver, seen, part)), appeal(plainness, diver));
        }
    }
    let (plainness, diver, seen, part) = best?;
    let footing = footing(&game.level, seen.chest(frame));
    Some((plainness, Contact { diver, footing, chest: part, velocity: seen.velocity, yaw: seen.yaw }))
}

/// The ground beneath a point, which is where a walker must go to get at it.
pub(super) fn footing(level: &Level, point: Vec3) -> Vec3 {
    level.solids.ground_below(point + Vec3::Y * 0.2, level.plan.surface).unwrap_or(point)
}
