//! The inspector's view of one entity of a running match, and its sliders.

use std::fmt::{Debug, Display};

use glam::Vec3;

use crate::engine::ai::{BehaviourTree, NodeStatus, Reasoner, ReasonerState, Senses, TreeState};
use crate::engine::ecs::{Handle, Tag};
use crate::game::components::{
    AiState, Bait, Beam, Blackboard, Body, Brain, Charge, Cloak, Crate, DiverState, Drops, Elite, Expires, Frame,
    Health, Hull, Intake, Intent, Leap, Locomotion, Loose, Lure, Mortar, Net, Phases, Pickup, PlayerId, Revealed,
    Scout, Shark, SharkBlackboard, Slam, Staggered, Swimmer, Taken, Walker,
};
use crate::game::systems::shark::REASONER;
use crate::game::systems::tuning::{tunables_of, Tunable};
use crate::game::Game;

/// A description of one entity at one tick, mostly as text.
#[derive(Clone, Debug, Default)]
pub struct Inspection {
    /// The entity's id.
    pub id: u32,
    /// The name of the entity's blueprint.
    pub blueprint: String,
    /// Each component's name and fields.
    pub components: Vec<(&'static str, String)>,
    /// The names of the counted tags on the entity.
    pub tags: Vec<&'static str>,
    /// Each blackboard key and its value.
    pub blackboard: Vec<(String, String)>,
    /// The nodes of the entity's behaviour tree, from the top down.
    pub tree: Vec<InspectedNode>,
    /// The options of the entity's utility AI.
    pub options: Vec<InspectedOption>,
    /// The position of the entity's eye, the direction that it looks in, and its senses.
    pub sight: Option<(Vec3, Vec3, Senses)>,
    /// The corners of the entity's path that are still ahead, nearest first.
    pub path: Vec<Vec3>,
    /// The numbers that can be changed while the match runs.
    pub tunables: Vec<Tunable>,
}

/// One node of a running behaviour tree.
#[derive(Clone, Debug)]
pub struct InspectedNode {
    /// How many ancestors the node has.
    pub depth: usize,
    /// The node's label, such as `Wait(2.0)`.
    pub name: String,
    /// The node's result when it last ran, if it has run.
    pub status: Option<NodeStatus>,
}

/// One option of a utility AI, as last scored.
#[derive(Clone, Debug)]
pub struct InspectedOption {
    /// The name of the option's action.
    pub name: String,
    /// The utility, without the bonus for being the current choice.
    pub score: f32,
    /// Whether the entity is acting on this option.
    pub is_chosen: bool,
}

impl Inspection {
    pub(in crate::game) fn add_blackboard(&mut self, blackboard: &impl Debug) {
        let text = fields(blackboard);
        let keys = top_level_items(&text).filter_map(|field| field.split_once(": "));
        self.blackboard.extend(keys.map(|(key, value)| (key.trim().to_owned(), value.to_owned())));
    }

    fn add_tree<A: Copy + Debug, C: Copy + Debug>(&mut self, tree: &BehaviourTree<A, C>, progress: &TreeState) {
        let describe_node = |depth, status, name: &dyn Display| InspectedNode { depth, name: name.to_string(), status };
        self.tree.extend(tree.node_views(progress).map(|node| describe_node(node.depth, node.status, &node)));
    }

    pub(in crate::game) fn add_options<A, M, const N: usize>(
        &mut self,
        reasoner: &Reasoner<A, M, N>,
        choice: &ReasonerState<N>,
    ) where
        A: Copy + Debug + PartialEq,
        M: Copy,
    {
        let chosen = reasoner.chosen(choice);
        let describe_option =
            |(action, score)| InspectedOption { name: format!("{action:?}"), score, is_chosen: Some(action) == chosen };
        self.options.extend(reasoner.scores(choice).map(describe_option));
    }
}

impl Game {
    /// Describes the body with this id, if it still exists.
    pub fn inspect(&self, id: u32) -> Option<Inspection> {
        let (world, handle) = (&self.world, self.body_with_id(id)?);
        let blueprint = world.blueprint(handle)?.name.clone();
        let mut inspection =
            Inspection { id, blueprint, tunables: tunables_of(world, handle), ..Inspection::default() };
        macro_rules! list {
            (components: $($component:ident)*; tags: $($tag:ident)*) => {
                $(inspection.components.extend(world.get::<$component>(handle).map(|it| (stringify!($component), fields(&*it))));)*
                $(inspection.tags.extend(world.has::<Tag<$tag>>(handle).then_some(stringify!($tag)));)*
            };
        }
        list! {
            components: Body Health Intent Brain DiverState PlayerId Senses Walker Swimmer Scout Leap Beam Slam Mortar Intake
                Cloak Net Elite Phases Shark Crate Pickup Lure Bait Charge Drops Expires Loose Frame Hull;
            tags: Staggered Revealed Taken
        }

        if let Some(blackboard) = world.get::<Blackboard>(handle) {
            inspection.add_blackboard(&*blackboard);
        }
        let tree = world.get::<Brain>(handle).and_then(|brain| self.content.trees.get(&brain.tree));
        if let Some((ai, tree)) = world.get::<AiState>(handle).zip(tree) {
            let states = format!("life: {:?}, boss_phase: {:?}", ai.life.state(), ai.boss_phase.state());
            inspection.components.insert(0, ("AiState", states));
            inspection.add_tree(tree, &ai.progress);
        }
        if let Some((shark, progress)) = world.get::<SharkBlackboard>(handle).zip(world.get::<TreeState>(handle)) {
            inspection.add_blackboard(&shark.needs);
            inspection.add_blackboard(&*shark);
            // The needs are listed one by one, and the choice among the options.
            inspection.blackboard.retain(|(key, _)| key != "needs" && key != "choice");
            inspection.add_options(&REASONER, &shark.needs.choice);
            inspection.add_tree(&self.content.shark_tree, &progress);
        }
        let (body, frame) = (world.copied::<Body>(handle)?, world.copied::<Frame>(handle));
        let senses = world.copied::<Senses>(handle).filter(|_| world.has::<Health>(handle));
        inspection.sight = senses.zip(frame).map(|(senses, frame)| (body.eye(&frame), body.aim(), senses));
        if let Some((locomotion, goal)) =
            world.get::<Locomotion>(handle).zip(world.copied::<Intent>(handle).and_then(|it| it.goal))
        {
            inspection.path.extend(locomotion.corners().chain([goal]));
        }
        Some(inspection)
    }

    fn body_with_id(&self, id: u32) -> Option<Handle> {
        self.sets.bodies.members().iter().copied().find(|handle| handle.id() == id)
    }
}

/// A value as `Debug` prints it, without the outer name and brackets.
fn fields(value: &impl Debug) -> String {
    // A format precision would also truncate `false`, so print five decimals and drop the last three afterwards.
    let (mut text, mut decimals) = (format!("{value:.5?}"), None);
    text.retain(|next| {
        decimals =
            if next == '.' { Some(0) } else { decimals.filter(|_| next.is_ascii_digit()).map(|count| count + 1) };
        decimals <= Some(2)
    });
    let inside = text.find(['{', '(']).map_or("", |open| &text[open + 1..text.len() - 1]);
    inside.trim().to_owned()
}

/// Splits at the commas that are inside no brackets.
fn top_level_items(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    text.split(move |next| {
        depth += i32::from(matches!(next, '(' | '[' | '{')) - i32::from(matches!(next, ')' | ']' | '}'));
        next == ',' && depth == 0
    })
}

impl Game {
    /// Sets the number called `name`, clamped to its limits, for all present and future bodies of the same blueprint as
    /// body `id`.
    pub fn tune(&mut self, id: u32, name: &str, value: f32) -> Option<()> {
        self.tuning.set(self.world.blueprint(self.body_with_id(id)?)?.id, name, value)?;
        self.tuning.apply(&mut self.world, self.sets.bodies.members());
        Some(())
    }
}
