//! Systems: the steps of a tick. `Game::tick` lists them in order.
//!
//! A system's parameters are all that it reads and writes. One that has helpers takes them as a struct of borrows.

pub mod crates;
pub mod damage;
pub mod divers;
pub mod elites;
pub mod entities;
pub mod feats;
pub mod handicap;
pub mod lag_compensation;
pub mod locomotion;
pub mod loose_bodies;
pub mod machines;
pub mod mutators;
pub mod perks;
pub mod pickups;
pub mod replication;
pub mod respawn;
pub mod schools;
pub mod scoring;
pub mod shark;
pub mod shots;
pub mod spawn_points;
pub mod tuning;
