//! What marks an elite machine out: a crown of lights in its twist's colour, and a shape for each twist.

use std::f32::consts::TAU;

use glam::Vec3;

use super::entity_view::EntityView;
use crate::engine::geometry::{direction, smoothstep};
use crate::game::components::{Brain, Elite, Frame, Twist};
use crate::view::draw::draw_list::{Sprite, SpriteShape};
use crate::view::frame::view_frame::ViewFrame;

const CROWN_LIGHTS: u8 = 6;
/// A mender's beams go to this many machines at most, which bounds the sprites.
const MAX_BEAMS: usize = 4;

pub fn draw_elite_aura(view: &EntityView, frame: &ViewFrame, eye: Vec3, sprites: &mut Vec<Sprite>) -> Option<()> {
    let state = Some(&view.state).filter(|state| state.health > 0.0)?;
    let (twist, size) = (state.elite?, frame.content.component_of::<Frame>(state.blueprint)?);
    let [red, green, blue, _] = twist.color().to_bytes().map(|channel| f32::from(channel) / 255.0);
    let (color, shown) = (Vec3::new(red, green, blue), view.visibility * view.spawn_fade);
    let light = |brightness: f32| (color * brightness).extend(brightness * 0.45) * shown;
    let (middle, reach) = (state.position + Vec3::Y * size.height * 0.55, size.radius.max(size.height / 2.0));
    let time = view.age * frame.accessibility.motion_scale();

    let crown = state.position + Vec3::Y * (size.height + 0.25);
    for index in 0..CROWN_LIGHTS {
        let out = direction(f32::from(index) / f32::from(CROWN_LIGHTS) * TAU + time * 1.5, 0.0);
        let foot = crown + out * (size.radius * 0.5 + 0.15);
        sprites.push(Sprite::between(SpriteShape::Streak, foot, foot + Vec3::Y * 0.4 + out * 0.1, 0.07, light(1.4)));
    }
    match twist {
        Twist::Swift => {
            let back = -direction(state.yaw, 0.0);
            for (side, rise) in [(-0.8, 0.0), (0.8, 0.0), (0.0, 0.5)] {
                let from = middle + back.cross(Vec3::Y) * size.radius * side + Vec3::Y * reach * rise;
                let to = from + back * (size.radius + 0.8 + 2.2 * view.gait.travel.length());
                sprites.push(Sprite::between(SpriteShape::Streak, from, to, 0.08, light(0.9)));
            }
        }
        Twist::Volatile => {
            // It throbs faster as it nears its end.
            let rate = 1.0 + 2.0 * smoothstep(0.7, 0.0, state.health);
            let throb = if view.steady_lamp { 0.5 } else { (view.age * rate * TAU).sin() * 0.5 + 0.5 };
            sprites.push(Sprite::round(
                SpriteShape::Glow,
                middle,
                reach * (1.7 + 0.4 * throb),
                light(0.6 + 0.3 * throb),
            ));
        }
        Twist::Shielded if state.shielded => {
            sprites.push(Sprite::round(SpriteShape::Bubble, middle, reach * 1.55, light(0.8 + view.hit_flash)));
        }
        Twist::Shielded => {}
        Twist::Mending => {
            sprites.push(Sprite::round(
                SpriteShape::Ring,
                middle,
                reach * (1.0 + time.fract()),
                light(1.0 - time.fract()),
            ));
            let patients = frame.snapshot.entities.iter().filter(|other| {
                (f32::EPSILON..1.0).contains(&other.health)
                    && frame.content.component_of::<Brain>(other.blueprint).is_some()
                    && Elite::can_mend(state.position, (other.position, other.elite))
                    && !frame.snapshot.is_hidden_by_fish(other, eye, frame.content)
            });
            for patient in patients.take(MAX_BEAMS) {
                sprites.push(Sprite::between(
                    SpriteShape::Streak,
                    crown,
                    patient.chest(frame.content),
                    0.07,
                    light(1.1),
                ));
            }
        }
    }
    Some(())
}
