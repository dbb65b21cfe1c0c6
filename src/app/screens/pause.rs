//! The menu over a match, with the controls, the scores, and in a room its people and chat.

use glam::Vec2;

use super::roster::{self, Action, Company};
use super::{brand, confirm, dialog};
use crate::app::widgets::{Emphasis, Ui, GAP, ROW, TITLE};
use crate::net::room::MemberId;
use crate::view::paint::palette::{ABYSS, MIST};
use crate::view::paint::{Align, Rect, TextStyle};
use crate::view::scores::Table;

/// Each action's message, and the message that names its keys, with `|` between alternatives.
const KEYS: [(&str, &str); 13] = [
    ("action-move", "keys-move"),
    ("action-look", "keys-look"),
    ("action-fire", "keys-fire"),
    ("action-zoom", "keys-zoom"),
    ("action-boost", "keys-boost"),
    ("action-creep", "keys-creep"),
    ("action-jump", "keys-jump"),
    ("action-reload", "keys-reload"),
    ("action-weapons", "keys-weapons"),
    ("action-lure", "keys-lure"),
    ("action-strike", "keys-strike"),
    ("action-scores", "keys-scores"),
    ("action-pause", "keys-pause"),
];
const THUMBS: [(&str, &str); 6] = [
    ("action-move", "thumbs-move"),
    ("action-creep", "thumbs-creep"),
    ("action-look", "thumbs-look"),
    ("action-zoom", "thumbs-zoom"),
    ("action-reload", "thumbs-reload"),
    ("action-weapons", "thumbs-weapons"),
];
const CONTROL_HEIGHT: f32 = 31.0;

/// What the player wants of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    /// To go on with it.
    Resume,
    /// To see the settings first.
    Settings,
    /// Something of the room.
    Act(Action),
    /// To leave it, and they have confirmed that.
    Leave,
}

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Controls,
    Scores,
    People,
    Chat,
}

#[derive(Clone, Copy)]
enum Question {
    Leave,
    End,
    Kick(MemberId),
}

/// The menu. Start from the default each time.
#[derive(Default)]
pub struct Pause {
    /// Until the player chooses one, the first is open.
    page: Option<Page>,
    question: Option<Question>,
}

impl Pause {
    /// Shows the menu, or a question that it led to. A solo match has no `company`.
    pub fn show(&mut self, ui: &mut Ui, table: Table, company: Option<Company>) -> Option<Choice> {
        let (answer, choice) = match (self.question, company) {
            (Some(Question::Kick(member)), Some(company)) => {
                (roster::confirm_kick(ui, company.room, member)?, Choice::Act(Action::Kick(member)))
            }
            (Some(Question::End), _) => (ask(ui, "end-title", "end-warning", "pause-end")?, Choice::Act(Action::Stop)),
            (Some(_), _) => {
                let warning =
                    company.map_or(
                        "leave-warning",
                        |company| if company.me.is_host { "leave-hosting" } else { "leave-guest" },
                    );
                (ask(ui, "leave-title", warning, "leave-confirm")?, Choice::Leave)
            }
            (None, _) => return self.menu(ui, table, company),
        };
        self.question = None;
        answer.then_some(choice)
    }

    fn menu(&mut self, ui: &mut Ui, table: Table, company: Option<Company>) -> Option<Choice> {
        let screen = ui.screen("pause");
        let mut area = dialog(ui, screen, Vec2::new(720.0, ROW + GAP + KEYS.len() as f32 * CONTROL_HEIGHT));
        let mut left = area.cut_left(area.size().x * 0.33);
        let gutter = area.cut_left(area.size().x * 0.1);
        ui.painter.line(gutter.at(0.5, 0.0), gutter.at(0.5, 1.0), 1.0, MIST.fade(0.2));

        ui.label(if company.is_some() { "pause-live" } else { "pause-title" }, left.cut_row(ROW, GAP), TITLE);
        let choice = ui.choose([
            ("pause-resume", left.cut_row(60.0, GAP), Emphasis::Primary, Choice::Resume),
            ("pause-settings", left.cut_top(ROW), Emphasis::Plain, Choice::Settings),
        ]);
        let leave = left.cut_bottom(ROW + GAP).cut_bottom(ROW);
        if company.is_some_and(|company| company.me.is_host)
            && ui.button("pause-end", left.cut_bottom(ROW), Emphasis::Plain)
        {
            self.question = Some(Question::End);
        }
        if ui.button("pause-leave", leave, Emphasis::Plain) {
            self.question = Some(Question::Leave);
        }
        if left.size().y > 70.0 {
            let seconds = ui.screen_seconds();
            brand::emblem(&mut ui.painter, left.center(), (left.size().y * 0.36).min(56.0), seconds);
        }
        let action = self.pages(ui, area, table, company);
        choice.or(action.map(Choice::Act)).or(ui.went_back().then_some(Choice::Resume))
    }

    fn pages(&mut self, ui: &mut Ui, mut area: Rect, table: Table, company: Option<Company>) -> Option<Action> {
        let pages = [
            ("pause-scores", Page::Scores, table.board.lines.len() > 1),
            ("pause-controls", Page::Controls, true),
            ("lobby-divers", Page::People, company.is_some()),
            ("lobby-say", Page::Chat, company.is_some()),
        ];
        let pages = Vec::from_iter(pages.into_iter().filter(|&(.., applies)| applies));
        let (open, mut tabs) = (self.page.unwrap_or(pages[0].1), area.cut_row(ROW, GAP));
        let width = (tabs.size().x + GAP) / pages.len().max(3) as f32;
        for (key, page, _) in pages {
            if ui.tab(key, tabs.cut_left(width).cut_left(width - GAP), page == open) {
                self.page = Some(page);
            }
        }
        let listed: &[_] = if ui.touch { &THUMBS } else { &KEYS };
        match open {
            Page::Controls => {
                ui.scroll("pause-controls", area, listed.len() as f32 * CONTROL_HEIGHT, |ui, area| {
                    controls(ui, area, listed)
                });
            }
            Page::Scores => ui.scroll("pause-scores", area, table.height(), |ui, area| {
                table.paint(area, &ui.strings, &mut ui.painter)
            }),
            Page::People => self.question = roster::members(ui, area, company?).map(Question::Kick).or(self.question),
            Page::Chat => return roster::phrases::<2>(ui, area).map(Action::Say),
        }
        None
    }
}

fn ask(ui: &mut Ui, title: &str, warning: &str, yes: &'static str) -> Option<bool> {
    let (screen, text) = (ui.screen("leave"), ui.strings.get(warning));
    confirm(ui, screen, title, &text, ["leave-stay", yes])
}

fn controls(ui: &mut Ui, mut area: Rect, listed: &[(&str, &str)]) {
    const KEY: TextStyle = TextStyle::new(13.0).bold().align(Align::Center);
    for &(action, keys) in listed {
        let mut row = area.cut_top(CONTROL_HEIGHT).inset(0.0, 3.0);
        for key in ui.strings.get(keys).rsplit('|').map(str::trim) {
            let cap = row.cut_right((ui.painter.measure(key, KEY) + 16.0).max(28.0));
            ui.painter.rounded(cap, 6.0, ABYSS.fade(0.6));
            ui.painter.outline(cap, 6.0, 1.0, MIST.fade(0.4));
            ui.painter.text(key, cap.center(), KEY);
            row.cut_right(6.0);
        }
        ui.label(action, row, TextStyle::new(16.0));
    }
}
