//! Attack slots and turn-taking, which keep a fight readable: machines that hunt one diver spread round them, attack
//! one at a time, and avoid positions that another has claimed.

use std::f32::consts::TAU;

use glam::Vec3;
use hecs::{Satisfies, With};

use crate::engine::ecs::{Handle, World};
use crate::engine::geometry::{horizontal, yaw_of};
use crate::game::components::{Blackboard, Body, Health, Leap};
use crate::game::TICK_SECONDS;

/// Leapers within this many metres of their target get an attack slot in the ring.
const RING_RADIUS: f32 = 18.0;
/// The angle between neighbouring slots is this many radians for each member of the ring, so a few leapers stay in the
/// diver's view and five close the circle.
const SPACING_PER_MEMBER: f32 = 0.25;
/// A place within this many metres of another machine's manoeuvre goal is taken.
const CLAIM_RADIUS: f32 = 3.0;
/// Seconds between attacks on one diver, unless the mode sets another gap.
const DEFAULT_GAP_SECONDS: f32 = 0.5;

/// Melee and ranged attacks take turns separately, so that a swarm does not silence the guns behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttackRange {
    Melee,
    Ranged,
}

/// Decides when and how hard each diver may next be attacked, and records which positions and schools machines have claimed.
#[derive(Clone, Debug)]
pub struct AttackCoordinator {
    /// The least time between the starts of two attacks on one diver at one range.
    pub gap_seconds: f32,
    /// Multiplies the damage that divers take from anything but each other, on top of the difficulty.
    pub damage_scale: f32,
    /// Each recently attacked diver, and the seconds until the next attack at that range may start.
    cooldowns: Vec<(Handle, AttackRange, f32)>,
    /// Each manoeuvring machine, and its goal.
    claims: Vec<(Handle, Vec3)>,
    /// Each machine that is towing a school or going for one, the school's id, and whether the claim is from this tick.
    school_claims: Vec<(Handle, u32, bool)>,
    /// Scratch space for sorting leapers: target, bearing from the target, and leaper.
    ring: Vec<(Handle, f32, Handle)>,
}

impl Default for AttackCoordinator {
    fn default() -> Self {
        Self {
            gap_seconds: DEFAULT_GAP_SECONDS,
            damage_scale: 1.0,
            cooldowns: Vec::new(),
            claims: Vec::new(),
            school_claims: Vec::new(),
            ring: Vec::new(),
        }
    }
}

impl AttackCoordinator {
    pub fn can_attack(&self, diver: Handle, range: AttackRange) -> bool {
        !self.cooldowns.iter().any(|cooldown| (cooldown.0, cooldown.1) == (diver, range))
    }

    pub fn is_free_for(&self, machine: Handle, place: Vec3) -> bool {
        self.claims.iter().all(|&(other, claim)| other == machine || claim.distance(place) > CLAIM_RADIUS)
    }

    pub fn claim(&mut self, machine: Handle, place: Vec3) {
        self.claims.push((machine, place));
    }

    pub fn is_school_free_for(&self, machine: Handle, school: u32) -> bool {
        self.school_claims.iter().all(|&(other, claim, _)| other == machine || claim != school)
    }

    /// Keeps other machines from a school for this tick and the next.
    pub fn claim_school(&mut self, machine: Handle, school: u32) {
        self.school_claims.retain(|&(other, ..)| other != machine);
        self.school_claims.push((machine, school, true));
    }

    pub fn begin_attack(&mut self, diver: Handle, range: AttackRange) {
        self.cooldowns.push((diver, range, self.gap_seconds));
    }
}

/// Counts down the attack cooldowns, rebuilds the claimed positions, and gives each leaper its slot round its target.
pub fn assign_attack_slots(world: &mut World, attacks: &mut AttackCoordinator) {
    let AttackCoordinator { cooldowns, claims, school_claims, ring, .. } = attacks;
    cooldowns.retain_mut(|(.., seconds)| {
        *seconds -= TICK_SECONDS;
        *seconds > 0.0
    });

    school_claims.retain_mut(|(.., is_fresh)| std::mem::take(is_fresh));
    claims.clear();
    ring.clear();
    type Parts<'a> = (&'a Handle, &'a mut Blackboard, &'a Body, Satisfies<&'a Leap>);
    for (&machine, blackboard, body, is_leaper) in world.query::<With<Parts, &Health>>() {
        if blackboard.is_manoeuvring {
            claims.push((machine, blackboard.action_point));
        }
        blackboard.attack_slot = None;
        let Some(target) = blackboard.target().filter(|_| is_leaper) else { continue };
        let outward = horizontal(body.position - target.ground);
        if outward.length() < RING_RADIUS {
            ring.push((target.diver, yaw_of(outward), machine));
        }
    }
    ring.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2)));
    for group in ring.chunk_by_mut(|a, b| a.0 == b.0).filter(|group| group.len() > 1) {
        spread_bearings(group);
        for &(_, slot, machine) in &*group {
            if let Some(blackboard) = world.query_one::<&mut Blackboard>(machine) {
                blackboard.attack_slot = Some(slot);
            }
        }
    }
}

/// Spaces sorted bearings evenly about their mean. They keep their order, so no two leapers need cross.
fn spread_bearings(group: &mut [(Handle, f32, Handle)]) {
    let count = group.len();
    let gap_before = |index: usize| (group[index].1 - group[(index + count - 1) % count].1).rem_euclid(TAU);
    let first = (0..count).max_by(|&a, &b| gap_before(a).total_cmp(&gap_before(b))).unwrap_or(0);
    group[..first].iter_mut().for_each(|member| member.1 += TAU);
    group.rotate_left(first);

    let mean = group.iter().map(|member| member.1).sum::<f32>() / count as f32;
    let spacing = (SPACING_PER_MEMBER * count as f32).min(TAU / count as f32);
    for (index, member) in group.iter_mut().enumerate() {
        member.1 = mean + (index as f32 - (count - 1) as f32 / 2.0) * spacing;
    }
}
