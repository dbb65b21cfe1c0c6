//! Behaviour trees. One [`Tree`] serves every agent of a kind; each keeps only its own [`Progress`].

mod behaviour;
mod file;
mod turn;

use std::fmt::{self, Debug, Display};

use behaviour::Kind;
pub use behaviour::{Abort, Behaviour};
use turn::Turn;

use crate::engine::random::Random;

/// An agent's clock is wound back by this many seconds whenever it passes them, so that it stays precise.
const CLOCK_SPAN: f32 = 1_024.0;

/// How a node's turn ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It is done.
    Success,
    /// It cannot be done.
    Failure,
    /// It wants another turn.
    Running,
}

impl Status {
    /// `Success` once `done`, and `Running` until then.
    pub fn until(done: bool) -> Self {
        if done {
            Self::Success
        } else {
            Self::Running
        }
    }

    /// `Success` if `holds`, and otherwise `Failure`.
    pub fn of(holds: bool) -> Self {
        if holds {
            Self::Success
        } else {
            Self::Failure
        }
    }
}

/// What a tree steers. It holds the blackboards, and gives the leaves their meaning.
pub trait Agent {
    /// Something that the agent can do.
    type Action: Copy;
    /// Something that the agent can ask.
    type Check: Copy;

    /// Answers a question.
    fn check(&self, check: Self::Check) -> bool;
    /// Does one turn of an action that began `elapsed` seconds ago; that is 0 on its first turn.
    fn act(&mut self, action: Self::Action, elapsed: f32) -> Status;
    /// Hears that a running action will get no more turns, before whatever takes its place starts.
    fn interrupted(&mut self, action: Self::Action);
    /// What random nodes draw from.
    fn random(&mut self) -> &mut Random;
    /// Hears the words of a `Log` leaf.
    fn log(&mut self, message: &str) {
        log::info!("{message}");
    }
}

/// Nodes lie in one array, each followed by all its descendants.
#[derive(Clone, Copy, Debug)]
struct TreeNode<A, C> {
    kind: Kind<A, C>,
    /// The index after its last descendant, which is that of its next sibling.
    end: usize,
}

/// A behaviour tree with actions `A` and checks `C`. It is made from a [`Behaviour`], or read from a file.
#[derive(Clone, Debug)]
pub struct Tree<A, C> {
    nodes: Vec<TreeNode<A, C>>,
    /// The words of each `Log` leaf, by the leaf's index.
    messages: Vec<(usize, String)>,
}

/// How far one agent has got in a tree: twelve bytes for each node.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// In seconds.
    clock: f32,
    nodes: Vec<NodeState>,
}

#[derive(Clone, Copy, Debug, Default)]
struct NodeState {
    /// When a running node began; when a resting cooldown is over.
    time: f32,
    /// A composite's running child; how often a repeater's child has ended.
    cursor: u32,
    /// How its last turn ended. A random parent clears this to mark the child as yet to run.
    status: Option<Status>,
}

impl NodeState {
    fn is_running(&self) -> bool {
        self.status == Some(Status::Running)
    }
}

impl Progress {
    /// The start of `tree`, with all the memory that ticking it will need.
    pub fn new<A, C>(tree: &Tree<A, C>) -> Self {
        Self { clock: 0.0, nodes: vec![NodeState::default(); tree.nodes.len()] }
    }

    fn advance(&mut self, seconds: f32) {
        self.clock += seconds;
        if self.clock > CLOCK_SPAN {
            self.clock -= CLOCK_SPAN;
            self.nodes.iter_mut().for_each(|node| node.time -= CLOCK_SPAN);
        }
    }
}

impl<A: Copy, C: Copy> Tree<A, C> {
    /// Gives the agent one turn that lasts `seconds`. A tree that has ended starts over at its next turn.
    ///
    /// It allocates nothing, if `progress` was made for this tree.
    pub fn tick(&self, progress: &mut Progress, agent: &mut impl Agent<Action = A, Check = C>, seconds: f32) -> Status {
        let status = self.turn(progress, agent).run(0);
        progress.advance(seconds);
        status
    }

    /// Stops whatever is running, from outside, and lets `seconds` pass. Cooldowns run on.
    pub fn suspend(&self, progress: &mut Progress, agent: &mut impl Agent<Action = A, Check = C>, seconds: f32) {
        self.turn(progress, agent).interrupt(0);
        progress.advance(seconds);
    }

    /// Every node from the top down, and how it stands for one agent.
    pub fn outline<'a>(&'a self, progress: &'a Progress) -> impl Iterator<Item = NodeView<'a, A, C>> {
        self.nodes.iter().enumerate().map(|(index, node)| NodeView {
            depth: self.nodes[..index].iter().filter(|earlier| earlier.end > index).count(),
            status: progress.nodes.get(index).and_then(|state| state.status),
            kind: &node.kind,
        })
    }

    fn turn<'a, T: Agent<Action = A, Check = C>>(
        &'a self,
        progress: &'a mut Progress,
        agent: &'a mut T,
    ) -> Turn<'a, T> {
        if progress.nodes.len() != self.nodes.len() {
            *progress = Progress::new(self);
        }
        Turn { nodes: &self.nodes, messages: &self.messages, states: &mut progress.nodes, now: progress.clock, agent }
    }
}

/// One node of a tree at work. It prints as its name, such as `Wait(2.0)`.
#[derive(Clone, Copy, Debug)]
pub struct NodeView<'a, A, C> {
    /// How many ancestors it has.
    pub depth: usize,
    /// How its last turn ended, if it has had one.
    pub status: Option<Status>,
    kind: &'a Kind<A, C>,
}

impl<A: Debug, C: Debug> Display for NodeView<'_, A, C> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.fmt(out)
    }
}
