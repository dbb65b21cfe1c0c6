//! Looking into one entity of a running match, for the inspector.

use std::fmt::{Debug, Display};

use glam::Vec3;

use super::body::{Body, Frame, Loose};
use super::crates::Crate;
use super::diver::{Revealed, Suit};
use super::health::{Expires, Health, Staggered};
use super::machines::{
    Beam, Blackboard, Brain, Charge, Intent, Leap, Mind, Mortar, Phases, Scout, Slam, Swimmer, Walk, Walker,
};
use super::pickups::{Drops, Pickup, Taken};
use super::players::PlayerId;
use super::schools::{Bait, Intake, Lure};
use super::shark::{Instinct, Shark};
use super::tuning::Tuning;
use super::weapons::Hull;
use super::Game;
use crate::engine::ai::{Choice, Progress, Reasoner, Senses, Status, Tree};
use crate::engine::ecs::{Handle, Tag};

/// A copy of all that an entity is at one tick, in words.
#[derive(Clone, Debug, Default)]
pub struct Dossier {
    /// The entity's.
    pub id: u32,
    /// Its blueprint's name.
    pub kind: String,
    /// Each one's name and fields.
    pub components: Vec<(&'static str, String)>,
    /// The counted tags that are on it.
    pub tags: Vec<&'static str>,
    /// Each key and its value.
    pub blackboard: Vec<(String, String)>,
    /// Its behaviour tree from the top down.
    pub tree: Vec<Branch>,
    /// What it weighs by utility.
    pub options: Vec<Appeal>,
    /// Its eye, the way that this looks, and what it can see.
    pub sight: Option<(Vec3, Vec3, Senses)>,
    /// The corners of its way that are still ahead, nearest first.
    pub path: Vec<Vec3>,
    /// What can be changed while it runs.
    pub tunings: Vec<Tuning>,
}

/// A node of a tree at work.
#[derive(Clone, Debug)]
pub struct Branch {
    /// How many ancestors it has.
    pub depth: usize,
    /// Such as `Wait(2.0)`.
    pub name: String,
    /// How its last turn ended, if it has had one.
    pub status: Option<Status>,
}

/// An option, as last scored.
#[derive(Clone, Debug)]
pub struct Appeal {
    /// The action's.
    pub name: String,
    /// Without loyalty.
    pub score: f32,
    /// Whether the entity is acting on it.
    pub is_chosen: bool,
}

impl Dossier {
    pub(super) fn add_blackboard(&mut self, board: &impl Debug) {
        let text = fields(board);
        let keys = top_level_items(&text).filter_map(|field| field.split_once(": "));
        self.blackboard.extend(keys.map(|(key, value)| (key.trim().to_owned(), value.to_owned())));
    }

    pub(super) fn add_tree<A: Copy + Debug, C: Copy + Debug>(&mut self, tree: &Tree<A, C>, progress: &Progress) {
        let branch = |depth, status, name: &dyn Display| Branch { depth, name: name.to_string(), status };
        self.tree.extend(tree.outline(progress).map(|node| branch(node.depth, node.status, &node)));
    }

    pub(super) fn add_options<A, M, const N: usize>(&mut self, reasoner: &Reasoner<A, M, N>, choice: &Choice<N>)
    where
        A: Copy + Debug + PartialEq,
        M: Copy,
    {
        let chosen = reasoner.chosen(choice);
        let appeal = |(action, score)| Appeal { name: format!("{action:?}"), score, is_chosen: Some(action) == chosen };
        self.options.extend(reasoner.scores(choice).map(appeal));
    }
}

impl Game {
    /// The body with this id, if it still exists.
    pub fn inspect(&self, id: u32) -> Option<Dossier> {
        let (world, handle) = (&self.world, self.body_with_id(id)?);
        let kind = world.blueprint(handle)?.name.clone();
        let mut dossier = Dossier { id, kind, tunings: self.tunings_of(handle), ..Dossier::default() };
        macro_rules! list {
            (components: $($component:ident)*; tags: $($tag:ident)*) => {
                $(dossier.components.extend(world.get::<$component>(handle).map(|it| (stringify!($component), fields(&*it))));)*
                $(dossier.tags.extend(world.has::<Tag<$tag>>(handle).then_some(stringify!($tag)));)*
            };
        }
        list! {
            components: Body Health Intent Brain Suit PlayerId Senses Walker Swimmer Scout Leap Beam Slam Mortar Intake
                Phases Shark Crate Pickup Lure Bait Charge Drops Expires Loose Frame Hull;
            tags: Staggered Revealed Taken
        }

        if let Some(board) = world.get::<Blackboard>(handle) {
            dossier.add_blackboard(&*board);
        }
        let tree = world.get::<Brain>(handle).and_then(|brain| self.content.trees.get(&brain.tree));
        if let Some((mind, tree)) = world.get::<Mind>(handle).zip(tree) {
            mind.describe(tree, &mut dossier);
        }
        if let Some((instinct, progress)) = world.get::<Instinct>(handle).zip(world.get::<Progress>(handle)) {
            instinct.describe(&mut dossier);
            dossier.add_tree(&self.content.shark_tree, &progress);
        }
        let (body, frame) = (world.copied::<Body>(handle)?, world.copied::<Frame>(handle));
        let senses = world.copied::<Senses>(handle).filter(|_| world.has::<Health>(handle));
        dossier.sight = senses.zip(frame).map(|(senses, frame)| (body.eye(&frame), body.aim(), senses));
        if let Some((walk, goal)) = world.get::<Walk>(handle).zip(world.copied::<Intent>(handle).and_then(|it| it.goal))
        {
            dossier.path.extend(walk.corners().chain([goal]));
        }
        Some(dossier)
    }

    pub(super) fn body_with_id(&self, id: u32) -> Option<Handle> {
        self.sets.bodies.members().iter().copied().find(|handle| handle.id() == id)
    }
}

/// A value as `Debug` prints it, without the name and brackets around it all.
fn fields(value: &impl Debug) -> String {
    // A precision cuts `false` short too, so numbers lose their last three decimals afterwards.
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
