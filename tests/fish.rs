//! The fish of a real level: how much of a target they hide on the screen, and whether their schools stay in order over
//! a long time.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use glam::{IVec3, Vec2, Vec3};
use shoalfire::app::AssetLibrary;
use shoalfire::engine::flock::Fish;
use shoalfire::engine::geometry::{pitch_of, yaw_of, Capsule};
use shoalfire::game::level::Level;
use shoalfire::game::messages::{EntityState, Snapshot};
use shoalfire::game::rules::visibility::FAINTEST_TRANSPARENCY;
use shoalfire::game::state::{Hole, SchoolShape};
use shoalfire::game::{Game, TICK_SECONDS};
use shoalfire::view::audio::sound_system::SoundSystem;
use shoalfire::view::draw::camera::Camera;
use shoalfire::view::draw::draw_list::{Daylight, DrawList, FishInstance};
use shoalfire::view::fish::{FishSimulation, MAX_MATCH_FISH, MIN_FISH};
use shoalfire::view::presentation::scene_state::SceneState;

use shoalfire::game::built_in::built_in_assets;
use shoalfire::game::setup::MatchSetup;

static REEF: LazyLock<(AssetLibrary, Arc<Level>)> = LazyLock::new(|| {
    let library = AssetLibrary::load(&built_in_assets()).unwrap();
    let level = Arc::new(Level::bake(&library.content, "reef", &|_| {}).unwrap());
    (library, level)
});

fn new_match(fish: u32) -> (Game, Snapshot, FishSimulation) {
    let ((library, level), mut snapshot) = (&*REEF, Snapshot::default());
    let game = MatchSetup::for_mode("survival").create_game(&library.content, level.clone(), 1).unwrap();
    game.capture(&mut snapshot);
    let simulation = FishSimulation::new(fish as usize, &snapshot.cover, &library.content, &library.art, level);
    (game, snapshot, simulation)
}

/// A small software rasteriser: which pixels of a narrow view some triangles cover.
struct CoverageMask<'a> {
    camera: &'a Camera,
    pixels: Vec<bool>,
}

impl<'a> CoverageMask<'a> {
    const SIDE: usize = 160;

    fn new(camera: &'a Camera) -> Self {
        Self { camera, pixels: vec![false; Self::SIDE * Self::SIDE] }
    }

    fn fill(&mut self, triangle: [Vec3; 3]) {
        let [Some(a), Some(b), Some(c)] = triangle.map(|corner| self.camera.project(corner)) else { return };
        let [a, b, c] = [a, b, c].map(|position| (position + 1.0) / 2.0 * Self::SIDE as f32);
        let (low, high) =
            (a.min(b).min(c).as_uvec2(), a.max(b).max(c).ceil().min(Vec2::splat(Self::SIDE as f32)).as_uvec2());
        for (x, y) in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))) {
            let point = Vec2::new(x as f32, y as f32) + 0.5;
            let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).perp_dot(point - from));
            self.pixels[y as usize * Self::SIDE + x as usize] |=
                sides.iter().all(|&side| side > 0.0) || sides.iter().all(|&side| side < 0.0);
        }
    }
}

/// The fraction of a target's pixels that is neither dissolved nor behind fish, found by rasterising the draw list's
/// meshes.
fn visible_fraction(draw_list: &DrawList, eye: Vec3, chest: Vec3) -> f32 {
    let (art, camera) = (&REEF.0.art, Camera::new(eye, [yaw_of(chest - eye), pitch_of(chest - eye), 0.0], 0.4, 1.0));
    let (mut target, mut fish) = (CoverageMask::new(&camera), CoverageMask::new(&camera));
    for (piece, instance) in &draw_list.pieces {
        let mesh = &art.models.meshes[*piece];
        let position = |index: u32| {
            Vec3::from(
                instance
                    .transform_rows
                    .map(|row| Vec3::from(mesh.vertices[index as usize].position).extend(1.0).dot(row.into())),
            )
        };
        mesh.indices.as_chunks().0.iter().for_each(|triangle| target.fill(triangle.map(position)));
    }
    for (mesh, instances) in
        art.species.iter().flat_map(|species| species.all_meshes()).zip(draw_list.fish.iter().flatten())
    {
        for fish_instance in instances.iter().filter(|fish_instance| {
            Vec3::from_slice(&fish_instance.position_length).distance(eye) < chest.distance(eye)
        }) {
            let back = -Vec3::from_slice(&fish_instance.velocity_bank).normalize();
            let right = Vec3::Y.cross(back).normalize();
            let frame = glam::Mat3::from_cols(right, back.cross(right), back) * fish_instance.position_length[3];
            let position = |index: u32| {
                Vec3::from_slice(&fish_instance.position_length)
                    + frame * Vec3::from(mesh.vertices[index as usize].position)
            };
            mesh.indices.as_chunks().0.iter().for_each(|triangle| fish.fill(triangle.map(position)));
        }
    }
    let (covered, uncovered) = (
        target.pixels.iter().filter(|&&pixel| pixel).count(),
        target.pixels.iter().zip(&fish.pixels).filter(|&(&target, &fish)| target && !fish).count(),
    );
    assert!(covered > 300, "the target is in view");
    draw_list.pieces[0].1.visibility * uncovered as f32 / covered as f32
}

/// An eye 9 m from the middle of the first school, and a diver beyond it whom cover leaves this `visibility`.
fn diver_in_cover(visibility: f32, snapshot: &mut Snapshot) -> (Vec3, Vec3) {
    let (content, school) = (&REEF.0.content, snapshot.cover.schools[0]);
    let (eye, blueprint) = (school.centre() + across(&school) * 9.0, content.blueprints.named("diver").unwrap().id);
    let diver = |step| EntityState {
        id: 1,
        blueprint,
        position: eye - across(&school) * step as f32 * 0.02 - Vec3::Y,
        health: 1.0,
        ..EntityState::default()
    };
    let diver = (0..800).map(diver).find(|diver| snapshot.visibility(diver, eye, content) <= visibility);
    snapshot.entities = vec![diver.expect("the school is thick enough")];
    snapshot.cover.holes.clear();
    (eye, snapshot.entities[0].chest(content))
}

fn across(school: &SchoolShape) -> Vec3 {
    (school.spine[0] - school.spine[3]).cross(Vec3::Y).normalize()
}

/// Builds 16 frames of a view from `eye` to `target`, and returns the mean of what `measure` finds in them.
fn mean_of_frames(
    simulation: FishSimulation,
    snapshot: &Snapshot,
    (eye, target): (Vec3, Vec3),
    mut measure: impl FnMut(&DrawList, &Camera) -> f32,
) -> f32 {
    let (library, level) = &*REEF;
    let camera = Camera::new(eye, [yaw_of(target - eye), pitch_of(target - eye), 0.0], 1.2, 1.6);
    let mut scene = SceneState::new(simulation, &library.art);
    let measures = (0..20).map(|_| {
        scene.draw_list.clear();
        scene.build_draw_list(&library.view_frame(0.1, snapshot, level), &camera, &mut SoundSystem::default());
        measure(&scene.draw_list, &camera)
    });
    measures.skip(4).sum::<f32>() / 16.0
}

/// The mean [`visible_fraction`] of a diver whom cover leaves this `visibility`, after `change`.
fn mean_visible_fraction(visibility: f32, fish: u32, change: impl FnOnce(&mut Snapshot, Vec3)) -> f32 {
    let (_, mut snapshot, simulation) = new_match(fish);
    let (eye, chest) = diver_in_cover(visibility, &mut snapshot);
    change(&mut snapshot, chest);
    mean_of_frames(simulation, &snapshot, (eye, chest), |draw_list, _| visible_fraction(draw_list, eye, chest))
}

#[test]
fn a_target_shows_as_much_among_the_fewest_fish_as_among_the_most() {
    for visibility in [0.7, 0.4, 0.25, 0.15, 0.04] {
        let [few, many, most] =
            [MIN_FISH, 100_000, MAX_MATCH_FISH].map(|fish| mean_visible_fraction(visibility, fish, |_, _| {}));
        println!(
            "the rule shows {visibility}: {few:.2} of its pixels among {MIN_FISH} fish, {many:.2} among 100,000, \
             and {most:.2} among {MAX_MATCH_FISH}"
        );
        assert!((few - many).abs() < 0.15 && (few - most).abs() < 0.15);
        // The fringe is drawn a little thinner than the rule says, and what the server may withhold is all but gone.
        let expected = if visibility > FAINTEST_TRANSPARENCY {
            visibility - 0.1..visibility + 0.2
        } else {
            0.0..visibility * 0.75
        };
        assert!(expected.contains(&few));
    }
}

#[test]
fn a_hidden_diver_shows_when_revealed_or_when_a_hole_opens_in_front_of_them() {
    for fish in [MIN_FISH, 60_000] {
        let revealed = mean_visible_fraction(0.04, fish, |snapshot, _| snapshot.entities[0].revealed = true);
        let in_hole = mean_visible_fraction(0.04, fish, |Snapshot { cover, .. }, chest| {
            cover.holes.push(Hole { centre: chest + across(&cover.schools[0]) * 1.5, radius: 3.0, ..Hole::default() });
            cover.tick = 55.0;
        });
        assert!(revealed > 0.9 && in_hole > 0.6, "among {fish}: {revealed} revealed, and {in_hole} in a hole");
    }
}

#[test]
fn a_flash_is_brightest_in_line_with_its_cause_and_leaves_most_of_the_school_dark() {
    let (_, mut snapshot, simulation) = new_match(10_000);
    let school = snapshot.cover.schools[0];
    let hole = Hole { centre: school.spine[2], radius: 1.2, velocity: Vec3::X * 5.0, ..Hole::default() };
    (snapshot.cover.holes, snapshot.cover.tick) = (vec![hole], 18.0);
    let (eye, cause) = (school.centre() + across(&school) * 12.0, hole.centre_at(18.0));
    let miss = mean_of_frames(simulation, &snapshot, (eye, school.centre()), |draw_list, _| {
        let place = |fish: &FishInstance| Vec3::from_slice(&fish.position_length);
        let fish = draw_list.fish.iter().flatten().flatten().filter(|fish| school.is_within(0.5, place(fish)));
        let bright = Vec::from_iter(fish.clone().filter(|fish| fish.state[1] > 128).map(place));
        assert!(bright.len() > 10 && bright.len() * 10 < fish.count(), "{} fish flash", bright.len());
        let middle = bright.iter().sum::<Vec3>() / bright.len() as f32;
        (middle - eye).reject_from(cause - eye).length()
    });
    assert!(miss < 0.7, "{miss} m");
}

#[test]
fn just_inside_a_school_the_light_dims_and_fish_crowd_the_edges_of_a_view_that_stays_clear() {
    // The share of the sunlight, and the numbers of near fish in the middle of the view and round it.
    let signs = |metres_inside: f32| {
        let (_, snapshot, simulation) = new_match(10_000);
        let school = snapshot.cover.schools[0];
        let (eye, mut counts) = (school.centre() + across(&school) * (school.radius - metres_inside), [0; 2]);
        let sun = mean_of_frames(simulation, &snapshot, (eye, eye + across(&school)), |draw_list, camera| {
            let places = draw_list.fish.iter().flatten().flatten().map(|fish| Vec3::from_slice(&fish.position_length));
            let near = places.filter(|place| place.distance(eye) < 3.0).filter_map(|place| camera.project(place));
            for out in near.map(|point| point.abs().max_element()).filter(|&out| out < 1.0) {
                counts[usize::from(out > 0.5)] += 1;
            }
            draw_list.daylight.sun
        });
        (sun, counts.map(|count| count / 20))
    };
    let ((dim, [middle, edges]), (bright, [_, outside])) = (signs(1.0), signs(-1.0));
    assert!(dim < 0.7 && bright == Daylight::default().sun, "{dim} and {bright}");
    assert!(middle < 4 && edges > 30 && outside < 4, "{middle}, {edges} and {outside}");
}

#[test]
fn every_fish_in_view_is_drawn_where_it_is_and_only_small_ones_take_long_steps() {
    let ((library, level), (_, mut snapshot, mut simulation)) = (&*REEF, new_match(10_000));
    // In a thicker school, fish that others hide are left out.
    snapshot.cover.schools[0].density = 0.3;
    let (frame, centre) = (library.view_frame(0.0, &snapshot, level), snapshot.cover.schools[0].centre());
    let steps_in_24_frames = [7.0, 60.0].map(|height| {
        let camera = Camera::new(centre + Vec3::Y * height, [0.0, -1.5, 0.0], 1.2, 1.6);
        let (frustum, mut steps) = (camera.frustum(frame.water.visibility), 0);
        for _ in 0..24 {
            let mut draw_list = DrawList::new(library.art.species.len());
            simulation.draw(&frame, &camera, &[], &mut draw_list);
            let drawn = draw_list.fish.iter().flatten().flatten();
            let drawn = HashSet::<_>::from_iter(drawn.map(|fish| millimetre(Vec3::from_slice(&fish.position_length))));
            let before = Vec::from_iter(simulation.flock().0.fish(0));
            let in_view = before.iter().filter(|fish| frustum.intersects_sphere(fish.position, 0.0));
            let (count, missing) =
                (in_view.clone().count(), in_view.filter(|fish| !drawn.contains(&millimetre(fish.position))).count());
            assert!(count > 300 && missing * 50 < count, "{missing} of {count} are drawn elsewhere, or not at all");

            simulation.step(TICK_SECONDS, &snapshot, None);
            steps += usize::from(simulation.flock().0.fish(0).next().unwrap().velocity != before[0].velocity);
        }
        steps
    });
    assert!(matches!(steps_in_24_frames, [24, 6..=7]), "{steps_in_24_frames:?}");
}

/// The millimetre cube that a point is in. Rounding puts a few points in the next.
fn millimetre(point: Vec3) -> IVec3 {
    (point * 1e3).as_ivec3()
}

#[test]
fn after_ten_minutes_schools_are_whole_aligned_and_apart_and_no_fish_is_in_a_solid() {
    let (level, (mut game, mut snapshot, mut simulation)) = (&REEF.1, new_match(3_000));
    let mut samples = Vec::new();
    while (game.ticks() as f32) < 660.0 / TICK_SECONDS {
        (0..2).for_each(|_| game.tick(&[]));
        game.capture(&mut snapshot);
        simulation.step(2.0 * TICK_SECONDS, &snapshot, None);
        if game.ticks() % 600 == 0 {
            let (flock, environment) = simulation.flock();
            for fish in (0..environment.guides.len()).flat_map(|school| flock.fish(school)) {
                assert!(
                    fish.velocity.is_finite()
                        && level.solids.distance(fish.position) > 0.0
                        && fish.position.y < level.def.surface,
                    "{fish:?}"
                );
            }
            samples.extend((game.ticks() as f32 >= 600.0 / TICK_SECONDS).then(|| school_metrics(&mut simulation)));
        }
    }
    // Grazers are loosely aligned, and more so at some moments than others.
    let mean = |school: usize| {
        [0, 1, 2].map(|kind| samples.iter().map(|sample| sample[school][kind]).sum::<f32>() / samples.len() as f32)
    };
    for (index, [whole, aligned, apart]) in (0..samples[0].len()).map(|school| (school, mean(school))) {
        println!("school {index}: {whole:.2} whole, {aligned:.2} aligned, {apart:.2} apart");
        assert!(whole > 0.9 && aligned > 0.7 && apart > 0.97);
    }
}

/// For each school, the fractions of its fish that are inside its shape, aligned with their nearest neighbour, and
/// clear of other schools' fish.
fn school_metrics(simulation: &mut FishSimulation) -> Vec<[f32; 3]> {
    let (flock, environment) = simulation.flock();
    let schools = Vec::from_iter((0..environment.guides.len()).map(|school| Vec::from_iter(flock.fish(school))));
    let nearest = |fish: &Fish, among: &[Fish]| {
        let others = among.iter().filter(|other| other.position != fish.position).copied();
        others
            .min_by(|one, other| {
                one.position.distance(fish.position).total_cmp(&other.position.distance(fish.position))
            })
            .unwrap()
    };
    let order = schools.iter().zip(environment.guides).enumerate().map(|(index, (school, guide))| {
        let fraction = |holds: &dyn Fn(&Fish) -> bool| {
            school.iter().filter(|fish| holds(fish)).count() as f32 / school.len() as f32
        };
        let parts = Vec::from_iter(guide.spine.windows(2).map(|ends| Capsule {
            from: ends[0],
            to: ends[1],
            radius: guide.radius,
        }));
        let whole = fraction(&|fish| parts.iter().any(|part| part.distance(fish.position) < 1.5));
        let aligned = fraction(&|fish| fish.velocity.angle_between(nearest(fish, school).velocity) < 1.0);
        let strangers = [&schools[..index], &schools[index + 1..]].concat().concat();
        let apart = fraction(&|fish| nearest(fish, &strangers).position.distance(fish.position) > 0.3);
        [whole, aligned, apart]
    });
    order.collect()
}
