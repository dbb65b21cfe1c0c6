//! What a machine is able to do at all: its life state and, for a boss, its phase. Both are state machines.

use nanoserde::DeRon;

use super::brain::Machine;
use super::{Blackboard, MachineTree, Stance};
use crate::engine::ai::{Progress, State, StateMachine};
use crate::engine::content::{Limit, Record};
use crate::game::events::Event;
use crate::game::inspect::Dossier;
use crate::game::TICK_SECONDS;

/// A machine that has found no footing after this many seconds of sinking starts work all the same.
const LONGEST_ARRIVAL: f32 = 5.0;

/// The `Phases` component: it makes a machine a boss, whose weak points and attacks change as it is worn down.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Phases {
    /// The shares of health below which the second phase and the third begin.
    pub below: [f32; 2],
    /// How long it stands helpless between two phases.
    pub shift_seconds: f32,
}

impl Record for Phases {
    const LIMITS: &'static [Limit] = &[("below", 0.0..=1.0), ("shift_seconds", 0.0..=30.0)];
}

/// How far a machine has got in its life, its phases and its tree.
#[derive(Clone, Debug)]
pub struct Mind {
    life: StateMachine<Life>,
    stage: StateMachine<Stage>,
    progress: Progress,
}

impl Mind {
    pub(super) fn new(tree: &MachineTree) -> Self {
        let (life, stage) = (StateMachine::new(Life::Arriving), StateMachine::new(Stage::Holding(0)));
        Self { life, stage, progress: Progress::new(tree) }
    }

    /// Which of a boss's weak points are open.
    pub fn phase(&self) -> u8 {
        let (Stage::Holding(phase) | Stage::Shifting(phase)) = *self.stage.state();
        phase
    }

    /// Adds its states and its tree.
    pub fn describe(&self, tree: &MachineTree, dossier: &mut Dossier) {
        dossier
            .components
            .insert(0, ("Mind", format!("life: {:?}, stage: {:?}", self.life.state(), self.stage.state())));
        dossier.add_tree(tree, &self.progress);
    }

    pub(super) fn take_turn<'a>(&'a mut self, tree: &'a MachineTree, machine: Machine<'a>) {
        let mut turn = Turn { tree, progress: &mut self.progress, machine };
        if turn.machine.health <= 0.0 {
            return self.life.change(Life::Wrecked, &mut turn);
        }
        self.stage.update(&mut turn.machine, TICK_SECONDS);
        if turn.machine.is_staggered && *self.life.state() != Life::Reeling {
            self.life.change(Life::Reeling, &mut turn);
        }
        self.life.update(&mut turn, TICK_SECONDS);
        turn.machine.board.is_manoeuvring = turn.machine.is_manoeuvring;
    }
}

struct Turn<'a> {
    tree: &'a MachineTree,
    progress: &'a mut Progress,
    machine: Machine<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Life {
    /// Sinking in from above.
    Arriving,
    /// Steered by its tree.
    Working {
        was_reeling: bool,
    },
    /// Helpless after a hard blow, or between phases.
    Reeling,
    Wrecked,
}

impl State<Turn<'_>> for Life {
    fn enter(&mut self, turn: &mut Turn) {
        if *self == Self::Wrecked {
            *turn.machine.board = Blackboard::default();
        }
    }

    fn update(&mut self, Turn { tree, progress, machine }: &mut Turn, elapsed: f32) -> Option<Self> {
        match *self {
            Self::Arriving => {
                (machine.is_steady() || elapsed > LONGEST_ARRIVAL).then_some(Self::Working { was_reeling: false })
            }
            Self::Working { was_reeling } => {
                machine.was_staggered = was_reeling && elapsed == 0.0;
                tree.tick(progress, machine, TICK_SECONDS);
                None
            }
            Self::Reeling => {
                tree.suspend(progress, machine, TICK_SECONDS);
                machine.intent.stance = Stance::Hurt;
                (!machine.is_staggered).then_some(Self::Working { was_reeling: true })
            }
            Self::Wrecked => None,
        }
    }

    fn exit(&mut self, Turn { tree, progress, machine }: &mut Turn) {
        if let Self::Working { .. } = self {
            tree.suspend(progress, machine, 0.0);
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    /// Fighting in this phase.
    Holding(u8),
    /// Opening the weak points of this phase.
    Shifting(u8),
}

impl State<Machine<'_>> for Stage {
    fn enter(&mut self, machine: &mut Machine) {
        if let Self::Shifting(phase) = *self {
            machine.events.push(Event::PhaseChanged { machine: machine.handle.id(), phase });
        }
    }

    fn update(&mut self, machine: &mut Machine, elapsed: f32) -> Option<Self> {
        let phases = machine.kit.phases?;
        match *self {
            Self::Holding(phase) => {
                (machine.health < *phases.below.get(usize::from(phase))?).then_some(Self::Shifting(phase + 1))
            }
            Self::Shifting(phase) => {
                machine.is_staggered = true;
                (elapsed >= phases.shift_seconds).then_some(Self::Holding(phase))
            }
        }
    }
}
