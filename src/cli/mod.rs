//! The command line.
//!
//! The exit status is 0 for success, 1 for a failure whose cause is the last line on standard error, and
//! 2 for wrong usage.

mod arguments;
mod commands;
mod output;
mod run_timer;
mod values;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use arguments::{Arguments, BenchCommand, CliCommand, PlayArgs, AQUARIUM_MODE};

use crate::app::sharing::{ShareOffer, ShareOptions};
use crate::app::{self, terminal, Launch, Shortcut};
use crate::engine::allocator;
use crate::game::built_in::built_in_assets;
use crate::net::share::SharedFile;
use crate::view::fish::MAX_MATCH_FISH;

/// Does what the process's arguments ask.
pub fn run() -> ExitCode {
    allocator::configure();
    #[cfg(windows)]
    terminal::attach();
    let arguments = Arguments::from_process().unwrap_or_else(|usage| {
        #[cfg(windows)]
        terminal::show_if_missing(&usage);
        usage.exit()
    });
    #[cfg(windows)]
    if !arguments.opens_window() {
        terminal::open_if_missing();
    }
    if arguments.verbose {
        output::logger::start();
    }
    match execute(arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            terminal::report_failure(cause);
            ExitCode::FAILURE
        }
    }
}

fn execute(
    Arguments {
        mut command,
        data_dir,
        assets: folder,
        window: window_size,
        touch,
        language,
        json,
        share,
        no_share,
        ..
    }: Arguments,
) -> Result<(), Box<dyn Error>> {
    let assets = match &folder {
        Some(folder) => built_in_assets().with_folder(folder)?,
        None => built_in_assets(),
    };
    // `check` has the warnings in its report.
    if folder.is_some() && !matches!(command, Some(CliCommand::Check(_))) {
        // A closed pipe is no reason to stop.
        _ = app::warnings(&assets)
            .iter()
            .try_for_each(|warning| writeln!(io::stderr(), "shoalfire: warning: {warning}"));
    }
    if let Some(game) = command.as_mut().and_then(CliCommand::match_args) {
        game.respell(&assets);
    }
    let sharing = ShareOptions { files: SharedFile::from_paths(&share)?, is_off: no_share };
    let launch =
        Launch { assets_folder: folder, data_dir, window_size, touch, language, sharing, ..Launch::new(assets) };
    let site = || ShareOffer::new(launch.sharing.clone(), None, &launch.assets).site_for_server();
    let output = match command {
        None => return Ok(app::run(launch)?),
        Some(CliCommand::Play(PlayArgs { game, fish, .. })) if game.mode == AQUARIUM_MODE => {
            let shortcut = Some(Shortcut::Aquarium { level: game.level, fish });
            // A match that is started afterwards keeps to its own limit.
            let fish = fish.filter(|&fish| fish <= MAX_MATCH_FISH);
            return Ok(app::run(Launch { shortcut, fish, ..launch })?);
        }
        Some(CliCommand::Play(PlayArgs { name, game, bots, seed, lesson: tutorial, fish })) => {
            let setup = game.with_bots(bots);
            return Ok(app::run(Launch {
                shortcut: Some(Shortcut::Play { setup, seed, tutorial }),
                guest_name: name,
                fish,
                ..launch
            })?);
        }
        Some(CliCommand::Open { link }) => return Ok(app::run(Launch { link: Some(link), ..launch })?),
        Some(CliCommand::Join(join)) if join.bot => join.run_bot(&launch.assets, site(), launch.data_dir)?,
        Some(CliCommand::Join(join)) => {
            let shortcut = Some(Shortcut::Join { address: join.address, password: join.password.unwrap_or_default() });
            return Ok(app::run(Launch { shortcut, guest_name: join.name, ..launch })?);
        }
        Some(CliCommand::Host(host)) => host.run(&launch.assets, site())?,
        Some(CliCommand::Check(check)) => {
            let (output, error) = check.run(&launch.assets)?;
            output.print(json)?;
            return error.map_or(Ok(()), |error| Err(error.into()));
        }
        Some(CliCommand::List) => commands::list::run(&launch.assets)?,
        Some(CliCommand::Simulate(simulate)) => simulate.run(&launch.assets)?,
        Some(CliCommand::Bench(BenchCommand::Flock(bench))) => bench.run(&launch.assets)?,
        Some(CliCommand::Bench(BenchCommand::Scene(bench))) => return bench.run(launch, json),
        Some(CliCommand::Bench(BenchCommand::Paths(bench))) => bench.run()?,
    };
    output.print(json)
}
