//! The loaded assets that a match needs: its rules and its art.

use std::sync::Arc;

use crate::engine::content::{Assets, ContentError};
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::messages::Snapshot;
use crate::view::accessibility::Accessibility;
use crate::view::art::Art;
use crate::view::frame::view_frame::ViewFrame;

/// The game's rules and art. They are loaded before the window opens, and a hot reload replaces both at once. Cloning
/// is cheap.
#[derive(Clone)]
pub struct AssetLibrary {
    /// The rules, which the server and every client must agree on.
    pub content: Arc<Content>,
    /// Models, species and scenery, which only affect the view.
    pub art: Arc<Art>,
}

impl AssetLibrary {
    /// Loads and validates the content and the art.
    pub fn load(assets: &Assets) -> Result<Self, ContentError> {
        let content = Content::load(assets)?;
        Ok(Self { art: Arc::new(Art::load(assets, &content)?), content: Arc::new(content) })
    }

    /// A view of `snapshot` with no events and no local diver, for the caller to fill in.
    pub fn view_frame<'a>(&'a self, seconds: f32, snapshot: &'a Snapshot, level: &'a Level) -> ViewFrame<'a> {
        let (content, art) = (&*self.content, &*self.art);
        ViewFrame {
            seconds,
            snapshot,
            events: &[],
            own_body: None,
            accessibility: Accessibility::default(),
            content,
            rules: &content.diver,
            level,
            art,
            water: &art.scenery(&level.name).water,
        }
    }
}
