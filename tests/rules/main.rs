//! The rules, the network and the libraries under them, tested by what a player would notice.
//!
//! One program with a module for each subject, so that it links once and bakes each level once.

mod arena;
mod contact;
mod content;
mod deathmatch;
mod duel;
mod freezes;
mod geometry;
mod layers;
mod machines;
mod matches;
mod movement;
mod navigation;
mod network;
mod pickups;
mod salvage;
mod scenario;
mod session;
mod shoal;
mod simulate;
mod stalls;
mod survival;
mod weapons;
mod wire;
