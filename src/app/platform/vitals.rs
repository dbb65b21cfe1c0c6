//! What a device says about itself and how it is doing. Whatever it does not say is `None`.

use std::{env, fs};

/// Android's thermal statuses run from 0, which is cool, to this, which is about to shut down.
const HOTTEST: u8 = 6;

/// One reading.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vitals {
    /// How hard the system throttles for heat, from 0 to 6 as Android numbers it.
    pub thermal_status: Option<u8>,
    /// From 0 to 100.
    pub battery_percent: Option<f32>,
    /// The battery's temperature.
    pub battery_celsius: Option<f32>,
    /// Whether it is plugged in.
    pub is_charging: Option<bool>,
    /// The display's refresh rate.
    pub refresh_hertz: Option<f32>,
}

impl Vitals {
    /// From Java, which gives −1 for a status or a plug that it does not know, and NaN for such a measurement.
    pub fn reported(thermal_status: i32, plugged: i32, [percent, celsius, hertz]: [f32; 3]) -> Self {
        Self {
            thermal_status: u8::try_from(thermal_status).ok().filter(|&status| status <= HOTTEST),
            battery_percent: Some(percent).filter(|percent| (0.0..=100.0).contains(percent)),
            battery_celsius: Some(celsius).filter(|celsius| celsius.is_finite()),
            is_charging: (plugged >= 0).then_some(plugged > 0),
            refresh_hertz: Some(hertz).filter(|&hertz| hertz > 0.0),
        }
    }
}

/// How much of this process is in memory, where the system keeps `/proc`.
pub fn resident_bytes() -> Option<u64> {
    Some(fact("/proc/self/status", "VmRSS")?.strip_suffix(" kB")?.parse::<u64>().ok()? * 1024)
}

/// The processor where it can be told, and the system.
pub(super) fn computer_name() -> String {
    let processor = fact("/proc/cpuinfo", "model name").or_else(|| env::var("PROCESSOR_IDENTIFIER").ok());
    let system = format!("{} {}", env::consts::OS, env::consts::ARCH);
    processor.map_or(system.clone(), |processor| format!("{processor}, {system}"))
}

fn fact(file: &str, name: &str) -> Option<String> {
    let text = fs::read_to_string(file).ok()?;
    text.lines().find_map(|line| Some(line.strip_prefix(name)?.split_once(':')?.1.trim().to_owned()))
}
