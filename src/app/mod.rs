//! The windowed program: screens, widgets, input and saves, and the frame loop that runs them.

mod aquarium;
pub mod assets;
pub mod benchmark;
pub mod challenges;
pub mod controls;
mod dive;
mod flow;
mod frame_rate;
pub mod input;
mod job;
pub mod mark_button;
pub mod platform;
mod profiler;
mod reload;
pub mod screens;
pub mod sharing;
mod shell;
pub mod store;
pub mod terminal;
pub mod touch;
mod viewport;
pub mod widgets;
pub mod window;
#[cfg(target_os = "linux")]
mod x11_window;

use std::process::ExitCode;
use std::time::Instant;

use glam::{UVec2, Vec2};
use macroquad::input::{is_quit_requested, prevent_quit};
use macroquad::miniquad::window::screen_size;
use macroquad::window::{next_frame, set_fullscreen};

pub use assets::{audit, pack_mod, warnings, AssetLibrary};
pub use flow::Shortcut;
use input::Devices;
use platform::Turn;
pub use shell::{Launch, Shell};
use window::WindowError;

use crate::engine::content::ContentError;
use crate::engine::profile::scope;
use crate::game::built_in::built_in_assets;
use crate::view::gpu::Gpu;
use crate::view::renderer::RendererError;

const DEFAULT_WINDOW: UVec2 = UVec2::new(1280, 720);

/// Why the game could not start, or could not go on.
#[derive(Debug, thiserror::Error)]
pub enum LaunchError {
    #[error(transparent)]
    Content(#[from] ContentError),
    #[error(transparent)]
    Window(#[from] WindowError),
    #[error(transparent)]
    Renderer(#[from] RendererError),
    /// The text is in the player's language.
    #[error("{0}")]
    GraphicsLost(String),
}

/// Opens the window and plays until the player quits.
pub fn run(launch: Launch) -> Result<(), LaunchError> {
    let (platform, size) = (platform::connect(launch.data_dir.as_deref()), launch.window_size);
    if let Some(folder) = platform.data_folder() {
        platform::report_panics(&folder);
    }
    let shell = Shell::new(launch, platform)?;
    let options = window::WindowOptions {
        title: shell.ui().strings.get("game-title"),
        size: size.unwrap_or(DEFAULT_WINDOW),
        fullscreen: shell.store().settings.fullscreen && size.is_none(),
    };
    Ok(window::open(&options, frame_loop(shell))?)
}

/// Starts the game on a system that has no command line.
pub fn run_without_arguments() -> ExitCode {
    #[cfg(target_os = "android")]
    if !platform::prepare_process() {
        return ExitCode::SUCCESS;
    }
    match run(Launch::new(built_in_assets())) {
        Ok(()) => {
            #[cfg(target_os = "android")]
            platform::start_rendering();
            ExitCode::SUCCESS
        }
        Err(cause) => {
            window::fail(cause);
            ExitCode::FAILURE
        }
    }
}

/// miniquad's entry point. cargo-quad-apk appends its own to `main.rs`; `android/assemble` asks for this one.
#[cfg(own_quad_main)]
#[no_mangle]
extern "C" fn quad_main() {
    run_without_arguments();
}

async fn frame_loop(mut shell: Shell) -> Result<(), LaunchError> {
    let mut devices = Devices::connect(shell.ui().touch);
    shell.convert_legacy_keys(&devices.legacy_layout());
    shell.attach(Gpu::from_current_context())?;
    let mut fullscreen = shell.store().settings.fullscreen;
    let mut frame_start = Instant::now();
    // Closing the window then ends this loop, instead of the process.
    prevent_quit();

    while !shell.has_quit() && !is_quit_requested() {
        match platform::next_turn(shell.hidden_interval()) {
            Turn::Draw => {}
            Turn::SwitchSurface => {
                next_frame().await;
                continue;
            }
            Turn::Hidden => {
                shell.update_hidden();
                continue;
            }
            Turn::StopHosting => {
                shell.stop_hosting();
                continue;
            }
            Turn::Quit => break,
            Turn::GraphicsLost => {
                shell.save_and_leave();
                return Err(LaunchError::GraphicsLost(shell.ui().strings.get("graphics-lost")));
            }
        }
        let seconds = std::mem::replace(&mut frame_start, Instant::now()).elapsed().as_secs_f32();
        shell.frame(Vec2::from(screen_size()), seconds, |input, px_per_dp| devices.poll(input, px_per_dp))?;
        devices.apply_capture(shell.input());
        devices.apply_ime(shell.ui().ime_position().filter(|_| shell.input().has_focus()));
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
        // On iOS the display link keeps to the cap, and this thread also delivers the touches.
        if !cfg!(target_os = "ios") {
            std::thread::sleep(shell.sleep_time());
        }
    }
    shell.close();
    Ok(())
}
