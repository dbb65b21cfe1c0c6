//! Small worlds of boxes, and units that walk in them with nothing but the library.

use glam::{UVec3, Vec2, Vec3, Vec3Swizzles};
use shoalfire::engine::geometry::{level, DistanceField};
use shoalfire::engine::nav::{Chart, Crowd, Extent, Gait, Mark, Member, Role, Rota, Router, Step, Traveller};

pub const TICK: f32 = 1.0 / 60.0;
pub const EXTENT: Extent = Extent { radius: 32.0, bottom: -2.0, top: 12.0 };
pub const SMALL: Gait = Gait { radius: 0.4, height: 1.0, slope: 0.7, leap: 0.0 };
const SPEED: f32 = 4.0;
pub const BUDGET: u32 = 3_000;

/// The distance to a box.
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

pub fn chart(field: &DistanceField, gait: Gait) -> Chart {
    Chart::new(field, EXTENT, 0.5, gait).unwrap()
}

pub fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

#[derive(Default)]
pub struct Unit {
    pub member: Member,
    /// Without one, it keeps the role that it was given.
    pub goal: Option<Vec3>,
    pub has_arrived: bool,
    pub traveller: Traveller,
    pub plans: u32,
}

pub struct Yard {
    field: DistanceField,
    chart: Chart,
    pub units: Vec<Unit>,
    pub router: Router,
    rota: Rota,
    crowd: Crowd,
}

impl Yard {
    pub fn new(field: DistanceField) -> Self {
        let (chart, crowd) = (chart(&field, SMALL), Crowd::new(0.6, 2.5));
        Self { field, chart, units: Vec::new(), router: Router::default(), rota: Rota::default(), crowd }
    }

    pub fn add(&mut self, position: Vec3, goal: Option<Vec3>, faction: u32, role: Role) {
        let Gait { radius, height, .. } = SMALL;
        let member = Member { position, max_speed: SPEED, radius, height, faction, role, ..Member::default() };
        self.units.push(Unit { member, goal, ..Unit::default() });
    }

    pub fn tick(&mut self) {
        let Self { field, chart, units, router, rota, crowd } = self;
        let standing = units.iter().map(|unit| unit.member).filter(|member| member.wanted == Vec2::ZERO);
        router.marks.clear();
        router.marks.extend(standing.map(|Member { position, radius, .. }| Mark { position, radius }));
        rota.serve(units.len(), BUDGET, |index| {
            let (unit, before) = (&mut units[index], router.work());
            if let Some(goal) = unit.goal.filter(|&goal| unit.traveller.wants_plan(unit.member.position, goal)) {
                unit.traveller.plan(router, chart, unit.member.position, goal);
                unit.plans += 1;
            }
            router.work() - before
        });

        for Unit { member, goal, has_arrived, traveller, .. } in units.iter_mut() {
            let Some(step) = goal.map(|goal| traveller.step(chart, member.position, goal)) else { continue };
            *has_arrived = step == Some(Step::Arrive);
            member.wanted = match step {
                Some(Step::Walk(point)) => (point - member.position).xz().normalize_or_zero() * SPEED,
                _ => Vec2::ZERO,
            };
            member.role = traveller.role(member.wanted);
        }
        crowd.gather(units.iter().map(|unit| unit.member));
        units.iter_mut().enumerate().for_each(|(number, unit)| unit.member.velocity = crowd.avoid(number));
        for (number, Unit { member, traveller, .. }) in units.iter_mut().enumerate() {
            let mut to = member.position + member.velocity.extend(0.0).xzy() * TICK;
            let chest = to + Vec3::Y * 2.0;
            to += level(field.normal(chest)) * (member.radius - field.distance(chest)).max(0.0);
            let is_stopped = !crowd.try_move(number, to);
            let moved = if is_stopped { Vec3::ZERO } else { to - member.position };
            traveller.note(member.wanted.extend(0.0).xzy(), moved, is_stopped, TICK);
            member.position = if is_stopped { member.position } else { to };
            member.velocity = moved.xz() / TICK;
        }
    }

    /// Plays until all who have a goal are at it, and gives the seconds that it took. Foes must never overlap.
    pub fn play(&mut self, seconds: f32) -> Option<f32> {
        let last = (1..=(seconds / TICK) as u32).find(|tick| {
            self.tick();
            for (index, Unit { member: a, .. }) in self.units.iter().enumerate() {
                for b in self.units[..index].iter().map(|unit| &unit.member).filter(|b| b.faction != a.faction) {
                    let distance = a.position.distance(b.position);
                    assert!(distance >= a.radius + b.radius - 1e-5, "foes are {distance} m apart at tick {tick}");
                }
            }
            self.units.iter().all(|unit| unit.goal.is_none() || unit.has_arrived)
        });
        last.map(|tick| tick as f32 * TICK)
    }
}
