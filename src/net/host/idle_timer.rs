//! How long a player has done nothing.

use glam::{Vec3, Vec3Swizzles};

use crate::engine::geometry::direction;
use crate::game::messages::OwnDiver;
use crate::game::TICK_SECONDS;

/// A turn of this many radians is a sign of life. The gyroscope of a phone on a table gives less.
const MIN_TURN: f32 = 0.05;
/// So is a move of this many metres.
const MIN_MOVE: f32 = 1.5;

/// Judges by the diver and not by its commands, since auto-fire and auto-creep press buttons for an absent player.
#[derive(Default)]
pub struct IdleTimer {
    /// The time for which the player could have acted and has not. It carries over from one body or match to the next.
    pub seconds: f32,
    /// The diver's id, place and heading when it last showed life, or appeared.
    anchor: Option<(u32, Vec3, Vec3)>,
}

impl IdleTimer {
    /// Advances by one tick. `diver` is the player's, if it lives and is free to move.
    pub fn tick(&mut self, diver: Option<OwnDiver>) {
        let Some(OwnDiver { id, body, .. }) = diver else {
            self.anchor = None;
            return;
        };
        let now = (id, body.position, direction(body.yaw, body.pitch));
        self.anchor.take_if(|&mut (last, ..)| last != id);
        let (_, place, heading) = *self.anchor.get_or_insert(now);
        if place.xz().distance(now.1.xz()) > MIN_MOVE || heading.distance(now.2) > MIN_TURN {
            *self = Self { seconds: 0.0, anchor: Some(now) };
        } else {
            self.seconds += TICK_SECONDS;
        }
    }
}
