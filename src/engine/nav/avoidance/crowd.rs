//! Local avoidance for a crowd on the ground. All agents avoid each other by ORCA; friends may also nudge, while
//! enemies are solid.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::neighbours::{NearestSet, NeighbourGrid, MAX_NEIGHBOURS};
use super::orca::{best_velocity, HalfPlane, VelocityObstacle};

/// Avoidance keeps this many metres between enemies, so that their moves seldom have to be refused.
const ENEMY_MARGIN: f32 = 0.06;
/// A nudge from a friend of equal size is as strong as an agent's top speed when they overlap by this share.
const FULL_NUDGE: f32 = 0.5;
/// An enemy outranks any friend that is less than this many metres nearer, so that a crowd of friends cannot hide it.
const ENEMY_PRECEDENCE: f32 = 1.0;
/// An agent yields to an enemy with the right of way that is within this many metres of touching it.
const YIELDING_GAP: f32 = 1.0;
/// Neighbours are first sought within this share of the range.
const INNER_RANGE_SHARE: f32 = 0.45;
/// No agent is assumed to move further than this many metres in a tick.
const MAX_MOVE_PER_TICK: f32 = 0.6;

/// How an agent takes part in avoidance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AvoidanceRole {
    /// Never gives way: the agent is steered by something else, airborne, or holding its ground.
    #[default]
    Fixed,
    /// Standing with no goal: friends nudge the agent aside, and it yields to an enemy that pushes.
    Idle,
    /// Going somewhere, and avoiding everyone.
    Moving,
    /// Held up for a while: the agent pushes through friends, and claims the right of way from enemies.
    Pushing,
}

/// One agent of a crowd: an upright cylinder.
#[derive(Clone, Copy, Debug, Default)]
pub struct CrowdAgent {
    /// The position of the agent's feet.
    pub position: Vec3,
    /// The horizontal velocity, as `(x, z)` in m/s.
    pub velocity: Vec2,
    /// The velocity that the agent would choose if it were alone.
    pub preferred_velocity: Vec2,
    /// In m/s.
    pub max_speed: f32,
    /// In metres.
    pub radius: f32,
    /// From the feet to the top, in metres.
    pub height: f32,
    /// Agents of one faction are friends. Where enemies jam, the lower faction has the right of way.
    pub faction: u32,
    pub role: AvoidanceRole,
}

impl CrowdAgent {
    #[inline]
    fn shares_height_with(&self, other: &Self) -> bool {
        self.position.y < other.position.y + other.height && other.position.y < self.position.y + self.height
    }

    fn is_moving(&self) -> bool {
        matches!(self.role, AvoidanceRole::Moving | AvoidanceRole::Pushing)
    }

    /// This agent's share of the avoidance between the two, from 0 to 1. The wider agent gives way less.
    fn responsibility_towards(&self, other: &Self) -> f32 {
        let [own, theirs] = [self, other].map(|agent| agent.radius * agent.radius);
        theirs / (own + theirs)
    }
}

/// Every agent's position and preferred velocity in one tick. Agents are identified by their index in the order given.
#[derive(Clone, Debug)]
pub struct Crowd {
    horizon: f32,
    range: f32,
    agents: Vec<CrowdAgent>,
    neighbours: NeighbourGrid,
    max_radius: f32,
    has_enemies: bool,
}

impl Crowd {
    /// Agents look `horizon` seconds ahead, and avoid those that are within `range` metres of touching them.
    pub fn new(horizon: f32, range: f32) -> Self {
        Self {
            horizon,
            range,
            agents: Vec::new(),
            neighbours: NeighbourGrid::default(),
            max_radius: 0.0,
            has_enemies: false,
        }
    }

    /// Replaces the agents, and sorts them into the neighbour grid. Call it at the start of each tick.
    pub fn set_agents(&mut self, agents: impl IntoIterator<Item = CrowdAgent>) {
        self.agents.clear();
        self.agents.extend(agents);
        self.max_radius = self.agents.iter().map(|agent| agent.radius).fold(0.0, f32::max);
        self.has_enemies = self.agents.windows(2).any(|pair| pair[0].faction != pair[1].faction);
        self.neighbours.rebuild(self.agents.iter().map(|agent| agent.position.xz()), self.range);
    }

    /// The velocity that an agent should take. Ask for every agent's before any of them moves.
    pub fn avoid(&self, agent_index: usize) -> Vec2 {
        let own = &self.agents[agent_index];
        if own.role == AvoidanceRole::Fixed {
            return own.preferred_velocity;
        }
        let nearest = self.nearest_to(agent_index);
        let retreat =
            nearest.indices().filter(|_| self.has_enemies).find_map(|other| self.retreat_from(agent_index, other));
        let (mut planes, mut count, mut nudge) = ([HalfPlane::default(); MAX_NEIGHBOURS], 0, Vec2::ZERO);
        for (other, offset) in nearest.indices().map(|other| (&self.agents[other], self.offset(agent_index, other))) {
            let (is_friend, touching) = (other.faction == own.faction, own.radius + other.radius);
            if is_friend && offset.length_squared() < touching * touching {
                let (towards, distance) = offset.normalize_and_length();
                nudge -= towards * (1.0 - distance / touching) / FULL_NUDGE * 2.0 * own.responsibility_towards(other);
            }
            let shoves = own.role != AvoidanceRole::Moving || retreat.is_some() || other.radius < own.radius * 0.5;
            if is_friend && shoves {
                continue;
            }
            let reciprocates = other.is_moving() && !(is_friend && other.role == AvoidanceRole::Pushing);
            let obstacle = VelocityObstacle {
                offset,
                own_velocity: own.velocity,
                other_velocity: other.velocity,
                combined_radius: touching + if is_friend { 0.0 } else { ENEMY_MARGIN },
                responsibility: if reciprocates { own.responsibility_towards(other) } else { 1.0 },
            };
            planes[count] = obstacle.orca_half_plane(self.horizon);
            count += 1;
        }
        let preferred = retreat.unwrap_or(own.preferred_velocity + nudge * own.max_speed);
        // An idle agent does not dodge: others must go round it.
        let active_planes = if own.role == AvoidanceRole::Idle && retreat.is_none() { 0 } else { count };
        best_velocity(&planes[..active_planes], preferred, own.max_speed)
    }

    /// Moves an agent, unless that would take it into an enemy or deeper into one. Returns whether it moved.
    ///
    /// Agents move one at a time, each against the others' latest positions, so enemies that start apart never overlap.
    pub fn try_move(&mut self, agent_index: usize, to: Vec3) -> bool {
        let (own, mut is_free) = (self.agents[agent_index], true);
        let moved = CrowdAgent { position: to, ..own };
        self.neighbours.for_each_within(to.xz(), own.radius + self.max_radius + MAX_MOVE_PER_TICK, |other, _| {
            let other = &self.agents[other];
            if other.faction != own.faction && moved.shares_height_with(other) {
                let [before, after] = [own.position, to].map(|place| place.xz().distance(other.position.xz()));
                is_free &= after >= (own.radius + other.radius).min(before);
            }
        });
        if is_free {
            self.agents[agent_index] = moved;
        }
        is_free
    }

    /// An agent's nearest neighbours. In a dense crowd a small circle already holds enough, which saves testing dozens
    /// more.
    fn nearest_to(&self, agent_index: usize) -> NearestSet {
        let close = self.nearest_within(agent_index, self.range * INNER_RANGE_SHARE);
        if close.is_full() {
            close
        } else {
            self.nearest_within(agent_index, self.range)
        }
    }

    fn nearest_within(&self, agent_index: usize, range: f32) -> NearestSet {
        let (own, mut nearest) = (&self.agents[agent_index], NearestSet::default());
        self.neighbours.for_each_within(
            own.position.xz(),
            own.radius + self.max_radius + range,
            |index, distance_squared| {
                let other = &self.agents[index];
                // The gap between the two agents, plus a constant that keeps it positive.
                let rank = distance_squared.sqrt() + (self.max_radius - other.radius);
                if index != agent_index && rank < own.radius + self.max_radius + range && own.shares_height_with(other)
                {
                    nearest.insert(index, rank + if other.faction == own.faction { ENEMY_PRECEDENCE } else { 0.0 });
                }
            },
        );
        nearest
    }

    /// The offset from one agent to another. Two on exactly the same spot are separated by their indices.
    #[inline]
    fn offset(&self, from: usize, to: usize) -> Vec2 {
        let offset = (self.agents[to].position - self.agents[from].position).xz();
        if offset.length_squared() > 1e-8 {
            offset
        } else {
            Vec2::new(1e-3, 2e-3) * if from < to { 1.0 } else { -1.0 }
        }
    }

    /// The velocity at which to back away from an enemy that pushes and has the right of way.
    ///
    /// Friends can always be pressed together, so the side that yields has room to, and a jam must clear.
    fn retreat_from(&self, agent_index: usize, enemy: usize) -> Option<Vec2> {
        let (own, other) = (&self.agents[agent_index], &self.agents[enemy]);
        let has_right_of_way = other.faction < own.faction || own.role == AvoidanceRole::Idle;
        if other.role != AvoidanceRole::Pushing || other.faction == own.faction || !has_right_of_way {
            return None;
        }
        let ((away, distance), ahead) =
            (self.offset(enemy, agent_index).normalize_and_length(), other.preferred_velocity.normalize_or_zero());
        let is_in_its_way = distance < own.radius + other.radius + YIELDING_GAP && away.dot(ahead) >= 0.0;
        is_in_its_way.then(|| (away + ahead * 0.5).normalize() * own.max_speed)
    }
}
