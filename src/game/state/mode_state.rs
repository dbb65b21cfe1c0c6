//! The replicated state that belongs to one mode.

use crate::engine::ecs::BlueprintId;
use crate::game::components::PlayerId;
use crate::game::content::modes::ModeKind;

/// What clients know of the running mode. Only the mode's own rules and HUD match on a variant. Everything else asks
/// through the methods, which also answer for the modes that have no such thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModeState {
    Survival(SurvivalState),
    Salvage,
    Deathmatch,
    Duel(DuelState),
    Hunt(HuntState),
    Haul(HaulState),
}

/// The state of an empty snapshot, before the first has arrived.
impl Default for ModeState {
    fn default() -> Self {
        Self::Survival(SurvivalState::default())
    }
}

impl ModeState {
    pub fn kind(&self) -> ModeKind {
        match self {
            Self::Survival(_) => ModeKind::Survival,
            Self::Salvage => ModeKind::Salvage,
            Self::Deathmatch => ModeKind::Deathmatch,
            Self::Duel(_) => ModeKind::Duel,
            Self::Hunt(_) => ModeKind::Hunt,
            Self::Haul(_) => ModeKind::Haul,
        }
    }

    /// In a mode of waves, the latest wave to begin; 0 before the first.
    pub fn wave(&self) -> Option<u16> {
        self.survival().map(|survival| survival.wave)
    }

    /// In a mode of rounds, the current round, from 1.
    pub fn round(&self) -> Option<u16> {
        match self {
            Self::Duel(duel) => Some(duel.round),
            Self::Hunt(hunt) => Some(hunt.round),
            _ => None,
        }
    }

    /// The machine that players are being briefed on, if any.
    pub fn featured_machine(&self) -> Option<BlueprintId> {
        self.survival()?.featured_machine
    }

    /// The tutorial, while it lasts.
    pub fn tutorial(&self) -> Option<TutorialState> {
        self.survival()?.tutorial
    }

    /// Whether every diver is shown where their rivals are, so that hiding is useless.
    pub fn reveals_rivals(&self) -> bool {
        matches!(self, Self::Duel(DuelState { exposed: true, .. }) | Self::Hunt(HuntState { last_hider: Some(_), .. }))
    }

    /// Once a round of a hunt is decided, the hider who lasted longest.
    pub fn last_hider(&self) -> Option<PlayerId> {
        match self {
            Self::Hunt(hunt) => hunt.last_hider,
            _ => None,
        }
    }

    /// The share of their density that the schools have now.
    pub fn school_density(&self) -> f32 {
        match self {
            Self::Hunt(hunt) => 1.0 - f32::from(hunt.thinning_percent) / 100.0,
            _ => 1.0,
        }
    }

    /// The multiple of their width that the schools along the floor have now.
    pub fn school_width(&self) -> f32 {
        1.0 + self.survival().map_or(0.0, |survival| f32::from(survival.swell_percent) / 100.0)
    }

    /// In a hunt, how many seconds a hider has lasted on average.
    pub fn mean_hider_seconds(&self) -> Option<f32> {
        match self {
            Self::Hunt(hunt) => Some(hunt.hider_seconds as f32 / hunt.hiders_fielded.max(1) as f32),
            _ => None,
        }
    }

    pub fn haul(&self) -> Option<HaulState> {
        match self {
            Self::Haul(haul) => Some(*haul),
            _ => None,
        }
    }

    pub fn survival(&self) -> Option<&SurvivalState> {
        match self {
            Self::Survival(survival) => Some(survival),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SurvivalState {
    /// The latest wave to begin; 0 before the first.
    pub wave: u16,
    /// The last wave that the mode file lists. Those after it are endless.
    pub last_wave: u16,
    /// The machines of this wave that are alive or have yet to spawn.
    pub machines_left: u16,
    /// The boss or the new machine of the current wave; during a rest, of the next.
    pub featured_machine: Option<BlueprintId>,
    /// The tutorial, while it lasts. The first wave waits for it.
    pub tutorial: Option<TutorialState>,
    /// Decides the run's waves, events, elites and offers. It travels so that a new host keeps them.
    pub seed: u32,
    /// The event of this wave, once it has begun.
    pub event: Option<WaveEvent>,
    /// The entity id of a machine that the divers are pointed to, while a wave has gone quiet.
    pub straggler: Option<u32>,
    /// How much wider than usual the schools along the floor are.
    pub swell_percent: u8,
}

/// Something that changes the sea for one wave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaveEvent {
    /// The schools swell.
    FishRun,
    /// Charges fall from the surface, on divers and machines alike.
    DepthCharges,
    /// Crates of supplies sink, a little way off.
    Jetsam,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DuelState {
    /// The round that is being counted down to, played or decided, from 1.
    pub round: u16,
    /// Whether the round has run so long that each diver is shown where the other is.
    pub exposed: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HuntState {
    /// The round that is being counted down to, played or decided, from 1.
    pub round: u16,
    /// How many rounds the match has.
    pub rounds: u16,
    /// How long the hunters have been out in this round.
    pub elapsed_seconds: u32,
    /// How much of their density the schools have lost.
    pub thinning_percent: u8,
    /// Once a round is decided, who was caught last, or the best of those who never were.
    pub last_hider: Option<PlayerId>,
    /// The slot from which the next first hunter is sought, so that everyone has a turn.
    pub next_hunter: u8,
    /// How long the hiders of all rounds have lasted, added up.
    pub hider_seconds: u32,
    /// How many hiders all rounds have begun with.
    pub hiders_fielded: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HaulState {
    /// Who holds the strongbox. Everyone knows who, though not always where.
    pub carrier: Option<PlayerId>,
    /// After a delivery, the tick at which the next box arrives.
    pub next_box_tick: Option<u32>,
}

/// How far the player has got in the tutorial.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TutorialState {
    pub step: TutorialStep,
    /// The entity id of the school or machine that the step is about; 0 if none.
    pub focus: u32,
    /// How much of the step is done.
    pub percent: u8,
}

impl TutorialState {
    pub fn at_start_of(step: TutorialStep) -> Self {
        Self { step, focus: 0, percent: 0 }
    }
}

/// What the tutorial asks the player to do, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TutorialStep {
    /// Stay hidden in a school.
    Hide,
    /// Kill a machine that is looking for the diver.
    Ambush,
    /// Kill a machine that only the fish give away.
    Radar,
    /// Throw a lure.
    Lure,
    /// Hide in the school that the lure has drawn.
    Screen,
}

impl TutorialStep {
    /// Every step, in order.
    pub const ALL: [Self; 5] = [Self::Hide, Self::Ambush, Self::Radar, Self::Lure, Self::Screen];
}
