//! What the view is told in one frame.

use glam::Vec3;

use super::art::Art;
use super::comfort::Comfort;
use super::seabed::Water;
use crate::game::body::Frame;
use crate::game::content::Content;
use crate::game::diver::DiverRules;
use crate::game::events::Event;
use crate::game::level::Level;
use crate::game::snapshot::{Figure, Snapshot};

/// The match as it is to be shown, and what has happened in it since the last frame.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    /// How long that was. It is 0 in a pause.
    pub seconds: f32,
    /// The state.
    pub snapshot: &'a Snapshot,
    /// The news.
    pub events: &'a [Event],
    /// The id of the body that the player looks out of.
    pub own_body: Option<u32>,
    /// What the player asks of the view.
    pub comfort: Comfort,
    /// The rules.
    pub content: &'a Content,
    /// Those of the player's diver, with their upgrades.
    pub rules: &'a DiverRules,
    /// The map.
    pub level: &'a Level,
    /// The models.
    pub art: &'a Art,
    /// The light.
    pub water: &'a Water,
}

impl Moment<'_> {
    /// Where a figure looks from.
    pub fn eye_of(&self, figure: &Figure) -> Vec3 {
        let frame = self.content.component_of::<Frame>(figure.blueprint);
        figure.position + Vec3::Y * frame.map_or(0.0, |frame| frame.eye)
    }
}
