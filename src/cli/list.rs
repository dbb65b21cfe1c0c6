//! `list`: the hosts on the LAN.

use std::error::Error;
use std::thread::sleep;
use std::time::Duration;

use nanoserde::SerJson;

use super::progress::Progress;
use super::Report;
use crate::engine::content::Assets;
use crate::game::content::Content;
use crate::net::discovery::{Browser, Listing};

const SEARCH: Duration = Duration::from_secs(2);
const PROGRESS_STEPS: u32 = 20;

#[derive(SerJson)]
struct HostRow {
    name: String,
    address: String,
    mode: String,
    level: String,
    players: usize,
    max_players: usize,
    locked: bool,
    compatible: bool,
    playing: bool,
    ping_ms: u32,
    version: String,
}

impl From<Listing> for HostRow {
    fn from(Listing { card, address, ping, is_compatible, .. }: Listing) -> Self {
        Self {
            name: card.name,
            address: address.to_string(),
            mode: card.mode,
            level: card.level,
            players: card.players,
            max_players: card.max_players,
            locked: card.is_locked,
            compatible: is_compatible,
            playing: card.is_playing,
            ping_ms: ping.as_millis() as u32,
            version: card.version.to_string(),
        }
    }
}

pub fn run(assets: &Assets) -> Result<Report, Box<dyn Error>> {
    let browser =
        Browser::start(&Content::load(assets)?, Vec::new()).map_err(|error| format!("cannot search: {error}"))?;
    let mut progress = Progress::new("searching");
    for step in 0..PROGRESS_STEPS {
        progress.show(step as f32 / PROGRESS_STEPS as f32);
        sleep(SEARCH / PROGRESS_STEPS);
    }
    let hosts = Vec::from_iter(browser.listings().into_iter().map(HostRow::from));
    Ok(Report { text: table(&hosts), json: hosts.serialize_json() })
}

fn table(hosts: &[HostRow]) -> String {
    if hosts.is_empty() {
        return "No host answered. If this network drops broadcasts, join by the address that the host shows."
            .to_owned();
    }
    let line = |host: &HostRow| {
        let HostRow { name, address, mode, level, players, max_players, ping_ms, version, .. } = host;
        let lock = if host.locked { " (locked)" } else { "" };
        let mismatch = if host.compatible { String::new() } else { format!(" (incompatible: {version})") };
        format!("\n{address:<22} {mode:<11} {level:<8} {players:>4}/{max_players:<2} {ping_ms:>4} ms  {name}{lock}{mismatch}")
    };
    format!("{:<22} {:<11} {:<8} players    ping  name", "address", "mode", "level")
        + &String::from_iter(hosts.iter().map(line))
}
