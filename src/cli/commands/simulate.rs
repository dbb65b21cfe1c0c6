//! `simulate`: bots play a match as fast as the processor allows.

use std::sync::Arc;
use std::time::Instant;

use clap::{Args, ValueEnum};
use nanoserde::SerJson;

use crate::cli::output::players::{self, PlayerRow, TeamNumber};
use crate::cli::output::progress::ProgressLine;
use crate::cli::output::CommandOutput;
use crate::cli::values::{seconds, MatchArgs};
use crate::engine::content::{Assets, ContentError};
use crate::game::bot::{BotRoster, BotSkill};
use crate::game::components::MAX_PLAYERS;
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::messages::Snapshot;
use crate::game::scoreboard::ScoreLine;
use crate::game::state::{EndReason, MatchPhase, MatchState, Winner};
use crate::game::{ticks, TICK_SECONDS};

#[derive(Args)]
pub struct SimulateArgs {
    #[command(flatten)]
    pub game: MatchArgs,
    /// How many bots play
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=MAX_PLAYERS as i64))]
    bots: u8,
    /// How well they play
    #[arg(long, value_enum, default_value_t = SkillChoice::Mixed)]
    skill: SkillChoice,
    /// Make every second bot play as if there were no fish; with teams, that is team 1
    #[arg(long)]
    ignore_schools: bool,
    /// Keep at least this many machines alive, and heal the bots, to time a crowded match
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=2_000))]
    machines: Option<u16>,
    /// The same seed gives the same match; with --daily it decides only how the bots play
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Stop after this many seconds of the match, if it has not ended
    #[arg(long, value_name = "S", default_value_t = 300.0, value_parser = seconds)]
    seconds: f32,
}

#[derive(Clone, Copy, ValueEnum)]
enum SkillChoice {
    Novice,
    Regular,
    Veteran,
    Mixed,
}

impl SkillChoice {
    fn bot_roster(self, seed: u64) -> BotRoster {
        match self {
            Self::Novice => BotRoster::with_skill(seed, BotSkill::Novice),
            Self::Regular => BotRoster::with_skill(seed, BotSkill::Regular),
            Self::Veteran => BotRoster::with_skill(seed, BotSkill::Veteran),
            Self::Mixed => BotRoster::new(seed),
        }
    }
}

#[derive(SerJson)]
struct SimulationSummary {
    level: String,
    mutators: Vec<String>,
    /// The date, if the match is a dive of the day.
    daily: Option<String>,
    ticks: u32,
    /// In hexadecimal, since many readers of JSON would round a number this long.
    state_hash: String,
    wave: u16,
    round: u16,
    ended: bool,
    winner: Option<String>,
    winning_team: TeamNumber,
    team_scores: Option<[u32; 2]>,
    /// In a hunt, how long a hider lasted on average.
    hider_seconds: Option<f32>,
    players: Vec<PlayerRow>,
    tick_us: Percentiles,
}

#[derive(SerJson)]
struct Percentiles {
    p50: f64,
    p99: f64,
}

impl SimulateArgs {
    pub fn run(&self, assets: &Assets) -> Result<CommandOutput, ContentError> {
        let content = Arc::new(Content::load(assets)?);
        let setup = self.game.with_bots(self.bots);
        let mode = setup.mode_config(&content)?;
        let (bots, (fewest, most)) = (usize::from(self.bots), mode.player_range().into_inner());
        if !(fewest..=most).contains(&bots) {
            let allowed = if fewest == most { format!("exactly {most}") } else { format!("{fewest} to {most}") };
            let cause = format!("this mode is for {allowed} divers, but --bots is {bots}");
            return Err(ContentError::in_file(&format!("modes/{}.ron", self.game.mode), cause));
        }
        let level = Arc::new(Level::bake(&content, &setup.level, &|_| {})?);
        let mut game = setup.create_game(&content, level, self.seed)?;
        let mut bot_roster = self.skill.bot_roster(self.seed);
        bot_roster.fill(&mut game, bots);
        bot_roster.ignore_schools(|bot| self.ignore_schools && bot.0 % 2 == 1);

        let (most, mut progress) = (ticks(self.seconds), ProgressLine::new("simulating"));
        let (mut snapshot, mut commands, mut nanos) = (Snapshot::default(), Vec::new(), Vec::new());
        while game.ticks() < most && game.match_state().phase != MatchPhase::Over {
            if let Some(machines) = self.machines {
                game.top_up_machines(machines.into());
            }
            let start = Instant::now();
            commands.clear();
            bot_roster.think(&game, &snapshot, &mut commands);
            game.tick(&commands);
            game.capture(&mut snapshot);
            nanos.push(start.elapsed().as_nanos() as u32);
            progress.show(game.ticks() as f32 / most as f32);
        }
        nanos.sort_unstable();
        let percentile =
            |percent: usize| nanos.get(nanos.len() * percent / 100).map_or(0.0, |&nanos| f64::from(nanos) / 1e3);

        let match_state = game.match_state();
        let (winner, winning_team) = match match_state.winner.filter(|_| match_state.phase == MatchPhase::Over) {
            Some(Winner::Player(id)) => (game.players().get(id), None),
            Some(Winner::Team(team)) => (None, Some(team)),
            None => (None, None),
        };
        let outcome = SimulationSummary {
            level: setup.level,
            mutators: setup.mutators,
            daily: setup.day.map(|day| day.to_string()),
            ticks: game.ticks(),
            state_hash: format!("{:016x}", game.state_hash()),
            wave: match_state.mode.wave().unwrap_or(0),
            round: match_state.mode.round().unwrap_or(0),
            ended: match_state.phase == MatchPhase::Over,
            winner: winner.map(|player| player.name.clone()),
            winning_team: TeamNumber(winning_team),
            team_scores: match_state.team_scores,
            hider_seconds: match_state.mode.mean_hider_seconds(),
            players: game.players().iter().map(|player| PlayerRow::from(&ScoreLine::from(player))).collect(),
            tick_us: Percentiles { p50: percentile(50), p99: percentile(99) },
        };
        Ok(CommandOutput { text: outcome.table(&match_state), json: outcome.serialize_json() })
    }
}

impl SimulationSummary {
    fn headline(&self, match_state: &MatchState) -> String {
        let verb = if self.ended { "Ended" } else { "Stopped" };
        let stage = match (match_state.mode.wave(), match_state.mode.round()) {
            (Some(wave), _) => format!(" in wave {wave}"),
            (_, Some(round)) => format!(" in round {round}"),
            (None, None) => String::new(),
        };
        let verdict = match (match_state.end_reason, &self.winner, self.winning_team.0) {
            (None | Some(EndReason::AllDown), ..) => String::new(),
            (_, Some(name), _) => format!(" {name} won."),
            (_, _, Some(team)) => format!(" Team {} won.", team.index()),
            (_, None, None) => " It is a draw.".to_owned(),
        };
        let hiding =
            self.hider_seconds.map_or(String::new(), |mean| format!(" A hider lasted {mean:.0} s on average."));
        let day = self.daily.as_ref().map_or(String::new(), |date| format!("The dive of {date}, on {}. ", self.level));
        let mutators = match self.mutators.join(", ") {
            names if names.is_empty() => names,
            names => format!("Mutators: {}.\n", names.escape_debug()),
        };
        format!("{day}{mutators}{verb}{stage} after {:.1} s.{verdict}{hiding}", self.ticks as f32 * TICK_SECONDS)
    }

    fn table(&self, match_state: &MatchState) -> String {
        let text = format!("{}\n\n{}\n", self.headline(match_state), players::table(&self.players));
        let Percentiles { p50, p99 } = self.tick_us;
        text + &format!(
            "\nA tick took {p50:.0} µs at the median and {p99:.0} µs at the 99th percentile.\nState hash: {}",
            self.state_hash
        )
    }
}
