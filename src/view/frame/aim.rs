//! Finds the enemy that the player is aiming at. Enemies that cover hides are never reported.

use glam::Vec2;

use super::own_player::OwnPlayer;
use super::view_frame::ViewFrame;
use crate::engine::geometry::{angle_between, yaw_of, Ray};
use crate::game::messages::EntityState;
use crate::game::rules::hitscan;
use crate::view::draw::camera::Camera;

/// An enemy further than this from the crosshair, in radians, is not an aim target.
const AIM_CONE: f32 = 0.5;

/// What lies under and near the crosshair: the input to the crosshair's colour, auto-fire and aim assist.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AimState {
    /// Whether a shot fired now would hit a visible enemy.
    pub on_enemy: bool,
    /// The visible enemy whose edge is nearest to the crosshair.
    pub nearest: Option<AimTarget>,
}

/// Where an enemy is, relative to the crosshair.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AimTarget {
    /// The change of yaw and pitch that would put the crosshair on the enemy's chest, in radians.
    pub turn: Vec2,
    /// The angle from the enemy's chest to its edge, in radians.
    pub angular_radius: f32,
    /// The distance from the eye to the enemy's chest, in metres.
    pub range: f32,
}

impl AimState {
    /// Casts a hitscan ray along the camera's forward axis, and finds the nearest target around that ray.
    pub fn compute(frame: &ViewFrame, own: &OwnPlayer, camera: &Camera) -> Self {
        let Some(diver) = own.diver.filter(|diver| diver.state.role.can_shoot()) else { return Self::default() };
        let (snapshot, content) = (frame.snapshot, frame.content);
        let ray = Ray { origin: camera.eye, direction: camera.forward() };
        let hitscan = hitscan(
            &ray,
            frame.rules.weapon(diver.state.weapon).ray_limits(),
            frame.level,
            snapshot.enemies(frame.own_body, content),
        );
        let mut hit_entities = hitscan.hits().filter_map(|hit| snapshot.entity(hit.id));
        let on_enemy = hit_entities.any(|enemy| !snapshot.is_hidden_by_fish(enemy, camera.eye, content));

        let as_target = |enemy: &EntityState| {
            let chest = enemy.chest(content);
            let (Ray { direction, .. }, range) = Ray::between(camera.eye, chest);
            let turn = Vec2::new(angle_between(own.look.x, yaw_of(direction)), direction.y.asin() - own.look.y);
            let angular_radius = ((chest.y - enemy.position.y).clamp(0.4, 0.9) / range).atan();
            (turn.length() < AIM_CONE && snapshot.is_seen(enemy, camera.eye, content, frame.level))
                .then_some(AimTarget { turn, angular_radius, range })
        };
        let targets =
            snapshot.entities.iter().filter(|entity| snapshot.is_enemy(entity, frame.own_body)).filter_map(as_target);
        Self { on_enemy, nearest: targets.min_by(|one, other| one.angle_to_edge().total_cmp(&other.angle_to_edge())) }
    }
}

impl AimTarget {
    /// The angle from the crosshair to the enemy's edge, in radians. Negative while the crosshair is on the enemy.
    pub fn angle_to_edge(&self) -> f32 {
        self.turn.length() - self.angular_radius
    }
}
