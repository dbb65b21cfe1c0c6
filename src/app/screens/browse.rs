//! Join: the rooms that answer on this network, the hosts that were typed before, and a field for another.

use std::f32::consts::PI;

use glam::Vec2;

use super::dialog;
use crate::app::platform::TextKind;
use crate::app::store::RecentHost;
use crate::app::widgets::{Cue, Emphasis, TextField, Ui, BODY, GAP, ROW, SMALL, TITLE};
use crate::net::address::{to_type, Address};
use crate::net::discovery::Listing;
use crate::view::paint::palette::{ALARM, AMBER, LAGOON, MIST};
use crate::view::paint::{Align, Painter, Rect};

const CARD: f32 = 58.0;
const HEADING: f32 = 26.0;
/// The longest name that DNS allows, and a port.
const MAX_ADDRESS_BYTES: usize = 260;
/// After a search this long has found nothing, the screen suggests why.
const ADVICE_SECONDS: f32 = 3.0;

/// What the player wants.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    /// To join a room.
    Join(Destination),
    /// The main menu.
    Back,
}

/// A room to join.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Destination {
    /// As a person would type it.
    pub address: String,
    /// Whether it was typed, now or earlier, and so is worth remembering.
    pub is_typed: bool,
}

/// The screen.
pub struct Browse {
    address: TextField,
    has_found_any: bool,
}

impl Default for Browse {
    fn default() -> Self {
        Self {
            address: TextField::new(TextKind::Address, |text| text.len() <= MAX_ADDRESS_BYTES),
            has_found_any: false,
        }
    }
}

impl Browse {
    /// Shows the rooms that have been `found`.
    pub fn show(&mut self, ui: &mut Ui, found: &[Listing], recent: &[RecentHost]) -> Option<Choice> {
        let screen = ui.screen("join");
        let mut area = dialog(ui, screen, Vec2::new(700.0, 480.0));
        let mut header = area.cut_row(ROW, GAP);
        let back = header.cut_right(140.0);
        let width = ui.painter.label(&ui.strings.get("join-title"), header, TITLE);
        ui.spinner(header.at(0.0, 0.5) + Vec2::X * (width + 24.0), 9.0);
        let mut footer = area.cut_bottom(ROW);
        area.cut_bottom(GAP);

        // A recent host that answers is in the list already.
        let is_found = |host: &&RecentHost| {
            found.iter().any(|room| Address::parse(&host.address) == Some(Address::Numeric(room.address)))
        };
        let recent = Vec::from_iter(recent.iter().filter(|host| !is_found(host)));
        let rows = found.len().max(2 * usize::from(found.is_empty())) + recent.len();
        let height = rows as f32 * (CARD + GAP) - GAP + HEADING * f32::from(!recent.is_empty());
        let listed = ui.scroll("join-title", area, height, |ui, area| self.list(ui, area, found, &recent));

        let connect = footer.cut_right(140.0);
        let finished = ui.field("join-address", footer.cut_left(footer.size().x - GAP), &mut self.address);
        let address = self.address.text().trim().to_owned();
        let emphasis = if address.is_empty() { Emphasis::Plain } else { Emphasis::Primary };
        let asked = ui.button("join-connect", connect, emphasis) || finished;
        if asked && address.is_empty() {
            ui.cue(Cue::Error);
            ui.focus("join-address");
        }
        let typed = (asked && !address.is_empty()).then_some(Destination { address, is_typed: true });
        let left = ui.button("loading-back", back, Emphasis::Plain) || ui.went_back();
        listed.or(typed).map(Choice::Join).or(left.then_some(Choice::Back))
    }

    fn list(&mut self, ui: &mut Ui, mut area: Rect, found: &[Listing], recent: &[&RecentHost]) -> Option<Destination> {
        let mut chosen = None;
        if found.is_empty() {
            self.has_found_any = false;
            let key = if ui.screen_seconds() < ADVICE_SECONDS { "join-searching" } else { "join-advice" };
            let mut place = area.cut_row(2.0 * CARD + GAP, GAP).inset(16.0, 0.0);
            sonar(ui, place.cut_left(place.size().y + 16.0).at(0.44, 0.5), CARD - 4.0);
            ui.painter.paragraph(&ui.strings.get(key), place, BODY.size(16.0).color(MIST));
        }
        for room in found {
            let is_first = !std::mem::replace(&mut self.has_found_any, true);
            if is_first {
                log::info!("join: found {}", room.address);
            }
            // Enter then joins it, unless the player has begun to type.
            let takes_focus = is_first && self.address.text().is_empty();
            if ui.for_item(room.card.room, |ui| room_card(ui, area.cut_row(CARD, GAP), room, takes_focus)) {
                chosen = Some(Destination { address: to_type(room.address), is_typed: false });
            }
        }
        if !recent.is_empty() {
            ui.caption("join-recent", area.cut_top(HEADING), Align::Left);
        }
        for host in recent {
            let card = area.cut_row(CARD, GAP);
            if ui.for_item(&host.address, |ui| ui.card("join-recent", card)) {
                chosen = Some(Destination { address: host.address.clone(), is_typed: true });
            }
            two_lines(ui, card.inset(16.0, 0.0), &host.name, &host.address);
        }
        chosen
    }
}

/// Returns whether it was chosen. One that cannot be joined still can be, for the host to say why.
fn room_card(ui: &mut Ui, area: Rect, Listing { card, ping, is_compatible, .. }: &Listing, takes_focus: bool) -> bool {
    let chosen = ui.card("join-title", area);
    if takes_focus && !ui.keyboard.is_open() {
        ui.focus("join-title");
    }
    let mut row = area.inset(16.0, 0.0);
    let ping = ui.strings.with("unit-milliseconds", &[("value", (ping.as_millis() as u64).max(1).into())]);
    ui.painter.label(&ping, row.cut_right(64.0), SMALL.align(Align::Right).tabular());
    let players = format!("{} / {}", card.players, card.max_players);
    ui.painter.label(&players, row.cut_right(76.0), BODY.bold().align(Align::Right).tabular());
    let remarks = [
        (!is_compatible, "join-incompatible", ALARM),
        (card.players >= card.max_players, "join-full", ALARM),
        (card.is_playing, "join-playing", LAGOON),
    ];
    if let Some((_, key, color)) = remarks.into_iter().find(|&(applies, ..)| applies) {
        ui.label(key, row.cut_right(130.0), SMALL.bold().color(color).align(Align::Right));
    }
    if card.is_locked {
        padlock(&mut ui.painter, row.cut_right(36.0).center());
    }
    let game = format!("{} · {}", ui.strings.title(&card.mode), ui.strings.title(&card.level));
    two_lines(ui, row, &card.name, &game);
    chosen
}

fn two_lines(ui: &mut Ui, area: Rect, first: &str, second: &str) {
    let mut lines = Rect::around(area.center(), area.size().with_y(42.0));
    ui.painter.label(first, lines.cut_top(23.0), BODY.bold());
    ui.painter.label(second, lines, SMALL);
}

/// Rings that spread from a point, like a search that has had no answer.
fn sonar(ui: &mut Ui, middle: Vec2, radius: f32) {
    let clock = ui.screen_seconds() * 0.45 * ui.painter.comfort.motion();
    ui.painter.disc(middle, radius, LAGOON.fade(0.06));
    for ring in [0.15, 0.48, 0.82] {
        let share = (clock + ring).fract();
        ui.painter.ring(middle, 6.0 + (radius - 6.0) * share, 2.0, LAGOON.fade(1.0 - share));
    }
    ui.painter.disc(middle, 5.0, AMBER);
}

fn padlock(painter: &mut Painter, middle: Vec2) {
    painter.arc(middle - Vec2::Y * 3.0, 5.0, PI, PI, 2.2, AMBER);
    painter.rounded(Rect::around(middle + Vec2::Y * 3.0, Vec2::new(16.0, 12.0)), 2.5, AMBER);
}
