//! The server browser: rooms discovered on the LAN, recent hosts, and a field for an address.

use std::f32::consts::PI;

use glam::Vec2;

use super::dialogs::dialog;
use super::mutators;
use crate::app::platform::TextKind;
use crate::app::store::RecentHost;
use crate::app::widgets::{Emphasis, TextField, Ui, UiSound, BODY, GAP, ROW_HEIGHT, SMALL, TITLE};
use crate::net::lan::address::{shortest_text, HostAddress};
use crate::net::lan::discovery::{DiscoveredHost, OfferedRules};
use crate::net::room::MAX_MEMBERS;
use crate::view::paint::palette::{ALARM, AMBER, LAGOON, MIST};
use crate::view::paint::{Align, Painter, Rect};

const CARD_HEIGHT: f32 = 58.0;
const HEADING_HEIGHT: f32 = 26.0;
/// The longest name that DNS allows, and a port.
const MAX_ADDRESS_BYTES: usize = 260;
/// After a search this long has found nothing, the screen suggests why.
const ADVICE_SECONDS: f32 = 3.0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum JoinChoice {
    Join(JoinTarget),
    /// Return to the main menu.
    Back,
}

/// A room to join.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JoinTarget {
    /// The host's address, as a person would type it.
    pub address: String,
    /// Whether the address was typed, now or earlier, and so belongs among the recent hosts.
    pub is_typed: bool,
}

/// The server browser.
pub struct JoinScreen {
    address: TextField,
    has_found_any: bool,
}

impl Default for JoinScreen {
    fn default() -> Self {
        Self {
            address: TextField::new(TextKind::Address, |text| text.len() <= MAX_ADDRESS_BYTES),
            has_found_any: false,
        }
    }
}

impl JoinScreen {
    /// Shows the rooms that discovery has `found`, and the `recent` hosts.
    pub fn show(&mut self, ui: &mut Ui, found: &[DiscoveredHost], recent: &[RecentHost]) -> Option<JoinChoice> {
        let screen = ui.begin_screen("join");
        let mut area = dialog(ui, screen, Vec2::new(700.0, 480.0));
        let mut header = area.cut_row(ROW_HEIGHT, GAP);
        let back = header.cut_right(140.0);
        let width = ui.painter.label(&ui.strings.get("join-title"), header, TITLE);
        ui.spinner(header.at(0.0, 0.5) + Vec2::X * (width + 24.0), 9.0);
        let mut footer = area.cut_bottom(ROW_HEIGHT);
        area.cut_bottom(GAP);

        // A recent host that answers is in the list already.
        let is_found = |host: &&RecentHost| {
            found.iter().any(|room| HostAddress::parse(&host.address) == Some(HostAddress::Numeric(room.address)))
        };
        let recent = Vec::from_iter(recent.iter().filter(|host| !is_found(host)));
        let rows = found.len().max(2 * usize::from(found.is_empty())) + recent.len();
        let height = rows as f32 * (CARD_HEIGHT + GAP) - GAP + HEADING_HEIGHT * f32::from(!recent.is_empty());
        let listed = ui.scroll("join-title", area, height, |ui, area| self.list(ui, area, found, &recent));

        let connect = footer.cut_right(140.0);
        let finished = ui.text_field("join-address", footer.cut_left(footer.size().x - GAP), &mut self.address);
        let address = self.address.text().trim().to_owned();
        let emphasis = if address.is_empty() { Emphasis::Plain } else { Emphasis::Primary };
        let asked = ui.button("join-connect", connect, emphasis) || finished;
        if asked && address.is_empty() {
            ui.play_sound(UiSound::Error);
            ui.focus("join-address");
        }
        let typed = (asked && !address.is_empty()).then_some(JoinTarget { address, is_typed: true });
        let left = ui.button("loading-back", back, Emphasis::Plain) || ui.back_pressed();
        listed.or(typed).map(JoinChoice::Join).or(left.then_some(JoinChoice::Back))
    }

    fn list(
        &mut self,
        ui: &mut Ui,
        mut area: Rect,
        found: &[DiscoveredHost],
        recent: &[&RecentHost],
    ) -> Option<JoinTarget> {
        let mut chosen = None;
        if found.is_empty() {
            self.has_found_any = false;
            let key = if ui.screen_seconds() < ADVICE_SECONDS { "join-searching" } else { "join-advice" };
            let mut place = area.cut_row(2.0 * CARD_HEIGHT + GAP, GAP).inset(16.0, 0.0);
            search_animation(ui, place.cut_left(place.size().y + 16.0).at(0.44, 0.5), CARD_HEIGHT - 4.0);
            ui.painter.paragraph(&ui.strings.get(key), place, BODY.size(16.0).color(MIST));
        }
        for room in found {
            let is_first = !std::mem::replace(&mut self.has_found_any, true);
            if is_first {
                log::info!("join: found {}", room.address);
            }
            // The first room takes the focus so that Enter joins it, unless the player has begun to type.
            let takes_focus = is_first && self.address.text().is_empty();
            if ui.with_id(room.info.room_id, |ui| room_card(ui, area.cut_row(CARD_HEIGHT, GAP), room, takes_focus)) {
                chosen = Some(JoinTarget { address: shortest_text(room.address), is_typed: false });
            }
        }
        if !recent.is_empty() {
            ui.caption("join-recent", area.cut_top(HEADING_HEIGHT), Align::Left);
        }
        for host in recent {
            let card = area.cut_row(CARD_HEIGHT, GAP);
            if ui.with_id(&host.address, |ui| ui.card("join-recent", card)) {
                chosen = Some(JoinTarget { address: host.address.clone(), is_typed: true });
            }
            two_lines(ui, card.inset(16.0, 0.0), &host.name, &host.address);
        }
        chosen
    }
}

/// Shows a room, and returns whether it was chosen. A full or incompatible room can still be chosen, so that its host
/// says why it refuses.
fn room_card(
    ui: &mut Ui,
    area: Rect,
    DiscoveredHost { info, ping, is_compatible, offered_rules, .. }: &DiscoveredHost,
    takes_focus: bool,
) -> bool {
    let chosen = ui.card("join-title", area);
    if takes_focus && !ui.soft_keyboard.is_open() {
        ui.focus("join-title");
    }
    let mut row = area.inset(16.0, 0.0);
    let ping = ui.strings.format("unit-milliseconds", &[("value", (ping.as_millis() as u64).max(1).into())]);
    ui.painter.label(&ping, row.cut_right(64.0), SMALL.align(Align::Right).tabular());
    let players = format!("{} / {}", info.players, info.max_players);
    ui.painter.label(&players, row.cut_right(76.0), BODY.bold().align(Align::Right).tabular());
    let remarks = [
        (!is_compatible && offered_rules.is_none(), "join-incompatible", ALARM),
        (info.players >= MAX_MEMBERS, "join-full", ALARM),
        (*offered_rules == Some(OfferedRules::Mod), "join-has-mod", AMBER),
        (*offered_rules == Some(OfferedRules::BuiltIn), "join-lacks-mod", AMBER),
        (info.players >= info.max_players, "join-watch", LAGOON),
        (info.is_playing, "join-playing", LAGOON),
    ];
    if let Some((_, key, color)) = remarks.into_iter().find(|&(applies, ..)| applies) {
        ui.label(key, row.cut_right(130.0), SMALL.bold().color(color).align(Align::Right));
    }
    if info.is_locked {
        padlock(&mut ui.painter, row.cut_right(36.0).center());
    }
    let mode = if info.is_daily { ui.strings.get("daily-title") } else { ui.strings.title(&info.mode) };
    let game = format!("{mode} · {}", ui.strings.title(&info.level));
    let twists = [mutators::summary(&info.mutators, &ui.strings), mutators::count(info.mutators.len(), &ui.strings)];
    let mut longer = twists.into_iter().filter(|_| !info.mutators.is_empty()).map(|twist| format!("{game} · {twist}"));
    let fitting = longer.find(|line| ui.painter.measure(line, SMALL) <= row.size().x);
    two_lines(ui, row, &info.name, fitting.as_ref().unwrap_or(&game));
    chosen
}

fn two_lines(ui: &mut Ui, area: Rect, first: &str, second: &str) {
    let mut lines = Rect::around(area.center(), area.size().with_y(42.0));
    ui.painter.label(first, lines.cut_top(23.0), BODY.bold());
    ui.painter.label(second, lines, SMALL);
}

/// Paints rings that spread from a point, while discovery has found nothing.
fn search_animation(ui: &mut Ui, middle: Vec2, radius: f32) {
    let clock = ui.screen_seconds() * 0.45 * ui.painter.accessibility.motion_scale();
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
