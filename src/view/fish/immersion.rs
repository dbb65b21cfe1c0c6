//! What tells a viewer that a school hides them: the light dims and flickers, and fish crowd the edges of the view.

use std::f32::consts::{PI, TAU};

use glam::{EulerRot, Vec2, Vec3};

use crate::engine::geometry::{lerp, smoothstep};
use crate::engine::random::Random;
use crate::game::rules::visibility::HIDDEN_CONCEALMENT;
use crate::view::draw::camera::Camera;
use crate::view::draw::draw_list::{Daylight, FishInstance};
use crate::view::draw::easing::ease;
use crate::view::frame::view_frame::ViewFrame;

/// The signs begin at this concealment, and are whole where the HUD calls a diver hidden.
const FIRST_CONCEALMENT: f32 = 0.45;
/// How fast they come and go, per second.
const EASING: f32 = 7.0;
/// The shares of the ambient light and of the sunlight that reach a hidden viewer.
const DIMMED: Daylight = Daylight { ambient: 0.6, sun: 0.52 };
/// The area from the side of all the fish that circle the eye, in squares of their length. A third are in view.
const RING_AREA: f32 = 27.0;
const MOST_RING_FISH: f32 = 240.0;
/// Half the width and height of the window that they leave clear, as fractions of the view's.
const WINDOW: Vec2 = Vec2::new(0.86, 0.7);
/// A ring fish's length, as a fraction of half the view's height.
const RING_FISH_SIZE: (f32, f32) = (0.4, 0.68);

#[derive(Default)]
pub struct Immersion {
    /// From 0 in the open to 1 when hidden.
    pub amount: f32,
    /// The id of the school that the viewer is in, or was in last.
    pub school: Option<u32>,
}

impl Immersion {
    /// A diver who has just fired is not hidden, and loses the signs for as long.
    pub fn update(&mut self, frame: &ViewFrame, eye: Vec3) {
        let (cover, body) = (&frame.snapshot.cover, &frame.content.diver.frame);
        let chest = body.chest_above(eye - Vec3::Y * body.eye);
        let school = cover.schools.iter().find(|school| school.is_within(0.0, chest));
        let own = frame.own_body.and_then(|id| frame.snapshot.entity(id));
        let target = match school.filter(|_| !own.is_some_and(|own| own.revealed)) {
            Some(_) => smoothstep(FIRST_CONCEALMENT, HIDDEN_CONCEALMENT, cover.concealment(chest)),
            None => 0.0,
        };
        if self.amount < 0.05 {
            self.school = school.map(|school| school.id).or(self.school);
        }
        self.amount = ease(self.amount, target, EASING, frame.seconds);
    }

    /// `flicker` is from 0 to 1. `clock` is in seconds, and may wrap after a whole number of tens.
    pub fn daylight(&self, clock: f32, flicker: f32) -> Daylight {
        let dapple = [0.7, 1.3, 2.1].map(|hertz| (clock * hertz * TAU).sin()).iter().sum::<f32>() / 3.0 * flicker;
        Daylight {
            ambient: lerp(1.0, DIMMED.ambient * (1.0 + 0.07 * dapple), self.amount),
            sun: lerp(1.0, DIMMED.sun * (1.0 + 0.45 * dapple), self.amount),
        }
    }

    /// Adds the ring of fish. Each keeps its bearing as the viewer turns, and swims over or under the middle of the view.
    /// `fish_area` is that of a fish 1 m long from the side, in m². `clock` is in seconds, and may wrap after a whole
    /// number of hundreds.
    pub fn draw_ring(&self, camera: &Camera, fish_area: f32, clock: f32, fish: &mut Vec<FishInstance>) {
        if self.amount < 0.02 {
            return;
        }
        let (mut random, (yaw, ..)) = (Random::new(1), camera.rotation.to_euler(EulerRot::YXZ));
        for _ in 0..(RING_AREA / fish_area).min(MOST_RING_FISH) as u32 {
            let [start, pace, lane, variation] = [(); 4].map(|()| random.unit());
            let laps = start + clock * (5.0 + (pace * 4.0).floor()) / 100.0;
            // The view spans a third of the ring, whatever its shape.
            let across = ((laps + yaw / TAU).rem_euclid(1.0) - 0.5) * 6.0;
            if across.abs() > 1.25 {
                continue;
            }
            let lane = lane * 2.0 - 1.0;
            let depth = 0.8 + variation * 0.6;
            let place = |across: f32| {
                let window = WINDOW.y * smoothstep(1.2, 0.55, across.abs() / WINDOW.x).sqrt();
                let sway = (across * PI + start * TAU * 9.0).sin() * 0.04;
                let up = lerp(window, 1.1, lane.abs()) + sway + (1.0 - self.amount) * 1.4;
                camera.rotation * ((Vec2::new(across, up.copysign(lane)) * camera.tan_half_fov).extend(-1.0) * depth)
            };
            let length = lerp(RING_FISH_SIZE.1, RING_FISH_SIZE.0, variation) * camera.tan_half_fov.y * depth;
            let heading = place(across + 0.2) - place(across - 0.2);
            let tail = (clock * 2.2 + start * 31.0).fract();
            let sun = 0.55 + 0.4 * (clock * 0.6 * TAU + start * 90.0).sin();
            fish.push(FishInstance::new(
                camera.eye + place(across),
                length,
                heading,
                [tail, 0.0, 0.85 - variation * 0.45, sun],
            ));
        }
    }
}
