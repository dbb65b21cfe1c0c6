//! Draws the snapshot's entities (divers, machines, animals and pickups) as animated models of rigid pieces, and the
//! view model.

mod ambient_animals;
mod debris;
mod definition;
mod emitters;
mod entity_view;
mod lamps;
mod legs;
mod model;
mod pose;
mod primitives;
mod view_model;

use std::collections::BTreeMap;

pub use ambient_animals::draw_ambient_animals as show_visitors;
use debris::Debris;
pub use definition::Muzzle;
use emitters::{emit_effects, lost_pieces, shed_debris, ALL_BUT_BODY};
use entity_view::EntityView;
use glam::{Affine3A, Vec3};
use lamps::{draw_halos, draw_searchlight, draw_sight_beam};
pub use model::{Model, Models};
use pose::{Pose, PoseWeights};
pub use view_model::ViewModel;

use super::art::player_colors;
use super::audio::sound_system::SoundSystem;
use super::draw::camera::Camera;
use super::draw::draw_list::{BlobShadow, DrawList, Sprite, SpriteShape};
use super::draw::easing::ease;
use super::draw::mesh_instance::MeshInstance;
use super::effects::Effects;
use super::fish::SightCone;
use super::frame::view_frame::ViewFrame;
use super::seabed::{ambient_visibility, sun_visibility};
use crate::engine::geometry::smoothstep;
use crate::engine::profile::scope;
use crate::game::components::{HitZone, Stance};
use crate::game::messages::{EntityState, Event};

/// A wreck dissolves between these two times after its death, in seconds.
const WRECK_FADE_SECONDS: (f32, f32) = (2.4, 3.4);
/// How long an entity takes to dissolve in after it spawns, in seconds.
const FADE_IN_SECONDS: f32 = 0.4;
const FADE_OUT_SECONDS: f32 = 0.25;

/// The animation state of every entity in a match, by id, and their debris.
#[derive(Default)]
pub struct EntityViews {
    views: BTreeMap<u32, EntityView>,
    debris: Debris,
    /// False until the first frame is drawn. Entities in that frame were there all along, so they do not fade in.
    has_begun: bool,
    /// The lines of sight to this frame's living entities, along which fish are thinned.
    pub sight_cones: Vec<SightCone>,
}

impl EntityViews {
    /// Updates every entity's animation from the frame's snapshot and events, and adds the entities to the draw list.
    pub fn update_and_draw(
        &mut self,
        frame: &ViewFrame,
        camera: &Camera,
        effects: &mut Effects,
        sounds: &mut SoundSystem,
        draw_list: &mut DrawList,
    ) {
        scope!("figures");
        let (snapshot, content) = (frame.snapshot, frame.content);
        self.fade_out_despawned(frame, camera, draw_list);
        self.sight_cones.clear();
        frame.events.iter().for_each(|event| self.apply_event(event));

        let frustum = camera.frustum(frame.water.visibility);
        for entity in snapshot.entities.iter().filter(|entity| Some(entity.id) != frame.own_body) {
            let Some(model) = frame.art.models.for_blueprint(entity.blueprint, content) else { continue };
            // Cover hides only what walks or swims. Other entities are merely occluded by the fish.
            let visibility = if model.gait.is_some() || model.stroke.is_some() {
                snapshot.visibility(entity, camera.eye, content)
            } else {
                1.0
            };
            let view = self.views.entry(entity.id).or_insert_with(|| {
                if self.has_begun && visibility > 0.5 {
                    effects.spawn_bubbles(entity.chest(content), model.shadow_radius);
                }
                EntityView::new(
                    entity,
                    visibility,
                    entity.scale(content),
                    f32::from(!self.has_begun),
                    lost_pieces(entity, model),
                )
            });
            let before = (view.state.stance, view.age);
            view.steady_lamp = frame.accessibility.reduced_flashes;
            view.update(entity, model, frame.seconds, &frame.level.solids, sounds);
            view.visibility = ease(view.visibility, visibility, 16.0, frame.seconds);
            view.scale = ease(view.scale, entity.scale(content), 18.0, frame.seconds);
            view.spawn_fade = (view.spawn_fade + frame.seconds / FADE_IN_SECONDS).min(1.0);
            shed_debris(view, model, frame, &mut self.debris, effects);
            emit_effects(view, model.gait.is_some(), before, frame, effects, sounds);

            let chest = entity.chest(content);
            if entity.health > 0.0 && frustum.intersects_sphere(chest, 2.0) {
                self.sight_cones.push(SightCone::new(
                    camera.eye,
                    chest,
                    (chest.y - entity.position.y).max(0.8),
                    view.visibility,
                ));
            }
            draw_sight_beam(view, frame, draw_list);
            draw_searchlight(view, frame, camera, draw_list);
            // The margin keeps the shadow of an entity that is just outside the frustum.
            if frustum.intersects_sphere(chest, 6.0) {
                draw_entity(view, model, frame, camera, draw_list);
            }
        }
        self.debris.update_and_draw(frame, draw_list);
        self.has_begun = true;
    }

    /// Draws each entity that has left the snapshot as it fades out, and then forgets the entity.
    fn fade_out_despawned(&mut self, frame: &ViewFrame, camera: &Camera, draw_list: &mut DrawList) {
        self.views.retain(|&id, view| {
            if let Some(entity) = frame.snapshot.entity(id) {
                return entity.blueprint == view.state.blueprint;
            }
            view.spawn_fade -= frame.seconds / FADE_OUT_SECONDS;
            let model =
                frame.art.models.for_blueprint(view.state.blueprint, frame.content).filter(|_| view.spawn_fade > 0.0);
            model.inspect(|model| draw_entity(view, model, frame, camera, draw_list)).is_some()
        });
    }

    /// The seconds since a machine's mood last changed.
    pub fn mood_seconds(&self, entity: &EntityState) -> f32 {
        self.views.get(&entity.id).map_or(0.0, |view| view.mood_seconds)
    }

    fn apply_event(&mut self, event: &Event) {
        match *event {
            Event::Hit { victim, zone, at, from, .. } => {
                let force = match zone {
                    HitZone::Armour => 0.3,
                    HitZone::Body => 1.0,
                    HitZone::Weak => 1.7,
                };
                if let Some(view) = self.views.get_mut(&victim) {
                    (view.hit_flash, view.knockback) = (1.0, (at - from).normalize_or_zero() * force);
                }
            }
            Event::Fired { shooter, .. } => {
                self.views.get_mut(&shooter).into_iter().for_each(|view| view.weights[Pose::Attack] = 1.0);
            }
            _ => {}
        }
    }
}

fn draw_entity(view: &EntityView, model: &Model, frame: &ViewFrame, camera: &Camera, draw_list: &mut DrawList) {
    let (entity, solids) = (&view.state, &frame.level.solids);
    let chest = entity.chest(frame.content).max(entity.position + Vec3::Y * 0.5);
    let dead_seconds = match entity.stance {
        Stance::Dead if entity.as_crate(frame.content).is_some() => WRECK_FADE_SECONDS.0 + view.stance_seconds * 3.0,
        Stance::Dead if entity.player.is_none() => view.stance_seconds,
        _ => 0.0,
    };
    // An entity that the rules count as seen is drawn nearly whole, and one that is well hidden is not drawn.
    let visibility = smoothstep(0.03, 0.55, view.visibility)
        * smoothstep(WRECK_FADE_SECONDS.1, WRECK_FADE_SECONDS.0, dead_seconds)
        * view.spawn_fade
        * near_camera_fade(entity, chest, camera);
    let instance = MeshInstance { visibility, ..base_instance(view, frame) };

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
    if let Some(((piece, at), weapon)) = model.grip.zip(frame.art.models.weapon(entity.weapon, frame.content)) {
        let held = weapon.pose(transforms[piece] * Affine3A::from_translation(at), &PoseWeights::default());
        weapon.posed_meshes(&held).for_each(&mut add);
    }
    let gait = model.gait.iter().filter(|_| view.lost_pieces != ALL_BUT_BODY);
    for (mesh, transform) in
        gait.flat_map(|gait| gait.bone_transforms([view.root_transform(), transforms[0]], view.gait, solids))
    {
        draw_list.pieces.push((mesh, instance.with_transform(transform)));
        let joint = Vec3::from(transform.translation);
        draw_list.shadows.push(BlobShadow::for_body(
            joint,
            transform.transform_point3(Vec3::Y * 0.7),
            0.17,
            0.5 * visibility,
        ));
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
    if entity.shielded {
        let shimmer = (0.3 + 0.08 * (view.age * 9.0).sin()) * visibility;
        draw_list.sprites.push(Sprite::round(
            SpriteShape::Bubble,
            chest - Vec3::Y * 0.2,
            1.3,
            Vec3::new(0.7, 1.2, 1.4).extend(0.3) * shimmer,
        ));
    }
    let halos = model.halos.iter().filter(|halo| view.lost_pieces >> halo.piece & 1 == 0);
    draw_halos(halos, &transforms, view.lamp_color * visibility, visibility, camera, &mut draw_list.sprites);
}

/// Fades a diver who is very close to the camera. Divers are not solid, so one who passes through the player would fill
/// the view.
fn near_camera_fade(entity: &EntityState, chest: Vec3, camera: &Camera) -> f32 {
    entity.player.map_or(1.0, |_| smoothstep(0.7, 1.0, chest.distance(camera.eye)))
}

/// An instance with the entity's tint, lighting and hit flash, which all of its pieces share.
fn base_instance(view: &EntityView, frame: &ViewFrame) -> MeshInstance {
    let (entity, solids) = (&view.state, &frame.level.solids);
    let chest = entity.chest(frame.content).max(entity.position + Vec3::Y * 0.5);
    MeshInstance {
        tint: entity.player.map_or(view.lamp_color, player_colors::suit_tint).into(),
        sun: sun_visibility(solids, chest, frame.water.to_sun()),
        ambient: ambient_visibility(solids, chest, Vec3::Y).sqrt(),
        flash: view.hit_flash,
        ..MeshInstance::new(Affine3A::IDENTITY)
    }
}
