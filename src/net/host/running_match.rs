//! A room's running match: its server, which member plays in which slot, and who watches.

use crate::game::components::Team;
use crate::game::scoreboard::ScoreLine;
use crate::game::state::{MatchPhase, Player};
use crate::net::link::{Delivery, Link, MemoryLink};
use crate::net::room::{Member, MemberId};
use crate::net::server::{ClientRole, Presence, Server};

/// Relays between the room's members and the match's [`Server`], which knows only slots and links.
pub struct RunningMatch {
    pub server: Server,
    participants: Vec<Participant>,
    /// The teams that the lobby dealt. The match picks one for whoever came later.
    dealt_teams: Vec<(MemberId, Team)>,
}

/// A member who plays in the match, or watches it.
struct Participant {
    member: MemberId,
    role: ClientRole,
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
        self.server.game().players().get(participant.role.player()?)
    }

    /// A member's team, if the match has teams that players keep to.
    pub fn team(&self, member: MemberId) -> Option<Team> {
        self.server.game().match_state().standing_teams().and(self.player(member)?.state.team)
    }

    /// Gives a member a new link, and a slot unless they already have one, with any score from `earlier` in the match.
    pub fn join(&mut self, member: &Member, earlier: Option<ScoreLine>) {
        let (link, server_end) = MemoryLink::pair();
        let player = match (self.take_participant(member.id).and_then(|former| former.role.player()), earlier) {
            (Some(former), _) => self.server.replace_client(former, server_end),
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
        if let Some(player) = player {
            self.server.game_mut().set_handicap(player, member.handicap);
            self.participants.push(Participant { member: member.id, role: ClientRole::Player(player), link });
            self.dress(member);
        }
    }

    /// Gives a member's player the member's outfit.
    pub fn dress(&mut self, member: &Member) {
        if let Some(player) = self.player(member.id).map(|player| player.id) {
            self.server.game_mut().set_outfit(player, member.outfit);
        }
    }

    /// Gives a member who has no slot a new link, on which they watch.
    pub fn watch(&mut self, member: MemberId) {
        let (link, server_end) = MemoryLink::pair();
        self.take_participant(member);
        self.participants.push(Participant { member, role: self.server.add_watcher(server_end), link });
    }

    /// Closes a member's link, and frees any slot. Returns their line, if they had one.
    pub fn leave(&mut self, member: MemberId) -> Option<ScoreLine> {
        let line = self.player(member).map(ScoreLine::from);
        let Participant { role, .. } = self.take_participant(member)?;
        self.server.remove_client(role);
        line
    }

    pub fn set_presence(&mut self, member: MemberId, presence: Presence) {
        if let Some(&mut Participant { role, .. }) = self.participant(member) {
            self.server.set_presence(role, presence);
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
