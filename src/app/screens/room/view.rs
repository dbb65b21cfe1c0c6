//! What the screens know of a room, and what they can ask of it.

use std::net::SocketAddr;

use crate::game::components::Team;
use crate::game::setup::MatchSetup;
use crate::net::room::{ChatPhrase, Member, MemberId, Room};
use crate::net::session::ChatLine;
use crate::net::share::OperatingSystem;

/// A room as one member sees it.
#[derive(Clone, Copy)]
pub struct RoomView<'a> {
    pub room: &'a Room,
    /// The local player's member.
    pub me: &'a Member,
    /// The room's chat, oldest first.
    pub chat: &'a [ChatLine],
    /// Whether the match that is set up is played by the members' teams.
    pub has_teams: bool,
    /// Whether the player goes by a nickname, and not by an account's name.
    pub has_nickname: bool,
    pub invitation: InvitationView<'a>,
}

/// How others reach a room.
#[derive(Clone, Copy, Default)]
pub struct InvitationView<'a> {
    /// The room's addresses, the easiest first. A guest knows only the one that they use.
    pub addresses: &'a [SocketAddr],
    /// The systems that this device has the game's files for, if it hosts.
    pub systems: &'a [OperatingSystem],
}

/// A request from the local player to the room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RoomAction {
    SetReady(bool),
    /// Vote for this index in the ballot.
    Vote(usize),
    /// Only watch, or queue to play again.
    SetWatching(bool),
    /// Take another nickname.
    Rename(String),
    /// Send a quick chat phrase to everyone.
    Say(ChatPhrase),
    /// Host only: change the match's set-up.
    Configure(MatchSetup),
    /// Host only: let the room vote on the next match.
    CallVote,
    /// Host only: switch the handicap on or off.
    SetHandicap(bool),
    /// Host only: open or close the room's web page.
    SetSharing(bool),
    /// Host only: start the match, whoever is ready.
    Start,
    /// Host only: cancel the countdown, or end the match.
    Stop,
    /// Host only: remove a member from the room.
    Kick(MemberId),
    /// Host only: make a member the host.
    HandOver(MemberId),
    /// Host only: move a member to a team.
    SetTeam(MemberId, Team),
    /// Host only: deal the members into two teams of even strength.
    Shuffle,
}

impl RoomView<'_> {
    pub fn is_in_lobby(&self) -> bool {
        self.room.stage.is_in_lobby()
    }

    /// The message keys of the title and the warning for a hosting player who is about to leave.
    pub fn host_leaving_keys(&self) -> [&'static str; 2] {
        if self.room.members.iter().any(Member::can_take_over) {
            ["leave-passing-title", "leave-passing"]
        } else {
            ["leave-room", "leave-hosting"]
        }
    }
}
