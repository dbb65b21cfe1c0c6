//! A boss's health, with a notch where each new phase begins.

use glam::Vec2;

use super::{corners, is_low, Readings, DANGER, SMALL};
use crate::game::machines::Phases;
use crate::view::paint::palette::{ABYSS, DUSK, FOAM};
use crate::view::paint::{Align, Painter, Rect};

pub fn paint(readings: &Readings, painter: &mut Painter) -> Option<()> {
    let (content, figures) = (readings.moment.content, &readings.moment.snapshot.figures);
    let mut living = figures.iter().filter(|figure| figure.health > 0.0);
    let (boss, phases) =
        living.find_map(|figure| Some((figure, content.blueprints.get(figure.blueprint)?.get::<Phases>()?)))?;
    // Between the top panels, of which the left one is the wider.
    let (top, aside) = (corners(painter), if is_low(painter) { 58.0 } else { 0.0 });
    let panel =
        Rect::around(top.at(0.5, 0.0) + Vec2::new(aside, 24.0), Vec2::new((top.size().x - 370.0).min(380.0), 40.0));
    painter.rounded(panel, 10.0, DUSK.fade(0.58));
    let mut area = panel.inset(12.0, 7.0);
    let bar = area.cut_bottom(8.0);
    let words = [("name", readings.title_of(boss.blueprint).into()), ("phase", boss.phase.into())];
    painter.label(
        &readings.strings.with("hud-boss", &words).to_uppercase(),
        area.cut_top(14.0),
        SMALL.align(Align::Center),
    );
    painter.rounded(bar, 3.0, ABYSS.fade(0.6));
    painter.rounded({ bar }.cut_left(bar.size().x * boss.health), 3.0, DANGER);
    phases.below.into_iter().for_each(|share| painter.line(bar.at(share, 0.0), bar.at(share, 1.0), 2.0, FOAM));
    Some(())
}
