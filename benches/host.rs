//! What a full match costs its server in processor time, and each client in bytes. The same recorded match
//! is served twice: culled for each client by interest management, and whole.

use std::sync::Arc;

use cpu_time::ThreadTime;
use shoalfire::game::bot::{Bot, BotView};
use shoalfire::game::built_in::built_in_assets;
use shoalfire::game::content::Content;
use shoalfire::game::level::Level;
use shoalfire::game::setup::MatchSetup;
use shoalfire::game::{ticks, TICK_SECONDS};
use shoalfire::net::client::Client;
use shoalfire::net::link::{Delivery, Link, MemoryLink};
use shoalfire::net::server::Server;

const SECONDS: f32 = 60.0;
const SEEDS: u64 = 2;
/// The mode, how many clients play, and how many of the server's own bots.
const MATCHES: [(&str, usize, usize); 5] =
    [("deathmatch", 16, 0), ("deathmatch", 1, 15), ("salvage", 16, 0), ("duel", 2, 0), ("survival", 4, 0)];

/// What each client sent before each tick.
type Recording = Vec<Vec<(usize, Vec<u8>)>>;

/// A server, and the far ends of its clients' links.
struct Rig {
    server: Server,
    links: Vec<MemoryLink>,
    seconds: f64,
    bytes: usize,
}

impl Rig {
    fn new(content: &Arc<Content>, level: &Arc<Level>, mode: &str, (clients, bots): (usize, usize), seed: u64) -> Self {
        let game = MatchSetup::for_mode(mode).create_game(content, level.clone(), seed).expect("a mode");
        let mut server = Server::new(game, bots, seed);
        let link = |_| {
            let (near, far) = MemoryLink::pair();
            server.add_client("Diver", far).expect("a slot");
            near
        };
        let links = (0..clients).map(link).collect();
        Self { server, links, seconds: 0.0, bytes: 0 }
    }

    /// Gives the server `packets`, times one tick, and passes on what it sends to each client.
    fn tick(&mut self, packets: &[(usize, Vec<u8>)], mut deliver: impl FnMut(usize, Vec<u8>)) {
        packets.iter().for_each(|(client, bytes)| self.links[*client].send(Delivery::Unreliable, bytes.clone()));
        let start = ThreadTime::now();
        self.server.tick();
        self.seconds += start.elapsed().as_secs_f64();
        for (client, link) in self.links.iter_mut().enumerate() {
            while let Some(bytes) = link.receive() {
                self.bytes += bytes.len();
                deliver(client, bytes);
            }
        }
    }
}

/// Lets a bot play at each client.
fn record(mut rig: Rig) -> Recording {
    let (content, level) = (rig.server.game().content().clone(), rig.server.game().level().clone());
    let guest = |seed| {
        let (near, far) = MemoryLink::pair();
        (Client::new(near, content.clone(), level.clone()), Bot::new(seed as u64), far)
    };
    let mut guests = Vec::from_iter((0..rig.links.len()).map(guest));
    let tick = |_| {
        let mut packets = Vec::new();
        for (index, (client, bot, link)) in guests.iter_mut().enumerate() {
            client.update(TICK_SECONDS, |snapshot, &own| {
                bot.think(&BotView { snapshot, own, content: &content, level: &level })
            });
            packets.extend(std::iter::from_fn(|| link.receive()).map(|bytes| (index, bytes)));
        }
        rig.tick(&packets, |client, bytes| guests[client].2.send(Delivery::Reliable, bytes));
        packets
    };
    (0..ticks(SECONDS)).map(tick).collect()
}

fn main() {
    let content = Arc::new(Content::load(&built_in_assets()).expect("content"));
    let level = Arc::new(Level::bake(&content, "reef", &|_| ()).expect("a level"));
    println!("                          µs a tick               B/s to a client");
    println!("mode       clients bots   culled  whole  ratio    culled  whole");
    for (mode, clients, bots) in MATCHES {
        let (mut seconds, mut bytes) = ([0.0; 2], [0; 2]);
        for seed in 1..=SEEDS {
            let rig = || Rig::new(&content, &level, mode, (clients, bots), seed);
            let (recording, mut rigs) = (record(rig()), [rig(), rig()]);
            rigs[1].server.tells_all = true;
            // The two take turns, so that any other load on the machine slows both alike.
            for second in recording.chunks(ticks(1.0) as usize) {
                for rig in &mut rigs {
                    second.iter().for_each(|packets| rig.tick(packets, |_, _| ()));
                }
            }
            assert_eq!(rigs[0].server.game().state_hash(), rigs[1].server.game().state_hash(), "it is the same match");
            for (index, rig) in rigs.iter().enumerate() {
                (seconds[index], bytes[index]) = (seconds[index] + rig.seconds, bytes[index] + rig.bytes);
            }
        }
        let played = f64::from(SECONDS) * SEEDS as f64;
        let [culled, whole] = seconds.map(|seconds| seconds * 1e6 / played * f64::from(TICK_SECONDS));
        let [fewer, all] = bytes.map(|bytes| bytes as f64 / played / clients as f64);
        let ratio = culled / whole;
        println!("{mode:<10} {clients:>7} {bots:>4} {culled:>8.0} {whole:>6.0} {ratio:>6.2} {fewer:>9.0} {all:>6.0}");
    }
}
