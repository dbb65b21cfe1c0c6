//! The Android code that needs a device: JNI in both directions, logcat and the system tracer.
//!
//! The game lives as long as its process. `android/activity.java` keeps miniquad's thread running when Android replaces
//! the activity, and ends the process when the activity finishes for good.

mod atrace;
mod instance;
mod java;
mod logcat;
mod natives;

use std::future::{poll_fn, Future};
use std::path::Path;
use std::pin::pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{panic, process, thread};

use instance::ACTIVITY;

use super::{report_panics, JavaCall, PhonePlatform, Platform};

pub fn connect(data_folder: Option<&Path>) -> PhonePlatform {
    PhonePlatform::new(ACTIVITY.clone(), data_folder)
}

/// Prepares the process, and says whether the game is still to be started: each new activity reruns `main`.
pub fn prepare_process() -> bool {
    static BEGUN: AtomicBool = AtomicBool::new(false);
    if BEGUN.swap(true, Ordering::Relaxed) {
        log::info!("the activity was recreated, and the game goes on");
        return false;
    }
    logcat::start();
    panic::set_hook(Box::new(|panic| {
        log::error!("{panic}");
        // The game notices the loss of its own threads, which have names. Losing miniquad's would freeze the screen.
        if thread::current().name().is_none() {
            process::abort();
        }
    }));
    if let Some(folder) = connect(None).data_folder() {
        report_panics(&folder);
    }
    true
}

/// Runs `frames`, blocking while nothing can be seen, and quits the app if they end with `true`.
pub async fn pace(frames: impl Future<Output = bool>) {
    let mut frames = pin!(async {
        if frames.await {
            connect(None).quit();
        }
        // miniquad cannot stop, so empty frames go on until Java ends the process.
        std::future::pending::<()>().await;
    });
    poll_fn(|context| {
        atrace::follow_if_tracing();
        ACTIVITY.lifecycle().run_frame(|| frames.as_mut().poll(context))
    })
    .await;
}

/// Tells the player why the game cannot go on.
pub fn fail(cause: String) {
    log::error!("{cause}");
    connect(None).hold_resources(&Default::default());
    ACTIVITY.state().call(JavaCall::Fail(cause));
}
