//! What members ask of the room, and their moves between playing and watching.

use super::lineup;
use super::lobby::Lobby;
use super::publisher;
use super::room_match::RoomMatch;
use super::roster::Roster;
use crate::game::player_name;
use crate::net::identity::PublicKey;
use crate::net::link::Delivery;
use crate::net::room::{HostRequest, MemberId, Participation, ToGuest, ToHost};
use crate::net::transport::Listener;

/// Whoever leaves their slot in a match stays out for this long, so that it is no way to heal, or to peek at rivals.
const BENCH_SECONDS: f32 = 15.0;

/// The parts of the room that members' requests change.
pub struct MemberRequests<'a> {
    pub roster: &'a mut Roster,
    pub lobby: &'a mut Lobby,
    pub play: &'a mut RoomMatch,
    pub listener: &'a mut Listener,
}

/// A request that its sender may make, and that takes the whole room to carry out.
pub enum Escalation {
    Leave(PublicKey),
    Start,
    Stop,
    Kick(MemberId),
    HandOver(PublicKey),
}

impl MemberRequests<'_> {
    pub fn handle(&mut self, sender: MemberId, message: ToHost) -> Option<Escalation> {
        let seat = self.roster.seat_mut(sender)?;
        let (stage, is_match_on) = (self.lobby.stage(), self.lobby.stage().is_match_on());
        match message {
            ToHost::Ready(is_ready) if !is_match_on => self.set_ready(sender, is_ready),
            ToHost::Vote(choice) if choice < self.lobby.ballot().len() => {
                seat.member.vote = Some(choice);
                self.set_ready(sender, true);
            }
            ToHost::Watch(true) => self.set_participation(sender, Participation::Watches),
            ToHost::Watch(false) if !seat.member.participation.wants_to_play() => {
                self.set_participation(sender, Participation::Waits);
            }
            ToHost::Rename(name) if stage.is_in_lobby() && seat.chat_limit.try_take() => {
                self.rename(sender, &name);
            }
            ToHost::Wear(outfit) => {
                seat.member.outfit = outfit;
                if let Some(running) = &mut self.play.running {
                    running.dress(&seat.member);
                }
            }
            ToHost::Loaded(id) if is_match_on && id == self.lobby.match_id() && !seat.member.is_loaded => {
                seat.member.is_loaded = true;
                self.play.join(seat, self.lobby.setup());
            }
            ToHost::Chat(phrase) if seat.chat_limit.try_take() => {
                let message = ToGuest::Chat(seat.member.name.clone(), phrase);
                publisher::broadcast(Delivery::Reliable, &message, self.roster, self.listener);
            }
            ToHost::Leave => return Some(Escalation::Leave(seat.key)),
            ToHost::Request(request) if seat.member.is_host => return self.handle_hosting_player(request),
            ToHost::Hello { .. } | ToHost::Ready(_) | ToHost::Vote(_) | ToHost::Watch(_) | ToHost::Rename(_) => {}
            ToHost::Loaded(_) | ToHost::Chat(_) | ToHost::Request(_) | ToHost::AskForMod { .. } => {}
        }
        None
    }

    fn handle_hosting_player(&mut self, request: HostRequest) -> Option<Escalation> {
        match request {
            HostRequest::Stop => return Some(Escalation::Stop),
            HostRequest::Kick(other) => return Some(Escalation::Kick(other)),
            HostRequest::HandOver(other) => {
                let heir = self.roster.seat_mut(other).filter(|it| it.member.can_take_over() && it.is_in_touch());
                return heir.map(|seat| Escalation::HandOver(seat.key));
            }
            _ if self.lobby.stage().is_match_on() => {}
            HostRequest::Start => return Some(Escalation::Start),
            HostRequest::SetTeam(other, team) => self.roster.seat_mut(other)?.member.team = team,
            HostRequest::Shuffle => self.lobby.shuffle_teams(self.roster),
            HostRequest::Configure(setup) => self.lobby.configure(setup, self.roster),
            HostRequest::CallVote => self.lobby.call_vote(self.roster),
            HostRequest::SetHandicap(is_on) => self.lobby.has_handicap = is_on,
        }
        None
    }

    fn set_ready(&mut self, member: MemberId, is_ready: bool) {
        let Some(seat) = self.roster.seat_mut(member) else { return };
        (seat.member.is_ready, seat.idle_timer.seconds) = (is_ready, 0.0);
        if is_ready && seat.member.participation == Participation::Idles {
            self.set_participation(member, Participation::Waits);
        }
    }

    fn rename(&mut self, member: MemberId, wanted: &str) {
        let Some(old) = self.roster.seat_mut(member).map(|seat| seat.member.name.clone()) else { return };
        // The last result is still on show, and finds each member's line by its name.
        let lines = self.play.outcome.lines.iter().filter(|line| line.name != old);
        let new =
            self.roster.free_name(wanted, member, |it| lines.clone().any(|line| player_name::same(&line.name, it)));
        log::info!("host: {old} is now {new}");
        self.play.rename(&old, &new);
        if let Some(seat) = self.roster.seat_mut(member) {
            seat.member.name = new;
        }
    }

    /// Deals the next match's slots; or, in a match, frees that of an idler and fills one that is free.
    pub fn update_lineup(&mut self) {
        lineup::set_handicaps(self.roster, self.lobby.has_handicap);
        if !self.lobby.stage().is_match_on() {
            return lineup::deal(self.roster, self.lobby.slots());
        }
        let running = self.play.running.as_ref();
        if running.is_some_and(|running| !running.is_undecided()) {
            return;
        }
        if let Some((idler, next)) = running.and_then(|running| lineup::find_idler(self.roster, running)) {
            self.set_participation(idler, next);
        } else if let Some(member) = lineup::next_in(self.roster, self.lobby.slots()) {
            self.set_participation(member, Participation::Plays);
        }
    }

    /// Changes what a member does. One who goes from playing a match to watching it, or back, joins it afresh.
    fn set_participation(&mut self, member: MemberId, participation: Participation) {
        if participation == Participation::Waits {
            self.roster.send_to_back(member);
        }
        let Some(seat) = self.roster.seat_mut(member) else { return };
        let played = seat.member.plays();
        (seat.member.participation, seat.idle_timer.seconds) = (participation, 0.0);
        if played != seat.member.plays() && self.lobby.stage().is_match_on() {
            log::info!("host: {} {}", seat.member.name, if played { "watches" } else { "plays" });
            self.play.leave(seat);
            seat.bench_seconds = if played { BENCH_SECONDS } else { 0.0 };
            let was_loaded = std::mem::take(&mut seat.member.is_loaded);
            if let Some(connection) = seat.connection(self.listener).filter(|_| was_loaded) {
                connection.send(Delivery::Reliable, ToGuest::Rejoin.encode());
            }
        }
    }
}
