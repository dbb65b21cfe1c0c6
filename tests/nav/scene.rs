//! Small worlds of boxes, and units that walk in them with nothing but the library.

use glam::{UVec3, Vec2, Vec3, Vec3Swizzles};
use shoalfire::engine::geometry::{horizontal, DistanceField};
use shoalfire::engine::nav::{
    AvoidanceRole, Crowd, CrowdAgent, NavBounds, NavGrid, PathFollower, PathScheduler, RoutePlanner, RouteStep,
    TempObstacle, WalkerProfile,
};

pub const TICK: f32 = 1.0 / 60.0;
pub const BOUNDS: NavBounds = NavBounds { radius: 32.0, bottom: -2.0, top: 12.0 };
pub const SMALL: WalkerProfile = WalkerProfile { radius: 0.4, height: 1.0, slope: 0.7, leap: 0.0 };
const SPEED: f32 = 4.0;
pub const BUDGET: u32 = 3_000;

/// The signed distance to a box.
pub fn block(point: Vec3, min: [f32; 3], max: [f32; 3]) -> f32 {
    let beyond = (Vec3::from(min) - point).max(point - Vec3::from(max));
    beyond.max(Vec3::ZERO).length() + beyond.max_element().min(0.0)
}

/// A level floor at height 0, with `solids` on it.
pub fn field(solids: impl Fn(Vec3) -> f32 + Sync) -> DistanceField {
    DistanceField::bake(Vec3::new(-34.0, -3.0, -34.0), 0.5, UVec3::new(137, 33, 137), |foot, distances| {
        for (step, distance) in distances.iter_mut().enumerate() {
            let point = foot + Vec3::Y * step as f32 * 0.5;
            *distance = solids(point).min(point.y);
        }
    })
}

/// A wall along Z, 6 m high, with gaps that each have a middle and a width.
pub fn wall(gaps: &[(f32, f32)]) -> DistanceField {
    let edges = gaps.iter().flat_map(|(middle, width)| [middle - width / 2.0, middle + width / 2.0]);
    let edges = Vec::from_iter([-40.0].into_iter().chain(edges).chain([40.0]));
    let piece = |point, ends: &[f32]| block(point, [-1.0, -5.0, ends[0]], [1.0, 6.0, ends[1]]);
    field(|point| edges.chunks(2).map(|ends| piece(point, ends)).fold(f32::MAX, f32::min))
}

pub fn bake_grid(field: &DistanceField, profile: WalkerProfile) -> NavGrid {
    NavGrid::new(field, BOUNDS, 0.5, profile).unwrap()
}

pub fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

#[derive(Default)]
pub struct Unit {
    pub agent: CrowdAgent,
    /// A unit without a goal keeps the role that it was given.
    pub goal: Option<Vec3>,
    pub has_arrived: bool,
    pub follower: PathFollower,
    pub plans: u32,
}

pub struct Scene {
    field: DistanceField,
    nav_grid: NavGrid,
    pub units: Vec<Unit>,
    pub planner: RoutePlanner,
    scheduler: PathScheduler,
    crowd: Crowd,
}

impl Scene {
    pub fn new(field: DistanceField) -> Self {
        let (nav_grid, crowd) = (bake_grid(&field, SMALL), Crowd::new(0.6, 2.5));
        Self {
            field,
            nav_grid,
            units: Vec::new(),
            planner: RoutePlanner::default(),
            scheduler: PathScheduler::default(),
            crowd,
        }
    }

    pub fn add(&mut self, position: Vec3, goal: Option<Vec3>, faction: u32, role: AvoidanceRole) {
        let WalkerProfile { radius, height, .. } = SMALL;
        let agent = CrowdAgent { position, max_speed: SPEED, radius, height, faction, role, ..CrowdAgent::default() };
        self.units.push(Unit { agent, goal, ..Unit::default() });
    }

    pub fn tick(&mut self) {
        let Self { field, nav_grid, units, planner, scheduler, crowd } = self;
        let standing = units.iter().map(|unit| unit.agent).filter(|agent| agent.preferred_velocity == Vec2::ZERO);
        planner.obstacles.clear();
        planner.obstacles.extend(standing.map(|CrowdAgent { position, radius, .. }| TempObstacle { position, radius }));
        scheduler.run(units.len(), BUDGET, |index| {
            let (unit, before) = (&mut units[index], planner.work());
            if let Some(goal) = unit.goal.filter(|&goal| unit.follower.wants_plan(unit.agent.position, goal)) {
                unit.follower.plan(planner, nav_grid, unit.agent.position, goal);
                unit.plans += 1;
            }
            planner.work() - before
        });

        for Unit { agent, goal, has_arrived, follower, .. } in units.iter_mut() {
            let Some(step) = goal.map(|goal| follower.step(nav_grid, agent.position, goal)) else { continue };
            *has_arrived = step == Some(RouteStep::Arrive);
            agent.preferred_velocity = match step {
                Some(RouteStep::Walk(point)) => (point - agent.position).xz().normalize_or_zero() * SPEED,
                _ => Vec2::ZERO,
            };
            agent.role = follower.role(agent.preferred_velocity);
        }
        crowd.set_agents(units.iter().map(|unit| unit.agent));
        units.iter_mut().enumerate().for_each(|(index, unit)| unit.agent.velocity = crowd.avoid(index));
        for (index, Unit { agent, follower, .. }) in units.iter_mut().enumerate() {
            let mut to = agent.position + agent.velocity.extend(0.0).xzy() * TICK;
            let chest = to + Vec3::Y * 2.0;
            to += horizontal(field.normal(chest)) * (agent.radius - field.distance(chest)).max(0.0);
            let is_stopped = !crowd.try_move(index, to);
            let moved = if is_stopped { Vec3::ZERO } else { to - agent.position };
            follower.record_progress(agent.preferred_velocity.extend(0.0).xzy(), moved, is_stopped, TICK);
            agent.position = if is_stopped { agent.position } else { to };
            agent.velocity = moved.xz() / TICK;
        }
    }

    /// Runs until every unit that has a goal is at it, and returns the seconds taken. Enemies must never overlap.
    pub fn play(&mut self, seconds: f32) -> Option<f32> {
        let last = (1..=(seconds / TICK) as u32).find(|tick| {
            self.tick();
            for (index, Unit { agent: a, .. }) in self.units.iter().enumerate() {
                for b in self.units[..index].iter().map(|unit| &unit.agent).filter(|b| b.faction != a.faction) {
                    let distance = a.position.distance(b.position);
                    assert!(distance >= a.radius + b.radius - 1e-5, "enemies are {distance} m apart at tick {tick}");
                }
            }
            self.units.iter().all(|unit| unit.goal.is_none() || unit.has_arrived)
        });
        last.map(|tick| tick as f32 * TICK)
    }
}
