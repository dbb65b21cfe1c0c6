//! The threads and sockets that a session needs beside its own: the room's server while this device hosts it, and a
//! search of the LAN while nobody is known to.

use std::io;
use std::sync::Arc;

use super::client::Client;
use super::host::{Host, HostError, HostOptions};
use super::lan::address::local_address;
use super::lan::discovery::ServerBrowser;
use super::level_cache::LevelCache;
use super::mod_package::SharedMod;
use super::room::Room;
use super::session::{JoinRequest, Session};
use super::share::Site;
use crate::game::content::Content;

/// Dropping this passes any hosted room on, without waiting. Before the process ends, call [`Failover::close`].
pub struct Failover {
    host: Option<Host>,
    search: Option<ServerBrowser>,
    level_cache: LevelCache,
    shared_mod: SharedMod,
    /// What this device serves whenever it hosts.
    site: Option<Site>,
    share_error: Option<io::Error>,
}

impl Failover {
    /// For a guest. A room that they take over gets its levels from `level_cache`, and offers `shared_mod`.
    pub fn new(level_cache: LevelCache, shared_mod: SharedMod) -> Self {
        Self { host: None, search: None, level_cache, shared_mod, site: None, share_error: None }
    }

    /// Opens a room, and starts to join it as its hosting player. The room takes the password of `request`.
    pub fn open_room(
        options: HostOptions,
        request: JoinRequest,
        content: Arc<Content>,
    ) -> Result<(Self, Session), HostError> {
        let options = HostOptions { password: request.password.clone(), secret: request.secret, ..options };
        let (level_cache, shared_mod) = (options.level_cache.clone(), options.shared_mod.clone());
        let host = Host::start(options, content.clone())?;
        let session = Session::join(&local_address(host.bound()).to_string(), request, content);
        Ok((Self { host: Some(host), ..Self::new(level_cache, shared_mod) }, session))
    }

    /// The room's server, while it runs on this device.
    pub fn host(&self) -> Option<&Host> {
        self.host.as_ref()
    }

    /// Sets what this device serves on the room's page, now or when it takes the room over.
    pub fn share(&mut self, site: Option<Site>) {
        self.site = site;
        self.open_page();
    }

    pub fn site(&self) -> Option<&Site> {
        self.site.as_ref()
    }

    /// Why the page has just failed to open, if it has.
    pub fn take_share_error(&mut self) -> Option<io::Error> {
        self.share_error.take()
    }

    fn open_page(&mut self) {
        self.share_error = self.host.as_mut().and_then(|host| host.share(self.site.clone()).err());
    }

    /// Lets go of a server whose room has passed to another host.
    pub fn forget_ended_host(&mut self) {
        self.host.take_if(|host| !host.is_running());
    }

    /// Starts or ends what `session` needs. Call it after each of its updates, with the client of any match.
    pub fn update(&mut self, session: &mut Session, client: Option<&Client>) {
        self.forget_ended_host();
        if let Some(options) = session.take_over(client) {
            let options =
                HostOptions { level_cache: self.level_cache.clone(), shared_mod: self.shared_mod.clone(), ..options };
            let started = Host::start(options, session.content().clone());
            self.host = started.inspect_err(|cause| log::warn!("the room cannot be taken over: {cause}")).ok();
            self.open_page();
            session.finish_taking_over(self.host.as_ref().map(|host| local_address(host.bound())));
        }

        // A host that has changed its address cannot reach a guest whose firewall admits only replies.
        let Some(room_id) = session.lost_room() else {
            self.search = None;
            return;
        };
        if self.search.is_none() {
            self.search = ServerBrowser::start_gently(session.content()).ok();
        }
        for host in self.search.iter().flat_map(ServerBrowser::hosts).filter(|host| host.info.room_id == room_id) {
            session.suggest_host(host.address);
        }
    }

    /// Passes any hosted room on or closes it, waits until the guests have heard, and returns it as it ended.
    pub fn close(self) -> Option<Room> {
        self.host?.close()
    }
}
