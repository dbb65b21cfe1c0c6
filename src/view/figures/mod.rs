//! Divers, machines, pickups and the weapon in view: models of rigid pieces, posed from snapshots.

mod actor;
mod hands;
mod legs;
mod model;
mod plan;
mod pose;

use std::collections::BTreeMap;

use actor::Actor;
use glam::{Affine3A, Vec3};
pub use hands::Hands;
use model::Places;
pub use model::{Model, Models};
pub use plan::Muzzle;
pub use pose::ease;
use pose::{Pose, Weights};

use super::camera::Camera;
use super::effects::Effects;
use super::fish::Window;
use super::moment::Moment;
use super::picture::{Blot, Picture, Shape, Sprite};
use super::prop::Prop;
use super::sculpt::linear;
use super::seabed::{openness, sunlight};
use super::soundscape::Soundscape;
use super::suits;
use crate::engine::geometry::{direction, smoothstep, Ray};
use crate::engine::profile::scope;
use crate::game::events::Event;
use crate::game::machines::{Beam, Stance};
use crate::game::schools::Lure;
use crate::game::snapshot::Figure;

/// A wreck crumbles away between these many seconds after its death.
const WRECK_SECONDS: (f32, f32) = (2.4, 3.4);
const LURE_PING_SECONDS: f32 = 0.9;

/// Every figure of a match.
#[derive(Default)]
pub struct Figures {
    actors: BTreeMap<u32, Actor>,
    /// The lines of sight to the bodies that show.
    pub windows: Vec<Window>,
}

impl Figures {
    /// Catches up with `moment`, and adds its figures to the picture.
    pub fn show(
        &mut self,
        moment: &Moment,
        camera: &Camera,
        effects: &mut Effects,
        sounds: &mut Soundscape,
        picture: &mut Picture,
    ) {
        scope!("figures");
        let (snapshot, content) = (moment.snapshot, moment.content);
        self.actors
            .retain(|&id, actor| snapshot.figure(id).is_some_and(|figure| figure.blueprint == actor.figure.blueprint));
        self.windows.clear();
        moment.events.iter().for_each(|event| self.react(event));

        let frustum = camera.frustum(moment.water.visibility);
        for figure in snapshot.figures.iter().filter(|figure| Some(figure.id) != moment.own_body) {
            let Some(model) = moment.art.models.of(figure.blueprint, content) else { continue };
            // Only what can fight is hidden by the rule of cover. The rest is merely behind fish.
            let showing = if model.gait.is_some() || model.stroke.is_some() {
                snapshot.showing(figure, camera.eye, content)
            } else {
                1.0
            };
            let actor =
                self.actors.entry(figure.id).or_insert_with(|| Actor::new(figure, showing, figure.scale(content)));
            let before = (actor.figure.stance, actor.seconds);
            actor.follow(figure, model, moment.seconds, &moment.level.solids, sounds);
            actor.showing = ease(actor.showing, showing, 16.0, moment.seconds);
            actor.scale = ease(actor.scale, figure.scale(content), 18.0, moment.seconds);
            stir(actor, model.gait.is_some(), before, moment, effects, sounds);

            let chest = figure.chest(content);
            if figure.health > 0.0 && frustum.touches(chest, 2.0) {
                self.windows.push(Window::new(
                    camera.eye,
                    chest,
                    (chest.y - figure.position.y).max(0.8),
                    actor.showing,
                ));
            }
            draw_sight_beam(actor, moment, picture);
            // The margin keeps the shadow of a body that is just out of view.
            if frustum.touches(chest, 6.0) {
                draw(actor, model, moment, camera, picture);
            }
        }
    }

    /// How many seconds ago a machine's mood last changed.
    pub fn mood_seconds(&self, figure: &Figure) -> f32 {
        self.actors.get(&figure.id).map_or(0.0, |actor| actor.mood_seconds)
    }

    fn react(&mut self, event: &Event) {
        match *event {
            Event::Hit { victim, .. } => self.actors.get_mut(&victim).into_iter().for_each(|actor| actor.flash = 1.0),
            Event::Fired { shooter, .. } => {
                self.actors.get_mut(&shooter).into_iter().for_each(|actor| actor.weights[Pose::Attack] = 1.0);
            }
            _ => {}
        }
    }
}

/// What a figure does to the water. `before` is its stance and its age in the last frame.
fn stir(
    actor: &Actor,
    walks: bool,
    before: (Stance, f32),
    moment: &Moment,
    effects: &mut Effects,
    sounds: &mut Soundscape,
) {
    let (figure, chest) = (&actor.figure, actor.figure.chest(moment.content));
    let every = |period: f32| (actor.seconds / period).floor() != (before.1 / period).floor();
    if figure.as_crate(moment.content).is_some() && figure.stance == Stance::Dead {
        // Its burst comes with the news of who broke it.
    } else if figure.stance == Stance::Dead && before.0 != Stance::Dead {
        sounds.play_at(if figure.player.is_some() { "diver_death" } else { "machine_death" }, chest);
        effects.burst(chest, figure.player.is_none());
    } else if figure.stance == Stance::Dead && every(0.12) {
        effects.bubbles(chest.midpoint(figure.position), 0.3, 1);
    } else if actor.showing > 0.5 && actor.footing.tucked > 0.5 && every(0.06) {
        effects.bubbles(chest, 0.4, 1);
    } else if actor.showing > 0.5 && actor.weights[Pose::Move] > 0.8 && walks && every(0.22) {
        effects.kick_up_sand(figure.position, 0.5, moment.water);
    }
    if actor.landed {
        effects.kick_up_sand(figure.position, 1.3, moment.water);
    }
    let blueprint = moment.content.blueprints.get(figure.blueprint);
    if every(LURE_PING_SECONDS) && blueprint.is_some_and(|blueprint| blueprint.get::<Lure>().is_some()) {
        sounds.play_at("lure_ping", chest);
        effects.ping(chest);
    }
}

fn draw(actor: &Actor, model: &Model, moment: &Moment, camera: &Camera, picture: &mut Picture) {
    let (figure, solids) = (&actor.figure, &moment.level.solids);
    let chest = figure.chest(moment.content).max(figure.position + Vec3::Y * 0.5);
    let dead_seconds = match figure.stance {
        Stance::Dead if figure.as_crate(moment.content).is_some() => WRECK_SECONDS.0 + actor.stance_seconds * 3.0,
        Stance::Dead if figure.player.is_none() => actor.stance_seconds,
        _ => 0.0,
    };
    // A body that the rule calls seen is nearly whole, and one well hidden is gone.
    let showing = smoothstep(0.03, 0.55, actor.showing) * smoothstep(WRECK_SECONDS.1, WRECK_SECONDS.0, dead_seconds);
    let tint = figure.player.map_or(actor.lamp, suits::dye);
    let look = Prop {
        tint: tint.into(),
        sun: sunlight(solids, chest, moment.water.to_sun()),
        openness: openness(solids, chest, Vec3::Y).sqrt(),
        showing,
        flash: actor.flash,
        ..Prop::at(Affine3A::IDENTITY)
    };

    let places = model.pose(actor.root() * Affine3A::from_scale(Vec3::splat(actor.scale)), &actor.weights);
    let mut add = |(shape, place): (usize, Affine3A)| picture.pieces[shape].push(look.moved_to(place));
    model.placed(&places).for_each(&mut add);
    if let Some(((piece, at), weapon)) = model.grip.zip(moment.art.models.weapon(figure.weapon, moment.content)) {
        let held = weapon.pose(places[piece] * Affine3A::from_translation(at), &Weights::default());
        weapon.placed(&held).for_each(&mut add);
    }
    for (shape, place) in
        model.gait.iter().flat_map(|gait| gait.bones([actor.root(), places[0]], actor.footing, solids))
    {
        picture.pieces[shape].push(look.moved_to(place));
        let joint = Vec3::from(place.translation);
        picture.blots.push(Blot::of_body(joint, place.transform_point3(Vec3::Y * 0.7), 0.17, 0.5 * showing));
    }
    // One shadow as the sun throws it, and one that only says where the body touches the ground.
    let top = places[0].transform_point3(Vec3::Y * (chest.y - figure.position.y));
    picture.blots.push(Blot::of_body(top, top.lerp(figure.position, 0.3), model.shadow, 0.8 * showing));
    picture.blots.push(Blot::of_body(figure.position, figure.position, model.shadow * 1.7, 0.4 * showing));
    if figure.shielded {
        let shimmer = (0.3 + 0.08 * (actor.seconds * 9.0).sin()) * showing;
        picture.sprites.push(Sprite::round(
            Shape::Bubble,
            chest - Vec3::Y * 0.2,
            1.3,
            Vec3::new(0.7, 1.2, 1.4).extend(0.3) * shimmer,
        ));
    }
    draw_halos(model, &places, actor.lamp * showing, showing, camera, &mut picture.sprites);
}

fn draw_halos(model: &Model, places: &Places, lamp: Vec3, showing: f32, camera: &Camera, sprites: &mut Vec<Sprite>) {
    for halo in &model.halos {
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
fn draw_sight_beam(actor: &Actor, moment: &Moment, picture: &mut Picture) -> Option<()> {
    let figure = &actor.figure;
    let (radius, color) = match figure.stance {
        Stance::WindingUp => (0.022, Vec3::new(1.0, 0.2, 0.12) * smoothstep(0.0, 0.3, actor.stance_seconds)),
        Stance::Locked => (0.05, Vec3::new(1.0, 0.45 + 0.3 * (actor.stance_seconds * 50.0).sin(), 0.3)),
        _ => return None,
    };
    let range = moment.content.blueprints.get(figure.blueprint)?.get::<Beam>()?.reach().range;
    let aim = Ray { origin: moment.eye_of(figure), direction: direction(figure.yaw, figure.pitch) };
    let end = aim.at(moment.level.solids.raycast(&aim, range).unwrap_or(range));
    picture.sprites.push(Sprite::between(Shape::Streak, aim.origin, end, radius, color.extend(color.x * 0.7)));
    picture.sprites.push(Sprite::round(Shape::Glow, aim.at(0.5), radius * 18.0, color.extend(0.2)));
    Some(())
}
