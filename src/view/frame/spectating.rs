//! What the camera and the HUD show someone who has no living diver.

use glam::Vec3;

use crate::game::components::PlayerId;
use crate::game::messages::EntityState;

/// The default is for a player whose diver lives.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spectating {
    pub subject: Option<Subject>,
    /// Whether there is another player to follow.
    pub can_step: bool,
    /// `None` for someone who has a slot in the match.
    pub watcher: Option<WatcherStatus>,
}

/// Whom the camera is on.
#[derive(Clone, Copy, Debug)]
pub enum Subject {
    Killer(Killer),
    /// A player, and their diver.
    Followed(PlayerId, EntityState),
}

#[derive(Clone, Copy, Debug)]
pub struct Killer {
    /// The killer as last known.
    pub body: EntityState,
    /// The id of the school that the killer was in at the kill.
    pub school: Option<u32>,
    /// The id of the victim's body, and where its head was.
    pub victim: u32,
    pub seen_from: Vec3,
}

/// Why someone has no slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WatcherStatus {
    /// They wait for one, behind this many others.
    Waiting(usize),
    /// They chose to watch.
    Watching,
    /// They lost it by doing nothing.
    Idled,
}

impl Spectating {
    /// Whether one press would put the watcher in the queue for a slot.
    pub fn can_rejoin(&self) -> bool {
        matches!(self.watcher, Some(WatcherStatus::Watching | WatcherStatus::Idled))
    }
}

impl Subject {
    pub fn body(&self) -> &EntityState {
        match self {
            Self::Killer(Killer { body, .. }) | Self::Followed(_, body) => body,
        }
    }
}
