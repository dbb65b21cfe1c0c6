//! The states of a session, as the screens need them.

use crate::net::disconnect::{DisconnectReason, LinkProblem};

/// What a session is doing, which decides the screen.
#[derive(Clone, Debug, PartialEq)]
pub enum SessionState {
    /// Looking up the host, or waiting for it to answer.
    Connecting,
    /// Waiting for people to be ready.
    Lobby,
    /// A match is about to load.
    Countdown { seconds_left: f32 },
    /// Either `Session::match_to_load` has a match, or others are still loading.
    Loading,
    /// The client from `Session::enter_match` is in a match.
    Playing,
    /// The room's scoreboard is final. Members vote on the next match, and the lobby follows.
    Results { seconds_left: f32 },
    /// The seat is kept for `seconds_left`. The room, and any client, carry on afterwards as they were.
    Reconnecting { problem: LinkProblem, seconds_left: f32 },
    /// The session is over. The room stays as it was last seen, with the scoreboard if the host left.
    Ended(DisconnectReason),
}
