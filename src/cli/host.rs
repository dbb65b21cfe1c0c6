//! `host`: a dedicated server.

use std::error::Error;
use std::io::{stderr, stdout, Write};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use clap::{value_parser, Args};
use nanoserde::SerJson;

use super::arguments::{bots, password, player_name, seconds, Match};
use super::lifetime::Lifetime;
use super::players::{self, PlayerRow};
use super::Report;
use crate::engine::content::Assets;
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::modes::Limits;
use crate::net::address::{to_type, USUAL_PORT};
use crate::net::host::{Host, HostPlan};
use crate::net::room::Setup;

/// How often it makes sure that the room is still running.
const CHECK_EVERY: Duration = Duration::from_secs(1);

#[derive(Args)]
pub struct Dedicated {
    /// Serve only this address [default: all of this machine's, IPv4 and IPv6]
    #[arg(long, value_name = "IP")]
    bind: Option<IpAddr>,
    /// If it is taken, another is used; with 0 the system chooses
    #[arg(long, value_name = "P", default_value_t = USUAL_PORT)]
    port: u16,
    /// What the list of hosts calls the room
    #[arg(long, value_name = "N", default_value = "Shoalfire", value_parser = player_name)]
    name: String,
    #[command(flatten)]
    game: Match,
    /// How many bots dive, as far as people leave places for them
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = bots())]
    bots: u8,
    /// The score that wins, in a mode that has one [default: the mode's]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(Limits::MAX_SCORE)))]
    score_limit: Option<u32>,
    /// The length of a match in seconds, in a mode that has one [default: the mode's]
    #[arg(long, value_name = "S", value_parser = value_parser!(u32).range(1..=i64::from(Limits::MAX_SECONDS)))]
    time_limit: Option<u32>,
    /// Nobody gets in without it
    #[arg(long, value_name = "P", value_parser = password)]
    password: Option<String>,
    /// Close after this many seconds [default: when interrupted]
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<f32>,
}

#[derive(SerJson)]
struct Outcome {
    players: Vec<PlayerRow>,
}

impl Dedicated {
    pub fn run(self, assets: &Assets) -> Result<Report, Box<dyn Error>> {
        let content = Arc::new(Content::load(assets)?);
        let limits = Limits { score: self.score_limit, seconds: self.time_limit };
        let setup = Setup { limits, ..self.game.with_bots(self.bots) };
        setup.plan(&content, 0)?;
        // Now, so that a faulty level stops the command and not each match.
        let baked = Some(Arc::new(Level::bake(&content, &setup.level, &|_| ())?));
        let (password, lifetime) = (self.password.unwrap_or_default(), Lifetime::begin(self.seconds)?);
        let plan = HostPlan {
            name: self.name,
            password,
            setup,
            is_dedicated: true,
            ip: self.bind,
            port: self.port,
            baked,
            seed: None,
        };
        let host = Host::start(plan, content)?;
        announce(&host, self.port);

        while lifetime.lasts_through(CHECK_EVERY) && host.is_running() {}
        let players = players::rows(&host.close().ok_or("the room stopped unexpectedly")?);
        Ok(Report { text: players::table(&players), json: Outcome { players }.serialize_json() })
    }
}

/// A closed pipe is no reason to stop hosting.
fn announce(host: &Host, wanted_port: u16) {
    _ = writeln!(stdout(), "listening on {}", host.bound());
    let addresses = Vec::from_iter(host.addresses().into_iter().map(to_type));
    if !addresses.is_empty() {
        _ = writeln!(stdout(), "others can join at {}", addresses.join(" or "));
    }
    if ![0, host.bound().port()].contains(&wanted_port) {
        _ = writeln!(stdout(), "port {wanted_port} was taken");
    }
    if !host.is_listed() {
        _ = writeln!(stderr(), "shoalfire: other programs hold the discovery ports, so players must join by address");
    }
}
