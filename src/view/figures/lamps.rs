//! The light that figures give: halos, sight beams and searchlights.

use glam::Vec3;

use super::actor::Actor;
use super::model::{Halo, Places};
use crate::engine::geometry::{direction, smoothstep, Ray};
use crate::game::machines::{Beam, Scout, Stance};
use crate::view::camera::Camera;
use crate::view::moment::Moment;
use crate::view::picture::{Picture, Shape, Sprite};
use crate::view::sculpt::linear;

/// How far a scout's lamp shows in the water, in metres.
const SEARCHLIGHT: f32 = 15.0;

pub fn draw_halos<'a>(
    halos: impl IntoIterator<Item = &'a Halo>,
    places: &Places,
    lamp: Vec3,
    showing: f32,
    camera: &Camera,
    sprites: &mut Vec<Sprite>,
) {
    for halo in halos {
        let point = places[halo.piece].transform_point3(halo.at);
        let color = halo.color.map_or(lamp, |color| linear(color) * showing).powf(0.5);
        // Nearer than its lamp, so that the body does not cut it; and never too small to notice from afar.
        let (sight, range) = Ray::between(point, camera.eye);
        let radius = halo.radius * (1.0 + range * camera.lens.y * 0.04);
        sprites.push(Sprite::round(
            Shape::Glow,
            sight.at((halo.radius * 0.4).min(range / 2.0)),
            radius,
            (color * 0.8).extend(0.25 * color.max_element()),
        ));
    }
}

/// A machine that is about to fire shows where. This ignores cover: every attack is announced.
pub fn draw_sight_beam(actor: &Actor, moment: &Moment, picture: &mut Picture) -> Option<()> {
    let figure = &actor.figure;
    let (radius, color) = match figure.stance {
        Stance::WindingUp => (0.022, Vec3::new(1.0, 0.2, 0.12) * smoothstep(0.0, 0.3, actor.stance_seconds)),
        Stance::Locked => (0.05, Vec3::new(1.0, 0.45 + 0.3 * (actor.stance_seconds * 50.0).sin(), 0.3)),
        _ => return None,
    };
    let range = moment.content.component_of::<Beam>(figure.blueprint)?.reach().range;
    let aim = Ray { origin: moment.eye_of(figure), direction: direction(figure.yaw, figure.pitch) };
    let end = aim.at(moment.level.solids.raycast(&aim, range).unwrap_or(range));
    picture.sprites.push(Sprite::between(Shape::Streak, aim.origin, end, radius, color.extend(color.x * 0.7)));
    picture.sprites.push(Sprite::round(Shape::Glow, aim.at(0.5), radius * 18.0, color.extend(0.2)));
    Some(())
}

/// A scout sees only where its lamp points, so the lamp's cone shows in the water.
pub fn draw_searchlight(actor: &Actor, moment: &Moment, camera: &Camera, picture: &mut Picture) -> Option<()> {
    let figure = Some(&actor.figure).filter(|figure| figure.health > 0.0)?;
    moment.content.component_of::<Scout>(figure.blueprint)?;
    let aim = Ray { origin: moment.eye_of(figure), direction: direction(figure.yaw, figure.pitch) };
    let length = moment.level.solids.raycast(&aim, SEARCHLIGHT).unwrap_or(SEARCHLIGHT);
    // Each glow is wider and fainter than the last. One that would fill the view fades first.
    for along in std::iter::successors(Some(0.9), |along| Some(along * 1.28)).take_while(|&along| along < length) {
        let (middle, radius) = (aim.at(along), 0.25 + along * 0.4);
        let strength = 0.5 / (1.0 + along * 0.3)
            * actor.showing
            * actor.presence
            * smoothstep(radius * 0.6, radius * 2.0, middle.distance(camera.eye));
        picture.sprites.push(Sprite::round(
            Shape::Glow,
            middle,
            radius,
            (actor.lamp.powf(0.5) * strength).extend(strength * 0.25),
        ));
    }
    Some(())
}
