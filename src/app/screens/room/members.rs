//! A room's members as a grid of cards, in the lobby and in the pause menu.

use glam::Vec2;

use super::view::RoomView;
use crate::app::widgets::{Icon, Ui, BODY, GAP, SMALL};
use crate::net::room::{Member, MemberId, Participation};
use crate::view::art::player_colors::Livery;
use crate::view::paint::palette::{AMBER, FOAM, LAGOON, MIST};
use crate::view::paint::{Align, Rect};
use crate::view::strings::Strings;

const COLUMNS: usize = 2;
const CARD_HEIGHT: f32 = 48.0;
/// How long a member's last chat phrase stays under their name.
const CHAT_SECONDS: f32 = 10.0;

/// Shows a card for each member: players first, and then the queue. Returns the one that was activated.
pub fn show(ui: &mut Ui, area: Rect, view: RoomView) -> Option<MemberId> {
    let mut members = Vec::from_iter(&view.room.members);
    members.sort_by_key(|it| (it.participation as u8, if it.plays() { 0 } else { it.ticket }));
    let bots = if view.is_in_lobby() { view.room.setup.bots } else { 0 };
    let cards = members.len() + usize::from(bots > 0);
    let height = cards.div_ceil(COLUMNS) as f32 * (CARD_HEIGHT + GAP) - GAP;
    let free_rows = ((area.size().y + GAP) / (CARD_HEIGHT + GAP)).min(4.0) as usize;
    ui.scroll("lobby-divers", area, height, |ui, area| {
        let mut area = Rect::new(area.min, area.size().with_y(height.max(free_rows as f32 * (CARD_HEIGHT + GAP))));
        let mut cells = std::iter::repeat_with(|| area.cut_row(CARD_HEIGHT, GAP).columns::<COLUMNS>(GAP)).flatten();
        let mut chosen = None;
        for (member, cell) in members.iter().zip(&mut cells) {
            chosen = ui.with_id(member.id.0, |ui| card(ui, cell, member, view)).then_some(member.id).or(chosen);
        }
        let seats = if view.is_in_lobby() { cards.max(free_rows * COLUMNS) - members.len() } else { 0 };
        for (index, cell) in cells.take(seats).enumerate() {
            free_seat(ui, cell, if index == 0 { bots } else { 0 });
        }
        chosen
    })
}

/// What a member is doing, in a word or two.
pub fn status(member: &Member, view: RoomView, strings: &Strings) -> String {
    strings.get(match member {
        Member { is_away: true, .. } => "scores-away",
        Member { participation: Participation::Watches | Participation::Idles, .. } => "room-watching",
        Member { participation: Participation::Waits, .. } => match view.room.waiting_before(member) {
            0 => "room-next-up",
            ahead => return strings.format("room-in-line", &[("place", (ahead + 1).into())]),
        },
        Member { is_host: true, .. } => "lobby-is-host",
        Member { is_ready: true, .. } if !view.room.stage.is_match_on() => "lobby-ready",
        _ if !view.room.stage.is_match_on() => "lobby-not-ready",
        Member { is_loaded: true, .. } => "join-playing",
        _ => "lobby-is-loading",
    })
}

fn card(ui: &mut Ui, area: Rect, member: &Member, view: RoomView) -> bool {
    let is_me = member.id == view.me.id;
    let activated = ui.card(if is_me { "own_card" } else { "member_card" }, area);
    let mut lines = area.inset(9.0, 5.0);
    let (mut first, mut second) = (lines.cut_top(21.0), lines);
    if view.has_teams && member.plays() {
        let livery = Livery::Team(member.team);
        ui.painter.rounded(area.grow(-1.0), 11.0, livery.color().fade(0.2));
        livery.paint_marker(first.cut_left(17.0).at(0.0, 0.5) + Vec2::X * 6.0, 6.0, &mut ui.painter);
    }
    if member.is_ready {
        ui.corner_tick(area);
    }
    first.cut_right(6.0);
    let color = if is_me { AMBER } else { FOAM.mix(MIST, f32::from(member.is_away || !member.plays())) };
    let style =
        BODY.size(if ui.painter.measure(&member.name, BODY.size(16.0).bold()) > first.size().x { 13.0 } else { 16.0 });
    let name = ui.painter.ellipsise(&member.name, first.size().x, style.bold());
    ui.painter.label(&name, first, style.bold().color(color));

    if let Some(line) = view.chat.iter().rfind(|line| line.name == member.name && line.age_seconds < CHAT_SECONDS) {
        ui.painter.label(&ui.strings.phrase(line.phrase), second, SMALL.size(13.0).bold().color(AMBER));
        return activated;
    }
    let badges = [(Icon::Trophy, AMBER, member.tally.wins), (Icon::Shield, LAGOON, member.handicap.into())];
    for (icon, color, count) in badges.into_iter().filter(|&(.., count)| count > 0) {
        let width =
            ui.painter.label(&count.to_string(), second, SMALL.size(12.0).bold().color(color).align(Align::Right));
        icon.paint(second.cut_right(width + 16.0).at(0.0, 0.5) + Vec2::X * 9.0, 11.0, color, &mut ui.painter);
    }
    // The tick says enough where the badges leave no room, and the member's dialog has the words.
    let (status, style) = (status(member, view, &ui.strings), SMALL.size(12.0));
    let status = ui.painter.ellipsise(&status, second.size().x, style);
    ui.painter.label(&status, second, style);
    activated
}

/// Paints the outline of a seat that is empty, or that stands for so many `bots`.
fn free_seat(ui: &mut Ui, mut area: Rect, bots: usize) {
    let color = MIST.fade(if bots > 0 { 0.8 } else { 0.25 });
    ui.painter.outline(area, 12.0, 1.0, color.fade(0.4));
    let icon = if bots > 0 { Icon::Gear } else { Icon::Person };
    icon.paint(area.cut_left(38.0).center(), 18.0, color, &mut ui.painter);
    if bots > 0 {
        ui.painter.label(&ui.strings.format("room-bots", &[("count", bots.into())]), area, SMALL.color(color));
    }
}
