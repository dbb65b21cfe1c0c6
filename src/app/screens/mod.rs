//! The screens around a match. Each lays out its widgets and returns the player's choice; what a
//! choice leads to is the flow's business.
//!
//! Every layout fits in 800 by 600 dp, the least that the painter offers.

mod brand;
pub mod loading;
pub mod login;
pub mod menu;
pub mod pause;
pub mod results;
pub mod settings;

use glam::Vec2;

use super::widgets::{Ui, PANEL_PADDING};
use crate::view::paint::palette::DUSK;
use crate::view::paint::Rect;

/// Dims the scene, and puts a panel in the middle of `screen` with `room` dp inside it.
fn dialog(ui: &mut Ui, screen: Rect, room: Vec2) -> Rect {
    ui.scrim(screen, DUSK.fade(0.45));
    ui.panel(Rect::around(screen.center(), room + 2.0 * PANEL_PADDING))
}
