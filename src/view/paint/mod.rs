//! 2D drawing, for menus and the HUD.
//!
//! A [`Painter`] turns shapes and text into one triangle mesh over one glyph atlas, and needs no window. A [`PaintPass`]
//! then puts that mesh on the screen in a single draw call.
//!
//! Lengths are in dp (density-independent pixels), which keep their apparent size whatever the resolution. The origin
//! is the top left corner and y points down. Angles are in radians, clockwise from the right.

mod atlas;
mod color;
mod fonts;
mod line_cache;
mod mesh;
mod painter;
pub mod palette;
mod pass;
mod qr_code;
mod rect;
mod shapes;
mod shaping;
mod text;
mod text_log;
#[cfg(test)]
mod text_tests;

pub use color::{Color, Fill};
pub use fonts::FontWeight;
pub use painter::{DisplayGeometry, PaintMark, PaintRecording, Painter};
pub use pass::PaintPass;
pub use qr_code::QrImage;
pub use rect::Rect;
pub use text::{Align, TextStyle};
pub use text_log::PaintedLine;
