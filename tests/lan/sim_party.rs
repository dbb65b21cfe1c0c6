//! Devices on the simulated network, of which any may come to host the room, freeze, or die.

use std::net::{IpAddr, SocketAddr};

use shoalfire::game::components::Role;
use shoalfire::game::messages::Command;
use shoalfire::game::scoreboard::Scoreboard;
use shoalfire::game::state::Player;
use shoalfire::game::{ticks, Game, TICK_SECONDS};
use shoalfire::net::bot_session::BotSession;
use shoalfire::net::client::Client;
use shoalfire::net::host::{HostOptions, RoomServer, Tenure};
use shoalfire::net::level_cache::LevelCache;
use shoalfire::net::migration::HostDevice;
use shoalfire::net::session::{JoinRequest, Session, SessionState};

use crate::sim_network::SimNetwork;
use crate::sim_room::{machine, socket_factory, CONTENT};

/// A server as its thread runs it: for a second at most after its room has gone.
pub struct SimServer {
    pub room: RoomServer,
    pub address: SocketAddr,
    ticks_since_end: u32,
}

/// One phone or computer.
pub struct SimDevice {
    pub ip: IpAddr,
    pub request: JoinRequest,
    /// `None` on a dedicated host, and once the player has gone.
    pub bot: Option<BotSession>,
    pub server: Option<SimServer>,
    /// Whether the whole program is stopped. Its sockets still fill.
    pub is_frozen: bool,
    /// Whether the player only keeps the connection up, and is not ready.
    pub is_idle: bool,
    /// Whether the player is ready, and then never touches the controls.
    pub stands_still: bool,
}

pub struct SimParty {
    pub network: SimNetwork,
    /// The first host is device 0.
    pub devices: Vec<SimDevice>,
    pub level_cache: LevelCache,
    password: String,
}

impl SimParty {
    /// Opens a room. Unless it is dedicated, its hosting player is called P0.
    pub fn open(options: HostOptions) -> Self {
        let network = SimNetwork::new(options.seed.unwrap_or(1));
        let mut party = Self {
            network,
            devices: Vec::new(),
            level_cache: options.level_cache.clone(),
            password: options.password.clone(),
        };
        party.add_device(Some(HostDevice::Phone));
        let (is_dedicated, secret) = (options.is_dedicated, party.devices[0].request.secret);
        party.devices[0].serve(&party.network, HostOptions { secret, ..options });
        if !is_dedicated {
            party.start_game(0, party.address_of(0));
        }
        party
    }

    /// Opens a room with so many guests on phones, and waits until all are in its match.
    pub fn playing(options: HostOptions, guests: usize) -> Self {
        let mut party = Self::open(options);
        (0..guests).for_each(|_| _ = party.join(Some(HostDevice::Phone)));
        party.within(30.0, Self::is_playing);
        party
    }

    /// Starts a guest joining the room, and returns its index n. It is called Pn.
    pub fn join(&mut self, device: Option<HostDevice>) -> usize {
        let (address, index) = (self.address_of(self.host()), self.add_device(device));
        self.start_game(index, address);
        index
    }

    /// Starts the game on a device, and joins `address`.
    pub fn start_game(&mut self, index: usize, address: SocketAddr) {
        let SimDevice { ip, request, bot, .. } = &mut self.devices[index];
        let sockets = socket_factory(&self.network, *ip);
        let session = Session::join_with_sockets(sockets, &address.to_string(), request.clone(), CONTENT.clone());
        *bot = Some(BotSession::new(session, CONTENT.clone(), self.level_cache.clone(), index as u64));
    }

    /// The player leaves, as through the menu.
    pub fn leave(&mut self, index: usize) {
        if let Some(server) = &mut self.devices[index].server {
            server.room.close();
        }
        self.devices[index].bot = None;
    }

    /// The program ends without a word.
    pub fn kill(&mut self, index: usize) {
        let ip = self.devices[index].ip;
        let everywhere = Vec::from_iter(self.devices.iter().map(|other| (ip, other.ip)));
        let cuts = std::mem::replace(&mut self.network.state().cuts, everywhere);
        let device = &mut self.devices[index];
        (device.bot, device.server, device.is_frozen) = (None, None, false);
        self.network.state().cuts = cuts;
    }

    /// Cuts these devices off from all the others, in both directions. An empty list mends the network.
    pub fn partition(&mut self, side: &[usize]) {
        let ips = |is_inside| (0..self.devices.len()).filter(move |index| side.contains(index) == is_inside);
        let pairs = ips(true).flat_map(|inside| ips(false).map(move |outside| (inside, outside)));
        let pairs = pairs.map(|(inside, outside)| (self.devices[inside].ip, self.devices[outside].ip));
        self.network.state().cuts = pairs.flat_map(|(first, second)| [(first, second), (second, first)]).collect();
    }

    pub fn tick(&mut self) {
        self.network.advance(TICK_SECONDS / 2.0);
        self.devices.iter_mut().filter(|device| !device.is_frozen).for_each(SimDevice::tick_server);
        self.network.advance(TICK_SECONDS / 2.0);
        self.devices
            .iter_mut()
            .filter(|device| !device.is_frozen)
            .for_each(|device| device.run_frame(&self.network, &self.level_cache));
    }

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
        panic!("not within {most} s: {}", self.describe());
    }

    pub fn describe(&self) -> String {
        let states = Vec::from_iter(self.players().map(|(index, bot)| (index, bot.session.state())));
        format!("hosts {:?}, players {states:?}", self.hosts())
    }

    /// The devices that have a room now.
    pub fn hosts(&self) -> Vec<usize> {
        let is_hosting = |server: &SimServer| server.room.tenure() == Tenure::Hosting;
        Vec::from_iter((0..self.devices.len()).filter(|&it| self.devices[it].server.as_ref().is_some_and(is_hosting)))
    }

    /// The one device that has the room.
    #[track_caller]
    pub fn host(&self) -> usize {
        let [host] = self.hosts()[..] else { panic!("not one host: {}", self.describe()) };
        host
    }

    #[track_caller]
    pub fn server(&self) -> &RoomServer {
        &self.devices[self.host()].server.as_ref().unwrap().room
    }

    #[track_caller]
    pub fn game(&self) -> &Game {
        self.server().game().expect("a match")
    }

    /// The match, to set a scene in it.
    #[track_caller]
    pub fn game_mut(&mut self) -> &mut Game {
        let host = self.host();
        self.devices[host].server.as_mut().unwrap().room.game_mut().expect("a match")
    }

    /// A player's client.
    #[track_caller]
    pub fn client(&self, index: usize) -> &Client {
        self.devices[index].bot.as_ref().and_then(|bot| bot.client.as_ref()).expect("a client")
    }

    /// A player, as the host has them.
    #[track_caller]
    pub fn player(&self, index: usize) -> &Player {
        self.game().players().get(self.client(index).player().expect("a slot")).expect("a player")
    }

    /// The role of a player's diver, as their own device has it.
    pub fn role(&self, index: usize) -> Option<Role> {
        self.client(index).own_diver().map(|diver| diver.state.role)
    }

    pub fn address_of(&self, host: usize) -> SocketAddr {
        self.devices[host].server.as_ref().expect("a server").address
    }

    pub fn players(&self) -> impl Iterator<Item = (usize, &BotSession)> {
        self.devices.iter().enumerate().filter_map(|(index, device)| Some((index, device.bot.as_ref()?)))
    }

    pub fn session(&mut self, index: usize) -> &mut Session {
        &mut self.devices[index].bot.as_mut().expect("a player").session
    }

    pub fn state(&self, index: usize) -> SessionState {
        self.devices[index].bot.as_ref().expect("a player").session.state()
    }

    /// The match as a player's screen shows it.
    pub fn shown(&self, index: usize) -> Option<Scoreboard> {
        Some(self.devices[index].bot.as_ref()?.client.as_ref()?.scoreboard())
    }

    /// Whether there is one host, and every player has a seat there that the host knows to be in use.
    pub fn is_together(&self) -> bool {
        self.hosts().len() == 1 && {
            let room = self.server().room();
            self.players().all(|(_, bot)| {
                let is_connected = !matches!(
                    bot.session.state(),
                    SessionState::Connecting | SessionState::Reconnecting { .. } | SessionState::Ended(_)
                );
                let seat = bot.session.me().and_then(|me| room.member(me.id));
                is_connected
                    && seat.is_some_and(|seat| !seat.is_away)
                    && bot.session.room().hosting_player().map(|it| &it.name)
                        == room.hosting_player().map(|it| &it.name)
            })
        }
    }

    /// Whether all are together in a match, and each one's screen shows its present, with themselves in it.
    pub fn is_playing(&self) -> bool {
        let is_current = |game: &Game, bot: &BotSession| {
            let Some((client, slot)) = bot.client.as_ref().and_then(|it| Some((it, it.player()?))) else {
                return false;
            };
            let shown = client.interpolated();
            bot.session.state() == SessionState::Playing
                && game.ticks().checked_sub(shown.tick).is_some_and(|lag| lag < 30)
                && game.players().get(slot).is_some_and(|player| player.name == client.name(slot) && !player.is_away())
                && !shown.player_state(slot).is_away
        };
        self.is_together()
            && self.server().game().is_some_and(|game| self.players().all(|(_, bot)| is_current(game, bot)))
    }

    fn add_device(&mut self, device: Option<HostDevice>) -> usize {
        let index = self.devices.len();
        let request = JoinRequest { device, ..JoinRequest::new(&format!("P{index}"), &self.password) };
        let ip = machine(index as u8 + 1);
        self.devices.push(SimDevice {
            ip,
            request,
            bot: None,
            server: None,
            is_frozen: false,
            is_idle: false,
            stands_still: false,
        });
        index
    }
}

impl SimDevice {
    fn serve(&mut self, network: &SimNetwork, options: HostOptions) -> SocketAddr {
        let socket = network.socket(self.ip);
        let address = socket.address;
        let room = RoomServer::new(
            HostOptions { seed: Some(options.seed.unwrap_or(7)), ..options },
            CONTENT.clone(),
            Box::new(socket),
        );
        self.server = Some(SimServer { room: room.unwrap(), address, ticks_since_end: 0 });
        address
    }

    fn tick_server(&mut self) {
        self.server.take_if(|SimServer { room, ticks_since_end, .. }| {
            room.tick();
            *ticks_since_end += u32::from(room.tenure() == Tenure::Ended);
            *ticks_since_end > ticks(1.0) || *ticks_since_end > 0 && !room.is_delivering()
        });
    }

    fn run_frame(&mut self, network: &SimNetwork, level_cache: &LevelCache) {
        let Some(mut bot) = self.bot.take() else { return };
        if self.is_idle {
            bot.session.update(TICK_SECONDS);
        } else if self.stands_still {
            bot.update_steered(TICK_SECONDS, |_, _| Command::default()).unwrap();
        } else {
            bot.update(TICK_SECONDS).unwrap();
        }
        if let Some(options) = bot.session.take_over(bot.client.as_ref()) {
            let address = self.serve(network, HostOptions { level_cache: level_cache.clone(), ..options });
            bot.session.finish_taking_over(Some(address));
        }
        self.bot = Some(bot);
    }
}
