//! The people in a room, and the quick chat: parts of the lobby, and of the menu over a LAN match.

use glam::Vec2;

use super::confirm;
use crate::app::widgets::{Emphasis, Icon, Ui, BODY, GAP, ROW, SMALL};
use crate::net::room::{Member, MemberId, Phrase, Room, Setup, Stage};
use crate::net::session::ChatLine;
use crate::view::paint::palette::{ABYSS, ALARM, AMBER, FOAM, LAGOON, MIST, OCEAN};
use crate::view::paint::{Align, Rect};
use crate::view::strings::phrase_key;

const LINE: f32 = 48.0;
/// How long what someone said stays under their name.
const SAID_SECONDS: f32 = 10.0;

/// A room as one member sees it.
#[derive(Clone, Copy)]
pub struct Company<'a> {
    /// The room.
    pub room: &'a Room,
    /// That member.
    pub me: &'a Member,
    /// What has been said, oldest first.
    pub chat: &'a [ChatLine],
}

/// Something to ask of the room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// To be marked ready, or not.
    Ready(bool),
    /// To tell everyone something.
    Say(Phrase),
    /// For the host: another match.
    Configure(Setup),
    /// For the host: to start whoever is ready.
    Start,
    /// For the host: to call off the countdown, or end the match.
    Stop,
    /// For the host: to send someone away.
    Kick(MemberId),
}

/// Lists the members. Returns one whom the host has pointed at to be kicked.
pub(super) fn members(ui: &mut Ui, area: Rect, company: Company) -> Option<MemberId> {
    let height = company.room.members.len() as f32 * (LINE + GAP) - GAP;
    let mut room = area;
    ui.scroll("lobby-divers", area, height, |ui, mut area| {
        let mut kicked = None;
        for member in &company.room.members {
            if ui.for_item(member.id.0, |ui| line(ui, area.cut_row(LINE, GAP), member, company)) {
                kicked = Some(member.id);
            }
        }
        if matches!(company.room.stage, Stage::Lobby | Stage::Countdown) {
            free_seats(ui, room.cut_bottom(room.size().y - height - GAP), company.room.setup.bots);
        }
        kicked
    })
}

/// Fills what the members leave of the list with the seats of the `bots`, and then with empty ones.
fn free_seats(ui: &mut Ui, mut area: Rect, bots: usize) {
    for seat in 0..((area.size().y + GAP) / (LINE + GAP)).min(4.0) as usize {
        let (mut row, is_bot) = (area.cut_row(LINE, GAP), seat < bots);
        let ink = MIST.fade(if is_bot { 0.8 } else { 0.4 - 0.08 * seat as f32 });
        ui.painter.outline(row, 12.0, 1.0, ink.fade(0.4));
        let icon = if is_bot { Icon::Gear } else { Icon::Person };
        icon.paint(row.cut_left(44.0).center(), 18.0, ink, &mut ui.painter);
        if is_bot {
            ui.label("scores-bot", row, SMALL.color(ink));
        }
    }
}

/// Asks whether to kick. Returns the answer once there is one; no, if they have left meanwhile.
pub(super) fn confirm_kick(ui: &mut Ui, room: &Room, member: MemberId) -> Option<bool> {
    let Some(member) = room.member(member) else { return Some(false) };
    let (screen, text) = (ui.screen("kick"), ui.strings.with("kick-warning", &[("name", member.name.as_str().into())]));
    confirm(ui, screen, "kick-title", &text, ["loading-cancel", "kick-confirm"])
}

/// A button for each phrase. Returns the one that was chosen.
pub(super) fn phrases<const COLUMNS: usize>(ui: &mut Ui, area: Rect) -> Option<Phrase> {
    let height = Phrase::ALL.len().div_ceil(COLUMNS) as f32 * (ROW + GAP) - GAP;
    ui.scroll("lobby-say", area, height, |ui, mut area| {
        let cells = std::iter::repeat_with(|| area.cut_row(ROW, GAP).columns::<COLUMNS>(GAP)).flatten();
        ui.choose(
            Phrase::ALL
                .into_iter()
                .zip(cells)
                .map(|(phrase, cell)| (phrase_key(phrase), cell, Emphasis::Plain, phrase)),
        )
    })
}

/// Returns whether its kick button was used.
fn line(ui: &mut Ui, mut row: Rect, member: &Member, Company { room, me, chat }: Company) -> bool {
    let mut kicked = false;
    if me.is_host && !member.is_host {
        let button = row.cut_right(LINE + GAP).cut_right(LINE);
        kicked = ui.card("kick-confirm", button);
        for arm in [Vec2::new(6.0, 6.0), Vec2::new(6.0, -6.0)] {
            ui.painter.line(button.center() - arm, button.center() + arm, 2.5, ALARM);
        }
    }
    ui.painter.rounded(row, 12.0, if member.id == me.id { OCEAN.fade(0.45) } else { ABYSS.fade(0.35) });
    let (mark, is_waiting) = (row.cut_left(44.0).center(), matches!(room.stage, Stage::Lobby | Stage::Countdown));
    if member.is_ready || (member.is_loaded && !is_waiting) {
        ui.painter.disc(mark, 12.0, LAGOON);
        let tick = [Vec2::new(-5.5, 0.0), Vec2::new(-1.5, 4.0), Vec2::new(5.5, -4.0)].map(|point| mark + point);
        ui.painter.polyline(&tick, 2.5, ABYSS);
    } else {
        ui.painter.ring(mark, 11.0, 1.5, MIST.fade(0.6));
    }
    row.cut_right(12.0);
    if !member.is_host && !member.is_away {
        let ping = ui.strings.with("unit-milliseconds", &[("value", member.ping_ms.max(1).into())]);
        ui.painter.label(&ping, row.cut_right(56.0), SMALL.size(13.0).align(Align::Right).tabular());
    }

    let mut lines = row.inset(0.0, 5.0);
    ui.painter.label(
        &member.name,
        lines.cut_top(21.0),
        BODY.size(16.0).bold().color(if member.is_away { MIST } else { FOAM }),
    );
    match chat.iter().rfind(|line| line.name == member.name && line.seconds < SAID_SECONDS) {
        Some(line) => {
            _ = ui.painter.label(&format!("“{}”", ui.strings.phrase(line.phrase)), lines, SMALL.bold().color(AMBER))
        }
        None => ui.label(status(member, is_waiting), lines, SMALL.size(13.0)),
    }
    kicked
}

fn status(member: &Member, is_waiting: bool) -> &'static str {
    match member {
        Member { is_away: true, .. } => "scores-away",
        Member { is_host: true, .. } => "lobby-is-host",
        Member { is_loaded: true, .. } if !is_waiting => "join-playing",
        _ if !is_waiting => "lobby-is-loading",
        Member { is_ready: true, .. } => "lobby-ready",
        _ => "lobby-not-ready",
    }
}
