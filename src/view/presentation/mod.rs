//! The top of the 3D view: turns each frame of a match into a camera, a draw list and sounds.

mod ambience;
pub mod first_person;
pub mod scene_state;
mod spectator;
