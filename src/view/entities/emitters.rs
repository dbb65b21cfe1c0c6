//! The effects that entities emit as they move, take damage and die: bubbles, sand, oil and debris.

use glam::Vec3;

use super::debris::Debris;
use super::entity_view::EntityView;
use crate::engine::geometry::direction;
use crate::game::components::{Intake, Lure, Pulse, Role, Stance};
use crate::game::messages::EntityState;
use crate::view::art::models::{Model, PieceMask, Pose};
use crate::view::audio::sound_system::SoundSystem;
use crate::view::effects::ParticleSystem;
use crate::view::frame::view_frame::ViewFrame;

/// The pieces that a destroyed machine or crate has lost: all but the first.
pub const ALL_BUT_BODY: PieceMask = !1;
const LURE_PING_SECONDS: f32 = 0.9;
const SUCK_SOUND_SECONDS: f32 = 0.55;
const TRAIL_BUBBLES_PER_SECOND: f32 = 12.0;
pub const TRAIL_SOUND_SECONDS: f32 = 1.1;
const PULSE_SOUND_SECONDS: f32 = 0.6;
/// Jets further from the eye than this, in metres, emit nothing, since their bubbles would be too small to see.
const JET_RANGE: f32 = 30.0;
/// A machine leaks oil below this fraction of its health.
const LEAK_HEALTH: f32 = 0.35;

/// Whether an entity is a diver whose bubbles give them away. A carrier's mark is the HUD's.
pub fn trails_bubbles(entity: &EntityState) -> bool {
    entity.marked && entity.health > 0.0 && entity.role != Role::Carrier
}

/// The pieces that an entity should have lost by now. Divers and animals stay whole.
pub fn lost_pieces(entity: &EntityState, model: &Model) -> PieceMask {
    match entity.stance {
        _ if entity.player.is_some() || entity.neutral => 0,
        Stance::Dead => ALL_BUT_BODY,
        _ if entity.health > 0.0 => model.pieces_lost_at(entity.health),
        _ => 0,
    }
}

/// Turns the pieces that an entity has lost since the last frame into debris.
pub fn shed_debris(
    view: &mut EntityView,
    model: &Model,
    frame: &ViewFrame,
    debris: &mut Debris,
    particles: &mut ParticleSystem,
) {
    let lost = lost_pieces(&view.state, model);
    let newly_lost = lost & !std::mem::replace(&mut view.lost_pieces, lost);
    if newly_lost == 0 {
        return;
    }
    let (transforms, instance) = (model.pose(view.body_transform(model), &view.weights), view.base_instance(frame));
    let chest = view.state.chest(frame.content);
    let gait = model.gait.iter().filter(|_| lost == ALL_BUT_BODY);
    let legs = gait
        .flat_map(|gait| gait.bone_transforms([view.root_transform(), transforms[0]], view.gait, &frame.level.solids));
    for piece in model.posed_meshes_in(newly_lost, &transforms).chain(legs) {
        let from = debris.spawn(piece, instance, [chest, view.knockback * 2.2], frame);
        particles.piece_broke_off(from);
    }
    if lost == ALL_BUT_BODY {
        particles.shockwave(chest, 1.2 + model.shadow_radius * 2.2);
    }
}

/// Emits an entity's particles and sounds for one frame. `before` is its stance and its age in the last frame.
pub fn emit_effects(
    view: &EntityView,
    walks: bool,
    before: (Stance, f32),
    frame: &ViewFrame,
    eye: Vec3,
    particles: &mut ParticleSystem,
    sounds: &mut SoundSystem,
) {
    let (entity, chest) = (&view.state, view.state.chest(frame.content));
    let every = |period: f32| (view.age / period).floor() != (before.1 / period).floor();
    if entity.as_crate(frame.content).is_some() && entity.stance == Stance::Dead {
        // A crate's burst is started by `Event::Salvaged` instead.
    } else if entity.stance == Stance::Dead && before.0 != Stance::Dead {
        sounds.play_at(if entity.player.is_some() { "diver_death" } else { "machine_death" }, chest);
        particles.death_burst(chest, entity.player.is_none());
    } else if entity.stance == Stance::Dead && every(0.12) {
        particles.bubbles(chest.midpoint(entity.position), 0.3, 1);
    } else if view.visibility > 0.5 && view.gait.tucked > 0.5 && every(0.06) {
        particles.bubbles(chest, 0.4, 1);
    } else if view.visibility > 0.5 && view.weights[Pose::Move] > 0.8 && walks && every(0.22) {
        particles.kick_up_sand(entity.position, 0.5, frame.water);
    }
    if entity.player.is_none()
        && walks
        && (0.01..LEAK_HEALTH).contains(&entity.health)
        && view.visibility > 0.5
        && every(0.16)
    {
        particles.leak_oil(chest);
    }
    // Counted by the clock, so that the trail is as thick on a slow phone.
    let bubbles_due =
        ((view.age * TRAIL_BUBBLES_PER_SECOND) as u32).saturating_sub((before.1 * TRAIL_BUBBLES_PER_SECOND) as u32);
    for _ in (0..bubbles_due.min(4)).filter(|_| trails_bubbles(entity)) {
        particles.telltale_bubble(frame.eye_position(entity) + Vec3::Y * 0.2, chest.distance(eye));
    }
    if trails_bubbles(entity) && every(TRAIL_SOUND_SECONDS) {
        sounds.play_at("bubble_trail", chest);
    }
    if frame.content.component_of::<Pulse>(entity.blueprint).is_some() {
        if every(0.18) {
            particles.pulse_ring(chest);
        }
        if every(PULSE_SOUND_SECONDS) {
            sounds.play_at("pulse", chest);
        }
    }
    if view.landed {
        particles.kick_up_sand(entity.position, 1.3, frame.water);
    }
    if let Some(intake) =
        frame.content.component_of::<Intake>(entity.blueprint).filter(|_| entity.stance == Stance::Sucking)
    {
        let mouth = view.root_transform().transform_point3(intake.at.into());
        if every(0.04) {
            particles.suction_streaks(mouth, direction(entity.yaw, 0.0));
        }
        if every(SUCK_SOUND_SECONDS) {
            sounds.play_at("dredger_suck", mouth);
        }
    }
    if every(LURE_PING_SECONDS) && frame.content.component_of::<Lure>(entity.blueprint).is_some() {
        sounds.play_at("lure_ping", chest);
        particles.lure_ping(chest);
    }
}

/// Emits the bubbles that a model's jets are due since the entity's age was `before`.
pub fn emit_jets(view: &EntityView, model: &Model, before: f32, eye: Vec3, particles: &mut ParticleSystem) {
    // Bubbles must not give away one whom fish hide.
    if view.visibility < 0.5 || view.state.position.distance(eye) > JET_RANGE {
        return;
    }
    let mut transforms = None;
    for jet in model.jets.iter().filter(|jet| view.weights[jet.pose] > 0.5 && view.lost_pieces >> jet.piece & 1 == 0) {
        for _ in 0..((view.age * jet.rate) as u32).saturating_sub((before * jet.rate) as u32).min(4) {
            let piece =
                transforms.get_or_insert_with(|| model.pose(view.body_transform(model), &view.weights))[jet.piece];
            particles.jet_bubble(piece.transform_point3(jet.at), piece.transform_vector3(jet.velocity), jet.radius);
        }
    }
}
