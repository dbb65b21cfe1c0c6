//! Stat modifiers: the numbers that an upgrade or a mutator can change, by the names that they have in content files.

use std::ops::RangeInclusive;

use crate::engine::content::{Assets, ContentError, FromRon, RonNode};
use crate::game::components::{Diver, DiverRules, Perks, Weapon};

/// The amounts that an upgrade may add and multiply by. The result is then clamped to the stat's own range.
const ADDEND_RANGE: RangeInclusive<f32> = -10_000.0..=10_000.0;
const FACTOR_RANGE: RangeInclusive<f32> = 0.0..=100.0;

/// A record whose numbers can be changed by name.
trait ModifiableStats: FromRon {
    const NAMES: &'static [&'static str];

    fn set(&mut self, name: &str, change: impl Fn(f32) -> f32);

    fn apply_modifier(&mut self, StatModifier { stat, operation, amount, .. }: &StatModifier) {
        let Some((_, range)) = Self::LIMITS.iter().find(|(name, _)| name == stat) else { return };
        let changed = |old: f32| if *operation == ModifierOp::Add { old + amount } else { old * amount };
        self.set(stat, |old| changed(old).clamp(*range.start() as f32, *range.end() as f32));
    }
}

macro_rules! modifiable_stats {
    ($record:ty: $($real:ident),*; $($whole:ident),*) => {
        impl ModifiableStats for $record {
            const NAMES: &'static [&'static str] = &[$(stringify!($real),)* $(stringify!($whole),)*];

            fn set(&mut self, name: &str, change: impl Fn(f32) -> f32) {
                match name {
                    $(stringify!($real) => self.$real = change(self.$real),)*
                    $(stringify!($whole) => self.$whole = change(self.$whole.into()).round() as _,)*
                    _ => {}
                }
            }
        }
    };
}

// The jump cannot be modified: navigation grids are baked for one jump height, and machines must reach wherever a diver
// can.
modifiable_stats!(Diver: run_speed, creep_speed, acceleration, swim_acceleration, boost_speed, boost_seconds, recharge_seconds,
    switch_seconds, throw_speed, run_noise, run_scare, reveal_seconds, ambush, rival_ambush; boosts, lures);

modifiable_stats!(Weapon: damage, shots_per_second, reload_seconds, range, spread, bloom, max_bloom, bloom_recovery, zoom, breach,
    noise, scare; magazine, reserve, rays, pierces);

modifiable_stats!(Perks: mending, grooming, linger, shelter, cover_damage, sense, escort, stampede, stampede_reach, sting, chum, backwash, boost_reload, leech,
    volatile;);

/// How a modifier changes a stat. All additions are applied before all multiplications, so the order of picking makes
/// no difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModifierOp {
    Add,
    Multiply,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ModifierTarget {
    Diver,
    Perks,
    /// The weapon in this slot.
    Weapon(usize),
}

/// One upgrade's change to one stat.
#[derive(Clone, Copy, Debug)]
pub struct StatModifier {
    pub operation: ModifierOp,
    target: ModifierTarget,
    stat: &'static str,
    amount: f32,
}

impl StatModifier {
    /// Reads the modifiers in an upgrade's file. Those for a weapon that the diver does not carry are validated and
    /// then left out.
    pub fn read_all(file: &RonNode, assets: &Assets, diver: &DiverRules) -> Result<Vec<Self>, ContentError> {
        let mut modifiers = Vec::new();
        if let Some(perks) = file.field("perks") {
            perks.read::<Perks>()?;
            read_modifiers(perks, Perks::NAMES, ModifierOp::Add, &[ModifierTarget::Perks], &mut modifiers)?;
        }
        for (field, operation) in [("plus", ModifierOp::Add), ("times", ModifierOp::Multiply)] {
            for (target, stats) in file.field(field).map_or(Ok(&[][..]), RonNode::fields)? {
                let slots = 0..diver.weapons.len();
                let (names, targets): (_, Vec<_>) = match target.as_str() {
                    "diver" => (Diver::NAMES, vec![ModifierTarget::Diver]),
                    "weapons" => {
                        (Weapon::NAMES, slots.take(diver.slots().into()).map(ModifierTarget::Weapon).collect())
                    }
                    name if assets.names("weapons").any(|known| known == name) => (
                        Weapon::NAMES,
                        slots.filter(|&slot| diver.weapons[slot].name == name).map(ModifierTarget::Weapon).collect(),
                    ),
                    _ => return Err(stats.error(format!("`{target}` is not `diver`, `weapons` or a weapon's name"))),
                };
                read_modifiers(stats, names, operation, &targets, &mut modifiers)?;
            }
        }
        Ok(modifiers)
    }

    pub fn apply(&self, rules: &mut DiverRules) {
        match self.target {
            ModifierTarget::Diver => rules.abilities.apply_modifier(self),
            ModifierTarget::Perks => rules.perks.apply_modifier(self),
            ModifierTarget::Weapon(slot) => rules.weapons[slot].apply_modifier(self),
        }
    }

    pub fn needs_shark(&self) -> bool {
        (self.target, self.stat) == (ModifierTarget::Perks, "chum")
    }
}

fn read_modifiers(
    stats: &RonNode,
    names: &[&'static str],
    operation: ModifierOp,
    targets: &[ModifierTarget],
    modifiers: &mut Vec<StatModifier>,
) -> Result<(), ContentError> {
    for (name, node) in stats.fields()? {
        let unknown = || {
            node.error(format!("a mutator or an upgrade cannot change `{name}`; the choices are: {}", names.join(", ")))
        };
        let stat = *names.iter().find(|known| *known == name).ok_or_else(unknown)?;
        let (amount, range) =
            (node.read::<f32>()?, if operation == ModifierOp::Add { ADDEND_RANGE } else { FACTOR_RANGE });
        if !range.contains(&amount) {
            return Err(node.error(format!(
                "`{name}` is {amount}, but must be from {} to {}",
                range.start(),
                range.end()
            )));
        }
        modifiers.extend(targets.iter().map(|&target| StatModifier { operation, target, stat, amount }));
    }
    Ok(())
}
