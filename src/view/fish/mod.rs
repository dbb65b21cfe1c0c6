//! The individual fish. The server is authoritative only for each school's shape; every client runs boids inside the
//! shapes by itself.

mod companion;
pub mod compute;
mod filler;
mod flash;
mod gpu_frame;
mod immersion;
mod instancing;
mod line_of_sight;
mod school_view;
mod sight_cone;
mod simulation;
mod worker;

pub use compute::GpuFlock;
pub use gpu_frame::GpuFlockFrame;
pub use immersion::Immersion;
pub use school_view::{MAX_AQUARIUM_FISH, MAX_MATCH_FISH, MIN_FISH};
pub use sight_cone::SightCone;
pub use simulation::FishSimulation;
