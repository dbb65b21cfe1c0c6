//! The whole game, one frame at a time. It needs no window, so tests drive it as the window does.

use std::time::{Duration, Instant};

use glam::Vec2;

use super::benchmark::{Benchmark, Plan};
use super::context::Context;
use super::dive::Dive;
use super::flow::{Flow, Shortcut};
use super::input::{Event, Input};
use super::job::Job;
use super::library::Library;
use super::pace::Pace;
use super::platform::{self, Platform, Screen, Watch};
use super::profiler::Profiler;
use super::reload::Reloader;
use super::speech::Speech;
use super::store::{Notice, Player, Store, Trouble};
use super::widgets::{Cue, Ui};
use super::Launch;
use crate::engine::content::{Assets, Fault};
use crate::engine::profile::{scope, History};
use crate::net::room::Scoreboard;
use crate::net::server::Errand;
use crate::view::audio::{Cues, SoundBank};
use crate::view::camera::Camera;
use crate::view::gpu::Gpu;
use crate::view::paint::Glass;
use crate::view::scene::Detail;
use crate::view::strings::Strings;

/// The game between two frames.
pub struct Shell {
    context: Context,
    flow: Flow,
    assets: Assets,
    reloader: Option<Reloader>,
    synthesis: Option<Job<Result<SoundBank, Fault>>>,
    /// Stops the sound in the background, where no frame runs to do it.
    silence: Option<Watch>,
    pace: Pace,
    speech: Speech,
    profiler: Profiler,
}

impl Shell {
    /// Reads the content and the saves, and goes to the first screen.
    pub fn new(launch: Launch, platform: Box<dyn Platform>) -> Result<Self, Fault> {
        let Launch { assets, assets_folder, shortcut, guest_name, fish, touch, language, .. } = launch;
        let (mut ui, library) = (Ui::new(Strings::load(&assets)?), Library::read(&assets)?);
        match &shortcut {
            Some(Shortcut::Play { setup, .. } | Shortcut::Benchmark(Plan { setup, .. })) => {
                _ = (library.content.mode(&setup.mode)?, library.content.level(&setup.level)?)
            }
            Some(Shortcut::Aquarium { level }) => _ = library.content.level(level)?,
            _ => {}
        }
        ui.touch = touch;
        let folder = platform.data_folder();
        let crash = folder.as_deref().filter(|_| shortcut.is_none()).and_then(platform::take_crash_report);
        let store = Store::open(folder.as_deref());
        let player = store.remembered().filter(|_| shortcut.is_none()).unwrap_or(Player::Guest);
        let mut context = Context {
            library,
            store,
            player,
            guest_name: guest_name.unwrap_or_default(),
            platform,
            backdrop: Default::default(),
            ui,
            sea: Default::default(),
            input: Input::default(),
            seconds: 0.0,
            is_frozen: false,
            fixed_fish: fish,
            governor: Default::default(),
        };
        context.sea.sounds.cues = Cues::read(&assets)?;
        let speech = Speech::new(language, &mut context)?;
        let flow = Flow::new(&mut context, shortcut, crash);
        Ok(Self {
            context,
            flow,
            assets,
            reloader: assets_folder.map(Reloader::watch),
            synthesis: None,
            silence: None,
            pace: Pace::default(),
            speech,
            profiler: Profiler::default(),
        })
    }

    /// Draws in the window and plays sound from now on.
    pub fn attach(&mut self, gpu: Gpu) -> Result<(), Fault> {
        let assets = self.assets.clone();
        self.synthesis = Some(Job::start("", move |_| Some(SoundBank::synthesise(&assets))));
        self.context.sea.attach(gpu, &self.assets, &self.context.library)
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
    pub fn view(&self) -> Option<(Camera, Detail)> {
        self.context.sea.camera.map(|camera| (camera, self.context.sea.detail))
    }

    /// How the match on the screen stands, if there is one.
    pub fn scoreboard(&self) -> Option<Scoreboard> {
        self.flow.dive().map(Dive::scoreboard)
    }

    /// The frames that the profiler holds, while it is on.
    pub fn history(&self) -> Option<&History> {
        self.profiler.history()
    }

    /// Has the match's server run `errand`, if it runs in this program.
    pub fn visit_server(&self, errand: Errand) {
        self.flow.visit_server(errand);
    }

    /// Overrules the language from the next frame on, as `--language` does.
    pub fn force_language(&mut self, tag: &str) {
        self.speech.forced = Some(tag.to_owned());
    }

    /// Whether the player has asked to leave the game.
    pub fn has_quit(&self) -> bool {
        self.flow.has_quit()
    }

    /// Runs a frame, `seconds` after the last. `poll` adds the window's events, given the pixels in a dp.
    pub fn frame(&mut self, screen_px: Vec2, seconds: f32, poll: impl FnOnce(&mut Input, f32)) -> Result<(), Fault> {
        self.profiler.next_frame(&self.flow, &mut self.context);
        scope!("frame");
        self.context.govern(seconds);
        // Sounds that are still being made would arrive after their replacements.
        if let Some(reloader) = self.reloader.as_mut().filter(|_| self.synthesis.is_none()) {
            reloader.update(&mut self.assets, &mut self.flow, &mut self.context);
        }
        self.speech.follow(&mut self.context);
        self.context.sea.comfort = self.context.store.settings.comfort();
        self.listen(screen_px, seconds, poll);
        self.play();
        self.profiler.show(&self.flow, &mut self.context);
        self.finish();
        self.sound(seconds)
    }

    /// Begins the frame's painting, and gathers its events.
    fn listen(&mut self, screen_px: Vec2, seconds: f32, poll: impl FnOnce(&mut Input, f32)) {
        let (context, mut wants_benchmark) = (&mut self.context, false);
        let Context { ui, input, platform, store, .. } = context;
        (ui.painter.zoom, ui.painter.comfort) = (store.settings.interface_size, store.settings.comfort());
        ui.painter.glass = glass(platform.screen(), ui.touch);
        ui.painter.begin(screen_px);
        input.begin(seconds);
        poll(input, ui.painter.px_per_dp());
        for event in platform.poll() {
            self.speech.hear(&event, &**platform);
            match event {
                platform::Event::Background => input.push(Event::FocusLost),
                platform::Event::Foreground => {
                    input.push(Event::FocusRegained);
                    self.profiler.forget_sleep();
                }
                platform::Event::BenchmarkWanted => wants_benchmark = true,
                platform::Event::Turned(right_and_down) => input.push(Event::Tilted(-right_and_down)),
                text => ui.keyboard.hear(&text),
            }
        }
        ui.begin(input, seconds);
        self.profiler.listen(input, &mut store.settings.profiler);
        if wants_benchmark {
            self.flow.start_benchmark(context);
        }
    }

    /// Runs the present screen. Under the profiler's panel it goes on unseen, as if the player had let go.
    fn play(&mut self) {
        let (context, history) = (&mut self.context, self.profiler.history());
        context.is_frozen = self.profiler.is_frozen();
        if !self.profiler.is_open() {
            return self.flow.frame(history, context);
        }
        let input = std::mem::take(&mut context.input);
        context.input.push(if input.focus_lost() { Event::FocusLost } else { Event::FingersCancelled });
        context.ui.cover();
        self.flow.frame(history, context);
        context.ui.uncover();
        context.input = input;
    }

    /// Acts on what the frame has asked of the system, and puts its painting on the screen.
    fn finish(&mut self) {
        let needs = self.flow.needs(&self.context);
        let Context { ui, input, sea, store, platform, .. } = &mut self.context;
        input.set_captured(self.flow.is_playing() && !self.profiler.is_open());
        platform.require(&needs);
        store.take_notices().iter().for_each(|notice| ui.notify(sentence(notice, &ui.strings)));
        ui.finish().iter().for_each(|&cue| sea.sounds.play(sound_of(cue)));
        self.reloader.iter().for_each(|reloader| reloader.show(ui));
        ui.keyboard.apply(&mut **platform);
        sea.paint(&mut ui.painter, self.profiler.history().is_some());
        self.speech.proofread(ui);
        // Dragging a slider changes a setting in every frame, and each save waits for the disk.
        if !input.anything_held() {
            store.save_settings();
        }
    }

    /// How long to sleep before the next frame.
    pub fn rest(&mut self) -> Duration {
        let is_racing = self.flow.benchmark().is_some_and(Benchmark::is_running);
        self.pace.rest(Instant::now(), self.context.store.settings.frame_cap.rate().filter(|_| !is_racing))
    }

    /// Saves, says goodbye to any room, and lets the system end the program.
    pub fn close(mut self) {
        self.flow.close(&mut self.context);
        self.context.store.save_settings();
        self.context.platform.quit();
    }

    fn sound(&mut self, seconds: f32) -> Result<(), Fault> {
        let Context { sea, store, platform, .. } = &mut self.context;
        if let Some(Ok(bank)) = self.synthesis.as_mut().and_then(|job| job.poll(0.0)) {
            let silencer = sea.sounds.start(bank?);
            self.silence = Some(platform.lifecycle().watch(move |in_background| silencer.set_silent(in_background)));
            self.synthesis = None;
        }
        let level = sea.level.as_ref().map_or("", |level| &level.name);
        sea.sounds.update(seconds, level, store.settings.volumes());
        Ok(())
    }
}

fn glass(Screen { px_per_dp, insets }: Screen, touch: bool) -> Glass {
    // A desktop that plays a phone gets the densest that leaves room for the layouts, as on the smallest phones.
    let px_per_dp = if touch && px_per_dp == 1.0 && !platform::IS_PHONE { f32::INFINITY } else { px_per_dp };
    Glass { px_per_dp, insets_px: [Vec2::new(insets.left, insets.top), Vec2::new(insets.right, insets.bottom)] }
}

fn sound_of(cue: Cue) -> &'static str {
    match cue {
        Cue::Move => "ui_move",
        Cue::Press => "ui_press",
        Cue::Error => "ui_error",
    }
}

fn sentence(notice: &Notice, strings: &Strings) -> String {
    let key = match notice.trouble {
        Trouble::Restored => "save-restored",
        Trouble::Lost => "save-lost",
        Trouble::Newer => "save-newer",
        Trouble::Unreadable => "save-unreadable",
        Trouble::Unwritable => "save-unwritable",
    };
    let sentence = strings.with(key, &[("file", notice.file.into())]);
    notice.mistake.iter().fold(sentence, |sentence, fault| format!("{sentence} ({fault})"))
}
