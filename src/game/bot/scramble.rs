//! Getting out of a crevice that the chart leaves out, where the nearest charted spot may lie behind rock.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::pilot::Course;
use super::Knowledge;
use crate::engine::geometry::{direction, level};
use crate::game::diver::{step, Buttons, Command};
use crate::game::snapshot::OwnDiver;
use crate::game::ticks;

/// A diver who stands within this many metres of a charted spot is on the chart.
const CHARTED: f32 = 0.2;
/// It rehearses this many headings, for this many seconds each.
const HEADINGS: u8 = 8;
const SECONDS: f32 = 0.8;

/// A short dash, with jumps, in one direction.
#[derive(Clone, Copy)]
pub struct Scramble {
    heading: Vec3,
    /// The tick at which it ends.
    until: u32,
}

impl Scramble {
    /// Plays each heading through the diver's own step, and takes the one that gets furthest.
    pub fn if_off_the_chart(&Knowledge { own, content, level: surroundings, snapshot }: &Knowledge) -> Option<Self> {
        let start = own.body.position;
        if own.body.grounded && surroundings.chart(&content.diver.frame).spot_near(start).distance(start) < CHARTED {
            return None;
        }
        let rehearse = |yaw: f32| {
            let OwnDiver { mut body, mut suit, .. } = own;
            let command =
                Command { buttons: Buttons::JUMP, ..Command::new(Vec2::Y, yaw, 0.0) }.seen_at(snapshot.tick.into());
            for _ in 0..ticks(SECONDS) {
                step(&mut body, &mut suit, &command, &content.diver, surroundings);
            }
            (level(body.position - start).length(), yaw)
        };
        let tries = (0..HEADINGS).map(|turn| rehearse(TAU * f32::from(turn) / f32::from(HEADINGS)));
        let (_, yaw) = tries.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Self { heading: direction(yaw, 0.0), until: snapshot.tick.saturating_add(ticks(SECONDS)) })
    }

    /// `None` once it is over.
    pub fn course(self, knowledge: &Knowledge) -> Option<Course> {
        let Self { heading, until } = self;
        (knowledge.snapshot.tick < until).then_some(Course { heading, gaze: heading, buttons: Buttons::JUMP })
    }
}
