//! The profiler, the inspector and the benchmark, through the whole game on a pretend phone.
#![cfg(target_os = "linux")]

mod benchmark;
#[path = "../phone/handset.rs"]
#[allow(dead_code, reason = "the tests of the phone use the rest")]
mod handset;
mod panel;
mod recording;
mod script;
#[path = "../support/mod.rs"]
pub mod support;
mod trace;

use std::sync::{Mutex, MutexGuard, PoisonError};

use handset::Handset;
use shoalfire::app::input::{Event, Key, Modifiers};

/// A program has one recorder and one heap, so the tests take turns.
fn turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn press(phone: &mut Handset, key: Key) {
    phone.send(&[Event::KeyDown(key, Modifiers::default()), Event::KeyUp(key)]);
}

/// In a solo dive, with the overlay on.
fn diving() -> Handset {
    let mut phone = Handset::new("Ada");
    phone.tap("login-guest");
    phone.tap("menu-play");
    phone.wait_for("match");
    press(&mut phone, Key::F3);
    phone
}
