//! The controls of someone with no living diver. They are the keys and buttons that play has no use for meanwhile.

use crate::app::input::{Input, InputAction, InputEvent, PadButton, PadEvent};
use crate::app::store::Settings;
use crate::view::hud::SpectatorBar;
use crate::view::paint::Rect;

/// What a spectator asks for in one frame.
#[derive(Clone, Copy, Default)]
pub struct SpectatorInput {
    /// 1 to follow the next player, −1 the previous, or 0.
    pub step: i32,
    /// Whether to queue for a slot.
    pub rejoins: bool,
}

impl SpectatorInput {
    pub fn read(input: &Input, settings: &Settings, bar: &SpectatorBar) -> Self {
        let pressed = |action| settings.keys.pressed(action, input) || settings.pad_buttons.pressed(action, input);
        let stepped = |button| input.events().contains(&InputEvent::Pad(PadEvent::Step(button)));
        let tapped = |area: Rect| {
            input.events().iter().any(|event| matches!(event, InputEvent::FingerDown(_, at) if area.contains(*at)))
        };
        let next = pressed(InputAction::Fire) || pressed(InputAction::Right) || stepped(PadButton::Right);
        let previous = pressed(InputAction::Zoom) || pressed(InputAction::Left) || stepped(PadButton::Left);
        let step = i32::from(next || tapped(bar.next)) - i32::from(previous || tapped(bar.previous)) - input.wheel();
        Self { step: step.signum(), rejoins: pressed(InputAction::Jump) || tapped(bar.rejoin) }
    }
}
