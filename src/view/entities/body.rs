//! Draws one entity from its animation state.

use glam::{Affine3A, Vec3};

use super::emitters::ALL_BUT_BODY;
use super::entity_view::EntityView;
use super::lamps::{draw_halos, draw_weapon_light};
use crate::engine::geometry::smoothstep;
use crate::game::components::{Role, Stance};
use crate::game::messages::EntityState;
use crate::view::art::models::{Model, Pose, PoseWeights, Socket};
use crate::view::art::player_colors::CREST_MODELS;
use crate::view::draw::camera::Camera;
use crate::view::draw::draw_list::{BlobShadow, DrawList, Sprite, SpriteShape};
use crate::view::draw::mesh_instance::MeshInstance;
use crate::view::frame::view_frame::ViewFrame;

/// A wreck dissolves between these two times after its death, in seconds.
const WRECK_FADE_SECONDS: (f32, f32) = (2.4, 3.4);
/// From the middle of a carrier's grip to the foot of the strongbox, in metres.
const LOAD_OFFSET: Vec3 = Vec3::new(0.0, -0.42, -0.22);

/// Adds an entity's posed pieces, its shadows, its shield and its halos to the draw list.
pub fn draw_entity(view: &EntityView, model: &Model, frame: &ViewFrame, camera: &Camera, draw_list: &mut DrawList) {
    let (entity, solids) = (&view.state, &frame.level.solids);
    let chest = entity.chest(frame.content).max(entity.position + Vec3::Y * 0.5);
    let dead_seconds = match entity.stance {
        Stance::Dead if entity.as_crate(frame.content).is_some() => WRECK_FADE_SECONDS.0 + view.stance_seconds * 3.0,
        Stance::Dead if entity.player.is_none() => view.stance_seconds,
        _ => 0.0,
    };
    let visibility = smoothstep(WRECK_FADE_SECONDS.1, WRECK_FADE_SECONDS.0, dead_seconds)
        * view.spawn_fade
        * near_camera_fade(entity, chest, camera)
        // Fish already cover most of a fading rival, so the root keeps them from going before the scenery does.
        * frame.fade_into_hiding(entity, view.visibility, camera.eye).sqrt();
    let instance = MeshInstance { visibility, ..view.base_instance(frame) };

    // An entity that neither walks nor swims also grows as it fades in, and shrinks as it fades out.
    let size = if model.gait.is_some() || model.stroke.is_some() {
        1.0
    } else {
        0.3 + 0.7 * smoothstep(0.0, 1.0, view.spawn_fade)
    };
    let transforms = model.pose(view.body_transform(model) * Affine3A::from_scale(Vec3::splat(size)), &view.weights);
    let mut add =
        |(mesh, transform): (usize, Affine3A)| draw_list.pieces.push((mesh, instance.with_transform(transform)));
    model.posed_meshes_in(!view.lost_pieces, &transforms).for_each(&mut add);
    let models = &frame.art.models;
    let held = model.grip.zip(models.weapon(entity.weapon, frame.content).filter(|_| entity.role.can_shoot()));
    let crest = model.crest.zip(entity.team.and_then(|team| models.named(CREST_MODELS[team.index()])));
    let grip = model.grip.filter(|_| entity.role == Role::Carrier && entity.health > 0.0);
    let load = grip.map(|grip| Socket { at: grip.at.with_x(0.0) + LOAD_OFFSET, scale: 1.0, ..grip });
    let helmet = model.helmet.zip(frame.dress(entity).helmet_model(models));
    let load = load.and_then(|socket| Some((socket, models.strongbox(frame.content)?)));
    for (socket, attached) in [held, crest, load].into_iter().flatten() {
        let posed = attached.pose(socket.transform(&transforms), &PoseWeights::default());
        attached.posed_meshes(&posed).for_each(&mut add);
    }
    let lamp = view.lamp_color * visibility;
    if let Some((socket, helmet)) = helmet {
        let posed = helmet.pose(socket.transform(&transforms), &view.weights);
        helmet.posed_meshes(&posed).for_each(&mut add);
        draw_halos(&helmet.halos, (&posed, &view.weights), lamp, visibility, camera, &mut draw_list.sprites);
    }
    if let Some((grip, muzzle)) = held.and_then(|(grip, weapon)| Some((grip, weapon.muzzle?))) {
        let at = grip.transform(&transforms).transform_point3(muzzle.at.into());
        draw_weapon_light(at, muzzle.color, visibility * view.weights[Pose::Alive], camera, draw_list);
    }
    if let Some(gait) = model.gait.as_ref().filter(|_| view.lost_pieces != ALL_BUT_BODY) {
        for (mesh, transform) in gait.bone_transforms([view.root_transform(), transforms[0]], view.gait, solids) {
            draw_list.pieces.push((mesh, instance.with_transform(transform)));
            if gait.meshes.bones.contains(&mesh) {
                let (joint, along) = (transform.translation.into(), transform.transform_point3(Vec3::Y * 0.7));
                draw_list.shadows.push(BlobShadow::for_body(joint, along, 0.17, 0.5 * visibility));
            }
        }
    }
    // One shadow cast along the sun's direction, and one contact shadow where the body touches the ground.
    let top = transforms[0].transform_point3(Vec3::Y * (chest.y - entity.position.y));
    draw_list.shadows.push(BlobShadow::for_body(
        top,
        top.lerp(entity.position, 0.3),
        model.shadow_radius,
        0.8 * visibility,
    ));
    draw_list.shadows.push(BlobShadow::for_body(
        entity.position,
        entity.position,
        model.shadow_radius * 1.7,
        0.4 * visibility,
    ));
    if entity.shielded && entity.elite.is_none() {
        let shimmer = (0.3 + 0.08 * (view.age * 9.0).sin()) * visibility;
        draw_list.sprites.push(Sprite::round(
            SpriteShape::Bubble,
            chest - Vec3::Y * 0.2,
            1.3,
            Vec3::new(0.7, 1.2, 1.4).extend(0.3) * shimmer,
        ));
    }
    let halos = model.halos.iter().filter(|halo| view.lost_pieces >> halo.piece & 1 == 0);
    draw_halos(halos, (&transforms, &view.weights), lamp, visibility, camera, &mut draw_list.sprites);
}

/// Fades a diver who is very close to the camera. Divers are not solid, so one who passes through the player would fill
/// the view.
fn near_camera_fade(entity: &EntityState, chest: Vec3, camera: &Camera) -> f32 {
    entity.player.map_or(1.0, |_| smoothstep(0.7, 1.0, chest.distance(camera.eye)))
}
