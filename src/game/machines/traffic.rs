//! From every machine's intent to a velocity: plan a way, steer along it, and avoid the others.
//! Walking and swimming then carry that out.

use glam::{Vec3, Vec3Swizzles};

use super::swimming::Voyage;
use super::{Intent, Swimmer, Walker};
use crate::engine::ecs::{Handle, World};
use crate::engine::nav::{Crowd, Leap, Mark, Member, Role, Rota, Router, Sounder, Traveller};
use crate::game::body::{Body, Frame};
use crate::game::Game;

/// No new plan begins in a tick once this much work is done: about a dozen routes across a level.
const PLANNING_BUDGET: u32 = 2_500;
/// Machines avoid collisions that are due within this many seconds.
const HORIZON: f32 = 0.6;
/// They heed bodies that are within this many metres of touching them.
const HEEDED_GAP: f32 = 2.5;
/// A body that is slower than this, in m/s, and wants to go nowhere, marks its cells.
const STANDING_SPEED: f32 = 0.5;
/// A walker or a swimmer scares fish from this speed up, in m/s.
pub(super) const SCARING_SPEED: f32 = 0.8;
const MACHINES: u32 = 0;
const DIVERS: u32 = 1;

/// What the movers of a match share. Nothing in it but the rota outlasts a tick.
pub struct Traffic {
    router: Router,
    sounder: Sounder,
    rota: Rota,
    /// The machines in order of age, and then the divers.
    pub(super) crowd: Crowd,
}

impl Default for Traffic {
    fn default() -> Self {
        let (router, sounder, rota) = Default::default();
        Self { router, sounder, rota, crowd: Crowd::new(HORIZON, HEEDED_GAP) }
    }
}

/// How the journey of a walker or a swimmer is going.
#[derive(Clone, Debug, Default)]
pub struct Walk {
    pub(super) traveller: Traveller,
    pub(super) voyage: Voyage,
    /// The goal that it has come as near to as it can.
    pub(super) reached: Option<Vec3>,
    /// The velocity that it would take if it were alone.
    pub(super) wanted: Vec3,
    /// The velocity that it takes among the others.
    pub(super) chosen: Vec3,
    /// The leap of its route that it is in the middle of.
    pub(super) flight: Option<Leap>,
    /// Whether it is falling or flying, and so cannot steer.
    pub(super) is_aloft: bool,
}

impl Walk {
    pub fn has_reached(&self, goal: Vec3) -> bool {
        self.reached == Some(goal)
    }

    /// The corners of its way that are still ahead, nearest first.
    pub fn corners(&self) -> impl Iterator<Item = Vec3> + '_ {
        self.traveller.route().corners().iter().copied().chain(self.voyage.passage.corners())
    }

    /// Drops its plan. A leap that has begun goes on.
    pub fn stop(&mut self) {
        self.traveller.forget();
        (self.voyage, self.reached) = Default::default();
    }
}

/// Marks where bodies stand, and plans for as many of those who wait as the budget allows.
pub fn plan_paths(game: &mut Game) {
    let Traffic { router, sounder, rota, .. } = &mut game.traffic;
    let (world, level, machines) = (&mut game.world, &game.level, game.sets.machines.members());
    router.marks.clear();
    router.marks.extend(machines.iter().chain(game.sets.divers.members()).filter_map(|&handle| {
        let (body, frame, walk) = world.fetch::<(&Body, &Frame, Option<&Walk>)>(handle)?;
        let is_still = body.velocity.length() < STANDING_SPEED && walk.is_none_or(|walk| walk.wanted == Vec3::ZERO);
        let is_blocked = walk.is_some_and(|walk| walk.traveller.is_paused());
        (is_still || is_blocked).then_some(Mark { position: body.position, radius: frame.radius })
    }));

    let animals = game.sets.sharks.members();
    rota.serve(machines.len() + animals.len(), PLANNING_BUDGET, |index| {
        let handle = *machines.get(index).unwrap_or_else(|| &animals[index - machines.len()]);
        let parts = world.fetch::<(&Intent, &mut Walk, &Body, &Frame, Option<&Swimmer>)>(handle);
        let Some((&Intent { goal: Some(goal), .. }, walk, body, frame, swimmer)) = parts else { return 0 };
        let before = router.work().wrapping_add(sounder.work());
        match swimmer {
            Some(swimmer) => walk.voyage.plan_if_due(sounder, swimmer, body, frame, goal, level),
            None if !walk.is_aloft && walk.traveller.wants_plan(body.position, goal) => {
                walk.traveller.plan(router, level.chart(frame), body.position, goal);
            }
            None => {}
        }
        router.work().wrapping_add(sounder.work()).wrapping_sub(before)
    });
}

/// Gives each mover the velocity that leads along its way.
pub fn steer(game: &mut Game) {
    for (intent, walk, body, frame, walker) in game.world.each::<(&Intent, &mut Walk, &Body, &Frame, &Walker)>() {
        walker.steer(intent, walk, body, frame, &game.level);
    }
    for (intent, walk, body, frame, swimmer) in game.world.each::<(&Intent, &mut Walk, &Body, &Frame, &Swimmer)>() {
        swimmer.steer(intent, walk, body, frame, &game.level);
    }
}

/// Bends each machine's velocity so that it meets neither another machine nor a diver.
pub fn avoid(game: &mut Game) {
    let (world, crowd, machines) = (&mut game.world, &mut game.traffic.crowd, game.sets.machines.members());
    let bodies = machines.iter().chain(game.sets.divers.members());
    crowd.gather(bodies.map(|&handle| member(world, handle).unwrap_or_default()));
    for (number, &machine) in machines.iter().enumerate() {
        if let Some(walk) = world.fetch::<&mut Walk>(machine) {
            walk.chosen = crowd.avoid(number).extend(walk.wanted.y).xzy();
        }
    }
}

fn member(world: &mut World, handle: Handle) -> Option<Member> {
    type Mover<'a> = (&'a Intent, &'a Walk, Option<&'a Walker>, Option<&'a Swimmer>);
    let (body, &Frame { radius, height, .. }, mover) = world.fetch::<(&Body, &Frame, Option<Mover>)>(handle)?;
    let (position, velocity) = (body.position, body.velocity.xz());
    let diver = Member { position, velocity, radius, height, faction: DIVERS, ..Member::default() };
    let Some((intent, walk, walker, swimmer)) = mover else { return Some(diver) };
    // A machine that is taking aim holds its ground, or its line would move.
    let is_fixed = walk.is_aloft || (intent.goal.is_none() && intent.look_at.is_some());
    Some(Member {
        wanted: walk.wanted.xz(),
        max_speed: walker.map(|walker| walker.speed).or(swimmer.map(|swimmer| swimmer.speed)).unwrap_or(0.0),
        faction: MACHINES,
        role: if is_fixed { Role::Fixed } else { walk.traveller.role(walk.wanted.xz()) },
        ..diver
    })
}

/// Takes back the move that a machine has just made from `before`, if it led into a diver. Says whether it did.
pub(super) fn stop_short(crowd: &mut Crowd, number: usize, body: &mut Body, before: Body) -> bool {
    let is_stopped = !crowd.try_move(number, body.position);
    if is_stopped {
        *body = Body { velocity: Vec3::ZERO, ..before };
    }
    is_stopped
}
