//! The command line.
//!
//! The exit status is 0 for success, 1 for a failure whose cause is one line on standard error, and
//! 2 for wrong usage.

mod arguments;
mod bench_flock;
mod bench_paths;
mod bench_scene;
mod check;
mod host;
mod join;
mod lifetime;
mod list;
mod logger;
mod players;
mod progress;
mod simulate;

use std::error::Error;
use std::io::{stdout, ErrorKind, Write};
use std::process::ExitCode;

use arguments::{Arguments, Bench, Command, Play};
use clap::Parser;

use crate::app::{self, Launch, Shortcut};
use crate::engine::content::Assets;

/// What a command found: for people, and for programs.
struct Report {
    text: String,
    json: String,
}

/// Does what the process's arguments ask.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    if arguments.verbose {
        logger::start();
    }
    match execute(arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("shoalfire: {cause}");
            ExitCode::FAILURE
        }
    }
}

fn execute(
    Arguments { command, data_dir, assets: folder, window, touch, language, json, .. }: Arguments,
) -> Result<(), Box<dyn Error>> {
    let assets = match &folder {
        Some(folder) => Assets::with_folder(folder)?,
        None => Assets::built_in(),
    };
    let launch = Launch { assets_folder: folder.clone(), data_dir, window, touch, language, ..Launch::new(assets) };
    let report = match command {
        None => return Ok(app::run(launch)?),
        Some(Command::Play(Play { game, fish, .. })) if game.mode == "aquarium" => {
            return Ok(app::run(Launch { shortcut: Some(Shortcut::Aquarium { level: game.level }), fish, ..launch })?);
        }
        Some(Command::Play(Play { name, game, bots, seed, lesson, fish })) => {
            let setup = game.with_bots(bots);
            return Ok(app::run(Launch {
                shortcut: Some(Shortcut::Play { setup, seed, lesson }),
                guest_name: name,
                fish,
                ..launch
            })?);
        }
        Some(Command::Join(join)) if join.bot => join.run_bot(&launch.assets)?,
        Some(Command::Join(join)) => {
            let shortcut = Some(Shortcut::Join { address: join.address, password: join.password.unwrap_or_default() });
            return Ok(app::run(Launch { shortcut, guest_name: join.name, ..launch })?);
        }
        Some(Command::Host(host)) => host.run(&launch.assets)?,
        Some(Command::Check(check)) => {
            let (report, fault) = check.run(&launch.assets, folder.as_deref())?;
            report.print(json)?;
            return fault.map_or(Ok(()), |fault| Err(fault.into()));
        }
        Some(Command::List) => list::run(&launch.assets)?,
        Some(Command::Simulate(simulate)) => simulate.run(&launch.assets)?,
        Some(Command::Bench(Bench::Flock(bench))) => bench.run(&launch.assets)?,
        Some(Command::Bench(Bench::Scene(bench))) => return bench.run(launch, json),
        Some(Command::Bench(Bench::Paths(bench))) => bench.run()?,
    };
    report.print(json)
}

impl Report {
    fn print(self, as_json: bool) -> Result<(), Box<dyn Error>> {
        match writeln!(stdout(), "{}", if as_json { self.json } else { self.text }) {
            // A reader such as `head` may leave early.
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(format!("cannot write the report: {error}").into())
            }
            _ => Ok(()),
        }
    }
}
