//! One frame's input and outputs.

use super::presenter::Presenter;
use crate::app::input::Input;
use crate::app::widgets::Ui;

/// What a full-screen view reads and draws to in one frame. It holds no game state and no saves.
pub struct FrameIo<'a> {
    /// The time since the last frame.
    pub seconds: f32,
    pub input: &'a Input,
    /// The 2D layer: menus and the HUD.
    pub ui: &'a mut Ui,
    /// The 3D view and the sound.
    pub presenter: &'a mut Presenter,
}
