//! Validation and comparison of players' names, wherever one comes from: a keyboard, a save or a packet.

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

/// The most characters in a name, counted as a reader would: an accented letter or a flag is one.
pub const MAX_GRAPHEMES: usize = 16;
/// The most bytes of UTF-8 in a name, which bounds it in a packet.
pub const MAX_BYTES: usize = 64;

/// Makes any text a valid name, or an empty string if nothing is left of it.
///
/// The result is in normal form C, has single spaces between words and none around them, holds no
/// control characters, and is cut between graphemes to fit. Cleaning it again changes nothing.
pub fn clean(typed: &str) -> String {
    let visible: String = typed.chars().filter(|&next| next.is_whitespace() || !is_hidden(next)).nfc().collect();
    let spaced = visible.split_whitespace().collect::<Vec<_>>().join(" ");
    let ends = spaced.grapheme_indices(true).map(|(start, grapheme)| start + grapheme.len());
    let end = ends.take(MAX_GRAPHEMES).take_while(|&end| end <= MAX_BYTES).last().unwrap_or(0);
    spaced[..end].trim_end().to_owned()
}

/// Whether `typed` is short enough that [`clean`] would cut nothing from its end.
pub fn fits(typed: &str) -> bool {
    let composed: String = typed.nfc().collect();
    composed.len() <= MAX_BYTES && composed.graphemes(true).count() <= MAX_GRAPHEMES
}

/// Whether two names count as the same, regardless of case, spacing and Unicode normal form.
pub fn same(first: &str, second: &str) -> bool {
    clean(first).chars().canonical_caseless_match(clean(second).chars())
}

/// Whether `character` is a control, or an invisible mark that would reverse nearby text or make two names look alike.
/// Joiners are allowed, because emoji and Persian need them.
fn is_hidden(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
        || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use proptest::proptest;

    use super::*;

    #[test]
    fn names_in_any_script_stay_intact() {
        for name in ["Zoë", "Водолаз", "深海潜水员", "Ann 🐠", "👩‍👩‍👧"] {
            assert_eq!(clean(name), name);
        }
    }

    #[test]
    fn spaces_controls_and_loose_accents_are_tidied() {
        assert_eq!(clean("  Zoe\u{308}\t\n the\u{0}\u{202e} 2nd "), "Zoë the 2nd");
        assert_eq!(clean(" \u{200b}\u{7} "), "");
    }

    #[test]
    fn long_names_are_cut_between_graphemes() {
        assert_eq!(clean(&"я".repeat(40)), "я".repeat(16));
        assert_eq!(clean(&"👩‍👩‍👧".repeat(5)), "👩‍👩‍👧".repeat(3));
    }

    #[test]
    fn case_spacing_and_normal_form_do_not_tell_names_apart() {
        assert!(same("Zoë", " ZOE\u{308} "));
        assert!(same("Straße", "STRASSE"));
        assert!(!same("Zoë", "Zoe"));
    }

    proptest! {
        #[test]
        fn a_clean_name_fits_and_stays_as_it_is(typed in "(\\PC|[ \t\u{0}\u{301}\u{200b}\u{200d}e]){0,40}") {
            let name = clean(&typed);
            assert!(fits(&name));
            assert_eq!(clean(&name), name);
        }
    }
}
