//! Paints a QR code, with a whole number of pixels to each module so that a camera sees even, sharp squares.

use glam::Vec2;
use qrcodegen::{QrCode, QrCodeEcc};

use super::palette::ABYSS;
use super::{Color, Painter, Rect};

/// The least white margin, in modules.
const QUIET_ZONE: i32 = 3;

/// The code of the last text that it painted. Encoding takes too long for every frame.
#[derive(Default)]
pub struct QrImage {
    text: String,
    code: Option<QrCode>,
}

impl QrImage {
    /// Fills `area`, which should be square, with a white card that holds the code of `text`.
    pub fn paint(&mut self, text: &str, area: Rect, painter: &mut Painter) {
        if self.text != text {
            // A screen is never stained or torn, and larger modules scan from further away.
            *self = Self { text: text.to_owned(), code: QrCode::encode_text(text, QrCodeEcc::Low).ok() };
        }
        let Some(code) = &self.code else { return };
        let (size, px_per_dp) = (code.size(), painter.px_per_dp());
        let module_px = (area.size().min_element() * px_per_dp / (size + 2 * QUIET_ZONE) as f32).floor().max(1.0);
        let corner_px = (area.center() * px_per_dp - module_px * size as f32 / 2.0).round();
        let at = |x: i32, y: i32| (corner_px + Vec2::new(x as f32, y as f32) * module_px) / px_per_dp;
        painter.rounded(area, 2.5 * module_px / px_per_dp, Color::hex(0xff_ff_ff));
        for (x, y) in (0..size * size).map(|index| (index % size, index / size)).filter(|&(x, y)| code.get_module(x, y))
        {
            painter.rect(Rect { min: at(x, y), max: at(x + 1, y + 1) }, ABYSS);
        }
    }
}
