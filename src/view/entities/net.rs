//! The net in which a machine carries a school.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, Vec4};

use super::entity_view::EntityView;
use crate::engine::geometry::{direction, smoothstep};
use crate::game::components::{Net, Stance};
use crate::view::draw::draw_list::{Sprite, SpriteShape};
use crate::view::frame::view_frame::ViewFrame;

/// The cords round the net, and the knots down each.
const CORDS: u8 = 8;
const KNOTS: u8 = 5;
const CORD_COLOR: Vec4 = Vec4::new(1.1, 0.75, 0.3, 0.8);
/// The net closes over a school whose leader is within this many metres of where the catch hangs.
const CLOSING_DISTANCE: f32 = 7.0;

/// Draws the net of a machine that is casting it or carrying a catch, as a bag of diamond meshes round the school.
pub fn draw_net(view: &EntityView, frame: &ViewFrame, sprites: &mut Vec<Sprite>) -> Option<()> {
    let state =
        Some(&view.state).filter(|state| !matches!(state.stance, Stance::Ready | Stance::Hurt | Stance::Dead))?;
    let hang = frame.content.component_of::<Net>(state.blueprint)?.catch_position(state.position);
    let near = frame.snapshot.cover.schools.iter().filter(|school| school.centre().distance(hang) < CLOSING_DISTANCE);
    let school = near.min_by(|a, b| a.centre().distance(hang).total_cmp(&b.centre().distance(hang)))?;
    // While it is cast, the bag sinks from the winch and opens.
    let spread =
        school.ball.max(if state.stance == Stance::Sucking { 1.0 } else { smoothstep(0.0, 1.0, view.stance_seconds) });
    let (winch, radius) = (state.position + Vec3::Y * 0.2, school.radius * 1.05 * spread);
    let middle = winch.lerp(school.centre(), spread);
    let knot = |cord: u8, row: u8| {
        let (turn, down) = (f32::from(cord * 2 + row % 2) / f32::from(CORDS * 2), f32::from(row) / f32::from(KNOTS));
        if row == 0 {
            winch
        } else {
            middle + direction(state.yaw + turn * TAU, PI / 2.0 - down * PI) * radius
        }
    };
    for (cord, row) in (0..CORDS).flat_map(|cord| (0..KNOTS).map(move |row| (cord, row))) {
        let beside = if row % 2 == 0 { cord + CORDS - 1 } else { cord + 1 };
        // At the winch and at the bottom the two cords of a knot would lie on each other.
        for below in [cord, beside].into_iter().take(if row == 0 || row + 1 == KNOTS { 1 } else { 2 }) {
            sprites.push(Sprite::between(
                SpriteShape::Streak,
                knot(cord, row),
                knot(below, row + 1),
                0.045,
                CORD_COLOR * view.spawn_fade,
            ));
        }
    }
    Some(())
}
