//! Bots: divers controlled by AI. A bot reads only what a client knows, and returns the same `Command` as a player.
//!
//! Start at [`Bot::think`].

mod aiming;
mod brain;
mod dodging;
mod hauling;
mod hiding;
mod hunting;
mod move_input;
mod navigator;
mod perception;
mod plan;
mod radar;
mod roster;
mod skill;
mod stalking;
mod strategy;
mod tactics;
mod unstick;
mod upgrade_use;
mod view;

pub use brain::Bot;
pub use roster::BotRoster;
pub use skill::BotSkill;
pub use view::BotView;
