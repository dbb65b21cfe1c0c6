//! The game's logo: a wordmark and an emblem, built from polygons so that they are sharp at any size.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::app::widgets::{Ui, BODY};
use crate::view::paint::palette::{ABYSS, AMBER, CORAL, FOAM, LAGOON};
use crate::view::paint::{Fill, Painter, Rect};

/// The width of the title block, as a multiple of its height.
pub const ASPECT: f32 = 2.0;

// Letters are drawn on a grid 5 wide and 7 tall, with y down.
const HEIGHT: f32 = 7.0;
const LETTER_GAP: f32 = 0.75;
/// How far right the top of a letter leans, for each unit of height.
const SLANT: f32 = 0.18;

/// A convex piece of a letter. Pieces overlap, so that no seam shows between them.
type LetterPiece = &'static [(f32, f32)];

const STEM: LetterPiece = &[(0.0, 0.0), (1.6, 0.0), (1.6, 7.0), (0.0, 7.0)];
const FIN_TOP: LetterPiece = &[(0.0, 0.0), (5.0, 0.0), (4.3, 1.5), (0.0, 1.5)];
const FIN_MIDDLE: LetterPiece = &[(0.0, 2.8), (4.1, 2.8), (3.45, 4.2), (0.0, 4.2)];
const FOOT: LetterPiece = &[(0.0, 5.5), (4.6, 5.5), (4.6, 7.0), (0.0, 7.0)];
const ARCH: LetterPiece = &[(1.1, 0.0), (3.9, 0.0), (5.0, 1.1), (5.0, 1.5), (0.0, 1.5), (0.0, 1.1)];
const BOWL: LetterPiece = &[(0.0, 5.5), (5.0, 5.5), (5.0, 5.9), (3.9, 7.0), (1.1, 7.0), (0.0, 5.9)];

const S: &[LetterPiece] = &[
    &[(1.1, 0.0), (5.0, 0.0), (4.3, 1.5), (0.0, 1.5), (0.0, 1.1)],
    &[(0.0, 1.1), (1.6, 1.1), (1.6, 3.1), (0.0, 3.1)],
    &[(0.0, 2.75), (3.9, 2.75), (5.0, 3.85), (5.0, 4.25), (1.1, 4.25), (0.0, 3.15)],
    &[(3.4, 3.9), (5.0, 3.9), (5.0, 5.9), (3.4, 5.9)],
    &[(0.7, 5.5), (5.0, 5.5), (5.0, 5.9), (3.9, 7.0), (0.0, 7.0)],
];
const H: &[LetterPiece] =
    &[STEM, &[(3.4, 0.0), (5.0, 0.0), (5.0, 7.0), (3.4, 7.0)], &[(1.0, 2.75), (4.0, 2.75), (4.0, 4.25), (1.0, 4.25)]];
const O: &[LetterPiece] =
    &[ARCH, BOWL, &[(0.0, 1.1), (1.6, 1.1), (1.6, 5.9), (0.0, 5.9)], &[(3.4, 1.1), (5.0, 1.1), (5.0, 5.9), (3.4, 5.9)]];
const A: &[LetterPiece] = &[
    ARCH,
    &[(0.0, 1.1), (1.6, 1.1), (1.6, 7.0), (0.0, 7.0)],
    &[(3.4, 1.1), (5.0, 1.1), (5.0, 7.0), (3.4, 7.0)],
    &[(1.0, 3.5), (4.0, 3.5), (4.0, 4.9), (1.0, 4.9)],
];
const L: &[LetterPiece] = &[STEM, &[(0.0, 5.5), (4.4, 5.5), (3.7, 7.0), (0.0, 7.0)]];
const F: &[LetterPiece] = &[STEM, FIN_TOP, FIN_MIDDLE];
const I: &[LetterPiece] = &[STEM];
const R: &[LetterPiece] = &[
    STEM,
    &[(0.0, 0.0), (3.9, 0.0), (5.0, 1.1), (5.0, 1.5), (0.0, 1.5)],
    &[(3.4, 1.1), (5.0, 1.1), (5.0, 3.4), (3.4, 3.4)],
    &[(0.0, 3.0), (5.0, 3.0), (5.0, 3.4), (3.9, 4.5), (0.0, 4.5)],
    &[(2.0, 4.0), (3.7, 4.0), (5.1, 7.0), (3.3, 7.0)],
];
const E: &[LetterPiece] = &[STEM, FIN_TOP, FIN_MIDDLE, FOOT];

const SHOAL: &[&[LetterPiece]] = &[S, H, O, A, L];
const FIRE: &[&[LetterPiece]] = &[F, I, R, E];

/// Paints the emblem over the wordmark and the tagline, filling `area`, whose aspect ratio is [`ASPECT`].
pub fn title(ui: &mut Ui, mut area: Rect) {
    let height = area.size().y;
    let tagline = area.cut_bottom(height * 0.22);
    let letters = area.cut_bottom(area.size().x * HEIGHT / (width(SHOAL) + width(FIRE) + SLANT * HEIGHT - LETTER_GAP));
    let radius = height * 0.205;
    let seconds = ui.screen_seconds();
    emblem(&mut ui.painter, area.min + radius, radius, seconds);

    let (unit, corner) = (letters.size().y / HEIGHT, letters.at(0.0, 1.0));
    let second = corner + Vec2::X * width(SHOAL) * unit;
    // Overlapping pieces would show through one another in a translucent shadow.
    let (drop, shadow) = (Vec2::new(0.15, 0.4) * unit, Fill::from(ABYSS));
    word(&mut ui.painter, SHOAL, corner + drop, unit, shadow);
    word(&mut ui.painter, FIRE, second + drop, unit, shadow);
    word(&mut ui.painter, SHOAL, corner, unit, Fill::vertical(letters, FOAM, FOAM.mix(LAGOON, 0.35)));
    word(&mut ui.painter, FIRE, second, unit, Fill::vertical(letters, AMBER, CORAL));
    ui.label("game-tagline", tagline, BODY.size((height * 0.095).min(17.0)).shadow());
}

/// Paints the emblem: a school that circles one bright fish, like the ring of a gunsight.
pub fn emblem(painter: &mut Painter, center: Vec2, radius: f32, seconds: f32) {
    let seconds = seconds * painter.accessibility.motion_scale();
    // For each ring: its radius, its number of fish, and their speed in radians a second.
    for (reach, count, speed) in [(0.92, 9, 0.22), (0.64, 6, 0.34)] {
        for index in 0..count {
            let outward = Vec2::from_angle(seconds * speed + TAU * index as f32 / count as f32);
            let color = FOAM.mix(LAGOON, 0.3 + 0.3 * outward.y + (0.92 - reach));
            fish(painter, center + outward * radius * reach, outward.perp() * radius * 0.22, color.into());
        }
    }
    let ahead = Vec2::from_angle(-0.3 + 0.08 * seconds.sin()) * radius * 0.4;
    fish(painter, center, ahead, Fill::gradient((center - ahead, CORAL), (center + ahead, AMBER)));
}

/// Paints one fish. `ahead` is the vector from its centre to its nose.
fn fish(painter: &mut Painter, center: Vec2, ahead: Vec2, fill: Fill) {
    const FLANK: [(f32, f32); 9] = [
        (1.0, 0.0),
        (0.72, 0.24),
        (0.3, 0.36),
        (-0.15, 0.29),
        (-0.62, 0.06),
        (-0.62, -0.06),
        (-0.15, -0.29),
        (0.3, -0.36),
        (0.72, -0.24),
    ];
    const TAIL: [(f32, f32); 3] = [(-0.45, 0.0), (-1.0, 0.36), (-1.0, -0.36)];
    let place = |point| center + ahead.rotate(Vec2::from(point));
    painter.polygon(&FLANK.map(place), fill);
    painter.polygon(&TAIL.map(place), fill);
}

/// Paints a word. `corner` is the bottom left of the first letter, and `unit` the size of a grid cell in dp.
fn word(painter: &mut Painter, letters: &[&[LetterPiece]], mut corner: Vec2, unit: f32, fill: Fill) {
    for letter in letters {
        for piece in *letter {
            let place = |&(x, y): &(f32, f32)| corner + Vec2::new(x + SLANT * (HEIGHT - y), y - HEIGHT) * unit;
            painter.polygon(&piece.iter().map(place).collect::<Vec<_>>(), fill);
        }
        corner.x += width(&[letter]) * unit;
    }
}

/// The width of `letters` in grid cells, with the gap after each letter.
fn width(letters: &[&[LetterPiece]]) -> f32 {
    letters
        .iter()
        .map(|letter| letter.iter().copied().flatten().map(|&(x, _)| x).fold(0.0, f32::max) + LETTER_GAP)
        .sum()
}
