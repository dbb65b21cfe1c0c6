//! Marking divers to everyone, for hiding too long or for not hiding at all.

use super::context::ModeContext;
use crate::engine::ecs::Handle;
use crate::game::components::{Body, DiverState, Exposure, Role};
use crate::game::messages::Event;

/// Marks whoever has stayed among fish for `seconds` without landing a hit, so that nobody wins by waiting.
pub fn mark_campers(context: &mut ModeContext, seconds: f32) {
    let ModeContext { world, events, cover, content, .. } = context;
    for (diver, body, state, exposure) in world.query::<(&Handle, &Body, &mut DiverState, &mut Exposure)>() {
        if events.iter().any(|event| matches!(event, Event::Hit { attacker, .. } if *attacker == diver.id())) {
            *exposure = Exposure::default();
        }
        exposure.update(cover.is_among_fish(body.chest(&content.diver.frame)), seconds);
        state.exposure_percent = exposure.percent();
    }
}

/// Marks each hider who has been out of the schools for `seconds`.
pub fn mark_hiders_in_the_open(context: &mut ModeContext, seconds: f32) {
    let ModeContext { world, cover, content, .. } = context;
    for (body, state, exposure) in world.query::<(&Body, &mut DiverState, &mut Exposure)>() {
        if state.role == Role::Hider {
            exposure.update(!cover.is_among_fish(body.chest(&content.diver.frame)), seconds);
            state.exposure_percent = exposure.percent();
        }
    }
}
