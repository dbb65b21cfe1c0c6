//! The APK's own Java and its x86-64 library, run on the stand-in phone of `android/jvm`.
//!
//! `tools/test-platforms android` builds both and runs these.
#![cfg(target_os = "linux")]

/// Makes each function of an API level into two tests: at the lowest level that the APK installs on, and at its target.
macro_rules! at_both_levels {
    ($($name:ident),+ $(,)?) => {$(
        mod $name {
            #[test]
            #[ignore = "needs android/jvm/build"]
            fn lowest() {
                super::$name(crate::jvm_phone::lowest_api());
            }

            #[test]
            #[ignore = "needs android/jvm/build"]
            fn target() {
                super::$name(crate::jvm_phone::target_api());
            }
        }
    )+};
}

mod hosting;
mod jvm_phone;
mod lifecycle;
mod peripherals;
mod playing;
mod sharing;
mod smoke;
#[path = "../support/mod.rs"]
pub mod support;
