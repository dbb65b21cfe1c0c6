//! The windowed program: screens, widgets, input and saves, and the loop that runs them.

mod aquarium;
mod audit;
mod backdrop;
pub mod benchmark;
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
mod library;
mod load;
mod pace;
pub mod platform;
mod profiler;
mod reload;
pub mod screens;
mod sea;
mod shell;
mod speech;
pub mod store;
mod tank;
pub mod touch;
pub mod widgets;
pub mod window;

use std::path::PathBuf;
use std::time::Instant;

use glam::{UVec2, Vec2};
use macroquad::input::{is_quit_requested, prevent_quit};
use macroquad::miniquad::window::screen_size;
use macroquad::window::{next_frame, set_fullscreen};

pub use audit::audit;
pub use flow::Shortcut;
use input::Devices;
pub use library::Library;
pub use shell::Shell;
use window::WindowError;

use crate::engine::content::{Assets, Fault};
use crate::engine::profile::scope;
use crate::view::gpu::Gpu;

const DEFAULT_WINDOW: UVec2 = UVec2::new(1280, 720);

/// What the game is started with.
pub struct Launch {
    /// The content.
    pub assets: Assets,
    /// The folder that they came from, if any. Its files reload as they are saved.
    pub assets_folder: Option<PathBuf>,
    /// Where saves live, if not in the platform's usual place.
    pub data_dir: Option<PathBuf>,
    /// The window's size in pixels. Giving one overrules a saved wish for fullscreen.
    pub window: Option<UVec2>,
    /// Where to go straight away.
    pub shortcut: Option<Shortcut>,
    /// What to call a guest, if not "Guest".
    pub guest_name: Option<String>,
    /// Overrules the saved number of fish.
    pub fish: Option<u32>,
    /// Whether to use the phone's controls and layout.
    pub touch: bool,
    /// Overrules the saved language and the system's.
    pub language: Option<String>,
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

impl Launch {
    /// As when the icon is tapped.
    pub fn new(assets: Assets) -> Self {
        Self {
            assets,
            assets_folder: None,
            data_dir: None,
            window: None,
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
    let (platform, size) = (platform::connect(launch.data_dir.as_deref()), launch.window);
    platform.data_folder().iter().for_each(|folder| platform::report_panics(folder));
    let shell = Shell::new(launch, platform)?;
    let options = window::Options {
        title: shell.ui().strings.get("game-title"),
        size: size.unwrap_or(DEFAULT_WINDOW),
        fullscreen: shell.store().settings.fullscreen && size.is_none(),
    };
    Ok(window::open(&options, frames(shell))?)
}

async fn frames(mut shell: Shell) -> Result<(), Fault> {
    shell.attach(Gpu::connect())?;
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
            // The driver finishes the frame here, and waits for the display.
            scope!("present");
            next_frame().await;
        }
        // After the frame has been shown and before input is read, where a wait adds no delay to either.
        scope!("rest");
        std::thread::sleep(shell.rest());
    }
    shell.close();
    Ok(())
}
