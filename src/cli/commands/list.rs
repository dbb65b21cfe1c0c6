//! `list`: the hosts on the LAN.

use std::error::Error;
use std::thread::sleep;
use std::time::Duration;

use nanoserde::SerJson;

use crate::cli::output::progress::ProgressLine;
use crate::cli::output::CommandOutput;
use crate::engine::content::Assets;
use crate::game::content::Content;
use crate::net::lan::discovery::{DiscoveredHost, OfferedRules, ServerBrowser};

const SEARCH_DURATION: Duration = Duration::from_secs(2);
const PROGRESS_STEPS: u32 = 20;

#[derive(SerJson)]
struct HostRow {
    name: String,
    address: String,
    mode: String,
    level: String,
    mutators: Vec<String>,
    is_daily: bool,
    players: usize,
    max_players: usize,
    locked: bool,
    compatible: bool,
    /// Whether the room has other rules, which `join --accept-mod` can play by.
    offers_rules: bool,
    playing: bool,
    ping_ms: u32,
    version: String,
}

impl From<DiscoveredHost> for HostRow {
    fn from(DiscoveredHost { info, address, ping, is_compatible, offered_rules, .. }: DiscoveredHost) -> Self {
        Self {
            name: info.name,
            address: address.to_string(),
            mode: info.mode,
            level: info.level,
            mutators: info.mutators,
            is_daily: info.is_daily,
            players: info.players,
            max_players: info.max_players,
            locked: info.is_locked,
            compatible: is_compatible,
            offers_rules: offered_rules.is_some(),
            playing: info.is_playing,
            ping_ms: ping.as_millis() as u32,
            version: info.version.to_string(),
        }
    }
}

pub fn run(assets: &Assets) -> Result<CommandOutput, Box<dyn Error>> {
    let browser =
        ServerBrowser::start(&Content::load(assets)?, Vec::new()).map_err(|error| format!("cannot search: {error}"))?;
    let mut progress = ProgressLine::new("searching");
    for step in 0..PROGRESS_STEPS {
        progress.show(step as f32 / PROGRESS_STEPS as f32);
        sleep(SEARCH_DURATION / PROGRESS_STEPS);
    }
    let hosts = browser.hosts();
    Ok(CommandOutput {
        text: table(&hosts),
        json: Vec::from_iter(hosts.into_iter().map(HostRow::from)).serialize_json(),
    })
}

fn table(hosts: &[DiscoveredHost]) -> String {
    if hosts.is_empty() {
        return "No host answered. If this network drops broadcasts, join by the address that the host shows."
            .to_owned();
    }
    let line = |found: &DiscoveredHost| {
        let host = &HostRow::from(found.clone());
        let HostRow { name, address, mode, level, players, max_players, ping_ms, version, .. } = host;
        let lock = if host.locked { " (locked)" } else { "" };
        let twists = host.is_daily.then_some("daily").into_iter().chain(host.mutators.iter().map(String::as_str));
        let twists = String::from_iter(twists.map(|name| format!(" +{name}")));
        let mismatch = match found.offered_rules {
            Some(OfferedRules::Mod) => " (has a mod)".to_owned(),
            Some(OfferedRules::BuiltIn) => " (without your mod)".to_owned(),
            None if host.compatible => String::new(),
            None => format!(" (incompatible: {version})"),
        };
        format!("\n{address:<22} {mode:<11} {level:<8} {players:>4}/{max_players:<2} {ping_ms:>4} ms  {name}{twists}{lock}{mismatch}")
    };
    format!("{:<22} {:<11} {:<8} players    ping  name", "address", "mode", "level")
        + &String::from_iter(hosts.iter().map(line))
}
