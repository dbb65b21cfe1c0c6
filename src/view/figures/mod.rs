//! Divers, machines, pickups and the weapon in view: models of rigid pieces, posed from snapshots.

mod actor;
mod debris;
mod hands;
mod lamps;
mod legs;
mod model;
mod plan;
mod pose;
mod solids;
mod visitors;
mod wake;

use std::collections::BTreeMap;

use actor::Actor;
use debris::Debris;
use glam::{Affine3A, Vec3};
pub use hands::Hands;
use lamps::{draw_halos, draw_searchlight, draw_sight_beam};
pub use model::{Model, Models};
pub use plan::Muzzle;
use pose::{Pose, Weights};
pub use visitors::show as show_visitors;
use wake::{break_up, lost_by, stir, BURST};

use super::camera::Camera;
use super::easing::ease;
use super::effects::Effects;
use super::fish::Window;
use super::moment::Moment;
use super::picture::{Blot, Picture, Shape, Sprite};
use super::prop::Prop;
use super::seabed::{openness, sunlight};
use super::soundscape::Soundscape;
use super::suits;
use crate::engine::geometry::smoothstep;
use crate::engine::profile::scope;
use crate::game::events::Event;
use crate::game::machines::Stance;
use crate::game::snapshot::Figure;
use crate::game::weapons::Zone;

/// A wreck crumbles away between these many seconds after its death.
const WRECK_SECONDS: (f32, f32) = (2.4, 3.4);
/// How long a figure takes to arrive, and to go.
const ARRIVAL_SECONDS: f32 = 0.4;
const DEPARTURE_SECONDS: f32 = 0.25;

/// Every figure of a match.
#[derive(Default)]
pub struct Figures {
    actors: BTreeMap<u32, Actor>,
    debris: Debris,
    /// Whatever is there in the first picture has not arrived: it was there all along.
    has_begun: bool,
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
        self.see_off(moment, camera, picture);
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
            let actor = self.actors.entry(figure.id).or_insert_with(|| {
                if self.has_begun && showing > 0.5 {
                    effects.arrive(figure.chest(content), model.shadow);
                }
                Actor::new(figure, showing, figure.scale(content), f32::from(!self.has_begun), lost_by(figure, model))
            });
            let before = (actor.figure.stance, actor.seconds);
            actor.is_steady = moment.comfort.reduced_flashes;
            actor.follow(figure, model, moment.seconds, &moment.level.solids, sounds);
            actor.showing = ease(actor.showing, showing, 16.0, moment.seconds);
            actor.scale = ease(actor.scale, figure.scale(content), 18.0, moment.seconds);
            actor.presence = (actor.presence + moment.seconds / ARRIVAL_SECONDS).min(1.0);
            break_up(actor, model, moment, &mut self.debris, effects);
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
            draw_searchlight(actor, moment, camera, picture);
            // The margin keeps the shadow of a body that is just out of view.
            if frustum.touches(chest, 6.0) {
                draw(actor, model, moment, camera, picture);
            }
        }
        self.debris.show(moment, picture);
        self.has_begun = true;
    }

    /// Draws the last of each figure that has left the match, and then forgets it.
    fn see_off(&mut self, moment: &Moment, camera: &Camera, picture: &mut Picture) {
        self.actors.retain(|&id, actor| {
            if let Some(figure) = moment.snapshot.figure(id) {
                return figure.blueprint == actor.figure.blueprint;
            }
            actor.presence -= moment.seconds / DEPARTURE_SECONDS;
            let model = moment.art.models.of(actor.figure.blueprint, moment.content).filter(|_| actor.presence > 0.0);
            model.inspect(|model| draw(actor, model, moment, camera, picture)).is_some()
        });
    }

    /// How many seconds ago a machine's mood last changed.
    pub fn mood_seconds(&self, figure: &Figure) -> f32 {
        self.actors.get(&figure.id).map_or(0.0, |actor| actor.mood_seconds)
    }

    fn react(&mut self, event: &Event) {
        match *event {
            Event::Hit { victim, zone, at, from, .. } => {
                let force = match zone {
                    Zone::Armour => 0.3,
                    Zone::Body => 1.0,
                    Zone::Weak => 1.7,
                };
                if let Some(actor) = self.actors.get_mut(&victim) {
                    (actor.flash, actor.shove) = (1.0, (at - from).normalize_or_zero() * force);
                }
            }
            Event::Fired { shooter, .. } => {
                self.actors.get_mut(&shooter).into_iter().for_each(|actor| actor.weights[Pose::Attack] = 1.0);
            }
            _ => {}
        }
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
    let showing = smoothstep(0.03, 0.55, actor.showing)
        * smoothstep(WRECK_SECONDS.1, WRECK_SECONDS.0, dead_seconds)
        * actor.presence
        * clear_of_eye(figure, chest, camera);
    let look = Prop { showing, ..look_of(actor, moment) };

    // What has no legs or fins also grows as it comes, and shrinks as it goes.
    let size = if model.gait.is_some() || model.stroke.is_some() {
        1.0
    } else {
        0.3 + 0.7 * smoothstep(0.0, 1.0, actor.presence)
    };
    let places = model.pose(actor.reeling_root(model) * Affine3A::from_scale(Vec3::splat(size)), &actor.weights);
    let mut add = |(shape, place): (usize, Affine3A)| picture.pieces.push((shape, look.moved_to(place)));
    model.placed_among(!actor.lost, &places).for_each(&mut add);
    if let Some(((piece, at), weapon)) = model.grip.zip(moment.art.models.weapon(figure.weapon, moment.content)) {
        let held = weapon.pose(places[piece] * Affine3A::from_translation(at), &Weights::default());
        weapon.placed(&held).for_each(&mut add);
    }
    let gait = model.gait.iter().filter(|_| actor.lost != BURST);
    for (shape, place) in gait.flat_map(|gait| gait.bones([actor.root(), places[0]], actor.footing, solids)) {
        picture.pieces.push((shape, look.moved_to(place)));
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
    let halos = model.halos.iter().filter(|halo| actor.lost >> halo.piece & 1 == 0);
    draw_halos(halos, &places, actor.lamp * showing, showing, camera, &mut picture.sprites);
}

/// Mates are not solid, so one who passes through the player fades, and does not fill the view.
fn clear_of_eye(figure: &Figure, chest: Vec3, camera: &Camera) -> f32 {
    figure.player.map_or(1.0, |_| smoothstep(0.7, 1.0, chest.distance(camera.eye)))
}

/// Its colour and its light, wherever its pieces go.
fn look_of(actor: &Actor, moment: &Moment) -> Prop {
    let (figure, solids) = (&actor.figure, &moment.level.solids);
    let chest = figure.chest(moment.content).max(figure.position + Vec3::Y * 0.5);
    Prop {
        tint: figure.player.map_or(actor.lamp, suits::dye).into(),
        sun: sunlight(solids, chest, moment.water.to_sun()),
        openness: openness(solids, chest, Vec3::Y).sqrt(),
        flash: actor.flash,
        ..Prop::at(Affine3A::IDENTITY)
    }
}
