//! What a player is told of each event: nothing that names a hidden rival's body, or says where it is.

use glam::Vec3;

use super::sight::{Occluders, Sight, Silhouette};
use super::traces::{HiddenRivals, Traces};
use crate::engine::geometry::Ray;
use crate::game::components::{DiverRules, Weapon};
use crate::game::messages::{Event, Sound, SoundSource};

/// How far from its victim a hit by an unknown attacker is said to have come, in metres.
const UNKNOWN_ATTACKER_DISTANCE: f32 = 8.0;
/// A beam that ends on a hidden rival is told as running on to rock, or to this many metres from its machine.
const UNSTOPPED_BEAM_LENGTH: f32 = 60.0;

/// One player's senses at one tick.
pub struct EventFilter<'a> {
    /// The id of the player's own body.
    pub body: Option<u32>,
    pub rules: &'a DiverRules,
    pub hidden: &'a HiddenRivals,
    pub traces: &'a Traces,
    pub sight: Sight<'a>,
}

impl EventFilter<'_> {
    /// The event as the player gets it. Every variant is listed, so that a new one cannot pass unconsidered.
    pub fn apply(&self, event: Event) -> Option<Event> {
        use Event::*;
        match event {
            Fired { shooter, shot } if self.hidden.contains(shooter) => {
                let is_in_earshot = |head: Vec3| head.distance(shot.origin) < earshot(self.rules.weapon(shot.weapon));
                self.sight.viewpoint.head().filter(|&head| is_in_earshot(head))?;
                self.hear(SoundSource::Shot { weapon: shot.weapon }, shot.origin).map(Heard)
            }
            Hit { attacker, victim, zone, at, from, ambush, fatal } if self.hidden.contains(victim) => {
                let sound = self.hear(if fatal { SoundSource::Death } else { SoundSource::Impact }, at);
                if Some(attacker) != self.body {
                    return sound.map(Heard);
                }
                // The shooter gets their hit marker, but not the range.
                let range = sound.map_or(SoundSource::Death.range(), |sound| sound.offset().length());
                let at = from + Sound::coarse_direction(at - from) * range;
                Some(Hit { attacker, victim: Event::UNKNOWN_BODY, zone, at, from, ambush, fatal })
            }
            Hit { attacker, victim, zone, at, from, ambush, fatal } if self.hidden.contains(attacker) => {
                let from = at + Sound::coarse_direction(from - at) * UNKNOWN_ATTACKER_DISTANCE;
                Some(Hit { attacker: Event::UNKNOWN_BODY, victim, zone, at, from, ambush, fatal })
            }
            PickedUp { diver, .. } if self.hidden.contains(diver) => None,
            Scared { at } if self.traces.hides_hole_at(at) => self.hear(SoundSource::Fish, at).map(Heard),
            Beamed { from, to } if self.hidden.are_near(to) => {
                let (ray, length) = Ray::between(from, to);
                let length = length.max(UNSTOPPED_BEAM_LENGTH);
                Some(Beamed { from, to: ray.at(self.sight.solids.raycast(&ray, length).unwrap_or(length)) })
            }
            AttackTelegraphed { at, radius, .. } if self.would_betray(at, radius) => None,
            Blasted { at, radius } | Shocked { at, radius } if self.would_betray(at, radius) => {
                self.hear(SoundSource::Blast, at).map(Heard)
            }
            Fired { .. } | Hit { .. } | PickedUp { .. } | Scared { .. } | Beamed { .. } | Heard(_) => Some(event),
            AttackTelegraphed { .. } | Blasted { .. } | Shocked { .. } => Some(event),
            // The place that a scout calls is for its squad, and is never sent.
            ScoutCalled { scout, .. } => Some(ScoutCalled { scout, at: Vec3::ZERO }),
            // These happen where a machine, a shark or a crate is, and everyone knows of those.
            PhaseChanged { .. } | SharkBit { .. } | Salvaged { .. } => Some(event),
            // No system makes this, and only its victim is sent it.
            KilledBy { .. } => None,
            // These have no place.
            Died { .. } | Revived { .. } | WaveBegan { .. } | WaveCleared { .. } | WaveEventBegan(_) => Some(event),
            Started | RoundEnded { .. } | Strongbox { .. } | Sonar => Some(event),
        }
    }

    fn hear(&self, source: SoundSource, place: Vec3) -> Option<Sound> {
        Sound::heard(source, place - self.sight.viewpoint.head()?)
    }

    /// Whether an effect of this size is on a hidden rival, and out of the player's sight.
    fn would_betray(&self, at: Vec3, radius: f32) -> bool {
        self.hidden.are_near(at) && !self.sight.may_see(&Silhouette::disturbance(at, radius), &mut Occluders::default())
    }
}

/// How far a diver hears a weapon, in metres: over twice as far as machines do, and a little beyond its reach. Sounds
/// are no part of the rules, so this follows the ranges of the built-in ones.
fn earshot(weapon: &Weapon) -> f32 {
    (weapon.noise * 2.25).max(weapon.range * 1.1)
}
