//! A room's running match: its server, which member plays in which slot, and the scores of those who have left.

use crate::game::components::PlayerId;
use crate::game::player_name;
use crate::game::scoreboard::{ScoreLine, Scoreboard};
use crate::game::state::MatchPhase;
use crate::net::link::{Delivery, Link, MemoryLink};
use crate::net::room::{Member, MemberId};
use crate::net::server::{Presence, Server};

/// Relays between the room's members and the match's [`Server`], which knows only slots and links.
pub struct RunningMatch {
    pub server: Server,
    participants: Vec<Participant>,
    /// The scoreboard lines of those who have left this match, oldest first.
    leavers: Vec<ScoreLine>,
}

/// A member who has a slot in the match.
struct Participant {
    member: MemberId,
    player: PlayerId,
    /// The room's end of the server's link to this member.
    link: MemoryLink,
}

impl RunningMatch {
    pub fn new(server: Server) -> Self {
        Self { server, participants: Vec::new(), leavers: Vec::new() }
    }

    /// Whether the mode's rules have yet to end the match.
    pub fn is_undecided(&self) -> bool {
        self.server.game().match_state().phase != MatchPhase::Over
    }

    pub fn scoreboard(&self) -> Scoreboard {
        Scoreboard::of(self.server.game(), &self.leavers)
    }

    /// Gives a member who has loaded the match a new link, and a slot unless they already have one.
    pub fn join(&mut self, member: &Member) {
        let (link, server_end) = MemoryLink::pair();
        let player = match self.take_participant(member.id) {
            Some(former) => self.server.replace_client(former.player, server_end),
            None => self.server.add_client(&member.name, server_end),
        };
        self.participants.extend(player.map(|player| Participant { member: member.id, player, link }));
        self.leavers.retain(|line| !player_name::same(&line.name, &member.name));
    }

    /// Frees a member's slot, and keeps their line for the scoreboard.
    pub fn leave(&mut self, member: MemberId) {
        let Some(Participant { player, .. }) = self.take_participant(member) else { return };
        self.leavers.drain(..self.leavers.len().saturating_sub(Scoreboard::MAX_LEAVERS - 1));
        if let Some(player) = self.server.game().players().get(player) {
            self.leavers.push(ScoreLine { has_left: true, ..player.into() });
        }
        self.server.remove_client(player);
    }

    pub fn set_presence(&mut self, member: MemberId, presence: Presence) {
        if let Some(&mut Participant { player, .. }) = self.participant(member) {
            self.server.set_presence(player, presence);
        }
    }

    /// Passes a member's command packet to the server.
    pub fn deliver(&mut self, member: MemberId, packet: &[u8]) {
        if let Some(participant) = self.participant(member) {
            participant.link.send(Delivery::Unreliable, packet.to_vec());
        }
    }

    /// The server's next message for a member.
    pub fn next_message(&mut self, member: MemberId) -> Option<(Delivery, Vec<u8>)> {
        self.participant(member)?.link.receive_with_delivery()
    }

    fn participant(&mut self, member: MemberId) -> Option<&mut Participant> {
        self.participants.iter_mut().find(|participant| participant.member == member)
    }

    fn take_participant(&mut self, member: MemberId) -> Option<Participant> {
        self.participants.extract_if(.., |participant| participant.member == member).next()
    }
}
