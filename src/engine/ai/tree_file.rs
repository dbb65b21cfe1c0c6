//! Behaviour trees from files. `docs/content.md` lists the nodes.

use std::collections::BTreeMap;

use super::tree::{Abort, Kind, Tree, TreeNode};
use crate::engine::content::{Fault, Node, Record};

/// References are expanded in place, so a few small files could otherwise make a vast tree.
const MAX_NODES: usize = 1_000;
/// Reading and running a tree recurse once for each level.
const MAX_DEPTH: usize = 64;

impl<A: Record, C: Record> Tree<A, C> {
    /// Reads the tree in `file`. Its `Tree("name")` nodes stand for other trees in `library`.
    pub fn read(file: &Node, library: &BTreeMap<String, Node>) -> Result<Self, Fault> {
        let mut reader = Reader { library, nodes: Vec::new(), references: Vec::new() };
        reader.node(file, 0)?;
        Ok(Self { nodes: reader.nodes })
    }
}

struct Reader<'a, A, C> {
    library: &'a BTreeMap<String, Node>,
    nodes: Vec<TreeNode<A, C>>,
    /// The references that are being expanded, outermost first.
    references: Vec<String>,
}

impl<A: Record, C: Record> Reader<'_, A, C> {
    fn node(&mut self, node: &Node, depth: usize) -> Result<(), Fault> {
        if self.nodes.len() >= MAX_NODES || depth > MAX_DEPTH {
            return Err(node.fault(format!("a tree may have {MAX_NODES} nodes and {MAX_DEPTH} levels at most")));
        }
        let (name, body) = node.variant().ok_or_else(|| node.fault("expected a node, such as Wait(1.0)"))?;
        let only = || match body.items() {
            [only] => Ok(only),
            _ => Err(body.fault(format!("`{name}` takes exactly one value"))),
        };
        let child = |fields: &[&str]| body.allow_fields(fields).and_then(|()| body.require("then"));
        let (kind, children) = match name {
            "Tree" => return self.reference(only()?, depth),
            "Sequence" | "Selector" if only()?.items().is_empty() => {
                return Err(node.fault(format!("`{name}` needs a list of at least one child")));
            }
            "Sequence" => (Kind::Sequence, only()?.items()),
            "Selector" => (Kind::Selector, only()?.items()),
            "Conditional" => {
                let then = child(&["check", "abort", "then"])?;
                let abort = body.field("abort").map_or(Ok(Abort::Never), Node::read)?;
                (Kind::Conditional(body.require("check")?.read()?, abort), std::slice::from_ref(then))
            }
            "Cooldown" | "Timeout" => {
                let then = child(&["seconds", "then"])?;
                let kind = if name == "Cooldown" { Kind::Cooldown } else { Kind::Timeout };
                (kind(seconds(body.require("seconds")?)?), std::slice::from_ref(then))
            }
            "AlwaysSucceed" => (Kind::AlwaysSucceed, std::slice::from_ref(only()?)),
            "Action" => (Kind::Action(only()?.read()?), &[][..]),
            "Wait" => (Kind::Wait(seconds(only()?)?), &[][..]),
            _ => return Err(node.fault(format!("there is no node called `{name}`"))),
        };
        let index = self.nodes.len();
        self.nodes.push(TreeNode { kind, end: index });
        children.iter().try_for_each(|child| self.node(child, depth + 1))?;
        self.nodes[index].end = self.nodes.len();
        Ok(())
    }

    fn reference(&mut self, link: &Node, depth: usize) -> Result<(), Fault> {
        let name: String = link.read()?;
        if self.references.contains(&name) {
            return Err(
                link.fault(format!("trees refer to each other in a circle: {} → {name}", self.references.join(" → ")))
            );
        }
        let file = self.library.get(&name).ok_or_else(|| link.fault(format!("there is no tree called \"{name}\"")))?;
        self.references.push(name);
        self.node(file, depth + 1)?;
        self.references.pop();
        Ok(())
    }
}

fn seconds(node: &Node) -> Result<f32, Fault> {
    Some(node.read()?).filter(|&seconds| seconds >= 0.0).ok_or_else(|| node.fault("seconds cannot be negative"))
}
