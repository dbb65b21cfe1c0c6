//! Collision between a diver and enemies, done so that client-side prediction stays exact.
//!
//! A client cannot know where the server has an enemy, so a step that looked for enemies itself could not be predicted.
//! Instead the sender tests the enemies on its screen, and writes the blocked directions into the command. Both ends
//! then step with the same numbers. The server only checks that no command walks through an enemy.

use std::f32::consts::TAU;

use glam::Vec3;

use super::diver_step::step;
use crate::engine::geometry::{horizontal, yaw_of};
use crate::game::components::{Body, DiverRules, DiverState, Frame};
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::messages::{BlockedDirections, Command, OwnDiver, Snapshot};

/// An enemy is ignored beyond a gap of this many metres, which is more than a diver covers in a tick.
const MAX_COLLISION_GAP: f32 = 0.7;
/// A boost slips past any enemy up to this radius, in metres.
const SMALL_ENEMY_RADIUS: f32 = 0.8;
/// A diver with rock this many metres behind them is cornered, and their boost slips past any enemy.
const CORNERED_DISTANCE: f32 = 1.0;
/// A diver with a second enemy within this many metres behind them also counts as cornered.
const HEMMED_IN_DISTANCE: f32 = 3.0;

impl BlockedDirections {
    fn encode(towards: Vec3) -> u8 {
        (((yaw_of(towards) / TAU * 255.0).round() as i32 - 1).rem_euclid(255) + 1) as u8
    }
}

/// How strictly a command is tested against the enemies round it.
pub struct CollisionTolerance {
    /// Enemies are solid between these fractions of the distance at which bodies touch. An enemy that has landed on a
    /// diver is nearer than the first, and so cannot trap them.
    solid_band: (f32, f32),
    /// Bodies collide only if they overlap in height by more than this many metres.
    min_overlap: f32,
    /// A diver may close on an enemy by this fraction of their step.
    slack: f32,
    checks_boosts: bool,
}

impl CollisionTolerance {
    /// The tolerance for whoever makes a command. The slack covers the quantisation of a direction.
    pub const EXACT: Self = Self { solid_band: (0.4, 1.0), min_overlap: 0.0, slack: 0.03, checks_boosts: true };
    /// The tolerance for the server's check. It is so much looser than `EXACT` that quantisation and interpolation never
    /// trip it.
    pub const LENIENT: Self = Self { solid_band: (0.5, 0.75), min_overlap: 0.3, slack: 0.25, checks_boosts: false };
}

/// The position of an enemy's feet, and its size.
type EnemyBody = (Vec3, Frame);

impl Snapshot {
    /// The feet and size of each body that `diver` cannot walk through: machines and enemy divers.
    pub fn solid_enemies<'a>(
        &'a self,
        diver: u32,
        content: &'a Content,
    ) -> impl Iterator<Item = (Vec3, Frame)> + Clone + 'a {
        let enemies = self.entities.iter().filter(move |entity| self.is_enemy(entity, Some(diver)));
        enemies
            .filter(|entity| !entity.neutral && entity.as_crate(content).is_none())
            .filter_map(|entity| Some((entity.position, *content.component_of(entity.blueprint)?)))
    }
}

impl Command {
    /// This command, with the directions blocked in which the sender's diver would walk into an enemy in `shown`.
    pub fn with_enemy_collisions(
        self,
        shown: &Snapshot,
        own: &OwnDiver,
        rules: &DiverRules,
        content: &Content,
        level: &Level,
    ) -> Self {
        let enemies = shown.solid_enemies(own.id, content);
        Self { blocked: BlockedDirections::default(), ..self }.blocked_by(
            enemies,
            &CollisionTolerance::EXACT,
            (own.body, own.state),
            rules,
            level,
        )
    }

    /// Simulates the step, blocks the direction of the first enemy that it runs into, and repeats.
    pub fn blocked_by(
        mut self,
        enemies: impl Iterator<Item = EnemyBody> + Clone,
        tolerance: &CollisionTolerance,
        (body, state): (Body, DiverState),
        rules: &DiverRules,
        level: &Level,
    ) -> Self {
        let own = &rules.frame;
        let gap = |from: Vec3, feet: Vec3| horizontal(feet - from).length();
        let near = enemies
            .clone()
            .filter(|(feet, frame)| gap(body.position, *feet) < own.radius + frame.radius + MAX_COLLISION_GAP);
        if near.clone().next().is_none() {
            return self;
        }
        for slot in self.blocked.0.iter().take_while(|&&code| code != 0).count()..=2 {
            let (mut moved, mut state) = (body, state);
            step(&mut moved, &mut state, &self, rules, level);
            let step_length = gap(body.position, moved.position);
            let is_in_the_way = |&(feet, frame): &EnemyBody| {
                let touching = own.radius + frame.radius;
                let [before, after] = [body.position, moved.position].map(|place| gap(place, feet));
                let overlap = (feet.y + frame.height - moved.position.y).min(moved.position.y + own.height - feet.y);
                let is_behind =
                    |(other, _): EnemyBody| horizontal(other - body.position).dot(feet - body.position) < 0.0;
                let slips = || {
                    !tolerance.checks_boosts
                        || enemies
                            .clone()
                            .filter(|&(other, frame)| gap(body.position, other) < frame.radius + HEMMED_IN_DISTANCE)
                            .any(is_behind)
                        || boost_slips_past((feet, frame), &body, own, level)
                };
                overlap > tolerance.min_overlap
                    && before > touching * tolerance.solid_band.0
                    && after < (touching * tolerance.solid_band.1).min(before - step_length * tolerance.slack)
                    && !(state.boost_left > 0.0 && slips())
            };
            let Some((feet, _)) = near.clone().find(is_in_the_way) else { break };
            // There is no slot for a third enemy, but blocking the direction of the slide stops the diver.
            let towards = if slot < 2 { feet } else { moved.position } - body.position;
            self.blocked.0[slot.min(1)] = BlockedDirections::encode(towards);
        }
        self
    }
}

/// Whether a boost passes an enemy. A boost escapes any trap, but does not go through a large enemy in the open.
fn boost_slips_past((feet, frame): EnemyBody, body: &Body, own: &Frame, level: &Level) -> bool {
    let (away, distance) = horizontal(body.position - feet).normalize_and_length();
    let is_cornered = level.solids.distance(body.chest(own) + away * CORNERED_DISTANCE) < own.radius;
    frame.radius <= SMALL_ENEMY_RADIUS || is_cornered || distance < frame.radius + own.radius / 2.0
}
