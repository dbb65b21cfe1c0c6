//! Reads behaviour trees from RON files. `docs/ai.md` lists the nodes.

use std::collections::BTreeMap;

use super::{Abort, Behaviour, BehaviourTree};
use crate::engine::content::{did_you_mean, ContentError, FromRon, RonNode};

/// The most nodes in a tree. References are expanded in place, so a few small files could otherwise make a vast tree.
const MAX_NODES: usize = 1_000;
/// The deepest nesting. Reading and running a tree recurse once for each level.
const MAX_DEPTH: usize = 64;
/// Every node's name, for suggestions when one is misspelt.
const NODE_NAMES: &str = "Sequence Selector RandomSequence RandomSelector Parallel ParallelSelector ParallelSequence \
    AlwaysFail AlwaysSucceed Inverter UntilFail UntilSuccess Conditional Repeater Cooldown Timeout \
    Action Condition RandomProbability Wait Log Tree";

impl<A: FromRon, C: FromRon> BehaviourTree<A, C> {
    /// Reads the tree in `file`. Its `Tree("name")` nodes stand for other trees in `library`.
    pub fn read(file: &RonNode, library: &BTreeMap<String, RonNode>) -> Result<Self, ContentError> {
        TreeReader { library, nodes: 0, depth: 0, references: Vec::new() }.node(file).map(Self::from)
    }
}

struct TreeReader<'a> {
    library: &'a BTreeMap<String, RonNode>,
    nodes: usize,
    depth: usize,
    /// The references that are being expanded, outermost first.
    references: Vec<String>,
}

type ReadResult<A, C> = Result<Behaviour<A, C>, ContentError>;

impl TreeReader<'_> {
    fn node<A: FromRon, C: FromRon>(&mut self, node: &RonNode) -> ReadResult<A, C> {
        (self.nodes, self.depth) = (self.nodes + 1, self.depth + 1);
        if self.nodes > MAX_NODES || self.depth > MAX_DEPTH {
            return Err(node.error(format!("a tree may have {MAX_NODES} nodes and {MAX_DEPTH} levels at most")));
        }
        let (name, body) = node.variant().ok_or_else(|| node.error("expected a node, such as Wait(1.0)"))?;
        let only = || match body.items() {
            [only] => Ok(only),
            _ => Err(body.error(format!("`{name}` takes exactly one value"))),
        };
        let list = || {
            let children = Some(only()?.items()).filter(|children| !children.is_empty());
            children.ok_or_else(|| node.error(format!("`{name}` needs a list of at least one child")))
        };
        let then = |fields: &[&str]| body.allow_fields(fields).and_then(|()| body.require("then"));
        let behaviour = match name {
            "Sequence" => Behaviour::sequence(self.nodes(list()?)?),
            "Selector" => Behaviour::selector(self.nodes(list()?)?),
            "RandomSequence" => Behaviour::random_sequence(self.nodes(list()?)?),
            "RandomSelector" => Behaviour::random_selector(self.nodes(list()?)?),
            "Parallel" => Behaviour::parallel(self.nodes(list()?)?),
            "ParallelSelector" => Behaviour::parallel_selector(self.nodes(list()?)?),
            "ParallelSequence" => Behaviour::parallel_sequence(self.nodes(list()?)?),

            "AlwaysFail" => self.node(only()?)?.always_fail(),
            "AlwaysSucceed" => self.node(only()?)?.always_succeed(),
            "Inverter" => self.node(only()?)?.inverted(),
            "UntilFail" => self.node(only()?)?.until_fail(),
            "UntilSuccess" => self.node(only()?)?.until_success(),
            "Conditional" => self
                .node(then(&["check", "abort", "then"])?)?
                .when(body.require("check")?.read()?, body.field("abort").map_or(Ok(Abort::Never), RonNode::read)?),
            "Repeater" => {
                self.node(then(&["times", "then"])?)?.repeated(body.field("times").map(RonNode::read).transpose()?)
            }
            "Cooldown" => self.node(then(&["seconds", "then"])?)?.cooldown(seconds(body.require("seconds")?)?),
            "Timeout" => self.node(then(&["seconds", "then"])?)?.timeout(seconds(body.require("seconds")?)?),

            "Action" => Behaviour::action(only()?.read()?),
            "Condition" => Behaviour::condition(only()?.read()?),
            "RandomProbability" => Behaviour::random_probability(probability(only()?)?),
            "Wait" => Behaviour::wait(seconds(only()?)?),
            "Log" => Behaviour::log(only()?.read::<String>()?),
            "Tree" => self.reference(only()?)?,
            _ => {
                return Err(node
                    .error(format!("there is no node called `{name}`{}", did_you_mean(name, NODE_NAMES.split(' ')))))
            }
        };
        self.depth -= 1;
        Ok(behaviour)
    }

    fn nodes<A: FromRon, C: FromRon>(&mut self, nodes: &[RonNode]) -> Result<Vec<Behaviour<A, C>>, ContentError> {
        nodes.iter().map(|node| self.node(node)).collect()
    }

    fn reference<A: FromRon, C: FromRon>(&mut self, link: &RonNode) -> ReadResult<A, C> {
        let name: String = link.read()?;
        if self.references.contains(&name) {
            return Err(
                link.error(format!("trees refer to each other in a circle: {} → {name}", self.references.join(" → ")))
            );
        }
        let file =
            self.library.get(&name).ok_or_else(|| link.unknown_name_error("tree", &name, self.library.keys()))?;
        self.references.push(name);
        let behaviour = self.node(file);
        self.references.pop();
        behaviour
    }
}

fn seconds(node: &RonNode) -> Result<f32, ContentError> {
    Some(node.read()?).filter(|&seconds| seconds >= 0.0).ok_or_else(|| node.error("seconds cannot be negative"))
}

fn probability(node: &RonNode) -> Result<f32, ContentError> {
    let probability = Some(node.read()?).filter(|probability| (0.0..=1.0).contains(probability));
    probability.ok_or_else(|| node.error("a probability must be from 0 to 1"))
}
