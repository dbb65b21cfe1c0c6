//! Flat drawing, for menus and the HUD.
//!
//! A [`Painter`] turns shapes and text into one triangle mesh over one texture, and needs no window.
//! A [`PaintPass`] then puts that mesh on the screen in a single draw call.
//!
//! Lengths are in dp, a unit that keeps its apparent size whatever the resolution. The origin is the
//! top left corner and y points down. Angles are in radians, clockwise from the right.

mod atlas;
mod color;
mod fonts;
mod mesh;
pub mod palette;
mod pass;
mod proof;
mod rect;
mod shapes;
mod text;

use glam::Vec2;

use super::comfort::Comfort;
use atlas::Atlas;
pub use color::{Color, Fill};
use fonts::Fonts;
pub use fonts::Weight;
use mesh::Mesh;
pub use pass::PaintPass;
pub use proof::Line;
use proof::Proof;
pub use rect::Rect;
pub use text::{Align, TextStyle};

/// The least room that a layout gets, in dp: a small phone's. A smaller window shrinks the dp instead.
const MIN_SCREEN: Vec2 = Vec2::new(640.0, 360.0);
/// A taller window grows the dp instead of adding room.
const MAX_SCREEN_HEIGHT: f32 = 720.0;

/// What a display is like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glass {
    /// Its density. A dp is larger or smaller than this only to keep the layouts' room within bounds.
    pub px_per_dp: f32,
    /// What cutouts and system bars hide: on the left and top, and on the right and bottom.
    pub insets_px: [Vec2; 2],
}

/// Collects one frame's shapes and text, back to front.
pub struct Painter {
    /// Multiplies the alpha of whatever is painted next. Each frame starts with 1.
    pub opacity: f32,
    /// Moves whatever is painted next. Each frame starts with zero.
    pub offset: Vec2,
    /// Takes effect when the next frame begins.
    pub glass: Glass,
    /// The player's factor on the size of a dp, as far as the layouts have room. It too waits for the next frame.
    pub zoom: f32,
    /// What the player asks of whatever is painted.
    pub comfort: Comfort,
    screen_px: Vec2,
    px_per_dp: f32,
    mesh: Mesh,
    fonts: Fonts,
    atlas: Atlas,
    proof: Proof,
}

/// A point in a frame's painting, from which a [`Picture`] can be taken.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    vertices: usize,
    indices: usize,
    lines: usize,
}

/// A part of an earlier frame, which can be shown again while it fades out.
#[derive(Default)]
pub struct Picture(Mesh);

impl Default for Painter {
    fn default() -> Self {
        Self {
            opacity: 1.0,
            offset: Vec2::ZERO,
            glass: Glass { px_per_dp: 1.0, insets_px: [Vec2::ZERO; 2] },
            zoom: 1.0,
            comfort: Comfort::default(),
            screen_px: MIN_SCREEN,
            px_per_dp: 1.0,
            mesh: Mesh::default(),
            fonts: Fonts::new(),
            atlas: Atlas::new(),
            proof: Proof::default(),
        }
    }
}

impl Painter {
    /// Starts an empty frame for a window of this many pixels.
    pub fn begin(&mut self, screen_px: Vec2) {
        // A minimised window can report no size at all.
        self.screen_px = screen_px.max(Vec2::ONE);
        self.px_per_dp = self.density(self.zoom);
        (self.opacity, self.offset) = (1.0, Vec2::ZERO);
        self.mesh.clear();
        self.proof.clear();
        self.atlas.make_room();
    }

    /// How many pixels a dp would cover in this window at some [`Painter::zoom`].
    pub fn density(&self, zoom: f32) -> f32 {
        let most = (self.screen_px / MIN_SCREEN).min_element();
        let preferred = (self.screen_px.y / MAX_SCREEN_HEIGHT).max(self.glass.px_per_dp).min(most);
        (preferred * zoom).min(most)
    }

    /// Each line of text in this frame so far.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.proof.lines()
    }

    /// The whole window.
    pub fn screen(&self) -> Rect {
        Rect::new(Vec2::ZERO, self.screen_px / self.px_per_dp)
    }

    /// The part of the window that nothing hides.
    pub fn safe(&self) -> Rect {
        let [near, far] = self.glass.insets_px.map(|inset| inset / self.px_per_dp);
        Rect { min: near, max: self.screen().max - far }
    }

    /// How many pixels one dp covers.
    pub fn px_per_dp(&self) -> f32 {
        self.px_per_dp
    }

    /// The present point in this frame's painting.
    pub fn mark(&self) -> Mark {
        Mark { vertices: self.mesh.vertices.len(), indices: self.mesh.indices.len(), lines: self.proof.count() }
    }

    /// Replaces `picture` with all that was painted in this frame since `mark`.
    pub fn copy_since(&self, mark: Mark, picture: &mut Picture) {
        picture.0.clear();
        picture.0.vertices.extend(self.mesh.vertices.iter().skip(mark.vertices));
        picture.0.indices.extend(self.mesh.indices.iter().skip(mark.indices).map(|index| index - mark.vertices as u32));
    }

    /// Removes all that was painted since `mark`.
    pub fn erase_since(&mut self, mark: Mark) {
        self.proof.truncate(mark.lines);
        self.mesh.vertices.truncate(mark.vertices);
        self.mesh.indices.truncate(mark.indices);
    }

    /// Removes whatever was painted since `mark` above or below `area`.
    pub fn clip_since(&mut self, mark: Mark, area: Rect) {
        self.mesh.clip(mark.indices, self.to_px(area.min).y, self.to_px(area.max).y);
        self.proof.clip(mark.lines, area);
    }

    /// Paints `picture` again where it was.
    pub fn picture(&mut self, picture: &Picture, opacity: f32) {
        self.mesh.append_faded(&picture.0, opacity);
    }

    fn to_px(&self, point: Vec2) -> Vec2 {
        (point + self.offset) * self.px_per_dp
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_window_has_room_for_the_layouts() {
        let mut painter = Painter::default();
        for (width, height) in [(320, 180), (640, 360), (640, 480), (960, 432), (1280, 720), (3440, 1440), (3840, 2160)]
        {
            painter.begin(Vec2::new(width as f32, height as f32));
            let size = painter.screen().size().round();
            assert!(size.x >= 640.0 && (360.0..=720.0).contains(&size.y), "{width}x{height} gives {size} dp");
        }
    }
}
