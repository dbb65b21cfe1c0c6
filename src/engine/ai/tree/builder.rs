//! A builder that puts a behaviour tree together in Rust.

use super::node::{children, Abort, NodeKind, TreeNode};
use super::BehaviourTree;

/// A node and its descendants, while a tree is being built. `BehaviourTree::from` makes it ready to run.
///
/// Leaves and composites are functions, and decorators are methods that wrap what they are called on:
///
/// ```text
/// Behaviour::selector([
///     Behaviour::action(Flee).timeout(5.0).when(Afraid, Abort::Both),
///     Behaviour::action(Dig),
/// ])
/// ```
#[derive(Clone, Debug)]
pub struct Behaviour<A, C> {
    kind: NodeKind<A, C>,
    children: Vec<Self>,
    message: Option<String>,
}

/// Composites.
impl<A, C> Behaviour<A, C> {
    /// Runs its children in order until one fails.
    pub fn sequence(children: impl IntoIterator<Item = Self>) -> Self {
        Self::node(NodeKind::Sequence, children)
    }

    /// Tries its children in order until one succeeds.
    pub fn selector(children: impl IntoIterator<Item = Self>) -> Self {
        Self::node(NodeKind::Selector, children)
    }

    /// A sequence in a new order each time.
    pub fn random_sequence(children: impl IntoIterator<Item = Self>) -> Self {
        Self::node(NodeKind::RandomSequence, children)
    }

    /// A selector in a new order each time.
    pub fn random_selector(children: impl IntoIterator<Item = Self>) -> Self {
        Self::node(NodeKind::RandomSelector, children)
    }

    /// Runs its children side by side, each to its end. Fails as soon as one fails, and succeeds once all have.
    pub fn parallel(children: impl IntoIterator<Item = Self>) -> Self {
        Self::node(NodeKind::Parallel, children)
    }

    /// Runs its children side by side, each to its end. Succeeds as soon as one succeeds, and fails once all have.
    pub fn parallel_selector(children: impl IntoIterator<Item = Self>) -> Self {
        Self::node(NodeKind::ParallelSelector, children)
    }

    /// Runs every child on every tick, even one that has succeeded, so that conditions keep guarding actions. Fails as
    /// soon as one fails, and succeeds when all do in the same tick.
    pub fn parallel_sequence(children: impl IntoIterator<Item = Self>) -> Self {
        Self::node(NodeKind::ParallelSequence, children)
    }
}

/// Decorators.
impl<A, C> Behaviour<A, C> {
    /// Fails however the child ends.
    pub fn always_fail(self) -> Self {
        Self::node(NodeKind::AlwaysFail, [self])
    }

    /// Succeeds however the child ends.
    pub fn always_succeed(self) -> Self {
        Self::node(NodeKind::AlwaysSucceed, [self])
    }

    /// Swaps success and failure.
    pub fn inverted(self) -> Self {
        Self::node(NodeKind::Inverter, [self])
    }

    /// A `Conditional`: runs the child if `check` holds, and fails otherwise.
    pub fn when(self, check: C, abort: Abort) -> Self {
        Self::node(NodeKind::Conditional(check, abort), [self])
    }

    /// A `Repeater`: runs the child `times` times however it ends, and succeeds; with `None`, for ever. Like
    /// `until_fail` and `until_success`, it starts the child at most once a tick, so no tick is endless.
    pub fn repeated(self, times: Option<u32>) -> Self {
        Self::node(NodeKind::Repeater(times), [self])
    }

    /// Repeats the child, and succeeds once the child fails.
    pub fn until_fail(self) -> Self {
        Self::node(NodeKind::UntilFail, [self])
    }

    /// Repeats the child, and succeeds once the child succeeds.
    pub fn until_success(self) -> Self {
        Self::node(NodeKind::UntilSuccess, [self])
    }

    /// Fails for `seconds` after the child ends or is interrupted.
    pub fn cooldown(self, seconds: f32) -> Self {
        Self::node(NodeKind::Cooldown(seconds), [self])
    }

    /// Interrupts the child and fails once the child has run for `seconds`.
    pub fn timeout(self, seconds: f32) -> Self {
        Self::node(NodeKind::Timeout(seconds), [self])
    }
}

/// Leaves.
impl<A, C> Behaviour<A, C> {
    /// Runs `action` through the agent's `act`.
    pub fn action(action: A) -> Self {
        Self::node(NodeKind::Action(action), [])
    }

    /// Succeeds if `check` holds, and fails otherwise.
    pub fn condition(check: C) -> Self {
        Self::node(NodeKind::Condition(check), [])
    }

    /// Succeeds with this probability, and fails otherwise.
    pub fn random_probability(probability: f32) -> Self {
        Self::node(NodeKind::RandomProbability(probability), [])
    }

    /// Succeeds after `seconds`.
    pub fn wait(seconds: f32) -> Self {
        Self::node(NodeKind::Wait(seconds), [])
    }

    /// Hands `message` to the agent, and succeeds.
    pub fn log(message: impl Into<String>) -> Self {
        Self { message: Some(message.into()), ..Self::node(NodeKind::Log, []) }
    }

    /// A copy of another tree as a subtree, with state of its own wherever it is used.
    pub fn tree(other: &BehaviourTree<A, C>) -> Self
    where
        A: Copy,
        C: Copy,
    {
        Self::from_flat(other, 0)
    }

    fn node(kind: NodeKind<A, C>, children: impl IntoIterator<Item = Self>) -> Self {
        Self { kind, children: Vec::from_iter(children), message: None }
    }

    fn flatten_into(self, tree: &mut BehaviourTree<A, C>) {
        let index = tree.nodes.len();
        tree.nodes.push(TreeNode { kind: self.kind, end: index });
        tree.messages.extend(self.message.map(|message| (index, message)));
        self.children.into_iter().for_each(|child| child.flatten_into(tree));
        tree.nodes[index].end = tree.nodes.len();
    }

    fn from_flat(tree: &BehaviourTree<A, C>, index: usize) -> Self
    where
        A: Copy,
        C: Copy,
    {
        let children = children(&tree.nodes, index).map(|child| Self::from_flat(tree, child));
        let message = tree.messages.iter().find(|(leaf, _)| *leaf == index).map(|(_, message)| message.clone());
        Self { message, ..Self::node(tree.nodes[index].kind, children) }
    }
}

impl<A, C> From<Behaviour<A, C>> for BehaviourTree<A, C> {
    fn from(root: Behaviour<A, C>) -> Self {
        let mut tree = Self { nodes: Vec::new(), messages: Vec::new() };
        root.flatten_into(&mut tree);
        tree
    }
}
