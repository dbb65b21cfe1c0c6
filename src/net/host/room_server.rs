//! The room's server: its socket, and its tenure, from opening or inheriting a room to closing it or passing it on.

use std::sync::Arc;

use super::open_room::{OpenRoom, Successor};
use super::options::HostOptions;
use super::standby::Standby;
use crate::engine::profile::scope;
use crate::game::content::Content;
use crate::game::setup::SetupError;
use crate::game::{Game, TICK_SECONDS};
use crate::net::room::Room;
use crate::net::server::Server;
use crate::net::transport::{Listener, ServerInfo, Socket};

/// Whether a server has its room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tenure {
    Hosting,
    /// A dedicated server has yielded its room. It sends callers to the new host, and opens another room when that one
    /// has ended.
    Standby,
    /// The room has closed or passed to another host. Further ticks deliver the last messages.
    Ended,
}

/// Runs a room. It has no clock: its owner calls [`RoomServer::tick`] sixty times a second.
pub struct RoomServer {
    options: HostOptions,
    content: Arc<Content>,
    listener: Listener,
    room: OpenRoom,
    tenure: Tenure,
    /// Set from yielding a dedicated room until someone joins the next.
    standby: Option<Standby>,
}

impl RoomServer {
    /// Opens a room on `socket`, or goes on with an inherited one.
    pub fn new(mut options: HostOptions, content: Arc<Content>, socket: Box<dyn Socket>) -> Result<Self, SetupError> {
        let room = OpenRoom::new(&options, content.clone())?;
        options.inheritance = None;
        let mut listener = Listener::new(socket, options.password.clone(), options.is_public);
        // The members of a public room may follow it, but this device never chose to let in strangers from afar.
        listener.known_senders = room.roster.seats().iter().map(|seat| seat.address.ip()).collect();
        Ok(Self { options, content, listener, room, tenure: Tenure::Hosting, standby: None })
    }

    /// Reads from everyone, advances the room and its match by one tick, and writes to them.
    pub fn tick(&mut self) {
        self.tick_after(TICK_SECONDS);
    }

    /// Whether a player's room has nobody in it, as when their phone is in a pocket. It may then tick less often.
    pub fn is_idle(&self) -> bool {
        !self.options.is_dedicated && self.room.is_deserted()
    }

    /// A tick that comes `seconds` after the last. The network keeps real time, and the room takes one step.
    pub(super) fn tick_after(&mut self, seconds: f32) {
        scope!("room");
        self.listener.known_senders.retain(|&ip| self.room.roster.seats().iter().any(|seat| seat.address.ip() == ip));
        let arrivals = self.listener.poll(seconds, &self.room.info);
        self.stand_by();
        if self.tenure != Tenure::Hosting {
            self.room.refuse(&mut self.listener, arrivals);
        } else if let Some(successor) = self.room.tick(&mut self.listener, arrivals) {
            self.pass_to(successor);
        }
        self.listener.flush();
    }

    /// The host leaves. A hosting player's room passes to the best-placed guest. If there is none, or the room is
    /// dedicated, it closes, and everyone gets the scoreboard.
    pub fn close(&mut self) {
        if std::mem::replace(&mut self.tenure, Tenure::Ended) != Tenure::Hosting {
            return;
        }
        match self.room.best_heir(&mut self.listener).filter(|_| !self.options.is_dedicated) {
            Some(heir) => {
                self.room.remove_hosting_player(&mut self.listener);
                self.pass_to(heir);
            }
            None => self.room.close(&mut self.listener),
        }
    }

    pub fn tenure(&self) -> Tenure {
        self.tenure
    }

    /// Whether any reachable guest has yet to acknowledge a reliable message.
    pub fn is_delivering(&self) -> bool {
        self.listener.is_delivering()
    }

    /// The match, while there is one.
    pub fn game(&self) -> Option<&Game> {
        self.room.play.running.as_ref().map(|running| running.server.game())
    }

    /// The match, for tests and tools that set a scene by hand.
    pub fn game_mut(&mut self) -> Option<&mut Game> {
        self.match_server().map(Server::game_mut)
    }

    /// The room as its guests are to see it.
    pub fn room(&self) -> Room {
        self.room.room()
    }

    /// What the host tells anyone who asks.
    pub(super) fn info(&self) -> &ServerInfo {
        &self.room.info
    }

    pub(super) fn set_has_page(&mut self, has_page: bool) {
        self.room.info.has_page = has_page;
    }

    pub(super) fn match_server(&mut self) -> Option<&mut Server> {
        self.room.play.running.as_mut().map(|running| &mut running.server)
    }

    fn pass_to(&mut self, successor: Successor) {
        let seats = self.room.pass_to(successor, &mut self.listener);
        self.listener.renew_server_id();
        self.tenure = Tenure::Ended;
        if let Successor::Rival(rival) = successor {
            self.listener.redirect = Some(rival.address);
            if self.options.is_dedicated {
                (self.tenure, self.standby) = (Tenure::Standby, Some(self.room.leadership.stand_by(&seats, rival)));
            }
        }
    }

    /// Sends callers to the room that was yielded while that has a host, and otherwise has an empty room open.
    fn stand_by(&mut self) {
        self.standby.take_if(|_| self.tenure == Tenure::Ended || !self.room.roster.seats().is_empty());
        let Some(standby) = &mut self.standby else { return };
        self.listener.redirect = standby.tick(&mut self.listener);
        if self.listener.redirect.is_some() {
            self.tenure = Tenure::Standby;
        } else if std::mem::replace(&mut self.tenure, Tenure::Hosting) == Tenure::Standby {
            log::info!("host: the room has ended elsewhere, so a new one opens");
            let room =
                OpenRoom::new(&self.options, self.content.clone()).expect("the options have opened a room before");
            let last = std::mem::replace(&mut self.room, room);
            self.room.play.outcome = last.play.outcome;
        }
    }
}
