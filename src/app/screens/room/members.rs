//! A room's member list and quick chat, shared by the lobby and by the pause menu of a LAN match.

use glam::Vec2;

use super::dialogs::confirm;
use crate::app::widgets::{Emphasis, Icon, Ui, BODY, GAP, ROW_HEIGHT, SMALL};
use crate::game::components::Team;
use crate::game::setup::MatchSetup;
use crate::net::room::{ChatPhrase, Member, MemberId, Room, RoomStage};
use crate::net::session::ChatLine;
use crate::view::art::player_colors::Livery;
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
    /// Whether the match that is set up is played by the members' teams.
    pub has_teams: bool,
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
    /// Host only: move a member to a team.
    SetTeam(MemberId, Team),
    /// Host only: deal the members into two teams of even strength.
    Shuffle,
}

/// What the host has chosen in the list of members.
pub(super) enum RosterChoice {
    Room(RoomAction),
    Confirm(MemberAction),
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

/// Lists the members. Returns what the host has chosen to do to them.
pub(super) fn members(ui: &mut Ui, area: Rect, room_view: RoomView) -> Option<RosterChoice> {
    let is_waiting = matches!(room_view.room.stage, RoomStage::Lobby | RoomStage::Countdown);
    let has_heading = room_view.has_teams && is_waiting;
    let height = (room_view.room.members.len() + usize::from(has_heading)) as f32 * (LINE_HEIGHT + GAP) - GAP;
    let mut room = area;
    ui.scroll("lobby-divers", area, height, |ui, mut area| {
        let mut action = None;
        if has_heading && teams_heading(ui, area.cut_row(LINE_HEIGHT, GAP), room_view) {
            action = Some(RosterChoice::Room(RoomAction::Shuffle));
        }
        for member in &room_view.room.members {
            let row = area.cut_row(LINE_HEIGHT, GAP);
            action = ui.with_id(member.id.0, |ui| member_row(ui, row, member, room_view)).or(action);
        }
        if is_waiting {
            free_seats(ui, room.cut_bottom(room.size().y - height - GAP), room_view.room.setup.bots);
        }
        action
    })
}

/// Shows how many people each team has. Returns whether the host pressed Shuffle.
fn teams_heading(ui: &mut Ui, mut row: Rect, RoomView { room, me, .. }: RoomView) -> bool {
    let shuffles = me.is_host && ui.button("lobby-shuffle", row.cut_right(row.size().x * 0.5), Emphasis::Plain);
    for (team, cell) in Team::ALL.into_iter().zip(row.columns::<2>(0.0)) {
        let (livery, size) = (Livery::Team(team), room.members.iter().filter(|member| member.team == team).count());
        livery.paint_marker(cell.center() - Vec2::X * 13.0, 8.0, &mut ui.painter);
        ui.painter.text(&size.to_string(), cell.center() + Vec2::X * 4.0, BODY.size(20.0).bold().color(livery.color()));
    }
    shuffles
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
    RoomView { room, me, chat, has_teams }: RoomView,
) -> Option<RosterChoice> {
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
    let mut action = action.map(RosterChoice::Confirm);
    ui.painter.rounded(row, 12.0, if member.id == me.id { OCEAN.fade(0.45) } else { ABYSS.fade(0.35) });
    let is_waiting = matches!(room.stage, RoomStage::Lobby | RoomStage::Countdown);
    let is_ticked = member.is_ready || (member.is_loaded && !is_waiting);
    if has_teams {
        let (livery, button) = (Livery::Team(member.team), row.cut_left(LINE_HEIGHT + 6.0).cut_left(LINE_HEIGHT));
        if me.is_host && is_waiting && ui.card("lobby-change-team", button) {
            action = Some(RosterChoice::Room(RoomAction::SetTeam(member.id, member.team.other())));
        }
        ui.painter.rounded(button, 12.0, livery.color().fade(0.16));
        livery.paint_marker(button.center(), 10.0, &mut ui.painter);
        if is_ticked {
            paint_tick(ui, button.max - 9.0, 8.0);
        }
    } else if is_ticked {
        paint_tick(ui, row.cut_left(44.0).center(), 12.0);
    } else {
        ui.painter.ring(row.cut_left(44.0).center(), 11.0, 1.5, MIST.fade(0.6));
    }
    row.cut_right(12.0);
    let mut lines = row.inset(0.0, 5.0);
    let mut first_line = lines.cut_top(21.0);
    if member.tally.wins > 0 {
        let style = SMALL.size(13.0).bold().color(AMBER).align(Align::Right);
        let width = ui.painter.label(&member.tally.wins.to_string(), first_line, style);
        Icon::Trophy.paint(
            first_line.cut_right(width + 18.0).at(0.0, 0.5) + Vec2::X * 9.0,
            12.0,
            AMBER,
            &mut ui.painter,
        );
    }
    ui.painter.label(&member.name, first_line, BODY.size(16.0).bold().color(if member.is_away { MIST } else { FOAM }));
    match chat.iter().rfind(|line| line.name == member.name && line.age_seconds < CHAT_SECONDS) {
        Some(line) => {
            _ = ui.painter.label(&format!("“{}”", ui.strings.phrase(line.phrase)), lines, SMALL.bold().color(AMBER))
        }
        None => {
            if !member.is_host && !member.is_away {
                let ping = ui.strings.format("unit-milliseconds", &[("value", member.ping_ms.max(1).into())]);
                ui.painter.label(
                    &ping,
                    lines.cut_right(if has_teams { 46.0 } else { 56.0 }),
                    SMALL.size(13.0).align(Align::Right).tabular(),
                );
            }
            ui.label(status(member, is_waiting), lines, SMALL.size(13.0));
        }
    }
    action
}

fn paint_tick(ui: &mut Ui, middle: Vec2, radius: f32) {
    let tick = [Vec2::new(-5.5, 0.0), Vec2::new(-1.5, 4.0), Vec2::new(5.5, -4.0)];
    ui.painter.disc(middle, radius, LAGOON);
    ui.painter.polyline(&tick.map(|point| middle + point * radius / 12.0), radius * 0.21, ABYSS);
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
