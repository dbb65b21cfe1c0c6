//! The windowed program: screens, widgets, input and saves, and the loop that runs them.

mod backdrop;
mod context;
pub mod controls;
mod dive;
mod flow;
mod governor;
#[cfg(target_os = "linux")]
mod hush;
mod icon;
pub mod input;
mod job;
mod load;
mod pace;
pub mod platform;
pub mod screens;
mod sea;
pub mod store;
pub mod touch;
pub mod widgets;
pub mod window;

use std::path::PathBuf;
use std::time::Instant;

use glam::{UVec2, Vec2};
use macroquad::input::{is_quit_requested, prevent_quit};
use macroquad::miniquad::window::screen_size;
use macroquad::window::{next_frame, set_fullscreen};

use context::Context;
use flow::Flow;
pub use flow::Shortcut;
use governor::Governor;
use input::{Devices, Input};
use job::Job;
pub use load::{Library, Order};
use pace::Pace;
use sea::Sea;
use store::Store;
use widgets::{Cue, Ui};
use window::WindowError;

use crate::engine::content::{Assets, Fault};
use crate::view::audio::{SoundBank, Volumes};
use crate::view::gpu::Gpu;
use crate::view::paint::PaintPass;
use crate::view::strings::Strings;

const DEFAULT_WINDOW: UVec2 = UVec2::new(1280, 720);

/// What the game is started with.
pub struct Launch {
    /// The content.
    pub assets: Assets,
    /// Where saves live, if not in the platform's usual place.
    pub data_dir: Option<PathBuf>,
    /// The window's size in pixels. Giving one overrules a saved wish for fullscreen.
    pub window: Option<UVec2>,
    /// A match to go straight into.
    pub shortcut: Option<Shortcut>,
    /// Overrules the saved number of fish.
    pub fish: Option<u32>,
    /// Whether to use the phone's controls and layout.
    pub touch: bool,
}

/// Why the game could not start.
#[derive(Debug, thiserror::Error)]
pub enum LaunchError {
    /// An asset is faulty.
    #[error(transparent)]
    Content(#[from] Fault),
    /// There can be no window.
    #[error(transparent)]
    Window(#[from] WindowError),
}

/// Opens the window and plays until the player quits.
pub fn run(mut launch: Launch) -> Result<(), LaunchError> {
    let (strings, library) = (Strings::load(&launch.assets)?, Library::read(&launch.assets)?);
    if let Some(Shortcut { order, .. }) = &launch.shortcut {
        library.content.mode(&order.mode)?;
        library.content.level(&order.level)?;
    }
    let store = Store::open(launch.data_dir.take().or_else(store::default_folder).as_deref());
    let options = window::Options {
        title: strings.get("game-title"),
        size: launch.window.unwrap_or(DEFAULT_WINDOW),
        fullscreen: store.settings.fullscreen && launch.window.is_none(),
    };
    Ok(window::open(&options, frames(launch, library, Ui::new(strings), store))?)
}

async fn frames(launch: Launch, library: Library, mut ui: Ui, store: Store) -> Result<(), Fault> {
    let Launch { assets, shortcut, fish, touch, .. } = launch;
    ui.touch = touch;
    // The densest that leaves room for the layouts, as on the smallest phones.
    ui.painter.glass.px_per_dp = if touch { f32::INFINITY } else { 1.0 };
    let mut sea = Sea::new(Gpu::connect(), &assets, &library)?;
    let mut paint_pass = PaintPass::new(&mut sea.gpu, &assets)?;
    let mut synthesis = Some(Job::start("", move |_| Some(SoundBank::synthesise(&assets))));
    let mut fullscreen = store.settings.fullscreen;
    let mut context = Context {
        library,
        store,
        ui,
        sea,
        input: Input::default(),
        seconds: 0.0,
        fixed_fish: fish,
        governor: Governor::default(),
    };
    let mut flow = Flow::new(&mut context, shortcut);
    let (mut devices, mut frame_start, mut pace) = (Devices::connect(touch), Instant::now(), Pace::default());
    // Closing the window then ends this loop, instead of the process.
    prevent_quit();

    while !flow.has_quit() && !is_quit_requested() {
        context.govern(std::mem::replace(&mut frame_start, Instant::now()).elapsed().as_secs_f32());
        let Context { ui, input, seconds, .. } = &mut context;
        ui.painter.begin(Vec2::from(screen_size()));
        input.begin(*seconds);
        devices.poll(input, ui.painter.px_per_dp());
        ui.begin(input, *seconds);

        flow.frame(&mut context);

        let Context { ui, input, seconds, sea, store, .. } = &mut context;
        ui.finish().iter().for_each(|&cue| sea.sounds.play(sound_of(cue)));
        paint_pass.draw(&mut sea.gpu, &mut ui.painter);
        if let Some(Ok(bank)) = synthesis.as_mut().and_then(|job| job.poll(0.0)) {
            sea.sounds.start(bank?);
            synthesis = None;
        }
        let settings = &store.settings;
        let volumes =
            Volumes { master: settings.master_volume, effects: settings.effects_volume, music: settings.music_volume };
        sea.sounds.update(*seconds, volumes);

        devices.apply_capture(input);
        if fullscreen != settings.fullscreen {
            fullscreen = settings.fullscreen;
            set_fullscreen(fullscreen);
        }
        // Dragging a slider changes a setting in every frame, and each save waits for the disk.
        if !input.anything_held() {
            store.save_settings();
        }
        next_frame().await;
        // After the frame has been shown and before input is read, where a wait adds no delay to either.
        std::thread::sleep(pace.rest(Instant::now(), store.settings.frame_cap.rate()));
    }
    flow.close(&mut context.store);
    context.store.save_settings();
    Ok(())
}

fn sound_of(cue: Cue) -> &'static str {
    match cue {
        Cue::Move => "ui_move",
        Cue::Press => "ui_press",
        Cue::Error => "ui_error",
    }
}
