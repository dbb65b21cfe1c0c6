//! The rules, the network and the libraries under them, tested by what a player would notice.
//!
//! They are one program, with a module for each subject, so that it links once and bakes each level once.

mod allocation;
mod arena;
mod awards;
mod balance;
mod bots;
mod content;
mod deathmatch;
mod dredger;
mod duel;
mod enemy_collision;
mod freezes;
mod geometry;
mod haul;
mod hunt;
mod imports;
mod inspector;
mod interest;
mod layers;
mod levels;
mod loopback;
mod machines;
mod matches;
mod movement;
mod navigation;
mod network;
mod pickups;
mod resume;
mod salvage;
mod scenario;
mod schools;
mod shark;
mod shoal_sweeps;
mod simulate;
mod stalls;
mod stealth;
mod structures;
mod survival;
mod tactics;
mod teams;
mod tutorial;
mod upgrades;
mod waves;
mod weapons;
mod wire;
