//! `join`: its arguments, and `--bot`, which needs no window.

use std::error::Error;
use std::io::{stderr, Write};
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use nanoserde::SerJson;

use super::arguments::{password, player_name, seconds};
use super::lifetime::Lifetime;
use super::players::{self, PlayerRow};
use super::Report;
use crate::engine::content::Assets;
use crate::game::content::Content;
use crate::game::TICKS_PER_SECOND;
use crate::net::autopilot::Autopilot;
use crate::net::failure::{Failure, Trouble};
use crate::net::session::{Guest, Session, State};
use crate::net::transport::{random_token, Traffic};

#[derive(Args)]
pub struct Join {
    /// An IPv4 or IPv6 address or a computer's name, with or without a port
    pub address: String,
    /// What to call your diver
    #[arg(long, value_name = "N", value_parser = player_name)]
    pub name: Option<String>,
    /// The room's password
    #[arg(long, value_name = "P", value_parser = password)]
    pub password: Option<String>,
    /// Open no window, and let a bot steer
    #[arg(long)]
    pub bot: bool,
    /// Leave after this many seconds [default: when the host closes]
    #[arg(long, value_name = "S", value_parser = seconds, requires = "bot")]
    seconds: Option<f32>,
}

#[derive(SerJson)]
struct Outcome {
    players: Vec<PlayerRow>,
    seconds: f64,
    bytes_in: u64,
    bytes_out: u64,
    reconnects: u32,
    corrections: u32,
}

impl Join {
    pub fn run_bot(self, assets: &Assets) -> Result<Report, Box<dyn Error>> {
        let content = Arc::new(Content::load(assets)?);
        let guest = Guest::new(self.name.as_deref().unwrap_or("Bot"), self.password.as_deref().unwrap_or_default());
        let lifetime = Lifetime::begin(self.seconds)?;
        let mut pilot =
            Autopilot::new(Session::join(&self.address, guest, content.clone()), content, None, random_token());
        fly(&mut pilot, &lifetime)?;

        let failure = match pilot.session.state() {
            State::Ended(Failure::HostLeft) if pilot.session.me().is_some() => None,
            State::Ended(failure) => Some(failure),
            State::Connecting => Some(Failure::NoAnswer),
            State::Reconnecting { trouble, .. } => Some(Failure::Lost(trouble)),
            _ => None,
        };
        if let Some(failure) = failure {
            return Err(format!("{}: {failure}", self.address.trim().escape_debug()).into());
        }
        let Traffic { bytes_in, bytes_out } = pilot.session.traffic();
        let outcome = Outcome {
            players: players::rows(&pilot.scoreboard()),
            seconds: lifetime.elapsed().as_secs_f64(),
            bytes_in,
            bytes_out,
            reconnects: pilot.session.reconnects(),
            corrections: pilot.client.as_ref().map_or(0, |client| client.corrections()),
        };
        let Outcome { seconds, reconnects, .. } = outcome;
        let summary =
            format!("{bytes_in} bytes in and {bytes_out} out in {seconds:.1} s, with {reconnects} reconnects.");
        Ok(Report {
            text: format!("{}\n\n{summary}", players::table(&outcome.players)),
            json: outcome.serialize_json(),
        })
    }
}

fn fly(pilot: &mut Autopilot, lifetime: &Lifetime) -> Result<(), String> {
    let (mut last, mut reported) = (Duration::ZERO, None::<Trouble>);
    while lifetime.lasts_through(Duration::from_secs(1) / TICKS_PER_SECOND) {
        let now = lifetime.elapsed();
        pilot.update((now - std::mem::replace(&mut last, now)).as_secs_f32())?;
        match pilot.session.state() {
            State::Ended(_) => break,
            State::Reconnecting { trouble, .. } if reported.replace(trouble) != Some(trouble) => {
                _ = writeln!(stderr(), "reconnecting: {trouble}");
            }
            State::Reconnecting { .. } => {}
            _ => reported = None,
        }
    }
    Ok(())
}
