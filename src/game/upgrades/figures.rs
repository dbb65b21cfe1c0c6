//! The figures that an upgrade can change, by the names that they have in the files.

use std::ops::RangeInclusive;

use super::Perks;
use crate::engine::content::{Assets, Fault, Node, Record};
use crate::game::diver::{Diver, DiverRules};
use crate::game::weapons::Weapon;

/// What an upgrade may add, and multiply by. The result is then held to the figure's own range.
const TERMS: RangeInclusive<f32> = -10_000.0..=10_000.0;
const FACTORS: RangeInclusive<f32> = 0.0..=100.0;

/// A record whose numbers can be changed by name.
trait Figures: Record {
    const NAMES: &'static [&'static str];

    fn set(&mut self, name: &str, change: impl Fn(f32) -> f32);

    fn change(&mut self, Change { figure, operation, amount, .. }: &Change) {
        let Some((_, range)) = Self::LIMITS.iter().find(|(name, _)| name == figure) else { return };
        let changed = |old: f32| if *operation == Operation::Plus { old + amount } else { old * amount };
        self.set(figure, |old| changed(old).clamp(*range.start() as f32, *range.end() as f32));
    }
}

macro_rules! figures {
    ($record:ty: $($real:ident),*; $($whole:ident),*) => {
        impl Figures for $record {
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

// Not the jump: levels are charted for one height of it, and machines must reach wherever a diver can.
figures!(Diver: run_speed, creep_speed, acceleration, swim_acceleration, boost_speed, boost_seconds, recharge_seconds,
    switch_seconds, throw_speed, run_noise, run_scare, reveal_seconds, ambush; boosts, lures);
figures!(Weapon: damage, shots_per_second, reload_seconds, range, spread, bloom, max_bloom, bloom_recovery, zoom, breach,
    noise, scare; magazine, reserve, rays, pierces);
figures!(Perks: mending, shelter, cover_damage, sense, escort, stampede, sting, chum, backwash, boost_reload, leech,
    volatile;);

/// Sums come before products, so that the order of picking makes no difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Plus,
    Times,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Owner {
    Diver,
    Perks,
    /// The one in this slot.
    Weapon(usize),
}

/// One thing that an upgrade does to one figure.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    pub operation: Operation,
    owner: Owner,
    figure: &'static str,
    amount: f32,
}

impl Change {
    /// Those of an upgrade's file. Any to a weapon that the diver does not carry are checked, and left out.
    pub fn read_all(file: &Node, assets: &Assets, diver: &DiverRules) -> Result<Vec<Self>, Fault> {
        let mut changes = Vec::new();
        if let Some(perks) = file.field("perks") {
            perks.read::<Perks>()?;
            read_figures(perks, Perks::NAMES, Operation::Plus, &[Owner::Perks], &mut changes)?;
        }
        for (field, operation) in [("plus", Operation::Plus), ("times", Operation::Times)] {
            for (owner, figures) in file.field(field).map_or(Ok(&[][..]), Node::fields)? {
                let slots = 0..diver.weapons.len();
                let (names, owners): (_, Vec<_>) = match owner.as_str() {
                    "diver" => (Diver::NAMES, vec![Owner::Diver]),
                    "weapons" => (Weapon::NAMES, slots.take(diver.slots().into()).map(Owner::Weapon).collect()),
                    name if assets.names("weapons").any(|known| known == name) => (
                        Weapon::NAMES,
                        slots.filter(|&slot| diver.weapons[slot].name == name).map(Owner::Weapon).collect(),
                    ),
                    _ => return Err(figures.fault(format!("`{owner}` is not `diver`, `weapons` or a weapon's name"))),
                };
                read_figures(figures, names, operation, &owners, &mut changes)?;
            }
        }
        Ok(changes)
    }

    pub fn apply(&self, rules: &mut DiverRules) {
        match self.owner {
            Owner::Diver => rules.abilities.change(self),
            Owner::Perks => rules.perks.change(self),
            Owner::Weapon(slot) => rules.weapons[slot].change(self),
        }
    }

    pub fn needs_shark(&self) -> bool {
        (self.owner, self.figure) == (Owner::Perks, "chum")
    }
}

fn read_figures(
    figures: &Node,
    names: &[&'static str],
    operation: Operation,
    owners: &[Owner],
    changes: &mut Vec<Change>,
) -> Result<(), Fault> {
    for (name, node) in figures.fields()? {
        let unknown =
            || node.fault(format!("an upgrade cannot change `{name}`; the choices are: {}", names.join(", ")));
        let figure = *names.iter().find(|known| *known == name).ok_or_else(unknown)?;
        let (amount, range) = (node.read::<f32>()?, if operation == Operation::Plus { TERMS } else { FACTORS });
        if !range.contains(&amount) {
            return Err(node.fault(format!(
                "`{name}` is {amount}, but must be from {} to {}",
                range.start(),
                range.end()
            )));
        }
        changes.extend(owners.iter().map(|&owner| Change { operation, owner, figure, amount }));
    }
    Ok(())
}
