//! Random scenes round the low schools of every level. The rules decide which are used, and never the picture.

use std::f32::consts::TAU;
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3Swizzles};
use image::RgbaImage;
use shoalfire::engine::geometry::{direction, horizontal, yaw_of};
use shoalfire::engine::random::Random;
use shoalfire::game::components::{Body, School};
use shoalfire::game::level::Level;
use shoalfire::game::messages::{Command, Snapshot};
use shoalfire::game::state::{MatchPhase, SchoolShape};
use shoalfire::game::{ticks, Game, TICK_SECONDS};
use shoalfire::view::draw::camera::Camera;

use crate::stage::Stage;

pub const SIZE: UVec2 = UVec2::new(960, 432);
/// Of each question.
const FRAMES: usize = 20;
/// A phone's default.
const FISH: u32 = 10_000;
/// The fish swim for this long before a frame is drawn.
const SETTLING_SECONDS: f32 = 1.5;
/// A viewer who is not hidden has less concealment than this. Between it and being hidden, the badge says "partly".
const EXPOSED: f32 = 0.45;

/// The snapshots that lead up to a frame, the camera, and the right answer.
type Scene = (Vec<Snapshot>, Camera, String);

pub fn make(stage: &mut Stage, seed: u64, folder: &Path, truth: &Path) {
    let (mut random, content, mut lines) = (Random::new(seed), stage.library.content.clone(), String::new());
    // Shuffled, so that a frame's name says nothing of its level or its answer.
    let mut names = Vec::from_iter(1..=FRAMES);
    names.sort_by_cached_key(|_| random.bits());
    let levels = Vec::from_iter(content.level_names());
    for (index, level) in levels.iter().enumerate() {
        let level = stage.load_level(level);
        for (number, name) in names.iter().enumerate().skip(index).step_by(levels.len()) {
            let hidden = first(|| viewer_scene(stage, &level, number % 2 == 0, &mut random));
            let runner = first(|| runner_scene(stage, &level, &mut random));
            for (question, (snapshots, camera, answer)) in [("hidden", hidden), ("runner", runner)] {
                let frame = format!("{question}/{name:02}.png");
                fs::create_dir_all(folder.join(question)).unwrap();
                draw(stage, &level, &snapshots, &camera).save(folder.join(&frame)).unwrap();
                writeln!(lines, "{frame} {answer}").unwrap();
            }
        }
    }
    fs::write(truth, lines).unwrap();
}

fn first(attempt: impl FnMut() -> Option<Scene>) -> Scene {
    std::iter::repeat_with(attempt).take(1_000).flatten().next().expect("the level has room for such a scene")
}

/// A viewer anywhere in a school who looks any way, or one within 6 m of its edge who has it in view.
fn viewer_scene(stage: &Stage, level: &Arc<Level>, is_hidden: bool, random: &mut Random) -> Option<Scene> {
    let (mut game, mut snapshot) = stage.game(level, ticks(random.between(2.0, 60.0)));
    let mut snapshots = Vec::new();
    for _ in 0..ticks(SETTLING_SECONDS) {
        game.tick(&[]);
        game.capture(&mut snapshot);
        snapshots.push(snapshot.clone());
    }
    let (school, frame) = (low_school(stage, &snapshot, random)?, &stage.library.content.diver.frame);
    let mut places = (0..200).map(|_| level.on_floor(school.centre().xz() + random.in_ball().xz() * 16.0));
    let viewer = places.by_ref().map(|feet| Body::at(feet, 0.0)).find(|body| {
        let (chest, cover) = (body.chest(frame), &snapshot.cover);
        let fits = if is_hidden {
            cover.is_among_fish(chest) && cover.conceals(chest)
        } else {
            cover.concealment(chest) < EXPOSED && school.distance(chest) < 6.0
        };
        fits && level.solids.distance(chest) > 0.8
    })?;
    let eye = viewer.eye(frame);
    let yaw = if is_hidden { random.unit() * TAU } else { yaw_of(school.centre() - eye) + random.signed() * 0.9 };
    let camera = stage.camera(eye, direction(yaw, random.signed() * 0.15));
    Some((snapshots, camera, if is_hidden { "yes" } else { "no" }.to_owned()))
}

/// A diver who has run into a school and is still in it, seen from 8 to 20 m with no rock or other school between. Their
/// body is left out of the snapshots, so only the fish can place them.
fn runner_scene(stage: &Stage, level: &Arc<Level>, random: &mut Random) -> Option<Scene> {
    let (mut game, mut snapshot) = stage.game(level, ticks(random.between(2.0, 60.0)));
    let player = game.join("Runner")?;
    game.join("Viewer")?;
    wait_for_play(&mut game, &mut snapshot)?;
    let (school, frame) = (low_school(stage, &snapshot, random)?, &stage.library.content.diver.frame);
    let (yaw, seconds) = (random.unit() * TAU, random.between(0.6, 1.6));
    let goal = school.spine[0].lerp(school.spine[3], random.unit()) + random.in_ball() * school.radius * 0.6;
    let start = goal - direction(yaw, 0.0) * seconds * stage.library.content.diver.abilities.run_speed;
    game.place_diver(player, Body::at(level.on_floor(start.xz()), yaw))?;

    let mut snapshots = Vec::new();
    for tick in 0..ticks(SETTLING_SECONDS + seconds) {
        let stick = Vec2::Y * f32::from(tick >= ticks(SETTLING_SECONDS));
        game.tick(&[(player, Command::new(stick, yaw, 0.0).with_view_tick(snapshot.tick.into()))]);
        game.capture(&mut snapshot);
        snapshot.entities.retain(|entity| entity.player.is_none());
        snapshots.push(snapshot.clone());
    }
    let runner = game.own_diver(player)?.body;
    let chest = runner.chest(frame);
    let feet = level.on_floor((chest + direction(random.unit() * TAU, 0.0) * random.between(8.0, 20.0)).xz());
    let eye = Body::at(feet, 0.0).eye(frame);
    let is_running_in_school = snapshot.cover.is_among_fish(chest) && horizontal(runner.velocity).length() > 3.0;
    let has_view = level.solids.distance(eye) > 0.8 && level.solids.is_clear(eye, chest);
    let mut others = snapshot.cover.clone();
    others.schools.retain(|school| !school.is_within(0.0, chest));
    let has_view = has_view && others.transparency(eye, chest) > 0.5;
    if !is_running_in_school || !has_view || snapshot.cover.is_among_fish(eye) {
        return None;
    }
    // The runner may be anywhere across most of the picture.
    let camera = stage.camera(eye, direction(yaw_of(chest - eye) + random.signed() * 0.75, random.signed() * 0.15));
    let pixel = (camera.project(chest)? * Vec2::new(0.5, -0.5) + 0.5) * SIZE.as_vec2();
    let metres_a_pixel = (chest - eye).dot(camera.forward()) * camera.tan_half_fov.y * 2.0 / SIZE.y as f32;
    Some((snapshots, camera, format!("{:.0} {:.0} {metres_a_pixel:.4}", pixel.x, pixel.y)))
}

fn wait_for_play(game: &mut Game, snapshot: &mut Snapshot) -> Option<()> {
    (0..ticks(20.0)).find(|&tick| {
        game.tick(&[]);
        tick > 2 && game.match_state().phase == MatchPhase::Playing
    })?;
    game.capture(snapshot);
    Some(())
}

fn low_school(stage: &Stage, snapshot: &Snapshot, random: &mut Random) -> Option<SchoolShape> {
    let kind = |shape: &SchoolShape| stage.library.content.component_of::<School>(shape.blueprint);
    let low = Vec::from_iter(snapshot.cover.schools.iter().filter(|shape| kind(shape).is_some_and(School::hugs_floor)));
    low.get(random.index(low.len())).map(|&&shape| shape)
}

fn draw(stage: &mut Stage, level: &Arc<Level>, snapshots: &[Snapshot], camera: &Camera) -> RgbaImage {
    let mut scene = stage.scene(level, &snapshots[0], FISH);
    for snapshot in snapshots.rchunks(2).rev().filter_map(<[_]>::last) {
        stage.advance(&mut scene, 2.0 * TICK_SECONDS, snapshot, level, camera);
    }
    stage.draw(&scene, camera, scene.clock)
}
