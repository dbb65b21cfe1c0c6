//! Machine perception: sight, hearing, squad reports and being hit. The only other way in which a machine learns of a
//! diver is the mode's sonar.

use glam::Vec3;
use hecs::With;

use crate::engine::ai::{Senses, Squads};
use crate::engine::ecs::{Handle, Signals, Tag, World};
use crate::game::components::{
    Blackboard, Body, Frame, Health, KnownDiver, Mood, Revealed, SquadBlackboard, MAX_PLAYERS,
};
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::messages::{Stimulus, Wounded};
use crate::game::rules::visibility;
use crate::game::state::{Cover, EntitySets};
use crate::game::TICK_SECONDS;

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

/// What [`perceive`] reads and writes.
pub struct Perception<'a> {
    pub tick: u32,
    pub content: &'a Content,
    pub level: &'a Level,
    pub cover: &'a Cover,
    pub sets: &'a EntitySets,
    pub world: &'a mut World,
    pub squads: &'a mut Squads<SquadBlackboard>,
    pub signals: &'a mut Signals,
}

/// Updates every machine's blackboard from what it hears and sees.
pub fn perceive(mut perception: Perception) {
    perception.world.query::<&mut Blackboard>().for_each(Blackboard::age_one_tick);
    perception.squads.blackboards().for_each(SquadBlackboard::age_one_tick);
    while let Some(stimulus) = perception.signals.receive() {
        perception.apply_stimulus(stimulus);
    }
    perception.listen_for_lures();
    let mut bodies = [Body::default(); MAX_PLAYERS];
    for (body, &diver) in bodies.iter_mut().zip(perception.sets.divers.members()) {
        *body = perception.world.copied(diver).unwrap_or_default();
    }
    // In order of age, since the order of the machines' cries decides which clue a listener ends up with.
    for &machine in perception.sets.machines.members() {
        if is_due_to_look(perception.tick, machine) {
            perception.update_sight(machine, &bodies);
        }
    }
}

/// Alerts each machine that a diver's weapon has wounded to where that diver stands.
pub fn notice_hits(world: &mut World, signals: &mut Signals) {
    for Wounded(damage) in signals.pending::<Wounded>().filter(|hit| hit.0.weapon.is_some()) {
        let Some(diver) = world.copied::<Body>(damage.attacker) else { continue };
        if let Some(blackboard) = world.query_one::<&mut Blackboard>(damage.victim) {
            blackboard.note_hit(damage.attacker, diver.position, diver.yaw);
        }
    }
}

/// Gives every machine a place to search.
pub fn alert_all(world: &mut World, place: Vec3) {
    world.query::<&mut Blackboard>().for_each(|blackboard| blackboard.add_clue(place));
}

fn is_due_to_look(tick: u32, machine: Handle) -> bool {
    (tick + machine.id()).is_multiple_of(SIGHT_PERIOD_TICKS)
}

impl Perception<'_> {
    fn apply_stimulus(&mut self, Stimulus { place, sound }: Stimulus) {
        let ground = ground_under(self.level, place);
        for (blackboard, body, frame, senses) in self.world.query::<(&mut Blackboard, &Body, &Frame, &Senses)>() {
            if blackboard.mood() == Mood::Hunting {
                continue;
            }
            let eye = body.eye(frame);
            let noticed = match sound {
                Some((source, range)) => senses.hears(eye, source, range),
                None => {
                    senses.visibility(eye, body.aim(), place, || self.level.solids.is_clear(eye, place).into()) > 0.0
                }
            };
            if noticed {
                blackboard.add_clue(ground);
            }
        }
    }

    fn listen_for_lures(&mut self) {
        type Listener<'a> = With<(&'a Handle, &'a mut Blackboard, &'a Senses, &'a Body), &'a Health>;
        // Oldest first, so that a machine ends up with the newest lure, which is the one that a diver wants it to follow.
        for &bait in self.sets.baits.members() {
            let Some(lure) = self.world.copied::<Body>(bait) else { continue };
            for (&machine, blackboard, senses, body) in self.world.query::<Listener>() {
                if is_due_to_look(self.tick, machine) && senses.hears(body.position, lure.position, LURE_HEARING_RANGE)
                {
                    blackboard.lure.learn(lure.position);
                }
            }
        }
    }

    /// `divers` holds the bodies of the living divers, in order of age.
    fn update_sight(&mut self, machine: Handle, divers: &[Body]) -> Option<()> {
        const SECONDS: f32 = SIGHT_PERIOD_TICKS as f32 * TICK_SECONDS;
        let (blackboard, &senses, &body, frame) =
            self.world.query_one::<(&Blackboard, &Senses, &Body, &Frame)>(machine)?;
        let (known, eye) = (blackboard.known_diver.recall().map(|known| known.diver), body.eye(frame));
        let is_gone = |diver: Handle| self.sets.divers.members().binary_search(&diver).is_err();
        let sighting = self.most_visible_diver(&senses, eye, body.aim(), known, divers);

        let blackboard = self.world.query_one::<&mut Blackboard>(machine)?;
        if known.is_some_and(is_gone) {
            (blackboard.known_diver, blackboard.awareness) = Default::default();
        }
        blackboard.awareness.observe(&senses, sighting.map_or(0.0, |(visibility, _)| visibility), SECONDS);
        blackboard.in_sight = sighting.is_some();
        if let Some((_, seen)) = sighting {
            blackboard.known_diver.learn(seen);
            if blackboard.awareness.level() > SUSPICION_THRESHOLD {
                blackboard.add_clue(seen.ground);
            }
        } else {
            let report = self.squads.blackboard(blackboard.squad)?.report;
            let is_news =
                |reported: &KnownDiver| !is_gone(reported.diver) && blackboard.known_diver.adopt_if_newer(&report);
            if let Some(reported) = report.recall().filter(is_news) {
                blackboard.awareness.make_certain();
                blackboard.add_clue(reported.ground);
            }
        }

        let target = blackboard.target();
        if let Some(target) = target.filter(|_| blackboard.hunting_seconds == 0.0) {
            self.signals.send(Stimulus::cry(body.position, target.ground, ALERT_CRY_RANGE));
        }
        blackboard.hunting_seconds = if target.is_some() { blackboard.hunting_seconds + SECONDS } else { 0.0 };
        Some(())
    }

    /// The diver whom a machine sees best from `eye`, looking along `aim`, and their visibility.
    fn most_visible_diver(
        &self,
        senses: &Senses,
        eye: Vec3,
        aim: Vec3,
        known: Option<Handle>,
        bodies: &[Body],
    ) -> Option<(f32, KnownDiver)> {
        let (divers, frame) = (self.sets.divers.members(), &self.content.diver.frame);
        let priority =
            |visibility: f32, diver: Handle| visibility * if Some(diver) == known { CURRENT_TARGET_BIAS } else { 1.0 };
        // Line-of-sight tests are costly, so try divers in order of their priority in clear water, which is an upper
        // bound, and stop when none can beat the best.
        let (mut candidates, mut count) = ([(0.0, 0); MAX_PLAYERS], 0);
        for (index, (&diver, body)) in divers.iter().zip(bodies).enumerate() {
            candidates[count] = (priority(senses.visibility(eye, aim, body.chest(frame), || 1.0), diver), index);
            count += usize::from(candidates[count].0 > 0.0);
        }
        candidates[..count].sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
        let (mut best, mut to_beat) = (None, 0.0);
        for &(upper_bound, index) in &candidates[..count] {
            if upper_bound <= to_beat {
                break;
            }
            let (diver, seen) = (divers[index], bodies[index]);
            let Some(part) = visibility::exposed_part(self.level, eye, &seen, frame) else { continue };
            let transparency =
                || visibility::through_fish(self.cover, eye, part, self.world.has::<Tag<Revealed>>(diver));
            let visibility = senses.visibility(eye, aim, seen.chest(frame), transparency);
            if priority(visibility, diver) > to_beat {
                (best, to_beat) = (Some((visibility, diver, seen, part)), priority(visibility, diver));
            }
        }
        let (visibility, diver, seen, part) = best?;
        let ground = ground_under(self.level, seen.chest(frame));
        Some((visibility, KnownDiver { diver, ground, chest: part, velocity: seen.velocity, yaw: seen.yaw }))
    }
}

/// The ground beneath a point, which is where a walker must go to reach it.
pub fn ground_under(level: &Level, point: Vec3) -> Vec3 {
    level.solids.ground_below(point + Vec3::Y * 0.2, level.def.surface).unwrap_or(point)
}
