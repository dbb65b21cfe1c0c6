//! All that is read from the assets for a match.

use std::sync::Arc;

use crate::engine::content::{Assets, Fault};
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::snapshot::Snapshot;
use crate::view::art::Art;
use crate::view::comfort::Comfort;
use crate::view::moment::Moment;

/// The rules and the art. They are read before the window opens, and replaced whole by a reload.
#[derive(Clone)]
pub struct Library {
    /// The rules.
    pub content: Arc<Content>,
    /// The looks.
    pub art: Arc<Art>,
}

impl Library {
    /// Reads and checks both.
    pub fn read(assets: &Assets) -> Result<Self, Fault> {
        let content = Content::load(assets)?;
        Ok(Self { art: Arc::new(Art::load(assets, &content)?), content: Arc::new(content) })
    }

    /// A moment in which nothing has happened, seen by nobody.
    pub fn moment<'a>(&'a self, seconds: f32, snapshot: &'a Snapshot, level: &'a Level) -> Moment<'a> {
        let (content, art) = (&*self.content, &*self.art);
        Moment {
            seconds,
            snapshot,
            events: &[],
            own_body: None,
            comfort: Comfort::default(),
            content,
            rules: &content.diver,
            level,
            art,
            water: &art.scenery(&level.name).water,
        }
    }
}
