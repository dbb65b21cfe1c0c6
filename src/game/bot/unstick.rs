//! Getting a bot out of a crevice that the navigation grid leaves out, where the nearest grid spot may lie behind rock.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::move_input::MoveInput;
use super::view::BotView;
use crate::engine::geometry::{direction, horizontal};
use crate::game::components::Buttons;
use crate::game::messages::{Command, OwnDiver};
use crate::game::rules::step;
use crate::game::ticks;

/// A diver who stands within this many metres of a grid spot is on the navigation grid.
const ON_GRID_DISTANCE: f32 = 0.2;
/// How many headings are simulated, each for `DASH_SECONDS`.
const HEADINGS: u8 = 8;
const DASH_SECONDS: f32 = 0.8;

/// A short dash, with jumps, in one direction.
#[derive(Clone, Copy)]
pub struct UnstickDash {
    heading: Vec3,
    /// The tick at which the dash ends.
    until: u32,
}

impl UnstickDash {
    /// If the bot is off the navigation grid, simulates each heading with the diver's own step, and takes the one that
    /// gets furthest.
    pub fn if_off_grid(&BotView { own, content, level, snapshot }: &BotView) -> Option<Self> {
        let start = own.body.position;
        if own.body.grounded
            && level.nav_grid(&content.diver.frame).nearest_walkable(start).distance(start) < ON_GRID_DISTANCE
        {
            return None;
        }
        let simulate = |yaw: f32| {
            let OwnDiver { mut body, mut state, .. } = own;
            let command = Command { buttons: Buttons::JUMP, ..Command::new(Vec2::Y, yaw, 0.0) }
                .with_view_tick(snapshot.tick.into());
            for _ in 0..ticks(DASH_SECONDS) {
                step(&mut body, &mut state, &command, &content.diver, level);
            }
            (horizontal(body.position - start).length(), yaw)
        };
        let tries = (0..HEADINGS).map(|turn| simulate(TAU * f32::from(turn) / f32::from(HEADINGS)));
        let (_, yaw) = tries.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Self { heading: direction(yaw, 0.0), until: snapshot.tick.saturating_add(ticks(DASH_SECONDS)) })
    }

    /// The input for this tick of the dash, or `None` once it is over.
    pub fn movement(self, view: &BotView) -> Option<MoveInput> {
        let Self { heading, until } = self;
        (view.snapshot.tick < until).then_some(MoveInput { heading, gaze: heading, buttons: Buttons::JUMP })
    }
}
