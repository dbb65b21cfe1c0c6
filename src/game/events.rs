//! Finished facts, for clients to show and sound. Bodies are named by their entity's id.

use glam::Vec3;

use super::players::PlayerId;
use super::weapons::{Shot, Zone};
use crate::engine::ecs::BlueprintId;

/// Who took part in a death, in terms that outlast the body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Party {
    /// What it was.
    pub blueprint: BlueprintId,
    /// Whose it was, if a diver.
    pub player: Option<PlayerId>,
}

/// Something that happened in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Event {
    /// A diver fired or struck.
    Fired { shooter: u32, shot: Shot },
    /// A machine's beam ran between two points.
    Beamed { from: Vec3, to: Vec3 },
    /// An area blow will land on the ground at `at` in `seconds`. One that is `lobbed` has left the machine `by`
    /// and is sure to land; any other is that machine's own swing, and is off if it stops winding up.
    Marked { by: u32, at: Vec3, radius: f32, seconds: f32, lobbed: bool },
    /// An area blow landed.
    Blasted { at: Vec3, radius: f32 },
    /// A diver's upgrade struck the machines around a point.
    Shocked { at: Vec3, radius: f32 },
    /// A scout told its squad of a diver at `at`.
    Called { scout: u32, at: Vec3 },
    /// A boss began its second phase (1) or its third (2).
    PhaseChanged { machine: u32, phase: u8 },
    /// A shark's jaws shut at `at`: on a body, which a `Hit` then names, on fish or on nothing.
    Bit { shark: u32, at: Vec3 },
    /// A blow from the point `from` landed at `at`. `zone` is the best that any of its rays found.
    Hit { attacker: u32, victim: u32, zone: Zone, at: Vec3, from: Vec3, ambush: bool, fatal: bool },
    /// A diver or a machine died, and the killer scored `points`. `weapon` is a slot, if a diver did it.
    Died { victim: Party, killer: Party, weapon: Option<u8>, points: u32, ambush: bool },
    /// A player broke the crate that stood at `at`.
    Salvaged { player: PlayerId, at: Vec3, points: u32, gold: bool },
    /// A fallen player was brought back by a mate, who scored `points`.
    Revived { player: PlayerId, by: PlayerId, points: u32 },
    /// Fish bolted from a point.
    Scared { at: Vec3 },
    /// A diver took a pickup of this blueprint.
    PickedUp { diver: u32, pickup: BlueprintId },
    /// A wave began; the first is 1.
    WaveBegan { wave: u16 },
    /// The last machine of a wave fell, and every diver scored `bonus`. After a boss they were `restored` too.
    WaveCleared { wave: u16, bonus: u32, restored: bool },
    /// A countdown ran out: a match against the clock or a round of a duel began, or went on after a pause.
    Started,
    /// A round of a duel ended; without a winner, in a draw.
    RoundEnded { winner: Option<PlayerId> },
    /// The machines were told roughly where the divers are.
    #[default]
    Sonar,
}
