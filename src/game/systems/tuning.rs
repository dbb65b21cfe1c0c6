//! Live tuning: numbers that the inspector can change while a match runs. Only the server reads them, so prediction is
//! unaffected.

use std::ops::RangeInclusive;

use crate::engine::ai::Senses;
use crate::engine::content::{FieldLimit, FromRon};
use crate::engine::ecs::{Blueprint, BlueprintId, Handle, World};
use crate::game::components::{Beam, Health, Leap, Mortar, Scout, Shark, Slam, Swimmer, Walker};

/// One tunable number of one entity.
#[derive(Clone, Debug)]
pub struct Tunable {
    /// The component and field, such as `Walker.speed`.
    pub name: &'static str,
    /// The current value.
    pub value: f32,
    /// The value in the entity's blueprint.
    pub default: f32,
    /// The range that a blueprint may give.
    pub limits: RangeInclusive<f32>,
}

/// The values that have been tuned so far, by blueprint. They last as long as the match.
#[derive(Default)]
pub struct TuningOverrides(Vec<(BlueprintId, &'static TunableField, f32)>);

impl TuningOverrides {
    pub fn apply(&self, world: &mut World, bodies: &[Handle]) {
        for &(kind, tunable, value) in &self.0 {
            for &body in bodies {
                if world.blueprint(body).is_some_and(|blueprint| blueprint.id == kind) {
                    (tunable.set)(world, body, value);
                }
            }
        }
    }
}

struct TunableField {
    name: &'static str,
    field: &'static str,
    limits: &'static [FieldLimit],
    default: fn(&Blueprint) -> Option<f32>,
    get: fn(&World, Handle) -> Option<f32>,
    set: fn(&mut World, Handle, f32),
}

impl TunableField {
    fn limits(&self) -> Option<RangeInclusive<f32>> {
        let (_, limits) = self.limits.iter().find(|(field, _)| *field == self.field)?;
        Some(*limits.start() as f32..=*limits.end() as f32)
    }
}

macro_rules! tunable_fields {
    ($($component:ident: $($field:ident)+;)*) => {
        &[$($(TunableField {
            name: concat!(stringify!($component), ".", stringify!($field)),
            field: stringify!($field),
            limits: $component::LIMITS,
            default: |blueprint| Some(blueprint.get::<$component>()?.$field),
            get: |world, handle| Some(world.get::<$component>(handle)?.$field),
            set: |world, handle, value| {
                if let Some(component) = world.query_one::<&mut $component>(handle) {
                    component.$field = value;
                }
            },
        }),+),*]
    };
}

const TUNABLE_FIELDS: &[TunableField] = tunable_fields! {
    Walker: speed acceleration turn_rate keep_distance;
    Swimmer: speed acceleration turn_rate altitude;
    Senses: sight_range field_of_view notice_seconds forget_seconds hearing;
    Scout: keep_distance call_reach;
    Leap: windup_seconds range damage;
    Beam: windup_seconds range damage;
    Slam: windup_seconds damage;
    Mortar: windup_seconds range;
    Shark: hunger_seconds smell lunge_speed damage;
    Health: stagger_at stagger_seconds;
};

impl TuningOverrides {
    /// Overrides the number called `name`, clamped to its limits, for one blueprint. [`Self::apply`] makes it take effect.
    pub fn set(&mut self, kind: BlueprintId, name: &str, value: f32) -> Option<()> {
        let tunable = TUNABLE_FIELDS.iter().find(|tunable| tunable.name == name)?;
        let (least, most) = tunable.limits()?.into_inner();
        self.0.retain(|&(earlier, other, _)| (earlier, other.name) != (kind, name));
        self.0.push((kind, tunable, value.max(least).min(most)));
        Some(())
    }
}

/// The numbers of one entity that can be tuned.
pub fn tunables_of(world: &World, handle: Handle) -> Vec<Tunable> {
    let describe = |tunable: &TunableField| {
        let (value, default) = ((tunable.get)(world, handle)?, (tunable.default)(&*world.blueprint(handle)?)?);
        Some(Tunable { name: tunable.name, value, default, limits: tunable.limits()? })
    };
    TUNABLE_FIELDS.iter().filter_map(describe).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_tunable_field_has_limits() {
        super::TUNABLE_FIELDS.iter().for_each(|tunable| assert!(tunable.limits().is_some(), "{}", tunable.name));
    }
}
