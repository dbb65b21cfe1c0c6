//! The one control for talking to others, on any device: a tap marks, and a hold and a slide pick a phrase of quick chat.

use glam::Vec2;

use super::input::{FingerId, Input, InputAction, InputEvent};
use super::store::Settings;
use super::touch::{PlacedLayout, TouchButton};
use crate::net::room::ChatPhrase;
use crate::view::hud::ChatWheel;

/// The wheel opens after a hold of this long, or a thumb's slide of this many dp.
const HOLD_SECONDS: f32 = 0.22;
const OPENING_SLIDE: f32 = 14.0;
/// A press that picked nothing and was shorter than this was a slow tap.
const SLOW_TAP_SECONDS: f32 = 0.5;
/// The slide of a stick at its rim, and the longest of the mouse, in dp.
const FULL_SLIDE: f32 = 45.0;
const DP_PER_MOUSE_PIXEL: f32 = 0.5;
/// A stick's pick outlasts its return by this long, since the stick and the button are let go together.
const STICK_MEMORY_SECONDS: f32 = 0.25;

/// What the button can do now.
#[derive(Clone, Copy, Debug, Default)]
pub struct MarkButtonUses {
    pub marks: bool,
    pub chats: bool,
}

impl MarkButtonUses {
    pub fn any(self) -> bool {
        self.marks || self.chats
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callout {
    Mark,
    Say(ChatPhrase),
}

#[derive(Default)]
pub struct MarkButton {
    press: Option<Press>,
}

#[derive(Default)]
struct Press {
    /// The finger and where it landed; `None` for a key or a gamepad's button.
    finger: Option<(FingerId, Vec2)>,
    seconds: f32,
    wheel: ChatWheel,
    is_open: bool,
    has_picked: bool,
    /// When a stick last pointed at a phrase, in `seconds`.
    stick_picked_at: Option<f32>,
}

impl MarkButton {
    /// Reads one frame, `seconds` after the last. `placed` is `None` without touch controls.
    pub fn read(
        &mut self,
        input: &Input,
        settings: &Settings,
        placed: Option<&PlacedLayout>,
        uses: MarkButtonUses,
        seconds: f32,
    ) -> Option<Callout> {
        let (keys, pad) = (&settings.keys, &settings.pad_buttons);
        if let Some(press) = &mut self.press {
            press.seconds += seconds;
        } else if keys.pressed(InputAction::Mark, input) || pad.pressed(InputAction::Mark, input) {
            self.press = Some(Press::default());
        }
        let has_lifted = self.read_fingers(input, placed);
        self.press.take_if(|_| !uses.any());
        let press = self.press.as_mut()?;
        let has_slid = press.wheel.slide.length() > OPENING_SLIDE;
        press.is_open |= uses.chats && (press.seconds > HOLD_SECONDS || has_slid || !uses.marks);
        if press.is_open && press.finger.is_none() {
            press.read_mouse_and_stick(input);
        }
        let phrase = press.wheel.phrase().filter(|_| press.is_open);
        press.has_picked |= phrase.is_some();

        let is_key_down = keys.held(InputAction::Mark, input) || pad.held(InputAction::Mark, input);
        let press = self.press.take_if(|press| if press.finger.is_some() { has_lifted } else { !is_key_down })?;
        let is_tap = !press.is_open || (!press.has_picked && press.seconds < SLOW_TAP_SECONDS);
        phrase.map(Callout::Say).or((is_tap && uses.marks).then_some(Callout::Mark))
    }

    pub fn is_pressed(&self) -> bool {
        self.press.is_some()
    }

    pub fn open_wheel(&self) -> Option<ChatWheel> {
        self.press.as_ref().filter(|press| press.is_open).map(|press| press.wheel)
    }

    /// Whether the mouse and the right stick are picking a phrase, and so must not turn the view.
    pub fn takes_look(&self) -> bool {
        self.press.as_ref().is_some_and(|press| press.is_open && press.finger.is_none())
    }

    /// Returns whether the finger on the button has lifted.
    fn read_fingers(&mut self, input: &Input, placed: Option<&PlacedLayout>) -> bool {
        for &event in input.events() {
            match (event, self.press.as_mut().and_then(|press| Some((press.finger?, &mut press.wheel)))) {
                (InputEvent::FingersCancelled | InputEvent::FocusLost, _) => self.press = None,
                (InputEvent::FingerDown(id, at), _)
                    if placed.and_then(|it| it.button_at(at)) == Some(TouchButton::Mark) =>
                {
                    self.press = Some(Press { finger: Some((id, at)), ..Press::default() });
                }
                (InputEvent::FingerMoved(id, to), Some(((own, landing), wheel))) if id == own => {
                    wheel.slide = to - landing
                }
                (InputEvent::FingerUp(id), Some(((own, _), _))) if id == own => return true,
                _ => {}
            }
        }
        false
    }
}

impl Press {
    fn read_mouse_and_stick(&mut self, input: &Input) {
        let stick = ChatWheel { slide: input.pad_sticks()[1] * Vec2::new(FULL_SLIDE, -FULL_SLIDE) };
        if stick.phrase().is_some() {
            (self.wheel, self.stick_picked_at) = (stick, Some(self.seconds));
        } else if self.stick_picked_at.take_if(|at| self.seconds - *at > STICK_MEMORY_SECONDS).is_some() {
            self.wheel = ChatWheel::default();
        }
        self.wheel.slide = (self.wheel.slide + input.mouse_motion() * DP_PER_MOUSE_PIXEL).clamp_length_max(FULL_SLIDE);
    }
}
