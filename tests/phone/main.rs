//! The whole game on a pretend phone: scripted fingers and lifecycle events in, calls to Java out. Nothing is drawn.
#![cfg(target_os = "linux")]

mod account;
mod comfort;
mod handset;
mod hud;
mod layout;
mod living;
mod notices;
mod run;
mod scene;
mod settings;
#[path = "../support/mod.rs"]
pub mod support;
mod together;
mod tour;
mod ways;
