//! The loading screen, which every way into a level shows.

use super::user::User;
use crate::app::job::JobProgress;
use crate::app::screens::loading::{self, LoadingStatus};
use crate::app::viewport::{Backdrop, FrameIo, MatchLoader};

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
    let JobProgress { stage, fraction } = loader.progress().unwrap_or(JobProgress { stage: waiting, fraction: 1.0 });
    let (level, stage) = (&io.ui.strings.title(&loader.level), &io.ui.strings.get(stage));
    loading::show(io.ui, &LoadingStatus { level, stage, fraction, tip: user.records().dives as usize })
}
