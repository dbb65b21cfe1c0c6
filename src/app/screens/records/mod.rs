//! The records screen: a player's statistics in pages, and their account's actions.

mod bests;
mod days;
mod matches;
mod stats;
mod totals;

use glam::Vec2;
use stats::tile;

use super::account::{AccountForm, AccountFormKind};
use super::dialogs::dialog;
use crate::app::store::{DailyRecords, PlayerIdentity, PlayerRecords, Store};
use crate::app::widgets::{Emphasis, Ui, BODY, GAP, ROW_HEIGHT, SMALL};
use crate::game::content::Content;
use crate::game::daily::Day;
use crate::view::paint::palette::MIST;
use crate::view::paint::{Align, Rect};

/// Numbers count up, and bars grow, for this long after a page opens.
const COUNT_UP_SECONDS: f32 = 0.7;

#[derive(Clone, Copy, PartialEq)]
enum RecordsPage {
    Totals,
    Bests,
    Daily,
    Matches,
    Account,
}

/// How the player leaves the records screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordsChoice {
    /// Return to the main menu.
    Done,
    /// Go to the login screen: for a guest who wants an account, or a player who has deleted theirs.
    Login,
}

/// The records screen, and which page of it is open.
pub struct RecordsScreen {
    player: PlayerIdentity,
    /// The player's display name.
    name: String,
    records: PlayerRecords,
    days: DailyRecords,
    page: RecordsPage,
    /// Whether the best runs are those that were played together.
    shows_together: bool,
    /// The screen's age in seconds when the page was opened.
    opened_at: f32,
    form: Option<AccountForm>,
}

impl RecordsScreen {
    /// Reloads the player's records, and opens the first page.
    pub fn open(player: &PlayerIdentity, name: &str, store: &mut Store) -> Self {
        store.refresh_records();
        let (player, name, records) = (player.clone(), name.to_owned(), store.records(player));
        let shows_together = !records.bests.is_empty() && records.bests.iter().all(|best| best.party.is_some());
        let days = store.daily_records(&player);
        Self { player, name, records, days, shows_together, page: RecordsPage::Totals, opened_at: 0.0, form: None }
    }

    /// Shows the screen. Returns where the player wants to go, once they have chosen.
    pub fn show(&mut self, ui: &mut Ui, store: &mut Store, content: &Content) -> Option<RecordsChoice> {
        if let Some(form) = &mut self.form {
            let player = form.show(ui, store)?;
            (self.form, self.opened_at) = (None, 0.0);
            return (player == PlayerIdentity::Guest).then_some(RecordsChoice::Login);
        }
        let screen = ui.begin_screen("records");
        let mut area = dialog(ui, screen, Vec2::new(800.0, 440.0));
        let mut header = area.cut_row(ROW_HEIGHT, if ui.is_compact() { GAP } else { 2.0 * GAP });
        let done = header.cut_right(110.0 + GAP).cut_right(110.0);
        let pages = [
            ("records-totals", RecordsPage::Totals),
            ("records-bests", RecordsPage::Bests),
            ("daily-tab", RecordsPage::Daily),
            ("records-matches", RecordsPage::Matches),
            ("records-account", RecordsPage::Account),
        ];
        for ((key, page), tab) in pages.into_iter().zip(header.columns::<5>(GAP)) {
            if ui.tab(key, tab, self.page == page) && self.page != page {
                (self.page, self.opened_at) = (page, ui.screen_seconds());
            }
        }

        let progress = 1.0 - (1.0 - (ui.screen_seconds() - self.opened_at) / COUNT_UP_SECONDS).clamp(0.0, 1.0).powi(3);
        let mut choice = None;
        ui.slide("menu-records", self.page as usize, |ui| match self.page {
            RecordsPage::Totals => totals::show(ui, area, &self.name, &self.records, progress),
            RecordsPage::Bests => {
                bests::show(ui, area, &self.records.bests, &mut self.shows_together, content, progress)
            }
            RecordsPage::Daily => days::show(ui, area, &self.days, Day::at((store.clock)()), progress),
            RecordsPage::Matches => matches::show(ui, area, &self.records.recent, (store.clock)()),
            RecordsPage::Account => choice = self.account(ui, area),
        });
        (ui.button("settings-done", done, Emphasis::Primary) || ui.back_pressed())
            .then_some(RecordsChoice::Done)
            .or(choice)
    }

    fn account(&mut self, ui: &mut Ui, mut area: Rect) -> Option<RecordsChoice> {
        let remark = area.cut_bottom(64.0).inset(14.0, 0.0);
        ui.painter.paragraph(&ui.strings.get("account-scope"), remark, SMALL.align(Align::Center));
        let height = ((area.size().y - GAP) / 2.0).min(110.0);
        let PlayerIdentity::Account(name) = &self.player else {
            return action_row(ui, area.cut_top(height), "account-guest", "login-sign-in")
                .then_some(RecordsChoice::Login);
        };
        for (text, button, kind) in [
            ("account-change-about", "account-change", AccountFormKind::ChangePassword),
            ("account-delete-about", "account-delete", AccountFormKind::Delete),
        ] {
            if action_row(ui, area.cut_row(height, GAP), text, button) {
                self.form = Some(AccountForm::new(kind, name));
            }
        }
        None
    }
}

/// Shows a sentence, and the button that acts on it. Returns whether the button was activated.
fn action_row(ui: &mut Ui, area: Rect, text: &str, button: &'static str) -> bool {
    tile(ui, area);
    let mut inside = area.inset(18.0, 4.0);
    let place = Rect::around(inside.cut_right(220.0).center(), Vec2::new(220.0, ROW_HEIGHT));
    inside.cut_right(2.0 * GAP);
    ui.painter.paragraph(&ui.strings.get(text), inside, BODY.size(16.0).color(MIST));
    ui.button(button, place, Emphasis::Plain)
}
