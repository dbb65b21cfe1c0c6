//! Where a frame's time went. Unlike the profiler's scopes, these are always measured.

/// In seconds. They overlap, since the GPU and the flock's threads work beside the frame's.
#[derive(Clone, Copy, Debug, Default)]
pub struct FrameTimings {
    /// The frame thread's work, without `submit`, vsync or the frame cap.
    pub processor: f32,
    /// Calls to the graphics driver, in which it may also wait for the GPU or the display.
    pub submit: f32,
    /// The part of `processor` that went on listing the fish and waiting for their step.
    pub fish_on_frame_thread: f32,
    /// The fish's step and their listing, which must both fit in a frame.
    pub fish: f32,
    /// The GPU's time for a slightly earlier frame, if a timer's result arrived.
    pub gpu: Option<f32>,
}
