//! Owns the game's UIKit objects, and carries out each [`SystemRequest`] with them.

use std::cell::Cell;
use std::process;

use objc2::rc::Retained;
use objc2::MainThreadOnly;
use objc2_ui_kit::{UIApplication, UIImpactFeedbackGenerator, UIImpactFeedbackStyle, UIWindow, UIWindowScene};

use super::controller::GameController;
use super::frames::FrameDriver;
use super::instance::{take_requests, BRIDGE};
use super::sensors::{self, MotionSensor};
use super::text_field::NativeTextField;
use super::{audio_session, sheets};
use crate::app::platform::ios_scene::{FrameStep, SceneEvent, SceneLifecycle};
use crate::app::platform::SystemRequest;

pub struct IosSystem {
    lifecycle: Cell<SceneLifecycle>,
    frames: FrameDriver,
    controller: Retained<GameController>,
    window: Cell<Option<Retained<UIWindow>>>,
    text_field: Retained<NativeTextField>,
    motion: MotionSensor,
    haptics: Retained<UIImpactFeedbackGenerator>,
}

impl IosSystem {
    pub fn new(frames: FrameDriver) -> Self {
        let (main, motion) = (frames.gl_view.mtm(), MotionSensor::new());
        {
            let mut state = BRIDGE.state();
            (state.display.px_per_dp, state.has_gyroscope) =
                (frames.gl_view.contentScaleFactor() as f32, motion.exists());
        }
        audio_session::start();
        #[expect(deprecated, reason = "its replacement needs iOS 17.5")]
        let haptics = UIImpactFeedbackGenerator::initWithStyle(
            UIImpactFeedbackGenerator::alloc(main),
            UIImpactFeedbackStyle::Heavy,
        );
        Self {
            lifecycle: Cell::default(),
            controller: GameController::adopt(&frames.gl_view),
            frames,
            window: Cell::new(None),
            text_field: NativeTextField::new(main),
            motion,
            haptics,
        }
    }

    /// Puts the game in a new window on `scene`.
    pub fn show_in(&self, scene: &UIWindowScene) {
        let window = UIWindow::initWithWindowScene(UIWindow::alloc(scene.mtm()), scene);
        if let Some(old) = self.window.replace(Some(window.clone())) {
            old.setRootViewController(None);
        }
        window.setRootViewController(Some(&self.controller));
        window.makeKeyAndVisible();
    }

    pub fn handle(&self, event: SceneEvent) {
        let mut lifecycle = self.lifecycle.get();
        let steps = lifecycle.handle(event, &BRIDGE);
        self.lifecycle.set(lifecycle);
        steps.iter().for_each(|&step| self.frames.perform(step));
        self.serve_requests();
    }

    /// Runs the frame for one refresh of the display.
    pub fn refresh(&self) {
        if let Some(scene) = self.frames.gl_view.window().and_then(|window| window.windowScene()) {
            self.motion.report(&scene);
        }
        self.frames.measure_rate();
        self.frames.perform(FrameStep::Draw);
        self.serve_requests();
    }

    fn serve_requests(&self) {
        let (controller, main) = (&self.controller, self.controller.mtm());
        for request in take_requests() {
            match request {
                SystemRequest::OpenText { serial, label, text, kind } => {
                    self.text_field.open(controller, serial, &label, &text, kind);
                }
                SystemRequest::CloseText => self.text_field.close(),
                // An impact has no length.
                SystemRequest::Vibrate { strength, .. } => {
                    self.haptics.impactOccurredWithIntensity(f64::from(strength) / f64::from(u8::MAX));
                }
                SystemRequest::KeepScreenOn(on) => UIApplication::sharedApplication(main).setIdleTimerDisabled(on),
                SystemRequest::UseGyroscope(on) => self.motion.set_running(on),
                SystemRequest::HoldAudioFocus(hold) => audio_session::hold(hold),
                SystemRequest::SetRefreshRate(hertz) => self.frames.set_rate(hertz),
                SystemRequest::ExcludeGestures(exclude) => controller.exclude_gestures(exclude),
                SystemRequest::ReadDeviceStatus => sensors::report_status(main, self.frames.hertz.get()),
                SystemRequest::Share { text, .. } => sheets::share_text(controller, &text),
                SystemRequest::Export { path, offer: true } => sheets::share_file(controller, &path),
                SystemRequest::Fail(cause) => sheets::show_failure(controller, &cause),
                SystemRequest::Quit => process::exit(0),
                // The Files app already shows the folder of reports.
                SystemRequest::Export { offer: false, .. } => {}
                // These are Android's. iOS has no locks for the network, and lets no game serve from the background.
                SystemRequest::HoldWifi(_)
                | SystemRequest::HoldMulticast(_)
                | SystemRequest::AskToNotify
                | SystemRequest::SendApk { .. }
                | SystemRequest::Rumble { .. }
                | SystemRequest::CapturePointer(_)
                | SystemRequest::StartHosting(_)
                | SystemRequest::StopHosting
                | SystemRequest::AttachSurface { .. } => {}
            }
        }
    }
}
