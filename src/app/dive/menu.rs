//! What Esc or Back opens over a match.

use crate::app::context::Context;
use crate::app::screens::pause::{Choice, Pause};
use crate::app::screens::roster::{Action, Company};
use crate::app::screens::settings::{Device, SettingsScreen};
use crate::view::scores::Table;

/// What the player asks for that a dive cannot do by itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// Something of the room.
    Act(Action),
    /// To leave the match.
    Leave,
}

#[derive(Default)]
pub struct Menu {
    pause: Pause,
    /// If they are open over that.
    settings: Option<SettingsScreen>,
}

impl Menu {
    pub fn new(pause: Pause) -> Self {
        Self { pause, settings: None }
    }

    /// Shows the menu if there is one, and takes it away when the player goes back to the match.
    pub fn show(
        open: &mut Option<Self>,
        table: Table,
        company: Option<Company>,
        context: &mut Context,
    ) -> Option<Wanted> {
        let (menu, Context { ui, store, library, platform, .. }) = (open.as_mut()?, context);
        if let Some(settings) = &mut menu.settings {
            let done = settings.show(
                ui,
                store,
                Device { rules: &library.content.diver, has_gyroscope: platform.has_gyroscope() },
            );
            menu.settings.take_if(|_| done);
            return None;
        }
        let choice = menu.pause.show(ui, table, company)?;
        menu.settings = (choice == Choice::Settings).then(SettingsScreen::default);
        open.take_if(|_| matches!(choice, Choice::Resume | Choice::Act(Action::Say(_))));
        match choice {
            Choice::Act(action) => Some(Wanted::Act(action)),
            Choice::Leave => Some(Wanted::Leave),
            Choice::Resume | Choice::Settings => None,
        }
    }
}
