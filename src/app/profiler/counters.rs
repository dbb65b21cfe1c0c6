//! The numbers that go with each frame, under the names that a trace shows. What cannot be measured is left out.

use crate::app::context::Context;
use crate::app::flow::Flow;
use crate::app::platform::{self, Vitals};
use crate::engine::profile::heap;

pub(super) const FISH: &str = "fish";
pub(super) const ENTITIES: &str = "entities";
/// In one frame.
pub const DRAW_CALLS: &str = "draw calls";
/// In one frame.
pub const TRIANGLES: &str = "triangles";
pub(super) const ALLOCATIONS: &str = "allocations";
pub(super) const HEAP: &str = "heap MB";
pub(super) const RESIDENT: &str = "resident MB";
/// As Android numbers it.
pub const THERMAL_STATUS: &str = "thermal status";
/// The charge that is left.
pub const BATTERY: &str = "battery %";
pub(super) const BATTERY_HEAT: &str = "battery °C";
pub(super) const CHARGING: &str = "charging";
/// Of the display.
pub const REFRESH_RATE: &str = "refresh Hz";
pub(super) const ROUND_TRIP: &str = "round trip ms";
pub(super) const LOSS: &str = "loss %";
pub(super) const BYTES_IN: &str = "bytes in";
pub(super) const BYTES_OUT: &str = "bytes out";
pub(super) const CORRECTIONS: &str = "corrections";
/// Each GPU pass has a counter, in milliseconds, whose name begins so.
pub const GPU: &str = "gpu ";

/// The system is asked this often, in seconds.
const VITALS_PERIOD: f32 = 1.0;

/// What reading the counters has to remember.
#[derive(Default)]
pub(super) struct Gauges {
    seconds_left: f32,
    vitals: Vitals,
    resident_bytes: Option<u64>,
    /// Allocations, bytes in and out, and corrections, as of the frame before.
    totals: [Option<u64>; 4],
}

impl Gauges {
    /// Those of the frame that has just ended.
    pub fn read(&mut self, flow: &Flow, context: &mut Context) -> Vec<(&'static str, f32)> {
        self.seconds_left -= context.seconds;
        if self.seconds_left <= 0.0 {
            (self.vitals, self.resident_bytes) = (context.platform.vitals(), platform::resident_bytes());
            self.seconds_left = VITALS_PERIOD;
        }
        let (census, work, session) = (context.sea.census.take(), context.sea.work(), flow.session());
        let (traffic, line) = (session.map(|it| it.traffic()), session.and_then(|it| it.round_trip_and_loss()));
        let totals = [
            Some(heap::allocations()),
            traffic.map(|traffic| traffic.bytes_in),
            traffic.map(|traffic| traffic.bytes_out),
            flow.dive().map(|dive| dive.client().corrections().into()),
        ];
        let before = std::mem::replace(&mut self.totals, totals);
        let [allocations, bytes_in, bytes_out, corrections] =
            std::array::from_fn(|index| Some(totals[index]?.checked_sub(before[index]?)? as f32));
        let Vitals { thermal_status, battery_percent, battery_celsius, is_charging, refresh_hertz } = self.vitals;
        let counters = [
            (FISH, census.map(|(fish, _)| fish as f32)),
            (ENTITIES, census.map(|(_, entities)| entities as f32)),
            (DRAW_CALLS, work.map(|work| work.draw_calls as f32)),
            (TRIANGLES, work.and_then(|work| Some(work.triangles? as f32))),
            (ALLOCATIONS, allocations),
            (HEAP, Some(heap::live_bytes() as f32 / 1e6)),
            (RESIDENT, self.resident_bytes.map(|bytes| bytes as f32 / 1e6)),
            (THERMAL_STATUS, thermal_status.map(f32::from)),
            (BATTERY, battery_percent),
            (BATTERY_HEAT, battery_celsius),
            (CHARGING, is_charging.map(f32::from)),
            (REFRESH_RATE, refresh_hertz),
            (ROUND_TRIP, line.map(|(seconds, _)| seconds * 1e3)),
            (LOSS, line.map(|(_, share)| share * 100.0)),
            (BYTES_IN, bytes_in),
            (BYTES_OUT, bytes_out),
            (CORRECTIONS, corrections),
        ];
        let measured = counters.into_iter().filter_map(|(name, value)| Some((name, value?)));
        measured.chain(work.into_iter().flat_map(|work| work.passes.iter().copied())).collect()
    }
}
