//! What the player is aiming at, as far as the rule of cover lets them know.

use glam::Vec2;

use super::camera::Camera;
use super::first_person::Own;
use super::moment::Moment;
use crate::engine::geometry::{angle_between, yaw_of, Ray};
use crate::game::schools::SEEN;
use crate::game::snapshot::Figure;
use crate::game::weapons::cast;

/// A foe further from the aim than this many radians is not being aimed at.
const CONE: f32 = 0.5;

/// What the crosshair, auto-fire and aim assist go by.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aim {
    /// Whether a shot now would meet a foe that shows.
    pub on_foe: bool,
    /// The foe that shows nearest to the crosshair.
    pub nearest: Option<Sighting>,
}

/// Where a foe is in the view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    /// The yaw and pitch that would bring the aim to its chest, in radians.
    pub turn: Vec2,
    /// The angle from its chest to its edge.
    pub radius: f32,
    /// In metres.
    pub range: f32,
}

impl Aim {
    /// Looks along the camera's line.
    pub fn take(moment: &Moment, own: &Own, camera: &Camera) -> Self {
        let Some(diver) = own.diver else { return Self::default() };
        let (snapshot, content) = (moment.snapshot, moment.content);
        let line = Ray { origin: camera.eye, direction: camera.forward() };
        let flight = cast(
            &line,
            moment.rules.weapon(diver.suit.weapon).reach(),
            moment.level,
            snapshot.foes(moment.own_body, content),
        );
        let mut struck = flight.strikes().filter_map(|strike| snapshot.figure(strike.id));
        let on_foe = struck.any(|foe| snapshot.showing(foe, camera.eye, content) >= SEEN);

        let sight = |foe: &Figure| {
            let chest = foe.chest(content);
            let (Ray { direction, .. }, range) = Ray::between(camera.eye, chest);
            let turn = Vec2::new(angle_between(own.look.x, yaw_of(direction)), direction.y.asin() - own.look.y);
            let radius = ((chest.y - foe.position.y).clamp(0.4, 0.9) / range).atan();
            (turn.length() < CONE && snapshot.is_seen(foe, camera.eye, content, moment.level)).then_some(Sighting {
                turn,
                radius,
                range,
            })
        };
        let sightings =
            snapshot.figures.iter().filter(|figure| snapshot.is_foe(figure, moment.own_body)).filter_map(sight);
        Self { on_foe, nearest: sightings.min_by(|one, other| one.gap().total_cmp(&other.gap())) }
    }
}

impl Sighting {
    /// The angle from the aim to its edge. It is negative while the aim is on it.
    pub fn gap(&self) -> f32 {
        self.turn.length() - self.radius
    }
}
