//! The controls of a visitor who swims or rides: a diver's, with the weapons' buttons put to gentler use.

use glam::Vec2;

use super::viewpoint::turn_between;
use crate::app::controls::Controls;
use crate::app::input::{Input, InputAction, InputDevice, InputEvent, Key};
use crate::app::store::{Settings, TouchLayout};
use crate::app::touch::paint::{paint_background, ButtonGauges};
use crate::app::touch::{Circle, ControlContext, PlacedLayout, TouchButton, SPACING};
use crate::app::viewport::FrameIo;
use crate::app::widgets::{Icon, Ui, SMALL};
use crate::game::components::{Buttons, DiverRules, DiverState};
use crate::game::messages::Command;
use crate::view::frame::aim::AimState;
use crate::view::paint::palette::{DUSK, FOAM};
use crate::view::paint::{Align, Rect};

/// The diver's buttons that keep their use, and those that ride and scare.
const SWIMMING_BUTTONS: [TouchButton; 3] = [TouchButton::Jump, TouchButton::Boost, TouchButton::Lure];
const RIDE_BUTTON: TouchButton = TouchButton::Fire;
const SCARE_BUTTON: TouchButton = TouchButton::Weapon;

/// What the visitor asks for in one frame.
#[derive(Clone, Copy, Default)]
pub struct Wishes {
    pub command: Command,
    /// The change of yaw and pitch, in radians.
    pub turned: Vec2,
    /// Whether they are moving, by any means.
    pub swims: bool,
    pub rides: bool,
    pub lures: bool,
    pub scares: bool,
    pub wants_sliders: bool,
    pub wants_toolbar: bool,
}

#[derive(Default)]
pub struct VisitorControls {
    controls: Controls,
    held: Buttons,
}

/// The player's preferences, and the diver whose controls the aquarium borrows.
#[derive(Clone, Copy)]
pub struct ControlSetup<'a> {
    pub settings: &'a Settings,
    pub layout: &'a TouchLayout,
    pub rules: &'a DiverRules,
}

impl VisitorControls {
    /// Reads a frame's input for a camera that has this `look`. Unless the visitor `is_steering`, only moving and
    /// turning count, since the buttons then belong to the toolbar.
    pub fn read(&mut self, look: Vec2, is_steering: bool, setup: ControlSetup, io: &FrameIo) -> Wishes {
        let (ControlSetup { settings, layout, rules }, input) = (setup, io.input);
        let shown = [&SWIMMING_BUTTONS[..], &[RIDE_BUTTON, SCARE_BUTTON]].concat();
        let placed = only(if is_steering { &shown } else { &[] }, layout, io.ui);
        let context = ControlContext {
            placed: &placed,
            settings,
            rules,
            diver: Some(&DiverState::new(rules)),
            aim: AimState::default(),
            at_school: false,
            magnification: 1.0,
            seconds: io.seconds,
        };
        let look = look.with_y(look.y.clamp(-Command::MAX_PITCH, Command::MAX_PITCH));
        self.controls.look = look;
        self.controls.read(input, context, io.ui.touch);
        let command = self.controls.command();
        // Wrapping the yaw leaves a rounding error, which is no turn.
        let turned =
            Some(turn_between(look, self.controls.look)).filter(|turn| turn.length() > 1e-5).unwrap_or_default();
        let is_moving = command.stick().length() > 0.4;
        if !is_steering {
            // The arrows and a gamepad's left stick move the toolbar's focus.
            let has_arrow = [Key::Up, Key::Down, Key::Left, Key::Right].into_iter().any(|key| input.held(key));
            let swims = is_moving && !has_arrow && io.ui.device() != InputDevice::Gamepad;
            return Wishes { turned, swims, ..Wishes::default() };
        }

        let pressed = |action| settings.keys.pressed(action, input) || settings.pad_buttons.pressed(action, input);
        let tapped = |button| landings(input).any(|point| placed.button_at(point) == Some(button));
        Wishes {
            command,
            turned,
            swims: is_moving || command.buttons.contains(Buttons::JUMP) || command.buttons.contains(Buttons::BOOST),
            rides: pressed(InputAction::Fire) || tapped(RIDE_BUTTON),
            lures: command.buttons.without(std::mem::replace(&mut self.held, command.buttons)).contains(Buttons::LURE),
            scares: pressed(InputAction::Zoom) || pressed(InputAction::Strike) || tapped(SCARE_BUTTON),
            wants_sliders: pressed(InputAction::Scores)
                || landings(input).any(|point| sliders_button(&placed).distance(point) < 0.0),
            wants_toolbar: self.controls.wants_pause() || input.focus_lost() || input.pad_lost(),
        }
    }

    pub fn release_all(&mut self) {
        self.controls.release_all();
    }

    /// Paints the touch controls, or else a line that names the keys, at this `opacity`.
    pub fn paint(&self, is_riding: bool, opacity: f32, ControlSetup { layout, rules, .. }: ControlSetup, ui: &mut Ui) {
        if ui.device() != InputDevice::Touch {
            return paint_key_hint(if is_riding { "aquarium-riding-keys" } else { "aquarium-keys" }, opacity, ui);
        }
        // The buttons show a diver's gauges, so they get an untouched one.
        let gauges =
            ButtonGauges { diver: &DiverState::new(rules), rules, strings: &ui.strings, restock_seconds: None };
        let (placed, opacity) = (only(&SWIMMING_BUTTONS, layout, ui), opacity * layout.opacity);
        let (all, painter) = (PlacedLayout::new(layout, ui.painter.safe_area()), &mut ui.painter);
        self.controls.touch.paint(&placed, Some(gauges), opacity, None, painter);
        painter.opacity = opacity;
        for (circle, icon, label) in [
            (all.circle(RIDE_BUTTON), Icon::Fish, Some(if is_riding { "aquarium-next" } else { "aquarium-ride" })),
            (all.circle(SCARE_BUTTON), Icon::Splash, Some("aquarium-scare")),
            (sliders_button(&all), Icon::Sliders, None),
        ] {
            let Circle { center, radius } = circle;
            paint_background(circle, false, painter);
            icon.paint(center - Vec2::Y * radius * 0.22 * f32::from(label.is_some()), radius * 0.75, FOAM, painter);
            if let Some(key) = label {
                let area = Rect::around(center + Vec2::Y * radius * 0.45, Vec2::new(radius * 1.7, 14.0));
                painter.label(&ui.strings.get(key), area, SMALL.size(11.0).bold().color(FOAM).align(Align::Center));
            }
        }
        painter.opacity = 1.0;
    }
}

/// The player's touch layout, with no buttons but those `shown`.
fn only(shown: &[TouchButton], layout: &TouchLayout, ui: &Ui) -> PlacedLayout {
    let unused = TouchButton::ALL.into_iter().filter(|button| !shown.contains(button));
    unused.fold(PlacedLayout::new(layout, ui.painter.safe_area()), PlacedLayout::without)
}

fn sliders_button(PlacedLayout { pause, .. }: &PlacedLayout) -> Circle {
    Circle { center: pause.center + Vec2::X * (2.0 * pause.radius + SPACING), ..*pause }
}

/// Where fingers came down in this frame.
pub fn landings(input: &Input) -> impl Iterator<Item = Vec2> + '_ {
    input.events().iter().filter_map(|event| if let InputEvent::FingerDown(_, at) = event { Some(*at) } else { None })
}

fn paint_key_hint(key: &str, opacity: f32, Ui { painter, strings, .. }: &mut Ui) {
    let (text, style) = (strings.get(key), SMALL.color(FOAM).align(Align::Center));
    let room = painter.safe_area().grow(-12.0);
    let width = (painter.measure(&text, style) + 2.0).min(room.size().x - 32.0);
    let height = painter.wrap(&text, width, style).len() as f32 * style.line_height() + 12.0;
    let pill = Rect::around(room.at(0.5, 0.0) + Vec2::Y * height / 2.0, Vec2::new(width + 32.0, height));
    painter.opacity = opacity;
    painter.rounded(pill, 15.0, DUSK.fade(0.5));
    painter.paragraph(&text, pill.inset(16.0, 0.0), style);
    painter.opacity = 1.0;
}
