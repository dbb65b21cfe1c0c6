//! Immediate-mode widgets: a screen calls for each one in every frame, and gets back what it did.
//!
//! A widget is known by the key of its label in the string files. Tab visits widgets in the order
//! of the calls, and the arrow keys go by where they are.

mod controls;
mod decor;
mod field;
mod focus;
mod icons;
mod keyboard;
mod pad;
mod scroll;
mod steps;
mod tiles;
mod transition;

use std::collections::{HashMap, VecDeque};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use glam::Vec2;

pub use controls::{Emphasis, Scale};
pub use decor::{BODY, CAPTION, SMALL, TITLE};
pub use field::TextField;
use focus::Focus;
pub use icons::Icon;
pub use keyboard::Keyboard;
pub use pad::Pad;
use scroll::{Drag, Scroll};
use steps::{Command, Step, Steps};
use transition::Transition;

use super::input::{Bindings, Input, Switch};
use crate::view::paint::{Mark, Painter, Rect};
use crate::view::strings::Strings;

/// The height of a control in dp: enough for a thumb.
pub const ROW: f32 = 50.0;
/// The room between controls in dp.
pub const GAP: f32 = 8.0;
/// Hover, press and focus close all but a third of the way to their new look in this time.
const EASE_SECONDS: f32 = 0.06;

/// A screen lower than this many dp, as a phone's is, gets the tighter layouts.
const COMPACT_BELOW: f32 = 600.0;

/// The key of a widget's label, and the item of a list that it belongs to.
type Id = (&'static str, u64);

/// Something that deserves a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// The focus or the pointer reached another widget, or a slider took a step.
    Move,
    /// A button or a toggle was used.
    Press,
    /// Something was refused.
    Error,
}

/// What widgets need to draw themselves, and all that they remember between frames.
pub struct Ui {
    /// For whatever a screen or the HUD draws besides widgets.
    pub painter: Painter,
    /// The text in the player's language.
    pub strings: Strings,
    /// Whether the player uses fingers, and not a mouse and keyboard.
    pub touch: bool,
    /// The system's keyboard, where there is one.
    pub keyboard: Keyboard,
    keys: Bindings,
    /// Whether the next frame's step is the next key, whatever that is.
    is_listening: bool,
    /// While something covers the widgets: the step that is meant for that, and where their painting began.
    cover: Option<(Step, Mark)>,
    steps: Steps,
    step: Step,
    focus: Focus,
    transition: Transition,
    hovered: Option<Id>,
    /// The widget on which the button went down, until it comes up.
    grabbed: Option<Id>,
    /// From the middle of a handle to where it was taken hold of.
    grip: Vec2,
    /// The item of a list whose widgets are being called for.
    item: u64,
    looks: HashMap<Id, Look>,
    scrolls: HashMap<Id, Scroll>,
    /// A press in a scrolling area, until it ends or a slider claims it.
    drag: Option<Drag>,
    /// While a scrolling area is being filled: the part of it that shows.
    viewport: Option<Rect>,
    cues: Vec<Cue>,
    /// Sentences waiting to be read, and for how many seconds the first has been shown.
    notices: (VecDeque<String>, f32),
    frame_seconds: f32,
}

/// How far a widget has eased into each state, from 0 to 1.
#[derive(Clone, Copy, Default)]
struct Look {
    hover: f32,
    press: f32,
    focus: f32,
    /// A toggle's knob, a field's raised label, a bar's length.
    value: Option<f32>,
}

/// What the player is doing to one widget in this frame.
#[derive(Default)]
struct Response {
    look: Look,
    focused: bool,
    grabbed: bool,
    /// Clicked, or confirmed from the keyboard.
    activated: bool,
}

impl Ui {
    /// With no screen showing.
    pub fn new(strings: Strings) -> Self {
        let mut ui = Self {
            painter: Painter::default(),
            strings,
            touch: false,
            keyboard: Keyboard::default(),
            keys: Bindings::default(),
            is_listening: false,
            cover: None,
            steps: Steps::default(),
            step: Step::default(),
            focus: Focus::default(),
            transition: Transition::default(),
            hovered: None,
            grabbed: None,
            grip: Vec2::ZERO,
            item: 0,
            looks: HashMap::new(),
            scrolls: HashMap::new(),
            drag: None,
            viewport: None,
            cues: Vec::new(),
            notices: Default::default(),
            frame_seconds: 0.0,
        };
        ui.set_keys(Bindings::default());
        ui
    }

    /// The keys that hints name.
    pub fn keys(&self) -> &Bindings {
        &self.keys
    }

    /// Changes those.
    pub fn set_keys(&mut self, keys: Bindings) {
        if std::mem::replace(&mut self.keys, keys) != keys || self.strings.lacks_key_names() {
            self.strings.name_keys(keys.titles(&self.strings));
        }
    }

    /// Keeps the next frame's keys and buttons from the widgets. Returns any that was kept in this frame.
    pub fn listen(&mut self) -> Option<Switch> {
        self.is_listening = self.step.switch.is_none() && self.step.command != Some(Command::Back);
        self.step.switch.take()
    }

    /// Starts a frame, `seconds` after the last. Call it after [`Painter::begin`].
    pub fn begin(&mut self, input: &Input, seconds: f32) {
        self.frame_seconds = seconds;
        self.cues.clear();
        self.steps.extend(input.events());
        // What is done during a match is not meant for the menu that interrupts it.
        if self.transition.screen().is_none() {
            self.steps.discard();
        }
        self.step = match std::mem::take(&mut self.is_listening) {
            true => self.steps.next_switch(),
            false => self.steps.next(self.focus.is_typing()),
        };
        self.transition.advance(seconds);
    }

    /// Says that all that follows in this frame is the screen called `name`, and returns the room for
    /// it. A new name fades and slides in while the old screen fades out.
    pub fn screen(&mut self, name: &'static str) -> Rect {
        if self.cover.is_some() {
            return self.painter.safe();
        }
        if self.transition.has_begun_frame() {
            // The step was meant for the screen that has just been left.
            self.step = Step::default();
        }
        if self.transition.show(name, &mut self.painter) {
            log::info!("screen: {name}");
            self.focus.reset();
            self.hide_keyboard();
            self.looks.clear();
            self.scrolls.clear();
            (self.hovered, self.grabbed, self.drag) = (None, None, None);
        }
        self.painter.safe()
    }

    /// Ends the frame's painting, and returns the sounds that it calls for.
    pub fn finish(&mut self) -> &[Cue] {
        if self.focus.finish(self.step.command, self.step.press) {
            self.cues.push(Cue::Move);
        }
        if self.step.release {
            (self.grabbed, self.drag) = (None, None);
        }
        self.transition.finish(&mut self.painter);
        self.show_notice();
        &self.cues
    }

    /// Whether the screen is as low as a phone's.
    pub fn is_compact(&self) -> bool {
        self.painter.screen().size().y < COMPACT_BELOW
    }

    /// Makes the widgets of one item of a list. `item` tells them from their namesakes in the others.
    pub fn for_item<T>(&mut self, item: impl Hash, widgets: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.item;
        self.item = BuildHasherDefault::<DefaultHasher>::default().hash_one((outer, item));
        let result = widgets(self);
        self.item = outer;
        result
    }

    /// The name of the screen that is showing, if any is.
    pub fn screen_name(&self) -> Option<&'static str> {
        self.transition.screen()
    }

    /// Each control of the last frame: its key, its place, and the part of that which has not scrolled out of view.
    pub fn controls(&self) -> impl Iterator<Item = (&'static str, Rect, Rect)> + '_ {
        self.focus.shown()
    }

    /// The place among those of the one that has the keyboard.
    pub fn focused(&self) -> Option<usize> {
        self.focus.place()
    }

    /// How long the present screen has been showing.
    pub fn screen_seconds(&self) -> f32 {
        self.transition.seconds()
    }

    /// Makes the widgets that follow in this frame deaf to keys and clicks.
    pub fn ignore_input(&mut self) {
        if self.cover.is_none() {
            self.steps.discard();
            (self.step, self.grabbed) = (Step::default(), None);
        }
    }

    /// Until [`Ui::uncover`], screens and widgets neither show nor hear, as if another screen lay over them.
    pub fn cover(&mut self) {
        self.cover = Some((std::mem::take(&mut self.step), self.painter.mark()));
    }

    /// Ends that, if it has begun.
    pub fn uncover(&mut self) {
        if let Some((step, mark)) = self.cover.take() {
            (self.step, self.is_listening) = (step, false);
            self.painter.erase_since(mark);
        }
    }

    /// Whether the player pressed Escape.
    pub fn went_back(&mut self) -> bool {
        let back = self.step.command.take_if(|command| *command == Command::Back).is_some();
        self.cues.extend(back.then_some(Cue::Press));
        back
    }

    /// Gives the keyboard to the widget labelled `key`, from the next frame on.
    pub fn focus(&mut self, key: &'static str) {
        self.focus.request((key, self.item));
    }

    /// Puts the system's keyboard away, so that a message under it can be read.
    pub fn hide_keyboard(&mut self) {
        self.keyboard.is_wanted = false;
    }

    /// Asks for a sound.
    pub fn cue(&mut self, cue: Cue) {
        self.cues.push(cue);
    }

    /// The sentence that is showing at the top of the screen.
    pub fn notice(&self) -> Option<&str> {
        self.notices.0.front().map(String::as_str)
    }

    /// Shows a sentence at the top of the screen for a while, after any that are waiting.
    pub fn notify(&mut self, sentence: String) {
        self.notices.0.push_back(sentence);
    }

    fn interact(&mut self, key: &'static str, area: Rect, takes_text: bool) -> Response {
        if self.cover.is_some() {
            return Response::default();
        }
        let id = (key, self.item);
        let showing =
            self.viewport.map_or(area, |view| Rect { min: area.min.max(view.min), max: area.max.min(view.max) });
        let focused = self.focus.visit(id, area, showing, takes_text);
        let is_under = |pointer| showing.contains(pointer);
        let hovered = self.steps.pointer().is_some_and(is_under) && !self.drag.is_some_and(|drag| drag.scrolling);
        if hovered && self.hovered.replace(id) != Some(id) && self.screen_seconds() > 0.0 {
            self.cues.push(Cue::Move);
        }
        self.hovered.take_if(|last| *last == id && !hovered);
        if hovered && self.step.press {
            self.grabbed = Some(id);
            self.focus.request(id);
        }
        let grabbed = self.grabbed == Some(id);
        let activated =
            (grabbed && hovered && self.step.release) || (focused && self.step.command == Some(Command::Confirm));

        let (rate, show_focus) = (self.ease_rate(), focused && (takes_text || self.focus.is_visible()));
        let look = self.looks.entry(id).or_default();
        look.hover += (f32::from(hovered) - look.hover) * rate;
        look.focus += (f32::from(show_focus) - look.focus) * rate;
        look.press = if activated { 1.0 } else { look.press + (f32::from(grabbed && hovered) - look.press) * rate };
        Response { look: *look, focused, grabbed, activated }
    }

    /// Follows `target` smoothly, starting on it. `key` tells it from the other values on the screen.
    pub fn ease_value(&mut self, key: &'static str, target: f32) -> f32 {
        let rate = self.ease_rate();
        let value = self.looks.entry((key, self.item)).or_default().value.get_or_insert(target);
        *value += (target - *value) * rate;
        *value
    }

    fn ease_rate(&self) -> f32 {
        1.0 - (-self.frame_seconds / EASE_SECONDS).exp()
    }
}
