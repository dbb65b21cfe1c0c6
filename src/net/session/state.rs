//! Where a session stands, as a screen needs to know it.

use crate::net::failure::{Failure, Trouble};

/// What to show.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum State {
    /// Looking up the host, or waiting for it to answer.
    Connecting,
    /// Waiting for people to be ready.
    Lobby,
    /// A match is about to load.
    Countdown { seconds_left: f32 },
    /// Either [`super::Session::match_to_load`] has something, or others are still loading.
    Loading,
    /// The client that [`super::Session::loaded`] gave is in a match.
    Playing,
    /// The room's scoreboard is final. Ready marks ask for a rematch, and the lobby follows.
    Results { seconds_left: f32 },
    /// The seat is kept for `seconds_left`. The room, and any client, carry on afterwards as they were.
    Reconnecting { trouble: Trouble, seconds_left: f32 },
    /// For good. The room stays as it was last seen, with the scoreboard if the host left.
    Ended(Failure),
}
