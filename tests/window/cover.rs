//! What a school hides in frames that the game's renderer has drawn.

use std::env;
use std::process::Command;

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use shoalfire::engine::geometry::horizontal;
use shoalfire::game::components::PlayerId;
use shoalfire::game::level::Level;
use shoalfire::game::messages::{EntityState, Snapshot};
use shoalfire::view::draw::camera::Camera;
use shoalfire::view::fish::MIN_FISH;
use shoalfire::view::presentation::scene_state::SceneState;

use crate::stage::Stage;
use crate::support::rerun::rerun_this_test;
use crate::support::window::VirtualDesktop;

const SIZE: UVec2 = UVec2::new(240, 400);
/// Fish move, so each picture is the mean of this many frames.
const FRAMES: usize = 20;
/// What the rule lets through: thin cover, middling, where a rival is fading, where they have all but gone, and thick.
const TRANSPARENCIES: [f32; 5] = [0.75, 0.45, 0.26, 0.21, 0.03];
/// The scenery is measured within this many pixels of the body's chest, across and up.
const SURROUNDINGS: Vec2 = Vec2::new(60.0, 32.0);
/// Contrast is the difference between pixels this far apart.
const STEP: usize = 3;

#[test]
#[ignore = "needs Xvfb, and takes a minute"]
fn a_school_takes_as_much_contrast_from_the_scenery_as_from_a_body() {
    // A process can open only one window, and takes its display from the environment.
    if env::var_os("SHOALFIRE_TEST_STAGE").is_some() {
        return Stage::open(SIZE, check_contrast);
    }
    let (desktop, mut again) = (VirtualDesktop::start(), Command::new(env::current_exe().unwrap()));
    print!(
        "{}",
        rerun_this_test(again.arg("--nocapture").env("SHOALFIRE_TEST_STAGE", "1").env("DISPLAY", desktop.display()))
    );
}

pub fn check_contrast(stage: &mut Stage) {
    let level = stage.load_level("reef");
    let (content, (_, mut snapshot)) = (stage.library.content.clone(), stage.game(&level, 1));
    // The camera looks through the first school, at a rival who stands behind it.
    let school = snapshot.cover.schools[0];
    let across = horizontal(school.spine[0] - school.spine[3]).cross(Vec3::Y).normalize();
    let eye = level.on_floor((school.centre() + across * (school.radius + 2.5)).xz()) + Vec3::Y * 2.2;
    let rival = EntityState {
        id: u32::MAX,
        blueprint: content.blueprints.named("diver").unwrap().id,
        position: level.on_floor((school.centre() - across * (school.radius + 1.0)).xz()),
        health: 1.0,
        player: Some(PlayerId(1)),
        ..EntityState::default()
    };
    let (chest, camera) = (rival.chest(&content), stage.camera(eye, rival.chest(&content) - eye));
    let metres = -snapshot.cover.transparency(eye, chest).ln() / school.density;

    let mut picture = |fish: u32, frames: usize, snapshot: &Snapshot| {
        let scene = stage.scene(&level, snapshot, fish);
        mean_luma(stage, scene, snapshot, &level, &camera, frames)
    };
    let mut clear = snapshot.clone();
    clear.cover.schools.clear();
    clear.entities.clear();
    let scenery = picture(0, 1, &clear);
    clear.entities.push(rival);
    let both = picture(0, 1, &clear);

    // Pairs of pixels: across the body's outline or within it, and in the scenery round it.
    let is_body = |pixel: usize| (both[pixel] - scenery[pixel]).abs() > 6.0;
    let width = SIZE.x as usize;
    let near = (0..both.len()).filter(|pixel| {
        (Vec2::new((pixel % width) as f32, (pixel / width) as f32) - SIZE.as_vec2() / 2.0)
            .abs()
            .cmplt(SURROUNDINGS)
            .all()
    });
    let pairs = near.flat_map(|pixel| [(pixel, pixel + STEP), (pixel, pixel + STEP * width)]);
    let (body, around): (Vec<_>, Vec<_>) = pairs.partition(|&(one, other)| is_body(one) || is_body(other));
    assert!(body.len() > 1_000 && around.len() > 5_000, "the rival is in view");

    snapshot.entities = vec![rival];
    let mut faults = Vec::new();
    for fish in [MIN_FISH, 100_000] {
        for transparency in TRANSPARENCIES {
            snapshot.cover.schools[0].density = -transparency.ln() / metres;
            let seen = picture(fish, FRAMES, &snapshot);
            let [body, around] = [&body, &around].map(|pairs| contrast_kept(&seen, &both, pairs));
            let line = format!("{fish} fish, the rule shows {transparency}: body {body:.2}, scenery {around:.2}");
            println!("{line}");
            // Agreeing with each other is not enough: both could be always clear, or always hidden.
            faults.extend(((body - around).abs() > 0.15 || (around - transparency).abs() > 0.15).then_some(line));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// The brightness of each pixel from 0 to 255, as a mean over `frames`. The waves stand still.
fn mean_luma(
    stage: &mut Stage,
    mut scene: SceneState,
    snapshot: &Snapshot,
    level: &Level,
    camera: &Camera,
    frames: usize,
) -> Vec<f32> {
    let mut mean = vec![0.0; SIZE.element_product() as usize];
    for _ in 0..frames {
        (0..3).for_each(|_| stage.advance(&mut scene, 0.1, snapshot, level, camera));
        for (sum, pixel) in mean.iter_mut().zip(stage.draw(&scene, camera, 0.0).as_raw().chunks(4)) {
            let color = Vec3::new(pixel[0].into(), pixel[1].into(), pixel[2].into());
            *sum += color.dot(Vec3::new(0.3, 0.59, 0.11)) / frames as f32;
        }
    }
    mean
}

/// The share of the differences within `pairs` of pixels in `clear` that is left in `seen`, by least squares. Contrast
/// that the fish add does not count, since it is unrelated.
fn contrast_kept(seen: &[f32], clear: &[f32], pairs: &[(usize, usize)]) -> f32 {
    let product =
        |image: &[f32]| pairs.iter().map(|&(a, b)| (image[a] - image[b]) * (clear[a] - clear[b])).sum::<f32>();
    product(seen) / product(clear)
}
