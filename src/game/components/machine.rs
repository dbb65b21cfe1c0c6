//! What makes an entity an enemy machine, and the running state of its AI.

use nanoserde::DeRon;

use crate::engine::ai::{StateMachine, TreeState};
use crate::engine::content::{FieldLimit, FromRon};

/// The `Brain` component: names the behaviour tree that controls a machine.
#[derive(Clone, Debug, DeRon)]
pub struct Brain {
    /// The name of a file in `trees/`.
    pub tree: String,
}

impl FromRon for Brain {}

/// The `Scout` component: the machine sees where its lamp points, and reports divers to its squad.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Scout {
    /// How many degrees the lamp swings to each side of the direction of travel.
    pub sweep: f32,
    /// How far from a diver the scout circles, in metres.
    pub keep_distance: f32,
    /// Machines of other squads hear the call within this many metres, and come to search. The scout's own hear it
    /// anywhere.
    pub call_reach: f32,
}

impl FromRon for Scout {
    const LIMITS: &'static [FieldLimit] =
        &[("sweep", 0.0..=180.0), ("keep_distance", 1.0..=100.0), ("call_reach", 0.0..=200.0)];
}

/// The `Phases` component: makes a machine a boss, whose weak points and attacks change as it loses health.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Phases {
    /// The fractions of health below which the second and third phases begin.
    pub below: [f32; 2],
    /// How long the boss stands stunned between two phases.
    pub shift_seconds: f32,
}

impl FromRon for Phases {
    const LIMITS: &'static [FieldLimit] = &[("below", 0.0..=1.0), ("shift_seconds", 0.0..=30.0)];
}

/// The running state of one machine's AI: its life state, its boss phase and its progress through its behaviour tree.
#[derive(Clone, Debug)]
pub struct AiState {
    pub life: StateMachine<LifeState>,
    pub boss_phase: StateMachine<BossPhase>,
    pub progress: TreeState,
}

impl AiState {
    /// The state of a machine that has just spawned, with `progress` at the start of its behaviour tree.
    pub fn new(progress: TreeState) -> Self {
        let (life, boss_phase) = (StateMachine::new(LifeState::Arriving), StateMachine::new(BossPhase::Fighting(0)));
        Self { life, boss_phase, progress }
    }

    /// The boss phase, from 0 to 2, which selects the open weak points. Always 0 for other machines.
    pub fn phase(&self) -> u8 {
        let (BossPhase::Fighting(phase) | BossPhase::Transitioning(phase)) = *self.boss_phase.state();
        phase
    }
}

/// Whether a machine is under its behaviour tree's control.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LifeState {
    /// Sinking from above, just after spawning.
    Arriving,
    /// Controlled by the behaviour tree.
    Active {
        was_staggered: bool,
    },
    /// Stunned by a hard hit, or between boss phases.
    Staggered,
    Wrecked,
}

#[derive(Clone, Copy, Debug)]
pub enum BossPhase {
    /// Fighting in this phase, from 0 to 2.
    Fighting(u8),
    /// Stunned while this phase's weak points open.
    Transitioning(u8),
}
