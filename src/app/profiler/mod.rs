//! The profiler as a player meets it: an overlay, a panel behind that, and traces to take away.
//!
//! Only the inspector's sliders change the game. The timings come from [`engine::profile`](crate::engine::profile).

pub mod counters;
mod device;
mod graph;
mod inspector;
mod markers;
mod network;
mod overlay;
mod panel;
pub mod reports;
mod systems;
mod timeline;

use counters::Gauges;
use glam::Vec2;
use inspector::Inspector;
use overlay::Overlay;
use panel::{Choice, Panel};
use reports::{Papers, Saving};

use super::context::Context;
use super::flow::Flow;
use super::input::{Event, Input, Key, MouseButton};
use crate::engine::profile::{heap, scope, History, Recorder};

/// All of it. It costs nothing until the setting or the benchmark turns it on.
#[derive(Default)]
pub struct Profiler {
    recorder: Option<Recorder>,
    gauges: Gauges,
    overlay: Overlay,
    panel: Option<Panel>,
    inspector: Inspector,
    saving: Option<Saving>,
    /// Where the mouse was last seen, in dp.
    pointer: Vec2,
}

impl Profiler {
    /// What has been recorded, while it records.
    pub fn history(&self) -> Option<&History> {
        self.recorder.as_ref().map(Recorder::history)
    }

    /// Whether the panel covers the game.
    pub fn is_open(&self) -> bool {
        self.panel.is_some()
    }

    /// Whether a solo match is to stand still.
    pub fn is_frozen(&self) -> bool {
        self.panel.as_ref().is_some_and(Panel::is_frozen)
    }

    /// Ends the last frame's record, and begins this one's. Call it outside any scope.
    pub fn next_frame(&mut self, flow: &Flow, context: &mut Context) {
        if !context.store.settings.profiler && flow.benchmark().is_none() {
            (self.recorder, self.panel) = (None, None);
        } else if let Some(recorder) = &mut self.recorder {
            heap::uncounted(|| recorder.end_frame(self.gauges.read(flow, context)));
        } else {
            (self.recorder, self.gauges) = (Some(Recorder::start()), Gauges::default());
        }
    }

    /// Leaves out the frame that has just ended, in which the program slept.
    pub fn forget_sleep(&mut self) {
        self.recorder.iter_mut().for_each(Recorder::skip_frame);
    }

    /// F3 goes from nothing to the overlay, to the panel, and back to nothing. A tap on the overlay opens the panel.
    pub fn listen(&mut self, input: &Input, is_on: &mut bool) {
        for event in input.events() {
            let pressed_at = match *event {
                Event::PointerMoved(pointer) => {
                    self.pointer = pointer;
                    continue;
                }
                Event::KeyDown(Key::F3, _) if self.is_open() || !*is_on => {
                    (*is_on, self.panel) = (!self.is_open(), None);
                    continue;
                }
                Event::KeyDown(Key::F3, _) => None,
                Event::FingerDown(_, finger) => Some(finger),
                Event::ButtonDown(MouseButton::Left) if !input.is_captured() => Some(self.pointer),
                _ => continue,
            };
            if *is_on && !self.is_open() && pressed_at.is_none_or(|point| self.overlay.area.contains(point)) {
                self.panel = self.history().map(Panel::frozen);
            }
        }
    }

    /// Lays itself over whatever the game has painted.
    pub fn show(&mut self, flow: &Flow, context: &mut Context) {
        heap::uncounted(|| self.show_all(flow, context));
    }

    fn show_all(&mut self, flow: &Flow, context: &mut Context) {
        if let Some(outcome) = self.saving.as_mut().and_then(|saving| saving.poll(context)) {
            self.saving = None;
            let sentence = outcome.map_or_else(|cause| cause, |saved| saved.export(true, context));
            context.ui.notify(sentence);
        }
        self.overlay.area = Default::default();
        let Some(history) = self.recorder.as_ref().map(Recorder::history) else { return };
        if !context.store.settings.profiler || flow.benchmark().is_some() {
            self.panel = None;
            return;
        }
        scope!("profiler");
        self.inspector.follow(flow, self.panel.is_none(), context.seconds);
        let Some(panel) = &mut self.panel else {
            self.inspector.paint_over_match(flow, &mut context.ui);
            return self.overlay.paint(history, flow.is_playing(), context.seconds, &mut context.ui);
        };
        match panel.show(history, &mut self.inspector, flow, context) {
            Some(Choice::Capture) if self.saving.is_none() => {
                let papers = Papers { trace: Some(panel.history(history).clone()), ..Papers::default() };
                self.saving = Some(Saving::start(papers, context));
            }
            Some(Choice::Close) => self.panel = None,
            _ => {}
        }
    }
}
