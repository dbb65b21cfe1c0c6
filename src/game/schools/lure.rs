//! The lure: thrown, it lands, and the nearest school balls around it.

use nanoserde::DeRon;

use super::{School, Swim};
use crate::engine::content::{Limit, Record};
use crate::engine::ecs::Handle;
use crate::game::body::Body;
use crate::game::{Game, TICK_SECONDS};

/// A lure in flight. On landing it loses this component and wakes its blueprint's `landed` group.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Lure {}

impl Record for Lure {}

/// The diver who threw a lure.
#[derive(Clone, Copy, Debug)]
pub struct Thrower(pub Handle);

/// Draws the nearest school that is free to come.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Bait {
    /// How long it holds the school, counted from when the ball has formed.
    pub seconds: f32,
}

impl Record for Bait {
    const LIMITS: &'static [Limit] = &[("seconds", 0.0..=600.0)];
}

/// Lands lures, matches schools to new baits, and frees those whose bait is spent.
pub fn work_lures(game: &mut Game) {
    for &lure in game.sets.lures.members() {
        if game.world.copied::<Body>(lure).is_some_and(|body| body.grounded) {
            game.changes.remove::<Lure>(lure);
            game.changes.wake(lure, "landed");
        }
    }
    for &bait in game.sets.baits.entered() {
        if let Some(swim) = nearest_free_school(game, bait).and_then(|school| game.world.fetch::<&mut Swim>(school)) {
            swim.bait = Some(bait);
        }
    }
    for &school in game.sets.schools.members() {
        let Some(swim) = game.world.fetch::<&mut Swim>(school) else { continue };
        swim.bait.take_if(|bait| game.sets.baits.left().contains(bait));
        let Some(handle) = swim.bait.filter(|_| swim.ball >= 1.0) else { continue };
        let Some(bait) = game.world.fetch::<&mut Bait>(handle) else { continue };
        bait.seconds -= TICK_SECONDS;
        if bait.seconds <= 0.0 {
            game.changes.despawn(handle);
        }
    }
}

fn nearest_free_school(game: &Game, bait: Handle) -> Option<Handle> {
    let place = game.world.copied::<Body>(bait)?.position;
    let distances = game.sets.schools.members().iter().filter_map(|&handle| {
        let (school, swim) = (game.world.get::<School>(handle)?, game.world.get::<Swim>(handle)?);
        (school.rush_speed.is_some() && swim.bait.is_none()).then_some((swim.distance(place), handle))
    });
    distances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, handle)| handle)
}
