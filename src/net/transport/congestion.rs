//! Congestion control: the rate at which one end of a connection may send.
//!
//! The controller is rate-based, like WebRTC's Google Congestion Control. Queueing delay, measured as LEDBAT does, cuts
//! the rate to below what is being delivered. Loss caps it only when heavy, since Wi-Fi loses packets that no queue
//! dropped. Otherwise it grows. Rates are in bytes a second, with headers.

/// Several times what a match needs, so that a healthy link is never held back.
const INITIAL_RATE: f32 = 32_000.0;
/// The most that is sent after a stall, so that the backlog does not leave as a burst.
const RESTART_RATE: f32 = 16_000.0;
const MIN_RATE: f32 = 2_500.0;
/// Loss alone cuts the rate no further: on a noisy radio, sending less would lose no less.
const MIN_LOSSY_RATE: f32 = 6_000.0;
const UPDATE_SECONDS: f32 = 0.25;
/// The delivery rate is the mean over this many updates.
const DELIVERY_UPDATES: usize = 4;
/// The queueing delay is the least of this many samples, which filters out jitter.
const DELAY_SAMPLES: usize = 4;
/// Seconds of queueing delay at which the rate is cut. From half of this, it is held.
const MAX_QUEUEING_DELAY: f32 = 0.1;
/// A cut aims to drain the queue in this long.
const DRAIN_SECONDS: f32 = 1.0;
/// Nothing is sent while the queue holds this many seconds, whatever the rate.
const WINDOW_SECONDS: f32 = 0.45;
/// A delay that lasts this long may be the path's own. As in BBR's ProbeRTT, sending pauses for a round trip to see.
const BASE_DELAY_LIFETIME: f32 = 3.0;
/// The fraction of packets lost above which the rate is capped at [`LOSSY_GAIN`] times the delivery rate.
const HEAVY_LOSS: f32 = 0.2;
const LOSSY_GAIN: f32 = 1.4;
/// The loss is a moving average over about this many packets.
const LOSS_PACKETS: f32 = 64.0;
/// Each update without congestion grows the rate by this fraction more than the last did. So the rate lingers near
/// the last cut, and still finds a link that has mended.
const GROWTH_STEP: f32 = 0.02;
const MAX_GROWTH: f32 = 0.5;

pub struct CongestionController {
    rate: f32,
    growth: f32,
    loss: f32,
    /// The least round trip, in seconds: that of the path with its queues empty.
    base_delay: f32,
    /// Seconds of queueing, newest first.
    queueing_delays: [f32; DELAY_SAMPLES],
    /// The bytes acknowledged in each update, newest first.
    delivered: [f32; DELIVERY_UPDATES],
    seconds_since_update: f32,
    /// Since a round trip was last near `base_delay`.
    seconds_above_base: f32,
    pause_seconds_left: f32,
}

impl Default for CongestionController {
    fn default() -> Self {
        Self {
            rate: INITIAL_RATE,
            growth: 0.0,
            loss: 0.0,
            base_delay: f32::INFINITY,
            queueing_delays: [0.0; DELAY_SAMPLES],
            delivered: [0.0; DELIVERY_UPDATES],
            seconds_since_update: 0.0,
            seconds_above_base: 0.0,
            pause_seconds_left: 0.0,
        }
    }
}

impl CongestionController {
    pub fn rate(&self) -> f32 {
        self.rate
    }

    /// The fraction of recent packets that were lost.
    pub fn loss(&self) -> f32 {
        self.loss
    }

    /// Whether a message may be sent while the next packet to arrive has been on its way for `seconds_in_flight`.
    pub fn allows(&self, seconds_in_flight: f32) -> bool {
        self.pause_seconds_left == 0.0 && seconds_in_flight < self.base_delay + WINDOW_SECONDS
    }

    pub fn on_delivered(&mut self, bytes: usize) {
        self.delivered[0] += bytes as f32;
        self.loss -= self.loss / LOSS_PACKETS;
    }

    pub fn on_lost(&mut self) {
        self.loss += (1.0 - self.loss) / LOSS_PACKETS;
    }

    /// Takes the round trip of a packet of `bytes`. Up to `unread_seconds` of it passed in the buffers of sockets that
    /// are read once a frame, and neither that nor the packet's own time on a slow link is queueing.
    pub fn on_round_trip(&mut self, seconds: f32, unread_seconds: f32, bytes: usize) {
        if seconds - unread_seconds < self.base_delay + MAX_QUEUEING_DELAY {
            self.seconds_above_base = 0.0;
        } else if self.seconds_above_base > BASE_DELAY_LIFETIME {
            (self.base_delay, self.pause_seconds_left, self.seconds_above_base) = (seconds, seconds, 0.0);
        }
        self.base_delay = self.base_delay.min(seconds);
        self.queueing_delays.rotate_right(1);
        self.queueing_delays[0] = seconds - self.base_delay - unread_seconds - bytes as f32 / self.rate;
    }

    /// Starts gently after a stall.
    pub fn restart(&mut self) {
        (self.rate, self.growth) = (self.rate.min(RESTART_RATE), 0.0);
    }

    pub fn advance(&mut self, seconds: f32) {
        self.seconds_above_base += seconds;
        self.pause_seconds_left = (self.pause_seconds_left - seconds).max(0.0);
        if self.pause_seconds_left > 0.0 {
            return;
        }
        self.seconds_since_update += seconds;
        if self.seconds_since_update >= UPDATE_SECONDS {
            let elapsed = std::mem::take(&mut self.seconds_since_update);
            self.update_rate(elapsed);
            self.delivered.rotate_right(1);
            self.delivered[0] = 0.0;
        }
    }

    fn update_rate(&mut self, elapsed: f32) {
        let delivery_rate = self.delivered.iter().sum::<f32>() / (elapsed * DELIVERY_UPDATES as f32);
        let delay = self.queueing_delays.into_iter().fold(f32::INFINITY, f32::min);
        if delay > MAX_QUEUEING_DELAY {
            let fraction = (1.0 - delay / DRAIN_SECONDS).clamp(0.5, 0.85);
            (self.rate, self.growth) = (self.rate.min(delivery_rate * fraction).max(MIN_RATE), 0.0);
        } else if delay < MAX_QUEUEING_DELAY / 2.0 {
            self.growth = (self.growth + GROWTH_STEP).min(MAX_GROWTH);
            self.rate *= 1.0 + self.growth;
        }
        // A rate that goes unused has not been shown to be safe, so it does not grow without end.
        self.rate = self.rate.min(if self.loss > HEAVY_LOSS {
            MIN_LOSSY_RATE.max(LOSSY_GAIN * delivery_rate)
        } else {
            INITIAL_RATE.max(2.0 * delivery_rate)
        });
    }
}
