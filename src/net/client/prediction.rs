//! Client-side prediction and server reconciliation: the player's diver is stepped ahead of the server, so that it
//! responds at once.

use std::collections::VecDeque;

use glam::Vec3;

use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::messages::{Command, OwnDiver};
use crate::game::rules::{DiverStats, StepEvents};
use crate::net::protocol::{MAX_COMMANDS, MAX_UNACKED_COMMANDS};

/// The exponential rate, per second, at which a prediction error fades from the drawn position.
const SMOOTHING_RATE: f32 = 10.0;
/// A prediction error of more metres than this is not smoothed: the diver snaps.
const MAX_SMOOTHED_ERROR: f32 = 3.0;

pub struct Prediction {
    /// The diver after the last command; `None` while the player has no living diver.
    pub diver: Option<OwnDiver>,
    /// The diver's rules, with its upgrades applied.
    pub stats: DiverStats,
    /// The sequence number of the last command.
    pub last_command: u32,
    /// How often reconciliation has changed the diver's position.
    pub corrections: u32,
    /// Commands that the server has yet to acknowledge, oldest first.
    unacked: VecDeque<Command>,
    /// How far the last command moved the diver.
    last_step: Vec3,
    /// The offset from the predicted position to the drawn one.
    error: Vec3,
}

impl Prediction {
    pub fn new(content: &Content) -> Self {
        Self {
            diver: None,
            stats: DiverStats::new(content, Default::default()),
            last_command: 0,
            corrections: 0,
            unacked: VecDeque::new(),
            last_step: Vec3::ZERO,
            error: Vec3::ZERO,
        }
    }

    /// The diver, if it can take another command. Prediction stops when the server has long been silent, since whatever
    /// the diver did meanwhile would be undone.
    pub fn ready_diver(&self) -> Option<OwnDiver> {
        self.diver.filter(|_| self.unacked.len() < MAX_UNACKED_COMMANDS)
    }

    /// Lets a tick pass without a command.
    pub fn skip_tick(&mut self) {
        self.last_step = Vec3::ZERO;
    }

    /// Applies a new command at once, and keeps it for replay until the server acknowledges it.
    pub fn predict(&mut self, command: Command, content: &Content, level: &Level) -> StepEvents {
        let Some(diver) = &mut self.diver else { return StepEvents::default() };
        self.last_command += 1;
        self.unacked.push_back(command);
        let before = diver.body.position;
        let step_events = self.stats.step(&mut diver.body, &mut diver.state, &command, content, level);
        self.last_step = diver.body.position - before;
        step_events
    }

    /// Reconciliation: restarts from the server's `authoritative` state after command number `acked`, and replays the
    /// later commands.
    pub fn reconcile(&mut self, authoritative: Option<OwnDiver>, acked: u32, content: &Content, level: &Level) {
        let unacked_count = self.last_command.saturating_sub(acked) as usize;
        self.unacked.drain(..self.unacked.len().saturating_sub(unacked_count));
        let predicted = std::mem::replace(&mut self.diver, authoritative);
        let Some(diver) = &mut self.diver else { return };
        self.stats.set_loadout(content, diver.state.upgrades);
        for command in &self.unacked {
            self.stats.step(&mut diver.body, &mut diver.state, command, content, level);
        }

        let Some(predicted) = predicted.filter(|predicted| predicted.id == diver.id) else {
            (self.last_step, self.error) = (Vec3::ZERO, Vec3::ZERO);
            return;
        };
        (diver.body.yaw, diver.body.pitch) = (predicted.body.yaw, predicted.body.pitch);
        self.corrections += u32::from(predicted.body.position != diver.body.position);
        self.error += predicted.body.position - diver.body.position;
        if self.error.length() > MAX_SMOOTHED_ERROR {
            self.error = Vec3::ZERO;
        }
    }

    /// Fades the prediction error by `seconds`.
    pub fn smooth_error(&mut self, seconds: f32) {
        self.error *= (-SMOOTHING_RATE * seconds).exp();
    }

    /// Where to draw the diver when `fraction` of the next tick has passed.
    pub fn render_position(&self, fraction: f32) -> Option<Vec3> {
        self.diver.map(|diver| diver.body.position - self.last_step * (1.0 - fraction) + self.error)
    }

    /// The newest unacknowledged commands that fit in one packet, oldest first.
    pub fn commands_to_send(&self) -> Vec<Command> {
        self.unacked.iter().skip(self.unacked.len().saturating_sub(MAX_COMMANDS)).copied().collect()
    }
}
