//! The profiler's full-screen panel: its tabs, and the buttons that all pages share.

use super::inspector::{InspectedMatch, Inspector};
use super::timeline::TimelinePage;
use super::{device, network, systems};
use crate::app::platform::Platform;
use crate::app::viewport::Presenter;
use crate::app::widgets::{Emphasis, Ui, GAP, ROW_HEIGHT};
use crate::engine::profile::FrameHistory;
use crate::view::paint::palette::DUSK;

const BUTTONS_WIDTH: f32 = 116.0;

#[derive(Clone, Copy, PartialEq)]
enum ProfilerPage {
    Timeline,
    Systems,
    Device,
    Network,
    Inspector,
}

const PAGES: [(&str, ProfilerPage); 5] = [
    ("profiler-timeline", ProfilerPage::Timeline),
    ("profiler-systems", ProfilerPage::Systems),
    ("profiler-device", ProfilerPage::Device),
    ("profiler-network", ProfilerPage::Network),
    ("profiler-inspector", ProfilerPage::Inspector),
];

/// A button press that the panel's owner must act on.
pub enum PanelRequest {
    Capture,
    Close,
}

pub struct ProfilerPanel {
    page: ProfilerPage,
    /// A copy of the history that is shown in place of the live one.
    frozen: Option<FrameHistory>,
    timeline: TimelinePage,
}

impl ProfilerPanel {
    /// Opens frozen on the frames so far, since whoever opens the panel has just seen something in them.
    pub fn frozen(history: &FrameHistory) -> Self {
        Self { page: ProfilerPage::Timeline, frozen: Some(history.clone()), timeline: TimelinePage::default() }
    }

    pub fn is_frozen(&self) -> bool {
        self.frozen.is_some()
    }

    /// The frames that the panel shows: the frozen ones, or else `live`.
    pub fn history<'a>(&'a self, live: &'a FrameHistory) -> &'a FrameHistory {
        self.frozen.as_ref().unwrap_or(live)
    }

    pub fn show(
        &mut self,
        live: &FrameHistory,
        inspector: &mut Inspector,
        inspected: Option<InspectedMatch>,
        platform: &dyn Platform,
        presenter: &Presenter,
        ui: &mut Ui,
    ) -> Option<PanelRequest> {
        let screen = ui.begin_screen("profiler");
        ui.scrim(ui.painter.screen(), DUSK.fade(0.45));
        let mut area = ui.panel(screen.grow(if ui.is_compact() { -6.0 } else { -24.0 }));
        let mut buttons = area.cut_right(BUTTONS_WIDTH);
        area.cut_right(GAP + 4.0);
        for ((key, page), tab) in PAGES.into_iter().zip(area.cut_row(ROW_HEIGHT, 4.0).columns::<5>(GAP)) {
            if ui.tab(key, tab, self.page == page) {
                self.page = page;
            }
        }

        let history = self.frozen.as_ref().unwrap_or(live);
        match self.page {
            ProfilerPage::Timeline => {
                ui.make_room_for_notice(&mut area);
                self.timeline.show(history, area, ui);
            }
            ProfilerPage::Systems => systems::show(history, area, ui),
            ProfilerPage::Device => device::show(history, area, platform.device_name(), presenter.driver(), ui),
            ProfilerPage::Network => network::show(history, area, ui),
            ProfilerPage::Inspector => inspector.show_page(inspected, area, ui),
        }

        let mut row = || buttons.cut_row(ROW_HEIGHT, GAP);
        let closes = ui.button("profiler-close", row(), Emphasis::Primary) || ui.back_pressed();
        let label = if self.is_frozen() { "profiler-run" } else { "profiler-freeze" };
        let toggles = ui.relabelled_button("profiler-freeze", label, row(), Emphasis::Plain);
        let captures = ui.button("profiler-capture", row(), Emphasis::Plain);
        if self.page == ProfilerPage::Timeline {
            self.timeline.show_buttons(history, [row(), row()], ui);
        }
        if toggles && self.is_frozen() {
            (self.frozen, self.timeline.selected_frame) = (None, None);
        } else if !self.is_frozen() && (toggles || self.timeline.selected_frame.is_some()) {
            self.frozen = Some(live.clone());
        }
        closes.then_some(PanelRequest::Close).or(captures.then_some(PanelRequest::Capture))
    }
}
