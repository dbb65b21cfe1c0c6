//! Mutators, which change the rules of one match. [`Content::mutated`] gives the content with some switched on, and the
//! server, prediction, the bots and the view all read that in place of the plain one.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use nanoserde::DeRon;

use super::modes::{ModeKind, SchoolRules};
use super::modifiers::{ModifierOp, StatModifier};
use super::references::{require, ANIMAL_COMPONENTS};
use crate::engine::content::{Assets, ContentError, FieldLimit, FromRon, RonNode};
use crate::engine::ecs::Blueprints;
use crate::game::components::DiverRules;
use crate::game::player_name;

/// The most mutators that one match may have.
pub const MAX_ACTIVE_MUTATORS: usize = 8;
/// The most mutators that the content may have.
const MAX_MUTATORS: usize = 64;
/// The most animals that one mutator may add.
const MAX_ANIMALS: usize = 8;

/// The ranges of the factors, for one mutator and for all of a match's together.
const GRAVITY_RANGE: RangeInclusive<f32> = 0.2..=3.0;
const SIGHT_RANGE: RangeInclusive<f32> = 0.25..=1.0;

/// The contents of `mutators/NAME.ron`, but for its `icon` and `water`, which only the view reads.
#[derive(Clone, Debug)]
pub struct Mutator {
    /// The file's name without its extension, which is also the key of the mutator's strings.
    pub name: String,
    /// The kinds of mode in which it may be switched on.
    modes: Vec<ModeKind>,
    modifiers: Vec<StatModifier>,
    /// Multiplies the gravity on divers.
    gravity: f32,
    /// Multiplies how far machines, bots and rivals see.
    sight: f32,
    /// The slots of the weapons that kill with one hit.
    pub(super) lethal_slots: Vec<u8>,
    /// How long a thrown lure takes to come back.
    pub lure_seconds: Option<f32>,
    pub schools: SchoolRules,
    /// The blueprint of each animal that is added to the level.
    pub animals: Vec<String>,
}

#[derive(DeRon)]
struct AnimalGroup {
    blueprint: String,
    count: u8,
}

impl FromRon for AnimalGroup {
    const LIMITS: &'static [FieldLimit] = &[("count", 1.0..=MAX_ANIMALS as f64)];
}

impl Mutator {
    pub(super) fn read_all(
        assets: &Assets,
        diver: &DiverRules,
        blueprints: &Blueprints,
    ) -> Result<BTreeMap<String, Self>, ContentError> {
        let files = assets.nodes("mutators")?;
        if let Some(file) = files.values().nth(MAX_MUTATORS) {
            return Err(file.error(format!("there may be {MAX_MUTATORS} mutators at most")));
        }
        let read = |(name, file): (String, _)| Ok((name.clone(), Self::read(name, &file, assets, diver, blueprints)?));
        files.into_iter().map(read).collect()
    }

    fn read(
        name: String,
        file: &RonNode,
        assets: &Assets,
        diver: &DiverRules,
        blueprints: &Blueprints,
    ) -> Result<Self, ContentError> {
        file.allow_fields(&[
            "modes",
            "plus",
            "times",
            "perks",
            "gravity",
            "sight",
            "lethal",
            "lure_seconds",
            "schools",
            "animals",
            "water",
            "icon",
        ])?;
        if name.len() > player_name::MAX_BYTES {
            return Err(file.error(format!("a mutator's name may have {} bytes at most", player_name::MAX_BYTES)));
        }
        let lethal_slots = read_lethal_slots(file, assets, diver)?;
        // Under a mod whose diver lacks the weapons, the mutator would not be what its name says.
        let lacks_weapons = lethal_slots.len() < list(file, "lethal")?.len();
        let modes = read_modes(file)?;
        Ok(Self {
            name,
            modes: if lacks_weapons { Vec::new() } else { modes },
            modifiers: StatModifier::read_all(file, assets, diver)?,
            gravity: read_number(file, "gravity", GRAVITY_RANGE)?.unwrap_or(1.0),
            sight: read_number(file, "sight", SIGHT_RANGE)?.unwrap_or(1.0),
            lethal_slots,
            lure_seconds: read_number(file, "lure_seconds", 1.0..=3_600.0)?,
            schools: file.field("schools").map(RonNode::read).transpose()?.unwrap_or_default(),
            animals: read_animals(file, blueprints)?,
        })
    }

    pub fn suits(&self, mode: ModeKind) -> bool {
        self.modes.contains(&mode)
    }

    /// `diver` as `mutators` change it. As with upgrades, every addition comes before any multiplication.
    pub(super) fn apply_all(mutators: &[Self], mut diver: DiverRules) -> DiverRules {
        for operation in [ModifierOp::Add, ModifierOp::Multiply] {
            let modifiers = mutators.iter().flat_map(|mutator| &mutator.modifiers);
            modifiers.filter(|it| it.operation == operation).for_each(|modifier| modifier.apply(&mut diver));
        }
        let product = |factor: fn(&Self) -> f32, range: RangeInclusive<f32>| {
            mutators.iter().map(factor).product::<f32>().clamp(*range.start(), *range.end())
        };
        diver.frame.gravity *= product(|mutator| mutator.gravity, GRAVITY_RANGE);
        diver.sight *= product(|mutator| mutator.sight, SIGHT_RANGE);
        diver
    }
}

/// The items of an optional list.
fn list<'a>(file: &'a RonNode, field: &str) -> Result<&'a [RonNode], ContentError> {
    file.field(field).map_or(Ok(&[]), RonNode::list)
}

fn read_number(file: &RonNode, field: &str, range: RangeInclusive<f32>) -> Result<Option<f32>, ContentError> {
    let Some(node) = file.field(field) else { return Ok(None) };
    match node.read::<f32>()? {
        number if range.contains(&number) => Ok(Some(number)),
        number => {
            Err(node.error(format!("`{field}` is {number}, but must be from {} to {}", range.start(), range.end())))
        }
    }
}

fn read_modes(file: &RonNode) -> Result<Vec<ModeKind>, ContentError> {
    let name_of = |kind: ModeKind| kind.properties().name;
    let read = |link: &RonNode| {
        let name: String = link.read()?;
        let kind = ModeKind::ALL.into_iter().find(|&kind| name_of(kind) == name);
        kind.ok_or_else(|| link.unknown_name_error("kind of mode", &name, ModeKind::ALL.map(name_of)))
    };
    file.field("modes").map_or(Ok(ModeKind::ALL.into()), |modes| modes.list()?.iter().map(read).collect())
}

fn read_lethal_slots(file: &RonNode, assets: &Assets, diver: &DiverRules) -> Result<Vec<u8>, ContentError> {
    let mut slots = Vec::new();
    for link in list(file, "lethal")? {
        let name: String = link.read()?;
        if !assets.names("weapons").any(|known| known == name) {
            return Err(link.unknown_name_error("weapon", &name, assets.names("weapons")));
        }
        slots
            .extend((0..).zip(&diver.weapons).filter(|(_, weapon)| weapon.name == name).map(|(slot, _): (u8, _)| slot));
    }
    Ok(slots)
}

fn read_animals(file: &RonNode, blueprints: &Blueprints) -> Result<Vec<String>, ContentError> {
    let mut animals = Vec::new();
    for group in list(file, "animals")? {
        let AnimalGroup { blueprint, count } = group.read()?;
        require(blueprints, group.field_or_self("blueprint"), &ANIMAL_COMPONENTS)?;
        animals.extend(std::iter::repeat_n(blueprint, count.into()));
        if animals.len() > MAX_ANIMALS {
            return Err(group.error(format!("a mutator may add {MAX_ANIMALS} animals at most")));
        }
    }
    Ok(animals)
}
