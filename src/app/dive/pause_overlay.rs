//! The pause menu and the settings screen, as Esc or Back opens them over a match.

use crate::app::screens::pause::{PauseChoice, PauseMenu};
use crate::app::screens::room::{RoomAction, RoomView};
use crate::app::screens::settings::{ControlsInfo, SettingsScreen};
use crate::app::store::Store;
use crate::app::widgets::Ui;
use crate::view::hud::score_table::ScoreTable;

/// A request from the player that the dive's owner must carry out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DiveRequest {
    /// A request to the LAN room, such as a chat phrase or a kick.
    Room(RoomAction),
    Leave,
}

#[derive(Default)]
pub struct PauseOverlay {
    pause: PauseMenu,
    /// The settings screen, while it is open in place of the pause menu.
    settings: Option<SettingsScreen>,
}

impl PauseOverlay {
    pub fn new(pause: PauseMenu) -> Self {
        Self { pause, settings: None }
    }

    /// Shows the overlay if it is `open`, and closes it when the player resumes the match.
    pub fn show(
        open: &mut Option<Self>,
        table: ScoreTable,
        room: Option<RoomView>,
        controls_info: ControlsInfo,
        store: &mut Store,
        ui: &mut Ui,
    ) -> Option<DiveRequest> {
        let overlay = open.as_mut()?;
        if let Some(settings) = &mut overlay.settings {
            let done = settings.show(ui, store, controls_info);
            overlay.settings.take_if(|_| done);
            return None;
        }
        let choice = overlay.pause.show(ui, table, room)?;
        overlay.settings = (choice == PauseChoice::Settings).then(SettingsScreen::default);
        open.take_if(|_| {
            matches!(choice, PauseChoice::Resume | PauseChoice::Room(RoomAction::Say(_) | RoomAction::SetWatching(_)))
        });
        match choice {
            PauseChoice::Room(action) => Some(DiveRequest::Room(action)),
            PauseChoice::Leave => Some(DiveRequest::Leave),
            PauseChoice::Resume | PauseChoice::Settings => None,
        }
    }
}
