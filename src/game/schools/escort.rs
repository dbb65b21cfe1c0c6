//! The `escort` perk: a nearby school follows the diver who has it.

use glam::{Vec3, Vec3Swizzles};

use super::{School, SchoolState};
use crate::engine::ecs::Handle;
use crate::engine::geometry::horizontal;
use crate::game::body::Body;
use crate::game::level::Level;
use crate::game::Game;

/// A diver whom a school follows.
#[derive(Clone, Copy)]
pub struct EscortTarget {
    feet: Vec3,
    /// The school's top speed, in m/s: it keeps up with a creep, and not with a run.
    max_speed: f32,
}

/// The first diver with the perk whom `school` should follow. Only the nearest floor-level school follows each diver.
pub fn escort_target(game: &Game, school: Handle) -> Option<EscortTarget> {
    game.sets.divers.members().iter().filter(|&&diver| game.perks(diver).escort > 0.0).find_map(|&diver| {
        let (rules, feet) = (game.diver_stats(diver)?, game.world.copied::<Body>(diver)?.position);
        let gaps = game.sets.schools.members().iter().filter_map(|&handle| {
            let (kind, state) = (game.world.get::<School>(handle)?, game.world.get::<SchoolState>(handle)?);
            let gap = state.distance(feet) - kind.radius;
            (kind.hugs_floor() && kind.speed > 0.0 && gap < rules.perks.escort).then_some((gap, handle))
        });
        let (_, nearest) = gaps.min_by(|a, b| a.0.total_cmp(&b.0))?;
        (nearest == school).then_some(EscortTarget { feet, max_speed: rules.abilities.creep_speed * 1.3 })
    })
}

impl SchoolState {
    /// Steers the leader over the diver. The school does not form a ball, so the diver can still see out.
    pub(super) fn escort(&mut self, EscortTarget { feet, max_speed }: EscortTarget, school: &School, level: &Level) {
        let speed = (horizontal(feet - self.spine[0]).length() * 2.0 - 0.5).clamp(0.0, max_speed);
        self.steer(feet, speed, 4.0, level.on_floor(self.spine[0].xz()).y + school.altitude, level);
        self.recover();
    }
}
