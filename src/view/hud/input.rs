//! What the HUD is given in each frame, and the queries on it that its elements share.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3};

use super::obstruction::Obstruction;
use crate::engine::ecs::BlueprintId;
use crate::engine::geometry::{angle_between, yaw_of};
use crate::game::components::{PlayerId, Team};
use crate::game::messages::{EntityState, Mark};
use crate::game::scoreboard::Scoreboard;
use crate::net::session::ChatLine;
use crate::view::art::player_colors::Livery;
use crate::view::audio::HeardSound;
use crate::view::draw::camera::Camera;
use crate::view::entities::EntityViews;
use crate::view::frame::aim::AimState;
use crate::view::frame::own_player::OwnPlayer;
use crate::view::frame::view_frame::ViewFrame;
use crate::view::paint::Rect;
use crate::view::strings::Strings;

/// Everything that the HUD reads in one frame.
pub struct HudInput<'a> {
    /// The match in this frame: its snapshot, events and elapsed time.
    pub frame: &'a ViewFrame<'a>,
    pub local_player: &'a OwnPlayer<'a>,
    pub camera: &'a Camera,
    /// The animated models of the entities in view.
    pub entities: &'a EntityViews,
    /// What the crosshair is on or near.
    pub aim: AimState,
    /// How far a weapon's scope is raised, from 0 to 1.
    pub scope_amount: f32,
    /// Every player's name and statistics.
    pub scoreboard: &'a Scoreboard,
    /// The room's chat, oldest first.
    pub chat: &'a [ChatLine],
    /// The marks of the player and their mates.
    pub marks: &'a [Mark],
    /// The message key of what the touch controls would teach the player next.
    pub thumb_label: Option<&'static str>,
    /// The recent sounds, for visual sound cues.
    pub heard: &'a [HeardSound],
    /// Whether the touch controls are in use, so that thumbs cover the lower corners.
    pub touch: bool,
    /// Whether a gamepad is in use, so that hints name its sticks.
    pub gamepad: bool,
    /// Whether the controls creep by themselves in a school.
    pub auto_creep: bool,
    /// What thumbs and touch buttons hide.
    pub obstructions: &'a [Obstruction],
    pub strings: &'a Strings,
}

impl HudInput<'_> {
    /// Projects a world position to the screen, in dp. `None` if it is out of view.
    pub(super) fn on_screen(&self, point: Vec3, screen: Rect) -> Option<Vec2> {
        self.camera.project_to_screen(screen, point).filter(|&place| screen.contains(place))
    }

    /// The unit direction on the screen in which a point lies: up for ahead, and down for behind.
    pub(super) fn bearing(&self, point: Vec3) -> Vec2 {
        Vec2::from_angle(-FRAC_PI_2 - angle_between(yaw_of(self.camera.forward()), yaw_of(point - self.camera.eye)))
    }

    /// Every living body but the player's own.
    pub(super) fn others_alive(&self) -> impl Iterator<Item = &EntityState> {
        let frame = self.frame;
        frame.snapshot.entities.iter().filter(|entity| entity.health > 0.0 && Some(entity.id) != frame.own_body)
    }

    /// The other players' divers, living or fallen.
    pub(super) fn other_divers(&self) -> impl Iterator<Item = (&EntityState, PlayerId)> {
        let divers = self.frame.snapshot.entities.iter().filter_map(|entity| Some((entity, entity.player?)));
        divers.filter(|&(_, player)| player != self.local_player.player)
    }

    /// The player whom the HUD calls "you". A watcher is nobody.
    pub(super) fn own_player(&self) -> Option<PlayerId> {
        self.local_player.spectating.watcher.is_none().then_some(self.local_player.player)
    }

    /// Whether the camera is on this body.
    pub(super) fn is_subject(&self, entity: &EntityState) -> bool {
        self.local_player.spectating.subject.is_some_and(|subject| subject.body().id == entity.id)
    }

    pub(super) fn player_name(&self, player: PlayerId) -> &str {
        self.scoreboard.lines.iter().find(|line| line.player == player).map_or("", |line| &line.name)
    }

    pub(super) fn livery(&self, player: PlayerId) -> Livery {
        Livery::new(player, self.frame.snapshot.player_state(player).team)
    }

    /// The player's own team, with or without a body.
    pub(super) fn own_team(&self) -> Option<Team> {
        self.frame.snapshot.player_state(self.local_player.player).team
    }

    /// The message called `key`, with `player`'s name filled in.
    pub(super) fn message_about(&self, key: &str, player: PlayerId) -> String {
        self.strings.format(key, &[("name", self.player_name(player).into())])
    }

    /// The message called `key`, worded for the keyboard, a gamepad or touch.
    pub(super) fn instruction(&self, key: &str) -> String {
        self.strings.format(
            key,
            &[(
                "controls",
                if self.touch {
                    "touch"
                } else if self.gamepad {
                    "pad"
                } else {
                    "keys"
                }
                .into(),
            )],
        )
    }

    /// Whether the player's diver moves too fast to be creeping.
    pub(super) fn is_noisy(&self) -> bool {
        self.local_player.diver.is_some_and(|diver| self.frame.rules.is_noisy(&diver.body))
    }

    pub(super) fn blueprint_title(&self, blueprint: BlueprintId) -> String {
        self.frame
            .content
            .blueprints
            .get(blueprint)
            .map(|blueprint| self.strings.title(&blueprint.name))
            .unwrap_or_default()
    }
}
