//! A room's member list and quick chat, shared by the lobby and by the pause menu of a LAN match.

use glam::Vec2;

use super::dialogs::confirm;
use crate::app::widgets::{Emphasis, Icon, Ui, BODY, GAP, ROW_HEIGHT, SMALL};
use crate::game::setup::MatchSetup;
use crate::net::room::{ChatPhrase, Member, MemberId, Room, RoomStage};
use crate::net::session::ChatLine;
use crate::view::paint::palette::{ABYSS, ALARM, AMBER, FOAM, LAGOON, MIST, OCEAN};
use crate::view::paint::{Align, Rect};
use crate::view::strings::phrase_key;

const LINE_HEIGHT: f32 = 48.0;
/// How long a member's last chat phrase stays under their name.
const CHAT_SECONDS: f32 = 10.0;

/// A room as one member sees it.
#[derive(Clone, Copy)]
pub struct RoomView<'a> {
    pub room: &'a Room,
    /// The local player's member.
    pub me: &'a Member,
    /// The room's chat, oldest first.
    pub chat: &'a [ChatLine],
}

/// A request from the local player to the room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RoomAction {
    SetReady(bool),
    /// Send a quick chat phrase to everyone.
    Say(ChatPhrase),
    /// Host only: change the match's set-up.
    Configure(MatchSetup),
    /// Host only: start the match, whoever is ready.
    Start,
    /// Host only: cancel the countdown, or end the match.
    Stop,
    /// Host only: remove a member from the room.
    Kick(MemberId),
    /// Host only: make a member the host.
    HandOver(MemberId),
}

/// Something that the host has chosen to do to a member, and has yet to confirm.
#[derive(Clone, Copy)]
pub enum MemberAction {
    Kick(MemberId),
    HandOver(MemberId),
}

impl MemberAction {
    /// Asks whether to go ahead. Returns the answer once there is one, which is no if the member has left meanwhile.
    pub(super) fn confirm(self, ui: &mut Ui, room: &Room) -> Option<bool> {
        let (member, screen, [title, warning, yes]) = match self {
            Self::Kick(member) => (member, "kick", ["kick-title", "kick-warning", "kick-confirm"]),
            Self::HandOver(member) => (member, "handover", ["handover-title", "handover-warning", "handover-confirm"]),
        };
        let Some(member) = room.member(member) else { return Some(false) };
        let (screen, text) =
            (ui.begin_screen(screen), ui.strings.format(warning, &[("name", member.name.as_str().into())]));
        confirm(ui, screen, title, &text, ["loading-cancel", yes])
    }
}

impl From<MemberAction> for RoomAction {
    fn from(action: MemberAction) -> Self {
        match action {
            MemberAction::Kick(member) => Self::Kick(member),
            MemberAction::HandOver(member) => Self::HandOver(member),
        }
    }
}

/// The message keys of the title and the warning for a hosting player who is about to leave `room`.
pub(super) fn host_leaving_keys(room: &Room) -> [&'static str; 2] {
    if room.members.iter().any(Member::can_take_over) {
        ["leave-passing-title", "leave-passing"]
    } else {
        ["leave-room", "leave-hosting"]
    }
}

/// Lists the members. Returns what the host has chosen to do to one.
pub(super) fn members(ui: &mut Ui, area: Rect, room_view: RoomView) -> Option<MemberAction> {
    let height = room_view.room.members.len() as f32 * (LINE_HEIGHT + GAP) - GAP;
    let mut room = area;
    ui.scroll("lobby-divers", area, height, |ui, mut area| {
        let mut action = None;
        for member in &room_view.room.members {
            let row = area.cut_row(LINE_HEIGHT, GAP);
            action = ui.with_id(member.id.0, |ui| member_row(ui, row, member, room_view)).or(action);
        }
        if matches!(room_view.room.stage, RoomStage::Lobby | RoomStage::Countdown) {
            free_seats(ui, room.cut_bottom(room.size().y - height - GAP), room_view.room.setup.bots);
        }
        action
    })
}

/// Fills the rest of the list with the seats of the `bots`, and then with empty ones.
fn free_seats(ui: &mut Ui, mut area: Rect, bots: usize) {
    for seat in 0..((area.size().y + GAP) / (LINE_HEIGHT + GAP)).min(4.0) as usize {
        let (mut row, is_bot) = (area.cut_row(LINE_HEIGHT, GAP), seat < bots);
        let color = MIST.fade(if is_bot { 0.8 } else { 0.4 - 0.08 * seat as f32 });
        ui.painter.outline(row, 12.0, 1.0, color.fade(0.4));
        let icon = if is_bot { Icon::Gear } else { Icon::Person };
        icon.paint(row.cut_left(44.0).center(), 18.0, color, &mut ui.painter);
        if is_bot {
            ui.label("scores-bot", row, SMALL.color(color));
        }
    }
}

/// Shows a button for each quick chat phrase. Returns the one that was chosen.
pub(super) fn phrases<const COLUMNS: usize>(ui: &mut Ui, area: Rect) -> Option<ChatPhrase> {
    let height = ChatPhrase::ALL.len().div_ceil(COLUMNS) as f32 * (ROW_HEIGHT + GAP) - GAP;
    ui.scroll("lobby-say", area, height, |ui, mut area| {
        let cells = std::iter::repeat_with(|| area.cut_row(ROW_HEIGHT, GAP).columns::<COLUMNS>(GAP)).flatten();
        ui.buttons(
            ChatPhrase::ALL
                .into_iter()
                .zip(cells)
                .map(|(phrase, cell)| (phrase_key(phrase), cell, Emphasis::Plain, phrase)),
        )
    })
}

/// Shows one member, and returns the action of any of their buttons that was activated.
fn member_row(
    ui: &mut Ui,
    mut row: Rect,
    member: &Member,
    RoomView { room, me, chat }: RoomView,
) -> Option<MemberAction> {
    let mut action = None;
    if me.is_host && !member.is_host {
        let mut button = || row.cut_right(LINE_HEIGHT + GAP).cut_right(LINE_HEIGHT);
        let (kick, hand_over) = (button(), member.can_take_over().then(button));
        if let Some(button) = hand_over {
            action = ui.card("handover-confirm", button).then_some(MemberAction::HandOver(member.id));
            Icon::Crown.paint(button.center(), 18.0, AMBER, &mut ui.painter);
        }
        action = ui.card("kick-confirm", kick).then_some(MemberAction::Kick(member.id)).or(action);
        for arm in [Vec2::new(6.0, 6.0), Vec2::new(6.0, -6.0)] {
            ui.painter.line(kick.center() - arm, kick.center() + arm, 2.5, ALARM);
        }
    }
    ui.painter.rounded(row, 12.0, if member.id == me.id { OCEAN.fade(0.45) } else { ABYSS.fade(0.35) });
    let (mark, is_waiting) =
        (row.cut_left(44.0).center(), matches!(room.stage, RoomStage::Lobby | RoomStage::Countdown));
    if member.is_ready || (member.is_loaded && !is_waiting) {
        ui.painter.disc(mark, 12.0, LAGOON);
        let tick = [Vec2::new(-5.5, 0.0), Vec2::new(-1.5, 4.0), Vec2::new(5.5, -4.0)].map(|point| mark + point);
        ui.painter.polyline(&tick, 2.5, ABYSS);
    } else {
        ui.painter.ring(mark, 11.0, 1.5, MIST.fade(0.6));
    }
    row.cut_right(12.0);
    let mut lines = row.inset(0.0, 5.0);
    ui.painter.label(
        &member.name,
        lines.cut_top(21.0),
        BODY.size(16.0).bold().color(if member.is_away { MIST } else { FOAM }),
    );
    match chat.iter().rfind(|line| line.name == member.name && line.age_seconds < CHAT_SECONDS) {
        Some(line) => {
            _ = ui.painter.label(&format!("“{}”", ui.strings.phrase(line.phrase)), lines, SMALL.bold().color(AMBER))
        }
        None => {
            if !member.is_host && !member.is_away {
                let ping = ui.strings.format("unit-milliseconds", &[("value", member.ping_ms.max(1).into())]);
                ui.painter.label(&ping, lines.cut_right(56.0), SMALL.size(13.0).align(Align::Right).tabular());
            }
            ui.label(status(member, is_waiting), lines, SMALL.size(13.0));
        }
    }
    action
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
