//! A room's running match: its server, and which member plays in which slot.

use crate::game::components::{PlayerId, Team};
use crate::game::scoreboard::ScoreLine;
use crate::game::state::{MatchPhase, Player};
use crate::net::link::{Delivery, Link, MemoryLink};
use crate::net::room::{Member, MemberId};
use crate::net::server::{Presence, Server};

/// Relays between the room's members and the match's [`Server`], which knows only slots and links.
pub struct RunningMatch {
    pub server: Server,
    participants: Vec<Participant>,
    /// The teams that the lobby dealt. The match picks one for whoever came later.
    dealt_teams: Vec<(MemberId, Team)>,
}

/// A member who has a slot in the match.
struct Participant {
    member: MemberId,
    player: PlayerId,
    /// The room's end of the server's link to this member.
    link: MemoryLink,
}

impl RunningMatch {
    pub fn new<'a>(server: Server, members: impl Iterator<Item = &'a Member>) -> Self {
        Self { server, participants: Vec::new(), dealt_teams: members.map(|member| (member.id, member.team)).collect() }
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

    /// A member's team, if the match has teams that players keep to.
    pub fn team(&self, member: MemberId) -> Option<Team> {
        self.server.game().match_state().standing_teams().and(self.player(member)?.state.team)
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
            (None, None) => {
                let player = self.server.add_client(&member.name, server_end);
                let dealt = self.dealt_teams.iter().find(|(id, _)| *id == member.id);
                if let Some((player, &(_, team))) = player.zip(dealt) {
                    self.server.set_team(player, team);
                }
                player
            }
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
