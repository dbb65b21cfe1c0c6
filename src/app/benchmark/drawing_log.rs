//! What the timed frames of a stage drew.

use glam::UVec2;
use nanoserde::SerJson;

use crate::app::viewport::Presenter;
use crate::view::gpu::{PassLoad, ProgramSource};

#[derive(Clone, Copy, Debug, SerJson)]
pub struct TriangleCounts {
    pub p50: u64,
    pub max: u64,
}

/// The shaders, and how many vertices and pixels each of them shaded in each frame.
#[derive(Clone, Debug, SerJson)]
pub struct Workload {
    pub programs: Vec<ProgramSource>,
    pub frames: Vec<Vec<PassLoad>>,
}

#[derive(Default)]
pub(super) struct DrawingLog {
    triangles: Vec<u64>,
    pub canvas_px: Option<UVec2>,
    pub workload: Option<Workload>,
}

impl DrawingLog {
    /// Forgets the frames so far. With `counts_workload`, the next are counted in full, which slows them.
    pub fn restart(&mut self, counts_workload: bool, presenter: &mut Presenter) -> Result<(), String> {
        *self = Self::default();
        if counts_workload {
            let programs = presenter.count_workload().ok_or("--workload needs desktop OpenGL, not OpenGL ES")?;
            self.workload = Some(Workload { programs, frames: Vec::new() });
        }
        Ok(())
    }

    /// Records the last finished frame.
    pub fn record(&mut self, presenter: &Presenter) {
        let Some(stats) = presenter.gpu_stats() else { return };
        self.triangles.extend(stats.triangles);
        self.canvas_px = presenter.canvas_px();
        if let Some(workload) = &mut self.workload {
            workload.frames.push(stats.workload.clone());
        }
    }

    pub fn triangles(&self) -> Option<TriangleCounts> {
        let mut sorted = self.triangles.clone();
        sorted.sort_unstable();
        Some(TriangleCounts { max: *sorted.last()?, p50: sorted[sorted.len() / 2] })
    }
}
