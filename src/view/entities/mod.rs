//! Draws the snapshot's entities (divers, machines, animals and pickups) as animated models of rigid pieces, and the
//! view model.

mod ambient_animals;
mod body;
mod debris;
mod elite_aura;
mod emitters;
mod entity_view;
mod lamps;
mod motion;
mod net;
mod trail;
mod view_model;

use std::collections::BTreeMap;

use super::art::models::Pose;
pub use ambient_animals::{draw_ambient_animals, AmbientPlacement};
use body::draw_entity;
use debris::Debris;
use elite_aura::draw_elite_aura;
use emitters::{emit_effects, emit_jets, lost_pieces, shed_debris};
pub use emitters::{trails_bubbles, TRAIL_SOUND_SECONDS};
use entity_view::EntityView;
use lamps::{draw_goal_ring, draw_searchlight, draw_sight_beam};
use net::draw_net;
pub use view_model::ViewModel;

use super::audio::sound_system::SoundSystem;
use super::draw::camera::Camera;
use super::draw::draw_list::DrawList;
use super::draw::easing::ease;
use super::effects::ParticleSystem;
use super::fish::SightCone;
use super::frame::view_frame::ViewFrame;
use crate::engine::profile::scope;
use crate::game::components::{HitZone, PlayerId, Stance, MAX_PLAYERS};
use crate::game::messages::{EntityState, Event};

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
    /// By slot, whether the player had a body in the last frame, in the snapshot or hidden from it.
    was_in_play: [bool; MAX_PLAYERS],
    /// The lines of sight to the entities that fish must not hide in this frame.
    pub sight_cones: Vec<SightCone>,
}

impl EntityViews {
    /// Updates every entity's animation from the frame's snapshot and events, and adds the entities to the draw list.
    pub fn update_and_draw(
        &mut self,
        frame: &ViewFrame,
        camera: &Camera,
        particles: &mut ParticleSystem,
        sounds: &mut SoundSystem,
        draw_list: &mut DrawList,
    ) {
        scope!("entities");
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
            let was_hidden = self.was_hidden(entity, frame);
            let view = self.views.entry(entity.id).or_insert_with(|| {
                let has_spawned = self.has_begun && !was_hidden;
                if has_spawned && visibility > 0.5 {
                    particles.spawn_bubbles(entity.chest(content), model.shadow_radius);
                }
                let (scale, lost) = (entity.scale(content), lost_pieces(entity, model));
                let view = EntityView::new(entity, visibility, scale, f32::from(!has_spawned), lost);
                if was_hidden {
                    view.settled()
                } else {
                    view
                }
            });
            let before = (view.state.stance, view.age);
            view.steady_lamp = frame.accessibility.reduced_flashes;
            view.update(entity, model, frame.seconds, &frame.level.solids, sounds);
            view.visibility = ease(view.visibility, visibility, 16.0, frame.seconds);
            view.scale = ease(view.scale, entity.scale(content), 18.0, frame.seconds);
            view.spawn_fade = (view.spawn_fade + frame.seconds / FADE_IN_SECONDS).min(1.0);
            shed_debris(view, model, frame, &mut self.debris, particles);
            emit_effects(view, model.gait.is_some(), before, frame, camera.eye, particles, sounds);
            emit_jets(view, model, before.1, camera.eye, particles);

            let chest = entity.chest(content);
            // Every attack is telegraphed, so fish also part for a machine that winds one up.
            let is_shown = entity.revealed || matches!(entity.stance, Stance::WindingUp | Stance::Locked);
            view.parting = ease(view.parting, f32::from(is_shown && entity.health > 0.0), 16.0, frame.seconds);
            if view.parting > 0.01 && frustum.intersects_sphere(chest, 2.0) {
                let radius = (chest.y - entity.position.y).max(0.8);
                self.sight_cones.push(SightCone::new(camera.eye, chest, radius, view.parting));
            }
            view.draw_trail(frame, camera.eye, &mut draw_list.sprites);
            draw_sight_beam(view, frame, draw_list);
            draw_goal_ring(view, frame, draw_list);
            draw_net(view, frame, &mut draw_list.sprites);
            draw_elite_aura(view, frame, camera.eye, &mut draw_list.sprites);
            draw_searchlight(view, frame, camera, draw_list);
            // The margin keeps the shadow of an entity that is just outside the frustum.
            if frustum.intersects_sphere(chest, 6.0) {
                draw_entity(view, model, frame, camera, draw_list);
            }
        }
        self.debris.update_and_draw(frame, draw_list);
        self.has_begun = true;
        self.was_in_play = std::array::from_fn(|slot| snapshot.is_in_play(PlayerId(slot as u8)));
    }

    /// Whether `entity`, if it is new to the snapshot, has come out of hiding and not just spawned.
    fn was_hidden(&self, entity: &EntityState, frame: &ViewFrame) -> bool {
        let was_in_play = entity.player.and_then(|player| self.was_in_play.get(usize::from(player.0)));
        // Nobody moves in a countdown, so whoever appears then is the next round's body.
        let was_about = was_in_play == Some(&true) && frame.snapshot.match_state.countdown_end().is_none();
        frame.may_hide(entity) && (was_about || entity.health == 0.0)
    }

    /// Draws each entity that has left the snapshot as it fades out, and then forgets the entity.
    fn fade_out_despawned(&mut self, frame: &ViewFrame, camera: &Camera, draw_list: &mut DrawList) {
        self.views.retain(|&id, view| {
            if let Some(entity) = frame.snapshot.entity(id) {
                return entity.blueprint == view.state.blueprint;
            }
            // A rival who has gone into hiding must leave no ghost, and may be back elsewhere at any moment.
            let is_hiding = |player| frame.snapshot.is_in_play(player) && frame.snapshot.diver(player).is_none();
            if frame.may_hide(&view.state) && view.state.health > 0.0 && view.state.player.is_some_and(is_hiding) {
                return false;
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
                if let Some(view) = self.views.get_mut(&shooter) {
                    view.weights[Pose::Attack] = 1.0;
                }
            }
            _ => {}
        }
    }
}
