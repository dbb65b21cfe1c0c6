//! What keeps a fight readable: machines that hunt one diver spread round them, take turns to attack, and leave one
//! another's places alone.

use std::f32::consts::TAU;

use glam::Vec3;

use super::{Blackboard, Leap};
use crate::engine::ecs::Handle;
use crate::engine::geometry::{level, yaw_of};
use crate::game::body::Body;
use crate::game::{Game, TICK_SECONDS};

/// Leapers within this many metres of their quarry have a post in the ring.
const RING_REACH: f32 = 18.0;
/// Radians between neighbours, for each in the ring. So a few stay in view, and five close the circle.
const SPACING_PER_MEMBER: f32 = 0.25;
/// A place within this many metres of where another machine is manoeuvring to is taken.
const CLAIM_REACH: f32 = 3.0;
/// Seconds between attacks, where the mode does not say.
const USUAL_GAP: f32 = 0.5;

/// Attacks at each range take turns among themselves, so that a swarm does not silence the guns behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Range {
    Close,
    Far,
}

/// Every diver who is under attack.
#[derive(Clone, Debug)]
pub struct Sieges {
    /// The least seconds between the starts of two attacks on one diver from one range.
    pub gap_seconds: f32,
    /// Each lately attacked diver, and the seconds until the next attack may start.
    respites: Vec<(Handle, Range, f32)>,
    /// Each machine that is manoeuvring, and where to.
    claims: Vec<(Handle, Vec3)>,
    /// Scratch space: each leaper's quarry, its bearing from them, and itself.
    ring: Vec<(Handle, f32, Handle)>,
}

impl Default for Sieges {
    fn default() -> Self {
        Self { gap_seconds: USUAL_GAP, respites: Vec::new(), claims: Vec::new(), ring: Vec::new() }
    }
}

impl Sieges {
    pub(super) fn is_open(&self, diver: Handle, range: Range) -> bool {
        !self.respites.iter().any(|respite| (respite.0, respite.1) == (diver, range))
    }

    pub(super) fn is_free_for(&self, machine: Handle, place: Vec3) -> bool {
        self.claims.iter().all(|&(other, claim)| other == machine || claim.distance(place) > CLAIM_REACH)
    }

    pub(super) fn claim(&mut self, machine: Handle, place: Vec3) {
        self.claims.push((machine, place));
    }

    pub(super) fn take_turn(&mut self, diver: Handle, range: Range) {
        self.respites.push((diver, range, self.gap_seconds));
    }
}

/// Lets respites run out, notes which places are taken, and gives each leaper its post.
pub fn besiege(game: &mut Game) {
    let Sieges { respites, claims, ring, .. } = &mut game.sieges;
    respites.retain_mut(|(.., seconds)| {
        *seconds -= TICK_SECONDS;
        *seconds > 0.0
    });

    claims.clear();
    let boards = game
        .sets
        .machines
        .members()
        .iter()
        .filter_map(|&machine| Some((machine, game.world.get::<Blackboard>(machine)?)));
    claims.extend(boards.filter(|(_, board)| board.is_manoeuvring).map(|(machine, board)| (machine, board.spot)));

    ring.clear();
    for &machine in game.sets.machines.members() {
        let Some((board, body, _)) = game.world.fetch::<(&mut Blackboard, &Body, &Leap)>(machine) else { continue };
        board.post = None;
        let Some(quarry) = board.quarry() else { continue };
        let outward = level(body.position - quarry.footing);
        if outward.length() < RING_REACH {
            ring.push((quarry.diver, yaw_of(outward), machine));
        }
    }
    ring.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2)));
    for pack in ring.chunk_by_mut(|a, b| a.0 == b.0).filter(|pack| pack.len() > 1) {
        spread(pack);
        for &(_, post, machine) in &*pack {
            if let Some(board) = game.world.fetch::<&mut Blackboard>(machine) {
                board.post = Some(post);
            }
        }
    }
}

/// Spaces sorted bearings evenly about their own middle. They keep their order, so no two need cross.
fn spread(pack: &mut [(Handle, f32, Handle)]) {
    let count = pack.len();
    let gap_before = |index: usize| (pack[index].1 - pack[(index + count - 1) % count].1).rem_euclid(TAU);
    let first = (0..count).max_by(|&a, &b| gap_before(a).total_cmp(&gap_before(b))).unwrap_or(0);
    pack[..first].iter_mut().for_each(|member| member.1 += TAU);
    pack.rotate_left(first);

    let middle = pack.iter().map(|member| member.1).sum::<f32>() / count as f32;
    let spacing = (SPACING_PER_MEMBER * count as f32).min(TAU / count as f32);
    for (index, member) in pack.iter_mut().enumerate() {
        member.1 = middle + (index as f32 - (count - 1) as f32 / 2.0) * spacing;
    }
}
