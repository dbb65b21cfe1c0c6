//! Lures: a thrown lure lands and becomes bait, and the nearest school forms a bait ball round it.

use nanoserde::DeRon;

use super::{School, SchoolState};
use crate::engine::content::{FieldLimit, FromRon};
use crate::engine::ecs::Handle;
use crate::game::body::Body;
use crate::game::{Game, TICK_SECONDS};

/// The `Lure` component: marks a lure in flight. Landing removes it, and wakes the blueprint's `landed` group.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Lure {}

impl FromRon for Lure {}

/// The diver who threw a lure.
#[derive(Clone, Copy, Debug)]
pub struct Thrower(pub Handle);

/// The `Bait` component: a landed lure, which attracts the nearest school that is free.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Bait {
    /// How long the bait holds the school, counted from when the ball has formed.
    pub seconds: f32,
}

impl FromRon for Bait {
    const LIMITS: &'static [FieldLimit] = &[("seconds", 0.0..=600.0)];
}

/// Turns landed lures into bait, assigns a school to each new bait, and releases schools whose bait has run out.
pub fn update_lures(game: &mut Game) {
    for &lure in game.sets.lures.members() {
        if game.world.copied::<Body>(lure).is_some_and(|body| body.grounded) {
            game.changes.remove::<Lure>(lure);
            game.changes.activate(lure, "landed");
        }
    }
    for &bait in game.sets.baits.entered() {
        if let Some(state) =
            nearest_free_school(game, bait).and_then(|school| game.world.query_one::<&mut SchoolState>(school))
        {
            state.bait = Some(bait);
        }
    }
    for &school in game.sets.schools.members() {
        let Some(state) = game.world.query_one::<&mut SchoolState>(school) else { continue };
        state.bait.take_if(|bait| game.sets.baits.left().contains(bait));
        let Some(handle) = state.bait.filter(|_| state.ball >= 1.0) else { continue };
        let Some(bait) = game.world.query_one::<&mut Bait>(handle) else { continue };
        bait.seconds -= TICK_SECONDS;
        if bait.seconds <= 0.0 {
            game.changes.despawn(handle);
        }
    }
}

fn nearest_free_school(game: &Game, bait: Handle) -> Option<Handle> {
    let place = game.world.copied::<Body>(bait)?.position;
    let distances = game.sets.schools.members().iter().filter_map(|&handle| {
        let (school, state) = (game.world.get::<School>(handle)?, game.world.get::<SchoolState>(handle)?);
        (school.rush_speed.is_some() && state.bait.is_none()).then_some((state.distance(place), handle))
    });
    distances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, handle)| handle)
}
