//! Bodies that nothing steers: wrecks, dropped pickups and thrown lures.

use crate::engine::ecs::World;
use crate::game::components::{Body, Frame, Loose};
use crate::game::level::Level;
use crate::game::TICK_SECONDS;

/// The fraction of its speed that a loose body on the ground loses each second.
const LOOSE_FRICTION: f32 = 9.0;

/// Lets each loose body sink and come to rest.
pub fn settle(level: &Level, world: &mut World) {
    for (body, frame, _) in world.query::<(&mut Body, &Frame, &Loose)>() {
        if body.grounded {
            body.velocity *= 1.0 - LOOSE_FRICTION * TICK_SECONDS;
        }
        body.move_and_slide(frame, level);
    }
}
