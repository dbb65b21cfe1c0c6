//! Averages frames' timings, and says from them what holds a frame up.

use crate::app::viewport::FrameTimings;

/// Frames are slow if they take this many times their target on average: at 60 fps, about four dropped in a second.
const SLOW_FACTOR: f32 = 1.06;
const STEADY_FACTOR: f32 = 1.02;

/// Sums frames into a [`FrameLoad`].
#[derive(Default)]
pub struct LoadMeter {
    /// Without the longest frame.
    sum: FrameLoad,
    frames: f32,
    /// One stall, as when a level is uploaded, says nothing about the load.
    longest: Option<FrameLoad>,
    gpu_seconds: f32,
    gpu_frames: f32,
}

/// The mean of some frames, in seconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct FrameLoad {
    /// From the start of one frame to the start of the next.
    pub interval: f32,
    pub timings: FrameTimings,
}

/// What holds frames up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bottleneck {
    /// Simulating and listing the fish, on the processor.
    Fish,
    /// The rest of the frame's thread, or other threads that take the processor from it.
    Processor,
    /// The GPU or its driver. Where there is no timer, this is what remains when the processor has time to spare.
    Gpu,
    /// Neither the processor nor the GPU is busy.
    Display,
}

impl LoadMeter {
    /// Adds a frame that lasted `interval` seconds.
    pub fn add(&mut self, interval: f32, timings: FrameTimings) {
        if let Some(gpu) = timings.gpu {
            (self.gpu_seconds, self.gpu_frames) = (self.gpu_seconds + gpu, self.gpu_frames + 1.0);
        }
        let mut frame = FrameLoad { interval, timings };
        let Some(longest) = &mut self.longest else { return self.longest = Some(frame) };
        if interval > longest.interval {
            std::mem::swap(longest, &mut frame);
        }
        self.frames += 1.0;
        self.sum.parts().into_iter().zip(frame.parts()).for_each(|(sum, part)| *sum += *part);
    }

    /// Whether it has counted at least this many seconds and frames.
    pub fn spans(&self, seconds: f32, frames: f32) -> bool {
        self.sum.interval >= seconds && self.frames >= frames
    }

    pub fn mean(&self) -> FrameLoad {
        let mut mean = if self.frames > 0.0 { self.sum } else { self.longest.unwrap_or_default() };
        mean.parts().into_iter().for_each(|part| *part /= self.frames.max(1.0));
        mean.timings.gpu = (self.gpu_seconds > 0.0).then(|| self.gpu_seconds / self.gpu_frames);
        mean
    }
}

impl FrameLoad {
    fn parts(&mut self) -> [&mut f32; 5] {
        let FrameTimings { processor, submit, fish_on_frame_thread, fish, gpu: _ } = &mut self.timings;
        [&mut self.interval, processor, submit, fish_on_frame_thread, fish]
    }

    pub fn is_slow(&self, target: f32) -> bool {
        self.interval > target * SLOW_FACTOR
    }

    pub fn is_steady(&self, target: f32) -> bool {
        self.interval < target * STEADY_FACTOR
    }

    /// What holds up frames that are meant to take `target` seconds, and take longer.
    pub fn bottleneck(&self, target: f32, is_phone: bool) -> Bottleneck {
        let FrameTimings { processor, submit, fish_on_frame_thread, fish, gpu } = self.timings;
        let gpu = trusted_gpu_time(gpu, is_phone);
        // Vsync stretches work to the next whole number of refreshes.
        let explains =
            |work: f32| work > 0.85 * target && (work / target + 0.15).ceil() * target > 0.88 * self.interval;
        if explains(fish) || (explains(processor) && fish_on_frame_thread > 0.25 * processor) {
            Bottleneck::Fish
        } else if explains(processor) {
            Bottleneck::Processor
        } else if gpu.is_some_and(|gpu| gpu < 0.75 * target) && submit < 0.5 * target {
            if processor + submit > 0.75 * target {
                Bottleneck::Processor
            } else {
                Bottleneck::Display
            }
        } else {
            Bottleneck::Gpu
        }
    }
}

/// A phone's GPU defers work past its timers, and slows its clock to fill the frame, so its times prove nothing.
pub fn trusted_gpu_time(seconds: Option<f32>, is_phone: bool) -> Option<f32> {
    seconds.filter(|_| !is_phone)
}
