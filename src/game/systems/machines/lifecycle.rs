//! The two state machines above a machine's behaviour tree: its life state and, for a boss, its phase.

use super::agent::MachineAgent;
use crate::engine::ai::{State, TreeState};
use crate::game::components::{AiState, Blackboard, BossPhase, LifeState, Stance};
use crate::game::content::MachineTree;
use crate::game::messages::Event;
use crate::game::TICK_SECONDS;

/// A machine that has not landed after this many seconds of sinking becomes active anyway.
const MAX_ARRIVAL_SECONDS: f32 = 5.0;

/// Runs both state machines for a tick, and the behaviour tree while the machine is active.
pub fn update<'a>(ai: &'a mut AiState, tree: &'a MachineTree, machine: MachineAgent<'a>) {
    let mut context = LifeContext { tree, progress: &mut ai.progress, machine };
    if context.machine.health_fraction() <= 0.0 {
        return ai.life.change(LifeState::Wrecked, &mut context);
    }
    ai.boss_phase.update(&mut context.machine, TICK_SECONDS);
    if context.machine.is_staggered && *ai.life.state() != LifeState::Staggered {
        ai.life.change(LifeState::Staggered, &mut context);
    }
    ai.life.update(&mut context, TICK_SECONDS);
    context.machine.blackboard.is_manoeuvring = context.machine.is_manoeuvring;
}

struct LifeContext<'a> {
    tree: &'a MachineTree,
    progress: &'a mut TreeState,
    machine: MachineAgent<'a>,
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

impl State<MachineAgent<'_>> for BossPhase {
    fn enter(&mut self, machine: &mut MachineAgent) {
        if let Self::Transitioning(phase) = *self {
            machine.events.push(Event::PhaseChanged { machine: machine.handle.id(), phase });
        }
    }

    fn update(&mut self, machine: &mut MachineAgent, elapsed: f32) -> Option<Self> {
        let phases = machine.capabilities.phases?;
        match *self {
            Self::Fighting(phase) => (machine.health_fraction() < *phases.below.get(usize::from(phase))?)
                .then_some(Self::Transitioning(phase + 1)),
            Self::Transitioning(phase) => {
                machine.is_staggered = true;
                (elapsed >= phases.shift_seconds).then_some(Self::Fighting(phase))
            }
        }
    }
}
