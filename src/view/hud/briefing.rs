//! The briefing: a card that shows and names a wave's new machine or its boss, and says how to counter it.

use glam::Vec2;

use super::input::HudInput;
use super::layout::{banner_centre, centred, is_compact};
use super::obstruction::between_buttons;
use super::style::{paint_band, DANGER, SMALL};
use crate::engine::ecs::BlueprintId;
use crate::game::components::Phases;
use crate::game::messages::Event;
use crate::game::state::MatchPhase;
use crate::view::art::portrait::portrait;
use crate::view::draw::easing::ease;
use crate::view::paint::palette::{AMBER, DUSK, FOAM, LAGOON, OCEAN};
use crate::view::paint::{Fill, Painter, Rect, TextStyle};

/// The card waits this long for the "wave cleared" banner to go, and stays for [`STAY_SECONDS`] into its own wave. A
/// boss's card does not stay, since it would hide the boss's drop into the level.
const WAIT_SECONDS: f32 = 2.8;
const STAY_SECONDS: f32 = 3.0;

#[derive(Default)]
pub struct Briefing {
    /// The machine and its wave, kept while the card fades.
    subject: Option<(BlueprintId, u16)>,
    opacity: f32,
    /// The time left of [`WAIT_SECONDS`] or [`STAY_SECONDS`].
    timer_seconds: f32,
}

impl Briefing {
    pub fn update(&mut self, input: &HudInput) {
        let (frame, match_state) = (input.frame, input.scoreboard.match_state);
        let is_about_boss =
            match_state.mode.featured_machine().and_then(|id| frame.content.component_of::<Phases>(id)).is_some();
        self.timer_seconds -= frame.seconds;
        for event in frame.events {
            match event {
                Event::WaveCleared { .. } => self.timer_seconds = WAIT_SECONDS,
                Event::WaveBegan { .. } => self.timer_seconds = if is_about_boss { 0.0 } else { STAY_SECONDS },
                _ => {}
            }
        }
        let is_resting = match_state.phase == MatchPhase::Countdown;
        let due = match_state
            .mode
            .featured_machine()
            .filter(|_| is_resting != (self.timer_seconds > 0.0) && input.local_player.diver.is_some());
        let wave = match_state.mode.wave().map(|wave| wave.saturating_add(is_resting.into()));
        self.subject = due.zip(wave).or(self.subject);
        self.opacity = ease(self.opacity, due.is_some().into(), 7.0, frame.seconds);
    }

    pub fn is_showing(&self) -> bool {
        self.opacity > 0.02
    }

    pub fn paint(&self, input: &HudInput, painter: &mut Painter) -> Option<()> {
        let (machine, wave) = self.subject.filter(|_| self.is_showing())?;
        let (blueprint, strings) = (input.frame.content.blueprints.get(machine)?, input.strings);
        let is_boss = blueprint.get::<Phases>().is_some();
        let (heading, color) = if is_boss { ("briefing-boss", DANGER) } else { ("briefing-new", AMBER) };
        let scale: f32 = if is_compact(painter) { 1.0 } else { 1.35 };
        let size = Vec2::new((620.0 * scale).min(painter.screen().size().x), 78.0 * scale);
        let band = Rect::around(banner_centre(painter) + Vec2::Y * scale, size);

        painter.opacity = self.opacity;
        paint_band(band, DUSK.fade(0.78), painter);
        for edge in [0.0, 1.0] {
            let size = Vec2::new(band.size().x * self.opacity, if is_boss { 3.0 } else { 1.5 });
            paint_band(Rect::around(band.at(0.5, edge), size), color, painter);
        }
        let mut area = centred(
            between_buttons(band.inset(0.0, (size.y - 74.0 * scale) / 2.0), input.obstructions),
            440.0 * scale,
            painter,
        );
        let models = &input.frame.art.models;
        if let Some(model) = models.for_blueprint(machine, input.frame.content) {
            // On a phone it stands out of the band's top, clear of the tip over the stick.
            let down = if is_compact(painter) { 0.22 } else { 0.5 };
            let (middle, radius) = (area.cut_left(108.0 * scale).at(0.43, down), 43.0 * scale);
            let disc = Rect::around(middle, Vec2::splat(2.0 * radius));
            painter.disc(middle, radius, Fill::vertical(disc, OCEAN.mix(LAGOON, 0.45), OCEAN));
            painter.ring(middle, radius, 2.0, color);
            painter.picture(model.digest, middle, 1.8 * radius, |side_px| portrait(models, model, side_px));
        }
        let heading = strings.format(heading, &[("wave", wave.into())]).to_uppercase();
        painter.label(&heading, area.cut_top(15.0 * scale), SMALL.size(11.0 * scale).color(color.mix(FOAM, 0.2)));
        let (mut line, name) =
            (area.cut_top(26.0 * scale), TextStyle::new(23.0 * scale).bold().tracking(0.08).shadow());
        line.cut_left(painter.label(&strings.title(&blueprint.name).to_uppercase(), line, name));
        for step in (0..3_u8).filter(|_| is_boss) {
            let tip = line.at(0.0, 0.5) + Vec2::X * (14.0 + f32::from(step) * 13.0) * scale;
            let chevron = [Vec2::new(1.0, -1.0), Vec2::ZERO, Vec2::ONE].map(|out| tip + out * 8.0 * scale);
            painter.polyline(&chevron, 4.0 * scale, DANGER.fade(1.0 - f32::from(step) * 0.3));
        }
        painter.paragraph(&strings.description(&blueprint.name), area, TextStyle::new(13.0 * scale).shadow());
        painter.opacity = 1.0;
        Some(())
    }
}
