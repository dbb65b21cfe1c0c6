//! The whole game, one frame at a time. It needs no window, so tests drive it as the window does.

mod launch;
mod locale;
mod script_log;
mod sound;

use std::time::{Duration, Instant};

use glam::Vec2;
pub use launch::Launch;
use locale::Locale;
use script_log::ScriptLog;
use sound::SoundStartup;

use super::assets::AssetLibrary;
use super::benchmark::BenchmarkConfig;
use super::dive::Dive;
use super::flow::{Flow, User};
use super::frame_rate::{paced_rate, wanted_refresh_hertz, FrameKind, FrameLimiter, QualityControl};
use super::input::{Input, InputEvent, KeyboardLayout};
use super::platform::{self, Clipboard, DisplayMetrics, Platform, PlatformEvent, SystemResources};
use super::profiler::{CounterSources, InspectedMatch, Profiler};
use super::reload::{ReloadBaseline, Reloader};
use super::sharing::ShareOffer;
use super::store::{PlayerIdentity, SaveNotice, SaveProblem, Store};
use super::viewport::{FrameIo, Presenter};
use super::widgets::{Ui, UiSound};
use crate::engine::content::{Assets, ContentError};
use crate::engine::profile::{scope, FrameHistory};
use crate::game::scoreboard::Scoreboard;
use crate::net::room::Room;
use crate::net::server::ServerTask;
use crate::net::session::Session;
use crate::net::share::JoinLink;
use crate::view::audio::SoundCueTracker;
use crate::view::draw::camera::Camera;
use crate::view::gpu::{Gpu, GpuTiming};
use crate::view::paint::DisplayGeometry;
use crate::view::renderer::{RenderQuality, RendererError};
use crate::view::strings::Strings;

/// Owns every part of the game that outlasts a screen, and hands each part what it uses in a frame.
pub struct Shell {
    assets: Assets,
    user: User,
    platform: Box<dyn Platform>,
    input: Input,
    ui: Ui,
    presenter: Presenter,
    flow: Flow,
    locale: Locale,
    sound_startup: SoundStartup,
    quality: QualityControl,
    limiter: FrameLimiter,
    profiler: Profiler,
    script_log: ScriptLog,
    /// Present if the game was started with `--assets`.
    reloader: Option<Reloader>,
}

impl Shell {
    /// Loads the assets and the saves, and goes to the first screen.
    pub fn new(launch: Launch, platform: Box<dyn Platform>) -> Result<Self, ContentError> {
        let Launch { assets, assets_folder, shortcut, guest_name, fish, touch, language, sharing, link, .. } = launch;
        let (mut ui, library) = (Ui::new(Strings::load(&assets)?), AssetLibrary::load(&assets)?);
        if let Some(shortcut) = &shortcut {
            shortcut.check(&library.content)?;
        }
        ui.touch = touch;
        let folder = platform.data_folder();
        let crash = folder.as_deref().filter(|_| shortcut.is_none()).and_then(platform::take_crash_report);
        let store = Store::open(folder.as_deref());
        let identity = store.remembered_player().filter(|_| shortcut.is_none()).unwrap_or(PlayerIdentity::Guest);
        let locale = Locale::new(language, platform.language(), &store.settings, &mut ui)?;
        let mut user = User::new(identity, guest_name, store, &ui.strings);

        let mut presenter = Presenter::default();
        presenter.sounds.cues = SoundCueTracker::read(&assets)?;
        // A shortcut starts loading at once, and needs the fish count.
        let quality = QualityControl::new(fish, &user.store.settings, &mut presenter);
        let offer = ShareOffer::new(sharing, platform.own_apk(), &assets);
        let mut flow = Flow::new(shortcut, crash, library, offer, &mut user, &presenter, &mut ui);
        if let Some(link) = link {
            flow.open_link(link);
        }
        let reloader = assets_folder.map(|folder| Reloader::watch(folder, &assets));
        Ok(Self {
            assets,
            user,
            platform,
            input: Input::default(),
            ui,
            presenter,
            flow,
            locale,
            sound_startup: SoundStartup::default(),
            quality,
            limiter: FrameLimiter::default(),
            profiler: Profiler::default(),
            script_log: ScriptLog::default(),
            reloader,
        })
    }

    /// Draws in the window, plays sound and shares the clipboard from now on.
    pub fn attach(&mut self, gpu: Gpu) -> Result<(), RendererError> {
        self.ui.clipboard = Clipboard::of_system();
        self.sound_startup.begin(self.assets.clone());
        self.presenter.attach(gpu, &self.flow.library().art)
    }

    /// Turns any bindings that were saved by their characters in `layout` into positions.
    pub fn convert_legacy_keys(&mut self, layout: &KeyboardLayout) {
        let settings = &mut self.user.store.settings;
        if !std::mem::replace(&mut settings.keys_by_position, true) {
            settings.keys = settings.keys.by_position(layout);
        }
    }

    /// Runs a frame, `seconds` after the last. `poll` adds the window's events, given the pixels in a dp.
    pub fn frame(
        &mut self,
        screen_px: Vec2,
        seconds: f32,
        poll: impl FnOnce(&mut Input, f32),
    ) -> Result<(), ContentError> {
        let start = Instant::now();
        self.record_last_frame(seconds);
        scope!("frame");
        self.set_quality(seconds);
        self.hot_reload(seconds);
        self.locale.update(&self.user.store.settings, &mut self.ui);
        self.presenter.accessibility = self.user.store.settings.accessibility();
        self.gather_input(screen_px, seconds, poll);
        self.run_screen(seconds);
        self.show_profiler(seconds);
        let shows_overlay = self.user.store.settings.profiler && !self.profiler.is_open();
        let overlay = shows_overlay.then(|| self.profiler.overlay_area());
        self.ui.keep_clear(overlay);
        self.finish_frame(seconds, start);
        let layout = &self.user.store.layout;
        self.script_log.update(seconds, &self.ui, self.flow.is_playing().then_some(layout), overlay);
        self.update_sound(seconds)
    }

    /// How long to sleep before the next frame, to keep to the frame cap.
    pub fn sleep_time(&mut self) -> Duration {
        let rate = self.frame_cap().map(|cap| paced_rate(cap, &self.platform.refresh_rates()));
        self.limiter.sleep_time(Instant::now(), rate)
    }

    /// How often to call [`Shell::update_hidden`] while the game is out of sight, if at all.
    pub fn hidden_interval(&self) -> Option<Duration> {
        self.flow.hidden_interval()
    }

    /// Looks after a hosted room while no frames run.
    pub fn update_hidden(&mut self) {
        self.flow.update_hidden(&mut self.user, &self.ui.strings);
        self.hold_resources();
    }

    /// Passes on or closes the room that this device hosts, with or without frames.
    pub fn stop_hosting(&mut self) {
        self.flow.stop_hosting(&mut self.user);
        self.hold_resources();
    }

    /// Saves, and leaves any room.
    pub fn save_and_leave(&mut self) {
        self.flow.close(&mut self.user, &self.ui.strings);
        self.quality.remember(&mut self.user.store.settings);
        self.user.store.save_settings();
    }

    /// Saves, leaves any room, and lets the system end the program.
    pub fn close(mut self) {
        self.save_and_leave();
        self.platform.quit();
    }

    /// The widgets, as the last frame left them.
    pub fn ui(&self) -> &Ui {
        &self.ui
    }

    pub fn store(&self) -> &Store {
        &self.user.store
    }

    /// The last frame's input, which also says whether the mouse is to be captured.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// The camera and the render quality of the last 3D frame.
    pub fn view(&self) -> Option<(Camera, RenderQuality)> {
        self.presenter.camera.map(|camera| (camera, self.presenter.quality))
    }

    /// The scoreboard of the match on the screen, if there is one.
    pub fn scoreboard(&self) -> Option<Scoreboard> {
        self.flow.dive().map(Dive::scoreboard)
    }

    /// The LAN room that the player is in, if any.
    pub fn room(&self) -> Option<&Room> {
        self.flow.session().map(Session::room)
    }

    /// The frames that the profiler has recorded, while it is on.
    pub fn history(&self) -> Option<&FrameHistory> {
        self.profiler.history()
    }

    /// Queues `task` for the match's server, if that runs in this process.
    pub fn run_on_server(&self, task: ServerTask) {
        self.flow.run_on_server(task);
    }

    /// Overrides the language from the next frame on, as `--language` does.
    pub fn force_language(&mut self, tag: &str) {
        self.locale.forced = Some(tag.to_owned());
    }

    /// Whether the player has asked to leave the game.
    pub fn has_quit(&self) -> bool {
        self.flow.has_quit()
    }

    fn frame_cap(&self) -> Option<u32> {
        self.user.store.settings.frame_cap.rate().filter(|_| !self.flow.lifts_frame_cap())
    }

    fn hold_resources(&mut self) {
        let settings = &self.user.store.settings;
        self.platform.hold_resources(&SystemResources {
            captures_pointer: self.input.is_captured(),
            // A player who has turned the game's sound off keeps their own music.
            audio_focus: settings.master_volume > 0.0,
            refresh_hertz: wanted_refresh_hertz(self.frame_cap(), &self.platform.refresh_rates()),
            ..self.flow.resources_needed(settings, &self.ui.strings)
        });
    }

    fn record_last_frame(&mut self, seconds: f32) {
        let is_on = self.user.store.settings.profiler || self.flow.shows_benchmark();
        let sources = CounterSources {
            platform: &mut *self.platform,
            presenter: &mut self.presenter,
            client: self.flow.dive().map(Dive::client),
            session: self.flow.session(),
        };
        self.profiler.next_frame(is_on, seconds, sources);
    }

    fn set_quality(&mut self, seconds: f32) {
        let kind = match self.flow.dive() {
            _ if !self.input.has_focus() || self.profiler.is_open() => FrameKind::Ungoverned,
            Some(dive) if dive.is_playing() => FrameKind::Play,
            Some(_) => FrameKind::Menu,
            None if self.flow.shows_menu() => FrameKind::Menu,
            None => FrameKind::Ungoverned,
        };
        self.quality.update(seconds, kind, &mut self.user.store.settings, &mut *self.platform, &mut self.presenter);
    }

    /// Swaps in the files of the `--assets` folder, once a change to them has been prepared.
    fn hot_reload(&mut self, seconds: f32) {
        // Sounds that are still being synthesised would arrive after their replacements.
        let Some(reloader) = self.reloader.as_mut().filter(|_| !self.sound_startup.is_synthesising()) else { return };
        let baseline = || ReloadBaseline {
            assets: self.assets.clone(),
            content_digest: self.flow.library().content.digest(),
            level: self.presenter.level.clone(),
            active_setup: self.flow.active_setup(),
        };
        let Some(outcome) = reloader.poll(seconds, self.flow.can_reload(), baseline, &self.ui.strings) else { return };
        reloader.finish(outcome.and_then(|prepared| {
            let Some(prepared) = prepared else { return Ok(false) };
            let (assets, library) = prepared.apply(&mut self.presenter, &mut self.ui.strings)?;
            self.assets = assets;
            self.flow.reload(library, &self.presenter);
            Ok(true)
        }));
    }

    /// Begins the frame's painting, and gathers the window's and the platform's events.
    fn gather_input(&mut self, screen_px: Vec2, seconds: f32, poll: impl FnOnce(&mut Input, f32)) {
        let Self { ui, input, platform, user, .. } = self;
        let settings = &mut user.store.settings;
        (ui.painter.zoom, ui.painter.accessibility) = (settings.interface_size, settings.accessibility());
        ui.painter.display = display_geometry(platform.display_metrics(), ui.touch);
        ui.painter.begin(screen_px);
        input.begin(seconds);
        poll(input, ui.painter.px_per_dp());
        let mut benchmark = None;
        for event in platform.poll() {
            self.locale.handle_event(&event, &**platform);
            match event {
                PlatformEvent::Interrupted => input.push(InputEvent::FocusLost),
                PlatformEvent::Resumed => {
                    input.push(InputEvent::FocusRegained);
                    self.profiler.skip_suspended_frame();
                }
                PlatformEvent::Touch { finger, phase, pixels } => {
                    input.push(InputEvent::from_touch(phase, finger, pixels / ui.painter.px_per_dp()));
                }
                PlatformEvent::Input(event) => input.push(event),
                PlatformEvent::Pointer(pixels) => input.push(InputEvent::PointerMoved(pixels / ui.painter.px_per_dp())),
                PlatformEvent::Pad(id, report) => input.push_pad(id, report),
                PlatformEvent::BenchmarkRequested { is_endurance } => {
                    benchmark =
                        Some(if is_endurance { BenchmarkConfig::endurance() } else { BenchmarkConfig::default() });
                }
                PlatformEvent::LinkOpened(text) => match JoinLink::parse(&text) {
                    Some(link) => self.flow.open_link(link),
                    None => ui.notify(ui.strings.get("link-bad")),
                },
                PlatformEvent::Turned(right_and_down) => input.push(InputEvent::Tilted(-right_and_down)),
                text => ui.soft_keyboard.handle_event(&text),
            }
        }
        ui.begin(input, seconds);
        self.profiler.handle_input(input, &mut settings.profiler);
        if let Some(config) = benchmark {
            self.flow.start_benchmark(config, user, &self.presenter, ui);
        }
    }

    /// Runs the current screen. Under the profiler's panel, or a link's question, it runs on unseen, with no input.
    fn run_screen(&mut self, seconds: f32) {
        let (is_covered, mut no_input) = (self.profiler.is_open() || self.flow.has_link(), Input::default());
        if is_covered {
            no_input.push(if self.input.focus_lost() { InputEvent::FocusLost } else { InputEvent::FingersCancelled });
            self.ui.cover();
        }
        let input = if is_covered { &no_input } else { &self.input };
        let mut io = FrameIo { seconds, input, ui: &mut self.ui, presenter: &mut self.presenter };
        self.flow.frame(
            self.profiler.history(),
            self.profiler.is_frozen(),
            &mut self.user,
            &mut *self.platform,
            &mut io,
        );
        if is_covered {
            self.ui.uncover();
        }
        if !self.profiler.is_open() {
            self.flow.ask_about_link(&mut self.user, &self.presenter, &mut self.ui);
        }
    }

    fn show_profiler(&mut self, seconds: f32) {
        let flow = &self.flow;
        let is_visible = self.user.store.settings.profiler && !flow.shows_benchmark();
        let run_on_server = &|task| flow.run_on_server(task);
        let dive = flow.dive().filter(|_| !flow.is_server_remote());
        let inspected = dive.map(|dive| InspectedMatch { client: dive.client(), camera: dive.camera(), run_on_server });
        let mut io = FrameIo { seconds, input: &self.input, ui: &mut self.ui, presenter: &mut self.presenter };
        self.profiler.show(is_visible, flow.is_playing(), inspected, &mut *self.platform, &mut io);
    }

    /// Acts on what the frame has asked of the system, and draws the interface.
    fn finish_frame(&mut self, seconds: f32, start: Instant) {
        self.input.set_captured(self.flow.is_playing() && !self.profiler.is_open());
        self.hold_resources();
        let Self { ui, input, presenter, user: User { store, .. }, platform, .. } = self;
        for notice in store.take_notices() {
            ui.notify(describe_notice(&notice, &ui.strings));
        }
        if let Some(name) = store.take_deleted_account() {
            ui.notify(ui.strings.format("account-deleted-elsewhere", &[("name", name.into())]));
        }
        for &sound in ui.finish() {
            presenter.sounds.play(sound_name(sound));
        }
        if let Some(reloader) = &mut self.reloader {
            reloader.show(seconds, ui);
        }
        ui.soft_keyboard.apply(&mut **platform);
        let timing = match self.profiler.history() {
            Some(_) => GpuTiming::EachPass,
            None if self.quality.is_governing() => GpuTiming::WholeFrame,
            None => GpuTiming::Off,
        };
        presenter.paint(&mut ui.painter, start, timing);
        self.locale.log_overflows(ui);
        // Dragging a slider changes a setting in every frame, and each save waits for the disk.
        if !input.anything_held() {
            store.save_settings();
        }
    }

    fn update_sound(&mut self, seconds: f32) -> Result<(), ContentError> {
        let Presenter { sounds, level, .. } = &mut self.presenter;
        self.sound_startup.follow(&self.assets, self.flow.borrowed_library().map(|library| &*library.assets));
        self.sound_startup.poll(sounds, &mut *self.platform)?;
        sounds.update(seconds, level.as_ref().map_or("", |level| &level.name), self.user.store.settings.volumes());
        Ok(())
    }
}

fn display_geometry(DisplayMetrics { px_per_dp, insets }: DisplayMetrics, touch: bool) -> DisplayGeometry {
    // `--touch` on a desktop asks for the highest density that the layouts fit at, to look like the smallest phones.
    let px_per_dp = if touch && px_per_dp == 1.0 && !platform::IS_PHONE { f32::INFINITY } else { px_per_dp };
    DisplayGeometry {
        px_per_dp,
        insets_px: [Vec2::new(insets.left, insets.top), Vec2::new(insets.right, insets.bottom)],
    }
}

fn sound_name(sound: UiSound) -> &'static str {
    match sound {
        UiSound::Move => "ui_move",
        UiSound::Press => "ui_press",
        UiSound::Error => "ui_error",
    }
}

fn describe_notice(notice: &SaveNotice, strings: &Strings) -> String {
    let key = match notice.problem {
        SaveProblem::Mistyped => "save-mistyped",
        SaveProblem::Restored => "save-restored",
        SaveProblem::Lost => "save-lost",
        SaveProblem::Older => "save-older",
        SaveProblem::Newer => "save-newer",
        SaveProblem::Unreadable => "save-unreadable",
        SaveProblem::Unwritable => "save-unwritable",
    };
    let sentence = strings.format(key, &[("file", notice.file.into())]);
    match &notice.cause {
        Some(cause) => format!("{sentence} ({cause})"),
        None => sentence,
    }
}
