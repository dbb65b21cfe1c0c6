//! Wading: fish crowd a hunter who pushes into their school, so that searching one on foot costs time.

use crate::game::components::{Body, DiverState, Role, TickRange};
use crate::game::modes::context::ModeContext;

/// A hunter wades once their chest is this many metres inside a school, so that brushing one does not slow them.
const WADING_DEPTH: f32 = 0.5;
/// One spell of wading is kept for this many ticks after it ends, for commands that are still on their way.
const SPELL_MEMORY_TICKS: u32 = 15;

/// Starts and ends each hunter's wading, from this tick on and never in the past.
pub fn update(context: &mut ModeContext) {
    let ModeContext { tick, world, cover, content, .. } = context;
    for (body, state) in world.query::<(&Body, &mut DiverState)>().filter(|(_, state)| state.role == Role::Hunter) {
        let chest = body.chest(&content.diver.frame);
        if !cover.schools.iter().any(|school| school.is_within(-WADING_DEPTH, chest)) {
            state.wading.until = state.wading.until.min(*tick);
        } else if state.wading.until.saturating_add(SPELL_MEMORY_TICKS) < *tick {
            state.wading = TickRange { from: *tick, until: u32::MAX };
        }
    }
}
