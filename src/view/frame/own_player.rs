//! The player's own diver as the view sees it: predicted, and so ahead of the snapshot.

use glam::{Vec2, Vec3};

use super::spectating::Spectating;
use super::view_frame::ViewFrame;
use crate::game::components::{PlayerId, Role};
use crate::game::messages::OwnDiver;
use crate::game::rules::StepEvents;

/// The player's own state in one frame, from client-side prediction and live input.
#[derive(Clone, Copy)]
pub struct OwnPlayer<'a> {
    /// The player's slot in the match. A watcher takes the side of the player whom they follow.
    pub player: PlayerId,
    /// The player's diver as predicted. `None` while the diver is dead.
    pub diver: Option<&'a OwnDiver>,
    /// Where to draw the diver's feet, in world space.
    pub feet: Vec3,
    /// Yaw and pitch in radians, straight from the input, so that looking never waits for a tick.
    pub look: Vec2,
    /// What the diver did in each tick predicted since the last frame.
    pub step_events: &'a [StepEvents],
    pub spectating: Spectating,
}

impl OwnPlayer<'_> {
    /// The diver's role; the usual one while they are dead.
    pub fn role(&self) -> Role {
        self.diver.map(|diver| diver.state.role).unwrap_or_default()
    }

    /// The diver's health, from 0 to 1.
    pub fn health_fraction(&self, frame: &ViewFrame) -> f32 {
        self.diver.map_or(0.0, |diver| f32::from(diver.health) / frame.rules.health.points)
    }
}
