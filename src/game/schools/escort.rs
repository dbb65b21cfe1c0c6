//! A school that keeps company with a diver who has the perk for it.

use glam::{Vec3, Vec3Swizzles};

use super::{School, Swim};
use crate::engine::ecs::Handle;
use crate::engine::geometry::level;
use crate::game::body::Body;
use crate::game::level::Level;
use crate::game::Game;

/// A diver whom a school follows.
#[derive(Clone, Copy)]
pub struct Companion {
    feet: Vec3,
    /// The school's top speed, in m/s: it keeps up with a creep, and not with a run.
    pace: f32,
}

/// The first diver whom this school is near enough to follow. Only the nearest low school follows each.
pub fn companion(game: &Game, school: Handle) -> Option<Companion> {
    game.sets.divers.members().iter().filter(|&&diver| game.perks(diver).escort > 0.0).find_map(|&diver| {
        let (rules, feet) = (game.outfit(diver)?, game.world.copied::<Body>(diver)?.position);
        let gaps = game.sets.schools.members().iter().filter_map(|&handle| {
            let (kind, swim) = (game.world.get::<School>(handle)?, game.world.get::<Swim>(handle)?);
            let gap = swim.distance(feet) - kind.radius;
            (kind.hugs_floor() && kind.speed > 0.0 && gap < rules.perks.escort).then_some((gap, handle))
        });
        let (_, nearest) = gaps.min_by(|a, b| a.0.total_cmp(&b.0))?;
        (nearest == school).then_some(Companion { feet, pace: rules.abilities.creep_speed * 1.3 })
    })
}

impl Swim {
    /// Keeps its head over the diver. It does not ball, so they can still see out.
    pub(super) fn accompany(&mut self, Companion { feet, pace }: Companion, school: &School, surroundings: &Level) {
        let speed = (level(feet - self.spine[0]).length() * 2.0 - 0.5).clamp(0.0, pace);
        self.steer(feet, speed, 4.0, surroundings.on_floor(self.spine[0].xz()).y + school.altitude, surroundings);
        self.recover();
    }
}
