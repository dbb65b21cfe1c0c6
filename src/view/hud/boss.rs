//! A boss's health, with a notch where each new phase begins.

use super::{centred, Readings, DANGER, SMALL};
use crate::game::machines::Phases;
use crate::view::paint::palette::{ABYSS, DUSK, FOAM};
use crate::view::paint::{Align, Painter, Rect};

/// Takes its room from the top of `room`.
pub fn paint(readings: &Readings, room: &mut Rect, painter: &mut Painter) -> Option<()> {
    let (content, figures) = (readings.moment.content, &readings.moment.snapshot.figures);
    let mut living = figures.iter().filter(|figure| figure.health > 0.0);
    let (boss, phases) = living.find_map(|figure| Some((figure, content.component_of::<Phases>(figure.blueprint)?)))?;
    let panel = centred(room.cut_row(48.0, 6.0), 380.0, painter);
    painter.rounded(panel, 10.0, DUSK.fade(0.58));
    let mut area = panel.inset(12.0, 9.0);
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
