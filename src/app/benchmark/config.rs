//! The benchmark's options.

use std::path::PathBuf;

use super::report::BenchmarkReport;
use crate::app::store::Quality;
use crate::game::setup::MatchSetup;

/// An endurance run's stages are this share of it, so that about thirty fit with the pauses between them.
const ENDURANCE_STAGE_SHARE: f32 = 0.03;

/// Receives the report, or the reason why there is none.
pub type ReportCallback = Box<dyn FnOnce(Result<BenchmarkReport, String>)>;

/// What the benchmark runs, and where its results go.
pub struct BenchmarkConfig {
    /// The match to run. The player's own diver stands still in it.
    pub setup: MatchSetup,
    /// The number of machines that the server keeps alive.
    pub machines: usize,
    /// If set, the benchmark is a single stage with this many fish.
    pub fish: Option<u32>,
    /// Overrides the quality in the settings.
    pub quality: Option<Quality>,
    /// Whether the report says what each shader shaded in each frame.
    pub counts_workload: bool,
    /// How long each stage is timed for, except in an endurance run.
    pub seconds: f32,
    /// If set, one stage is repeated for this long under the frame cap, by default with the settings' fish.
    pub endurance_seconds: Option<f32>,
    /// The path from `--trace`.
    pub trace: Option<PathBuf>,
    /// Set by the command line. The game then quits at the end, and saves no report file.
    pub on_finish: Option<ReportCallback>,
}

impl BenchmarkConfig {
    pub const ENDURANCE_SECONDS: f32 = 600.0;

    /// The ten-minute run.
    pub fn endurance() -> Self {
        Self { endurance_seconds: Some(Self::ENDURANCE_SECONDS), ..Self::default() }
    }

    pub(super) fn stage_seconds(&self) -> f32 {
        self.endurance_seconds.map_or(self.seconds, |seconds| seconds * ENDURANCE_STAGE_SHARE)
    }
}

impl Default for BenchmarkConfig {
    fn default() -> Self {
        Self {
            setup: MatchSetup { bots: 3, ..MatchSetup::default() },
            machines: 24,
            fish: None,
            quality: None,
            counts_workload: false,
            seconds: 6.0,
            endurance_seconds: None,
            trace: None,
            on_finish: None,
        }
    }
}
