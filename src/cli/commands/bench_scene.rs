//! `bench scene`: the menu's benchmark, with its report on standard output.

use std::error::Error;
use std::fmt::Write;
use std::fs::OpenOptions;
use std::path::PathBuf;

use clap::{value_parser, Args};

use crate::app::benchmark::{BenchmarkConfig, BenchmarkReport, StageReport};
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
    /// Add to the JSON every shader, and the vertices and pixels that it shaded in two frames of each second
    #[arg(long)]
    workload: bool,
    /// Time each flight for this many seconds
    #[arg(long, value_name = "S", default_value_t = BenchmarkConfig::default().seconds, value_parser = seconds)]
    seconds: f32,
    /// Repeat one flight for S seconds under the frame cap, and chart frame time, heat and battery [default S: 600]
    #[arg(long, value_name = "S", value_parser = seconds, conflicts_with_all = ["seconds", "workload"])]
    endurance: Option<Option<f32>>,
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
            endurance_seconds: self.endurance.map(|seconds| seconds.unwrap_or(BenchmarkConfig::ENDURANCE_SECONDS)),
            trace: self.trace,
            on_finish: Some(Box::new(finish)),
        };
        Ok(app::run(Launch { shortcut: Some(Shortcut::Benchmark(config)), ..launch })?)
    }
}

fn chart(report: &BenchmarkReport) -> String {
    let [renderer, version] =
        [&report.renderer, &report.gl_version].map(|text| text.as_deref().unwrap_or("unavailable"));
    let table = if report.endurance_seconds.is_some() { endurance_table(report) } else { ladder_table(report) };
    format!("{}\n{renderer}, {version}\n\n{table}\n{}", report.device, report.verdict)
}

fn ladder_table(report: &BenchmarkReport) -> String {
    let mut text = "   Fish  Quality    fps  p50 ms  p99 ms\n".to_owned();
    for stage in &report.stages {
        let (quality, time, bar) = (format!("{:?}", stage.quality), stage.frame_ms, bar(stage, report));
        _ = writeln!(text, "{:7}  {quality:7} {:6.1} {:7.1} {:7.1}  {bar}", stage.fish, stage.fps, time.p50, time.p99);
    }
    let [at_60, at_30] =
        [report.fish_at_60, report.fish_at_30].map(|fish| fish.map_or("none".to_owned(), |it| it.to_string()));
    let preset = report.preset;
    _ = write!(text, "\nThe most fish held at 60 fps: {at_60}. At 30 fps: {at_30}.");
    text + &format!("\nPreset: {:?} quality, {} fish, {} fps.", preset.quality, preset.fish, preset.fps)
}

fn endurance_table(report: &BenchmarkReport) -> String {
    let mut text = " Time   Throttling   Battery °C    Battery %    fps  p50 ms  p99 ms\n".to_owned();
    for stage in &report.stages {
        let [status, celsius, percent] = [
            stage.thermal_status.map(|status| status.to_string()),
            stage.battery_celsius.map(|celsius| format!("{celsius:.1}")),
            stage.battery_percent.map(|percent| percent.to_string()),
        ]
        .map(|reading| reading.unwrap_or_else(|| "unavailable".to_owned()));
        let (seconds, time) = (stage.end_seconds as u32, stage.frame_ms);
        _ = write!(text, "{:2}:{:02} {status:>12} {celsius:>12} {percent:>12}", seconds / 60, seconds % 60);
        _ = writeln!(text, " {:6.1} {:7.1} {:7.1}  {}", stage.fps, time.p50, time.p99, bar(stage, report));
    }
    text
}

/// A bar as long as the stage's median frame.
fn bar(stage: &StageReport, report: &BenchmarkReport) -> String {
    let longest = report.stages.iter().map(|stage| stage.frame_ms.p50).fold(1e3 / 30.0, f32::max);
    "█".repeat((stage.frame_ms.p50 / longest * CHART_WIDTH).ceil() as usize)
}
