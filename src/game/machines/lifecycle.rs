//! The two state machines above a machine's behaviour tree: its life state and, for a boss, its phase.

use nanoserde::DeRon;

use super::brain::MachineAgent;
use super::{Blackboard, MachineTree, Stance};
use crate::engine::ai::{State, StateMachine, TreeState};
use crate::engine::content::{FieldLimit, FromRon};
use crate::game::events::Event;
use crate::game::inspect::Inspection;
use crate::game::TICK_SECONDS;

/// A machine that has not landed after this many seconds of sinking becomes active anyway.
const MAX_ARRIVAL_SECONDS: f32 = 5.0;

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
    life: StateMachine<LifeState>,
    boss_phase: StateMachine<BossPhase>,
    progress: TreeState,
}

impl AiState {
    pub(super) fn new(tree: &MachineTree) -> Self {
        let (life, boss_phase) = (StateMachine::new(LifeState::Arriving), StateMachine::new(BossPhase::Fighting(0)));
        Self { life, boss_phase, progress: TreeState::new(tree) }
    }

    /// The boss phase, from 0 to 2, which selects the open weak points. Always 0 for other machines.
    pub fn phase(&self) -> u8 {
        let (BossPhase::Fighting(phase) | BossPhase::Transitioning(phase)) = *self.boss_phase.state();
        phase
    }

    /// Adds both state machines and the behaviour tree to the inspector's report.
    pub fn describe(&self, tree: &MachineTree, dossier: &mut Inspection) {
        dossier
            .components
            .insert(0, ("Mind", format!("life: {:?}, stage: {:?}", self.life.state(), self.boss_phase.state())));
        dossier.add_tree(tree, &self.progress);
    }

    pub(super) fn update<'a>(&'a mut self, tree: &'a MachineTree, machine: MachineAgent<'a>) {
        let mut context = LifeContext { tree, progress: &mut self.progress, machine };
        if context.machine.health_fraction <= 0.0 {
            return self.life.change(LifeState::Wrecked, &mut context);
        }
        self.boss_phase.update(&mut context.machine, TICK_SECONDS);
        if context.machine.is_staggered && *self.life.state() != LifeState::Staggered {
            self.life.change(LifeState::Staggered, &mut context);
        }
        self.life.update(&mut context, TICK_SECONDS);
        context.machine.blackboard.is_manoeuvring = context.machine.is_manoeuvring;
    }
}

struct LifeContext<'a> {
    tree: &'a MachineTree,
    progress: &'a mut TreeState,
    machine: MachineAgent<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum LifeState {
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

impl State<LifeContext<'_>> for LifeState {
    fn enter(&mut self, context: &mut LifeContext) {
        if *self == Self::Wrecked {
            *context.machine.blackboard = Blackboard::default();
        }
    }

    fn update(&mut self, LifeContext { tree, progress, machine }: &mut LifeContext, elapsed: f32) -> Option<Self> {
        match *self {
            Self::Arriving => {
                (machine.is_stable() || elapsed > MAX_ARRIVAL_SECONDS).then_some(Self::Active { was_staggered: false })
            }
            Self::Active { was_staggered } => {
                machine.was_staggered = was_staggered && elapsed == 0.0;
                tree.tick(progress, machine, TICK_SECONDS);
                None
            }
            Self::Staggered => {
                tree.suspend(progress, machine, TICK_SECONDS);
                machine.intent.stance = Stance::Hurt;
                (!machine.is_staggered).then_some(Self::Active { was_staggered: true })
            }
            Self::Wrecked => None,
        }
    }

    fn exit(&mut self, LifeContext { tree, progress, machine }: &mut LifeContext) {
        if let Self::Active { .. } = self {
            tree.suspend(progress, machine, 0.0);
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum BossPhase {
    /// Fighting in this phase, from 0 to 2.
    Fighting(u8),
    /// Stunned while this phase's weak points open.
    Transitioning(u8),
}

impl State<MachineAgent<'_>> for BossPhase {
    fn enter(&mut self, machine: &mut MachineAgent) {
        if let Self::Transitioning(phase) = *self {
            machine.events.push(Event::PhaseChanged { machine: machine.handle.id(), phase });
        }
    }

    fn update(&mut self, machine: &mut MachineAgent, elapsed: f32) -> Option<Self> {
        let phases = machine.capabilities.phases?;
        match *self {
            Self::Fighting(phase) => (machine.health_fraction < *phases.below.get(usize::from(phase))?)
                .then_some(Self::Transitioning(phase + 1)),
            Self::Transitioning(phase) => {
                machine.is_staggered = true;
                (elapsed >= phases.shift_seconds).then_some(Self::Fighting(phase))
            }
        }
    }
}
