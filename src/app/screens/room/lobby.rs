//! The lobby screen, where a room's members choose a match and get ready.

use glam::Vec2;

use super::invitation::Invitation;
use super::member_dialog::MemberDialog;
use super::recap::{AfterRecap, RecapScreen, RecapView};
use super::setup_page::{self, SetupChoice};
use super::view::{RoomAction, RoomView};
use super::{ballot, chat, members, tally};
use crate::app::assets::AssetLibrary;
use crate::app::challenges::Achievements;
use crate::app::screens::dialogs::{confirm, dialog};
use crate::app::screens::{levels, locker, mutators};
use crate::app::widgets::{Emphasis, Ui, BODY, CAPTION, COPYABLE_EXTRA_WIDTH, GAP, ROW_HEIGHT, SMALL, TITLE};
use crate::net::lan::address::shortest_text;
use crate::net::room::{Participation, BALLOT_SIZE};
use crate::view::hud::score_table::ScoreTable;
use crate::view::paint::palette::{AMBER, FOAM};
use crate::view::paint::{Align, Rect};

/// The height of the room's QR code, and of its name, head count and address, in dp.
const HEADER_HEIGHT: f32 = 94.0;

/// What the lobby shows.
#[derive(Clone, Copy)]
pub struct LobbyView<'a> {
    pub room_view: RoomView<'a>,
    /// The modes and levels on offer.
    pub library: &'a AssetLibrary,
    /// The seconds until the match loads, if a countdown is running.
    pub countdown: Option<f32>,
    /// The player's own.
    pub achievements: &'a Achievements<'a>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LobbyChoice {
    /// Send a request to the room.
    Room(RoomAction),
    Locker,
    /// Leave the room. A host with guests has already confirmed this.
    Leave,
}

#[derive(Default)]
pub struct LobbyScreen {
    /// Until the player picks a tab, it is the vote while there is one, and otherwise the set-up.
    tab: Option<LobbyTab>,
    /// What shows in place of the lobby.
    dialog: Option<LobbyDialog>,
    invitation: Invitation,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LobbyTab {
    Setup,
    Vote,
    Tally,
}

enum LobbyDialog {
    Chat,
    Invitation,
    /// The levels, for the host to choose from.
    Levels,
    /// The mutators, which the host chooses and the others read about.
    Mutators,
    Member(MemberDialog),
    /// The last match.
    Recap(RecapScreen),
    /// Asks the host whether to leave.
    ConfirmLeave,
}

impl LobbyScreen {
    /// Shows the lobby or its dialog, and returns the player's choice.
    pub fn show(&mut self, ui: &mut Ui, view: LobbyView) -> Option<LobbyChoice> {
        let LobbyView { room_view: room_view @ RoomView { room, me, .. }, library, .. } = view;
        let choice = match &mut self.dialog {
            None => return self.main_page(ui, view),
            Some(LobbyDialog::Chat) => chat::show(ui)?.map(RoomAction::Say).map(LobbyChoice::Room),
            Some(LobbyDialog::Invitation) => match self.invitation.show(ui, room_view)? {
                Some(action) => return Some(LobbyChoice::Room(action)),
                None => None,
            },
            Some(LobbyDialog::Levels) => {
                let mut setup = room.setup.clone();
                levels::show(ui, &mut setup.level, library).then_some(())?;
                (setup != room.setup).then_some(LobbyChoice::Room(RoomAction::Configure(setup)))
            }
            Some(LobbyDialog::Mutators) => {
                let mut setup = room.setup.clone();
                if !mutators::show(ui, &mut setup, me.is_host && room.setup.day.is_none(), library) {
                    return (setup != room.setup).then_some(LobbyChoice::Room(RoomAction::Configure(setup)));
                }
                None
            }
            Some(LobbyDialog::Member(dialog)) => dialog.show(ui, room_view)?.map(LobbyChoice::Room),
            Some(LobbyDialog::Recap(recap)) => {
                let table = ScoreTable { scoreboard: &room.scoreboard, own_name: &me.name };
                recap.show(
                    ui,
                    RecapView { room_view, table, library, new_best: false, earned: None, next: AfterRecap::Lobby },
                )?;
                None
            }
            Some(LobbyDialog::ConfirmLeave) => {
                let [title, warning] = room_view.host_leaving_keys();
                let (screen, text) = (ui.begin_screen("leave"), ui.strings.get(warning));
                confirm(ui, screen, title, &text, ["leave-stay", "leave-confirm"])?.then_some(LobbyChoice::Leave)
            }
        };
        self.dialog = None;
        choice
    }

    fn main_page(&mut self, ui: &mut Ui, view: LobbyView) -> Option<LobbyChoice> {
        let (screen, RoomView { room, me, .. }) = (ui.begin_screen("lobby"), view.room_view);
        // A little of the padding makes room for three rows of members on a phone.
        let mut area = dialog(ui, screen, Vec2::new(860.0, 520.0)).inset(0.0, -2.0);
        let gap = if ui.is_compact() { GAP } else { 2.0 * GAP };
        let mut row = area.cut_bottom(ROW_HEIGHT + gap).cut_bottom(ROW_HEIGHT);
        let [start, ready] = row.cut_right(row.size().x / 2.0 - GAP).columns(GAP);
        row.cut_right(GAP);
        let [leave, say, locker] = row.columns(GAP);

        // Ready comes first, so that it has the focus.
        let (key, emphasis, ready_action) = match me.is_ready {
            _ if !me.participation.wants_to_play() && !me.is_host => {
                ("room-play", Emphasis::Primary, RoomAction::SetWatching(false))
            }
            true => ("lobby-not-ready", Emphasis::Plain, RoomAction::SetReady(false)),
            false => ("lobby-ready", Emphasis::Primary, RoomAction::SetReady(true)),
        };
        let mut action = ui.relabelled_button("lobby-ready", key, ready, emphasis).then_some(ready_action);
        let (key, start_action) = if view.countdown.is_some() {
            ("loading-cancel", RoomAction::Stop)
        } else {
            ("lobby-start", RoomAction::Start)
        };
        if me.is_host && ui.relabelled_button("lobby-start", key, start, Emphasis::Plain) {
            action = Some(start_action);
        }
        let opens_locker = locker::entrance(ui, locker, view.achievements, view.library);
        if ui.button("lobby-say", say, Emphasis::Plain) {
            self.dialog = Some(LobbyDialog::Chat);
        }
        let leaves = ui.button("leave-confirm", leave, Emphasis::Plain) || ui.back_pressed();

        let [mut people, mut pages] = area.columns(2.0 * GAP);
        let mut header_area = people.cut_row(HEADER_HEIGHT, gap);
        status(ui, pages.cut_top(18.0), view);
        action = action.or(self.tabs(ui, pages, view));
        if let Some(member) = members::show(ui, people, view.room_view) {
            self.dialog = Some(LobbyDialog::Member(MemberDialog::new(member)));
        }
        if self.invitation.thumbnail(ui, header_area.cut_left(HEADER_HEIGHT), view.room_view) {
            self.dialog = Some(LobbyDialog::Invitation);
        }
        header_area.cut_left(12.0);
        header(ui, header_area, view);
        if leaves && me.is_host && room.members.len() > 1 {
            self.dialog = Some(LobbyDialog::ConfirmLeave);
        } else if leaves {
            return Some(LobbyChoice::Leave);
        }
        action.map(LobbyChoice::Room).or(opens_locker.then_some(LobbyChoice::Locker))
    }

    fn tabs(
        &mut self,
        ui: &mut Ui,
        mut area: Rect,
        LobbyView { room_view, library, .. }: LobbyView,
    ) -> Option<RoomAction> {
        let RoomView { room, me, .. } = room_view;
        let open = self.tab.unwrap_or(if room.ballot.is_empty() { LobbyTab::Setup } else { LobbyTab::Vote });
        let tabs = [("lobby-match", LobbyTab::Setup), ("vote-title", LobbyTab::Vote), ("tally-title", LobbyTab::Tally)];
        for ((key, tab), cell) in tabs.into_iter().zip(area.cut_row(48.0, GAP).columns::<3>(GAP)) {
            if ui.tab(key, cell, tab == open) {
                self.tab = Some(tab);
            }
        }
        ui.slide("lobby-match", open as usize, |ui| match open {
            LobbyTab::Setup => match setup_page::show(ui, area, room_view, library)? {
                SetupChoice::Room(action) => Some(action),
                SetupChoice::Mutators => {
                    self.dialog = Some(LobbyDialog::Mutators);
                    None
                }
                SetupChoice::Levels => {
                    self.dialog = Some(LobbyDialog::Levels);
                    None
                }
            },
            LobbyTab::Vote if room.ballot.is_empty() => {
                let text = ui.strings.get(if me.is_host { "vote-about" } else { "vote-closed" });
                ui.painter.paragraph(&text, area.cut_row(72.0, GAP), SMALL.size(15.0).align(Align::Center));
                (me.is_host && ui.button("vote-call", area.cut_top(ROW_HEIGHT), Emphasis::Plain))
                    .then_some(RoomAction::CallVote)
            }
            LobbyTab::Vote => {
                let height = ((area.size().y + GAP) / BALLOT_SIZE as f32 - GAP).min(84.0);
                ballot::show(ui, std::array::from_fn(|_| area.cut_row(height, GAP)), room_view, library)
            }
            LobbyTab::Tally => {
                let has_last = !room.scoreboard.lines.is_empty();
                let opens_last =
                    tally::show(ui, area, room_view, f32::from(has_last) * (ROW_HEIGHT + GAP), |ui, mut rest| {
                        has_last && ui.button("tally-last", rest.cut_bottom(ROW_HEIGHT), Emphasis::Plain)
                    });
                if opens_last {
                    self.dialog = Some(LobbyDialog::Recap(RecapScreen::default()));
                }
                None
            }
        })
    }
}

/// The room's name, its head count, and its addresses.
fn header(ui: &mut Ui, mut area: Rect, LobbyView { room_view: RoomView { room, invitation, .. }, .. }: LobbyView) {
    let style = TITLE.size(if ui.is_compact() { 20.0 } else { 26.0 });
    let name = ui.painter.ellipsise(&room.name, area.size().x, style);
    ui.painter.label(&name, area.cut_top(28.0), style);
    let ready = room.members.iter().filter(|member| member.is_ready).count();
    let counts = [("people", room.members.len().into()), ("ready", ready.into())];
    ui.painter.label(&ui.strings.format("lobby-count", &counts), area.cut_top(18.0), SMALL);
    if !invitation.addresses.is_empty() {
        host_addresses(
            ui,
            area.cut_bottom(44.0),
            &Vec::from_iter(invitation.addresses.iter().copied().map(shortest_text)),
        );
    }
}

/// The line that says what the room is waiting for.
fn status(ui: &mut Ui, area: Rect, LobbyView { room_view: RoomView { room, me, .. }, countdown, .. }: LobbyView) {
    if let Some(seconds) = countdown {
        let text = ui.strings.format("lobby-countdown", &[("seconds", seconds.ceil().max(1.0).into())]);
        ui.painter.label(&text, area, BODY.size(16.0).bold().color(AMBER).align(Align::Center).tabular());
        return;
    }
    let key = match me.participation {
        Participation::Waits => "room-you-wait",
        Participation::Watches | Participation::Idles => "room-you-watch",
        _ if room.members.len() + room.setup.bots < 2 => "lobby-alone",
        _ if room.members.iter().all(|member| member.is_ready != member.is_host) => "lobby-host-unready",
        _ => "lobby-waiting",
    };
    ui.label(key, area, SMALL.align(Align::Center));
}

/// The addresses that others can type. A press on one copies it.
fn host_addresses(ui: &mut Ui, area: Rect, addresses: &[String]) {
    let caption = if ui.just_copied().is_some() { "lobby-copied" } else { "lobby-address" };
    let mut row = area;
    ui.painter.label(&ui.strings.get(caption).to_uppercase(), row.cut_top(18.0), CAPTION.size(11.0).tracking(0.04));
    let style = BODY.size(16.0).bold().color(FOAM).align(Align::Left);
    let mut width_of = |address: &str, style| ui.painter.measure(address, style).ceil() + COPYABLE_EXTRA_WIDTH;
    let is_long = addresses.first().is_some_and(|first| width_of(first, style) > row.size().x);
    let style = if is_long { style.size(11.0) } else { style };
    // Show as many addresses as fit whole: half of one is no use.
    let (mut widths, mut total) = (Vec::new(), -GAP);
    for width in addresses.iter().map(|address| width_of(address, style).max(ROW_HEIGHT).min(row.size().x)) {
        if !widths.is_empty() && total + GAP + width > row.size().x {
            break;
        }
        widths.push(width);
        total += GAP + width;
    }
    for (address, width) in addresses.iter().zip(widths) {
        let line = row.cut_left(width);
        row.cut_left(GAP);
        // It reaches up over the caption, to be large enough for a finger.
        let target = Rect { min: line.min.with_y(line.max.y - ROW_HEIGHT), max: line.max };
        ui.copyable("lobby-address", target, line, address, style);
    }
}
