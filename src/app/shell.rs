//! The whole game, one frame at a time. It needs no window, so tests drive it as the window does.

use std::time::{Duration, Instant};

use glam::Vec2;

use super::assets::library::AssetLibrary;
use super::benchmark::{Benchmark, BenchmarkConfig};
use super::context::Context;
use super::dive::Dive;
use super::flow::{Flow, Shortcut};
use super::frame_rate::limiter::FrameLimiter;
use super::input::{Input, InputEvent};
use super::job::Job;
use super::locale::Locale;
use super::platform::{self, DisplayMetrics, HookGuard, Platform};
use super::profiler::Profiler;
use super::reload::Reloader;
use super::store::{PlayerIdentity, SaveNotice, SaveProblem, Store};
use super::widgets::{Ui, UiSound};
use super::Launch;
use crate::engine::content::{Assets, ContentError};
use crate::engine::profile::{scope, FrameHistory};
use crate::net::room::Scoreboard;
use crate::net::server::ServerTask;
use crate::view::audio::{SoundBank, SoundCueTracker};
use crate::view::draw::camera::Camera;
use crate::view::gpu::Gpu;
use crate::view::paint::DisplayGeometry;
use crate::view::renderer::RenderQuality;
use crate::view::strings::Strings;

/// The game between two frames.
pub struct Shell {
    context: Context,
    flow: Flow,
    assets: Assets,
    reloader: Option<Reloader>,
    sound_synthesis: Option<Job<Result<SoundBank, ContentError>>>,
    /// Stops the sound in the background, where no frame runs to do it.
    mute_in_background: Option<HookGuard>,
    limiter: FrameLimiter,
    locale: Locale,
    profiler: Profiler,
}

impl Shell {
    /// Reads the content and the saves, and goes to the first screen.
    pub fn new(launch: Launch, platform: Box<dyn Platform>) -> Result<Self, ContentError> {
        let Launch { assets, assets_folder, shortcut, guest_name, fish, touch, language, .. } = launch;
        let (mut ui, library) = (Ui::new(Strings::load(&assets)?), AssetLibrary::load(&assets)?);
        match &shortcut {
            Some(Shortcut::Play { setup, .. } | Shortcut::Benchmark(BenchmarkConfig { setup, .. })) => {
                _ = (library.content.mode(&setup.mode)?, library.content.level(&setup.level)?)
            }
            Some(Shortcut::Aquarium { level }) => _ = library.content.level(level)?,
            _ => {}
        }
        ui.touch = touch;
        let folder = platform.data_folder();
        let crash = folder.as_deref().filter(|_| shortcut.is_none()).and_then(platform::take_crash_report);
        let store = Store::open(folder.as_deref());
        let player = store.remembered_player().filter(|_| shortcut.is_none()).unwrap_or(PlayerIdentity::Guest);
        let mut context = Context {
            library,
            store,
            player,
            guest_name: guest_name.unwrap_or_default(),
            platform,
            backdrop: Default::default(),
            ui,
            presenter: Default::default(),
            input: Input::default(),
            seconds: 0.0,
            is_frozen: false,
            fish_override: fish,
            governor: Default::default(),
        };
        context.presenter.sounds.cues = SoundCueTracker::read(&assets)?;
        let locale = Locale::new(language, &mut context)?;
        let flow = Flow::new(&mut context, shortcut, crash);
        Ok(Self {
            context,
            flow,
            assets,
            reloader: assets_folder.map(Reloader::watch),
            sound_synthesis: None,
            mute_in_background: None,
            limiter: FrameLimiter::default(),
            locale,
            profiler: Profiler::default(),
        })
    }

    /// Draws in the window and plays sound from now on.
    pub fn attach(&mut self, gpu: Gpu) -> Result<(), ContentError> {
        let assets = self.assets.clone();
        self.sound_synthesis = Some(Job::start("", move |_| Some(SoundBank::synthesise(&assets))));
        self.context.presenter.attach(gpu, &self.assets, &self.context.library)
    }

    /// The widgets, as the last frame left them.
    pub fn ui(&self) -> &Ui {
        &self.context.ui
    }

    /// The saves.
    pub fn store(&self) -> &Store {
        &self.context.store
    }

    /// The last frame's input, and whether it wants the mouse.
    pub fn input(&self) -> &Input {
        &self.context.input
    }

    /// Where the last picture was seen from, and how much work went into it.
    pub fn view(&self) -> Option<(Camera, RenderQuality)> {
        self.context.presenter.camera.map(|camera| (camera, self.context.presenter.quality))
    }

    /// How the match on the screen stands, if there is one.
    pub fn scoreboard(&self) -> Option<Scoreboard> {
        self.flow.dive().map(Dive::scoreboard)
    }

    /// The frames that the profiler holds, while it is on.
    pub fn history(&self) -> Option<&FrameHistory> {
        self.profiler.history()
    }

    /// Has the match's server run `errand`, if it runs in this program.
    pub fn run_on_server(&self, task: ServerTask) {
        self.flow.run_on_server(task);
    }

    /// Overrules the language from the next frame on, as `--language` does.
    pub fn force_language(&mut self, tag: &str) {
        self.locale.forced = Some(tag.to_owned());
    }

    /// Whether the player has asked to leave the game.
    pub fn has_quit(&self) -> bool {
        self.flow.has_quit()
    }

    /// Runs a frame, `seconds` after the last. `poll` adds the window's events, given the pixels in a dp.
    pub fn frame(
        &mut self,
        screen_px: Vec2,
        seconds: f32,
        poll: impl FnOnce(&mut Input, f32),
    ) -> Result<(), ContentError> {
        self.profiler.next_frame(&self.flow, &mut self.context);
        scope!("frame");
        self.context.govern(seconds);
        // Sounds that are still being made would arrive after their replacements.
        if let Some(reloader) = self.reloader.as_mut().filter(|_| self.sound_synthesis.is_none()) {
            reloader.update(&mut self.assets, &mut self.flow, &mut self.context);
        }
        self.locale.update(&mut self.context);
        self.context.presenter.accessibility = self.context.store.settings.comfort();
        self.gather_input(screen_px, seconds, poll);
        self.run_screen();
        self.profiler.show(&self.flow, &mut self.context);
        self.finish_frame();
        self.update_sound(seconds)
    }

    /// Begins the frame's painting, and gathers its events.
    fn gather_input(&mut self, screen_px: Vec2, seconds: f32, poll: impl FnOnce(&mut Input, f32)) {
        let (context, mut wants_benchmark) = (&mut self.context, false);
        let Context { ui, input, platform, store, .. } = context;
        (ui.painter.zoom, ui.painter.accessibility) = (store.settings.interface_size, store.settings.comfort());
        ui.painter.display = display_geometry(platform.display_metrics(), ui.touch);
        ui.painter.begin(screen_px);
        input.begin(seconds);
        poll(input, ui.painter.px_per_dp());
        for event in platform.poll() {
            self.locale.handle_event(&event, &**platform);
            match event {
                platform::PlatformEvent::Background => input.push(InputEvent::FocusLost),
                platform::PlatformEvent::Foreground => {
                    input.push(InputEvent::FocusRegained);
                    self.profiler.skip_suspended_frame();
                }
                platform::PlatformEvent::BenchmarkRequested => wants_benchmark = true,
                platform::PlatformEvent::Turned(right_and_down) => input.push(InputEvent::Tilted(-right_and_down)),
                text => ui.soft_keyboard.handle_event(&text),
            }
        }
        ui.begin(input, seconds);
        self.profiler.handle_input(input, &mut store.settings.profiler);
        if wants_benchmark {
            self.flow.start_benchmark(context);
        }
    }

    /// Runs the present screen. Under the profiler's panel it goes on unseen, as if the player had let go.
    fn run_screen(&mut self) {
        let (context, history) = (&mut self.context, self.profiler.history());
        context.is_frozen = self.profiler.is_frozen();
        if !self.profiler.is_open() {
            return self.flow.frame(history, context);
        }
        let input = std::mem::take(&mut context.input);
        context.input.push(if input.focus_lost() { InputEvent::FocusLost } else { InputEvent::FingersCancelled });
        context.ui.cover();
        self.flow.frame(history, context);
        context.ui.uncover();
        context.input = input;
    }

    /// Acts on what the frame has asked of the system, and puts its painting on the screen.
    fn finish_frame(&mut self) {
        let needs = self.flow.needs(&self.context);
        let Context { ui, input, presenter, store, platform, .. } = &mut self.context;
        input.set_captured(self.flow.is_playing() && !self.profiler.is_open());
        platform.hold_resources(&needs);
        store.take_notices().iter().for_each(|notice| ui.notify(describe_notice(notice, &ui.strings)));
        ui.finish().iter().for_each(|&cue| presenter.sounds.play(sound_name(cue)));
        self.reloader.iter().for_each(|reloader| reloader.show(ui));
        ui.soft_keyboard.apply(&mut **platform);
        presenter.paint(&mut ui.painter, self.profiler.history().is_some());
        self.locale.log_overflows(ui);
        // Dragging a slider changes a setting in every frame, and each save waits for the disk.
        if !input.anything_held() {
            store.save_settings();
        }
    }

    /// How long to sleep before the next frame.
    pub fn sleep_time(&mut self) -> Duration {
        let is_benchmarking = self.flow.benchmark().is_some_and(Benchmark::is_running);
        self.limiter
            .sleep_time(Instant::now(), self.context.store.settings.frame_cap.rate().filter(|_| !is_benchmarking))
    }

    /// Saves, says goodbye to any room, and lets the system end the program.
    pub fn close(mut self) {
        self.flow.close(&mut self.context);
        self.context.store.save_settings();
        self.context.platform.quit();
    }

    fn update_sound(&mut self, seconds: f32) -> Result<(), ContentError> {
        let Context { presenter, store, platform, .. } = &mut self.context;
        if let Some(Ok(bank)) = self.sound_synthesis.as_mut().and_then(|job| job.poll(0.0)) {
            let silencer = presenter.sounds.start(bank?);
            self.mute_in_background =
                Some(platform.lifecycle().on_background_change(move |in_background| silencer.set_muted(in_background)));
            self.sound_synthesis = None;
        }
        let level = presenter.level.as_ref().map_or("", |level| &level.name);
        presenter.sounds.update(seconds, level, store.settings.volumes());
        Ok(())
    }
}

fn display_geometry(DisplayMetrics { px_per_dp, insets }: DisplayMetrics, touch: bool) -> DisplayGeometry {
    // A desktop that plays a phone gets the densest that leaves room for the layouts, as on the smallest phones.
    let px_per_dp = if touch && px_per_dp == 1.0 && !platform::IS_PHONE { f32::INFINITY } else { px_per_dp };
    DisplayGeometry {
        px_per_dp,
        insets_px: [Vec2::new(insets.left, insets.top), Vec2::new(insets.right, insets.bottom)],
    }
}

fn sound_name(cue: UiSound) -> &'static str {
    match cue {
        UiSound::Move => "ui_move",
        UiSound::Press => "ui_press",
        UiSound::Error => "ui_error",
    }
}

fn describe_notice(notice: &SaveNotice, strings: &Strings) -> String {
    let key = match notice.problem {
        SaveProblem::Restored => "save-restored",
        SaveProblem::Lost => "save-lost",
        SaveProblem::Newer => "save-newer",
        SaveProblem::Unreadable => "save-unreadable",
        SaveProblem::Unwritable => "save-unwritable",
    };
    let sentence = strings.format(key, &[("file", notice.file.into())]);
    notice.cause.iter().fold(sentence, |sentence, fault| format!("{sentence} ({fault})"))
}
