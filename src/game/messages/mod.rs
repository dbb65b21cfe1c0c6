//! Messages. A [`Command`] goes from a client to the server; a [`Snapshot`] and [`Event`]s come back. Signals go from
//! one system to another, and never leave the server.

mod command;
mod event;
mod feat;
mod mark;
mod shot;
mod signals;
mod snapshot;
mod sound;

pub use command::{BlockedDirections, Command};
pub use event::{Event, StrongboxAction};
pub use feat::{Feat, FeatKind};
pub use mark::{Mark, MarkAim, MarkKind};
pub use shot::Shot;
pub use signals::{Damage, Destroyed, Scare, Shock, ShockArea, ShotFired, Stimulus, Wounded};
pub use snapshot::{EntityState, OwnDiver, Snapshot};
pub use sound::{Sound, SoundSource};
