//! A behaviour tree that is ready to run, and each agent's state in it.

use std::fmt::{self, Debug, Display};

use super::agent::{Agent, NodeStatus};
use super::node::{NodeKind, NodeState, TreeNode};
use super::tick::TreeTick;

/// An agent's clock is wound back by this many seconds whenever it passes them, so that its `f32` stays precise.
const CLOCK_WRAP_SECONDS: f32 = 1_024.0;

/// A behaviour tree with actions `A` and checks `C`. It is made from a `Behaviour`, or read from a file.
#[derive(Clone, Debug)]
pub struct BehaviourTree<A, C> {
    pub(super) nodes: Vec<TreeNode<A, C>>,
    /// The message of each `Log` leaf, with the leaf's index.
    pub(super) messages: Vec<(usize, String)>,
}

/// One agent's place in a tree: twelve bytes for each node.
#[derive(Clone, Debug, Default)]
pub struct TreeState {
    /// The agent's time in seconds, wrapped at `CLOCK_WRAP_SECONDS`.
    clock: f32,
    nodes: Vec<NodeState>,
}

impl TreeState {
    /// The state at the start of `tree`, with all the memory that ticking it will need.
    pub fn new<A, C>(tree: &BehaviourTree<A, C>) -> Self {
        Self { clock: 0.0, nodes: vec![NodeState::default(); tree.nodes.len()] }
    }

    fn advance(&mut self, seconds: f32) {
        self.clock += seconds;
        if self.clock > CLOCK_WRAP_SECONDS {
            self.clock -= CLOCK_WRAP_SECONDS;
            self.nodes.iter_mut().for_each(|node| node.time -= CLOCK_WRAP_SECONDS);
        }
    }
}

impl<A: Copy, C: Copy> BehaviourTree<A, C> {
    /// Runs one tick of `seconds` for the agent. A tree that has ended starts again at its next tick.
    ///
    /// Allocates nothing if `tree_state` was made for this tree.
    pub fn tick(
        &self,
        tree_state: &mut TreeState,
        agent: &mut impl Agent<Action = A, Check = C>,
        seconds: f32,
    ) -> NodeStatus {
        let status = self.begin_tick(tree_state, agent).run(0);
        tree_state.advance(seconds);
        status
    }

    /// Interrupts whatever is running and lets `seconds` pass, so that cooldowns run on.
    pub fn suspend(&self, tree_state: &mut TreeState, agent: &mut impl Agent<Action = A, Check = C>, seconds: f32) {
        self.begin_tick(tree_state, agent).interrupt(0);
        tree_state.advance(seconds);
    }

    /// Every node in depth-first order, with its last status for one agent.
    pub fn node_views<'a>(&'a self, tree_state: &'a TreeState) -> impl Iterator<Item = NodeView<'a, A, C>> {
        self.nodes.iter().enumerate().map(|(index, node)| NodeView {
            depth: self.nodes[..index].iter().filter(|earlier| earlier.end > index).count(),
            status: tree_state.nodes.get(index).and_then(|state| state.status),
            kind: &node.kind,
        })
    }

    fn begin_tick<'a, T: Agent<Action = A, Check = C>>(
        &'a self,
        tree_state: &'a mut TreeState,
        agent: &'a mut T,
    ) -> TreeTick<'a, T> {
        if tree_state.nodes.len() != self.nodes.len() {
            *tree_state = TreeState::new(self);
        }
        TreeTick {
            nodes: &self.nodes,
            messages: &self.messages,
            states: &mut tree_state.nodes,
            now: tree_state.clock,
            agent,
        }
    }
}

/// One node and its status for one agent, for debugging. It prints as the node's name, such as `Wait(2.0)`.
#[derive(Clone, Copy, Debug)]
pub struct NodeView<'a, A, C> {
    /// How many ancestors the node has.
    pub depth: usize,
    /// The result of the node's last tick, if it has had one.
    pub status: Option<NodeStatus>,
    kind: &'a NodeKind<A, C>,
}

impl<A: Debug, C: Debug> Display for NodeView<'_, A, C> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.fmt(out)
    }
}
