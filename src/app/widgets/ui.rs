//! The immediate-mode context: the state that widgets share, the start and end of a frame, and hit testing.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use glam::Vec2;

use super::focus::Focus;
use super::id::WidgetId;
use super::input_queue::{UiCommand, UiInput, UiInputQueue};
use super::notices::{NoticeTone, Notices};
use super::scroll_state::{ScrollDrag, ScrollState};
use super::soft_keyboard::SoftKeyboard;
use super::transition::ScreenTransition;
use crate::app::input::{Bindings, Input, InputDevice, KeyOrButton, KeyboardLayout, PadBindings, PadButton, PadStyle};
use crate::app::platform::Clipboard;
use crate::view::paint::{PaintMark, Painter, Rect};
use crate::view::strings::Strings;

/// The time constant of the hover, press and focus animations.
const EASE_SECONDS: f32 = 0.06;

/// A screen shorter than this many dp, as a phone's is, gets the compact layouts.
const COMPACT_BELOW_HEIGHT: f32 = 600.0;

/// A sound that the interface asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UiSound {
    /// The focus or the pointer reached another widget, or a slider moved by a step.
    Move,
    /// A button or a toggle was activated.
    Press,
    /// Some input was refused.
    Error,
}

/// What widgets need to draw themselves, and all that they remember between frames.
pub struct Ui {
    /// For whatever a screen or the HUD draws besides widgets.
    pub painter: Painter,
    /// The text in the player's language.
    pub strings: Strings,
    /// Whether there is a touch screen, with a phone's layout and settings.
    pub touch: bool,
    last_device: Option<InputDevice>,
    has_seen_keyboard: bool,
    pad_buttons: PadBindings,
    pad_style: PadStyle,
    /// While the gamepad's keyboard is open: where the painting that it hides began.
    hidden_by_keyboard: Option<PaintMark>,
    /// The system's on-screen keyboard, where there is one.
    pub soft_keyboard: SoftKeyboard,
    pub clipboard: Clipboard,
    /// The text of the last [`Ui::copyable`] that was pressed on this screen, and the screen's time then.
    pub(super) last_copied: Option<(String, f32)>,
    keys: Bindings,
    /// Whether the next frame captures a raw key or button, for rebinding.
    is_capturing_key: bool,
    /// While an overlay covers the widgets: the input that is meant for the overlay, and where the widgets' painting
    /// began.
    cover: Option<(UiInput, PaintMark)>,
    pub(super) input_queue: UiInputQueue,
    pub(super) input: UiInput,
    pub(super) focus: Focus,
    transition: ScreenTransition,
    hovered: Option<WidgetId>,
    /// The widget on which the pointer was pressed, until it is released.
    pub(super) grabbed: Option<WidgetId>,
    /// For a drag handle, from its centre to where it was grabbed. For a pan area, the pointer's last position.
    pub(super) grab_offset: Vec2,
    /// The hash of the enclosing [`Ui::with_id`] scopes.
    pub(super) id_scope: u64,
    animations: HashMap<WidgetId, WidgetAnimation>,
    pub(super) scrolls: HashMap<WidgetId, ScrollState>,
    /// A press in a scrolling area, until it ends or a slider claims it.
    pub(super) drag: Option<ScrollDrag>,
    /// While a scrolling area is being filled: its visible part.
    pub(super) viewport: Option<Rect>,
    pub(super) sounds: Vec<UiSound>,
    notices: Notices,
    pub(super) frame_seconds: f32,
    /// In dp.
    pub(super) ime_position: Option<Vec2>,
}

/// How far a widget has eased into each state, from 0 to 1.
#[derive(Clone, Copy, Default)]
pub(super) struct WidgetAnimation {
    pub(super) hover: f32,
    pub(super) press: f32,
    pub(super) focus: f32,
    /// The widget's own eased value: a toggle's knob, a field's raised label, a bar's length.
    pub(super) value: Option<f32>,
}

/// What the player is doing to one widget in this frame.
#[derive(Default)]
pub(super) struct WidgetResponse {
    pub(super) animation: WidgetAnimation,
    pub(super) focused: bool,
    pub(super) grabbed: bool,
    /// Clicked, or confirmed from the keyboard.
    pub(super) activated: bool,
}

impl Ui {
    /// An interface with no screen showing.
    pub fn new(strings: Strings) -> Self {
        let mut ui = Self {
            painter: Painter::default(),
            strings,
            touch: false,
            last_device: None,
            has_seen_keyboard: false,
            pad_buttons: PadBindings::default(),
            pad_style: PadStyle::default(),
            hidden_by_keyboard: None,
            soft_keyboard: SoftKeyboard::default(),
            clipboard: Clipboard::default(),
            last_copied: None,
            keys: Bindings::default(),
            is_capturing_key: false,
            cover: None,
            input_queue: UiInputQueue::default(),
            input: UiInput::default(),
            focus: Focus::default(),
            transition: ScreenTransition::default(),
            hovered: None,
            grabbed: None,
            grab_offset: Vec2::ZERO,
            id_scope: 0,
            animations: HashMap::new(),
            scrolls: HashMap::new(),
            drag: None,
            viewport: None,
            sounds: Vec::new(),
            notices: Notices::default(),
            frame_seconds: 0.0,
            ime_position: None,
        };
        ui.set_keys(Bindings::default(), PadBindings::default());
        ui
    }

    /// The key bindings that hints and prompts name.
    pub fn keys(&self) -> &Bindings {
        &self.keys
    }

    /// The keyboard's layout, which says what is printed on the keys.
    pub fn layout(&self) -> &KeyboardLayout {
        &self.input_queue.layout
    }

    pub fn pad_buttons(&self) -> &PadBindings {
        &self.pad_buttons
    }

    pub fn pad_style(&self) -> PadStyle {
        self.pad_style
    }

    /// What the player last used, and so what hints and prompts name.
    pub fn device(&self) -> InputDevice {
        match self.last_device {
            None | Some(InputDevice::Touch) if self.touch => InputDevice::Touch,
            None | Some(InputDevice::Touch) => InputDevice::KeyboardAndMouse,
            Some(device) => device,
        }
    }

    /// Whether this is a desktop, or a phone on which a keyboard or a mouse has been used.
    pub fn has_keyboard(&self) -> bool {
        !self.touch || self.has_seen_keyboard
    }

    /// Sets the bindings that hints and prompts name.
    pub fn set_keys(&mut self, keys: Bindings, pad_buttons: PadBindings) {
        if (keys, pad_buttons) != (self.keys, self.pad_buttons) || self.strings.lacks_key_names() {
            (self.keys, self.pad_buttons) = (keys, pad_buttons);
            self.name_keys();
        }
    }

    fn name_keys(&mut self) {
        // The first name of an action counts, and a gamepad has none for the four directions.
        let pad_names =
            (self.device() == InputDevice::Gamepad).then(|| self.pad_buttons.titles(self.pad_style, &self.strings));
        let names = [pad_names.unwrap_or_default(), self.keys.titles(self.layout(), &self.strings)].concat();
        self.strings.set_key_names(names);
    }

    /// Follows the device in use, its labels and the keyboard's layout.
    fn follow_devices(&mut self, input: &Input) {
        let now = (input.last_device(), input.pad_style(), *input.layout());
        if now != (self.last_device, self.pad_style, self.input_queue.layout) {
            (self.last_device, self.pad_style, self.input_queue.layout) = now;
            self.name_keys();
        }
        self.has_seen_keyboard |= self.last_device == Some(InputDevice::KeyboardAndMouse);
        if input.pad_lost() {
            self.notify(self.strings.get("pad-lost"));
        }
        if self.device() == InputDevice::Gamepad {
            self.focus.show_ring();
        }
    }

    /// Like [`Ui::capture_key`], for a gamepad's button. Start cancels.
    pub fn capture_pad_button(&mut self) -> Option<PadButton> {
        let button = self.input.pad_button.take_if(|_| self.input.command.is_none());
        self.is_capturing_key = button.is_none() && self.input.command != Some(UiCommand::Back);
        button
    }

    /// Captures the next frame's key or button for rebinding, so that widgets do not get it. Returns any that was
    /// captured in this frame.
    pub fn capture_key(&mut self) -> Option<KeyOrButton> {
        self.is_capturing_key = self.input.captured.is_none() && self.input.command != Some(UiCommand::Back);
        self.input.captured.take()
    }

    /// Starts a frame, `seconds` after the last. Call it after [`Painter::begin`].
    pub fn begin(&mut self, input: &Input, seconds: f32) {
        (self.frame_seconds, self.ime_position) = (seconds, None);
        self.sounds.clear();
        self.notices.pressable.clear();
        self.follow_devices(input);
        self.input_queue.extend(input.events());
        // Input during a match is not meant for the menu that interrupts it.
        if self.transition.screen().is_none() {
            self.input_queue.discard();
        }
        self.input = match std::mem::take(&mut self.is_capturing_key) {
            true => self.input_queue.next_captured(),
            false => self.input_queue.next(self.focus.is_typing()),
        };
        if self.soft_keyboard.is_open_for_pad() {
            if let Some(button) = self.input.pad_button {
                self.soft_keyboard.press(button);
                self.sounds.push(UiSound::Move);
                self.input = UiInput::default();
            } else if self.device() != InputDevice::Gamepad {
                self.hide_keyboard();
            }
        }
        self.transition.advance(seconds);
    }

    /// Starts the screen called `name`, to which all later widgets in this frame belong, and returns its safe area. A
    /// new screen fades and slides in while the old one fades out.
    pub fn begin_screen(&mut self, name: &'static str) -> Rect {
        if self.cover.is_some() {
            return self.painter.safe_area();
        }
        if self.transition.has_begun_frame() {
            // This frame's input was meant for the screen that has just been left.
            self.input = UiInput::default();
        }
        if self.transition.show(name, &mut self.painter) {
            log::info!("screen: {name}");
            self.focus.reset();
            self.hide_keyboard();
            self.animations.clear();
            self.scrolls.clear();
            self.last_copied = None;
            (self.hovered, self.grabbed, self.drag) = (None, None, None);
        }
        self.hidden_by_keyboard = self.soft_keyboard.is_open_for_pad().then(|| self.painter.mark());
        self.painter.safe_area()
    }

    /// Ends the frame's painting, and returns the sounds to play.
    pub fn finish(&mut self) -> &[UiSound] {
        if self.focus.finish(self.input.command, self.input.press) {
            self.sounds.push(UiSound::Move);
        }
        if self.input.release {
            (self.grabbed, self.drag) = (None, None);
        }
        self.transition.finish(&mut self.painter);
        if let Some(((keyboard, entry), mark)) = self.soft_keyboard.pad_keyboard().zip(self.hidden_by_keyboard.take()) {
            self.painter.erase_since(mark);
            keyboard.paint(entry, self.pad_style, &self.strings, &mut self.painter);
        }
        self.notices.pressable.extend(self.focus.previous_stops().map(|(.., visible)| visible));
        let over_menu = self.screen_name().is_some();
        let is_settled = !over_menu || self.screen_seconds() > 0.0;
        self.notices.paint(self.frame_seconds, over_menu, is_settled, &mut self.painter);
        &self.sounds
    }

    /// Whether the screen is as short as a phone's.
    pub fn is_compact(&self) -> bool {
        self.painter.screen().size().y < COMPACT_BELOW_HEIGHT
    }

    /// Runs `widgets` in an id scope, so that the widgets of one `item` of a list differ from those with the same keys
    /// in the others.
    pub fn with_id<T>(&mut self, item: impl Hash, widgets: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.id_scope;
        self.id_scope = BuildHasherDefault::<DefaultHasher>::default().hash_one((outer, item));
        let result = widgets(self);
        self.id_scope = outer;
        result
    }

    /// The name of the screen that is showing, if any is.
    pub fn screen_name(&self) -> Option<&'static str> {
        self.transition.screen()
    }

    /// Each control of the last frame: its key, its area, and the part of the area that has not scrolled out of view.
    pub fn controls(&self) -> impl Iterator<Item = (&'static str, Rect, Rect)> + '_ {
        self.focus.previous_stops()
    }

    /// The index in [`Ui::controls`] of the control that has the keyboard focus.
    pub fn focused_index(&self) -> Option<usize> {
        self.focus.focused_index()
    }

    /// How long the current screen has been showing.
    pub fn screen_seconds(&self) -> f32 {
        self.transition.seconds()
    }

    /// Makes the widgets that follow in this frame ignore keys and clicks.
    pub fn ignore_input(&mut self) {
        if self.cover.is_none() {
            self.input_queue.discard();
            (self.input, self.grabbed) = (UiInput::default(), None);
        }
    }

    /// Until [`Ui::uncover`], screens and widgets are not drawn and get no input, as if another screen lay over them.
    pub fn cover(&mut self) {
        self.cover = Some((std::mem::take(&mut self.input), self.painter.mark()));
    }

    /// Ends [`Ui::cover`], if it is in effect.
    pub fn uncover(&mut self) {
        if let Some((input, mark)) = self.cover.take() {
            (self.input, self.is_capturing_key) = (input, false);
            self.painter.erase_since(mark);
        }
    }

    /// Whether the player pressed Escape or Back. The press is consumed.
    pub fn back_pressed(&mut self) -> bool {
        let back = self.input.command.take_if(|command| *command == UiCommand::Back).is_some();
        self.sounds.extend(back.then_some(UiSound::Press));
        back
    }

    /// Gives the keyboard focus to the widget labelled `key`, from the next frame on.
    pub fn focus(&mut self, key: &'static str) {
        self.focus.request((key, self.id_scope));
    }

    /// Closes the soft keyboard, so that a message under it can be read.
    pub fn hide_keyboard(&mut self) {
        self.soft_keyboard.is_wanted = false;
    }

    /// Where an input method should show its candidates, in pixels, if the focus is in a field that may use one.
    pub fn ime_position(&self) -> Option<Vec2> {
        self.ime_position.map(|position| position * self.painter.px_per_dp())
    }

    /// Adds a sound to those that [`Ui::finish`] returns.
    pub fn play_sound(&mut self, sound: UiSound) {
        self.sounds.push(sound);
    }

    /// The notice that is showing.
    pub fn notice(&self) -> Option<&str> {
        self.notices.current()
    }

    /// Where the notice was last painted.
    pub fn notice_area(&self) -> Option<Rect> {
        self.notices.area()
    }

    /// Keeps notices off things that can be pressed in this frame, and are not widgets.
    pub fn keep_clear(&mut self, areas: impl IntoIterator<Item = Rect>) {
        self.notices.pressable.extend(areas);
    }

    /// Cuts room from the bottom of `area` for a notice that has found none, as every scrolling area does.
    pub fn make_room_for_notice(&mut self, area: &mut Rect) {
        area.cut_bottom(self.notices.height_in(area.size().x, &mut self.painter).unwrap_or(0.0));
    }

    /// Shows a notice for a while, after any that are queued.
    pub fn notify(&mut self, sentence: String) {
        self.notices.push(sentence, NoticeTone::Plain);
    }

    /// Like [`Ui::notify`], in gold and more briefly.
    pub fn celebrate(&mut self, sentence: String) {
        self.notices.push(sentence, NoticeTone::Celebration);
    }

    /// Whether any of `area` is in view: inside a scrolling area, much is not.
    pub fn is_in_view(&self, area: Rect) -> bool {
        self.viewport.is_none_or(|view| area.max.y > view.min.y - 8.0 && area.min.y < view.max.y + 8.0)
    }

    /// Registers a widget for this frame, and works out its hover, press and focus. Every control starts with this.
    pub(super) fn interact(&mut self, key: &'static str, area: Rect, takes_text: bool) -> WidgetResponse {
        if self.cover.is_some() {
            return WidgetResponse::default();
        }
        let id = (key, self.id_scope);
        let visible_area =
            self.viewport.map_or(area, |view| Rect { min: area.min.max(view.min), max: area.max.min(view.max) });
        let focused = self.focus.register(id, area, visible_area, takes_text);
        let is_under = |pointer| visible_area.contains(pointer);
        let hovered = self.input_queue.pointer().is_some_and(is_under) && !self.drag.is_some_and(|drag| drag.scrolling);
        if hovered && self.hovered.replace(id) != Some(id) && self.screen_seconds() > 0.0 {
            self.sounds.push(UiSound::Move);
        }
        self.hovered.take_if(|last| *last == id && !hovered);
        if hovered && self.input.press {
            self.grabbed = Some(id);
            self.focus.request(id);
        }
        let grabbed = self.grabbed == Some(id);
        let activated =
            (grabbed && hovered && self.input.release) || (focused && self.input.command == Some(UiCommand::Confirm));

        let (rate, show_focus) = (self.ease_rate(), focused && (takes_text || self.focus.is_ring_visible()));
        let animation = self.animations.entry(id).or_default();
        animation.hover += (f32::from(hovered) - animation.hover) * rate;
        animation.focus += (f32::from(show_focus) - animation.focus) * rate;
        animation.press =
            if activated { 1.0 } else { animation.press + (f32::from(grabbed && hovered) - animation.press) * rate };
        WidgetResponse { animation: *animation, focused, grabbed, activated }
    }

    /// A value that eases towards `target`, and starts on it. `key` must be unique on the screen.
    pub fn ease_value(&mut self, key: &'static str, target: f32) -> f32 {
        let rate = self.ease_rate();
        let value = self.animations.entry((key, self.id_scope)).or_default().value.get_or_insert(target);
        *value += (target - *value) * rate;
        *value
    }

    fn ease_rate(&self) -> f32 {
        1.0 - (-self.frame_seconds / EASE_SECONDS).exp()
    }
}
