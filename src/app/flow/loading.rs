//! The loading screen, which every way into a level shows.

use super::user::User;
use crate::app::assets::AssetLibrary;
use crate::app::job::JobProgress;
use crate::app::screens::loading::{self, LoadingStatus, PrimerChoice};
use crate::app::store::PlayerRecords;
use crate::app::viewport::{Backdrop, FrameIo, LoadedMatch, MatchLoader};
use crate::game::setup::MatchSetup;
use crate::view::hud::{mode_primer, ModePrimer};

/// How long a mode's primer shows at least. It is well under the time for which a room waits for someone to load.
const READING_SECONDS: f32 = 9.0;

/// A match's load, which holds the match back while the player reads how its mode is played.
pub struct PrimedLoader {
    loader: MatchLoader,
    /// The name of the mode's file, and its primer if it has one.
    primer: Option<(String, ModePrimer)>,
    reading_seconds_left: f32,
    held: Option<LoadedMatch>,
}

impl PrimedLoader {
    /// Nothing is held back from a player whose `records` show that their last match was of this mode.
    pub fn new(loader: MatchLoader, setup: &MatchSetup, library: &AssetLibrary, records: &PlayerRecords) -> Self {
        let kind = library.content.mode(&setup.mode).ok().map(|mode| mode.kind());
        let primer = kind.and_then(mode_primer).map(|primer| (setup.mode.clone(), primer));
        let is_familiar = kind.zip(records.recent.first()).is_some_and(|(kind, last)| last.is_mode(kind));
        let reading_seconds_left = if primer.is_some() && !is_familiar { READING_SECONDS } else { 0.0 };
        Self { loader, primer, reading_seconds_left, held: None }
    }

    /// Goes on with another load of the same match.
    pub fn restart(&mut self, loader: MatchLoader) {
        (self.loader, self.held) = (loader, None);
    }

    /// Like [`MatchLoader::poll`].
    pub fn poll(&mut self, io: &mut FrameIo) -> Result<Option<LoadedMatch>, String> {
        self.reading_seconds_left -= io.seconds;
        self.held = self.loader.poll(io)?.or(self.held.take());
        Ok(self.held.take_if(|_| self.reading_seconds_left <= 0.0))
    }

    /// Like [`show_loading`], with the mode's primer if it has one.
    pub fn show(&mut self, waiting: &'static str, user: &User, backdrop: &mut Backdrop, io: &mut FrameIo) -> bool {
        let Some((mode, primer)) = &self.primer else { return show_loading(&self.loader, waiting, user, backdrop, io) };
        backdrop.show(None, io);
        let JobProgress { stage, fraction } = progress(&self.loader, waiting);
        let (level, stage, title) =
            (&io.ui.strings.title(&self.loader.level), &io.ui.strings.get(stage), io.ui.strings.title(mode));
        let status = LoadingStatus { level, stage, fraction, tip: 0 };
        let choice = loading::show_primer(io.ui, &status, &title, *primer, self.reading_seconds_left > 0.0);
        if choice == Some(PrimerChoice::Dive) {
            self.reading_seconds_left = 0.0;
        }
        choice == Some(PrimerChoice::Cancel)
    }
}

/// Shows the progress of `loader`, with a tip that changes with each of the user's dives. Once the load is over, it
/// shows the message whose key is `waiting`. Returns whether the player cancelled.
pub fn show_loading(
    loader: &MatchLoader,
    waiting: &'static str,
    user: &User,
    backdrop: &mut Backdrop,
    io: &mut FrameIo,
) -> bool {
    backdrop.show(None, io);
    let JobProgress { stage, fraction } = progress(loader, waiting);
    let (level, stage) = (&io.ui.strings.title(&loader.level), &io.ui.strings.get(stage));
    loading::show(io.ui, &LoadingStatus { level, stage, fraction, tip: user.records().dives as usize })
}

fn progress(loader: &MatchLoader, waiting: &'static str) -> JobProgress {
    loader.progress().unwrap_or(JobProgress { stage: waiting, fraction: 1.0 })
}
