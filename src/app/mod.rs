//! The windowed program: screens, widgets, input and saves, and the frame loop that runs them.

mod aquarium;
mod assets;
pub mod benchmark;
mod context;
pub mod controls;
mod dive;
mod flow;
mod frame_rate;
mod icon;
pub mod input;
mod job;
mod locale;
pub mod platform;
mod presentation;
mod profiler;
#[cfg(target_os = "linux")]
mod quiet_stderr;
mod reload;
pub mod screens;
mod shell;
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

pub use assets::audit::audit;
pub use assets::library::AssetLibrary;
pub use flow::Shortcut;
use input::Devices;
pub use shell::Shell;
use window::WindowError;

use crate::engine::content::{Assets, ContentError};
use crate::engine::profile::scope;
use crate::view::gpu::Gpu;

const DEFAULT_WINDOW: UVec2 = UVec2::new(1280, 720);

/// The options that the windowed game starts with.
pub struct Launch {
    pub assets: Assets,
    /// The `--assets` folder, if any. Its files are hot-reloaded as they are saved.
    pub assets_folder: Option<PathBuf>,
    /// Where saves live, if not in the platform's usual place.
    pub data_dir: Option<PathBuf>,
    /// In pixels. Giving a size overrides the saved fullscreen setting.
    pub window_size: Option<UVec2>,
    /// A screen to open directly, skipping the login and the menu.
    pub shortcut: Option<Shortcut>,
    /// The guest's name, if not the language's word for "Guest".
    pub guest_name: Option<String>,
    /// Overrides the fish count in the settings.
    pub fish: Option<u32>,
    /// Whether to use the phone's controls and layout.
    pub touch: bool,
    /// Overrides the language in the settings, and the system's.
    pub language: Option<String>,
}

/// Why the game could not start.
#[derive(Debug, thiserror::Error)]
pub enum LaunchError {
    #[error(transparent)]
    Content(#[from] ContentError),
    #[error(transparent)]
    Window(#[from] WindowError),
}

impl Launch {
    /// The default options, as when the game is started from its icon.
    pub fn new(assets: Assets) -> Self {
        Self {
            assets,
            assets_folder: None,
            data_dir: None,
            window_size: None,
            shortcut: None,
            guest_name: None,
            fish: None,
            touch: platform::IS_PHONE,
            language: None,
        }
    }
}

/// Opens the window and plays until the player quits.
pub fn run(launch: Launch) -> Result<(), LaunchError> {
    let (platform, size) = (platform::connect(launch.data_dir.as_deref()), launch.window_size);
    platform.data_folder().iter().for_each(|folder| platform::report_panics(folder));
    let shell = Shell::new(launch, platform)?;
    let options = window::WindowOptions {
        title: shell.ui().strings.get("game-title"),
        size: size.unwrap_or(DEFAULT_WINDOW),
        fullscreen: shell.store().settings.fullscreen && size.is_none(),
    };
    Ok(window::open(&options, frame_loop(shell))?)
}

async fn frame_loop(mut shell: Shell) -> Result<(), ContentError> {
    shell.attach(Gpu::new())?;
    let mut fullscreen = shell.store().settings.fullscreen;
    let (mut devices, mut frame_start) = (Devices::connect(shell.ui().touch), Instant::now());
    // Closing the window then ends this loop, instead of the process.
    prevent_quit();

    while !shell.has_quit() && !is_quit_requested() {
        let seconds = std::mem::replace(&mut frame_start, Instant::now()).elapsed().as_secs_f32();
        shell.frame(Vec2::from(screen_size()), seconds, |input, px_per_dp| devices.poll(input, px_per_dp))?;
        devices.apply_capture(shell.input());
        if fullscreen != shell.store().settings.fullscreen {
            fullscreen = !fullscreen;
            set_fullscreen(fullscreen);
        }
        {
            // The driver finishes the frame here, and waits for vsync.
            scope!("present");
            next_frame().await;
        }
        // Sleep after the frame is presented and before input is read, so that the frame cap adds no input latency.
        scope!("rest");
        std::thread::sleep(shell.sleep_time());
    }
    shell.close();
    Ok(())
}
