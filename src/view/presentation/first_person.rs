//! The first-person view: the camera with its head bob, shake and death camera, the view model, and the player's own
//! sounds.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::ambience::Ambience;
use super::scene_state::SceneState;
use super::spectator::Spectator;
use crate::engine::geometry::{angle_between, horizontal, smoothstep};
use crate::game::components::{Buttons, DiverRules, DiverState, HitZone, Role};
use crate::game::messages::{Event, OwnDiver};
use crate::game::rules::{visibility, StepEvents};
use crate::game::state::MatchPhase;
use crate::view::audio::sound_system::SoundSystem;
use crate::view::draw::camera::Camera;
use crate::view::draw::easing::ease;
use crate::view::entities::{trails_bubbles, ViewModel, TRAIL_SOUND_SECONDS};
use crate::view::frame::own_player::OwnPlayer;
use crate::view::frame::spectating::Subject;
use crate::view::frame::view_frame::ViewFrame;

/// The distance that a diver covers while each foot steps once, in metres.
const STRIDE_LENGTH: f32 = 3.6;
/// A countdown beeps for its last this many seconds.
const BEEPING_SECONDS: u32 = 5;
/// Within this many metres of a diver's eye, their helmet and pack would fill the view.
const HELMET_REACH: f32 = 0.9;

/// The animation state of the first-person camera and view model.
#[derive(Default)]
pub struct FirstPerson {
    view_model: ViewModel,
    ambience: Ambience,
    spectator: Spectator,
    last_look: Option<Vec2>,
    /// How far through a stride the diver is, from 0 to 1.
    stride_phase: f32,
    /// The strength of the head bob: 0 when still or swimming, and 1 at a run.
    bob_weight: f32,
    /// Set to 1 on landing, and decays to 0.
    landing_dip: f32,
    /// Camera shake: up to 1 after a shot or a hit, and decays to 0. It only rolls and widens the view, so it never
    /// moves the aim.
    shake: f32,
    /// Rises from 0 to 1 as a boost widens the field of view.
    boost_zoom: f32,
    /// Rises from 0 to 1 as the camera pulls back from a dead diver.
    death_camera: f32,
    /// The seconds that the countdown last showed, so that each number beeps once.
    last_countdown: Option<u32>,
    /// The position of the diver's feet in the last frame.
    pub feet: Vec3,
    /// Rises from 0 to 1 as the weapon's scope comes up.
    pub scope_raised: f32,
    /// The scope's current magnification, eased from 1.
    pub magnification: f32,
}

impl FirstPerson {
    /// Advances the animation by one frame, and returns the camera. `field_of_view` is vertical, in radians.
    pub fn update_camera(
        &mut self,
        frame: &ViewFrame,
        own: &OwnPlayer,
        field_of_view: f32,
        aspect: f32,
        sounds: &mut SoundSystem,
    ) -> Camera {
        let (seconds, rules) = (frame.seconds, frame.rules);
        let last = self.last_look.replace(own.look).unwrap_or(own.look);
        self.feet = own.feet;
        let turned = Vec2::new(angle_between(last.x, own.look.x), own.look.y - last.y);
        self.view_model.update(frame, own.diver.map(|diver| &diver.state), own.step_events, turned);
        self.update_footsteps(frame, own.diver, sounds);
        self.landing_dip =
            ease(self.landing_dip, 0.0, 5.0, seconds).max(own.step_events.iter().any(|step| step.landed).into());
        self.shake = ease(self.shake, 0.0, 9.0, seconds);
        self.death_camera = if own.diver.is_some() { 0.0 } else { ease(self.death_camera, 1.0, 3.0, seconds) };
        self.boost_zoom =
            ease(self.boost_zoom, own.diver.is_some_and(|diver| diver.state.boost_left > 0.0).into(), 9.0, seconds);
        let sight =
            own.diver.filter(|diver| diver.state.is_zoomed(rules)).map(|diver| rules.weapon(diver.state.weapon).zoom);
        self.scope_raised = ease(self.scope_raised, sight.is_some().into(), 16.0, seconds);
        self.magnification = ease(self.magnification.max(1.0), sight.unwrap_or(1.0), 16.0, seconds);

        if let Some((eye, angles)) = self.spectator.update(frame, own, turned) {
            return Camera::new(eye, angles, field_of_view, aspect);
        }
        if frame.accessibility.reduced_motion {
            let (eye, pitch) = self.apply_death_camera(own.feet + Vec3::Y * rules.frame.eye, own.look, frame);
            return Camera::new(eye, [own.look.x, pitch, 0.0], field_of_view, aspect).zoomed(self.magnification);
        }
        // The dip starts and ends at rest, and is deepest soon after the landing.
        let sunk = self.landing_dip * (1.0 - self.landing_dip) * 0.55;
        let head = own.feet + Vec3::Y * (rules.frame.eye - sunk + self.head_bob().y);
        let (eye, pitch) = self.apply_death_camera(head, own.look, frame);
        let roll = self.shake * (self.shake * 14.0).sin() * 0.035;
        let camera = Camera::new(eye, [own.look.x, pitch, roll], field_of_view, aspect);
        camera.zoomed(self.magnification / (1.0 + self.boost_zoom * 0.13 + self.shake * 0.05))
    }

    /// The id of the body that `camera` is inside, and that must not be drawn: the player's own, or a followed diver's
    /// when rock has pushed the camera up to their helmet.
    pub fn body_round_camera(&self, frame: &ViewFrame, own: &OwnPlayer, camera: &Camera) -> Option<u32> {
        match own.spectating.subject {
            Some(Subject::Followed(_, diver)) => {
                (frame.eye_position(&diver).distance(camera.eye) < HELMET_REACH).then_some(diver.id)
            }
            _ => frame.own_body.filter(|_| self.death_camera <= 0.2 && !self.is_spectating()),
        }
    }

    /// Whether the camera flies by itself, and shows nothing that the player's diver holds or aims at.
    pub fn is_spectating(&self) -> bool {
        self.spectator.is_active()
    }

    /// The eye's position and pitch. After a death the camera backs away, as far as solids allow, and looks down at the
    /// diver.
    fn apply_death_camera(&self, head: Vec3, look: Vec2, frame: &ViewFrame) -> (Vec3, f32) {
        if self.death_camera == 0.0 {
            return (head, look.y);
        }
        let eye = head.lerp(visibility::death_camera(frame.level, head, look.x), self.death_camera);
        (eye, look.y + (look.y * 0.4 - 0.42 - look.y) * self.death_camera)
    }

    /// Adds the view model, and the effects and sounds of what the player does and suffers.
    /// Call this between [`SceneState::advance`] and [`SceneState::build_draw_list`].
    pub fn present(
        &mut self,
        frame: &ViewFrame,
        own: &OwnPlayer,
        camera: &Camera,
        scene: &mut SceneState,
        sounds: &mut SoundSystem,
    ) {
        let breath = Vec2::new(0.0, (scene.clock * 1.5).sin() as f32 * 0.005);
        if !self.is_spectating() {
            self.view_model.draw(frame, camera, own.player, self.head_bob() + breath, &mut scene.draw_list);
            self.trail_bubbles(frame, camera, scene, sounds);
        }
        let muzzle =
            self.view_model.muzzle().unwrap_or(camera.to_world().transform_point3(Vec3::new(0.0, -0.15, -0.6)));
        for step in own.step_events {
            if let Some(shot) = &step.shot {
                sounds.play_shot(frame.rules.weapon(shot.weapon), None);
                scene.effects.show_shot(shot, frame.own_body, muzzle, frame, sounds);
                let look = frame.art.models.weapon(shot.weapon, frame.content).and_then(|model| model.muzzle);
                self.shake = self.shake.max(look.map_or(0.5, |muzzle| muzzle.kick * 0.5));
            }
            if step.boosted {
                scene.effects.particles.bubbles(
                    camera.eye + horizontal(camera.forward()) * 2.0 - Vec3::Y * 0.5,
                    1.2,
                    26,
                );
            }
            if step.landed {
                scene.effects.particles.kick_up_sand(own.feet, 1.0, frame.water);
            }
            play_step_sounds(step, own.role(), sounds);
        }
        if let Some(OwnDiver { state, .. }) = own.diver {
            let to_come = if frame.seconds > 0.0 { shots_to_come(state, frame.rules) } else { 0 };
            sounds.set_own_weapon(frame.rules.weapon(state.weapon), to_come);
        }
        for event in frame.events {
            self.react_to_event(event, frame, sounds);
        }
        let (match_state, seconds) =
            (frame.snapshot.match_state, frame.snapshot.match_state.seconds_left(frame.snapshot.tick));
        let is_counting = match_state.phase == MatchPhase::Countdown && match_state.mode.wave().is_none();
        let count = (is_counting && !match_state.paused && seconds <= BEEPING_SECONDS).then_some(seconds);
        if std::mem::replace(&mut self.last_countdown, count) != count && count > Some(0) {
            sounds.play("countdown");
        }
        self.ambience.update(frame, own, sounds);
    }

    /// Shows a marked diver their own bubbles, rising past the visor.
    fn trail_bubbles(&self, frame: &ViewFrame, camera: &Camera, scene: &mut SceneState, sounds: &mut SoundSystem) {
        let every =
            |period: f64| (scene.clock / period).floor() != ((scene.clock - f64::from(frame.seconds)) / period).floor();
        let (emits, sounds_now) = (every(0.14), every(f64::from(TRAIL_SOUND_SECONDS)));
        if frame.own_body.and_then(|id| frame.snapshot.entity(id)).is_some_and(trails_bubbles) {
            if sounds_now {
                sounds.play("bubble_trail");
            }
            if emits {
                // They rise on either side, and leave the middle of the view clear.
                let ahead = camera.eye + horizontal(camera.forward()) * 1.3 - Vec3::Y * 0.9;
                for side in [-1.0, 1.0] {
                    scene.effects.particles.telltale_bubble(ahead + camera.right() * side, 0.0);
                }
            }
        }
    }

    /// The head's offset from walking, right and up, in metres.
    fn head_bob(&self) -> Vec2 {
        Vec2::new((self.stride_phase * TAU).sin(), -(self.stride_phase * TAU * 2.0).cos() * 0.7)
            * 0.026
            * self.bob_weight
    }

    fn update_footsteps(&mut self, frame: &ViewFrame, diver: Option<&OwnDiver>, sounds: &mut SoundSystem) {
        let body = diver.map(|diver| &diver.body).filter(|body| body.grounded);
        let speed = body.map_or(0.0, |body| horizontal(body.velocity).length());
        self.bob_weight = ease(self.bob_weight, (speed / frame.rules.abilities.run_speed).min(1.0), 8.0, frame.seconds);
        let stride = self.stride_phase + speed * frame.seconds / STRIDE_LENGTH;
        // Footsteps sound only when machines can hear them too.
        if (stride * 2.0).floor() > (self.stride_phase * 2.0).floor()
            && body.is_some_and(|body| frame.rules.is_noisy(body))
        {
            sounds.play("step");
        }
        self.stride_phase = stride.fract();
    }

    fn react_to_event(&mut self, event: &Event, frame: &ViewFrame, sounds: &mut SoundSystem) {
        let is_own = |id: u32| Some(id) == frame.own_body;
        sounds.play(match *event {
            Event::Hit { victim, fatal, .. } if is_own(victim) => {
                self.shake = 1.0;
                if fatal {
                    "diver_death"
                } else {
                    "hurt"
                }
            }
            Event::Hit { attacker, fatal, zone, .. } if is_own(attacker) => match zone {
                _ if fatal => "hit_kill",
                HitZone::Weak => "hit_weak",
                HitZone::Body => "hit",
                HitZone::Armour => "hit_armour",
            },
            Event::Revived { .. } => "pickup_health",
            Event::Sonar => "sonar",
            Event::Blasted { at, radius } => {
                return self.shake = self.shake.max(smoothstep(radius * 4.0, radius, at.distance(self.feet)))
            }
            _ => return,
        });
    }
}

/// How many shots will follow without a break if the player goes on holding what they hold.
fn shots_to_come(diver: &DiverState, rules: &DiverRules) -> u16 {
    let holds_trigger = diver.held_buttons.contains(Buttons::FIRE) && !diver.held_buttons.contains(Buttons::STRIKE);
    let is_ready = diver.reload_left <= 0.0 && diver.cooldown_left <= 1.0 / rules.weapon(diver.weapon).shots_per_second;
    diver.ammo_in_hand().magazine * u16::from(holds_trigger && is_ready)
}

fn play_step_sounds(events: &StepEvents, role: Role, sounds: &mut SoundSystem) {
    let triggers = [
        (events.threw_lure, if role == Role::Hunter { "pulse_send" } else { "lure_throw" }),
        (events.dry_fired, "empty"),
        (events.began_reload, "reload_start"),
        (events.finished_reload, "reload_done"),
        (events.switched_weapon, "switch"),
        (events.jumped, "jump"),
        (events.boosted, "boost"),
        (events.landed, "land"),
    ];
    triggers.into_iter().filter(|&(done, _)| done).for_each(|(_, name)| sounds.play(name));
}
