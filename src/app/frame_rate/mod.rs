//! Holds the frame rate: down to the cap by sleeping, and up to it by choosing the quality and the number of fish.

mod governor;
mod limiter;
mod load;
mod pacing;
mod quality_control;

pub use limiter::FrameLimiter;
pub use load::{Bottleneck, FrameLoad, LoadMeter};
pub use pacing::{paced_rate, target_rate, wanted_refresh_hertz};
pub use quality_control::{FrameKind, QualityControl};
