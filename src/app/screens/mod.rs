//! The screens around a match. Each lays out its widgets and returns the player's choice; the `flow` module decides
//! where a choice leads.
//!
//! Every layout fits in 640 by 360 dp, the least that the painter offers.

mod account;
pub mod aquarium;
mod auth_request;
pub mod benchmark;
mod binding_capture;
pub mod daily;
mod dialogs;
mod endurance_chart;
pub mod errors;
mod fish_slider;
mod gamepad;
pub mod join;
mod key_bindings;
pub mod levels;
pub mod link_prompt;
pub mod loading;
pub mod locker;
pub mod login;
mod logo;
pub mod menu;
pub mod mod_offer;
pub mod mutators;
pub mod pause;
pub mod records;
pub mod results;
pub mod room;
pub mod room_forms;
mod score_list;
mod sensitivity;
pub mod settings;
mod setup_pickers;
mod touch_layout;
pub mod upgrades;
