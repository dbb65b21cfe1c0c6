//! The dialog about one member: their results, and what the player may do to them, or to themselves.

use glam::Vec2;

use super::members::status;
use super::view::{RoomAction, RoomView};
use crate::app::platform::TextKind;
use crate::app::screens::dialogs::{confirm, dialog};
use crate::app::widgets::{Emphasis, TextField, Ui, BODY, GAP, ROW_HEIGHT, TITLE};
use crate::game::player_name;
use crate::net::room::{Member, MemberId, Tally};
use crate::view::paint::palette::{LAGOON, MIST};

const WIDTH: f32 = 440.0;
const LINE_HEIGHT: f32 = 22.0;

pub struct MemberDialog {
    member: MemberId,
    page: MemberPage,
}

enum MemberPage {
    Overview,
    ConfirmKick,
    ConfirmHandOver,
    Rename(TextField),
}

enum MemberChoice {
    Open(MemberPage),
    Act(RoomAction),
    Close,
}

impl MemberDialog {
    pub fn new(member: MemberId) -> Self {
        Self { member, page: MemberPage::Overview }
    }

    /// Returns `Some` once the dialog closes, holding any request. It closes by itself if the member leaves.
    pub fn show(&mut self, ui: &mut Ui, view: RoomView) -> Option<Option<RoomAction>> {
        let Some(member) = view.room.member(self.member) else { return Some(None) };
        let mut ask = |screen, [title, warning, yes]: [&'static str; 3], action| {
            let screen = ui.begin_screen(screen);
            let text = ui.strings.format(warning, &[("name", member.name.as_str().into())]);
            confirm(ui, screen, title, &text, ["loading-cancel", yes]).map(|is_sure| is_sure.then_some(action))
        };
        match &mut self.page {
            MemberPage::ConfirmKick => {
                ask("kick", ["kick-title", "kick-warning", "kick-confirm"], RoomAction::Kick(member.id))
            }
            MemberPage::ConfirmHandOver => ask(
                "handover",
                ["handover-title", "handover-warning", "handover-confirm"],
                RoomAction::HandOver(member.id),
            ),
            MemberPage::Rename(field) => rename(ui, field),
            MemberPage::Overview => match overview(ui, member, view)? {
                MemberChoice::Open(page) => {
                    self.page = page;
                    None
                }
                MemberChoice::Act(action) => Some(Some(action)),
                MemberChoice::Close => Some(None),
            },
        }
    }
}

fn overview(ui: &mut Ui, member: &Member, view: RoomView) -> Option<MemberChoice> {
    let (screen, choices) = (ui.begin_screen("member"), choices(member, view));
    let Tally { matches, wins, points } = member.tally;
    let ping = ui.strings.format("unit-milliseconds", &[("value", member.ping_ms.max(1).into())]);
    let state = status(member, view, &ui.strings);
    let counts = [("wins", wins.into()), ("points", points.into()), ("matches", matches.into())];
    let lines = [
        Some((if member.is_host || member.is_away { state } else { format!("{state} · {ping}") }, MIST)),
        Some((ui.strings.format("room-results", &counts), MIST)),
        (member.handicap > 0)
            .then(|| (ui.strings.format("room-handicapped", &[("percent", member.handicap.into())]), LAGOON)),
    ];
    let buttons_height = choices.len().div_ceil(2) as f32 * (ROW_HEIGHT + GAP);
    let text_height = lines.iter().flatten().count() as f32 * LINE_HEIGHT;
    let mut area = dialog(ui, screen, Vec2::new(WIDTH, 40.0 + text_height + GAP + buttons_height));
    ui.painter.label(&member.name, area.cut_row(32.0, GAP), TITLE);
    for (text, color) in lines.into_iter().flatten() {
        ui.painter.label(&text, area.cut_top(LINE_HEIGHT), BODY.size(15.0).color(color));
    }
    area.cut_top(2.0 * GAP);
    let cells = std::iter::repeat_with(|| area.cut_row(ROW_HEIGHT, GAP).columns::<2>(GAP)).flatten();
    let buttons = choices.into_iter().zip(cells).map(|((key, choice), cell)| (key, cell, Emphasis::Plain, choice));
    ui.buttons(buttons).or(ui.back_pressed().then_some(MemberChoice::Close))
}

/// The dialog's buttons, by message key. Back comes first, and so has the focus.
fn choices(member: &Member, view: RoomView) -> Vec<(&'static str, MemberChoice)> {
    use MemberChoice::{Act, Close, Open};
    let (is_me, wants_to_play) = (member.id == view.me.id, member.participation.wants_to_play());
    let mut name = TextField::new(TextKind::Plain, player_name::fits);
    name.set(&member.name);
    name.select_all();
    let may_move = view.me.is_host && view.has_teams && view.is_in_lobby() && member.plays();
    let choices = [
        (true, "loading-back", Close),
        (is_me && view.has_nickname && view.is_in_lobby(), "room-rename", Open(MemberPage::Rename(name))),
        (is_me && wants_to_play, "room-watch", Act(RoomAction::SetWatching(true))),
        (is_me && !wants_to_play, "room-play", Act(RoomAction::SetWatching(false))),
        (may_move, "lobby-change-team", Act(RoomAction::SetTeam(member.id, member.team.other()))),
        (view.me.is_host && member.can_take_over(), "handover-confirm", Open(MemberPage::ConfirmHandOver)),
        (view.me.is_host && !is_me, "kick-confirm", Open(MemberPage::ConfirmKick)),
    ];
    choices.into_iter().filter(|&(applies, ..)| applies).map(|(_, key, choice)| (key, choice)).collect()
}

/// Returns `Some` once the form closes. An empty name changes nothing.
fn rename(ui: &mut Ui, field: &mut TextField) -> Option<Option<RoomAction>> {
    let screen = ui.begin_screen("rename");
    let mut area = dialog(ui, screen, Vec2::new(WIDTH, 44.0 + 2.0 * ROW_HEIGHT + 2.0 * GAP));
    ui.label("room-rename", area.cut_row(30.0, 14.0), TITLE);
    let is_entered = ui.text_field("room-name", area.cut_top(ROW_HEIGHT), field);
    let [done, back] = area.cut_bottom(ROW_HEIGHT).columns(GAP);
    let choice = ui
        .buttons([("settings-done", done, Emphasis::Primary, true), ("loading-cancel", back, Emphasis::Plain, false)]);
    let is_accepted = choice.or(is_entered.then_some(true)).or(ui.back_pressed().then_some(false))?;
    Some(Some(player_name::clean(field.text())).filter(|name| is_accepted && !name.is_empty()).map(RoomAction::Rename))
}
