//! The sprites of entities' lights: halos, sight beams, searchlights and a bell's ring.

use std::f32::consts::TAU;

use glam::Vec3;

use super::entity_view::EntityView;
use crate::engine::geometry::{direction, smoothstep, Ray};
use crate::game::components::{Beam, Bell, Scout, Stance};
use crate::view::art::models::{Halo, PieceTransforms, PoseWeights};
use crate::view::art::player_colors::Livery;
use crate::view::draw::camera::Camera;
use crate::view::draw::draw_list::{DrawList, Sprite, SpriteShape};
use crate::view::draw::mesh_builder::{to_linear, Rgb};
use crate::view::frame::view_frame::ViewFrame;

/// How far a scout's searchlight is drawn, in metres.
const SEARCHLIGHT_RANGE: f32 = 15.0;

pub fn draw_halos<'a>(
    halos: impl IntoIterator<Item = &'a Halo>,
    (transforms, weights): (&PieceTransforms, &PoseWeights),
    lamp: Vec3,
    visibility: f32,
    camera: &Camera,
    sprites: &mut Vec<Sprite>,
) {
    for halo in halos {
        let brightness = halo.pose.map_or(1.0, |pose| weights[pose].clamp(0.0, 1.0));
        if brightness < 0.02 {
            continue;
        }
        let point = transforms[halo.piece].transform_point3(halo.at);
        let color = halo.color.map_or(lamp, |color| to_linear(color) * visibility).powf(0.5) * brightness;
        // The halo is moved towards the eye, so that the body does not clip it. It grows with range, so that it stays
        // noticeable.
        let (to_eye, range) = Ray::between(point, camera.eye);
        let radius = halo.radius * (1.0 + range * camera.tan_half_fov.y * 0.04);
        sprites.push(Sprite::round(
            SpriteShape::Glow,
            to_eye.at((halo.radius * 0.4).min(range / 2.0)),
            radius,
            (color * 0.8).extend(0.25 * color.max_element()),
        ));
    }
}

/// Draws a point of light on a diver's muzzle in the colour of its shots, at ranges where the weapon's shape is lost.
pub fn draw_weapon_light(muzzle: Vec3, color: Rgb, visibility: f32, camera: &Camera, draw_list: &mut DrawList) {
    let half_view = muzzle.distance(camera.eye) * camera.tan_half_fov.y;
    let light = to_linear(color).extend(0.9) * visibility * smoothstep(4.0, 9.0, half_view);
    if light.w > 0.01 {
        draw_list.sprites.push(Sprite::round(SpriteShape::Glow, muzzle, 0.12 + half_view * 0.008, light));
    }
}

/// Draws the aim of a machine that is about to fire. The beam ignores cover, because every attack is telegraphed.
pub fn draw_sight_beam(view: &EntityView, frame: &ViewFrame, draw_list: &mut DrawList) -> Option<()> {
    let state = &view.state;
    let (radius, color) = match state.stance {
        Stance::WindingUp => (0.022, Vec3::new(1.0, 0.2, 0.12) * smoothstep(0.0, 0.3, view.stance_seconds)),
        Stance::Locked => (0.05, Vec3::new(1.0, 0.45 + 0.3 * (view.stance_seconds * 50.0).sin(), 0.3)),
        _ => return None,
    };
    let range = frame.content.component_of::<Beam>(state.blueprint)?.ray_limits().range;
    let aim = Ray { origin: frame.eye_position(state), direction: direction(state.yaw, state.pitch) };
    let end = aim.at(frame.level.solids.raycast(&aim, range).unwrap_or(range));
    draw_list.sprites.push(Sprite::between(SpriteShape::Streak, aim.origin, end, radius, color.extend(color.x * 0.7)));
    draw_list.sprites.push(Sprite::round(SpriteShape::Glow, aim.at(0.5), radius * 18.0, color.extend(0.2)));
    Some(())
}

/// Draws the cone of a scout's lamp, since a scout sees only where its lamp points.
pub fn draw_searchlight(view: &EntityView, frame: &ViewFrame, camera: &Camera, draw_list: &mut DrawList) -> Option<()> {
    let state = Some(&view.state).filter(|state| state.health > 0.0)?;
    frame.content.component_of::<Scout>(state.blueprint)?;
    let aim = Ray { origin: frame.eye_position(state), direction: direction(state.yaw, state.pitch) };
    let length = frame.level.solids.raycast(&aim, SEARCHLIGHT_RANGE).unwrap_or(SEARCHLIGHT_RANGE);
    // The cone is a row of glows, each wider and fainter than the last. A glow that would fill the view fades.
    for along in std::iter::successors(Some(0.9), |along| Some(along * 1.28)).take_while(|&along| along < length) {
        let (centre, radius) = (aim.at(along), 0.25 + along * 0.4);
        let strength = 0.5 / (1.0 + along * 0.3)
            * view.visibility
            * view.spawn_fade
            * smoothstep(radius * 0.6, radius * 2.0, centre.distance(camera.eye));
        draw_list.sprites.push(Sprite::round(
            SpriteShape::Glow,
            centre,
            radius,
            (view.lamp_color.powf(0.5) * strength).extend(strength * 0.25),
        ));
    }
    Some(())
}

/// Draws the ring within which a bell takes the strongbox, on the floor, and the light that the bell casts down.
pub fn draw_goal_ring(view: &EntityView, frame: &ViewFrame, draw_list: &mut DrawList) -> Option<()> {
    const DASHES: u8 = 14;
    let (state, solids) = (&view.state, &frame.level.solids);
    let color = Livery::Team(state.team?).tint().powf(0.5);
    let radius = frame.content.component_of::<Bell>(state.blueprint)?.radius;
    let on_floor = |turns: f32| {
        let down = Ray {
            origin: state.position + direction(turns * TAU, 0.0) * radius + Vec3::Y * 1.5,
            direction: Vec3::NEG_Y,
        };
        down.at(solids.raycast(&down, 3.0).unwrap_or(1.5) - 0.2)
    };
    for dash in (0..DASHES).map(f32::from) {
        let start = dash / f32::from(DASHES) + view.age * 0.01 * frame.accessibility.motion_scale();
        let [from, to] = [start, start + 0.7 / f32::from(DASHES)].map(on_floor);
        draw_list.sprites.push(Sprite::between(SpriteShape::Streak, from, to, 0.13, color.extend(0.8)));
    }
    let lamp = state.position + Vec3::Y * 4.0;
    draw_list.sprites.push(Sprite::between(
        SpriteShape::Shaft,
        lamp,
        state.position - Vec3::Y,
        1.5,
        (color * 0.5).extend(0.1),
    ));
    Some(())
}
