//! The lobby screen, where a room's members set up a match and get ready.

use glam::Vec2;

use super::dialogs::{confirm, dialog};
use super::levels;
use super::roster::{self, MemberAction, RoomAction, RoomView, RosterChoice};
use super::setup_pickers::SetupPickers;
use crate::app::assets::AssetLibrary;
use crate::app::widgets::{Emphasis, Ui, BODY, COPYABLE_EXTRA_WIDTH, GAP, ROW_HEIGHT, SMALL, TITLE};
use crate::view::hud::mode_goal;
use crate::view::paint::palette::{AMBER, FOAM};
use crate::view::paint::{Align, Rect};

const GOAL_HEIGHT: f32 = 40.0;

/// What the lobby shows.
#[derive(Clone, Copy)]
pub struct LobbyView<'a> {
    pub room_view: RoomView<'a>,
    /// The modes and levels on offer.
    pub library: &'a AssetLibrary,
    /// The seconds until the match loads, if a countdown is running.
    pub countdown: Option<f32>,
    /// The addresses that others can type to join, the easiest first.
    pub addresses: &'a [String],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LobbyChoice {
    /// Send a request to the room.
    Room(RoomAction),
    /// Leave the room. A host with guests has already confirmed this.
    Leave,
}

/// The lobby screen, as the page or dialog that is showing.
#[derive(Clone, Copy, Default)]
pub enum LobbyScreen {
    #[default]
    Main,
    /// The quick chat phrases.
    Chat,
    /// The levels, for the host to choose from.
    Levels,
    /// Asks whether to kick a member, or to hand the room over to one.
    ConfirmMember(MemberAction),
    /// Asks the host whether to leave.
    ConfirmLeave,
}

impl LobbyScreen {
    /// Shows the current page or dialog, and returns the player's choice.
    pub fn show(&mut self, ui: &mut Ui, view: LobbyView) -> Option<LobbyChoice> {
        let choice = match *self {
            Self::Main => return self.main_page(ui, view),
            Self::Chat => quick_chat(ui)?,
            Self::Levels => {
                let mut setup = view.room_view.room.setup.clone();
                levels::show(ui, &mut setup.level, view.library)
                    .then_some(Some(LobbyChoice::Room(RoomAction::Configure(setup))))?
            }
            Self::ConfirmMember(action) => {
                action.confirm(ui, view.room_view.room)?.then_some(LobbyChoice::Room(action.into()))
            }
            Self::ConfirmLeave => {
                let [title, warning] = roster::host_leaving_keys(view.room_view.room);
                let (screen, text) = (ui.begin_screen("leave"), ui.strings.get(warning));
                confirm(ui, screen, title, &text, ["leave-stay", "leave-confirm"])?.then_some(LobbyChoice::Leave)
            }
        };
        *self = Self::Main;
        choice
    }

    fn main_page(&mut self, ui: &mut Ui, view: LobbyView) -> Option<LobbyChoice> {
        let (screen, RoomView { room, me, .. }) = (ui.begin_screen("lobby"), view.room_view);
        let mut area = dialog(ui, screen, Vec2::new(820.0, 520.0));
        let gap = if ui.is_compact() { GAP } else { 2.0 * GAP };
        let [title, addresses] = area.cut_row(44.0, gap).columns(2.0 * GAP);
        header(ui, title, view);
        let [leave, say, start, ready] = area.cut_bottom(ROW_HEIGHT + gap).cut_bottom(ROW_HEIGHT).columns(GAP);

        // Ready comes first, so that it has the focus.
        let (key, emphasis) =
            if me.is_ready { ("lobby-not-ready", Emphasis::Plain) } else { ("lobby-ready", Emphasis::Primary) };
        let mut action =
            ui.relabelled_button("lobby-ready", key, ready, emphasis).then_some(RoomAction::SetReady(!me.is_ready));
        let (key, start_action) = if view.countdown.is_some() {
            ("loading-cancel", RoomAction::Stop)
        } else {
            ("lobby-start", RoomAction::Start)
        };
        if me.is_host && ui.relabelled_button("lobby-start", key, start, Emphasis::Plain) {
            action = Some(start_action);
        }
        if ui.button("lobby-say", say, Emphasis::Plain) {
            *self = Self::Chat;
        }
        let leaves = ui.button("leave-confirm", leave, Emphasis::Plain) || ui.back_pressed();

        let [people, pickers] = area.columns(2.0 * GAP);
        action = action.or(setup_pickers(ui, pickers, view, self));
        match roster::members(ui, people, view.room_view) {
            Some(RosterChoice::Confirm(chosen)) => *self = Self::ConfirmMember(chosen),
            Some(RosterChoice::Room(chosen)) => action = Some(chosen),
            None => {}
        }
        if me.is_host {
            host_addresses(ui, addresses, view.addresses);
        }
        if leaves && me.is_host && room.members.len() > 1 {
            *self = Self::ConfirmLeave;
        } else if leaves {
            return Some(LobbyChoice::Leave);
        }
        action.map(LobbyChoice::Room)
    }
}

fn header(ui: &mut Ui, mut left: Rect, LobbyView { room_view: RoomView { room, .. }, countdown, .. }: LobbyView) {
    ui.painter.label(&room.name, left.cut_top(26.0), TITLE.size(if ui.is_compact() { 21.0 } else { 26.0 }));
    match countdown {
        Some(seconds) => {
            let text = ui.strings.format("lobby-countdown", &[("seconds", seconds.ceil().max(1.0).into())]);
            ui.painter.label(&text, left.cut_bottom(16.0), BODY.size(16.0).bold().color(AMBER).tabular());
        }
        None if room.members.len() + room.setup.bots < 2 => ui.label("lobby-alone", left.cut_bottom(16.0), SMALL),
        None if room.members.iter().all(|member| member.is_ready != member.is_host) => {
            ui.label("lobby-host-unready", left.cut_bottom(16.0), SMALL)
        }
        None => ui.label("lobby-waiting", left.cut_bottom(16.0), SMALL),
    }
}

/// The addresses that others can type. A press on one copies it.
fn host_addresses(ui: &mut Ui, area: Rect, addresses: &[String]) {
    let caption = match ui.just_copied() {
        _ if addresses.is_empty() => "lobby-no-network",
        Some(_) => "lobby-copied",
        None => "lobby-address",
    };
    let mut row = area;
    ui.caption(caption, row.cut_top(18.0), Align::Right);
    let style = BODY.size(16.0).bold().color(FOAM).align(Align::Right);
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
    row.cut_left(row.size().x - total);
    for (address, width) in addresses.iter().zip(widths) {
        let line = row.cut_left(width);
        row.cut_left(GAP);
        // It reaches up over the caption, to be large enough for a finger.
        let target = Rect { min: line.min.with_y(line.max.y - ROW_HEIGHT), max: line.max };
        ui.copyable("lobby-address", target, line, address, style);
    }
}

fn setup_pickers(
    ui: &mut Ui,
    area: Rect,
    LobbyView { room_view: RoomView { room, me, .. }, library, .. }: LobbyView,
    lobby: &mut LobbyScreen,
) -> Option<RoomAction> {
    let content = &*library.content;
    let mut setup = room.setup.clone();
    let mut pickers = SetupPickers { setup: &mut setup, content, humans: room.members.len(), is_editable: me.is_host };
    let config = pickers.mode_config()?;
    let limits = config.limits();
    let cells = 3 + u8::from(limits.score.is_some()) + u8::from(limits.seconds.is_some());
    let height = f32::from(1 + cells.div_ceil(2)) * (ROW_HEIGHT + GAP) + GOAL_HEIGHT - GAP;
    ui.scroll("setup-mode", area, height, |ui, mut area| {
        let mut row = area.cut_top(ROW_HEIGHT);
        let teams = pickers.cut_teams(&mut row);
        pickers.mode(ui, row);
        pickers.teams(ui, teams);
        ui.painter.paragraph(
            &mode_goal(config.kind(), room.setup.picks_teams(content), &ui.strings),
            area.cut_top(GOAL_HEIGHT),
            SMALL.size(13.0).align(Align::Center),
        );
        let mut cells = std::iter::repeat_with(|| area.cut_row(ROW_HEIGHT, GAP).columns::<2>(GAP)).flatten();
        let mut cell = || cells.next().unwrap_or_default();
        if pickers.level(ui, cell()) {
            *lobby = LobbyScreen::Levels;
        }
        pickers.bots(ui, cell());
        pickers.limits(ui, &mut cell);
        pickers.difficulty(ui, cell());
    });
    (setup != room.setup).then_some(RoomAction::Configure(setup))
}

/// The quick chat dialog. Returns `Some` once it closes, holding the choice if the player picked a phrase.
fn quick_chat(ui: &mut Ui) -> Option<Option<LobbyChoice>> {
    let screen = ui.begin_screen("say");
    let mut area = dialog(ui, screen, Vec2::new(560.0, 5.0 * ROW_HEIGHT + 4.0 * GAP));
    let mut header = area.cut_row(ROW_HEIGHT, GAP);
    let phrase = roster::phrases::<3>(ui, area).map(|phrase| LobbyChoice::Room(RoomAction::Say(phrase)));
    let back = ui.button("loading-back", header.cut_right(140.0), Emphasis::Plain) || ui.back_pressed();
    ui.label("lobby-say", header, TITLE);
    (phrase.is_some() || back).then_some(phrase)
}
