//! `bench scene`: the menu's benchmark, with its report on standard output.

use std::error::Error;
use std::fmt::Write;
use std::fs::OpenOptions;
use std::path::PathBuf;

use clap::{value_parser, Args};

use crate::app::benchmark::{BenchmarkConfig, BenchmarkReport};
use crate::app::store::Settings;
use crate::app::{self, window, Launch, Shortcut};
use crate::cli::values::{bots, fish, seconds, MatchArgs};

/// The longest bar of the chart, in characters.
const CHART_WIDTH: f32 = 30.0;

#[derive(Args)]
pub struct BenchSceneArgs {
    /// Fly once, among this many fish [default: again with more and more, until 30 fps is missed]
    #[arg(long, value_name = "N", value_parser = fish)]
    pub fish: Option<u32>,
    /// Fly once, at a phone's default quality and number of fish
    #[arg(long)]
    phone: bool,
    /// Add to the JSON every shader, and the vertices and pixels that it shaded in each frame. This slows the frames
    #[arg(long)]
    workload: bool,
    /// Time each flight for this many seconds
    #[arg(long, value_name = "S", default_value_t = BenchmarkConfig::default().seconds, value_parser = seconds)]
    seconds: f32,
    /// Write the last frames to this file, as a trace that Perfetto opens
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    #[command(flatten)]
    pub game: MatchArgs,
    /// How many bots fight
    #[arg(long, value_name = "N", default_value_t = BenchmarkConfig::default().setup.bots as u8, value_parser = bots())]
    bots: u8,
    /// How many machines they fight
    #[arg(long, value_name = "N", default_value_t = BenchmarkConfig::default().machines as u8, value_parser = value_parser!(u8).range(0..=200))]
    machines: u8,
}

impl BenchSceneArgs {
    /// On some systems the window never returns, so the report is printed from inside it.
    pub fn run(self, launch: Launch, json: bool) -> Result<(), Box<dyn Error>> {
        if let Some(path) = &self.trace {
            let probe = OpenOptions::new().append(true).create(true).open(path);
            probe.map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        }
        let finish = move |outcome: Result<BenchmarkReport, String>| {
            let print = |report: BenchmarkReport| {
                crate::cli::output::CommandOutput { text: chart(&report), json: report.json() }.print(json)
            };
            outcome.map_err(Into::into).and_then(print).unwrap_or_else(window::fail);
        };
        let config = BenchmarkConfig {
            setup: self.game.with_bots(self.bots),
            machines: self.machines.into(),
            fish: self.fish.or(self.phone.then_some(Settings::DEFAULT_FISH)),
            quality: self.phone.then_some(Settings::PHONE_QUALITY),
            counts_workload: self.workload,
            seconds: self.seconds,
            trace: self.trace,
            on_finish: Some(Box::new(finish)),
        };
        Ok(app::run(Launch { shortcut: Some(Shortcut::Benchmark(config)), ..launch })?)
    }
}

fn chart(report: &BenchmarkReport) -> String {
    let [renderer, version] =
        [&report.renderer, &report.gl_version].map(|text| text.as_deref().unwrap_or("unavailable"));
    let mut text = format!("{}\n{renderer}, {version}\n\n   Fish  Quality    fps  p50 ms  p99 ms\n", report.device);
    let longest = report.stages.iter().map(|stage| stage.frame_ms.p50).fold(1e3 / 30.0, f32::max);
    for stage in &report.stages {
        let (quality, time) = (format!("{:?}", stage.quality), stage.frame_ms);
        let bar = "█".repeat((time.p50 / longest * CHART_WIDTH).ceil() as usize);
        _ = writeln!(text, "{:7}  {quality:7} {:6.1} {:7.1} {:7.1}  {bar}", stage.fish, stage.fps, time.p50, time.p99);
    }
    let [at_60, at_30] =
        [report.fish_at_60, report.fish_at_30].map(|fish| fish.map_or("none".to_owned(), |it| it.to_string()));
    let preset = report.preset;
    _ = write!(text, "\nThe most fish held at 60 fps: {at_60}. At 30 fps: {at_30}.");
    text + &format!("\nPreset: {:?} quality, {} fish, {} fps.", preset.quality, preset.fish, preset.fps)
}
