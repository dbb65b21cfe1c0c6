//! The glyph atlas: the painter's textures, into which glyphs are rasterised when first needed, with shelf packing.

use std::collections::HashMap;
use std::ops::Range;

use glam::Vec2;

use super::fonts::{Fonts, Glyph};
use super::Rect;

/// The width and height of the atlas in texels. GLES 3 promises no larger texture.
pub(super) const ATLAS_SIZE: usize = 2048;
/// The width and height of the sheet for glyphs with colours of their own.
pub(super) const COLOR_ATLAS_SIZE: usize = 1024;
/// A vertex names a texel of that sheet by adding this to its column, as `paint.glsl` expects.
const COLOR_COLUMNS_FROM: f32 = 2.0 * ATLAS_SIZE as f32;
/// A fully covered texel, for shapes that are not text.
pub(super) const SOLID_TEXEL: [f32; 2] = [1.0, 1.0];
/// The side of the square in the corner that holds [`SOLID_TEXEL`].
const SOLID_SIDE: usize = 2;
/// Small glyphs are drawn at this many positions within a pixel, which keeps their spacing even.
pub(super) const SUBPIXELS: u8 = 3;

/// Where a glyph is in the atlas, and where its top left corner goes relative to the pen.
#[derive(Clone, Copy)]
pub(super) struct GlyphSprite {
    pub texels: Rect,
    pub offset_px: Vec2,
}

impl GlyphSprite {
    pub fn has_colors(self) -> bool {
        self.texels.min.x >= COLOR_COLUMNS_FROM
    }
}

pub(super) struct GlyphAtlas {
    pub coverage: AtlasSheet,
    /// RGBA, premultiplied by alpha.
    pub colors: AtlasSheet,
    /// Keyed by glyph, pixels to the em, and subpixel position. A space has no sprite.
    sprites: HashMap<(Glyph, u16, u8), Option<GlyphSprite>>,
    /// The texels of square pictures, by their key and side.
    pictures: HashMap<(u64, usize), Option<Rect>>,
}

/// The texels of one square texture.
pub(super) struct AtlasSheet {
    side: usize,
    bytes_per_texel: usize,
    /// The rows that are in use so far.
    texels: Vec<u8>,
    /// The rows of the shelf that is being filled. `column` is its first free column.
    shelf: Range<usize>,
    column: usize,
    changed_rows: Option<Range<usize>>,
    full: bool,
}

impl GlyphAtlas {
    pub fn new() -> Self {
        let mut coverage = AtlasSheet::new(ATLAS_SIZE, 1);
        coverage.allocate(SOLID_SIDE, SOLID_SIDE);
        (0..SOLID_SIDE).for_each(|row| coverage.texels[row * ATLAS_SIZE..][..SOLID_SIDE].fill(u8::MAX));
        Self {
            coverage,
            colors: AtlasSheet::new(COLOR_ATLAS_SIZE, 4),
            sprites: HashMap::new(),
            pictures: HashMap::new(),
        }
    }

    /// Empties the atlas if the last frame ran out of room, which resizing the window soon causes.
    pub fn clear_if_full(&mut self) {
        if self.coverage.full || self.colors.full {
            *self = Self::new();
        }
    }

    pub fn sprite(&mut self, fonts: &Fonts, glyph: Glyph, em_px: u16, subpixel: u8) -> Option<GlyphSprite> {
        let key = (glyph, em_px, subpixel);
        if let Some(&sprite) = self.sprites.get(&key) {
            return sprite;
        }
        let sprite = match fonts.has_colors(glyph) {
            // One picture serves every position within a pixel.
            true if subpixel > 0 => self.sprite(fonts, glyph, em_px, 0),
            true => self.add_picture(fonts, glyph, em_px),
            false => self.rasterise(fonts, glyph, em_px, subpixel),
        };
        self.sprites.insert(key, sprite);
        sprite
    }

    fn rasterise(&mut self, fonts: &Fonts, glyph: Glyph, em_px: u16, subpixel: u8) -> Option<GlyphSprite> {
        let outline = fonts.outline(glyph, f32::from(em_px), f32::from(subpixel) / f32::from(SUBPIXELS))?;
        let bounds = outline.bounds_px;
        let (left, top) = self.coverage.allocate(bounds.size().x as usize, bounds.size().y as usize)?;
        outline.rasterise(|x, y, covered| {
            // Blending in sRGB thins light text on a dark background; the exponent restores its weight.
            self.coverage.texels[(top + y as usize) * ATLAS_SIZE + left + x as usize] =
                (covered.min(1.0).powf(0.85) * 255.0) as u8;
        });
        let texels = Rect::new(Vec2::new(left as f32, top as f32), bounds.size());
        Some(GlyphSprite { texels, offset_px: bounds.min })
    }

    fn add_picture(&mut self, fonts: &Fonts, glyph: Glyph, em_px: u16) -> Option<GlyphSprite> {
        let image = fonts.color_image(glyph, f32::from(em_px))?;
        let texels = self.add_colors(image.size_px.x as usize, image.size_px.y as usize, &image.pixels)?;
        Some(GlyphSprite { texels, offset_px: image.offset_px })
    }

    /// The texels of the square picture with this key, which `render` makes unless the atlas has it.
    pub fn picture(&mut self, key: u64, side: usize, render: impl FnOnce(usize) -> Vec<[u8; 4]>) -> Option<Rect> {
        if let Some(&texels) = self.pictures.get(&(key, side)) {
            return texels;
        }
        let texels = self.add_colors(side, side, render(side).as_flattened());
        self.pictures.insert((key, side), texels);
        texels
    }

    fn add_colors(&mut self, width: usize, height: usize, pixels: &[u8]) -> Option<Rect> {
        let (left, top) = self.colors.allocate(width, height)?;
        for (row, pixels) in (top..).zip(pixels.chunks_exact(4 * width)) {
            self.colors.texels[4 * (row * COLOR_ATLAS_SIZE + left)..][..pixels.len()].copy_from_slice(pixels);
        }
        Some(Rect::new(Vec2::new(COLOR_COLUMNS_FROM + left as f32, top as f32), Vec2::new(width as f32, height as f32)))
    }
}

impl AtlasSheet {
    fn new(side: usize, bytes_per_texel: usize) -> Self {
        Self { side, bytes_per_texel, texels: Vec::new(), shelf: 0..0, column: 0, changed_rows: None, full: false }
    }

    /// The rows that have changed since the last call, and their texels.
    pub fn take_changes(&mut self) -> Option<(Range<usize>, &[u8])> {
        let (rows, row_bytes) = (self.changed_rows.take()?, self.side * self.bytes_per_texel);
        Some((rows.clone(), &self.texels[rows.start * row_bytes..rows.end * row_bytes]))
    }

    /// Reserves a rectangle, with a blank texel between neighbours. Returns its left column and top row.
    fn allocate(&mut self, width: usize, height: usize) -> Option<(usize, usize)> {
        if width.max(height) > self.side / 2 {
            return None;
        }
        if self.column + width > self.side {
            (self.shelf, self.column) = (self.shelf.end + 1..self.shelf.end + 1, 0);
        }
        let (left, top) = (self.column, self.shelf.start);
        if top + height > self.side {
            self.full = true;
            return None;
        }
        self.column += width + 1;
        self.shelf.end = self.shelf.end.max(top + height);
        // The blank row under the shelf is written too, since the texture may hold anything there.
        let end = (self.shelf.end + 1).min(self.side);
        self.texels.resize(end * self.side * self.bytes_per_texel, 0);
        self.changed_rows = Some(self.changed_rows.take().map_or(top, |changed| changed.start)..end);
        Some((left, top))
    }
}

#[cfg(test)]
mod tests {
    use super::super::FontWeight;
    use super::*;

    #[test]
    fn a_full_atlas_recovers_by_the_next_frame() {
        let (mut atlas, mut fonts) = (GlyphAtlas::new(), Fonts::new());
        let (glyph, _) = fonts.glyph('W', FontWeight::Bold);
        let refused = (300..400).find(|&em_px| atlas.sprite(&fonts, glyph, em_px, 0).is_none()).expect("it fills up");
        atlas.clear_if_full();
        assert!(atlas.sprite(&fonts, glyph, refused, 0).is_some());
    }
}
