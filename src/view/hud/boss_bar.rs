//! The boss's health bar, with a notch where each new phase begins, under a word on what to shoot.

use super::input::HudInput;
use super::layout::centred;
use super::style::{DANGER, SMALL};
use crate::game::components::{Cloak, Hull, Phases, Stance};
use crate::view::paint::palette::{ABYSS, DUSK, FOAM};
use crate::view::paint::{Align, Painter, Rect};

/// Paints the bar if a boss is alive, and cuts its height from the top of `room`.
pub fn paint(input: &HudInput, room: &mut Rect, painter: &mut Painter) -> Option<()> {
    let (content, entities) = (input.frame.content, &input.frame.snapshot.entities);
    let mut living = entities.iter().filter(|entity| entity.health > 0.0);
    let (boss, phases) = living.find_map(|entity| Some((entity, content.component_of::<Phases>(entity.blueprint)?)))?;
    let panel = centred(room.cut_row(48.0, 6.0), 380.0, painter);
    painter.rounded(panel, 10.0, DUSK.fade(0.58));
    let mut area = panel.inset(12.0, 9.0);
    let bar = area.cut_bottom(8.0);
    let arguments = [("name", input.blueprint_title(boss.blueprint).into()), ("phase", boss.phase.into())];
    let has_phased_hull = |hull: &Hull| hull.parts.iter().any(|part| part.phase.is_some());
    let caption = match content.component_of::<Cloak>(boss.blueprint) {
        Some(_) if boss.stance == Stance::Hurt => input.strings.format("hud-boss-exposed", &arguments),
        Some(_) => input.strings.format("hud-boss-hidden", &arguments),
        None if content.component_of(boss.blueprint).is_some_and(has_phased_hull) => {
            input.strings.format("hud-boss", &arguments)
        }
        None => input.blueprint_title(boss.blueprint),
    };
    painter.label(&caption.to_uppercase(), area.cut_top(14.0), SMALL.align(Align::Center));
    painter.rounded(bar, 3.0, ABYSS.fade(0.6));
    painter.rounded({ bar }.cut_left(bar.size().x * boss.health), 3.0, DANGER);
    for share in phases.below {
        painter.line(bar.at(share, 0.0), bar.at(share, 1.0), 2.0, FOAM);
    }
    Some(())
}
