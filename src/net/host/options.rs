//! The settings with which a room is opened.

use std::net::IpAddr;

use crate::game::setup::MatchSetup;
use crate::net::identity::DeviceSecret;
use crate::net::lan::address::DEFAULT_PORT;
use crate::net::level_cache::LevelCache;
use crate::net::mod_package::SharedMod;
use crate::net::room::Inheritance;

/// The settings of a room that is to be opened.
#[derive(Clone)]
pub struct HostOptions {
    /// The room's name in the list of hosts.
    pub name: String,
    /// Empty for an open room.
    pub password: String,
    /// The set-up of the first match.
    pub setup: MatchSetup,
    /// Whether the room has no hosting player, and so starts each next match by itself.
    pub is_dedicated: bool,
    /// Whether the room votes on its next match.
    pub has_votes: bool,
    /// Whether the room opens with the handicap on.
    pub has_handicap: bool,
    /// Whether people from beyond the local networks are admitted.
    pub is_public: bool,
    /// The one address to serve; `None` serves all of this machine's.
    pub ip: Option<IpAddr>,
    /// The UDP port. If it is taken, another is used; with 0, the system chooses.
    pub port: u16,
    /// Where the levels come from. A hosting player shares theirs with the room.
    pub level_cache: LevelCache,
    /// What a guest with other rules is offered.
    pub shared_mod: SharedMod,
    /// The seed of the room's matches; `None` picks a random one.
    pub seed: Option<u64>,
    /// The host's secret. A guest who joins with the same one is the hosting player.
    pub secret: DeviceSecret,
    /// The room to go on with, in place of a new one with this name and set-up.
    pub inheritance: Option<Box<Inheritance>>,
}

impl Default for HostOptions {
    fn default() -> Self {
        Self {
            name: "Shoalfire".to_owned(),
            password: String::new(),
            setup: MatchSetup::default(),
            is_dedicated: false,
            has_votes: true,
            has_handicap: false,
            is_public: false,
            ip: None,
            port: DEFAULT_PORT,
            level_cache: LevelCache::default(),
            shared_mod: SharedMod::default(),
            seed: None,
            secret: DeviceSecret::random(),
            inheritance: None,
        }
    }
}
