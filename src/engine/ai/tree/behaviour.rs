//! The kinds of node, and how to put a tree together from them in Rust.

use nanoserde::DeRon;

use super::{Tree, TreeNode};
use crate::engine::content::Record;

/// When a `Conditional` is asked again, and what it may then cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, DeRon)]
pub enum Abort {
    /// It is asked only on the way in.
    Never,
    /// Its own child, once the answer turns false.
    Itself,
    /// A later child of the selector directly above it, once the answer turns true.
    LowerPriority,
    /// Either.
    Both,
}

impl Record for Abort {}

/// Each is explained where [`Behaviour`] makes it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Kind<A, C> {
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

/// A node and its descendants, while a tree is being put together. `Tree::from` makes it ready to run.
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
    kind: Kind<A, C>,
    children: Vec<Self>,
    message: Option<String>,
}

/// Composites.
impl<A, C> Behaviour<A, C> {
    /// Runs its children in order until one fails.
    pub fn sequence(children: impl IntoIterator<Item = Self>) -> Self {
        Self::node(Kind::Sequence, children)
    }

    /// Tries its children in order until one succeeds.
    pub fn selector(children: impl IntoIterator<Item = Self>) -> Self {
        Self::node(Kind::Selector, children)
    }

    /// A sequence in a new order each time.
    pub fn random_sequence(children: impl IntoIterator<Item = Self>) -> Self {
        Self::node(Kind::RandomSequence, children)
    }

    /// A selector in a new order each time.
    pub fn random_selector(children: impl IntoIterator<Item = Self>) -> Self {
        Self::node(Kind::RandomSelector, children)
    }

    /// Runs its children side by side, each to its end. Fails as soon as one fails, and succeeds once all have.
    pub fn parallel(children: impl IntoIterator<Item = Self>) -> Self {
        Self::node(Kind::Parallel, children)
    }

    /// Runs its children side by side, each to its end. Succeeds as soon as one succeeds, and fails once all have.
    pub fn parallel_selector(children: impl IntoIterator<Item = Self>) -> Self {
        Self::node(Kind::ParallelSelector, children)
    }

    /// Runs every child on every turn, even one that has succeeded, so that conditions keep guard over actions.
    /// Fails as soon as one fails, and succeeds when all do in the same turn.
    pub fn parallel_sequence(children: impl IntoIterator<Item = Self>) -> Self {
        Self::node(Kind::ParallelSequence, children)
    }
}

/// Decorators.
impl<A, C> Behaviour<A, C> {
    /// Fails however this ends.
    pub fn always_fail(self) -> Self {
        Self::node(Kind::AlwaysFail, [self])
    }

    /// Succeeds however this ends.
    pub fn always_succeed(self) -> Self {
        Self::node(Kind::AlwaysSucceed, [self])
    }

    /// Swaps success and failure.
    pub fn inverted(self) -> Self {
        Self::node(Kind::Inverter, [self])
    }

    /// A `Conditional`: runs this if `check` holds, and fails otherwise.
    pub fn when(self, check: C, abort: Abort) -> Self {
        Self::node(Kind::Conditional(check, abort), [self])
    }

    /// A `Repeater`: runs this `times` times however it ends, and succeeds; with `None`, for ever.
    /// Like the two below, it starts its child once in a turn at most, so no turn is endless.
    pub fn repeated(self, times: Option<u32>) -> Self {
        Self::node(Kind::Repeater(times), [self])
    }

    /// Runs this again and again, and succeeds once it fails.
    pub fn until_fail(self) -> Self {
        Self::node(Kind::UntilFail, [self])
    }

    /// Runs this again and again, and succeeds once it succeeds.
    pub fn until_success(self) -> Self {
        Self::node(Kind::UntilSuccess, [self])
    }

    /// Fails for `seconds` after this ends or is interrupted.
    pub fn cooldown(self, seconds: f32) -> Self {
        Self::node(Kind::Cooldown(seconds), [self])
    }

    /// Interrupts this and fails once it has run for `seconds`.
    pub fn timeout(self, seconds: f32) -> Self {
        Self::node(Kind::Timeout(seconds), [self])
    }
}

/// Leaves.
impl<A, C> Behaviour<A, C> {
    /// Whatever the agent makes of `action`.
    pub fn action(action: A) -> Self {
        Self::node(Kind::Action(action), [])
    }

    /// Succeeds if `check` holds, and fails otherwise.
    pub fn condition(check: C) -> Self {
        Self::node(Kind::Condition(check), [])
    }

    /// Succeeds with this probability, and fails otherwise.
    pub fn random_probability(probability: f32) -> Self {
        Self::node(Kind::RandomProbability(probability), [])
    }

    /// Succeeds after `seconds`.
    pub fn wait(seconds: f32) -> Self {
        Self::node(Kind::Wait(seconds), [])
    }

    /// Hands `message` to the agent, and succeeds.
    pub fn log(message: impl Into<String>) -> Self {
        Self { message: Some(message.into()), ..Self::node(Kind::Log, []) }
    }

    /// Stands for another tree, with progress of its own wherever it is used.
    pub fn tree(other: &Tree<A, C>) -> Self
    where
        A: Copy,
        C: Copy,
    {
        Self::unpack(other, 0)
    }

    fn node(kind: Kind<A, C>, children: impl IntoIterator<Item = Self>) -> Self {
        Self { kind, children: Vec::from_iter(children), message: None }
    }

    fn pack(self, tree: &mut Tree<A, C>) {
        let index = tree.nodes.len();
        tree.nodes.push(TreeNode { kind: self.kind, end: index });
        tree.messages.extend(self.message.map(|message| (index, message)));
        self.children.into_iter().for_each(|child| child.pack(tree));
        tree.nodes[index].end = tree.nodes.len();
    }

    fn unpack(tree: &Tree<A, C>, index: usize) -> Self
    where
        A: Copy,
        C: Copy,
    {
        let children = super::turn::children(&tree.nodes, index).map(|child| Self::unpack(tree, child));
        let message = tree.messages.iter().find(|(leaf, _)| *leaf == index).map(|(_, message)| message.clone());
        Self { message, ..Self::node(tree.nodes[index].kind, children) }
    }
}

impl<A, C> From<Behaviour<A, C>> for Tree<A, C> {
    fn from(top: Behaviour<A, C>) -> Self {
        let mut tree = Self { nodes: Vec::new(), messages: Vec::new() };
        top.pack(&mut tree);
        tree
    }
}
