//! Which screen is showing, and where each choice leads.

use super::screens::login::Login;
use super::screens::{menu, settings};
use super::store::{Notice, Player, Store, Trouble};
use super::widgets::Ui;
use crate::view::strings::Strings;

enum Screen {
    Login(Box<Login>),
    Menu,
    Settings,
}

/// The player's place in the game.
pub struct Flow {
    screen: Screen,
    player: Player,
    quit: bool,
}

impl Flow {
    /// At the login, or at the menu for a remembered player.
    pub fn new(store: &Store) -> Self {
        let (screen, player) = match store.remembered() {
            Some(player) => (Screen::Menu, player),
            None => (Screen::Login(Box::default()), Player::Guest),
        };
        Self { screen, player, quit: false }
    }

    /// Whether the player has asked to leave the game.
    pub fn has_quit(&self) -> bool {
        self.quit
    }

    /// Shows the present screen, and follows any choice that is made on it.
    pub fn frame(&mut self, ui: &mut Ui, store: &mut Store) {
        match &mut self.screen {
            Screen::Login(login) => {
                if let Some(player) = login.show(ui, store) {
                    (self.screen, self.player) = (Screen::Menu, player);
                }
            }
            Screen::Menu => match menu::show(ui, &self.player_name(&ui.strings), &store.records(&self.player)) {
                Some(menu::Choice::Play) => log::info!("{} chose to play", self.player_name(&ui.strings)),
                Some(menu::Choice::Settings) => self.screen = Screen::Settings,
                Some(menu::Choice::SignOut) => {
                    store.sign_out();
                    self.screen = Screen::Login(Box::default());
                }
                Some(menu::Choice::Quit) => self.quit = true,
                None => {}
            },
            Screen::Settings => {
                if settings::show(ui, &mut store.settings) {
                    self.screen = Screen::Menu;
                }
            }
        }
        for notice in store.take_notices() {
            ui.notify(sentence(&notice, &ui.strings));
        }
    }

    fn player_name(&self, strings: &Strings) -> String {
        match &self.player {
            Player::Guest => strings.get("player-guest"),
            Player::Account(name) => name.clone(),
        }
    }
}

fn sentence(notice: &Notice, strings: &Strings) -> String {
    let key = match notice.trouble {
        Trouble::Restored => "save-restored",
        Trouble::Lost => "save-lost",
        Trouble::Newer => "save-newer",
        Trouble::Unreadable => "save-unreadable",
        Trouble::Unwritable => "save-unwritable",
    };
    strings.with(key, &[("file", notice.file.into())])
}
