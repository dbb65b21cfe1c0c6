//! The HUD of survival: the wave and its event, and markers on jetsam, on a straggler and on teammates who wait to be revived.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec3};

use super::crate_marks;
use super::mode_hud::{score_panel, Announcement, ModeHud, PanelText};
use crate::game::messages::Event;
use crate::game::state::{MatchPhase, SurvivalState, WaveEvent};
use crate::view::hud::input::HudInput;
use crate::view::hud::pin::{paint_colored_pin, paint_pin, PIN_RADIUS};
use crate::view::hud::score_columns::{ScoreColumn, DEATHS, KILLS, REVIVES, SCORE};
use crate::view::hud::style::{outlined_arc, DANGER, SMALL};
use crate::view::paint::palette::{FOAM, LAGOON};
use crate::view::paint::{Align, Painter};

pub struct SurvivalHud;

impl ModeHud for SurvivalHud {
    fn goal_key(&self) -> &'static str {
        "goal-survival"
    }

    fn score_columns(&self) -> &'static [ScoreColumn] {
        &[SCORE, KILLS, DEATHS, REVIVES]
    }

    fn match_panel(&self, input: &HudInput) -> PanelText {
        let (snapshot, strings, state) = (input.frame.snapshot, input.strings, state(input));
        let (wave, detail) = if snapshot.match_state.phase == MatchPhase::Countdown {
            let seconds = snapshot.match_state.seconds_left(snapshot.tick);
            (state.wave.saturating_add(1), strings.format("hud-begins", &[("seconds", seconds.into())]))
        } else {
            (state.wave, strings.format("hud-machines-left", &[("count", state.machines_left.into())]))
        };
        let key = if wave <= state.last_wave { "hud-wave-of" } else { "hud-wave" };
        let headline = strings.format(key, &[("wave", wave.into()), ("last", state.last_wave.into())]);
        PanelText { headline, detail, ..PanelText::default() }
    }

    fn player_panel(&self, input: &HudInput, score: String) -> PanelText {
        score_panel(input, score)
    }

    fn announce(&self, event: &Event, input: &HudInput) -> Option<Announcement> {
        let (strings, state) = (input.strings, state(input));
        let (title, subtitle) = match *event {
            // A wave with a featured machine has a briefing instead.
            Event::WaveBegan { wave } if state.featured_machine.is_none() => {
                (strings.format("hud-wave", &[("wave", wave.into())]), String::new())
            }
            Event::WaveCleared { wave, .. } if wave == state.last_wave => {
                (strings.format("hud-all-cleared", &[("wave", wave.into())]), strings.get("hud-endless"))
            }
            Event::WaveCleared { bonus, restored, .. } => {
                let reward = if restored { "hud-restored" } else { "hud-points" };
                (strings.get("hud-wave-cleared"), strings.format(reward, &[("points", bonus.into())]))
            }
            Event::WaveEventBegan(event) => {
                let (title, advice) = match event {
                    WaveEvent::FishRun => ("event-fish-run", "event-fish-run-advice"),
                    WaveEvent::DepthCharges => ("event-depth-charges", "event-depth-charges-advice"),
                    WaveEvent::Jetsam => ("event-jetsam", "event-jetsam-advice"),
                };
                (strings.get(title), strings.get(advice))
            }
            Event::Sonar => return Some(Announcement::Toast(strings.get("hud-sonar"))),
            _ => return None,
        };
        Some(Announcement::Banner { title, subtitle })
    }

    fn sound(&self, event: &Event, _input: &HudInput) -> Option<&'static str> {
        matches!(event, Event::WaveEventBegan(_)).then_some("wave_event")
    }

    fn paint_markers(&self, input: &HudInput, painter: &mut Painter) {
        crate_marks::paint(input, painter);
        if let Some(machine) = input.frame.snapshot.straggler() {
            let centre =
                paint_colored_pin(input, input.frame.eye_position(machine) + Vec3::Y * 2.5, DANGER, 0.3, painter);
            painter.disc(centre, 3.0, DANGER);
            painter.ring(centre, 8.0, 2.0, DANGER);
        }
        for (diver, player) in input.other_divers().filter(|(diver, _)| diver.health == 0.0) {
            let centre = paint_pin(input, diver.position + Vec3::Y, painter);
            let progress = f32::from(input.frame.snapshot.player_state(player).revival_percent) / 100.0;
            for arm in [Vec2::X, Vec2::Y] {
                painter.line(centre - arm * 7.0, centre + arm * 7.0, 4.5, FOAM);
            }
            outlined_arc(painter, centre, PIN_RADIUS, (-FRAC_PI_2, TAU * progress), 4.0, LAGOON);
            let label = input.message_about(if progress > 0.0 { "hud-reviving" } else { "hud-revive" }, player);
            painter.world_text(&label, centre + Vec2::Y * (PIN_RADIUS + 14.0), SMALL.align(Align::Center));
        }
    }
}

fn state(input: &HudInput) -> SurvivalState {
    input.frame.snapshot.match_state.mode.survival().copied().unwrap_or_default()
}
