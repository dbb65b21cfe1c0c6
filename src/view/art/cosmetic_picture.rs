//! Small pictures of cosmetics, for the locker and the results.

use glam::Vec2;

use super::diver_portrait::{DiverPortrait, DiverShot};
use super::player_colors::Livery;
use super::wardrobe::{Cosmetic, CosmeticKind, Dress, TrailForm};
use super::Art;
use crate::game::components::PlayerId;
use crate::game::content::Content;
use crate::view::paint::palette::{ABYSS, MIST};
use crate::view::paint::{Color, Fill, Painter, Rect};

/// Paints a cosmetic, or with `None` the standard one of its kind, in a square of `side` dp. `seconds` moves a trail.
pub fn paint_cosmetic(
    (kind, cosmetic): (CosmeticKind, Option<&Cosmetic>),
    middle: Vec2,
    side: f32,
    seconds: f32,
    (art, content): (&Art, &Content),
    painter: &mut Painter,
) {
    let dress = Dress::from_iter(cosmetic);
    match (kind, dress.trail) {
        (CosmeticKind::Trail, Some(trail)) => {
            paint_trail(trail, Rect::around(middle, Vec2::splat(side)), seconds, painter)
        }
        (CosmeticKind::Trail, None) => {
            let corner = Vec2::new(0.17, -0.17) * side;
            painter.ring(middle, corner.length(), 2.0, MIST.fade(0.7));
            painter.line(middle - corner, middle + corner, 2.0, MIST.fade(0.7));
        }
        (CosmeticKind::Suit, _) => {
            let (cloth, disc) = (to_color(dress.cloth()), Rect::around(middle, Vec2::splat(side)));
            painter.disc(middle, side * 0.46, Fill::vertical(disc, cloth, cloth.mix(ABYSS, 0.5)));
            DiverPortrait { dress, livery: None, shot: DiverShot::Suit }.paint(
                middle,
                side * 1.05,
                &art.models,
                content,
                painter,
            );
        }
        (CosmeticKind::Helmet, _) => {
            let (livery, shot) = (Some(Livery::Player(PlayerId(0))), DiverShot::Helmet);
            DiverPortrait { dress, livery, shot }.paint(middle, side, &art.models, content, painter);
        }
    }
}

/// Paints a trail that streams from the top right of `area` to its bottom left.
pub fn paint_trail((form, colors): (TrailForm, &[[u8; 3]]), area: Rect, seconds: f32, painter: &mut Painter) {
    const PIECES: usize = 14;
    let (unit, seconds) = (area.size().min_element(), seconds * painter.accessibility.motion_scale());
    let color = |index: usize| to_color(colors[index % colors.len()]);
    let place =
        |along: f32, aside: f32| area.at(0.88 - 0.76 * along, 0.2 + 0.6 * along) + Vec2::new(0.6, 0.8) * aside * unit;
    for piece in 0..PIECES {
        let (share, number) = (piece as f32 / PIECES as f32, piece as f32);
        if matches!(form, TrailForm::Ribbons | TrailForm::Lightning) {
            for side in [-1.0, 1.0] {
                let point = |number: f32| {
                    let wave = (number * 0.5 - seconds * 4.0 + side).sin() * 0.07;
                    let jag = (number * 2.4 + side * 5.0 + (seconds * 3.0).floor() * 1.7).sin() * 0.08;
                    place(number / PIECES as f32, side * 0.1 + if form == TrailForm::Ribbons { wave } else { jag })
                };
                let width = unit * if form == TrailForm::Ribbons { 0.13 * (1.0 - 0.7 * share) } else { 0.04 };
                let (ends, ink) = ([point(number), point(number + 1.0)], color(piece * colors.len() / PIECES));
                painter.line(ends[0], ends[1], width, ink);
                painter.disc(ends[0], width / 2.0, ink);
            }
            continue;
        }
        // The golden ratio scatters the pieces evenly, with no pattern to see.
        let along = (share + seconds * 0.3).fract();
        let at = place(along, ((number * 0.618).fract() - 0.5) * (0.25 + 0.35 * along));
        let (size, ink) =
            (unit * 0.13 * (1.0 - 0.6 * along), color(piece).fade((along * 10.0).min((1.0 - along) * 5.0).min(1.0)));
        let diamond = |long: Vec2, wide: f32| [at + long, at + long.perp() * wide, at - long, at - long.perp() * wide];
        match form {
            TrailForm::Stars => {
                [Vec2::X, Vec2::Y].into_iter().for_each(|way| painter.polygon(&diamond(way * size * 1.2, 0.28), ink))
            }
            TrailForm::Flakes => {
                painter.polygon(&diamond(Vec2::from_angle(number * 2.0 + seconds * 2.0) * size, 0.6), ink)
            }
            TrailForm::Sparks => {
                painter.polygon(&diamond(Vec2::from_angle(number.sin() * 0.5 - 0.7) * size * 1.5, 0.18), ink)
            }
            _ => {
                painter.disc(at, size * 0.9, ink.fade(0.25));
                painter.disc(at, size * 0.42, ink);
            }
        }
    }
}

fn to_color([red, green, blue]: [u8; 3]) -> Color {
    Color::hex(u32::from_be_bytes([0, red, green, blue]))
}
