//! The rules, the network and the libraries under them, tested by what a player would notice.
//!
//! One program with a module for each subject, so that it links once and bakes each level once.

mod allocation;
mod arena;
mod balance;
mod bots;
mod contact;
mod content;
mod deathmatch;
mod dredger;
mod duel;
mod freezes;
mod geometry;
mod inspector;
mod layers;
mod lesson;
mod levels;
mod machines;
mod matches;
mod movement;
mod navigation;
mod network;
mod pickups;
mod salvage;
mod scenario;
mod session;
mod shark;
mod shoal;
mod simulate;
mod stalls;
mod structures;
mod survival;
mod tactics;
mod upgrades;
mod waves;
mod weapons;
mod wire;
