//! The counters that are recorded with each frame, under their names in a trace. One that cannot be measured is left
//! out.

use crate::app::platform::{self, DeviceStatus, Platform};
use crate::app::viewport::Presenter;
use crate::engine::profile::heap;
use crate::net::client::Client;
use crate::net::session::Session;

pub(super) const FISH: &str = "fish";
pub(super) const ENTITIES: &str = "entities";
/// Per frame.
pub const DRAW_CALLS: &str = "draw calls";
/// Per frame.
pub const TRIANGLES: &str = "triangles";
pub(super) const ALLOCATIONS: &str = "allocations";
pub(super) const HEAP: &str = "heap MB";
pub(super) const RESIDENT: &str = "resident MB";
/// Android's thermal status level, from 0.
pub const THERMAL_STATUS: &str = "thermal status";
/// The message key for each of Android's thermal status levels, in order.
pub const THERMAL_KEYS: [&str; 7] =
    ["heat-none", "heat-light", "heat-moderate", "heat-severe", "heat-critical", "heat-emergency", "heat-shutdown"];
/// The battery's remaining charge.
pub const BATTERY: &str = "battery %";
pub const BATTERY_TEMPERATURE: &str = "battery °C";
pub const CHARGING: &str = "charging";
/// The display's refresh rate.
pub const REFRESH_RATE: &str = "refresh Hz";
pub(super) const ROUND_TRIP: &str = "round trip ms";
pub(super) const LOSS: &str = "loss %";
pub(super) const BYTES_IN: &str = "bytes in";
pub(super) const BYTES_OUT: &str = "bytes out";
pub(super) const CORRECTIONS: &str = "corrections";
/// Each GPU pass has a counter, in milliseconds, whose name has this prefix.
pub const GPU_PREFIX: &str = "gpu ";

/// The interval between readings of the battery, the thermal status and resident memory.
const DEVICE_POLL_SECONDS: f32 = 1.0;

/// Where a frame's counters are read from.
pub struct CounterSources<'a> {
    /// For the battery and the thermal status.
    pub platform: &'a mut dyn Platform,
    /// For the counts of fish, entities and draw calls.
    pub presenter: &'a mut Presenter,
    /// For prediction corrections, during a match.
    pub client: Option<&'a Client>,
    /// For the network's counters, in a LAN room.
    pub session: Option<&'a Session>,
}

/// Samples the counters once a frame.
#[derive(Default)]
pub(super) struct CounterSampler {
    seconds_left: f32,
    device_status: DeviceStatus,
    resident_bytes: Option<u64>,
    /// The running totals of allocations, bytes in, bytes out and prediction corrections, as of the previous frame.
    totals: [Option<u64>; 4],
}

impl CounterSampler {
    /// Returns the counters of the frame that has just ended, which took `seconds`.
    pub fn sample(&mut self, seconds: f32, sources: CounterSources) -> Vec<(&'static str, f32)> {
        let CounterSources { platform, presenter, client, session } = sources;
        self.seconds_left -= seconds;
        if self.seconds_left <= 0.0 {
            (self.device_status, self.resident_bytes) = (platform.device_status(), platform::resident_bytes());
            self.seconds_left = DEVICE_POLL_SECONDS;
        }
        let (counts, gpu_stats) = (presenter.counts.take(), presenter.gpu_stats());
        let (traffic, link) = (session.map(|it| it.traffic()), session.and_then(|it| it.round_trip_and_loss()));
        let totals = [
            Some(heap::allocations()),
            traffic.map(|traffic| traffic.bytes_in),
            traffic.map(|traffic| traffic.bytes_out),
            client.map(|client| client.corrections().into()),
        ];
        let before = std::mem::replace(&mut self.totals, totals);
        let [allocations, bytes_in, bytes_out, corrections] =
            std::array::from_fn(|index| Some(totals[index]?.checked_sub(before[index]?)? as f32));
        let DeviceStatus { thermal_status, battery_percent, battery_celsius, is_charging, refresh_hertz } =
            self.device_status;
        let counters = [
            (FISH, counts.map(|(fish, _)| fish as f32)),
            (ENTITIES, counts.map(|(_, entities)| entities as f32)),
            (DRAW_CALLS, gpu_stats.map(|gpu_stats| gpu_stats.draw_calls as f32)),
            (TRIANGLES, gpu_stats.and_then(|gpu_stats| Some(gpu_stats.triangles? as f32))),
            (ALLOCATIONS, allocations),
            (HEAP, Some(heap::live_bytes() as f32 / 1e6)),
            (RESIDENT, self.resident_bytes.map(|bytes| bytes as f32 / 1e6)),
            (THERMAL_STATUS, thermal_status.map(f32::from)),
            (BATTERY, battery_percent),
            (BATTERY_TEMPERATURE, battery_celsius),
            (CHARGING, is_charging.map(f32::from)),
            (REFRESH_RATE, refresh_hertz),
            (ROUND_TRIP, link.map(|(seconds, _)| seconds * 1e3)),
            (LOSS, link.map(|(_, fraction)| fraction * 100.0)),
            (BYTES_IN, bytes_in),
            (BYTES_OUT, bytes_out),
            (CORRECTIONS, corrections),
        ];
        let measured = counters.into_iter().filter_map(|(name, value)| Some((name, value?)));
        measured.chain(gpu_stats.into_iter().flat_map(|gpu_stats| gpu_stats.passes.iter().copied())).collect()
    }
}
