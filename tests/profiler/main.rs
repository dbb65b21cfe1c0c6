//! The profiler, the inspector and the benchmark, through the whole game on a simulated phone.
#![cfg(target_os = "linux")]

mod benchmark;
#[path = "../phone/test_phone.rs"]
#[allow(dead_code, reason = "the tests of the phone use the rest")]
mod handset;
mod panel;
mod recording;
mod script;
#[path = "../support/mod.rs"]
pub mod support;
mod trace;

use std::sync::{Mutex, MutexGuard, PoisonError};

use handset::TestPhone;
use shoalfire::app::input::{InputEvent, Key, Modifiers};

/// A process has one recorder and one heap, so these tests run one at a time.
fn exclusive() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn press(phone: &mut TestPhone, key: Key) {
    phone.send(&[InputEvent::KeyDown(key, Modifiers::default()), InputEvent::KeyUp(key)]);
}

/// A phone in a solo dive, with the profiler's overlay on.
fn start_profiled_dive() -> TestPhone {
    let mut phone = TestPhone::new("Ada");
    phone.tap("login-guest");
    phone.tap("menu-play");
    phone.wait_for("match");
    press(&mut phone, Key::F3);
    phone
}
