//! Takes up the files of an `--assets` folder as they are saved.
//!
//! Everything is read, checked and built on another thread first. Only then is it all changed in one frame, so a fault
//! anywhere leaves the running content whole.

mod edition;
mod watch;

use std::path::PathBuf;

use edition::{Edition, Ground, InUse};
use glam::Vec2;
use watch::Watcher;

use super::context::Context;
use super::flow::Flow;
use super::job::Job;
use super::widgets::{Ui, SMALL};
use crate::engine::content::{Assets, Fault};
use crate::view::audio::Cues;
use crate::view::paint::palette::{ABYSS, ALARM, FOAM, LAGOON};
use crate::view::paint::Rect;
use crate::view::strings::Strings;

/// How long the news of a reload shows. A fault shows until it is mended.
const NEWS_SECONDS: f32 = 2.5;
/// The widest that either is, in dp.
const STRIP_WIDTH: f32 = 720.0;

/// `None` if nothing had changed.
type Reading = Result<Option<Edition>, Fault>;

/// The folder, and how far its latest change has got.
pub struct Reloader {
    folder: PathBuf,
    watcher: Watcher,
    /// Whether a change is waiting to be read.
    is_behind: bool,
    reading: Option<(InUse, Job<Reading>)>,
    fault: Option<Fault>,
    news_seconds: f32,
}

impl Reloader {
    /// Starts to watch `folder`.
    pub fn watch(folder: PathBuf) -> Self {
        let watcher = Watcher::start(folder.clone());
        Self { folder, watcher, is_behind: false, reading: None, fault: None, news_seconds: 0.0 }
    }

    /// Starts a frame. Once a change has been read, it replaces `assets` and all that was made from them.
    pub fn update(&mut self, assets: &mut Assets, flow: &mut Flow, context: &mut Context) {
        self.news_seconds -= context.seconds.min(0.25);
        self.is_behind |= self.watcher.take_change();
        if !flow.can_reload() || (!self.is_behind && self.reading.is_none()) {
            return;
        }
        let in_use = || InUse {
            assets: assets.clone(),
            digest: context.library.content.digest(),
            level: context.sea.level.clone(),
            playing: flow.playing(),
        };
        if std::mem::take(&mut self.is_behind) {
            let (folder, basis) = (self.folder.clone(), in_use());
            let job = Job::start("stage-level", move |reporter| Some(Edition::read(&folder, &basis, reporter)));
            self.reading = Some((in_use(), job));
        }
        let Some(outcome) = self.reading.as_mut().and_then(|(_, job)| job.poll(context.seconds)) else { return };
        if self.reading.take().is_some_and(|(basis, _)| !in_use().is_same_place(&basis)) {
            self.is_behind = true;
            return;
        }

        let outcome =
            outcome.unwrap_or_else(|failure| Err(Fault::in_file("--assets", failure.explain(&context.ui.strings))));
        match outcome.and_then(|edition| edition.map(|edition| adopt(edition, assets, flow, context)).transpose()) {
            Ok(adopted) => {
                if self.fault.take().is_some() | adopted.is_some() {
                    log::info!("reloaded");
                    self.news_seconds = NEWS_SECONDS;
                }
            }
            Err(fault) => {
                log::warn!("not reloaded: {fault}");
                self.fault = Some(fault);
            }
        }
    }

    /// Ends a frame with a strip that says how the last reload went.
    pub fn show(&self, Ui { painter, strings, .. }: &mut Ui) {
        let (text, color) = match &self.fault {
            Some(fault) => (strings.with("reload-failed", &[("fault", fault.to_string().into())]), ALARM),
            None if self.news_seconds > 0.0 => (strings.get("reload-done"), LAGOON),
            None => return,
        };
        let (style, safe) = (SMALL.size(15.0).color(FOAM), painter.safe());
        let width = (painter.measure(&text, style) + 2.0).min(STRIP_WIDTH).min(safe.size().x - 60.0);
        let size = Vec2::new(width, painter.wrap(&text, width, style).len().min(4) as f32 * style.line_height());
        let place = Rect::new(safe.at(0.5, 0.0) + Vec2::new(-width / 2.0, 14.0), size);
        painter.rounded(place.inset(-14.0, -8.0), 10.0, ABYSS.fade(0.95));
        painter.outline(place.inset(-14.0, -8.0), 10.0, 1.5, color);
        painter.paragraph(&text, place, style);
    }
}

/// The strings and the shaders are the last things that can fail, and cannot be made on another thread.
fn adopt(edition: Edition, assets: &mut Assets, flow: &mut Flow, context: &mut Context) -> Result<(), Fault> {
    let (mut strings, cues) = (Strings::load(&edition.assets)?, Cues::read(&edition.assets)?);
    context.sea.reload(&edition.assets, &edition.library.art)?;

    strings.speak(context.ui.strings.spoken().code());
    (context.ui.strings, context.sea.sounds.cues) = (strings, cues);
    edition.sounds.into_iter().for_each(|bank| context.sea.sounds.replace(bank));
    match edition.ground {
        Ground::Unchanged => {}
        Ground::Rebuilt(level, seabed) => context.sea.lay(level, *seabed),
        Ground::Gone => context.sea.level = None,
    }
    let has_new_rules = edition.library.content.digest() != context.library.content.digest();
    (*assets, context.library, context.backdrop) = (edition.assets, edition.library, Default::default());
    flow.reload(has_new_rules, context);
    Ok(())
}
