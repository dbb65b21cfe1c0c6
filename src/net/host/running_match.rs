//! A room's running match: its server, and which member plays in which slot.

use crate::game::components::PlayerId;
use crate::game::scoreboard::ScoreLine;
use crate::game::state::{MatchPhase, Player};
use crate::net::link::{Delivery, Link, MemoryLink};
use crate::net::room::{Member, MemberId};
use crate::net::server::{Presence, Server};

/// Relays between the room's members and the match's [`Server`], which knows only slots and links.
pub struct RunningMatch {
    pub server: Server,
    participants: Vec<Participant>,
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
        Self { server, participants: Vec::new() }
    }

    /// Whether the mode's rules have yet to end the match.
    pub fn is_undecided(&self) -> bool {
        self.server.game().match_state().phase != MatchPhase::Over
    }

    /// A member's player, if they have a slot.
    pub fn player(&self, member: MemberId) -> Option<&Player> {
        let participant = self.participants.iter().find(|participant| participant.member == member)?;
        self.server.game().players().get(participant.player)
    }

    /// Gives a member a new link, and a slot unless they already have one, with any score from `earlier` in the match.
    pub fn join(&mut self, member: &Member, earlier: Option<ScoreLine>) {
        let (link, server_end) = MemoryLink::pair();
        let player = match (self.take_participant(member.id), earlier) {
            (Some(former), _) => self.server.replace_client(former.player, server_end),
            (None, Some(line)) => {
                let line = ScoreLine { name: member.name.clone(), has_left: false, ..line };
                self.server.add_returning_client(&line, server_end)
            }
            (None, None) => self.server.add_client(&member.name, server_end),
        };
        self.participants.extend(player.map(|player| Participant { member: member.id, player, link }));
    }

    /// Frees a member's slot, and returns their line.
    pub fn leave(&mut self, member: MemberId) -> Option<ScoreLine> {
        let line = self.player(member).map(ScoreLine::from);
        let Participant { player, .. } = self.take_participant(member)?;
        self.server.remove_client(player);
        line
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
