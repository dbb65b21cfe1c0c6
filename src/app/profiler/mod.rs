//! The in-game profiler: a corner overlay, a full-screen panel, the entity inspector, and trace capture.
//!
//! Only the inspector's sliders change the game. The timings come from [`engine::profile`](crate::engine::profile).

pub mod counters;
mod debug_draw;
mod device;
mod drawing;
mod inspector;
mod network;
mod overlay;
mod panel;
pub mod reports;
mod systems;
mod timeline;

use counters::CounterSampler;
use glam::Vec2;
use inspector::Inspector;
use overlay::ProfilerOverlay;
use panel::{PanelRequest, ProfilerPanel};
use reports::{ReportFiles, ReportWriter};

use super::context::Context;
use super::flow::Flow;
use super::input::{Input, InputEvent, Key, MouseButton};
use crate::engine::profile::{heap, scope, FrameHistory, Recorder};

/// The profiler's recorder and interface. It costs nothing until the setting or the benchmark turns it on.
#[derive(Default)]
pub struct Profiler {
    recorder: Option<Recorder>,
    counters: CounterSampler,
    overlay: ProfilerOverlay,
    panel: Option<ProfilerPanel>,
    inspector: Inspector,
    writer: Option<ReportWriter>,
    /// Where the mouse was last seen, in dp.
    pointer: Vec2,
}

impl Profiler {
    /// The recorded frames, while the profiler is on.
    pub fn history(&self) -> Option<&FrameHistory> {
        self.recorder.as_ref().map(Recorder::history)
    }

    /// Whether the panel covers the game.
    pub fn is_open(&self) -> bool {
        self.panel.is_some()
    }

    /// Whether the panel has frozen time, which stops a solo match.
    pub fn is_frozen(&self) -> bool {
        self.panel.as_ref().is_some_and(ProfilerPanel::is_frozen)
    }

    /// Ends the last frame's record, and begins this one's. Call it outside any scope.
    pub fn next_frame(&mut self, flow: &Flow, context: &mut Context) {
        if !context.store.settings.profiler && flow.benchmark().is_none() {
            (self.recorder, self.panel) = (None, None);
        } else if let Some(recorder) = &mut self.recorder {
            heap::uncounted(|| recorder.end_frame(self.counters.sample(flow, context)));
        } else {
            (self.recorder, self.counters) = (Some(Recorder::start()), CounterSampler::default());
        }
    }

    /// Discards the frame that has just ended, because the program was suspended during it.
    pub fn skip_suspended_frame(&mut self) {
        self.recorder.iter_mut().for_each(Recorder::skip_frame);
    }

    /// F3 cycles from off to the overlay, to the panel, and back to off. A tap or click on the overlay opens the panel.
    pub fn handle_input(&mut self, input: &Input, is_on: &mut bool) {
        for event in input.events() {
            let pressed_at = match *event {
                InputEvent::PointerMoved(pointer) => {
                    self.pointer = pointer;
                    continue;
                }
                InputEvent::KeyDown(Key::F3, _) if self.is_open() || !*is_on => {
                    (*is_on, self.panel) = (!self.is_open(), None);
                    continue;
                }
                InputEvent::KeyDown(Key::F3, _) => None,
                InputEvent::FingerDown(_, finger) => Some(finger),
                InputEvent::ButtonDown(MouseButton::Left) if !input.is_captured() => Some(self.pointer),
                _ => continue,
            };
            if *is_on && !self.is_open() && pressed_at.is_none_or(|point| self.overlay.tap_area.contains(point)) {
                self.panel = self.history().map(ProfilerPanel::frozen);
            }
        }
    }

    /// Draws the overlay or the panel over whatever the game has painted.
    pub fn show(&mut self, flow: &Flow, context: &mut Context) {
        heap::uncounted(|| self.show_all(flow, context));
    }

    fn show_all(&mut self, flow: &Flow, context: &mut Context) {
        if let Some(outcome) = self.writer.as_mut().and_then(|writer| writer.poll(context)) {
            self.writer = None;
            let message = outcome.map_or_else(|cause| cause, |saved| saved.export(true, context));
            context.ui.notify(message);
        }
        self.overlay.tap_area = Default::default();
        let Some(history) = self.recorder.as_ref().map(Recorder::history) else { return };
        if !context.store.settings.profiler || flow.benchmark().is_some() {
            self.panel = None;
            return;
        }
        scope!("profiler");
        self.inspector.update(flow, self.panel.is_none(), context.seconds);
        let Some(panel) = &mut self.panel else {
            self.inspector.paint_over_match(flow, &mut context.ui);
            return self.overlay.paint(history, flow.is_playing(), context.seconds, &mut context.ui);
        };
        match panel.show(history, &mut self.inspector, flow, context) {
            Some(PanelRequest::Capture) if self.writer.is_none() => {
                let files = ReportFiles { trace: Some(panel.history(history).clone()), ..ReportFiles::default() };
                self.writer = Some(ReportWriter::start(files, context));
            }
            Some(PanelRequest::Close) => self.panel = None,
            _ => {}
        }
    }
}
