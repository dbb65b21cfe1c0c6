//! The server's model of schools: a virtual leader with a trailing spine, and the scares that open holes. The
//! individual fish (boids) are simulated only by the view.

mod following;
mod lures;
mod movement;
mod pulses;
mod scares;
mod spawning;
mod steering;

pub use following::follow_carrier;
pub use lures::update_lures;
pub use movement::move_schools;
pub use pulses::move_pulses;
pub use scares::apply_scares;
pub use spawning::spawn_schools;
