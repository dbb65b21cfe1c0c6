//! Events: things that happened in a tick, for clients to show and play sounds for. Bodies are named by entity id.

use glam::Vec3;

use super::shot::Shot;
use super::snapshot::EntityState;
use super::sound::Sound;
use crate::engine::ecs::BlueprintId;
use crate::game::components::{Combatant, HitZone, PlayerId};
use crate::game::state::{WaveEvent, Winner};

/// Something that happened in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Event {
    /// A diver fired a weapon or made a melee strike.
    Fired { shooter: u32, shot: Shot },
    /// A machine's beam ran between two points.
    Beamed { from: Vec3, to: Vec3 },
    /// An area attack will land on the ground at `at` in `seconds`. A `lobbed` one has left the machine `by`, or
    /// the surface if that is [`Event::UNKNOWN_BODY`], and is sure to land; any other is that machine's own swing, and is cancelled if the wind-up stops.
    AttackTelegraphed { by: u32, at: Vec3, radius: f32, seconds: f32, lobbed: bool },
    /// An area attack landed.
    Blasted { at: Vec3, radius: f32 },
    /// A diver's perk damaged the machines around a point.
    Shocked { at: Vec3, radius: f32 },
    /// A scout told its squad of a diver at `at`. Clients are not told the place.
    ScoutCalled { scout: u32, at: Vec3 },
    /// A boss began its second phase (1) or its third (2).
    PhaseChanged { machine: u32, phase: u8 },
    /// A shark's jaws shut at `at`: on a body, which a `Hit` then names, on fish or on nothing.
    SharkBit { shark: u32, at: Vec3 },
    /// An attack from the point `from` landed at `at`. `zone` is the best hit zone that any of its rays found.
    Hit { attacker: u32, victim: u32, zone: HitZone, at: Vec3, from: Vec3, ambush: bool, fatal: bool },
    /// A diver or a machine died, and the killer scored `points`. `weapon` is a slot, if a diver did it.
    Died { victim: Combatant, killer: Combatant, weapon: Option<u8>, points: u32, ambush: bool },
    /// A player broke the crate that stood at `at`.
    Salvaged { player: PlayerId, at: Vec3, points: u32, gold: bool },
    /// A fallen player was revived by a teammate, who scored `points`.
    Revived { player: PlayerId, by: PlayerId, points: u32 },
    /// Fish bolted from a point.
    Scared { at: Vec3 },
    /// A diver took a pickup of this blueprint.
    PickedUp { diver: u32, pickup: BlueprintId },
    /// A wave began; the first is 1.
    WaveBegan { wave: u16 },
    /// The event of a wave began.
    WaveEventBegan(WaveEvent),
    /// The last machine of a wave died, and every diver scored `bonus`. After a boss, divers are also `restored` to
    /// full health and supplies.
    WaveCleared { wave: u16, bonus: u32, restored: bool },
    /// A countdown ran out: a match against the clock or a round of a duel began, or went on after a pause.
    Started,
    /// A round ended; without a winner, in a draw.
    RoundEnded { winner: Option<Winner> },
    /// Something happened to the strongbox of a haul, at the hands of `player` if anybody's.
    Strongbox { action: StrongboxAction, player: Option<PlayerId> },
    /// The machines were told roughly where the divers are, or the hunters where the hiders are.
    #[default]
    Sonar,
    /// All that one player is told of an event that would give a hidden rival away. No system makes it.
    Heard(Sound),
    /// The killer's body at the moment of a kill, hidden or not. Only the victim and their followers are told, and no
    /// system makes it.
    KilledBy { victim: PlayerId, killer: EntityState },
}

/// What has happened to the strongbox.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StrongboxAction {
    /// A new box is sinking into the middle.
    Arrived,
    Taken,
    Passed,
    /// Its carrier put it down, died or left.
    Dropped,
    Delivered,
    /// It lay untouched for too long, and is sinking into the middle again.
    Returned,
}

impl Event {
    /// Stands for a hidden rival's body in a `Hit`, whose `at` or `from` is then only as exact as a [`Sound`]. No entity
    /// has this id.
    pub const UNKNOWN_BODY: u32 = 0;

    /// Whether the event only shows or sounds a shot. These are most events, and snapshots carry their outcome.
    pub fn is_effect_of_shot(&self) -> bool {
        matches!(
            self,
            Self::Fired { .. } | Self::Beamed { .. } | Self::Hit { .. } | Self::Scared { .. } | Self::Heard(_)
        )
    }
}
