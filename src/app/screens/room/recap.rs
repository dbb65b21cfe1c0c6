//! The recap of a room's match: its podium, its scores and the evening's tally, over the vote on the next match.

use glam::Vec2;

use super::view::{RoomAction, RoomView};
use super::{ballot, podium, tally};
use crate::app::assets::AssetLibrary;
use crate::app::screens::dialogs::dialog;
use crate::app::screens::locker::earned::Earned;
use crate::app::screens::results::{ending_text, headline, INPUT_DELAY_SECONDS};
use crate::app::screens::{score_list, upgrades};
use crate::app::widgets::{Emphasis, Icon, Ui, BODY, GAP, ROW_HEIGHT, SMALL, TITLE};
use crate::net::room::Participation;
use crate::view::hud::score_table::ScoreTable;
use crate::view::paint::palette::{AMBER, MIST};
use crate::view::paint::{Align, Rect};
use crate::view::strings::Strings;

const BADGES_HEIGHT: f32 = 34.0;

/// What the recap shows.
#[derive(Clone, Copy)]
pub struct RecapView<'a> {
    pub room_view: RoomView<'a>,
    pub table: ScoreTable<'a>,
    pub library: &'a AssetLibrary,
    /// Whether the score is the player's best so far.
    pub new_best: bool,
    pub earned: Option<Earned<'a>>,
    pub next: AfterRecap<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AfterRecap<'a> {
    /// The lobby opens in so many seconds. Until then, people vote.
    Vote(f32),
    /// The player came from the lobby, and goes back to it.
    Lobby,
    /// The room is gone, for this reason.
    Closed(&'a str),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RecapChoice {
    Room(RoomAction),
    Close,
}

/// The recap, as the page that is showing.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum RecapScreen {
    #[default]
    Podium,
    Scores,
    Tally,
    Challenges,
}

impl RecapScreen {
    pub fn show(&mut self, ui: &mut Ui, view: RecapView) -> Option<RecapChoice> {
        let screen = ui.begin_screen("results");
        if ui.screen_seconds() < INPUT_DELAY_SECONDS {
            ui.ignore_input();
        }
        let mut area = dialog(ui, screen, Vec2::new(820.0, 500.0));
        let gap = if ui.is_compact() { 4.0 } else { 2.0 * GAP };
        let mut header = area.cut_row(ROW_HEIGHT, gap);
        // The footer comes first, so that it has the focus.
        let choice = footer(ui, &mut area, view);
        area.cut_bottom(gap);

        let pages = [("recap-podium", Self::Podium), ("pause-scores", Self::Scores), ("tally-title", Self::Tally)];
        let width = header.size().x * if view.earned.is_some() { 0.44 } else { 0.48 };
        let last_tab = view.earned.map(|_| header.cut_right(78.0 + GAP).cut_right(78.0));
        for ((key, page), tab) in pages.into_iter().zip(header.cut_right(width).columns::<3>(GAP)) {
            if ui.tab(key, tab, page == *self) {
                *self = page;
            }
        }
        if last_tab.is_some_and(|tab| ui.icon_tab("locker-challenges", Icon::Trophy, tab, *self == Self::Challenges)) {
            *self = Self::Challenges;
        }
        header.cut_right(GAP);
        let size = if ui.is_compact() { 24.0 } else { 28.0 };
        ui.painter.label(&headline(view.table, &ui.strings), header.cut_top(31.0), TITLE.size(size));
        let unlocked = view.earned.and_then(|earned| earned.unlocked_text(&ui.strings));
        let color = if view.new_best || unlocked.is_some() { AMBER } else { MIST };
        ui.painter.label(&unlocked.unwrap_or_else(|| remark(view, &ui.strings)), header, SMALL.color(color));

        ui.slide("recap-podium", *self as usize, |ui| match self {
            Self::Podium => podium::show(ui, area, view.table, view.library),
            Self::Scores => {
                let held = view.library.art.badges(view.table.own_upgrades().iter());
                if !held.is_empty() {
                    upgrades::badges(ui, area.cut_bottom(BADGES_HEIGHT + GAP).cut_bottom(BADGES_HEIGHT), &held);
                }
                score_list::show(ui, area, view.table);
            }
            Self::Tally => tally::show(ui, area, view.room_view, 0.0, |_, _| ()),
            Self::Challenges => {
                if let Some(earned) = view.earned {
                    earned.page(ui, area);
                }
            }
        });
        choice
    }
}

/// The line under the headline: a new best, the place of a player who is off the podium, or how the match ended.
fn remark(RecapView { table, new_best, .. }: RecapView, strings: &Strings) -> String {
    let ranking = podium::ranking(table.scoreboard);
    match ranking.iter().skip(3).find(|(_, line)| line.name == table.own_name) {
        _ if new_best => strings.get("results-new-best"),
        Some(&(place, _)) => strings.format("recap-place", &[("place", place.into()), ("count", ranking.len().into())]),
        None => ending_text(table, strings),
    }
}

/// Cuts the footer from `area`, and shows it.
fn footer(ui: &mut Ui, area: &mut Rect, RecapView { room_view, library, next, .. }: RecapView) -> Option<RecapChoice> {
    let RoomView { room, me, .. } = room_view;
    let mut row = area.cut_bottom(if ui.is_compact() { ROW_HEIGHT } else { 60.0 });
    let (key, reason) = match next {
        AfterRecap::Lobby => ("loading-back", ""),
        AfterRecap::Closed(reason) => ("results-menu", reason),
        AfterRecap::Vote(seconds) if room.ballot.is_empty() => return rematch(ui, row, room_view, seconds),
        AfterRecap::Vote(seconds) => {
            let mut caption = area.cut_bottom(22.0).inset(4.0, 0.0);
            let clock = SMALL.size(16.0).bold().color(AMBER).align(Align::Right).tabular();
            ui.painter.label(&seconds.ceil().max(1.0).to_string(), caption.cut_right(30.0), clock);
            let is_queue = room.members.iter().any(|member| member.participation == Participation::Waits);
            let key = match me.participation {
                Participation::Waits => "vote-and-wait",
                Participation::Plays if is_queue => "vote-and-play",
                _ => "vote-prompt",
            };
            ui.label(key, caption, SMALL);
            return ballot::show(ui, row.columns(GAP), room_view, library).map(RecapChoice::Room);
        }
    };
    let closes = ui.button(key, row.cut_right(180.0), Emphasis::Primary) || ui.back_pressed();
    ui.painter.paragraph(reason, row.inset(GAP, 0.0), BODY.size(16.0).color(AMBER));
    closes.then_some(RecapChoice::Close)
}

/// The footer in a room that does not vote.
fn rematch(ui: &mut Ui, row: Rect, RoomView { room, me, .. }: RoomView, seconds: f32) -> Option<RecapChoice> {
    let [left, right] = row.columns(GAP);
    let (ready, people) = (room.members.iter().filter(|member| member.is_ready).count(), room.members.len());
    let counts = [("ready", ready.into()), ("people", people.into()), ("seconds", seconds.ceil().max(1.0).into())];
    let style = BODY.size(15.0).color(MIST).tabular();
    ui.painter.paragraph(&ui.strings.format("results-next", &counts), right.inset(12.0, 0.0), style);
    let (shown, emphasis) =
        if me.is_ready { ("lobby-not-ready", Emphasis::Plain) } else { ("results-rematch", Emphasis::Primary) };
    let is_pressed = ui.relabelled_button("results-rematch", shown, left, emphasis);
    is_pressed.then_some(RecapChoice::Room(RoomAction::SetReady(!me.is_ready)))
}
