//! The whole game on a simulated phone: scripted fingers and lifecycle events in, calls to Java out. Nothing is drawn.
#![cfg(target_os = "linux")]

mod accessibility;
mod account;
mod advice;
mod aquarium;
mod daily;
mod gamepad;
mod haul;
mod hud;
mod hunt;
mod input_method;
mod lan;
mod layout;
mod lifecycle;
mod loading;
mod locker;
mod mods;
mod nicknames;
mod notices;
mod other_screens;
mod room_screens;
mod scene;
mod settings;
mod sharing;
mod solo_run;
mod spectating;
mod squad;
#[path = "../support/mod.rs"]
pub mod support;
mod teams;
mod test_phone;
mod thumbs;
mod tour;
