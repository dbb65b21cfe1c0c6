//! `simulate`: bots play a match as fast as the processor allows.

use std::sync::Arc;
use std::time::Instant;

use clap::{Args, ValueEnum};
use nanoserde::SerJson;

use super::arguments::{seconds, Match};
use super::players::{self, PlayerRow};
use super::progress::Progress;
use super::Report;
use crate::engine::content::{Assets, Fault};
use crate::game::bot::{Crew, Skill};
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::modes::{Ending, ModeKind, Phase, Standing};
use crate::game::players::MAX_PLAYERS;
use crate::game::snapshot::Snapshot;
use crate::game::{ticks, Game, TICK_SECONDS};
use crate::net::room::ScoreLine;

#[derive(Args)]
pub struct Simulate {
    #[command(flatten)]
    game: Match,
    /// How many bots play
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=MAX_PLAYERS as i64))]
    bots: u8,
    /// How well they play
    #[arg(long, value_enum, default_value_t = Skills::Mixed)]
    skill: Skills,
    /// Keep at least this many machines alive, and heal the bots, to time a crowded match
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=2_000))]
    machines: Option<u16>,
    /// The same seed gives the same match
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Stop after this many seconds of the match, if it has not ended
    #[arg(long, value_name = "S", default_value_t = 300.0, value_parser = seconds)]
    seconds: f32,
}

#[derive(Clone, Copy, ValueEnum)]
enum Skills {
    Novice,
    Regular,
    Veteran,
    Mixed,
}

impl Skills {
    fn crew(self, seed: u64) -> Crew {
        match self {
            Self::Novice => Crew::with_skill(seed, Skill::Novice),
            Self::Regular => Crew::with_skill(seed, Skill::Regular),
            Self::Veteran => Crew::with_skill(seed, Skill::Veteran),
            Self::Mixed => Crew::new(seed),
        }
    }
}

#[derive(SerJson)]
struct Outcome {
    ticks: u32,
    /// In hexadecimal, since many readers of JSON would round a number this long.
    state_hash: String,
    wave: u16,
    round: u16,
    ended: bool,
    winner: Option<String>,
    players: Vec<PlayerRow>,
    tick_us: Percentiles,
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
        let (bots, (fewest, most)) = (usize::from(self.bots), mode.divers().into_inner());
        if !(fewest..=most).contains(&bots) {
            let allowed = if fewest == most { format!("exactly {most}") } else { format!("{fewest} to {most}") };
            let cause = format!("this mode is for {allowed} divers, but --bots is {bots}");
            return Err(Fault::in_file(&format!("modes/{}.ron", self.game.mode), cause));
        }
        let level = Arc::new(Level::bake(&content, &self.game.level, &|_| {})?);
        let (mut game, mut crew) = (
            Game::new(content.clone(), level, mode, self.seed).with_difficulty(self.game.difficulty),
            self.skill.crew(self.seed),
        );
        crew.fill(&mut game, bots);

        let (most, mut progress) = (ticks(self.seconds), Progress::new("simulating"));
        let (mut snapshot, mut commands, mut nanos) = (Snapshot::default(), Vec::new(), Vec::new());
        while game.ticks() < most && game.standing().phase != Phase::Over {
            if let Some(machines) = self.machines {
                game.sustain(machines.into());
            }
            let start = Instant::now();
            commands.clear();
            crew.think(&game, &snapshot, &mut commands);
            game.tick(&commands);
            game.capture(&mut snapshot);
            nanos.push(start.elapsed().as_nanos() as u32);
            progress.show(game.ticks() as f32 / most as f32);
        }
        nanos.sort_unstable();
        let percentile =
            |share: usize| nanos.get(nanos.len() * share / 100).map_or(0.0, |&nanos| f64::from(nanos) / 1e3);

        let standing = game.standing();
        let winner = standing.winner.filter(|_| standing.phase == Phase::Over).and_then(|id| game.players().get(id));
        let outcome = Outcome {
            ticks: game.ticks(),
            state_hash: format!("{:016x}", game.state_hash()),
            wave: standing.wave,
            round: standing.round,
            ended: standing.phase == Phase::Over,
            winner: winner.map(|player| player.name.clone()),
            players: game.players().iter().map(|player| PlayerRow::from(&ScoreLine::from(player))).collect(),
            tick_us: Percentiles { p50: percentile(50), p99: percentile(99) },
        };
        Ok(Report { text: outcome.table(&standing), json: outcome.serialize_json() })
    }
}

impl Outcome {
    fn headline(&self, standing: &Standing) -> String {
        let verb = if self.ended { "Ended" } else { "Stopped" };
        let stage = match standing.kind {
            ModeKind::Survival => format!(" in wave {}", self.wave),
            ModeKind::Duel => format!(" in round {}", self.round),
            ModeKind::Salvage | ModeKind::Deathmatch => String::new(),
        };
        let verdict = match (standing.ending, &self.winner) {
            (None | Some(Ending::AllDown), _) => String::new(),
            (_, Some(name)) => format!(" {name} won."),
            (_, None) => " It is a draw.".to_owned(),
        };
        format!("{verb}{stage} after {:.1} s.{verdict}", self.ticks as f32 * TICK_SECONDS)
    }

    fn table(&self, standing: &Standing) -> String {
        let text = format!("{}\n\n{}\n", self.headline(standing), players::table(&self.players));
        let Percentiles { p50, p99 } = self.tick_us;
        text + &format!(
            "\nA tick took {p50:.0} µs at the median and {p99:.0} µs at the 99th percentile.\nState hash: {}",
            self.state_hash
        )
    }
}
