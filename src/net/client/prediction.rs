//! The player's own diver, stepped ahead of the server so that it answers at once.

use std::collections::VecDeque;

use glam::Vec3;

use crate::game::content::Content;
use crate::game::diver::{Command, Deeds};
use crate::game::level::Level;
use crate::game::snapshot::OwnDiver;
use crate::game::upgrades::Outfit;
use crate::net::protocol::{MAX_COMMANDS, MAX_UNCONFIRMED};

/// A correction is eased out of sight at this rate, per second.
const EASING: f32 = 10.0;
/// A correction of more metres than this is a jump, and shows as one.
const MAX_EASED: f32 = 3.0;

pub struct Prediction {
    /// As of the last command; `None` while the player has no living diver.
    pub diver: Option<OwnDiver>,
    /// The rules for its upgrades.
    pub outfit: Outfit,
    /// The number of that command.
    pub last_command: u32,
    /// How often the server has disagreed about where the diver is.
    pub corrections: u32,
    /// Commands that the server has yet to confirm, oldest first.
    pending: VecDeque<Command>,
    /// How far the last command moved the diver.
    stride: Vec3,
    /// From the predicted position to the one that is shown.
    error: Vec3,
}

impl Prediction {
    pub fn new(content: &Content) -> Self {
        Self {
            diver: None,
            outfit: Outfit::new(content, Default::default()),
            last_command: 0,
            corrections: 0,
            pending: VecDeque::new(),
            stride: Vec3::ZERO,
            error: Vec3::ZERO,
        }
    }

    /// The diver, if it can take another command. It waits for a server that has long been silent, since
    /// whatever it did meanwhile would be undone.
    pub fn ready_diver(&self) -> Option<OwnDiver> {
        self.diver.filter(|_| self.pending.len() < MAX_UNCONFIRMED)
    }

    /// Lets a tick pass without a command.
    pub fn hold_still(&mut self) {
        self.stride = Vec3::ZERO;
    }

    /// Obeys a new command at once.
    pub fn obey(&mut self, command: Command, content: &Content, level: &Level) -> Deeds {
        let Some(diver) = &mut self.diver else { return Deeds::default() };
        self.last_command += 1;
        self.pending.push_back(command);
        let before = diver.body.position;
        let deeds = self.outfit.step(&mut diver.body, &mut diver.suit, &command, content, level);
        self.stride = diver.body.position - before;
        deeds
    }

    /// Starts again from what the server says followed command number `confirmed`, and replays the rest.
    pub fn reconcile(&mut self, truth: Option<OwnDiver>, confirmed: u32, content: &Content, level: &Level) {
        let unconfirmed = self.last_command.saturating_sub(confirmed) as usize;
        self.pending.drain(..self.pending.len().saturating_sub(unconfirmed));
        let guess = std::mem::replace(&mut self.diver, truth);
        let Some(diver) = &mut self.diver else { return };
        self.outfit.fit(content, diver.suit.upgrades);
        for command in &self.pending {
            self.outfit.step(&mut diver.body, &mut diver.suit, command, content, level);
        }

        let Some(guess) = guess.filter(|guess| guess.id == diver.id) else {
            (self.stride, self.error) = (Vec3::ZERO, Vec3::ZERO);
            return;
        };
        (diver.body.yaw, diver.body.pitch) = (guess.body.yaw, guess.body.pitch);
        self.corrections += u32::from(guess.body.position != diver.body.position);
        self.error += guess.body.position - diver.body.position;
        if self.error.length() > MAX_EASED {
            self.error = Vec3::ZERO;
        }
    }

    /// Lets `seconds` of a correction fade.
    pub fn ease(&mut self, seconds: f32) {
        self.error *= (-EASING * seconds).exp();
    }

    /// Where to show the diver when `share` of the next tick has passed.
    pub fn shown_position(&self, share: f32) -> Option<Vec3> {
        self.diver.map(|diver| diver.body.position - self.stride * (1.0 - share) + self.error)
    }

    /// The newest unconfirmed commands that fit in one message, oldest first.
    pub fn unconfirmed(&self) -> Vec<Command> {
        self.pending.iter().skip(self.pending.len().saturating_sub(MAX_COMMANDS)).copied().collect()
    }
}
