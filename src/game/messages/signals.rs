//! Signals: what one system tells another, so that neither needs to know of the other.

use glam::Vec3;

use super::shot::Shot;
use crate::engine::ecs::Handle;
use crate::game::components::{Combatant, HitZone};

/// The signal that a diver's step has fired a shot, which is yet to be resolved.
pub struct ShotFired {
    pub shooter: Handle,
    pub shot: Shot,
    /// The fractional tick that the shooter's screen showed, to which targets are rewound.
    pub view_tick: f64,
}

/// The signal for one hit. Systems that run between its sender and `apply_damage` may change what it costs.
#[derive(Clone, Copy, Debug)]
pub struct Damage {
    pub victim: Handle,
    pub attacker: Handle,
    /// A copy of the attacker's identity, since the attacker may be gone when the hit lands.
    pub source: Combatant,
    /// Who gets the credit for a kill, if not the attacker.
    pub credited_to: Option<Handle>,
    /// The weapon's slot, if a diver's weapon dealt the hit.
    pub weapon: Option<u8>,
    /// The force of the hit, which decides whether it staggers.
    pub points: f32,
    /// The health that the victim loses, where that is not `points`.
    pub health_cost: Option<f32>,
    /// Whether a fatal hit counts as a kill. Breaking a crate does not.
    pub counts_as_kill: bool,
    /// The health that whoever gets the credit regains for a kill.
    pub life_steal: f32,
    pub zone: HitZone,
    /// Where the hit landed.
    pub at: Vec3,
    /// Where the hit came from.
    pub from: Vec3,
    /// Whether the hit came from hiding: on a machine that was off its guard, or among the first on a rival.
    pub ambush: bool,
}

impl Damage {
    /// A plain hit on the body, from something other than a diver's weapon.
    pub fn new((attacker, source): (Handle, Combatant), victim: Handle, points: f32, from: Vec3, at: Vec3) -> Self {
        Self {
            victim,
            attacker,
            source,
            credited_to: None,
            weapon: None,
            points,
            health_cost: None,
            counts_as_kill: true,
            life_steal: 0.0,
            zone: HitZone::Body,
            at,
            from,
            ambush: false,
        }
    }

    /// Who gets the credit if the hit is fatal.
    pub fn killer(&self) -> Handle {
        self.credited_to.unwrap_or(self.attacker)
    }
}

/// The signal for a hit that its victim survived.
pub struct Wounded(pub Damage);

/// The signal for a fatal hit.
pub struct Destroyed {
    pub damage: Damage,
    /// The victim's `Health::bounty`.
    pub bounty: u32,
}

/// A signal that deals a diver's area damage to machines. Unlike a shot, it does not reveal the diver.
#[derive(Clone, Copy, Debug)]
pub struct Shock {
    pub attacker: Handle,
    pub area: ShockArea,
    pub damage: f32,
}

#[derive(Clone, Copy, Debug)]
pub enum ShockArea {
    /// A sphere: its centre, and its radius in metres.
    Around(Vec3, f32),
    /// Every school that contains a point, and a margin round each in metres.
    School(Vec3, f32),
}

/// The signal for something that frightens the fish within `radius` metres of `at`.
pub struct Scare {
    pub at: Vec3,
    pub radius: f32,
    /// The velocity of a mover that is the cause, in m/s.
    pub velocity: Vec3,
    /// Whether a diver is at the centre, which makes the flash of fleeing fish a clue for machines.
    pub by_diver: bool,
}

impl Scare {
    /// A walker or a swimmer scares fish above this speed, in m/s.
    pub const MIN_SPEED: f32 = 0.8;

    /// The scare of a shot, a bite or a blast, whose hole stays where it opens.
    pub fn burst(at: Vec3, radius: f32) -> Self {
        Self { at, radius, velocity: Vec3::ZERO, by_diver: false }
    }
}

/// The signal for a sound or a flash that gives machines a place to search.
#[derive(Clone, Copy, Debug)]
pub struct Stimulus {
    /// The place to search.
    pub place: Vec3,
    /// A sound's source, and its range in metres. `None` for a flash, which a machine must see.
    pub sound: Option<(Vec3, f32)>,
}

impl Stimulus {
    pub fn sound(place: Vec3, range: f32) -> Self {
        Self { place, sound: Some((place, range)) }
    }

    /// The cry of a machine at `caller` that a diver is at `place`.
    pub fn cry(caller: Vec3, place: Vec3, range: f32) -> Self {
        Self { place, sound: Some((caller, range)) }
    }

    /// The flash of fish fleeing from a diver.
    pub fn flash(place: Vec3) -> Self {
        Self { place, sound: None }
    }
}
