//! The player's own arms and weapon: they sway, kick, reload, strike and throw.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Vec2, Vec3};

use super::lamps::draw_halos;
use super::plan::rotation;
use super::pose::{Pose, Weights};
use crate::engine::geometry::smoothstep;
use crate::game::diver::{Deeds, Suit};
use crate::game::players::PlayerId;
use crate::view::camera::Camera;
use crate::view::easing::ease;
use crate::view::moment::Moment;
use crate::view::picture::{Picture, Shape, Sprite};
use crate::view::prop::Prop;
use crate::view::sculpt::linear;
use crate::view::seabed::{openness, sunlight};
use crate::view::suits;

/// Where a weapon's grip rests, from the eye.
const GRIP: Vec3 = Vec3::new(0.34, -0.37, -0.54);
/// The hands look as they would through this lens, whatever the player's field of view.
const LENS: f32 = 0.72;
const STRIKE_SECONDS: f32 = 0.42;
const THROW_SECONDS: f32 = 0.45;

/// The state of the arms.
#[derive(Default)]
pub struct Hands {
    weights: Weights,
    /// The slot of the weapon that is shown. It changes while the hands are down.
    weapon: u8,
    /// From 0 when the weapon is out of view to 1 when it is ready.
    raised: f32,
    /// How far the weapon trails the view as that turns: left and up.
    lag: Vec2,
    /// From 1 at a shot to 0.
    flash: f32,
    /// Counts shots, so that no two in a row look alike.
    shots: f32,
    /// From 1 at the start of a strike to 0 at its end.
    striking: f32,
    /// Likewise, of a throw.
    throwing: f32,
    /// How far a reload has come, from 0 to 1.
    reloaded: f32,
    /// How far the weapon is tipped over to be reloaded.
    tipped: f32,
    /// Where shots leave the weapon as it was last shown.
    muzzle: Option<Vec3>,
}

impl Hands {
    /// Lets time pass. `turned` is the change of yaw and pitch; `suit` is none for a dead diver.
    pub fn update(&mut self, moment: &Moment, suit: Option<&Suit>, deeds: &[Deeds], turned: Vec2) {
        let (seconds, rules) = (moment.seconds, moment.rules);
        self.weights.ease(Pose::Attack, 0.0, 11.0, seconds);
        self.weights[Pose::Spin] += self.weights[Pose::Attack] * seconds;
        self.flash = ease(self.flash, 0.0, 32.0, seconds);
        self.striking = (self.striking - seconds / STRIKE_SECONDS).max(0.0);
        self.throwing = (self.throwing - seconds / THROW_SECONDS).max(0.0);
        self.lag = ((self.lag - turned * 0.25) * (-9.0 * seconds).exp()).clamp_length_max(0.09);
        for deed in deeds {
            match deed.shot {
                Some(shot) if shot.weapon == rules.slots() => self.striking = 1.0,
                Some(_) => (self.weights[Pose::Attack], self.flash, self.shots) = (1.0, 1.0, (self.shots + 1.0) % 89.0),
                None => {}
            }
            self.throwing = self.throwing.max(deed.threw_lure.into());
        }

        let wanted = suit.is_some_and(|suit| suit.weapon == self.weapon && !suit.is_zoomed(rules));
        let rise = seconds * 2.0 / rules.abilities.switch_seconds.max(0.05);
        self.raised = (self.raised + if wanted { rise } else { -rise }).clamp(0.0, 1.0);
        let Some(suit) = suit else { return };
        if self.raised == 0.0 {
            self.weapon = suit.weapon;
        }
        self.reloaded = suit.reloaded(rules).unwrap_or(0.0);
        self.tipped = ease(self.tipped, f32::from(suit.reloading > 0.0 && self.reloaded < 0.88), 11.0, seconds);
        let out = smoothstep(0.1, 0.38, self.reloaded) * smoothstep(0.8, 0.52, self.reloaded);
        self.weights.ease(Pose::Reload, out, 30.0, seconds);
        let spent = suit.ammo_in_hand().magazine == 0 && self.reloaded < 0.5;
        self.weights[Pose::Empty] = f32::from(spent || (self.striking == 0.0 && suit.busy > 0.45));
        self.weights[Pose::Throw] = (self.throwing * PI).sin();
    }

    /// Where a tracer should start, if the weapon is in view.
    pub fn muzzle(&self) -> Option<Vec3> {
        self.muzzle
    }

    /// Adds the arms and the weapon. `bob` is how the diver's steps have moved them, right and up.
    pub fn show(&mut self, moment: &Moment, camera: &Camera, player: PlayerId, bob: Vec2, picture: &mut Picture) {
        self.muzzle = None;
        let models = &moment.art.models;
        let Some(weapon) = models.weapon(self.weapon, moment.content).filter(|_| self.raised > 0.0) else { return };
        let Some(muzzle) = weapon.muzzle else { return };
        let widen = camera.lens.y / LENS;
        let root = camera.place() * Affine3A::from_scale(Vec3::new(widen, widen, 1.0)) * self.grip(muzzle.kick, bob);

        let solids = &moment.level.solids;
        let shade = 1.0 - moment.snapshot.cover.concealment(camera.eye) * 0.55;
        let look = Prop {
            tint: suits::dye(player).into(),
            sun: sunlight(solids, camera.eye, moment.water.to_sun()) * shade,
            openness: openness(solids, camera.eye, Vec3::Y).sqrt(),
            ..Prop::at(root)
        };
        for model in models.hands().into_iter().chain([weapon]) {
            let places = model.pose(root, &self.weights);
            picture.held.extend(model.placed(&places).map(|(shape, place)| (shape, look.moved_to(place))));
            draw_halos(&model.halos, &places, Vec3::ONE, 1.0, camera, &mut picture.held_sprites);
        }

        let tip = root.transform_point3(muzzle.at.into());
        self.muzzle = Some(tip);
        let (color, radius) = (linear(muzzle.color).powf(0.5) * self.flash, (0.14 + muzzle.kick * 0.16) * widen);
        picture.held_sprites.push(Sprite::round(Shape::Glow, tip, radius, color.extend(0.0)));
        picture.held_sprites.push(Sprite::round(Shape::Glow, tip, radius * 0.45, Vec3::splat(self.flash).extend(0.0)));
        // Spikes of a flash, which turn from shot to shot.
        for spike in (0..5_u8).map(f32::from).filter(|_| self.flash > 0.05) {
            let (out, length) = (Vec2::from_angle(self.shots * 2.4 + spike * TAU / 5.0), 0.7 + (spike * 0.37).fract());
            let half = camera.turn * out.extend(0.0) * radius * length * 0.8;
            let middle = tip + half * 0.5;
            let light = (color * 1.6).extend(0.0);
            picture.held_sprites.push(Sprite::between(Shape::Glow, middle - half, middle + half, radius * 0.17, light));
        }
        picture.light(tip + camera.forward() * 0.5, self.flash * (1.5 + muzzle.kick * 2.5));
    }

    /// From the weapon's space to the eye's. Each line is a weight, with the shift and turn that it brings.
    fn grip(&self, kick: f32, bob: Vec2) -> Affine3A {
        let thrust = smoothstep(1.0, 0.8, self.striking) * smoothstep(0.0, 0.7, self.striking);
        let recoil = self.weights[Pose::Attack] * kick;
        let movements = [
            (1.0, GRIP + (bob * 0.5).extend(0.0), Vec3::new(4.0, 5.0, 0.0)),
            (self.lag.x, Vec3::new(-0.22, 0.0, 0.0), Vec3::new(0.0, 45.0, 40.0)),
            (self.lag.y, Vec3::new(0.0, 0.2, 0.0), Vec3::new(45.0, 0.0, 0.0)),
            (recoil, Vec3::new(0.005, 0.016, 0.13), Vec3::new(12.0, 0.0, -2.0)),
            (recoil * (self.shots * 2.4).sin(), Vec3::new(0.012, 0.0, 0.0), Vec3::new(0.0, 2.5, 7.0)),
            (self.tipped, Vec3::new(-0.04, 0.05, -0.03), Vec3::new(17.0, 20.0, -28.0)),
            (smoothstep(1.0, 0.0, self.raised), Vec3::new(0.03, -0.24, 0.08), Vec3::new(-32.0, 8.0, 0.0)),
            (thrust, Vec3::new(-0.1, 0.07, -0.26), Vec3::new(6.0, 38.0, 50.0)),
            (self.weights[Pose::Throw], Vec3::new(0.05, -0.05, 0.03), Vec3::new(-8.0, -10.0, -8.0)),
        ];
        let shift = movements.iter().map(|&(weight, shift, _)| shift * weight).sum();
        let turn = movements.iter().map(|&(weight, _, turn)| turn * weight).sum();
        Affine3A::from_rotation_translation(rotation(turn), shift)
    }
}
