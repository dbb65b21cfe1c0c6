//! The locker's tiles and cards: a cosmetic, and a challenge with its progress and its reward.

use glam::Vec2;

use crate::app::assets::AssetLibrary;
use crate::app::challenges::{Achievements, ChallengeProgress};
use crate::app::widgets::{Icon, Ui, BODY, SMALL};
use crate::game::messages::FeatKind;
use crate::view::art::cosmetic_picture::paint_cosmetic;
use crate::view::art::wardrobe::{Cosmetic, CosmeticKind};
use crate::view::paint::palette::{ABYSS, AMBER, CORAL, FOAM, LAGOON, MIST, NAVY, OCEAN};
use crate::view::paint::{Align, Fill, Rect};
use crate::view::strings::Strings;

/// The marks on a cosmetic's tile.
#[derive(Clone, Copy)]
pub struct TileLook<'a> {
    pub is_worn: bool,
    /// Whether it is on the diver, worn or not.
    pub is_shown: bool,
    pub is_new: bool,
    /// The challenge that has yet to unlock it.
    pub lock: Option<ChallengeProgress<'a>>,
}

/// The height of a challenge's card, in dp.
pub fn challenge_height(ui: &Ui) -> f32 {
    if ui.is_compact() {
        92.0
    } else {
        104.0
    }
}

/// A cosmetic's tile; with `None`, that of the standard one. Returns whether it was activated.
pub fn tile(
    ui: &mut Ui,
    area: Rect,
    item: (CosmeticKind, Option<&Cosmetic>),
    look: TileLook,
    library: &AssetLibrary,
) -> bool {
    let is_activated = ui.card("cosmetic", area);
    if !ui.is_in_view(area) {
        return is_activated;
    }
    let (shown, face) = (ui.ease_value("shown", f32::from(look.is_shown)), area.grow(-2.0));
    let light = if look.lock.is_some() { ABYSS.fade(0.55) } else { LAGOON.mix(AMBER, shown).fade(0.34) };
    ui.painter.rounded(face, 10.0, Fill::vertical(face, light, light.fade(0.25)));
    let seconds = ui.screen_seconds();
    paint_cosmetic(
        item,
        area.center() - Vec2::Y * 2.0,
        area.size().min_element() - 8.0,
        seconds,
        (&library.art, &library.content),
        &mut ui.painter,
    );
    ui.painter.outline(area.grow(-2.0), 10.0, 2.0, FOAM.fade(shown * 0.9));
    if let Some(progress) = look.lock {
        let mark = area.at(1.0, 0.0) + Vec2::new(-10.0, 10.0);
        ui.painter.disc(mark, 8.5, ABYSS.fade(0.8));
        Icon::Lock.paint(mark, 10.0, MIST, &mut ui.painter);
        paint_bar(ui, area.inset(9.0, 6.0).cut_bottom(3.0), [0.0, progress.fraction()]);
    } else if look.is_worn {
        ui.corner_tick(area);
    } else if look.is_new {
        paint_new_mark(ui, area.at(1.0, 0.0) + Vec2::new(-8.0, 8.0));
    }
    is_activated
}

/// The card under a shelf: a cosmetic's name, and the challenge that unlocks it.
pub fn paint_details(
    ui: &mut Ui,
    area: Rect,
    item: (CosmeticKind, Option<&Cosmetic>),
    achievements: &Achievements,
    library: &AssetLibrary,
) {
    ui.painter.rounded(area, 12.0, ABYSS.fade(0.4));
    match (item, item.1.and_then(|cosmetic| achievements.source(cosmetic))) {
        (_, Some(progress)) => paint_challenge(ui, area.inset(0.0, 4.0), progress, library),
        ((kind, cosmetic), None) => {
            let mut lines = paint_medallion(ui, area.inset(0.0, 4.0), item, true, library).inset(0.0, 8.0);
            let standard = if kind == CosmeticKind::Trail { "locker-no-trail" } else { "locker-standard" };
            let title = cosmetic.map_or_else(|| ui.strings.get(standard), |cosmetic| ui.strings.title(&cosmetic.name));
            ui.painter.label(&title, lines.cut_top(24.0), BODY.bold());
            ui.painter.paragraph(&ui.strings.get("locker-about"), lines, SMALL.size(13.0));
        }
    }
}

/// A challenge's name, how it is done, its progress and its reward.
pub fn paint_challenge(ui: &mut Ui, area: Rect, progress: ChallengeProgress, library: &AssetLibrary) {
    let (challenge, scale) = (progress.challenge, if ui.is_compact() { 1.0 } else { 1.15_f32 });
    let Some(reward) = library.art.wardrobe.named(&challenge.reward) else { return };
    let mut lines =
        paint_medallion(ui, area, (reward.kind(), Some(reward)), progress.is_done(), library).inset(0.0, 6.0);
    let (mut first, mut last) = (lines.cut_top(20.0 * scale), lines.cut_bottom(17.0 * scale));
    let small = SMALL.size((12.0 * scale).round());
    let color = if progress.is_done() { LAGOON } else { FOAM };
    let width =
        ui.painter.label(&count_text(progress, &ui.strings), first, small.bold().color(color).align(Align::Right));
    first.cut_right(width + 8.0);
    ui.painter.label(&ui.strings.title(&challenge.name), first, BODY.size((15.0 * scale).round()).bold());
    ui.painter.paragraph(&ui.strings.description(&challenge.name), lines, small);
    let bar = last.cut_right(last.size().x * 0.36);
    ui.painter.label(&ui.strings.title(&reward.name), last, small.bold().color(AMBER));
    paint_bar(ui, Rect::around(bar.center(), bar.size().with_y(5.0)), [0.0, progress.fraction()]);
}

/// Paints a cosmetic in a disc at the left of `area`, ringed in gold if it `is_unlocked`. Returns the room beside it.
pub fn paint_medallion(
    ui: &mut Ui,
    mut area: Rect,
    item: (CosmeticKind, Option<&Cosmetic>),
    is_unlocked: bool,
    library: &AssetLibrary,
) -> Rect {
    let radius = (area.size().y * 0.5 - 5.0).min(if ui.is_compact() { 27.0 } else { 38.0 });
    let middle = area.cut_left(2.0 * radius + 14.0).center();
    let disc = Rect::around(middle, Vec2::splat(2.0 * radius));
    ui.painter.disc(middle, radius, Fill::vertical(disc, OCEAN.mix(LAGOON, 0.3), OCEAN.mix(ABYSS, 0.5)));
    ui.painter.ring(middle, radius, 1.5, if is_unlocked { AMBER } else { MIST.fade(0.35) });
    let seconds = ui.screen_seconds();
    paint_cosmetic(item, middle, radius * 1.6, seconds, (&library.art, &library.content), &mut ui.painter);
    area.cut_right(10.0);
    area
}

/// A bar that is full up to the second fraction, and dull up to the first.
pub fn paint_bar(ui: &mut Ui, area: Rect, [old, new]: [f32; 2]) {
    let Vec2 { x: width, y: height } = area.size();
    let part = |fraction: f32| Rect::new(area.min, Vec2::new((width * fraction).max(height), height));
    ui.painter.rounded(area, height / 2.0, NAVY.mix(MIST, 0.25));
    if new > 0.0 {
        ui.painter.rounded(part(new), height / 2.0, Fill::horizontal(part(new), CORAL.mix(AMBER, old.ceil()), AMBER));
    }
    if old > 0.0 {
        ui.painter.rounded(part(old), height / 2.0, MIST.mix(OCEAN, 0.4));
    }
}

/// The dot on something that the player has not seen.
pub fn paint_new_mark(ui: &mut Ui, middle: Vec2) {
    let pulse = (ui.screen_seconds() * 4.0).sin() * ui.painter.accessibility.motion_scale();
    ui.painter.disc(middle, 8.0 + 1.5 * pulse, CORAL.fade(0.35));
    ui.painter.disc(middle, 5.0, CORAL.mix(AMBER, 0.3));
}

/// How far a challenge has got, in its own unit.
pub fn count_text(progress: ChallengeProgress, strings: &Strings) -> String {
    let key = match progress.challenge.feat {
        _ if progress.is_done() => return strings.get("challenge-done"),
        FeatKind::Hidden => "challenge-seconds",
        FeatKind::AmbushRange => "challenge-metres",
        _ => "challenge-count",
    };
    strings.format(key, &[("count", progress.count.into()), ("goal", progress.challenge.goal.into())])
}
