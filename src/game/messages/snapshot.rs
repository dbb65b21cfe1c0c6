//! Snapshots: the authoritative state of a match at one tick, as clients receive it.

use glam::Vec3;

use crate::engine::ecs::BlueprintId;
use crate::game::components::{Body, Crate, DiverState, Frame, Mood, PlayerId, Role, Stance, Team, Twist};
use crate::game::content::Content;
use crate::game::state::{Cover, MatchState, PlayerState};

/// The replicated state of one body: a diver, a machine, a shark, a crate, a wreck, a pickup, a lure or a charge.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct EntityState {
    pub id: u32,
    pub blueprint: BlueprintId,
    /// The position of the body's feet.
    pub position: Vec3,
    /// The heading, in radians.
    pub yaw: f32,
    /// How far up the body looks, in radians.
    pub pitch: f32,
    /// The share of health that is left; 0 for a body that is dead or has no health.
    pub health: f32,
    pub stance: Stance,
    /// A machine's alert level.
    pub mood: Mood,
    /// A boss's phase, from 0 to 2, which decides which weak points are open.
    pub phase: u8,
    /// An elite machine's twist.
    pub elite: Option<Twist>,
    /// Whether the body is an animal, which takes no side. An animal's mood is `Hunting` only while it goes for a
    /// diver.
    pub neutral: bool,
    /// Whether the body shows through any cover.
    pub revealed: bool,
    /// Whether the body is a diver whom everyone is told of, through fish and rock. A marked body is also revealed.
    pub marked: bool,
    /// Whether the body is a diver under spawn protection, or an elite whose bubble holds.
    pub shielded: bool,
    /// Whether the body is a crate that one more hit breaks, or has broken.
    pub small: bool,
    /// The player who owns the body, if it is a diver.
    pub player: Option<PlayerId>,
    /// The team that the body belongs to.
    pub team: Option<Team>,
    /// A living diver's part in the mode.
    pub role: Role,
    /// The slot of a diver's current weapon.
    pub weapon: u8,
}

impl EntityState {
    /// The entity's `Crate` component, if it is a crate.
    pub fn as_crate<'a>(&self, content: &'a Content) -> Option<&'a Crate> {
        content.component_of(self.blueprint)
    }

    /// The scale of the entity's hitboxes and model.
    pub fn scale(&self, content: &Content) -> f32 {
        self.as_crate(content).filter(|_| self.small).map_or(1.0, |kind| kind.small_scale)
    }

    /// The point that sight tests and aiming use for the entity.
    pub fn chest(&self, content: &Content) -> Vec3 {
        let frame = content.component_of::<Frame>(self.blueprint);
        frame.map_or(self.position, |frame| frame.chest_above(self.position))
    }
}

/// A player's own living diver, exact in all that the diver's step reads, so that prediction can resume from it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OwnDiver {
    /// The diver's entity id.
    pub id: u32,
    pub body: Body,
    /// The diver's boost, weapons and upgrades.
    pub state: DiverState,
    /// The health points that are left, rounded up.
    pub health: u16,
}

/// The state of the match: all of it on the server, and elsewhere what one player's `Interest` leaves of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    /// The tick at whose end the snapshot was taken.
    pub tick: u32,
    pub match_state: MatchState,
    /// Every player, in order of slot.
    pub players: Vec<(PlayerId, PlayerState)>,
    /// Every body, in order of id.
    pub entities: Vec<EntityState>,
    /// The schools and their holes.
    pub cover: Cover,
}

impl Snapshot {
    pub fn entity(&self, id: u32) -> Option<&EntityState> {
        self.entities.binary_search_by_key(&id, |entity| entity.id).ok().map(|index| &self.entities[index])
    }

    /// The machine that the divers are pointed to, while a wave has gone quiet.
    pub fn straggler(&self) -> Option<&EntityState> {
        self.entity(self.match_state.mode.survival()?.straggler?)
    }

    /// One player's state; the default if the slot is empty.
    pub fn player_state(&self, player: PlayerId) -> PlayerState {
        self.players.iter().find(|(id, _)| *id == player).map(|&(_, state)| state).unwrap_or_default()
    }

    /// A player's diver, living or fallen.
    pub fn diver(&self, player: PlayerId) -> Option<&EntityState> {
        self.entities.iter().find(|entity| entity.player == Some(player))
    }
}
