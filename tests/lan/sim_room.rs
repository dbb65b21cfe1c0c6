//! A room and its guests on the simulated network. Everything but the sockets and the clock is production code.

use std::net::{IpAddr, SocketAddr};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use glam::Vec2;
use shoalfire::game::components::PlayerId;
use shoalfire::game::content::Content;
use shoalfire::game::level::Level;
use shoalfire::game::messages::{Command, Event, OwnDiver, Snapshot};
use shoalfire::game::setup::MatchSetup;
use shoalfire::game::state::{MatchPhase, Player};
use shoalfire::game::{ticks, Game, TICK_SECONDS};
use shoalfire::net::bot_session::BotSession;
use shoalfire::net::client::Client;
use shoalfire::net::host::{HostOptions, RoomServer};
use shoalfire::net::identity::DeviceSecret;
use shoalfire::net::level_cache::LevelCache;
use shoalfire::net::migration::HostDevice;
use shoalfire::net::room::Member;
use shoalfire::net::session::{JoinRequest, Session, SessionState, SocketFactory};

use crate::sim_network::SimNetwork;
use shoalfire::game::built_in::built_in_assets;

/// Holds the small levels and quiet modes that the tests of the rules use too.
pub const TEST_ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/rules/assets");
/// The game's own content, with the test assets added.
pub static CONTENT: LazyLock<Arc<Content>> =
    LazyLock::new(|| Arc::new(Content::load(&built_in_assets().with_folder(Path::new(TEST_ASSETS)).unwrap()).unwrap()));
/// Flat sand with no fish.
pub static RANGE: LazyLock<Arc<Level>> = LazyLock::new(|| bake("range"));
/// The real level.
pub static REEF: LazyLock<Arc<Level>> = LazyLock::new(|| bake("reef"));

fn bake(name: &str) -> Arc<Level> {
    Arc::new(Level::bake(&CONTENT, name, &|_| ()).unwrap())
}

/// The address of a simulated machine. The host is number 1.
pub fn machine(number: u8) -> IpAddr {
    IpAddr::from([192, 0, 2, number])
}

/// The options of a dedicated room.
pub fn host_options(mode: &str, level: &Arc<Level>) -> HostOptions {
    let setup = MatchSetup { mode: mode.to_owned(), level: level.name.clone(), ..MatchSetup::default() };
    let level_cache = LevelCache::holding(level.clone());
    HostOptions { setup, is_dedicated: true, level_cache, seed: Some(1), ..HostOptions::default() }
}

/// Makes sockets on one machine.
pub fn socket_factory(network: &SimNetwork, ip: IpAddr) -> SocketFactory {
    let network = network.clone();
    Box::new(move |port| Ok(Box::new(if port == 0 { network.socket(ip) } else { network.bind((ip, port).into()) })))
}

/// What makes a diver's commands.
pub type SteerFn = Box<dyn FnMut(&Snapshot, &OwnDiver) -> Command>;

/// What a guest does in each frame.
pub enum GuestScript {
    /// Keeps the connection up, and does only what the test tells it to.
    Watches,
    /// Is always ready, and lets a bot play.
    Fights,
    /// Is always ready, and plays with this closure's commands.
    Steers(SteerFn),
    /// Runs no frames, like a sleeping phone.
    Sleeps,
}

impl GuestScript {
    /// Is always ready, and turns on the spot.
    pub fn turns() -> Self {
        Self::Steers(Box::new(|_, own| Command::new(Vec2::ZERO, own.body.yaw + 0.01, 0.0)))
    }

    /// Is always ready, and stands still.
    pub fn idles() -> Self {
        Self::Steers(Box::new(|_, _| Command::default()))
    }
}

/// One guest of a [`SimRoom`].
pub struct SimGuest {
    pub bot: BotSession,
    pub script: GuestScript,
    /// The address of the guest's machine.
    pub ip: IpAddr,
    pub request: JoinRequest,
    /// Every event that the guest's client has released.
    pub received_events: Vec<Event>,
}

/// A room, its guests, and the simulated network between them.
pub struct SimRoom {
    pub network: SimNetwork,
    pub server: RoomServer,
    /// The address that the host listens on.
    pub address: SocketAddr,
    /// In order of arrival.
    pub guests: Vec<SimGuest>,
    /// Every event of the host's matches.
    pub server_events: Vec<Event>,
    level_cache: LevelCache,
    host_secret: DeviceSecret,
}

impl SimRoom {
    /// Opens a room on a perfect network.
    pub fn new(options: HostOptions) -> Self {
        let (network, level_cache) = (SimNetwork::new(options.seed.unwrap_or(1)), options.level_cache.clone());
        let (socket, host_secret) = (network.socket(machine(1)), options.secret);
        let (address, server) = (socket.address, RoomServer::new(options, CONTENT.clone(), Box::new(socket)).unwrap());
        Self { network, server, address, guests: Vec::new(), server_events: Vec::new(), level_cache, host_secret }
    }

    /// Starts a guest joining from a machine of its own, and returns the guest's index.
    pub fn join(&mut self, name: &str, script: GuestScript) -> usize {
        // As a phone would, so that traffic includes what a possible successor is sent.
        let request = JoinRequest { device: Some(HostDevice::Phone), ..JoinRequest::new(name, "") };
        self.join_from(machine(self.guests.len() as u8 + 2), request, script)
    }

    /// Starts the hosting player joining.
    pub fn join_as_host(&mut self, name: &str, script: GuestScript) -> usize {
        self.join_from(machine(1), JoinRequest { secret: self.host_secret, ..JoinRequest::new(name, "") }, script)
    }

    /// Starts a guest joining from `ip`.
    pub fn join_from(&mut self, ip: IpAddr, request: JoinRequest, script: GuestScript) -> usize {
        let session = Session::join_with_sockets(
            socket_factory(&self.network, ip),
            &self.address.to_string(),
            request.clone(),
            CONTENT.clone(),
        );
        let bot = BotSession::new(session, CONTENT.clone(), self.level_cache.clone(), self.guests.len() as u64);
        self.guests.push(SimGuest { bot, script, ip, request, received_events: Vec::new() });
        self.guests.len() - 1
    }

    /// One tick of the host, and one frame of each guest.
    pub fn tick(&mut self) {
        self.network.advance(TICK_SECONDS / 2.0);
        self.server.tick();
        self.server_events.extend(self.server.game().into_iter().flat_map(Game::events));
        self.network.advance(TICK_SECONDS / 2.0);
        for SimGuest { bot, script, received_events, .. } in &mut self.guests {
            match script {
                GuestScript::Sleeps => continue,
                GuestScript::Watches => {
                    bot.session.update(TICK_SECONDS);
                    continue;
                }
                GuestScript::Fights => bot.update(TICK_SECONDS).unwrap(),
                GuestScript::Steers(steer) => bot.update_steered(TICK_SECONDS, steer).unwrap(),
            }
            received_events
                .extend(bot.client.iter().filter(|client| !client.is_disconnected()).flat_map(Client::events));
        }
    }

    /// Ticks for `seconds`.
    pub fn run(&mut self, seconds: f32) {
        (0..ticks(seconds)).for_each(|_| self.tick());
    }

    /// Ticks until `is_done`, which must be within `most` seconds, and returns how long it took.
    #[track_caller]
    pub fn within(&mut self, most: f32, is_done: impl Fn(&Self) -> bool) -> f32 {
        for tick in 0..=ticks(most) {
            if is_done(self) {
                return tick as f32 * TICK_SECONDS;
            }
            self.tick();
        }
        panic!("not within {most} s: {:?}", Vec::from_iter((0..self.guests.len()).map(|guest| self.state(guest))));
    }

    /// Waits until every guest has a diver.
    #[track_caller]
    pub fn wait_for_divers(&mut self) {
        let has_diver = |guest: &SimGuest| guest.bot.client.as_ref().is_some_and(|client| client.own_diver().is_some());
        self.within(12.0, |room| room.guests.iter().all(has_diver));
    }

    /// Waits until a guest is in the room or has been refused, and returns its state.
    #[track_caller]
    pub fn wait_for_admission(&mut self, guest: usize) -> SessionState {
        self.within(5.0, |room| room.state(guest) != SessionState::Connecting);
        self.state(guest)
    }

    pub fn state(&self, guest: usize) -> SessionState {
        self.guests[guest].bot.session.state()
    }

    pub fn session(&mut self, guest: usize) -> &mut Session {
        &mut self.guests[guest].bot.session
    }

    pub fn client(&self, guest: usize) -> &Client {
        self.guests[guest].bot.client.as_ref().expect("a client")
    }

    pub fn slot(&self, guest: usize) -> PlayerId {
        self.client(guest).player().expect("a slot")
    }

    /// The host's match.
    pub fn game(&self) -> &Game {
        self.server.game().expect("a match")
    }

    /// A guest's player, as the host has it.
    pub fn player(&self, guest: usize) -> &Player {
        self.game().players().get(self.slot(guest)).expect("a player")
    }

    /// A guest's line of the roster, as the guest has it.
    pub fn member(&self, guest: usize) -> &Member {
        self.guests[guest].bot.session.me().expect("a seat")
    }

    /// Kills the diver of the guest `loser` whenever it has one, until the match's results show.
    pub fn defeat(&mut self, loser: usize) {
        self.within(20.0, |room| room.state(loser) == SessionState::Playing && room.server.game().is_some());
        let name = self.member(loser).name.clone();
        for _ in 0..120 {
            let Some(game) = self.server.game_mut().filter(|game| game.match_state().phase != MatchPhase::Over) else {
                break;
            };
            let slot = game.players().iter().find(|player| player.name == name).map(|player| player.id);
            slot.filter(|_| game.match_state().phase == MatchPhase::Playing).and_then(|slot| game.kill_diver(slot));
            self.run(0.25);
        }
        self.within(5.0, |room| matches!(room.state(loser), SessionState::Results { .. }));
        self.run(0.3);
    }

    /// The names on the host's roster.
    pub fn names(&self) -> Vec<String> {
        self.server.room().members.into_iter().map(|member| member.name).collect()
    }
}
