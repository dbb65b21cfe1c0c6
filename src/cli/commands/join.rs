//! `join`: its arguments, and `--bot`, which needs no window.

use std::error::Error;
use std::io::{stderr, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use nanoserde::SerJson;

use crate::app::pack_mod;
use crate::app::platform::default_folder;
use crate::app::store::{SecretLease, SecretOwner};
use crate::cli::output::players::{self, PlayerRow};
use crate::cli::output::progress::ProgressLine;
use crate::cli::output::tally::{self, TallyRow};
use crate::cli::output::CommandOutput;
use crate::cli::run_timer::RunTimer;
use crate::cli::values::{player_name, seconds, PasswordParser};
use crate::engine::content::Assets;
use crate::game::content::Content;
use crate::game::TICKS_PER_SECOND;
use crate::net::bot_session::BotSession;
use crate::net::disconnect::{DisconnectReason, LinkProblem};
use crate::net::failover::Failover;
use crate::net::level_cache::LevelCache;
use crate::net::migration::HostDevice;
use crate::net::mod_package::{check_same_rules, ModError, ModPackage};
use crate::net::session::{system_sockets, JoinRequest, ModDownload, Session, SessionState};
use crate::net::share::Site;
use crate::net::transport::{random_token, TrafficStats};
use crate::net::version::Version;

#[derive(Args)]
pub struct JoinArgs {
    /// An IPv4 or IPv6 address or a computer's name, with or without a port
    pub address: String,
    /// What to call your diver
    #[arg(long, value_name = "N", value_parser = player_name)]
    pub name: Option<String>,
    /// The room's password
    #[arg(long, value_name = "P", env = "SHOALFIRE_PASSWORD", hide_env_values = true, value_parser = PasswordParser)]
    pub password: Option<String>,
    /// Open no window, and let a bot steer
    #[arg(long)]
    pub bot: bool,
    /// Let the bot take the room over if its host goes
    #[arg(long, requires = "bot")]
    may_host: bool,
    /// If the room has other rules, get them from its host and play by them
    #[arg(long, requires = "bot")]
    accept_mod: bool,
    /// Leave after this many seconds [default: when the room closes]
    #[arg(long, value_name = "S", value_parser = seconds, requires = "bot")]
    seconds: Option<f32>,
}

#[derive(SerJson)]
struct BotSummary {
    players: Vec<PlayerRow>,
    tally: Vec<TallyRow>,
    seconds: f64,
    bytes_in: u64,
    bytes_out: u64,
    reconnects: u32,
    corrections: u32,
}

impl JoinArgs {
    pub fn run_bot(
        self,
        assets: &Assets,
        site: Option<Site>,
        data_dir: Option<PathBuf>,
    ) -> Result<CommandOutput, Box<dyn Error>> {
        let content = Content::load(assets)?;
        let name = self.name.as_deref().unwrap_or("Bot");
        let owner = if data_dir.is_some() { SecretOwner::Device } else { SecretOwner::NamedBot };
        let lease = SecretLease::take(data_dir.or_else(default_folder).as_deref(), owner, name);
        let request = JoinRequest {
            secret: lease.secret,
            device: self.may_host.then_some(HostDevice::Computer),
            ..JoinRequest::new(name, self.password.as_deref().unwrap_or_default())
        };
        let timer = RunTimer::start(self.seconds)?;
        let play = |content: Content, package: ModPackage| {
            let (content, level_cache) = (Arc::new(content), LevelCache::default());
            let session = Session::join(&self.address, request.clone(), content.clone());
            let mut bot = BotSession::new(session, content, level_cache.clone(), random_token());
            let mut failover = Failover::new(level_cache, package.encode());
            failover.share(site.clone());
            let outcome = run_session(&mut bot, &mut failover, &timer);
            let hosted = failover.close().filter(|room| !room.scoreboard.lines.is_empty());
            outcome.map(|()| (bot, hosted))
        };
        let package = if self.may_host { pack_mod(assets, &content)? } else { ModPackage::default() };
        let (mut bot, mut hosted) = play(content, package)?;
        if let SessionState::Ended(ref reason @ DisconnectReason::WrongVersion { ref host, ref own, .. }) =
            bot.session.state()
        {
            let address = self.address.trim().escape_debug();
            if own.differs_only_by_mod(host) && !self.accept_mod {
                return Err(
                    format!("{address}: {reason}; only the rules differ, and --accept-mod gets the host's").into()
                );
            } else if own.differs_only_by_mod(host) {
                let (content, package) = download_mod((&self.address, &request.password), host, &timer)
                    .map_err(|error| format!("{address}: {error}"))?;
                (bot, hosted) = play(content, package)?;
            }
        }

        let reason = match bot.session.state() {
            SessionState::Ended(DisconnectReason::HostLeft) if bot.session.me().is_some() => None,
            SessionState::Ended(reason) => Some(reason),
            SessionState::Connecting => Some(DisconnectReason::NoAnswer),
            SessionState::Reconnecting { problem: LinkProblem::HostChanging, .. } => None,
            SessionState::Reconnecting { problem, .. } => Some(DisconnectReason::Lost(problem)),
            _ => None,
        };
        if let Some(reason) = reason {
            return Err(format!("{}: {reason}", self.address.trim().escape_debug()).into());
        }
        let TrafficStats { bytes_in, bytes_out } = bot.session.traffic();
        let outcome = BotSummary {
            players: players::rows(&hosted.as_ref().map_or_else(|| bot.scoreboard(), |room| room.scoreboard.clone())),
            tally: tally::rows(hosted.as_ref().unwrap_or(bot.session.room())),
            seconds: timer.elapsed().as_secs_f64(),
            bytes_in,
            bytes_out,
            reconnects: bot.session.reconnects(),
            corrections: bot.client.as_ref().map_or(0, |client| client.corrections()),
        };
        let BotSummary { seconds, reconnects, .. } = outcome;
        let summary =
            format!("{bytes_in} bytes in and {bytes_out} out in {seconds:.1} s, with {reconnects} reconnects.");
        Ok(CommandOutput {
            text: format!("{}\n\n{summary}", players::table(&outcome.players)),
            json: outcome.serialize_json(),
        })
    }
}

/// Gets the mod of the `host` at an address, and loads its rules.
fn download_mod(room: (&str, &str), host: &Version, timer: &RunTimer) -> Result<(Content, ModPackage), Box<dyn Error>> {
    let (mut download, mut last) = (ModDownload::start(system_sockets(), room, host, true)?, timer.elapsed());
    let mut progress = ProgressLine::new("getting the mod");
    while timer.sleep(Duration::from_secs(1) / TICKS_PER_SECOND) {
        let now = timer.elapsed();
        if download.update((now - std::mem::replace(&mut last, now)).as_secs_f32())?.is_some() {
            let package = ModPackage::decode(&download.take_bytes())?;
            let content = Content::load(&package.assets()).map_err(ModError::from)?;
            check_same_rules(&content, host)?;
            return Ok((content, package));
        }
        progress.show(download.progress());
    }
    Err("stopped before the host's mod had arrived".into())
}

fn run_session(bot: &mut BotSession, failover: &mut Failover, timer: &RunTimer) -> Result<(), String> {
    let (mut last, mut reported) = (Duration::ZERO, None::<LinkProblem>);
    while timer.sleep(Duration::from_secs(1) / TICKS_PER_SECOND) {
        let now = timer.elapsed();
        bot.update((now - std::mem::replace(&mut last, now)).as_secs_f32())?;
        failover.update(&mut bot.session, bot.client.as_ref());
        if let Some(cause) = failover.take_share_error() {
            _ = writeln!(stderr(), "shoalfire: the room has no web page: {cause}");
        }
        match bot.session.state() {
            SessionState::Ended(_) => break,
            SessionState::Reconnecting { problem, .. } if reported.replace(problem) != Some(problem) => {
                _ = writeln!(stderr(), "reconnecting: {problem}");
            }
            SessionState::Reconnecting { .. } => {}
            _ => reported = None,
        }
    }
    Ok(())
}
