//! Numbers that can be changed while a match runs. Only the server reads them, so no client falls out of step.

use std::ops::RangeInclusive;

use super::health::Health;
use super::machines::{Beam, Leap, Mortar, Scout, Slam, Swimmer, Walker};
use super::shark::Shark;
use super::Game;
use crate::engine::ai::Senses;
use crate::engine::content::{Limit, Record};
use crate::engine::ecs::{Blueprint, BlueprintId, Handle, World};

/// One number of one entity.
#[derive(Clone, Debug)]
pub struct Tuning {
    /// Its component and field, such as `Walker.speed`.
    pub name: &'static str,
    /// As it is now.
    pub value: f32,
    /// As the blueprint has it.
    pub usual: f32,
    /// What a blueprint could say.
    pub limits: RangeInclusive<f32>,
}

/// The changes so far. They last as long as the match.
#[derive(Default)]
pub(super) struct Tunings(Vec<(BlueprintId, &'static Knob, f32)>);

struct Knob {
    name: &'static str,
    field: &'static str,
    limits: &'static [Limit],
    usual: fn(&Blueprint) -> Option<f32>,
    get: fn(&World, Handle) -> Option<f32>,
    set: fn(&mut World, Handle, f32),
}

macro_rules! knobs {
    ($($component:ident: $($field:ident)+;)*) => {
        &[$($(Knob {
            name: concat!(stringify!($component), ".", stringify!($field)),
            field: stringify!($field),
            limits: $component::LIMITS,
            usual: |blueprint| Some(blueprint.get::<$component>()?.$field),
            get: |world, handle| Some(world.get::<$component>(handle)?.$field),
            set: |world, handle, value| world.fetch::<&mut $component>(handle).into_iter().for_each(|it| it.$field = value),
        }),+),*]
    };
}

const KNOBS: &[Knob] = knobs! {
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

impl Knob {
    fn limits(&self) -> Option<RangeInclusive<f32>> {
        let (_, limits) = self.limits.iter().find(|(field, _)| *field == self.field)?;
        Some(*limits.start() as f32..=*limits.end() as f32)
    }
}

impl Game {
    /// Sets the number called `name`, within its limits, for all bodies like the one with this id, now and to come.
    pub fn tune(&mut self, id: u32, name: &str, value: f32) -> Option<()> {
        let kind = self.world.blueprint(self.body_with_id(id)?)?.id;
        let knob = KNOBS.iter().find(|knob| knob.name == name)?;
        let (least, most) = knob.limits()?.into_inner();
        self.tunings.0.retain(|&(earlier, other, _)| (earlier, other.name) != (kind, name));
        self.tunings.0.push((kind, knob, value.max(least).min(most)));
        self.tunings.apply(&mut self.world, self.sets.bodies.members());
        Some(())
    }

    pub(super) fn tunings_of(&self, handle: Handle) -> Vec<Tuning> {
        let tuning = |knob: &Knob| {
            let (value, usual) = ((knob.get)(&self.world, handle)?, (knob.usual)(&*self.world.blueprint(handle)?)?);
            Some(Tuning { name: knob.name, value, usual, limits: knob.limits()? })
        };
        KNOBS.iter().filter_map(tuning).collect()
    }
}

impl Tunings {
    pub fn apply(&self, world: &mut World, bodies: &[Handle]) {
        for &(kind, knob, value) in &self.0 {
            for &body in bodies {
                if world.blueprint(body).is_some_and(|blueprint| blueprint.id == kind) {
                    (knob.set)(world, body, value);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_knob_has_limits() {
        super::KNOBS.iter().for_each(|knob| assert!(knob.limits().is_some(), "{}", knob.name));
    }
}
