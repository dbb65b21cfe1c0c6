//! A room while this host has it: the tick that runs admission, the lobby and the match.

use std::sync::Arc;

use super::admission::{dismiss, Admission, Seating};
use super::leadership::Leadership;
use super::lineup;
use super::lobby::{Lobby, MatchChange};
use super::member_requests::{Escalation, MemberRequests};
use super::options::HostOptions;
use super::publisher::{self, Publisher};
use super::room_match::RoomMatch;
use super::roster::Roster;
use super::running_match::RunningMatch;
use super::seat::Seat;
use crate::engine::random::Random;
use crate::game::content::Content;
use crate::game::scoreboard::ScoreLine;
use crate::game::setup::SetupError;
use crate::game::{player_name, TICKS_PER_SECOND, TICK_SECONDS};
use crate::net::identity::{PublicKey, Signed};
use crate::net::link::Delivery;
use crate::net::migration::{FoundHost, Placement};
use crate::net::protocol::TICKS_PER_SNAPSHOT;
use crate::net::room::{DismissReason, MemberId, Room, ScoreReceipt, SeatRecord, Succession, ToGuest, ToHost};
use crate::net::server::Presence;
use crate::net::transport::{random_token, ConnectionId, Listener, ServerInfo, TIMEOUT_SECONDS};
use crate::net::version::Version;

/// A client sends one message a tick. Beyond this many, the rest of that tick's are dropped unread.
const MAX_MESSAGES_PER_TICK: usize = 64;
/// However fast the room changes, it is sent on one tick in this many at most.
const TICKS_PER_ROOM_UPDATE: u64 = 6;
/// A new room waits this long for its hosting player before it counts as deserted.
const OPENING_SECONDS: u32 = 5;

/// Who is to have the room next.
#[derive(Clone, Copy)]
pub enum Successor {
    /// A guest, who is to start hosting.
    Guest(PublicKey),
    /// Another host of the same room, with a stronger claim to it.
    Rival(FoundHost),
}

pub struct OpenRoom {
    content: Arc<Content>,
    /// Draws the seed of each match.
    random: Random,
    /// The room's age, under all its hosts.
    ticks: u64,
    is_on_one_machine: bool,
    pub info: ServerInfo,
    pub roster: Roster,
    admission: Admission,
    lobby: Lobby,
    pub play: RoomMatch,
    pub leadership: Leadership,
    publisher: Publisher,
}

impl OpenRoom {
    pub fn new(options: &HostOptions, content: Arc<Content>) -> Result<Self, SetupError> {
        let inheritance = options.inheritance.as_deref();
        let room_id = inheritance.map_or_else(random_token, |inheritance| inheritance.room_id);
        let fresh = Succession { peer_token: random_token(), ..Succession::default() };
        let succession = inheritance.map_or(&fresh, |inheritance| &inheritance.succession);
        let keys = options.secret.keys_for(room_id);
        let mut room = Self {
            random: Random::new(options.seed.unwrap_or_else(random_token)),
            ticks: 0,
            is_on_one_machine: options.ip.is_some_and(|ip| ip.is_loopback()),
            info: ServerInfo {
                room_id,
                version: Version::of(&content),
                name: player_name::clean(&options.name),
                is_locked: !options.password.is_empty(),
                ..ServerInfo::default()
            },
            roster: Roster::default(),
            admission: Admission::new(keys.public(), succession.bans.clone(), options.shared_mod.clone()),
            lobby: Lobby::new(options, content.clone())?,
            play: RoomMatch::default(),
            leadership: Leadership::new(keys, succession),
            publisher: Publisher::default(),
            content,
        };
        if let Some(inheritance) = inheritance {
            room.ticks = u64::from(inheritance.room_seconds) * u64::from(TICKS_PER_SECOND);
            room.roster = Roster::inherit(inheritance, room.leadership.keys.public());
            room.lobby.inherit(inheritance, &room.roster);
            room.play = RoomMatch::inherit(inheritance, &room.roster);
        }
        room.update_info();
        Ok(room)
    }

    /// Advances the room and its match by one tick, after `listener` has been polled and has found these `arrivals`.
    /// Returns a successor if the room is to pass to one now.
    pub fn tick(&mut self, listener: &mut Listener, arrivals: Vec<ConnectionId>) -> Option<Successor> {
        self.ticks += 1;
        self.roster.advance(TICK_SECONDS);
        self.update_presence(listener);
        self.admit(arrivals, listener);
        let mut heir = None;
        for (sender, message) in self.receive_messages(listener) {
            heir = self.handle_message(sender, message, listener).or(heir);
        }
        let is_undecided = self.play.running.as_ref().is_some_and(RunningMatch::is_undecided);
        let change = self.lobby.tick(&mut self.roster, is_undecided);
        self.follow_lobby(change);
        self.tick_match(listener);
        // After the match's tick, in which a duel that has lost a player ends, and so has no slot to fill.
        self.member_requests(listener).update_lineup();
        self.publish(listener);
        self.update_info();
        heir.or(self.leadership.tick(listener, &self.roster).map(Successor::Rival))
    }

    /// Whether there is no guest, and the hosting player is away or has never taken their seat.
    pub fn is_deserted(&self) -> bool {
        self.seconds() >= OPENING_SECONDS && self.roster.members().all(|member| member.is_host && member.is_away)
    }

    /// Refuses those who were in the middle of joining when the room ended here.
    pub fn refuse(&mut self, listener: &mut Listener, arrivals: Vec<ConnectionId>) {
        self.admission.close();
        self.admit(arrivals, listener);
    }

    /// The guest who is best placed to take the room over, if any may.
    pub fn best_heir(&self, listener: &mut Listener) -> Option<Successor> {
        let rank = |seat: &Seat| {
            let placement = Placement::measure(seat.device?, seat.connection(listener)?.channels());
            Some((seat.is_alert(), placement.merit(), seat.key))
        };
        let guests = self.roster.seats().iter().filter(|seat| !seat.member.is_host && seat.is_in_touch());
        guests.filter_map(rank).max().map(|(.., key)| Successor::Guest(key))
    }

    /// Takes the hosting player out of the room, and lets the match take note.
    pub fn remove_hosting_player(&mut self, listener: &mut Listener) {
        let hosting_player = self.roster.members().find(|member| member.is_host).map(|member| member.id);
        if let Some(member) = hosting_player {
            self.remove_member(member, Some(DismissReason::HostLeft), listener);
            self.tick_match(listener);
        }
    }

    /// Gives everyone the room as it stands, and sends them on to `successor`. Returns the seats that there were.
    pub fn pass_to(&mut self, successor: Successor, listener: &mut Listener) -> Vec<Seat> {
        let (successor, address) = match successor {
            Successor::Guest(key) => (key, None),
            Successor::Rival(FoundHost { claim, address }) => (claim.key, Some(address)),
        };
        log::info!(
            "host: the room passes to {}",
            self.roster.seat_of(successor).map_or("another host", |it| &it.member.name)
        );
        self.send_receipts(listener);
        if address.is_some() {
            self.send_receipts_of_the_absent(listener);
        }
        let suspended_match = self.play.scoreboard().filter(|_| self.lobby.stage().is_match_on());
        let succession = Succession { suspended_match, ..self.succession() };
        let seats = self.send_last_messages(succession, &ToGuest::HostChanged { successor, address }, listener);
        if self.lobby.stage().is_match_on() {
            self.play.end();
        }
        seats
    }

    /// Ends any match, gives everyone the scoreboard, and tells them that the host left.
    pub fn close(&mut self, listener: &mut Listener) {
        self.stop();
        self.send_last_messages(self.succession(), &ToGuest::Dismissed(DismissReason::HostLeft), listener);
    }

    /// The room as its guests are to see it.
    pub fn room(&self) -> Room {
        Room {
            name: self.info.name.clone(),
            setup: self.lobby.setup().clone(),
            stage: self.lobby.stage(),
            match_id: self.lobby.match_id(),
            members: self.roster.members().cloned().collect(),
            former_members: self.roster.former_members().to_vec(),
            ballot: self.lobby.ballot().to_vec(),
            has_handicap: self.lobby.has_handicap,
            has_page: self.info.has_page,
            scoreboard: self.play.outcome.clone(),
        }
    }

    fn succession(&self) -> Succession {
        let record = |seat: &Seat| SeatRecord { member: seat.member.id, key: seat.key, address: seat.address };
        Succession {
            host: self.leadership.keys.public(),
            term: self.leadership.term,
            peer_token: self.leadership.peer_token,
            is_on_one_machine: self.is_on_one_machine,
            seats: self.roster.seats().iter().map(record).collect(),
            possible_hosts: self.leadership.possible_hosts().to_vec(),
            bans: self.admission.bans().to_vec(),
            leavers: self.play.ledger.leavers().cloned().collect(),
            suspended_match: self.play.running.is_none().then(|| self.play.scoreboard()).flatten(),
        }
    }

    fn seconds(&self) -> u32 {
        u32::try_from(self.ticks / u64::from(TICKS_PER_SECOND)).unwrap_or(u32::MAX)
    }

    fn update_info(&mut self) {
        self.info.mode.clone_from(&self.lobby.setup().mode);
        self.info.level.clone_from(&self.lobby.setup().level);
        self.info.is_daily = self.lobby.setup().day.is_some();
        self.info.list_mutators(&self.lobby.setup().mutators);
        (self.info.players, self.info.max_players) = (self.roster.seats().len(), self.lobby.slots());
        self.info.is_playing = self.lobby.stage().is_match_on();
    }

    /// Tells the match who can be reached, and frees the seats of those who are gone for good.
    fn update_presence(&mut self, listener: &mut Listener) {
        let mut gone = Vec::new();
        for seat in self.roster.seats_mut() {
            let connection = seat.connection(listener).map(|connection| &*connection);
            let presence = seat.update_presence(connection, TICK_SECONDS);
            if let Some(running) = &mut self.play.running {
                running.set_presence(seat.member.id, if seat.member.is_loaded { presence } else { Presence::Away });
            }
            // The hosting player's screen may be off for a whole match.
            let has_timed_out = seat.interruption > TIMEOUT_SECONDS && !seat.member.is_host;
            if has_timed_out || connection.is_some_and(|connection| connection.channels().is_broken()) {
                gone.push(seat.member.id);
            }
        }
        for member in gone {
            self.remove_member(member, Some(DismissReason::AwayTooLong), listener);
        }
    }

    /// Seats those who have said hello, and credits them with what other hosts of this match have signed for.
    fn admit(&mut self, arrivals: Vec<ConnectionId>, listener: &mut Listener) {
        let (seconds, slots, is_match_on) = (self.seconds(), self.lobby.slots(), self.lobby.stage().is_match_on());
        let seating = Seating { listener, roster: &mut self.roster, ledger: &self.play.ledger, slots, is_match_on };
        for receipt in self.admission.tick(arrivals, seconds, seating) {
            if self.is_valid(&receipt) {
                let seat = self.roster.seat_of(receipt.statement.holder);
                self.play.credit(seat.as_deref(), &receipt.statement, self.lobby.stage());
            }
        }
    }

    fn is_valid(&self, receipt: &Signed<ScoreReceipt>) -> bool {
        let is_own = receipt.signer == self.leadership.keys.public();
        receipt.statement.match_id == self.lobby.match_id()
            && (is_own || self.leadership.is_possible_host(receipt.signer))
            && receipt.is_authentic()
    }

    /// Passes command packets on to the match, and returns the messages about the room.
    fn receive_messages(&mut self, listener: &mut Listener) -> Vec<(MemberId, ToHost)> {
        let mut messages = Vec::new();
        for seat @ Seat { member, .. } in self.roster.seats() {
            let Some(connection) = seat.connection(listener) else { continue };
            for bytes in std::iter::from_fn(|| connection.receive()).take(MAX_MESSAGES_PER_TICK) {
                match (self.lobby.match_id().untag(&bytes), &mut self.play.running) {
                    (Some(packet), Some(running)) if member.is_loaded => running.deliver(member.id, packet),
                    _ => messages.extend(ToHost::decode(&bytes).map(|message| (member.id, message))),
                }
            }
            while connection.receive().is_some() {}
        }
        messages
    }

    /// Returns the successor, if the message hands the room over.
    fn handle_message(&mut self, sender: MemberId, message: ToHost, listener: &mut Listener) -> Option<Successor> {
        match self.member_requests(listener).handle(sender, message)? {
            Escalation::Leave(key) => {
                self.leadership.note_departure(key);
                self.remove_member(sender, None, listener);
            }
            Escalation::Start => {
                self.lobby.force_start(&mut self.roster);
                self.follow_lobby(MatchChange::None);
            }
            Escalation::Stop => self.stop(),
            Escalation::Kick(member) => self.kick(member, listener),
            Escalation::HandOver(key) => return Some(Successor::Guest(key)),
        }
        None
    }

    fn member_requests<'a>(&'a mut self, listener: &'a mut Listener) -> MemberRequests<'a> {
        MemberRequests { roster: &mut self.roster, lobby: &mut self.lobby, play: &mut self.play, listener }
    }

    fn kick(&mut self, member: MemberId, listener: &mut Listener) {
        let seconds = self.seconds();
        if let Some(seat) = self.roster.seat_mut(member).filter(|seat| !seat.member.is_host) {
            self.admission.ban(seat, seconds);
            self.leadership.distrust(seat.key);
            self.remove_member(member, Some(DismissReason::Kicked), listener);
        }
    }

    /// Frees a member's seat and slot. Without a `reason` the member has left, and there is nobody to tell.
    fn remove_member(&mut self, member: MemberId, reason: Option<DismissReason>, listener: &mut Listener) {
        let Some(seat) = self.roster.remove(member) else { return };
        log::info!("host: {} left{}", seat.member.name, reason.map_or(String::new(), |it| format!(" ({it:?})")));
        self.play.leave(&seat);
        match (seat.connection_id, reason) {
            (Some(id), Some(reason)) => dismiss(listener, id, &ToGuest::Dismissed(reason)),
            (Some(id), None) => listener.abort(id),
            (None, _) => {}
        }
    }

    fn stop(&mut self) {
        let change = self.lobby.stop(&mut self.roster);
        self.follow_lobby(change);
    }

    /// Starts, scores or drops the match, after the lobby may have changed stage.
    fn follow_lobby(&mut self, change: MatchChange) {
        match change {
            MatchChange::Begin(level) => {
                self.play.begin(self.lobby.setup(), &self.content, level, self.random.bits(), &self.roster);
            }
            MatchChange::End => {
                self.play.end();
                self.roster.members_mut().for_each(|member| member.tally.add(&member.name, &self.play.outcome));
                lineup::rotate(&mut self.roster, &self.play.outcome);
                self.lobby.prepare_rematch(&mut self.roster);
            }
            MatchChange::None => {}
        }
        self.play.follow_stage(self.lobby.stage());
    }

    /// Ticks the match, and relays the server's messages to each member who has loaded it.
    fn tick_match(&mut self, listener: &mut Listener) {
        let Some(running) = &mut self.play.running else { return };
        running.server.tick();
        for seat in self.roster.seats() {
            let mut connection = seat.connection(listener).filter(|_| seat.member.is_loaded);
            while let Some((delivery, message)) = running.next_message(seat.member.id) {
                if let Some(connection) = &mut connection {
                    connection.send(delivery, self.lobby.match_id().tag(message));
                }
            }
        }
        // A receipt shares the datagram of the snapshot that first shows its score.
        if running.server.game().ticks().is_multiple_of(TICKS_PER_SNAPSHOT) {
            self.send_receipts(listener);
        }
    }

    fn send_receipts(&mut self, listener: &mut Listener) {
        // A match that the host has stopped runs on behind its results, and what is scored there must not count.
        let counts = |running: &&RunningMatch| self.lobby.stage().is_match_on() || !running.is_undecided();
        if let Some(running) = self.play.running.as_ref().filter(counts) {
            publisher::send_receipts(
                (self.lobby.match_id(), running),
                &self.leadership.keys,
                &mut self.roster,
                listener,
            );
        }
    }

    /// Has the guests carry to a rival host the scores of those who are not here to show their own.
    fn send_receipts_of_the_absent(&self, listener: &mut Listener) {
        let Some(running) = &self.play.running else { return };
        let absent = self.roster.seats().iter().filter(|seat| !seat.is_alert());
        let absent = absent.filter_map(|seat| Some((seat.key, ScoreLine::from(running.player(seat.member.id)?))));
        for (holder, ScoreLine { player, state, .. }) in absent.chain(self.play.ledger.leavers().cloned()) {
            let receipt =
                self.leadership.keys.sign(ScoreReceipt { holder, match_id: self.lobby.match_id(), player, state });
            publisher::broadcast(Delivery::Reliable, &ToGuest::Receipt(Box::new(receipt)), &self.roster, listener);
        }
    }

    fn publish(&mut self, listener: &mut Listener) {
        if self.ticks.is_multiple_of(TICKS_PER_ROOM_UPDATE) {
            self.publisher.update(self.room(), self.succession(), &mut self.roster);
            self.publisher.send_rooms(self.lobby.seconds_left(), &mut self.roster, listener);
        }
        self.publisher.send_next_succession(&mut self.roster, listener);
        if self.ticks.is_multiple_of(TICKS_PER_SECOND.into()) {
            publisher::send_pings(self.seconds(), &self.roster, listener);
        }
    }

    /// Sends everyone the room's last state and then `farewell`, and empties the roster.
    fn send_last_messages(&mut self, succession: Succession, farewell: &ToGuest, listener: &mut Listener) -> Vec<Seat> {
        self.publisher.update(self.room(), succession, &mut self.roster);
        let mut seats = self.roster.remove_all();
        for seat in &mut seats {
            self.publisher.send_everything(self.lobby.seconds_left(), seat, listener);
            if let Some(id) = seat.connection_id {
                dismiss(listener, id, farewell);
            }
        }
        seats
    }
}
