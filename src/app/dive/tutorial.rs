//! The client's part in the tutorial and in new-enemy briefings: skipping, and their sounds. The HUD draws them.

use crate::app::input::{InputAction, InputEvent, Key};
use crate::app::viewport::FrameIo;
use crate::engine::ecs::BlueprintId;
use crate::game::state::TutorialStep;
use crate::net::client::Client;
use crate::view::hud::skip_button;

/// Skipping is ignored for this long at first, since the key that started the dive may still be down.
const SKIP_DELAY_SECONDS: f32 = 1.0;

#[derive(Default)]
pub struct TutorialControls {
    /// Whether the player has asked to skip the tutorial, and the server has not yet ended it.
    pub wants_skip: bool,
    step: Option<TutorialStep>,
    /// The machine whose alert sound was last played with its briefing.
    last_briefed: Option<BlueprintId>,
    seconds: f32,
}

impl TutorialControls {
    /// Call once in each frame in which the player is in control.
    pub fn update(&mut self, client: &Client, FrameIo { ui, input, presenter, seconds }: &mut FrameIo) {
        let mode = client.interpolated().match_state.mode;
        let step = mode.tutorial().map(|tutorial| tutorial.step);
        self.seconds += *seconds;
        let button = skip_button(&ui.painter);
        ui.keep_clear(step.map(|_| button));
        let is_tapped =
            input.events().iter().any(|event| matches!(event, InputEvent::FingerDown(_, at) if button.contains(*at)));
        let is_asked = is_tapped
            || ui.pad_buttons().pressed(InputAction::Scores, input)
            || input.pressed(Key::Enter)
            || input.pressed(Key::KpEnter);
        self.wants_skip = step.is_some() && (self.wants_skip || (is_asked && self.seconds > SKIP_DELAY_SECONDS));

        if std::mem::replace(&mut self.step, step).is_some_and(|before| Some(before) != step) {
            presenter.sounds.play(if step.is_some() { "salvage" } else { "wave_clear" });
        }
        let briefed =
            mode.featured_machine().filter(|_| client.own_diver().is_some_and(|diver| diver.state.offer.is_empty()));
        if std::mem::replace(&mut self.last_briefed, briefed) != briefed {
            if let Some(machine) = briefed.and_then(|machine| client.content.blueprints.get(machine)) {
                presenter.sounds.play(&format!("{}_alert", machine.name));
            }
        }
    }
}
