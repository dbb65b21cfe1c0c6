//! Being the diver: the camera in the helmet, the hands, and the sounds of the suit.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::audio::Ambience;
use super::camera::Camera;
use super::easing::ease;
use super::figures::Hands;
use super::moment::Moment;
use super::soundscape::Soundscape;
use super::stage::Stage;
use crate::engine::geometry::{angle_between, direction, level, smoothstep, Ray};
use crate::game::diver::Deeds;
use crate::game::events::Event;
use crate::game::machines::Mood;
use crate::game::modes::Phase;
use crate::game::pickups::Pickup;
use crate::game::players::PlayerId;
use crate::game::snapshot::{Figure, OwnDiver};
use crate::game::weapons::Zone;

/// How far a diver goes while each foot steps once, in metres.
const STRIDE: f32 = 3.6;
/// A fallen diver is watched from this far behind and above, in metres.
const WATCHING: Vec2 = Vec2::new(4.2, 2.2);
/// That view keeps this many metres from rock.
const CAMERA_ROOM: f32 = 0.4;

/// The player's part in one frame.
#[derive(Clone, Copy)]
pub struct Own<'a> {
    /// Their slot.
    pub player: PlayerId,
    /// Their diver as predicted, while it lives.
    pub diver: Option<&'a OwnDiver>,
    /// Where to show its feet.
    pub feet: Vec3,
    /// Yaw and pitch, straight from the mouse.
    pub look: Vec2,
    /// What it did in each tick since the last frame.
    pub deeds: &'a [Deeds],
}

impl Own<'_> {
    /// The share of the diver's health that is left.
    pub fn health(&self, moment: &Moment) -> f32 {
        self.diver.map_or(0.0, |diver| f32::from(diver.health) / moment.rules.health.points)
    }
}

/// The view from inside the suit.
#[derive(Default)]
pub struct FirstPerson {
    hands: Hands,
    last_look: Option<Vec2>,
    /// How far through a stride the diver is, from 0 to 1.
    stride: f32,
    /// From 0 when still or swimming to 1 at a run.
    pace: f32,
    /// From 1 at a landing to 0.
    dip: f32,
    /// From 1 at a shot or a blow to 0. It rolls and widens the view, and so never moves the aim.
    jolt: f32,
    /// From 0 to 1 as a boost widens the view.
    rush: f32,
    /// From 0 to 1 as the view leaves a fallen diver.
    fallen: f32,
    /// The number that a countdown last showed.
    count: Option<u32>,
    /// Where the diver was last seen.
    pub feet: Vec3,
    /// From 0 to 1 as the sight comes up.
    pub sighted: f32,
    /// What the sight magnifies by now.
    pub magnification: f32,
}

impl FirstPerson {
    /// Lets the moment's time pass, and returns the camera. `field_of_view` is vertical, in radians.
    pub fn look(
        &mut self,
        moment: &Moment,
        own: &Own,
        field_of_view: f32,
        aspect: f32,
        sounds: &mut Soundscape,
    ) -> Camera {
        let (seconds, rules) = (moment.seconds, moment.rules);
        let last = self.last_look.replace(own.look).unwrap_or(own.look);
        self.feet = own.feet;
        let turned = Vec2::new(angle_between(last.x, own.look.x), own.look.y - last.y);
        self.hands.update(moment, own.diver.map(|diver| &diver.suit), own.deeds, turned);
        self.step(moment, own.diver, sounds);
        self.dip = ease(self.dip, 0.0, 5.0, seconds).max(own.deeds.iter().any(|deed| deed.landed).into());
        self.jolt = ease(self.jolt, 0.0, 9.0, seconds);
        self.fallen = if own.diver.is_some() { 0.0 } else { ease(self.fallen, 1.0, 3.0, seconds) };
        self.rush = ease(self.rush, own.diver.is_some_and(|diver| diver.suit.boosting > 0.0).into(), 9.0, seconds);
        let sight =
            own.diver.filter(|diver| diver.suit.is_zoomed(rules)).map(|diver| rules.weapon(diver.suit.weapon).zoom);
        self.sighted = ease(self.sighted, sight.is_some().into(), 16.0, seconds);
        self.magnification = ease(self.magnification.max(1.0), sight.unwrap_or(1.0), 16.0, seconds);

        if moment.comfort.reduced_motion {
            let (eye, pitch) = self.withdraw(own.feet + Vec3::Y * rules.frame.eye, own.look, moment);
            return Camera::new(eye, [own.look.x, pitch, 0.0], field_of_view, aspect).zoomed(self.magnification);
        }
        // The dip starts and ends at rest, and is deepest soon after the landing.
        let sunk = self.dip * (1.0 - self.dip) * 0.55;
        let head = own.feet + Vec3::Y * (rules.frame.eye - sunk + self.bob().y);
        let (eye, pitch) = self.withdraw(head, own.look, moment);
        let roll = self.jolt * (self.jolt * 14.0).sin() * 0.035;
        let camera = Camera::new(eye, [own.look.x, pitch, roll], field_of_view, aspect);
        camera.zoomed(self.magnification / (1.0 + self.rush * 0.13 + self.jolt * 0.05))
    }

    /// Whether the view has left the helmet, so that the player's own body is to be drawn.
    pub fn is_outside(&self) -> bool {
        self.fallen > 0.2
    }

    /// The eye and its pitch. It backs away from a fallen diver, as far as the rocks allow, and looks down at them.
    fn withdraw(&self, head: Vec3, look: Vec2, moment: &Moment) -> (Vec3, f32) {
        if self.fallen == 0.0 {
            return (head, look.y);
        }
        let goal = head - direction(look.x, 0.0) * WATCHING.x + Vec3::Y * WATCHING.y;
        let (way, range) = Ray::between(head, goal);
        let free = moment.level.solids.raycast(&way, range).map_or(range, |hit| (hit - CAMERA_ROOM).max(0.0));
        (way.at(free * self.fallen), look.y + (look.y * 0.4 - 0.42 - look.y) * self.fallen)
    }

    /// Shows and sounds what the player does and suffers. Call it between the stage's two steps.
    pub fn perform(&mut self, moment: &Moment, own: &Own, camera: &Camera, stage: &mut Stage, sounds: &mut Soundscape) {
        let breath = Vec2::new(0.0, (stage.clock * 1.5).sin() as f32 * 0.005);
        self.hands.show(moment, camera, own.player, self.bob() + breath, &mut stage.picture);
        let muzzle = self.hands.muzzle().unwrap_or(camera.place().transform_point3(Vec3::new(0.0, -0.15, -0.6)));
        for deed in own.deeds {
            if let Some(shot) = &deed.shot {
                sounds.play(&moment.rules.weapon(shot.weapon).name);
                stage.effects.shoot(shot, moment.own_body, muzzle, moment, sounds);
                let look = moment.art.models.weapon(shot.weapon, moment.content).and_then(|model| model.muzzle);
                self.jolt = self.jolt.max(look.map_or(0.5, |muzzle| muzzle.kick * 0.5));
            }
            if deed.boosted {
                stage.effects.bubbles(camera.eye + level(camera.forward()) * 2.0 - Vec3::Y * 0.5, 1.2, 26);
            }
            if deed.landed {
                stage.effects.kick_up_sand(own.feet, 1.0, moment.water);
            }
            sound_deeds(deed, sounds);
        }
        for event in moment.events {
            self.feel(event, moment, sounds);
        }
        let (standing, tick) = (moment.snapshot.standing, moment.snapshot.tick);
        let count = standing.countdown_end().filter(|_| !standing.paused).map(|_| standing.seconds_left(tick));
        if std::mem::replace(&mut self.count, count) != count && count > Some(0) {
            sounds.play("countdown");
        }
        sounds.ambience = ambience(moment, own, sounds.ambience.school);
    }

    /// Right and up, in metres.
    fn bob(&self) -> Vec2 {
        Vec2::new((self.stride * TAU).sin(), -(self.stride * TAU * 2.0).cos() * 0.7) * 0.026 * self.pace
    }

    fn step(&mut self, moment: &Moment, diver: Option<&OwnDiver>, sounds: &mut Soundscape) {
        let body = diver.map(|diver| &diver.body).filter(|body| body.grounded);
        let speed = body.map_or(0.0, |body| level(body.velocity).length());
        self.pace = ease(self.pace, (speed / moment.rules.abilities.run_speed).min(1.0), 8.0, moment.seconds);
        let stride = self.stride + speed * moment.seconds / STRIDE;
        // The player hears their steps only when machines can.
        if (stride * 2.0).floor() > (self.stride * 2.0).floor() && body.is_some_and(|body| moment.rules.is_noisy(body))
        {
            sounds.play("step");
        }
        self.stride = stride.fract();
    }

    fn feel(&mut self, event: &Event, moment: &Moment, sounds: &mut Soundscape) {
        let is_own = |id: u32| Some(id) == moment.own_body;
        sounds.play(match *event {
            Event::Hit { victim, fatal, .. } if is_own(victim) => {
                self.jolt = 1.0;
                if fatal {
                    "diver_death"
                } else {
                    "hurt"
                }
            }
            Event::Hit { attacker, fatal, zone, .. } if is_own(attacker) => match zone {
                _ if fatal => "hit_kill",
                Zone::Weak => "hit_weak",
                Zone::Body => "hit",
                Zone::Armour => "hit_armour",
            },
            Event::PickedUp { diver, pickup } if is_own(diver) => {
                let gift = moment.content.component_of::<Pickup>(pickup);
                if gift.is_some_and(|gift| gift.health > 0.0) {
                    "pickup_health"
                } else {
                    "pickup_ammo"
                }
            }
            Event::WaveBegan { .. } | Event::Started => "wave_start",
            Event::WaveCleared { .. } | Event::RoundEnded { .. } => "wave_clear",
            Event::Revived { .. } => "pickup_health",
            Event::Sonar => "sonar",
            Event::Blasted { at, radius } => {
                return self.jolt = self.jolt.max(smoothstep(radius * 4.0, radius, at.distance(self.feet)))
            }
            _ => return,
        });
    }
}

fn sound_deeds(deeds: &Deeds, sounds: &mut Soundscape) {
    let voices = [
        (deeds.threw_lure, "lure_throw"),
        (deeds.clicked_empty, "empty"),
        (deeds.began_reload, "reload_start"),
        (deeds.finished_reload, "reload_done"),
        (deeds.switched_weapon, "switch"),
        (deeds.jumped, "jump"),
        (deeds.boosted, "boost"),
        (deeds.landed, "land"),
    ];
    voices.into_iter().filter(|&(done, _)| done).for_each(|(_, name)| sounds.play(name));
}

/// The music rises with the number of foes that hunt or shoot.
fn ambience(moment: &Moment, own: &Own, school: f32) -> Ambience {
    let is_threat = |figure: &&Figure| match figure.player {
        // A rival who has just fired is no secret.
        Some(_) => figure.revealed && moment.snapshot.is_foe(figure, moment.own_body),
        None => figure.health > 0.0 && figure.mood == Mood::Hunting,
    };
    let hunters = moment.snapshot.figures.iter().filter(is_threat).count();
    let (alive, fighting) = (f32::from(own.diver.is_some()), moment.snapshot.standing.phase == Phase::Fighting);
    Ambience {
        sea: 1.0,
        breathing: alive,
        school,
        calm_music: 0.8,
        fight_music: f32::from(fighting) * alive * (0.2 + hunters as f32 * 0.4).min(1.0),
        heartbeat: smoothstep(0.4, 0.15, own.health(moment)) * alive,
    }
}
