//! The profiler over the whole screen: its pages, and the buttons that they share.

use super::inspector::Inspector;
use super::timeline::Timeline;
use super::{device, network, systems};
use crate::app::context::Context;
use crate::app::flow::Flow;
use crate::app::widgets::{Emphasis, GAP, ROW};
use crate::engine::profile::History;
use crate::view::paint::palette::DUSK;

const BUTTONS_WIDTH: f32 = 116.0;

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Timeline,
    Systems,
    Device,
    Network,
    Inspector,
}

const PAGES: [(&str, Page); 5] = [
    ("profiler-timeline", Page::Timeline),
    ("profiler-systems", Page::Systems),
    ("profiler-device", Page::Device),
    ("profiler-network", Page::Network),
    ("profiler-inspector", Page::Inspector),
];

/// What the panel cannot do by itself.
pub enum Choice {
    Capture,
    Close,
}

pub struct Panel {
    page: Page,
    /// What it shows in place of the running record.
    frozen: Option<History>,
    timeline: Timeline,
}

impl Panel {
    /// It opens on the frames up to now, since whoever opens it has just seen something in them.
    pub fn frozen(history: &History) -> Self {
        Self { page: Page::Timeline, frozen: Some(history.clone()), timeline: Timeline::default() }
    }

    pub fn is_frozen(&self) -> bool {
        self.frozen.is_some()
    }

    /// The frames that it shows.
    pub fn history<'a>(&'a self, live: &'a History) -> &'a History {
        self.frozen.as_ref().unwrap_or(live)
    }

    pub fn show(
        &mut self,
        live: &History,
        inspector: &mut Inspector,
        flow: &Flow,
        context: &mut Context,
    ) -> Option<Choice> {
        let ui = &mut context.ui;
        let screen = ui.screen("profiler");
        ui.scrim(ui.painter.screen(), DUSK.fade(0.45));
        let mut area = ui.panel(screen.grow(if ui.is_compact() { -6.0 } else { -24.0 }));
        let mut buttons = area.cut_right(BUTTONS_WIDTH);
        area.cut_right(GAP + 4.0);
        for ((key, page), tab) in PAGES.into_iter().zip(area.cut_row(ROW, 4.0).columns::<5>(GAP)) {
            if ui.tab(key, tab, self.page == page) {
                self.page = page;
            }
        }

        let history = self.frozen.as_ref().unwrap_or(live);
        match self.page {
            Page::Timeline => self.timeline.show(history, area, ui),
            Page::Systems => systems::show(history, area, ui),
            Page::Device => device::show(history, area, context),
            Page::Network => network::show(history, area, ui),
            Page::Inspector => inspector.show_page(flow, area, ui),
        }

        let (ui, mut row) = (&mut context.ui, || buttons.cut_row(ROW, GAP));
        let closes = ui.button("profiler-close", row(), Emphasis::Primary) || ui.went_back();
        let label = if self.is_frozen() { "profiler-run" } else { "profiler-freeze" };
        let toggles = ui.relabelled_button("profiler-freeze", label, row(), Emphasis::Plain);
        let captures = ui.button("profiler-capture", row(), Emphasis::Plain);
        if self.page == Page::Timeline {
            self.timeline.show_buttons(history, [row(), row()], ui);
        }
        if toggles && self.is_frozen() {
            (self.frozen, self.timeline.chosen) = (None, None);
        } else if !self.is_frozen() && (toggles || self.timeline.chosen.is_some()) {
            self.frozen = Some(live.clone());
        }
        closes.then_some(Choice::Close).or(captures.then_some(Choice::Capture))
    }
}
