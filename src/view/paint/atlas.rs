//! The one texture: glyphs, drawn when first needed and packed in rows.

use std::collections::HashMap;
use std::ops::Range;

use glam::Vec2;

use super::fonts::{Fonts, Glyph};
use super::Rect;

/// The width and height of the atlas in texels. GLES 3 promises no larger texture.
pub(super) const SIDE: usize = 2048;
/// A fully covered texel, for shapes that are not text.
pub(super) const SOLID_TEXEL: [f32; 2] = [1.0, 1.0];
/// The rows at the top that hold [`SOLID_TEXEL`].
const SOLID_ROWS: usize = 2;
/// Small glyphs are drawn at this many positions within a pixel, which keeps their spacing even.
pub(super) const SUBPIXELS: u8 = 3;

/// Where a glyph is in the atlas, and where its top left corner goes relative to the pen.
#[derive(Clone, Copy)]
pub(super) struct Sprite {
    pub texels: Rect,
    pub offset_px: Vec2,
}

pub(super) struct Atlas {
    coverage: Vec<u8>,
    /// By glyph, pixels to the em, and subpixel. A space has no sprite.
    sprites: HashMap<(Glyph, u16, u8), Option<Sprite>>,
    /// The rows of the shelf that is being filled, and its first free column.
    shelf: Range<usize>,
    column: usize,
    changed_rows: Option<Range<usize>>,
    full: bool,
}

impl Atlas {
    pub fn new() -> Self {
        let mut coverage = vec![0; SIDE * SIDE];
        coverage[..SIDE * SOLID_ROWS].fill(u8::MAX);
        let shelf = SOLID_ROWS + 1..SOLID_ROWS + 1;
        Self { coverage, sprites: HashMap::new(), shelf, column: 0, changed_rows: Some(0..SIDE), full: false }
    }

    /// Starts afresh if the last frame ran out of room, as resizing the window soon makes it do.
    pub fn make_room(&mut self) {
        if self.full {
            *self = Self::new();
        }
    }

    pub fn sprite(&mut self, fonts: &Fonts, glyph: Glyph, em_px: u16, subpixel: u8) -> Option<Sprite> {
        let key = (glyph, em_px, subpixel);
        if let Some(&sprite) = self.sprites.get(&key) {
            return sprite;
        }
        let sprite = self.draw(fonts, glyph, em_px, subpixel);
        self.sprites.insert(key, sprite);
        sprite
    }

    /// The rows that have changed since the last call, and their texels.
    pub fn take_changes(&mut self) -> Option<(Range<usize>, &[u8])> {
        let rows = self.changed_rows.take()?;
        Some((rows.clone(), &self.coverage[rows.start * SIDE..rows.end * SIDE]))
    }

    fn draw(&mut self, fonts: &Fonts, glyph: Glyph, em_px: u16, subpixel: u8) -> Option<Sprite> {
        let outline = fonts.outline(glyph, f32::from(em_px), f32::from(subpixel) / f32::from(SUBPIXELS))?;
        let bounds = outline.px_bounds();
        let (left, top) = self.allocate(bounds.width() as usize, bounds.height() as usize)?;
        outline.draw(|x, y, covered| {
            // Blending in sRGB thins light text on a dark ground; the exponent gives the weight back.
            self.coverage[(top + y as usize) * SIDE + left + x as usize] = (covered.min(1.0).powf(0.85) * 255.0) as u8;
        });
        let texels = Rect::new(Vec2::new(left as f32, top as f32), Vec2::new(bounds.width(), bounds.height()));
        Some(Sprite { texels, offset_px: Vec2::new(bounds.min.x, bounds.min.y) })
    }

    /// Returns the left column and top row of a free place, with a blank texel between neighbours.
    fn allocate(&mut self, width: usize, height: usize) -> Option<(usize, usize)> {
        if width.max(height) > SIDE / 2 {
            return None;
        }
        if self.column + width > SIDE {
            (self.shelf, self.column) = (self.shelf.end + 1..self.shelf.end + 1, 0);
        }
        let (left, top) = (self.column, self.shelf.start);
        if top + height > SIDE {
            self.full = true;
            return None;
        }
        self.column += width + 1;
        self.shelf.end = self.shelf.end.max(top + height);
        let changed = self.changed_rows.take().unwrap_or(top..top);
        self.changed_rows = Some(changed.start..changed.end.max(top + height));
        Some((left, top))
    }
}

#[cfg(test)]
mod tests {
    use super::super::Weight;
    use super::*;

    #[test]
    fn a_full_atlas_recovers_by_the_next_frame() {
        let (mut atlas, mut fonts) = (Atlas::new(), Fonts::new());
        let (glyph, _) = fonts.glyph('W', Weight::Bold);
        let refused = (300..400).find(|&em_px| atlas.sprite(&fonts, glyph, em_px, 0).is_none()).expect("it fills up");
        atlas.make_room();
        assert!(atlas.sprite(&fonts, glyph, refused, 0).is_some());
    }
}
