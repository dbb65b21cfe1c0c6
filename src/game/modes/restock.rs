//! Giving divers their lures and pulses back over time.

use crate::game::components::DiverState;
use crate::game::ticks;

/// Gives a diver who has fewer than `most` lures another every `seconds`.
pub fn restock_lures(state: &mut DiverState, tick: u32, most: u8, seconds: f32) {
    if state.lures >= most {
        state.restock_tick = 0;
    } else if state.restock_tick == 0 {
        state.restock_tick = tick + ticks(seconds);
    } else if tick >= state.restock_tick {
        (state.lures, state.restock_tick) = (state.lures + 1, 0);
    }
}
