//! What is drawn can be hit, and what can be hit is drawn: each actor's outline against that of its `Hull`.

use glam::{Affine3A, IVec2, Quat, Vec2, Vec3, Vec3Swizzles};
use shoalfire::engine::ecs::BlueprintId;
use shoalfire::engine::geometry::Capsule;
use shoalfire::game::components::{Diver, Hitbox, Hull, Intake, Look, Phases, Stance, Swimmer, Walker};
use shoalfire::game::messages::{EntityState, Snapshot};
use shoalfire::view::audio::sound_system::SoundSystem;
use shoalfire::view::draw::camera::Camera;
use shoalfire::view::draw::draw_list::DrawList;
use shoalfire::view::effects::ParticleSystem;
use shoalfire::view::entities::EntityViews;

use crate::REEF;

/// The cells across the hull's longest side. An outline may stray by one, and whatever is under three thick, such as an
/// aerial or a thin leg, is not mass.
const CELLS: f32 = 28.0;
/// The cells across a picture, which leaves room round the hull.
const SIDE: i32 = 56;
/// The most of an actor's mass that a shot may pass through, as a mean of the views. Hitboxes do not follow a limb or
/// a gun.
const MOST_UNHITTABLE: f32 = 0.17;
/// The most of its hull, and of any one hitbox, that may be empty water.
const MOST_EMPTY: (f32, f32) = (0.12, 0.15);
/// The turn and the tilt of each view, in radians: the front, a side, and from above and behind.
const VIEWS: [(f32, f32); 3] = [(0.0, 0.0), (1.57, 0.0), (2.4, -0.4)];

/// A name, a stance, a velocity and a boss's phase.
type Act = (&'static str, Stance, Vec3, u8);

/// Everything that a living body of this kind does.
fn acts(blueprint: BlueprintId) -> Vec<Act> {
    let content = &REEF.0.content;
    let mut acts = vec![("standing", Stance::Ready, Vec3::ZERO, 0), ("hurt", Stance::Hurt, Vec3::ZERO, 0)];
    let diver = content.component_of::<Diver>(blueprint);
    let speed = (content.component_of::<Walker>(blueprint).map(|it| it.speed))
        .or(content.component_of::<Swimmer>(blueprint).map(|it| it.speed))
        .or(diver.map(|it| it.run_speed));
    acts.extend(speed.map(|speed| ("running", Stance::Ready, Vec3::NEG_Z * speed, 0)));
    if let Some(diver) = diver {
        let velocities = [
            ("creeping", Vec3::NEG_Z * diver.creep_speed),
            ("creeping back", Vec3::Z * diver.creep_speed),
            ("strafing", Vec3::X * diver.run_speed),
            ("backing", Vec3::Z * diver.run_speed),
            ("boosting", Vec3::NEG_Z * diver.boost_speed),
        ];
        acts.extend(velocities.map(|(name, velocity)| (name, Stance::Ready, velocity, 0)));
    } else if speed.is_some() {
        acts.push(("winding up", Stance::WindingUp, Vec3::ZERO, 0));
        acts.push(("attacking", Stance::Attacking, Vec3::ZERO, 0));
    }
    acts.extend(content.component_of::<Intake>(blueprint).map(|_| ("sucking", Stance::Sucking, Vec3::ZERO, 0)));
    if content.component_of::<Phases>(blueprint).is_some() {
        acts.extend([("in phase 1", Stance::Ready, Vec3::ZERO, 1), ("in phase 2", Stance::Ready, Vec3::ZERO, 2)]);
    }
    acts
}

/// The triangles that the game draws after a second of an act on open sand, measured from the body's feet.
fn drawn(blueprint: BlueprintId, (_, stance, velocity, phase): Act) -> Vec<[Vec3; 3]> {
    let ((library, level), mut views) = (&*REEF, EntityViews::default());
    let (mut snapshot, mut draw_list, mut particles) =
        (Snapshot::default(), DrawList::default(), ParticleSystem::default());
    let mut position = Vec3::ZERO;
    for step in -20..=0_i8 {
        position = level.on_floor(Vec2::new(0.0, 8.0) + velocity.xz() * f32::from(step) * 0.05);
        snapshot.entities =
            vec![EntityState { blueprint, position, health: 1.0, stance, phase, ..EntityState::default() }];
        let camera = Camera::new(position + Vec3::new(0.0, 1.6, 9.0), [0.0; 3], 1.2, 1.6);
        let frame = library.view_frame(0.05, &snapshot, level);
        draw_list.clear();
        views.update_and_draw(&frame, &camera, &mut particles, &mut SoundSystem::default(), &mut draw_list);
    }
    let triangles = draw_list.pieces.iter().flat_map(|&(mesh, instance)| {
        let (mesh, transform) =
            (&library.art.models.meshes[mesh], Affine3A::from_translation(-position) * instance.transform());
        let points =
            Vec::from_iter(mesh.vertices.iter().map(|vertex| transform.transform_point3(vertex.position.into())));
        mesh.indices.as_chunks().0.iter().map(move |corners| corners.map(|corner| points[corner as usize]))
    });
    triangles.collect()
}

/// The cells of a picture that something covers.
struct Outline(Vec<bool>);

impl Outline {
    fn from_cells(covers: impl Fn(IVec2) -> bool) -> Self {
        Self((0..SIDE * SIDE).map(|at| covers(IVec2::new(at % SIDE, at / SIDE))).collect())
    }

    fn of_triangles(triangles: impl Iterator<Item = [Vec2; 3]>) -> Self {
        let mut outline = Self::from_cells(|_| false);
        for [a, b, c] in triangles {
            let low = a.min(b).min(c).ceil().as_ivec2().max(IVec2::ZERO);
            let high = a.max(b).max(c).floor().as_ivec2().min(IVec2::splat(SIDE - 1));
            for (x, y) in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| (x, y))) {
                let is_left = |(from, to): (Vec2, Vec2)| (to - from).perp_dot(IVec2::new(x, y).as_vec2() - from) > 0.0;
                outline.0[(y * SIDE + x) as usize] |= [(a, b), (b, c), (c, a)].into_iter().all(is_left);
            }
        }
        outline
    }

    /// Whether each of the nine cells round `cell` is covered.
    fn around(&self, cell: IVec2) -> impl Iterator<Item = bool> + '_ {
        let cells =
            (0..9).map(move |at| (cell + IVec2::new(at % 3, at / 3) - 1).clamp(IVec2::ZERO, IVec2::splat(SIDE - 1)));
        cells.map(|cell| self.0[(cell.y * SIDE + cell.x) as usize])
    }

    fn grown(&self) -> Self {
        Self::from_cells(|cell| self.around(cell).any(|it| it))
    }

    fn shrunk(&self) -> Self {
        Self::from_cells(|cell| self.around(cell).all(|it| it))
    }

    fn share_outside(&self, other: &Self) -> f32 {
        let outside = self.0.iter().zip(&other.0).filter(|&(&own, &other)| own && !other).count();
        outside as f32 / self.0.iter().filter(|&&own| own).count() as f32
    }
}

/// The shares of the mass that cannot be hit, of the hull that is empty, and of its emptiest hitbox.
fn mismatch(triangles: &[[Vec3; 3]], hitboxes: &[Hitbox]) -> [f32; 3] {
    let ends = |it: &Hitbox| [it.from, it.to.unwrap_or(it.from)].map(Vec3::from);
    let corners = hitboxes.iter().flat_map(|it| ends(it).map(|end| (end - it.radius, end + it.radius)));
    let (low, high) = corners.fold((Vec3::MAX, Vec3::MIN), |(low, high), it| (low.min(it.0), high.max(it.1)));
    let (scale, mut shares) = (CELLS / (high - low).max_element(), vec![0.0; 2 + hitboxes.len()]);
    for (turn, tilt) in VIEWS {
        let view = Affine3A::from_quat(Quat::from_rotation_x(tilt) * Quat::from_rotation_y(turn));
        let project = |point: Vec3| view.transform_point3(point - low.midpoint(high)).xy() * scale + SIDE as f32 / 2.0;
        let drawn = Outline::of_triangles(triangles.iter().map(|corners| corners.map(project)));
        let parts = Vec::from_iter(hitboxes.iter().map(|it| {
            let [from, to] = ends(it).map(|end| project(end).extend(0.0));
            Outline::from_cells(|cell| {
                Capsule { from, to, radius: it.radius * scale }.distance(cell.as_vec2().extend(0.0)) < 0.0
            })
        }));
        let hull = Outline::from_cells(|cell| parts.iter().any(|part| part.0[(cell.y * SIDE + cell.x) as usize]));
        let (unhittable, near_drawn) = (drawn.shrunk().grown().share_outside(&hull.grown()), drawn.grown());
        let empty = [&hull].into_iter().chain(&parts).map(|part| part.share_outside(&near_drawn));
        shares
            .iter_mut()
            .zip([unhittable].into_iter().chain(empty))
            .for_each(|(sum, share)| *sum += share / VIEWS.len() as f32);
    }
    [shares[0], shares[1], shares[2..].iter().copied().fold(0.0, f32::max)]
}

fn fits([unhittable, empty, emptiest]: [f32; 3]) -> bool {
    unhittable <= MOST_UNHITTABLE && empty <= MOST_EMPTY.0 && emptiest <= MOST_EMPTY.1
}

#[test]
fn every_hull_matches_what_is_drawn_in_every_stance() {
    let (mut faults, mut checked) = (Vec::new(), 0);
    for blueprint in REEF.0.content.blueprints.iter().filter(|blueprint| blueprint.get::<Look>().is_some()) {
        let Some(hull) = blueprint.get::<Hull>() else { continue };
        for act in acts(blueprint.id) {
            let shares = mismatch(&drawn(blueprint.id, act), &hull.parts);
            let line = format!("{} {}: unhittable, empty and emptiest are {shares:.2?}", blueprint.name, act.0);
            println!("{line}");
            faults.extend((!fits(shares)).then_some(line));
            checked += 1;
        }
    }
    assert!(faults.is_empty() && checked > 40, "{faults:#?}");
}

#[test]
fn a_diver_who_is_drawn_too_low_too_large_or_too_thin_does_not_match() {
    let diver = REEF.0.content.diver_blueprint();
    let (triangles, hull) = (drawn(diver.id, acts(diver.id)[0]), diver.get::<Hull>().unwrap());
    for scale in [Vec3::new(1.0, 0.82, 1.0), Vec3::splat(1.25), Vec3::new(0.5, 1.0, 0.5)] {
        let wrong = Vec::from_iter(triangles.iter().map(|corners| corners.map(|corner| corner * scale)));
        assert!(!fits(mismatch(&wrong, &hull.parts)), "{scale}");
    }
}

#[test]
fn a_diver_crouches_to_creep_and_leans_the_way_that_they_run() {
    let diver = REEF.0.content.diver_blueprint().id;
    let [standing, creeping, running, strafing] = ["standing", "creeping", "running", "strafing"]
        .map(|name| drawn(diver, acts(diver).into_iter().find(|act| act.0 == name).unwrap()).concat());
    let top = |points: &[Vec3]| points.iter().map(|point| point.y).fold(0.0, f32::max);
    assert!(top(&creeping) < top(&standing) - 0.1, "{} against {}", top(&creeping), top(&standing));
    // From the middle of what is below the belt to the middle of what is above the chest.
    let lean = |points: &[Vec3]| {
        let [low, high] =
            [0.5..0.9, 1.4..2.0].map(|band| Vec::from_iter(points.iter().filter(|point| band.contains(&point.y))));
        high.iter().copied().sum::<Vec3>() / high.len() as f32 - low.iter().copied().sum::<Vec3>() / low.len() as f32
    };
    assert!(lean(&running).z < lean(&standing).z - 0.12, "{} against {}", lean(&running), lean(&standing));
    assert!(lean(&strafing).x > lean(&standing).x + 0.08, "{} against {}", lean(&strafing), lean(&standing));
}
