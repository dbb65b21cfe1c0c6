//! The menu over a match, with the controls, the scores, and in a room its people and chat.

use glam::Vec2;

use super::roster::{self, Action, Company};
use super::{brand, confirm, dialog, upgrades};
use crate::app::input::Action as Deed;
use crate::app::widgets::{Emphasis, Ui, BODY, GAP, ROW, TITLE};
use crate::net::room::MemberId;
use crate::view::emblem::Emblem;
use crate::view::paint::palette::MIST;
use crate::view::paint::{Rect, TextStyle};
use crate::view::scores::Table;

/// The actions that are listed by their own keys, after moving and looking.
const LISTED: [Deed; 9] = [
    Deed::Fire,
    Deed::Zoom,
    Deed::Boost,
    Deed::Creep,
    Deed::Jump,
    Deed::Reload,
    Deed::Lure,
    Deed::Strike,
    Deed::Scores,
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

/// The menu. Make a new one each time that it opens.
#[derive(Default)]
pub struct Pause {
    /// Until the player chooses one, the first is open.
    page: Option<Page>,
    question: Option<Question>,
    upgrades: Vec<Emblem>,
    saved_wave: Option<u16>,
}

impl Pause {
    /// For a diver who holds `upgrades`, in a run that could be continued from `saved_wave`.
    pub fn new(upgrades: Vec<Emblem>, saved_wave: Option<u16>) -> Self {
        Self { upgrades, saved_wave, ..Self::default() }
    }

    /// Shows the menu, or a question that it led to. A solo match has no `company`.
    pub fn show(&mut self, ui: &mut Ui, table: Table, company: Option<Company>) -> Option<Choice> {
        let (answer, choice) = match (self.question, company) {
            (Some(Question::Kick(member)), Some(company)) => {
                (roster::confirm_kick(ui, company.room, member)?, Choice::Act(Action::Kick(member)))
            }
            (Some(Question::End), _) => (ask(ui, "end-title", "end-warning", "pause-end")?, Choice::Act(Action::Stop)),
            (Some(_), None) if self.saved_wave.is_some() => {
                let text = ui.strings.with("leave-saved", &[("wave", self.saved_wave.unwrap_or_default().into())]);
                let screen = ui.screen("leave");
                (confirm(ui, screen, "leave-title", &text, ["leave-stay", "leave-confirm"])?, Choice::Leave)
            }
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
        let mut area = dialog(ui, screen, Vec2::new(720.0, ROW + GAP + 13.0 * CONTROL_HEIGHT));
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
        let has_rivals = table.board.lines.len() > 1;
        let pages = [
            ("pause-scores", Page::Scores, has_rivals),
            ("upgrades-held", Page::Scores, !has_rivals && !self.upgrades.is_empty()),
            ("pause-controls", Page::Controls, true),
            ("lobby-divers", Page::People, company.is_some()),
            ("lobby-say", Page::Chat, company.is_some()),
        ];
        let pages = Vec::from_iter(pages.into_iter().filter(|&(.., applies)| applies));
        let (open, mut tabs) = (self.page.unwrap_or(pages[0].1), area.cut_row(ROW, GAP));
        // Each tab's share follows the length of its word, which differs from language to language.
        let wishes =
            pages.iter().map(|(key, ..)| ui.painter.measure(&ui.strings.get(key), BODY.bold()).max(60.0) + 40.0);
        let wishes = Vec::from_iter(wishes);
        let share = ((tabs.size().x + GAP) / wishes.iter().sum::<f32>()).min(1.0);
        for ((key, page, _), width) in pages.into_iter().zip(wishes.iter().map(|wish| wish * share)) {
            if ui.tab(key, tabs.cut_left(width).cut_left(width - GAP), page == open) {
                self.page = Some(page);
            }
        }
        ui.slide("pause-title", open as usize, |ui| self.page(ui, open, area, table, company))
    }

    fn page(&mut self, ui: &mut Ui, open: Page, area: Rect, table: Table, company: Option<Company>) -> Option<Action> {
        let has_rivals = table.board.lines.len() > 1;
        match open {
            Page::Controls => {
                let listed = if ui.touch { thumbs(ui) } else { keys(ui) };
                ui.scroll("pause-controls", area, listed.len() as f32 * CONTROL_HEIGHT, |ui, area| {
                    controls(ui, area, &listed)
                });
            }
            Page::Scores => {
                let height = if has_rivals { table.height() + GAP } else { 0.0 };
                ui.scroll("pause-scores", area, height + upgrades::list_height(&self.upgrades) - GAP, |ui, mut area| {
                    if has_rivals {
                        table.paint(area.cut_row(table.height(), GAP), &ui.strings, &mut ui.painter);
                    }
                    upgrades::list(ui, area, &self.upgrades);
                })
            }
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

/// What is done, and each thing that does it.
type Listing = Vec<(String, Vec<String>)>;

fn thumbs(ui: &Ui) -> Listing {
    THUMBS.iter().map(|(action, way)| (ui.strings.get(action), vec![ui.strings.get(way)])).collect()
}

fn keys(ui: &Ui) -> Listing {
    let (keys, strings) = (ui.keys(), &ui.strings);
    let firsts = |actions: &[Deed]| Vec::from_iter(actions.iter().map(|&action| keys.title(action, strings)));
    let mut listing = vec![
        (strings.get("action-move"), firsts(&[Deed::Forward, Deed::Left, Deed::Back, Deed::Right])),
        (strings.get("action-look"), vec![strings.get("keys-look")]),
    ];
    listing.extend(LISTED.map(|action| {
        let others = keys.of(action).skip(1).map(|switch| switch.title(strings));
        (action.title(strings), firsts(&[action]).into_iter().chain(others).collect())
    }));
    let weapons = [firsts(&[0, 1, 2].map(Deed::Weapon)), vec![strings.get("keys-wheel")]].concat();
    listing.extend([(strings.get("action-weapons"), weapons), (strings.get("action-pause"), vec!["Esc".to_owned()])]);
    listing
}

fn controls(ui: &mut Ui, mut area: Rect, listed: &Listing) {
    for (index, (action, ways)) in listed.iter().enumerate() {
        let stripe = area.cut_top(CONTROL_HEIGHT);
        ui.painter.rounded(stripe, 8.0, MIST.fade(0.07 * f32::from(index % 2 == 0)));
        let mut row = stripe.inset(8.0, 3.0);
        ways.iter().rev().for_each(|way| ui.key_cap(way, &mut row));
        ui.painter.label(action, row, TextStyle::new(16.0));
    }
}
