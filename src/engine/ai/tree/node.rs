//! The nodes of a behaviour tree: their kinds, their flat layout, and an agent's state in each.

use nanoserde::DeRon;

use super::agent::NodeStatus;
use crate::engine::content::FromRon;

/// When a `Conditional` is checked again, and which running nodes it may then interrupt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, DeRon)]
pub enum Abort {
    /// The check is made only when the node is entered.
    Never,
    /// Interrupts the conditional's own child once the check fails.
    Itself,
    /// Interrupts a later child of the selector directly above once the check passes.
    LowerPriority,
    /// Both `Itself` and `LowerPriority`.
    Both,
}

impl FromRon for Abort {}

/// The kind of a node. Each is documented on the `Behaviour` function that builds it.
#[derive(Clone, Copy, Debug)]
pub(super) enum NodeKind<A, C> {
    Sequence,
    Selector,
    RandomSequence,
    RandomSelector,
    Parallel,
    ParallelSelector,
    ParallelSequence,

    AlwaysFail,
    AlwaysSucceed,
    Inverter,
    Conditional(C, Abort),
    Repeater(Option<u32>),
    UntilFail,
    UntilSuccess,
    Cooldown(f32),
    Timeout(f32),

    Action(A),
    Condition(C),
    RandomProbability(f32),
    Wait(f32),
    Log,
}

/// One node of a flattened tree. Nodes lie in one array in depth-first order, each followed by all its descendants.
#[derive(Clone, Copy, Debug)]
pub(super) struct TreeNode<A, C> {
    pub kind: NodeKind<A, C>,
    /// The index after this node's last descendant, which is the index of its next sibling.
    pub end: usize,
}

/// The indices of the direct children of the node at `parent`, in order.
pub(super) fn children<A, C>(nodes: &[TreeNode<A, C>], parent: usize) -> impl Iterator<Item = usize> + '_ {
    let end = nodes[parent].end;
    let within = move |child: usize| (child < end).then_some(child);
    std::iter::successors(within(parent + 1), move |&child| within(nodes[child].end))
}

/// What one agent remembers about one node.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct NodeState {
    /// For a running node, when it began. For a cooldown that is not running, when it ends.
    pub time: f32,
    /// For a composite, the index of its running child. For a repeater, how often its child has ended.
    pub cursor: u32,
    /// The result of the node's last tick. A random composite clears this to mark a child as not yet tried.
    pub status: Option<NodeStatus>,
}

impl NodeState {
    pub fn is_running(&self) -> bool {
        self.status == Some(NodeStatus::Running)
    }
}
