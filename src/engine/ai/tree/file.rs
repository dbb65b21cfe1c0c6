//! Behaviour trees from files. `docs/ai.md` lists the nodes.

use std::collections::BTreeMap;

use super::{Abort, Behaviour, Tree};
use crate::engine::content::{did_you_mean, Fault, Node, Record};

/// References are expanded in place, so a few small files could otherwise make a vast tree.
const MAX_NODES: usize = 1_000;
/// Reading and running a tree recurse once for each level.
const MAX_DEPTH: usize = 64;
/// What a misspelt node may have been meant as.
const NODES: &str = "Sequence Selector RandomSequence RandomSelector Parallel ParallelSelector ParallelSequence \
    AlwaysFail AlwaysSucceed Inverter UntilFail UntilSuccess Conditional Repeater Cooldown Timeout \
    Action Condition RandomProbability Wait Log Tree";

impl<A: Record, C: Record> Tree<A, C> {
    /// Reads the tree in `file`. Its `Tree("name")` nodes stand for other trees in `library`.
    pub fn read(file: &Node, library: &BTreeMap<String, Node>) -> Result<Self, Fault> {
        Reader { library, nodes: 0, depth: 0, references: Vec::new() }.node(file).map(Self::from)
    }
}

struct Reader<'a> {
    library: &'a BTreeMap<String, Node>,
    nodes: usize,
    depth: usize,
    /// The references that are being expanded, outermost first.
    references: Vec<String>,
}

type Read<A, C> = Result<Behaviour<A, C>, Fault>;

impl Reader<'_> {
    fn node<A: Record, C: Record>(&mut self, node: &Node) -> Read<A, C> {
        (self.nodes, self.depth) = (self.nodes + 1, self.depth + 1);
        if self.nodes > MAX_NODES || self.depth > MAX_DEPTH {
            return Err(node.fault(format!("a tree may have {MAX_NODES} nodes and {MAX_DEPTH} levels at most")));
        }
        let (name, body) = node.variant().ok_or_else(|| node.fault("expected a node, such as Wait(1.0)"))?;
        let only = || match body.items() {
            [only] => Ok(only),
            _ => Err(body.fault(format!("`{name}` takes exactly one value"))),
        };
        let list = || {
            let children = Some(only()?.items()).filter(|children| !children.is_empty());
            children.ok_or_else(|| node.fault(format!("`{name}` needs a list of at least one child")))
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
                .when(body.require("check")?.read()?, body.field("abort").map_or(Ok(Abort::Never), Node::read)?),
            "Repeater" => {
                self.node(then(&["times", "then"])?)?.repeated(body.field("times").map(Node::read).transpose()?)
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
                return Err(
                    node.fault(format!("there is no node called `{name}`{}", did_you_mean(name, NODES.split(' '))))
                )
            }
        };
        self.depth -= 1;
        Ok(behaviour)
    }

    fn nodes<A: Record, C: Record>(&mut self, nodes: &[Node]) -> Result<Vec<Behaviour<A, C>>, Fault> {
        nodes.iter().map(|node| self.node(node)).collect()
    }

    fn reference<A: Record, C: Record>(&mut self, link: &Node) -> Read<A, C> {
        let name: String = link.read()?;
        if self.references.contains(&name) {
            return Err(
                link.fault(format!("trees refer to each other in a circle: {} → {name}", self.references.join(" → ")))
            );
        }
        let file = self.library.get(&name).ok_or_else(|| link.unknown("tree", &name, self.library.keys()))?;
        self.references.push(name);
        let behaviour = self.node(file);
        self.references.pop();
        behaviour
    }
}

fn seconds(node: &Node) -> Result<f32, Fault> {
    Some(node.read()?).filter(|&seconds| seconds >= 0.0).ok_or_else(|| node.fault("seconds cannot be negative"))
}

fn probability(node: &Node) -> Result<f32, Fault> {
    let probability = Some(node.read()?).filter(|probability| (0.0..=1.0).contains(probability));
    probability.ok_or_else(|| node.fault("a probability must be from 0 to 1"))
}
