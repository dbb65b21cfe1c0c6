//! Hot reloading of the `--assets` folder.
//!
//! Everything is read, validated and built on another thread first. Only then is it all swapped in, in one frame, so an
//! error anywhere leaves the running content intact.

mod prepare;
mod watcher;

use std::path::PathBuf;

use glam::Vec2;
use prepare::{LevelChange, PreparedReload, ReloadBaseline};
use watcher::FolderWatcher;

use super::context::Context;
use super::flow::Flow;
use super::job::Job;
use super::widgets::{Ui, SMALL};
use crate::engine::content::{Assets, ContentError};
use crate::view::audio::SoundCueTracker;
use crate::view::paint::palette::{ABYSS, ALARM, FOAM, LAGOON};
use crate::view::paint::Rect;
use crate::view::strings::Strings;

/// How long the "reloaded" banner shows. An error's banner shows until the error is fixed.
const BANNER_SECONDS: f32 = 2.5;
/// In dp.
const MAX_BANNER_WIDTH: f32 = 720.0;

/// `Ok(None)` if no file had changed.
type ReloadResult = Result<Option<PreparedReload>, ContentError>;

/// Watches a folder, and prepares a reload after each change to it.
pub struct Reloader {
    folder: PathBuf,
    watcher: FolderWatcher,
    has_pending_change: bool,
    job: Option<(ReloadBaseline, Job<ReloadResult>)>,
    error: Option<ContentError>,
    banner_seconds: f32,
}

impl Reloader {
    pub fn watch(folder: PathBuf) -> Self {
        let watcher = FolderWatcher::start(folder.clone());
        Self { folder, watcher, has_pending_change: false, job: None, error: None, banner_seconds: 0.0 }
    }

    /// Starts a frame. Once a change has been read, it replaces `assets` and all that was made from them.
    pub fn update(&mut self, assets: &mut Assets, flow: &mut Flow, context: &mut Context) {
        self.banner_seconds -= context.seconds.min(0.25);
        self.has_pending_change |= self.watcher.take_change();
        if !flow.can_reload() || (!self.has_pending_change && self.job.is_none()) {
            return;
        }
        let baseline = || ReloadBaseline {
            assets: assets.clone(),
            content_digest: context.library.content.digest(),
            level: context.presenter.level.clone(),
            active_setup: flow.playing(),
        };
        if std::mem::take(&mut self.has_pending_change) {
            let (folder, basis) = (self.folder.clone(), baseline());
            let job =
                Job::start("stage-level", move |reporter| Some(PreparedReload::prepare(&folder, &basis, reporter)));
            self.job = Some((baseline(), job));
        }
        let Some(outcome) = self.job.as_mut().and_then(|(_, job)| job.poll(context.seconds)) else { return };
        if self.job.take().is_some_and(|(basis, _)| !baseline().matches(&basis)) {
            self.has_pending_change = true;
            return;
        }

        let outcome = outcome
            .unwrap_or_else(|failure| Err(ContentError::in_file("--assets", failure.explain(&context.ui.strings))));
        match outcome.and_then(|prepared| prepared.map(|prepared| adopt(prepared, assets, flow, context)).transpose()) {
            Ok(adopted) => {
                if self.error.take().is_some() | adopted.is_some() {
                    log::info!("reloaded");
                    self.banner_seconds = BANNER_SECONDS;
                }
            }
            Err(error) => {
                log::warn!("not reloaded: {error}");
                self.error = Some(error);
            }
        }
    }

    /// Paints a banner that says how the last reload went.
    pub fn show(&self, Ui { painter, strings, .. }: &mut Ui) {
        let (text, color) = match &self.error {
            Some(error) => (strings.format("reload-failed", &[("fault", error.to_string().into())]), ALARM),
            None if self.banner_seconds > 0.0 => (strings.get("reload-done"), LAGOON),
            None => return,
        };
        let (style, safe) = (SMALL.size(15.0).color(FOAM), painter.safe_area());
        let width = (painter.measure(&text, style) + 2.0).min(MAX_BANNER_WIDTH).min(safe.size().x - 60.0);
        let size = Vec2::new(width, painter.wrap(&text, width, style).len().min(4) as f32 * style.line_height());
        let place = Rect::new(safe.at(0.5, 0.0) + Vec2::new(-width / 2.0, 14.0), size);
        painter.rounded(place.inset(-14.0, -8.0), 10.0, ABYSS.fade(0.95));
        painter.outline(place.inset(-14.0, -8.0), 10.0, 1.5, color);
        painter.paragraph(&text, place, style);
    }
}

/// The strings and the shaders are the last things that can fail, and cannot be made on another thread.
fn adopt(
    prepared: PreparedReload,
    assets: &mut Assets,
    flow: &mut Flow,
    context: &mut Context,
) -> Result<(), ContentError> {
    let (mut strings, cues) = (Strings::load(&prepared.assets)?, SoundCueTracker::read(&prepared.assets)?);
    context.presenter.reload(&prepared.assets, &prepared.library.art)?;

    strings.set_language(context.ui.strings.current().code());
    (context.ui.strings, context.presenter.sounds.cues) = (strings, cues);
    prepared.sounds.into_iter().for_each(|bank| context.presenter.sounds.replace_bank(bank));
    match prepared.level_change {
        LevelChange::Unchanged => {}
        LevelChange::Rebuilt(level, seabed) => context.presenter.upload_level(level, *seabed),
        LevelChange::Removed => context.presenter.level = None,
    }
    let has_new_rules = prepared.library.content.digest() != context.library.content.digest();
    (*assets, context.library, context.backdrop) = (prepared.assets, prepared.library, Default::default());
    flow.reload(has_new_rules, context);
    Ok(())
}
