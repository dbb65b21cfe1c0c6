//! A room and its guests on the simulated network. All but the sockets and the clock is the real thing.

use std::net::{IpAddr, SocketAddr};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use shoalfire::engine::content::Assets;
use shoalfire::game::content::Content;
use shoalfire::game::diver::Command;
use shoalfire::game::events::Event;
use shoalfire::game::level::Level;
use shoalfire::game::players::{Player, PlayerId};
use shoalfire::game::snapshot::{OwnDiver, Snapshot};
use shoalfire::game::{ticks, Game, TICK_SECONDS};
use shoalfire::net::autopilot::Autopilot;
use shoalfire::net::client::Client;
use shoalfire::net::host::{HostPlan, Keeper};
use shoalfire::net::room::Setup;
use shoalfire::net::session::{Guest, Opener, Session, State};

use crate::air::Air;

/// Holds the small levels and quiet modes that the tests of the rules use too.
pub const TEST_ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/rules/assets");
/// The game's own content, with those added.
pub static CONTENT: LazyLock<Arc<Content>> =
    LazyLock::new(|| Arc::new(Content::load(&Assets::with_folder(Path::new(TEST_ASSETS)).unwrap()).unwrap()));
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

/// A dedicated room.
pub fn plan(mode: &str, level: &Arc<Level>) -> HostPlan {
    let setup = Setup { mode: mode.to_owned(), level: level.name.clone(), ..Setup::default() };
    HostPlan { setup, is_dedicated: true, baked: Some(level.clone()), seed: Some(1), ..HostPlan::default() }
}

/// What makes a diver's commands.
pub type Steer = Box<dyn FnMut(&Snapshot, &OwnDiver) -> Command>;

/// What a guest does in each frame.
pub enum Habit {
    /// Keeps the connection up, and does nothing that the test does not tell it to.
    Watches,
    /// Is always ready, and lets a bot play.
    Fights,
    /// Is always ready, and plays like this.
    Steers(Steer),
    /// Has no frames at all.
    Sleeps,
}

impl Habit {
    /// Is always ready, and stands still.
    pub fn idles() -> Self {
        Self::Steers(Box::new(|_, _| Command::default()))
    }
}

/// One guest.
pub struct Visitor {
    /// Its session and client.
    pub pilot: Autopilot,
    /// It may change at any time.
    pub habit: Habit,
    /// Its machine.
    pub ip: IpAddr,
    /// Every event that its client has given.
    pub told: Vec<Event>,
}

/// The room, the network and the guests.
pub struct Party {
    /// The network.
    pub air: Air,
    /// The host.
    pub keeper: Keeper,
    /// Where it listens.
    pub address: SocketAddr,
    /// In order of arrival.
    pub guests: Vec<Visitor>,
    /// Every event of the host's matches.
    pub happened: Vec<Event>,
    level: Option<Arc<Level>>,
}

impl Party {
    /// Opens a room on a perfect network.
    pub fn new(plan: HostPlan) -> Self {
        let (air, level) = (Air::new(plan.seed.unwrap_or(1)), plan.baked.clone());
        let socket = air.socket(machine(1));
        let (address, keeper) = (socket.address, Keeper::new(plan, CONTENT.clone(), Box::new(socket)).unwrap());
        Self { air, keeper, address, guests: Vec::new(), happened: Vec::new(), level }
    }

    /// Starts a guest joining from a machine of its own, and gives its index.
    pub fn invite(&mut self, name: &str, habit: Habit) -> usize {
        self.invite_from(machine(self.guests.len() as u8 + 2), Guest::new(name, ""), habit)
    }

    /// Starts the hosting player joining.
    pub fn invite_host(&mut self, name: &str, habit: Habit) -> usize {
        self.invite_from(machine(1), Guest { key: self.keeper.key(), ..Guest::new(name, "") }, habit)
    }

    /// Starts a guest joining from `ip`.
    pub fn invite_from(&mut self, ip: IpAddr, guest: Guest, habit: Habit) -> usize {
        let session = Session::join_through(self.opener(ip), &self.address.to_string(), guest, CONTENT.clone());
        let pilot = Autopilot::new(session, CONTENT.clone(), self.level.clone(), self.guests.len() as u64);
        self.guests.push(Visitor { pilot, habit, ip, told: Vec::new() });
        self.guests.len() - 1
    }

    /// Makes sockets on one machine.
    pub fn opener(&self, ip: IpAddr) -> Opener {
        let air = self.air.clone();
        Box::new(move || Ok(Box::new(air.socket(ip))))
    }

    /// One tick of the host, and one frame of each guest.
    pub fn tick(&mut self) {
        self.air.advance(TICK_SECONDS / 2.0);
        self.keeper.tick();
        self.happened.extend(self.keeper.game().into_iter().flat_map(Game::events));
        self.air.advance(TICK_SECONDS / 2.0);
        for Visitor { pilot, habit, told, .. } in &mut self.guests {
            match habit {
                Habit::Sleeps => continue,
                Habit::Watches => {
                    pilot.session.update(TICK_SECONDS);
                    continue;
                }
                Habit::Fights => pilot.update(TICK_SECONDS).unwrap(),
                Habit::Steers(steer) => pilot.update_steered(TICK_SECONDS, steer).unwrap(),
            }
            told.extend(pilot.client.iter().filter(|client| !client.is_cut_off()).flat_map(Client::events));
        }
    }

    /// Lets time pass.
    pub fn run(&mut self, seconds: f32) {
        (0..ticks(seconds)).for_each(|_| self.tick());
    }

    /// Lets time pass until `is_done`, which must be within `most` seconds, and gives how long it took.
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
    pub fn begin(&mut self) {
        let has_diver = |guest: &Visitor| guest.pilot.client.as_ref().is_some_and(|client| client.own().is_some());
        self.within(12.0, |party| party.guests.iter().all(has_diver));
    }

    /// Waits until a guest is in the room or has been turned away, and gives its state.
    #[track_caller]
    pub fn settle(&mut self, guest: usize) -> State {
        self.within(5.0, |party| party.state(guest) != State::Connecting);
        self.state(guest)
    }

    /// A guest's state.
    pub fn state(&self, guest: usize) -> State {
        self.guests[guest].pilot.session.state()
    }

    /// A guest's session.
    pub fn session(&mut self, guest: usize) -> &mut Session {
        &mut self.guests[guest].pilot.session
    }

    /// A guest's client.
    pub fn client(&self, guest: usize) -> &Client {
        self.guests[guest].pilot.client.as_ref().expect("a client")
    }

    /// A guest's slot.
    pub fn slot(&self, guest: usize) -> PlayerId {
        self.client(guest).player().expect("a slot")
    }

    /// The host's match.
    pub fn game(&self) -> &Game {
        self.keeper.game().expect("a match")
    }

    /// A guest's player, as the host has it.
    pub fn player(&self, guest: usize) -> &Player {
        self.game().players().get(self.slot(guest)).expect("a player")
    }

    /// The names on the host's roster.
    pub fn names(&self) -> Vec<String> {
        self.keeper.room().members.into_iter().map(|member| member.name).collect()
    }
}
