//! A bot's eyes and ears: whom it notices, and where it last knew a rival to be.

use glam::Vec3;

use super::skill::Traits;
use super::Knowledge;
use crate::engine::geometry::{Capsule, Ray};
use crate::game::machines::{Phases, Scout, Stance};
use crate::game::snapshot::Figure;
use crate::game::upgrades::Perks;
use crate::game::weapons::Zone;
use crate::game::TICK_SECONDS;

/// It sees this far, in metres, and within this cosine of straight ahead.
const SIGHT: (f32, f32) = (38.0, 0.5);
/// Within this many metres it hears a machine's steps, and a diver's, and so knows of one behind it.
const EARSHOT: (f32, f32) = (9.0, 3.0);
/// How long a rival's last known place is worth going to.
const LEAD_SECONDS: f32 = 8.0;

#[derive(Default)]
pub struct Lookout {
    /// The most pressing foe that it can see.
    pub foe: Option<Figure>,
    /// Where to aim at it, if anything but armour shows.
    pub soft_spot: Option<Vec3>,
    /// Seconds since the foe last changed.
    pub watched: f32,
    /// Where it last saw or heard a rival.
    pub lead: Option<Vec3>,
    lead_seconds: f32,
    /// Each foe's rank, as bits that sort as the number does, and its id. It is kept for its memory.
    ranking: Vec<(u32, u32)>,
}

impl Lookout {
    pub fn watch(&mut self, knowledge: &Knowledge, perks: &Perks, traits: &Traits) {
        let (before, eye) = (self.foe.map(|foe| foe.id), knowledge.eye());
        let is_felt = |figure: &Figure| {
            knowledge.snapshot.is_sensed(figure, eye, perks)
                && knowledge.level.solids.is_clear(eye, figure.chest(knowledge.content))
        };
        // It keeps to one foe unless another is much nearer, since every change costs a reaction time.
        let rank = |figure: &Figure| {
            let loyalty = if Some(figure.id) == before { 0.45 } else { 1.0 };
            figure.position.distance(eye) * loyalty * patience(knowledge, figure, traits)
        };
        // Lines of sight are costly, so it tries the most pressing first and stops at one that it sees.
        self.ranking.clear();
        self.ranking.reserve(knowledge.snapshot.figures.len());
        self.ranking.extend(knowledge.foes().map(|figure| (rank(figure).to_bits(), figure.id)));
        self.ranking.sort_unstable();
        let mut ranked = self.ranking.iter().filter_map(|&(_, id)| knowledge.snapshot.figure(id));
        self.foe =
            ranked.find(|figure| is_felt(figure) || notices(knowledge, figure, Some(figure.id) == before)).copied();
        self.soft_spot = self.foe.and_then(|foe| soft_spot(knowledge, &foe));
        self.watched = if self.foe.map(|foe| foe.id) == before { self.watched + TICK_SECONDS } else { 0.0 };

        self.lead_seconds += TICK_SECONDS;
        if let Some(rival) = self.foe.filter(|foe| foe.player.is_some()).or_else(|| betrayed_rival(knowledge)) {
            (self.lead, self.lead_seconds) = (Some(rival.position), 0.0);
        }
        self.lead.take_if(|lead| self.lead_seconds > LEAD_SECONDS || lead.distance(eye) < EARSHOT.1);
    }

    /// The foe, if it can fight back.
    pub fn threat(&self, knowledge: &Knowledge) -> Option<&Figure> {
        self.foe.as_ref().filter(|foe| foe.as_crate(knowledge.content).is_none())
    }
}

/// How many times further away than it is a foe counts as.
fn patience(knowledge: &Knowledge, foe: &Figure, traits: &Traits) -> f32 {
    let blueprint = knowledge.content.blueprints.get(foe.blueprint).filter(|_| traits.knows_machines);
    match foe.as_crate(knowledge.content) {
        Some(kind) if kind.gold => 1.5,
        Some(_) => 3.0,
        None if blueprint.is_some_and(|blueprint| blueprint.get::<Scout>().is_some()) => 0.6,
        None if blueprint.is_some_and(|blueprint| blueprint.get::<Phases>().is_some()) => 3.0,
        None => 1.0,
    }
}

/// The middle of the largest part of a foe's hull that is neither armour nor behind any.
fn soft_spot(knowledge: &Knowledge, foe: &Figure) -> Option<Vec3> {
    let (target, middle) = (foe.target(knowledge.content)?, |shape: &Capsule| shape.from.midpoint(shape.to));
    let shows = |(zone, shape): &(Zone, Capsule)| {
        let first_struck = || target.strike(&Ray::between(knowledge.eye(), middle(shape)).0, 0.0);
        *zone != Zone::Armour && first_struck().is_some_and(|strike| strike.zone != Zone::Armour)
    };
    let appeal = |(zone, shape): &(Zone, Capsule)| zone.multiplier().min(1.3) * shape.radius;
    let (_, shape) = target.parts().filter(shows).max_by(|a, b| appeal(a).total_cmp(&appeal(b)))?;
    Some(middle(&shape))
}

/// Fish and rock hide a figure from a bot by the same rule as from the crosshair.
fn notices(knowledge: &Knowledge, figure: &Figure, is_followed: bool) -> bool {
    let &Knowledge { snapshot, own, content, level } = knowledge;
    let (towards, distance) = (figure.chest(content) - knowledge.eye()).normalize_and_length();
    let is_heard = match figure.player {
        Some(_) => distance < EARSHOT.1 || figure.revealed,
        None => figure.as_crate(content).is_none() && (distance < EARSHOT.0 || figure.stance != Stance::Ready),
    };
    let is_in_mind = is_followed || is_heard || towards.dot(own.body.aim()) > SIGHT.1;
    distance < SIGHT.0 && is_in_mind && snapshot.is_seen(figure, knowledge.eye(), content, level)
}

/// The nearest rival who is out of sight, but whose shot it hears or whom a long duel exposes.
fn betrayed_rival(knowledge: &Knowledge) -> Option<Figure> {
    let distance = |figure: &Figure| figure.position.distance(knowledge.own.body.position);
    let is_heard =
        |figure: &Figure| figure.revealed && distance(figure) < knowledge.content.diver.weapon(figure.weapon).noise;
    let rivals = knowledge.foes().filter(|figure| figure.player.is_some());
    let betrayed = rivals.filter(|figure| knowledge.snapshot.standing.exposed || is_heard(figure));
    betrayed.min_by(|a, b| distance(a).total_cmp(&distance(b))).copied()
}
