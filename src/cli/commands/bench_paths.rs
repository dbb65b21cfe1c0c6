//! `bench paths`: times the HPA* planner on a Moving AI scenario.

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use nanoserde::SerJson;

use crate::cli::output::progress::ProgressLine;
use crate::cli::output::CommandOutput;
use crate::engine::content::ContentError;
use crate::engine::nav::moving_ai::{self, path_length};
use crate::engine::nav::{ClusterGraph, HpaPlanner};

#[derive(Args)]
pub struct BenchPaths {
    /// A map in the Moving AI format
    map: PathBuf,
    /// The scenario file that lists queries on it
    #[arg(value_name = "SCEN")]
    scenario: PathBuf,
}

#[derive(SerJson)]
struct PathsBenchReport {
    prepare_ms: f64,
    mean_us: f64,
    /// The mean of each path's length over the one that the scenario gives, less 1.
    mean_excess: f64,
    paths: Vec<Option<Vec<[i32; 2]>>>,
}

impl BenchPaths {
    pub fn run(&self) -> Result<CommandOutput, ContentError> {
        let (grid, queries) = moving_ai::load(&self.map, &self.scenario)?;
        let mut progress = ProgressLine::new("planning");
        progress.show(0.0);
        let began = Instant::now();
        let (graph, mut planner) = (ClusterGraph::new(grid, &[]), HpaPlanner::default());
        let prepare_ms = began.elapsed().as_secs_f64() * 1e3;

        let (mut seconds, mut paths, mut excesses) = (0.0, Vec::new(), Vec::new());
        for query in &queries {
            let began = Instant::now();
            let path = planner.find_path(&graph, query.start, query.goal);
            seconds += began.elapsed().as_secs_f64();
            excesses.extend(path.filter(|_| query.optimal >= 1.0).map(|path| path_length(path) / query.optimal - 1.0));
            paths.push(path.map(|path| path.iter().map(|turn| turn.to_array()).collect()));
            progress.show(paths.len() as f32 / queries.len() as f32);
        }
        let mean_us = seconds * 1e6 / queries.len().max(1) as f64;
        let mean_excess = excesses.iter().sum::<f64>() / excesses.len().max(1) as f64;
        let text = format!(
            "Prepared in {prepare_ms:.0} ms.\n\
             Found a path for {} of {} queries, in {mean_us:.1} µs each.\n\
             On average a path is {:.2}% longer than the scenario's.",
            paths.iter().flatten().count(),
            queries.len(),
            mean_excess * 100.0
        );
        Ok(CommandOutput { text, json: PathsBenchReport { prepare_ms, mean_us, mean_excess, paths }.serialize_json() })
    }
}
