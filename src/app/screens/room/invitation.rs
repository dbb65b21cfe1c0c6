//! A room's QR code, and the page on which it is large enough for a room of people to scan.

use std::net::SocketAddr;

use glam::Vec2;

use super::view::{InvitationView, RoomAction, RoomView};
use crate::app::screens::dialogs::dialog;
use crate::app::widgets::{Emphasis, Ui, BODY, COPYABLE_EXTRA_WIDTH, GAP, ROW_HEIGHT, SMALL, TITLE};
use crate::net::lan::address::shortest_text;
use crate::net::share::JoinLink;
use crate::net::transport::page_url;
use crate::view::paint::palette::{ABYSS, AMBER, FOAM, LAGOON};
use crate::view::paint::{Align, QrImage, Rect};

#[derive(Default)]
pub struct Invitation {
    image: QrImage,
    /// Counts the presses that have moved on to the next address.
    address_turn: usize,
}

impl Invitation {
    /// Shows the code as a control. Returns whether it was activated.
    pub fn thumbnail(&mut self, ui: &mut Ui, area: Rect, view: RoomView) -> bool {
        // The card's border reaches into the panel's padding, and so keeps its distance from the other controls.
        let card = Rect { min: area.min - 6.0, ..area };
        let activated = ui.card("invite-title", card);
        self.paint_code(ui, card.grow(-3.0), view.invitation, view.room.has_page);
        activated
    }

    /// Shows the page. Returns `Some(None)` when the player leaves it.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        RoomView { room, me, invitation: view, .. }: RoomView,
    ) -> Option<Option<RoomAction>> {
        let screen = ui.begin_screen("invite");
        let mut area = dialog(ui, screen, Vec2::new(840.0, 400.0));
        let (gap, side) = (if ui.is_compact() { 4.0 } else { 14.0 }, area.size().y.min(area.size().x * 0.47));
        let code_area = Rect::around(area.cut_left(side).center(), Vec2::splat(side));
        area.cut_left(ui.panel_padding());

        let mut buttons = area.cut_bottom(ROW_HEIGHT + gap).cut_bottom(ROW_HEIGHT);
        let back = buttons.cut_right((buttons.size().x - GAP) * 0.4);
        let closes = ui.button("loading-back", back, Emphasis::Primary) || ui.back_pressed();
        buttons.cut_right(GAP);
        if view.addresses.len() > 1 && ui.button("invite-next-address", buttons, Emphasis::Plain) {
            self.address_turn += 1;
        }
        let mut shares = room.has_page;
        if me.is_host {
            ui.toggle("invite-share", area.cut_bottom(ROW_HEIGHT), &mut shares);
        }

        self.paint_code(ui, code_area, view, room.has_page);
        ui.label("invite-title", area.cut_row(28.0, gap), TITLE.size(if ui.is_compact() { 22.0 } else { 28.0 }));
        step(ui, area.cut_row(38.0, gap), 1, "invite-network");
        step(ui, area.cut_top(38.0), 2, if room.has_page { "invite-scan" } else { "invite-scan-link" });
        if let Some(address) = self.address(view) {
            let text = page_url(address).filter(|_| room.has_page).unwrap_or_else(|| shortest_text(address));
            let (mut row, style) = (area.cut_top(ROW_HEIGHT), BODY.size(18.0).bold().color(AMBER));
            let line = row.cut_left((ui.painter.measure(&text, style).ceil() + COPYABLE_EXTRA_WIDTH).min(row.size().x));
            ui.copyable("lobby-address", line, line.inset(0.0, 8.0), &text, style);
        }
        let remark = match view.systems {
            _ if !room.has_page => ui.strings.get("invite-not-shared"),
            _ if !me.is_host => ui.strings.get("invite-guest"),
            [] => ui.strings.get("invite-no-files"),
            systems => {
                let names = Vec::from_iter(systems.iter().map(|system| system.name())).join(", ");
                ui.strings.format("invite-files", &[("systems", names.into())])
            }
        };
        let height = area.size().y.min(60.0);
        ui.painter.paragraph(&remark, area.cut_top(height), SMALL.size(if ui.is_compact() { 13.0 } else { 15.0 }));
        closes.then_some(None).or((shares != room.has_page).then_some(Some(RoomAction::SetSharing(shares))))
    }

    fn address(&self, view: InvitationView) -> Option<SocketAddr> {
        view.addresses.get(self.address_turn % view.addresses.len().max(1)).copied()
    }

    /// The code opens the room's page. Without one, it opens the game itself.
    fn paint_code(&mut self, ui: &mut Ui, area: Rect, view: InvitationView, has_page: bool) {
        let Some(address) = self.address(view) else {
            ui.painter.rounded(area, 12.0, ABYSS.fade(0.5));
            return ui.painter.paragraph(
                &ui.strings.get("lobby-no-network"),
                area.grow(-6.0),
                SMALL.align(Align::Center),
            );
        };
        let text = page_url(address).filter(|_| has_page).unwrap_or_else(|| JoinLink::to_socket(address).to_string());
        self.image.paint(&text, area, &mut ui.painter);
    }
}

fn step(ui: &mut Ui, mut area: Rect, number: u8, key: &str) {
    let middle = area.cut_left(32.0).at(0.36, 0.5);
    ui.painter.disc(middle, 11.0, LAGOON);
    ui.painter.text(&number.to_string(), middle, BODY.size(14.0).bold().color(ABYSS).align(Align::Center));
    ui.painter.paragraph(&ui.strings.get(key), area, BODY.size(if ui.is_compact() { 14.0 } else { 15.0 }).color(FOAM));
}
