//! What a dive does for the lesson and the briefings beyond painting them: their sounds, and skipping.

use crate::app::context::Context;
use crate::app::input::{Event, Key};
use crate::engine::ecs::BlueprintId;
use crate::game::modes::Task;
use crate::net::client::Client;
use crate::view::hud::skip_button;

/// The key that started the dive may still be being pressed, so nothing skips for this many seconds.
const DEAF_SECONDS: f32 = 1.0;

#[derive(Default)]
pub struct Guide {
    /// Whether the player has asked to skip the lesson, and it has yet to end.
    pub skips: bool,
    task: Option<Task>,
    /// The machine whose voice was last played to go with its briefing.
    voiced: Option<BlueprintId>,
    seconds: f32,
}

impl Guide {
    /// Follows one frame in which the player is in control.
    pub fn update(&mut self, client: &Client, Context { ui, input, sea, seconds, .. }: &mut Context) {
        let standing = client.shown().standing;
        self.seconds += *seconds;
        let button = skip_button(&ui.painter);
        let is_tapped =
            input.events().iter().any(|event| matches!(event, Event::FingerDown(_, at) if button.contains(*at)));
        let is_asked = is_tapped || input.pressed(Key::Enter) || input.pressed(Key::KpEnter);
        self.skips = standing.task.is_some() && (self.skips || (is_asked && self.seconds > DEAF_SECONDS));

        if std::mem::replace(&mut self.task, standing.task).is_some_and(|before| Some(before) != standing.task) {
            sea.sounds.play(if standing.task.is_some() { "salvage" } else { "wave_clear" });
        }
        let briefed = standing.headliner.filter(|_| client.own().is_some_and(|diver| diver.suit.offer.is_empty()));
        if std::mem::replace(&mut self.voiced, briefed) != briefed {
            if let Some(machine) = briefed.and_then(|machine| client.content.blueprints.get(machine)) {
                sea.sounds.play(&format!("{}_alert", machine.name));
            }
        }
    }
}
