//! What the game asks of the system beyond a window: lifecycle, text entry, sensors, locks and sharing.
//!
//! ```text
//! game → Platform → PhonePlatform → JavaCall → JNI → Java
//! Java → JNI → Activity → PlatformEvent → game
//! ```
//!
//! [`PhonePlatform`] and [`Activity`] hold all of Android's logic and run anywhere, so a test can stand in for Java.
//! Only `android` needs a device. `docs/porting.md` describes the whole.

mod activity;
#[cfg(target_os = "android")]
mod android;
mod crash;
mod desktop;
mod device_status;
mod gyroscope;
mod interface;
mod java_call;
mod lifecycle;
mod phone;

use std::path::Path;

pub use activity::Activity;
pub use crash::{report_panics, take_crash_report, CrashReport};
pub use desktop::{default_folder, DesktopPlatform};
pub use device_status::{resident_bytes, DeviceStatus};
pub use gyroscope::GyroSample;
pub use interface::{
    DisplayMetrics, Haptic, Insets, Platform, PlatformEvent, SystemResources, TextEntry, TextKind, IS_PHONE,
};
pub use java_call::{JavaArgument, JavaCall};
pub use lifecycle::{HookGuard, Lifecycle};
pub use phone::PhonePlatform;

#[cfg(target_os = "android")]
pub(super) use android::{fail, pace, prepare_process};

/// The system that this process runs on. `data_folder` overrules its usual place for saves.
pub fn connect(data_folder: Option<&Path>) -> Box<dyn Platform> {
    #[cfg(target_os = "android")]
    return Box::new(android::connect(data_folder));
    #[cfg(not(target_os = "android"))]
    Box::new(DesktopPlatform::new(data_folder))
}
