//! The keyboard, the mouse and the fingers, from scripted events to the command for the next tick.

mod aiming;
mod bindings;
mod layout;
mod mark_button;
mod mouse_and_keys;
mod thumbs;
mod touch_buttons;

use glam::Vec2;
use shoalfire::app::controls::Controls;
use shoalfire::app::input::InputEvent::{self, *};
use shoalfire::app::input::{Input, Key, Modifiers, MouseButton};
use shoalfire::app::store::{Settings, TouchLayout};
use shoalfire::app::touch::{ControlContext, PlacedLayout, TouchButton};
use shoalfire::game::built_in::built_in_assets;
use shoalfire::game::components::{Ammo, Buttons, DiverRules, DiverState};
use shoalfire::game::content::Content;
use shoalfire::game::messages::Command;
use shoalfire::view::frame::aim::{AimState, AimTarget};
use shoalfire::view::paint::Rect;

const FRAME_SECONDS: f32 = 1.0 / 60.0;
const SCREEN: Rect = Rect { min: Vec2::ZERO, max: Vec2::new(800.0, 360.0) };
/// Points clear of any button, for the thumb that moves and the one that looks.
const LEFT: Vec2 = Vec2::new(150.0, 250.0);
const RIGHT: Vec2 = Vec2::new(500.0, 150.0);
const HARPOON: u8 = 1;

struct ControlsHarness {
    controls: Controls,
    input: Input,
    settings: Settings,
    placed: PlacedLayout,
    rules: DiverRules,
    diver: DiverState,
    aim: AimState,
    at_school: bool,
    magnification: f32,
}

impl ControlsHarness {
    fn new() -> Self {
        let rules = Content::load(&built_in_assets()).unwrap().diver;
        let (controls, input, settings, aim) = Default::default();
        Self {
            controls,
            input,
            settings,
            placed: PlacedLayout::new(&TouchLayout::default(), SCREEN),
            diver: DiverState::new(&rules),
            rules,
            aim,
            at_school: false,
            magnification: 1.0,
        }
    }

    fn with_every_button() -> Self {
        let mut layout = TouchLayout::default();
        for button in TouchButton::ALL {
            button.shown_mut(&mut layout).into_iter().for_each(|shown| *shown = true);
        }
        let harness = Self::new();
        Self { placed: PlacedLayout::new(&layout, SCREEN).for_weapons(harness.rules.slots()), ..harness }
    }

    fn tap(&mut self, button: TouchButton) -> Command {
        self.tick(&[FingerDown(9, self.centre_of(button)), FingerUp(9)])
    }

    /// Moves the thumb that landed on [`LEFT`] to `dp` above there, and returns the forward deflection to a tenth.
    fn push(&mut self, dp: f32) -> f32 {
        (self.tick(&[FingerMoved(0, LEFT - Vec2::Y * dp)]).stick().y * 10.0).round() / 10.0
    }

    fn frame(&mut self, events: &[InputEvent]) {
        self.input.begin(FRAME_SECONDS);
        events.iter().for_each(|&event| self.input.push(event));
        let Self { placed, settings, rules, diver, aim, .. } = self;
        let situation = ControlContext {
            placed,
            settings,
            rules,
            diver: Some(diver),
            aim: *aim,
            at_school: self.at_school,
            magnification: self.magnification,
            seconds: FRAME_SECONDS,
        };
        self.controls.read(&self.input, situation, true);
    }

    fn tick(&mut self, events: &[InputEvent]) -> Command {
        self.frame(events);
        self.controls.command()
    }

    fn wait(&mut self, seconds: f32) -> Command {
        (0..(seconds / FRAME_SECONDS) as usize).map(|_| self.tick(&[])).last().unwrap()
    }

    fn centre_of(&self, control: TouchButton) -> Vec2 {
        self.placed.circle(control).center
    }

    /// How far the view has turned, in degrees to the right and up.
    fn look_degrees(&self) -> Vec2 {
        self.controls.look.map(f32::to_degrees) * Vec2::new(-1.0, 1.0)
    }
}

/// An enemy 10 m away, `left` radians to the left of the crosshair.
fn enemy(left: f32) -> AimState {
    AimState {
        on_enemy: left.abs() < 0.05,
        nearest: Some(AimTarget { turn: Vec2::X * left, angular_radius: 0.05, range: 10.0 }),
    }
}

fn key(key: Key) -> InputEvent {
    KeyDown(key, Modifiers::default())
}
