//! The fish of a real level: what they leave of a target on the screen, and how they stand after a long time.

use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3};
use shoalfire::app::Library;
use shoalfire::engine::content::Assets;
use shoalfire::engine::flock::Fish;
use shoalfire::engine::geometry::{pitch_of, yaw_of, Capsule};
use shoalfire::game::level::Level;
use shoalfire::game::snapshot::{Figure, Snapshot};
use shoalfire::game::{Game, TICK_SECONDS};
use shoalfire::view::camera::Camera;
use shoalfire::view::fish::{Shoal, FEWEST_FISH};
use shoalfire::view::picture::Picture;
use shoalfire::view::soundscape::Soundscape;
use shoalfire::view::stage::Stage;

static REEF: LazyLock<(Library, Arc<Level>)> = LazyLock::new(|| {
    let library = Library::read(&Assets::built_in()).unwrap();
    let level = Arc::new(Level::bake(&library.content, "reef", &|_| {}).unwrap());
    (library, level)
});

fn sea(fish: u32) -> (Game, Snapshot, Shoal) {
    let ((library, level), mut snapshot) = (&*REEF, Snapshot::default());
    let game = Game::new(library.content.clone(), level.clone(), library.content.mode("survival").unwrap(), 1);
    game.capture(&mut snapshot);
    let shoal = Shoal::new(fish as usize, &snapshot.cover, &library.content, &library.art, level);
    (game, snapshot, shoal)
}

/// A small software rasteriser: which pixels of a narrow view some triangles cover.
struct Mask<'a> {
    camera: &'a Camera,
    pixels: Vec<bool>,
}

impl<'a> Mask<'a> {
    const SIDE: usize = 160;

    fn new(camera: &'a Camera) -> Self {
        Self { camera, pixels: vec![false; Self::SIDE * Self::SIDE] }
    }

    fn fill(&mut self, triangle: [Vec3; 3]) {
        let [Some(a), Some(b), Some(c)] = triangle.map(|corner| self.camera.project(corner)) else { return };
        let [a, b, c] = [a, b, c].map(|place| (place + 1.0) / 2.0 * Self::SIDE as f32);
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

/// The share of a target's pixels that neither its own fading nor the fish in front take, from the picture's own meshes.
fn visible_share(picture: &Picture, eye: Vec3, chest: Vec3) -> f32 {
    let (art, camera) = (&REEF.0.art, Camera::new(eye, [yaw_of(chest - eye), pitch_of(chest - eye), 0.0], 0.4, 1.0));
    let (mut target, mut fish) = (Mask::new(&camera), Mask::new(&camera));
    for (piece, prop) in &picture.pieces {
        let shape = &art.models.shapes[*piece];
        let place = |index: u32| {
            Vec3::from(
                prop.rows.map(|row| Vec3::from(shape.vertices[index as usize].position).extend(1.0).dot(row.into())),
            )
        };
        shape.indices.as_chunks().0.iter().for_each(|triangle| target.fill(triangle.map(place)));
    }
    for (shape, swimmers) in art.species.iter().flat_map(|species| species.shapes()).zip(picture.fish.iter().flatten())
    {
        for swimmer in
            swimmers.iter().filter(|swimmer| Vec3::from_slice(&swimmer.place).distance(eye) < chest.distance(eye))
        {
            let back = -Vec3::from_slice(&swimmer.motion).normalize();
            let right = Vec3::Y.cross(back).normalize();
            let frame = glam::Mat3::from_cols(right, back.cross(right), back) * swimmer.place[3];
            let place = |index: u32| {
                Vec3::from_slice(&swimmer.place) + frame * Vec3::from(shape.vertices[index as usize].position)
            };
            shape.indices.as_chunks().0.iter().for_each(|triangle| fish.fill(triangle.map(place)));
        }
    }
    let (covered, uncovered) = (
        target.pixels.iter().filter(|&&pixel| pixel).count(),
        target.pixels.iter().zip(&fish.pixels).filter(|&(&target, &fish)| target && !fish).count(),
    );
    assert!(covered > 300, "the target is in view");
    picture.pieces[0].1.showing * uncovered as f32 / covered as f32
}

/// The mean of that share over a few moments, for a diver whom the rule of cover shows this much.
fn share_behind(showing: f32, fish: u32) -> f32 {
    let ((library, level), (_, mut snapshot, shoal)) = (&*REEF, sea(fish));
    let school = snapshot.cover.schools[0];
    let across = (school.spine[0] - school.spine[3]).cross(Vec3::Y).normalize();
    let (eye, blueprint) = (school.middle() + across * 9.0, library.content.blueprints.named("diver").unwrap().id);
    let diver = |step| Figure {
        id: 1,
        blueprint,
        position: eye - across * step as f32 * 0.02 - Vec3::Y,
        health: 1.0,
        ..Figure::default()
    };
    let diver = (0..800)
        .map(diver)
        .find(|diver| snapshot.showing(diver, eye, &library.content) <= showing)
        .expect("the school is thick enough");
    snapshot.figures = vec![diver];
    snapshot.cover.holes.clear();

    let (mut stage, chest) = (Stage::new(shoal, &library.art), diver.chest(&library.content));
    let camera = Camera::new(eye, [yaw_of(chest - eye), pitch_of(chest - eye), 0.0], 1.2, 1.6);
    let shares = (0..16).map(|_| {
        stage.picture.clear();
        stage.compose(&library.moment(0.1, &snapshot, level), &camera, &mut Soundscape::default());
        visible_share(&stage.picture, eye, chest)
    });
    shares.sum::<f32>() / 16.0
}

#[test]
fn a_target_shows_as_much_among_the_fewest_fish_as_among_100_000() {
    let shares = [0.7, 0.4, 0.25, 0.15, 0.04].map(|showing| {
        let [few, many] = [FEWEST_FISH, 100_000].map(|fish| share_behind(showing, fish));
        println!(
            "the rule shows {showing}: {few:.2} of its pixels among {FEWEST_FISH} fish, and {many:.2} among 100,000"
        );
        assert!((few - many).abs() < 0.15);
        few
    });
    assert!(shares[0] > 0.8 && shares[4] < 0.03 && shares.is_sorted_by(|more, less| more > less), "{shares:?}");
}

#[test]
fn after_ten_minutes_schools_are_whole_aligned_and_apart_and_no_fish_is_in_a_solid() {
    let (level, (mut game, mut snapshot, mut shoal)) = (&REEF.1, sea(3_000));
    let mut glances = Vec::new();
    while (game.ticks() as f32) < 660.0 / TICK_SECONDS {
        (0..2).for_each(|_| game.tick(&[]));
        game.capture(&mut snapshot);
        shoal.step(2.0 * TICK_SECONDS, &snapshot, None);
        if game.ticks() % 600 == 0 {
            let (flock, surroundings) = shoal.flock();
            for fish in (0..surroundings.guides.len()).flat_map(|school| flock.fish(school)) {
                assert!(
                    fish.velocity.is_finite()
                        && level.solids.distance(fish.position) > 0.0
                        && fish.position.y < level.plan.surface,
                    "{fish:?}"
                );
            }
            glances.extend((game.ticks() as f32 >= 600.0 / TICK_SECONDS).then(|| order_in(&mut shoal)));
        }
    }
    // Grazers are loosely aligned, and more so at some moments than others.
    let mean = |school: usize| {
        [0, 1, 2].map(|kind| glances.iter().map(|glance| glance[school][kind]).sum::<f32>() / glances.len() as f32)
    };
    for (index, [whole, aligned, apart]) in (0..glances[0].len()).map(|school| (school, mean(school))) {
        println!("school {index}: {whole:.2} whole, {aligned:.2} aligned, {apart:.2} apart");
        assert!(whole > 0.9 && aligned > 0.7 && apart > 0.97);
    }
}

/// For each school, the shares of its fish that are with it, aligned with their neighbour, and apart from strangers.
fn order_in(shoal: &mut Shoal) -> Vec<[f32; 3]> {
    let (flock, surroundings) = shoal.flock();
    let schools = Vec::from_iter((0..surroundings.guides.len()).map(|school| Vec::from_iter(flock.fish(school))));
    let nearest = |fish: &Fish, among: &[Fish]| {
        let others = among.iter().filter(|other| other.position != fish.position).copied();
        others
            .min_by(|one, other| {
                one.position.distance(fish.position).total_cmp(&other.position.distance(fish.position))
            })
            .unwrap()
    };
    let order = schools.iter().zip(surroundings.guides).enumerate().map(|(index, (school, guide))| {
        let share = |holds: &dyn Fn(&Fish) -> bool| {
            school.iter().filter(|fish| holds(fish)).count() as f32 / school.len() as f32
        };
        let parts = Vec::from_iter(guide.spine.windows(2).map(|ends| Capsule {
            from: ends[0],
            to: ends[1],
            radius: guide.radius,
        }));
        let whole = share(&|fish| parts.iter().any(|part| part.distance(fish.position) < 1.5));
        let aligned = share(&|fish| fish.velocity.angle_between(nearest(fish, school).velocity) < 1.0);
        let strangers = [&schools[..index], &schools[index + 1..]].concat().concat();
        let apart = share(&|fish| nearest(fish, &strangers).position.distance(fish.position) > 0.3);
        [whole, aligned, apart]
    });
    order.collect()
}
