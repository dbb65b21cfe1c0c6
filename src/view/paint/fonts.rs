//! Font fallback: finds a glyph for each character, in the game's own font or else in one of the system's.

use std::collections::HashMap;

use ab_glyph::{Font, FontArc, FontRef, FontVec, GlyphId, OutlinedGlyph, VariableFont};
use fontdb::{Database, FaceInfo, Style, ID};

/// Parts of the names of fonts whose Han characters have their Simplified Chinese forms.
const SIMPLIFIED_CHINESE: [&str; 4] = ["CJKsc", "SansSC", "PingFangSC", "YaHei"];

/// How heavy the strokes of text are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FontWeight {
    /// For sentences.
    Regular,
    /// For titles, buttons and numbers.
    Bold,
}

/// One shape in one of the loaded fonts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Glyph {
    face: usize,
    id: GlyphId,
}

impl Glyph {
    /// Whether this is the `.notdef` box, which stands in for a character that no font has.
    pub fn is_missing(self) -> bool {
        self.id.0 == 0
    }
}

pub(super) struct Fonts {
    /// The game's font in each [`FontWeight`], then whichever system fonts have been needed.
    faces: Vec<FontArc>,
    /// For each system font in use: its id, a weight that it was chosen for, and its index in `faces`.
    fallbacks: Vec<(ID, FontWeight, usize)>,
    cache: HashMap<(char, FontWeight), (Glyph, f32)>,
    /// Loaded on first use: listing the system's fonts is slow, and most players never need one.
    system: Option<Database>,
}

impl Fonts {
    pub fn new() -> Self {
        let at_weight = |weight| {
            let mut font = FontRef::try_from_slice(ttf_inter::REGULAR).expect("the built-in font is valid");
            font.set_variation(b"wght", weight);
            FontArc::new(font)
        };
        let faces = vec![at_weight(460.0), at_weight(720.0)];
        Self { faces, fallbacks: Vec::new(), cache: HashMap::new(), system: None }
    }

    /// The glyph for `character` and its advance in ems. If no font has it, the `.notdef` box.
    pub fn glyph(&mut self, character: char, weight: FontWeight) -> (Glyph, f32) {
        if let Some(&found) = self.cache.get(&(character, weight)) {
            return found;
        }
        let own = weight as usize;
        let fallbacks =
            self.fallbacks.iter().filter(|&&(_, chosen_for, _)| chosen_for == weight).map(|&(.., face)| face);
        let loaded = std::iter::once(own).chain(fallbacks).find(|&face| has_outline(&self.faces[face], character));
        let face = loaded.or_else(|| self.load_system_face(character, weight)).unwrap_or(own);
        let font = &self.faces[face];
        let id = font.glyph_id(character);
        let found = (Glyph { face, id }, font.h_advance_unscaled(id) / units_per_em(font));
        self.cache.insert((character, weight), found);
        found
    }

    /// A glyph's shape at `em_px` pixels to the em, with the pen `shift_px` right of the origin.
    pub fn outline(&self, glyph: Glyph, em_px: f32, shift_px: f32) -> Option<OutlinedGlyph> {
        let font = &self.faces[glyph.face];
        // ab_glyph scales by line height, which differs from font to font.
        let line_px = em_px * font.height_unscaled() / units_per_em(font);
        font.outline_glyph(glyph.id.with_scale_and_position(line_px, (shift_px, 0.0)))
    }

    fn load_system_face(&mut self, character: char, weight: FontWeight) -> Option<usize> {
        let system = self.system.get_or_insert_with(|| {
            let mut system = Database::new();
            system.load_system_fonts();
            // fontdb does not know where Android keeps its fonts.
            #[cfg(target_os = "android")]
            system.load_fonts_dir("/system/fonts");
            system
        });
        let mut candidates: Vec<&FaceInfo> = system.faces().collect();
        let wanted = if weight == FontWeight::Bold { 700 } else { 400 };
        candidates.sort_by_key(|face| {
            let name = &face.post_script_name;
            let simplified = SIMPLIFIED_CHINESE.iter().any(|part| name.contains(part));
            let sans = name.contains("Sans") || (simplified && !name.contains("Serif"));
            (face.style != Style::Normal, face.monospaced, !sans, !simplified, face.weight.0.abs_diff(wanted))
        });
        let has_glyph = |bytes: &[u8], index| {
            FontRef::try_from_slice_and_index(bytes, index).is_ok_and(|font| has_outline(&font, character))
        };
        let id =
            candidates.iter().map(|face| face.id).find(|&id| system.with_face_data(id, has_glyph) == Some(true))?;
        // A font is loaded only once even if it serves both weights, since a Chinese one takes 20 MB.
        let face = match self.fallbacks.iter().find(|&&(known, ..)| known == id) {
            Some(&(.., face)) => face,
            None => {
                let copy = |bytes: &[u8], index| FontVec::try_from_vec_and_index(bytes.to_vec(), index).ok();
                self.faces.push(FontArc::new(system.with_face_data(id, copy)??));
                self.faces.len() - 1
            }
        };
        self.fallbacks.push((id, weight, face));
        Some(face)
    }
}

/// Whether `font` can draw `character`. A colour emoji font lists characters for which it has images but no outline.
fn has_outline(font: &impl Font, character: char) -> bool {
    let id = font.glyph_id(character);
    id.0 != 0 && (character.is_whitespace() || font.outline(id).is_some())
}

fn units_per_em(font: &FontArc) -> f32 {
    font.units_per_em().unwrap_or(1000.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn latin_and_cyrillic_need_no_system_font() {
        let mut fonts = Fonts::new();
        for character in "Zoë ñ ¿ß Водолаз ї … • × °".chars() {
            fonts.glyph(character, FontWeight::Bold);
        }
        assert!(fonts.system.is_none());
    }

    #[test]
    fn bold_is_wider_than_regular() {
        let mut fonts = Fonts::new();
        assert!(fonts.glyph('m', FontWeight::Bold).1 > fonts.glyph('m', FontWeight::Regular).1);
    }
}
