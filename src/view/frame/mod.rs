//! The view's input in one frame: the match's state, the player's predicted diver, and what the player aims at.

pub mod aim;
pub mod own_player;
pub mod spectating;
pub mod view_frame;
