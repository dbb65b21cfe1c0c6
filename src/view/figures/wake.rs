//! What a figure leaves in the water: bubbles, sand, oil and pieces of itself.

use super::actor::Actor;
use super::debris::Debris;
use super::look_of;
use super::model::{Model, Pieces};
use super::pose::Pose;
use crate::engine::geometry::direction;
use crate::game::machines::Stance;
use crate::game::schools::{Intake, Lure};
use crate::game::snapshot::Figure;
use crate::view::effects::Effects;
use crate::view::moment::Moment;
use crate::view::soundscape::Soundscape;

/// All that is left of a machine or a crate that has burst is its first piece.
pub const BURST: Pieces = !1;
const LURE_PING_SECONDS: f32 = 0.9;
const SUCK_SOUND_SECONDS: f32 = 0.55;
/// A machine trails oil below this share of its health.
const LEAKING: f32 = 0.35;

/// The pieces that a figure lacks by now. Divers and animals stay whole.
pub fn lost_by(figure: &Figure, model: &Model) -> Pieces {
    match figure.stance {
        _ if figure.player.is_some() || figure.neutral => 0,
        Stance::Dead => BURST,
        _ if figure.health > 0.0 => model.lost_at(figure.health),
        _ => 0,
    }
}

/// Throws off whatever the figure has lost since the last frame.
pub fn break_up(actor: &mut Actor, model: &Model, moment: &Moment, debris: &mut Debris, effects: &mut Effects) {
    let lost = lost_by(&actor.figure, model);
    let newly = lost & !std::mem::replace(&mut actor.lost, lost);
    if newly == 0 {
        return;
    }
    let (places, look) = (model.pose(actor.reeling_root(model), &actor.weights), look_of(actor, moment));
    let chest = actor.figure.chest(moment.content);
    let gait = model.gait.iter().filter(|_| lost == BURST);
    let legs = gait.flat_map(|gait| gait.bones([actor.root(), places[0]], actor.footing, &moment.level.solids));
    for piece in model.placed_among(newly, &places).chain(legs) {
        let from = debris.throw(piece, look, [chest, actor.shove * 2.2], moment);
        effects.snap(from);
    }
    if lost == BURST {
        effects.shockwave(chest, 1.2 + model.shadow * 2.2);
    }
}

/// What a figure does to the water. `before` is its stance and its age in the last frame.
pub fn stir(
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
    if figure.player.is_none()
        && walks
        && (0.01..LEAKING).contains(&figure.health)
        && actor.showing > 0.5
        && every(0.16)
    {
        effects.leak(chest);
    }
    if actor.landed {
        effects.kick_up_sand(figure.position, 1.3, moment.water);
    }
    if let Some(intake) =
        moment.content.component_of::<Intake>(figure.blueprint).filter(|_| figure.stance == Stance::Sucking)
    {
        let mouth = actor.root().transform_point3(intake.at.into());
        if every(0.04) {
            effects.inrush(mouth, direction(figure.yaw, 0.0));
        }
        if every(SUCK_SOUND_SECONDS) {
            sounds.play_at("dredger_suck", mouth);
        }
    }
    if every(LURE_PING_SECONDS) && moment.content.component_of::<Lure>(figure.blueprint).is_some() {
        sounds.play_at("lure_ping", chest);
        effects.ping(chest);
    }
}
