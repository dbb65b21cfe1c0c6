//! The read-only input that every part of the view gets in one frame.

use glam::Vec3;

use crate::game::components::{DiverRules, Frame};
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::messages::{EntityState, Event, Snapshot};
use crate::game::rules::visibility::rival_fade;
use crate::view::accessibility::Accessibility;
use crate::view::art::wardrobe::Dress;
use crate::view::art::Art;
use crate::view::seabed::Water;

/// One frame's input to the view: the match's state, the events since the last frame, and the content to show them
/// with.
#[derive(Clone, Copy)]
pub struct ViewFrame<'a> {
    /// The time since the last frame, in seconds. It is 0 while the game is paused.
    pub seconds: f32,
    /// The state to show. On a client, other entities are already interpolated.
    pub snapshot: &'a Snapshot,
    /// The events since the last frame.
    pub events: &'a [Event],
    /// The id of the entity that the player looks out of, which is not drawn.
    pub own_body: Option<u32>,
    pub accessibility: Accessibility,
    pub content: &'a Content,
    /// The rules for the player's own diver, with their upgrades applied.
    pub rules: &'a DiverRules,
    pub level: &'a Level,
    pub art: &'a Art,
    /// The level's lighting and water colours.
    pub water: &'a Water,
}

impl ViewFrame<'_> {
    /// Whether `entity` is a diver whom the server leaves out of the snapshot while they are hidden.
    pub fn may_hide(&self, entity: &EntityState) -> bool {
        entity.player.is_some() && !self.snapshot.match_state.properties().is_cooperative()
    }

    /// The share of `entity` that is left to draw from `eye`, as it nears the point at which the server would leave it
    /// out. `transparency` is what the fish let through.
    pub fn fade_into_hiding(&self, entity: &EntityState, transparency: f32, eye: Vec3) -> f32 {
        if self.may_hide(entity) {
            rival_fade(transparency, entity.chest(self.content).distance(eye), &self.content.diver)
        } else {
            1.0
        }
    }

    /// The cosmetics of a diver. Any other entity has none.
    pub fn dress(&self, entity: &EntityState) -> Dress<'_> {
        entity.player.map(|player| self.art.wardrobe.dress(&self.snapshot.player_state(player))).unwrap_or_default()
    }

    /// The position of an entity's eye, in world space.
    pub fn eye_position(&self, entity: &EntityState) -> Vec3 {
        let frame = self.content.component_of::<Frame>(entity.blueprint);
        entity.position + Vec3::Y * frame.map_or(0.0, |frame| frame.eye)
    }
}
