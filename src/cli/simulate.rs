//! `simulate`: bots play a match as fast as the processor allows.

use std::sync::Arc;
use std::time::Instant;

use clap::Args;
use nanoserde::SerJson;

use super::arguments::{seconds, Match};
use super::progress::Progress;
use super::Report;
use crate::engine::content::{Assets, Fault};
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::modes::Phase;
use crate::game::players::{Player, MAX_PLAYERS};
use crate::game::{ticks, Game, TICK_SECONDS};
use crate::net::server::Server;

#[derive(Args)]
pub struct Simulate {
    #[command(flatten)]
    game: Match,
    /// How many bots play
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=MAX_PLAYERS as i64))]
    bots: u8,
    /// The same seed gives the same match
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Stop after this many seconds of the match, if it has not ended
    #[arg(long, value_name = "S", default_value_t = 300.0, value_parser = seconds)]
    seconds: f32,
}

#[derive(SerJson)]
struct Outcome {
    ticks: u32,
    /// In hexadecimal, since many readers of JSON would round a number this long.
    state_hash: String,
    wave: u16,
    ended: bool,
    players: Vec<PlayerRow>,
    tick_us: Percentiles,
}

#[derive(SerJson)]
struct PlayerRow {
    name: String,
    score: u32,
    kills: u32,
    deaths: u32,
    shots: u32,
    hits: u32,
}

impl From<&Player> for PlayerRow {
    fn from(Player { name, tally, .. }: &Player) -> Self {
        Self {
            name: name.clone(),
            score: tally.score,
            kills: tally.kills,
            deaths: tally.deaths,
            shots: tally.shots,
            hits: tally.hits,
        }
    }
}

#[derive(SerJson)]
struct Percentiles {
    p50: f64,
    p99: f64,
}

impl Simulate {
    pub fn run(&self, assets: &Assets) -> Result<Report, Fault> {
        let content = Arc::new(Content::load(assets)?);
        let mode = content.mode(&self.game.mode)?;
        let level = Arc::new(Level::bake(&content, &self.game.level, &|_| {})?);
        let mut server = Server::new(Game::new(content.clone(), level, mode, self.seed), self.bots.into(), self.seed);

        let (most, mut progress) = (ticks(self.seconds), Progress::new("simulating"));
        let mut nanos = Vec::new();
        while server.game().ticks() < most && server.game().standing().phase != Phase::Over {
            let start = Instant::now();
            server.tick();
            nanos.push(start.elapsed().as_nanos() as u32);
            progress.show(server.game().ticks() as f32 / most as f32);
        }
        nanos.sort_unstable();
        let percentile =
            |share: usize| nanos.get(nanos.len() * share / 100).map_or(0.0, |&nanos| f64::from(nanos) / 1e3);

        let game = server.game();
        let outcome = Outcome {
            ticks: game.ticks(),
            state_hash: format!("{:016x}", game.state_hash()),
            wave: game.standing().wave,
            ended: game.standing().phase == Phase::Over,
            players: game.players().iter().map(PlayerRow::from).collect(),
            tick_us: Percentiles { p50: percentile(50), p99: percentile(99) },
        };
        Ok(Report { text: outcome.table(), json: outcome.serialize_json() })
    }
}

impl Outcome {
    fn table(&self) -> String {
        let verb = if self.ended { "Ended" } else { "Stopped" };
        let mut text = format!("{verb} in wave {} after {:.1} s.\n\n", self.wave, self.ticks as f32 * TICK_SECONDS);
        text += "name         score  kills deaths  shots   hits\n";
        for PlayerRow { name, score, kills, deaths, shots, hits } in &self.players {
            text += &format!("{name:<10} {score:>7} {kills:>6} {deaths:>6} {shots:>6} {hits:>6}\n");
        }
        let Percentiles { p50, p99 } = self.tick_us;
        text + &format!(
            "\nA tick took {p50:.0} µs at the median and {p99:.0} µs at the 99th percentile.\nState hash: {}",
            self.state_hash
        )
    }
}
