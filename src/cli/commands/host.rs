//! `host`: a dedicated server.

use std::error::Error;
use std::io::{stderr, stdout, Write};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use clap::{value_parser, Args};
use nanoserde::SerJson;

use crate::app::pack_mod;
use crate::cli::output::players::{self, PlayerRow};
use crate::cli::output::tally::{self, TallyRow};
use crate::cli::output::CommandOutput;
use crate::cli::run_timer::RunTimer;
use crate::cli::values::{bots, player_name, seconds, MatchArgs, PasswordParser};
use crate::engine::content::Assets;
use crate::game::content::modes::MatchLimits;
use crate::game::content::Content;
use crate::game::setup::MatchSetup;
use crate::net::host::{Host, HostOptions};
use crate::net::lan::address::{local_address, shortest_text, DEFAULT_PORT};
use crate::net::level_cache::LevelCache;
use crate::net::share::Site;

/// How often the command checks that the room's thread is still running.
const HEALTH_CHECK_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Args)]
pub struct HostArgs {
    /// Serve only this address [default: all of this machine's, IPv4 and IPv6]
    #[arg(long, value_name = "IP")]
    bind: Option<IpAddr>,
    /// If it is taken, another is used; with 0 the system chooses
    #[arg(long, value_name = "P", default_value_t = DEFAULT_PORT)]
    port: u16,
    /// Also admit people from beyond the local networks: the internet, and mobile data
    #[arg(long)]
    public: bool,
    /// What the list of hosts calls the room
    #[arg(long, value_name = "N", default_value = "Shoalfire", value_parser = player_name)]
    name: String,
    #[command(flatten)]
    pub game: MatchArgs,
    /// How many bots dive, as far as people leave places for them
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = bots())]
    bots: u8,
    /// The score that wins, in a mode that has one [default: the mode's]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MatchLimits::MAX_SCORE)))]
    score_limit: Option<u32>,
    /// The length of a match in seconds, in a mode that has one [default: the mode's]
    #[arg(long, value_name = "S", value_parser = value_parser!(u32).range(1..=i64::from(MatchLimits::MAX_SECONDS)))]
    time_limit: Option<u32>,
    /// Play this match every time, and let nobody vote for another
    #[arg(long)]
    no_vote: bool,
    /// Let divers who are behind in the evening's results take more damage
    #[arg(long)]
    handicap: bool,
    /// Nobody gets in without it
    #[arg(long, value_name = "P", env = "SHOALFIRE_PASSWORD", hide_env_values = true, value_parser = PasswordParser)]
    password: Option<String>,
    /// Close after this many seconds [default: when interrupted]
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<f32>,
}

#[derive(SerJson)]
struct HostSummary {
    players: Vec<PlayerRow>,
    tally: Vec<TallyRow>,
    /// Of the match that the room was set up for when it closed.
    mutators: Vec<String>,
    daily: Option<String>,
}

impl HostArgs {
    pub fn run(self, assets: &Assets, site: Option<Site>) -> Result<CommandOutput, Box<dyn Error>> {
        let content = Arc::new(Content::load(assets)?);
        let limits = MatchLimits { score: self.score_limit, seconds: self.time_limit };
        let setup = MatchSetup { limits, ..self.game.with_bots(self.bots) };
        setup.resolve_mode(&content)?;
        let level_cache = LevelCache::default();
        // Now, so that a faulty level stops the command and not each match.
        level_cache.get(&content, &setup.level, &|_| true)?;
        let (password, timer) = (self.password.unwrap_or_default(), RunTimer::start(self.seconds)?);
        let options = HostOptions {
            name: self.name,
            password,
            setup,
            is_dedicated: true,
            has_votes: !self.no_vote,
            has_handicap: self.handicap,
            is_public: self.public,
            ip: self.bind,
            port: self.port,
            level_cache,
            shared_mod: pack_mod(assets, &content)?.encode(),
            ..HostOptions::default()
        };
        let mut host = Host::start(options, content)?;
        let shared = host.share(site.clone());
        announce(&host, self.port);
        match (shared, site) {
            (Ok(()), Some(site)) => announce_page(&host, &site),
            (Ok(()), None) => {}
            (Err(cause), _) => {
                let port = host.bound().port();
                _ = writeln!(stderr(), "shoalfire: nothing is shared, since TCP port {port} cannot be opened: {cause}");
            }
        }

        while timer.sleep(HEALTH_CHECK_INTERVAL) && host.is_running() {}
        let room = host.close().ok_or("the room stopped unexpectedly")?;
        let (players, tally) = (players::rows(&room.scoreboard), tally::rows(&room));
        let (text, daily) = (players::table(&players), room.setup.day.map(|day| day.to_string()));
        let summary = HostSummary { players, tally, mutators: room.setup.mutators, daily };
        Ok(CommandOutput { text, json: summary.serialize_json() })
    }
}

/// Prints the host's addresses. Write errors are ignored: a closed pipe is no reason to stop hosting.
fn announce(host: &Host, wanted_port: u16) {
    _ = writeln!(stdout(), "listening on {}", host.bound());
    let addresses = Vec::from_iter(host.addresses().into_iter().map(shortest_text));
    if !addresses.is_empty() {
        _ = writeln!(stdout(), "others can join at {}", addresses.join(" or "));
    }
    if ![0, host.bound().port()].contains(&wanted_port) {
        _ = writeln!(stdout(), "port {wanted_port} was taken");
    }
    if !host.is_discoverable() {
        _ = writeln!(stderr(), "shoalfire: other programs hold the discovery ports, so players must join by address");
    }
}

fn announce_page(host: &Host, site: &Site) {
    let address = host.addresses().first().copied().unwrap_or_else(|| local_address(host.bound()));
    let names = Vec::from_iter(site.files.iter().map(|file| file.name.escape_debug().to_string()));
    _ = writeln!(stdout(), "sharing {} at http://{address}/", names.join(", "));
}
