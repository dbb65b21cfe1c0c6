//! A player's records, in pages, and the way to their account.

mod bests;
mod matches;
mod totals;

use glam::Vec2;

use super::account::{AccountForm, Errand};
use super::dialog;
use crate::app::store::{Player, Records, Store};
use crate::app::widgets::{Emphasis, Ui, BODY, GAP, ROW, SMALL};
use crate::game::content::Content;
use crate::game::players::Tally;
use crate::view::paint::palette::{MIST, OCEAN};
use crate::view::paint::{Align, Rect};
use crate::view::scores;
use crate::view::strings::Strings;

/// Figures count up, and bars grow, for this long after a page opens.
const GROW_SECONDS: f32 = 0.7;

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Totals,
    Bests,
    Matches,
    Account,
}

/// How the player leaves the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// To the menu.
    Done,
    /// To the login, as a guest who wants an account or as one who has deleted theirs.
    Login,
}

/// The records, and which page of them is open.
pub struct RecordsScreen {
    player: Player,
    /// What the player is called.
    name: String,
    records: Records,
    page: Page,
    /// The screen's age in seconds when the page was opened.
    opened_at: f32,
    form: Option<AccountForm>,
}

impl RecordsScreen {
    /// At the first page.
    pub fn open(player: &Player, name: &str, store: &mut Store) -> Self {
        store.refresh_records();
        let (player, name, records) = (player.clone(), name.to_owned(), store.records(player));
        Self { player, name, records, page: Page::Totals, opened_at: 0.0, form: None }
    }

    /// Returns where the player wants to go, once they do.
    pub fn show(&mut self, ui: &mut Ui, store: &mut Store, content: &Content) -> Option<Exit> {
        if let Some(form) = &mut self.form {
            let player = form.show(ui, store)?;
            (self.form, self.opened_at) = (None, 0.0);
            return (player == Player::Guest).then_some(Exit::Login);
        }
        let screen = ui.screen("records");
        let mut area = dialog(ui, screen, Vec2::new(800.0, 440.0));
        let mut header = area.cut_row(ROW, if ui.is_compact() { GAP } else { 2.0 * GAP });
        let done = header.cut_right(110.0 + GAP).cut_right(110.0);
        let pages = [
            ("records-totals", Page::Totals),
            ("records-bests", Page::Bests),
            ("records-matches", Page::Matches),
            ("records-account", Page::Account),
        ];
        for ((key, page), tab) in pages.into_iter().zip(header.columns::<4>(GAP)) {
            if ui.tab(key, tab, self.page == page) && self.page != page {
                (self.page, self.opened_at) = (page, ui.screen_seconds());
            }
        }

        let grown = 1.0 - (1.0 - (ui.screen_seconds() - self.opened_at) / GROW_SECONDS).clamp(0.0, 1.0).powi(3);
        let mut exit = None;
        ui.slide("menu-records", self.page as usize, |ui| match self.page {
            Page::Totals => totals::show(ui, area, &self.name, &self.records, grown),
            Page::Bests => bests::show(ui, area, &self.records.bests, content, grown),
            Page::Matches => matches::show(ui, area, &self.records.recent, (store.clock)()),
            Page::Account => exit = self.account(ui, area),
        });
        (ui.button("settings-done", done, Emphasis::Primary) || ui.went_back()).then_some(Exit::Done).or(exit)
    }

    fn account(&mut self, ui: &mut Ui, mut area: Rect) -> Option<Exit> {
        let remark = area.cut_bottom(64.0).inset(14.0, 0.0);
        ui.painter.paragraph(&ui.strings.get("account-scope"), remark, SMALL.align(Align::Center));
        let height = ((area.size().y - GAP) / 2.0).min(110.0);
        let Player::Account(name) = &self.player else {
            return offer(ui, area.cut_top(height), "account-guest", "login-sign-in").then_some(Exit::Login);
        };
        for (text, button, errand) in [
            ("account-change-about", "account-change", Errand::ChangePassword),
            ("account-delete-about", "account-delete", Errand::Delete),
        ] {
            if offer(ui, area.cut_row(height, GAP), text, button) {
                self.form = Some(AccountForm::new(errand, name));
            }
        }
        None
    }
}

/// A sentence, and the button that acts on it. Returns whether that was used.
fn offer(ui: &mut Ui, area: Rect, text: &str, button: &'static str) -> bool {
    tile(ui, area);
    let mut inside = area.inset(18.0, 4.0);
    let place = Rect::around(inside.cut_right(220.0).center(), Vec2::new(220.0, ROW));
    inside.cut_right(2.0 * GAP);
    ui.painter.paragraph(&ui.strings.get(text), inside, BODY.size(16.0).color(MIST));
    ui.button(button, place, Emphasis::Plain)
}

fn tile(ui: &mut Ui, area: Rect) {
    ui.painter.rounded(area, 12.0, OCEAN.fade(0.25));
}

fn accuracy(hits: u32, shots: u32, strings: &Strings) -> String {
    scores::accuracy(&Tally { hits, shots, ..Tally::default() }, strings)
}

/// From 0 to 1.
fn share(part: u32, whole: u32) -> f32 {
    (part as f32 / whole.max(1) as f32).min(1.0)
}

/// A figure on its way up, when it has `grown` by this share.
fn counted(figure: u32, grown: f32) -> u32 {
    (f64::from(figure) * f64::from(grown)).round() as u32
}
